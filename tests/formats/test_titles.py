"""A title is known by its place and its length, in any language."""

import itertools
import json

import pytest

from game.board import KING, KNIGHT, MAZE
from tests.formats.helpers import board_of, notes_of, question, seen

MAP = ".#..\n...D\nS.#.\n"
BOARD = ".#../...D/S.#."
TITLES = [
    "Week 3 board",
    "Treasure island",
    "CS 101",
    "HW 1",
    "CS 101, homework 2b (2026-03-01)",
    "01.10.2026",
    "1 March 2026",
    "Level 1: the great wall",
    "1. Obstacle course",
    "Knight moves, set 1",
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
    "기사의 여행",
    "واجب الأسبوع الثالث",
    "🐴 Pony express",
]


@pytest.mark.parametrize("title", TITLES)
def test_a_title_needs_no_question(title):
    for dress in ("{}\n", "{}\n\n", "## {}\n", "=== {} ===\n", "// {}\n"):
        assert seen(dress.format(title) + MAP) == BOARD


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        *itertools.product(["Übung für März", "棋盘练习"], ["utf-8", "utf-8-sig", "utf-16"]),
        ("Übung für März", "cp1252"),
        ("Le défi du cavalier", "cp1252"),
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
        "Hill school\nClass 7b\nTreasure island\n" + MAP,
        f"Treasure island: {MAP.split()}",
        f"treasure_island = {MAP.split()}",
        json.dumps({"grid": MAP.split(), "name": "Treasure island"}),
        f"Treasure island\n{MAP}\nSkull island\n{MAP}",
        "Q1,,,\n0,1,0,0\n0,0,0,D\nS,0,1,0",
        ",Treasure island,,\n0,1,0,0\n0,0,0,D\nS,0,1,0",
    ],
)
def test_other_places_for_a_title(text):
    assert seen(text) == BOARD


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Hill school\nClass 7b\nTreasure island\nSecond try\n" + MAP, 1),
        ("Treasure island " * 6 + "\n" + MAP, 1),
        (MAP + "\nTreasure island", 5),
        ("The ice here is very slippery.\n" + MAP, 1),
        ("Treasure island\nNo diagonals\n" + MAP, 2),
        ("Room 630\n" + MAP, 1),
        ("start 2 0 the other way\n" + MAP, 1),
        (f"not {MAP.split()}", 1),
    ],
)
def test_what_is_too_long_out_of_place_or_a_rule_is_no_title(text, line):
    assert question(text).line_number == line


@pytest.mark.parametrize(
    ("title", "moves"),
    [("Maze 2", MAZE), ("Maze:", MAZE), ("Labyrinth", MAZE), ("迷宫", MAZE), ("King's yard", KING)],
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
    assert "solved for a knight" in notes_of(f"Treasure island\n{MAP}")
    assert notes_of(f"Treasure island\n{MAP}moves = knight") == ""
    assert notes_of(f"Treasure island\n{MAP}", moves=KNIGHT) == ""
    assert notes_of("#####\n#S.D#\n#####") == ""
