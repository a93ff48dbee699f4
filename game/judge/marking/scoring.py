"""Gives a checked solution its marks: for each group of boards, how many it gets right.

The same file must get the same score again, however busy the machine is. So Python is stopped by a
count of its steps, and speed matters only once: whether the code can cross the largest boards.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest
from typing import NamedTuple

from game.judge.languages import LANGUAGES
from game.judge.results import Ending, Failure, GroupMark, Reply, Result, Submission
from game.judge.running.calls import BRIEF_SECONDS, SECONDS
from game.judge.trying import groups, stages
from game.judge.trying.boards import Case, Rules
from game.judge.trying.groups import Groups
from game.judge.trying.program import Program
from game.search.work import Work

_HANGS_IN_A_ROW = 3  # then the rest of a group, which are harder still, are not tried
_SECONDS_FOR_PYTHON = 1.0  # its steps run out long before, unless each is very slow
_MISCOUNTS_UNDER = 0.25  # a wrong way to count gets no more of the open boards than this
_MOST_DROP_ON_UNSEEN = 0.35  # over three standard deviations of what chance alone can do

_REMEMBERS = (
    "It is right only when it starts afresh, so each board was tried twice: once afresh, and once "
    "after other calls."
)
_MISCOUNTS = (
    "Its count is {amount} too {way} on every open board, so each board counts twice: once for the "
    "search, with that slip forgiven, and once for the count."
)
_COUNTS_SOMETHING_ELSE = (
    "Its answer is always larger for a farther square, so it searches in the right order but "
    "counts something other than moves. Each board counts twice: once for the search, and once "
    "for the count."
)
_EDGES = (
    "It is right wherever a wall of barriers keeps its moves inside the grid, so look at how it "
    "treats the edges. Each board counts twice: once as it is, and once with such a wall."
)
_RARE_BUG = 'The boards of the score miss its bug, so it loses only the one above, under "{group}".'
_MEMORISED = (
    "It does far better on the check's fixed boards than on others of the same kinds, so it was "
    "marked on the others."
)
_STUB = "It gives one answer whatever the board, so it earns nothing where that is right."
_NO_SEARCH = "It has no loop and no recursion, so it doesn't search, and its guesses earn nothing."
_MAY_REPEAT = re.compile(r"for|while|goto|stream|lambda|->|numpy|scipy|networkx")


@dataclass(frozen=True, eq=False)
class _Try:
    case: Case
    reply: Reply | None  # None if it had hung too often to be asked
    forgiven_moves: int = 0  # an answer that is so much too high is right too

    @property
    def extra_moves(self) -> int | None:
        if self.reply is None or self.reply.answer is None:
            return None
        return self.reply.answer - self.case.expected

    @property
    def is_right(self) -> bool:
        return self.extra_moves in (0, self.forgiven_moves)

    @property
    def answer(self) -> int:
        """Return its number of moves, or -1 if it gave none."""
        if self.reply is None or self.reply.answer is None:
            return -1
        return self.reply.answer

    @property
    def finds_a_path(self) -> bool:
        """There is a path and it says so, whatever it makes of the length."""
        return self.case.expected >= 0 and self.answer >= 0

    @property
    def mishap(self) -> str:
        if self.reply is None:
            return "not tried, after others that took too long"
        if self.reply.ran_away:
            return "too slow"
        if self.reply.ending is Ending.RETURNED:
            return "wrong"
        return "crashed"


Tries = dict[str, list[_Try]]


class _NotRunError(Exception):
    """This machine failed us part of the way, so there can be no score."""


def scored(program: Program, result: Result, right: Sequence[Case]) -> Work[Result]:
    """Add the marks to a result. `right` has the cases that the check saw it get right."""
    marker = _Marker(program, set() if result.failure else set(right))
    try:
        if result.failure:
            return (yield from _scored_failure(marker, result, result.failure))
        return (yield from _scored_pass(marker, result))
    except _NotRunError as error:
        return replace(result, notes=(*result.notes, f"It could not be given a score. {error}"))


def _scored_pass(marker: "_Marker", result: Result) -> Work[Result]:
    """Code that passed can lose marks only for being slow."""
    fixed = yield from groups.fixed(marker.program.rules)
    tries = yield from marker.try_groups(fixed)
    largest = yield from stages.cases(stages.largest, marker.program.rules)
    if result.skipped:
        too_slow = Reply(Ending.OUT_OF_TIME)
        _add_to_large(tries, [_Try(case, too_slow) for case in largest])
    else:
        _add_to_large(tries, [_known_to_be_right(case) for case in largest])
    return replace(result, groups=_marks(tries))


def _scored_failure(marker: "_Marker", result: Result, failure: Failure) -> Work[Result]:
    program = marker.program
    fixed = yield from groups.fixed(program.rules)
    yield from marker.choose_limits(failure, fixed[groups.OPEN][0])
    tries = yield from marker.try_groups(fixed)
    notes = list(result.notes)
    if on_unseen := (yield from _on_unseen_if_memorised(marker, tries)):
        return replace(result, groups=_marks(on_unseen), notes=(*notes, _MEMORISED))
    on_largest = yield from marker.try_largest(tries)
    _add_to_large(tries, on_largest)
    if _is_stub(tries):
        return replace(_without_marks(result, tries, _STUB), is_stub=True)
    if _cannot_search(program.submission):
        return _without_marks(result, tries, _NO_SEARCH)
    if second_chance := (yield from _second_chance(marker, fixed, tries)):
        notes.append(second_chance.why)
        for name, group in second_chance.tries.items():
            tries[name] += group
    if _share_right(tries) == 1:  # a rare bug still costs the board on which it was found
        found = _Try(Case(failure.asked, failure.expected), failure.reply)
        name = _group_of(found.case, tries)
        tries[name].append(found)
        notes.append(_RARE_BUG.format(group=name))
    return replace(result, groups=_marks(tries), notes=tuple(notes))


class _SecondChance(NamedTuple):
    """Every board once more, with one kind of slip forgiven."""

    tries: Tries
    why: str


def _second_chance(marker: "_Marker", fixed: Groups, tries: Tries) -> Work[_SecondChance | None]:
    """Look for a small slip that spoils most answers of a sound search. The first found counts."""
    if (yield from marker.is_spoilt_by_earlier_calls(tries)):
        afresh = yield from marker.try_groups(fixed, fresh=True)
        _add_to_large(afresh, (yield from marker.try_largest(afresh, fresh=True)))
        return _SecondChance(afresh, _REMEMBERS)
    if slip := _constant_slip(tries[groups.OPEN]):
        forgiven = _each_changed(tries, lambda each: replace(each, forgiven_moves=slip))
        way = "high" if slip > 0 else "low"
        return _SecondChance(forgiven, _MISCOUNTS.format(amount=abs(slip), way=way))
    if (yield from marker.has_the_order_but_not_the_count(tries)):
        return _SecondChance(_each_changed(tries, _with_any_count_forgiven), _COUNTS_SOMETHING_ELSE)
    if walled_in := (yield from marker.walled_in_if_that_mends_it(tries)):
        return _SecondChance(walled_in, _EDGES)
    return None


def _each_changed(tries: Tries, change: Callable[[_Try], _Try]) -> Tries:
    return {name: list(map(change, group)) for name, group in tries.items()}


def _constant_slip(tries: list[_Try]) -> int | None:
    """Return the moves by which its answers are too high, if that is the same for them all."""
    slips = {each.extra_moves for each in tries}
    return slips.pop() if len(slips) == 1 else None


def _with_any_count_forgiven(attempt: _Try) -> _Try:
    if attempt.finds_a_path and attempt.extra_moves:
        return replace(attempt, forgiven_moves=attempt.extra_moves)
    return attempt


def _without_marks(result: Result, tries: Tries, why: str) -> Result:
    """A guess is bound to be right on some boards."""
    marks = [_mark(name, group) for name, group in tries.items()]
    marks = [_discounted(mark, mark.right, "since it guesses") for mark in marks]
    notes = (*result.notes, why) if _share_right(tries) else result.notes
    return replace(result, groups=tuple(marks), notes=notes)


def _on_unseen_if_memorised(marker: "_Marker", on_fixed: Tries) -> Work[Tries | None]:
    """Return its tries on boards that it can't have seen, if it does far worse on those."""
    least = _share_right(on_fixed) - _MOST_DROP_ON_UNSEEN
    if least <= 0:
        return None
    program = marker.program
    unseen = yield from groups.unseen(program.rules, program.submission.all_code)
    on_unseen = yield from marker.try_groups(unseen)
    return on_unseen if _share_right(on_unseen) < least else None


