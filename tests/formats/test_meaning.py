"""Words and code that change what a grid or its squares mean, and those that only seem to."""

import pytest

from game.formats import read_board
from tests.formats.helpers import notes_of, refusal, seen

ROWS = "0 1 0 0\n0 0 0 0\n0 0 1 0\n"
LISTS = "[[0, 1, 0, 0], [0, 0, 0, 0], [0, 0, 1, 0]]"
EMPTY = LISTS.replace("1", "0")
GRID = f"import sys\nyard = {LISTS}\n"
ENDS = "start = (2, 0)\ngoal = (1, 3)\n"
BOARD = ".#../...D/S.#."
INSIDE = "Start: (2,1)\nEnd: (1,3)"  # on the board whether counted from 0 or from 1


@pytest.mark.parametrize(
    "words",
    [
        "Rows are numbered 1 to 3, columns 1 to 4.",
        "Squares are labelled 1..n.",
        "The rows run from 1 through 3.",
        "(1,1) is the top left corner.",
        "Questions are numbered from 0. Rows are numbered from 1.",
    ],
)
def test_squares_that_count_from_one_are_converted(words):
    assert seen(f"{words}\n{ROWS}{INSIDE}") == ".#D./S.../..#."


@pytest.mark.parametrize(
    "words",
    [
        "Questions are numbered from 1.",
        "The test cases are 1-indexed.",
        "Mark the moves, with steps counted from 1.",
        "Rows are numbered 0 to 2.",
        "Row 0 is at the top, and the exit is not in the bottom left.",
    ],
)
def test_other_things_that_are_counted_change_nothing(words):
    text = f"{words}\n{ROWS}{INSIDE}"
    assert (seen(text), notes_of(text)) == (".#../...D/.S#.", "")


def test_counting_something_unknown_is_refused():
    assert "from 0 or from 1" in refusal(f"Tiles are numbered from 1.\n{ROWS}{INSIDE}")


@pytest.mark.parametrize(
    "words",
    [
        "(0,0) is the bottom-left corner.",
        "The origin is at the lower left.",
        "The bottom left square is (1,1).",
        "Rows are counted from the bottom.",
        "Row 0 is at the bottom.",
        "y increases upwards.",
    ],
)
def test_another_origin_is_refused_unless_the_endpoints_are_marked(words):
    assert "count from the top left" in refusal(f"{words}\n{ROWS}{INSIDE}")
    assert seen(f"{words}\n.#..\n...D\nS.#.") == BOARD


@pytest.mark.parametrize(
    "text",
    [
        f"x is the column and y is the row.\n{ROWS}Start: x=0, y=2\nEnd: x=3, y=1",
        f"{ROWS}Start: col=0, row=2\nEnd: r = 1, c = 3",
        GRID + "start = (0, 2)\ngoal = (3, 1)\nok = yard[p[1]][p[0]]",
        GRID + "start = (0, 2)\ngoal = (3, 1)\nok = yard[p.second][p.first]",
        GRID + ENDS + "ok = yard[p[0]][p[1]]",
        GRID + "def bfs(grid, end, start): pass\nbfs(yard, (1, 3), (2, 0))",
        GRID + "def go(self, g, t: tuple, s=None): pass\nx.go(yard, (1, 3), (2, 0))",
        GRID + "def go(g, goal, here): pass\ngo(yard, (1, 3), (2, 0))",
        GRID + "go(yard, {1, 3}, {2, 0});\nint go(int[][] g, Point to, Point from) {}",
        GRID + "int go(int g[3][4], int r1, int r2, int c1, int c2) {}\ngo(yard, 2, 1, 0, 3);",
        GRID + "def go(g, c1, r1, c2, r2): pass\ngo(yard, 0, 2, 3, 1)",
        GRID + "def go(g, tx, ty, sx, sy): pass\ngo(yard, 1, 3, 2, 0)",
    ],
)
def test_the_order_of_numbers_is_taken_from_the_text(text):
    assert seen(text) == BOARD


def test_indexing_both_ways_is_refused():
    assert "elsewhere" in refusal(GRID + ENDS + "yard[p[1]][p[0]]\nyard[q[0]][q[1]]")


@pytest.mark.parametrize(
    "words",
    [
        "The knight stands on (2,0) and must reach (1,3).",
        "Can (1,3) be reached by a knight placed on (2,0)?",
        "Start: (2,0). It should get as far as (1,3).",
    ],
)
def test_squares_in_a_sentence_are_not_replaced_by_the_corners(words):
    assert "may be an endpoint" in refusal(ROWS + words)


