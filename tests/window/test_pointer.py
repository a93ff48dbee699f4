import numpy as np
import pygame
import pytest

from game.board import RIGHT, Board, presets
from tests.core.helpers import squares
from tests.oracle import truth_of
from tests.window.driver import Driver, key_events, motion, mouse_down, mouse_up, wheel


def barriers(driver):
    return squares(np.argwhere(driver.board.barriers))


def test_it_opens_paused_and_plays_one_layer_at_a_time():
    driver = Driver()
    assert (driver.headline, driver.session.playback.is_playing) == ("Layer 0", False)
    driver.click("play")
    headlines = []
    while driver.session.playback.is_playing:
        driver.frame(seconds=0.1)
        headlines.append(driver.headline)
    assert list(dict.fromkeys(headlines)) == [*(f"Layer {n}" for n in range(1, 6)), "6 moves"]


def test_a_click_toggles_and_a_fast_drag_leaves_no_gaps():
    driver = Driver(Board.empty(8, 8))
    driver.click((2, 5), (3, 5), (2, 5))
    assert barriers(driver) == [(3, 5)]
    driver.drag((0, 7), (0, 0))
    assert barriers(driver) == [*((0, col) for col in range(1, 8)), (3, 5)]
    driver.drag((3, 5), (-30, 5))
    assert barriers(driver) == [(0, col) for col in (1, 2, 3, 4, 6, 7)]
    driver.click("undo", "undo")
    assert barriers(driver) == [(3, 5)]


def test_dragging_the_flag_moves_the_path_live_and_clears_only_where_it_lands():
    driver = Driver()
    driver.click("end")
    driver.frame(mouse_down(driver.pixel((0, 7))))
    for square in [(2, 4), (5, 1), (3, 4)]:
        driver.settle(motion(driver.pixel(square), held=1))
        path = driver.session.scene(0).path
        assert squares(path) == truth_of(driver.board).path
        assert squares(path)[-1] == square
    driver.settle(mouse_up(driver.pixel((3, 4))))
    assert squares(np.argwhere(driver.board.barriers != presets.starter().barriers)) == [(3, 4)]


def test_a_piece_dropped_off_the_board_goes_back():
    driver = Driver()
    driver.drag((7, 0), (2, 4), (2, 12))
    assert driver.board == presets.starter()
    assert not driver.session.history.can_undo


def test_the_tools_place_the_pieces_and_a_drag_takes_the_flag_from_a_shared_square():
    driver = Driver()
    driver.click("source", (0, 7), "end")
    assert (driver.board.source, driver.headline) == ((0, 7), "0 moves")
    driver.drag((0, 7), (0, 0))
    assert (driver.board.source, driver.board.destination) == ((0, 7), (0, 0))
    driver.click("destination", (1, 4))
    assert driver.board.is_open(driver.board.destination) and driver.board.destination == (1, 4)


def test_a_lost_release_ends_the_stroke():
    driver = Driver(Board.empty(8, 8))
    driver.frame(mouse_down(driver.pixel((3, 3))))
    driver.settle(motion(driver.pixel((3, 6))))
    assert (barriers(driver), driver.window.gesture) == ([(3, 3)], None)


def test_the_wheel_zooms_at_the_pointer_and_is_no_click():
    driver = Driver(Board.empty(200, 200))
    pixel = driver.pixel((50, 140))
    for _ in range(12):
        driver.settle(motion(pixel), wheel(1), mouse_down(pixel, 4), mouse_up(pixel, 4))
    row, col = driver.window.projection.square_at(pixel)
    assert driver.window.projection.has_large_squares and abs(row - 50) <= 1 and abs(col - 140) <= 1
    driver.drag((row, col), (row + 3, col - 2), button=3)
    assert driver.window.projection.square_at(pixel) == (row - 3, col + 2)
    driver.click("fit")
    assert (driver.pixel((50, 140)), barriers(driver)) == (pixel, [])


def test_zooming_just_beside_a_thin_board_keeps_it_in_place():
    driver = Driver(Board.empty(3, 4096))
    x, y = driver.pixel((1, 2000))
    for _ in range(20):
        driver.settle(motion((x, y + 3)), wheel(1))
    assert abs(driver.window.projection.board_rect.centery - y) < 30


