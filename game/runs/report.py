"""What the panel says at one moment: a headline, a column of blocks, and their wording."""

import math
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from itertools import count
from typing import NamedTuple

from game.board import Board, IntArray, counted, name_of
from game.methods import Listing


class Tone(Enum):
    PLAIN = auto()
    QUIET = auto()
    GOOD = auto()
    ANSWER = auto()
    MISTAKE = auto()


class ActionName(StrEnum):
    """Rules can't import the window's actions, so they ask for them by name.

    Each activity lists its names in a subclass, where `auto()` gives a name in lower case.
    The window checks at start-up that it has an action for every one.
    """


class CommonButton(ActionName):
    """The window's own actions."""

    EXPLAIN = auto()
    PREVIOUS_PATH = auto()
    NEXT_PATH = auto()
    ALL_PATHS = auto()
    OWN_BOARD = auto()
    UNDO = auto()
    WATCH_BFS = auto()
    FULL_SCREEN = auto()
    METHOD_MENU = auto()


@dataclass(frozen=True, kw_only=True)
class Block:
    optional: bool = False  # A panel that is short of room may leave it out.
    joined: bool = False  # It shows together with the block before it, or not at all.


@dataclass(frozen=True)
class Sentence(Block):
    text: str
    tone: Tone = Tone.PLAIN
    is_hint: bool = False  # It is about using the window, so lessons and slides leave it out.


@dataclass(frozen=True)
class News(Sentence):
    """What has just happened. When presented, it is the largest text."""

    least_lines: int = 1  # the panel keeps room for so many, so that nothing below it shifts


def aside(text: str) -> Sentence:
    return Sentence(text, Tone.QUIET, optional=True)


@dataclass(frozen=True)
class Progress(Block):
    share: float


@dataclass(frozen=True)
class Buttons(Block):
    caption: str
    actions: tuple[ActionName, ...]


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


class Row(NamedTuple):
    subject: str
    verdict: str
    tone: Tone = Tone.QUIET


@dataclass(frozen=True)
class Code(Block):
    """A listing with one line lit. Lines count from 0."""

    listing: Listing
    lit: int | None
    ran: tuple[int, ...] = ()  # by square, every line of the step, which a press sweeps through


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
    on_paper: tuple[str, ...] = ()  # what a figure says, where the blocks are about clicking


PATH_CHARACTERS = 270  # These fill about four lines of the panel.


def answer_headline(distance: int) -> str:
    return "No path (-1)" if distance < 0 else counted(distance, "move")


def short_number(number: int) -> str:
    if number < 10**12:
        return f"{number:,}"
    # A logarithm reads only the top bits. Writing out 72,000 digits would take several frames.
    exponent, fraction = divmod(math.log10(number), 1)
    digits, carry = f"{10**fraction:.1e}".split("e+")
    return f"{digits} × 10^{int(exponent) + int(carry)}"


def round_step(least: float) -> int:
    """Return the first of 1, 2, 5, 10, 20, 50 and so on that is at least this."""
    steps = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def cut_short(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def size_of(board: Board) -> str:
    return f"{board.rows} × {board.cols}"


def path_text(path: IntArray) -> str:
    """Name the squares in order, without the middle of a long path."""
    room = PATH_CHARACTERS // (max(len(name_of(path[end])) for end in (0, -1)) + 3)
    if len(path) <= room:
        return " → ".join(map(name_of, path.tolist()))
    head, tail = path[: room // 2], path[-(room // 4) :]
    hidden = len(path) - len(head) - len(tail)
    return f"{path_text(head)} → … {hidden:,} more … → {path_text(tail)}"


def no_path_reason(board: Board, reached: int) -> str:
    barred = "The destination is a barrier. " if board.barriers[board.destination] else ""
    return f"{barred}The queue ran empty after {counted(reached, 'square')}."
