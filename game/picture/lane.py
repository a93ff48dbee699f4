"""Draws a queue as a row of cards, called a lane, with one card for each square.

    [current]   front [card] [card] "12 more" [card] [card] back

The cards rest in slots on a shaded track. If they don't all fit, a label such as "12 more" stands
for the middle ones. The current square's card is there only if `queue.shows_current`, which is when
each step is one square or one line of code. A stack may be drawn upright, as a column of cards.
During a step, cards fly to and from the board, and `queue.arrivals` are the newly enqueued ones.
`step_share` is how much of the step's animation is done, from 0 to 1.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from game.board import name_of
from game.picture.card import NAME_SIZE, NOTE_SIZE, SMALLEST_READABLE_SCALE, CardPainter
from game.picture.fonts import Face, Font
from game.picture.motion import between, eased
from game.picture.placement import Placement
from game.picture.shapes import CENTRE, RIGHT, Area, Box, Point, Shape, Text
from game.picture.style import Colour, Style
from game.runs.queues import CARDS_AT_EACH_END, Card, Queue, QueueCards, QueueKind

CARD_HEIGHT = 58
UPRIGHT_CARD_HEIGHT = 36  # A card in an upright stack has one line of text.
CARD_PADDING = 16
GAP = 5
LABEL_HEIGHT = 25
END_WIDTH = 52  # room for the word "front" or "back"
STACK_WIDTH = 124  # of an upright stack
FEWEST_SLOTS = 3  # the front card, the "12 more" label and the back card
NARROWEST_CARD = 40
# A card grows as it flies from the board. There are few sizes, because each needs a sprite.
FLYING_SCALES = (0.4, 0.55, 0.7, 0.85, 1.0)


def lane_height(style: Style, rows: int = 1) -> int:
    return style.px(LABEL_HEIGHT) + rows * (style.px(CARD_HEIGHT) + style.px(GAP)) + style.px(GAP)


class CardPlaces(NamedTuple):
    """Where the cards rest, for one state of the queue."""

    centres: dict[Card, Point]
    hidden_count: int
    more_label: Point  # the centre of a label such as "12 more"
    back_label: Point

    def centre_of(self, card: Card) -> Point:
        """Return a card's centre. A card that doesn't fit is hidden under the "12 more" label."""
        return self.centres.get(card, self.more_label)


class Lane:
    """The layout of a queue's cards. A stack is drawn upright if its area is tall and narrow."""

    def __init__(
        self, style: Style, area: Area, queue: Queue, board_shape: tuple[int, int], depth: int
    ) -> None:
        """Choose the cards' size. The layers' colours are spread over `depth` layers."""
        self.style = style
        self.area = area
        self.queue = queue
        self.gap = style.px(GAP)
        self.label_height = style.px(LABEL_HEIGHT)
        self.has_end_labels = queue.kind is not QueueKind.UNLABELLED and queue.contents.size > 0
        self.is_upright = queue.kind is QueueKind.STACK and area.h > area.w
        if self.is_upright:
            self.card_width = int(area.w) - 2 * self.gap
            self.card_height = style.px(UPRIGHT_CARD_HEIGHT)
        else:
            wanted_width = self._max_text_width(board_shape) + style.px(CARD_PADDING)
            self.card_width = min(wanted_width, self._max_card_width())
            self.card_height = style.px(CARD_HEIGHT)
        size = self.card_width, self.card_height
        self.painter = CardPainter(style, queue, depth, *size, has_band_at_right=self.is_upright)

    def _max_card_width(self) -> int:
        """Return the widest that a card may be while both ends of the queue still fit."""
        slots = FEWEST_SLOTS + 1 if self.queue.shows_current else FEWEST_SLOTS
        room = self.area.w - 2 * (self._end_width + self.gap)
        if self.area.h >= lane_height(self.style, rows=2):  # the back can go in another row
            slots -= 1
            room += self._end_width
        return max(int(room // slots) - self.gap, self.style.px(NARROWEST_CARD))

    def _max_text_width(self, board_shape: tuple[int, int]) -> int:
        """Return the width of the widest name or note that a card may have.

        Every digit is measured as a 0, so that the cards keep their width from step to step.
        """
        cards = [*self.queue.contents.cards, *self.queue.removed]  # in the queue, or just dequeued
        if self.queue.current:
            cards.append(self.queue.current)
        rows, cols = board_shape
        longest_name = name_of((rows - 1, cols - 1))
        names = _with_digits_as_zeros([longest_name, *(card.name for card in cards)])
        notes = _with_digits_as_zeros([card.note for card in cards])
        name_font = self.style.font(NAME_SIZE, Face.SEMIBOLD)
        note_font = self.style.font(NOTE_SIZE, Face.MEDIUM)
        width_of = self.style.ruler.width_of
        name_widths = (width_of(name, name_font) for name in names)
        note_widths = (width_of(note, note_font) for note in notes)
        return max(chain(name_widths, note_widths))

    @cached_property
    def current_place(self) -> Point:
        """The centre of the current square's card: left of a queue, or above an upright stack."""
        x = self.area.x + self.card_width / 2
        y = self.area.y + self.label_height + self.gap + self.card_height / 2
        return (self.area.centre[0], y) if self.is_upright else (x, y)

    @cached_property
    def track(self) -> Area:
        """The shaded area that holds the cards of the queue."""
        left = self.area.x
        top = self.area.y + self.label_height
        if self.queue.shows_current and self.is_upright:
            top += self.card_height + 2 * self.gap + self.label_height
        elif self.queue.shows_current:
            left += self.card_width + 3 * self.gap
        return Area(left, top, self.area.right - left, self.area.bottom - top)

    @cached_property
    def _end_width(self) -> int:
        return self.gap if self.queue.kind is QueueKind.UNLABELLED else self.style.px(END_WIDTH)

    @cached_property
    def _slots_per_row(self) -> int:
        return max(1, int((self.track.w - self._end_width) // (self.card_width + self.gap)))

    @cached_property
    def _has_room_for_back_label(self) -> bool:
        spare = self.track.w - self._end_width - self._slots_per_row * (self.card_width + self.gap)
        return spare >= self._end_width - self.gap

    @cached_property
    def _capacity(self) -> int:
        rows = max(1, int((self.track.h - self.gap) // (self.card_height + self.gap)))
        if self.is_upright:
            return rows
        slots = rows * self._slots_per_row
        if not self._has_room_for_back_label:  # the word "back" needs the last slot
            slots -= 1
        return min(max(slots, 1), 2 * CARDS_AT_EACH_END)

    def _slot(self, index: int, slots_in_use: int) -> Point:
        """Return the centre of slot `index`, where 0 is the front of the queue.

        An upright stack stands on the bottom of the track, so its slots depend on `slots_in_use`.
        """
        if self.is_upright:
            from_bottom = slots_in_use - index - 0.5  # in slots, to the middle of this one
            height = from_bottom * (self.card_height + self.gap) + self.gap / 2
            return self.track.centre[0], self.track.bottom - height
        row, col = divmod(index, self._slots_per_row)
        x = self.track.x + self._end_width + col * (self.card_width + self.gap)
        y = self.track.y + self.gap + row * (self.card_height + self.gap)
        return x + self.card_width / 2, y + self.card_height / 2

    def _places_of(self, contents: QueueCards) -> CardPlaces:
        """Fill the slots with the front cards, then any "12 more" label, then the back cards."""
        cards = contents.cards  # A long queue has cards only for its two ends, so `size` is larger.
        all_cards_fit = contents.size <= min(len(cards), self._capacity)
        if all_cards_fit:
            front = cards
            back: tuple[Card, ...] = ()
            slots_in_use = len(cards)
        else:
            shown_count = min(len(cards), self._capacity - 1)  # The label takes one slot.
            back_count = self._count_from_back(shown_count) if contents.is_back_known else 0
            front = cards[: shown_count - back_count]
            back = cards[len(cards) - back_count :]
            slots_in_use = shown_count + 1

        centres = {card: self._slot(index, slots_in_use) for index, card in enumerate(front)}
        more_label = self._slot(len(front), slots_in_use)
        for index, card in enumerate(back, start=len(front) + 1):
            centres[card] = self._slot(index, slots_in_use)
        hidden_count = contents.size - len(centres)
        return CardPlaces(centres, hidden_count, more_label, self._back_label_place(slots_in_use))

    def _back_label_place(self, slots_in_use: int) -> Point:
        if slots_in_use and self._has_room_for_back_label:  # It stays in the last card's row.
            x, y = self._slot(slots_in_use - 1, slots_in_use)
            return x + self.card_width + self.gap, y
        return self._slot(slots_in_use, slots_in_use)

    def _count_from_back(self, shown: int) -> int:
        """Return how many of the `shown` cards should be from the back of the queue.

        A queue grows at its back. A stack or a priority queue changes mostly near its front.
        """
        if self.queue.kind in (QueueKind.STACK, QueueKind.SORTED):
            return min(1, shown // 2)
        wanted = shown // 2
        if self.queue.shows_current:
            wanted = max(wanted, len(self.queue.arrivals))
        return max(0, min(wanted, shown - 1, CARDS_AT_EACH_END))

    @cached_property
    def places(self) -> CardPlaces:
        return self._places_of(self.queue.contents)

    @cached_property
    def old_places(self) -> CardPlaces:
        """Where the cards were before this step."""
        return self._places_of(self.queue.contents_before or self.queue.contents)


def _with_digits_as_zeros(texts: list[str]) -> set[str]:
    # One substitution on the joined text is much quicker than one for each text.
    return set(re.sub(r"\d", "0", "\n".join(texts)).split("\n"))


def lane_shapes(lane: Lane, step_share: float = 1.0, board: Placement | None = None) -> list[Shape]:
    """Return the lane's shapes. If `board` is given, cards fly to and from their squares on it."""
    shapes = [*_track_shapes(lane), *_waiting_cards(lane, step_share)]
    shapes += _current_card_and_more_label(lane, step_share)
    shapes += _labels(lane, step_share)
    if step_share < 1 and board:
        shapes += _flying_cards(lane, step_share, board)
    return shapes


def _dequeue_progress(lane: Lane, step_share: float) -> float:
    """Return the progress of the cards that are leaving: 0 as they set off, 1 as they land."""
    if lane.queue.shows_current:
        return step_share / lane.queue.flight_share
    return step_share / 0.55  # The cards leave before most of the new ones arrive.


def _enqueue_progress(lane: Lane, step_share: float) -> dict[Card, float]:
    """Return the progress of each new card's flight: 0 as it sets off, and 1 as it lands."""
    queue = lane.queue
    if step_share >= 1:  # The step is over, so no card is new.
        return {}
    # An arrival is a card and its start time. That and a flight's duration are shares of the step.
    if queue.shows_current:
        return {card: (step_share - start) / queue.flight_share for card, start in queue.arrivals}
    # A whole layer arrives. Its cards start in turn between 0.25 and 0.5, and each flies for 0.5.
    progress = {}
    for index, (card, _) in enumerate(queue.arrivals):
        start = 0.25 + 0.25 * index / len(queue.arrivals)
        progress[card] = (step_share - start) / 0.5
    return progress


def _track_shapes(lane: Lane) -> Iterator[Shape]:
    """Yield the track, the outline of the current card's place, and the label of the front."""
    style = lane.style
    theme = style.theme
    yield Box(lane.track, theme.sunken, radius=style.px(12))
    if lane.queue.shows_current:
        empty = Area.around(lane.current_place, lane.card_width, lane.card_height)
        yield Box(empty, radius=style.px(8), edge=theme.line, stroke=style.px(1.5))
    if lane.is_upright or not lane.has_end_labels:
        return
    first_row_y = lane.track.y + lane.gap + lane.card_height / 2
    at = lane.track.x + style.px(END_WIDTH) / 2, first_row_y
    front_word, _ = lane.queue.kind.value  # such as ("front", "back")
    yield Text(front_word, at, _label_font(lane), theme.quiet, CENTRE)


def _waiting_cards(lane: Lane, step_share: float) -> Iterator[Shape]:
    """Yield the old cards as they slide forward, and the new cards that have landed."""
    slide_progress = _dequeue_progress(lane, step_share)
    progress_of_new = _enqueue_progress(lane, step_share)
    outlined = _outlined_cards(lane.queue)
    for card, place in lane.places.centres.items():
        if card not in progress_of_new:
            at = between(lane.old_places.centre_of(card), place, slide_progress)
            yield from lane.painter.shapes(card, at, is_outlined=card in outlined)
        elif progress_of_new[card] >= 1:
            yield from lane.painter.shapes(card, place, is_outlined=card in outlined)


def _outlined_cards(queue: Queue) -> set[Card]:
    if not queue.is_search_running:  # Once the search has ended, nothing stands out.
        return set()
    if queue.shows_current:
        return {*queue.improved, *(arrival.card for arrival in queue.arrivals)}
    return set(queue.improved)


def _current_card_and_more_label(lane: Lane, step_share: float) -> Iterator[Shape]:
    is_still_dequeuing = lane.queue.removed and _dequeue_progress(lane, step_share) < 1
    if lane.queue.current and not is_still_dequeuing:
        yield from lane.painter.shapes(lane.queue.current, lane.current_place, is_current=True)
    if lane.places.hidden_count:
        text = f"{lane.places.hidden_count:,} more"
        font = lane.style.ruler.shrunk_to_fit(text, _label_font(lane), lane.card_width)
        yield Text(text, lane.places.more_label, font, lane.style.theme.quiet, CENTRE)


def _flights(lane: Lane, step_share: float) -> Iterator[tuple[Card, Point, float]]:
    """Yield each flying card, its place in the lane, and where it is: 0 on the board, 1 there."""
    progress = _dequeue_progress(lane, step_share)
    for card in lane.queue.removed:
        if progress < 1 and card in lane.old_places.centres:
            yield card, lane.old_places.centre_of(card), 1 - progress
    for card, progress in _enqueue_progress(lane, step_share).items():
        has_a_place = card in lane.places.centres or lane.queue.shows_current
        if 0 < progress < 1 and has_a_place:
            yield card, lane.places.centre_of(card), progress


def _flying_cards(lane: Lane, step_share: float, board: Placement) -> Iterator[Shape]:
    """Yield the cards in flight. A card is small over its square, and full size in the lane."""
    for card, place, towards_lane in _flights(lane, step_share):
        if card.square is None or not board.shows(card.square):
            continue
        scale = FLYING_SCALES[round(eased(towards_lane) * (len(FLYING_SCALES) - 1))]
        if lane.queue.shows_current:  # Cards fly one at a time, so there is room for their text.
            scale = max(scale, SMALLEST_READABLE_SCALE)
        # The card moves faster sideways, so that it drops into its place and crosses no other.
        x, _ = between(board.centre(card.square), place, towards_lane * 1.2)
        _, y = between(board.centre(card.square), place, towards_lane)
        yield from lane.painter.shapes(card, (x, y), scale)


def _label_font(lane: Lane) -> Font:
    return lane.style.font(NOTE_SIZE, Face.SEMIBOLD)


def _labels(lane: Lane, step_share: float) -> Iterator[Shape]:
    """Yield the labels: over the current card, at the back, over new cards, and the caption."""
    queue = lane.queue
    y = lane.area.y + lane.label_height / 2 - lane.style.px(1)
    if queue.shows_current:
        yield from _current_card_label(lane, y)
    if lane.is_upright:  # A column of cards has room only for its caption.
        yield _upright_caption(lane)
        return
    if lane.has_end_labels:
        yield _back_label(lane, step_share)

    is_one_row = lane.track.h < 2 * lane.card_height
    has_new_cards = queue.arrivals and queue.is_search_running  # After the search, no card is new.
    if is_one_row and queue.shows_current and has_new_cards:
        yield from _new_cards_label_and_caption(lane, step_share, y)
    else:
        yield from _caption(lane, y, lane.track.x, lane.track.right)


def _new_cards_label_and_caption(lane: Lane, step_share: float, y: float) -> Iterator[Shape]:
    """Yield "enqueued" over the new cards, and the caption beside it."""
    queue = lane.queue
    new_card_xs = [lane.places.centre_of(arrival.card)[0] for arrival in queue.arrivals]
    first_x = min(new_card_xs)
    # In a priority queue the new cards may be far apart, so only the first gets the label.
    last_x = first_x if queue.kind is QueueKind.SORTED else max(new_card_xs)
    if step_share >= 1:  # The cards have landed.
        word = "pushed" if queue.kind is QueueKind.STACK else "enqueued"
        at = (first_x + last_x) / 2, y
        width = last_x - first_x + lane.card_width
        yield from _word_on_box(lane, word, at, width, lane.style.theme.text)
    margin = lane.card_width / 2 + lane.gap
    caption = _caption(lane, y, last_x + margin, lane.track.right)
    if not caption:  # There is no room to the right of the label, so try to its left.
        caption = _caption(lane, y, lane.track.x, first_x - margin)
    yield from caption


def _current_card_label(lane: Lane, y: float) -> Iterator[Shape]:
    theme = lane.style.theme
    at = lane.current_place[0], y
    if lane.queue.removed:
        word = "popped" if lane.queue.kind is QueueKind.STACK else "dequeued"
        yield from _word_on_box(lane, word, at, lane.card_width, theme.accent)
    else:
        font = lane.style.ruler.shrunk_to_fit("current", _label_font(lane), lane.card_width)
        yield Text("current", at, font, theme.quiet, CENTRE)


def _back_label(lane: Lane, step_share: float) -> Text:
    """Return the label of the back of the queue, which follows the last card as it slides."""
    slide_progress = _dequeue_progress(lane, step_share) if lane.queue.shows_current else 1
    x, y = between(lane.old_places.back_label, lane.places.back_label, slide_progress)
    at = x - lane.card_width / 2 + lane.gap / 2, y
    _, back_word = lane.queue.kind.value
    return Text(back_word, at, _label_font(lane), lane.style.theme.quiet)


def _word_on_box(lane: Lane, word: str, at: Point, width: float, colour: Colour) -> Iterator[Shape]:
    font = lane.style.ruler.shrunk_to_fit(word, _label_font(lane), width * 0.94)
    height = lane.label_height - lane.style.px(3)
    yield Box(Area.around(at, width, height), colour, height / 2)
    yield Text(word, at, font, lane.style.theme.panel, CENTRE)


def _caption(lane: Lane, y: float, left: float, right: float) -> list[Text]:
    """Return the queue's caption between `left` and `right`, or [] if there is no room for it."""
    ruler = lane.style.ruler
    font = _label_font(lane)
    colour = lane.style.theme.quiet
    full_text, short_text = _caption_texts(lane.queue)
    if not lane.queue.shows_current:  # No other label is in this row, so start at the left.
        font = ruler.shrunk_to_fit(full_text, font, right - left)
        return [Text(full_text, (left, y), font, colour)]
    for text in full_text, short_text:  # Put the longest that fits at the right end.
        if ruler.width_of(text, font) <= right - left:
            return [Text(text, (right, y), font, colour, RIGHT)]
    return []


def _caption_texts(queue: Queue) -> tuple[str, str]:
    """Return the queue's full caption, and a short one that gives only its length."""
    where = "on the stack" if queue.kind is QueueKind.STACK else "in the queue"
    length = f"{queue.contents.size:,} {where}" if queue.contents.size else "empty"
    if not queue.is_search_running:  # The search has ended, so the length no longer matters.
        return queue.caption, length
    if queue.contents.size and queue.caption in ("Queue", "Stack"):
        return length, length  # "3 in the queue" already says what it is.
    return f"{queue.caption} · {length}", length


def _upright_caption(lane: Lane) -> Text:
    text = f"{lane.queue.caption} · {lane.queue.contents.size:,}"
    font = lane.style.ruler.shrunk_to_fit(text, _label_font(lane), lane.area.w)
    at = lane.track.centre[0], lane.track.y - lane.label_height / 2
    return Text(text, at, font, lane.style.theme.quiet, CENTRE)
