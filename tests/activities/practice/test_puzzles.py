"""Every generated board is held, by the plain BFS, to the property that it is set for."""

import hashlib
import math
from itertools import product

import numpy as np
import pytest

from game.activities.practice.codes import SEEDS, PuzzleCode, read_code
from game.activities.practice.puzzles import puzzle_for
from game.activities.practice.round import QUIZZES
from game.board import UserError
from tests.oracle import open_moves, plain_bfs, truth_of


def puzzles(kind, level, count=25):
    return [puzzle_for(PuzzleCode(kind, level, seed)) for seed in range(count)]


def openings(board):
    def opens(barrier):
        grid = board.barriers.tolist()
        grid[barrier[0]][barrier[1]] = False
        return plain_bfs(grid, board.source, board.destination).distance

    barriers = map(tuple, np.argwhere(board.barriers).tolist())
    return {barrier: moves for barrier in barriers if (moves := opens(barrier)) >= 0}


def picture(board):
    signs = {board.source: "S", board.destination: "G"}
    return " ".join(
        "".join(signs.get((r, c), ".#"[int(board.barriers[r, c])]) for c in range(board.cols))
        for r in range(board.rows)
    )


@pytest.mark.parametrize(("level", "moves"), [(1, {2, 3}), (2, {4}), (3, {5, -1}), (4, {7, 8, -1})])
def test_routes_get_longer_and_then_heading_for_the_flag_fails(level, moves):
    distances = []
    for board, _ in puzzles("R", level, 40):
        truth, grid, flag = truth_of(board), board.barriers.tolist(), board.destination
        distances.append(truth.distance)
        if truth.distance < 0:
            assert len(truth.distances) >= 6
            assert len(plain_bfs(grid, flag, board.source).distances) >= 4
            continue
        moves_out = open_moves(grid, board.source, "knight")
        tempting = min(moves_out, key=lambda square: math.dist(square, flag))
        assert (plain_bfs(grid, tempting, flag).distance == truth.distance - 1) == (level <= 2)
    assert set(distances) == moves
    assert distances.count(-1) <= len(distances) / 3


@pytest.mark.parametrize(("level", "moves"), [(1, 4), (2, 5), (3, 6), (4, 8)])
def test_exactly_one_barrier_opens_the_way(level, moves):
    for board, _ in puzzles("W", level, 12):
        assert truth_of(board).distance == -1
        assert list(openings(board).values()) == [moves]


@pytest.mark.parametrize(("level", "count"), [(1, 1), (2, 1), (3, 2), (4, 3)])
def test_the_dequeues_asked_about_are_those_of_bfs(level, count):
    for board, asked in puzzles("Q", level):
        truth = truth_of(board)
        order = list(truth.distances)
        assert len(asked) == count
        for step in asked:
            assert list(step.enqueued) == [s for s in order if truth.parents[s] == step.current]
            assert (
                list(step.queue_after)
                == order[order.index(step.current) + 1 :][: len(step.queue_after)]
            )
            assert step.visited_after == {
                s: truth.distances[s] for s in order[: len(step.visited_after)]
            }
        moves_out = set(open_moves(board.barriers, asked[0].current, "knight"))
        assert level < 3 or moves_out & set(asked[0].queue_before)


PINNED = {
    "R2-48174": "....#. G....# .#.#.. ...#.. ##...S ......",
    "R3-00126": ".....## ...#.#. #.##..# ..##..S .#.#.#. .G.#.#. .###.#.",
    "W1-99996": "####S. ...##. #.G##. ##.##.",
    "Q2-00008": "#.G#.. #..... ##.#.# .#S... ...#.. ...#..",
}


@pytest.mark.parametrize("code", PINNED)
def test_a_code_gives_the_same_board_for_good(code):
    assert picture(puzzle_for(read_code(code)).board) == PINNED[code]


def test_no_level_has_changed_what_its_codes_mean():
    """If this fails, codes on old handouts give other puzzles. Undo the change."""
    every = [p for kind, level in product(QUIZZES, (1, 2, 3, 4)) for p in puzzles(kind, level, 12)]
    text = "".join(picture(board) + str([step.current for step in asked]) for board, asked in every)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "43dc04e8dcdfaade"
    assert str(read_code("R2-48174").successor()) == "R2-83885"


def test_a_level_goes_through_every_board_before_one_comes_again():
    code, seen = PuzzleCode("W", 1, 0), set()
    while code not in seen:
        seen.add(code)
        code = code.successor()
    assert len(seen) == SEEDS


def test_a_code_may_be_typed_loosely_but_any_one_slip_is_caught():
    code = PuzzleCode("R", 2, 4817)
    text = str(code)
    for typed in (text.lower(), f" {text.replace('-', ' ')}\n", text.replace("-", "\u2013")):
        assert read_code(typed) == code
    slips = {text[:n] + c + text[n + 1 :] for n in range(len(text)) for c in "RWQ0123456789"}
    for slip in (slips - {text}) | {"", "R", "R9-00000", "\0", text + "1"}:
        with pytest.raises(UserError, match="code"):
            read_code(slip)
