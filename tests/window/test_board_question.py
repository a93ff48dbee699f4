"""The window asks about a text that holds more than data."""

import pytest

from game.board import KNIGHT, MAZE, UserError, presets
from game.formats import ReadOptions
from tests.window.driver import Driver, mouse_down, mouse_up, started

TITLE = "Is this the board?"
PROGRAM = """\
grid = [[0, 0, 0, 0],
        [0, 1, 0, 0],
        [0, 0, 0, 0]]
source = (1, 2)
destination = (3, 1)
print(shortest(grid, source[::-1], destination))
"""


def asked(text=PROGRAM):
    driver = Driver()
    driver.drop_text(text)
    assert driver.headline == TITLE
    return driver


def click_square(driver, row, col):
    rect, (rows, cols) = driver.window.controls.last_frame.named("grid").rect, (3, 4)
    pixel = rect.x + int((col + 0.5) * rect.w / cols), rect.y + int((row + 0.5) * rect.h / rows)
    driver.settle(mouse_down(pixel), mouse_up(pixel))


def ends(driver):
    return driver.board.source, driver.board.destination


def test_escape_changes_nothing():
    driver = Driver()
    driver.press("End")
    before = driver.headline, driver.session.opened
    driver.drop_text(PROGRAM)
    driver.press("C", "Ctrl+Z", "Esc")
    assert (driver.headline, driver.session.opened) == before


def test_enter_waits_until_the_endpoints_are_on_the_grid():
    driver = asked()
    assert "source[::-1]" in driver.window.popup.text
    driver.press("Enter")
    assert (driver.headline, driver.board) == (TITLE, presets.starter())
    driver.click("from one")
    driver.press("Enter", "End")
    assert (ends(driver), driver.headline) == (((0, 1), (2, 0)), "1 move")
    driver.press("Ctrl+Z")
    assert driver.board == presets.starter()


def test_enter_accepts_a_doubtful_title():
    driver = asked("Treasure island\n.#..\n...D\nS.#.")
    assert '"Treasure island"' in driver.window.popup.text
    driver.press("Enter", "End")
    assert (ends(driver), driver.headline) == (((2, 0), (1, 3)), "4 moves")


def test_a_maze_gets_maze_moves_by_enter_or_other_moves_by_their_button():
    maze = "#####\n#S#E#\n# # #\n#   #\n#####"
    driver = asked(maze)
    driver.press("Enter", "End")
    assert (driver.board.moves, driver.headline) == (MAZE, "6 moves")
    driver = asked(maze)
    driver.click("knight", "choice 0")
    assert driver.board.moves == KNIGHT


def test_swapping_row_and_col():
    driver = asked()
    driver.click("swapped", "choice 0")
    assert ends(driver) == ((2, 1), (1, 3))


def test_clicked_endpoints_are_drawn_and_outlast_a_choice_of_moves():
    driver = asked()
    grid = driver.window.controls.last_frame.named("grid").rect
    before = driver.picture().subsurface(grid).get_buffer().raw
    click_square(driver, 0, 0)
    click_square(driver, 2, 2)
    assert driver.picture().subsurface(grid).get_buffer().raw != before
    driver.click("maze")
    driver.press("Enter", "End")
    assert (ends(driver), driver.board.moves) == (((0, 0), (2, 2)), MAZE)
    assert driver.headline == "4 moves"


def test_an_endpoint_can_be_typed():
    driver = asked()
    while driver.window.controls.focus != "field 2":
        driver.press("Tab")
    driver.press("2", "Enter")
    assert ends(driver) == ((1, 2), (2, 1))


def test_1_is_suggested_as_open_when_both_endpoints_stand_on_it():
    driver = asked("[[1,0],[1,1]] source = [0,0] destination = [1,1]")
    driver.click("one is open")
    assert "barrier" in driver.window.popup.fault
    driver.click("one is open")
    driver.press("Enter")
    assert driver.board.barriers.tolist() == [[False, True], [False, False]]


def test_one_of_several_grids_can_be_picked():
    driver = asked("a = [[0,0,1],[0,0,0]]\n\nb = [[0,0,0],[0,1,0],[0,0,0]]\n")
    driver.click("next grid", "choice 0")
    assert (driver.board.shape, ends(driver)) == ((3, 3), ((0, 0), (2, 2)))


def test_an_empty_row_under_a_title_can_be_kept_or_dropped():
    sheet = "Week 4,,,\n,,,\n,X,,\n,,,D\nS,,X,"
    driver = asked(sheet)
    driver.press("Enter")
    assert (driver.board.shape, ends(driver)) == ((4, 4), ((3, 0), (2, 3)))
    driver = asked(sheet)
    driver.click("drop top", "choice 0")
    assert (driver.board.shape, ends(driver)) == ((3, 4), ((2, 0), (1, 3)))
    assert driver.board.barriers[0, 1]


def test_empty_rows_at_both_edges_are_dropped_one_at_a_time():
    driver = asked("Week 4,,,\n,,,\n,,,\nS,X,,\n,,,\nmoves,king,,")
    driver.click("drop top", "drop bottom", "choice 0")
    assert (driver.board.shape, ends(driver)) == ((2, 4), ((1, 0), (1, 3)))


def test_it_is_asked_at_start_up_unless_a_flag_may_be_at_fault():
    assert Driver(text=PROGRAM.encode()).headline == TITLE
    with pytest.raises(UserError):
        started(text=b"...\n...", options=ReadOptions(source=(9, 9), in_window=True))
