"""Right code passes. Wrong code gets a small, true failure, and a fair score."""

import subprocess
import sys

import pytest

from game import judge
from game.board import MOVE_SETS, Board
from game.judge import Problem
from game.judge.grading.reports import as_json, as_page
from game.judge.problems import bundled_problems
from game.judge.results import BlockedSource, Failure
from game.judge.testing import boards, groups, stages
from game.search.work import finish
from tests.judge.helpers import (
    CORNERS,
    CPP,
    CPP_COMPILER,
    CPP_MARKS,
    JAVA,
    JAVA_MARKS,
    PYTHON,
    TABLE,
    answers_take_no_time,  # noqa: F401
    changed,
    checked,
    doing,
    few_boards,  # noqa: F401
    found,
    graded,
    needs_cpp,
    program_of,
    replies,
    unexplained,  # noqa: F401
)
from tests.judge.solutions import MATRIX, MAZE, STEPS
from tests.oracle import truth_of

pytestmark = pytest.mark.usefixtures("unexplained")

LOOPS = "    for c in range(len(grid[0])):\n        for r in range(len(grid)):"
BY_ROWS = "    for r in range(len(grid)):\n        for c in range(len(grid[0])):"
KEYED = ("(r, c) not", "KEY not", "add((r, c))", "add(KEY)", "{(source.x, source.y)}", "set()")


# The code, its verdict, and the most squares that its failure needs.
BUGS = {
    "missing move": (changed(PYTHON, "(2, -1), ", ""), "wrong", 6),
    "no barriers": (changed(PYTHON, " and not grid[r][c]", ""), "wrong", 9),
    "no bounds": (changed(PYTHON, "c < len(grid[0])", "c"), "crashed", 3),
    "depth cap": (
        changed(PYTHON, "if (r, c)", "if far < len(grid + grid[0]) and (r, c)"),
        "wrong",
        20,
    ),
    "stays near": (
        changed(PYTHON, "if (r, c)", "if r < max(source.x, destination.x) + 20 and (r, c)"),
        "wrong",
        400,
    ),
    "string key": (changed(PYTHON, *KEYED, "KEY", "f'{r}{c}'"), "wrong", 150),
    "key": (changed(PYTHON, *KEYED, "KEY", "r * 100 + c"), "wrong", 400),
    "mixed key": (changed(PYTHON, *KEYED, "KEY", "31 * r + 17 * c"), "wrong", 800),
    "no visited": (changed(PYTHON, "seen.add((r, c))", "pass"), "too-slow", 9),
    "late marking": (
        changed(PYTHON, "seen.add((r, c))", "pass", "popleft()", "popleft(); seen.add((row, col))"),
        *("too-slow", 1600),
    ),
    "by rows": (changed(TABLE, LOOPS, BY_ROWS), "wrong", 12),
    "blocked start": (changed(MATRIX, "grid[0][0] == 1 or ", ""), "wrong", 4),
    "counts from 0": (changed(STEPS, "1 <= a <= N", "0 <= a < N"), "wrong", 9),
    "never goes up": (changed(MAZE, "(r - 1, c), ", ""), "wrong", 2),
}
SLOW_BUGS = ("key", "mixed key", "no visited", "late marking", "stays near", "string key")


@pytest.mark.parametrize(
    "bug", [pytest.param(bug, marks=[pytest.mark.slow] * (bug in SLOW_BUGS)) for bug in BUGS]
)
@pytest.mark.usefixtures("answers_take_no_time")
@pytest.mark.slow
def test_a_bug(tmp_path, monkeypatch, bug):
    code, verdict, max_squares = BUGS[bug]
    monkeypatch.setattr(stages, "STAGES", stages.STAGES[: 4 if bug in SLOW_BUGS else 3])
    result = checked(tmp_path, code)
    failure = result.failure
    assert result.verdict == verdict
    assert failure.board.barriers.size <= max_squares
    assert failure.reply.moves != failure.expected_moves == truth_of(failure.board).distance


