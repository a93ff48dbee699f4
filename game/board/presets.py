"""Boards worth watching at any size. The same seed gives the same board."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from game.board.board import Board, BoolGrid, IntArray
from game.board.edits import usual_endpoints, with_barriers
from game.board.moves import MAZE, Square

WALL_SQUARES = 2  # a knight passes over any thinner wall
_PLACE_BITS = 32  # the low bits of a door's cost, which hold its place on the board


def starter() -> Board:
    """Return the board that a new user meets. It has a path for every move set."""
    barriers = np.zeros((8, 8), dtype=bool)
    barriers[1:5, 4] = True
    barriers[2:4, 5] = True
    barriers[5:7, 2] = True
    barriers[4, 1] = True
    barriers[6, 5] = True
    return Board(barriers, *usual_endpoints(8, 8))


def scattered(board: Board, seed: int, percent: int) -> Board:
    # Raw bits are quick, and unlike `Generator` they are the same in every NumPy release.
    size = board.barriers.size
    raw = np.random.PCG64(seed).random_raw(size // 4 + 1)
    dice = raw.view(np.uint16)[:size]  # each 64 bits make four numbers from 0 to 65535
    barriers = dice.reshape(board.shape) < percent * 65535 // 100
    # A knight in a corner has two moves. With both barred, a large board has nothing to show.
    return _with_clearings(board, barriers, radius=min(4, min(board.shape) // 12))


def _with_clearings(board: Board, barriers: BoolGrid, radius: int) -> Board:
    """Give the board these barriers, apart from those within `radius` squares of an endpoint."""
    for row, col in (board.source, board.destination):
        top = max(0, row - radius)
        left = max(0, col - radius)
        barriers[top : row + radius + 1, left : col + radius + 1] = False
    return with_barriers(board, barriers)


def mud_patches(board: Board, seed: int, cost: int) -> Board:
    """Replace the board's mud with round patches, which cover about a third of it."""
    dice = random.Random(seed)
    usual_radius = max(1.3, math.sqrt(board.barriers.size) / 10)
    patch_count = math.ceil(0.45 * board.barriers.size / (math.pi * usual_radius**2))
    costs = np.ones(board.shape, dtype=np.uint8)
    for _ in range(patch_count):
        middle_row = dice.randrange(board.rows)
        middle_col = dice.randrange(board.cols)
        radius = usual_radius * dice.uniform(0.7, 1.3)
        top = max(0, math.ceil(middle_row - radius))
        for row in range(top, min(board.rows, math.floor(middle_row + radius) + 1)):
            half_width = int(math.sqrt(max(0, radius**2 - (row - middle_row) ** 2)))
            costs[row, max(0, middle_col - half_width) : middle_col + half_width + 1] = cost
    costs[board.source] = 1
    costs[board.destination] = 1
    return replace(board, costs=costs)


def maze(board: Board, seed: int) -> Board:
    """Return a perfect maze, which has exactly one way between any two open squares.

    It keeps the board's size and endpoints. It has maze moves, since a knight would ignore it.
    """
    # Every other square of every other row is a cell, and between two cells is a door. Taking the
    # rows from one endpoint and the columns from the other makes each of them a cell or a door.
    top = board.source[0] % 2
    left = board.destination[1] % 2
    rows, cols = np.ogrid[top : board.rows : 2, left : board.cols : 2]
    cells = (rows * board.cols + cols).astype(np.int32)  # as places: indices into the flat board
    ones, others = _neighbouring_cells(cells)
    doors = (cells.take(ones) + cells.take(others)) // 2  # the place halfway between

    bits = np.random.PCG64(seed)
    costs = _door_costs(doors, board, bits)
    barriers = np.ones(board.shape, dtype=bool)
    # Where an edge of the board has no cells, half of its doors open as dead ends.
    for end in (0, -1):
        for edge in (barriers[end, left::2], barriers[top::2, end]):
            edge[:] = bits.random_raw(edge.size) % 2
    barriers.put(doors, True)
    barriers.put(cells, False)
    for opened in _cheapest_tree(cells.size, ones, others, costs):
        places = opened & (2**_PLACE_BITS - 1)
        barriers.put(places, False)
    return replace(with_barriers(board, barriers), moves=MAZE)


def _neighbouring_cells(cells: IntArray) -> tuple[IntArray, IntArray]:
    """Number the cells. Door n stands between the cells ones[n] and others[n]."""
    numbers = np.arange(cells.size, dtype=np.int32).reshape(cells.shape)
    ones = np.append(numbers[:, :-1], numbers[:-1])  # left of a door, and then above one
    others = np.append(numbers[:, 1:], numbers[1:])  # right of it, and then below it
    return ones, others