def test_one_button_can_zoom_and_pan():
    driver = Driver(Board.empty(100, 100))
    driver.choose("view_menu", "Zoom in")
    driver.click("zoom_in", "pan")
    before = driver.pixel((60, 60))
    driver.drag((50, 50), (60, 60))
    assert np.allclose(driver.pixel((50, 50)), before, atol=1)
    assert barriers(driver) == []


def test_a_wall_drawn_on_tiny_squares_stops_the_knight():
    driver = Driver(Board.empty(1000, 1000))
    driver.drag((-10, 900), (1010, 100))
    driver.click("end")
    assert driver.headline == "No path (-1)"


def test_the_timeline_scrubs_but_not_past_the_answer():
    driver = Driver()
    rect = driver.window.controls.last_frame.named("timeline").rect
    driver.frame(mouse_down(rect.midleft))
    headlines = []
    for x in range(rect.left, rect.right + 50, 10):
        driver.frame(motion((x, 0), held=1))
        headlines.append(driver.headline)
    assert list(dict.fromkeys(headlines)) == [*(f"Layer {n}" for n in range(6)), "6 moves"]


def test_menus_and_forms_work_with_the_mouse_alone():
    driver = Driver(Board.empty(3, 3))
    driver.choose("size_menu", "Rows and columns")
    driver.click("field 1 plus")
    driver.answer("Resize")
    driver.choose("board_menu", "Move them to opposite")
    driver.choose("method_menu", "DP")
    driver.click("end")
    assert (driver.board, driver.headline) == (Board.empty(3, 4, RIGHT), "3 moves")
    driver.choose("lessons_menu", "A close square")
    driver.click("next_lesson", "own_board")
    assert driver.board == Board.empty(3, 4, RIGHT)


def test_guesses_never_edit_the_board():
    driver = Driver()
    driver.click("predict", (5, 1), (1, 4), "check")
    driver.drag((7, 0), (3, 3))
    assert driver.session.activity.guess.squares == {(5, 1), (1, 4)}
    driver.click("next_layer")
    assert (driver.headline, driver.board) == ("Predict layer 2", presets.starter())


def test_an_idle_window_draws_nothing_and_motion_can_be_turned_off():
    driver = Driver()
    driver.press("End")
    assert driver.frame()
    driver.choose("view_menu", "Motion")
    driver.press("Home", "End")
    at_once = driver.picture().get_buffer().raw
    driver.window.needs_redraw = True
    driver.frame(seconds=30)
    assert driver.picture().get_buffer().raw == at_once
    driver.frame()
    assert not driver.frame()


def test_pointing_at_a_square_changes_the_picture_until_the_pointer_leaves():
    driver = Driver()
    plain = pygame.image.tobytes(driver.picture(), "RGB")
    driver.frame(motion(driver.pixel((3, 3))))
    assert pygame.image.tobytes(driver.picture(), "RGB") != plain
    driver.frame(pygame.event.Event(pygame.WINDOWLEAVE))
    assert pygame.image.tobytes(driver.picture(), "RGB") == plain


def test_an_edit_after_undo_drops_the_redo():
    driver = Driver(Board.empty(8, 8))
    driver.click((1, 1), (2, 2), (3, 3), "undo", "undo", (4, 4), "redo")
    assert (barriers(driver), driver.notice) == ([(1, 1), (4, 4)], "Nothing to redo.")
    driver.click("undo")
    assert barriers(driver) == [(1, 1)]
    driver.click("undo")
    assert barriers(driver) == []


@pytest.mark.parametrize("start", [(3, 3), (7, 0), (0, 7)], ids=["stroke", "knight", "flag"])
def test_esc_cancels_a_drag(start):
    driver = Driver()
    driver.frame(mouse_down(driver.pixel(start)), motion(driver.pixel((3, 6)), held=1))
    assert driver.board != presets.starter()
    driver.frame(*key_events("Esc"))
    assert driver.board == presets.starter()
    driver.settle(motion(driver.pixel((0, 0)), held=1), mouse_up(driver.pixel((0, 0))))
    assert driver.board == presets.starter()
    assert not driver.session.history.can_undo