class _Marker:
    """Asks a program about the boards of the groups, and doesn't wait long for one that hangs."""

    def __init__(self, program: Program, known: set[Case]) -> None:
        self.program = program
        self._known = known  # it needn't be asked about these
        self._mode = "quiet"
        self._seconds = SECONDS
        self._is_stuck = False  # it always waits for ever, which takes seconds to find out

    def choose_limits(self, failure: Failure, easiest: Case) -> Work[None]:
        """Code that has failed may hang on any board, so it gets less room than a pass does."""
        if failure.reply.ending is Ending.WAITING:
            on_easiest = yield from self.program.run(easiest.board)
            self._is_stuck = on_easiest.ending is Ending.WAITING
        is_python = self.program.submission.language == "python"
        if not self._is_stuck and not (yield from self._is_slow_to_start(easiest)):
            self._mode = "count"
            self._seconds = _SECONDS_FOR_PYTHON if is_python else BRIEF_SECONDS

    def _is_slow_to_start(self, easiest: Case) -> Work[bool]:
        """Code that first builds a large table would use up its steps on every board."""
        counted = yield from self.program.run(easiest.board, BRIEF_SECONDS, "count")
        if not counted.ran_away:
            return False
        uncounted = yield from self.program.run(easiest.board, BRIEF_SECONDS)
        return not uncounted.ran_away and uncounted.answer == easiest.expected

    def try_groups(self, boards: Groups, fresh: bool = False) -> Work[Tries]:
        self.program.forget()
        tries = {}
        for name, cases in boards.items():
            if self._known.issuperset(cases):
                tries[name] = [_known_to_be_right(case) for case in cases]
            else:
                tries[name] = yield from self._ask(cases, fresh)
        return tries

    def _ask(
        self, cases: list[Case], fresh: bool, most_hangs: int = _HANGS_IN_A_ROW
    ) -> Work[list[_Try]]:
        hangs = 0

        def has_hung_enough(_: int, reply: Reply) -> bool:
            nonlocal hangs
            hangs = hangs + 1 if reply.is_endless else 0
            return hangs == most_hangs or reply.ending is Ending.WAITING

        replies: list[Reply] = []
        if not self._is_stuck:
            boards = [case.board for case in cases]
            replies = yield from self.program.run_each(
                boards, self._seconds, has_hung_enough, fresh, self._mode
            )
        if replies and replies[-1].ending is Ending.NOT_RUN:
            raise _NotRunError(replies[-1].message)
        return [_Try(case, reply) for case, reply in zip_longest(cases, replies)]

    def try_largest(self, so_far: Tries, fresh: bool = False) -> Work[list[_Try]]:
        """If it is too slow on any large board, it gets none of the largest."""
        largest = yield from stages.cases(stages.largest, self.program.rules)
        tries = so_far.get(groups.LARGE, [])
        if not _has_hung(tries):
            tries = yield from self._ask(largest, fresh, most_hangs=1)
        if _has_hung(tries):
            return [_Try(case, Reply(Ending.OUT_OF_TIME)) for case in largest]
        return tries

    def is_spoilt_by_earlier_calls(self, tries: Tries) -> Work[bool]:
        if self.program.remembers:
            return True
        misses = [each for each in _all_of(tries) if each.reply and not each.is_right]
        if not misses or _has_hung(misses[:1]):
            return False
        (alone,) = yield from self._ask([misses[0].case], fresh=True)
        return alone.is_right

    def has_the_order_but_not_the_count(self, tries: Tries) -> Work[bool]:
        """Tell a search by layers that counts, say, its dequeues from one such as depth first.

        Only the first gives less for a square one move nearer, and more for one a move farther.
        """
        is_mostly_wrong = _mark(groups.OPEN, tries[groups.OPEN]).share <= _MISCOUNTS_UNDER
        if self.program.rules.corners_only or not is_mostly_wrong:
            return False
        for name, group in tries.items():
            if name == groups.LARGE:  # slow to ask about, and they add no evidence
                continue
            with_a_path = [each for each in group if each.case.expected > 1]
            if not all(each.finds_a_path for each in with_a_path):
                return False
            for each in with_a_path:
                others = yield from self._ask(each.case.nearer_and_farther(), fresh=False)
                in_order = sorted([each, *others], key=lambda attempt: attempt.case.expected)
                if not all(0 <= near.answer < far.answer for near, far in pairwise(in_order)):
                    return False
        return True

    def walled_in_if_that_mends_it(self, tries: Tries) -> Work[Tries | None]:
        """Return its tries inside a wall, if that puts every wrong answer and every crash right.

        One wrong sign in a bound can crash a sound search on nearly every board.
        """
        rules = self.program.rules
        if rules.corners_only or not rules.problem.has_grid:  # no wall could go round the ends
            return None
        misses = [each for each in _all_of(tries) if not each.is_right and not _has_hung([each])]
        if not misses:
            return None
        again: dict[_Try, _Try] = {}
        for batch in (misses[:1], misses[1:]):  # the first rules out most other bugs
            cases = [each.case.walled_in() for each in batch]
            second_tries = yield from self._ask(cases, fresh=False)
            if not all(each.is_right for each in second_tries):
                return None
            again.update(zip(batch, second_tries, strict=True))
        return _each_changed(tries, lambda each: again.get(each, each))


