"""Brute force for Detour, and the checks that the monkey makes on it after every event."""

from itertools import combinations

import numpy as np

from game.activities.detour.game import Detour
from game.activities.practice.challenge import Win
from tests.activities.overlays import placed_in, shows_a_win
from tests.core.helpers import squares
from tests.oracle import plain_bfs, truth_of


def bfs_with(board, barriers):
    grid = board.barriers.tolist()
    for row, col in barriers:
        grid[row][col] = True
    return plain_bfs(grid, board.source, board.destination, board.moves.name)


def free_squares(board):
    ends = board.source, board.destination
    return [square for square in squares(np.argwhere(~board.barriers)) if square not in ends]


def brute_force(board, barriers):
    """Try every set of up to so many squares."""
    sets = (each for n in range(barriers + 1) for each in combinations(free_squares(board), n))
    return max(bfs_with(board, each).distance for each in sets)


def luckiest_greedy(board, barriers, placed=()):
    """Block the square of the path that gains most each time, and break ties in every way."""
    now = bfs_with(board, placed)
    after = {square: bfs_with(board, (*placed, square)).distance for square in now.path[1:-1]}
    most = max(now.distance, *after.values())
    ties = [square for square in after if after[square] == most and barriers > 1]
    return max((luckiest_greedy(board, barriers - 1, (*placed, s)) for s in ties), default=most)


def ways_to_play(game):
    """Return runs of presses that make par, try to cut the last path, or ask for help."""
    board, (*others, last) = game.puzzle.board, game.puzzle.best_barriers
    all_but_one = [*sorted(game.placed), *others]
    stops = bfs_with(board, others).path[1:-1]
    cuts = [square for square in stops if bfs_with(board, [*others, square]).distance < 0]
    return [[*all_but_one, last], [*all_but_one, *cuts], ["head_start", "hint"], ["give_up"]]


class DetourReferee:
    def __init__(self):
        self.seen = set()  # It holds the states of play that were met.

    def check(self, session, scene, report):
        game, board = session.find(Detour), session.board
        puzzle, truth = game.puzzle, truth_of(board)
        assert game is session.activity
        assert (board.barriers >= puzzle.board.barriers).all()
        assert (board.source, board.destination) == (puzzle.board.source, puzzle.board.destination)
        assert (scene.board, session.opened.is_edited) == (board, False)

        placed = squares(np.argwhere(board.barriers & ~puzzle.board.barriers))
        left = puzzle.barrier_count - len(placed)
        assert placed_in(scene) == placed
        assert left >= 0
        assert puzzle.initial_moves <= truth.distance <= puzzle.max_distance
        assert report.headline.startswith(
            f"{truth.distance} moves, best possible {puzzle.max_distance}, {left} barr"
        )

        is_won = truth.distance == puzzle.max_distance and not game.gave_up
        assert any(isinstance(block, Win) for block in report.blocks) == is_won
        if game.refused_square:
            assert bfs_with(board, [game.refused_square]).distance == -1
            assert len(scene.path) == 0
        else:
            assert (squares(scene.path), shows_a_win(scene)) == (truth.path, is_won)
        states = {
            "won": is_won,
            "refused": game.refused_square,
            "given up": game.gave_up,
            "begun": placed,
        }
        self.seen |= {name for name, holds in states.items() if holds}
