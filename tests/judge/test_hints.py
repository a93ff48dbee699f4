"""A hint is given only where the answers confirm it, and it says only what they show."""

import shutil
import subprocess

import pytest

from game import judge
from game.board import Board
from game.judge import boards, trial
from game.judge.pasting import call_to_paste
from game.search.work import finish
from game.storage.assets import ASSETS
from tests.judge.helpers import (
    CPP,
    JAVA,
    PYTHON,
    TABLE,
    changed,
    doing,
    found,
    needs_cpp,
    needs_java,
)
from tests.judge.searches import SEARCHES
from tests.judge.test_first_wrong import BY_ROWS, NEVER_EMPTIED, NO_PATH, ROOMY, program_of
from tests.oracle import truth_of

LONG = Board.empty(3, 301)
SIGN_SLIP = (
    "(-1, 2), (2, 1), (-2, 1)",
    "(-1, -2), (2, 1), (-2, -1)",
    "c >= over",
    "0 <= c - over < len(grid[0])",
)
RECURSION = changed(
    SEARCHES["relaxing recursion"], "best.get((r, c), 10**9) <= far", "(r, c) in best"
)
EACH_DEQUEUE = changed(SEARCHES["rounds"], "    steps += 1", "        steps += 1")

# Each bug has its code, words of its hint and its lesson.
BUGS = {
    "missing move": (changed(PYTHON, "(2, -1), ", ""), "never makes the move (2,-1).", None),
    "extra move": (changed(PYTHON, "[(1, 2)", "[(1, 1), (1, 2)"), "move (1,1), which", None),
    "630 move": (changed(TABLE, "(-2, 1)", "(2, 1)"), "never makes the move (-2,1).", None),
    "one too high": (changed(PYTHON, "y, 0)", "y, 1)"), "one too high", None),
    "one too low": (changed(PYTHON, "return far", "return far - 1"), "one too low", None),
    "two too high": (changed(PYTHON, "y, 0)", "y, 2)"), None, None),
    "no barriers": (changed(PYTHON, " and not grid[r][c]", ""), "onto barriers", None),
    "x is col": (changed(PYTHON, ".x", ".t", ".y", ".x", ".t", ".y"), "swapped", None),
    "no -1": (changed(PYTHON, "return -1", "pass"), "doesn't return -1", None),
    "stack": (changed(PYTHON, "popleft", "pop"), "depth-first", "stack"),
    "recursion": (RECURSION, "depth-first", "stack"),
    "dequeues": (EACH_DEQUEUE, "each square that it dequeues", None),
    "by rows": (changed(TABLE, *BY_ROWS), "a move that goes up", "dp-by-rows"),
    "sign slip": (changed(TABLE, *SIGN_SLIP), "a move that goes up", None),
    "gives up": (doing("return -1"), None, None),
}


def explained(program, *tried):
    """Return the reason for its failure on the first of those boards that it gets wrong."""
    blank = judge.Result(program.submission, judge.Verdict.PASSED)
    with program:
        tried = tried or [
            c.board
            for c in finish(boards.cases(boards.probes, boards.Rules.of(program.submission)))
        ]
        for board in tried:
            reply, expected = finish(program.run(board, 0.3)), truth_of(board).distance
            if reply.answer != expected:
                failure = judge.Failure(board, expected, reply)
                return finish(trial.explained(program, blank, failure))
    raise AssertionError("It passed.")


@pytest.mark.parametrize("bug", BUGS)
def test_a_hint(tmp_path, bug):
    code, words, lesson = BUGS[bug]
    reason = explained(program_of(tmp_path, code))
    assert reason.hint is None if words is None else words in reason.hint
    assert reason.lesson == lesson
    assert lesson is None or list((ASSETS / "lessons").glob(f"*{lesson}.knight"))


@pytest.mark.parametrize(
    ("answer", "is_8_bits"), [("(far + 128) % 256 - 128", True), ("min(far, 127)", False)]
)
def test_an_overflow_of_8_bits(tmp_path, answer, is_8_bits):
    program = program_of(tmp_path, changed(PYTHON, "return far", f"return {answer}"))
    assert ("8 bits" in (explained(program, LONG).hint or "")) == is_8_bits


def test_code_that_has_a_visited_set_is_not_told_that_it_has_none(tmp_path):
    reason = explained(program_of(tmp_path, changed(SEARCHES["layers"], *NEVER_EMPTIED)), NO_PATH)
    assert "where there is no path" in reason.hint
    assert "visit" not in reason.hint + reason.first_wrong.message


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
    output_of(tmp_path, shutil.which("g++") or "clang++", "-std=c++17", "main.cpp", "-o", "main")
    assert int(output_of(tmp_path, tmp_path / "main")) == answer
