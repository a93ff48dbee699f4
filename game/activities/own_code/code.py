"""One saved version of a user's solution."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import TypeVar

from game import judge
from game.board import KNIGHT, Board, Square
from game.core.task import Task
from game.judge import Ending, Program, Replay, Reply, Result, Submission
from game.judge.program import MAX_SQUARES
from game.search.work import Work

MOST_SQUARES_ASKED = 40 * 40  # each is a whole run of the code


Value = TypeVar("Value")


@dataclass
class Outcome:
    """What the code did on one board."""

    board: Board
    replay: Replay
    every_square: dict[Square, Reply] | None = None  # until they have all been asked for


class OwnCode:
    """Nothing runs until `checking` is advanced, and nothing after `close`."""

    def __init__(self, submission: Submission) -> None:
        self.submission = submission
        self.file_name = judge.printable(submission.path.name, 60)
        self.is_one_of_several = False  # in its file
        self.is_off_own_board = False  # the board on show came from the check
        self.result: Result | None = None
        self.is_presented = False  # the board to show its result on has been opened
        self.checking = Task(self._check())
        self._program = Program(submission)
        self._last: Outcome | None = None
        self._is_closed = False

    def _check(self) -> Work[None]:
        self.result = yield from judge.check_program(self._program)

    def close(self) -> None:
        self._is_closed = True
        self.checking.cancel()
        self._program.close()

    @property
    def can_run(self) -> bool:
        """False once the check has found that it doesn't compile, or has no compiler."""
        refusals = judge.Verdict.UNREADABLE, judge.Verdict.NOT_RUN
        return self.result is None or self.result.verdict not in refusals

    @property
    def why_no_steps(self) -> str:
        if not self.can_run:
            return "Your code can't be run yet."
        return "" if self.submission.language == "python" else "Only Python is shown step by step."

    def why_not(self, board: Board) -> str:
        """Why it would be unfair to run it here: it solves another problem."""
        moves = self.submission.moves
        if moves and moves != board.moves:
            return f"Your code is for other moves. Choose “{moves.label}” above the board."
        corners = (0, 0), (board.rows - 1, board.cols - 1)
        if not self.submission.takes_endpoints and (board.source, board.destination) != corners:
            return "Your code takes only a grid, so it goes from top left to bottom right."
        return ""

    def can_take(self, board: Board) -> bool:
        return board.barriers.size <= MAX_SQUARES and not self.why_not(board)

    @property
    def takes_any_destination(self) -> bool:
        return self.submission.takes_endpoints and self.submission.moves == KNIGHT

    def outcome(self, board: Board) -> Work[Outcome]:
        """The last one is kept, so another way of looking at a board doesn't run the code again."""
        if self._last and self._last.board == board:
            return self._last
        reason = self.why_not(board) if self.can_run else "It can't be run."
        if not reason and (replay := (yield from self._while_open(judge.replay, board))):
            self._last = Outcome(board, replay)
            return self._last
        reply = Reply(Ending.NOT_RUN, message=reason or "It was stopped.")
        return Outcome(board, Replay(self.submission.text, (), False, False, reply))

    def ask_every_square(self, outcome: Outcome) -> Work[None]:
        outcome.every_square = yield from self._while_open(judge.answer_every_square, outcome.board)

    def _while_open(
        self, ask: Callable[[Program, Board], Work[Value]], board: Board
    ) -> Work[Value | None]:
        """An export can outlast the code, and must not start it again."""
        with closing(ask(self._program, board)) as work:
            while not self._is_closed:
                try:
                    yield next(work)
                except StopIteration as stop:
                    value: Value = stop.value
                    return value
        return None
