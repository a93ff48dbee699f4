"""Rows of 0 and 1, character maps and MovingAI maps."""

import pytest

from game.formats import read_board
from tests.formats.helpers import notes_of, refusal, seen

BOARD = ".#D/S.#"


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
        "Maze 1\n3 2\n\n01D\n\nS01\n",
        "0 1 D  # top\nS 0 1  // bottom",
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
        "Maze\n====\n.#D\nS.#",
        "# Homework\n\n```text\n.#D\nS.#\n```\nGood luck!",
        "S = start, D = goal, # = wall\n.#D\nS.#",
        "```.#D\nS.#\n```",
        "```0 1 D\nS 0 1```",
        "```c#\n.#D\nS.#\n```",
        "### Maze\n01D\nS01",
        "[0, 1, 0]\n[0, 0, 1]\n[1, 0]\n[0, 2]",
        "grid:\n  - [0, 1, 0]\n  - [0, 0, 1]\nsource: [1, 0]\ngoal: [0, 2]",
        '0,1,0\n0,0,1\nsource,"1,0",\ngoal,"(0,2)",',
        "> .#D\n> S.#",
        "# .#D\n# S.#",
        "# . X D\n# S . X",
        "/*\n * . * D\n * S . *\n */",
        'maze = [\n    ".#D",\n    "S.#",\n]',
        'maze = """\n.#D\nS.#\n"""',
        ".#D\nS.#\npath: [(1, 0), (0, 2)]",
        "\xa0.\xa0#\xa0D\n\xa0S\xa0.\xa0#",
    ],
)
def test_a_table_reads_the_same_however_it_is_written(text):
    assert seen(text) == BOARD


@pytest.mark.parametrize(
    ("text", "board"),
    [
        (",,\nS,1,\n,,\n,,D\n,,", ".../S#./.../..D/..."),
        ("Title\n\t\t\nS\t1\tD", ".../S#D"),
        (",,\n,,", "S../..D"),
        ("0 1\n1 0", "S#/#D"),
        ("1 1\n0", "S"),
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
        ("A,C,Q\n0,0,0", 'the letter "A" at (0,0)'),
        ("0 0 0\n0 0 10", '"10" at (1,2)'),
        ("0,0,wall\n0,0,0", '"wall" at (0,2)'),
        ("0O0\n000", 'the letter "O"'),
        ("OOO\n010\n000", "as long as a row"),
        ("...\n...\n?S?", "as long as a row"),
        ("0,0\n0,0\n0,??", "as long as a row"),
        ("..█\n...", "U+2588"),
        ("0 0 0\n0 X 0", 'the letter "X"'),
        ("000\n00\n000", "Row 1 (line 2) has 2 squares, but row 0 has 3"),
        ("...\n.. \n...", "Row 1 (line 2) has 2 squares"),
        ("S.K\n...", "two sources: (0,0) and, on line 1, (0,2)"),
        ("S.D\n..E", "two destinations"),
        ("S..\n...\nsource = [1, 1]", "two sources"),
        ("3 3\n000\n000", "size 3x3, but the grid is 2x3"),
        ("3 3\n\nMy maze\n000\n000", "size 3x3, but the grid is 2x3"),
        ("99999 99999\n000", "too large"),
        ("000\nwall here\n000", "in the middle of the rows"),
        ("Title\n000\n# note\n000", "in the middle of the rows"),
        ('maze = ["....",\n "S...",\n "...?",\n]', '"?" at (2,3)'),
        ("grid = [[wall, wall, 0],\n[0,0,0],\n[0,0,0],\n]", '"wall" at (0,0)'),
        ("[0,1,0],\n[0,0,0],\n[0,0,1]]", "seems to hold a row"),
        ("[0,1,0,0,0,0,0,0,0]", "No board"),
        ("01000\n00000\n0 0 1 1 0", "not split like the first row"),
        ("#####\n#S  #\n#.# #\n#  E#\n#####", "Use . for open"),
        ("000\n000\n010 <- the last row", "seems to hold a row"),
        ("0 0 0\n// 0 1 0\n0 0 0", "line 2 is in a comment"),
        ("grid: 0 0 0\n0 0 0\n0 0 0", "Line 1"),
        ("grid = 000\n000\n000", "Line 1"),
        (",1,\nReport,,\n,,\n1,,", "in the middle of the rows"),
        ("S\t1\t\n\t\tNaN", "as long as a row"),
        ("S,1,\n,,home", "as long as a row"),
        ("home,,1\n,1,", "as long as a row"),
        ("0,0,home,0,0\n0,0,0,0,0", '"home" at (0,2)'),
        ("0 0 0\n0 0 end", '"end" at (1,2)'),
        ("Just some words.", "No board"),
        ("\t\t\n\t\t\n", "No board"),
    ],
)
def test_what_is_unclear_is_refused(text, said):
    assert said in refusal(text)