@pytest.mark.usefixtures("answers_take_no_time")
def test_one_bug_costs_one_group_and_what_it_printed_there_is_kept(tmp_path):
    result = graded(tmp_path, changed(PYTHON, "return -1", "print('stuck at', row, '\\x1b')"))
    assert [group.name for group in result.groups if group.share < 1] == ["No path"]
    assert (result.score, result.failure.printed) == (83, "stuck at 0 ?")


@pytest.mark.parametrize(
    ("code", "name"),
    [
        (PYTHON, "a.py"),
        (TABLE, "a.py"),
        pytest.param(JAVA, "A.java", marks=JAVA_MARKS),
        pytest.param(CPP, "a.cpp", marks=CPP_MARKS),
    ],
    ids=["611", "630", "java", "cpp"],
)
@pytest.mark.usefixtures("answers_take_no_time")
def test_right_code_passes_and_progress_never_goes_back(tmp_path, code, name):
    work, shares = judge.check(found(tmp_path, code, name)[0], with_score=True), []
    with pytest.raises(StopIteration) as stop:
        while True:
            shares.append(next(work))
    result = stop.value.value
    assert (result.verdict, result.failure, result.notes) == ("passed", None, ())
    assert (result.board_count > 1500, result.skipped_count, result.score) == (True, 0, 100)
    assert shares == sorted(shares) and shares[0] >= 0 and 0.8 <= shares[-1] <= 1


OWN = [Problem("own", "f", ("grid",), moves=moves) for moves in MOVE_SETS.values()]


@pytest.mark.parametrize("problem", [*bundled_problems().values(), *OWN], ids=lambda p: p.name)
def test_the_boards_are_fair_and_their_answers_true(problem):
    rules = boards.Rules(problem)
    cases = [case for stage in stages.STAGES[:3] for case in finish(stages.cases(stage, rules))]
    fixed = finish(groups.fixed(rules))
    assert {groups.OPEN, groups.NO_PATH} <= set(fixed)
    cases += groups.all_of(fixed) + finish(stages.cases(stages.largest, rules)) * 5
    cases = [case for case in cases if not isinstance(case.board, BlockedSource)]
    assert all(case.expected_moves == truth_of(case.board).distance for case in cases[::5])
    for board in (case.board for case in cases):
        assert problem.why_not(board) is None
        if problem.name != "binary-matrix":
            assert board.source != board.destination or not problem.is_bundled
            assert board.is_open(board.destination) or problem.name == "lintcode-630"


@pytest.mark.usefixtures("few_boards")
def test_what_accepted_solutions_differ_on_is_only_a_note(tmp_path):
    result = checked(tmp_path, changed(PYTHON, "return far", "return far or -1"))
    assert result.verdict == "passed"
    assert "destination are the same square, your code returns -1" in result.notes[0]


@pytest.mark.usefixtures("few_boards")
def test_code_that_is_right_only_once_is_wrong_and_both_calls_are_shown(tmp_path):
    code = changed(PYTHON, "destination):", "destination, seen=set()):", "seen = ", "seen |= ")
    result = graded(tmp_path, code)
    (first,) = result.failure.earlier_boards
    assert result.verdict == "wrong" and 50 <= result.score <= 60
    with program_of(tmp_path, code) as program:
        one, two = finish(program.run_each([first, result.failure.board], 2))
    assert one.moves == truth_of(first).distance and two.moves != result.failure.expected_moves
    page = "\n".join(as_page(result))
    assert "The first call" in page and "The second call" in page


def can_zero_variables():
    words = [CPP_COMPILER, "-ftrivial-auto-var-init=zero", "-fsyntax-only", "-xc++", "-"]
    return subprocess.run(words, input=b"", capture_output=True).returncode == 0


