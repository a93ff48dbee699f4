"""Nested lists, and the labels that may stand beside any grid."""

import json

import pytest

from game.board import KNIGHT, RIGHT
from tests.formats.helpers import board_of, notes_of, refusal, seen

GRID = "[[0,1,0],[0,0,1]]"
TALL = "[[0,1,0],\n [0,0,1]]"
ENDS = "source = [1, 0] destination = [0, 2]"
BOARD = ".#D/S.#"


@pytest.mark.parametrize(
    "grid",
    [
        "int grid[2][3] = {{0, 1, 0}, {0, 0, 1}};",
        "vector<vector<bool>> grid{{false, true, false}, {false, false, true}};",
        "int[][] grid = new int[][]{new int[]{0, 1, 0}, new int[] {0, 0, 1}};",
        "var grid = new int[,] { { 0, 1, 0 }, { 0, 0, 1 } };",
        "grid := [][]int{\n\t{0, 1, 0},\n\t[]int{0, 0, 1},\n}",
        "let grid: [[u8; 3]; 2] = [[0, 1, 0], [0, 0, 1]];",
        "let grid = vec![vec![0, 1, 0], vec![0, 0, 1]];",
        "let grid = [[0u8, 1, 0], [0, 0, 1_u8]];",
        "vector<vector<int>> grid = {vector<int>{0, 1, 0}, std::vector<int>{0, 0, 1}};",
        'String[] grid = {".#.", "..#"};',
        "grid = ['.#.',  # row 0\n        '..#']",
        '{"grid": ["010", "001"]}',
        "# 0 means open, 1 means blocked\n" + GRID,
        GRID + "\n# expected: 1",
        "# Expected answer: 1\n" + GRID,
        "val grid = arrayOf(intArrayOf(0, 1, 0), intArrayOf(0, 0, 1))",
        "var grid = List.of(List.of(0, 1, 0), List.of(0, 0, 1));",
        "const grid = [['0', '1', '0'], [\"0\", \"0\", \"1\"]];",
        "grid: list[list[bool]] = [[False, True, False], [False, False, True]]",
        "obstacleGrid = [[0, 1, 0], [0, 0, 1]]",
        "cells = [[0, 1, 0], [0, 0, 1]]",
        "grid = ((0, 1, 0), (0, 0, 1))",
        "grid = [(0, 1, 0), (0, 0, 1)]",
        "grid = np.array([[0, 1, 0], [0, 0, 1]], dtype=np.int8)",
        "array([[0., 1., 0.],\n       [0., 0., 1.]], dtype=float32)",
        "[[False  True False]\n [False False  True]]",
        "[[0 1\n  0]\n [0 0\n  1]]",
        "[\n  [0, 1, 0,],\n\n  [0, 0, 1,],\n]",
        "[[“0”,\xa0“1”,\xa0“0”],\u200b[‘0’,‘0’,‘1’]]",
        "【［０，１，０］，［０，０，１］】",
        '[[".", "#", "."], [".", ".", "#"]]',
        ">>> grid = [[0, 1, 0],\n...         [0, 0, 1]]",
        "/*\n * [[0,1,0],\n *  [0,0,1]]\n */",
        "# [\n#   [0,1,0],  # row 0\n#   [0,0,1]\n# ]",
        "-- [[0,1,0],\n--  [0,0,1]]",
        "2 3\n" + GRID,
        "#" * 30 + "\n" + "#" * 30 + "\n" + GRID,
    ],
)
def test_a_grid_reads_the_same_however_it_is_written(grid):
    assert seen(f"{grid}\n{ENDS}") == BOARD
    assert notes_of(f"{grid}\n{ENDS}\nmoves = knight") == ""


