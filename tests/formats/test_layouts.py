"""Grids with one row a line: plain rows, sheets, boxes, numbered rows, drawings and MovingAI."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.formats import read_board
from tests.formats.helpers import board_of, boards, notes_of, question, refusal, seeded, seen

BOARD = ".#../...D/S.#."
DIGITS = "0 1 0 0\n0 0 0 0\n0 0 1 0\n"
MAP = ".#..\n....\n..#.\n"
RULE = "+---+---+---+---+\n"
CELLS = ["|   | X |   |   |\n", "|   |   |   | G |\n", "| K |   | X |   |\n"]
DOTS = "| . | # | . | . |\n| . | . | . | D |\n| S | . | # | . |\n"
MAZE = "######\n#S # #\n#   E#\n######"


@settings(seeded, max_examples=300)
@given(
    boards(min_side=2),
    st.sampled_from("\t,;"),
    st.sampled_from(["", "0"]),
    st.sampled_from(["\n", "\r\n"]),
    st.booleans(),
)
def test_copied_spreadsheet_cells_read_back(board, separator, empty, line_end, marked):
    cells = np.where(board.barriers, "1", empty)
    if marked or not board.barriers.any():
        cells[board.source] = "S"
    text = "".join(separator.join(row) + line_end for row in cells)
    assert np.array_equal(board_of(text, source=board.source).barriers, board.barriers)


@pytest.mark.parametrize(
    "text",
    [
        RULE + RULE.join(CELLS) + RULE,
        RULE + "".join(CELLS) + RULE,
        "┌───┬───┬───┬───┐\n" + DOTS.replace("|", "│") + "└───┴───┴───┴───┘",
        "+----+\n|.#..|\n|...D|\n|S.#.|\n+----+",
        "+----+\n| #  |\n|   D|\n|S # |\n+----+",
        "| | | | |\n|-|-|-|-|\n" + DOTS,
        "| A | B | C | D |\n|:-:|:-:|:-:|:-:|\n" + DOTS,
        DOTS.replace("\n", "\n| --- | --- | --- | --- |\n", 1),
        "|r\\c|0|1|2|3|\n|-|-|-|-|-|\n|**0**|0|1|0|0|\n|**1**|0|0|0|D|\n|**2**|S|0|1|0|",
        ". | # | . | .\n--|---|---|--\n. | . | . | D\nS | . | # | .",
        "    0   1   2   3\n  "
        + RULE
        + "".join(f"{number} {row}  {RULE}" for number, row in enumerate(CELLS)),
        "3 | . # . . |\n2 | . . . D |\n1 | S . # . |\n    a b c d",
        "  0123\n0 .#..\n1 ...D\n2 S.#.",
        "    0 1 2 3\n  +--------\n0 | 0 1 0 0\n1 | 0 0 0 D\n2 | S 0 1 0",
        "Row 0: .#..\nRow 1: ...D\nRow 2: S.#.",
        "\tA\tB\tC\tD\n1\t\t1\t\t\n2\t\t\t\tD\n3\tS\t\t1\t",
        ",0,1,2,3,\n0,0,1,0,0,\n,,,,,\n1,0,0,0,D,\n \n2.0,S,0,1,0,",
        "0,1,2,3\n0,1,0,0\n0,0,0,D\nS,0,1,0",
        "  1 2 3 4\n1 0 1 0 0\n2 0 0 0 0\n3 0 0 1 0\nstart: 3,1\ngoal: 2,4",
        ".#..\n...T\nS.#.",
        ".#..\n...B\nA.#.",
        " #  \n   D\nS # ",
        f"{MAP}start:\n  row: 2\n  col: 0\ngoal:\n  row: 1\n  col: 3",
    ],
)
def test_a_layout_changes_nothing(text):
    assert seen(text) == BOARD


@pytest.mark.parametrize(
    "text",
    [
        MAZE,
        MAZE.replace("#", "█"),
        "Level 1\n\n" + "".join(f"    {row}  \n" for row in MAZE.split("\n")),
        "".join(f"# {row}\n" for row in MAZE.split("\n")),
        "".join(f"// {row}\n" for row in MAZE.split("\n")),
        "\n".join(" ".join(row) for row in MAZE.split("\n")),
        "4 6\n" + MAZE,
        f'grid = """{MAZE}"""',
        str(MAZE.split("\n")),
        str([list(row) for row in MAZE.split("\n")]),
    ],
)
def test_a_space_in_a_drawing_is_an_open_square(text):
    assert seen(text) == "######/#S.#.#/#...D#/######"


@pytest.mark.parametrize("row", ["     ", " ", "", "         "])
@pytest.mark.parametrize("top", ["#S# #", "#S###"])
def test_a_blank_line_inside_a_drawing_is_an_open_row(top, row):
    assert seen(f"{top}\n{row}\n###E#") == f"{top.replace(' ', '.')}/...../###D#"


@pytest.mark.parametrize(
    ("text", "board"),
    [
        (MAZE.replace("E#", "E"), "######/#S.#.#/#...D./######"),
        ("#   B\n# # \nA  #", "#...D/#.#../S..#."),
        ("####\n#S\n#  #\n##E#", "####/#S../#..#/##D#"),
        (MAZE.replace("\n", "\n\n"), "######/#S.#.#/#...D#/######"),
    ],
)
def test_a_short_row_of_a_drawing_has_lost_its_trailing_spaces(text, board):
    assert seen(text) == board


def test_two_drawings_with_an_empty_line_between_them_are_not_joined():
    drawing = "## #\n#  #\n# ##\n"
    assert "may start a new board" in str(question(f"{drawing}\n{drawing}"))


@pytest.mark.parametrize(
    "text",
    [
        ".@..\n...D\nS.@.",
        "-@--\n---D\nS-@-",
        " @  \n   D\nS @ ",
        ",@,,\n,,,D\nS,,@,",
        '[".@..", "...D", "S.@."]',
        "@ = wall\n. @ . .\n. . . D\nS . @ .",
    ],
)
def test_an_at_sign_is_a_barrier(text):
    assert seen(text) == BOARD


@pytest.mark.parametrize("beside", ["start = (1, 2)", "goal: 1 2"])
def test_cells_that_happen_to_count_up_are_not_row_numbers(beside):
    rows = "0 0 0\n1 0 0\n0 0 0\n1 0 0"
    assert board_of(f"{beside}\n{rows}").shape == board_of(f"{rows}\n{beside}").shape == (4, 3)


def test_a_numbered_row_or_column_counts_even_if_it_is_empty():
    assert seen(",0.0,1.0,2.0\n0,0,1,\n1,,,\n2,0,0,") == "S#./.../..D"


def test_row_numbers_may_have_two_digits():
    header = "   " + " ".join(f"{col:2}" for col in range(12))
    rows = [f"{row:2} " + "  0" * 11 + "  1" for row in range(12)]
    assert board_of("\n".join([header, *rows])).barriers.sum(axis=0).tolist() == [0] * 11 + [12]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("0 0 0 0 0\n0 0 0 0 0\n0 0 1 0", "has 4 squares"),
        (MAZE.replace("# #", "#P#"), 'the letter "P"'),
        ("S..\n.#X\n#..", "may be the source or the destination"),
        ("...\n..K", "already the source"),
        ("+--+--+\n|     |\n+  +--+\n|  |  |\n+--+--+", "between its squares"),
        ("&&&&\n&  &\n&&&&", '"&"'),
        ("#####\n#@  #\n#####", "may be the source or the destination"),
        ("8\n0 0\n7 7", "--size"),
        ("An 8x8 board, from (0, 0) to (7, 7)", "--size"),
        ("b1 h8", "squares in chess notation"),
        ("[[0 0 0 ... 0 0 0]\n [0 0 0 ... 0 0 0]]", "NumPy"),
        ("4k3/8/8/8/8/8/8/4K1N1 w - - 0 1", "FEN"),
        ("m = [0 0 1; 0 1 0];", "MATLAB"),
        ("n = 4\nobstacles = [(0, 1), (3, 2)]", "list of barrier squares"),
        (b"PK\x03\x04\x14\0\0\0\0\0\0\0\0\0\0\0\0", "Excel file"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "picture"),
        (b"%PDF-1.4\n0 0\n0 0", "PDF"),
    ],
)
def test_a_refusal_names_the_cause(text, said):
    assert said in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "01D\nS01",
        "0 1 d\ns 0 1",
        "0,1,D\nS,0,1\n",
        "0, 1, D,\nS, 0, 1",
        "0;1;G\nK;0;1",
        "0\t1\tE\nS\t0\t1",
        "\t0 1 D\t\n\tS 0 1",
        "\t0,1,D\n\tS,0,1",
        '"0","1","D"\n"S","0","1"',
        "0,0;1,0;D\nS;0,0;1,0",
        "0E+00,1.00E+00,D\nS,0,1",
        ",Q1,,\n,0,1,D\n,S,0,1",
        "FALSE,TRUE,D\nS,FALSE,TRUE",
        ",1,D\nS,,1",
        "\t1\tD\nS\t\t1",
        "sep=;\n0;1;D\nS;0;1",
        "Week 3,,\n,,\n0,1,D\n,,\nS,0,1\n,,",
        ",,,,\n,0,1,D,\n,S,0,1,",
        "2,3,\n0,1,D\nS,0,1",
        "2,3,\n,1,D\nS,,1",
        "2x3\n01D\nS01",
        "Level 1\n3 2\n\n01D\n\nS01\n",
        "0 1 D  # row 0\nS 0 1  // row 1",
        "# 0 1 D\n# S 0 1",
        "# 01D\n# S01",
        "// 0,1,D\n// S,0,1",
        "010\n001\nstart 1 0\ngoal 0 2",
        "source,1,0\ndestination,0,2\n0,1,0\n0,0,1",
        "010\n001\n(1, 0)\n(0, 2)",
        "01D\nS01\nOutput:\n1",
        ".#D\nS.#",
        ".xh\nk.*",
        ". X E\nS . X",
        ",#,D\nS,,#",
        "Yard 2\n====\n.#D\nS.#",
        "# Homework\n\n```text\n.#D\nS.#\n```",
        "S = start, D = goal, # = wall\n.#D\nS.#",
        "```.#D\nS.#\n```",
        "```0 1 D\nS 0 1```",
        "```c#\n.#D\nS.#\n```",
        "### Yard\n01D\nS01",
        "[0, 1, 0]\n[0, 0, 1]\n[1, 0]\n[0, 2]",
        "grid:\n  - [0, 1, 0]\n  - [0, 0, 1]\nsource: [1, 0]\ngoal: [0, 2]",
        '0,1,0\n0,0,1\nsource,"1,0",\ngoal,"(0,2)",',
        'grid:\n  - ".#D"\n  - "S.#"',
        "> .#D\n> S.#",
        "# .#D\n# S.#",
        "# . X D\n# S . X",
        "/*\n * . * D\n * S . *\n */",
        'grid = [\n    ".#D",\n    "S.#",\n]',
        'grid = """\n.#D\nS.#\n"""',
        "\xa0.\xa0#\xa0D\n\xa0S\xa0.\xa0#",
    ],
)
def test_a_table_reads_the_same_however_it_is_written(text):
    assert seen(text) == ".#D/S.#"