@pytest.mark.parametrize(
    ("text", "board", "said"),
    [
        ("S..\n..D\n\nS..\n.D.", "S../..D", "Another board seems to start on line 4"),
        ("000\n000\nOutput:\n121\n212", "S../..D", "Another board"),
        ("000\n000\n\n00\n00", "S../..D", "Another board"),
        ("Board 1\n000\n000\nBoard 2\n010\n000", "S../..D", "Another board"),
        ("000\n000\n\n010\n000", "S../.../.#./..D", "blank line 3 were read as one board"),
        ("S,0,\n0,0,D", "S../..D", "Empty cells, the first on line 1"),
        ("S,0,\n0,D,", "S./.D", "Empty columns"),
        ("wall,,\nS,,D", "S.D", "caption"),
        ("# S .\n# # D", "#S./##D", "read as a barrier"),
        ("S  #\n#  D", "S..#/#..D", "Each space"),
        ("1 = open, 0 = wall\n10D\nS10", "#.D/S#.", "add --open 1"),
        ("000\n000\n\nsource = 1,0\n010\n000", "S../..D", "no endpoints"),
        ("000\n000\n\nsource = 1,0\n\n010\n000", ".../S.D", "Another board"),
    ],
)
def test_what_is_assumed_gets_a_note(text, board, said):
    assert seen(text) == board
    assert said in notes_of(text)


@pytest.mark.parametrize(
    "header",
    ["type octile\nheight 2\nwidth 4\nmap\n", "WIDTH 4\r\n\r\nHEIGHT 2\r\nMAP\r\n"],
)
def test_movingai_letters_are_terrain_and_not_endpoints(header):
    assert seen(header + ".GS@\nOTW.\n") == "S..#/###D"


def test_endpoints_may_follow_a_movingai_map():
    assert seen("height 1\nwidth 3\nmap\n.@.\nsource = 0,2\ngoal = 0,0") == "D#S"


def test_only_the_first_movingai_map_is_read():
    one = "type octile\nheight 1\nwidth 2\nmap\n..\n"
    assert "Another board" in notes_of(one + one)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("height 3\nwidth 2\nmap\n..\n..", "height 3, but it is 2"),
        ("height 1\nwidth 2\nmap\n..\n..", "height 1, but it is 2"),
        ("height 1\nwidth 3\nmap\n..", "width 3, but it is 2"),
        ("height 1\nheight 1\nmap\n.", "height twice"),
        ("height 1\nwidth 2\nmap\n.#", 'Line 4 has "#" at (0,1)'),
        ("height 9999999999\nwidth 9999999999\nmap\n.", "too large"),
    ],
)
def test_a_movingai_map_must_match_its_header(text, said):
    assert said in refusal(text)


def test_each_form_has_its_name():
    texts = ("[[0]]", "00", "..", "height 1\nwidth 1\nmap\n.")
    forms = ["nested lists", "rows of 0 and 1", "a character map", "a MovingAI map"]
    assert [read_board(text).form for text in texts] == forms
