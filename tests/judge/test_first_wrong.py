"""Wrong code is shown its first wrong step, and right code in any style is accused of nothing."""

from dataclasses import replace

import numpy as np
import pytest

from game import judge
from game.board import KING, MAZE, RIGHT, Board
from game.judge.explaining.analysed_run import AnalysedRun
from game.judge.explaining.first_wrong import first_wrong, observations
from game.search.work import finish
from tests.judge.helpers import changed, doing, found
from tests.judge.searches import SEARCHES
from tests.judge.solutions import STEPS


def drawn(*rows, **more):
    """Return the board in which S is the source, F the destination and # a barrier."""
    cells = np.array([list(row) for row in rows])
    source, destination = (tuple(np.argwhere(cells == each)[0].tolist()) for each in "SF")
    return Board(cells == "#", source, destination, **more)


ONE_MOVE = drawn("S..", "..F")
RING = drawn("SF.", "...", "...")
NO_PATH = drawn("S..", ".F.", "...")
BLOCKED = drawn("S.#.F", "..#..", ".#...")
WIDE = drawn("S...", "....", "...F", moves=RIGHT)
WIDE_BLOCKED = drawn("S.#.", "....", "...F", moves=RIGHT)
ROOMY = drawn("..#..", "S....", ".#..F", "...#.")


def program_of(folder, code, problem=None):
    name = problem or ("lintcode-630" if "shortestPath2" in code else "lintcode-611")
    return judge.Program(found(folder, code, problem=judge.load_problem(name))[0])


def recorded(folder, code, board, problem=None):
    with program_of(folder, code, problem) as program:
        reply = finish(program.run(board, 0.1))
        return finish(judge.replay(program, board, 3000, reply))


PLAIN = ["entries", "rounds", "layers", "table", "dict and helper", "counts from 1"]
UNUSUAL = ["checks on dequeue", "both ends", "A*", "relaxing stack", "twice", "table", "memo"]


@pytest.mark.parametrize("style", UNUSUAL)
def test_right_code_is_accused_of_nothing(tmp_path, style):
    board = WIDE_BLOCKED if "shortestPath2" in SEARCHES[style] else NO_PATH
    run = AnalysedRun(recorded(tmp_path, SEARCHES[style], board), board)
    assert run.replay.reply.moves == run.expected_moves and (run.visits or run.replay.table_name)
    assert list(observations(run)) == []


@pytest.mark.parametrize("style", [name for name in SEARCHES if name not in PLAIN])
@pytest.mark.slow
def test_a_right_search_is_not_blamed_for_what_is_done_with_its_answer(tmp_path, style):
    name = "shortestPath2" if "shortestPath2" in SEARCHES[style] else "shortestPath"
    heading = SEARCHES[style].split("\n")[0]
    code = f"{SEARCHES[style].replace(name, 'search')}{heading}\n"
    code += f"    return 7 + {heading[4:-1].replace(name, 'search')}\n"
    board = WIDE if "shortestPath2" in code else ROOMY
    wrong = first_wrong(recorded(tmp_path, code, board), board)
    assert wrong is None or wrong.line == code.count("\n")


BY_ROWS = (
    "for c in range(len(grid[0])):\n        for r in range(len(grid)):",
    "for r in range(len(grid)):\n        for c in range(len(grid[0])):",
)
NEVER_EMPTIED = (
    *("following = []", "pass", "while layer:", "following = []\n    while layer:"),
    *("in layer:", "in list(layer):"),
)
NO_MIN = "= min(best[r][c], ", "= (", "c >= over", "c >= over and best[r - down][c - over] < 99"
ALIASED = "[[0] * m for _ in range(n)]", "[[0] * m] * n"

