import random

import pytest

from game.activities.compare.race import compare_with
from game.activities.lessons.catalogue import VIEWS, lesson_named, our_course, view_on_show
from game.activities.lessons.lesson import OPENING_STEPS, Teaching, page_down, page_up
from game.activities.practice.predict import Predict
from game.board import Board, edits
from game.core.course import Course
from game.core.open_board import lesson_board
from game.core.playback import END
from game.formats import Document, Lesson
from game.methods import METHODS
from tests.core.helpers import at_answer, session_with, settled


def press(session, *buttons):
    for button in buttons:
        button(session)
        settled(session)


def on_show(session):
    playback = session.playback
    return (
        session.opened.lesson_number,
        session.board,
        view_on_show(session),
        playback.position,
        playback.playing,
        session.report(),
    )


def is_over(session):
    return session.playback.at_end and not session.find(Teaching).neighbour(1)


def test_page_up_undoes_every_page_down_of_the_course():
    session, seen = session_with(lesson_board(1, our_course())), []
    while not is_over(session):
        seen.append(on_show(session))
        press(session, page_down)
        assert on_show(session) != seen[-1]
    assert {state[0] for state in seen} == set(range(1, len(our_course()) + 1))
    while seen:
        press(session, page_up)
        assert on_show(session) == seen.pop()


@pytest.mark.parametrize("seed", range(3))
def test_page_up_undoes_page_down_whatever_the_teacher_did_before(seed):
    chance, session = random.Random(seed), session_with(lesson_board(1, our_course()))
    meddling = [
        lambda: session.step_by_square(chance.random() < 0.5),
        lambda: session.toggle(Predict),
        lambda: session.activity.press(session.board.destination),
        lambda: session.playback.jump(chance.choice([0, 2, 7, END, END])),
        lambda: session.choose_method(METHODS["in-place"]),
        lambda: session.edit(edits.with_endpoint(session.board, "destination", (2, 1))),
        lambda: [session.playback.tick(0.5) for _ in range(chance.choice([2, 200]))],
    ]
    while not is_over(session):
        before = on_show(session)
        press(session, page_down, page_up)
        assert on_show(session) == before
        press(session, page_down)
        if chance.random() < 0.3 and session.board.barriers.size < 200:
            chance.choice(meddling)()
            settled(session)


def test_page_up_from_a_question_goes_to_the_end_of_the_lesson_before():
    session = session_with(lesson_board(10, our_course()))
    press(session, page_up)
    assert (session.opened.lesson_number, session.playback.at_end) == (9, True)
    press(session, page_up)
    assert session.playback.position == OPENING_STEPS


def test_presses_that_outrun_the_search_skip_no_lesson():
    session = session_with(lesson_board(12, our_course()))
    page_up(session)
    page_up(session)
    assert (session.opened.lesson_number, settled(session).playback.position) == (11, 0)


def pause_and_go_home(session):
    session.playback.toggle()
    session.playback.toggle()
    session.playback.jump(0)


@pytest.mark.parametrize(
    ("lesson", "take_over"),
    [
        ("near", lambda session: session.step_by_square(True)),
        ("near", lambda session: session.choose_method(METHODS["stack"])),
        ("near", lambda session: compare_with(session, METHODS["a-star"])),
        ("stack", pause_and_go_home),
        ("wave", pause_and_go_home),
    ],
)
def test_once_the_teacher_takes_over_one_press_is_one_step(lesson, take_over):
    session = session_with(lesson_named(lesson))
    take_over(session)
    for presses in range(1, 9):
        press(settled(session), page_down)
        assert (session.playback.position, session.playback.playing) == (presses, False)


def test_the_next_lesson_plays_by_itself_again():
    session = session_with(lesson_named("all-paths"))
    session.step_by_square(True)
    press(at_answer(session), *[page_down] * (OPENING_STEPS + 2))
    assert session.playback.playing


def test_the_clicker_goes_on_from_an_edited_lesson_and_comes_back_to_it():
    session = session_with(lesson_board(4, our_course()))
    session.edit(edits.with_endpoint(session.board, "destination", (5, 5)))
    press(at_answer(session), page_down)
    assert (session.opened.lesson_number, session.can_undo) == (5, False)
    press(session, page_up)
    assert session.board.destination == (5, 5)
    session.undo()
    assert session.board == lesson_board(4, our_course()).board


def test_a_layer_that_is_predicted_again_is_asked_before_it_is_checked():
    session = session_with(lesson_named("near"))
    session.toggle(Predict)
    press(session, page_down, page_down, page_down)
    session.playback.jump(0)
    press(session, page_down)
    assert (session.playback.position, session.activity.guess.checked) == (1, False)


def test_page_up_undoes_page_down_in_every_view_that_a_course_can_ask_for():
    lessons = [Lesson("Go", "How far?", "So far.", view=view) for view in VIEWS]
    lessons.append(Lesson("Race", "Who wins?", "A*.", compare="a-star"))
    course = Course(tuple(Document(Board.empty(5, 5), lesson) for lesson in lessons), "Views")
    session, seen = session_with(lesson_board(1, course)), []
    while not is_over(session):
        if session.activity.is_asking:
            session.activity.press((1, 2))
        seen.append(on_show(session))
        press(session, page_down)
    while seen:
        press(session, page_up)
        assert on_show(session) == seen.pop()
