"""Checks a user's code while the window shows it, and again each time that its file is saved.

The check runs the code on many test cases. When it finishes, the code is shown on the board where
it failed, if there is one.

The judge is imported only once there is a file, so that the window starts without it.
"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from game.activities.own_code.blocks import CodeButton
from game.activities.own_code.files import (
    FoundSolutions,
    Identity,
    SaveWatcher,
    SolutionFile,
    TextEditor,
    read_solutions,
)
from game.board import Board
from game.core.activity import Activity, Level
from game.core.open_board import OpenBoard
from game.core.playback import END
from game.core.session import Session
from game.formats import Document
from game.methods import BFS
from game.runs.report import Buttons, Report, Sentence
from game.runs.run import RunMaker, StepSize
from game.search.work import Task

if TYPE_CHECKING:
    from game.activities.own_code.code import OwnCode
    from game.activities.own_code.run import OwnRun
    from game.judge import Problem

PLAIN_BOARD_SIDE = 8
WIDE_PANEL = 800
PANEL_BESIDE_BFS = 500
MAX_COLS_BESIDE_WIDE = 16
FROM_CHECK = "A board from the check"
ONLY_BY_LINE = (
    "Knight Path can't tell which square is the current square in your code. "
    "So each step shows one line of your code."
)


class RunningCode(Activity):
    """Puts a user's code in place of the method. Opening a board ends it, and so runs none."""

    level = Level.TASK
    survives_board_change = False
    changes_run = True
    exit_action = CodeButton.STOP_CODE

    def __init__(self, session: Session, code: "OwnCode") -> None:
        super().__init__(session)
        self.code = code

    def begin(self) -> None:
        self.playback.jump(END)  # After an edit of the board, show the code's new answer.

    def close(self) -> None:
        if self.session.rival is self.session.method:  # It would be compared with itself.
            self.session.stop(self.session.activity)

    def runs(self, below: RunMaker) -> RunMaker:
        from game.activities.own_code.run import OwnRun

        return partial(OwnRun, self.code)

    @property
    def run(self) -> "OwnRun":
        return cast("OwnRun", self.session.run.sides[0])

    @property
    def panel_width(self) -> int:
        if self.run.is_compared:
            return PANEL_BESIDE_BFS
        if self.session.board.cols <= MAX_COLS_BESIDE_WIDE:
            return WIDE_PANEL
        return 0

    @property
    def shows_moves(self) -> bool:
        return self.playback.at_end  # A replay has rings of its own.

    @property
    def why_not_step(self) -> str:
        return self.code.why_no_steps or self.code.why_not(self.session.board)

    def report(self, report: Report) -> Report:
        """Give the source all the room that the words don't need."""
        needed = (block for block in report.blocks if not block.is_optional)
        words = (block for block in needed if isinstance(block, Sentence | Buttons))
        return replace(report, blocks=(*words, *self.run.code_view(self.playback.position)))

    def task(self, usual: Task | None) -> Task | None:
        """Hold the run back until the check has chosen its board, and during a drag."""
        if self.code.is_result_shown and not self.session.is_drafting:
            return usual
        return None if self.code.checking.done else self.code.checking


