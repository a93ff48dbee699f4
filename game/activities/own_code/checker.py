"""Keeps a user's file checked for as long as its code is on show, and not a moment longer.

The judge is imported only once there is a file, so that the window starts without it.
"""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from game.activities.compare.race import Compare
from game.board import Board, MoveSet
from game.core.activity import Activity, Level
from game.core.open_board import OpenBoard
from game.core.playback import END
from game.core.session import Session
from game.formats import Document
from game.methods import BFS
from game.runs.report import Buttons, Report, Sentence
from game.runs.run import RunMaker
from game.search.work import Task
from game.storage.files import is_file

if TYPE_CHECKING:
    from game.activities.own_code.code import OwnCode
    from game.activities.own_code.run import OwnRun
    from game.judge import Problem, Submission

EVERY = 0.25  # The file is looked at once in this many seconds.
LOOKS_WHILE_MISSING = 8  # An editor that saves by renaming leaves a gap.
SAMPLE_SIDE = 8
WIDE_PANEL, PANEL_BESIDE_BFS = 800, 500
MOST_COLS_BESIDE_WIDE = 16
FROM_CHECK = "A board from the check"


Stamp = tuple[int, int, int, int] | None  # It is None while there is no such file.


def stamp_of(path: Path) -> Stamp:
    """Go by the name, since an open handle would stay with the old file after a rename."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


class SaveWatcher:
    def __init__(self, path: Path, stamp: Stamp) -> None:
        self.path = path
        self._reported = self._seen = stamp
        self._looks_unchanged = 0
        self._due_in = EVERY

    def was_saved(self, seconds: float) -> bool:
        """Return True once for each change, when the file has stopped changing."""
        self._due_in -= seconds
        if self._due_in > 0:
            return False
        self._due_in, stamp = EVERY, stamp_of(self.path)
        self._looks_unchanged = self._looks_unchanged + 1 if stamp == self._seen else 0
        self._seen = stamp
        if stamp == self._reported or self._looks_unchanged < (1 if stamp else LOOKS_WHILE_MISSING):
            return False
        self._reported = stamp
        return True


# A solution is known by its classes, its name, and its place among its namesakes.
Identity = tuple[tuple[str, ...], str, int]


@dataclass(frozen=True)
class SolutionFile:
    path: Path
    moves: MoveSet | None = None  # They overrule the problem's moves.
    problem: "Problem | None" = None  # Without one the judge goes by the code.
    keeps_board: bool = False  # A board was asked for too, so the failing one waits for a press.


@dataclass(frozen=True)
class Found:
    """The solutions in a file, none of which has been run."""

    file: SolutionFile
    solutions: list["Submission"]
    choices: list["Problem"]  # These could call one of its functions, with 0 or 1 as open.
    stamp: Stamp  # It was taken before the reading, so that no save falls in between.

    def identity(self, number: int) -> Identity:
        """Return a name for a solution that survives edits which move it to another line."""
        names = [(each.owners, each.function) for each in self.solutions]
        return *names[number], names[:number].count(names[number])


def read_solutions(file: SolutionFile) -> Found:
    from game.judge import Submission, find_solutions

    stamp = stamp_of(file.path)
    if not is_file(file.path):  # Reading a pipe would never end.
        return Found(file, [Submission.refused(file.path, "The file is gone.")], [], stamp)
    guessed = find_solutions(file.path, file.moves)
    solutions = find_solutions(file.path, file.moves, file.problem) if file.problem else guessed
    choices = []
    for choice in (choice for each in guessed for choice in each.choices):
        flipped = replace(choice, name=f"like {choice.name}", open=1 - choice.open)
        choices += [choice, flipped] if choice.has_grid else [choice]
    return Found(file, solutions, choices, stamp)


class RunningCode(Activity):
    """Puts a user's code in place of the method. Opening a board ends it, and so runs none."""

    level = Level.JOB
    outlasts_board = False
    changes_run = True
    way_out = "stop_code"

    def __init__(self, session: Session, code: "OwnCode") -> None:
        super().__init__(session)
        self.code = code

    def begin(self) -> None:
        self.playback.jump(END)  # An edit asks what the code says now.

    def close(self) -> None:
        compare = self.session.find(Compare)
        if compare and compare.rival is self.session.method:
            self.session.stop(compare)

    def method_chosen(self) -> None:
        self.session.stop(self)

    def runs(self, below: RunMaker) -> RunMaker:
        from game.activities.own_code.run import OwnRun

        return partial(OwnRun, self.code)

    @property
    def run(self) -> "OwnRun":
        return cast("OwnRun", self.session.run.sides[0])

    @property
    def panel_width(self) -> int:  # type: ignore[override]
        if self.run.is_compared:
            return PANEL_BESIDE_BFS
        return WIDE_PANEL if self.session.board.cols <= MOST_COLS_BESIDE_WIDE else 0

    def report(self, report: Report) -> Report:
        """Give the source all the room that the words don't need."""
        words = (e for e in report.blocks if isinstance(e, Sentence | Buttons) and not e.optional)
        return replace(report, blocks=(*words, *self.run.workbench(self.playback.position)))

    @property
    def is_waiting(self) -> bool:
        """It waits for the check, for the board that the check chooses, and for a drag to end."""
        return not self.code.is_presented or self.session.opened is not self.session.history.present

    def task(self) -> Task | None:
        return None if self.code.checking.done else self.code.checking