@pytest.mark.parametrize(
    ("text", "board"),
    [
        (",,\nS,1,\n,,\n,,D\n,,", ".../S#./.../..D/..."),
        ("Title\n\t\t\nS\t1\tD", ".../S#D"),
        (",,\n,,", "S../..D"),
        ("0 1\n1 0", "S#/#D"),
        ("2 1\n0\n0", "S/D"),
        ("2\n00\n10", "S./#D"),
        ("10\nS0", "#./SD"),
        ("# # #\n# S #\n# # #", "###/#S#/##d"),
        ("# S .\n# # .", "#S./##D"),
        ("###\n\t\t\n#S#", "###/#Sd"),
        ("S..\n…\n..D", "S../.../..D"),
        ("0.000000000000000000e+00 1.000000000000000000e+00 0.0", "S#D"),
    ],
)
def test_no_row_is_dropped_or_invented(text, board):
    assert seen(text) == board


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("0;O;0\n0;0;0", 'Line 1 has the letter "O" at (0,1)'),
        ("0 0 0\n0 0 10", '"10" at (1,2)'),
        ("0,0,wall\n0,0,0", '"wall" at (0,2)'),
        ("0 0 0\n0 X 0", 'the letter "X"'),
        ("000\n00\n000", "Row 1 (line 2) has 2 squares, but row 0 has 3"),
        ("S.K\n...", "two sources. One is at (0,0), and the other is at (0,2) on line 1"),
        ("3 3\n000\n000", "size 3x3, but the grid is 2x3"),
        ("3 3\n\nMy maze\n000\n000", "size 3x3, but the grid is 2x3"),
        ("99999 99999\n000", "too large"),
        ("OOO\n010\n000", "looks like a row"),
        ("...\n...\n?S?", "looks like a row"),
        ("000\n000\n010 <- the last row", "looks like a row"),
        ("Sam: S . .\n. # .\n. . D", "looks like a row"),
        ("grid: 0 0 0\n0 0 0\n0 0 0", "looks like a row"),
        ("S,1,\n,1,\n,,home", "Line 3"),
        ("Start,0,1\n0,0,0\n0,0,End", "looks like a row"),
        ("000\n000\nwall here\n000", "2 grids, which start on lines 1, 4"),
        ("[[0,0,0],[0,0,0]],\n[0,0,0]]", "2 grids"),
        ("01000\n00000\n0 0 1 1 0", "same separator in every row"),
        ("0 0 0\n// 0 1 0\n0 0 0", "put every row in a comment"),
        ("[0,1,0,0,0,0,0,0,0]", "No board"),
        ("Just some words.", "No board"),
        ("\t\t\n\t\t\n", "No board"),
        ("height 3\nwidth 2\nmap\n..\n..", "height 3 and the width 2, but the map is 2x2"),
        ("height 1\nwidth 2\nmap\n.#", 'Line 4 has "#" at (0,1)'),
        ("height 9999999999\nwidth 9999999999\nmap\n.", "too large"),
    ],
)
def test_a_damaged_grid_is_refused_even_when_confirmed(text, said):
    assert said in refusal(text, source=(0, 0), destination=(0, 0))


