"""Try a solution on every group of boards, and cut its first failure down to a small board."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import TypeVar

import numpy as np

from game.board import Board, Square, counted
from game.judge import boards
from game.judge.boards import Boards, Case, Rules, fewest_moves
from game.judge.guess import is_settled
from game.judge.hints import explain
from game.judge.program import BRIEF_SECONDS, SECONDS, Program
from game.judge.results import (
    Ending,
    Failure,
    Group,
    Outcome,
    Reply,
    Result,
    Sign,
    Submission,
    Verdict,
)
from game.search.work import Work

Value = TypeVar("Value")
Stage = Callable[[Rules], Boards]

_STAGE_SECONDS = 3.0  # then it moves on, so that a slow search can't take minutes in all
_SURELY_QUICK = 200  # squares, on which no right search needs the brief limit
_SHRINKING_CALLS = 300
_SHRINKING_SECONDS = 4.0
_PRINTS = re.compile(r"print|cout|puts|stdout")
_MAX_CUTS = 4  # of one width, along one axis


def check(submission: Submission) -> Work[Result]:
    with Program(submission) as program:
        return (yield from check_program(program))


def check_program(program: Program) -> Work[Result]:
    """Check it, and leave it ready to be run on other boards."""
    trial = _Trial(program, refusal=(yield from _part(program.prepare(), 0.0, 0.0)))
    for index, stage in enumerate(() if trial.refusal else boards.STAGES):
        yield from _part(trial.attempt(stage), index * 0.16, 0.16)
    submission, groups = program.submission, trial.groups()
    failure, refusal = next(iter(trial.failures.values()), None), trial.refusal
    if refusal and not failure:
        return _unjudged(submission, refusal)
    if failure and not is_settled(submission, program.sample, program.gets_paths_right, groups):
        return _in_doubt(submission, failure.message)
    result = Result(submission, Verdict.PASSED, trial.boards, groups=groups, skipped=trial.skipped)
    if failure is None:
        yield from _part(trial.note_edge_cases(), 0.8, 0.2)
        return replace(result, notes=trial.all_notes())
    failure = yield from _part(_shrink(program, failure), 0.8, 0.0)
    if _PRINTS.search("".join([submission.code, *submission.helpers.values()])):
        printing = yield from _part(program.run(failure.board, BRIEF_SECONDS, "print"), 0.9, 0.0)
        failure = replace(failure, printed=printing.printed)
    reason = yield from _part(explain(program, failure), 0.9, 0.0)
    return replace(
        result,
        verdict=failure.verdict,
        failure=failure,
        hint=reason.hint,
        lesson=reason.lesson,
        first_wrong=reason.first_wrong,
        notes=trial.all_notes(),
        line=failure.reply.line,
    )


def _unjudged(submission: Submission, reply: Reply) -> Result:
    is_misfit = submission.guesses and reply.ending is Ending.UNREADABLE and not reply.line
    if is_misfit and not submission.refusal:  # its types may suit another problem
        return _in_doubt(submission, reply.sentence)
    return Result(
        submission,
        reply.verdict(-1),
        notes=(reply.sentence, *submission.notes),
        line=reply.line,
        choices=() if submission.language else submission.choices,
    )


def _in_doubt(submission: Submission, mishap: str) -> Result:
    assert submission.judged_by
    notes = (
        f"It isn't clear which problem this solves. {submission.advice}",
        f"It doesn't pass as {submission.judged_by.name}, where on one board: {mishap}",
    )
    unjudged = replace(submission, judged_by=None)
    return Result(unjudged, Verdict.UNREADABLE, notes=notes, choices=submission.choices)


def _part(work: Work[Value], start: float, share: float) -> Work[Value]:
    """Run `work` as one stretch of a longer job, whose progress never goes back."""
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
    refusal: Reply | None  # why it can't be run any further
    boards: int = 0
    skipped: int = 0
    seen: set[str] = field(default_factory=set)  # the groups that the problem has
    failures: dict[str, Failure] = field(default_factory=dict)  # each group's first, in order
    unfinished: set[str] = field(default_factory=set)  # groups with a board left out
    abandoned: set[str] = field(default_factory=set)  # groups whose other boards are left out
    notes: list[str] = field(default_factory=list)
    seconds_left: float = 0.0  # in this stage
    slowest: tuple[float, int] = (0.0, 1)  # seconds, and that board's squares

    def attempt(self, stage: Stage) -> Work[None]:
        """Try the stage's boards in order, except those of a group that has already failed."""
        pending = yield from boards.cases(stage, Rules.of(self.program.submission))
        self.seen.update(case.group for case in pending)
        self.seconds_left = _STAGE_SECONDS * (3 if stage is boards.growing else 1)
        while pending := self._worth_trying(pending):
            replies = yield from self._run(pending)
            case, pending = pending[len(replies) - 1], pending[len(replies) :]
            self.boards += len(replies)
            if replies[-1].answer != case.expected:
                yield from self._look_into(case, replies[-1], stage)

    def _worth_trying(self, cases: list[Case]) -> list[Case]:
        kept = []
        for case in cases:
            if case.group in self.failures:
                continue
            if case.group in self.abandoned or self.seconds_left < 0:
                self.skipped += 1
                self.unfinished.add(case.group)
            else:
                kept.append(case)
        return kept

    def _run(self, cases: list[Case]) -> Work[list[Reply]]:
        def stop(index: int, reply: Reply) -> bool:
            if reply.answer != cases[index].expected:
                return True
            self.seconds_left -= reply.seconds
            self.slowest = max(self.slowest, (reply.seconds, cases[index].board.barriers.size))
            return self.seconds_left < 0

        # Once the verdict is known, a hang in each other group must not cost the whole limit.
        seconds = BRIEF_SECONDS if self.failures else SECONDS
        return (yield from self.program.run_each([case.board for case in cases], seconds, stop))

    def _look_into(self, case: Case, reply: Reply, stage: Stage) -> Work[None]:
        """Decide whether a reply that isn't the answer is a failure."""
        board, is_late = case.board, reply.ending is Ending.OUT_OF_TIME
        if stage is boards.large and self._is_merely_costly(board, reply):
            self.notes.append(
                f"A {board.rows}x{board.cols} board was too much for it, and a judge may refuse "
                f"it. {reply.sentence}"
            )
            return self._abandon(case, case.group)
        if is_late and self.failures and board.barriers.size > _SURELY_QUICK:
            return self._abandon(case, case.group)
        if reply.was_run and not (is_late and self.failures):
            # A judge starts afresh for each case, so only what fails alone is a failure.
            alone = yield from self.program.run(board, BRIEF_SECONDS if is_late else SECONDS)
            if alone.answer == case.expected and (reply.ran_away or not self.program.remembers):
                return self._load_afresh(is_sure=not reply.ran_away)
            if alone.answer != case.expected and not (is_late and alone.ending is reply.ending):
                reply = alone
        if not reply.was_run:
            self.refusal = reply
            return self._abandon(case, *boards.GROUPS)
        self.failures[case.group] = Failure(board, case.expected, reply)
        if reply.ending is Ending.WAITING:  # which takes seconds to find out, each time
            self.abandoned.update(boards.GROUPS)

    def _abandon(self, case: Case, *groups: str) -> None:
        self.boards, self.skipped = self.boards - 1, self.skipped + 1
        self.unfinished.add(case.group)
        self.abandoned.update(groups)

    def _load_afresh(self, is_sure: bool) -> None:
        self.program.remembers = True
        if is_sure:
            self.notes.append(
                "It keeps something from one call to the next, which spoils later answers, so it "
                "was loaded again for each board."
            )
        else:
            self.seconds_left -= SECONDS

    def _is_merely_costly(self, board: Board, reply: Reply) -> bool:
        """Right but quadratic code is not failed. A sudden hang on a large board is."""
        seconds, squares = self.slowest
        foreseen = seconds * (board.barriers.size / squares) ** 2
        is_gradual = seconds > SECONDS / 50 and foreseen > SECONDS / 20
        return reply.ending is Ending.TOO_DEEP or (
            reply.ending is Ending.OUT_OF_TIME and is_gradual
        )

    def groups(self) -> tuple[Group, ...]:
        outcomes = dict.fromkeys(self.unfinished, Outcome.SKIPPED)
        outcomes |= dict.fromkeys(self.failures, Outcome.FAILED)
        return tuple(
            Group(name, outcomes.get(name, Outcome.PASSED), self.failures.get(name))
            for name in boards.GROUPS
            if name in self.seen
        )

    def all_notes(self) -> tuple[str, ...]:
        submission = self.program.submission
        problem, notes = Rules.of(submission).problem, [*submission.notes, *self.notes]
        if submission.guesses and Sign.NAME not in submission.signs:
            notes.append(f"It was checked as {problem.name}. --problem overrules that.")
        if self.failures and problem.first:
            notes.append("Squares are shown counted from 0. It was given them counted from 1.")
        if self.skipped:
            notes.append(f"To save time, the check left out {counted(self.skipped, 'board')}.")
        return tuple(notes)

    def note_edge_cases(self) -> Work[None]:
        """Accepted solutions differ on these, so they are never failures."""
        rules = Rules.of(self.program.submission)
        problem, edges = rules.problem, []
        if not rules.may_stand_still:
            if not rules.corners_only:
                same = replace(Board.empty(3, 3, rules.moves), destination=(0, 0))
                edges.append(("Where the source is the destination", same, 0))
            edges.append(("On a 1x1 board", Board.empty(1, 1, rules.moves), 0))
        if not rules.may_block_destination:
            barriers = np.arange(16).reshape(4, 4) == 15
            blocked = replace(Board.empty(4, 4, rules.moves), barriers=barriers)
            edges.append(("Where the destination is a barrier", blocked, -1))
        for where, board, usual in edges:
            reply = yield from self.program.run(board, BRIEF_SECONDS)
            if reply.was_run and reply.answer != usual and problem.returns != "path":
                did = "gives no answer" if reply.number is None else f"says {reply.number}"
                most = problem.answer(usual)
                self.notes.append(f"{where} it {did}, and most say {most}. That is not a failure.")


