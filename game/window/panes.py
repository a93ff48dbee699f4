"""The boards on show, and the camera that zooms and pans them.

A `Projection` says where a board is on the screen, and how large its squares are. Its viewport
is the part of the screen that the board may cover. `square_px` is a square's side in pixels.
"""

import math
from dataclasses import dataclass, field

from pygame import Rect

from game.board import Square
from game.core.session import Session
from game.picture.colour_field import ColourField
from game.picture.motion import STILL, Motion, motion_at
from game.picture.placement import LARGEST_SQUARE, Placement, square_px_to_fit
from game.picture.shapes import Area, Point
from game.runs.scene import Scene
from game.window.drawing.render import rect_of

MIN_CLICKABLE_SQUARE_PX = 8  # smaller squares can't be picked out one by one
NARROWEST_BRUSH_SQUARES = 3  # of a wide brush; a knight can't jump over a line this wide
NARROWEST_BRUSH_PIXELS = 5
MIN_ZOOM = 1.01


class Projection(Placement):
    """The board's place in pygame's terms, with what the pointer needs."""

    @property
    def viewport(self) -> Rect:
        return rect_of(self.view)

    @property
    def board_rect(self) -> Rect:
        """The part of the viewport that the board covers."""
        return rect_of(self.board_area)

    def rect(self, square: Square, min_side: int = 1) -> Rect:
        return rect_of(self.area(square, min_side))

    @property
    def brush(self) -> int:
        """The brush's width in squares. It is 1 unless the squares are too small to aim at."""
        if self.square_px >= MIN_CLICKABLE_SQUARE_PX * self.display_scale:
            return 1
        enough_to_see = math.ceil(NARROWEST_BRUSH_PIXELS * self.display_scale / self.square_px)
        return max(NARROWEST_BRUSH_SQUARES, enough_to_see)

    @property
    def clickable_area(self) -> Rect:
        """The board's rectangle, with a margin if its squares are tiny."""
        if self.brush == 1:
            return self.board_rect
        slack = 2 * round(4 * self.display_scale)
        return self.board_rect.inflate(slack, slack)

    def square_under(self, pixel: Point) -> Square | None:
        return self.square_nearest(pixel) if self.clickable_area.collidepoint(pixel) else None


@dataclass
class Camera:
    """The zoom and the pan. It counts in squares, so it means the same in a window of any size."""

    zoom: float = 1.0  # at 1, the whole board fits
    middle: Point = (0.0, 0.0)  # the (row, col) at the middle of the viewport

    def projection(self, viewport: Rect, shape: tuple[int, int], scale: float) -> Projection:
        return Projection.fitted(Area(*viewport), shape, scale, self.zoom, self.middle)

    def fit(self) -> None:
        self.zoom = 1.0

    def zoom_at(self, projection: Projection, pixel: Point, factor: float) -> None:
        """Multiply the zoom by `factor`, and keep the part of the board at `pixel` in place."""
        viewport = projection.viewport
        unzoomed_square_px = square_px_to_fit(Area(*viewport), projection.shape)
        max_zoom = LARGEST_SQUARE * projection.display_scale / unzoomed_square_px
        self.zoom = max(1.0, min(self.zoom * factor, max_zoom))
        if self.zoom < MIN_ZOOM:  # This is so near to 1 that it counts as not zoomed.
            self.zoom = 1.0
        zoomed = self.projection(viewport, projection.shape, projection.display_scale)

        # Find the point of the board that is nearest to `pixel`, in pixels and in squares.
        rows, cols = projection.shape
        x = min(max(pixel[0], projection.left), projection.left + cols * projection.square_px)
        y = min(max(pixel[1], projection.top), projection.top + rows * projection.square_px)
        row = (y - projection.top) / projection.square_px
        col = (x - projection.left) / projection.square_px

        # Choose the (row, col) for the viewport's middle that leaves this point at the same pixel.
        middle_row = row + (viewport.centery - y) / zoomed.square_px
        middle_col = col + (viewport.centerx - x) / zoomed.square_px
        self.middle = middle_row, middle_col

    def pan(self, projection: Projection, by: Point) -> None:
        """Move the board `by` this many pixels to the right and down."""
        view = projection.viewport
        self.middle = (
            (view.y + view.h / 2 - projection.top - by[1]) / projection.square_px,
            (view.x + view.w / 2 - projection.left - by[0]) / projection.square_px,
        )

    def reveal(self, projection: Projection, square: Square) -> None:
        rect = projection.rect(square)
        inside = rect.clamp(projection.viewport)
        self.pan(projection, (inside.x - rect.x, inside.y - rect.y))


@dataclass
class Pane:
    """One board on the screen. There are two when methods are compared."""

    side: int
    scene: Scene
    motion: Motion = STILL
    colours: ColourField = field(default_factory=ColourField)  # of a board seen from afar

    def update(self, session: Session) -> None:
        self.scene = session.scene(self.side)
        self.animate(session)

    def animate(self, session: Session) -> None:
        playback = session.playback
        own_end = session.run.sides[self.side].last_position
        has_finished_first = own_end <= playback.position and own_end < session.run.last_position
        if has_finished_first:  # This side's path stays on show while the other side goes on.
            self.motion = STILL
            return
        self.motion = motion_at(self.scene, playback.seconds_since_step, playback.motion_seconds)


@dataclass
class Panes:
    """The one or two boards on show. They share a camera and the keyboard's cursor."""

    each: list[Pane] = field(default_factory=list)
    side_in_use: int = 0  # the side that the pointer was last over
    camera: Camera = field(default_factory=Camera)
    cursor: Square = (0, 0)  # where the keyboard edits
    cursor_paints: bool = True  # whether Shift and an arrow paint or erase; the last Enter decides
    last_piece_square: Square | None = None  # of the piece that the user plays in a game
    _last_key_and_shape: tuple[str, tuple[int, int]] | None = None  # of the board

    def update(self, session: Session) -> bool:
        """Update the panes, and return whether the board has been replaced or resized."""
        self._update_each(session)
        opened = session.opened
        key_and_shape = opened.key, opened.board.shape  # A board keeps its key through edits.
        if key_and_shape == self._last_key_and_shape:
            return False
        self._last_key_and_shape = key_and_shape
        self.camera.fit()
        self.last_piece_square = None
        self.cursor = opened.board.nearest(self.cursor)
        return True

    def _update_each(self, session: Session) -> None:
        count = len(session.run.sides)
        del self.each[count:]
        for side in range(len(self.each), count):
            self.each.append(Pane(side, Scene(session.board)))
        for pane in self.each:
            pane.update(session)
        self.side_in_use = min(self.side_in_use, count - 1)

    def are_moving(self, session: Session) -> bool:
        is_stepping = session.playback.step_progress < 1
        return is_stepping or any(pane.motion != STILL for pane in self.each)
