"""A score is the share of each group's boards that is right, and is the same every time."""

import re
from dataclasses import replace

import numpy as np
import pytest

from game import judge
from game.judge.testing import boards, groups, stages
from game.search.work import finish
from tests.judge.helpers import (
    CPP,
    JAVA,
    PYTHON,
    answers_take_no_time,  # noqa: F401
    changed,
    checked,
    doing,
    few_boards,  # noqa: F401
    graded,
    needs_cpp,
    needs_java,
    problem_of,
    unexplained,  # noqa: F401
)
from tests.judge.test_problems import CALL, ROUTE
from tests.oracle import truth_of

pytestmark = pytest.mark.usefixtures("unexplained")

LINTCODE = judge.load_problem("lintcode-611")
RULES = boards.Rules(LINTCODE)

FROM_ONE = "source.y, 0)", "source.y, 1)"
DEQUEUES = "return far", "return len(seen) - len(queue) - 1"
PAST_THE_EDGE = "r < len(grid)", "r <= len(grid)"
KEEPS_VISITED = "destination):", "destination, seen=set()):", "seen = {", "seen |= {"

# Each has its code, and the least and the most that it should score.
BUGS = {
    "one sign": (changed(PYTHON, "(-2, -1)]", "(-2, 1)]"), 60, 90),
    "no -1": (changed(PYTHON, "return -1", "pass"), 83, 83),
    "square boards only": (changed(PYTHON, "len(grid[0])", "len(grid)"), 40, 75),
    "depth first": (changed(PYTHON, "popleft", "pop"), 20, 50),
    "ignores barriers": (changed(PYTHON, " and not grid[r][c]", ""), 17, 25),
    "counts from one": (changed(PYTHON, *FROM_ONE), 58, 58),
    "counts two short": (changed(PYTHON, "return far", "return far - 2"), 58, 58),
    "one too high, even for no path": (
        changed(PYTHON, "return far", "return far + 1", "return -1", "return 0"),
        50,
        50,
    ),
    "counts from one, and ignores barriers": (
        changed(PYTHON, *FROM_ONE, " and not grid[r][c]", ""),
        8,
        16,
    ),
    "counts its dequeues": (changed(PYTHON, *DEQUEUES), 58, 62),
    "adds two a move": (changed(PYTHON, "far + 1", "far + 2"), 58, 58),
    "adds two a move, and ignores barriers": (
        changed(PYTHON, "far + 1", "far + 2", " and not grid[r][c]", ""),
        0,
        16,
    ),
    "<= in a bound": (changed(PYTHON, *PAST_THE_EDGE), 50, 62),
    "0 < in a bound": (changed(PYTHON, "0 <= r", "0 < r", "0 <= c", "0 < c"), 70, 85),
    "no lower bound": (changed(PYTHON, "0 <= r", "r", "0 <= c", "c"), 60, 80),
    "counts from one, and <= in a bound": (changed(PYTHON, *FROM_ONE, *PAST_THE_EDGE), 50, 55),
    "counts its dequeues, and <= in a bound": (changed(PYTHON, *DEQUEUES, *PAST_THE_EDGE), 50, 55),
    "counts from one, <= in a bound, and keeps its visited set": (
        changed(PYTHON, *FROM_ONE, *PAST_THE_EDGE, *KEEPS_VISITED),
        50,
        55,
    ),
    "counts from one, and one sign": (changed(PYTHON, *FROM_ONE, "(-2, -1)]", "(-2, 1)]"), 40, 55),
    "<= in a bound, and depth first": (
        changed(PYTHON, *PAST_THE_EDGE, "popleft", "pop"),
        0,
        15,
    ),
    "always no path": (doing("return -1"), 0, 0),
    "a formula": (doing("return (abs(source.x - destination.x) + 3) // 2"), 0, 10),
    "always three": (doing("return 3"), 0, 0),
    "no path wherever there are barriers": (doing("return -any(any(row) for row in grid)"), 0, 0),
}


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_costs_what_it_spoils(tmp_path, bug):
    code, least, most = BUGS[bug]
    result = graded(tmp_path, code, problem=LINTCODE)
    assert least <= result.score <= most
    for group in result.groups:
        others = sum(map(int, re.findall(r"\d+", group.remark)))
        assert group.points + others == group.max_points, "the tally should add up"


