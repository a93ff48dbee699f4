"""The board as a graph: BFS's tree with a row for each layer, and how it is drawn."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.board import RIGHT, Board, Square
from game.core.activity import Activity, Level
from game.core.session import Session
from game.methods import BFS
from game.picture.board import Diagram
from game.picture.fonts import Face, Font
from game.picture.placement import Placement
from game.picture.shades import layer_colour
from game.picture.shapes import CENTRE, Area, Box, Lines, Point, Shape, Stamp, Stamps, Text
from game.picture.stamps import arrow, disc, piece, shared
from game.picture.style import LIGHT, Colour, Style, mix
from game.picture.tiles import SMALLEST_NUMBER
from game.runs.answer import Answer
from game.runs.report import Buttons, Report, Sentence, round_step
from game.runs.run import Run
from game.runs.scene import LegendItem, Mark, Region, Scene, typical_depth
from game.search.layers import LayerSearch
from game.search.work import finish

MOST_SQUARES = 16 * 16  # With any more, the nodes of a wide layer would touch.
SWEEPS = 8
FEW_SQUARES = 20  # Up to here every move is drawn, and not only those that BFS made.


class Status(Enum):
    VISITED = auto()
    WAITING = auto()
    CURRENT = auto()
    UNNEEDED = auto()  # The search ended before it came to this.
    UNREACHABLE = auto()


class Node(NamedTuple):
    row: int  # This is its layer. Unreachable squares have a row below the last.
    place: float  # It goes from 0 to 1 across the row, in the order of the queue.
    parent: Square | None
    status: Status = Status.VISITED
    is_new: bool = False  # It came with this step.


@dataclass(frozen=True)
class Tree:
    board: Board
    nodes: Mapping[Square, Node]
    widest: int  # No row will hold more nodes.
    rows: int  # Room is left for this many, which tells nothing of the layers to come.
    depth: int  # The whole graph has this many rows.
    path: tuple[Square, ...]
    other_moves: tuple[tuple[Square, Square], ...]

    def __hash__(self) -> int:
        """Hash by a few parts, so that it can be the key of a cache."""
        return hash((len(self.nodes), self.path))

    def way_to(self, square: Square) -> list[Square]:
        """Return the way from the source, by parents."""
        way = [square] if square in self.nodes else []
        while way and (parent := self.nodes[way[-1]].parent):
            way.append(parent)
        return way[::-1]


def why_no_tree(board: Board) -> str:
    if board.barriers.size <= MOST_SQUARES:
        return ""
    return (
        f"This board is too large to draw as a tree: it has {board.barriers.size:,} squares, "
        f"and the tree has room for {MOST_SQUARES}, as on 16 × 16."
    )


@lru_cache(maxsize=1)
def _whole_tree(answer: Answer) -> tuple[dict[Square, Node], int]:
    """Return a node for every open square, even past the flag, and the widest row's size."""
    board = answer.board
    search = LayerSearch(board.barriers, board.source, board.moves)
    finish(search.spread())
    layers = (search.squares(search.layer(depth)).tolist() for depth in range(search.depth))
    rows = [[(row, col) for row, col in layer] for layer in layers]
    parents = {square: search.parent(square) for squares in rows[1:] for square in squares}
    everywhere = Region(slice(0, board.rows), slice(0, board.cols))
    unreachable = everywhere.where(~board.barriers & (search.distances < 0))
    widest = max(len(unreachable), *map(len, rows))
    places = _places(rows, parents, widest)
    nodes = {
        square: Node(depth, places[square], parents.get(square))
        for depth, squares in enumerate(rows)
        for square in squares
    }
    for place, square in enumerate(unreachable):
        nodes[square] = Node(len(rows), (place + 0.5) / len(unreachable), None, Status.UNREACHABLE)
    return nodes, widest


def _places(
    rows: list[list[Square]], parents: dict[Square, Square], widest: int
) -> dict[Square, float]:
    """Each row keeps its order, and its nodes move towards their kin, so that lines stay steep."""
    places = {square: (n + 0.5) / len(row) for row in rows for n, square in enumerate(row)}
    if len(places) <= FEW_SQUARES:  # A ring looks like one only if it is evenly spread.
        return places
    kin: dict[Square, list[Square]] = {square: [square] for square in places}
    for child, parent in parents.items():
        kin[child].append(parent)
        kin[parent].append(child)
    for row in rows * SWEEPS:
        gap = max(1 / widest, min(0.8 / len(row), 0.1))
        packed = gap * (np.arange(len(row)) + 0.5)
        shifts = np.array([sum(places[k] for k in kin[s]) / len(kin[s]) for s in row]) - packed
        # Shifts that never fall from left to right keep the nodes at least `gap` apart.
        shifts = (np.maximum.accumulate(shifts) + np.minimum.accumulate(shifts[::-1])[::-1]) / 2
        places.update(zip(row, (packed + shifts.clip(0, 1 - gap * len(row))).tolist(), strict=True))
    return places


def tree_of(answer: Answer, scene: Scene, at_end: bool) -> Tree:
    """Return the squares that BFS's `scene` shows. At the end the rest of the graph joins them."""
    board, numbers, (whole, widest) = scene.board, scene.numbers, _whole_tree(answer)
    assert numbers is not None
    waiting = set(map(tuple, scene.frontier.tolist()))
    nodes = {}
    for square, node in whole.items():
        order, status = int(numbers.order[square]), node.status
        reached = 0 <= order <= numbers.now
        if scene.marks.get(square) is Mark.CURRENT:
            status = Status.CURRENT
        elif square in waiting:
            status = Status.WAITING if scene.frontier_needed else Status.UNNEEDED
        elif not reached and status is not Status.UNREACHABLE:
            status = Status.UNNEEDED
        if reached or at_end:
            is_new = not reached or order > numbers.now - numbers.new
            nodes[square] = node._replace(status=status, is_new=is_new)
    other_moves = tuple(
        (square, target)
        for square in (nodes if len(whole) <= FEW_SQUARES else ())
        for target in board.moves.targets(square)
        if target in nodes and square != nodes[target].parent and target != nodes[square].parent
    )
    shown, depth = (1 + max(node.row for node in each.values()) for each in (nodes, whole))
    rows = depth if at_end else max(min(typical_depth(board) - 3, len(whole)), shown)
    path = tuple(map(tuple, scene.path.tolist()))
    return Tree(board, nodes, widest, rows, depth, path, other_moves)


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
    shows_queue = False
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