class Checker:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.code: OwnCode | None = None
        self.found: Found | None = None  # It stays after the code is put away, to offer again.
        self.problem: Problem | None = None  # This is for every file, as `--problem` is.
        self.trusted: set[Path] = set()  # The user has agreed to run these with no sandbox.
        self.chosen: Identity | None = None
        self._watcher = SaveWatcher(Path(), None)

    def file_at(self, path: Path) -> SolutionFile:
        return SolutionFile(path, problem=self.problem)

    def start(self, found: Found, number: int) -> None:
        """Start checking one solution. No code ever runs but by this."""
        self._check(found, number)
        self.chosen = found.identity(number)

    def _check(self, found: Found, number: int) -> None:
        from game.activities.own_code.code import OwnCode

        solution = replace(found.solutions[number], is_trusted=found.file.path in self.trusted)
        code = OwnCode(solution, is_one_of_several=len(found.solutions) > 1)
        self._run(code)
        self.close()
        self.code, self.found = code, found
        self._watcher = SaveWatcher(found.file.path, found.stamp)

    def tick(self, seconds: float) -> bool:
        """Follow saves and the check, and return whether anything on show changed."""
        code, found = self.code, self.found
        if not (code and found):
            return False
        if not self._session.find(RunningCode):
            self.close()
            self._session.remarks.append(f"Stopped {code.file_name}.")
        elif self._watcher.was_saved(seconds):
            self._check_again(read_solutions(found.file))
        elif code.checking.done and not code.is_presented:
            code.is_presented = True
            self.show_on(None if found.file.keeps_board else self._board_for(code))
            return True
        return self.code is not code

    def _check_again(self, found: Found) -> None:
        identities = [found.identity(number) for number in range(len(found.solutions))]
        if self.chosen in identities:
            self._check(found, identities.index(self.chosen))
            return
        self._check(found, 0)
        if len(identities) > 1:
            name = found.solutions[0].name
            self._session.remarks.append(f"The file's solutions changed, so this checks {name}.")

    def _board_for(self, code: "OwnCode") -> OpenBoard | None:
        """Return the failing board, or a plain one if the code can't take the one on show."""
        if code.result and code.result.failure:
            return self.failing_board()
        if code.can_run and code.why_not(self._session.board):
            sample = Board.empty(SAMPLE_SIDE, SAMPLE_SIDE, code.problem.moves)
            return OpenBoard(Document(sample), lent_by=FROM_CHECK)
        return None

    def failing_board(self) -> OpenBoard | None:
        failure = self.code and self.code.result and self.code.result.failure
        return OpenBoard(Document(failure.board), lent_by=FROM_CHECK) if failure else None

    def show_on(self, opened: OpenBoard | None) -> None:
        """Run the code on this board, or with None on the one on show."""
        if self.code and self.found:
            if opened and opened.lent_by == FROM_CHECK:  # From now on each save opens one too.
                self.found = replace(self.found, file=replace(self.found.file, keeps_board=False))
            self._run(self.code, opened)

    def _run(self, code: "OwnCode", opened: OpenBoard | None = None) -> None:
        """Show its verdict. If code was on show already, any rival and the kind of step stay."""
        session = self._session
        was_running = session.find(RunningCode) is not None
        compare = session.find(Compare) if was_running and not code.why_no_steps else None
        by_square = was_running and session.by_square
        if opened:
            session.open(opened)
        session.start(RunningCode(session, code))
        session.set_view(BFS, by_square, compare)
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
