"""Small random boards for puzzles and worksheets, with a simple BFS to judge them.

A puzzle's code must always give the same board. So this uses neither the fast engine nor NumPy's
generators, which may change. Of `random` it uses only `random()`, the one function whose sequence
for a seed Python promises to keep.
"""

import random
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import product
from typing import TypeVar

import numpy as np

from game.board import KNIGHT, Board, MoveSet, Square

Item = TypeVar("Item")


class Dice:
    """Random choices that are the same for a seed in every version of Python."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def chance(self, percent: int) -> bool:
        return self._random() * 100 < percent

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self._random() * len(items))]


class Sketch:
    """An unfinished board. It has a source and about `percent` barriers, but no destination."""

    def __init__(
        self, dice: Dice, shape: tuple[int, int], percent: int, moves: MoveSet = KNIGHT
    ) -> None:
        self.shape = shape
        self._move_set = moves
        self.moves = _moves_within(shape, moves)  # from each square, ignoring barriers
        self.squares = list(self.moves)
        self.source = dice.pick(self.squares)
        self.open = {square for square in self.squares if not dice.chance(percent)} | {self.source}

    def open_moves(self, square: Square) -> list[Square]:
        return [target for target in self.moves[square] if target in self.open]

    def distances(self, start: Square) -> dict[Square, int]:
        """Return the distance to each reachable square, in the order that BFS enqueues them."""
        distances = {start: 0}
        queue = [start]
        for square in queue:  # the loop goes on to the squares that it appends
            for target in self.open_moves(square):
                if target not in distances:
                    distances[target] = distances[square] + 1
                    queue.append(target)
        return distances

    def barriers_one_move_from(self, squares: Iterable[Square]) -> set[Square]:
        """Return the barriers that are one move from any of these squares."""
        return {target for square in squares for target in self.moves[square]} - self.open

    def clear_while(self, dice: Dice, is_still_valid: Callable[[], bool], percent: int) -> None:
        """Remove random barriers until they cover only `percent` of the board.

        A barrier is put back if `is_still_valid` returns False without it.
        """
        barriers = [square for square in self.squares if square not in self.open]
        enough_open = (100 - percent) * len(self.squares) / 100
        while barriers and len(self.open) < enough_open:
            square = dice.pick(barriers)
            barriers.remove(square)
            self.open.add(square)
            if not is_still_valid():
                self.open.remove(square)

    def with_destination(self, destination: Square) -> Board:
        barriers = np.array([square not in self.open for square in self.squares])
        return Board(barriers.reshape(self.shape), self.source, destination, self._move_set)


@cache
def _moves_within(shape: tuple[int, int], moves: MoveSet) -> dict[Square, list[Square]]:
    rows, cols = shape
    squares = list(product(range(rows), range(cols)))
    on_board = set(squares)
    return {start: [end for end in moves.targets(start) if end in on_board] for start in squares}


def nearest(squares: Sequence[Square], destination: Square) -> list[Square]:
    """Return the squares that are nearest to the destination in a straight line."""
    squared_distances = [
        (row - destination[0]) ** 2 + (col - destination[1]) ** 2 for row, col in squares
    ]
    least = min(squared_distances, default=0)
    pairs = zip(squares, squared_distances, strict=True)
    return [square for square, distance in pairs if distance == least]
