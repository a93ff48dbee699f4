"""Boards worth watching at any size. The same seed gives the same board."""

import random
from collections.abc import Iterator

import numpy as np

from game.board.board import Board, BoolGrid
from game.board.edits import with_barriers
from game.board.moves import Square

WALL = 2  # a knight jumps any thinner wall


def starter() -> Board:
    """The board that a new user meets: the flag looks near, but the way there is not."""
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


def rooms(board: Board, seed: int) -> Board:
    pitch = max(5, max(board.shape) // 7)
    barriers = _maze(board.shape, random.Random(seed), pitch, max(2, pitch // 6), spare_doors=0.3)
    return with_barriers(board, barriers)


def corridors(board: Board, seed: int) -> Board:
    pitch = max(5, max(board.shape) // 24)
    barriers = _maze(board.shape, random.Random(seed), pitch, door=pitch, spare_doors=0.02)
    return with_barriers(board, barriers)


def _maze(
    shape: tuple[int, int], dice: random.Random, pitch: int, door: int, spare_doors: float
) -> BoolGrid:
    """Rooms about `pitch` apart, with doors that join them all, and some more by chance."""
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
    """Pairs of neighbouring rooms, upper or left one first, from a random depth-first walk."""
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
