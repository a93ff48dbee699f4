"""Gives a checked solution its score, from the points that it earns in each group of boards.

A `Case` is a board with its correct answer, in moves, or -1 for no path. A grading has the result
of each case, by the name of its group. Each correct result in a grading earns a point.

Code with small mistakes gets two results for each board: an exact one, and one that forgives those
mistakes. So it earns 2 points for a correct answer, and 1 if only small mistakes spoil the answer.

The same file must get the same score again, however busy the machine is. So Python is stopped by a
count of its steps, and speed matters only once: whether the code can cross the largest boards.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from game.judge.results import Ending, Failure, GroupScore, Reply, Result
from game.judge.running.calls import SHORT_LIMIT_SECONDS, TIME_LIMIT_SECONDS, fault_in_path
from game.judge.testing import groups, stages
from game.judge.testing.boards import Case
from game.judge.testing.groups import Groups
from game.judge.testing.program import Program
from game.search.work import Work

_HANGS_IN_A_ROW = 3  # then the rest of a group, which are harder still, are not tested
_SECONDS_FOR_PYTHON = 1.0  # its steps run out long before, unless each is very slow
_HARD_CODED_DROP = 0.35  # over three standard deviations of what chance alone can do

_GRADED_TWICE = (
    "A correct answer earns 2 points. An answer that is wrong only because of small mistakes "
    "earns 1 point. One small mistake is to count the moves wrongly, for example from 1 instead "
    "of 0. Another small mistake is to test the edge of the board wrongly, for example with row "
    "<= rows instead of row < rows. Keeping data from an earlier call of your function, such as "
    "the visited set, is a small mistake too. It is also a small mistake to return the path in "
    "reverse order, or without its first or last square."
)
_OFFSET = "On most boards with no barriers, your answer is {amount} too {direction}."
_COUNTS_SOMETHING_ELSE = (
    "Your answers are wrong, but they grow as the destination gets further from the source. "
    "This suggests that your search is correct, but that you count something other than moves. "
    "For example, you may be counting dequeues."
)
_RARE_BUG = (
    "Your code passes all the standard test cases, but it fails on the extra board above. "
    'For your score, that board is counted in the group "{group}". '
    "You lose points only for that board."
)
_HARD_CODED = (
    "Your code was run on the test cases that every student gets, and also on similar new test "
    "cases. It did much worse on the new test cases, so your score comes from the new test cases."
)
_ONE_ANSWER = "Your code gives the same answer on every board, so it earns no points."


@dataclass(frozen=True, eq=False)
class _CaseResult:
    """What the code did on one test case."""

    case: Case
    reply: Reply | None  # None if it had hung too often to be asked
    answer: int | None  # in moves, or -1. It differs from the reply's if a mistake was forgiven

    @property
    def is_correct(self) -> bool:
        return self.answer == self.case.expected_moves

    @property
    def has_hung(self) -> bool:
        return self.reply is None or self.reply.exceeded_a_limit

    @property
    def why_point_is_lost(self) -> str:
        if self.reply is None:
            return "because earlier boards took too long"
        if self.reply.exceeded_a_limit:
            return "for being too slow"
        if self.reply.ending is Ending.RETURNED:
            return "for wrong answers"
        return "for crashes"


_Grading = dict[str, list[_CaseResult]]  # by the name of the group


class _NotRunError(Exception):
    """This machine failed part of the way, so there can be no score."""


def scored(program: Program, result: Result, passed_cases: Sequence[Case]) -> Work[Result]:
    """Add the points to a result. The code is already known to be correct on `passed_cases`."""
    try:
        if result.failure:
            return (yield from _scored_failure(_Grader(program, set()), result, result.failure))
        return (yield from _scored_pass(_Grader(program, set(passed_cases)), result))
    except _NotRunError as error:
        note = f"Your code could not be given a score. {error}"
        return replace(result, notes=(*result.notes, note))


def _scored_pass(grader: "_Grader", result: Result) -> Work[Result]:
    """Score code that passed. It can lose points only for being slow."""
    fixed = yield from groups.fixed(grader.program.rules)
    grading = yield from grader.grade(fixed)
    if groups.LARGE in grading:
        largest = yield from stages.cases(stages.largest, grader.program.rules)
        result_on = _too_slow_result if result.skipped_count else _correct_result
        grading[groups.LARGE] += map(result_on, largest)
    return replace(result, groups=_group_scores(grading))


def _scored_failure(grader: "_Grader", result: Result, failure: Failure) -> Work[Result]:
    """Return `result` with the points for code that failed on some board, and notes on them."""
    standard_cases = yield from groups.fixed(grader.program.rules)
    yield from grader.shorten_time_limit(failure, easiest=standard_cases[groups.OPEN][0])
    exact = yield from grader.grade(standard_cases)
    if groups.LARGE in exact:  # this group also has a few huge boards, which test speed
        has_hung = any(each.has_hung for each in exact[groups.LARGE])
        exact[groups.LARGE] += yield from grader.grade_huge_boards(is_too_slow=has_hung)
    if _always_gives_same_answer(exact):  # such as `return -1`, which is right only by luck
        return replace(result, groups=_zero_scores(exact), notes=(*result.notes, _ONE_ANSWER))

    grading, notes = yield from grader.with_partial_credit(exact)
    grading, notes = yield from _regraded_if_hard_coded(grader, grading, notes)
    if _share_correct(grading) == 1:  # no board here shows the bug, so add the board that did
        failed_case = Case(board=failure.given_board, expected_moves=failure.expected_moves)
        group = _group_of(failed_case, grading)
        grading[group].append(_CaseResult(failed_case, failure.reply, answer=None))
        notes.append(_RARE_BUG.format(group=group))
    return replace(result, groups=_group_scores(grading), notes=(*result.notes, *notes))


def _regraded_if_hard_coded(
    grader: "_Grader", grading: _Grading, notes: list[str]
) -> Work[tuple[_Grading, list[str]]]:
    """Grade the code again on new boards. If it does much worse, return that grading instead.

    Such a drop means that the code has the answers to the standard boards written into it.
    """
    standard_share = _share_correct(grading)
    if standard_share <= _HARD_CODED_DROP:  # the score is too low to drop that far
        return grading, notes
    unseen = yield from groups.unseen(grader.program.rules, grader.program.submission.all_code)
    exact_on_unseen = yield from grader.grade(unseen)
    on_unseen, notes_on_unseen = yield from grader.with_partial_credit(exact_on_unseen)
    if standard_share - _share_correct(on_unseen) > _HARD_CODED_DROP:
        return on_unseen, [*notes_on_unseen, _HARD_CODED]
    return grading, notes


class _Grader:
    """Runs a program on the boards of the groups, and doesn't wait long for one that hangs."""

    def __init__(self, program: Program, known_correct: set[Case]) -> None:
        self.program = program
        self._known_correct = known_correct  # it needn't be run on these again
        self._mode = "quiet"
        self._seconds = TIME_LIMIT_SECONDS
        self._is_always_blocked = False  # as by a sleep or a lock. Each call would waste seconds

    def shorten_time_limit(self, failure: Failure, easiest: Case) -> Work[None]:
        """Tighten the limits, since code that has failed may hang on any board."""
        if failure.reply.ending is Ending.WAITING:
            on_easiest = yield from self.program.run(easiest.board)
            self._is_always_blocked = on_easiest.ending is Ending.WAITING
        is_python = self.program.submission.language == "python"
        if not self._is_always_blocked and not (yield from self._is_slow_to_start(easiest)):
            self._mode = "count"
            self._seconds = _SECONDS_FOR_PYTHON if is_python else SHORT_LIMIT_SECONDS

    def _is_slow_to_start(self, easiest: Case) -> Work[bool]:
        """Tell whether correct code uses up its steps on any board, say by building a table."""
        counted = yield from self.program.run(easiest.board, SHORT_LIMIT_SECONDS, "count")
        if not counted.exceeded_a_limit:
            return False
        uncounted = yield from self.program.run(easiest.board, SHORT_LIMIT_SECONDS)
        return not uncounted.exceeded_a_limit and uncounted.moves == easiest.expected_moves

    def grade(self, cases_by_group: Groups) -> Work[_Grading]:
        """Grade the code with no mistake forgiven. All the calls share one process."""
        self.program.restart()
        grading = {}
        for name, cases in cases_by_group.items():
            if self._known_correct.issuperset(cases):
                grading[name] = [_correct_result(case) for case in cases]
            else:
                grading[name] = yield from self._run(cases)
        return grading

    def grade_huge_boards(self, is_too_slow: bool) -> Work[list[_CaseResult]]:
        """Grade the largest boards. Code that is too slow on any large board gets none of them."""
        largest = yield from stages.cases(stages.largest, self.program.rules)
        if not is_too_slow:
            on_largest = yield from self._run(largest, max_hangs=1)
            if not any(each.has_hung for each in on_largest):
                return on_largest
        return [_too_slow_result(case) for case in largest]

    def with_partial_credit(self, exact: _Grading) -> Work[tuple[_Grading, list[str]]]:
        """Add results that forgive small mistakes, if they earn more, and return notes on them."""
        rerun = yield from self._with_wrong_cases_rerun(exact)
        forgiven, notes = yield from self._with_counting_corrected(rerun)
        if _share_correct(forgiven) <= _share_correct(exact):
            return exact, []
        return {name: exact[name] + forgiven[name] for name in exact}, [*notes, _GRADED_TWICE]

    def _with_wrong_cases_rerun(self, exact: _Grading) -> Work[_Grading]:
        grading = {}
        for name, group in exact.items():
            wrong = [each for each in group if not each.is_correct]
            if not self.program.keeps_data_between_calls:  # then a hang would only repeat
                wrong = [each for each in wrong if not each.has_hung]
            again = yield from self._run_forgivingly([each.case for each in wrong])
            replacements = dict(zip(wrong, again, strict=True))
            grading[name] = [replacements.get(each, each) for each in group]
        return grading

    def _with_counting_corrected(self, grading: _Grading) -> Work[tuple[_Grading, list[str]]]:
        """Correct the answers if the code counts moves wrongly, with a note on how it counts."""
        offset = _usual_offset(grading[groups.OPEN])
        if offset:
            corrected = {name: _without_offset(group, offset) for name, group in grading.items()}
            note = _OFFSET.format(amount=abs(offset), direction="high" if offset > 0 else "low")
            return corrected, [note]
        if offset is None and (yield from self._answers_grow_with_distance(grading)):
            corrected = {name: _with_any_count_accepted(group) for name, group in grading.items()}
            return corrected, [_COUNTS_SOMETHING_ELSE]
        return grading, []

    def _run_forgivingly(self, cases: list[Case]) -> Work[list[_CaseResult]]:
        """Run the cases so that small mistakes do no harm, and return their results.

        The code is loaded again for each, so it keeps no data. A border of barriers keeps every
        move inside the grid, however the code tests the edges. A path that is backwards or lacks an
        end is repaired.
        """
        rules = self.program.rules
        # If the path must go from corner to corner, a border would move its ends.
        if rules.problem.is_given_grid and not rules.corners_only:
            results = yield from self._run([case.walled_in() for case in cases], fresh=True)
        else:
            results = yield from self._run(cases, fresh=True)
        return [
            _CaseResult(case, result.reply, _repaired_answer(result))
            for case, result in zip(cases, results, strict=True)
        ]

    def _answers_grow_with_distance(self, grading: _Grading) -> Work[bool]:
        """Tell whether the answer always grows when the destination is one move farther away.

        If it does, the code is a BFS that counts the wrong thing, such as its dequeues.
        """
        if self.program.rules.corners_only:  # the destination can't be moved
            return False
        left_out = (groups.NO_PATH, groups.LARGE)  # these have no distance, or take too long
        results = [each for name in grading if name not in left_out for each in grading[name]]
        for result in results:
            if result.answer is None:  # it crashed or hung
                return False
            # Run the same board with the destination one move nearer, and one move farther.
            others = yield from self._run_forgivingly(result.case.nearer_and_farther())
            nearest_first = sorted([result, *others], key=lambda each: each.case.expected_moves)
            answers = [-1 if each.answer is None else each.answer for each in nearest_first]
            if not all(0 <= nearer < farther for nearer, farther in pairwise(answers)):
                return False  # an answer did not grow, or was "no path"
        return True

    def _run(
        self, cases: list[Case], fresh: bool = False, max_hangs: int = _HANGS_IN_A_ROW
    ) -> Work[list[_CaseResult]]:
        """Return a result for each case. With `fresh`, the code is loaded again for each.

        Stop once the code has failed to end on `max_hangs` cases in a row, or at once if it is
        blocked, as by a sleep. Raises _NotRunError if this machine can't run the code.
        """
        if self._is_always_blocked:  # even on the easiest board, so don't run it again
            return [_CaseResult(case, reply=None, answer=None) for case in cases]
        hangs = 0  # in a row

        def should_stop(_index: int, reply: Reply) -> bool:
            nonlocal hangs
            hangs = hangs + 1 if reply.is_endless else 0
            return hangs == max_hangs or reply.ending is Ending.WAITING  # WAITING means blocked

        boards = [case.board for case in cases]
        replies = yield from self.program.run_each(
            boards, self._seconds, stop=should_stop, fresh=fresh, mode=self._mode
        )
        if replies and replies[-1].ending is Ending.NOT_RUN:
            raise _NotRunError(replies[-1].message)
        return [
            _CaseResult(case, reply, reply.moves if reply else None)
            for case, reply in zip_longest(cases, replies)  # a case that was not run gets None
        ]


