"""A board is valid by construction, and never changes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.board.moves import KNIGHT, MoveSet, Square

BoolGrid = NDArray[np.bool_]
CostGrid = NDArray[np.uint8]
IntArray = NDArray[np.signedinteger[Any]]

MAX_SIDE = 4096
MAX_COST = 9


class UserError(ValueError):
    """Something that the user can put right, such as a bad board. The message names the cause."""


def name_of(square: Square) -> str:
    return f"({square[0]},{square[1]})"


def counted(number: int, noun: str) -> str:
    """Put a number with its noun, as in "1 move" and "2,000 pushes"."""
    if number == 1:
        return f"1 {noun}"
    ending = "es" if noun.endswith("sh") else "s"
    return f"{number:,} {noun}{ending}"


def check_size(rows: int, cols: int) -> None:
    """Call this before allocating, so that an absurd size costs nothing."""
    if rows < 1 or cols < 1:
        raise UserError(f"A board needs at least one row and one column, not {rows}x{cols}.")
    if rows > MAX_SIDE or cols > MAX_SIDE:
        raise UserError(
            f"A {rows}x{cols} board is too large. "
            f"The limit is {MAX_SIDE} rows and {MAX_SIDE} columns."
        )


def differing_bands(one: BoolGrid, other: BoolGrid, rows: int = 64) -> Iterator[slice]:
    """Yield each band of `rows` rows in which two grids differ.

    Comparing a band at a time is faster, because a band fits in the processor's cache.
    """
    if one is other:
        return
    for top in range(0, len(one), rows):
        band = slice(top, top + rows)
        if (one[band] != other[band]).any():
            yield band


def moved(squares: BoolGrid, moves: MoveSet) -> Iterator[BoolGrid]:
    """For each move, yield a grid of the squares that it leads to from `squares`."""
    rows, cols = squares.shape
    padded = np.pad(squares, moves.reach)
    for down, over in moves.deltas:
        # Looking through a window that is shifted up and left moves the squares down and right.
        top = moves.reach - down
        left = moves.reach - over
        yield padded[top : top + rows, left : left + cols]


def _checked_costs(costs: NDArray[Any], barriers: BoolGrid) -> CostGrid | None:
    """Return a read-only copy of `costs` with 1 under each barrier, or None if there is no mud."""
    if costs.shape != barriers.shape:
        shape = "x".join(map(str, costs.shape))
        rows, cols = barriers.shape
        raise UserError(
            f"The table of costs must have the same size as the board, which is {rows}x{cols}. "
            f"Its size is {shape}."
        )
    is_valid = (costs >= 1) & (costs <= MAX_COST) & (costs == np.round(costs))
    if not is_valid.all():
        row, col = np.argwhere(~is_valid)[0]
        raise UserError(
            f"The cost of square {name_of((row, col))} is {costs[row, col]}. "
            f"A cost must be a whole number from 1 to {MAX_COST}."
        )
    # This is a quicker `np.where(barriers, 1, costs)`.
    checked: CostGrid = costs.astype(np.uint8) * ~barriers + barriers
    if checked.max() == 1:  # mud is any cost above 1
        return None
    checked.flags.writeable = False
    return checked


@dataclass(frozen=True, eq=False)
class Board:
    """One whole problem. It takes over `barriers` and makes the array read-only.

    A move costs the number in `costs` for the square that it leaves: 1 for a plain square, and
    2 to 9 for mud. A board with no mud always has None there.
    """

    barriers: BoolGrid
    source: Square
    destination: Square
    moves: MoveSet = KNIGHT
    costs: CostGrid | None = None

    def __post_init__(self) -> None:
        """Raise a UserError if the board is not valid, and make its arrays read-only."""
        check_size(self.rows, self.cols)
        for role, square in (("source", self.source), ("destination", self.destination)):
            if not self.contains(square):
                raise UserError(
                    f"The {role} {name_of(square)} is off the {self.rows}x{self.cols} board. "
                    "Squares are (row, col), counted from 0."
                )
        if self.barriers[self.source]:
            raise UserError(f"The source {name_of(self.source)} is on a barrier.")
        self.barriers.flags.writeable = False
        if self.costs is not None:
            # The dataclass is frozen, so a plain assignment would be refused.
            object.__setattr__(self, "costs", _checked_costs(self.costs, self.barriers))

    @classmethod
    def empty(cls, rows: int, cols: int, moves: MoveSet = KNIGHT) -> "Board":
        """Return a board with no barriers, to be crossed from the top left to the bottom right."""
        check_size(rows, cols)
        return cls(np.zeros((rows, cols), dtype=bool), (0, 0), (rows - 1, cols - 1), moves)

    @property
    def rows(self) -> int:
        return int(self.barriers.shape[0])

    @property
    def cols(self) -> int:
        return int(self.barriers.shape[1])

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.cols

    @property
    def square_count(self) -> int:
        return self.barriers.size

    @property
    def has_mud(self) -> bool:
        return self.costs is not None

    @cached_property
    def mud(self) -> BoolGrid | None:
        """The squares that are mud, or None if there are none."""
        return None if self.costs is None else self.costs > 1

    @cached_property
    def mud_costs(self) -> tuple[int, ...]:
        """The costs that the board's mud has, from the least."""
        if self.costs is None:
            return ()
        return tuple(cost for cost in range(2, MAX_COST + 1) if (self.costs == cost).any())

    def cost_of(self, square: Square) -> int:
        """Return the cost of a move that leaves `square`."""
        return 1 if self.costs is None else int(self.costs[square])

    @cached_property
    def vertices(self) -> int:
        """The V of O(V + E): the number of open squares."""
        return self.square_count - int(np.count_nonzero(self.barriers))

    @cached_property
    def edges(self) -> int:
        """The E of O(V + E): the number of moves between open squares, in each direction."""
        is_open = ~self.barriers
        return sum(int(np.count_nonzero(is_open & landed)) for landed in moved(is_open, self.moves))

    def contains(self, square: Square) -> bool:
        rows, cols = self.barriers.shape
        return bool(0 <= square[0] < rows and 0 <= square[1] < cols)

    def is_open(self, square: Square) -> bool:
        return self.contains(square) and not self.barriers[square]

    def nearest(self, square: Square) -> Square:
        """Return the square of the board that is closest to one that may be off it."""
        row = min(max(square[0], 0), self.rows - 1)
        col = min(max(square[1], 0), self.cols - 1)
        return row, col

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Board)
            and self.source == other.source
            and self.destination == other.destination
            and self.moves == other.moves
            and self.shape == other.shape
            and not any(differing_bands(self.barriers, other.barriers))
            and self.has_costs_of(other)
        )

    def has_costs_of(self, other: "Board") -> bool:
        if self.costs is None or other.costs is None:
            return self.costs is other.costs
        return np.array_equal(self.costs, other.costs)
