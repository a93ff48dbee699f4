import pickle
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from math import comb
from multiprocessing import get_context

import numpy as np
import pytest
from hypothesis import given, settings

import game
from game import distances, solve
from game.board import KING, KNIGHT, MAZE, MOVE_SETS, RIGHT, Board
from game.search import layers, work
from tests.boards import boards, corridor, random_board
from tests.oracle import plain_bfs, truth_of

BLOCKED = [[0, 1, 0], [0, 0, 1], [0, 0, 0]]


@pytest.mark.parametrize(
    ("grid", "moves", "source", "destination", "distance", "path"),
    [
        ([[0] * 3] * 3, "knight", (2, 0), (2, 2), 2, [(2, 0), (0, 1), (2, 2)]),
        (BLOCKED, "knight", (2, 0), (2, 2), -1, None),
        ([[0] * 4] * 3, "right", (0, 0), (2, 3), 3, [(0, 0), (2, 1), (0, 2), (2, 3)]),
        (BLOCKED, "right", (0, 0), (2, 2), -1, None),
        ([[0]], "knight", (0, 0), (0, 0), 0, [(0, 0)]),
        (BLOCKED, "knight", (2, 0), (0, 1), -1, None),
    ],
)
def test_examples(grid, moves, source, destination, distance, path):
    solution = solve(grid, source, destination, moves)
    assert (solution.distance, solution.path) == (distance, path)
    assert solution.path_count == (path is not None)


def assert_agrees(board):
    truth = truth_of(board)
    solution = solve(board.barriers, board.source, board.destination, board.moves.name)
    assert (solution.distance, solution.path, solution.path_count) == truth[:3]
    field = distances(board.barriers, board.source, board.moves.name)
    assert field.dtype == np.int32
    assert {square: far for square, far in np.ndenumerate(field) if far != -1} == truth.distances


@settings(max_examples=400)
@given(boards(24))
def test_agrees_with_a_plain_bfs(board):
    assert_agrees(board)


@pytest.mark.parametrize("moves", MOVE_SETS.values(), ids=MOVE_SETS)
@pytest.mark.parametrize("percent", [0, 30])
def test_agrees_when_layers_are_wide(moves, percent, monkeypatch):
    # Small boards then use all three ways to expand.
    monkeypatch.setattr(layers, "MIN_SQUARES_FOR_MOVE_BY_MOVE", 50)
    barriers = random_board(3, 90, 110, percent).barriers.copy()
    barriers[40:50, :10] = barriers[80, 105] = False
    assert_agrees(Board(barriers, (45, 5), (80, 105), moves))


def test_counts_of_paths_never_overflow():
    assert solve(np.zeros((101, 81)), (0, 0), (100, 80), "maze").path_count == comb(180, 80)
    board = Board(np.zeros((61, 61), dtype=bool), (30, 0), (30, 60), KING)
    assert truth_of(board).path_count > 2**64
    assert_agrees(board)


@pytest.mark.parametrize("moves", [KNIGHT, RIGHT, MAZE, KING])
def test_agrees_on_a_long_thin_board(moves):
    barriers = random_board(1, 5, 2000, 4).barriers.copy()
    barriers[0, 0] = False
    assert_agrees(Board(barriers, (0, 0), (2, 1990), moves))
    assert distances(barriers, (0, 0), moves.name).max() > 900


@pytest.mark.parametrize("batch", [work.FRESH_BYTES, 1000])  # the small one leaves many seams
def test_agrees_when_layers_are_many(batch, monkeypatch):
    for module in (work, layers):
        monkeypatch.setattr(module, "FRESH_BYTES", batch)
    grid = corridor(120)
    truth = plain_bfs(grid.tolist(), (0, 0), (116, 2))
    solution = solve(grid, (0, 0), (116, 2))
    assert solution.distance > 1500
    assert (solution.distance, solution.path, solution.path_count) == truth[:3]


def test_a_result_comes_back_from_another_process_and_can_still_count():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        solution = pool.submit(solve, [[0] * 8] * 8, (0, 0), (7, 7)).result()
    assert (solution.distance, len(solution.path), solution.path_count) == (6, 7, 108)
    assert pickle.loads(pickle.dumps(solve(BLOCKED, (2, 0), (2, 2)))).path_count == 0


def test_a_result_keeps_none_of_the_boards_arrays():
    grid = np.zeros((1000, 1000), dtype=bool)
    tracemalloc.start()
    solution = solve(grid, (500, 500), (503, 503))
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    grid[:] = True
    assert held < 50_000
    assert solution.path_count == 2


def test_the_grid_is_left_alone():
    grid = np.zeros((4, 4), dtype=bool)
    solve(grid, (0, 0), (3, 3))
    assert grid.flags.writeable
    assert not grid.any()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([], (0, 0), (0, 0)), "rows of 0 and 1"),
        (([[0, 0], [0]], (0, 0), (0, 1)), "Row 1"),
        (([[0, 2]], (0, 0), (0, 1)), r"2 at \(0,1\)"),
        (([[0, "1"]], (0, 0), (0, 1)), r"'1' at \(0,1\)"),
        (([[1, 0]], (0, 0), (0, 1)), "source .* barrier"),
        (([[0, 0]], (0, -1), (0, 1)), "source .* off"),
        (([[0, 0]], (0, 0), (1, 0)), "destination .* off"),
        (([[0, 0]], (0.5, 0), (0, 1)), "source must be two integers"),
        (([[0, 0]], (0, 0), (0, 1), "bishop"), "bishop"),
        ((np.broadcast_to(0, (10**6, 10**6)), (0, 0), (0, 1)), "4096"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        solve(*arguments)


def test_only_two_names_are_public():
    assert sorted(game.__all__) == ["distances", "solve"]
