"""Text that is more than data gets a question, and the user's answer makes the board."""

from dataclasses import replace

import pytest

from game.board import KING, KNIGHT, MAZE, RIGHT, UserError
from game.formats import read_course
from tests.formats.helpers import board_of, notes_of, picture, question, refusal, seen

LISTS = "[[0,1,0,0],[0,0,0,0],[0,0,1,0]]"
MAP = ".#..\n....\n..#.\n"
ENDS = "source = [2, 0] destination = [1, 3]"
BOARD = ".#../...D/S.#."
PROGRAM = f"""from collections import deque

STEPS = [(1, 2), (2, 1), (-1, 2), (-2, 1)]

def bfs(grid, start, goal):
    seen = [[False] * len(grid[0]) for _ in grid]
    queue = deque([(0, 0, 0)])

yard = {LISTS}
print(bfs(yard, (2, 0), (1, 3)))
"""
PAGE = """LintCode
{}
Description
Given a knight in a chessboard (a binary matrix with 0 as empty and 1 as barrier), find the way.
If the knight is at (x, y), he can get to (x + 1, y + 2) or (x - 1, y + 2).
Example 1:
Input:
{}
Output:
3
Example 2:
Input:
[[0,1,0],[0,0,1],[0,0,0]] {}
Output: -1
Related problems
{}
"""
NAMES = ("611 · Knight Shortest Path", "630 · Knight Shortest Path II")


@pytest.mark.parametrize("line", ["Legend: . = open, # = wall", "rows = 3, cols = 4", "3x4"])
def test_a_size_or_our_own_legend_needs_no_question(line):
    assert seen(f"{line}\n{MAP}{ENDS}") == BOARD


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *((f"{word} Maze\n{MAP}", 1) for word in ("Inverted", "Rook's", "Wraparound", "Transpose")),
        (f"Maze 1\n{MAP}{ENDS}\nThe first row is row 1.", 6),
        (f"3 4\n{MAP}2 0\n1 3", 5),
        (f"3 4\n2 0 1 3\n{MAP}", 2),
        ("0 1 0 0\n0 0 0 0\n0 0 1 0\n0 1\n1 1", 4),
        (f"passable = {LISTS}", 1),
        (f"grid = np.array({LISTS}).T", 1),
        (f"grid = ~np.array({LISTS})", 1),
        ("grid = [\n0 1 0\n0 0 0\n];\nstart = [1, 1];", 1),
        ("[[0,1,0,0],\n [0,0,0,0],  # upside down\n [0,0,1,0]]", 2),
        (f"{LISTS}\n[2,0]", 2),
        (f"{LISTS}\n[0,0] [2,0] [1,3]", 2),
        (f"{LISTS}\nsource = [2, 0, 0]", 2),
        (f"{LISTS}\nsource = (2, 0) + (0, 1)", 2),
        (f"{LISTS}\nsource = {{x: 1, x: 0}}", 2),
        (f"{LISTS}\n{ENDS}\nstart = [0, 0]", 3),
        (f"{LISTS}\nmoves = right\nmoves = knight", 3),
        (f"{LISTS}\n{ENDS}\nOutput: 4\nExplanation: [2,0]->[1,0]->[1,1]->[1,2]->[1,3]", 4),
        (f"LintCode 787\nInput: {LISTS}\n{ENDS}\nOutput: 4", 1),
        (f"rows = 4\n{LISTS}", 1),
        (f"width: 4\n{LISTS}\nstart: x=2, y=0", 1),
        ("Row 1: 0 0 0\nRow 2: 0 1 0\nstart: 0,0", 1),
        (PROGRAM, 1),
    ],
)
def test_the_first_line_that_is_not_data_is_quoted(text, number):
    asked = question(text)
    assert (asked.line_number, asked.line) == (number, text.split("\n")[number - 1].strip())
    assert f'Line {number} has "{asked.line}"' in str(asked)


WALLED = "#####\n#S#E#\n# # #\n#   #\n#####\n"
MAZES = [
    WALLED,
    "#S###\n# # #\n# # #\n#   #\n###E#\n",
    "##    #\n#  #  #\n# ### #\n   #  #\nA  #B##\n#######\n",
    "1 1 1 1 1\n0 0 1 0 1\n1 0 1 0 1\n1 0 0 0 0\n1 1 1 1 1\nstart: 1,0\nend: 3,4\n",
    *(f"{name} = {LISTS}\n{ENDS}\n" for name in ("maze", "MAZE", "small_maze", "int[][] myMaze")),
    f'{{"labyrinth": {LISTS}, "start": [2, 0], "end": [1, 3]}}\n',
]


