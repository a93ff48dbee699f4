"""Zoom and pan, and what the pointer is on."""

import math
from dataclasses import dataclass

from pygame import Rect

from game.board import Square
from game.picture.placement import LARGEST, Placement, fitting_cell
from game.picture.shapes import Area, Point
from game.window.drawing.render import rect_of

POINTER = 8  # Squares smaller than this can't be aimed at one by one.


class Projection(Placement):
    """This is the board's place in pygame's terms, with what the pointer needs."""

    @property
    def viewport(self) -> Rect:
        return rect_of(self.view)

    @property
    def frame(self) -> Rect:
        """The board covers this part of the viewport."""
        return rect_of(self.extent)

    def rect(self, square: Square, least: int = 1) -> Rect:
        return rect_of(self.area(square, least))

    @property
    def brush(self) -> int:
        """The brush is wide enough to see, and then too wide for a knight to move across."""
        return (
            1
            if self.cell >= POINTER * self.scale
            else max(3, math.ceil(5 * self.scale / self.cell))
        )

    @property
    def reach(self) -> Rect:
        """Here the pointer counts as on the board, which may be thinner than a pixel."""
        slack = 0 if self.brush == 1 else 2 * round(4 * self.scale)
        return self.frame.inflate(slack, slack)

    def square_under(self, pixel: Point) -> Square | None:
        return self.square_nearest(pixel) if self.reach.collidepoint(pixel) else None


@dataclass
class Camera:
    """It counts in squares, not pixels, so that it means the same in a window of any size."""

    zoom: float = 1.0  # At 1, the whole board fits.
    middle: Point = (0.0, 0.0)  # This (row, col) is at the middle of the viewport.

    def projection(self, viewport: Rect, shape: tuple[int, int], scale: float) -> Projection:
        return Projection.fitted(Area(*viewport), shape, scale, self.zoom, self.middle)

    def fit(self) -> None:
        self.zoom = 1.0

    def zoom_at(self, projection: Projection, pixel: Point, factor: float) -> None:
        """The point of the board nearest to `pixel` stays there."""
        most = LARGEST * projection.scale / fitting_cell(projection.view, projection.shape)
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
