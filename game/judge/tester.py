"""Runs a solution on one test case after another, until it fails or none is left.

A test case may take two seconds, which is long to wait for an endless loop. So Python starts with
a short time limit, and fails at once if a replay shows that it keeps repeating itself.
"""

from collections import deque
from dataclasses import replace

from game.board import Board
from game.judge.explaining.recording import replay
from game.judge.explaining.repetition import could_give_up, repetition_in
from game.judge.results import Ending, Failure, Reply
from game.judge.running.calls import BRIEF_SECONDS, GLANCE_SECONDS, SECONDS
from game.judge.testing import groups, stages
from game.judge.testing.boards import Case
from game.judge.testing.program import Program
from game.search.work import Work

RUNAWAY_LINES = 5_000  # enough to see code repeat itself
_STAGE_SECONDS = 3.0  # then it moves on, so that a slow search can't take minutes in all
_SHORT_LIMIT_SECONDS = 0.3
_TINY_BOARD_SQUARES = 9  # on so few, even a search that forgets where it has been needs no time
_EARLIER_CALLS_TRIED = 4

_REMEMBERS = (
    "Your code keeps data from one call to the next. Look for a default argument that your "
    "search changes, or for a global, static or class variable."
)
_READS_UNSET_MEMORY = (
    "Your code reads a variable or an array before giving it a value, so the answer depends on "
    "what was already in memory. The answer on this board is correct when all such values start "
    "as 0."
)


