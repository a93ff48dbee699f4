"""The board as beads and strings: lifted by its source, it hangs with a row for each layer."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from game.board import Board, Square
from game.runs.answer import Answer
from game.search.layers import LayerSearch
from game.search.work import finish

MOST_SQUARES = 16 * 16  # with any more, the beads of a wide layer would touch
ORDERING_SWEEPS = 6
SPACING_SWEEPS = 8
ROOMY_GAP = 0.2  # between two beads of a short row, as a share of the width

Move = tuple[Square, Square]
Rows = list[list[Square]]


@dataclass(frozen=True, eq=False)
class Hanging:
    """Every open square and every move of a board."""

    board: Board
    layers: Mapping[Square, int]  # of the squares that the source can reach
    parents: Mapping[Square, Square]
    fallen: tuple[Square, ...]  # out of reach, so they lie on the floor below the last layer
    places: Mapping[Square, float]  # from 0 to 1 across the row
    moves: tuple[Move, ...]  # a move that can be made both ways is here once
    is_one_way: bool
    depth: int  # how many layers
    widest: int  # the most squares in any row

    @property
    def rows(self) -> int:
        return self.depth + 1 if self.fallen else self.depth

    def row_of(self, square: Square) -> int:
        return self.layers.get(square, self.depth)

    def is_in_tree(self, move: Move) -> bool:
        start, end = move
        return self.parents.get(end) == start or self.parents.get(start) == end


def why_not_hang(board: Board) -> str:
    if board.barriers.size <= MOST_SQUARES:
        return ""
    return (
        f"This board is too large to draw as a graph: it has {board.barriers.size:,} squares, "
        f"and there is room for {MOST_SQUARES}, as on 16 × 16."
    )


@lru_cache(maxsize=1)
def hanging_of(answer: Answer) -> Hanging:
    """Give every open square its row and its place. The search runs on past the flag for this."""
    board = answer.board
    search = LayerSearch(board.barriers, board.source, board.moves)
    finish(search.spread())
    rows = [list(map(search.square, search.layer(n).tolist())) for n in range(search.depth)]
    layers = {square: layer for layer, row in enumerate(rows) for square in row}
    parents = {square: search.parent(square) for square in layers if square != board.source}

    open_squares = [(row, col) for row, col in np.argwhere(~board.barriers).tolist()]
    # No string holds up a square that the source can't reach.
    fallen = [square for square in open_squares if square not in layers]
    is_one_way = board.moves.is_one_way
    moves = []
    for start in open_squares:
        for end in board.moves.targets(start):
            is_listed_from_its_other_end = not is_one_way and end < start
            if board.is_open(end) and not is_listed_from_its_other_end:
                moves.append((start, end))

    neighbours: dict[Square, list[Square]] = {square: [] for square in open_squares}
    for start, end in moves:
        neighbours[start].append(end)
        neighbours[end].append(start)
    widest = max(len(fallen), *map(len, rows))
    untangled_rows = _ordered(rows, neighbours)
    hanging_places = _spaced(untangled_rows, neighbours, widest)
    floor_places = _evenly(fallen)
    return Hanging(
        board=board,
        layers=layers,
        parents=parents,
        fallen=tuple(fallen),
        places=hanging_places | floor_places,
        moves=tuple(moves),
        is_one_way=is_one_way,
        depth=len(rows),
        widest=widest,
    )


def _evenly(row: list[Square]) -> dict[Square, float]:
    return {square: (index + 0.5) / len(row) for index, square in enumerate(row)}


def _ordered(rows: Rows, neighbours: Mapping[Square, list[Square]]) -> Rows:
    """Sort each row by where its squares' neighbours are, and keep the order that crosses least."""
    best = rows
    for _ in range(ORDERING_SWEEPS):
        going_down = _swept(rows, neighbours)
        rows = _swept(going_down[::-1], neighbours)[::-1]
        best = min(best, going_down, rows, key=lambda order: crossings(order, neighbours))
    return best


def _swept(rows: Rows, neighbours: Mapping[Square, list[Square]]) -> Rows:
    """Sort each row in turn by the mean place of its neighbours in the row before."""
    swept = [rows[0]]
    for row in rows[1:]:
        before = _evenly(swept[-1])
        means = _evenly(row)  # a square with no neighbour there stays where it is
        for square in row:
            if places := [before[other] for other in neighbours[square] if other in before]:
                means[square] = _mean(places)
        swept.append(sorted(row, key=means.__getitem__))
    return swept


def crossings(rows: Rows, neighbours: Mapping[Square, list[Square]]) -> int:
    """Count the pairs of strings that cross between one row and the next."""
    count = 0
    for upper, lower in pairwise(map(_evenly, rows)):
        strings = [
            (place, lower[other])
            for square, place in upper.items()
            for other in neighbours[square]
            if other in lower
        ]
        tops, bottoms = np.array(strings).T
        starts_left = np.less.outer(tops, tops)
        ends_right = np.greater.outer(bottoms, bottoms)
        count += int(np.count_nonzero(starts_left & ends_right))
    return count


def _spaced(
    rows: Rows, neighbours: Mapping[Square, list[Square]], widest: int
) -> dict[Square, float]:
    """Each row keeps its order. Its beads move towards their neighbours, for steep strings."""
    places = {square: place for row in rows for square, place in _evenly(row).items()}
    for row in rows[1:] * SPACING_SWEEPS:
        gap = max(1 / widest, min(0.9 / len(row), ROOMY_GAP))
        packed = gap * (np.arange(len(row)) + 0.5)
        wanted = []
        for square in row:
            hung_from = [places[other] for other in neighbours[square] if other in places]
            wanted.append(_mean([places[square], *hung_from]))
        shifts = np.array(wanted) - packed
        # Shifts that never fall from left to right keep the beads at least `gap` apart.
        pushed_right = np.maximum.accumulate(shifts)
        pushed_left = np.minimum.accumulate(shifts[::-1])[::-1]
        shifts = ((pushed_right + pushed_left) / 2).clip(0, 1 - gap * len(row))
        places.update(zip(row, (packed + shifts).tolist(), strict=True))
    return places


def _mean(values: Sequence[float]) -> float:
    """Importing `statistics` for this would slow the window's start."""
    return math.fsum(values) / len(values)
