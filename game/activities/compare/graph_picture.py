"""Draws a board as a graph. It shows what the board's scene shows, so the two always agree."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from game.activities.compare.graph_image import NodeStates, graph_image, nodes_at
from game.activities.compare.graph_layout import GraphLayout
from game.activities.compare.graph_placement import (
    COUNTER_WIDTH,
    SMALLEST_NAME,
    GraphPlacement,
)
from game.board import IntArray, Square
from game.picture.arrows import pen_for
from game.picture.board import Diagram
from game.picture.fonts import Face, Font
from game.picture.graphics import arrow_graphic, labelled_disc
from game.picture.motion import between
from game.picture.placement import Placement
from game.picture.shapes import Area, Box, Lines, Shape
from game.picture.style import Colour, Style
from game.runs.scene import Arrow, ArrowKind, Mark, Region, Scene

THINNEST_ARROW = 2.6
THICKEST_ARROW = 4

_placement_of = lru_cache(maxsize=1)(GraphPlacement)  # it is the same from frame to frame


@dataclass(frozen=True)
class GraphDiagram(Diagram):
    """The graph at one moment of a search or of the proof."""

    layout: GraphLayout
    scene: Scene
    is_whole: bool = True  # otherwise only the squares that the scene has visited are there
    shows_nodes: bool = True  # otherwise there are only the empty rows
    highlights_shortcuts: bool = False  # the edges outside the tree stand out
    counted_moves: int = 0  # so many moves from layer to layer are numbered
    min_rows: int = 1  # room is left for these, so that the picture doesn't give the depth away

    @cached_property
    def squares(self) -> tuple[Square, ...]:
        if self.is_whole:
            return (*self.layout.depths, *self.layout.unreachable)
        return tuple(square for square in self.layout.depths if square in self.visited)

    @cached_property
    def rows(self) -> int:
        deepest = max(map(self.layout.row_of, self.squares), default=0)
        return max(self.min_rows, deepest + 1)

    @cached_property
    def new_squares(self) -> tuple[Square, ...]:
        """The squares that were added to the graph by the last step."""
        numbers = self.scene.numbers
        if numbers is None or numbers.step_duration == 0:
            return ()
        earlier = self._visited_by(numbers.now - numbers.step_duration)
        return tuple(square for square in self.squares if square not in earlier)

    @cached_property
    def visited(self) -> frozenset[Square]:
        return self._visited_by(self.scene.numbers.now) if self.scene.numbers else frozenset()

    def _visited_by(self, time: int) -> frozenset[Square]:
        """Return the squares whose place in the order of visiting is at most this."""
        assert self.scene.numbers
        order = self.scene.numbers.numbered_at
        return frozenset(_squares_in(np.argwhere((order >= 0) & (order <= time))))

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
    def _states(self) -> NodeStates:
        scene = self.diagram.scene
        queued = frozenset(_squares_in(scene.frontier))
        return NodeStates(self.diagram.visited, queued, scene.is_search_running)

    def _image_with(self, squares: Iterable[Square]) -> Shape:
        """Return the rows, with the nodes of these squares and the edges between them."""
        highlights_shortcuts = self.diagram.highlights_shortcuts
        image = graph_image(self.placement, frozenset(squares), self._states, highlights_shortcuts)
        return image.at(self.area.centre)

    @property
    def shapes(self) -> list[Shape]:
        """The picture at rest."""
        if not self.diagram.shows_nodes:
            return [self._image_with(())]
        return [
            self._image_with(self.diagram.squares),
            *self._arrows(self._arrows_of_scene),
            *self._rings_of_scene(),
            *self._counters(),
        ]

    def in_flight(self, board: Placement, moving: Sequence[Square], share: float) -> list[Shape]:
        """Return one frame of the animation in which the `moving` squares fly into the graph.

        They fly from the board, one row of the graph after another. `share` is how much of the
        animation is done, from 0 to 1.
        """
        row_of = self.diagram.layout.row_of
        moving_rows = sorted({row_of(square) for square in moving})
        rows_done = share * len(moving_rows)  # at 2.5, two have landed and the third is halfway
        # A row's progress is below 0 before it starts, and 1 or more once it has landed.
        progress_by_row = {row: rows_done - index for index, row in enumerate(moving_rows)}
        landed = set(self.diagram.squares)
        flying = {}  # where each square in the air is now
        for square in moving:
            progress = progress_by_row[row_of(square)]
            if progress < 1:
                landed.remove(square)
            if 0 <= progress < 1:
                end = self.placement.centres[square]
                flying[square] = between(board.centre(square), end, progress)
        return [self._image_with(landed), nodes_at(self.placement, flying, self._states)]

    def returning(self, board: Placement, share: float) -> Shape:
        """Return the nodes alone, when they are this share of the way from the board."""
        centres = {}
        for square, end in self.placement.centres.items():
            centres[square] = between(board.centre(square), end, share)
        return nodes_at(self.placement, centres, self._states)

    def hints(self, square: Square, path: Sequence[Square]) -> list[Shape]:
        """Return the path that reached a square that is pointed at, and rings on its neighbours."""
        if square not in self.placement.centres:
            return []
        theme = self.style.theme
        arrows = [Arrow(start, end, ArrowKind.PARENT) for start, end in pairwise(path)]
        shapes = list(self._arrows(arrows))
        for neighbour in self.diagram.layout.board.moves.targets(square):
            if neighbour in self.placement.centres:
                shapes.append(self._ring(neighbour, theme.correct))
        return [*shapes, self._ring(square, theme.text)]

    @cached_property
    def _arrows_of_scene(self) -> list[Arrow]:
        scene = self.diagram.scene
        everywhere = Region(slice(0, scene.board.rows), slice(0, scene.board.cols))
        already_edges = ArrowKind.LAYER, ArrowKind.OTHER_PATH
        arrows = [arrow for arrow in scene.arrows_in(everywhere) if arrow.kind not in already_edges]
        for path, kind in (scene.current_path, ArrowKind.MOVE), (scene.path, ArrowKind.PATH):
            arrows += [Arrow(start, end, kind) for start, end in pairwise(_squares_in(path))]
        return arrows

    def _arrows(self, arrows: Iterable[Arrow]) -> Iterator[Shape]:
        """Yield the shapes of the arrows whose two ends are both nodes of the graph."""
        # Larger nodes get thicker arrows. An arrowhead must be short enough to fit between rows.
        thickness = max(self.placement.node_height / 7, THINNEST_ARROW)
        thickness = min(thickness, self.style.px(THICKEST_ARROW))
        head = min(thickness * 3.4, self.placement.row_height * 0.35)
        for start, end, kind in arrows:
            if start not in self.placement.centres or end not in self.placement.centres:
                continue
            pen = pen_for(self.style.theme, kind)
            points = self.placement.points_between(start, end)
            tail = points[0]
            tip = points[-1]
            is_arc = len(points) > 2  # An edge between two nodes of one row is curved.
            if is_arc:  # Draw the arc as a line. A short, straight arrow at its end gives the head.
                yield Lines([points], pen.colour, thickness)
                tail = points[-3]
            tail_to_tip = round(tip[0] - tail[0]), round(tip[1] - tail[1])
            arrow = arrow_graphic(tail_to_tip, pen.colour, thickness, head, pen.dashed, pen.outline)
            midpoint = between(tail, tip, 0.5)
            yield arrow.at(midpoint)

    def _rings_of_scene(self) -> Iterator[Shape]:
        scene = self.diagram.scene
        theme = self.style.theme
        colours = dict.fromkeys(_squares_in(scene.path), theme.path)
        for square, mark in scene.marks.items():
            colours[square] = theme.accent if mark is Mark.CURRENT else theme.mistake
        if scene.piece:
            colours[scene.piece_square] = theme.text
        for square, colour in colours.items():
            if square in self.placement.centres:
                yield self._ring(square, colour)

    def _ring(self, square: Square, colour: Colour) -> Shape:
        stroke = min(max(self.placement.node_height / 10, 1.5), self.style.px(3))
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


def _squares_in(array: IntArray) -> list[Square]:
    return [(row, col) for row, col in array.tolist()]
