"""A small random board, and the little that it takes to judge one as a puzzle.

A code must give the same puzzle for good. So this uses nothing that might be tuned one day:
not the engine, not NumPy's generators, and of `random` only `random()`, whose sequence for a
seed is the one thing that Python promises to keep.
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
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def chance(self, percent: int) -> bool:
        return self._random() * 100 < percent

    def pick(self, items: Sequence[Item]) -> Item:
        return items[int(self._random() * len(items))]


class Sketch:
    """A board in the making: `percent` of it is barriers, and it has a source but no flag."""

    def __init__(
        self, dice: Dice, shape: tuple[int, int], percent: int, moves: MoveSet = KNIGHT
    ) -> None:
        self.shape = shape
        self._move_set = moves
        self.moves = _moves_within(shape, moves)  # from each square, barriers or not
        self.squares = list(self.moves)
        self.source = dice.pick(self.squares)
        self.open = {square for square in self.squares if not dice.chance(percent)} | {self.source}

    def open_moves(self, square: Square) -> list[Square]:
        return [target for target in self.moves[square] if target in self.open]

    def distances(self, start: Square) -> dict[Square, int]:
        """Return the distances, in the order in which BFS pushes the squares."""
        distances = {start: 0}
        queue = [start]
        for square in queue:  # the loop goes on to the squares that it appends
            for target in self.open_moves(square):
                if target not in distances:
                    distances[target] = distances[square] + 1
                    queue.append(target)
        return distances

    def barriers_hit(self, side: Iterable[Square]) -> set[Square]:
        """Return the barriers that are one move from any of these squares."""
        return {target for square in side for target in self.moves[square]} - self.open

    def clear_while(self, dice: Dice, holds: Callable[[], bool], percent: int) -> None:
        """Clear barriers at random, down to this share of the board, but never break `holds`."""
        barriers = [square for square in self.squares if square not in self.open]
        enough_open = (100 - percent) * len(self.squares) / 100
        while barriers and len(self.open) < enough_open:
            square = dice.pick(barriers)
            barriers.remove(square)
            self.open.add(square)
            if not holds():
                self.open.remove(square)

    def with_flag(self, destination: Square) -> Board:
        barriers = np.array([square not in self.open for square in self.squares])
        return Board(barriers.reshape(self.shape), self.source, destination, self._move_set)


@cache
def _moves_within(shape: tuple[int, int], moves: MoveSet) -> dict[Square, list[Square]]:
    rows, cols = shape
    squares = list(product(range(rows), range(cols)))
    on_board = set(squares)
    return {start: [end for end in moves.targets(start) if end in on_board] for start in squares}


def nearest(squares: Sequence[Square], flag: Square) -> list[Square]:
    """Return the squares that look closest to the flag, as the crow flies."""
    gaps = [(row - flag[0]) ** 2 + (col - flag[1]) ** 2 for row, col in squares]
    return [square for square, gap in zip(squares, gaps, strict=True) if gap == min(gaps)]
