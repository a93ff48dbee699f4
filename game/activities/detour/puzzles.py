"""From a level and its dice to a puzzle: boards are drawn until one suits the level.

Any change to these numbers, or to the order in which the dice are thrown, changes what every
code that was ever handed out means. Give a new idea a new level.
"""

from typing import NamedTuple

import numpy as np

from game.activities.detour.par import BitSearch, Squares
from game.board import KNIGHT, MAZE, Board, MoveSet, Square
from game.board.sketch import Dice

ENDPOINT_TRIES = 8  # On each board.


class Tier(NamedTuple):
    """What a level asks of its boards."""

    summary: str
    moves: MoveSet
    side: int
    fixed_percent: int  # Of the squares, or in a maze of the doors between its rooms.
    start: range  # The shortest path's moves, before any barrier is placed.
    barriers: int  # For the player to place.
    least_gain: int  # From the start to par, in moves.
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
    start: int  # The moves with no barrier placed.
    par: int
    best: tuple[Square, ...]  # Barriers that reach par.
    tempting: Square  # The best single barrier.
    if_tempted: int  # The most moves of any answer that has it.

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
        for _ in range(ENDPOINT_TRIES):  # The piece starts low down, and the flag stands high up.
            search.source = dice.pick(ends[-third:])
            search.flag = dice.pick(ends[:third])
            if puzzle := _judged(search, free, tier):
                return puzzle


def _scatter(search: BitSearch, tier: Tier, dice: Dice) -> tuple[Squares, list[Squares]]:
    """Return the open squares, and those of them that may be an endpoint."""
    if tier.moves != MAZE:
        squares = [bit for bit in search.bits.values() if not dice.chance(tier.fixed_percent)]
        return sum(squares), squares
    rooms = [bit for (row, col), bit in search.bits.items() if row % 2 == 0 and col % 2 == 0]
    doors = [bit for (row, col), bit in search.bits.items() if row % 2 != col % 2]
    open_doors = [door for door in doors if not dice.chance(tier.fixed_percent)]
    return sum(rooms) + sum(open_doors), rooms


def _judged(search: BitSearch, free: Squares, tier: Tier) -> Puzzle | None:
    """Return the board as a puzzle if it suits the level. The cheap checks come first."""
    layers = search.layers(free)
    start = len(layers)
    if start not in tier.start:
        return None
    tempting = _best_single_barrier(search, free, layers)
    if tempting is None:
        return None
    par, best = search.longest(free, tier.barriers)
    if par < start + tier.least_gain:
        return None
    if tier.has_trap and tempting & best:
        return None
    if_tempted, _ = search.longest(free ^ tempting, tier.barriers - 1)
    is_trap = if_tempted < par
    if is_trap != tier.has_trap:
        return None
    with_one_fewer, _ = search.longest(free, tier.barriers - 1)
    if with_one_fewer == par:  # Every barrier must be needed.
        return None
    return Puzzle(
        board=_board(search, free, tier),
        barriers=tier.barriers,
        start=start,
        par=par,
        best=tuple(search.squares(best)),
        tempting=search.squares(tempting)[0],
        if_tempted=if_tempted,
    )


def _best_single_barrier(search: BitSearch, free: Squares, layers: list[Squares]) -> Squares | None:
    """Return the barrier that gains the most by itself, or None if none gains or two tie."""
    moves_with = {
        square: len(search.layers(free ^ square))
        for square in search.worth_trying(free, layers, alone=True)
    }
    most = max(moves_with.values(), default=0)
    winners = [square for square, moves in moves_with.items() if moves == most]
    if most > len(layers) and len(winners) == 1:
        return winners[0]
    return None


def _board(search: BitSearch, free: Squares, tier: Tier) -> Board:
    barriers = [not bit & free for bit in search.bits.values()]
    source = search.squares(search.source)[0]
    flag = search.squares(search.flag)[0]
    return Board(np.reshape(barriers, (tier.side, tier.side)), source, flag, tier.moves)
