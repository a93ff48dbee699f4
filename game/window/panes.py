"""The boards on show, and the camera that zooms and pans them."""

import math
from dataclasses import dataclass, field

from pygame import Rect

from game.board import Square
from game.core.session import Session
from game.picture.colour_field import ColourField
from game.picture.motion import STILL, Motion, motion_at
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


@dataclass
class Pane:
    side: int
    colours: ColourField = field(default_factory=ColourField)  # They are those of a far-off board.

    def motion(self, session: Session) -> Motion:
        playback, run = session.playback, session.run
        if playback.position >= run.sides[self.side].last < run.last:
            return STILL  # It has finished, and its path should show while the other goes on.
        return motion_at(session.scene(self.side), playback.age, playback.motion_seconds)


@dataclass
class Panes:
    each: list[Pane] = field(default_factory=lambda: [Pane(0)])
    in_use: int = 0  # The pointer was last over this side.
    camera: Camera = field(default_factory=Camera)
    cursor: Square = (0, 0)  # The keyboard edits here.
    cursor_paints: bool = True  # It paints or erases, as its last Enter did.
    piece: Square | None = None  # The camera last saw an activity's piece here.
    _framed: tuple[str, tuple[int, int]] | None = None

    def follow(self, session: Session) -> bool:
        """Keep a pane for each method. Returns whether this is another board, seen afresh."""
        count, opened = len(session.run.sides), session.opened
        self.each = [*self.each[:count], *map(Pane, range(len(self.each), count))]
        self.in_use = min(self.in_use, count - 1)
        if self._framed == (opened.key, opened.board.shape):
            return False
        self._framed = opened.key, opened.board.shape
        self.camera.fit()
        self.piece = None
        self.cursor = opened.board.nearest(self.cursor)
        return True

    def are_moving(self, session: Session) -> bool:
        is_stepping = session.playback.step_share < 1
        return is_stepping or any(pane.motion(session) != STILL for pane in self.each)