def _shrink(program: Program, failure: Failure) -> Work[Failure]:
    """Cut a failing board down until nothing more can go."""
    if failure.verdict is Verdict.TOO_SLOW:
        return failure  # every try would take the whole limit, and boards come smallest first
    rules, calls, seconds = Rules.of(program.submission), 0, 0.0
    limit = BRIEF_SECONDS + 2 * failure.reply.seconds
    while True:
        for board in filter(None, _simpler(failure.board, rules)):
            if calls >= _SHRINKING_CALLS or seconds > _SHRINKING_SECONDS:
                return failure
            reply = yield from program.run(board, limit)
            calls, seconds = calls + 1, seconds + reply.seconds
            expected = yield from fewest_moves(board)
            if reply.verdict(expected) is failure.verdict:
                failure = Failure(board, expected, reply)
                break
        else:
            return failure


def _simpler(board: Board, rules: Rules) -> Iterator[Board | None]:
    """Yield boards with less on them, the boldest cuts first."""
    barriers = np.flatnonzero(board.barriers)
    if barriers.size:
        yield _opened(board, barriers, rules)
    for width in _halves(max(board.shape)):
        for axes in [(0, 1)] if rules.problem.is_square else [(0,), (1,)]:
            length = board.shape[axes[0]]
            starts = [length - width, *range(0, length - width, width)] if width < length else []
            yield from (_cut(board, axes, start, width, rules) for start in starts[:_MAX_CUTS])
    for count in _halves(barriers.size):
        for start in range(0, barriers.size, count):
            yield _opened(board, barriers[start : start + count], rules)


def _halves(size: int) -> list[int]:
    """Return the powers of two below `size`. Even cuts keep the colour of a knight's square."""
    return [1 << power for power in reversed(range(max(size - 1, 0).bit_length()))]


def _opened(board: Board, squares: np.ndarray, rules: Rules) -> Board | None:
    barriers = board.barriers.copy()
    barriers.flat[squares] = False
    return rules.board(barriers, board.source, board.destination)


def _cut(board: Board, axes: tuple[int, ...], start: int, width: int, rules: Rules) -> Board | None:
    """Take out some rows or cols. An endpoint among them moves to the nearest that is left."""
    barriers = board.barriers
    for axis in axes:
        barriers = np.delete(barriers, slice(start, start + width), axis)

    def moved(square: Square) -> Square:
        row, col = (
            at if axis not in axes or at < start else max(at - width, start)
            for axis, at in enumerate(square)
        )
        return min(row, barriers.shape[0] - 1), min(col, barriers.shape[1] - 1)

    return rules.board(barriers, moved(board.source), moved(board.destination))
