"""Par is held to brute force, and each level to what it promises."""

import hashlib
from itertools import product

import numpy as np
import pytest

from game.activities.detour.best_barriers import BitSearch
from game.activities.detour.game import STARS
from game.activities.detour.puzzles import LEVELS, puzzle_for
from game.activities.practice.codes import PuzzleCode, read_code
from game.board import KING, KNIGHT, MAZE, Board, UserError, edits
from tests.activities.detour.referee import bfs_with, brute_force, luckiest_greedy
from tests.activities.practice.test_puzzles import picture


def puzzles(level, count):
    return [puzzle_for(level, PuzzleCode("D", level, seed).dice()) for seed in range(count)]


@pytest.mark.parametrize(("moves", "percent"), [(KNIGHT, 20), (MAZE, 15), (KING, 35)])
@pytest.mark.slow
def test_the_search_agrees_with_brute_force_on_any_board(moves, percent):
    search, dice, gains = BitSearch(5, moves), np.random.default_rng(0), 0
    for number in range(40):
        source, flag = map(tuple, dice.permutation(list(search.bits))[:2].tolist())
        barriers = dice.random((5, 5)) * 100 < percent
        barriers[source] = barriers[flag] = False
        board, count = (
            Board(barriers, source, flag, moves),
            4 if number % 10 == 0 else 1 + number % 3,
        )
        search.source, search.destination = search.bits[source], search.bits[flag]
        free = sum(bit for square, bit in search.bits.items() if not barriers[square])
        par, best = search.best_placement(free, count)
        assert (par or -1) == brute_force(board, count)
        assert (par or -1) == bfs_with(board, search.squares(best)).distance
        gains += bool(best)
    assert gains > 10


@pytest.mark.parametrize(
    ("level", "count"),
    [(1, 10), (2, 2), (3, 2), pytest.param(5, 1, marks=pytest.mark.slow)],
)
def test_par_is_the_true_best(level, count):
    for puzzle in puzzles(level, count):
        assert puzzle.max_distance == brute_force(puzzle.board, puzzle.barrier_count)
        tempted = edits.painted(puzzle.board, [(puzzle.greedy_choice,) * 2], barrier=True)
        assert puzzle.max_distance_if_greedy == brute_force(tempted, puzzle.barrier_count - 1)


@pytest.mark.parametrize("level", [4, 6])
def test_par_agrees_with_a_plain_search_where_brute_force_would_take_too_long(level):
    for puzzle in puzzles(level, 2):
        placings, most = {frozenset()}, 0
        for _ in range(puzzle.barrier_count + 1):
            paths = {placed: bfs_with(puzzle.board, placed).path or [] for placed in placings}
            most = max(most, *(len(path) - 1 for path in paths.values()))
            placings = {placed | {stop} for placed, path in paths.items() for stop in path[1:-1]}
        assert puzzle.max_distance == most


@pytest.mark.parametrize("level", LEVELS)
def test_a_best_answer_reaches_par_and_greedy_falls_short_from_the_third_level(level):
    for puzzle in puzzles(level, 5):
        board = puzzle.board
        assert board.moves == (MAZE if level > 4 else KNIGHT)
        assert bfs_with(board, ()).distance == puzzle.initial_moves
        assert bfs_with(board, puzzle.best_barriers).distance == puzzle.max_distance
        assert len(puzzle.best_barriers) == puzzle.barrier_count
        assert len({puzzle.initial_moves, *puzzle.goals}) == 1 + len(STARS)
        assert bfs_with(board, [puzzle.greedy_choice]).distance == brute_force(board, 1)
        if level != 2:  # There the first barrier is safe, but a later one may mislead.
            assert (luckiest_greedy(board, puzzle.barrier_count) < puzzle.max_distance) == (
                level >= 3
            )


def test_no_level_has_changed_what_its_codes_mean():
    """If this fails, codes on old handouts give other boards. Undo the change."""
    text = "".join(picture(puzzle.board) for level in LEVELS for puzzle in puzzles(level, 2))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "14dd446ace24d7f4"
    assert str(PuzzleCode("D", 4, 1)) == "D4-00012"


def test_any_one_slip_in_a_code_is_caught():
    text = str(PuzzleCode("D", 3, 4817))
    slips = {text[:n] + c + text[n + 1 :] for n, c in product(range(8), "DRWQ0123456789")}
    for slip in slips - {text} | {"D7", "R5"}:
        with pytest.raises(UserError, match="code"):
            read_code(slip)
