"""What a teacher asks for. A request that plainly can't be met is refused as it is made."""

import re
import secrets
from dataclasses import dataclass, replace

from game.board import MOVE_SETS, RIGHT, BoardError, MoveSet

USUAL_COUNT, USUAL_SHAPE = 30, (8, 8)
MOST_SHEETS = 200
LEAST_SIDE, MOST_ROWS, MOST_COLS = 3, 16, 20  # any more, and a square is under 7 mm on paper
MOST_MOVES = 20  # a longer path doesn't fit the lines that are left for it
LAST_SEED = 10**18


@dataclass(frozen=True)
class Request:
    count: int
    shape: tuple[int, int]
    distance: int
    seed: int
    moves: MoveSet

    def __post_init__(self) -> None:
        if reason := self._why_not_size() or self._why_not_numbers() or self._why_not_distance():
            raise BoardError(reason)

    @property
    def size(self) -> str:
        return "{}x{}".format(*self.shape)

    @property
    def flags(self) -> str:
        """All that it takes to get these boards again."""
        return (
            f"--count {self.count} --size {self.size} --distance {self.distance} "
            f"--seed {self.seed} --moves {self.moves.name}"
        )

    def includes(self, other: "Request") -> bool:
        """Whether every board of the other is among these."""
        return other.count <= self.count and replace(other, count=self.count) == self

    def _why_not_size(self) -> str:
        rows, cols = self.shape
        if min(rows, cols) < LEAST_SIDE:
            return (
                f"A {self.size} board leaves a knight no choice of route. "
                f"Ask for at least {LEAST_SIDE} rows and {LEAST_SIDE} columns."
            )
        if rows > MOST_ROWS or cols > MOST_COLS:
            return (
                f"The squares of a {self.size} grid would be too small to write in. "
                f"Ask for at most {MOST_ROWS} rows and {MOST_COLS} columns."
            )
        return ""

    def _why_not_numbers(self) -> str:
        if not 1 <= self.count <= MOST_SHEETS:
            return f"The count must be from 1 to {MOST_SHEETS} sheets, not {self.count}."
        if not 0 <= self.seed <= LAST_SEED:
            return f"The seed must be a whole number from 0 to 10^18, not {self.seed}."
        return ""

    def _why_not_distance(self) -> str:
        rows, cols = self.shape
        way_out = "Ask for fewer moves or a larger board."
        if self.distance < 1:
            return (
                f"A sheet asks for a path, so the distance must be 1 or more, not {self.distance}."
            )
        if self.moves == RIGHT and self.distance >= cols:
            return (
                f"Every move goes right, so no path across {cols} columns has more than "
                f"{cols - 1} moves. Ask for fewer moves or more columns."
            )
        if self.distance >= rows * cols:
            return (
                f"A shortest path of {self.distance} moves takes {self.distance + 1} squares, "
                f"and a {self.size} board has {rows * cols}. {way_out}"
            )
        if self.distance > MOST_MOVES:
            return (
                f"A sheet has no room to write a path of {self.distance} moves. "
                f"Ask for at most {MOST_MOVES}."
            )
        return ""


def request_in(text: str) -> Request | None:
    """The request whose `flags` stand in this text."""
    number = r"(\d{1,19})"
    found = re.search(
        rf"--count {number} --size {number}x{number} --distance {number} --seed {number} "
        rf"--moves ({'|'.join(MOVE_SETS)})",
        " ".join(text.split()),  # a course wraps its words
    )
    if not found:
        return None
    count, rows, cols, distance, seed = map(int, found.groups()[:-1])
    try:
        return Request(count, (rows, cols), distance, seed, MOVE_SETS[found[6]])
    except BoardError:
        return None


def usual_distance(shape: tuple[int, int], moves: MoveSet) -> int:
    """Far enough that the eye can't see it, and near enough that many boards have it."""
    rows, cols = shape
    if moves == RIGHT:
        return max(2, cols * 3 // 5)
    return max(5 if rows * cols >= 25 else 3, max(shape) // 2)


def new_seed() -> int:
    """Short enough to copy by hand."""
    return 1 + secrets.randbelow(99_999)
