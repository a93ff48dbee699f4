"""A replay of a Python solution, as plain values that are ready to draw."""

from dataclasses import dataclass
from typing import NamedTuple

from game.board import Board, Square
from game.judge.results import Reply


class QueueEntry(NamedTuple):
    """One entry of the code's queue, or the arguments of one call of its recursion."""

    text: str
    square: Square | None  # It counts from 0, and may be off the board.
    other_numbers: tuple[int, ...]  # Its other numbers, one of which may be a distance.


class QueueState(NamedTuple):
    name: str
    size: int
    entries: tuple[QueueEntry, ...]  # The first few, next out first.


class Write(NamedTuple):
    table: str  # The name of one of the code's tables, dicts or sets.
    square: Square
    text: str
    is_initial: bool  # The table was made with it.


@dataclass(slots=True)
class TracedLine:
    """One line that ran, with the code's state after it."""

    line: int
    depth: int  # The number of calls under way.
    variables: dict[str, str]
    queues: tuple[QueueState, ...] = ()  # There are two where it keeps layers, or has two ends.
    changed_variables: tuple[str, ...] = ()  # The variables that the line changed.
    printed: str = ""
    dequeued: QueueEntry | None = None
    enqueued: tuple[QueueEntry, ...] = ()
    gathered: tuple[QueueEntry, ...] = ()  # Put in a list that is later copied to the queue.
    loop_square: Square | None = None  # Its loops have just come to this square.
    reads: tuple[Square, ...] = ()  # These may be off the board.
    writes: tuple[Write, ...] = ()


class Segment(NamedTuple):
    """The lines spent on one square, from its dequeue or its turn in a DP table's loops."""

    square: Square | None  # None while it sets up, or where what it dequeued is off the board.
    start: int  # The index of its first traced line.


@dataclass(frozen=True)
class Replay:
    code: str
    reply: Reply  # From a run without recording.
    trace: tuple[TracedLine, ...] = ()
    steps: tuple[Segment, ...] = ()  # The first is the setting up.
    is_truncated: bool = False  # The recording stopped before the code did.
    container_kind: str | None = None  # "queue", "stack", "heap", "list" or "recursion".
    table_name: str | None = None  # The name of its table of numbers.
    returned_text: str | None = None
    first_index: int = 0  # What the code calls row 0 and col 0.
    sample: "Replay | None" = None  # The same code on the sample board.
    sample_board: Board | None = None
    knows_current_square: bool = False  # If we can't tell, the whole trace is one step.

    @property
    def has_queue(self) -> bool:
        return self.container_kind not in (None, "recursion")


def whole_number(text: str) -> int | None:
    digits = text.removesuffix(".0")
    if digits.removeprefix("-").isdecimal():
        return int(digits)
    return None
