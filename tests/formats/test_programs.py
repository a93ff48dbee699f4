"""A grid somewhere in a whole program, with its endpoints as programs give them."""

import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.board import KNIGHT, Board
from tests.formats.helpers import board_of, boards, notes_of, refusal, seeded, seen

ROWS = "[[0, 1, 0, 0], [0, 0, 0, 0], [0, 0, 1, 0]]"
BRACES = ROWS.replace("[", "{").replace("]", "}")
GRID = f"import sys\ngrid = {ROWS}\n"
BOARD = ".#../...D/S.#."

PYTHON = f'''"""Example:
    grid = [[0, 0], [0, 0]]
    source = [0, 0], destination = [1, 1]
Output: -1
"""
from collections import deque

DIRECTIONS = [(1, 2), (2, 1), (-1, 2), (-2, 1)]

def shortest(grid, source, destination):
    n, m = len(grid), len(grid[0])
    seen = [[False] * m for _ in range(n)]
    queue = deque([(source[0], source[1], 0)])
    moves = 0
    while queue:
        x, y, d = queue.popleft()
        if (x, y) == destination:
            return d
        for dx, dy in DIRECTIONS:
            if not grid[x + dx][y + dy]:
                queue.append((x + dx, y + dy, d + 1))
    return -1

if __name__ == "__main__":
    start = time.time()
    yard = {ROWS}
    print("Output:", shortest(yard, (2, 0), (1, 3)), end="")
'''
JAVA = f"""import java.util.*;
/** Input: [[0,0,0],[0,0,0]] source = [1, 0] destination = [0, 2] */
public class Main {{
    static int[][] STEPS = {{{{0, 1}}, {{1, 0}}}};
    static int find(int[][] grid, Point source, Point destination)
    {{
        Queue<int[]> queue = new ArrayDeque<>(List.of(new int[]{{source.x, source.y, 0}}));
        return grid[source.x][source.y];
    }}
    public static void main(String[] args) {{
        int[][] grid = {BRACES};
        Point a = new Point(2, 0), b = new Point(1, grid[0].length - 1);
        System.out.println(find(grid, a, b));
    }}
}}
"""
CPP = f"""#include <bits/stdc++.h>
#define ROWS 3
const int COLS = 4;
bool visited[ROWS][COLS] = {{{{false}}}};
int dx[] = {{1, 2}}, dy[] = {{2, 1}};
int a[ROWS][COLS] = {BRACES};
int main()
{{
    pair<int, int> src = make_pair(ROWS - 1, 0);
    pair<int, int> dest = {{1, COLS - 1}};
    cout << run(src, dest) << endl;
}}
"""
JAVASCRIPT = f"""function search(maze, start, end) {{
  const queue = [[start.row, start.col, 0]];
  const first = [[0, 0, 0]];
}}
const maze = {ROWS};
const start = {{ row: maze.length - 1, col: 0 }};
const end = {{ row: 1, col: 3 }};
console.log(search(maze, start, end));
"""
STRING = '''from collections import deque
########
# Maze #
########
n = 3
m = 4
def solve(text):
    queue = deque([(0, 0, 0)])
    start = (0, 0)
MAZE = """.#..
...D
S.#."""
x = 1
print(solve(MAZE))
'''


@pytest.mark.parametrize(
    "program",
    [
        PYTHON,
        JAVA,
        CPP,
        JAVASCRIPT,
        STRING,
        'const maze = `\n  .#..\n  ...D\n  S.#.`.trim().split("\\n");',
        'public class A\n{\nString maze = ".#..\\n" +\n  "...D\\n" +\n  "S.#.";\n}',
        '#include <string>\nauto maze = R"(.#..\n...D\nS.#.)";',
        'maze = [list(".#.."), list("...D"), list("S.#.")]',
        'char[][] m = {".#..".toCharArray(), "...D".toCharArray(), "S.#.".toCharArray()};',
        "maze = [[' ', '#', ' ', ' '], [' ', ' ', ' ', 'D'], ['S', ' ', '#', ' ']]",
        'maze = [". # . .", ". . . D", "S . # ."]',
        "visited = [[0, 0, 0], [0, 0, 0]]\n" + GRID + "start = (2, 0)\ngoal = (1, 3)",
        GRID + "grid2 = [[0, 0], [0, 0]]\nf(grid2, (0, 0), (1, 1))\nf(grid, (2, 0), (1, 3))",
        GRID + "# start = (0, 0)\nstart = (2, 0)  # was goal = (0, 1)\ngoal = (1, 3)",
        GRID + "# source = (2, 0), destination = (1, 3)",
    ],
    ids=lambda program: program[-30:],
)
def test_the_board_is_found_in_a_program(program):
    assert seen(program) == BOARD


