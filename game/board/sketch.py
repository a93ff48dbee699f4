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
    """A sketch has scattered barriers and a source, but no flag yet."""

    def __init__(
        self, dice: Dice, shape: tuple[int, int], percent: int, moves: MoveSet = KNIGHT
    ) -> None:
        self.shape, self._move_set, self.moves = shape, moves, _moves_within(shape, moves)
        self.squares = list(self.moves)
        self.source = dice.pick(self.squares)
        self.open = {square for square in self.squares if not dice.chance(percent)} | {self.source}

    def open_moves(self, square: Square) -> list[Square]:
        return [target for target in self.moves[square] if target in self.open]

    def distances(self, start: Square) -> dict[Square, int]:
        """Return the distances, in the order in which BFS pushes the squares."""
        far, queue = {start: 0}, [start]
        for square in queue:
            for target in self.open_moves(square):
                if target not in far:
                    far[target] = far[square] + 1
                    queue.append(target)
        return far

    def barriers_hit(self, side: Iterable[Square]) -> set[Square]:
        return {target for square in side for target in self.moves[square]} - self.open

    def clear_while(self, dice: Dice, holds: Callable[[], bool], percent: int) -> None:
        """Clear barriers at random, down to this share of the board, but never break `holds`."""
        barriers = [square for square in self.squares if square not in self.open]
        while barriers and len(self.open) * 100 < (100 - percent) * len(self.squares):
            barriers.remove(square := dice.pick(barriers))
            self.open.add(square)
            if not holds():
                self.open.remove(square)

    def with_flag(self, destination: Square) -> Board:
        barriers = np.array([square not in self.open for square in self.squares])
        return Board(barriers.reshape(self.shape), self.source, destination, self._move_set)


@cache
def _moves_within(shape: tuple[int, int], moves: MoveSet) -> dict[Square, list[Square]]:
    squares = dict.fromkeys(product(range(shape[0]), range(shape[1])))
    return {start: [end for end in moves.targets(start) if end in squares] for start in squares}


def nearest(squares: Sequence[Square], flag: Square) -> list[Square]:
    """Return the squares that look closest to the flag, as the crow flies."""
    gaps = [(row - flag[0]) ** 2 + (col - flag[1]) ** 2 for row, col in squares]
    return [square for square, gap in zip(squares, gaps, strict=True) if gap == min(gaps)]
