"""Where a graph's rows, nodes and edges go in an area of a picture."""

import math
from dataclasses import dataclass
from functools import cached_property

from game.activities.compare.graph_layout import Edge, GraphLayout
from game.board import Square
from game.picture.fonts import Face, Font
from game.picture.shapes import Area, Point
from game.picture.style import Style

LABEL_WIDTH = 72  # at the left, for "layer 10"
COUNTER_WIDTH = 30  # at the right, for counting the moves from layer to layer
LARGEST_NAME = 24
SMALLEST_NAME = 9
WIDEST_PLACE = 130  # a narrow graph keeps to the middle
ARC_POINTS = 9
DEEPEST_SAG = 0.3  # of an arc, as a share of a row's height
SAG_PER_WIDTH = 0.22  # so that a short arc is shallow
FEW_EDGES = 40
CHEVRON_RADIANS = 0.45


@dataclass(frozen=True)
class GraphPlacement:
    """Turns a layout into pixels, for the squares that are on show."""

    style: Style
    area: Area
    layout: GraphLayout
    squares: tuple[Square, ...]
    rows: int  # room is left for so many

    @cached_property
    def row_height(self) -> float:
        return self.area.h / self.rows

    @cached_property
    def nodes_area(self) -> Area:
        """The part of the area that is left for the nodes, between the labels and the counters."""
        left = min(self.style.px(LABEL_WIDTH), self.area.w * 0.2)
        room = self.area.w - left - self.style.px(COUNTER_WIDTH)
        width = max(1, min(room, self.layout.widest * self.style.px(WIDEST_PLACE)))
        return Area(self.area.x + left + (room - width) / 2, self.area.y, width, self.area.h)

    @cached_property
    def _largest_node(self) -> tuple[float, float]:
        """Many edges need more of each row's height, or they would run together."""
        has_many_edges = len(self.layout.edges) > FEW_EDGES and self.layout.has_layers
        share_of_row = 0.42 if has_many_edges else 0.54
        return self.nodes_area.w / self.layout.widest * 0.95, self.row_height * share_of_row

    @cached_property
    def _longest_name(self) -> str:
        rows, cols = self.layout.board.shape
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

    @property
    def node_height(self) -> int:
        return self.node_size[1]

    @cached_property
    def centres(self) -> dict[Square, Point]:
        centres = {}
        for square in self.squares:
            share_down = (self.layout.row_of(square) + 0.5) / self.rows
            centres[square] = self.nodes_area.at(self.layout.places[square], share_down)
        return centres

    @cached_property
    def node_areas(self) -> dict[Square, Area]:
        return {square: Area.around(at, *self.node_size) for square, at in self.centres.items()}

    @cached_property
    def edges(self) -> list[Edge]:
        return [edge for edge in self.layout.edges if all(end in self.centres for end in edge)]

    @cached_property
    def strokes(self) -> dict[Edge, list[list[Point]]]:
        """Each edge is one stroke. A one-way edge has a second, which is a chevron at its end."""
        strokes = {}
        for edge in self.edges:
            points = self.points_between(*edge)
            strokes[edge] = [points]
            if self.layout.board.moves.is_one_way:
                strokes[edge].append(self._chevron(*points[-2:]))
        return strokes

    def _chevron(self, start: Point, tip: Point) -> list[Point]:
        heading = math.atan2(tip[1] - start[1], tip[0] - start[0])
        length = min(self.style.px(8), self.row_height * 0.2)
        left, right = (
            (tip[0] - length * math.cos(angle), tip[1] - length * math.sin(angle))
            for angle in (heading - CHEVRON_RADIANS, heading + CHEVRON_RADIANS)
        )
        return [left, tip, right]

    def points_between(self, start: Square, end: Square) -> list[Point]:
        """Return the points of the line that joins two nodes.

        Between rows it is straight. Within a row it is an arc that hangs below the other nodes.
        """
        start_x, start_y = self.centres[start]
        end_x, end_y = self.centres[end]
        half_height = self.node_height / 2
        if start_y != end_y:  # The line goes from one node's border to the other's.
            to_border = half_height if end_y > start_y else -half_height
            return [(start_x, start_y + to_border), (end_x, end_y - to_border)]
        sag = min(self.row_height * DEEPEST_SAG, abs(end_x - start_x) * SAG_PER_WIDTH)  # its depth
        points = []
        for index in range(ARC_POINTS):
            along = index / (ARC_POINTS - 1)
            x = start_x + (end_x - start_x) * along
            parabola = 4 * along * (1 - along)  # 0 at both ends, and 1 in the middle
            y = start_y + half_height + sag * parabola
            points.append((x, y))
        return points