@pytest.mark.parametrize(
    "code",
    [
        "start, goal = (2, 0), (1, 3)",
        "goal, start = (1, 3), (2, 0)",
        "sr, sc = 2, 0\ntr, tc = 1, 3",
        "int sx = 2, sy = 0, ex = 1, ey = 3;",
        "startCol = 0; startRow = 2; end_row = 1; end_col = 3",
        "source.x = 2; source.y = 0; destination.x = 1; destination.y = 3;",
        "rows, cols = len(grid), len(grid[0])\nstart = rows - 1, 0\ngoal = (rows // 2, cols - 1)",
        "self.start = (grid.shape[0] - 1, 0)\nself.exit = (np.int64(1), np.int64(3))",
        "KNIGHT = (2, 0)\nFLAG = (1, 3)",
        "s = [2, 0]\nt = [1, 3]",
        "startPoint = (2, 0)\ntarget_coordinates = (1, 3)",
        "print(bfs(grid, 2, 0, 1, 3))",
        "bfs(grid, new Node(2, 0), new Node(1, 3));",
        "bfs(grid, 3, 4, 2, 0, 1, 3)",
        "print(solver.shortest_path((2, 0), (1, 3)))",
        "f(grid, goal=(1, 3), start=(2, 0))",
        "def f(grid, goal, start): pass\nf(grid, (1, 3), (2, 0))",
        "def f(grid, start=(0, 0), goal=(2, 3)): pass\nf(\n  grid,\n  (2, 0),\n  (1, 3),\n)",
        "assert f(grid, [2, 0], [1, 3]) == 2\nassert f(grid, [0, 0], [1, 3]) == 2",
        "Point a(2, 0), b(1, 3);\nf(grid, a, b);",
        "x, y = start\ngrid[y][x]\nstart = (0, 2)\ngoal = (3, 1)",
        "y, x = start\ngrid[y][x]\nstart = (2, 0)\ngoal = (1, 3)",
        "grid[p.y][p.x]\nstart = {x: 0, y: 2}\ngoal = {x: 3, y: 1}",
        "grid[ny, nx]\nsx, sy = 0, 2\ngx, gy = 3, 1",
        "# Squares are (col, row).\nstart = (0, 2)\ngoal = (3, 1)",
        "# 1-indexed\nstart = (3, 1)\ngoal = (2, 4)",
        "# Rows and columns are numbered from 1; x is the column, (x, y).\nf(grid, (1, 3), (4, 2))",
    ],
)
def test_endpoints_are_worked_out_without_running_anything(code):
    assert seen(GRID + code) == BOARD


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("# counted from 1\nstart = (3, 1)\ngoal = (2, 4)", "counted from 1"),
        ("x, y = start\ngrid[y][x]\nstart = (0, 2)\ngoal = (3, 1)", '"grid[y][x]", so'),
        ("f(grid, (2, 0), (1, 3))\nf(grid, (0, 0), (1, 3))", "call on line 3. Other calls"),
        ("walls = [(1, 1)]", "sets a square in code"),
        ("knight = (2, 0)", "source was taken from line 3"),
    ],
)
def test_what_was_converted_or_chosen_gets_a_note(code, said):
    assert said in notes_of(GRID + code)