def _door_costs(doors: IntArray, board: Board, bits: "np.random.PCG64") -> IntArray:
    """A door's cost is a random number followed by its place, so no two are equal."""
    numbers = (bits.random_raw(doors.size) >> np.uint64(33)).astype(np.int64) + 1
    for row, col in (board.source, board.destination):
        numbers[doors == row * board.cols + col] = 0  # a door under an endpoint must open
    costs: IntArray = numbers << _PLACE_BITS | doors
    return costs


def _cheapest_tree(
    count: int, ones: IntArray, others: IntArray, costs: IntArray
) -> Iterator[IntArray]:
    """Yield the costs of the cheapest doors that join `count` cells, by Borůvka's algorithm.

    Each cell starts as a group of its own. In each round every group opens its cheapest door, and
    joins the group behind it. That at least halves their number.
    """
    while costs.size:
        cheapest = np.full(count, costs.max())
        np.minimum.at(cheapest, ones, costs)
        np.minimum.at(cheapest, others, costs)
        chosen_by_one = cheapest[ones] == costs
        chosen_by_other = cheapest[others] == costs
        yield costs[chosen_by_one | chosen_by_other]

        # A group follows the one that it chose. Of two that choose each other, one must lead.
        chosen_by_one &= ~chosen_by_other
        follows = np.arange(count, dtype=np.int32)
        follows[ones[chosen_by_one]] = others[chosen_by_one]
        follows[others[chosen_by_other]] = ones[chosen_by_other]
        new_groups, count = _joined_groups(follows)

        ones = new_groups[ones]
        others = new_groups[others]
        between_groups = np.flatnonzero(ones != others)
        ones = ones[between_groups]
        others = others[between_groups]
        costs = costs[between_groups]


def _joined_groups(follows: IntArray) -> tuple[IntArray, int]:
    """Return each group's new number, which it shares with its leader, and how many there are."""
    leaders = follows
    while True:
        their_leaders = leaders[leaders]
        if np.array_equal(leaders, their_leaders):
            break
        leaders = their_leaders
    is_leader = leaders == np.arange(leaders.size)
    leaders_so_far = np.cumsum(is_leader, dtype=np.int32)
    return leaders_so_far[leaders] - 1, int(leaders_so_far[-1])


def rooms(board: Board, seed: int) -> Board:
    spacing = max(5, max(board.shape) // 7)
    door_width = max(2, spacing // 6)
    barriers = _floor_plan(board.shape, seed, spacing, door_width, spare_door_chance=0.3)
    return _with_clearings(board, barriers, radius=1)


def corridors(board: Board, seed: int) -> Board:
    """Corridors are rooms whose doors are as wide as they are."""
    spacing = max(5, max(board.shape) // 24)
    barriers = _floor_plan(board.shape, seed, spacing, door_width=spacing, spare_door_chance=0.02)
    return _with_clearings(board, barriers, radius=1)


def _floor_plan(
    shape: tuple[int, int], seed: int, spacing: int, door_width: int, spare_door_chance: float
) -> BoolGrid:
    """Lay out rooms about `spacing` apart, with doors that join them all and a few to spare."""
    dice = random.Random(seed)
    row_bands = _bands(shape[0], spacing)
    col_bands = _bands(shape[1], spacing)
    barriers = np.ones(shape, dtype=bool)
    for rows in row_bands:
        for cols in col_bands:
            barriers[rows, cols] = False

    def doorway(band: slice) -> slice:
        width = min(door_width, band.stop - band.start)
        start = dice.randint(band.start, band.stop - width)
        return slice(start, start + width)

    for room, next_room in _doors(len(row_bands), len(col_bands), dice, spare_door_chance):
        rows = row_bands[room[0]]
        cols = col_bands[room[1]]
        is_below = next_room[0] > room[0]
        if is_below:
            barriers[rows.stop : rows.stop + WALL_SQUARES, doorway(cols)] = False
        else:
            barriers[doorway(rows), cols.stop : cols.stop + WALL_SQUARES] = False
    return barriers


def _bands(side: int, spacing: int) -> list[slice]:
    """Split one side of the board into rooms with a wall between each two."""
    with_last_wall = side + WALL_SQUARES
    count = max(1, with_last_wall // spacing)
    starts = [with_last_wall * index // count for index in range(count + 1)]
    return [slice(start, next_start - WALL_SQUARES) for start, next_start in pairwise(starts)]


def _doors(
    rows: int, cols: int, dice: random.Random, spare_chance: float
) -> Iterator[list[Square]]:
    """Yield pairs of neighbouring rooms from a random depth-first walk, upper or left first."""
    walk = [(0, 0)]
    joined = {(0, 0)}
    while walk:
        room = walk[-1]
        row, col = room
        around = [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]
        around = [other for other in around if 0 <= other[0] < rows and 0 <= other[1] < cols]
        unjoined = [other for other in around if other not in joined]
        if unjoined:
            next_room = dice.choice(unjoined)
            walk.append(next_room)
            joined.add(next_room)
            yield sorted([room, next_room])
        else:
            walk.pop()
            if around and dice.random() < spare_chance:
                yield sorted([room, dice.choice(around)])
