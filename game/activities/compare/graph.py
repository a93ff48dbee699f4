"""The graph view, in which BFS's tree takes the place of the chart, the queue and the code."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise

from game.activities.compare.tree import Node, Status, Tree, tree_of, why_no_tree
from game.board import RIGHT, Board, Square
from game.core.activity import Activity, Level
from game.core.report import Buttons, Report, Sentence
from game.core.run import Run
from game.core.scene import LegendItem, Scene, typical_depth
from game.core.session import Session
from game.core.wording import round_step
from game.methods import BFS
from game.picture.board import Diagram
from game.picture.fonts import Face, Font
from game.picture.placement import Placement
from game.picture.shapes import CENTRE, Area, Box, Lines, Point, Shape, Stamp, Stamps, Text
from game.picture.stamps import arrow, disc, piece, shared
from game.picture.style import Style
from game.picture.theme import LIGHT, Colour, layer_colour, mix
from game.picture.tiles import SMALLEST_NUMBER

NAME_WIDTH, NAME_HEIGHT = 62, 26  # This is the room for a layer's name.
LARGEST_NODE = 72


@dataclass(frozen=True)
class TreePicture:
    """It draws a tree. Each node can be anywhere on its way between its square and its row."""

    style: Style
    area: Area
    tree: Tree

    @cached_property
    def is_sideways(self) -> bool:
        """The layers go from left to right if that gives clearly larger nodes, as in a maze."""
        depth = self.tree.depth
        return self._node_room(True, depth) > 1.2 * self._node_room(False, depth)

    def _field(self, sideways: bool) -> Area:
        """Return what the layers' names leave. A narrow tree keeps to the middle of it."""
        (x, y, w, h), px = self.area, self.style.px
        most = self.tree.widest * px(150)
        if sideways:
            height = min(h - px(NAME_HEIGHT), most)
            return Area(x, y + (px(NAME_HEIGHT) + h - height) / 2, w, height)
        width = min(w - px(NAME_WIDTH), most)
        return Area(x + (px(NAME_WIDTH) + w - width) / 2, y, width, h)

    def _node_room(self, sideways: bool, rows: int) -> int:
        _, _, w, h = self._field(sideways)
        across, along = (h, w) if sideways else (w, h)
        room = min(across / self.tree.widest * 0.96, along / rows * 0.74)
        return max(3, int(min(room, self.style.px(LARGEST_NODE))))

    @cached_property
    def _room(self) -> int:
        return self._node_room(self.is_sideways, self.tree.rows)

    @cached_property
    def _font(self) -> Font | None:
        """Every node is named, or none is. Pointing at one names it too."""
        longest = ",".join("0" * len(str(side - 1)) for side in self.tree.board.shape)
        font = Font(Face.SEMIBOLD, round(self._room * 0.46))
        font = self.style.ruler.shrunk_to_fit(longest, font, self._room * 0.88)
        return font if font.size >= SMALLEST_NUMBER else None

    @cached_property
    def side(self) -> int:
        """A node with no name to hold is smaller, and leaves more room to the lines."""
        return self._room if self._font else max(3, round(self._room * 0.7))

    def centre(self, node: Node) -> Point:
        shares = node.place, (node.row + 0.5) / self.tree.rows
        return self._field(self.is_sideways).at(*shares[:: -1 if self.is_sideways else 1])

    def node_area(self, square: Square) -> Area:
        return Area.around(self._centres[square], self.side, self.side)

    def shapes(self) -> list[Shape]:
        """Return the shapes with every node in its row."""
        path = self.lit_way(self.tree.path, self.style.theme.path)
        return [*self._row_names(), *self._graph(self._centres), *path]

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

    def _graph(self, places: Mapping[Square, Point]) -> Iterator[Shape]:
        half = self.side / 2
        yield from self._edges(places)
        corners = ((round(x - half), round(y - half)) for x, y in places.values())
        yield Stamps(list(zip(self._stamps.values(), corners, strict=True)))

    def lit_way(self, way: Sequence[Square], colour: Colour) -> Iterator[Shape]:
        """Yield a way through the tree, to be drawn on top of the rest."""
        centres, stroke = (
            [self.centre(self.tree.nodes[s]) for s in way],
            max(self.style.scale * 3, self.side / 11),
        )
        yield Lines([self._line(*ends) for ends in pairwise(centres)], colour, stroke)
        for centre in centres:
            yield disc(self.side + 2 * self.style.px(2), None, colour, stroke).at(centre)

    def _line(self, parent: Point, child: Point) -> list[Point]:
        """Join the facing edges of two nodes, so that the line crosses no other node."""
        x, y = (self.side / 2, 0.0) if self.is_sideways else (0.0, self.side / 2)
        return [(parent[0] + x, parent[1] + y), (child[0] - x, child[1] - y)]

    def _row_names(self) -> Iterator[Shape]:
        style, rows = self.style, {node.row: node for node in self.tree.nodes.values()}
        pitch = (self.area.w if self.is_sideways else self.area.h) / self.tree.rows / style.scale
        font, ink = style.font(18 if pitch > 80 else 15), style.theme.quiet
        is_tight = self.is_sideways and pitch < NAME_WIDTH
        every = round_step((26 if self.is_sideways else 17) / pitch)
        for row, node in rows.items():
            name, (x, y) = str(row) if is_tight else f"layer {row}", self.centre(node)
            if node.status is Status.UNREACHABLE:
                name = "∞" if is_tight else "no way"
            elif row % every:
                continue
            if self.is_sideways:
                top = self._field(sideways=True).y - style.px(NAME_HEIGHT / 2)
                yield Text(name, (x, top), font, ink, CENTRE)
            else:
                yield Text(name, (self.area.x, y), font, ink)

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
        yield Lines(dashes, theme.quiet, max(1.5 * scale, self.side / 24))
        for unneeded, colour in ((True, faint), (False, mix(theme.accent, theme.panel, 0.2))):
            strokes = [
                self._line(places[node.parent], places[square])
                for square, node in self.tree.nodes.items()
                if node.parent and (node.status is Status.UNNEEDED) == unneeded
            ]
            yield Lines(strokes, colour, max(1, self.side / 14))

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
        theme = LIGHT if face == style.theme.frontier else style.theme  # It is bright in both.
        return ground.under(piece(endpoint, round(side * 0.92), theme))
    if font is None:
        return ground
    return Stamp(side, side, [*ground.shapes, Text(label, (side / 2, side / 2), font, ink, CENTRE)])


