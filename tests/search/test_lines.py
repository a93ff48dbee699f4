"""Running a method's function a step at a time."""

import traceback
from collections import deque
from dataclasses import replace

import pytest

from game.board import Board
from game.methods import BFS, Grid
from game.search import MoveResult, finish, record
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


def stops_on_sight(grid, source, destination):
    queue = deque([source])  # Start.
    while queue:  # Go on. | Stop.
        square = queue.popleft()  # [current] Dequeue.
        for nxt in grid.open_moves(square):  # [neighbour] Next. | No more.
            if nxt == destination:  # Found. | Not found.
                return 1  # Return.
    return -1  # No path.


def test_a_method_that_returns_on_seeing_the_destination_has_not_skipped_it():
    board = replace(Board.empty(3, 3), destination=(1, 2))
    trace = finish(record(board, replace(BFS, function=stops_on_sight)))
    assert trace.moves(1) == [((1, 2), MoveResult.ENQUEUED)]
    assert trace.path() == [(0, 0), (1, 2)]