@pytest.mark.parametrize(
    ("text", "line", "sized"),
    [
        ("000\n000\n\n010\n000", 4, "4 3"),
        ("Week 3,,\n,,\nS,1,D", 2, "2 3"),
        ("# Yard\n# S .\n# # D", 2, "2 3"),
    ],
)
def test_an_unclear_shape_is_asked_about_unless_the_size_is_given(text, line, sized):
    assert question(text).line_number == line
    assert board_of(f"{sized}\n{text}").shape == tuple(map(int, sized.split()))


def test_rows_numbered_from_the_bottom_leave_written_endpoints_unclear():
    assert "upside down" in str(question("3 . # .\n2 . . .\n1 . . .\n  a b c\nstart = (1, 1)"))


@pytest.mark.parametrize(
    ("text", "board", "said"),
    [
        ("S..\n..D\n\nS..\n.D.", "S../..D", "Another board starts on line 4"),
        ("S,0,\n0,0,D", "S../..D", "first empty cell is on line 1"),
        ("S\t1\t\n\tD\t", "S#./.D.", "empty last column"),
        ("# S .\n# # D", "#S./##D", "read as a barrier"),
        ("S  #\n#  D", "S..#/#..D", "Each space"),
        (" #\n   D\nS #", BOARD, "open squares were added"),
        (" # #\nS\n\n  # D\n #\n\n", ".#.#./S..../...../..#.D/.#...", "open squares were added"),
    ],
)
def test_a_layout_that_was_chosen_gets_a_note(text, board, said):
    assert seen(text) == board
    assert said in notes_of(text)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("sheet", [",x,,\n,,,End\nStart,,x,", "0,1,0,0\n0,0,0,GOAL\nsource,0,1,0"])
