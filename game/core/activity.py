"""The interface through which a lesson, a game or a view joins in a session."""

from collections.abc import Hashable
from enum import IntEnum, auto
from typing import TYPE_CHECKING

from game.board import Board, Square
from game.core.playback import Playback
from game.runs.report import Report
from game.runs.run import RunMaker
from game.runs.scene import Scene
from game.search.work import Task

if TYPE_CHECKING:
    from game.core.session import Session


class Level(IntEnum):
    """A session holds one activity at each level, so a new one ends the one that it replaces."""

    BASE = auto()
    STORY = auto()  # It comes with the board, and says what the board is about.
    JOB = auto()  # It is what the user has set out to do, and may span several boards.
    VIEW = auto()  # It is a way to look at the board on show, or to play on it.


class Activity:
    """Something that the user is doing. This base class is plain editing and watching.

    Activities stack by level. The topmost answers for the board, and all have a say in the rest.
    """

    level = Level.BASE
    outlasts_board = True  # It goes on when another board is opened.
    needs_bfs = False  # It starts by switching to BFS, and ends when another method is chosen.
    changes_run = False  # It has a `runs` of its own.
    why_not_change = ""  # A reason locks the board, the method and the view.
    way_out = ""  # This names the action that ends it, which goes on Esc and in the panel.
    has_own_panel = False
    panel_width = 0  # It needs this much in a window 1280 wide, if that is more than usual.

    has_board = True  # If it has none, the window draws no board and no timeline.
    edits_board = True  # Presses go to the tool in hand, and not to `press`.
    can_play = True  # If it can't, Play ends it first.
    shows_queue = True  # a run that has a lane for its queue may show it
    shows_moves = True  # The square that is pointed at gets rings on its moves.

    def __init__(self, session: "Session") -> None:
        self.session = session

    @property
    def playback(self) -> Playback:
        return self.session.playback

    # Every activity on the stack is asked these.

    def begin(self) -> None:
        """Start afresh. The session calls this at the start, and after each change of board."""

    def close(self) -> None:
        """Clear up. The session calls this once the activity is off the stack."""

    def why_not(self, board: Board) -> str:
        """Return why it must end if the board becomes this one, or nothing if it can go on."""
        return ""

    def method_chosen(self) -> None:
        if self.needs_bfs:
            self.session.stop(self)

    def runs(self, below: RunMaker) -> RunMaker:
        """Return what makes the run on show, given what the activities below would use."""
        return below

    def report(self, report: Report) -> Report:
        """Return what the panel says, given what the run and the activities above have said."""
        return report

    @property
    def is_waiting(self) -> bool:
        """Whether the run must not start yet. Meanwhile the session works on `task`."""
        return False

    def task(self) -> Task | None:
        return None

    @property
    def achievement(self) -> str:
        """The key under which the student's progress should record this moment, if any."""
        return ""

    # Only the topmost activity is asked these.

    @property
    def is_asking(self) -> bool:
        """Whether a question is open, so that nothing may hint at its answer."""
        return False

    @property
    def why_not_step(self) -> str:
        """A reason keeps the search out of sight: no playing, stepping, or picture of its steps."""
        return ""

    def scene(self, scene: Scene) -> Scene:
        """Return what is on the board, given what the run would show."""
        return scene

    @property
    def look(self) -> Hashable:
        """A value that changes whenever `scene` would, at the same position of playback."""
        return None

    def press(self, square: Square) -> str:
        """Take a click on a square, and return what to tell the user, if anything."""
        return ""

    @property
    def piece(self) -> Square | None:
        """The square of a piece that the user may drag to a move. The camera follows it."""
        return None

    def put_down(self) -> None:
        """Note that the last press came from dragging the piece."""

    def remark_on(self, square: Square) -> str:
        """Return what to add to the name of a square that is pointed at."""
        playback = self.playback
        return playback.run.remark_on(playback.position, square) if playback.ready else ""

    def way_to(self, square: Square, side: int) -> list[Square]:
        """Return the parents of a square that is pointed at, from the source on."""
        playback, run = self.playback, self.playback.run.sides[side]
        if not playback.ready or run.by_layer:
            return []
        return run.lineage(min(playback.position, run.last), square)

    def step_forward(self) -> None:
        if not self.why_not_step:
            self.playback.step(1)

    def step_back(self) -> bool:
        """Undo `step_forward`. Returns False where there is nothing to undo."""
        if self.why_not_step:
            return False
        at_start = self.playback.position == 0
        self.playback.step(-1)
        return not at_start

    @property
    def why_not_undo(self) -> str:
        return "" if self.session.can_undo else "Nothing to undo."

    def undo(self) -> None:
        self.session.undo()

    @property
    def why_not_redo(self) -> str:
        return "" if self.session.history.can_redo else "Nothing to redo."

    def redo(self) -> None:
        self.session.redo()