# Each bug has its style, its change, a board, words of the line blamed and words of the reason.
BUGS = {
    "stack": (
        "entries",
        ("popleft", "pop"),
        RING,
        "pop()",
        "newest square, which was (0,2) at distance 2",
    ),
    "stack by rounds": ("rounds", ("popleft", "pop"), ROOMY, "pop()", "newest square"),
    "count in the wrong loop": (
        *("rounds", ("    steps += 1", "        steps += 1"), RING),
        *("steps += 1", "dequeued (2,1), the variable steps was 2, but it should be 1"),
    ),
    "distance": ("dict and helper", ("+ 1", "+ 2"), RING, "+ 2", "gave (1,2) the distance 2"),
    "overwrites": (
        *(
            "dict and helper",
            ("if near in far:", "if near in far:\n                far[near] = far[at] + 1"),
        ),
        *(RING, "far[near] =", "gave (1,2) the distance 3"),
    ),
    "drops a layer": (
        *("layers", ("col in layer:", "col in layer:\n            following = []"), RING),
        *("following = []", "removed (2,0) from the queue"),
    ),
    "starts at 1": (
        "entries",
        ("y, 0)", "y, 1)"),
        RING,
        "y, 1)",
        "started counting the moves at 1",
    ),
    "one too few": (
        *("layers", ("return steps", "return steps - 1"), RING),
        *("steps - 1", "in 3 moves, but it returned 2"),
    ),
    "barrier": (
        *("A*", (" and not grid[r][c]", ""), BLOCKED),
        *("heappush", "queued (1,2), which is a barrier"),
    ),
    "negative index": (
        *("entries", ("0 <= c", "-2 <= c", "0 <= r", "-2 <= r"), drawn("SF", "..")),
        *("append", "queued (1,-2), which is off the board. In Python"),
    ),
    "false move": (
        "counts from 1",
        ("[(1, 2)", "[(0, 1)"),
        RING,
        "append",
        "no legal move goes there from (0,0)",
    ),
    "bound": ("layers", ("r < n", "r < n - 1"), ONE_MOVE, "n - 1", "skipped the move to (1,2)"),
    "bound on dequeue": (
        *("checks on dequeue", ("0 <= r", "0 < r"), ONE_MOVE),
        *("0 < r", "skipped the move to (1,2)"),
    ),
    "shared rows": ("counts from 1", ALIASED, RING, "] * n", "the same list"),
    "estimate": (
        *("A*", ("// 3", "* 2"), drawn("F..S.", ".....", ".....")),
        *(
            "heappop",
            "still in the queue. "
            "A path from the source to the destination through (2,4) has 3 moves",
        ),
    ),
    "Points are never equal": (
        *("rounds", ("(at.x, at.y) == goal", "at == destination"), ONE_MOVE),
        *("== destination", "did not stop the search"),
    ),
    "gives up": ("checks on dequeue", ("continue", "break"), RING, "break", "still in the queue"),
    "no -1": ("layers", ("return -1", "return 0"), NO_PATH, "return 0", "correctly found no"),
    "crash": (
        "entries",
        ("c < len(grid[0])", "c"),
        RING,
        "grid[r][c]",
        "read the square (2,4), which is off",
    ),
    "no visited": ("entries", ("seen.add((r, c))", "pass"), NO_PATH, "append", "(1,2) again"),
    "layer never emptied": (
        *("layers", NEVER_EMPTIED, NO_PATH),
        *("in list(layer)", "dequeued (1,2) twice"),
    ),
    "depth first": (
        *("relaxing recursion", ("best.get((r, c), 10**9) <= far", "(r, c) in best")),
        *(drawn("S.F", "...", "..."), "in best", "reached (0,2) in 6 moves"),
    ),
    "both ends": ("both ends", ("goal}, 0", "goal}, 1"), RING, "return steps", "joined"),
    "by rows": (
        "table",
        BY_ROWS,
        WIDE,
        "for r in",
        "(0,2) too early, before (2,1) had its distance",
    ),
    "a loop stops short": (
        *("forward table", ("range(m)", "range(m - 2)"), drawn("S.", "..", ".F", moves=RIGHT)),
        *("range(m - 2)", "never reached (0,0)"),
    ),
    "a loop starts late": (
        *("table", ("range(len(grid))", "range(1, len(grid))"), WIDE),
        *("range(1, ", "never reached (0,2)"),
    ),
    "either number will do": (
        *("entries", ("(row, col) == (", "row == destination.x or (row, col) == ("), RING),
        *("row == destination.x", "had not reached"),
    ),
    "a lost move with no loop": (
        *("checks on dequeue", ("[(1, 2)", "[(3, 2)"), ONE_MOVE),
        *("extend", "skipped the move to (1,2)"),
    ),
    "bound in a helper": (
        *("dict and helper", ("r >= n", "r >= n - 1"), ONE_MOVE),
        *("r >= n - 1", "skipped the move to (1,2)"),
    ),
    "no min": (
        *("table", NO_MIN, Board.empty(3, 6, RIGHT)),
        *("best[r][c] = (", "(0,4) holds 4"),
    ),
    "table adds 2": ("table", ("+ 1", "+ 2"), WIDE, "+ 2", "(2,1) holds 2"),
    "table on a barrier": (
        *("forward table", (" and not grid[r][c]", ""), WIDE_BLOCKED),
        *("min(", "(0,2) the distance 2, although that square is a barrier"),
    ),
}