@pytest.mark.parametrize(
    ("program", "said"),
    [
        (GRID + "a = (2, 0)\nb = (1, 3)", "may be an endpoint"),
        (GRID + "go((2, 0), (1, 3))", "may be an endpoint"),
        (GRID + "f(grid, (2, 0), (k, 3))", "may be an endpoint"),
        (GRID + "tests = [((2, 0), (1, 3)), ((0, 0), (1, 1))]", "may be an endpoint"),
        ("grid = [['O', 'W', 'O'], ['O', 'O', 'O']]\nok = [[0, 0, 0], [0, 0, 0]]", 'letter "O"'),
        (GRID + "start = (r, c)", "one clear square"),
        (GRID + "n = 1\nn = 2\nstart = (n, 0)", "one clear square"),
        (GRID + "n = n\nstart = (n // 0, 0)", "one clear square"),
        (GRID + "s = (2, 0)\nknight = (0, 0)", "could be (0,0) or (2,0)"),
        (GRID + "grid[y][x]\nstart = (2, 0)", "(x, y) or (y, x)"),
        (GRID + "# 1-based input, 0-based inside\nstart = (1, 1)", "from 0 or from 1"),
        (GRID + "grid2 = [[0, 0], [0, 0]]\nstart = (1, 1)", "which of the grids"),
        (f"local grid = {BRACES}\nlocal start = {{1, 1}}", "Lua"),
        ("m = [\n0 0 0\n0 1 0\n];\nstart = [1, 1];", "MATLAB"),
        ("def f(a):\n    q = deque([(0, 0, 0)])\n    return len(array[0])", "in this program"),
        ("def f():\n    steps = [[0, 1], [1, 0]]\n    x = 0\n    y = 1", "in this program"),
        ("import x\ngrid = [[0] * 8 for _ in range(8)]", "where a row"),
        ("import x\ngrid = [[0, 0, 0], [0, 0]]\nother = [[0, 0], [0, 0]]", "equally long"),
    ],
)
def test_what_cannot_be_read_for_sure_is_refused(program, said):
    assert said in refusal(program)


@pytest.mark.parametrize(
    "code", ["(" * 300 + "0", "(0if 1else 2, 0)", "('\\d', 0)", "(" + "-" * 110 + "1, 0)"]
)
def test_awkward_expressions_neither_crash_nor_warn(code):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert refusal(f"{GRID}start = {code}")
    assert caught == []


OTHER_CODE = [
    "def shape(array):\n    return len(array), len(array[0])",
    "queue = deque([(0, 0, 0)])",
    "heap = [[0, 0, 0]]",
    "seen = [[False] * m for _ in range(n)]",
    "visited = [[0, 0, 0], [0, 0, 0], [0, 0, 0]]",
    "JUMPS = [(1, 2), (2, 1), (-1, 2)]",
    "dirs = [[0, 1], [1, 0]]",
    "costs = [[3, 4, 5], [6, 7, 0]]",
    "# grid = [[0, 0, 0], [1, 1, 0]]\n# start = (0, 1)",
    "pass  # [[1, 0], [0, 0]]",
    '"""\nInput: [[0,0],[0,1]] source = [1,0]\nOutput: -1\n"""',
    "/* int old[2][2] = {{0, 0},\n   {0, 0}}; */",
    'print("Expected:", answer, end="")',
    "began = start = time.time()",
    "#" * 20,
]
ENDPOINT_CODE = ["start = {}\ngoal = {}", "print(solve(yard, {}, {}))", "src, dst = {}, {}"]


@seeded
@given(
    boards(min_side=2),
    st.lists(st.sampled_from(OTHER_CODE), max_size=6),
    st.sampled_from(ENDPOINT_CODE),
    st.sampled_from(["], [", "],\n    ["]),
    st.data(),
)
def test_a_grid_is_found_anywhere_in_a_program(board, others, ends, between_rows, data):
    grid = str(board.barriers.astype(int).tolist()).replace("], [", between_rows)
    parts = [*others, f"yard = {grid}", ends.format(board.source, board.destination)]
    program = "\n".join(["import time", *data.draw(st.permutations(parts))])
    assert board_of(program) == Board(board.barriers, board.source, board.destination, KNIGHT)
