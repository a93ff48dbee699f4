"""Draws a board as a graph. It shows what the board's scene shows, so the two always agree."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from game.activities.compare.graph_layout import Edge, GraphLayout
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
LABEL_WIDTH = 72  # for "layer 10"
UNREACHABLE = "no path"  # the label of the row below the tree
COUNTER_WIDTH = 30  # at the right, for counting the moves from layer to layer
LARGEST_NAME = 24
SMALLEST_NAME = 9
WIDEST_PLACE = 130  # a narrow graph keeps to the middle
ARC_POINTS = 9
FEW_EDGES = 40
CHEVRON_RADIANS = 0.45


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
        return tuple(filter(self.is_visited, self.layout.depths))

    @cached_property
    def rows(self) -> int:
        deepest = max(map(self.layout.row_of, self.squares), default=0)
        return max(self.least_rows, deepest + 1)

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        on_show = set(self.squares)
        return tuple(edge for edge in self.layout.edges if on_show.issuperset(edge))

    @cached_property
    def new_squares(self) -> tuple[Square, ...]:
        """The squares that were added to the graph by the last step."""
        numbers = self.scene.numbers
        if numbers is None or numbers.new == 0:
            return ()
        earlier = (numbers.order >= 0) & (numbers.order <= numbers.now - numbers.new)
        return tuple(square for square in self.squares if not earlier[square])

    def is_visited(self, square: Square) -> bool:
        return self.scene.numbers is not None and self.scene.numbers.shows(square)

    def shapes(self, style: Style, area: Area) -> list[Shape]:
        return GraphPicture(style, area, self).shapes


@dataclass(frozen=True)
class GraphPicture:
    """A diagram that has been given an area and a style."""

    style: Style
    area: Area
    diagram: GraphDiagram

    # Where things go.

    @cached_property
    def _row_height(self) -> float:
        return self.area.h / self.diagram.rows

    @cached_property
    def _field(self) -> Area:
        """The part of the area that is left for the nodes, between the labels and the counters."""
        left = min(self.style.px(LABEL_WIDTH), self.area.w * 0.2)
        room = self.area.w - left - self.style.px(COUNTER_WIDTH)
        width = max(1, min(room, self.diagram.layout.widest * self.style.px(WIDEST_PLACE)))
        return Area(self.area.x + left + (room - width) / 2, self.area.y, width, self.area.h)

    @cached_property
    def _largest_node(self) -> tuple[float, float]:
        """Many edges need more of each row's height, or they would run together."""
        layout = self.diagram.layout
        share_of_row = 0.42 if len(layout.edges) > FEW_EDGES and layout.has_layers else 0.54
        return self._field.w / layout.widest * 0.95, self._row_height * share_of_row

    @cached_property
    def _longest_name(self) -> str:
        rows, cols = self.diagram.layout.board.shape
        return f"({'0' * len(str(rows - 1))},{'0' * len(str(cols - 1))})"

    @cached_property
    def font(self) -> Font | None:
        """The font of the nodes' names, or None if they are too small to have names."""
        width, height = self._largest_node
        font = Font(Face.SEMIBOLD, min(self.style.px(LARGEST_NAME), round(height * 0.75)))
        font = self.style.ruler.shrunk_to_fit(self._longest_name, font, width * 0.95)
        return font if font.size >= SMALLEST_NAME else None

    @cached_property
    def node_size(self) -> tuple[int, int]:
        width, height = self._largest_node
        if self.font is None:
            side = max(3, int(min(width * 0.85, height, self.style.px(30))))
            return side, side
        name_width = self.style.ruler.width_of(self._longest_name, self.font)
        width = min(width, name_width + self.font.size * 0.7)
        return int(width), int(min(height, width, self.font.size * 1.9))

    @cached_property
    def centres(self) -> dict[Square, Point]:
        layout = self.diagram.layout
        centres = {}
        for square in self.diagram.squares:
            share_down = (layout.row_of(square) + 0.5) / self.diagram.rows
            centres[square] = self._field.at(layout.places[square], share_down)
        return centres

    @cached_property
    def node_areas(self) -> dict[Square, Area]:
        return {square: Area.around(at, *self.node_size) for square, at in self.centres.items()}

    # The whole picture.

    @cached_property
    def shapes(self) -> list[Shape]:
        """The picture at rest."""
        if not self.diagram.shows_nodes:
            return self.row_shapes
        return [
            *self.row_shapes,
            *self._edges(self.diagram.edges),
            *self._arrows(self._arrows_of_scene),
            self._nodes(self.centres),
            *self._rings_of_scene(),
            *self._counters(),
        ]

    def in_flight(self, board: Placement, moving: Sequence[Square], share: float) -> list[Shape]:
        """Return the edges and nodes while some squares come over from the board, a row at a time.

        `share` is how much of the whole flight is done. An edge appears once both ends have landed.
        """
        row_of = self.diagram.layout.row_of
        turns = {row: turn for turn, row in enumerate(sorted(set(map(row_of, moving))))}
        landed = dict(self.centres)
        flying = {}
        for square in moving:
            own_share = share * len(turns) - turns[row_of(square)]
            if own_share < 1:
                del landed[square]
            if 0 <= own_share < 1:
                flying[square] = between(board.centre(square), self.centres[square], own_share)
        edges = [edge for edge in self.diagram.edges if edge[0] in landed and edge[1] in landed]
        return [*self._edges(edges), self._nodes(landed | flying)]

    def hints(self, square: Square, path: Sequence[Square]) -> list[Shape]:
        """Return the path that reached a square that is pointed at, and rings on its neighbours."""
        if square not in self.centres:
            return []
        theme = self.style.theme
        shapes = [*self._arrows(Arrow(start, end, Ink.PARENT) for start, end in pairwise(path))]
        for neighbour in self.diagram.layout.board.moves.targets(square):
            if neighbour in self.centres:
                shapes.append(self._ring(neighbour, theme.right))
        return [*shapes, self._ring(square, theme.text)]

    # Its parts.

    @cached_property
    def row_shapes(self) -> list[Shape]:
        """A coloured band for each row that has nodes, and then the labels."""
        layout = self.diagram.layout
        theme = self.style.theme
        gap = min(self.style.px(4), self._row_height * 0.1)
        rows = sorted(set(map(layout.row_of, self.diagram.squares)))
        bands: list[Shape] = []
        for row in rows:
            top = self.area.y + row * self._row_height + gap / 2
            band = Area(self.area.x, top, self.area.w, self._row_height - gap)
            colour = theme.well if row == layout.tree_rows else self._colour_of_row(row)
            radius = min(self.style.px(8), band.h / 3)
            bands.append(Box(band, mix(colour, theme.panel, 0.75), radius))
        return [*bands, *self._labels(rows)]

    def _labels(self, rows: Sequence[int]) -> list[Text]:
        """Label as many rows as there is room for. A label may be taller than its row."""
        layout = self.diagram.layout
        word = "layer" if layout.has_layers else "depth"
        font = self.style.font(LABEL_SIZE, Face.MEDIUM)
        font = self.style.ruler.shrunk_to_fit("layer 00", font, self._field.x - self.area.x)
        label_every = round_step(font.size * 1.6 / self._row_height)
        x = self.area.x + self.style.px(7)
        highest = self.area.y + font.size * 0.6
        lowest = self.area.bottom - font.size * 0.6
        labels: list[Text] = []
        for row in reversed(rows):
            y = min(max(self.area.y + (row + 0.5) * self._row_height, highest), lowest)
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
            if layout.is_in_tree(edge):
                in_tree += self._strokes[edge]
            elif self.diagram.stresses_shortcuts and layout.could_be_a_shortcut(edge):
                shortcuts += self._strokes[edge]
            else:
                others += self._strokes[edge]
        width = min(max(self.node_size[1] / 12, 1.3), 3.6)
        shortcut_width = width * 1.5 if len(layout.edges) <= FEW_EDGES else width
        return [
            Lines(others, mix(theme.quiet, theme.panel, 0.45), width * 0.75),
            Lines(shortcuts, theme.placed, shortcut_width),
            Lines(in_tree, mix(theme.quiet, theme.text, 0.3), width),
        ]

    @cached_property
    def _strokes(self) -> dict[Edge, list[list[Point]]]:
        """Each edge is one stroke. A one-way edge has a second, which is a chevron at its end."""
        strokes = {}
        for edge in self.diagram.edges:
            points = self._points_between(*edge)
            strokes[edge] = [points]
            if self.diagram.layout.board.moves.is_one_way:
                strokes[edge].append(self._chevron(*points[-2:]))
        return strokes

    def _chevron(self, start: Point, tip: Point) -> list[Point]:
        heading = math.atan2(tip[1] - start[1], tip[0] - start[0])
        length = min(self.style.px(8), self._row_height * 0.2)
        left, right = (
            (tip[0] - length * math.cos(angle), tip[1] - length * math.sin(angle))
            for angle in (heading - CHEVRON_RADIANS, heading + CHEVRON_RADIANS)
        )
        return [left, tip, right]

    def _points_between(self, start: Square, end: Square) -> list[Point]:
        """Join two nodes by a line. Within a row it is an arc, which passes under other nodes."""
        start_x, start_y = self.centres[start]
        end_x, end_y = self.centres[end]
        half_height = self.node_size[1] / 2
        if start_y != end_y:
            to_rim = math.copysign(half_height, end_y - start_y)
            return [(start_x, start_y + to_rim), (end_x, end_y - to_rim)]
        sag = min(self._row_height * 0.3, abs(end_x - start_x) * 0.22)
        points = []
        for index in range(ARC_POINTS):
            along = index / (ARC_POINTS - 1)
            x = start_x + (end_x - start_x) * along
            y = start_y + half_height + sag * 4 * along * (1 - along)
            points.append((x, y))
        return points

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
        thickness = min(max(self.node_size[1] / 7, 2.6), self.style.px(4))
        head = min(thickness * 3.4, self._row_height * 0.35)
        for start, end, ink in arrows:
            if start not in self.centres or end not in self.centres:
                continue
            pen = pen_for(self.style.theme, ink)
            points = self._points_between(start, end)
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
            if square in self.centres:
                yield self._ring(square, colour)

    def _ring(self, square: Square, colour: Colour) -> Shape:
        stroke = min(max(self.node_size[1] / 10, 1.5), self.style.px(3))
        area = self.node_areas[square].grown(round(stroke * 0.7))
        return Box(area, None, area.h * 0.28, colour, stroke)

    def _counters(self) -> Iterator[Shape]:
        """Number the moves from each layer to the next, down the right edge."""
        theme = self.style.theme
        side = max(1, round(min(self.style.px(COUNTER_WIDTH - 4), self._row_height * 0.9)))
        font = Font(Face.BOLD, round(side * 0.62))
        x = self.area.right - self.style.px(COUNTER_WIDTH) / 2
        for move in range(1, self.diagram.counted_moves + 1):
            label = str(move) if font.size >= SMALLEST_NAME else ""
            counter = labelled_disc(side, theme.path, label, font, theme.on_accent)
            yield counter.at((x, self.area.y + move * self._row_height))

    def _nodes(self, centres: Mapping[Square, Point]) -> Stamps:
        width, height = self.node_size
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
        pictures = {}
        for square in self.diagram.squares:
            if square in queued and scene.frontier_needed:
                face, rim = theme.frontier, theme.frontier_edge
            elif square in queued or not self.diagram.is_visited(square):
                face, rim = theme.well, theme.quiet
            else:
                face = self._colour_of_row(self.diagram.layout.depths[square])
                rim = mix(face, theme.text, 0.35)
            piece_name = pieces.get(square, "")
            pictures[square] = _node(self.node_size, face, rim, square, self.font, piece_name)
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