@pytest.mark.parametrize("bug", BUGS)
def test_the_first_wrong_step(tmp_path, bug):
    style, change, board, in_line, words = BUGS[bug]
    code = changed(SEARCHES[style], *change)
    replay = recorded(tmp_path, code, board)
    wrong = first_wrong(replay, board)
    assert words in wrong.message
    assert in_line in code.split("\n")[wrong.line - 1]
    assert replay.trace[wrong.trace_index].line == wrong.line


@pytest.mark.parametrize("bug", ["gives up", "one too few"])
def test_a_line_that_only_calls_the_search_is_not_blamed(tmp_path, bug):
    style, change, board, in_line, _ = BUGS[bug]
    code = changed(SEARCHES[style], *change, "shortestPath", "search")
    code += doing("return search(grid, source, destination)")
    wrong = first_wrong(recorded(tmp_path, code, board), board)
    assert in_line in code.split("\n")[wrong.line - 1]


def test_the_step_is_the_test_of_the_very_square_that_was_skipped(tmp_path):
    board, code = drawn("...", "..S", "F.."), changed(STEPS, "1 <= a <= N", "1 <= a < N")
    replay = recorded(tmp_path, code, board, "steps-by-knight")
    variables = replay.trace[first_wrong(replay, board).trace_index].variables
    assert (variables["a"], variables["b"]) == ("3", "1")


@pytest.mark.parametrize(
    ("style", "change", "board", "untruth"),
    [
        ("layers from the end", ("row + down", "row * down"), drawn("SF"), "two searches"),
        ("twice", ("0 <= c", "3 <= c"), ONE_MOVE, "reached the destination"),
    ],
)
def test_searches_are_counted_rightly(tmp_path, style, change, board, untruth):
    wrong = first_wrong(recorded(tmp_path, changed(SEARCHES[style], *change), board), board)
    assert wrong is None or untruth not in wrong.message


def test_nothing_is_said_on_a_board_that_wrong_code_gets_right(tmp_path):
    code = changed(SEARCHES["entries"], "popleft", "pop")
    board = replace(RING, destination=(2, 1))
    assert first_wrong(recorded(tmp_path, code, board), board) is None


OTHER_PROBLEM = """
def {call}:
    queue, seen = deque([(start, [start])]), {{start}}
    while queue:
        (row, col), path = queue.popleft()
        if (row, col) == goal:
            return {answer}
        for r, c in itertools.product(range(row - 2, row + 3), range(col - 2, col + 3)):
            if {is_move} and {is_open} and (r, c) not in seen:
                seen.add((r, c))
                queue.append(((r, c), path + [(r, c)]))
    return {none}
"""
ON_GRID = "0 <= r < len(grid) and 0 <= c < len(grid[0]) and "
PROBLEMS = {
    "steps-by-knight": (
        "minStepToReachTarget(start, goal, n):\n    start, goal = tuple(start), tuple(goal)#",
        *("len(path) - 1", "abs((r - row) * (c - col)) == 2", "1 <= r <= n and 1 <= c <= n", -1),
        drawn("S...", "....", "....", "...F"),
    ),
    "binary-matrix": (
        "shortestPathBinaryMatrix(grid):\n    start, goal = (0, 0), (len(grid) - 1,) * 2#",
        *("len(path)", "max(abs(r - row), abs(c - col)) == 1", f"{ON_GRID}not grid[r][c]", -1),
        drawn("S...", ".#..", "....", "...F", moves=KING),
    ),
    "binary-maze": (
        "shortestPath(grid, start, goal):\n    start, goal = tuple(start), tuple(goal)#",
        *("len(path) - 1", "abs(r - row) + abs(c - col) == 1", f"{ON_GRID}grid[r][c]", -1),
        drawn("S...", ".#..", "....", "...F", moves=MAZE),
    ),
    "path.toml": (
        "route(grid, start, goal):\n    start, goal = tuple(start), tuple(goal)#",
        *("path", "abs(r - row) + abs(c - col) == 1", f"{ON_GRID}not grid[r][c]", []),
        drawn("S...", ".#..", "....", "...F", moves=MAZE),
    ),
}


@pytest.mark.parametrize("name", PROBLEMS)
def test_squares_count_from_0_in_any_problem(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    keys = 'call = "route(grid, source, destination)"\nreturns = "path"\nmoves = "maze"'
    (tmp_path / "path.toml").write_text(keys)
    *parts, board = PROBLEMS[name]
    words = dict(zip(("call", "answer", "is_move", "is_open", "none"), parts, strict=True))
    code = OTHER_PROBLEM.format(**words)
    code = changed(code, "not in seen", "not in seen and (r, c) != goal")
    wrong = first_wrong(recorded(tmp_path, code, board, name), board)
    assert (wrong.line, wrong.square) == (
        10,
        (3, 3),
    ) and "skipped the move to (3,3)" in wrong.message
