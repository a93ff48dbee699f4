"""Boards for tests."""

import random

import numpy as np
from hypothesis import strategies as st

from game.board import KNIGHT, MOVE_SETS, Board


def random_board(seed, rows, cols, percent, moves=KNIGHT):
    dice = np.random.default_rng(seed)
    barriers = dice.integers(100, size=(rows, cols)) < percent
    source, destination = (tuple(dice.integers((rows, cols)).tolist()) for _ in range(2))
    barriers[source] = False
    return Board(barriers, source, destination, moves)


def boards(longest=12, moves=None):
    return st.builds(
        random_board,
        st.integers(0, 2**32),
        st.integers(1, longest),
        st.integers(1, longest),
        st.sampled_from([0, 10, 25, 45]),
        st.sampled_from([moves] if moves else list(MOVE_SETS.values())),
    )


def corridor(side):
    """Pairs of rows, open in every other column, joined at alternate ends."""
    barriers = np.ones((side, side), dtype=bool)
    for band, top in enumerate(range(0, side - 1, 4)):
        barriers[top : top + 2, ::2] = False
        end = slice(-4, None) if band % 2 == 0 else slice(4)
        barriers[top : top + 6, end] = False
    return barriers


def winding_maze(side, seed=1):
    """A perfect maze from a random depth-first walk, which has few junctions and long corridors."""
    dice, barriers = random.Random(seed), np.ones((side, side), dtype=bool)
    walk, barriers[0, 0] = [(0, 0)], False
    while walk:
        row, col = walk[-1]
        around = (row + 2, col), (row - 2, col), (row, col + 2), (row, col - 2)
        if fresh := [
            (r, c) for r, c in around if 0 <= r < side and 0 <= c < side and barriers[r, c]
        ]:
            r, c = dice.choice(fresh)
            barriers[r, c] = barriers[(r + row) // 2, (c + col) // 2] = False
            walk.append((r, c))
        else:
            walk.pop()
    return barriers
