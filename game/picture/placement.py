"""Where a board lies in a picture, and the row and col numbers along its edges."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from game.board import Square
from game.picture.fonts import Font
from game.picture.shapes import CENTRE, RIGHT, Area, Point, Text
from game.picture.style import Style
from game.runs.report import round_up_to_1_2_5
from game.runs.scene import Region

SMALLEST_TILE = 17  # from this size up, each square is a tile of whole pixels with a number on it
LARGEST_SQUARE = 182
THINNEST_BOARD = 9
NUMBER_SIZE = 16
WORD_SIZE = 14
LARGEST_AXES_SCALE = 1.5  # The axes grow with the text size, but no more than this.


def square_px_to_fit(view: Area, shape: tuple[int, int]) -> float:
    """Return the width of a square, in pixels, at which the whole board just fits the view."""
    return min(max(view.h, 1) / shape[0], max(view.w, 1) / shape[1])


@dataclass(frozen=True)
class Placement:
    """Where a board's squares are in a picture. `left` and `top` are the pixel of its corner."""

    view: Area  # the room that the board has
    shape: tuple[int, int]
    square_px: float  # a square's width
    left: int
    top: int
    display_scale: float

    @classmethod
    def fitted(
        cls,
        view: Area,
        shape: tuple[int, int],
        scale: float = 1,
        zoom: float = 1,
        middle: Point = (0, 0),
    ) -> Self:
        """Place a board of this `shape` in `view`.

        A `zoom` of 1 shows the whole board, centred. A larger one centres the (row, col) `middle`.
        `scale` is the display's scale, such as 2 on a screen with very small pixels.
        """
        square_px = min(square_px_to_fit(view, shape) * zoom, LARGEST_SQUARE * scale)
        if square_px >= SMALLEST_TILE * scale:  # Whole pixels give large squares sharp edges.
            square_px = max(1, math.floor(square_px))

        def edge(start: float, room: float, squares: int, middle: float) -> int:
            """Return the pixel at which the board starts, along one axis."""
            spare_room = room - squares * square_px  # negative if the board is larger than the view
            offset = spare_room / 2 if zoom == 1 else room / 2 - middle * square_px
            least, most = sorted((0, spare_room))  # Don't scroll past either end of the board.
            return round(start) + round(min(max(offset, least), most))

        rows, cols = shape
        left = edge(view.x, view.w, cols, middle[1])
        top = edge(view.y, view.h, rows, middle[0])
        return cls(view, shape, square_px, left, top, scale)

    @property
    def has_large_squares(self) -> bool:
        """Whether the squares are large enough to have numbers on them."""
        return self.square_px >= math.ceil(SMALLEST_TILE * self.display_scale)

    @cached_property
    def board_area(self) -> Area:
        """The part of the view that the board covers."""
        height, width = (max(1, round(side * self.square_px)) for side in self.shape)
        return self.with_min_thickness(Area(self.left, self.top, width, height)).cut_to(self.view)

    def with_min_thickness(self, area: Area) -> Area:
        """Return the area with a minimum thickness, so that a long, thin board stays visible."""
        least = round(THINNEST_BOARD * self.display_scale)
        w = max(area.w, least)
        h = max(area.h, least)
        return Area(area.x - (w - area.w) // 2, area.y - (h - area.h) // 2, w, h)

    @cached_property
    def visible_region(self) -> Region:
        """Return the squares in view. There is always one, even if a tiny view misses the board."""
        top, left = self.square_nearest(self.view[:2])
        bottom, right = self.square_nearest((self.view.right - 1, self.view.bottom - 1))
        return Region(slice(top, bottom + 1), slice(left, right + 1))

    def square_at(self, pixel: Point) -> Square:
        """Return the square at a pixel. It may be off the board."""
        x = pixel[0] + 0.5 - self.left
        y = pixel[1] + 0.5 - self.top
        return math.floor(y / self.square_px), math.floor(x / self.square_px)

    def square_nearest(self, pixel: Point) -> Square:
        row, col = self.square_at(pixel)
        return min(max(row, 0), self.shape[0] - 1), min(max(col, 0), self.shape[1] - 1)

    def centre(self, square: Point) -> Point:
        row, col = square
        return self.left + (col + 0.5) * self.square_px, self.top + (row + 0.5) * self.square_px

    def area(self, square: Square, least: int = 1) -> Area:
        side = max(round(self.square_px), least)
        return Area.around(self.centre(square), side, side)

    def shows(self, square: Square) -> bool:
        return self.area(square, 2).touches(self.view)


def _axis_font(style: Style, size: float) -> Font:
    return style.font(size * min(style.text_scale, LARGEST_AXES_SCALE))


def room_for_axes(style: Style, rows: int) -> tuple[int, int]:
    """Return the width that the row numbers need, and the height that the col numbers need."""
    digits = style.ruler.width_of("0" * len(str(rows - 1)), _axis_font(style, NUMBER_SIZE))
    left = digits + style.px(10) + _axis_font(style, 24).size
    top = _axis_font(style, NUMBER_SIZE).size + style.px(8)
    return left, top


def inside_axes(style: Style, area: Area, rows: int) -> Area:
    left, top = room_for_axes(style, rows)
    return Area(area.x + left, area.y + top, max(1, area.w - left), max(1, area.h - top))


def axes(style: Style, placement: Placement) -> Iterator[Text]:
    """Yield the col numbers and the row numbers, with "col" or "row" before the first of each."""
    font = _axis_font(style, NUMBER_SIZE)
    gap = style.px(9 if placement.has_large_squares else 14)  # from the board to the numbers
    cols = _col_numbers(style, placement, font, gap)
    rows = _row_numbers(style, placement, font, gap)
    for word, numbers in (("col", cols), ("row", rows)):
        if not numbers:
            continue
        first = numbers[0]
        x, y = first.at
        # `align` is the share of a text's width that lies to the left of x, such as 0.5 if centred.
        left_edge = x - first.align * style.ruler.width_of(first.text, font)
        at = left_edge - style.px(4), y + style.px(1)
        yield Text(word, at, _axis_font(style, WORD_SIZE), style.theme.quiet, RIGHT)
        yield from numbers


def _col_numbers(style: Style, placement: Placement, font: Font, gap: int) -> list[Text]:
    """Return as many col numbers as fit, `gap` pixels above the board."""
    board = placement.board_area
    visible = placement.visible_region.cols  # a slice
    last_col = visible.stop - 1
    widest = style.ruler.width_of("0" * len(str(last_col)), font)
    space_between = font.size * (0.4 if placement.has_large_squares else 1.5)
    cols_per_number = (widest + space_between) / placement.square_px  # 4.2 labels every 5th col
    # The last number may stick out of the view, but only by a few pixels.
    last_x = min(board.right, placement.view.right - widest / 2 + style.px(8))
    y = board.y - gap - round(font.size * 0.3)
    numbers = []
    for col in _numbers_to_label(visible, cols_per_number):
        x, _ = placement.centre((0, col))
        if board.x - 1 <= x <= last_x:
            numbers.append(Text(str(col), (x, y), font, style.theme.quiet, CENTRE))
    return numbers


def _row_numbers(style: Style, placement: Placement, font: Font, gap: int) -> list[Text]:
    """Return as many row numbers as fit, `gap` pixels left of the board."""
    board = placement.board_area
    spacing = font.size * (1.25 if placement.has_large_squares else 2.5)
    numbers = []
    for row in _numbers_to_label(placement.visible_region.rows, spacing / placement.square_px):
        _, y = placement.centre((row, 0))
        if board.y - 1 <= y <= board.bottom:
            numbers.append(Text(str(row), (board.x - gap, y), font, style.theme.quiet, RIGHT))
    return numbers


def _numbers_to_label(among: slice, min_step: float) -> range:
    """Return the multiples of a round step, of at least `min_step`, that are in `among`."""
    step = round_up_to_1_2_5(min_step)
    return range(math.ceil(among.start / step) * step, among.stop, step)
