"""Runs a student's code on one test case after another, until it fails or none is left.

The test cases come in *stages*, from tiny boards to large ones, and each stage has a few seconds. A
*reply* is what the code did on one board. A *refusal* is a reply that says why it can't be run.

A test case may take two seconds, which is long to wait for an endless loop. So Python starts with
a short time limit, and fails at once if a replay shows that it keeps repeating itself.
"""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from game.board import Board
from game.judge.explaining.recording import replay
from game.judge.explaining.repetition import could_give_up, repetition_in
from game.judge.results import Ending, Failure, Reply, Submission
from game.judge.running.calls import SHORT_LIMIT_SECONDS, SHORTEST_LIMIT_SECONDS, TIME_LIMIT_SECONDS
from game.judge.testing import groups, stages
from game.judge.testing.boards import Case
from game.judge.testing.program import Program
from game.search.work import Work

LINES_TO_SEE_A_LOOP = 5_000  # enough to see code repeat itself
_STAGE_SECONDS = 3.0  # then it moves on, so that a slow search can't take minutes in all
_GROWING_STAGE_SECONDS = 3 * _STAGE_SECONDS  # long enough to catch an exponential search
_FIRST_LIMIT_SECONDS = 0.3
_TINY_BOARD_SQUARES = 9  # on so few, even a search with no visited set needs no time
_EARLIER_CALLS_TRIED = 4
_SLOW_CALL_SECONDS = TIME_LIMIT_SECONDS / 50  # an ordinary BFS is far quicker than this
_SLOW_FORECAST_SECONDS = TIME_LIMIT_SECONDS / 20  # well under the limit, as a forecast is rough

_KEEPS_DATA = (
    "Your code keeps data from one call to the next call of your function. "
    "Look for a global, static or class variable. "
    "In Python, also look for a default argument such as visited=set()."
)
_READS_UNSET_MEMORY = (
    "Your code reads a variable or an array that has no value yet. So the answer depends on what "
    "was already in memory. Give every variable and array a starting value. Knight Path ran "
    "your code again with all of them starting at 0, and then your answer was correct."
)


class _Timing(NamedTuple):
    seconds: float
    squares: int  # on the board