def test_cells_may_name_the_endpoints_in_words(sheet, separator):
    assert seen(sheet.replace(",", separator)) == BOARD


@pytest.mark.parametrize(
    "header",
    ["type octile\nheight 2\nwidth 4\nmap\n", "WIDTH 4\r\n\r\nHEIGHT 2\r\nMAP\r\n"],
)
def test_movingai_letters_are_terrain_and_not_endpoints(header):
    assert seen(header + ".GS@\nOTW.\n") == "S..#/###D"


def test_endpoints_may_follow_a_movingai_map():
    assert seen("height 1\nwidth 3\nmap\n.@.\nsource = 0,2\ngoal = 0,0") == "D#S"


def test_each_form_has_its_name():
    texts = ("[[0]]", "00", "..", "height 1\nwidth 1\nmap\n.")
    forms = ["nested lists", "rows of 0 and 1", "a character map", "a MovingAI map"]
    assert [read_board(text).format_name for text in texts] == forms


@pytest.mark.parametrize("symbol", "-_Oo")
@pytest.mark.parametrize("separator", ["", " ", ",", ";", "\t"])
@pytest.mark.parametrize("title", ["", "Good food map\n", "Week 3\n\n"])
@pytest.mark.parametrize("board", [BOARD, "...../S.#../...../..#.D/.....", "..../S##D/...."])
def test_a_map_with_no_dot_may_have_another_symbol_for_open(symbol, separator, title, board):
    rows = [separator.join(row.replace(".", symbol)) for row in board.split("/")]
    assert seen(title + "\n".join(rows)) == board


