"""A puzzle's short code, such as R2-48174: its kind, its level, a seed and a check digit."""

import re
import unicodedata
from enum import Enum
from itertools import cycle
from typing import NamedTuple

from game.board import BoardError

LEVELS = (1, 2, 3, 4)
SEEDS = 10_000
STRIDE = 3571  # shares no factor with SEEDS, so no board comes again until all have


class Kind(Enum):
    ROUTE = "R"
    WAY = "W"
    QUEUE = "Q"

    @property
    def label(self) -> str:
        return {"R": "Find a shortest route", "W": "Open the way", "Q": "Be the queue"}[self.value]


class Code(NamedTuple):
    kind: Kind
    level: int
    seed: int

    def __str__(self) -> str:
        return f"{self.kind.value}{self.level}-{self.seed:04}{self._check_digit()}"

    def _check_digit(self) -> int:
        """Any one wrong character changes it, so a slip is never silently another puzzle."""
        digits = ["RWQ".index(self.kind.value), self.level, *map(int, f"{self.seed:04}")]
        return sum(digit * weight for digit, weight in zip(digits, cycle((1, 3, 7)))) % 10

    def successor(self) -> "Code":
        """A class that starts on one code gets the same whole round."""
        return self._replace(seed=(self.seed + STRIDE) % SEEDS)


def read_code(text: str) -> Code:
    """Case, spaces and the dash don't matter."""
    plain = re.sub(r"[\s\-\u2010-\u2015]", "", unicodedata.normalize("NFKC", text)).upper()
    match = re.fullmatch(rf"([RWQ])([1-{LEVELS[-1]}])([0-9]{{4}})[0-9]", plain)
    if match is None:
        raise BoardError(
            f"A code is R, W or Q, a level from 1 to {LEVELS[-1]}, and five digits, "
            f"such as {Code(Kind.ROUTE, 2, 4817)}."
        )
    code = Code(Kind(match[1]), int(match[2]), int(match[3]))
    if str(code)[-1] != plain[-1]:
        raise BoardError(f"No board has the code {plain[:2]}-{plain[2:]}. Check each character.")
    return code