class Tester:
    """After `run`, there is a `failure` or a `refusal`, or else the code has passed."""

    def __init__(self, program: Program) -> None:
        self.progress = 0.0
        self.failure: Failure | None = None
        self.refusal: Reply | None = None  # why it can't be run
        self.right: list[Case] = []
        self.skipped = 0
        self.why_skipped = ""
        self._program = program
        self._seconds_left = 0.0  # for the current stage
        self._progress_per_board = 0.0
        self._slowest = (0.0, 1)  # the seconds and the squares of one board
        self._has_short_limit = False
        self._has_stalled = False  # one call ran away, though not when it was made again

    @property
    def boards(self) -> int:
        """Return how many it was tried on."""
        return len(self.right) + 1 if self.failure else len(self.right)

    def run(self) -> Work[None]:
        """Run every stage of test cases. The program must have been prepared."""
        submission = self._program.submission
        can_be_recorded = submission.language == "python" and not submission.helpers
        self._has_short_limit = can_be_recorded and not could_give_up(submission.all_code)
        for stage in stages.STAGES:
            cases = yield from stages.cases(stage, self._program.rules)
            yield from self._run_cases(cases, stage)
            if self.failure or self.refusal:
                return
            self._has_short_limit = False  # only the first stage starts with tiny boards
        fixed = yield from groups.fixed(self._program.rules)
        unseen = yield from groups.unseen(self._program.rules, submission.all_code)
        yield from self._run_cases(groups.all_of(fixed) + groups.all_of(unseen))

    def _run_cases(self, cases: list[Case], stage: stages.Stage | None = None) -> Work[None]:
        """Try the cases in order, until one fails or their time is up."""
        self._seconds_left = 3 * _STAGE_SECONDS if stage is stages.growing else _STAGE_SECONDS
        self._progress_per_board = 1 / (len(stages.STAGES) + 1) / max(len(cases), 1)
        pending = deque(cases)
        while wrong := (yield from self._next_wrong_reply(pending)):
            case, reply = wrong
            if self._has_short_limit and reply.ending is Ending.OUT_OF_TIME:
                yield from self._fail_if_it_repeats(case, reply)
                self._has_short_limit = False
                pending.appendleft(case)  # if it doesn't repeat, it gets its whole limit
            elif self._is_merely_costly(case.board, reply, stage):
                self._skip(1 + len(pending), _too_much_for(case.board, reply))
                return
            else:
                yield from self._retry_alone(case, reply)
            if self.failure or self.refusal:
                return
        self._skip(len(pending), "Your code is slow. It takes far longer than a plain BFS.")

    def _next_wrong_reply(self, pending: deque[Case]) -> Work[tuple[Case, Reply] | None]:
        """Take cases off `pending` up to one that isn't answered correctly, or until time is up."""
        if not pending or self._seconds_left < 0:
            return None
        cases = list(pending)

        def stop(index: int, reply: Reply) -> bool:
            if reply.answer != cases[index].expected:
                return True
            self.right.append(cases[index])
            self.progress = min(self.progress + self._progress_per_board, 1.0)
            self._seconds_left -= reply.seconds
            self._slowest = max(self._slowest, (reply.seconds, cases[index].board.barriers.size))
            return self._seconds_left < 0

        seconds = _SHORT_LIMIT_SECONDS if self._has_short_limit else SECONDS
        boards = [case.board for case in cases]
        replies = yield from self._program.run_each(boards, seconds, stop, self._has_stalled)
        for _ in replies:
            last = pending.popleft()
        return None if replies[-1].answer == last.expected else (last, replies[-1])

    def _skip(self, count: int, why: str) -> None:
        if count:
            self.skipped += count
            self.why_skipped = self.why_skipped or why

    def _fail_if_it_repeats(self, case: Case, reply: Reply) -> Work[None]:
        """Fail code that keeps repeating itself on a tiny board, without its whole time limit."""
        if case.board.barriers.size > _TINY_BOARD_SQUARES or not case.board.is_open(
            case.board.source
        ):
            return
        recording = yield from replay(self._program, case.board, RUNAWAY_LINES, reply)
        if repetition := repetition_in(recording):
            self.failure = Failure(case.board, case.expected, replace(reply, message=repetition))

    def _is_merely_costly(self, board: Board, reply: Reply, stage: stages.Stage | None) -> bool:
        """Say whether it ran out of time or stack by growing slowly, and not by a sudden hang."""
        is_late = reply.ending is Ending.OUT_OF_TIME
        if stage is None:  # the boards of the groups, which come after it has proved itself
            return is_late and self.skipped > 0
        if stage is not stages.large:
            return False
        seconds, squares = self._slowest
        foreseen_seconds = seconds * (board.barriers.size / squares) ** 2
        is_gradual = seconds > SECONDS / 50 and foreseen_seconds > SECONDS / 20
        return reply.ending is Ending.TOO_DEEP or (is_late and is_gradual)

    def _retry_alone(self, case: Case, reply: Reply) -> Work[None]:
        """Make the call again by itself, to see whether this board is to blame."""
        if not reply.was_run:
            self.refusal = reply
            return
        alone = yield from self._program.run(case.board, _seconds_to_repeat(reply, case.board))
        if not alone.was_run:
            self.refusal = alone
        elif alone.answer == case.expected:
            yield from self._blame_earlier_calls(case, reply)
        elif alone.ending is Ending.OUT_OF_TIME and reply.ending is Ending.OUT_OF_TIME:
            self.failure = Failure(case.board, case.expected, reply)  # it had the longer limit
        else:
            self.failure = Failure(case.board, case.expected, alone)

    def _blame_earlier_calls(self, case: Case, reply: Reply) -> Work[None]:
        """Find out why code that is right on a board alone was wrong on it after other calls."""
        failure = yield from self._failure_after_one_call(case, reply)
        if failure is None and reply.ran_away:  # a busy machine can cause that
            self._has_stalled = True
            self._seconds_left -= SECONDS
            self.right.append(case)
            return
        if failure is None:
            earlier = tuple(each.board for each in self.right) or (case.board,)
            failure = Failure(case.board, case.expected, reply, earlier=earlier)
        if self._program.submission.language == "cpp":
            failure = yield from self._unless_memory_was_unset(failure)
        self._program.remembers = bool(failure.earlier)
        self.failure = failure

    def _failure_after_one_call(self, case: Case, reply: Reply) -> Work[Failure | None]:
        """Look for one call that spoils this one, so that the report can show both."""
        seconds = BRIEF_SECONDS if reply.ran_away else SECONDS
        latest = self.right[::-1][:_EARLIER_CALLS_TRIED]
        for first in [case, *latest, *self.right[:1]]:
            self._program.forget()
            replies = yield from self._program.run_each([first.board, case.board], seconds)
            second = replies[-1]
            is_spoilt = second.was_run and second.answer != case.expected
            if is_spoilt and len(replies) == 2 and replies[0].answer == first.expected:
                earlier = (first.board,)
                return Failure(case.board, case.expected, second, "", earlier, _REMEMBERS)
        return None

    def _unless_memory_was_unset(self, failure: Failure) -> Work[Failure]:
        """Blame an unset C++ variable instead, if the code is correct when all start as 0."""
        replies = yield from self._program.run_zeroed([*failure.earlier, failure.asked])
        if replies is None:
            return replace(failure, cause="")  # it could be either
        if replies[-1].answer == failure.expected:
            return replace(failure, earlier=(), cause=_READS_UNSET_MEMORY)
        return failure


def _seconds_to_repeat(reply: Reply, board: Board) -> float:
    """Return the time limit for a second call, which is short if the first used it all."""
    if reply.never_ends_on(board):
        return GLANCE_SECONDS
    if reply.ending is Ending.OUT_OF_TIME:
        return BRIEF_SECONDS
    return SECONDS


def _too_much_for(board: Board, reply: Reply) -> str:
    size = f"{board.rows}x{board.cols}"
    if reply.ending is Ending.TOO_DEEP:
        return f"Your recursion goes too deep on a {size} board."
    return (
        "Your code is slow. "
        f"It ran out of time on a {size} board, which a plain BFS solves quickly."
    )