@pytest.mark.parametrize(
    "ends",
    [
        "start = (1, 0)\ngoal = (0, 2)",
        "TARGET: 0,2\nSOURCE: 1,0",
        "start 1 0\nend 0 2",
        "Starting position: (1,0)\nEnding position: (0,2)",
        "Start: row 1, column 0\nFinish: column 2, row 0",
        "begin_loc = (1usize, 0usize)\ngoal_node = (0, 2)",
        "Point source = new Point(1, 0), destination = new Point(0, 2);",
        "Point source(1, 0);\nPoint destination{0, 2};",
        "int source[2] = {1, 0};\nint[] destination = new int[]{0, 2};",
        "source := Point{X: 1, Y: 0}\ndestination := [2]int{0, 2}",
        "let source: (usize, usize) = (1, 0);\nlet goal = Point { x: 0, y: 2 };",
        "source = Point(x=1, y=0)\ndestination = np.array([0, 2])",
        '"source": {"x": 1, "y": 0}, "destination": {"y": 2, "x": 0}',
        "startPos = {col: 0, row: 1}; end_point = {row: 0, col: 2}",
        "The source is (1, 0) and the destination is at (0, 2).",
        "**source** = `[1, 0]`, **destination:** [0, 2]",
        "起点：（1，0）终点：（0，2）",
    ],
)
def test_labelled_endpoints_may_stand_on_either_side(ends):
    assert seen(f"{GRID}\n{ends}") == BOARD
    assert seen(f"{ends}\n{GRID}") == BOARD


@pytest.mark.parametrize(
    "text",
    [
        GRID + "\n[1,0]\n[0,2]",
        GRID + ", (1, 0), (0, 2)",
        GRID + '\n{"x":1,"y":0}\n{"x":0,"y":2}',
        f"[{GRID}, [1, 0], [0, 2]]",
        json.dumps({"grid": json.loads(GRID), "source": [1, 0], "target": [0, 2]}, indent=8),
        f"输入：\n{GRID}\n{ENDS}\n输出：1\n解释：起点 [0,0]",
    ],
)
def test_other_ways_to_give_the_endpoints(text):
    assert seen(text) == BOARD


@pytest.mark.parametrize("margin", ["    ", "\t", "# ", "// ", " * ", "> ", "> > ", "/// ", "% "])
def test_a_margin_changes_nothing(margin):
    for ends in (ENDS, "[1,0]\n[0,2]"):
        lines = f"{TALL}\n{ends}".split("\n")
        assert seen("\n".join(margin + line for line in lines)) == BOARD


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[[0,0,0],\n [0,0],\n [0,0,0]]", "Row 1 (line 2) has 2 squares"),
        ("[[0,0,0],\n [0,0,2]]", 'Line 2 has "2" at (1,2)'),
        ("[[0,5],[0,0]]", '"5" at (0,1)'),
        ("[[O,0,0],[0,0,0]]", 'the letter "O" at (0,0)'),
        ("[[0,0,0],[0,None,0]]", '"None" at (1,1)'),
        ("[[0,,0],[0,0,0]]", "nothing in column 1"),
        ("[[0,0,0],[]]", "has 0 squares"),
        ("[[0 0 ... 0]\n [0 0 ... 0]]", "NumPy"),
        ("[[0 0 0]\n ...\n [0 0 0]]", 'Line 2 has "..."'),
        ("[[0,0,0],\n[0,0,0]", "before the lists are closed"),
        ("[[0,0,0],\n[0,0,0}]", 'the "]" that ends row 1'),
        ('["0100", "0000", "0 10"]', "nothing in column 1"),
        ('["0100", "0000", "0010]', "before the lists are closed"),
        ("vec![vec![0; 3]; 3]", "No board"),
        ("int grid[8][8] = {{0}};", "size 8x8, but the grid is 1x1"),
        ("3 3\n" + GRID, "size 3x3, but the grid is 2x3"),
        (GRID + "\nsource = [-1, 0]", "(-1,0) is off the 2x3 board"),
        ("grid = [[0] * 3 for _ in range(3)]", "expected a row or the closing"),
    ],
)
def test_what_is_damaged_is_refused(text, said):
    assert said in refusal(text)


@pytest.mark.parametrize("source", [[0, 0], [0.0, 2.0]])
def test_a_square_in_indented_json_is_no_grid(source):
    assert board_of(json.dumps({"source": source, "grid": [[0] * 4]}, indent=1)).source == tuple(
        source
    )


def test_the_move_set_comes_from_the_options_then_the_text_then_the_default():
    assert board_of(GRID).moves == KNIGHT
    assert board_of(GRID, default_moves=RIGHT).moves == RIGHT
    assert board_of(GRID + "\nmoves = knight", default_moves=RIGHT).moves == KNIGHT
    assert board_of(f'{{"moves": "right", "grid": {GRID}}}').moves == RIGHT
    assert board_of(GRID + "\nmoves = right", moves=KNIGHT).moves == KNIGHT