def _known_to_be_right(case: Case) -> _Try:
    return _Try(case, Reply(Ending.RETURNED, case.expected))


def _has_hung(tries: list[_Try]) -> bool:
    return any(each.reply is None or each.reply.ran_away for each in tries)


def _add_to_large(tries: Tries, more: list[_Try]) -> None:
    if groups.LARGE in tries:
        tries[groups.LARGE] += more


def _all_of(tries: Tries) -> list[_Try]:
    return [each for group in tries.values() for each in group]


def _share_right(tries: Tries) -> float:
    every = _all_of(tries)
    return len([each for each in every if each.is_right]) / len(every)


def _is_stub(tries: Tries) -> bool:
    """Starter code returns one thing or raises one error. Code that hangs is at least trying."""
    every = _all_of(tries)
    if _has_hung(every):
        return False
    deeds = {(each.reply.answer, each.reply.message) for each in every if each.reply}
    return len(deeds) == 1


def _cannot_search(submission: Submission) -> bool:
    """Tell a bare formula, where barriers call for a search. Any doubt counts in its favour."""
    if not Rules.of(submission).problem.has_grid or submission.helpers:
        return False
    if _MAY_REPEAT.search(submission.code):
        return False
    functions = LANGUAGES[submission.language or ""].outline(submission.code).functions
    has_other_functions = len(functions) > 1 or submission.code.count("def ") > 1
    calls_itself = any(function.name in function.uses for function in functions)
    return not has_other_functions and not calls_itself


