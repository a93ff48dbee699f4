"""What the window shows while a long search is still going on, and from what it has kept."""

import pytest

from game import distances
from game.activities.compare.race import compare_with
from game.board import Board, edits
from game.methods import BFS, METHODS
from game.picture.shades import layer_colour
from game.picture.style import LIGHT
from game.runs.run import StepSize
from game.runs.scene import typical_depth
from game.search.work import Task
from tests.core.helpers import squares
from tests.window.driver import Driver, key_events, pygame

BOARD = Board.empty(600, 600)


@pytest.fixture
def driver(monkeypatch):
    """One slice of work a frame, however fast the machine is."""
    driver, advance = Driver(), Task.advance
    monkeypatch.setattr(Task, "advance", lambda task, deadline: advance(task, 0))
    driver.session.edit(BOARD)
    return driver


def search_to(driver, depth):
    while driver.session.answer.search.depth < depth:
        driver.session.work(0)
    driver.frame()


def test_a_layer_that_is_found_shows_before_the_search_ends(driver):
    search_to(driver, 60)
    assert (driver.headline, driver.session.playback.is_ready) == ("Layer 0", False)
    driver.frame(*key_events("Right"), *key_events("Right"))
    assert (driver.headline, driver.session.playback.is_ready) == ("Layer 2", False)
    frontier = driver.session.scene(0).frontier
    truth = distances(BOARD.barriers, BOARD.source)
    assert sorted(squares(frontier)) == list(zip(*(truth == 2).nonzero(), strict=True))
    driver.frame(*key_events("End"))
    assert driver.headline == "Searching…"
    driver.frame(*key_events("Home"))
    assert (driver.headline, driver.session.playback.is_ready) == ("Layer 0", False)


def test_squares_found_after_an_early_picture_are_coloured_in_a_later_one(driver):
    search_to(driver, 30)
    search_to(driver, 300)
    driver.session.playback.jump(280)
    driver.frame()
    assert not driver.session.playback.is_ready
    colour = pygame.display.get_surface().get_at(driver.pixel((330, 200)))[:3]
    layer = int(distances(BOARD.barriers, BOARD.source)[330, 200])
    assert colour == pytest.approx(layer_colour(LIGHT, layer, typical_depth(BOARD)), abs=4)


def test_a_search_that_is_used_again_shows_no_layer_past_the_new_flag(driver):
    search_to(driver, 60)
    driver.session.playback.jump(40)
    driver.session.edit(edits.with_endpoint(BOARD, "destination", (2, 1)))
    assert not driver.session.playback.is_ready_to_draw
    driver.settle()
    assert driver.headline == "1 move"


@pytest.mark.slow
def test_a_far_off_board_that_holds_still_looks_the_same_and_follows_the_next_change():
    driver = Driver(Board.empty(200, 200))
    compare_with(driver.session, BFS)
    driver.settle()

    def redrawn():
        driver.window.needs_redraw = True
        driver.frame(seconds=60)
        return driver.picture().get_buffer().raw

    start = redrawn()
    assert [redrawn(), redrawn(), redrawn()] == [start] * 3
    driver.session.playback.jump(9000)
    later = redrawn()
    assert later != start and [redrawn(), redrawn(), redrawn()] == [later] * 3
    driver.session.playback.jump(0)
    assert redrawn() == start


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_every_method_can_be_drawn_while_it_is_being_recorded(driver, method):
    driver.session.edit(Board.empty(90, 90))
    driver.session.choose_method(method)
    driver.session.step_by(StepSize.SQUARE)
    driver.redraw()
    assert (driver.headline, driver.session.playback.is_ready) == ("Searching…", False)
