"""BFS's tree as shapes. Each node can be anywhere on its way between its square and its row."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from game.activities.compare.tree import Node, Status, Tree
from game.board import Square
from game.core.scene import typical_depth
from game.picture.fonts import Face, Font
from game.picture.placement import Placement
from game.picture.shapes import CENTRE, Area, Box, Lines, Point, Shape, Stamp, Stamps, Text
from game.picture.stamps import arrow, disc, piece, shared
from game.picture.style import Style
from game.picture.theme import LIGHT, Colour, layer_colour, mix
from game.picture.tiles import SMALLEST_NUMBER

LABELS = 62  # the width of the rows' names
LARGEST_NODE = 46


@dataclass(frozen=True)
class TreePicture:
    style: Style
    area: Area
    tree: Tree

    @cached_property
    def _field(self) -> Area:
        """What the names of the rows leave. A small tree keeps to the middle of it."""
        area, labels = self.area, self.style.px(LABELS)
        width = min(area.w - labels, self.tree.widest * self.style.px(150))
        return Area(area.x + (labels + area.w - width) / 2, area.y, width, area.h)

    @cached_property
    def _room(self) -> int:
        """For a node."""
        room = min(self._field.w / self.tree.widest * 0.96, self.area.h / self.tree.rows * 0.64)
        return max(3, int(min(room, self.style.px(LARGEST_NODE))))

    @cached_property
    def _font(self) -> Font | None:
        """Every node is named, or none: pointing at one names it too."""
        longest = ",".join("0" * len(str(side - 1)) for side in self.tree.board.shape)
        font = Font(Face.SEMIBOLD, round(self._room * 0.46))
        font = self.style.ruler.shrunk_to_fit(longest, font, self._room * 0.88)
        return font if font.size >= SMALLEST_NUMBER else None

    @cached_property
    def side(self) -> int:
        """Of a node. With no name to hold, it leaves more room to the lines."""
        return self._room if self._font else max(3, round(self._room * 0.7))

    def centre(self, node: Node) -> Point:
        return self._field.at(node.place, (node.row + 0.5) / self.tree.rows)

    def node_area(self, square: Square) -> Area:
        return Area.around(self._centres[square], self.side, self.side)

    def shapes(self) -> list[Shape]:
        """With every node in its row."""
        return self._at_rest

    def in_flight(self, board: Placement, lifted: float, new_lifted: float) -> list[Shape]:
        """The nodes are a share of the way from their squares on `board`, the new ones less far."""
        places = dict(self._centres)
        for square, node in self.tree.nodes.items():
            if (share := min(lifted, new_lifted) if node.is_new else lifted) < 1:
                (x, y), (to_x, to_y) = board.centre(square), places[square]
                eased = share * share * (3 - 2 * share)
                places[square] = x + (to_x - x) * eased, y + (to_y - y) * eased
        return [*(self._row_names() if lifted == 1 else ()), *self._graph(places)]

    @cached_property
    def _centres(self) -> dict[Square, Point]:
        return {square: self.centre(node) for square, node in self.tree.nodes.items()}

    @cached_property
    def _stamps(self) -> dict[Square, Stamp]:
        depth = typical_depth(self.tree.board)
        return {square: self._stamp(square, depth) for square in self.tree.nodes}

    @cached_property
    def _at_rest(self) -> list[Shape]:
        path = self.lit_way(self.tree.path, self.style.theme.path)
        return [*self._row_names(), *self._graph(self._centres), *path]

    def _graph(self, places: Mapping[Square, Point]) -> Iterator[Shape]:
        half = self.side / 2
        yield from self._edges(places)
        corners = ((round(x - half), round(y - half)) for x, y in places.values())
        yield Stamps(list(zip(self._stamps.values(), corners, strict=True)))

    def lit_way(self, way: Sequence[Square], colour: Colour) -> Iterator[Shape]:
        """Goes on top of the rest."""
        centres, stroke = [self.centre(self.tree.nodes[s]) for s in way], self.style.scale * 3
        yield Lines([self._line(*ends) for ends in pairwise(centres)], colour, stroke)
        for centre in centres:
            yield disc(self.side + 2 * self.style.px(2), None, colour, stroke).at(centre)

    def _line(self, parent: Point, child: Point) -> list[Point]:
        """From the foot of the one to the top of the other, so that it crosses no other node."""
        return [(parent[0], parent[1] + self.side / 2), (child[0], child[1] - self.side / 2)]

    def _row_names(self) -> Iterator[Shape]:
        style, rows = self.style, {node.row: node for node in self.tree.nodes.values()}
        font = style.font(min(15, self.area.h / self.tree.rows / style.scale * 0.8))
        for row, node in rows.items():
            name = "no way" if node.status is Status.UNREACHABLE else f"layer {row}"
            yield Text(name, (self.area.x, self.centre(node)[1]), font, style.theme.quiet)

    def _edges(self, places: Mapping[Square, Point]) -> Iterator[Shape]:
        theme, scale = self.style.theme, self.style.scale
        faint = mix(theme.quiet, theme.panel, 0.55)
        dashes = [
            stroke
            for one, other in {tuple(sorted(move)) for move in self.tree.other_moves}
            for line in arrow(places[one], places[other], faint, 2 * scale, 0, dashed=True)
            if isinstance(line, Lines)
            for stroke in line.strokes
        ]
        yield Lines(dashes, theme.quiet, 1.5 * scale)
        for unneeded, colour in ((True, faint), (False, mix(theme.accent, theme.panel, 0.2))):
            strokes = [
                self._line(places[node.parent], places[square])
                for square, node in self.tree.nodes.items()
                if node.parent and (node.status is Status.UNNEEDED) == unneeded
            ]
            yield Lines(strokes, colour, min(2 * scale, max(1, self.side / 14)))

    def _stamp(self, square: Square, depth: int) -> Stamp:
        theme, node, board = self.style.theme, self.tree.nodes[square], self.tree.board
        label = f"{square[0]},{square[1]}" if self._font else ""
        visited = layer_colour(theme, node.row, depth)
        colours = {
            Status.VISITED: (visited, visited, theme.text),
            Status.CURRENT: (theme.accent, theme.accent, theme.on_accent),
            Status.WAITING: (theme.frontier, theme.frontier_edge, theme.on_frontier),
            Status.UNNEEDED: (theme.well, theme.line, theme.quiet),
            Status.UNREACHABLE: (theme.panel, theme.quiet, theme.text),
        }[node.status]
        endpoint = {board.source: board.moves.piece, board.destination: "destination"}.get(
            square, ""
        )
        return _node(self.style, self.side, *colours, label, self._font, endpoint)


@shared
def _node(
    style: Style,
    side: int,
    face: Colour,
    edge: Colour,
    ink: Colour,
    label: str,
    font: Font | None,
    endpoint: str,
) -> Stamp:
    ground = Stamp(side, side, [Box(Area(0, 0, side, side), face, side / 2, edge, style.px(1))])
    if endpoint:
        theme = LIGHT if face == style.theme.frontier else style.theme  # it is bright in both
        return ground.under(piece(endpoint, round(side * 0.92), theme))
    if font is None:
        return ground
    return Stamp(side, side, [*ground.shapes, Text(label, (side / 2, side / 2), font, ink, CENTRE)])
