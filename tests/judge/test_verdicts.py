"""Right code passes. Wrong code gets a small, true failure, and a hint only if it is the bug."""

import pytest

from game import judge
from game.board import KNIGHT, RIGHT
from game.judge import boards
from game.search.work import finish
from tests.judge.helpers import (
    CPP,
    JAVA,
    PYTHON,
    TABLE,
    answers_take_no_time,  # noqa: F401
    changed,
    checked,
    doing,
    found,
    needs_cpp,
    needs_java,
    replies,
)
from tests.oracle import truth_of

LOOPS = "    for c in range(len(grid[0])):\n        for r in range(len(grid)):"
BY_ROWS = "    for r in range(len(grid)):\n        for c in range(len(grid[0])):"
KEYED = ("(r, c) not", "KEY not", "add((r, c))", "add(KEY)", "{(source.x, source.y)}", "set()")

# The code, its verdict, the most squares that its failure needs, and words of its hint.
BUGS = {
    "missing move": (changed(PYTHON, "(2, -1), ", ""), "wrong", 6, "never makes the move (2,-1)."),
    "extra move": (changed(PYTHON, "[(1, 2)", "[(1, 1), (1, 2)"), "wrong", 4, "move (1,1), which"),
    "off by one": (changed(PYTHON, "y, 0)", "y, 1)"), "wrong", 6, "one too high"),
    "no barriers": (changed(PYTHON, " and not grid[r][c]", ""), "wrong", 9, "onto barriers"),
    "x is col": (changed(PYTHON, ".x", ".t", ".y", ".x", ".t", ".y"), "wrong", 6, "swapped"),
    "no -1": (changed(PYTHON, "return -1", "pass"), "wrong", 2, "doesn't return -1"),
    "a stack": (changed(PYTHON, "popleft", "pop"), "wrong", 9, None),
    "no bounds": (changed(PYTHON, "c < len(grid[0])", "c"), "crashed", 3, None),
    "key": (changed(PYTHON, *KEYED, "KEY", "r * 100 + c"), "wrong", 400, None),
    "far key": (changed(PYTHON, *KEYED, "KEY", "13 * r + 841 * c"), "wrong", 13_000, None),
    "no visited": (changed(PYTHON, "seen.add((r, c))", "pass"), "too-slow", 9, "in circles"),
    "late marking": (
        changed(PYTHON, "seen.add((r, c))", "pass", "popleft()", "popleft(); seen.add((row, col))"),
        *("too-slow", 1600, "explodes"),
    ),
    "by rows": (changed(TABLE, LOOPS, BY_ROWS), "wrong", 12, "column by column"),
    "630 move": (changed(TABLE, "(-2, 1)", "(2, 1)"), "wrong", 25, "the move (-2,1)"),
}


@pytest.mark.parametrize("bug", BUGS)
@pytest.mark.usefixtures("answers_take_no_time")
def test_a_bug(tmp_path, bug):
    code, verdict, most_squares, words = BUGS[bug]
    result = checked(tmp_path, code)
    failure = result.failure
    assert result.verdict == verdict
    assert failure.board.barriers.size <= most_squares
    assert failure.reply.answer != failure.expected == truth_of(failure.board).distance
    assert result.hint is None if words is None else words in result.hint


@pytest.mark.parametrize(
    ("code", "name"),
    [
        (PYTHON, "a.py"),
        (TABLE, "a.py"),
        pytest.param(JAVA, "A.java", marks=needs_java),
        pytest.param(CPP, "a.cpp", marks=needs_cpp),
    ],
    ids=["611", "630", "java", "cpp"],
)
@pytest.mark.usefixtures("answers_take_no_time")
def test_right_code_passes_and_progress_never_goes_back(tmp_path, code, name):
    work, shares = judge.check(found(tmp_path, code, name)[0]), []
    with pytest.raises(StopIteration) as stop:
        while True:
            shares.append(next(work))
    result = stop.value.value
    assert (result.verdict, result.failure, result.notes) == ("passed", None, ())
    assert result.boards > 1500
    assert shares == sorted(shares) and shares[0] >= 0 and 0.8 <= shares[-1] <= 1