@pytest.mark.parametrize(
    ("edits", "score"),
    [
        (("return far", "return far[::-1]"), 58),
        (("return far", "return far[1:]"), 58),
        (("return far", "return far[:-1]"), 58),
        (("return far", "return far[1:-1][::-1]", *PAST_THE_EDGE), 50),
        (("return far", "return far[::2]"), 17),
    ],
)
def test_a_path_that_is_backwards_or_lacks_an_end_is_a_small_mistake(tmp_path, edits, score):
    problem = problem_of(tmp_path, CALL + 'returns = "path"')
    result = graded(tmp_path, changed(ROUTE, *edits), problem=problem)
    assert result.score == pytest.approx(score, abs=4)


def test_the_words_in_the_code_do_not_change_the_score(tmp_path):
    formula = BUGS["a formula"][0]
    plain = graded(tmp_path, formula, problem=LINTCODE)
    assert graded(tmp_path, f"{formula}# for while\n", problem=LINTCODE).groups == plain.groups


@pytest.mark.parametrize("extra_moves", [0, 2, 4, 6])
def test_code_that_ignores_where_the_barriers_are_stays_below_two_small_mistakes(
    tmp_path, extra_moves
):
    guess = f"return far + {extra_moves} * any(map(any, grid))"
    code = changed(BUGS["ignores barriers"][0], "return far", guess)
    assert graded(tmp_path, code, problem=LINTCODE).score < 45


def test_a_search_that_never_finds_the_destination_is_not_taken_for_a_starter(tmp_path):
    result = graded(tmp_path, changed(PYTHON, "(row, col) ==", "[row, col] =="))
    assert (result.score, result.is_unstarted) == (0, False)
    assert "guess" not in " ".join([*result.notes, *(group.remark for group in result.groups)])


def test_an_off_by_one_error_is_explained(tmp_path):
    result = graded(tmp_path, BUGS["counts from one"][0], problem=LINTCODE)
    assert "1 too high" in result.notes[-2] and "earns 2 points" in result.notes[-1]


def test_boards_count_twice_only_where_there_is_a_small_mistake(tmp_path):
    def has_the_note(bug):
        result = graded(tmp_path, BUGS[bug][0], problem=LINTCODE)
        return any("earns 2 points" in note for note in result.notes)

    assert has_the_note("<= in a bound")
    assert not has_the_note("one sign") and not has_the_note("depth first")


def test_a_wrong_count_is_forgiven_only_in_a_search_that_has_the_right_order(tmp_path):
    def has_the_note(bug):
        result = graded(tmp_path, BUGS[bug][0], problem=LINTCODE)
        return any("your search is correct" in note for note in result.notes)

    assert has_the_note("counts its dequeues")
    assert not has_the_note("depth first")
    assert not has_the_note("adds two a move, and ignores barriers")


def test_code_that_keeps_state_has_every_board_twice(tmp_path):
    code = changed(PYTHON, *KEEPS_VISITED)
    result = graded(tmp_path, code, problem=LINTCODE)
    assert [group.max_points for group in result.groups] == [40, 40, 40, 40, 40, 16]


def test_the_score_is_worked_out_only_when_asked_for(tmp_path):
    assert checked(tmp_path, BUGS["one sign"][0]).score is None


@pytest.mark.usefixtures("answers_take_no_time")
def test_a_bug_that_no_group_shows_still_costs_a_point(tmp_path):
    result = graded(tmp_path, changed(PYTHON, "return far", "return far + (len(grid) == 2)"))
    assert (result.verdict, result.score) == ("wrong", 99)
    assert (result.groups[0].points, result.groups[0].max_points) == (20, 21)
    assert 'counted in the group "Open boards"' in result.notes[-1]


