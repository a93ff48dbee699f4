"""The boards on show. There is one as a rule; the two of a comparison share a camera."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pygame import Rect, Surface

from game.board import Square
from game.core.scene import Scene
from game.core.session import Session
from game.picture.board import board_shapes
from game.picture.colour_field import ColourField
from game.picture.motion import STILL, Motion, motion_at
from game.window.camera import Camera, Projection
from game.window.drawing.canvas import Canvas


class KeptPixels:
    """The pixels of a picture that is slow to draw, kept for as long as it holds still."""

    def __init__(self) -> None:
        self._look: object = None
        self._pixels: Surface | None = None

    def draw(self, surface: Surface, area: Rect, look: object, paint: Callable[[], None]) -> None:
        """`paint` stays within `area`, and `look` is all that decides what that then holds."""
        area = area.clip(surface.get_rect())
        is_same, self._look = (look, area) == self._look, (look, area)
        if is_same and self._pixels:
            surface.blit(self._pixels, area)
            return
        paint()
        # Only once it has held still, since the copy would slow a picture that keeps changing.
        self._pixels = surface.subsurface(area).copy() if is_same and area else None


class BoardPainter:
    """A far-off board is slow to draw, so its colours and its pixels are kept between frames."""

    def __init__(self) -> None:
        self._field = ColourField()
        self._pixels = KeptPixels()

    def draw(
        self, canvas: Canvas, area: Rect, projection: Projection, scene: Scene, motion: Motion
    ) -> None:
        """`area` holds the whole picture, and nothing else yet."""

        def paint() -> None:
            canvas.draw(board_shapes(canvas.style, projection, scene, motion, self._field))

        if projection.detailed:
            self._pixels = KeptPixels()  # which lets go of the last scene
            paint()
        else:
            look = scene, projection, motion, canvas.style
            self._pixels.draw(canvas.surface, area, look, paint)


@dataclass
class Pane:
    side: int
    painter: BoardPainter = field(default_factory=BoardPainter)

    def motion(self, session: Session) -> Motion:
        playback, run = session.playback, session.run
        if playback.position >= run.sides[self.side].last < run.last:
            return STILL  # It has finished, and its path should show while the other goes on.
        speed = playback.speed if playback.playing else 0
        return motion_at(session.scene(self.side), playback.age, speed)


@dataclass
class Panes:
    each: list[Pane] = field(default_factory=lambda: [Pane(0)])
    in_use: int = 0  # the side that the pointer was last over
    camera: Camera = field(default_factory=Camera)
    cursor: Square = (0, 0)  # where the keyboard edits
    cursor_paints: bool = True  # or erases, as its last Enter did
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
        return any(pane.motion(session) != STILL for pane in self.each)