@needs_cpp
@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "remembers"),
    [
        ("static bool seen[30][30];", True),
        ("bool seen[30][30];", False),
        ("unique_ptr<bool[][30]> seen(new bool[90][30]);", False),
    ],
)
@pytest.mark.usefixtures("few_boards")
def test_an_array_that_was_never_set_is_not_taken_for_a_memory(tmp_path, table, remembers):
    if not remembers and not can_zero_variables():
        pytest.skip("needs GCC 12 or clang 16")
    code = changed(
        CPP,
        *("int rows =", f"{table} int rows ="),
        *("if (!grid[r][c])", "if (!grid[r][c] && !seen[r][c])"),
        *("grid[r][c] = true", "seen[r][c] = true"),
    )
    result = checked(tmp_path, code, "a.cpp")
    assert (result.verdict, bool(result.failure.earlier_boards)) == ("wrong", remembers)


@pytest.mark.parametrize(
    ("guard", "grid"),
    [
        ("if n == 1: return 1\n        if grid[0][0] or", [[1]]),
        ("if", [[1, 0], [0, 0]]),
    ],
)
def test_a_blocked_source_is_tried_and_is_shown_as_it_was_given(tmp_path, guard, grid):
    result = checked(tmp_path, changed(MATRIX, "if grid[0][0] == 1 or", guard))
    failure = as_json(result)["failure"]
    assert (failure["grid"], failure["source"], failure["expected"]) == (grid, (0, 0), -1)
    assert "because (0,0) is a barrier" in failure["message"]
    assert "source is at (0,0), shown as S" in "".join(as_page(result))


@pytest.mark.parametrize(("side", "is_endless"), [(3, True), (20, False)])
def test_only_a_tiny_board_shows_that_code_never_ends(side, is_endless):
    stopped = judge.Reply(judge.Ending.OUT_OF_TIME, message="Stopped.")
    assert ("never ends" in Failure(Board.empty(side, side), 4, stopped).message) == is_endless


@pytest.mark.slow
def test_right_but_quadratic_code_passes_without_a_full_score(tmp_path):
    code = changed(PYTHON, "{(source.x, source.y)}", "[(source.x, source.y)]", ".add(", ".append(")
    result = graded(tmp_path, code)
    assert result.verdict == "passed" and result.skipped_count and result.score == 96
    assert result.notes[0].startswith("Your code is slow")


@pytest.mark.slow
@pytest.mark.usefixtures("answers_take_no_time")
def test_a_board_that_stalls_only_once_does_not_end_the_growing_boards(tmp_path, monkeypatch):
    run_each, stalled = judge.Program.run_each, []

    def stalling(program, boards, *how, **more):
        if boards[0].shape == (14, 14) and not stalled:
            stalled.append(boards[0])
            return [judge.Reply(judge.Ending.OUT_OF_TIME)]
        return (yield from run_each(program, boards, *how, **more))

    monkeypatch.setattr(judge.Program, "run_each", stalling)
    code = changed(PYTHON, "return far", "return far + (len(grid) == len(grid[0]) == 33)")
    assert checked(tmp_path, code).verdict == "wrong" and stalled


@pytest.mark.slow
@pytest.mark.usefixtures("answers_take_no_time")
def test_a_hang_on_large_boards_alone_is_too_slow(tmp_path):
    code = changed(
        PYTHON, "        seen = ", "        while len(grid) > 500: pass\n        seen = "
    )
    result = checked(tmp_path, code)
    assert (result.verdict, result.line) == ("too-slow", None)


@pytest.mark.slow
def test_deep_recursion_is_allowed_and_endless_recursion_is_not(tmp_path):
    body = "down = lambda n: down(n - 1) if n else 4\nreturn down(DEPTH)"
    (deep,) = replies(tmp_path, doing(body.replace("DEPTH", "20000")), seconds=60)
    (endless,) = replies(tmp_path, doing(body.replace("DEPTH", "-1")), seconds=60)
    assert (deep.moves, endless.ending) == (4, judge.Ending.TOO_DEEP)