@pytest.mark.parametrize("name", ["lintcode-611", "lintcode-630", "binary-matrix", "binary-maze"])
def test_each_board_needs_what_its_group_is_named_for(name):
    fixed = finish(groups.fixed(boards.Rules(judge.load_problem(name))))

    def when_open(case):
        return truth_of(replace(case.board, barriers=np.zeros_like(case.board.barriers))).distance

    assert all(case.expected_moves == when_open(case) >= 2 for case in fixed[groups.OPEN])
    for group in groups.BARRIERS, groups.LONG, groups.LARGE:
        assert all(case.expected_moves > when_open(case) for case in fixed.get(group, []))
    assert all(case.expected_moves >= when_open(case) + 2 for case in fixed[groups.DETOURS])
    assert all(case.expected_moves == -1 < when_open(case) for case in fixed[groups.NO_PATH])


@pytest.mark.usefixtures("few_boards", "answers_take_no_time")
def test_a_table_of_answers_fails(tmp_path):
    cases = groups.all_of(finish(groups.fixed(RULES)))
    for stage in (*stages.STAGES, stages.largest):
        cases += finish(stages.cases(stage, RULES))
    table = {}
    for case in cases:
        grid = tuple(map(tuple, case.board.barriers.tolist()))
        table[hash((grid, *case.board.source, *case.board.destination))] = case.expected_moves
    key = "(tuple(map(tuple, grid)), source.x, source.y, destination.x, destination.y)"
    code = f"TABLE = {table}\n" + doing(f"return TABLE.get(hash({key}), 3)")
    result = graded(tmp_path, code, problem=LINTCODE)
    assert result.board_count > len(cases) / 2, "it should be right on the fixed boards"
    assert result.verdict == "wrong" and result.score < 20
    assert checked(tmp_path, code, problem=LINTCODE).verdict == "wrong"


@pytest.mark.slow
@pytest.mark.parametrize("has_helper", [False, True])
def test_a_runaway_search_gets_one_score_on_a_machine_of_any_speed(tmp_path, has_helper):
    """The second is the first with work added that takes time but no steps."""
    forgetful = changed(PYTHON, "seen.add((r, c))", "pass")
    scores = []
    for code in forgetful, changed(forgetful, "popleft()", "popleft(); sum(range(200))"):
        if has_helper:
            (tmp_path / "search.py").write_text(code)
            call = "return search.Solution().shortestPath(grid, source, destination)"
            code = "import search  # it reads source.x\n" + doing(call)
        result = graded(tmp_path, code, problem=LINTCODE)
        scores.append(result.groups)
    assert scores[0] == scores[1] and 20 < result.score < 50


@pytest.mark.slow
def test_code_that_first_builds_a_table_is_not_stopped_by_the_count_of_steps(tmp_path):
    slow_start = "        for _ in range(250_000): pass\n        queue = "
    code = changed(BUGS["no -1"][0], "        queue = ", slow_start)
    assert graded(tmp_path, code).score == 83


@pytest.mark.usefixtures("few_boards")
@pytest.mark.parametrize("statement", ["print(seen)", "import pprint; pprint.pprint(seen)"])
def test_printing_costs_nothing_and_is_pointed_out(tmp_path, statement):
    result = graded(tmp_path, changed(PYTHON, "popleft()", f"popleft(); {statement}"))
    assert result.score == 100 and result.notes[0].startswith("Your code prints a lot")


@needs_cpp
@pytest.mark.slow
def test_one_bug_gets_one_score_in_any_language(tmp_path):
    in_python = graded(tmp_path, BUGS["ignores barriers"][0])
    forgets = "for (auto &row : grid) row.assign(row.size(), false); int rows ="
    assert graded(tmp_path, changed(CPP, "int rows =", forgets), "a.cpp").groups == in_python.groups


@needs_java
@pytest.mark.slow
def test_a_runaway_search_in_java_gets_the_same_score_again(tmp_path):
    code = changed(JAVA, "grid[r][c] = true;", "")
    first, second = (graded(tmp_path, code, "A.java") for _ in range(2))
    assert first.groups == second.groups and 30 < first.score < 80