class Tester:
    """Tests one program. It has passed if `run` sets neither `failure` nor `refusal`."""

    def __init__(self, program: Program) -> None:
        self.progress = 0.0  # From 0 to 1.
        self.failure: Failure | None = None
        self.refusal: Reply | None = None  # Why the code can't be run.
        self.passed_cases: list[Case] = []
        self.skipped_count = 0  # Test cases are left out if the code is too slow.
        self.why_skipped = ""
        self._program = program
        self._seconds_left = 0.0  # For the current stage.
        self._progress_per_board = 0.0
        self._slowest_call = _Timing(seconds=0.0, squares=1)
        self._has_short_limit = False  # Whether calls get the short time limit, to find loops.
        self._resets_globals = False  # Whether to load the student's code again for each call.

    @property
    def board_count(self) -> int:
        return len(self.passed_cases) + 1 if self.failure else len(self.passed_cases)

    def run(self) -> Work[None]:
        """Run every stage, and then the cases that give the score. Prepare the program first."""
        submission = self._program.submission
        rules = self._program.rules
        self._has_short_limit = _can_prove_endless_loops(submission)
        for stage in stages.STAGES:
            cases = yield from stages.cases(stage, rules)
            yield from self._run_cases(cases, stage)
            if self.failure or self.refusal:
                return
            self._has_short_limit = False  # Only the first stage starts with tiny boards.

        # The score comes from groups of other cases, so code that passes must pass those too.
        # The fixed groups are the same for everyone. The unseen ones are seeded by the code's text.
        fixed = yield from groups.fixed(rules)
        unseen = yield from groups.unseen(rules, submission.all_code)
        yield from self._run_cases(groups.all_of(fixed) + groups.all_of(unseen), stage=None)

    def _run_cases(self, cases: list[Case], stage: stages.Stage | None) -> Work[None]:
        """Run the cases in order, until one fails or the time for the stage is up.

        `stage` is None for the last cases of all, which are those that give the score.
        """
        # Each case that passes will take its time from `_seconds_left`, and add to the progress.
        self._seconds_left = _GROWING_STAGE_SECONDS if stage is stages.growing else _STAGE_SECONDS
        progress_per_stage = 1 / (len(stages.STAGES) + 1)
        self._progress_per_board = progress_per_stage / max(len(cases), 1)
        pending = deque(cases)  # Each case is popped once it has run.
        while wrong := (yield from self._run_until_wrong_or_time_up(pending)):
            case, reply = wrong
            if self._has_short_limit and reply.ending is Ending.OUT_OF_TIME:
                yield from self._fail_if_it_repeats(case, reply)
                self._has_short_limit = False
                pending.appendleft(case)  # If it has not failed, it runs again with the full limit.
            elif self._is_only_inefficient(case.board, reply, stage):
                self._skip(1 + len(pending), _why_too_large(case.board, reply))
                return
            else:
                yield from self._confirm_and_record_failure(case, reply)
            if self.failure or self.refusal:
                return
        if pending:  # The time for the stage is up.
            self._skip(
                len(pending),
                "Your code is slow. It takes far longer than an ordinary BFS on the same boards.",
            )

    def _run_until_wrong_or_time_up(self, pending: deque[Case]) -> Work[tuple[Case, Reply] | None]:
        """Pop and run cases until a reply is wrong. Return that case and the wrong reply.

        Return None if the cases, or the time for the stage, run out first.
        """
        if not pending or self._seconds_left < 0:
            return None

        def pop_or_stop(_index: int, reply: Reply) -> bool:
            """`run_each` calls this after each reply. It pops the case only if the case passed."""
            if reply.moves != pending[0].expected_moves:
                return True
            self._record_pass(pending.popleft(), reply)
            return self._seconds_left < 0

        seconds = _FIRST_LIMIT_SECONDS if self._has_short_limit else TIME_LIMIT_SECONDS
        boards = [case.board for case in pending]
        replies = yield from self._program.run_each(
            boards, seconds, stop=pop_or_stop, fresh=self._resets_globals
        )
        popped_count = len(boards) - len(pending)
        if popped_count == len(replies):  # Every reply was correct.
            return None
        return pending.popleft(), replies[-1]

    def _record_pass(self, case: Case, reply: Reply) -> None:
        self.passed_cases.append(case)
        self.progress = min(self.progress + self._progress_per_board, 1.0)
        self._seconds_left -= reply.seconds
        timing = _Timing(reply.seconds, case.board.barriers.size)
        self._slowest_call = max(self._slowest_call, timing)

    def _skip(self, count: int, why: str) -> None:
        self.skipped_count += count
        self.why_skipped = self.why_skipped or why

    def _fail_if_it_repeats(self, case: Case, reply: Reply) -> Work[None]:
        """Fail code that keeps repeating itself on a tiny board, without its whole time limit."""
        is_tiny = case.board.barriers.size <= _TINY_BOARD_SQUARES
        if not (is_tiny and case.board.is_open(case.board.source)):
            return
        recording = yield from replay(self._program, case.board, LINES_TO_SEE_A_LOOP, reply)
        if repetition := repetition_in(recording):
            reply = replace(reply, message=repetition)
            self.failure = Failure(case.board, case.expected_moves, reply)

    def _is_only_inefficient(self, board: Board, reply: Reply, stage: stages.Stage | None) -> bool:
        """Tell whether the code failed only because the board is large, and not because of a bug.

        Slow code was already slow on smaller boards, but an endless loop comes with no warning.
        """
        ran_out_of_time = reply.ending is Ending.OUT_OF_TIME
        if stage is None:  # The cases that give the score, which come after every stage.
            was_slow_before = self.skipped_count > 0  # A stage skipped cases for that reason.
            return ran_out_of_time and was_slow_before
        if stage is not stages.large:
            return False
        if reply.ending is Ending.TOO_DEEP:  # Correct recursion can overflow on a large board.
            return True
        # Forecast this board's time from the slowest call so far, as if the code were quadratic.
        seconds, squares = self._slowest_call
        forecast_seconds = seconds * (board.barriers.size / squares) ** 2
        was_slow_before = seconds > _SLOW_CALL_SECONDS
        return ran_out_of_time and was_slow_before and forecast_seconds > _SLOW_FORECAST_SECONDS

    def _confirm_and_record_failure(self, case: Case, reply: Reply) -> Work[None]:
        """Run a failed case again with freshly loaded code, and record the failure or refusal."""
        if not reply.was_run:
            self.refusal = reply
            return
        retry = yield from self._program.run(case.board, _seconds_to_repeat(reply, case.board))
        if not retry.was_run:
            self.refusal = retry
        elif retry.moves == case.expected_moves:  # The code is correct on this board alone.
            yield from self._blame_earlier_calls(case, reply)
        elif retry.ending is Ending.OUT_OF_TIME and reply.ending is Ending.OUT_OF_TIME:
            # Report the first reply, since the retry had a shorter time limit.
            self.failure = Failure(case.board, case.expected_moves, reply)
        else:
            self.failure = Failure(case.board, case.expected_moves, retry)

    def _blame_earlier_calls(self, case: Case, reply: Reply) -> Work[None]:
        """Fail code that is correct on a board alone, but was wrong on it after other calls.

        If it only ran out of time or memory, and that can't be repeated, the case passes instead.
        """
        failure = yield from self._find_one_call_to_blame(case, reply)
        if failure is None and reply.exceeded_a_limit:  # The machine may just have been busy.
            self.passed_cases.append(case)
            self._seconds_left -= TIME_LIMIT_SECONDS  # The first call used up its whole time limit.
            self._resets_globals = True  # In case old data had piled up and slowed the code.
            return
        if failure is None:  # Blame all the earlier calls together.
            earlier = tuple(passed.board for passed in self.passed_cases)
            if not earlier:  # This was the first case, so blame another call on the same board.
                earlier = (case.board,)
            failure = Failure(case.board, case.expected_moves, reply, earlier_boards=earlier)
        # In C++, a variable with no starting value can also make the answer change between calls.
        if self._program.submission.language == "cpp":
            failure = yield from self._check_for_unset_memory(failure)
        self._program.keeps_data_between_calls = bool(failure.earlier_boards)
        self.failure = failure

    def _find_one_call_to_blame(self, case: Case, reply: Reply) -> Work[Failure | None]:
        """Return a failure in which one earlier call makes `case` go wrong, if we can find one."""
        seconds = SHORT_LIMIT_SECONDS if reply.exceeded_a_limit else TIME_LIMIT_SECONDS
        # Suspect the same case, then the latest cases that passed, and then the very first.
        latest = reversed(self.passed_cases[-_EARLIER_CALLS_TRIED:])
        for suspect in [case, *latest, *self.passed_cases[:1]]:
            self._program.restart()  # Start a new process.
            replies = yield from self._program.run_each([suspect.board, case.board], seconds)
            if len(replies) < 2:  # The first call could not be run.
                continue
            first, second = replies
            second_is_wrong = second.was_run and second.moves != case.expected_moves
            if first.moves == suspect.expected_moves and second_is_wrong:
                failure = Failure(case.board, case.expected_moves, second)
                return replace(
                    failure, earlier_boards=(suspect.board,), leftover_data_hint=_KEEPS_DATA
                )
        return None

    def _check_for_unset_memory(self, failure: Failure) -> Work[Failure]:
        """Blame an unset C++ variable instead, if the code is correct when all start as 0."""
        boards = [*failure.earlier_boards, failure.given_board]
        replies = yield from self._program.run_zeroed(boards)
        if replies is None:
            return replace(failure, leftover_data_hint="")  # it could be either
        if replies[-1].moves == failure.expected_moves:
            return replace(failure, earlier_boards=(), leftover_data_hint=_READS_UNSET_MEMORY)
        return failure


def _can_prove_endless_loops(submission: Submission) -> bool:
    """Tell whether a replay in which the code repeats itself would prove that it never ends."""
    is_one_python_file = submission.language == "python" and not submission.helpers
    # Only such code is fully recorded. A timer or a step counter could still end the loop.
    return is_one_python_file and not could_give_up(submission.all_code)


def _seconds_to_repeat(reply: Reply, board: Board) -> float:
    """Return the time limit for a second call, which is short if the first used it all."""
    if reply.timed_out_on_tiny_board(board):
        return SHORTEST_LIMIT_SECONDS
    if reply.ending is Ending.OUT_OF_TIME:
        return SHORT_LIMIT_SECONDS
    return TIME_LIMIT_SECONDS


def _why_too_large(board: Board, reply: Reply) -> str:
    size = f"{board.rows}x{board.cols}"
    if reply.ending is Ending.TOO_DEEP:
        return f"Your recursion goes too deep on a {size} board."
    return (
        f"Your code is slow. It ran out of time on a {size} board. An ordinary BFS solves that "
        "board quickly."
    )