def _repaired_answer(result: _CaseResult) -> int | None:
    """Return the answer in moves, forgiving a path that is backwards or lacks its ends."""
    if not result.reply or not result.reply.path:
        return result.answer
    board = result.case.board
    for in_order in result.reply.path, result.reply.path[::-1]:
        whole = list(in_order)
        if whole[0] != board.source:
            whole.insert(0, board.source)
        if whole[-1] != board.destination:
            whole.append(board.destination)
        if fault_in_path(whole, board) is None:
            return len(whole) - 1  # a path has one move fewer than it has squares
    return None  # the path is illegal


def _usual_offset(results: list[_CaseResult]) -> int | None:
    """Return the moves by which over half of the answers are too high, if there is such a number.

    It is 1 for the usual off-by-one error, and 0 for code that counts correctly.
    """
    offsets = [
        each.answer - each.case.expected_moves for each in results if each.answer is not None
    ]
    for offset, times in Counter(offsets).items():
        if 2 * times > len(results):
            return offset
    return None


def _without_offset(results: list[_CaseResult], offset: int) -> list[_CaseResult]:
    """Subtract `offset` from each answer, apart from the answer "no path"."""
    corrected = []
    for result in results:
        if result.answer is not None and result.answer != -1:
            result = replace(result, answer=result.answer - offset)
        corrected.append(result)
    return corrected


