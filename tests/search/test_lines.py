"""Running a method's function a step at a time."""

import traceback

import pytest

from game.board import Board
from game.methods import BFS, Grid
from game.search.lines import LineLog, stepping


def test_an_error_in_a_method_names_its_real_file_and_line():
    def broken_deque(items):
        raise RuntimeError

    board = Board.empty(5, 5)
    with pytest.raises(RuntimeError) as raised:
        list(stepping(BFS, Grid(board), board, LineLog(), deque=broken_deque))
    in_method = traceback.extract_tb(raised.tb)[-2]
    assert in_method.filename == BFS.function.__code__.co_filename
    assert "deque(" in in_method.line
