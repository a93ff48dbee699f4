"""A title shows a sign of being one, and no word of rules."""

import itertools
import json

import pytest

from game.board import KING, KNIGHT, MAZE
from tests.formats.helpers import board_of, notes_of, question, seen

MAP = ".#..\n...D\nS.#.\n"
BOARD = ".#../...D/S.#."
TITLES = [
    "Week 3 board",
    "Knight puzzle",
    "Weekly report",
    "Castle 1",
    "title: Treasure island",
    "Title: 기사의 여행",
    "CS 101",
    "HW 1",
    "CS 101, homework 2b (2026-03-01)",
    "01.10.2026",
    "1 March 2026",
    "4 March",
    "title: 42",
    "Level 1: the great wall",
    "1. Obstacle course",
    "Knight moves, set 2",
    "Yard 3x4",
    "Name: Alice Smith",
    "Mr Smith's class, week 3",
    "Übung 4 für März",
    "Feuille d'exercices n° 1 – le cavalier",
    "1 de marzo de 2026",
    "Домашнее задание 1",
    "第1周作业（骑士）",
    "桂馬の問題 その1",
    "1年2組 課題",
    "واجب الأسبوع 3",
]
UNSIGNED_TITLES = ["Treasure island", "기사의 여행", "واجب الأسبوع الثالث", "🐴 Pony express"]
# The reader knows none of their words.
UNKNOWN_RULES = [
    *("nur nach rechts", "0s are walls", "counting starts with one", "solo hacia la derecha"),
    *("i muri sono 0", "liczymy od 1", "tel vanaf 1", "4 Richtungen", "8 vecinos", "só para baixo"),
    *("только вправо", "右にだけ進める", "오른쪽으로만", "sadece sağa", "chỉ đi sang phải"),
]
# Each line shows one rule alone, so that no pattern can be lost unnoticed.
KNOWN_RULES = [
    *("a rook", "other moves", "downwards", "go right", "up, down", "avoid mud", "diagonal"),
    *("4-way", "wraps", "torus", "只能", "X marks the spot", "mud is #", "1: open", "open: 0"),
    *("1 frei", "1表示路", "zeros", "walkable", "inverted", "upside down", "columns first"),
    *("origin below", "one-based", "zero indexed", "count from 1", "从1开始", "x, y", "via 1,2"),
    *("knight on a3", "the first square", "the goal is below", "k = 2", "flip(it)", "LeetCode"),
    *("LintCode 787", "630", "the ice here is very slippery.", "冰很滑。"),
]


@pytest.mark.parametrize("title", TITLES)
def test_a_title_needs_no_question(title):
    for dress in ("{}\n", "{}\n\n", "## {}\n", "=== {} ===\n", "// {}\n"):
        assert seen(dress.format(title) + MAP) == BOARD


@pytest.mark.parametrize("line", UNSIGNED_TITLES + UNKNOWN_RULES)
def test_a_line_with_no_sign_of_a_title_is_quoted_and_title_in_front_will_do(line):
    asked = question(f"{line}\n{MAP}")
    assert f'Line 1 has "{line}"' in asked.message
    assert 'write "title:" in front' in asked.message
    assert seen(f"title: {line}\n{MAP}") == BOARD


@pytest.mark.parametrize("sign", ["Week 3; ", "title: Yard; "])
@pytest.mark.parametrize("rule", KNOWN_RULES)
def test_no_sign_makes_a_title_of_a_rule(sign, rule):
    asked = question(f"{sign}{rule}\n{MAP}")
    assert asked.line_number == 1
    assert "in front" not in asked.message


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        *itertools.product(["Übung für März", "棋盘练习"], ["utf-8", "utf-8-sig", "utf-16"]),
        ("Übung für März", "cp1252"),
        ("Le défi du cavalier 2", "cp1252"),
        ("棋盘练习", "gbk"),
    ],
)
@pytest.mark.parametrize("symbols", [".#", "01", ("", "1"), "-X"])
def test_a_board_reads_the_same_however_it_was_saved(title, encoding, symbols):
    separators = ",;\t" if "" in list(symbols) else ["", " ", ",", ";", "\t"]
    cell_for = {".": symbols[0], "#": symbols[1], "S": "S", "D": "D"}
    for separator, line_end in itertools.product(separators, ["\n", "\r\n", "\r"]):
        padding = separator.strip(" ") * 3
        rows = [separator.join(cell_for[cell] for cell in row) for row in MAP.split()]
        text = line_end.join([title + padding, "Week 2" + padding, *rows, ""])
        assert seen(text.encode(encoding)) == BOARD


@pytest.mark.parametrize(
    "text",
    [
        "########\n# Yard #\n########\n\n" + MAP,
        "School 12\nClass 7b\nTreasure map\n" + MAP,
        "# Treasure island\n" + MAP,
        f"Treasure map: {MAP.split()}",
        f"treasure_island = {MAP.split()}",
        json.dumps({"grid": MAP.split(), "name": "Treasure island"}),
        f"Treasure map\n{MAP}\nSkull map\n{MAP}",
        "Q1,,,\n0,1,0,0\n0,0,0,D\nS,0,1,0",
        ",Treasure map,,\n0,1,0,0\n0,0,0,D\nS,0,1,0",
    ],
)
def test_other_places_for_a_title(text):
    assert seen(text) == BOARD


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("School 12\nClass 7b\nTreasure map\nWeek 2\n" + MAP, 1),
        ("Treasure map " * 7 + "\n" + MAP, 1),
        (MAP + "\nTreasure map", 5),
        ("The ice on this board is very slippery.\n" + MAP, 1),
        ("Treasure map\nNo diagonals\n" + MAP, 2),
        ("Room 630\n" + MAP, 1),
        ("start 2 0 the other way\n" + MAP, 1),
        (f"not {MAP.split()}", 1),
    ],
)
def test_what_is_too_long_out_of_place_or_a_rule_is_no_title(text, line):
    assert question(text).line_number == line


@pytest.mark.parametrize(
    ("title", "moves"),
    [("Maze 2", MAZE), ("Maze:", MAZE), ("Labyrinth", MAZE), ("迷宫", MAZE), ("King's map", KING)],
)
def test_a_title_that_names_other_moves_is_asked_about_until_they_are_given(title, moves):
    text = f"{title}\n{MAP}"
    said = str(question(text, source=(2, 0), destination=(1, 3)))
    assert "add --moves knight" in said
    assert said.endswith(f"--moves {moves.name}")
    assert board_of(text, moves=KNIGHT).moves == KNIGHT
    assert board_of(f"{text}moves = {moves.name}").moves == moves
    assert board_of(text, default_moves=moves, in_window=True).moves == moves


def test_a_title_with_no_moves_gets_a_note_on_them():
    assert "solved for a knight" in notes_of(f"Treasure map\n{MAP}")
    assert notes_of(f"Treasure map\n{MAP}moves = knight") == ""
    assert notes_of(f"Treasure map\n{MAP}", moves=KNIGHT) == ""
    assert notes_of("#####\n#S.D#\n#####") == ""
