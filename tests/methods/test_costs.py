"""Dijkstra, A* and DFS, and the engine on mud, against searches that share no code with them."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from game import distances, solve
from game.board import KNIGHT, MAZE, MOVE_SETS, Board
from game.methods import DFS, DIJKSTRA, METHODS, Grid
from game.search import costs, finish, layers, record, run_method
from tests.boards import random_board, winding_maze
from tests.oracle import least_costs, open_moves, recursive_dfs

every_move_set = pytest.mark.parametrize("moves", MOVE_SETS.values(), ids=MOVE_SETS)


def muddy_board(seed, rows, cols, percent, moves=KNIGHT):
    """The mud is sparse, dense or everywhere, and has one cost or many."""
    dice = np.random.default_rng(seed)
    mud = dice.integers(2, 10, size=(rows, cols) if seed % 2 else None)
    is_mud = dice.random((rows, cols)) < (0.6, 0.3, 1, 0.1, 0.5)[seed % 5]
    board = random_board(seed, rows, cols, percent, moves)
    return replace(board, costs=np.where(is_mud, mud, 1))


def small_boards(moves):
    return [muddy_board(n, 1 + n % 13, 2 + n % 11, n % 4 * 12, moves) for n in range(120)]


def cost_of_legal(path, board):
    grid = board.barriers.tolist()
    assert (path[0], path[-1]) == (board.source, board.destination)
    assert all(b in open_moves(grid, a, board.moves.name) for a, b in pairwise(path))
    return sum(map(board.cost_of, path[:-1]))


def assert_the_api_agrees(board):
    truth, name = least_costs(board), board.moves.name
    field = distances(board.barriers, board.source, name, costs=board.costs)
    assert {square: cost for square, cost in np.ndenumerate(field) if cost != -1} == truth
    solution = solve(board.barriers, board.source, board.destination, name, costs=board.costs)
    path = DIJKSTRA.function(Grid(board), board.source, board.destination)
    assert (solution.cost, solution.distance) == (truth.get(board.destination, -1), len(path) - 1)
    assert solution.path == (path or None)


@every_move_set
def test_dijkstra_a_star_and_the_engine_find_the_least_cost(moves):
    improvements, without_a_path = 0, 0
    for board in small_boards(moves):
        assert_the_api_agrees(board)
        least = least_costs(board).get(board.destination, -1)
        for method in (DIJKSTRA, METHODS["a-star"]):
            found = run_method(board, method)
            assert found.returned == found.cost == least
            assert least == (cost_of_legal(found.path, board) if found.path else -1)
        improvements += len(finish(record(board, DIJKSTRA)).improved)
        without_a_path += least == -1
    assert improvements > 0 and 0 < without_a_path < 120


@every_move_set
@pytest.mark.parametrize("seed", range(5))
def test_the_engine_agrees_when_layers_are_wide(moves, seed, monkeypatch):
    # Small boards then use all three ways to expand.
    monkeypatch.setattr(costs, "MIN_SQUARES_FOR_NUMPY", 3)
    monkeypatch.setattr(layers, "MIN_SQUARES_FOR_MOVE_BY_MOVE", 12)
    assert_the_api_agrees(muddy_board(seed, 30, 50, 10, moves))


@pytest.mark.parametrize("narrow", [0, costs.MIN_SQUARES_FOR_NUMPY])
def test_the_engine_agrees_on_distances_that_need_more_than_a_byte(narrow, monkeypatch):
    monkeypatch.setattr(costs, "MIN_SQUARES_FOR_NUMPY", narrow)
    board = Board(winding_maze(41), (0, 0), (40, 40), MAZE, muddy_board(5, 41, 41, 0).costs)
    assert max(least_costs(board).values()) > 1000
    assert_the_api_agrees(board)


def test_dijkstra_solves_a_board_that_is_too_large_to_record():
    board = replace(Board.empty(600, 600, MAZE), costs=np.full((600, 600), 3))
    found = run_method(board, DIJKSTRA)
    assert (found.returned, found.distance, found.enqueued) == (3 * 1198, 1198, None)


@every_move_set
def test_dfs_does_what_a_recursive_dfs_does(moves):
    for board in small_boards(moves):
        path, parents = recursive_dfs(board)
        trace, found = finish(record(board, DFS)), run_method(board, DFS)
        assert trace.squares(slice(None)).tolist() == [list(square) for square in parents]
        assert (found.path, found.returned) == (path, len(path or []) - 1)
        assert found.cost == (cost_of_legal(path, board) if path else -1)


def test_dfs_follows_a_path_that_is_too_long_for_recursion():
    assert run_method(Board.empty(1, 4096, MAZE), DFS).distance == 4095


def test_exactly_the_lines_of_dijkstra_that_differ_from_bfs_with_parents_are_marked():
    model = METHODS["parents"].listing.lines
    differing = [n for n, line in enumerate(DIJKSTRA.listing.lines) if line not in model]
    assert DIJKSTRA.listing.changed == differing
    assert len(differing) == 6


@pytest.mark.parametrize(
    ("bad_costs", "cause"),
    [
        ([[1, 0], [1, 1]], r"square \(0,1\) is 0\."),
        ([[1, 1], [10, 1]], r"square \(1,0\) is 10\."),
        ([[1, 1], [1, 2.5]], r"square \(1,1\) is 2\.5\."),
        ([[1, "2"], [1, 1]], r"square \(0,1\) is '2'\."),
        ([[1, 1], [None, 1]], r"square \(1,0\) is None\."),
        ([[1, 10**30], [1, 1]], r"square \(0,1\) is 1000"),
        ([[1, 1], [1]], "Row 1 of the costs"),
        ([[1, 1, 1]], "2x2. Its size is 1x3"),
        (5, "rows of whole numbers"),
    ],
)
def test_bad_costs_name_their_cause(bad_costs, cause):
    with pytest.raises(ValueError, match=cause):
        solve([[0, 0], [0, 0]], (0, 0), (1, 1), costs=bad_costs)
    with pytest.raises(ValueError, match=cause):
        distances([[0, 0], [0, 0]], (0, 0), costs=bad_costs)


def test_paths_are_counted_only_where_every_cost_is_1():
    plain, mud = (solve([[0, 0]] * 2, (0, 0), (1, 1), "maze", [[1, c], [1, 1]]) for c in (1, 2))
    assert (plain.cost, plain.path_count) == (2, 2)
    with pytest.raises(ValueError, match="every move has the same cost"):
        _ = mud.path_count
