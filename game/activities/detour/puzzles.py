"""Finds a board's exact par, and draws boards until one has what its level asks for.

Any change to these numbers, or to the order in which the dice are thrown, changes what every
code that was ever handed out means. Give a new idea a new level.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from game.board import KNIGHT, MAZE, Board, MoveSet, Square
from game.board.sketch import Dice


class BitSearch:
    """A set of squares is one integer here, with a bit for each, so a whole layer moves at once.

    Each move must have its opposite. Spare bits after each row catch the moves that leave it.
    """

    def __init__(self, side: int, moves: MoveSet) -> None:
        width = side + moves.reach
        squares = product(range(side), repeat=2)
        self.bits = {(row, col): 1 << row * width + col for row, col in squares}
        shifts = (down * width + over for down, over in moves.steps)
        self._shifts = [shift for shift in shifts if shift > 0]
        self.source = self.flag = 0

    def squares(self, bits: int) -> list[Square]:
        return [square for square, bit in self.bits.items() if bit & bits]

    def around(self, squares: int) -> int:
        reached = 0
        for shift in self._shifts:
            reached |= squares << shift | squares >> shift
        return reached

    def layers(self, free: int) -> list[int]:
        """Return BFS's layers over the free squares, one for each move, or none with no path."""
        layers, layer, unseen = [], self.source, free ^ self.source
        while not layer & self.flag:
            layers.append(layer)
            if not (layer := self.around(layer) & unseen):
                return []
            unseen ^= layer
        return layers

    def worth_trying(self, free: int, layers: list[int], alone: bool) -> Iterator[int]:
        """Yield the squares of one shortest path, since some barrier must stand on it to gain.

        A barrier that is `alone` must stand on every shortest path, which leaves fewer.
        """
        on_path, after_corridor = self.flag, False
        for layer in layers[:0:-1]:
            on_path = self.around(on_path) & layer
            if not alone:
                on_path &= -on_path  # This keeps the lowest bit.
            is_single = on_path.bit_count() == 1
            in_corridor = is_single and (self.around(on_path) & free).bit_count() == 2
            if is_single and not (in_corridor and after_corridor):  # Its first square closes it.
                yield on_path
            after_corridor = in_corridor

    def longest(self, free: int, barriers: int, tried: int = 0) -> tuple[int, int]:
        """Return the most moves that so many barriers can force, and the squares that they take."""
        layers = self.layers(free)
        best = len(layers), 0
        for square in self.worth_trying(free, layers, barriers == 1) if barriers else ():
            if not square & tried:  # An earlier branch has met every answer with that square.
                moves, others = self.longest(free ^ square, barriers - 1, tried)
                if moves > best[0]:
                    best = moves, square | others
                tried |= square
        return best


ENDS = 8  # So many pairs of endpoints are tried on each board.


class Tier(NamedTuple):
    summary: str
    moves: MoveSet
    side: int
    percent: int  # This share of the squares are barriers. In a maze, it is of the doors.
    start: range  # The shortest path has so many moves before any barrier is placed.
    barriers: int
    gain: int  # Par is at least so many moves longer.
    has_trap: bool = False  # Whoever starts with the best single barrier can't reach par.


TIERS = {
    1: Tier("Two barriers", KNIGHT, 5, 22, range(2, 4), 2, 6),
    2: Tier("Three barriers", KNIGHT, 6, 27, range(3, 5), 3, 6),
    3: Tier("Think ahead", KNIGHT, 7, 38, range(3, 7), 3, 6, has_trap=True),
    4: Tier("Five barriers", KNIGHT, 9, 36, range(3, 6), 5, 8, has_trap=True),
    5: Tier("In a maze", MAZE, 9, 28, range(6, 13), 3, 12, has_trap=True),
    6: Tier("In a larger maze", MAZE, 11, 34, range(6, 13), 3, 16, has_trap=True),
}


class Puzzle(NamedTuple):
    board: Board
    barriers: int
    start: int
    par: int
    best: tuple[Square, ...]  # These barriers reach par.
    tempting: Square  # This is the best single barrier.
    if_tempted: int  # No answer with it gives more moves than this.

    @property
    def goals(self) -> tuple[int, int, int]:
        """The three stars are for any gain, for more than half of par's gain, and for par."""
        step = 4 if self.board.moves == MAZE else 2  # No path can grow by less.
        halfway = self.start + (self.par - self.start) // (2 * step) * step
        return self.start + step, halfway + step, self.par


def puzzle_for(level: int, dice: Dice) -> Puzzle:
    tier = TIERS[level]
    search = BitSearch(tier.side, tier.moves)
    while True:
        free, ends = _scatter(search, tier, dice)
        third = len(ends) // 3
        for _ in range(ENDS):  # The piece starts low down, and the flag stands high up.
            search.source, search.flag = dice.pick(ends[-third:]), dice.pick(ends[:third])
            if puzzle := _judged(search, free, tier):
                return puzzle


def _scatter(search: BitSearch, tier: Tier, dice: Dice) -> tuple[int, list[int]]:
    """Return the open squares, and those of them that may be an endpoint."""
    if tier.moves != MAZE:
        squares = [bit for bit in search.bits.values() if not dice.chance(tier.percent)]
        return sum(squares), squares
    rooms = [bit for (row, col), bit in search.bits.items() if row % 2 == col % 2 == 0]
    doors = [bit for (row, col), bit in search.bits.items() if row % 2 != col % 2]
    return sum(rooms) + sum(door for door in doors if not dice.chance(tier.percent)), rooms


def _judged(search: BitSearch, free: int, tier: Tier) -> Puzzle | None:
    """Return the board as a puzzle if it suits the level. The cheap checks come first."""
    layers = search.layers(free)
    if (start := len(layers)) not in tier.start:
        return None
    singles = {s: len(search.layers(free ^ s)) for s in search.worth_trying(free, layers, True)}
    tempting = [square for square in singles if start < singles[square] == max(singles.values())]
    if len(tempting) != 1:
        return None
    par, best = search.longest(free, tier.barriers)
    if par < start + tier.gain or (tier.has_trap and tempting[0] & best):
        return None
    if_tempted = search.longest(free ^ tempting[0], tier.barriers - 1)[0]
    if (if_tempted < par) != tier.has_trap or search.longest(free, tier.barriers - 1)[0] == par:
        return None
    barriers = [not bit & free for bit in search.bits.values()]
    (source,), (flag,), (first,) = map(search.squares, (search.source, search.flag, *tempting))
    board = Board(np.reshape(barriers, (tier.side, -1)), source, flag, tier.moves)
    return Puzzle(board, tier.barriers, start, par, tuple(search.squares(best)), first, if_tempted)
