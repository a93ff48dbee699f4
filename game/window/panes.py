"""The boards on show. There is one as a rule; the two of a comparison share a camera."""

from dataclasses import dataclass, field

from game.board import Square
from game.core.session import Session
from game.picture.colour_field import ColourField
from game.picture.motion import STILL, Motion, motion_at
from game.window.camera import Camera


@dataclass
class Pane:
    side: int
    colours: ColourField = field(default_factory=ColourField)  # They are those of a far-off board.

    def motion(self, session: Session) -> Motion:
        playback, run = session.playback, session.run
        if playback.position >= run.sides[self.side].last < run.last:
            return STILL  # It has finished, and its path should show while the other goes on.
        speed = playback.speed if playback.playing else 0
        return motion_at(session.scene(self.side), playback.age, speed)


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
        return any(pane.motion(session) != STILL for pane in self.each)
