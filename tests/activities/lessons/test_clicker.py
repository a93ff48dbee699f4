import random

import pytest

from game.activities.lessons.catalogue import NAMES, lesson_named, our_course
from game.activities.lessons.lesson import Teaching, page_down, page_up
from game.activities.practice.predict import Predict
from game.board import Board, edits
from game.core.course import Course
from game.core.lesson_views import view_names, view_on_show
from game.core.open_board import OpenBoard, lesson_board
from game.core.playback import END
from game.formats import Document, Lesson
from game.methods import METHODS
from game.picture.board import Diagram
from game.runs.run import StepSize
from tests.core.helpers import at_answer, session_with, settled


def press(session, *buttons):
    for button in buttons:
        button(session)
        settled(session)


def on_show(session):
    playback, report = session.playback, session.report()
    return (
        session.opened.lesson_number,
        session.board,
        view_on_show(session),
        playback.position,
        playback.is_playing,
        report.headline,
        [b.squares if isinstance(b, Diagram) else b for b in report.blocks],
    )


def is_over(session):
    return session.playback.at_end and not session.find(Teaching).adjacent_lesson(1)


def test_page_up_undoes_every_page_down_of_the_course():
    session, seen = session_with(lesson_board(1, our_course())), []
    while not is_over(session):
        before = on_show(session)
        seen += [] if session.playback.is_playing else [before]  # PageUp skips what was played.
        press(session, page_down)
        assert on_show(session) != before
    assert {state[0] for state in seen} == set(range(1, len(our_course()) + 1))
    while seen:
        press(session, page_up)
        assert on_show(session) == seen.pop()


@pytest.mark.parametrize("seed", range(3))
def test_page_up_undoes_page_down_whatever_the_teacher_did_before(seed):
    chance, session = random.Random(seed), session_with(lesson_board(1, our_course()))
    meddling = [
        lambda: session.step_by(chance.choice(list(StepSize))),
        lambda: session.toggle(Predict),
        lambda: session.activity.press(session.board.destination),
        lambda: session.playback.jump(chance.choice([0, 2, 7, END, END])),
        lambda: session.choose_method(METHODS["in-place"]),
        lambda: session.edit(edits.with_endpoint(session.board, "destination", (1, 1))),
        lambda: [session.playback.tick(0.5) for _ in range(chance.choice([2, 200]))],
    ]
    while not is_over(session):
        before = on_show(session)
        if not session.find(Teaching).plays_itself:
            press(session, page_down, page_up)
            assert on_show(session) == before
        press(session, page_down)
        if (
            chance.random() < 0.3
            and session.board.barriers.size < 200
            and session.activity.has_board
        ):
            chance.choice(meddling)()
            settled(session)


def test_page_up_from_a_question_goes_to_the_end_of_the_lesson_before():
    session = session_with(lesson_named("thick-wall"))
    press(session, page_up)
    assert (session.board, session.playback.at_end) == (lesson_named("thin-wall").board, True)


def test_presses_that_outrun_the_search_skip_no_lesson():
    session = session_with(lesson_named("both-ends"))
    page_up(session)
    page_up(session)
    assert NAMES[session.opened.lesson_number - 1] == "hashed-key"


@pytest.mark.parametrize("side", [8, 40])
def test_one_press_is_one_step_however_long_the_run(side):
    lesson = Lesson("Long", view="square")
    session = session_with(OpenBoard(Document(Board.empty(side, side), lesson)))
    for presses in range(1, 30):
        press(session, page_down)
        session.playback.tick(5)
        assert (session.playback.position, session.playback.is_playing) == (presses, False)


def test_a_lesson_that_plays_waits_on_its_question_and_steps_once_it_is_paused():
    session = session_with(lesson_named("stack"))
    playback = session.playback
    playback.tick(5)
    assert playback.position == 0
    press(session, page_down)
    playback.tick(5)
    assert (playback.position, playback.is_playing) == (1, True)
    playback.toggle()
    press(session, page_down)
    assert (playback.position, playback.is_playing) == (2, False)
    playback.toggle()
    press(session, page_down)
    assert playback.at_end
    press(session, page_up)
    assert (playback.position, playback.is_playing) == (0, False)


def test_the_clicker_goes_on_from_an_edited_lesson_and_comes_back_to_it():
    session = session_with(lesson_named("near"))
    session.edit(edits.with_endpoint(session.board, "destination", (5, 5)))
    press(at_answer(session), page_down)
    assert (session.opened.lesson_number, session.can_undo) == (NAMES.index("near") + 2, False)
    press(session, page_up)
    assert session.board.destination == (5, 5)
    session.undo()
    assert session.board == lesson_named("near").board


def test_a_layer_that_is_predicted_again_is_asked_before_it_is_checked():
    session = session_with(lesson_named("near"))
    session.toggle(Predict)
    press(session, page_down, page_down, page_down)
    session.playback.jump(0)
    press(session, page_down)
    assert (session.playback.position, session.activity.guess.checked) == (1, False)


def test_page_up_undoes_page_down_in_every_view_that_a_course_can_ask_for():
    lessons = [Lesson("Go", "How far?", "So far.", view=view) for view in view_names()]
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
