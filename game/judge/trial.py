"""Tries a solution on every group of boards, and cuts its first failure down to a small board."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace

import numpy as np

from game.board import Board, Square, counted
from game.judge.explaining.first_wrong import first_wrong
from game.judge.explaining.hints import LESSONS, hint_for
from game.judge.explaining.recording import replay
from game.judge.results import Ending, Failure, Reply, Result, Submission, Verdict
from game.judge.starters.recognising import about_our_grid, result_if_unstarted
from game.judge.trying import boards
from game.judge.trying.boards import Case, Rules, Stage, fewest_moves
from game.judge.trying.program import BRIEF_SECONDS, SECONDS, Program
from game.search.work import Work, with_progress

_STAGE_SECONDS = 3.0  # Then it moves on, so that a slow search can't take minutes in all.
_SURELY_QUICK = 200  # On this many squares, no right search needs the brief limit.
_SHRINKING_CALLS = 300
_SHRINKING_SECONDS = 4.0
_MAX_CUTS = 4  # So many cuts are tried of each width, along each axis.
_MOST_LINES = 20_000  # Only these are recorded, so that a check takes little longer.
_RUNAWAY_LINES = 5_000  # These are enough to see code repeat itself.
_UNFINISHED = "It could not finish all of these boards."
_STUB = "It gives the same answer whatever the board."
_PRINTS = re.compile(r"print|cout|puts|stdout")


def check(submission: Submission) -> Work[Result]:
    with Program(submission) as program:
        return (yield from check_program(program))


def check_program(program: Program) -> Work[Result]:
    """Check it, and leave it ready to be run on other boards."""
    trial = _Trial(program)
    with closing(trial.result()) as work:
        result = yield from with_progress(work, lambda _: trial.progress)
    if result.verdict is not Verdict.PASSED and (hint := about_our_grid(result.submission)):
        return replace(result, hint=hint)
    return result


def explained(program: Program, result: Result, failure: Failure) -> Work[Result]:
    """Add the failure to a result, with what the code printed there and all that explains it."""
    submission, board, reply = program.submission, failure.board, failure.reply
    if _PRINTS.search("".join([submission.code, *submission.helpers.values()])):
        printing = yield from program.run(board, BRIEF_SECONDS, "print")
        failure = replace(failure, printed=printing.printed)
    hint = yield from hint_for(program, failure)
    lines = _RUNAWAY_LINES if reply.is_endless else _MOST_LINES
    wrong = first_wrong((yield from replay(program, board, lines, reply)), board)
    lesson = LESSONS.get(hint, wrong.lesson if wrong else None)
    result = replace(result, verdict=failure.verdict, failure=failure, line=reply.line)
    return replace(result, hint=hint, first_wrong=wrong, lesson=lesson)


def _in_doubt(submission: Submission, mishap: str) -> Result:
    notes = (
        f"It isn't clear which problem this solves. {submission.advice}",
        f"It doesn't pass as {Rules.of(submission).problem.name}, where on one board: {mishap}",
    )
    unjudged = replace(submission, judged_by=None)
    return Result(unjudged, Verdict.UNREADABLE, notes=notes, choices=submission.choices)


def _unjudged(submission: Submission, reply: Reply) -> Result:
    is_misfit = submission.guesses and reply.ending is Ending.UNREADABLE and not reply.line
    if is_misfit and not submission.refusal:  # Its types may suit another problem.
        return _in_doubt(submission, reply.sentence)
    notes, choices = (reply.sentence, *submission.notes), submission.choices
    result = Result(submission, reply.verdict(-1), notes=notes, line=reply.line)
    return result if submission.language else replace(result, choices=choices)


@dataclass
class _Trial:
    program: Program
    progress: float = 0.0
    refusal: Reply | None = None  # This says why it can't be run any further.
    boards: int = 0
    skipped: int = 0
    faults: dict[str, str] = field(default_factory=dict)  # Each group so far has its own, or "".
    failures: dict[str, Failure] = field(default_factory=dict)  # Each group keeps its first.
    abandoned: set[str] = field(default_factory=set)  # No more boards of these groups are tried.
    answers: set[int | None] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    seconds_left: float = 0.0  # This is for the current stage.
    slowest: tuple[float, int] = (0.0, 1)  # These are the seconds and the squares of one board.

    def result(self) -> Work[Result]:
        program = self.program
        self.refusal = yield from program.prepare()
        if not self.refusal and (unstarted := result_if_unstarted(program.submission)):
            return unstarted
        for stage in () if self.refusal else boards.STAGES:
            yield from self._attempt(stage)
        submission, failure = program.submission, next(iter(self.failures.values()), None)
        if self.refusal and not failure:
            return _unjudged(submission, self.refusal)
        is_stub = bool(failure) and len(self.answers) == 1 and not self.skipped
        otherwise = _STUB if is_stub else ""  # To say "no path" on every board must earn nothing.
        faults = {name: fault or otherwise for name, fault in self.faults.items()}
        # Code for another problem, or with other conventions, can't get both of these groups right.
        gets_both = faults.get(boards.BARRIERS) == faults.get(boards.NO_PATH) == ""
        if failure and not (program.is_settled or gets_both):
            return _in_doubt(submission, failure.message)
        self.progress, problem, notes = 0.9, program.rules.problem, [*submission.notes, *self.notes]
        if not submission.is_known_by_name:
            notes.append(f"It was checked as {problem.name}. --problem overrules that.")
        if failure and problem.first:
            notes.append("Squares are shown counted from 0. It was given them counted from 1.")
        if failure and problem.open and problem.has_grid:
            notes.append("In the grid that it was given, 1 is open and 0 is a barrier.")
        if self.skipped:
            notes.append(f"To save time, the check left out {counted(self.skipped, 'board')}.")
        notes += () if failure else (yield from _notes_on_edge_cases(program))
        result = Result(submission, Verdict.PASSED, self.boards, notes=tuple(notes))
        groups = tuple((name, faults[name]) for name in boards.GROUPS if name in faults)
        result = replace(result, groups=groups, skipped=self.skipped, is_stub=is_stub)
        if failure is None:
            return result
        return (yield from explained(program, result, (yield from _shrunk(program, failure))))

    def _attempt(self, stage: Stage) -> Work[None]:
        """Try the stage's boards in order, except those of a group that has already failed."""
        pending = yield from boards.cases(stage, self.program.rules)
        self.faults = {case.group: "" for case in pending} | self.faults
        self.seconds_left = _STAGE_SECONDS * (3 if stage is boards.growing else 1)
        share = 0.89 / len(boards.STAGES) / max(len(pending), 1)

        def stop(index: int, reply: Reply) -> bool:
            self.progress += share
            self.answers.add(reply.answer)
            if reply.answer != pending[index].expected:
                return True
            self.seconds_left -= reply.seconds
            self.slowest = max(self.slowest, (reply.seconds, pending[index].board.barriers.size))
            return self.seconds_left < 0

        while pending := list(filter(self._is_worth_trying, pending)):
            # Once the verdict is known, a hang in each other group must not cost the whole limit.
            seconds = BRIEF_SECONDS if self.failures else SECONDS
            replies = yield from self.program.run_each([e.board for e in pending], seconds, stop)
            case, pending = pending[len(replies) - 1], pending[len(replies) :]
            self.boards += len(replies)
            if replies[-1].answer != case.expected:
                yield from self._look_into(case, replies[-1], stage)

    def _is_worth_trying(self, case: Case) -> bool:
        if case.group in self.failures:
            return False
        if is_left_out := case.group in self.abandoned or self.seconds_left < 0:
            self.skipped, self.faults[case.group] = self.skipped + 1, _UNFINISHED
        return not is_left_out

    def _look_into(self, case: Case, reply: Reply, stage: Stage) -> Work[None]:
        """Decide whether a reply that isn't the answer is a failure."""
        board, is_late = case.board, reply.ending is Ending.OUT_OF_TIME
        if is_late and self.failures and board.barriers.size > _SURELY_QUICK:
            return self._abandon(case, case.group)
        if stage is boards.large and self._is_merely_costly(board, reply):
            size = f"{board.rows}x{board.cols}"
            note = f"A {size} board was too much for it, and an online judge may refuse it."
            self.notes.append(f"{note} {reply.sentence}")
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
        self.failures[case.group] = failure = Failure(board, case.expected, reply)
        self.faults[case.group] = f"On {board.rows}x{board.cols}: {failure.message}"
        if reply.ending is Ending.WAITING:  # That takes seconds to find out, each time.
            self.abandoned.update(boards.GROUPS)

    def _abandon(self, case: Case, *groups: str) -> None:
        self.boards, self.skipped = self.boards - 1, self.skipped + 1
        self.faults[case.group] = _UNFINISHED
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
        is_late = reply.ending is Ending.OUT_OF_TIME
        return reply.ending is Ending.TOO_DEEP or (is_late and is_gradual)


