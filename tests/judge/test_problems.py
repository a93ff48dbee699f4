"""A problem says how code is called. Without one, code fails only where its problem is settled."""

import textwrap

import pytest

from game.board import KNIGHT, Board, UserError
from game.judge import Program, load_problem
from game.judge.testing.boards import barriers_at
from game.search.work import finish
from tests.judge.helpers import (
    CPP_MARKS,
    JAVA_MARKS,
    MOVES,
    PYTHON,
    TABLE,
    changed,
    checked,
    doing,
    few_boards,  # noqa: F401
    found,
    graded,
    needs_java,
    problem_of,
    replies,
    unexplained,  # noqa: F401
)
from tests.judge.solutions import CPP_SEARCH, JAVA_SEARCH, MATRIX, MAZE, STEPS

pytestmark = pytest.mark.usefixtures("few_boards", "unexplained")

PAIRS = textwrap.dedent(changed(PYTHON, ".x", "[0]", ".y", "[1]", "self, ", "").split("\n", 1)[1])
HOPS = changed(PAIRS, "shortestPath", "hops")
ROUTE = changed(HOPS, "[1], 0)", "[1], [source])", "far + 1", "[*far, (r, c)]", "-1\n", "None\n")
CALL = 'call = "hops(grid, source, destination)"\n'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "it needs a line"),
        ("call = hops(grid)", "not valid TOML"),
        ("call = \"__import__('os').getcwd()\"", "it needs a line"),
        ('call = "f(board)"', "can't have an argument called 'board'"),
        ('call = "f(grid, grid)"', "grid twice"),
        ('call = "f(grid, source)"', "also needs destination"),
        ('call = "f(rows)"', "also needs cols"),
        ('call = "f()"', "must have arguments for a grid"),
        (CALL + "move = 'king'", "'move' is not a known setting"),
        (CALL + "moves = ['king']", "moves must be 'knight' or"),
        (CALL + "open = true", "open must be 0 or 1"),
        (CALL + "unreachable = 'no'", "whole number"),
        (CALL + "open = '.'", "needs a character for its barriers"),
        (CALL + "open = '.'\nbarrier = '.'", "needs a character for its barriers"),
        (CALL + "open = 'free'\nbarrier = '#'", "one ASCII character"),
        (CALL + "barrier = '#'", "barrier can only be 1"),
        (CALL + "title = 3", "one line of text"),
        (CALL + "#" * 20_000, "over 16 KiB"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_problem_is_refused_with_its_cause(tmp_path, text, words):
    with pytest.raises(UserError, match=words):
        problem_of(tmp_path, text)


def test_an_unknown_name_lists_the_bundled_problems():
    with pytest.raises(UserError, match="steps-by-knight"):
        load_problem("leetcode")


@pytest.mark.parametrize(
    ("code", "problem"),
    [
        (STEPS, "steps-by-knight"),
        (MATRIX, "binary-matrix"),
        (MAZE, "binary-maze"),
        (HOPS, "lintcode-611"),
    ],
    ids=lambda value: value[-12:],
)
def test_right_code_finds_its_own_problem(tmp_path, code, problem):
    result = graded(tmp_path, code)
    assert (result.verdict, result.problem, result.score) == ("passed", problem, 100)


OTHER_PROBLEMS = {
    "the grid last": changed(PAIRS, "(grid, source, destination)", "(source, destination, grid)"),
    "a size": changed(
        PAIRS, "(grid, s", "(n, s", "len(grid)", "n", "len(grid[0])", "n", "grid[r][c]", "0"
    ),
    "a path": changed(ROUTE, "hops", "shortest_path", "source", "start"),
    "counts from 1": changed(
        HOPS, "0 <= r <", "0 < r <=", "0 <= c <", "0 < c <=", "[r][c]", "[r - 1][c - 1]"
    ),
    "None for no path": changed(HOPS, "return -1", "return None"),
    "a maze where 0 is open": changed(MAZE, "== 1 and", "== 0 and"),
    "a king": changed(PAIRS, MOVES, "product((-1, 0, 1), repeat=2)"),
    "corners with all moves": changed(
        HOPS,
        ", source, destination):",
        "):\n    source, destination = (0, 0), (len(grid) - 1, len(grid[0]) - 1)",
    ),
}


@pytest.mark.parametrize("kind", OTHER_PROBLEMS)
def test_code_for_another_problem_is_not_blamed(tmp_path, kind):
    result = checked(tmp_path, OTHER_PROBLEMS[kind])
    assert (result.verdict, result.problem, result.failure) == ("unreadable", None, None)
    assert (
        f"{result.submission.function_name}(" in result.notes[0] and "--problem" in result.notes[0]
    )


SETTLED = {
    "a template with nothing in it": (doing("pass"), "lintcode-611"),
    "the name and the moves": (
        changed(PAIRS, "source", "start", "[1], 0)", "[1], 1)"),
        "lintcode-611",
    ),
    "the number": ("# LintCode 611\n" + changed(HOPS, "popleft", "pop"), "lintcode-611"),
    "right but for one group": (
        changed(
            HOPS,
            "return far",
            "return far + (len(grid) > 2 == len(grid[0]) and far == 1 and not any(map(any, grid)))",
        ),
        "lintcode-611",
    ),
    "a name of one problem": (changed(TABLE, "] + 1", "] + 2"), "lintcode-630"),
    "a maze's answers": (changed(MAZE, "return -1", "return 0"), "binary-maze"),
}


@pytest.mark.parametrize("evidence", SETTLED)
def test_code_fails_where_its_problem_is_settled(tmp_path, evidence):
    code, problem = SETTLED[evidence]
    result = checked(tmp_path, code)
    assert (result.verdict, result.problem) == ("wrong", problem)


def test_a_choice_or_the_moves_settle_the_problem(tmp_path):
    code = changed(HOPS, "popleft", "pop")
    first, *_ = checked(tmp_path, code).problem_choices
    assert (first.name, first.function_name) == ("lintcode-611", "hops")
    assert checked(tmp_path, code, problem=first).verdict == "wrong"
    assert checked(tmp_path, code, moves=KNIGHT).verdict == "wrong"


def test_only_the_named_function_is_judged(tmp_path):
    problem = problem_of(tmp_path, CALL)
    assert [each.name for each in found(tmp_path, PYTHON + HOPS, problem=problem)] == ["hops"]
    (missing,) = found(tmp_path, PYTHON + "def hops(grid): pass", problem=problem)
    assert (
        "Your code has shortestPath(grid, source, destination), hops(grid)."
        in missing.refusal.message
    )


@pytest.mark.parametrize(
    ("code", "name"),
    [("print(input())", "a.py"), ("def minKnightMoves(x, y): return 1", "a.py"), ("", "a.go")],
)
def test_it_says_what_is_not_taken(tmp_path, code, name):
    assert "Python, Java" in found(tmp_path, code, name)[0].refusal.message


def test_every_key_of_a_problem(tmp_path):
    text = """call = "hops(destination_col, destination_row, cols, rows, grid, source)"
        returns = "squares"\nmoves = "maze"\nopen = 1\nfirst = 1\nunreachable = 0"""
    code = changed(
        MAZE,
        "shortestPath(self, grid: List[List[int]], source: List[int], destination: List[int])",
        "hops(self, col, row, m, n, grid, start)",
        *(
            "n, m = len(grid), len(grid[0])",
            "source, end = [x - 1 for x in start], (row - 1, col - 1)",
        ),
        *("destination", "end", "return d", "return d + 1", "return -1", "return 0"),
    )
    problem = problem_of(tmp_path, text)
    assert graded(tmp_path, code, problem=problem).score == 100
    failure = checked(tmp_path, changed(code, "return d + 1", "return d"), problem=problem).failure
    assert (failure.reply.answer, failure.expected_answer, failure.board.shape) == (0, 1, (1, 1))


def test_with_no_size_the_board_is_a_chessboard(tmp_path):
    code = changed(HOPS, "(grid, s", "(s", "len(grid)", "8", "len(grid[0])", "8", "grid[r][c]", "0")
    problem = problem_of(tmp_path, 'call = "hops(source, destination)"')
    assert checked(tmp_path, code, problem=problem).verdict == "passed"
    assert checked(tmp_path, changed(code, "c < 8", "c < 7"), problem=problem).verdict == "wrong"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("return far", "return far[::-1]", "not at the source"),
        ("return far", "return far[:-1] or far", "not at the destination"),
        ("return far", "return far[:1] + far[1:][-1:]", "not a legal move"),
        (" and not grid[r][c]", "", "which is a barrier"),
        ("popleft", "pop", "A shortest path has"),
        ("return far", "return len(far)", "not a list of squares"),
    ],
)
def test_a_path_must_be_legal_and_shortest(tmp_path, old, new, words):
    problem = problem_of(tmp_path, CALL + 'returns = "path"')
    assert words in checked(tmp_path, changed(ROUTE, old, new), problem=problem).failure.message


