"""Mud is saved, copied and autosaved, and only .knight text can hold it."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.board import Board
from game.formats import Document, Lesson, course_parts, read_board, read_course, write_copy
from game.storage.board_store import BoardStore, thumbnail_of
from game.storage.course_store import CourseNote, CourseStore
from tests.formats.helpers import board_of, boards, question, refusal, seeded, write_knight

VERSION_2 = (Path(__file__).parents[1] / "fixtures" / "version-2.knight").read_bytes()
COSTS = [[1, 1, 1, 1, 1], [1, 2, 5, 9, 1], [1, 1, 1, 1, 1]]
MUDDY = read_board(VERSION_2).document
PLAIN = Document(replace(MUDDY.board, costs=None))


def test_version_2_is_read_and_saved_byte_for_byte():
    assert MUDDY.board.costs.tolist() == COSTS
    assert MUDDY.lesson == Lesson("Through the mud", method="bfs")
    assert write_knight(MUDDY) == VERSION_2


def test_the_header_that_is_written_depends_only_on_the_mud():
    assert write_knight(read_board(VERSION_2.replace(b"path 2", b"path 1")).document) == VERSION_2
    no_mud = read_board(VERSION_2.replace(b"259", b"...")).document
    assert write_knight(no_mud).startswith(b"knight-path 1\n")
    assert write_knight(Document(MUDDY.board, Lesson(view="slide"))).startswith(b"knight-path 1\n")


def test_each_lesson_of_a_course_has_its_own_header():
    text = b"".join(course_parts([PLAIN, MUDDY, PLAIN]))
    assert [line[-1:] for line in text.splitlines() if b"knight-path" in line] == [b"1", b"2", b"1"]
    assert [reading.document for reading in read_course(text)] == [PLAIN, MUDDY, PLAIN]


@seeded
@given(boards(), st.integers(0, 1000))
def test_any_costs_are_saved_and_copied(board, seed):
    board = replace(board, costs=np.random.default_rng(seed).integers(1, 10, board.shape))
    assert board_of(write_knight(Document(board))) == board
    assert board_of(write_copy(board), in_window=True) == board


def test_mud_is_saved_in_every_part_of_a_tall_board():
    board = replace(Board.empty(150, 3), costs=np.random.default_rng(0).integers(1, 10, (150, 3)))
    assert board_of(write_knight(Document(board))) == board


def test_copy_gives_knight_text_only_for_mud():
    assert write_copy(MUDDY.board).startswith("knight-path 2\n")
    assert write_copy(PLAIN.board).startswith("[[0,0,0,0,0],\n")


@pytest.mark.parametrize("version", "12")
@pytest.mark.parametrize("cost", "01-~")
def test_a_bad_cost_is_refused_with_its_square(version, cost):
    said = refusal(f"knight-path {version}\nboard:\n...\n.5{cost}\n")
    assert f'Line 4 has "{cost}" at (1,2)' in said
    assert "a cost from 2 to 9" in said


@pytest.mark.parametrize(
    "text", ["S....\n..5..\n..#.D", "[[0,0,0],[0,0,5],[0,1,0]]", "0,0,0\n0,0,5\n0,1,0"]
)
def test_other_forms_refuse_a_cost(text):
    assert '"5" at (1,2)' in refusal(text)
    assert "Only a .knight file" in refusal(text)


def test_the_answer_to_a_question_keeps_the_mud():
    asked = question(VERSION_2.replace(b"source", b"start"))
    assert asked.reading(asked.suggested).document.board.costs.tolist() == COSTS


def test_autosave_and_a_stored_course_keep_the_mud(home):
    BoardStore(home).save_current(MUDDY)
    assert BoardStore(home).load_current() == (MUDDY, [])
    CourseStore(home).save("key", [PLAIN, MUDDY], CourseNote())
    assert CourseStore(home).load("key") == (PLAIN, MUDDY)


def test_recent_boards_that_differ_only_in_mud_are_both_listed_with_their_thumbnails(home):
    store = BoardStore(home)
    store.save_recent("plain", PLAIN)
    store.save_recent("muddy", Document(MUDDY.board))
    thumbnails = [recent.preview().thumbnail for recent in store.recent()]
    assert len(thumbnails) == 2
    assert thumbnail_of(MUDDY.board) in thumbnails
    assert thumbnail_of(MUDDY.board).costs.tolist() == COSTS


def test_a_drawing_of_mud_alone_outlives_a_random_board(home):
    store = BoardStore(home)
    drawing = Document(replace(Board.empty(3, 5), costs=np.array(COSTS)))
    store.save_recent("key", drawing)
    store.save_recent("key", PLAIN, generated=True)
    assert drawing in [read_board(each.path.read_bytes()).document for each in store.recent()]
