"""Several lessons in one text, and whether a text can be saved over without loss."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.board import Board, UserError
from game.formats import Document, Lesson, course_parts, read_board, read_course
from game.formats.text import MAX_LINES, MAX_PROSE_CHARACTERS
from tests.formats.helpers import boards, picture, seeded, write_knight

ONE = "knight-path 1\ntitle: First\nboard:\n..\n"
TWO = "knight-path 1\ntitle: Second\ncompare: a-star\nview: tree\nboard:\n.#.\n"

AWKWARD = [" ", "\n", "\t", "\r", '"', "\\", "a", ":", "\ud800", "\x85", "\ufeff", "```"]
AWKWARD += ["board:", "\nboard:\n", "knight-path 2", "\nknight-path 1\n", "\n# knight-path 1"]
words = st.text() | st.lists(st.sampled_from(AWKWARD), max_size=8).map("".join)
lessons = st.builds(Lesson, *[words] * 7, st.booleans())
extra_keys = st.lists(st.tuples(st.sampled_from(["by", "Due date", "x-é.1"]), words), max_size=3)
documents = st.builds(Document, boards(), st.none() | lessons, extra_keys.map(tuple))


@seeded
@given(st.lists(documents, min_size=1, max_size=3))
def test_a_saved_course_reads_back_exactly(course):
    saved = b"".join(course_parts(course))
    readings = read_course(saved)
    assert [reading.document for reading in readings] == course
    assert all(reading.is_lossless for reading in readings)
    assert read_board(saved).document == course[0]
    assert read_board(saved).is_lossless == (len(course) == 1)


@settings(seeded, max_examples=12)
@given(
    st.sampled_from(["\t", "é\t", "ab", "a\n"]),
    st.sampled_from([MAX_LINES // 2, MAX_PROSE_CHARACTERS]),
)
def test_very_long_words_read_back_or_are_refused_before_a_byte_is_written(piece, count):
    document = Document(Board.empty(2, 2), Lesson(question=piece * count + "?"))
    if piece == "a\n" and count > MAX_LINES:
        with pytest.raises(UserError, match="too long to save"):
            next(course_parts([document]))
    else:
        assert read_board(write_knight(document)).document == document


@pytest.mark.parametrize("course", [[], [Document(Board.empty(4096, 4096))] * 4])
def test_a_course_that_would_not_reopen_is_not_written(course):
    with pytest.raises(UserError, match="save"):
        next(course_parts(course))


def test_lessons_may_be_joined_files_or_fenced_blocks_among_notes():
    joined = read_course(ONE.encode("utf-8-sig") + TWO.encode("utf-8-sig"))
    fenced = read_course(f"Monday\n```\n{ONE}```\nTuesday\n```\n{TWO}```")
    for readings, whole in ((joined, True), (fenced, False)):
        assert [picture(reading.document.board) for reading in readings] == ["SD", "S#D"]
        assert [reading.is_lossless for reading in readings] == [whole, whole]
        assert readings[1].document.lesson == Lesson("Second", view="tree", compare="a-star")


def test_another_form_is_a_course_of_one():
    assert read_course("[[0,0]]") == (read_board("[[0,0]]"),)


@pytest.mark.parametrize(
    ("faulty", "said"),
    [
        (TWO.replace(".#.", ".?."), 'Line 10 has "?"'),
        (TWO.replace("view: tree", "source: 0,1"), "is on a barrier"),
        (TWO.partition("board:")[0], 'no "board:" line'),
    ],
)
def test_a_fault_names_its_lesson_and_line(faulty, said):
    with pytest.raises(UserError, match='In lesson 2, "Second", from line 5: ') as caught:
        read_course(ONE + faulty + ONE)
    assert said in str(caught.value)
    assert picture(read_board(ONE + faulty).document.board) == "SD"


def test_a_newer_lesson_is_refused_as_newer():
    with pytest.raises(UserError, match="lesson 2"):
        read_course(ONE + TWO.replace("path 1", "path 3"))


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        (ONE, True),
        ("\ufeff\n" + ONE.replace("\n", "\r\n") + "\n \n", True),
        ("Knight-Path 1\nTITLE : é\nboard:\n ..".encode("utf-16"), True),
        ("My notes\n" + ONE, False),
        (ONE + "```\nMy notes", False),
        ("# knight-path 1\n# board:\n# ..", False),
        (ONE + TWO, False),
        ("[[0,0]]", False),
    ],
)
def test_a_text_is_whole_only_if_saving_loses_nothing(text, whole):
    assert read_board(text).is_lossless == whole
