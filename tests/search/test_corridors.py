import numpy as np
import pytest
from hypothesis import given, settings

from game.board import KNIGHT, MAZE, RIGHT, Board
from game.search import corridors, distances_from
from tests.boards import boards, corridor, winding_maze
from tests.oracle import truth_of


def reached(distances):
    return {square: far for square, far in np.ndenumerate(distances) if far != -1}


@settings(max_examples=300)
@given(boards(30).filter(lambda board: board.moves != RIGHT))
def test_walking_the_corridors_is_right_on_any_board_with_two_way_moves(board):
    grid = corridors.Corridors(board)
    grid.fill()
    assert reached(grid.distances) == truth_of(board).distances


def maze_with_loops_and_islands():
    barriers = winding_maze(121) ^ (np.random.default_rng(2).random((121, 121)) < 0.004)
    barriers[0, 0] = False
    return barriers


@pytest.mark.parametrize(
    ("barriers", "moves"),
    [(winding_maze(121), MAZE), (maze_with_loops_and_islands(), MAZE), (corridor(300), KNIGHT)],
)
def test_a_board_of_corridors_needs_no_layers(barriers, moves, monkeypatch):
    monkeypatch.delattr(corridors, "search_on")
    board = Board(barriers, (0, 0), (0, 0), moves)
    assert reached(distances_from(board)) == truth_of(board).distances


def test_one_way_moves_are_searched_by_layers():
    board = Board(corridor(120), (0, 0), (0, 0), RIGHT)
    assert reached(distances_from(board)) == truth_of(board).distances