@pytest.mark.parametrize(
    "text",
    [
        '["-#--", "---D", "S-#-"]',
        str([list("OXOO"), list("OOOD"), list("SOXO")]),
        RULE + RULE.join(row.replace("   ", " O ") for row in CELLS) + RULE,
        "  0123\n0 _#__\n1 ___D\n2 S_#_",
        "Treasure island 2\n---------------\n-#--\n---D\nS-#-",
        "O = open, X = wall\nOXOO\nOOOD\nSOXO",
    ],
)
def test_that_symbol_works_in_other_layouts(text):
    assert seen(text) == BOARD


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("-#--\n---\nS-#D", "the same length"),
        ("Yard\n----\nS-#D\n-#--", "only underline the title"),
        ("S---\n----\n---D", '"-"'),
        ("S-#O\n-O-#\n#--D", '"-"'),
        ("S-#.\n.-.#\n#..D", '"-"'),
        ("#####\n#S~P#\n#|#|#\n#P~D#\n#####", '"~"'),
    ],
)
def test_a_symbol_that_may_not_be_open_is_refused_by_name(text, said):
    assert said in refusal(text)


SHEET = ",X,,\n,,,D\n,,,\nS,,X,"
SHEET_BOARD = ".#../...D/..../S.#."


@pytest.mark.parametrize("barrier", "X1")
@pytest.mark.parametrize(
    ("layout", "with_row"),
    [
        ("Week 4,,,\n{gap}{sheet}", f"..../{SHEET_BOARD}"),
        ("{sheet}\n{gap}moves,king,,", f"{SHEET_BOARD}/...."),
    ],
)
def test_both_answers_to_the_question_on_an_empty_row_work(layout, with_row, barrier):
    def text(gap):
        return layout.format(gap=gap, sheet=SHEET.replace("X", barrier))

    said = refusal(text(",,,\n"), source=(0, 0), destination=(0, 0))
    assert said.endswith(
        "If the line is a gap, delete it. If the line is a row, write 0 in each of its cells."
    )
    assert seen(text("")) == SHEET_BOARD
    assert seen(text("0,0,0,0\n")) == with_row
