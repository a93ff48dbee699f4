"""Boards worth watching at any size. The same seed gives the same board."""

import random
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from game.board.board import Board, BoolGrid, IntArray
from game.board.edits import with_barriers
from game.board.moves import MAZE, Square

WALL = 2  # A knight passes over any thinner wall.


def starter() -> Board:
    """Return the board that a new user meets: the flag looks near, but the way there is not."""
    barriers = np.zeros((8, 8), dtype=bool)
    barriers[1:5, 4] = barriers[2:4, 5] = barriers[5:7, 2] = True
    barriers[4, 1] = barriers[6, 5] = True
    return Board(barriers, source=(7, 0), destination=(1, 6))


def scattered(board: Board, seed: int, percent: int) -> Board:
    # Raw bits are quick, and unlike `Generator` they are the same in every NumPy release.
    size = board.barriers.size
    dice = np.random.PCG64(seed).random_raw(size // 4 + 1).view(np.uint16)[:size]
    barriers = dice.reshape(board.shape) < percent * 65535 // 100
    # A knight in a corner has two moves. With both barred, a large board has nothing to show.
    clearing = min(4, min(board.shape) // 12)
    for row, col in (board.source, board.destination):
        top, left = max(0, row - clearing), max(0, col - clearing)
        barriers[top : row + clearing + 1, left : col + clearing + 1] = False
    return with_barriers(board, barriers)


def maze(board: Board, seed: int) -> Board:
    """Return a perfect maze, which has exactly one way between any two open squares.

    It keeps the board's size and endpoints. It has maze moves, since a knight would ignore it.
    """
    # Every other square of every other row is a cell, and between two cells is a door. Taking the
    # rows from one endpoint and the columns from the other makes each of them a cell or a door.
    top, left = board.source[0] % 2, board.destination[1] % 2
    rows, cols = np.ogrid[top : board.rows : 2, left : board.cols : 2]
    cells = (rows * board.cols + cols).astype(np.int32)
    numbers = np.arange(cells.size, dtype=np.int32).reshape(cells.shape)
    ones = np.append(numbers[:, :-1], numbers[:-1])
    others = np.append(numbers[:, 1:], numbers[1:])
    doors = (cells.take(ones) + cells.take(others)) // 2
    # A door's cost is a random number followed by its place, so no two are equal.
    bits = np.random.PCG64(seed)
    costs = (bits.random_raw(doors.size) >> np.uint64(33)).astype(np.int64) + 1
    for row, col in (board.source, board.destination):
        costs[doors == row * board.cols + col] = 0
    barriers = np.ones(board.shape, dtype=bool)
    # Where an edge of the board has no cells, half of its doors open as dead ends.
    for end in (0, -1):
        for edge in (barriers[end, left::2], barriers[top::2, end]):
            edge[:] = bits.random_raw(edge.size) % 2
    barriers.put(doors, True)
    barriers.put(cells, False)
    for chosen in _cheapest_tree(cells.size, ones, others, costs << 32 | doors):
        barriers.put(chosen & 0xFFFFFFFF, False)
    return replace(with_barriers(board, barriers), moves=MAZE)


def _cheapest_tree(
    count: int, ones: IntArray, others: IntArray, costs: IntArray
) -> Iterator[IntArray]:
    """Yield the costs of the cheapest doors that join `count` cells, by Borůvka's algorithm.

    In each round every group of joined cells opens its cheapest door, which halves their number.
    """
    while costs.size:
        least = np.full(count, costs.max())
        np.minimum.at(least, ones, costs)
        np.minimum.at(least, others, costs)
        by_one, by_other = least[ones] == costs, least[others] == costs
        yield costs[by_one | by_other]
        by_one &= ~by_other  # Of two groups that choose each other, one must lead.
        leaders = np.arange(count, dtype=np.int32)
        leaders[ones[by_one]], leaders[others[by_other]] = others[by_one], ones[by_other]
        while not np.array_equal(leaders, higher := leaders[leaders]):
            leaders = higher
        ranks = np.cumsum(leaders == np.arange(count), dtype=np.int32)
        groups, count = ranks[leaders] - 1, int(ranks[-1])
        ones, others = groups[ones], groups[others]
        apart = np.flatnonzero(ones != others)
        ones, others, costs = ones[apart], others[apart], costs[apart]


def rooms(board: Board, seed: int) -> Board:
    pitch = max(5, max(board.shape) // 7)
    barriers = _floor_plan(
        board.shape, random.Random(seed), pitch, max(2, pitch // 6), spare_doors=0.3
    )
    return with_barriers(board, barriers)


def corridors(board: Board, seed: int) -> Board:
    pitch = max(5, max(board.shape) // 24)
    barriers = _floor_plan(board.shape, random.Random(seed), pitch, door=pitch, spare_doors=0.02)
    return with_barriers(board, barriers)


def _floor_plan(
    shape: tuple[int, int], dice: random.Random, pitch: int, door: int, spare_doors: float
) -> BoolGrid:
    """Lay out rooms about `pitch` apart, with doors that join them all and a few to spare."""
    bands = [_bands(side, pitch) for side in shape]
    barriers = np.ones(shape, dtype=bool)
    for rows in bands[0]:
        for cols in bands[1]:
            barriers[rows, cols] = False

    def doorway(band: slice) -> slice:
        width = min(door, band.stop - band.start)
        start = dice.randint(band.start, band.stop - width)
        return slice(start, start + width)

    for (row, col), other in _doors(len(bands[0]), len(bands[1]), dice, spare_doors):
        rows, cols = bands[0][row], bands[1][col]
        if other[0] > row:
            barriers[rows.stop : rows.stop + WALL, doorway(cols)] = False
        else:
            barriers[doorway(rows), cols.stop : cols.stop + WALL] = False
    return barriers


def _bands(side: int, pitch: int) -> list[slice]:
    """Split one side of the board into rooms with a wall between each two."""
    count = max(1, (side + WALL) // pitch)
    starts = [(side + WALL) * index // count for index in range(count + 1)]
    return [slice(starts[index], starts[index + 1] - WALL) for index in range(count)]


def _doors(rows: int, cols: int, dice: random.Random, spare: float) -> Iterator[list[Square]]:
    """Yield pairs of neighbouring rooms from a random depth-first walk, upper or left first."""
    walk, joined = [(0, 0)], {(0, 0)}
    while walk:
        row, col = room = walk[-1]
        around = [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]
        around = [other for other in around if 0 <= other[0] < rows and 0 <= other[1] < cols]
        if fresh := [other for other in around if other not in joined]:
            walk.append(dice.choice(fresh))
            joined.add(walk[-1])
            yield sorted([room, walk[-1]])
        else:
            walk.pop()
            if around and dice.random() < spare:
                yield sorted([room, dice.choice(around)])
