"""From a code's dice to its board: boards are drawn until one has what its level asks for.

Any change to these numbers, or to the order in which the dice are thrown, changes what every
code that was ever handed out means. Give a new idea a new level.
"""

from typing import NamedTuple

import numpy as np

from game.activities.detour.search import BitSearch
from game.board import KNIGHT, MAZE, Board, MoveSet, Square
from game.board.sketch import Dice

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
    4: Tier("The long way round", KNIGHT, 9, 36, range(3, 6), 5, 8, has_trap=True),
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