def test_any_shortest_path_is_right(tmp_path):
    problem = problem_of(tmp_path, CALL + 'returns = "path"')
    code = changed(ROUTE, MOVES, f"{MOVES}[::-1]", "None", "[]")
    assert checked(tmp_path, code, problem=problem).verdict == "passed"


ON_BOARD = "r >= 0 && c >= 0 && r < n && c < n"
JUMP = "a * a + b * b == 5"
ENDS = "int sr = from[0], sc = from[1], tr = to[0], tc = to[1]"

# For each problem: the heading in Java and in C++, the setting up, what a move is, and the answer.
COMPILED = {
    "steps-by-knight": (
        "int minStepToReachTarget(int from[], int to[], int n)",
        "int minStepToReachTarget(vector<int> &from, vector<int> &to, int n)",
        *(f"{ENDS};", f"{JUMP} && r > 0 && c > 0 && r <= n && c <= n", "path.size() - 1"),
    ),
    "binary-matrix": (
        "int shortestPathBinaryMatrix(int[][] grid)",
        "int shortestPathBinaryMatrix(vector<vector<int>> &grid)",
        "int n = SIZE, sr = 0, sc = 0, tr = n - 1, tc = n - 1; if (grid[0][0] > 0) return -1;",
        *(f"a * a + b * b < 3 && {ON_BOARD} && grid[r][c] == 0", "path.size()"),
    ),
    "binary-maze": (
        "int shortestPath(int[][] grid, int[] from, int[] to)",
        "int shortestPath(vector<vector<int>> &grid, pair<int, int> s, pair<int, int> t)",
        f"{ENDS}, n = SIZE;",
        f"a * a + b * b == 1 && {ON_BOARD.replace('c < n', 'c < WIDTH')} && grid[r][c] == 1",
        "path.size() - 1",
    ),
    "path": (
        "List<List<Integer>> hops(int n, int sr, int sc, int tr, int tc)",
        "vector<pair<int, int>> hops(int n, int sr, int sc, int tr, int tc)",
        *("", f"{JUMP} && {ON_BOARD}", "path"),
    ),
}