def _notes_on_edge_cases(program: Program) -> Work[list[str]]:
    """Accepted solutions differ on these boards, so they are never failures."""
    rules, edges, notes = program.rules, [], []
    if not rules.may_stand_still:
        same = replace(Board.empty(3, 3, rules.moves), destination=(0, 0))
        edges += [("Where the source is the destination", same, 0)] * (not rules.corners_only)
        edges.append(("On a 1x1 board", Board.empty(1, 1, rules.moves), 0))
    if not rules.may_block_destination:
        blocked = Board(np.arange(16).reshape(4, 4) == 15, (0, 0), (3, 3), rules.moves)
        edges.append(("Where the destination is a barrier", blocked, -1))
    for where, board, usual in edges:
        reply = yield from program.run(board, BRIEF_SECONDS)
        if reply.was_run and reply.answer != usual and rules.problem.returns != "path":
            did = "gives no answer" if reply.number is None else f"says {reply.number}"
            most = rules.problem.answer(usual)
            notes.append(f"{where} it {did}, and most say {most}. That is not a failure.")
    return notes


def _shrunk(program: Program, failure: Failure) -> Work[Failure]:
    """Cut a failing board down until nothing more can go."""
    if failure.verdict is Verdict.TOO_SLOW:
        return failure  # Every try would take the whole limit, and boards come smallest first.
    rules, calls, seconds = program.rules, 0, 0.0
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
