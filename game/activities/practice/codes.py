"""A board's short code, such as R2-48174, and the kinds of game that a code can name.

In that code, R is the kind of game, 2 is the level, 4817 is the random seed, and the last 4 is a
check digit that catches typos.
"""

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
from game.runs.report import CommonButton

SEEDS = 10_000
STRIDE = 3571  # Shares no factor with SEEDS, so no board comes again until all have.
EXAMPLE = "R2-48174"
CHECK_WEIGHTS = (1, 3, 7)
_SPACES_AND_DASHES = re.compile(r"[\s\-\u2010-\u2015]")
_CODE = re.compile(r"(?P<letter>.)(?P<level>[0-9])(?:(?P<seed>[0-9]{4})(?P<check>[0-9]))?")


class Difficulty(Protocol):
    @property
    def summary(self) -> str: ...


class GameKind(NamedTuple):
    """A kind of game, such as Detour."""

    label: str
    name: str  # Used in the keys of the saved progress, so it must not change.
    digit: int  # Stands for the kind's letter in the check digit.
    levels: Mapping[int, Difficulty]
    series: Callable[[Session, "PuzzleCode"], "Series"]


KINDS: dict[str, GameKind] = {}  # Each game adds its own, under the letter that starts its codes.


class PuzzleCode(NamedTuple):
    letter: str
    level: int
    seed: int = 0

    def __str__(self) -> str:
        return f"{self.letter}{self.level}-{self.seed:04}{self.check_digit}"

    @property
    def check_digit(self) -> int:
        """Any one wrong character changes this digit, so a typo never opens another board."""
        digits = [self.kind.digit, self.level, *map(int, f"{self.seed:04}")]
        return sum(digit * weight for digit, weight in zip(digits, cycle(CHECK_WEIGHTS))) % 10

    @property
    def kind(self) -> GameKind:
        return KINDS[self.letter]

    @property
    def level_key(self) -> str:
        """The student's progress records a passed level under this key."""
        return f"{self.kind.name} level {self.level}"

    def dice(self) -> Dice:
        return Dice((ord(self.letter) * 10 + self.level) * SEEDS + self.seed)

    def successor(self) -> "PuzzleCode":
        """Return the next board's code, so a class that starts on one gets the same round."""
        return self._replace(seed=(self.seed + STRIDE) % SEEDS)

    def open(self, session: Session) -> None:
        self.kind.series(session, self).open()


def read_code(text: str, seed: int = 0) -> PuzzleCode:
    """Parse a code such as "R2-48174", or raise UserError. Case, spaces and dashes are ignored.

    The text may also be just a level, such as "R2". The code then gets `seed`.
    """
    text = unicodedata.normalize("NFKC", text)  # Full-width letters and digits become usual ones.
    plain = _SPACES_AND_DASHES.sub("", text).upper()
    match = _CODE.fullmatch(plain)
    letter_and_level = plain[:2]  # Such as "R2".
    known_levels = [f"{letter}{level}" for letter in KINDS for level in KINDS[letter].levels]
    if not match or letter_and_level not in known_levels:
        levels = ", ".join(f"{key}1 to {key}{len(kind.levels)}" for key, kind in KINDS.items())
        raise UserError(
            f"A puzzle code has the name of a level and then five digits, as in {EXAMPLE}. "
            f"The levels are {levels}."
        )
    code = PuzzleCode(match["letter"], int(match["level"]), int(match["seed"] or seed))
    if match["check"] and int(match["check"]) != code.check_digit:
        raise UserError(
            f"No board has the code {plain[:2]}-{plain[2:]}. Check that you typed the code "
            "correctly."
        )
    return code


class Series(Activity):
    """The boards of one level, one after another.

    These boards can't be edited. The user's own board comes back when the series ends.
    """

    level = Level.TASK
    survives_board_change = False
    edits_board = False
    why_locked = (
        "You can't change the board or the search method during this game. "
        "To leave the game, press Esc or “Back to my board”."
    )
    exit_action = CommonButton.OWN_BOARD

    def __init__(self, session: Session, code: PuzzleCode, board: Board) -> None:
        super().__init__(session)
        self.puzzle_code = code
        self._board = board

    def open(self) -> None:
        self.session.open(OpenBoard(Document(self._board), temporary_label="A practice board"))
        self.session.start(self)

    def open_next_board(self) -> None:
        self.puzzle_code.successor().open(self.session)

    @property
    def is_top_level(self) -> bool:
        return self.puzzle_code.level + 1 not in self.puzzle_code.kind.levels

    def open_next_level(self) -> None:
        code = self.puzzle_code.successor()
        code._replace(level=code.level + 1).open(self.session)
