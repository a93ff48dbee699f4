"""Spreadsheet cells, boxes, numbered rows, drawn mazes, judges' inputs and other kinds of file."""

import locale

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.helpers import board_of, boards, notes_of, refusal, seeded, seen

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
        f"3 4\n{DIGITS}2 0\n1 3",
        f"3 4\n{DIGITS}2 0 1 3",
        f"1\n3 4\n2 0 1 3\n{MAP}",
        f"3 4 2 0 1 3\n{DIGITS}",
        f"3\n4\n{MAP}3 1\n2 4",
        f"2\n3 4\n{MAP}2 0\n1 3\n2 2\n..\n..\n0 0\n1 1",
        f"2\n3 4\n2 0 1 3\n{MAP}2 2\n0 0 1 1\n..\n..",
        f"{DIGITS}\n2 0\n1 3",
        "[[0,1,0,0],[0,0,0,0],[0,0,1,0]]\n2 0 1 3",
        f"Input:\n3 4\n{MAP}2 0 1 3\nOutput:\n2",
        f"{MAP}Move the knight from (2, 0) to (1, 3).",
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
        f'import os\nmaze = """{MAZE}"""\nprint(maze)',
        str(MAZE.split("\n")),
        str([list(row) for row in MAZE.split("\n")]),
    ],
)
def test_a_space_in_a_drawing_is_an_open_square(text):
    assert seen(text) == "######/#S.#.#/#...D#/######"


@pytest.mark.parametrize("beside", ["start = (1, 2)", "goal: 1 2"])
def test_cells_that_happen_to_count_up_are_not_row_numbers(beside):
    rows = "0 0 0\n1 0 0\n0 0 0\n1 0 0"
    assert board_of(f"{beside}\n{rows}").shape == board_of(f"{rows}\n{beside}").shape == (4, 3)


def test_row_numbers_may_have_two_digits():
    header = "   " + " ".join(f"{col:2}" for col in range(12))
    rows = [f"{row:2} " + "  0" * 11 + "  1" for row in range(12)]
    assert board_of("\n".join([header, *rows])).barriers.sum(axis=0).tolist() == [0] * 11 + [12]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"3 4\n{MAP}1 1 2 3", "from 0 or from 1"),
        (f"4 3\n{MAP}0 2 3 1", "may be endpoints"),
        (f"3 4\n2 0\n{MAP}", "may be endpoints"),
        ("0 0 0 0 0\n0 0 0 0 0\n0 0 1 0", "has 4 squares"),
        ("3 . # .\n2 . . .\n1 . . .\n  a b c\nstart = (1, 1)", "from the bottom"),
        (MAZE.replace("# #", "#P#"), 'the letter "P"'),
        (MAZE.replace("E#", "E"), "equally long"),
        ("S..\n.#X\n#..", "may be meant"),
        ("...\n..K", "already stands"),
        (MAP + "The start is at a1.", "chess"),
        ("+--+--+\n|     |\n+  +--+\n|  |  |\n+--+--+", "between its squares"),
        ("@@@@\n@  @\n@@@@", '"@"'),
        ("8\n0 0\n7 7", "--size"),
        ("An 8x8 board, from (0, 0) to (7, 7)", "--size"),
        ("b1 h8", "chess"),
        (DIGITS + "a1 d2", "chess"),
        ("[[0 0 0 ... 0 0 0]\n [0 0 0 ... 0 0 0]]", "NumPy"),
        ("4k3/8/8/8/8/8/8/4K1N1 w - - 0 1", "FEN"),
        ("m = [0 0 1; 0 1 0];", "MATLAB"),
        ("n = 4\nobstacles = [(0, 1), (3, 2)]", "list of barrier squares"),
        (b"PK\x03\x04\x14\0\0\0\0\0\0\0\0\0\0\0\0", "workbook"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "picture"),
        (b"%PDF-1.4\n0 0\n0 0", "PDF"),
    ],
)
def test_a_refusal_names_the_cause(text, said):
    assert said in refusal(text)


def test_an_empty_edge_gets_a_note():
    assert "line 2 was counted as row 0" in notes_of("Week 3\t\t\n\t\t\nS\t1\tD")
    assert "empty last column" in notes_of("S\t1\t\n\tD\t")


@pytest.mark.parametrize(("system", "written"), [("gbk", "gbk"), ("utf-8", "cp1252")])
def test_the_locale_is_tried_before_windows_1252(monkeypatch, system, written):
    monkeypatch.setattr(locale, "getencoding", lambda: system)
    text = "棋盘\n0，1，D\nS，0，1" if written == "gbk" else "0\xa01\xa0D\nS\xa00\xa01"
    assert seen(text.encode(written)) == ".#D/S.#"