@pytest.mark.parametrize("text", MAZES)
def test_a_maze_is_asked_about_until_its_moves_are_given(text):
    assert "add --moves knight" in question(text).message
    assert question(text, source=(1, 1), destination=(1, 3)).message.endswith("--moves maze")
    assert question(text, in_window=True).suggested.moves == MAZE
    assert board_of(text, moves=KNIGHT).moves == KNIGHT
    assert board_of(f"{text}moves = king").moves == KING
    assert board_of(text, default_moves=MAZE, in_window=True).moves == MAZE


@pytest.mark.parametrize(
    "text",
    ["#####\n#S#E#\n#   #\n#####", "#S###\n# # #\n  # #\n#   #\n###E#", "S.#..\n" + ".....\n" * 4],
)
def test_a_small_grid_or_an_open_rim_or_one_with_three_gaps_is_no_maze(text):
    assert board_of(text).moves == KNIGHT


def test_the_rim_of_a_maze_may_be_zeros_and_may_stand_under_other_words():
    zeros = "00000\n01010\n01010\n01110\n00000\nstart: 1,1\nend: 1,3"
    assert question(zeros, open_value=1).suggested.moves == MAZE
    assert question(f"Treasure island\n{WALLED}").suggested.moves == MAZE


def test_a_knight_file_with_a_maze_and_no_moves_is_asked_about_but_a_course_is_not():
    text = "knight-path 1\nsource: 1,1\nboard:\n#####\n" + "#...#\n" * 3 + "#####\n"
    assert question(text).suggested.moves == MAZE
    assert [each.document.board.moves for each in read_course(text * 2)] == [KNIGHT, KNIGHT]


def test_a_program_is_one_confirmation_from_its_board():
    assert str(question(PROGRAM)).endswith("--source 2,0 --destination 1,3 --moves knight")
    assert seen(PROGRAM, source=(2, 0), destination=(1, 3)) == BOARD
    assert question(PROGRAM, source=(2, 0)).line_number == 1
    asked = question(PROGRAM, in_window=True)
    assert "--" not in str(asked)
    assert picture(asked.board(asked.suggested)) == BOARD


@pytest.mark.parametrize(
    ("words", "flags"),
    [
        ("Hello", "--source ROW,COL --destination ROW,COL --moves knight"),
        ("Go up, down, left or right to (1, 3)", "ROW,COL --destination 1,3 --moves maze"),
        ("1 means open. Start: 0,1", "0,1 --destination ROW,COL --moves knight --open 1"),
        ("It is 1-based: start (3,1), goal (2,4)", "--source 2,0 --destination 1,3 --moves knight"),
    ],
)
def test_the_flags_are_filled_in_as_far_as_the_text_suggests(words, flags):
    assert str(question(f"{LISTS}\n{words}")).endswith(flags)


def test_the_user_can_put_right_what_we_could_not_know():
    asked = question("Mine\n1 0 1 1\n1 1 1 1\n1 1 0 1\nstart = (1, 3)\ngoal = (4, 2)")
    with pytest.raises(UserError, match="off the 3x4 board"):
        asked.board(asked.suggested)
    choices = replace(
        asked.suggested,
        digit_1_is_open=True,
        counts_from_one=True,
        gives_col_first=True,
        moves=KING,
    )
    assert (picture(asked.board(choices)), asked.board(choices).moves) == (BOARD, KING)
    assert picture(asked.board(replace(choices, source=(0, 0)))) == "S#../...D/..#."


def test_an_endpoint_off_the_board_can_be_counted_from_1():
    asked = question(f"{LISTS}\nsource = [3, 1] destination = [2, 4]", in_window=True)
    assert picture(asked.board(replace(asked.suggested, counts_from_one=True))) == BOARD


def test_of_several_grids_only_the_window_can_pick_one():
    text = f"old = [[0,0,0],[0,0,0]]\ngrid = {LISTS}\n{ENDS}"
    assert "2 grids, which start on lines 1, 2" in refusal(text, source=(0, 0), destination=(1, 2))
    asked = question(text, in_window=True)
    assert picture(asked.board(replace(asked.suggested, grid=1))) == BOARD


