"""Keeps a user's file checked for as long as its code is on show, and not a moment longer.

The judge is imported only once there is a file, so that the window starts without it.
"""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from game.board import KNIGHT, Board, MoveSet
from game.formats import Document
from game.methods import BFS
from game.search.work import Work
from game.state.open_board import OpenBoard
from game.state.own_code.method import method_of
from game.state.own_code.saves import SaveWatcher
from game.state.session import Session
from game.state.task import Task, in_background
from game.storage.files import is_file

if TYPE_CHECKING:
    from game.judge import Submission
    from game.state.own_code.code import OwnCode

SAMPLE_SIDE = 8

Identity = tuple[tuple[str, ...], str, int]  # its classes, its name, and its place among namesakes


@dataclass(frozen=True)
class SolutionFile:
    path: Path
    moves: MoveSet | None = None  # overrules what the code suggests
    keeps_board: bool = False  # a board was asked for too, so the failing one waits for a press


@dataclass(frozen=True)
class Found:
    """The solutions in a file, none of which has been run."""

    file: SolutionFile
    solutions: list["Submission"]
    watcher: SaveWatcher

    def identity(self, number: int) -> Identity:
        """It survives edits that move the solution to another line."""
        names = [(each.owners, each.function) for each in self.solutions]
        return *names[number], names[:number].count(names[number])


def read_solutions(file: SolutionFile) -> Work[Found]:
    watcher = SaveWatcher(file.path)
    return Found(file, (yield from in_background(lambda: _solutions_in(file))), watcher)


def _solutions_in(file: SolutionFile) -> list["Submission"]:
    from game.judge import Submission, find_solutions
    from game.judge.results import Problem

    if not is_file(file.path):  # reading a pipe would never end
        return [Submission(file.path, problem=Problem("The file is not there any more."))]
    return find_solutions(file.path, file.moves)


class Checker:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.code: OwnCode | None = None
        self.found: Found | None = None  # stays after the code is put away, to offer it again
        self._chosen: Identity | None = None
        self._reading: Task | None = None

    @property
    def is_checking(self) -> bool:
        return self.code is not None and not self.code.is_presented

    def start(self, found: Found, number: int) -> None:
        """The one way that code comes to run."""
        self._check(found, number)
        self._chosen = found.identity(number)
        self._stop_reading()
        found.watcher.rewind()  # it may have been saved while a menu of its solutions was open

    def _check(self, found: Found, number: int) -> None:
        from game.state.own_code.code import OwnCode

        code = OwnCode(found.solutions[number])
        code.is_one_of_several = len(found.solutions) > 1
        self._session.run_own_code(method_of(code))
        if self.code:
            self.code.close()
        self.code, self.found = code, found

    def tick(self, seconds: float) -> bool:
        """Returns whether anything on show changed. It may open a board, so not during a drag."""
        code, found = self.code, self.found
        if not (code and found):
            return False
        if self._session.view.own_code is not code:
            self.close()
            self._session.remarks.append(f"No longer running {code.file_name}.")
            return True
        if self._reading:
            self._reading.advance(deadline=0)
            if self._reading.done:
                self._reading = None
        elif found.watcher.was_saved(seconds):
            self._reading = Task(self._check_again(found.file))
        elif code.checking.done and not code.is_presented:
            code.is_presented = True
            self.show_on(None if found.file.keeps_board else self._board_for(code))
            return True
        return self.code is not code

    def _check_again(self, file: SolutionFile) -> Work[None]:
        found = yield from read_solutions(file)
        identities = [found.identity(number) for number in range(len(found.solutions))]
        if self._chosen in identities:
            self._check(found, identities.index(self._chosen))
            return
        self._check(found, 0)
        if len(identities) > 1:
            name = found.solutions[0].name
            self._session.remarks.append(f"The file's solutions changed, so this checks {name}.")

    def _board_for(self, code: "OwnCode") -> OpenBoard | None:
        """The failing one; or a plain one if the code can't take the one on show."""
        board = self._session.board
        if code.result and code.result.failure:
            return self.failing_board()
        if code.can_run and not code.can_take(board):
            sample = Board.empty(SAMPLE_SIDE, SAMPLE_SIDE, code.submission.moves or KNIGHT)
            return OpenBoard(Document(sample), from_check=True)
        return None

    def failing_board(self) -> OpenBoard | None:
        failure = self.code and self.code.result and self.code.result.failure
        return OpenBoard(Document(failure.board), from_check=True) if failure else None

    def show_on(self, opened: OpenBoard | None) -> None:
        """Run the code on this board, or with None on the one on show."""
        if self.code and self.found:
            if opened and opened.from_check:  # from now on, so does each save
                self.found = replace(self.found, file=replace(self.found.file, keeps_board=False))
            self.code.is_off_own_board = (opened or self._session.opened).from_check
            self._session.run_own_code(method_of(self.code), opened)

    def _stop_reading(self) -> None:
        if self._reading:
            self._reading.cancel()
        self._reading = None

    def stop(self) -> None:
        """Back to BFS, on the same board."""
        self._session.compare_with(None)
        self._session.choose_method(BFS)
        self.close()

    def close(self) -> None:
        """Ends its processes and deletes its folder."""
        self._stop_reading()
        if self.code:
            self.code.close()
        self.code = None
