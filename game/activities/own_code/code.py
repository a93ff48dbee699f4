"""One saved version of a user's solution."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import TypeVar

from game import judge
from game.activities.own_code.steps import Steps
from game.board import Board, Square
from game.judge import Ending, FirstWrong, Problem, Program, Replay, Reply, Result, Submission
from game.judge.grading.pasting import call_to_paste
from game.judge.testing.boards import Rules
from game.judge.testing.program import MAX_SQUARES
from game.search.work import Task, Work, in_background

Value = TypeVar("Value")


@dataclass
class BoardOutcome:
    """What the code did on one board."""

    board: Board
    reply: Reply
    steps: Steps | None = None  # Only Python has them.
    wrong_step: FirstWrong | None = None
    call: str = ""  # Java and C++ get statements that call the solution on this board.
    every_square: dict[Square, Reply] | None = None  # None until all have been asked for.


class OwnCode:
    """One saved version of a user's solution, which can be checked and run on a board.

    Nothing runs until `checking` is advanced, and nothing after `close`.
    """

    def __init__(self, submission: Submission, is_one_of_several: bool) -> None:
        self.file_name = judge.printable(submission.path.name, 60)
        self.is_one_of_several = is_one_of_several
        self.result: Result | None = None
        self.is_result_shown = False
        self.checking = Task(self._check())
        self._program = Program(submission)
        self._last_outcome: BoardOutcome | None = None
        self._is_closed = False

    def _check(self) -> Work[None]:
        self.result = yield from judge.check_program(self._program)

    def close(self) -> None:
        self._is_closed = True
        self.checking.cancel()
        self._program.close()

    @property
    def submission(self) -> Submission:
        """The solution, with the problem that the check settled on, once it has."""
        return self.result.submission if self.result else self._program.submission

    @property
    def rules(self) -> Rules:
        return Rules.of(self.submission)

    @property
    def problem(self) -> Problem:
        return self.rules.problem

    @property
    def can_run(self) -> bool:
        """False once the check has found no solution, or one that can't be built or run here."""
        refusals = judge.Verdict.UNREADABLE, judge.Verdict.NOT_RUN
        return self.result is None or self.result.verdict not in refusals

    @property
    def has_steps(self) -> bool:
        return not self.why_no_steps

    @property
    def why_no_steps(self) -> str:
        if not self.can_run:
            return "Your code can't be run yet. The side panel gives the reason."
        if self.submission.language != "python":
            return "Only Python code can be shown step by step."
        return ""

    @property
    def lane_count(self) -> int:
        """How many queues to keep room for. It stays between runs, so the board doesn't jump."""
        if not self.has_steps:
            return 0
        if self._last_outcome and self._last_outcome.steps:
            return self._last_outcome.steps.lane_count
        return 1

    def why_not(self, board: Board) -> str:
        """Return why the code can't fairly be run on this board, or "" if it can."""
        if not self.can_run:
            return "Your code can't be run."
        if board.has_mud:
            return (
                "Your code can't be run on a board with mud, because your function is not told "
                "what each move costs. Remove the mud to run your code."
            )
        moves = self.problem.moves
        if moves != board.moves:
            return (
                "This board and your code use different kinds of move. "
                f"Choose “{moves.label}” in the menu above the board."
            )
        if board.barriers.size > MAX_SQUARES:
            return f"Your code can only be run on a board of up to {MAX_SQUARES:,} squares."
        return self.problem.why_not(board) or ""  # The problem may have rules of its own.

    def is_disputed(self, board: Board) -> bool:
        """Whether accepted solutions differ on such a board, so that no answer is called wrong."""
        if board.source == board.destination:
            return not self.rules.allows_source_as_destination
        return not (board.is_open(board.destination) or self.rules.may_block_destination)

    def outcome(self, board: Board) -> Work[BoardOutcome]:
        """Run the code on a board. The last outcome is kept, so a new view doesn't run it again."""
        if self._last_outcome and self._last_outcome.board == board:
            return self._last_outcome
        if reason := self.why_not(board):
            return BoardOutcome(board, Reply(Ending.NOT_RUN, message=reason))
        replay = yield from self._while_open(judge.replay, board)
        if replay is None:
            return BoardOutcome(board, Reply(Ending.NOT_RUN, message="Your code was stopped."))
        self._last_outcome = yield from in_background(lambda: self._outcome_of(replay, board))
        return self._last_outcome

    def _outcome_of(self, replay: Replay, board: Board) -> BoardOutcome:
        call = call_to_paste(self.submission, board) or ""
        outcome = BoardOutcome(board, replay.reply, call=call)
        if replay.trace:
            outcome.steps = Steps(replay, board)
        if not self.is_disputed(board):
            outcome.wrong_step = judge.first_wrong(replay, board)
        return outcome

    def ask_every_square(self, outcome: BoardOutcome) -> Work[None]:
        outcome.every_square = yield from self._while_open(judge.answer_every_square, outcome.board)

    def _while_open(
        self, ask: Callable[[Program, Board], Work[Value]], board: Board
    ) -> Work[Value | None]:
        """Run `ask`, but return None once the code is closed. An export may outlast the code."""
        with closing(ask(self._program, board)) as work:
            while not self._is_closed:
                try:
                    yield next(work)
                except StopIteration as stop:
                    value: Value = stop.value
                    return value
        return None
