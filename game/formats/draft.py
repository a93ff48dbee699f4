"""What a form finds in the text, before the options and the defaults have their say."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from game.board import MOVE_SETS, BoardError, BoolGrid, MoveSet, Square, name_of
from game.formats.document import Lesson
from game.formats.points import Point
from game.formats.text import quote

SOURCE, DESTINATION = ROLES = ("source", "destination")
HOW_TO_LABEL = "Write source = [row, col] and destination = [row, col]."


class Stated(NamedTuple):
    """An endpoint given in numbers, which may count from 1 or put the column first."""

    point: Point
    line: int
    is_bare: bool = False  # with no label or brackets, as judges give them


@dataclass
class Draft:
    barriers: BoolGrid  # with 1 as a barrier
    in_digits: bool = False  # only then can 1 mean open
    one_is_open: str = ""  # where the text says that it does, as "Line 2 has ..."
    marked: tuple[Square, ...] = ()  # under a letter, so open whatever 1 means
    name: str = ""  # of the variable that holds the grid
    commented: bool = False  # the grid stands in a comment, so its endpoints may too
    beside_commented_grid: bool = False  # so endpoints in comments belong to that one
    first_row_number: int | None = None  # if the rows or columns are numbered
    stated: dict[str, Stated] = field(default_factory=dict)  # by role, not yet converted
    endpoints: dict[str, Square] = field(default_factory=dict)  # by role
    doubts: dict[str, str] = field(default_factory=dict)  # the error if a role stays unfilled
    moves: MoveSet | None = None
    lesson: Lesson | None = None
    unknown_keys: tuple[tuple[str, str], ...] = ()
    whole: bool = False  # see Reading
    notes: list[str] = field(default_factory=list)

    def place(self, role: str, square: Square, line: int) -> None:
        """Set an endpoint. The text may repeat itself, but not contradict itself."""
        known = self.endpoints.setdefault(role, square)
        if known != square:
            raise two_of_a_role(role, known, square, line)

    def doubt(self, problem: str) -> None:
        """Refuse with these words, unless both endpoints turn up elsewhere."""
        for role in ROLES:
            self.doubts.setdefault(role, problem)

    def note_another_board(self, line: int) -> None:
        self.notes.append(f"Another board seems to start on line {line}. It was not read.")


def two_of_a_role(role: str, known: Square, other: Square, line: int) -> BoardError:
    return BoardError(
        f"There are two {role}s: {name_of(known)} and, on line {line}, {name_of(other)}. Keep one."
    )


def bare_endpoints(numbers: Iterable[int], line: int) -> dict[str, Stated]:
    """Four numbers as a judge gives them: the source's two, then the destination's."""
    a, b, c, d = numbers
    return {
        SOURCE: Stated(Point((a, b)), line, is_bare=True),
        DESTINATION: Stated(Point((c, d)), line, is_bare=True),
    }


def parse_moves(name: str, line: int) -> MoveSet:
    if name.lower() not in MOVE_SETS:
        raise BoardError(
            f"Line {line} names the move set {quote(name)}. Use {' or '.join(MOVE_SETS)}."
        )
    return MOVE_SETS[name.lower()]
