from dataclasses import replace
from pathlib import Path

import pytest

from game.board import RIGHT, Board, BoardError
from game.formats import KNIGHT_FORM, Document, Lesson, read_board
from tests.formats.helpers import notes_of, picture, refusal, seen, write_knight

VERSION_1 = (Path(__file__).parents[1] / "fixtures" / "version-1.knight").read_bytes()


def test_version_1_stays_readable():
    reading = read_board(VERSION_1)
    assert reading.form == KNIGHT_FORM
    assert picture(reading.document.board) == "..#../S..../....D/...#."
    assert reading.document.board.moves == RIGHT
    assert reading.document.lesson == Lesson(
        title="Round the pillar",
        question="Two squares are blocked.\nHow many moves does the knight need?\n\n"
        "Guess first: then press Space.",
        explanation="Count the layers:\tthree.",
        method="dp",
        view="predict",
    )
    assert reading.document.unknown_keys == (("course", "Algorithms, week 3"),)
    assert ['"course"' in note for note in reading.notes] == [True]


def test_saving_version_1_changes_no_byte():
    assert write_knight(read_board(VERSION_1).document) == VERSION_1


@pytest.mark.parametrize("margin", ["", "    ", "\t", "> ", "# ", "// "])
def test_a_margin_and_a_fence_change_nothing(margin):
    lines = ["```", *VERSION_1.decode().splitlines(), "```"]
    text = "\r\n".join((margin + line).rstrip() for line in lines)
    assert read_board(text) == replace(read_board(VERSION_1), whole=False)


def test_keys_may_be_in_any_case_and_none_is_needed():
    document = read_board("Knight-Path 1\nSOURCE : (0, 1)\nBoard:\n..\n\n#.\n").document
    assert picture(document.board) == ".S/#D"
    assert document.lesson is None


def test_lesson_words_are_kept_as_written():
    text = 'knight-path 1\ntitle: "Why?" — “[[0,1]]”，\\n\nmethod: Magic\nboard:\n.'
    assert read_board(text).document.lesson == Lesson('"Why?" — “[[0,1]]”，\\n', method="Magic")


@pytest.mark.parametrize(
    ("title", "saved"), [(" 몇 번?", r'"\u0020몇 번?"'), ("é\t\u2028é", r'"é\t\u2028é"')]
)
def test_words_that_need_quotes_stay_readable(title, saved):
    document = Document(Board.empty(1, 2), Lesson(title))
    assert f"title: {saved}\n".encode() in write_knight(document)
    assert read_board(write_knight(document)).document == document


def test_only_the_first_of_two_files_is_read():
    text = "knight-path 1\nboard:\n..\nknight-path 1\nboard:\n...\n"
    assert seen(text) == "SD"
    assert "line 4" in notes_of(text)


@pytest.mark.parametrize("version", ["2", "1.1", "9" * 20])
def test_a_newer_version_is_refused_before_anything_else(version):
    with pytest.raises(BoardError, match="newer version"):
        read_board(f"knight-path {version}\n<anything at all>\nboard:\n...")


@pytest.mark.parametrize(
    ("rest", "said"),
    [
        ("title: Cut", 'no "board:" line'),
        ("board:\n", "no rows"),
        ("board: ..", "not beside it"),
        ("..\n..", 'Line 2 has ".." where'),
        ("source: 0,0\nsource: 0,1\nboard:\n..", "Line 3 gives the source a second time"),
        ("source: a1\nboard:\n..", 'Line 2 gives the source as "a1"'),
        ("moves: king\nboard:\n..", 'Line 2 names the move set "king"'),
        ("board:\n.S", 'Line 3 has the letter "S" at (0,1)'),
        ("board:\n..\n..\n.", "Row 2 (line 5) has 1 square,"),
    ],
)
def test_a_damaged_file_is_refused(rest, said):
    assert said in refusal("knight-path 1\n" + rest)


@pytest.mark.parametrize("key", ["", "a: b", "two\nlines", "Source", "board"])
def test_a_key_that_would_not_read_back_is_not_written(key):
    with pytest.raises(BoardError, match="cannot be saved"):
        write_knight(Document(Board.empty(1, 1), unknown_keys=((key, "value"),)))