@pytest.mark.parametrize(
    "words",
    [
        "The barriers are at (0,1) and (2,2).",
        "It may jump by (1,2) or (2,1).",
        "It begins on (0,0) and must reach (2,3).",
    ],
)
def test_squares_that_are_explained_leave_the_corners(words):
    assert seen(ROWS + words) == "S#../..../..#D"


@pytest.mark.parametrize(
    "code",
    [
        "yard.append([0, 0, 0, 0])",
        "yard[0].pop()",
        "yard += [row]",
        "del yard[0]",
        "yard.reverse()",
    ],
)
def test_a_grid_whose_rows_change_later_is_refused(code):
    assert "Line 3 changes the grid" in refusal(f"{GRID}{code}\n{ENDS}")


@pytest.mark.parametrize(
    "code",
    [
        "yard = yard[::-1]",
        "yard[1] = row",
        "for r, c in more: yard[r][c] = 1",
        "if a:\n  yard.pop()",
    ],
)
def test_a_grid_that_may_change_gets_a_note(code):
    assert "not run" in notes_of(f"{GRID}{code}\n{ENDS}")


@pytest.mark.parametrize(
    "code",
    [
        "def mark(yard, r, c):\n    yard[r][c] = 1",
        "# yard.append(row)",
        "yard = np.array(yard)",
        "show(yard=yard)",
        "backyard.append(yard[0][0] == 1)",
    ],
)
def test_code_that_leaves_the_grid_alone_gets_no_note(code):
    assert notes_of(f"{GRID}{code}\n{ENDS}") == ""


@pytest.mark.parametrize(
    "code",
    [
        f"#if 0\nint g[3][4] = {EMPTY};\n#endif\nint g[3][4] = {LISTS};\n{ENDS}",
        f"#if 0\n#ifdef A\n#endif\nint g[3][4] = {EMPTY};\n#else\ng = {LISTS};\n#endif\n{ENDS}",
        f"grid = {EMPTY}\nyard = {LISTS}\nprint(len(grid), bfs(yard, (2, 0), (1, 3)))",
        f"def bfs(a, s, t): pass\na = {EMPTY}\nb = {LISTS}\nbfs(b, (2, 0), (1, 3))",
        f"a = {LISTS}\nboard = {EMPTY}\nbfs(a, (2, 0), (1, 3))",
        f"blank = {EMPTY}\nboard = {LISTS}\n{ENDS}",
        f"a = {LISTS}\n{ENDS}\nboard = {EMPTY}\nstart = (0, 0)",
    ],
)
def test_of_several_grids_the_one_in_use_is_read(code):
    assert seen(code) == BOARD


def test_another_function_may_change_a_grid_of_its_own():
    code = f"def a():\n    yard = {LISTS}\ndef load():\n    yard = []\n    yard.append(row)\n"
    assert (seen(code + ENDS), notes_of(code + ENDS)) == (BOARD, "")


def test_passing_over_a_grid_gets_a_note():
    assert "line 2 was read, not that on line 1" in notes_of(f"a = {EMPTY}\nmaze = {LISTS}")


@pytest.mark.parametrize(
    ("drawing", "board"),
    [
        (" #\n#  D\nS #", ".#../#..D/S.#."),
        (" #\n   D\nS #", BOARD),
        (" # #\nS\n\n  # D\n #\n\n", ".#.#./S..../...../..#.D/.#..."),
    ],
)
def test_a_drawing_whose_lines_were_trimmed_is_filled_up(drawing, board):
    assert seen(drawing) == board
    assert "filled up" in notes_of(drawing)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("sheet", [",x,,\n,,,End\nStart,,x,", "0,1,0,0\n0,0,0,GOAL\nsource,0,1,0"])
def test_cells_may_name_the_endpoints_in_words(sheet, separator):
    assert seen(sheet.replace(",", separator)) == BOARD


def test_a_row_that_reads_as_a_label_too_is_refused():
    assert "a row or a label" in refusal("Start,0,1\n0,0,0\n0,0,End")


@pytest.mark.parametrize("rows", ["#.\n..\n# remember this", "#.\n// the last row\n.."])
def test_a_comment_among_knight_rows_is_skipped_and_never_saved_over(rows):
    text = f"knight-path 1\nsource: 1,0\nboard:\n{rows}"
    assert (seen(text), read_board(text).whole) == ("#./SD", False)
    assert "read as a comment" in notes_of(text)


def test_a_space_in_a_knight_row_is_named():
    assert "a space at (1,1)" in refusal("knight-path 1\nboard:\n...\n# .")
