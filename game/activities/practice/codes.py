"""A board's short code, such as R2-48174, and the kinds of game that a code can name."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from itertools import cycle
from typing import NamedTuple, Protocol

from game.board import Board, UserError
from game.board.sketch import Dice
from game.core.activity import Activity, Level
from game.core.open_board import OpenBoard
from game.core.session import Session
from game.formats import Document

SEEDS = 10_000
STRIDE = 3571  # It shares no factor with SEEDS, so no board comes again until all have.
EXAMPLE = "R2-48174"


class Difficulty(Protocol):
    @property
    def summary(self) -> str: ...


class Kind(NamedTuple):
    label: str
    name: str  # The student's progress knows it by this.
    digit: int  # It stands for the kind's letter in the check digit.
    levels: Mapping[int, Difficulty]
    series: Callable[[Session, "Code"], "Series"]


KINDS: dict[str, Kind] = {}  # Each game adds its own, under the letter that starts its codes.


class Code(NamedTuple):
    letter: str
    level: int
    seed: int = 0

    def __str__(self) -> str:
        """Any one wrong character changes the last digit, so a slip never opens another board."""
        digits = [self.kind.digit, self.level, *map(int, f"{self.seed:04}")]
        check = sum(digit * weight for digit, weight in zip(digits, cycle((1, 3, 7)))) % 10
        return f"{self.letter}{self.level}-{self.seed:04}{check}"

    @property
    def kind(self) -> Kind:
        return KINDS[self.letter]

    @property
    def level_key(self) -> str:
        """The student's progress records a passed level under this key."""
        return f"{self.kind.name} level {self.level}"

    def dice(self) -> Dice:
        return Dice((ord(self.letter) * 10 + self.level) * SEEDS + self.seed)

    def successor(self) -> "Code":
        """Return the next board's code, so a class that starts on one gets the same round."""
        return self._replace(seed=(self.seed + STRIDE) % SEEDS)

    def open(self, session: Session) -> None:
        self.kind.series(session, self).open()


def read_code(text: str, seed: int = 0) -> Code:
    """Read a code, or a bare level, which gets this seed. Case, spaces and dashes don't matter."""
    plain = re.sub(r"[\s\-\u2010-\u2015]", "", unicodedata.normalize("NFKC", text)).upper()
    match = re.fullmatch(r"(.)([0-9])(?:([0-9]{4})[0-9])?", plain)
    if not (match and match[1] in KINDS and int(match[2]) in KINDS[match[1]].levels):
        levels = ", ".join(f"{key}1 to {key}{len(kind.levels)}" for key, kind in KINDS.items())
        raise UserError(f"A code is a level ({levels}) and five digits, such as {EXAMPLE}.")
    code = Code(match[1], int(match[2]), int(match[3] or seed))
    if match[3] and str(code)[-1] != plain[-1]:
        raise UserError(f"No board has the code {plain[:2]}-{plain[2:]}. Check each character.")
    return code


class Series(Activity):
    """The boards of one level, one after another. They are lent, and can't be edited."""

    level = Level.JOB
    outlasts_board = edits_board = False
    why_not_change = (
        "Practice sets the board and the method. Press Back to my board, or Esc, to leave it."
    )
    way_out = "own_board"

    def __init__(self, session: Session, code: Code, board: Board) -> None:
        super().__init__(session)
        self.code, self._board = code, board

    def open(self) -> None:
        self.session.open(OpenBoard(Document(self._board), lent_by="A practice board"))
        self.session.start(self)

    def go_on(self) -> None:
        self.code.successor().open(self.session)

    @property
    def is_top_level(self) -> bool:
        return self.code.level + 1 not in self.code.kind.levels

    def go_up(self) -> None:
        self.code.successor()._replace(level=self.code.level + 1).open(self.session)
