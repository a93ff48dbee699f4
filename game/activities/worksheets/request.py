"""The settings for a set of worksheets. Impossible settings raise `UserError` at once."""

import re
import secrets
from dataclasses import dataclass, replace

from game.board import MAZE, MOVE_SETS, RIGHT, MoveSet, UserError

USUAL_COUNT = 30
USUAL_SHAPE = (8, 8)
MAX_SHEETS = 200
MIN_SIDE = 3
MAX_ROWS = 16
MAX_COLS = 20  # With more of either, a square is under 7 mm on paper.
MAX_MOVES = 20  # A longer path doesn't fit the lines that are left for it.
LAST_SEED = 10**18
LONGEST_TITLE = 80


@dataclass(frozen=True)
class WorksheetRequest:
    """The settings. Each `_why_not` method returns an error message, or "" if all is well."""

    count: int
    shape: tuple[int, int]
    distances: range  # Each board's answer is one of these.
    seed: int
    moves: MoveSet
    title: str = ""

    def __post_init__(self) -> None:
        if reason := self._why_not_size() or self._why_not_limits() or self._why_not_distance():
            raise UserError(reason)

    @property
    def size(self) -> str:
        rows, cols = self.shape
        return f"{rows}x{cols}"

    @property
    def flags(self) -> str:
        """Return the flags that give these boards again."""
        low = self.distances[0]
        high = self.distances[-1]
        distance = low if low == high else f"{low}-{high}"
        return (
            f"--count {self.count} --size {self.size} --distance {distance} "
            f"--seed {self.seed} --moves {self.moves.name}"
        )

    def includes(self, other: "WorksheetRequest") -> bool:
        """Tell whether every board of the other request is among these."""
        differs_only_in_count = replace(other, count=self.count).flags == self.flags
        return differs_only_in_count and other.count <= self.count

    def _why_not_size(self) -> str:
        rows, cols = self.shape
        if min(rows, cols) < MIN_SIDE:
            return (
                f"A {self.size} board is too small to make an interesting exercise. "
                f"Ask for at least {MIN_SIDE} rows and {MIN_SIDE} columns."
            )
        if rows > MAX_ROWS or cols > MAX_COLS:
            return (
                f"A {self.size} grid is too large for one page, because students need room to "
                f"write in each square. Ask for at most {MAX_ROWS} rows and {MAX_COLS} columns."
            )
        return ""

    def _why_not_limits(self) -> str:
        if not 1 <= self.count <= MAX_SHEETS:
            return f"The count must be from 1 to {MAX_SHEETS} sheets, not {self.count}."
        if not 0 <= self.seed <= LAST_SEED:
            return f"The seed must be a whole number from 0 to 10^18, not {self.seed}."
        if len(self.title) > LONGEST_TITLE:
            return (
                f"A title can have at most {LONGEST_TITLE} characters. "
                f"This title has {len(self.title)}."
            )
        return ""

    def _why_not_distance(self) -> str:
        rows, cols = self.shape
        low = self.distances.start
        high = self.distances.stop - 1
        if low > high:
            return f"Give the lower distance first: {high}-{low}, not {low}-{high}."
        if low < 1:
            return f"The distance must be 1 or more, not {low}."
        if self.moves == RIGHT and high >= cols:
            return (
                "With these moves, the piece always goes to the right. "
                f"So no path across {cols} columns has more than {cols - 1} moves. "
                "Ask for fewer moves or more columns."
            )
        if high >= rows * cols:
            return (
                f"A shortest path of {high} moves needs {high + 1} squares, "
                f"but a {self.size} board has only {rows * cols}. "
                "Ask for fewer moves or a larger board."
            )
        if high > MAX_MOVES:
            return (
                f"Students would have no room on the page to write a path of {high} moves. "
                f"Ask for at most {MAX_MOVES}."
            )
        return ""


def request_in(text: str) -> WorksheetRequest | None:
    """Return the request whose command-line flags come last in this text, or None if none do."""
    number = r"(\d{1,19})"  # The largest seed has 19 digits.
    found = re.findall(
        rf"--count {number} --size {number}x{number} --distance {number}(?:-{number})? "
        rf"--seed {number} --moves ({'|'.join(MOVE_SETS)})",
        " ".join(text.split()),  # A course file may have line breaks between the flags.
    )
    if not found:
        return None
    count, rows, cols, low, high, seed, moves = found[-1]
    distances = range(int(low), int(high or low) + 1)  # `high` is "" for a single distance.
    try:
        return WorksheetRequest(
            int(count), (int(rows), int(cols)), distances, int(seed), MOVE_SETS[moves]
        )
    except UserError:  # These settings are impossible.
        return None


def usual_distance(shape: tuple[int, int], moves: MoveSet) -> int:
    """Return a distance that is too long to guess, but short enough that many boards have it."""
    rows, cols = shape
    if moves == RIGHT:
        return max(2, cols * 3 // 5)
    if moves == MAZE:
        return (rows + cols) // 2
    least = 5 if rows * cols >= 25 else 3
    return max(least, max(shape) // 2)


def usual_range(shape: tuple[int, int], moves: MoveSet) -> range:
    """Return the range that a form should offer first: 4 to 7 for a knight on 8x8."""
    usual = usual_distance(shape, moves)
    return range(usual - 1, usual + 3)


def new_seed() -> int:
    """Return a seed that is short enough to copy by hand."""
    return 1 + secrets.randbelow(99_999)
