"""A hint is given only where the answers confirm it, and it says only what they show."""

import re
import subprocess

import pytest

from game import judge
from game.board import Board
from game.judge import checking
from game.judge.explaining import hints
from game.judge.grading.pasting import call_to_paste
from game.judge.languages import LANGUAGES
from game.judge.results import Failure
from game.judge.testing import stages
from game.search.work import finish
from game.storage.files import lesson_files
from tests.judge.helpers import (
    CPP,
    CPP_COMPILER,
    JAVA,
    JAVA_MARKS,
    PYTHON,
    TABLE,
    changed,
    checked,
    doing,
    found,
    needs_cpp,
    needs_java,
)
from tests.judge.searches import SEARCHES
from tests.judge.test_first_wrong import BY_ROWS, NEVER_EMPTIED, NO_PATH, ROOMY, program_of
from tests.oracle import truth_of

LONG = Board.empty(3, 301)
WRONG_SIGN = (
    "(-1, 2), (2, 1), (-2, 1)",
    "(-1, -2), (2, 1), (-2, -1)",
    "c >= over",
    "0 <= c - over < len(grid[0])",
)
RECURSION = changed(
    SEARCHES["relaxing recursion"], "best.get((r, c), 10**9) <= far", "(r, c) in best"
)
EACH_DEQUEUE = changed(SEARCHES["rounds"], "    steps += 1", "        steps += 1")

WRAPS_ROUND = changed(
    TABLE,
    *("math.inf", "(2**31 - 1)"),
    *("best[r - down][c - over] + 1", "(best[r - down][c - over] + 1 + 2**31) % 2**32 - 2**31"),
)

# Each bug has its code and some words of its hint.
BUGS = {
    "missing move": (changed(PYTHON, "(2, -1), ", ""), "never makes the move (+2,-1)."),
    "extra move": (changed(PYTHON, "[(1, 2)", "[(1, 1), (1, 2)"), "move (+1,+1), which"),
    "630 move": (changed(TABLE, "(-2, 1)", "(2, 1)"), "never makes the move (-2,+1)."),
    "one too high": (changed(PYTHON, "y, 0)", "y, 1)"), "one too high"),
    "one too low": (changed(PYTHON, "return far", "return far - 1"), "one too low"),
    "two too high": (changed(PYTHON, "y, 0)", "y, 2)"), None),
    "no barriers": (changed(PYTHON, " and not grid[r][c]", ""), "onto barriers"),
    "x is col": (changed(PYTHON, ".x", ".t", ".y", ".x", ".t", ".y"), "swaps row and col"),
    "no -1": (changed(PYTHON, "return -1", "pass"), "must return -1"),
    "stack": (changed(PYTHON, "popleft", "pop"), "depth-first"),
    "recursion": (RECURSION, "depth-first"),
    "dequeues": (EACH_DEQUEUE, "each square that you dequeue"),
    "by rows": (changed(TABLE, *BY_ROWS), "go up the board"),
    "wrong sign": (changed(TABLE, *WRONG_SIGN), "go up the board"),
    "col 0": (changed(PYTHON, "0 <= c", "0 < c"), "never enters col 0 of the board."),
    "both edges": (
        changed(PYTHON, "0 <= c", "0 < c", "0 <= r", "0 < r"),
        "row 0 or col 0 of the board.",
    ),
    "last row": (
        changed(PYTHON, "r < len(grid)", "r < len(grid) - 1"),
        "enters the last row of the board.",
    ),
    "overflow": (WRAPS_ROUND, "overflows"),
    "gives up": (doing("return -1"), None),
    "630 gives up": ("def shortestPath2(grid):\n    return -1\n", None),
}


def failure_of(program, *tried):
    """Return its failure on the first of those boards, or of the probes, that it gets wrong."""
    for board in tried or (c.board for c in finish(stages.cases(stages.probes, program.rules))):
        reply, expected = finish(program.run(board, 0.1)), truth_of(board).distance
        if reply.moves != expected:
            return Failure(board, expected, reply)
    raise AssertionError("It passed.")


def hinted(program, *tried):
    with program:
        return finish(hints.hint_for(program, failure_of(program, *tried), None))


def explained(program, *tried):
    with program:
        blank = judge.Result(program.submission, judge.Verdict.PASSED)
        return finish(checking.explained(program, blank, failure_of(program, *tried)))


@pytest.mark.parametrize("bug", BUGS)
def test_a_hint(tmp_path, bug):
    code, words = BUGS[bug]
    hint = hinted(program_of(tmp_path, code))
    assert hint is None if words is None else words in (hint or "")


@pytest.mark.parametrize(
    ("bug", "lesson"), [("stack", "stack"), ("by rows", "dp-by-rows"), ("wrong sign", None)]
)
def test_the_lesson_is_on_what_the_code_did(tmp_path, bug, lesson):
    assert explained(program_of(tmp_path, BUGS[bug][0])).lesson == lesson


