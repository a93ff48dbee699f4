"""Try a solution on many boards, and say what the first failure comes down to."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from game.board import KNIGHT, Board, counted
from game.judge import boards
from game.judge.boards import Boards, Case, Rules
from game.judge.hints import hint
from game.judge.program import BRIEF_SECONDS, SECONDS, Program
from game.judge.results import Ending, Failure, Reply, Result, Submission, Verdict
from game.judge.shrink import shrink
from game.search.work import Work

Value = TypeVar("Value")

_STAGES = (boards.small, boards.scattered, boards.growing, boards.large)
_STAGE_SECONDS = 3.0  # then it moves on, so that a slow search can't take minutes in all
_AFRESH_EVERY = 11  # of the small boards, where each call must load the code again
_MANY = 500


def check(submission: Submission) -> Work[Result]:
    with Program(submission) as program:
        return (yield from check_program(program))


def check_program(program: Program) -> Work[Result]:
    """The same, for a caller that will go on to run it on other boards."""
    submission, trial = program.submission, _Trial(program)
    failure = None
    for index, stage in enumerate(_STAGES):
        failure = failure or (yield from _part(trial.attempt(stage), index * 0.2, 0.2))
    if failure and not failure.reply.was_run:
        notes = (failure.reply.sentence, *submission.notes)
        return Result(submission, failure.verdict, 0, notes=notes, line=failure.reply.line)
    if failure is None:
        yield from _part(trial.note_edge_cases(), 0.8, 0.2)
        return Result(submission, Verdict.PASSED, trial.boards, notes=trial.all_notes())
    failure = yield from _part(shrink(program, failure), 0.8, 0.0)
    likely = yield from _part(hint(program, failure), 0.9, 0.0)
    notes = trial.all_notes()
    return Result(
        submission, failure.verdict, trial.boards, failure, likely, notes, failure.reply.line
    )


def _part(work: Work[Value], start: float, share: float) -> Work[Value]:
    """`work` as one stretch of a longer job, whose progress never goes back."""
    done = 0.0
    with closing(work):
        yield start  # `work` may be over before it has reported anything
        while True:
            try:
                done = max(done, next(work))
            except StopIteration as stop:
                value: Value = stop.value
                return value
            yield start + share * done


@dataclass
class _Trial:
    program: Program
    boards: int = 0
    notes: tuple[str, ...] = ()
    skipped: int = 0
    slowest: tuple[float, int] = (0.0, 1)  # seconds, and that board's squares

    def all_notes(self) -> tuple[str, ...]:
        skipped = f"It is slow, so the check left out {counted(self.skipped, 'board')}."
        return (*self.program.submission.notes, *self.notes, *[skipped] * bool(self.skipped))

    def attempt(self, stage: Callable[[Rules], Boards]) -> Work[Failure | None]:
        cases = yield from boards.cases(stage, Rules.of(self.program.submission))
        if self.program.remembers and len(cases) > _MANY:
            cases = cases[::_AFRESH_EVERY]
        return (yield from self._try(stage, cases))

    def _try(self, stage: Callable[[Rules], Boards], cases: list[Case]) -> Work[Failure | None]:
        replies = yield from self._run(cases, may_skip=stage is not boards.growing)
        case, reply = cases[len(replies) - 1], replies[-1]
        if stage is boards.large and self._is_merely_costly(case.board, reply):
            self.boards += len(replies) - 1
            size = f"{case.board.rows}x{case.board.cols}"
            self.notes += (
                f"A {size} board was too much for it, so no larger one was tried, and a judge "
                f"may refuse it. {reply.sentence}",
            )
            return None
        if reply.was_run and reply.answer != case.expected:
            # A judge starts afresh for each case, so only what fails alone is a failure.
            alone = yield from self.program.run(case.board)
            is_a_stall = reply.ending in (Ending.OUT_OF_TIME, Ending.WAITING)
            if alone.answer != case.expected or is_a_stall:
                reply = alone
            elif not self.program.remembers:
                return (yield from self._again_afresh(stage))
        self.boards += len(replies)
        if reply.answer != case.expected:
            return Failure(case.board, case.expected, reply)
        rest = cases[len(replies) :]
        if rest and stage is boards.growing and reply is not replies[-1]:
            # It only just finished on a second try. The next sizes show whether its time explodes.
            return (yield from self._try(stage, rest))
        self.skipped += len(rest)
        return None

    def _run(self, cases: list[Case], may_skip: bool) -> Work[list[Reply]]:
        spent, budget = 0.0, _STAGE_SECONDS if may_skip else 3 * _STAGE_SECONDS

        def stop(index: int, reply: Reply) -> bool:
            nonlocal spent
            spent += reply.seconds
            if reply.answer != cases[index].expected:
                return True
            self.slowest = max(self.slowest, (reply.seconds, cases[index].board.barriers.size))
            return spent > budget

        return (yield from self.program.run_each([case.board for case in cases], stop=stop))

    def _again_afresh(self, stage: Callable[[Rules], Boards]) -> Work[Failure | None]:
        self.program.remembers = True
        self.notes += (
            "It keeps something from one call to the next, which spoils later answers, so it was "
            "loaded again for each board.",
        )
        return (yield from self.attempt(stage))

    def _is_merely_costly(self, board: Board, reply: Reply) -> bool:
        """Right but quadratic code is not failed. A sudden hang on a large board is."""
        seconds, squares = self.slowest
        foreseen = seconds * (board.barriers.size / squares) ** 2
        is_gradual = seconds > SECONDS / 50 and foreseen > SECONDS / 20
        return reply.ending is Ending.TOO_DEEP or (
            reply.ending is Ending.OUT_OF_TIME and is_gradual
        )

    def note_edge_cases(self) -> Work[None]:
        """Accepted solutions differ on these, so they are never failures."""
        rules = Rules.of(self.program.submission)
        edges = [("On a 1x1 board", Board.empty(1, 1, rules.moves), 0)]
        if not rules.corners_only:
            same = replace(Board.empty(3, 3), destination=(0, 0))
            edges.insert(0, ("Where the source is the destination", same, 0))
        if rules.moves == KNIGHT:
            blocked = replace(Board.empty(2, 3), barriers=np.eye(2, 3, 1, dtype=bool))
            edges.append(("Where the destination is a barrier", blocked, -1))
        for where, board, usual in edges:
            reply = yield from self.program.run(board, BRIEF_SECONDS)
            if reply.was_run and reply.answer != usual:
                did = "gives no answer" if reply.answer is None else f"says {reply.answer}"
                self.notes += (f"{where} it {did}, and most say {usual}. That is not a failure.",)
