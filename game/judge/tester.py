"""Runs a student's code on one test case after another, until it fails or none is left.

The test cases come in *stages*, from tiny boards to large ones. A *reply* is what the code did on
one board. It *ran away* if it ran out of time or memory. `Work[X]` is a generator that yields
progress and returns X. `Tester.right` lists the test cases that were answered correctly.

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
_GROWING_STAGE_SECONDS = 3 * _STAGE_SECONDS  # long enough to catch an exponential search
_SHORT_LIMIT_SECONDS = 0.3
_TINY_BOARD_SQUARES = 9  # on so few, even a search that forgets where it has been needs no time
_EARLIER_CALLS_TRIED = 4

_REMEMBERS = (
    "Your code keeps data from one call to the next call of your function. Look for a default "
    "argument that your search changes, or for a global, static or class variable."
)
_READS_UNSET_MEMORY = (
    "Your code reads a variable or an array before giving it a value, so the answer depends on "
    "what was already in memory. If every unset variable and array starts as 0, your code gives "
    "the correct answer on this board."
)


class Tester:
    """Tests one program.

    After `run`, `failure` is the test case that it failed, or `refusal` says why it can't be run.
    If both are None, it has passed.
    """

    def __init__(self, program: Program) -> None:
        self.progress = 0.0  # From 0 to 1.
        self.failure: Failure | None = None
        self.refusal: Reply | None = None
        self.right: list[Case] = []  # The test cases that it answered correctly.
        self.skipped = 0  # How many test cases were left out, because the code was too slow.
        self.why_skipped = ""
        self._program = program
        self._seconds_left = 0.0  # For the current stage.
        self._progress_per_board = 0.0
        self._slowest = (0.0, 1)  # The seconds of the slowest call, and the squares of its board.
        self._has_short_limit = False
        self._reloads_every_call = False  # In case old data made an earlier call run away.

    @property
    def boards(self) -> int:
        """Return how many it was tried on."""
        return len(self.right) + 1 if self.failure else len(self.right)

    def run(self) -> Work[None]:
        """Run every stage, and then the cases that give the score. Prepare the program first."""
        submission = self._program.submission
        rules = self._program.rules
        # The short limit needs a replay of all the code, and a loop that can't stop by itself.
        can_be_replayed = submission.language == "python" and not submission.helpers
        self._has_short_limit = can_be_replayed and not could_give_up(submission.all_code)
        for stage in stages.STAGES:
            cases = yield from stages.cases(stage, rules)
            yield from self._run_cases(cases, stage)
            if self.failure or self.refusal:
                return
            self._has_short_limit = False  # Only the first stage starts with tiny boards.

        # The score comes from groups of other cases, so code that passes must pass those too.
        # The fixed groups are the same for everyone. The unseen ones differ for each solution.
        fixed = yield from groups.fixed(rules)
        unseen = yield from groups.unseen(rules, submission.all_code)
        yield from self._run_cases(groups.all_of(fixed) + groups.all_of(unseen), stage=None)

    def _run_cases(self, cases: list[Case], stage: stages.Stage | None) -> Work[None]:
        """Run the cases in order, until one fails or the time for the stage is up.

        A wrong reply may set `self.failure` or `self.refusal`. `stage` is None for the last cases
        of all, which are those that give the score.
        """
        self._seconds_left = _GROWING_STAGE_SECONDS if stage is stages.growing else _STAGE_SECONDS
        progress_per_stage = 1 / (len(stages.STAGES) + 1)
        self._progress_per_board = progress_per_stage / max(len(cases), 1)
        pending = deque(cases)  # Each case is popped once it has run.
        while wrong := (yield from self._pop_until_wrong_reply(pending)):
            case, reply = wrong
            if self._has_short_limit and reply.ending is Ending.OUT_OF_TIME:
                yield from self._fail_if_it_repeats(case, reply)
                self._has_short_limit = False
                pending.appendleft(case)  # If it has not failed, it runs again with the full limit.
            elif self._is_only_inefficient(case.board, reply, stage):
                self._skip(1 + len(pending), _too_much_for(case.board, reply))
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

    def _pop_until_wrong_reply(self, pending: deque[Case]) -> Work[tuple[Case, Reply] | None]:
        """Run and remove the pending cases up to the first wrong reply, and return that case too.

        Return None if no reply is wrong before the cases or the time for the stage run out.
        """
        if not pending or self._seconds_left < 0:
            return None
        cases = list(pending)

        def record_and_should_stop(index: int, reply: Reply) -> bool:
            case = cases[index]
            if reply.moves != case.expected_moves:
                return True
            self.right.append(case)
            self.progress = min(self.progress + self._progress_per_board, 1.0)
            self._seconds_left -= reply.seconds
            self._slowest = max(self._slowest, (reply.seconds, case.board.barriers.size))
            return self._seconds_left < 0

        seconds = _SHORT_LIMIT_SECONDS if self._has_short_limit else SECONDS
        boards = [case.board for case in cases]
        replies = yield from self._program.run_each(
            boards, seconds, stop=record_and_should_stop, fresh=self._reloads_every_call
        )
        for reply in replies:  # Only the last can be wrong.
            case = pending.popleft()
            if reply.moves != case.expected_moves:
                return case, reply
        return None

    def _skip(self, count: int, why: str) -> None:
        self.skipped += count
        self.why_skipped = self.why_skipped or why

    def _fail_if_it_repeats(self, case: Case, reply: Reply) -> Work[None]:
        """Fail code that keeps repeating itself on a tiny board, without its whole time limit."""
        is_tiny = case.board.barriers.size <= _TINY_BOARD_SQUARES
        if not (is_tiny and case.board.is_open(case.board.source)):
            return
        recording = yield from replay(self._program, case.board, RUNAWAY_LINES, reply)
        if repetition := repetition_in(recording):
            self.failure = Failure(
                case.board, case.expected_moves, replace(reply, message=repetition)
            )

    def _is_only_inefficient(self, board: Board, reply: Reply, stage: stages.Stage | None) -> bool:
        """Say whether it ran out of time or stack by growing slowly, and not by a sudden hang."""
        ran_out_of_time = reply.ending is Ending.OUT_OF_TIME
        if stage is None:  # The cases that give the score, which come after every stage.
            return ran_out_of_time and self.skipped > 0
        if stage is not stages.large:
            return False
        # Predict this board's time from the slowest call so far, as if the code were quadratic.
        seconds, squares = self._slowest
        foreseen_seconds = seconds * (board.barriers.size / squares) ** 2
        is_gradual = seconds > SECONDS / 50 and foreseen_seconds > SECONDS / 20
        return reply.ending is Ending.TOO_DEEP or (ran_out_of_time and is_gradual)

    def _confirm_and_record_failure(self, case: Case, reply: Reply) -> Work[None]:
        """Run a failed case again with no calls before it, and record the failure or refusal."""
        if not reply.was_run:
            self.refusal = reply
            return
        retry = yield from self._program.run(case.board, _seconds_to_repeat(reply, case.board))
        if not retry.was_run:
            self.refusal = retry
        elif retry.moves == case.expected_moves:
            yield from self._blame_earlier_calls(case, reply)
        elif retry.ending is Ending.OUT_OF_TIME and reply.ending is Ending.OUT_OF_TIME:
            # Report the first reply, since the retry had a shorter time limit.
            self.failure = Failure(case.board, case.expected_moves, reply)
        else:
            self.failure = Failure(case.board, case.expected_moves, retry)

    def _blame_earlier_calls(self, case: Case, reply: Reply) -> Work[None]:
        """Set `self.failure` for code that is correct on a board alone, but not after others."""
        failure = yield from self._failure_after_one_call(case, reply)
        if failure is None:  # No single call is to blame.
            if reply.exceeded_a_limit:  # The machine may have been busy, so let it pass.
                self._reloads_every_call = True
                self._seconds_left -= SECONDS
                self.right.append(case)
                return
            all_earlier = tuple(passed.board for passed in self.right) or (case.board,)
            failure = Failure(case.board, case.expected_moves, reply, earlier_boards=all_earlier)
        if self._program.submission.language == "cpp":  # An unset variable would look the same.
            failure = yield from self._unless_memory_was_unset(failure)
        self._program.remembers = bool(failure.earlier_boards)  # It keeps data between calls.
        self.failure = failure

    def _failure_after_one_call(self, case: Case, reply: Reply) -> Work[Failure | None]:
        """Return a failure in which one earlier call makes `case` go wrong, if we can find one."""
        seconds = BRIEF_SECONDS if reply.exceeded_a_limit else SECONDS
        # Suspect the same case, then the latest cases that passed, and then the very first.
        latest = reversed(self.right[-_EARLIER_CALLS_TRIED:])
        for suspect in [case, *latest, *self.right[:1]]:
            self._program.forget()  # Start a new process.
            replies = yield from self._program.run_each([suspect.board, case.board], seconds)
            if len(replies) < 2:  # The first call could not be run.
                continue
            first, second = replies
            second_is_wrong = second.was_run and second.moves != case.expected_moves
            if first.moves == suspect.expected_moves and second_is_wrong:
                earlier = (suspect.board,)
                return Failure(
                    case.board,
                    case.expected_moves,
                    second,
                    earlier_boards=earlier,
                    cause=_REMEMBERS,
                )
        return None

    def _unless_memory_was_unset(self, failure: Failure) -> Work[Failure]:
        """Blame an unset C++ variable instead, if the code is correct when all start as 0."""
        replies = yield from self._program.run_zeroed(
            [*failure.earlier_boards, failure.given_board]
        )
        if replies is None:
            return replace(failure, cause="")  # it could be either
        if replies[-1].moves == failure.expected_moves:
            return replace(failure, earlier_boards=(), cause=_READS_UNSET_MEMORY)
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
        f"Your code is slow. It ran out of time on a {size} board. An ordinary BFS solves that "
        "board quickly."
    )
