"""Finds out, on a few sample boards, how a solution wants to be called.

Python doesn't declare its types, so each style of arguments is tried: "tuples-ints" passes squares
as tuples and the grid as 0 and 1. Where the problem is only a guess, each guess is tried too.

A `Fit` is one problem and style, with the code's replies on the sample boards. `run_until_hang`
runs the code on some boards, and stops after the first on which the code doesn't end.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from game.board import Board
from game.judge.languages import LANGUAGES
from game.judge.problems import Problem
from game.judge.results import CannotRunError, Ending, Evidence, Reply, Submission
from game.judge.running.calls import SHORT_LIMIT_SECONDS, SHORTEST_LIMIT_SECONDS, Call
from game.judge.testing import stages
from game.judge.testing.boards import Case, Rules
from game.search.work import Work

Runner = Callable[[Call, Sequence[Board]], Work[list[Reply]]]


@dataclass(frozen=True)
class Fit:
    """How a solution did on the sample boards, when called in one way."""

    problem: Problem
    style: str
    cases: Sequence[Case] = ()
    replies: Sequence[Reply] = ()

    @property
    def passed_cases(self) -> list[Case]:
        pairs = zip(self.cases, self.replies, strict=False)
        return [case for case, reply in pairs if reply.moves == case.expected_moves]

    @property
    def has_correct_distances(self) -> bool:
        """Tell whether it got at least two distances right, since one could be luck."""
        return len([case for case in self.passed_cases if case.expected_moves > 0]) > 1

    @property
    def is_endless(self) -> bool:
        return any(reply.is_endless for reply in self.replies)

    @property
    def is_waiting(self) -> bool:
        return any(reply.ending is Ending.WAITING for reply in self.replies)

    @property
    def cannot_be_beaten(self) -> bool:
        """Tell whether no other style could do better."""
        if len(self.passed_cases) == len(self.cases) or not self.replies[-1].was_run:
            return True
        return self.is_waiting or (self.is_endless and bool(self.passed_cases))

    @property
    def merit(self) -> tuple[int, ...]:
        """Return a key for comparing fits. Higher is better, and the first item matters most."""
        crashes = [reply for reply in self.replies if reply.ending is Ending.CRASHED]
        counts = [reply for reply in self.replies if reply.moves not in (None, -1)]
        always_ends = not self.is_endless
        return len(self.passed_cases), -len(crashes), len(counts), always_ends

    def confirms_problem(self, submission: Submission) -> bool:
        """Tell whether the code was surely meant for this problem, so that it may be failed."""
        answers = {reply.moves for reply in self.replies}
        was_seen = {
            Evidence.ANY_ANSWER: True,
            Evidence.FINDS_A_PATH: any(answer and answer > 0 for answer in answers),
            Evidence.CORRECT_DISTANCES: self.has_correct_distances,
            Evidence.ALWAYS_ONE_ANSWER: len(answers) == 1,
        }
        return not submission.guessed_problems or any(
            was_seen[each] for each in submission.accepted_evidence
        )


def best_fit(submission: Submission, run_until_hang: Runner) -> Work[Fit]:
    """Return the fit for the first guess at the problem, unless another plainly suits better."""
    fits: list[Fit] = []
    for problem in submission.guessed_problems or [Rules.of(submission).problem]:
        has_hung = any(fit.is_endless for fit in fits)
        fit = yield from _best_style(submission, problem, run_until_hang, has_hung)
        if fit.has_correct_distances:
            return fit
        fits.append(fit)
        if fit.is_waiting:
            break
    return fits[0]


def _best_style(
    submission: Submission, problem: Problem, run_until_hang: Runner, has_hung: bool
) -> Work[Fit]:
    """Try each style on the sample boards, and return the fit of the one that works best.

    `has_hung` means that the code has already run out of time once, so it gets less time.
    """
    styles = LANGUAGES[submission.language or "python"].styles(submission.code, problem)
    if len(styles) == 1 and not submission.guessed_problems:
        return Fit(problem, styles[0])  # there is nothing to choose, so nothing is run
    samples = yield from stages.cases(stages.sample_boards, Rules(problem))  # with their answers
    fits: list[Fit] = []
    for style in styles:
        hanging_square_types = {_square_type(fit.style) for fit in fits if fit.is_endless}
        if _square_type(style) in hanging_square_types:
            continue  # it would only hang again with another type of grid
        may_hang = has_hung or hanging_square_types
        seconds = SHORTEST_LIMIT_SECONDS if may_hang else SHORT_LIMIT_SECONDS
        call = Call(problem, style, seconds, fresh=True)  # the code is loaded again for each board
        replies = yield from _replies(call, samples, run_until_hang)
        fit = Fit(problem, style, samples, replies)
        if fit.cannot_be_beaten:
            return fit
        fits.append(fit)
    return max(fits, key=lambda fit: fit.merit)


def _square_type(style: str) -> str:
    return style.partition("-")[0]  # "tuples-ints" gives "tuples"


def _replies(call: Call, samples: list[Case], run_until_hang: Runner) -> Work[list[Reply]]:
    """Return the replies on the samples, up to the first hang. Raises CannotRunError."""
    first, *others = [case.board for case in samples]
    replies = yield from run_until_hang(call, [first])
    first_has_ended = replies[0].was_run and not replies[0].is_endless
    if first_has_ended:
        # The samples are all tiny, so ten times as long as the first one took must be a hang.
        seconds = min(SHORTEST_LIMIT_SECONDS + 10 * replies[0].seconds, call.seconds)
        replies += yield from run_until_hang(replace(call, seconds=seconds), others)
    last = replies[-1]
    if last.ending is Ending.NOT_RUN:  # this machine can't run the code
        raise CannotRunError(last.ending, last.message, last.line)
    return replies
