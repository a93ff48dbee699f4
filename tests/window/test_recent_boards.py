"""The window marks the boards that it generates, so that they never displace a drawing."""

import pytest

from game.board import Board
from game.formats import read_board
from tests.window.driver import Driver


@pytest.mark.parametrize("command", ["random", "clear"])
def test_a_drawing_outlives_a_series_of_generated_boards(command):
    driver = Driver(Board.empty(8, 8))
    autosave = driver.window.autosave
    driver.click((2, 2), (3, 3))
    drawing = driver.board
    for _ in range(3):
        autosave.flush()
        driver.click(command)
    autosave.flush()
    kept = [read_board(each.path.read_bytes()).document.board for each in autosave.store.recent()]
    assert kept in ([driver.board, drawing], [drawing, driver.board])
