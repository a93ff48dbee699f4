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
    """Return the board with about `percent` of its squares made barriers at random."""
    # Raw bits are quick, and unlike `Generator` they are the same in every NumPy release.
    size = board.square_count
    raw = np.random.PCG64(seed).random_raw(size // 4 + 1)
    numbers = raw.view(np.uint16)[:size]  # each 64 bits make four numbers from 0 to 65535
    barriers = numbers.reshape(board.shape) < percent * 65535 // 100
    # A knight in a corner has only two moves, so keep barriers away from it on a large board.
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
    rng = random.Random(seed)
    board_area = board.rows * board.cols
    # A patch's radius is about a tenth of the board's side, but it covers more than one square.
    usual_radius = max(1.3, math.sqrt(board_area) / 10)
    total_area = 0.45 * board_area  # This is over a third, because patches overlap.
    patch_count = math.ceil(total_area / (math.pi * usual_radius**2))
    costs = np.ones(board.shape, dtype=np.uint8)
    for _ in range(patch_count):
        middle_row = rng.randrange(board.rows)
        middle_col = rng.randrange(board.cols)
        radius = usual_radius * rng.uniform(0.7, 1.3)
        top = max(0, math.ceil(middle_row - radius))
        bottom = min(board.rows - 1, math.floor(middle_row + radius))
        for row in range(top, bottom + 1):  # Fill the circle a row at a time, by Pythagoras.
            half_width = int(math.sqrt(max(0, radius**2 - (row - middle_row) ** 2)))
            left = max(0, middle_col - half_width)
            costs[row, left : middle_col + half_width + 1] = cost
    costs[board.source] = 1
    costs[board.destination] = 1
    return replace(board, costs=costs)


def maze(board: Board, seed: int) -> Board:
    """Return a maze that has exactly one path between any two open squares.

    Every second square of every second row is an open cell (o), and the square between two cells
    is a door (+). Each door gets a random cost, and the doors of the minimum spanning tree open.

        o + o + o
        + # + # +
        o + o + o

    The size, source and destination stay. The moves become Maze, since a knight jumps over walls.
    """
    # Only a # above can never open, and no # is in a row or a column of cells. So put cells in
    # the source's row and in the destination's column.
    top = board.source[0] % 2
    left = board.destination[1] % 2
    # Below, a square is an index: row * cols + col.
    cell_rows = np.arange(top, board.rows, 2, dtype=np.int32)
    cell_cols = np.arange(left, board.cols, 2, dtype=np.int32)
    cells = cell_rows[:, np.newaxis] * board.cols + cell_cols  # a grid of the cells' indices
    doors_to_the_right = cells[:, :-1] + 1
    doors_below = cells[:-1, :] + board.cols
    doors = np.append(doors_to_the_right, doors_below)

    random_bits = np.random.PCG64(seed)
    costs = _door_costs(doors, board, random_bits)
    barriers = np.ones(board.shape, dtype=bool)
    _open_gaps_in_edges(barriers, top, left, random_bits)  # so that no edge is one plain wall
    barriers[top::2, left::2] = False  # open the cells
    for chosen_doors in _minimum_spanning_tree(cells.shape, doors, costs):
        barriers.put(chosen_doors, False)  # open the squares at these indices
    return replace(with_barriers(board, barriers), moves=MAZE)


def _open_gaps_in_edges(
    barriers: BoolGrid, top: int, left: int, random_bits: "np.random.PCG64"
) -> None:
    """At random, open the edge squares that are in line with the cells. Each is a dead end."""
    for first_or_last in (0, -1):
        for edge in (barriers[first_or_last, left::2], barriers[top::2, first_or_last]):
            edge[:] = random_bits.random_raw(edge.size) % 2


def _door_costs(doors: IntArray, board: Board, random_bits: "np.random.PCG64") -> IntArray:
    """Return a different random cost for each door."""
    random_31_bits = random_bits.random_raw(doors.size) >> np.uint64(33)
    numbers = random_31_bits.astype(np.int64) + 1
    for row, col in (board.source, board.destination):
        numbers[doors == row * board.cols + col] = 0  # a door under an endpoint must open
    costs: IntArray = numbers << 32 | doors  # the door's index breaks any tie
    return costs


def _minimum_spanning_tree(
    shape: tuple[int, ...], doors: IntArray, costs: IntArray
) -> Iterator[IntArray]:
    """Yield, in batches, the cheapest doors that join a grid of cells, by Borůvka's algorithm.

    Each cell starts as a group of its own. In each round, every group opens its cheapest door and
    merges with the group behind that door. Door n is the square doors[n], and costs costs[n].
    No two costs may be equal.
    """
    group_count = math.prod(shape)
    group_a, group_b = _cells_beside_doors(shape)  # door n joins group_a[n] and group_b[n]
    while doors.size:
        least_cost = np.full(group_count, costs.max())  # among each group's doors
        for groups in (group_a, group_b):
            # For each door n: least_cost[groups[n]] = min(least_cost[groups[n]], costs[n]).
            np.minimum.at(least_cost, groups, costs)
        is_chosen_by_a = costs == least_cost[group_a]
        is_chosen_by_b = costs == least_cost[group_b]
        yield doors[is_chosen_by_a | is_chosen_by_b]

        # As in union-find, a group's parent is the group behind the door that it chose.
        parents = np.empty(group_count, dtype=np.int32)
        parents[group_a[is_chosen_by_a]] = group_b[is_chosen_by_a]
        parents[group_b[is_chosen_by_b]] = group_a[is_chosen_by_b]
        # Two groups that chose the same door would form a cycle, so one becomes its own parent.
        roots = group_a[is_chosen_by_a & is_chosen_by_b]
        parents[roots] = roots
        merged_group_of, group_count = _merged_groups(parents)

        group_a = merged_group_of[group_a]
        group_b = merged_group_of[group_b]
        still_between_groups = np.flatnonzero(group_a != group_b)
        group_a = group_a[still_between_groups]
        group_b = group_b[still_between_groups]
        doors = doors[still_between_groups]
        costs = costs[still_between_groups]


def _cells_beside_doors(shape: tuple[int, ...]) -> tuple[IntArray, IntArray]:
    """Number a grid of cells, and return the cell on each side of every door, in `maze`'s order."""
    numbers = np.arange(math.prod(shape), dtype=np.int32).reshape(shape)
    left_or_above = np.append(numbers[:, :-1], numbers[:-1, :])
    right_or_below = np.append(numbers[:, 1:], numbers[1:, :])
    return left_or_above, right_or_below


def _merged_groups(parents: IntArray) -> tuple[IntArray, int]:
    """Merge each group with its parent. Return each group's new number, and how many are left."""
    roots = parents
    while not np.array_equal(roots, further_up := roots[roots]):
        roots = further_up
    is_root = roots == np.arange(roots.size)
    roots_so_far = np.cumsum(is_root, dtype=np.int32)
    return roots_so_far[roots] - 1, int(roots_so_far[-1])


def rooms(board: Board, seed: int) -> Board:
    spacing = max(5, max(board.shape) // 7)
    door_width = max(2, spacing // 6)
    barriers = _floor_plan(board.shape, seed, spacing, door_width, spare_door_chance=0.3)
    return _with_clearings(board, barriers, radius=1)


def corridors(board: Board, seed: int) -> Board:
    """Return a board of corridors, which are rooms with doors as wide as the rooms."""
    spacing = max(5, max(board.shape) // 24)
    barriers = _floor_plan(board.shape, seed, spacing, door_width=spacing, spare_door_chance=0.02)
    return _with_clearings(board, barriers, radius=1)


def _floor_plan(
    shape: tuple[int, int], seed: int, spacing: int, door_width: int, spare_door_chance: float
) -> BoolGrid:
    """Return the barriers of a grid of rooms, about `spacing` squares apart.

    Doors connect all the rooms. `spare_door_chance` is each room's chance of an extra door.
    """
    rng = random.Random(seed)
    room_rows = _room_slices(shape[0], spacing)  # for each row of rooms, the board's rows in it
    room_cols = _room_slices(shape[1], spacing)
    barriers = np.ones(shape, dtype=bool)
    for rows in room_rows:
        for cols in room_cols:
            barriers[rows, cols] = False

    def doorway(room_side: slice) -> slice:
        """Return a random part of a room's side, as wide as a door."""
        width = min(door_width, room_side.stop - room_side.start)
        start = rng.randint(room_side.start, room_side.stop - width)
        return slice(start, start + width)

    for room, next_room in _doors(len(room_rows), len(room_cols), rng, spare_door_chance):
        rows = room_rows[room[0]]
        cols = room_cols[room[1]]
        is_below = next_room[0] > room[0]  # or else it is to the right
        if is_below:
            barriers[rows.stop : rows.stop + WALL_SQUARES, doorway(cols)] = False
        else:
            barriers[doorway(rows), cols.stop : cols.stop + WALL_SQUARES] = False
    return barriers


def _room_slices(side: int, spacing: int) -> list[slice]:
    """Split one side of the board into rooms with a wall between each two."""
    with_last_wall = side + WALL_SQUARES
    count = max(1, with_last_wall // spacing)
    starts = [with_last_wall * index // count for index in range(count + 1)]
    return [slice(start, next_start - WALL_SQUARES) for start, next_start in pairwise(starts)]


def _doors(rows: int, cols: int, rng: random.Random, spare_chance: float) -> Iterator[list[Square]]:
    """Yield the pairs of rooms to connect, by a random DFS over a grid of `rows` by `cols` rooms.

    The upper or left room of a pair comes first. When the search backtracks from a room, it adds
    one more door with the probability `spare_chance`.
    """
    stack = [(0, 0)]
    visited = {(0, 0)}
    while stack:
        room = stack[-1]
        row, col = room
        neighbours = [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]
        neighbours = [(r, c) for r, c in neighbours if 0 <= r < rows and 0 <= c < cols]
        unvisited = [other for other in neighbours if other not in visited]
        if unvisited:
            next_room = rng.choice(unvisited)
            stack.append(next_room)
            visited.add(next_room)
            yield sorted([room, next_room])
        else:
            stack.pop()
            if neighbours and rng.random() < spare_chance:
                yield sorted([room, rng.choice(neighbours)])