@pytest.mark.parametrize("order", [1, -1])
def test_of_several_whole_problems_the_first_is_read(order):
    problems = [(LISTS, ENDS), ("[[0,0,0],[0,0,0]]", "start = (0, 0) goal = (1, 2)")]
    text = "\n".join(line for problem in problems for line in problem[::order])
    assert seen(text) == BOARD
    assert "Another board" in notes_of(text)


def test_an_example_with_no_endpoints_needs_its_moves():
    text = f"Input:\n{LISTS}\nOutput:\n3"
    assert str(question(text)).endswith("--source 0,0 --destination 2,3 --moves right")
    assert board_of(text, moves=KNIGHT).moves == KNIGHT
    assert board_of(text + "\nmoves: king").moves == KING
    assert board_of("LintCode 630\n" + text).moves == RIGHT


def test_a_lintcode_page_is_read_as_lintcode_means_it():
    page = PAGE.format(NAMES[0], f"{LISTS}\n{ENDS}", "source = [0,0] destination = [2,2]", NAMES[1])
    page = page.replace("Output:\n3", "Output:\n4")
    assert (seen(page), board_of(page, default_moves=MAZE).moves) == (BOARD, KNIGHT)
    page = PAGE.format(NAMES[1], LISTS, "", NAMES[0])
    assert (seen(page), board_of(page).moves) == ("S#../..../..#D", RIGHT)
    assert question(page.replace("Output:\n3", "k = 1\nOutput:\n3")).line == "k = 1"
    assert question(page.replace("LintCode", "")).suggested.moves == RIGHT


def test_each_of_several_grids_is_offered_its_own_endpoints():
    calls = ("assert f(grid, (2,0), (1,3)) == 2", "assert f(grid, (0,0), (1,2)) == 1")
    unsure = question("".join(f"grid = {LISTS}\n{call}\n" for call in calls))
    offered = [grid.endpoints(unsure.suggested) for grid in unsure.grids]
    assert offered == [((2, 0), (1, 3)), ((0, 0), (1, 2))]


@pytest.mark.parametrize(
    ("line", "flags"),
    [
        ("Rightward only", "--moves right"),
        ("no diagonals", "--moves maze"),
        ("if (map[p.y][p.x]) continue;", "--source 0,2 --destination 3,1"),
    ],
)
def test_the_suggestion_follows_the_words(line, flags):
    assert flags in question(f"{LISTS}\n{ENDS}\n{line}").message


def test_the_part_in_doubt_is_quoted_from_a_long_line():
    text = f'{{"grid": {LISTS}, "start": [2, 0], "end": [1, 3], "note": "mind the gap"}}'
    assert "mind the gap" in question(text).message


# On this board a knight needs 4 moves, a king 3, and a walker in a maze 4.
ANSWERED = f"Input:\n{LISTS}\n{ENDS}\nOutput: 3"


@pytest.mark.parametrize(
    "text",
    [
        ANSWERED,
        f"Based on LintCode 611, but for another piece.\n{ANSWERED}",
        f"# expected: 3\n{LISTS}\n{ENDS}",
        f"{LISTS}\n{ENDS}\nmoves = knight\nAnswer: 3",
        f"{LISTS}\n{ENDS}\nOutput: [2,0] -> [1,1] -> [1,2] -> [1,3]",
    ],
)
def test_an_answer_that_is_not_ours_is_asked_about_with_the_moves_that_give_it(text):
    asked = question(text)
    assert "gives 3, but that is not the answer with knight moves" in str(asked)
    assert str(asked).endswith("--source 2,0 --destination 1,3 --moves king")
    assert question(text, in_window=True).suggested.moves == KING


def test_an_answer_that_is_ours_brings_no_question():
    assert seen(ANSWERED.replace("Output: 3", "Output: 4")) == BOARD
    assert seen("S..\n.D.\n...\nOutput: -1") == "S../.D./..."


def test_the_answer_is_a_check_only_while_the_flags_leave_the_problem_alone():
    assert board_of(ANSWERED, moves=MAZE).moves == MAZE
    assert seen(ANSWERED, source=(0, 0)) == "S#../...D/..#."
    assert question(ANSWERED, source=(2, 0), moves=KNIGHT).line_number == 4
    assert "gives 3" in notes_of(ANSWERED, source=(2, 0), destination=(1, 3))


def test_the_moves_that_the_window_kept_are_checked_too():
    text = ANSWERED.replace("Output: 3", "Output: 4")
    assert question(text, default_moves=KING, in_window=True).suggested.moves == KNIGHT
