"""Draws a board as a graph. It shows what the board's scene shows, so the two always agree."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from game.activities.compare.graph_layout import Edge, GraphLayout
from game.activities.compare.graph_placement import (
    COUNTER_WIDTH,
    FEW_EDGES,
    SMALLEST_NAME,
    GraphPlacement,
)
from game.board import IntArray, Square, name_of
from game.picture.arrows import pen_for
from game.picture.board import Diagram
from game.picture.fonts import Face, Font
from game.picture.motion import between
from game.picture.placement import Placement
from game.picture.shades import WHITE, ink_on, layer_colour
from game.picture.shapes import CENTRE, Area, Box, Lines, Point, Shape, Stamp, Stamps, Text
from game.picture.stamps import arrow_stamp, labelled_disc, piece, shared
from game.picture.style import DARK, LIGHT, Colour, Style, mix
from game.runs.report import round_step
from game.runs.scene import Arrow, Ink, Mark, Region, Scene, typical_depth

LABEL_SIZE = 16
UNREACHABLE = "no path"  # the label of the row below the tree

_placement_of = lru_cache(maxsize=1)(GraphPlacement)  # it is the same from frame to frame


@dataclass(frozen=True)
class GraphDiagram(Diagram):
    """The graph at one moment of a search or of the proof."""

    layout: GraphLayout
    scene: Scene
    is_whole: bool = True  # otherwise only the squares that the scene has visited are there
    shows_nodes: bool = True  # otherwise there are only the empty rows
    stresses_shortcuts: bool = False  # the edges outside the tree stand out
    counted_moves: int = 0  # so many moves from layer to layer are numbered
    least_rows: int = 1  # room is left for these, so that the picture doesn't give the depth away

    @cached_property
    def squares(self) -> tuple[Square, ...]:
        if self.is_whole:
            return (*self.layout.depths, *self.layout.unreachable)
        return tuple(square for square in self.layout.depths if square in self.visited)

    @cached_property
    def rows(self) -> int:
        deepest = max(map(self.layout.row_of, self.squares), default=0)
        return max(self.least_rows, deepest + 1)

    @cached_property
    def new_squares(self) -> tuple[Square, ...]:
        """The squares that were added to the graph by the last step."""
        numbers = self.scene.numbers
        if numbers is None or numbers.new == 0:
            return ()
        earlier = self._visited_by(numbers.now - numbers.new)
        return tuple(square for square in self.squares if square not in earlier)

    @cached_property
    def visited(self) -> set[Square]:
        return self._visited_by(self.scene.numbers.now) if self.scene.numbers else set()

    def _visited_by(self, time: int) -> set[Square]:
        """Return the squares whose place in the order of visiting is at most this."""
        assert self.scene.numbers
        order = self.scene.numbers.order
        return set(_squares_in(np.argwhere((order >= 0) & (order <= time))))

    def shapes(self, style: Style, area: Area) -> list[Shape]:
        return GraphPicture(style, area, self).shapes


@dataclass(frozen=True)
class GraphPicture:
    """A diagram that has been given an area and a style."""

    style: Style
    area: Area
    diagram: GraphDiagram

    @cached_property
    def placement(self) -> GraphPlacement:
        diagram = self.diagram
        return _placement_of(self.style, self.area, diagram.layout, diagram.squares, diagram.rows)

    @cached_property
    def shapes(self) -> list[Shape]:
        """The picture at rest."""
        if not self.diagram.shows_nodes:
            return self.row_shapes
        return [
            *self.row_shapes,
            *self._edges(self.placement.edges),
            *self._arrows(self._arrows_of_scene),
            self._nodes(self.placement.centres),
            *self._rings_of_scene(),
            *self._counters(),
        ]

    def in_flight(self, board: Placement, moving: Sequence[Square], share: float) -> list[Shape]:
        """Return the edges and nodes while some squares come over from the board, a row at a time.

        `share` is how much of the whole flight is done. An edge appears once both ends have landed.
        """
        row_of = self.diagram.layout.row_of
        turns = {row: turn for turn, row in enumerate(sorted(set(map(row_of, moving))))}
        landed = dict(self.placement.centres)
        flying = {}
        for square in moving:
            own_share = share * len(turns) - turns[row_of(square)]
            if own_share < 1:
                del landed[square]
            if 0 <= own_share < 1:
                flying[square] = between(
                    board.centre(square), self.placement.centres[square], own_share
                )
        edges = [edge for edge in self.placement.edges if edge[0] in landed and edge[1] in landed]
        return [*self._edges(edges), self._nodes(landed | flying)]

    def hints(self, square: Square, path: Sequence[Square]) -> list[Shape]:
        """Return the path that reached a square that is pointed at, and rings on its neighbours."""
        if square not in self.placement.centres:
            return []
        theme = self.style.theme
        shapes = [*self._arrows(Arrow(start, end, Ink.PARENT) for start, end in pairwise(path))]
        for neighbour in self.diagram.layout.board.moves.targets(square):
            if neighbour in self.placement.centres:
                shapes.append(self._ring(neighbour, theme.right))
        return [*shapes, self._ring(square, theme.text)]

    @cached_property
    def row_shapes(self) -> list[Shape]:
        """A coloured band for each row that has nodes, and then the labels."""
        layout = self.diagram.layout
        theme = self.style.theme
        gap = min(self.style.px(4), self.placement.row_height * 0.1)
        rows = sorted(set(map(layout.row_of, self.diagram.squares)))
        bands: list[Shape] = []
        for row in rows:
            top = self.area.y + row * self.placement.row_height + gap / 2
            band = Area(self.area.x, top, self.area.w, self.placement.row_height - gap)
            colour = theme.well if row == layout.tree_rows else self._colour_of_row(row)
            radius = min(self.style.px(8), band.h / 3)
            bands.append(Box(band, mix(colour, theme.panel, 0.75), radius))
        return [*bands, *self._labels(rows)]

    def _labels(self, rows: Sequence[int]) -> list[Text]:
        """Label as many rows as there is room for. A label may be taller than its row."""
        layout = self.diagram.layout
        word = "layer" if layout.has_layers else "depth"
        font = self.style.font(LABEL_SIZE, Face.MEDIUM)
        font = self.style.ruler.shrunk_to_fit(
            "layer 00", font, self.placement.field.x - self.area.x
        )
        label_every = round_step(font.size * 1.6 / self.placement.row_height)
        x = self.area.x + self.style.px(7)
        highest = self.area.y + font.size * 0.6
        lowest = self.area.bottom - font.size * 0.6
        labels: list[Text] = []
        for row in reversed(rows):
            y = min(max(self.area.y + (row + 0.5) * self.placement.row_height, highest), lowest)
            is_unreachable = row == layout.tree_rows
            has_room = not labels or labels[-1].at[1] - y >= font.size
            if (is_unreachable or row % label_every == 0) and has_room:
                label = UNREACHABLE if is_unreachable else f"{word} {row}"
                labels.append(Text(label, (x, y), font, self.style.theme.quiet))
        return labels[::-1]

    def _colour_of_row(self, row: int) -> Colour:
        return layer_colour(self.style.theme, row, typical_depth(self.diagram.layout.board))

    def _edges(self, edges: Iterable[Edge]) -> list[Shape]:
        """The tree's edges are dark. The others are pale, unless they are possible shortcuts."""
        theme = self.style.theme
        layout = self.diagram.layout
        in_tree: list[list[Point]] = []
        shortcuts: list[list[Point]] = []
        others: list[list[Point]] = []
        for edge in edges:
            if edge in layout.tree_edges:
                in_tree += self.placement.strokes[edge]
            elif self.diagram.stresses_shortcuts and layout.could_be_a_shortcut(edge):
                shortcuts += self.placement.strokes[edge]
            else:
                others += self.placement.strokes[edge]
        width = min(max(self.placement.node_size[1] / 12, 1.3), 3.6)
        shortcut_width = width * 1.5 if len(layout.edges) <= FEW_EDGES else width
        return [
            Lines(others, mix(theme.quiet, theme.panel, 0.45), width * 0.75),
            Lines(shortcuts, theme.placed, shortcut_width),
            Lines(in_tree, mix(theme.quiet, theme.text, 0.3), width),
        ]

    @cached_property
    def _arrows_of_scene(self) -> list[Arrow]:
        scene = self.diagram.scene
        everywhere = Region(slice(0, scene.board.rows), slice(0, scene.board.cols))
        already_edges = Ink.WAVE, Ink.OTHER_PATH
        arrows = [arrow for arrow in scene.arrows(everywhere) if arrow.ink not in already_edges]
        for path, ink in (scene.current_path, Ink.MOVE), (scene.path, Ink.PATH):
            arrows += [Arrow(start, end, ink) for start, end in pairwise(_squares_in(path))]
        return arrows

    def _arrows(self, arrows: Iterable[Arrow]) -> Iterator[Shape]:
        thickness = min(max(self.placement.node_size[1] / 7, 2.6), self.style.px(4))
        head = min(thickness * 3.4, self.placement.row_height * 0.35)
        for start, end, ink in arrows:
            if start not in self.placement.centres or end not in self.placement.centres:
                continue
            pen = pen_for(self.style.theme, ink)
            points = self.placement.points_between(start, end)
            tail = points[0]
            tip = points[-1]
            if len(points) > 2:  # an arc, which gets a short straight arrow at its end
                yield Lines([points], pen.colour, thickness)
                tail = points[-3]
            reach = round(tip[0] - tail[0]), round(tip[1] - tail[1])
            arrow = arrow_stamp(reach, pen.colour, thickness, head, pen.dashed, pen.casing)
            yield arrow.at(between(tail, tip, 0.5))

    def _rings_of_scene(self) -> Iterator[Shape]:
        scene = self.diagram.scene
        theme = self.style.theme
        colours = dict.fromkeys(_squares_in(scene.path), theme.path)
        for square, mark in scene.marks.items():
            colours[square] = theme.accent if mark is Mark.CURRENT else theme.mistake
        if scene.piece:
            colours[scene.knight] = theme.text
        for square, colour in colours.items():
            if square in self.placement.centres:
                yield self._ring(square, colour)

    def _ring(self, square: Square, colour: Colour) -> Shape:
        stroke = min(max(self.placement.node_size[1] / 10, 1.5), self.style.px(3))
        area = self.placement.node_areas[square].grown(round(stroke * 0.7))
        return Box(area, None, area.h * 0.28, colour, stroke)

    def _counters(self) -> Iterator[Shape]:
        """Number the moves from each layer to the next, down the right edge."""
        theme = self.style.theme
        side = max(1, round(min(self.style.px(COUNTER_WIDTH - 4), self.placement.row_height * 0.9)))
        font = Font(Face.BOLD, round(side * 0.62))
        x = self.area.right - self.style.px(COUNTER_WIDTH) / 2
        for move in range(1, self.diagram.counted_moves + 1):
            label = str(move) if font.size >= SMALLEST_NAME else ""
            counter = labelled_disc(side, theme.path, label, font, theme.on_accent)
            yield counter.at((x, self.area.y + move * self.placement.row_height))

    def _nodes(self, centres: Mapping[Square, Point]) -> Stamps:
        width, height = self.placement.node_size
        placed = []
        for square, (x, y) in centres.items():
            corner = round(x - width / 2), round(y - height / 2)
            placed.append((self._node_pictures[square], corner))
        return Stamps(placed)

    @cached_property
    def _node_pictures(self) -> dict[Square, Stamp]:
        """Each node has the colours of its square on the board."""
        theme = self.style.theme
        scene = self.diagram.scene
        pieces = {scene.board.source: scene.board.moves.piece}
        pieces[scene.board.destination] = "destination"
        queued = set(_squares_in(scene.frontier))
        row_colours = [self._colour_of_row(row) for row in range(self.diagram.layout.tree_rows)]
        pictures = {}
        for square in self.diagram.squares:
            if square in queued and scene.frontier_needed:
                face, rim = theme.frontier, theme.frontier_edge
            elif square in queued or square not in self.diagram.visited:
                face, rim = theme.well, theme.quiet
            else:
                face = row_colours[self.diagram.layout.depths[square]]
                rim = mix(face, theme.text, 0.35)
            piece_name = pieces.get(square, "")
            pictures[square] = _node(
                self.placement.node_size, face, rim, square, self.placement.font, piece_name
            )
        return pictures


def _squares_in(array: IntArray) -> list[Square]:
    return [(row, col) for row, col in array.tolist()]


@shared
def _node(
    size: tuple[int, int],
    face: Colour,
    rim: Colour,
    square: Square,
    font: Font | None,
    piece_name: str,
) -> Stamp:
    """Draw a node with its piece if it has one, or else with its name if there is a font."""
    width, height = size
    whole = Area(0, 0, width, height)
    shapes: list[Shape] = [Box(whole, face, height * 0.24, rim, 1)]
    text_colour = ink_on(face)
    if piece_name:
        theme = DARK if text_colour == WHITE else LIGHT
        shapes.append(piece(piece_name, round(height * 1.15), theme).at(whole.centre))
    elif font:
        shapes.append(Text(name_of(square), whole.centre, font, text_colour, CENTRE))
    return Stamp(width, height, shapes)