@dataclass(frozen=True)
class TreeBlock(Diagram):
    tree: Tree

    def shapes(self, style: Style, area: Area) -> Iterable[Shape]:
        return TreePicture(style, area, self.tree).shapes()


def tree_on_show(session: Session) -> Tree | None:
    """Return BFS's tree as it stands, if that is what is running and the board is small enough."""
    playback = session.playback
    is_bfs = session.methods == (BFS,) and session.activity.edits_board
    if not (playback.ready and is_bfs) or why_no_tree(session.board):
        return None
    return _tree_at(session.run, playback.position, session.answer.look)


@lru_cache(maxsize=1)
def _tree_at(run: Run, position: int, look: Hashable) -> Tree:
    """Return the same object until `look` changes, so that views can cache by it."""
    return tree_of(run.answer, run.scene(position), at_end=position == run.last)


class Graph(Activity):
    level = Level.VIEW
    needs_bfs = True
    way_out = "hide_tree"
    panel_width = 812  # The graph is the large thing, and the board the small one.

    def why_not(self, board: Board) -> str:
        return why_no_tree(board)

    def way_to(self, square: Square, side: int) -> list[Square]:
        tree = tree_on_show(self.session)
        return tree.way_to(square) if tree else []

    def scene(self, scene: Scene) -> Scene:
        tree, grey = tree_on_show(self.session), (LegendItem.UNNEEDED, "Not needed")
        if tree and any(node.status is Status.UNNEEDED for node in tree.nodes.values()):
            return replace(scene, legend=tuple(dict([*scene.legend, grey]).items()))
        return scene

    def report(self, report: Report) -> Report:
        if not (tree := tree_on_show(self.session)):
            return report
        news = [b for b in report.blocks if isinstance(b, Sentence) and not b.is_hint][:1]
        ways = "" if tree.board.moves == RIGHT else " either way"
        key = f"A node is a square, and a line is a move{ways}."
        key += " The dashed ones found nothing new." if tree.other_moves else ""
        caption = Buttons(key, (), optional=True)
        blocks = *(replace(b, optional=True) for b in news), TreeBlock(tree), caption
        return replace(report, blocks=blocks)
