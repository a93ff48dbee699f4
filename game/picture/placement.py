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
from game.runs.report import round_step
from game.runs.scene import Region

DETAIL = 14  # From squares of this size up, each is a tile of whole pixels with a number on it.
LARGEST = 182
THINNEST = 9
NUMBER_SIZE = 16
WORD_SIZE = 14
LARGEST_AXES = 1.5  # they follow the size of text only so far


def fitting_cell(view: Area, shape: tuple[int, int]) -> float:
    return min(max(view.h, 1) / shape[0], max(view.w, 1) / shape[1])


@dataclass(frozen=True)
class Placement:
    view: Area  # The board has this much room.
    shape: tuple[int, int]
    cell: float  # A square is this many pixels wide.
    left: int
    top: int
    scale: float

    @classmethod
    def fitted(
        cls,
        view: Area,
        shape: tuple[int, int],
        scale: float = 1,
        zoom: float = 1,
        middle: Point = (0, 0),
    ) -> Self:
        """A zoom of 1 fits the whole board. Closer up, (row, col) `middle` is in the middle."""
        cell = min(fitting_cell(view, shape) * zoom, LARGEST * scale)
        if cell >= DETAIL * scale:
            cell = max(1, math.floor(cell))

        def edge(start: float, room: float, side: int, middle: float) -> int:
            slack = room - side * cell
            wanted = slack / 2 if zoom == 1 else room / 2 - middle * cell
            return round(start) + round(min(max(wanted, min(slack, 0)), max(slack, 0)))

        left = edge(view.x, view.w, shape[1], middle[1])
        top = edge(view.y, view.h, shape[0], middle[0])
        return cls(view, shape, cell, left, top, scale)

    @property
    def detailed(self) -> bool:
        return self.cell >= math.ceil(DETAIL * self.scale)

    @cached_property
    def extent(self) -> Area:
        """Return the part of the view that the board covers."""
        height, width = (max(1, round(side * self.cell)) for side in self.shape)
        return self.thickened(Area(self.left, self.top, width, height)).cut_to(self.view)

    def thickened(self, area: Area) -> Area:
        """Widen an area, since a board of few rows and many columns would be a hairline."""
        least = round(THINNEST * self.scale)
        w, h = max(area.w, least), max(area.h, least)
        return Area(area.x - (w - area.w) // 2, area.y - (h - area.h) // 2, w, h)

    @cached_property
    def visible(self) -> Region:
        """Return the squares in view. There is always one, even if a tiny view misses the board."""
        top, left = self.square_nearest(self.view[:2])
        bottom, right = self.square_nearest((self.view.right - 1, self.view.bottom - 1))
        return Region(slice(top, bottom + 1), slice(left, right + 1))

    def square_at(self, pixel: Point) -> Square:
        """It may be off the board."""
        x, y = pixel[0] + 0.5 - self.left, pixel[1] + 0.5 - self.top
        return math.floor(y / self.cell), math.floor(x / self.cell)

    def square_nearest(self, pixel: Point) -> Square:
        row, col = self.square_at(pixel)
        return min(max(row, 0), self.shape[0] - 1), min(max(col, 0), self.shape[1] - 1)

    def centre(self, square: Point) -> Point:
        return self.left + (square[1] + 0.5) * self.cell, self.top + (square[0] + 0.5) * self.cell

    def area(self, square: Square, least: int = 1) -> Area:
        side = max(round(self.cell), least)
        return Area.around(self.centre(square), side, side)

    def shows(self, square: Square) -> bool:
        return self.area(square, 2).touches(self.view)


def _axis_font(style: Style, size: float) -> Font:
    return style.font(size * min(style.text_scale, LARGEST_AXES))


def inside_axes(style: Style, area: Area, rows: int) -> Area:
    """Return what is left of `area` for the board itself."""
    digits = style.ruler.width_of("0" * len(str(rows - 1)), _axis_font(style, NUMBER_SIZE))
    left = digits + style.px(10) + _axis_font(style, 24).size
    top = _axis_font(style, NUMBER_SIZE).size + style.px(8)
    return Area(area.x + left, area.y + top, max(1, area.w - left), max(1, area.h - top))


def axes(style: Style, placement: Placement) -> Iterator[Text]:
    font, colour, width_of = _axis_font(style, NUMBER_SIZE), style.theme.quiet, style.ruler.width_of
    board, visible, close = placement.extent, placement.visible, placement.detailed
    away = style.px(9 if close else 14)  # They keep clear of a piece's badge in the corner.

    def labelled(side: slice, room: float) -> range:
        step = round_step(room / placement.cell)
        return range(-(-side.start // step) * step, side.stop, step)

    widest = width_of("0" * len(str(visible.cols.stop - 1)), font)
    last_x = min(board.right, placement.view.right - widest / 2 + style.px(8))
    cols = [
        Text(str(col), (x, board.y - away - round(font.size * 0.3)), font, colour, CENTRE)
        for col in labelled(visible.cols, widest + font.size * (0.4 if close else 1.5))
        if board.x - 1 <= (x := placement.centre((0, col))[0]) <= last_x
    ]
    rows = [
        Text(str(row), (board.x - away, y), font, colour, RIGHT)
        for row in labelled(visible.rows, font.size * (1.25 if close else 2.5))
        if board.y - 1 <= (y := placement.centre((row, 0))[1]) <= board.bottom
    ]
    for word, numbers in (("col", cols), ("row", rows)):
        for first in numbers[:1]:
            x = first.at[0] - first.align * width_of(first.text, font) - style.px(4)
            yield Text(
                word, (x, first.at[1] + style.px(1)), _axis_font(style, WORD_SIZE), colour, RIGHT
            )
        yield from numbers