def _with_any_count_accepted(results: list[_CaseResult]) -> list[_CaseResult]:
    """Accept any number of moves as the answer, wherever there is a path."""
    accepted = []
    for result in results:
        finds_a_path = result.answer is not None and result.answer >= 0
        if finds_a_path and result.case.expected_moves >= 0:
            result = replace(result, answer=result.case.expected_moves)
        accepted.append(result)
    return accepted


def _correct_result(case: Case) -> _CaseResult:
    return _CaseResult(case, Reply(Ending.RETURNED, case.expected_moves), case.expected_moves)


def _too_slow_result(case: Case) -> _CaseResult:
    return _CaseResult(case, Reply(Ending.OUT_OF_TIME), None)


def _share_correct(grading: _Grading) -> float:
    are_correct = [each.is_correct for group in grading.values() for each in group]
    return sum(are_correct) / len(are_correct)


def _always_gives_same_answer(grading: _Grading) -> bool:
    answers = {each.answer for group in grading.values() for each in group}
    return len(answers) == 1 and None not in answers


def _group_of(case: Case, grading: _Grading) -> str:
    """Return the group in which a board from outside the groups would best belong."""
    board = case.board
    fits = {
        groups.NO_PATH: case.expected_moves < 0,
        groups.LONG: min(board.shape) <= 5 and max(board.shape) >= 12,
        groups.LARGE: max(board.shape) >= 18,
        groups.BARRIERS: board.barriers.any(),
    }
    return next((name for name in fits if fits[name] and name in grading), groups.OPEN)


