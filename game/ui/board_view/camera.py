"""Zoom and pan, and the one mapping between pixels and squares."""

import math
from dataclasses import dataclass

from pygame import Rect

from game.board import Square
from game.state.scene import Region
from game.ui.drawing.sprites import Point

DETAIL = 14  # from squares of this size up, each is a tile of whole pixels with a number on it
LARGEST = 182
THINNEST = 9
POINTER = 8  # squares smaller than this can't be aimed at one by one


@dataclass(frozen=True)
class Projection:
    """Where the board lies for one frame."""

    viewport: Rect
    shape: tuple[int, int]
    cell: float  # pixels a square
    left: int
    top: int
    scale: float

    @property
    def detailed(self) -> bool:
        return self.cell >= math.ceil(DETAIL * self.scale)

    @property
    def brush(self) -> int:
        """Wide enough to see, and then never so thin that a knight could jump it."""
        return (
            1
            if self.cell >= POINTER * self.scale
            else max(3, math.ceil(5 * self.scale / self.cell))
        )

    @property
    def frame(self) -> Rect:
        """The part of the viewport that the board covers."""
        rows, cols = self.shape
        size = max(1, round(cols * self.cell)), max(1, round(rows * self.cell))
        return self.thickened(Rect((self.left, self.top), size)).clip(self.viewport)

    def thickened(self, rect: Rect) -> Rect:
        """A board of a few rows and thousands of columns would be a hairline."""
        least = round(THINNEST * self.scale)
        return rect.inflate(max(0, least - rect.w), max(0, least - rect.h))

    @property
    def reach(self) -> Rect:
        """Where the pointer counts as on the board, which may be thinner than a pixel."""
        slack = 0 if self.brush == 1 else 2 * round(4 * self.scale)
        return self.frame.inflate(slack, slack)

    def square_under(self, pixel: Point) -> Square | None:
        return self.square_nearest(pixel) if self.reach.collidepoint(pixel) else None

    def square_nearest(self, pixel: Point) -> Square:
        row, col = self.square_at(pixel)
        return min(max(row, 0), self.shape[0] - 1), min(max(col, 0), self.shape[1] - 1)

    @property
    def visible(self) -> Region:
        """Never empty, even where a tiny viewport's one pixel falls beside the board."""
        top, left = self.square_nearest(self.viewport.topleft)
        bottom, right = self.square_nearest((self.viewport.right - 1, self.viewport.bottom - 1))
        return Region(slice(top, bottom + 1), slice(left, right + 1))

    def square_at(self, pixel: Point) -> Square:
        """It may be off the board."""
        x, y = pixel[0] + 0.5 - self.left, pixel[1] + 0.5 - self.top
        return math.floor(y / self.cell), math.floor(x / self.cell)

    def centre(self, square: Point) -> Point:
        return self.left + (square[1] + 0.5) * self.cell, self.top + (square[0] + 0.5) * self.cell

    def rect(self, square: Square, least: int = 1) -> Rect:
        side = max(round(self.cell), least)
        x, y = self.centre(square)
        return Rect(round(x - side / 2), round(y - side / 2), side, side)

    def shows(self, square: Square) -> bool:
        return self.rect(square, 2).colliderect(self.viewport)


@dataclass
class Camera:
    """Kept in squares, not pixels, so that it means the same in a window of any size."""

    zoom: float = 1.0  # 1 fits the whole board
    middle: Point = (0.0, 0.0)  # the (row, col) at the middle of the viewport

    def projection(self, viewport: Rect, shape: tuple[int, int], scale: float) -> Projection:
        rows, cols = shape
        cell = min(_fitting(viewport, shape) * self.zoom, LARGEST * scale)
        if cell >= DETAIL * scale:
            cell = max(1, math.floor(cell))

        def edge(start: int, room: int, side: int, middle: float) -> int:
            slack = room - side * cell
            wanted = slack / 2 if self.zoom == 1 else room / 2 - middle * cell
            return start + round(min(max(wanted, min(slack, 0)), max(slack, 0)))

        left = edge(viewport.x, viewport.w, cols, self.middle[1])
        top = edge(viewport.y, viewport.h, rows, self.middle[0])
        return Projection(viewport, shape, cell, left, top, scale)

    def fit(self) -> None:
        self.zoom = 1.0

    def zoom_at(self, projection: Projection, pixel: Point, factor: float) -> None:
        """The point of the board nearest to `pixel` stays there."""
        most = LARGEST * projection.scale / _fitting(projection.viewport, projection.shape)
        self.zoom = max(1.0, min(self.zoom * factor, most))
        if self.zoom < 1.01:
            self.fit()
        cell = self.projection(projection.viewport, projection.shape, projection.scale).cell
        mid_x, mid_y = projection.viewport.center
        x = min(
            max(pixel[0], projection.left), projection.left + projection.shape[1] * projection.cell
        )
        y = min(
            max(pixel[1], projection.top), projection.top + projection.shape[0] * projection.cell
        )
        self.middle = (
            (y - projection.top) / projection.cell + (mid_y - y) / cell,
            (x - projection.left) / projection.cell + (mid_x - x) / cell,
        )

    def pan(self, projection: Projection, by: Point) -> None:
        view = projection.viewport
        self.middle = (
            (view.y + view.h / 2 - projection.top - by[1]) / projection.cell,
            (view.x + view.w / 2 - projection.left - by[0]) / projection.cell,
        )

    def reveal(self, projection: Projection, square: Square) -> None:
        rect = projection.rect(square)
        inside = rect.clamp(projection.viewport)
        self.pan(projection, (inside.x - rect.x, inside.y - rect.y))


def _fitting(viewport: Rect, shape: tuple[int, int]) -> float:
    return min(max(viewport.h, 1) / shape[0], max(viewport.w, 1) / shape[1])
