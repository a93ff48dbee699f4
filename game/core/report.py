"""What the panel says at one moment: a headline and a column of blocks."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from game.methods import Listing


class Tone(Enum):
    PLAIN = auto()
    QUIET = auto()
    GOOD = auto()
    ANSWER = auto()
    MISTAKE = auto()


@dataclass(frozen=True, kw_only=True)
class Block:
    optional: bool = False  # may be left out of a panel that is short of room, last first
    joined: bool = False  # to the block before it: both show, or neither


@dataclass(frozen=True)
class Sentence(Block):
    text: str
    tone: Tone = Tone.PLAIN
    is_hint: bool = False  # about using the window, so no part of a lesson or a slide


def aside(text: str) -> Sentence:
    return Sentence(text, Tone.QUIET, optional=True)


@dataclass(frozen=True)
class Progress(Block):
    share: float


@dataclass(frozen=True)
class Buttons(Block):
    caption: str
    actions: tuple[str, ...]  # These are names in the window's table of actions.


@dataclass(frozen=True)
class Chart(Block):
    """The sizes of the layers so far. Of many, the largest of each `step`, then the newest."""

    depths: list[int]
    step: int
    sizes: list[int]
    typical_depth: int


class Bar(NamedTuple):
    label: str
    amount: int
    full: int  # This amount would fill its track.
    suffix: str = ""  # It is written after the amount.


@dataclass(frozen=True)
class Tally(Block):
    """Running counts, each with a bar."""

    caption: str
    bars: tuple[Bar, ...]


class QueuePart(NamedTuple):
    label: str
    front: list[tuple[str, bool]]  # the first few entries, each with whether it is a duplicate
    size: int


@dataclass(frozen=True)
class Queue(Block):
    caption: str
    parts: list[QueuePart]
    needed: bool = True
    rows: int = 3  # of chips, at most
    from_flag: bool = False  # it belongs to the search that starts on the destination
    fullest: Sequence[QueuePart] = ()  # it at its longest in the run, which may need fewer rows


class Row(NamedTuple):
    subject: str
    verdict: str
    tone: Tone = Tone.QUIET


@dataclass(frozen=True)
class Code(Block):
    """A listing, with the squares that its lit lines have just looked at beside it."""

    listing: Listing
    lit: frozenset[int]
    caption: str = ""
    rows: tuple[Row, ...] = ()


@dataclass(frozen=True)
class Reasons(Block):
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Comparison(Block):
    """A row of headings, then one row for each method."""

    rows: tuple[tuple[str, ...], ...]
    mistaken: bool


@dataclass(frozen=True)
class Report:
    headline: str
    blocks: tuple[Block, ...] = ()
    tone: Tone = Tone.PLAIN
    question: str = ""  # takes the headline's place in the panel, but not in the title


@dataclass(frozen=True)
class Source(Block):
    """A user's own file. Its lines count from 1, as in their editor."""

    caption: str
    text: str
    lit: tuple[int, ...] = ()  # in the order in which they ran
    fault: int | None = None
    start: int = 0  # of the solution
