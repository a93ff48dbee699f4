"""The boards on show: one as a rule, and two in Compare, where they share a camera."""

from dataclasses import dataclass, field

from game.board import Square
from game.picture.motion import STILL, Motion, motion_at
from game.state.on_show import SceneCache
from game.state.race import Race
from game.state.scene import Scene
from game.state.session import Session
from game.ui.board_view.camera import Camera
from game.ui.board_view.painter import BoardPainter
from game.ui.drawing.kept import KeptPixels
from game.ui.lift import Lift


@dataclass
class Pane:
    side: int
    painter: BoardPainter = field(default_factory=BoardPainter)
    _scenes: SceneCache = field(default_factory=SceneCache)

    def scene(self, session: Session) -> Scene:
        return self._scenes.scene(session, self.side)

    def motion(self, session: Session) -> Motion:
        playback, run = session.playback, session.run
        if isinstance(run, Race) and playback.position >= run.sides[self.side].last < run.last:
            return STILL  # it has finished, and its path should show while the other goes on
        speed = playback.speed if playback.playing else 0
        return motion_at(self.scene(session), playback.age, speed)


@dataclass
class Panes:
    each: list[Pane] = field(default_factory=lambda: [Pane(0)])
    in_use: int = 0  # the side that the pointer was last over
    camera: Camera = field(default_factory=Camera)
    lift: Lift = field(default_factory=Lift)
    tree_pixels: KeptPixels = field(default_factory=KeptPixels)
    cursor: Square = (0, 0)  # where the keyboard edits
    cursor_paints: bool = True  # or erases, as its last Enter did
    knight: Square | None = None  # where the camera last saw the student's knight
    _framed: tuple[str, tuple[int, int]] | None = None

    def follow(self, session: Session) -> bool:
        """Keep a pane for each method. Returns whether this is another board, seen afresh."""
        count, opened = len(session.view.methods), session.opened
        self.each = [*self.each[:count], *map(Pane, range(len(self.each), count))]
        self.in_use = min(self.in_use, count - 1)
        if self._framed == (opened.key, opened.board.shape):
            return False
        self._framed = opened.key, opened.board.shape
        self.camera.fit()
        self.knight = None
        self.cursor = opened.board.nearest(self.cursor)
        return True

    def are_moving(self, session: Session) -> bool:
        on_board = any(pane.motion(session) != STILL for pane in self.each)
        return on_board or self.lift.is_moving(session.playback)