@pytest.mark.parametrize("moves", [KNIGHT, RIGHT], ids=lambda moves: moves.name)
def test_the_boards_are_fair_and_their_answers_true(moves):
    rules = boards.Rules(moves, moves == RIGHT)
    for stage in (boards.small, boards.scattered, boards.probes):
        for case in finish(boards.cases(stage, rules)):
            board = case.board
            assert case.expected == truth_of(board).distance
            assert board.source != board.destination
            assert board.source == (0, 0) if moves == RIGHT else board.is_open(board.destination)


@pytest.mark.usefixtures("answers_take_no_time")
def test_what_accepted_solutions_differ_on_is_only_a_note(tmp_path):
    result = checked(tmp_path, changed(PYTHON, "return far", "return far or -1"))
    assert result.verdict == "passed"
    assert "source is the destination it says -1" in result.notes[0]


@pytest.mark.usefixtures("answers_take_no_time")
def test_state_kept_between_calls_is_only_a_note(tmp_path):
    code = changed(PYTHON, "destination):", "destination, seen=set()):", "seen = ", "seen |= ")
    result = checked(tmp_path, code)
    assert result.verdict == "passed"
    assert "from one call to the next" in result.notes[0]


def test_right_but_quadratic_code_is_only_a_note(tmp_path):
    code = changed(PYTHON, "{(source.x, source.y)}", "[(source.x, source.y)]", ".add(", ".append(")
    result = checked(tmp_path, code)
    assert result.verdict == "passed" and result.notes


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


@pytest.mark.usefixtures("answers_take_no_time")
def test_a_hang_on_large_boards_alone_is_too_slow(tmp_path):
    code = changed(
        PYTHON, "        seen = ", "        while len(grid) > 500: pass\n        seen = "
    )
    result = checked(tmp_path, code)
    assert (result.verdict, result.line) == ("too-slow", 4)


def test_deep_recursion_is_allowed_and_endless_recursion_is_not(tmp_path):
    body = "down = lambda n: down(n - 1) if n else 4\nreturn down(DEPTH)"
    (deep,) = replies(tmp_path, doing(body.replace("DEPTH", "20000")), seconds=60)
    (endless,) = replies(tmp_path, doing(body.replace("DEPTH", "-1")), seconds=60)
    assert (deep.answer, endless.ending) == (4, judge.Ending.TOO_DEEP)


@pytest.mark.parametrize(
    ("code", "name", "verdict", "line"),
    [
        (changed(PYTHON, "far + 1", "far + "), "a.py", "unreadable", 14),
        (changed(PYTHON, "return far", "return far\n    return 0"), "a.py", "unreadable", 10),
        pytest.param(changed(JAVA, "poll", "pol"), "A.java", "unreadable", 6, marks=needs_java),
        pytest.param(changed(JAVA, "c < 0 ||", ""), "A.java", "crashed", 12, marks=needs_java),
        pytest.param(changed(JAVA, "poll", "peek"), "A.java", "too-slow", None, marks=needs_java),
        pytest.param(changed(CPP, "pop()", "pop(1)"), "a.cpp", "unreadable", 9, marks=needs_cpp),
        pytest.param(changed(CPP, ">= cols", "> cols"), "a.cpp", "crashed", 15, marks=needs_cpp),
        pytest.param(
            changed(CPP, "waiting.pop();", ""), "a.cpp", "too-slow", None, marks=needs_cpp
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_fault_is_given_at_the_line_of_their_own_file(tmp_path, code, name, verdict, line):
    (reply,) = replies(tmp_path, code, name, seconds=0.3 if verdict == "too-slow" else 60)
    assert reply.verdict(4) == verdict
    assert reply.line == line if line else 5 <= reply.line <= 16


@pytest.mark.parametrize(("code", "name"), [(JAVA, "A.java"), (CPP, "a.cpp")], ids=["java", "cpp"])
def test_without_a_compiler_it_says_what_to_install(tmp_path, monkeypatch, code, name):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = checked(tmp_path, code, name)
    assert (result.verdict, result.boards) == ("not-run", 0)
    assert "install" in result.notes[0]