def _group_scores(grading: _Grading) -> tuple[GroupScore, ...]:
    """Add up each group. "No path" earns less, the more often the code also says so wrongly."""
    scores = {name: _group_score(name, group) for name, group in grading.items()}
    if no_path := scores.get(groups.NO_PATH):
        with_a_path = grading.get(groups.BARRIERS) or grading[groups.OPEN]
        false_alarms = [each for each in with_a_path if each.answer == -1]
        lucky_points = no_path.points * len(false_alarms) // len(with_a_path)
        why = 'because your code also answers "no path" on boards that have a path'
        scores[groups.NO_PATH] = _without_points(no_path, lucky_points, why)
    return tuple(scores.values())


def _zero_scores(grading: _Grading) -> tuple[GroupScore, ...]:
    scores = [_group_score(name, group) for name, group in grading.items()]
    why = "because your answer is the same on every board"
    return tuple(_without_points(score, score.points, why) for score in scores)


def _group_score(name: str, results: list[_CaseResult]) -> GroupScore:
    failures = Counter(each.why_point_is_lost for each in results if not each.is_correct)
    remark = "; ".join(f"{points} lost {why}" for why, points in failures.items())
    return GroupScore(name, len(results) - failures.total(), len(results), remark)


def _without_points(score: GroupScore, lucky: int, why: str) -> GroupScore:
    """Take away `lucky` points, and add them to the remark so that the numbers add up."""
    if not lucky:
        return score
    remark = "; ".join(filter(None, [score.remark, f"{lucky} lost {why}"]))
    return replace(score, points=score.points - lucky, remark=remark)
