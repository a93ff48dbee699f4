import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import solve
from game.board import MAZE, Board, UserError, edits, presets
from tests.boards import boards
from tests.oracle import truth_of


@given(st.integers(0, 39), st.integers(0, 39), st.integers(3, 8))
def test_a_wide_brush_stops_a_knight_at_any_slope(top, bottom, brush):
    board = Board(np.zeros((40, 60), dtype=bool), (20, 0), (20, 59))
    walled = edits.painted(board, [((0, top + 10), (39, bottom + 10))], True, brush)
    assert truth_of(walled).distance == -1


def test_painting_spares_the_endpoints():
    board = edits.painted(Board.empty(4, 4), [((0, 0), (3, 3))], True)
    assert np.argwhere(board.barriers).tolist() == [[1, 1], [2, 2]]


@given(boards(), st.integers(1, 14), st.integers(1, 14))
def test_resizing_keeps_what_fits_and_brings_the_endpoints_in(board, rows, cols):
    resized = edits.resized(board, rows, cols)
    assert resized.source == resized.nearest(board.source)
    assert resized.destination == resized.nearest(board.destination)
    moved = {resized.source, resized.destination} - {board.source, board.destination}
    for square, barrier in np.ndenumerate(resized.barriers):
        if square in moved:
            assert not barrier
        elif square not in (resized.source, resized.destination):
            assert barrier == (board.contains(square) and board.barriers[square])


def test_a_size_past_the_limit_is_refused_before_any_allocation():
    with pytest.raises(UserError, match="4096"):
        edits.resized(Board.empty(2, 2), 10**9, 10**9)


@pytest.mark.parametrize("preset", [presets.rooms, presets.corridors])
@pytest.mark.parametrize("shape", [(12, 12), (50, 50), (31, 200), (400, 400)])
def test_mazes_repeat_from_a_seed_and_force_a_way_round(preset, shape):
    empty = Board.empty(*shape)
    board = preset(empty, 7)
    assert board == preset(empty, 7)
    assert any(board != preset(empty, seed) for seed in range(3))
    ends = board.source, board.destination
    assert solve(board.barriers, *ends).distance >= solve(empty.barriers, *ends).distance


@settings(max_examples=300)
@given(boards(14), st.integers(0, 99))
def test_a_maze_is_perfect_whatever_its_size_and_endpoints(before, seed):
    board = presets.maze(before, seed)
    kept = before.shape, before.source, before.destination
    assert (board.shape, board.source, board.destination, board.moves) == (*kept, MAZE)
    truth = truth_of(board)
    assert truth.path_count == 1
    assert len(truth.distances) == board.vertices == board.edges // 2 + 1  # It is one tree.
    assert board.vertices >= board.barriers.size // 4


def test_a_maze_repeats_from_its_seed_and_leaves_no_edge_blank():
    empty = Board.empty(40, 60)
    board = presets.maze(empty, 7)
    assert board == presets.maze(empty, 7) != presets.maze(empty, 8)
    assert not board.barriers.all(axis=0).any()
    assert not board.barriers.all(axis=1).any()


def test_scattered_barriers_leave_a_way_across_a_large_board():
    for seed in range(60):
        board = presets.scattered(Board.empty(100, 100), seed, 30)
        assert solve(board.barriers, board.source, board.destination).distance > 0


def test_scattered_barriers_have_the_density_asked_for():
    board = presets.scattered(Board.empty(300, 300), 1, 30)
    assert board.barriers.mean() == pytest.approx(0.3, abs=0.01)
    assert board.is_open(board.destination)