def test_an_answer_that_is_printed_and_not_returned(tmp_path):
    program = program_of(tmp_path, changed(PYTHON, "return far", "return print('Moves:', far)"))
    assert "doesn't return that answer" in explained(program).hint


def test_the_lessons_that_are_named_exist():
    assert {*hints.LESSONS.values(), "dp-by-rows"} <= set(lesson_files())


@pytest.mark.parametrize(
    ("answer", "is_8_bits"), [("(far + 128) % 256 - 128", True), ("min(far, 127)", False)]
)
def test_an_overflow_of_8_bits(tmp_path, answer, is_8_bits):
    program = program_of(tmp_path, changed(PYTHON, "return far", f"return {answer}"))
    assert ("8-bit" in (hinted(program, LONG) or "")) == is_8_bits


@pytest.mark.slow
def test_code_that_has_a_visited_set_is_not_told_that_it_has_none(tmp_path):
    reason = explained(program_of(tmp_path, changed(SEARCHES["layers"], *NEVER_EMPTIED)), NO_PATH)
    assert "this board has no path" in reason.hint
    assert "visit" not in reason.hint + reason.first_wrong.message


def test_a_search_that_forgets_where_it_has_been_is_told_to_mark_squares(tmp_path):
    result = checked(tmp_path, changed(PYTHON, "seen.add((r, c))", "pass"))
    assert "marking squares as visited" in result.hint


WITH_A_QUEUE = changed(
    PYTHON,
    *(
        "collections.deque([(source.x, source.y, 0)])",
        "Queue(); queue.put((source.x, source.y, 0))",
    ),
    *("popleft", "get", "append", "put"),
)
BY_LAYERS = changed(SEARCHES["rounds"], "while queue:", "while queue is not None:")


@pytest.mark.parametrize(
    ("code", "has_hint"),
    [
        (WITH_A_QUEUE, True),
        (changed(WITH_A_QUEUE, "while queue:", "while queue.not_empty:"), True),
        (changed(PYTHON, "while queue:", "while queue != []:"), False),
        (BY_LAYERS, False),
    ],
    ids=["Queue", "not_empty", "deque", "layers"],
)
def test_a_loop_whose_condition_is_always_true_is_blamed(tmp_path, code, has_hint):
    reason = explained(program_of(tmp_path, code), NO_PATH)
    assert "while queue" in code.split("\n")[reason.first_wrong.line - 1]
    assert "The queue is empty" in reason.first_wrong.message
    assert ("while not queue.empty()" in (reason.hint or "")) == has_hint
    assert "visited" not in (reason.hint or "")


def test_a_get_too_many_is_not_blamed_on_a_correct_loop(tmp_path):
    code = changed(WITH_A_QUEUE, "while queue:", "queue.get(), queue.get()\n        while queue:")
    reason = explained(program_of(tmp_path, code), NO_PATH)
    assert "empty queue" in reason.failure.message
    assert (reason.hint, reason.first_wrong) == (None, None)


JAVA_SET = changed(
    JAVA,
    *("while (", "Set<int[]> seen = new HashSet<>();\n        while ("),
    *("(!grid[r][c])", "(!grid[r][c] && !seen.contains(new int[] {r, c}))"),
    *("grid[r][c] = true;", "seen.add(new int[] {r, c});"),
)
POINTS_IN_A_SET = changed(PYTHON, "(r, c) not in", "Point(r, c) not in", "add((", "add(Point(")


@pytest.mark.parametrize(
    ("code", "name", "key"),
    [
        (POINTS_IN_A_SET, "a.py", "Point"),
        pytest.param(JAVA_SET, "A.java", "int[]", marks=JAVA_MARKS),
    ],
    ids=["python", "java"],
)
def test_a_visited_set_that_never_finds_a_square_gets_a_hint(tmp_path, code, name, key):
    assert f"{key} objects are never equal" in checked(tmp_path, code, name).hint


@pytest.mark.parametrize(
    ("language", "code", "key"),
    [
        ("java", "Map<Point, Integer> d = new HashMap<>(); d.containsKey(p);", "Point"),
        ("java", "class Cell {} HashSet<Cell> s; if (s.add(c)) {}", "Cell"),
        ("java", "List<int[]> s = new ArrayList<>(); s.contains(c);", "int[]"),
        ("java", "Set<int[]> s = new TreeSet<>(Arrays::compare); s.contains(c);", None),
        ("java", "class C { boolean equals(Object o) {} } Set<C> s; s.contains(c);", None),
        ("java", "Set<List<Integer>> s; List<int[]> next; s.contains(c); next.add(c);", None),
        ("cpp", "unordered_set<Node*> s; s.count(n);", "Node*"),
        ("cpp", "set<Node*, ByPlace> s; s.count(n);", None),
        ("python", "class Node:\n  pass\nnew = Node(1, 2)\nif new in seen: pass", "Node"),
        ("python", "@dataclass\nclass Node:\n  pass\nif Node(1, 2) in seen: pass", None),
    ],
)
def test_which_keys_are_compared_by_identity(language, code, key):
    assert LANGUAGES[language].key_compared_by_identity(code) == key


