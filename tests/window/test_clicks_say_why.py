"""A click that does nothing says why, in every mode."""

import pytest

from game.board import Board
from game.window.controls import BOARD
from tests.activities.lessons.test_presenting import presenting
from tests.window.driver import Driver, motion, mouse_down, mouse_up

SIZE = (800, 450)


def after(*keys):
    driver = Driver(size=SIZE)
    driver.press(*keys)
    return driver


def in_editor():
    driver = Driver(size=SIZE)
    driver.choose("teach_menu", "Add this board")
    return driver


MODES = {
    "barrier": after,
    "source": lambda: after("S"),
    "destination": lambda: after("D"),
    "pan": lambda: after("H"),
    "by square": lambda: after("Q", "Right"),
    "graph": lambda: after("G"),
    "try": lambda: after("T"),
    "try with pan": lambda: after("T", "H"),
    "predict": lambda: after("P"),
    "predict, checked": lambda: after("P", "Enter"),
    "predict, over": lambda: after("P", "End"),
    "route": lambda: Driver(size=SIZE, practice="R2-48174"),
    "way": lambda: Driver(size=SIZE, practice="W1-99996"),
    "queue": lambda: Driver(size=SIZE, practice="Q2-00008"),
    "detour": lambda: Driver(size=SIZE, practice="D4-00012"),
    "lesson": lambda: Driver(size=SIZE, lesson="near"),
    "presenting": lambda: presenting("near", SIZE),
    "editor": in_editor,
}


def on_show(driver):
    scene = driver.session.scene(0)
    return driver.board, scene.marks, scene.piece_square, driver.headline


def click_at(driver, pixel, button=1):
    driver.frame(motion(pixel), mouse_down(pixel, button))
    driver.settle(mouse_up(pixel, button))


@pytest.mark.parametrize("mode", MODES)
def test_a_click_on_the_board_changes_it_or_says_why_not(mode):
    driver = MODES[mode]()
    board = driver.board
    area = driver.window.controls.last_frame.named(BOARD).rect
    pixels = [driver.pixel(square) for square in (board.source, board.destination, (2, 2))]
    pixels += [driver.window.projection.rect(board.source).move(2, 2).topleft]
    pixels += [area.move(1, 1).topleft]  # beside the board
    for button in (1, 3):
        for pixel in pixels:
            driver.window.notice = None
            before = on_show(driver)
            click_at(driver, pixel, button)
            assert driver.notice or on_show(driver) != before, (button, pixel)


@pytest.mark.parametrize("mode", MODES)
def test_a_control_that_is_off_says_why(mode):
    driver = MODES[mode]()
    window = driver.window
    for name, action in window.actions.items():
        reason = action.why_not(window)
        if reason and window.controls.last_frame.named(name):
            driver.click(name)
            assert driver.notice == reason
    action = window.actions["redo"]
    action.perform(window)
    assert driver.notice == action.why_not(window) != ""


@pytest.mark.parametrize(
    ("keys", "square", "reason"),
    [
        ((), (7, 0), "Click a square to move the source"),
        ((), (0, 7), "Click a square to move the destination"),
        (("S",), (7, 0), "The source is already there"),
        (("D",), (0, 7), "The destination is already there"),
        (("T",), (7, 0), "The knight is already there"),
    ],
)
def test_the_mouse_and_the_keyboard_get_the_same_reason(keys, square, reason):
    driver = after(*keys)
    driver.click(square)
    assert reason in driver.notice
    driver.press("Esc", "Tab")
    driver.window.panes.cursor = square
    driver.press("Enter")
    assert reason in driver.notice


def test_the_reason_goes_with_the_next_click_that_works():
    driver = after("S")
    driver.click((7, 0), (0, 0))
    assert (driver.notice, driver.board.source) == ("", (0, 0))


@pytest.mark.parametrize("keys", [(), ("T",)])
def test_a_piece_that_is_dropped_off_the_board_says_so(keys):
    driver = after(*keys)
    driver.drag((7, 0), (4, 4), (4, 12))
    assert "was not moved" in driver.notice


def test_a_drag_that_pans_needs_no_reason():
    driver = after("Z", "H")
    driver.drag((3, 3), (4, 4))
    assert driver.notice == ""


def test_a_close_up_says_that_it_is_one():
    driver = Driver(Board.empty(45, 45))
    driver.press("Q", "Right")
    driver.click("close-up")
    assert "click in this enlarged picture" in driver.notice


def test_an_edit_that_changes_nothing_says_so():
    driver = Driver(Board.empty(4, 4), SIZE)
    driver.click("clear")
    assert driver.notice == "The board is already empty."
    driver.choose("board_menu", "Move them to opposite corners")
    assert "already in opposite corners" in driver.notice


@pytest.mark.parametrize(
    ("button", "reason"),
    [
        ("zoom_in", "can't be any larger"),
        ("zoom_out", "already see the whole board"),
        ("fit", "already see the whole board"),
        ("slower", "any slower"),
        ("faster", "any faster"),
    ],
)
def test_a_button_at_the_end_of_its_range_says_so(button, reason):
    driver = Driver(Board.empty(40, 40), SIZE)
    driver.press("Z", "Z")
    driver.window.actions[button].perform(driver.window)
    assert driver.notice == ""
    for _ in range(12):
        driver.window.actions[button].perform(driver.window)
    assert reason in driver.notice


def test_a_number_at_the_end_of_its_range_says_so():
    driver = Driver(Board.empty(1, 4), SIZE)
    driver.choose("size_menu", "Rows and columns")
    driver.click("field 0 minus")
    assert driver.window.popup.error_message == "Rows must be from 1 to 4096."
    driver.click("field 0 plus")
    assert (driver.window.popup.error_message, driver.window.popup.fields[0].value) == ("", 2)


def test_the_arrow_keys_step_a_number_as_its_buttons_do():
    driver = Driver(Board.empty(1, 4), SIZE)
    driver.choose("size_menu", "Rows and columns")
    driver.press("Down")
    assert driver.window.popup.error_message == "Rows must be from 1 to 4096."
    driver.press("Up")
    assert (driver.window.popup.error_message, driver.window.popup.fields[0].value) == ("", 2)
