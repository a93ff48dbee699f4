"""Generates a Detour puzzle, by making random boards until one suits the level.

The player must place a few barriers so that the shortest path is as long as possible. The greedy
choice is the one barrier that lengthens the path most by itself. `Squares` is a set stored as an
integer, with a bit for each square: `a & b` is an intersection, and `a ^ b` takes `b` out of `a`.

Changing a number here, or the order of the random choices, changes the board of every code in use.
So give a new idea a new level.
"""

from typing import NamedTuple

import numpy as np

from game.activities.detour.best_barriers import BitSearch, Squares
from game.board import KNIGHT, MAZE, Board, MoveSet, Square
from game.board.sketch import Dice

ENDPOINT_TRIES_PER_BOARD = 8


class DetourLevel(NamedTuple):
    summary: str
    moves: MoveSet
    side: int
    fixed_percent: int  # Of the squares, or in a maze of the doors between its rooms.
    initial_moves: range  # The shortest path's moves, before any barrier is placed.
    barrier_count: int  # For the player to place.
    min_gain: int  # How many moves the best answer must add, at least.
    greedy_must_fail: bool = False  # No best answer includes the greedy choice.


LEVELS = {
    1: DetourLevel("Two barriers", KNIGHT, 5, 22, range(2, 4), 2, 6),
    2: DetourLevel("Three barriers", KNIGHT, 6, 27, range(3, 5), 3, 6),
    3: DetourLevel("Think ahead", KNIGHT, 7, 38, range(3, 7), 3, 6, greedy_must_fail=True),
    4: DetourLevel("Five barriers", KNIGHT, 9, 36, range(3, 6), 5, 8, greedy_must_fail=True),
    5: DetourLevel("In a maze", MAZE, 9, 28, range(6, 13), 3, 12, greedy_must_fail=True),
    6: DetourLevel("In a larger maze", MAZE, 11, 34, range(6, 13), 3, 16, greedy_must_fail=True),
}


class DetourPuzzle(NamedTuple):
    board: Board
    barrier_count: int
    initial_moves: int  # The distance before any barrier is placed.
    max_distance: int  # The greatest distance that the player's barriers can force.
    best_barriers: tuple[Square, ...]
    greedy_choice: Square
    max_distance_if_greedy: int  # The same, for answers that include `greedy_choice`.

    @property
    def goals(self) -> tuple[int, int, int]:
        """The distances that earn the stars: any gain, over half of the best gain, and the best."""
        step = 4 if self.board.moves == MAZE else 2  # No path can grow by less.
        best_gain_in_steps = (self.max_distance - self.initial_moves) // step
        halfway = self.initial_moves + best_gain_in_steps // 2 * step
        return self.initial_moves + step, halfway + step, self.max_distance


def puzzle_for(level_number: int, dice: Dice) -> DetourPuzzle:
    """Try random barriers, with several sources and destinations each, until a board suits."""
    level = LEVELS[level_number]
    search = BitSearch(level.side, level.moves)
    while True:
        open_squares, endpoints_from_top = _random_board(search, level, dice)
        third = len(endpoints_from_top) // 3  # This is a list of single squares, in row order.
        near_top = endpoints_from_top[:third]
        near_bottom = endpoints_from_top[-third:]
        for _ in range(ENDPOINT_TRIES_PER_BOARD):
            search.source = dice.pick(near_bottom)
            search.destination = dice.pick(near_top)
            if puzzle := _puzzle_if_suitable(search, open_squares, level):
                return puzzle


def _random_board(
    search: BitSearch, level: DetourLevel, dice: Dice
) -> tuple[Squares, list[Squares]]:
    """Return the open squares, and a list of the possible endpoints, from the top row down."""
    if level.moves != MAZE:
        squares = [bit for bit in search.bits.values() if not dice.chance(level.fixed_percent)]
        return sum(squares), squares
    rooms = [bit for (row, col), bit in search.bits.items() if row % 2 == 0 and col % 2 == 0]
    doors = [bit for (row, col), bit in search.bits.items() if row % 2 != col % 2]
    open_doors = [door for door in doors if not dice.chance(level.fixed_percent)]
    return sum(rooms) + sum(open_doors), rooms


def _puzzle_if_suitable(
    search: BitSearch, open_squares: Squares, level: DetourLevel
) -> DetourPuzzle | None:
    """Return the board as a puzzle, or None if it doesn't suit the level.

    `best_placement` gives the greatest distance that so many barriers can force, and their squares.
    After the greedy choice, that distance must be out of reach on a hard level, and only there.
    """
    layers = search.layers(open_squares)
    initial_moves = len(layers)
    if initial_moves not in level.initial_moves:
        return None
    greedy_choice = _greedy_choice(search, open_squares, layers)
    if greedy_choice is None:
        return None
    max_distance, best_barriers = search.best_placement(open_squares, level.barrier_count)
    if max_distance < initial_moves + level.min_gain:
        return None
    if level.greedy_must_fail and greedy_choice & best_barriers:  # Then it does not fail.
        return None
    # Place the greedy barrier first, and see how well the other barriers can do.
    one_fewer = level.barrier_count - 1
    max_distance_if_greedy, _ = search.best_placement(open_squares ^ greedy_choice, one_fewer)
    greedy_fails = max_distance_if_greedy < max_distance
    if greedy_fails != level.greedy_must_fail:
        return None
    max_with_one_fewer, _ = search.best_placement(open_squares, one_fewer)
    if max_with_one_fewer == max_distance:  # Every barrier must be needed.
        return None
    return DetourPuzzle(
        board=_board(search, open_squares, level),
        barrier_count=level.barrier_count,
        initial_moves=initial_moves,
        max_distance=max_distance,
        best_barriers=tuple(search.squares(best_barriers)),
        greedy_choice=search.squares(greedy_choice)[0],
        max_distance_if_greedy=max_distance_if_greedy,
    )


def _greedy_choice(
    search: BitSearch, open_squares: Squares, layers: list[Squares]
) -> Squares | None:
    """Return the barrier that gains the most by itself, or None if none gains or two tie."""
    candidates = search.worth_trying(search.on_all_shortest_paths(layers), open_squares)
    moves_with = {square: len(search.layers(open_squares ^ square)) for square in candidates}
    most = max(moves_with.values(), default=0)
    winners = [square for square, moves in moves_with.items() if moves == most]
    if most > len(layers) and len(winners) == 1:
        return winners[0]
    return None


def _board(search: BitSearch, open_squares: Squares, level: DetourLevel) -> Board:
    barriers = [not bit & open_squares for bit in search.bits.values()]
    source = search.squares(search.source)[0]
    destination = search.squares(search.destination)[0]
    return Board(np.reshape(barriers, (level.side, level.side)), source, destination, level.moves)