@pytest.mark.parametrize("problem", COMPILED)
@pytest.mark.parametrize(
    "name", [pytest.param("A.java", marks=JAVA_MARKS), pytest.param("a.cpp", marks=CPP_MARKS)]
)
def test_a_compiled_language(tmp_path, name, problem):
    java, cpp, set_up, is_move, answer = COMPILED[problem]
    is_java = name == "A.java"
    if problem == "binary-maze" and not is_java:
        set_up = "auto [sr, sc] = s; auto [tr, tc] = t; int n = SIZE;"
    code = changed(
        JAVA_SEARCH if is_java else CPP_SEARCH,
        *("HEADING", java if is_java else cpp, "SET_UP", set_up, "IS_MOVE", is_move),
        *("FOUND", answer, "NO_PATH", "-1" if problem != "path" else "null" if is_java else "{}"),
    )
    length = ".length" if is_java else ".size()"
    code = code.replace("SIZE", f"grid{length}").replace("WIDTH", f"grid[0]{length}")
    call = "hops(size, source_row, source_col, destination_row, destination_col)"
    own = problem_of(tmp_path, f'call = "{call}"\nreturns = "path"') if problem == "path" else None
    result = checked(tmp_path, code, name, problem=own)
    assert (result.verdict, result.problem) == ("passed", "week4" if own else problem)


@pytest.mark.parametrize(
    ("code", "name"),
    [
        pytest.param(
            "class A { int hops(String a, String b, String c) { return 4; } }",
            "A.java",
            marks=JAVA_MARKS,
        ),
        pytest.param("int hops(int a, int b, int c) { return 4; }", "a.cpp", marks=CPP_MARKS),
    ],
    ids=["java", "cpp"],
)
def test_types_that_do_not_fit_are_named_as_the_cause(tmp_path, code, name):
    (reply,) = replies(tmp_path, code, name, Board.empty(5, 5), problem=problem_of(tmp_path, CALL))
    assert (
        reply.verdict(4) == "unreadable"
        and "function's arguments or result don't match" in reply.message
    )


