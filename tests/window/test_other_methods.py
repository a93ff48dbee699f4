"""What is written for a method that is not plain BFS, in a lesson and out of one."""

from dataclasses import replace

import pytest

from game.activities.lessons.catalogue import our_course
from game.board import Board, presets
from game.core.open_board import lesson_board
from game.methods import METHODS
from game.picture.board import board_shapes
from game.picture.motion import Motion
from game.picture.style import Style
from game.runs.report import Comparison
from game.runs.run import StepSize
from tests.core.helpers import at_answer, session_on, squares
from tests.oracle import truth_of
from tests.picture.drawn import Drawn
from tests.window.driver import Driver
from tests.window.test_legibility import written  # noqa: F401


@pytest.fixture
def on_screen(written):  # noqa: F811
    """Draws a frame, and gives each text in it with its place."""

    def draw(driver):
        driver.settle()
        written.clear()
        driver.window.needs_redraw = True
        driver.loop.refresh()
        return {text: place for text, place, _ in written}

    return draw


def ended(method, board):
    session = session_on(board)
    session.choose_method(METHODS[method])
    return at_answer(session).run


@pytest.mark.slow
def test_every_lesson_keeps_its_title_mid_run(on_screen):
    driver = Driver()
    for number in range(1, len(our_course()) + 1):
        driver.session.open(lesson_board(number, our_course()))
        driver.settle()
        driver.press("Right", "Right", "Right")
        assert our_course().title(number) in " ".join(on_screen(driver))  # It may wrap.


@pytest.mark.parametrize(
    ("lesson", "label", "legend"),
    [
        ("greedy", "≈4", "estimate"),
        ("a-star", "0+5", "distance + estimate"),
    ],
)
def test_a_label_is_what_the_method_goes_by_and_the_legend_explains_it(
    on_screen, lesson, label, legend
):
    driver = Driver(lesson=lesson)
    driver.press("Right")
    labels = Drawn(replace(driver.session.scene(), tags={})).labels()
    assert labels[driver.board.source] == label
    assert all(label[-2] in other for other in labels.values())
    assert legend in on_screen(driver)


def test_both_queues_show(on_screen, written):  # noqa: F811
    driver, counts = Driver(lesson="both-ends"), set()
    driver.session.step_by(StepSize.SQUARE)
    for height in range(600, 1000, 50):
        driver.resize((1280, height))
        for key in ("Home", "Right", "End"):
            driver.press(key)
            on_screen(driver)
            counts.add(sum(text == "front" for text, *_ in written))
    assert counts == {2}


def test_a_disc_of_the_path_takes_the_place_of_a_label_once_it_is_drawn():
    run = ended("a-star", presets.starter())
    drawn = Drawn(run.scene(run.last_position))
    stops = squares(drawn.scene.path)[1:-1]

    def texts():
        return [[text.text for at, text in drawn.texts() if at == stop] for stop in stops]

    assert texts() == [["1"], ["2"], ["3"], ["4"], ["5"]]
    drawn.shapes = board_shapes(Style(), drawn.placement, drawn.scene, Motion(path_share=0.5))
    assert [["+" in text for text in stop] for stop in texts()] == [[True]] * 2 + [[False]] * 3


@pytest.mark.parametrize("board", [presets.starter(), Board.empty(2, 6)])
def test_the_table_gives_squares_taken_as_compare_counts_them_and_pushes(board):
    run, bfs = ended("a-star", board), list(truth_of(board).distances)
    (table,) = (b.rows for b in run.report(run.last_position).blocks if isinstance(b, Comparison))
    taken = bfs.index(board.destination) + 1 if board.destination in bfs else len(bfs)
    assert table[0] == ("", "Result", "Dequeued", "Enqueued")
    assert [row[2] for row in table[1:]] == [str(run.dequeued(run.last_position)), str(taken)]


def test_the_code_stays_put_as_the_queue_grows(on_screen):
    driver, places = Driver(presets.starter()), set()
    driver.press("Q")
    for _ in range(25):
        driver.press("Right")
        places.add(on_screen(driver)["while "].topleft)
    assert len(places) == 1


@pytest.mark.parametrize("key", "PTG")
def test_a_switch_to_bfs_is_announced_and_puts_a_question_on_greedy_away(on_screen, key):
    driver = Driver(lesson="greedy")
    driver.press(key)
    assert "changed from Greedy to BFS" in driver.notice
    said = " ".join(on_screen(driver))
    assert "This lesson is about Greedy" in said and "Greedy search estimates" not in said
    driver.session.choose_method(METHODS["greedy"])
    assert "Greedy search estimates" in " ".join(on_screen(driver))
