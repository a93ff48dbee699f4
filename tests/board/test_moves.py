import pytest
from hypothesis import given

from game.board import MOVE_SETS, Board
from tests.boards import boards
from tests.oracle import ESTIMATES, STEPS, open_moves, truth_of


def test_the_moves_are_tried_in_the_stated_order():
    assert {name: list(moves.deltas) for name, moves in MOVE_SETS.items()} == STEPS


@pytest.mark.parametrize("moves", MOVE_SETS.values(), ids=MOVE_SETS)
def test_the_estimate_is_as_stated_and_never_too_high(moves):
    board = Board(Board.empty(21, 21).barriers, (10, 6), (0, 0), moves)
    for (row, col), far in truth_of(board).distances.items():
        stated = ESTIMATES[moves.name](abs(row - 10), abs(col - 6))
        assert moves.estimate(board.source, (row, col)) == stated <= far


@given(boards())
def test_a_board_counts_its_open_squares_and_legal_moves(board):
    grid = board.barriers.tolist()
    squares = [(r, c) for r in range(board.rows) for c in range(board.cols) if not grid[r][c]]
    moves = [target for one in squares for target in open_moves(grid, one, board.moves.name)]
    assert (board.vertices, board.edges) == (len(squares), len(moves))