def test_none_can_stand_for_no_path(tmp_path):
    problem = problem_of(tmp_path, CALL + 'unreachable = "none"')
    assert (
        checked(tmp_path, changed(HOPS, "return -1", "pass"), problem=problem).verdict == "passed"
    )
    failure = checked(tmp_path, HOPS, problem=problem).failure
    assert failure.message == "Your code returns -1, but the correct answer is None or null."


CHARACTERS = CALL + 'open = " "\nbarrier = "#"\nunreachable = "none"'


@pytest.mark.parametrize("is_open", ['grid[r][c] == " "', 'not grid[r].startswith("#", c)'])
def test_a_grid_of_characters(tmp_path, is_open):
    code = changed(HOPS, "not grid[r][c]", is_open, "return -1", "return None")
    assert checked(tmp_path, code, problem=problem_of(tmp_path, CHARACTERS)).verdict == "passed"


@pytest.mark.parametrize(
    ("name", "heading", "is_barrier", "nothing"),
    [
        pytest.param("A.java", "Integer hops(char[][]", "g[0][1] == '#'", "null", marks=JAVA_MARKS),
        pytest.param(
            *("A.java", "Integer hops(List<String>", 'g.get(0).equals(" #")', "null"),
            marks=JAVA_MARKS,
        ),
        pytest.param(
            "a.cpp", "optional<int> hops(vector<string>", 'g[0] == " #"', "{}", marks=CPP_MARKS
        ),
    ],
)
def test_characters_and_nothing_in_a_compiled_language(
    tmp_path, name, heading, is_barrier, nothing
):
    code = f"{heading} g, Point a, Point b) {{ if ({is_barrier}) return {nothing}; return 7; }}"
    problem = problem_of(tmp_path, CHARACTERS)
    blocked = Board(barriers_at(2, 2, (0, 1)), (0, 0), (1, 1))
    (submission,) = found(tmp_path, code, name, problem=problem)
    with Program(submission) as program:
        answers = finish(program.run_each([blocked, Board.empty(2, 2)], 2))
    assert [reply.moves for reply in answers] == [-1, 7]


@needs_java
@pytest.mark.slow
def test_null_is_called_null(tmp_path):
    code = "Integer hops(int[][] g, Point a, Point b) { return null; }"
    (reply,) = replies(tmp_path, code, "A.java", problem=problem_of(tmp_path, CALL))
    assert (
        reply.message
        == "Your code returned null, but it must return a whole number, which counts the moves."
    )


def test_a_tuple_of_results_is_said_not_to_be_taken(tmp_path):
    (reply,) = replies(tmp_path, changed(PYTHON, "return far", "return far, []"))
    assert "Return only the number" in reply.message


def test_code_that_hangs_only_on_tuples_is_given_lists(tmp_path):
    code = "def hops(grid, a, b):\n    while b != [b[0], b[1]]: pass\n    return None"
    assert checked(tmp_path, code, problem=problem_of(tmp_path, CALL)).verdict == "wrong"


@pytest.mark.parametrize(
    ("parameters", "arguments"),
    [
        ("n, a, b, c, d", "size, source_row, source_col, destination_row, destination_col"),
        ("here, there, board", "source, destination, grid"),
        ("height, width, here, there", "rows, cols, source, destination"),
    ],
)
def test_the_call_that_is_suggested_fits_the_parameters(tmp_path, parameters, arguments):
    (only,) = found(tmp_path, f"def hops({parameters}):\n    return 1")
    assert f'call = "hops({arguments})"' in only.refusal.message


@pytest.mark.parametrize("has_problem", [False, True])
def test_tabs_among_spaces_are_named_as_the_cause(tmp_path, has_problem):
    method = textwrap.indent(changed(HOPS, "(grid,", "(self, grid,"), "\t")
    code = f"class Solution:\n    def inside(self):\n        return 1\n\n{method}"
    result = checked(tmp_path, code, problem=problem_of(tmp_path, CALL) if has_problem else None)
    assert (result.verdict, result.line) == ("unreadable", 5) and "TabError" in result.notes[0]
