from dataclasses import replace
from pathlib import Path

import pytest

from game.board import RIGHT, Board, UserError
from game.formats import KNIGHT_FORM, SLIDE_BOARD, Document, Lesson, read_board
from tests.formats.helpers import notes_of, picture, question, refusal, seen, write_knight

VERSION_1 = (Path(__file__).parents[1] / "fixtures" / "version-1.knight").read_bytes()


def test_version_1_stays_readable():
    reading = read_board(VERSION_1)
    assert reading.format_name == KNIGHT_FORM
    assert picture(reading.document.board) == "..#../S..../....D/...#."
    assert reading.document.board.moves == RIGHT
    assert reading.document.lesson == Lesson(
        title="Round the pillar",
        question="Two squares are blocked. How many moves does the knight need?\n\n"
        "Guess first: then press Space.",
        explanation="Count the layers:\tthree.",
        method="dp",
        view="predict",
    )
    assert reading.document.unknown_keys == (("course", "Algorithms, week 3"),)
    assert ['"course"' in note for note in reading.notes] == [True]


def test_saving_version_1_loses_nothing():
    document = read_board(VERSION_1).document
    assert read_board(write_knight(document)).document == document


def test_a_plain_board_keeps_its_method_and_is_no_lesson():
    plain = Document(Board.empty(1, 2))
    saved = write_knight(plain.with_method("dp"))
    assert saved.startswith(b"knight-path 1\nmethod: dp\nmoves:")
    opened = read_board(saved).document
    assert (opened.lesson_or_empty.method, opened.is_lesson) == ("dp", False)
    assert opened.with_method("") == plain
    assert (plain.lesson_or_empty, plain.is_lesson) == (Lesson(), False)


def test_a_lesson_keeps_its_words_when_its_method_changes():
    lesson = Document(Board.empty(1, 2), Lesson("Walls", method="dp"))
    assert lesson.with_method("bfs").lesson == Lesson("Walls", method="bfs")
    assert lesson.with_method("").lesson == Lesson("Walls")
    assert lesson.is_lesson
    assert Document(lesson.board, Lesson()).is_lesson


def test_typed_line_breaks_are_kept_but_wrapped_lines_run_together():
    lesson = Lesson(question="Two things:\n  a queue\nand a set")
    saved = write_knight(Document(Board.empty(1, 2), lesson))
    assert b"question: |\n  Two things:\n    a queue\n  and a set\n" in saved
    assert read_board(saved).document.lesson == lesson
    wrapped = read_board(saved.replace(b"|", b"")).document.lesson
    assert wrapped.question == "Two things: a queue and a set"


@pytest.mark.parametrize("key", ["question", "explanation"])
@pytest.mark.parametrize("start", [" ", "\n  "])
def test_a_bullet_keeps_its_line_and_its_indent(key, start):
    text = f"knight-path 1\n{key}:{start}We need\n  - a\n    queue\n    - of squares\nboard:\n.."
    document = read_board(text).document
    assert getattr(document.lesson, key) == "We need\n- a queue\n  - of squares"
    assert f"{key}: |\n  We need\n  - a queue\n    - of".encode() in write_knight(document)


@pytest.mark.parametrize("words", ["- a\n  - b", "  - a\n  - b", "  - a", "a\n\n    - b\nc"])
@pytest.mark.parametrize("view", ["line", "proof"])
def test_bullets_and_views_are_saved_exactly(words, view):
    document = Document(Board.empty(1, 2), Lesson(question=words, view=view))
    assert read_board(write_knight(document)).document == document


@pytest.mark.parametrize("start", ["code: |\n  ", "code:\n  ", "code: "])
def test_a_slide_has_code_and_no_board(start):
    text = f"knight-path 1\nview: slide\n{start}while queue:\n      take()\nplay: yes\n"
    reading = read_board(text)
    lesson = Lesson(view="slide", code="while queue:\n    take()", play=True)
    assert (reading.document, reading.is_lossless) == (Document(SLIDE_BOARD, lesson), True)
    assert write_knight(reading.document).decode() == text.replace(start, "code: |\n  ")


def test_the_first_board_of_a_course_is_the_first_lesson_that_has_one():
    assert seen("knight-path 1\nview: slide\nknight-path 1\nboard:\n.#.") == "S#D"


def test_other_values_of_play_and_a_second_code_are_kept_as_unknown_keys():
    text = (
        "knight-path 1\nplay: Hamlet\ncode: A\ncode: B\nsource: 0,0\ndestination: 0,1\nboard:\n.."
    )
    document = read_board(text).document
    assert document.unknown_keys == (("play", "Hamlet"), ("code", "B"))
    assert read_board(write_knight(document)).document == document


def test_endpoints_under_unknown_keys_are_not_replaced_by_the_corners():
    asked = question("knight-path 1\ntitle: Mine\nstart: 0,1\nboard:\n...")
    assert (asked.line_number, asked.line) == (3, "start: 0,1")
    document = asked.reading(replace(asked.suggested, source=(0, 1))).document
    assert (picture(document.board), document.lesson) == (".SD", Lesson("Mine"))
    assert document.unknown_keys == (("start", "0,1"),)


@pytest.mark.parametrize("rows", ["#.\n..\n# remember this", "#.\n// the last row\n.."])
def test_a_comment_among_the_rows_is_skipped_and_never_saved_over(rows):
    text = f"knight-path 1\nsource: 1,0\nboard:\n{rows}"
    assert (seen(text), read_board(text).is_lossless) == ("#./SD", False)


def test_a_file_in_another_encoding_is_told_to_be_utf_8():
    assert "UTF-8" in refusal("knight-path 1\ntitle: é\nboard:\n..".encode("cp1252"))


@pytest.mark.parametrize("margin", ["", "    ", "\t", "> ", "# ", "// "])
def test_a_margin_and_a_fence_change_nothing(margin):
    lines = ["```", *VERSION_1.decode().splitlines(), "```"]
    text = "\r\n".join((margin + line).rstrip() for line in lines)
    assert read_board(text) == replace(read_board(VERSION_1), is_lossless=False)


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
    assert "2 lessons" in notes_of(text)


@pytest.mark.parametrize("version", ["3", "2.1", "9" * 20])
def test_a_newer_version_is_refused_before_anything_else(version):
    with pytest.raises(UserError, match="newer version"):
        read_board(f"knight-path {version}\n<anything at all>\nboard:\n...")


@pytest.mark.parametrize(
    ("rest", "said"),
    [
        ("title: Cut", 'no "board:" line'),
        ("board:\n", "no rows"),
        ("board: ..", "a row on the same line"),
        ("..\n..", 'does not understand ".." on line 2'),
        ("source: 0,0\nsource: 0,1\nboard:\n..", "a second time on line 3"),
        ("source: a1\nboard:\n..", 'Line 2 gives the source as "a1"'),
        ("moves: rook\nboard:\n..", 'Line 2 asks for the moves "rook"'),
        ("board:\n.S", 'Line 3 has the letter "S" at (0,1)'),
        ("board:\n..\n..\n.", "Row 2 (line 5) has 1 square,"),
    ],
)
def test_a_damaged_file_is_refused(rest, said):
    assert said in refusal("knight-path 1\n" + rest)


@pytest.mark.parametrize("key", ["", "a: b", "two\nlines", "Source", "board"])
def test_a_key_that_would_not_read_back_is_not_written(key):
    with pytest.raises(UserError, match="can't be saved"):
        write_knight(Document(Board.empty(1, 1), unknown_keys=((key, "value"),)))