@pytest.mark.parametrize(
    ("code", "name", "verdict", "line"),
    [
        (changed(PYTHON, "far + 1", "far + "), "a.py", "unreadable", 14),
        (changed(PYTHON, "return far", "return far\n    return 0"), "a.py", "unreadable", 10),
        pytest.param(changed(JAVA, "poll", "pol"), "A.java", "unreadable", 6, marks=JAVA_MARKS),
        pytest.param(changed(JAVA, "c < 0 ||", ""), "A.java", "crashed", 12, marks=JAVA_MARKS),
        pytest.param(changed(JAVA, "poll", "peek"), "A.java", "too-slow", None, marks=JAVA_MARKS),
        pytest.param(changed(CPP, "pop()", "pop(1)"), "a.cpp", "unreadable", 9, marks=CPP_MARKS),
        pytest.param(changed(CPP, ">= cols", "> cols"), "a.cpp", "crashed", 15, marks=CPP_MARKS),
        pytest.param(
            changed(CPP, "waiting.pop();", ""), "a.cpp", "too-slow", None, marks=CPP_MARKS
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_fault_is_given_at_the_line_of_their_own_file(tmp_path, code, name, verdict, line):
    (reply,) = replies(tmp_path, code, name, seconds=0.3 if verdict == "too-slow" else 60)
    assert reply.verdict(4) == verdict
    assert reply.line == line if line else 5 <= reply.line <= 16


CPP_FAULTS = """\
int down(int n) { return down(n + 1) + 1; }
int shortestPath2(vector<vector<bool>> &grid) {
    vector<int> table(1);
    cout << "rows: " << grid.size() << endl, printf("and %d", 7);
    if (grid.size() == 2) return down(0);
    if (grid.size() == 3) return table.at(5);
    if (grid.size() == 4) return table[5];
    return grid[0][5];
}
"""


@needs_cpp
@pytest.mark.slow
def test_cpp_faults_have_the_same_names_with_any_library(tmp_path):
    with program_of(tmp_path, CPP_FAULTS, "a.cpp") as program:
        deep, thrown, *out_of_range = (finish(program.run(Board.empty(n, n))) for n in range(2, 6))
        assert finish(program.run(CORNERS, mode="print")).printed == "rows: 5\nand 7"
    assert deep.ending is judge.Ending.TOO_DEEP
    assert thrown.message.startswith("Your code threw std::out_of_range")
    assert [reply.ending for reply in out_of_range] == [judge.Ending.CRASHED] * 2
    if sys.platform == "linux":
        assert [reply.line for reply in (deep, thrown, *out_of_range)] == [1, 6, 7, 8]


@needs_cpp
@pytest.mark.slow
def test_an_extension_of_gcc_is_never_held_against_the_code(tmp_path):
    code = "int shortestPath2(vector<vector<bool>> g) { int f[g.size()] = {0}; return 4 + f[0]; }"
    (reply,) = replies(tmp_path, code, "a.cpp")
    assert reply.moves == 4 or (reply.verdict(4) == "not-run" and "clang" in reply.message)


@pytest.mark.skipif(sys.platform == "win32", reason="the compiler is a shell script")
def test_an_old_compiler_is_named(tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    said = "whole.cpp:9:20: fatal error: optional: No such file or directory"
    (tmp_path / "bin/g++").write_text(f"#!/bin/sh\necho '{said}'\nexit 1")
    (tmp_path / "bin/g++").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    result = checked(tmp_path, CPP, "a.cpp")
    assert result.verdict == "not-run" and "GCC 7" in result.notes[0]


@pytest.mark.parametrize(("code", "name"), [(JAVA, "A.java"), (CPP, "a.cpp")], ids=["java", "cpp"])
def test_without_a_compiler_it_says_what_to_install(tmp_path, monkeypatch, code, name):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = checked(tmp_path, code, name)
    assert (result.verdict, result.board_count) == ("not-run", 0)
    assert "install" in result.notes[0]
