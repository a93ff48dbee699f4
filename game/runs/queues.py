"""The queue as a report holds it: a card for each square, and what has just come and gone."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from game.board import IntArray, Square
from game.runs.report import Block

CARDS_AT_EACH_END = 24  # no lane has room for more than twice this
REPEAT_NOTE = "repeat"  # on a square that was enqueued before


class Card(NamedTuple):
    name: str
    note: str = ""  # such as "layer 3"
    square: Square | None = None  # the one that it flies from and to
    layer: int | None = None  # gives the note its colour
    number: int = 0  # tells it from the other cards, step after step
    is_repeat: bool = False


class QueueCards(NamedTuple):
    """The cards in a queue, the next to leave first. Of a long queue, only the two ends."""

    cards: tuple[Card, ...] = ()
    size: int = 0
    is_back_known: bool = True  # False if only the front of a long queue is known


def cards_of(numbers: IntArray, card_of: Callable[[int], Card]) -> QueueCards:
    if len(numbers) <= 2 * CARDS_AT_EACH_END:
        kept = numbers.tolist()
    else:
        kept = numbers[:CARDS_AT_EACH_END].tolist() + numbers[-CARDS_AT_EACH_END:].tolist()
    return QueueCards(tuple(map(card_of, kept)), len(numbers))


class QueueKind(Enum):
    """The names of the end that cards leave by, and of the other."""

    QUEUE = "front", "back"
    STACK = "top", "bottom"
    SORTED = "least", "most"
    UNLABELLED = "", ""  # for a puzzle that asks which is which


class Arrival(NamedTuple):
    card: Card
    start_share: float = 0.0  # a share of the step's motion


@dataclass(frozen=True)
class Queue(Block):
    caption: str
    contents: QueueCards
    kind: QueueKind = QueueKind.QUEUE
    rows: int = 1  # in the panel; beside the board it has one
    is_search_running: bool = True  # False once the search has ended without these cards
    from_destination: bool = False  # belongs to the search that starts on the destination

    # Stepping a square or a line at a time, the lane has a place for the current square.
    shows_current: bool = False
    current: Card | None = None

    # What the last step changed. The lane moves from `contents_before` to `contents`.
    contents_before: QueueCards | None = None
    removed: tuple[Card, ...] = ()
    arrivals: tuple[Arrival, ...] = ()
    improved: tuple[Card, ...] = ()  # these move forward, from their places in `contents_before`
    flight_share: float = 1.0  # the share of the step's motion that one card's flight takes
