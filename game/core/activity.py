"""The interface through which a lesson, a game or a view joins in a session.

By convention a `why_not` is a sentence for the user, or empty if there is no obstacle.
"""

from enum import IntEnum, auto
from typing import TYPE_CHECKING

from game.board import Board, Square
from game.core.playback import Playback
from game.runs.report import ActionName, Report
from game.runs.run import RunMaker
from game.runs.scene import Scene
from game.search.work import Task

if TYPE_CHECKING:
    from game.core.session import Session


class Level(IntEnum):
    """A session holds one activity at each level, so a new one ends the one that it replaces."""

    BASE = auto()  # plain editing and watching
    LESSON = auto()  # comes with the board, and says what it is about: a lesson
    TASK = auto()  # what the user has set out to do, maybe over several boards: a round of puzzles
    VIEW = auto()  # another view of the board on show, or a game on it: the graph


class Activity:
    """Something that the user is doing. This base class is plain editing and watching.

    Activities stack by level. The topmost handles the board, and all of them can change the panel.
    """

    def __init__(self, session: "Session") -> None:
        self.session = session

    @property
    def playback(self) -> Playback:
        return self.session.playback

    # Asked of every activity on the stack.

    level = Level.BASE
    survives_board_change = True  # goes on when another board is opened
    needs_bfs = False  # switches to BFS, and ends when another method is chosen
    changes_run = False  # overrides `runs`
    has_own_panel = False  # so no other activity may take the panel over
    why_locked = ""  # if not empty, the board, the method and the view are locked
    exit_action: ActionName | None = None  # the action that ends it, on Esc and in the panel

    def begin(self) -> None:
        """Start afresh. The session calls this at the start, and after each change of board."""

    def close(self) -> None:
        """Clear up. The session calls this once the activity is off the stack."""

    def why_not(self, board: Board) -> str:
        """Return why this activity can't go on with `board`, or nothing if it can."""
        return ""

    def runs(self, below: RunMaker) -> RunMaker:
        """Return the function that makes the run. `below` is what the lower activities chose."""
        return below

    def task(self, usual: Task | None) -> Task | None:
        """Return the work to do now, given the run's. Returning other work holds the run back."""
        return usual

    def report(self, report: Report) -> Report:
        """Return what the panel says, given what the run and the activities above have said."""
        return report

    @property
    def panel_width(self) -> int:
        """The panel width that it needs in a window 1280 pixels wide, or 0 for the usual."""
        return 0

    @property
    def achievement(self) -> str:
        """The key under which the student's progress should record this moment, if any."""
        return ""

    # Asked only of the topmost: what is on the board.

    has_board = True  # without one there is no timeline either

    def scene(self, scene: Scene) -> Scene:
        """Return what is on the board, given what the run would show."""
        return scene

    @property
    def is_asking(self) -> bool:
        """Whether a question is open, so that nothing may hint at its answer."""
        return False

    @property
    def shows_moves(self) -> bool:
        """Whether the square that is pointed at gets rings on its moves."""
        return True

    def remark_on(self, square: Square) -> str:
        """Return what to add to the name of a square that is pointed at."""
        playback = self.playback
        if not playback.is_ready:
            return ""
        return playback.run.remark_on(playback.position, square)

    # Asked only of the topmost: what the user's presses do.

    edits_board = True  # clicks go to the selected tool, and not to `press`
    can_play = True  # if not, Play ends it first

    def press(self, square: Square) -> str:
        """Take a click on a square, and return what to tell the user, if anything."""
        return ""

    def give_way_to_tool(self) -> None:
        """Let the tool that the user has just picked edit the board. A game ends for that."""
        self.session.stop_asking()

    @property
    def piece(self) -> Square | None:
        """The square of a piece that the user may drag to a move. The camera follows it."""
        return None

    @property
    def why_not_step(self) -> str:
        """Why playing and stepping are turned off, or nothing if they are allowed."""
        return ""

    def step_forward(self) -> None:
        if not self.why_not_step:
            self.playback.step(1)

    def step_back(self) -> bool:
        """Undo `step_forward`. Returns False where there is nothing to undo."""
        if self.why_not_step:
            return False
        was_at_start = self.playback.position == 0
        self.playback.step(-1)
        return not was_at_start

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
