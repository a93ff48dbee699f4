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
    optional: bool = False  # A panel that is short of room may leave it out.
    joined: bool = False  # It shows together with the block before it, or not at all.


@dataclass(frozen=True)
class Sentence(Block):
    text: str
    tone: Tone = Tone.PLAIN
    is_hint: bool = False  # It is about using the window, so lessons and slides leave it out.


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
    """It shows the layers' sizes so far. Of many, it has the largest of each `step`."""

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
    """A tally shows running counts, each with a bar."""

    caption: str
    bars: tuple[Bar, ...]


class QueuePart(NamedTuple):
    label: str
    front: list[tuple[str, bool]]  # These are the first entries, and whether each is a duplicate.
    size: int


@dataclass(frozen=True)
class Queue(Block):
    caption: str
    parts: list[QueuePart]
    needed: bool = True
    rows: int = 3  # Its chips take at most this many rows.
    from_flag: bool = False  # It belongs to the search that starts on the destination.
    fullest: Sequence[QueuePart] = ()  # At its longest in the run, it may need fewer rows.


class Row(NamedTuple):
    subject: str
    verdict: str
    tone: Tone = Tone.QUIET


@dataclass(frozen=True)
class Code(Block):
    """It shows a listing beside the squares that its lit lines have just looked at."""

    listing: Listing
    lit: frozenset[int]
    caption: str = ""
    rows: tuple[Row, ...] = ()


@dataclass(frozen=True)
class Reasons(Block):
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Comparison(Block):
    """The first row has the headings, and then each method has one."""

    rows: tuple[tuple[str, ...], ...]
    mistaken: bool


@dataclass(frozen=True)
class Report:
    headline: str
    blocks: tuple[Block, ...] = ()
    tone: Tone = Tone.PLAIN
    question: str = ""  # It takes the headline's place in the panel, but not in the title.