def _group_of(case: Case, tries: Tries) -> str:
    """Return the group in which a board from outside them would best belong."""
    board = case.board
    fitting = {
        groups.NO_PATH: case.expected < 0,
        groups.LONG: min(board.shape) <= 5 and max(board.shape) >= 12,
        groups.LARGE: max(board.shape) >= 18,
        groups.BARRIERS: board.barriers.any(),
    }
    return next((name for name in fitting if fitting[name] and name in tries), groups.OPEN)


def _marks(tries: Tries) -> tuple[GroupMark, ...]:
    marks = {name: _mark(name, group) for name, group in tries.items()}
    if groups.NO_PATH in marks:
        with_a_path = tries.get(groups.BARRIERS) or tries[groups.OPEN]
        marks[groups.NO_PATH] = _without_luck(marks[groups.NO_PATH], with_a_path)
    return tuple(marks.values())


def _mark(name: str, tries: list[_Try]) -> GroupMark:
    mishaps = Counter(each.mishap for each in tries if not each.is_right)
    remark = "; ".join(f"{times} {mishap}" for mishap, times in mishaps.items())
    return GroupMark(name, len(tries) - mishaps.total(), len(tries), remark)


def _without_luck(no_path: GroupMark, with_a_path: list[_Try]) -> GroupMark:
    """To say "no path" earns less, the more often the code also says so where there is one."""
    false_alarms = [each for each in with_a_path if each.reply and each.reply.answer == -1]
    lucky = no_path.right * len(false_alarms) // len(with_a_path)
    return _discounted(no_path, lucky, 'since it also answers "no path" on boards that have one')


def _discounted(mark: GroupMark, lucky: int, why: str) -> GroupMark:
    """Take away right answers that were luck, so that the tally still adds up."""
    if not lucky:
        return mark
    remark = "; ".join(filter(None, [mark.remark, f"{lucky} more only by luck, {why}"]))
    return replace(mark, right=mark.right - lucky, remark=remark)