class Checker:
    """Keeps one file checked. `found` holds its solutions, and `code` is the one that runs."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.code: OwnCode | None = None
        self.found: FoundSolutions | None = None  # It stays after the code stops, for Run again.
        self.problem_from_user: Problem | None = None  # By `--problem` or from a problem file.
        self.trusted: set[Path] = set()  # The user has agreed to run these with no sandbox.
        self.chosen_solution: Identity | None = None
        self.editor = TextEditor()
        self._watchers: list[SaveWatcher] = []
        self._last_check_failed = False

    def file_at(self, path: Path) -> SolutionFile:
        return SolutionFile(path, problem=self.problem_from_user)

    def problems_to_offer(self) -> list["Problem"]:
        assert self.found and self.code
        problems = [*self.found.matching_problems, self.problem_from_user]
        if not self.found.matching_problems:  # Then at least offer the problem that is in use.
            problems.append(self.code.submission.problem)
        return list(dict.fromkeys(problem for problem in problems if problem))

    def start(self, found: FoundSolutions, number: int) -> None:
        """Start checking one solution. The user's code never runs before this is called."""
        self._check(found, number)
        self.chosen_solution = found.identity(number)

    def _check(self, found: FoundSolutions, number: int) -> None:
        from game.activities.own_code.code import OwnCode

        solution = replace(found.solutions[number], is_trusted=found.file.path in self.trusted)
        code = OwnCode(solution, is_one_of_several=len(found.solutions) > 1)
        self._show_running(code)
        self.close()
        self.code = code
        self.found = found
        self._watchers = [SaveWatcher(path, version) for path, version in found.versions.items()]

    def tick(self, seconds: float) -> bool:
        """Handle what happened in the last frame's `seconds`. Return whether anything did."""
        if message := self.editor.failure_to_start():
            self._session.remarks.append(message)
            return True
        code = self.code
        found = self.found
        if not (code and found):
            return False
        running = self._session.find(RunningCode)
        if not running:  # The user has left, for example by opening another board.
            self.close()
            self._session.remarks.append(f"Stopped {code.file_name}.")
        elif any(watcher.was_saved(seconds) for watcher in self._watchers):
            self._check_again(read_solutions(found.file))
        elif code.checking.done and not code.is_result_shown:
            self._show_result(code, found)
        elif self._session.playback.is_ready and running.run.cannot_step_by_square:
            self._step_by_line_instead()
        else:
            return False
        return True

    def _step_by_line_instead(self) -> None:
        self._session.set_view()  # Back to the usual step size, which here is a code line.
        self._session.playback.jump(END)
        self._session.remarks.append(ONLY_BY_LINE)

    def _show_result(self, code: "OwnCode", found: FoundSolutions) -> None:
        """Show the result of a check that has just finished."""
        code.is_result_shown = True
        has_failed = bool(code.result and code.result.failure)
        is_fixed = self._last_check_failed and not has_failed
        self._last_check_failed = has_failed
        if is_fixed and self._session.rival:  # End the comparison, to make room for the good news.
            self._session.stop(self._session.activity)
        self.show_on(None if found.file.keeps_board else self._board_for(code))

    def _check_again(self, found: FoundSolutions) -> None:
        identities = [found.identity(number) for number in range(len(found.solutions))]
        if self.chosen_solution in identities:
            self._check(found, identities.index(self.chosen_solution))
            return
        self._check(found, 0)
        if len(identities) > 1:
            name = found.solutions[0].name
            self._session.remarks.append(
                f"The functions in the file have changed, so Knight Path now checks {name}."
            )

    def _board_for(self, code: "OwnCode") -> OpenBoard | None:
        """Return the board to show the result on, or None if the one on show will do."""
        from game.judge.starters.wording import example_board

        if failing := self.failing_board():
            return failing
        if code.result and code.result.is_unstarted:
            return _from_check(example_board(code.problem))
        if code.can_run and code.why_not(self._session.board):
            return _from_check(Board.empty(PLAIN_BOARD_SIDE, PLAIN_BOARD_SIDE, code.problem.moves))
        return None

    def failing_board(self) -> OpenBoard | None:
        if self.code and self.code.result and self.code.result.failure:
            return _from_check(self.code.result.failure.board)
        return None

    def show_on(self, opened: OpenBoard | None) -> None:
        """Run the code on this board, or with None on the one on show."""
        if not (self.code and self.found):
            return
        if opened and opened.temporary_label == FROM_CHECK:  # From now on each save opens one too.
            self.found = replace(self.found, file=replace(self.found.file, keeps_board=False))
        self._show_running(self.code, opened)

    def _show_running(self, code: "OwnCode", opened: OpenBoard | None = None) -> None:
        """Run the code on `opened`, or on the board that is open now, and show its final result.

        If an older version of the code was running, keep its step size and any comparison with BFS.
        """
        session = self._session
        step_size = StepSize.LAYER
        comparison = None
        if session.find(RunningCode):
            step_size = session.step_size
            is_beside_bfs = len(session.methods) > 1
            if is_beside_bfs and code.has_steps:
                comparison = session.activity  # While two boards show, Compare is the top activity.
        if opened:
            session.open(opened)
        session.start(RunningCode(session, code))
        # BFS is only a placeholder here: `RunningCode` shows the user's code in its place.
        session.set_view(BFS, step_size, view=comparison)
        session.playback.jump(END)

    def stop(self) -> None:
        """Go back to BFS, on the same board."""
        if running := self._session.find(RunningCode):
            self._session.stop(running)
        self._session.set_view()
        self.close()

    def close(self) -> None:
        """End the code's processes and delete its folder."""
        if self.code:
            self.code.close()
        self.code = None


def _from_check(board: Board) -> OpenBoard:
    return OpenBoard(Document(board), temporary_label=FROM_CHECK)