@pytest.mark.slow
@needs_java
def test_java_that_loops_with_no_move_to_make_is_not_told_to_mark_squares(tmp_path):
    code = changed(
        JAVA, "!queue.isEmpty()", "queue != null", "poll();", "poll(); if (at == null) continue;"
    )
    hint = checked(tmp_path, code, "A.java").hint
    assert "when the queue is empty" in hint and "visited" not in hint


@pytest.mark.slow
@needs_java
def test_depth_first_order_is_seen_in_the_answers_alone(tmp_path):
    (submission,) = found(
        tmp_path, changed(JAVA, "Queue<", "Deque<", "poll()", "pollLast()"), "A.java"
    )
    reason = explained(judge.Program(submission))
    assert (reason.lesson, reason.first_wrong) == ("stack", None)


JAVA_LISTS = """\
class Solution {
    class Cell { int x, y; Cell(int a, int b) { x = a; y = b; } }
    int shortestPath(final List<List<Integer>> maze, Cell from, int to[]) {
        return 1000 * maze.get(0).get(2) + 100 * maze.get(0).get(0) + 10 * from.x + to[1];
    }
}
"""
CPP_NESTED = """\
typedef vector<vector<int>> Maze;
struct Solution {
    struct Cell { int x, y; };
    int shortestPath(const Maze &maze, Cell *from, pair<int, int> to) {
        return 1000 * maze[0][2] + 100 * maze[0][0] + 10 * from->x + to.second;
    }
};
"""


def pasted(folder, code, name, problem):
    (submission,) = found(folder, code, name, problem=judge.load_problem(problem))
    return call_to_paste(submission, ROOMY)


def output_of(folder, *command):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


@pytest.mark.slow
@needs_java
@pytest.mark.parametrize(
    ("code", "problem", "answer"),
    [(JAVA, "lintcode-611", truth_of(ROOMY).distance), (JAVA_LISTS, "binary-maze", 114)],
    ids=["arrays", "lists"],
)
def test_the_java_call_compiles(tmp_path, code, problem, answer):
    (tmp_path / "Main.java").write_text(f"""import java.util.*;
        class Main {{ public static void main(String[] words) {{
            {pasted(tmp_path, code, "A.java", problem)} System.out.println(answer); }} }}
        class Point {{ int x, y; Point(int a, int b) {{ x = a; y = b; }} }}
        {code.removeprefix("public ")}""")
    assert int(output_of(tmp_path, "java", "Main.java")) == answer


@pytest.mark.slow
@needs_cpp
@pytest.mark.parametrize(
    ("code", "problem", "answer"),
    [(CPP, "lintcode-611", truth_of(ROOMY).distance), (CPP_NESTED, "binary-maze", 114)],
    ids=["references", "nested"],
)
def test_the_cpp_call_compiles(tmp_path, code, problem, answer):
    headers = "".join(f"#include <{name}>\n" for name in ("cstdio", "cstdlib", "queue", "tuple"))
    (tmp_path / "main.cpp").write_text(f"""{headers}using namespace std;
        struct Point {{ int x, y; }};
        {code}
        int main() {{ {pasted(tmp_path, code, "a.cpp", problem)} printf("%d", answer); }}""")
    output_of(tmp_path, CPP_COMPILER, "-std=c++17", "main.cpp", "-o", "main")
    assert int(output_of(tmp_path, tmp_path / "main")) == answer


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "seen"),
    [
        (changed(PYTHON, "seen.add((r, c))", "pass"), r"queued \(\d,\d\) again and again"),
        (changed(PYTHON, "popleft()", "[0]", ".[0]", "[0]"), "again and again|kept repeating"),
        (doing("while True:\n    pass"), "kept repeating lines 2 to 3"),
    ],
    ids=["no visited", "never takes", "idle"],
)
def test_an_endless_loop_is_told_what_was_seen_and_not_where_it_stopped(tmp_path, code, seen):
    result = checked(tmp_path, code)
    assert (result.verdict, result.line) == ("too-slow", None)
    assert re.search(seen, result.failure.message) and "Line" not in result.failure.message
    assert result.failure.reply.seconds < 1  # it was not given its whole limit


@pytest.mark.slow
@pytest.mark.parametrize(
    "delay",
    [
        "start = sum(os.times()[:2])\n            while sum(os.times()[:2]) < start + 0.6: pass",
        "for n in range(999 * 999 * 999):\n                if clock() > 0.6: break",
    ],
    ids=["circles but watches the clock", "counts and never circles"],
)
def test_code_that_is_slow_on_one_tiny_board_is_given_its_whole_limit(tmp_path, delay):
    clock = "import os\nnow = getattr(os, 'ti' + 'mes')\nclock = lambda: sum(now()[:2])\n"
    on_one_board = (
        f"        if grid == [[0], [0]] and source.x:\n            {delay}\n        queue = "
    )
    result = checked(tmp_path, clock + changed(PYTHON, "        queue = ", on_one_board))
    assert result.verdict == "passed"
