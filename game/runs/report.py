"""What the panel says at one position: a headline, a column of blocks, and their wording."""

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
    Its plugin hands that to the window, which checks at start-up that each name has an action.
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
    """One part of the panel. `window/views/blocks.py` or a plugin says how each kind is drawn."""

    is_optional: bool = False  # a panel that is short of room may leave it out
    stays_with_previous: bool = False  # shown with the block before it, or not at all


@dataclass(frozen=True)
class Sentence(Block):
    text: str
    tone: Tone = Tone.PLAIN
    is_hint: bool = False  # about using the window, so lessons and slides leave it out


@dataclass(frozen=True)
class News(Sentence):
    """What has just happened. When presented, it is the largest text."""

    min_lines: int = 1  # the panel keeps room for so many, so that nothing below it shifts


def aside(text: str) -> Sentence:
    return Sentence(text, Tone.QUIET, is_optional=True)


@dataclass(frozen=True)
class Progress(Block):
    share: float


@dataclass(frozen=True)
class Buttons(Block):
    caption: str
    actions: tuple[ActionName, ...]


@dataclass(frozen=True)
class Chart(Block):
    """The layers' sizes so far. Where there are many, one bar is the largest of `step` layers."""

    depths: list[int]
    layers_per_bar: int
    sizes: list[int]
    typical_depth: int


class Bar(NamedTuple):
    label: str
    amount: int
    full_amount: int  # the amount that would fill its track
    suffix: str = ""  # written after the amount


@dataclass(frozen=True)
class Tally(Block):
    """Running counts, each with a bar."""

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
    current_line: int | None
    lines_run: tuple[int, ...] = ()  # by square, the step's lines, which are highlighted in turn


@dataclass(frozen=True)
class Reasons(Block):
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Comparison(Block):
    """A table: a row of headings, and then a row for each method."""

    rows: tuple[tuple[str, ...], ...]
    mistaken: bool


@dataclass(frozen=True)
class Report:
    headline: str
    blocks: tuple[Block, ...] = ()
    tone: Tone = Tone.PLAIN
    question: str = ""  # replaces the headline in the panel, but not in the window's title
    on_paper: tuple[str, ...] = ()  # what a figure says, where the blocks are about clicking


PATH_CHARACTERS = 270  # about four lines of the panel


def answer_headline(distance: int) -> str:
    return "No path (-1)" if distance < 0 else counted(distance, "move")


def short_number(number: int) -> str:
    """Write a number in full or, from 13 digits on, as in "4.2 × 10^15"."""
    if number < 10**12:
        return f"{number:,}"
    # A logarithm reads only the top bits. Writing out 72,000 digits would take several frames.
    exponent, fraction = divmod(math.log10(number), 1)
    digits, carry = f"{10**fraction:.1e}".split("e+")  # 9.99 rounds to 1.0e+01
    return f"{digits} × 10^{int(exponent) + int(carry)}"


def round_up_to_1_2_5(least: float) -> int:
    """Return the first of 1, 2, 5, 10, 20, 50 and so on that is at least this."""
    steps = (digit * int(10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step >= least)


def cut_short(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def size_of(board: Board) -> str:
    return f"{board.rows} × {board.cols}"


def path_text(path: IntArray) -> str:
    """Name the squares in order, without the middle of a long path."""
    name_length = max(len(name_of(path[0])), len(name_of(path[-1])))
    max_squares = PATH_CHARACTERS // (name_length + len(" → "))
    if len(path) <= max_squares:
        return " → ".join(map(name_of, path.tolist()))
    head = path[: max_squares // 2]
    tail = path[-(max_squares // 4) :]
    hidden = len(path) - len(head) - len(tail)
    return f"{path_text(head)} → … {hidden:,} more … → {path_text(tail)}"


def no_path_reason(board: Board, visited: int, container: str = "queue") -> str:
    """Say that a search has ended with no path. Its `container` is a queue or a stack."""
    reason = (
        f"The search visited {counted(visited, 'square')}, and then its {container} was empty. "
        "It never reached the destination."
    )
    if board.barriers[board.destination]:
        return f"The destination is a barrier. {reason}"
    return reason
