"""Draws a queue as a row of cards, called a lane, with one card for each square.

`Lane` works out where each card rests. `lane_shapes` draws the lane at any moment of a step's
animation, in which cards fly between the lane and their squares on the board. `share` is how much
of that animation is done, from 0 to 1. One card's progress is 0 as it sets off, and 1 as it lands.

A card has its square's name, and may have a note, such as a distance, on a coloured band. The cards
rest in slots on a shaded track. When the search steps a square at a time, `queue.shows_current` is
true, and the card just dequeued has a place of its own beside the track.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from game.board import name_of
from game.picture.fonts import Face, Font
from game.picture.graphics import shared
from game.picture.motion import between, eased
from game.picture.placement import Placement
from game.picture.shades import layer_colour, text_colour_on
from game.picture.shapes import CENTRE, RIGHT, Area, Box, Graphic, Point, Shape, Text
from game.picture.style import Colour, Style, mix
from game.runs.queues import CARDS_AT_EACH_END, Card, Queue, QueueCards, QueueKind

NAME_SIZE = 23.4
NOTE_SIZE = 16
CARD_HEIGHT = 58
UPRIGHT_CARD_HEIGHT = 36  # A card in an upright stack has one line of text.
NOTE_SHARE = 0.38  # The note's band takes this share of a card's height,
UPRIGHT_NOTE_SHARE = NOTE_SHARE * 0.7  # or this share of its width in an upright stack.
NAME_MIDDLE = 0.32  # The heights of a card's two lines, as shares of the way down it
NOTE_MIDDLE = 0.785
TEXT_SHARE = 0.94  # Text may fill this share of the width that it has,
LONE_NAME_SHARE = 0.92  # or this share for a name with no note,
NUMBER_SHARE = 0.9  # or this share for the number in an upright stack's band.
GAP = 5
LABEL_HEIGHT = 25
END_WIDTH = 52  # room for the word "front" or "back"
STACK_WIDTH = 124  # of an upright stack
FEWEST_SLOTS = 3  # the front, the count and the back
NARROWEST_CARD = 40
# A card grows as it flies from the board. There are few sizes, because each needs a sprite.
FLYING_SIZES = (0.4, 0.55, 0.7, 0.85, 1.0)
SMALLEST_READABLE = 0.7  # A smaller card has no text.


def lane_height(style: Style, rows: int = 1) -> int:
    return style.px(LABEL_HEIGHT) + rows * (style.px(CARD_HEIGHT) + style.px(GAP)) + style.px(GAP)


class CardPlaces(NamedTuple):
    """The centres of the cards of one state of the queue."""

    cards: dict[Card, Point]
    hidden: int  # the number of cards between the two ends that don't fit
    count_place: Point  # where that number is written
    after_last: Point  # the slot after the last card


class Lane:
    """The layout of a queue's cards. A stack is drawn upright if its area is tall and narrow."""

    def __init__(
        self, style: Style, area: Area, queue: Queue, shape: tuple[int, int], depth: int
    ) -> None:
        """Choose the size of the cards, for a lane that fills `area`.

        `shape` is the board's (rows, cols). The layers' colours are spread over `depth` layers.
        """
        self.style = style
        self.area = area
        self.queue = queue
        self.depth = depth
        self.gap = style.px(GAP)
        self.label_height = style.px(LABEL_HEIGHT)
        # The ends are labelled with words such as "front" and "back".
        self.has_end_labels = queue.kind is not QueueKind.UNNAMED and queue.contents.size > 0
        self.is_upright = queue.kind is QueueKind.STACK and area.h > area.w
        if self.is_upright:
            self.card_width = int(area.w) - 2 * self.gap
            self.card_height = style.px(UPRIGHT_CARD_HEIGHT)
        else:
            padding = style.px(16)
            self.card_width = min(self._widest_text(shape) + padding, self._widest_card())
            self.card_height = style.px(CARD_HEIGHT)

    def _widest_card(self) -> int:
        """Return the widest that a card may be while both ends of the queue still fit."""
        slots = FEWEST_SLOTS + 1 if self.queue.shows_current else FEWEST_SLOTS
        room = self.area.w - 2 * (self._end_width + self.gap)
        if self.area.h >= lane_height(self.style, rows=2):  # the back can go in another row
            slots -= 1
            room += self._end_width
        return max(int(room // slots) - self.gap, self.style.px(NARROWEST_CARD))

    def _widest_text(self, shape: tuple[int, int]) -> int:
        """Return the width of the widest name or note on a board of this `shape`.

        Every digit is measured as a 0, so that the cards keep their width from step to step.
        """
        cards = [*self.queue.contents.cards, *self.queue.removed]  # in the queue, or just dequeued
        if self.queue.current:
            cards.append(self.queue.current)
        far_corner = name_of((shape[0] - 1, shape[1] - 1))  # the square with the longest name
        # One substitution on the joined text is much quicker than one for each card.
        names = re.sub(r"\d", "0", "\n".join([far_corner, *(card.name for card in cards)]))
        notes = re.sub(r"\d", "0", "\n".join(card.note for card in cards))
        name_font = self.style.font(NAME_SIZE, Face.SEMIBOLD)
        note_font = self.style.font(NOTE_SIZE, Face.MEDIUM)
        width_of = self.style.ruler.width_of
        name_widths = (width_of(name, name_font) for name in set(names.split("\n")))
        note_widths = (width_of(note, note_font) for note in set(notes.split("\n")))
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
        return self.gap if self.queue.kind is QueueKind.UNNAMED else self.style.px(END_WIDTH)

    @cached_property
    def _slots_per_row(self) -> int:
        return max(1, int((self.track.w - self._end_width) // (self.card_width + self.gap)))

    @cached_property
    def _has_room_for_back_label(self) -> bool:
        spare = self.track.w - self._end_width - self._slots_per_row * (self.card_width + self.gap)
        return spare >= self._end_width - self.gap

    @cached_property
    def _capacity(self) -> int:
        """The number of cards that fit in the track."""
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

    def places_of(self, waiting: QueueCards) -> CardPlaces:
        """Return where the cards rest. If some don't fit, a count stands in for the middle ones.

        `waiting.size` is the queue's length. Of a long queue, `waiting.cards` has only the ends.
        """
        cards = waiting.cards
        if waiting.size <= min(len(cards), self._capacity):  # All can be shown.
            front = cards
            back: tuple[Card, ...] = ()
            slots_in_use = len(cards)
        else:
            shown_count = min(len(cards), self._capacity - 1)  # One slot is kept for the count.
            back_count = self._cards_at_back(shown_count) if waiting.is_back_known else 0
            front = cards[: shown_count - back_count]
            back = cards[len(cards) - back_count :]
            slots_in_use = shown_count + 1

        # The slots hold the front cards, then the count, and then the back cards.
        places = {card: self._slot(index, slots_in_use) for index, card in enumerate(front)}
        count_place = self._slot(len(front), slots_in_use)
        for index, card in enumerate(back, start=len(front) + 1):
            places[card] = self._slot(index, slots_in_use)
        hidden = waiting.size - len(places)
        return CardPlaces(places, hidden, count_place, self._place_after(slots_in_use))

    def _place_after(self, slots_in_use: int) -> Point:
        """Return the place after the last card, where the label of the back goes."""
        if slots_in_use and self._has_room_for_back_label:  # It stays in the last card's row.
            x, y = self._slot(slots_in_use - 1, slots_in_use)
            return x + self.card_width + self.gap, y
        return self._slot(slots_in_use, slots_in_use)

    def _cards_at_back(self, shown: int) -> int:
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
    def now(self) -> CardPlaces:
        return self.places_of(self.queue.contents)

    @cached_property
    def before(self) -> CardPlaces:
        return self.places_of(self.queue.contents_before or self.queue.contents)


def lane_shapes(lane: Lane, share: float = 1.0, board: Placement | None = None) -> list[Shape]:
    """Return the lane's shapes when `share` of a step's animation is done, from 0 to 1.

    If `board` is given, cards fly to and from their squares on it.
    """
    shapes = [*_track_shapes(lane), *_waiting_cards(lane, share)]
    shapes += _current_card_and_count(lane, share)
    shapes += _labels(lane, share)
    if share < 1 and board:
        shapes += _flying_cards(lane, share, board)
    return shapes


# Timing. A card's progress is below 0 before its flight, and above 1 after it.


def _dequeue_progress(lane: Lane, share: float) -> float:
    """Return the progress of the cards that are leaving the queue."""
    if lane.queue.shows_current:
        return share / lane.queue.flight_share
    return share / 0.55  # The cards leave before most of the new ones arrive.


def _enqueue_progress(lane: Lane, share: float) -> dict[Card, float]:
    """Return the progress of each card that this step enqueues, or none once the step is over."""
    queue = lane.queue
    if share >= 1:
        return {}
    if queue.shows_current:  # Each card has its own time to set off.
        return {card: (share - sets_off) / queue.flight_share for card, sets_off in queue.arrivals}
    # Otherwise they set off in turn in the step's second quarter, and each flies for half a step.
    progress = {}
    for index, (card, _) in enumerate(queue.arrivals):
        sets_off = 0.25 + 0.25 * index / len(queue.arrivals)
        progress[card] = (share - sets_off) / 0.5
    return progress


# The lane itself.


def _track_shapes(lane: Lane) -> Iterator[Shape]:
    """Yield the track, the outline of the current card's place, and the label of the front."""
    style = lane.style
    theme = style.theme
    yield Box(lane.track, theme.sunken, style.px(12))
    if lane.queue.shows_current:
        empty = Area.around(lane.current_place, lane.card_width, lane.card_height)
        yield Box(empty, None, style.px(8), theme.line, style.px(1.5))
    if lane.is_upright or not lane.has_end_labels:
        return
    first_row = lane.track.y + lane.gap + lane.card_height / 2
    at = lane.track.x + style.px(END_WIDTH) / 2, first_row
    front_word, _ = lane.queue.kind.value
    yield Text(front_word, at, _label_font(lane), theme.quiet, CENTRE)


def _waiting_cards(lane: Lane, share: float) -> Iterator[Shape]:
    """Yield the old cards as they slide forward, and the new cards that have landed."""
    slide_progress = _dequeue_progress(lane, share)
    progress_of_new = _enqueue_progress(lane, share)
    outlined = set(lane.queue.improved)
    if lane.queue.shows_current:
        outlined |= {card for card, _ in lane.queue.arrivals}
    for card, place in lane.now.cards.items():
        if card not in progress_of_new:  # A card that was hidden slides out from the count.
            old_place = lane.before.cards.get(card, lane.before.count_place)
            at = between(old_place, place, slide_progress)
            yield from _card_shapes(lane, card, at, is_new=card in outlined)
        elif progress_of_new[card] >= 1:
            yield from _card_shapes(lane, card, place, is_new=card in outlined)


def _current_card_and_count(lane: Lane, share: float) -> Iterator[Shape]:
    """Yield the current card once it has left the queue, and the count of cards that don't fit."""
    is_still_dequeuing = lane.queue.removed and _dequeue_progress(lane, share) < 1
    if lane.queue.current and not is_still_dequeuing:
        yield from _card_shapes(lane, lane.queue.current, lane.current_place, is_current=True)
    if lane.now.hidden:
        count = f"{lane.now.hidden:,} more"
        font = lane.style.ruler.shrunk_to_fit(count, _label_font(lane), lane.card_width)
        yield Text(count, lane.now.count_place, font, lane.style.theme.quiet, CENTRE)


def _flights(lane: Lane, share: float) -> Iterator[tuple[Card, Point, float]]:
    """Yield each flying card, its place in the lane, and where it is: 0 on the board, 1 there."""
    left = _dequeue_progress(lane, share)
    for card in lane.queue.removed:
        if left < 1 and card in lane.before.cards:
            yield card, lane.before.cards[card], 1 - left
    for card, progress in _enqueue_progress(lane, share).items():
        has_a_place = card in lane.now.cards or lane.queue.shows_current
        if 0 < progress < 1 and has_a_place:
            yield card, lane.now.cards.get(card, lane.now.count_place), progress


def _flying_cards(lane: Lane, share: float, board: Placement) -> Iterator[Shape]:
    """Yield the cards in flight. A card is small over its square, and full size in the lane."""
    for card, place, towards_lane in _flights(lane, share):
        if card.square is None or not board.shows(card.square):
            continue
        size = FLYING_SIZES[round(eased(towards_lane) * (len(FLYING_SIZES) - 1))]
        if lane.queue.shows_current:  # Cards fly one at a time, so there is room for their text.
            size = max(size, SMALLEST_READABLE)
        # It moves faster sideways, so that it drops into its place and crosses no other card.
        x, _ = between(board.centre(card.square), place, towards_lane * 1.2)
        _, y = between(board.centre(card.square), place, towards_lane)
        yield from _card_shapes(lane, card, (x, y), size=size)


# A card.


class _CardColours(NamedTuple):
    face: Colour
    band: Colour
    edge: Colour
    text: Colour
    stroke: float = 1  # the width of the edge


def _card_colours(lane: Lane, card: Card, is_current: bool) -> _CardColours:
    """Return a card's colours. Its band has the colour of its layer, if it has one."""
    theme = lane.style.theme
    band = mix(theme.frontier, theme.panel, 0.5)
    if card.layer is not None:
        band = layer_colour(theme, card.layer, lane.depth, lane.queue.from_destination)
    if is_current:  # The whole card has the band's colour.
        return _CardColours(band, band, theme.accent, text_colour_on(band), stroke=3.5)
    if card.is_repeat:  # Its square was enqueued before, which is a mistake.
        return _CardColours(theme.mistake, band, theme.mistake, theme.on_accent)
    if lane.queue.is_needed:  # The search is still going on.
        return _CardColours(theme.frontier, band, theme.frontier_edge, theme.on_frontier)
    return _CardColours(theme.panel, band, theme.quiet, theme.quiet)


def _card_shapes(
    lane: Lane,
    card: Card,
    at: Point,
    size: float = 1,
    is_new: bool = False,
    is_current: bool = False,
) -> Iterator[Shape]:
    """Yield a card centred on `at`, scaled by `size`. A new or improved card gets a bold edge."""
    style = lane.style
    colours = _card_colours(lane, card, is_current)
    if is_new and lane.queue.is_needed:  # Once the search has ended, nothing stands out.
        colours = colours._replace(edge=style.theme.text, stroke=3)
    if not card.note:  # Hide the band, since there is nothing to write on it.
        colours = colours._replace(band=colours.face)
    area = Area.around(at, round(lane.card_width * size), round(lane.card_height * size))
    # A search from the destination has rounder cards, to match its round squares on the board.
    radius = style.px((17 if lane.queue.from_destination else 8) * size)
    stroke = style.px(colours.stroke)
    blank = _blank_card(int(area.w), int(area.h), radius, colours, stroke, lane.is_upright)
    yield blank.at(area.centre)
    if size >= SMALLEST_READABLE:
        yield from _card_text(lane, card, area, size, colours.text, text_colour_on(colours.band))


@shared
def _blank_card(
    width: int, height: int, radius: int, colours: _CardColours, stroke: int, is_upright: bool
) -> Graphic:
    """Return a card with no text. Its band is at the bottom, or at the right if `is_upright`."""
    whole = Area(0, 0, width, height)
    # The band's colour fills the whole card, and the face is painted over most of it. The face is
    # a rounded box, with a square box on top to make its edge against the band straight.
    if is_upright:
        rounded_end = whole._replace(w=round(width * (1 - UPRIGHT_NOTE_SHARE)))
        square_end = rounded_end._replace(x=radius, w=rounded_end.w - radius)
    else:
        rounded_end = whole._replace(h=round(height * (1 - NOTE_SHARE)))
        square_end = rounded_end._replace(y=radius, h=rounded_end.h - radius)
    shapes = [
        Box(whole, colours.band, radius),
        Box(rounded_end, colours.face, radius),
        Box(square_end, colours.face),
        Box(whole, None, radius, colours.edge, stroke),
    ]
    return Graphic(width, height, shapes)


def _card_text(
    lane: Lane, card: Card, area: Area, size: float, name_colour: Colour, note_colour: Colour
) -> Iterator[Text]:
    """Yield the card's name and its note, each shrunk to fit. `size` is 1 for a full-size card."""
    name_font = lane.style.font(NAME_SIZE * size, Face.SEMIBOLD)
    note_font = lane.style.font(NOTE_SIZE * size, Face.MEDIUM)

    def centred(text: str, at: Point, width: float, font: Font, colour: Colour) -> Text:
        return Text(text, at, lane.style.ruler.shrunk_to_fit(text, font, width), colour, CENTRE)

    if not card.note:
        yield centred(card.name, area.centre, area.w * LONE_NAME_SHARE, name_font, name_colour)
    elif lane.is_upright:  # The name is at the left, and the note's number at the right.
        name_at = area.at((1 - UPRIGHT_NOTE_SHARE) / 2, 0.5)
        name_width = area.w * (TEXT_SHARE - UPRIGHT_NOTE_SHARE)
        yield centred(card.name, name_at, name_width, name_font, name_colour)
        number = card.note.split()[-1]  # There is room for only the note's last word.
        number_at = area.at(1 - UPRIGHT_NOTE_SHARE / 2, 0.5)
        number_width = area.w * UPRIGHT_NOTE_SHARE * NUMBER_SHARE
        yield centred(number, number_at, number_width, note_font, note_colour)
    else:  # The name is above the note.
        width = area.w * TEXT_SHARE
        yield centred(card.name, area.at(0.5, NAME_MIDDLE), width, name_font, name_colour)
        yield centred(card.note, area.at(0.5, NOTE_MIDDLE), width, note_font, note_colour)


# The words around the cards.


def _label_font(lane: Lane) -> Font:
    return lane.style.font(NOTE_SIZE, Face.SEMIBOLD)


def _labels(lane: Lane, share: float) -> Iterator[Shape]:
    """Yield the labels: over the current card, at the back, over new cards, and the caption."""
    queue = lane.queue
    y = lane.area.y + lane.label_height / 2 - lane.style.px(1)
    if queue.shows_current:
        yield from _current_card_label(lane, y)
    if lane.is_upright:
        yield _upright_caption(lane)
        return
    if lane.has_end_labels:
        yield _back_label(lane, share)

    is_one_row = lane.track.h < 2 * lane.card_height
    is_still_searching = queue.is_needed
    has_new_cards_to_label = queue.shows_current and queue.arrivals and is_still_searching
    if is_one_row and has_new_cards_to_label:
        yield from _new_cards_label_and_caption(lane, share, y)
    else:
        yield from _caption(lane, y, lane.track.x, lane.track.right)


def _new_cards_label_and_caption(lane: Lane, share: float, y: float) -> Iterator[Shape]:
    """Yield "enqueued" over the new cards, and the caption beside it."""
    queue = lane.queue
    places = [lane.now.cards.get(card, lane.now.count_place) for card, _ in queue.arrivals]
    first_x = min(x for x, _ in places)
    last_x = max(x for x, _ in places)
    if (
        queue.kind is QueueKind.SORTED
    ):  # In a priority queue they may be far apart, so label the first.
        last_x = first_x
    if share >= 1:  # The cards have landed.
        word = "pushed" if queue.kind is QueueKind.STACK else "enqueued"
        at = (first_x + last_x) / 2, y
        width = last_x - first_x + lane.card_width
        yield from _pill(lane, word, at, width, lane.style.theme.text)
    margin = lane.card_width / 2 + lane.gap
    caption = _caption(lane, y, last_x + margin, lane.track.right)
    if not caption:  # It doesn't fit after the label, so try before it.
        caption = _caption(lane, y, lane.track.x, first_x - margin)
    yield from caption


def _current_card_label(lane: Lane, y: float) -> Iterator[Shape]:
    theme = lane.style.theme
    at = lane.current_place[0], y
    if lane.queue.removed:
        word = "popped" if lane.queue.kind is QueueKind.STACK else "dequeued"
        yield from _pill(lane, word, at, lane.card_width, theme.accent)
    else:
        font = lane.style.ruler.shrunk_to_fit("current", _label_font(lane), lane.card_width)
        yield Text("current", at, font, theme.quiet, CENTRE)


def _back_label(lane: Lane, share: float) -> Text:
    """Return the label of the back of the queue, which follows the last card as it slides."""
    slide_progress = _dequeue_progress(lane, share) if lane.queue.shows_current else 1
    x, y = between(lane.before.after_last, lane.now.after_last, slide_progress)
    at = x - lane.card_width / 2 + lane.gap / 2, y
    _, back_word = lane.queue.kind.value
    return Text(back_word, at, _label_font(lane), lane.style.theme.quiet)


def _pill(lane: Lane, word: str, at: Point, width: float, colour: Colour) -> Iterator[Shape]:
    """Yield a word on a rounded box of this `colour`."""
    font = lane.style.ruler.shrunk_to_fit(word, _label_font(lane), width * TEXT_SHARE)
    height = lane.label_height - lane.style.px(3)
    yield Box(Area.around(at, width, height), colour, height / 2)
    yield Text(word, at, font, lane.style.theme.panel, CENTRE)


def _caption(lane: Lane, y: float, left: float, right: float) -> list[Text]:
    """Return the queue's caption between `left` and `right`, or [] if there is no room for it."""
    ruler = lane.style.ruler
    font = _label_font(lane)
    colour = lane.style.theme.quiet
    full_text, short_text = _caption_texts(lane.queue)
    if not lane.queue.shows_current:  # It is the only label, so it starts at the left and shrinks.
        font = ruler.shrunk_to_fit(full_text, font, right - left)
        return [Text(full_text, (left, y), font, colour)]
    for text in full_text, short_text:
        if ruler.width_of(text, font) <= right - left:
            return [Text(text, (right, y), font, colour, RIGHT)]
    return []


def _caption_texts(queue: Queue) -> tuple[str, str]:
    """Return the queue's full caption, and a short one that gives only its length."""
    where = "on the stack" if queue.kind is QueueKind.STACK else "in the queue"
    length = f"{queue.contents.size:,} {where}" if queue.contents.size else "empty"
    if not queue.is_needed:  # The search has ended, so the length no longer matters.
        return queue.caption, length
    if queue.contents.size and queue.caption in ("Queue", "Stack"):
        return length, length  # "3 in the queue" already says what it is.
    return f"{queue.caption} · {length}", length


def _upright_caption(lane: Lane) -> Text:
    text = f"{lane.queue.caption} · {lane.queue.contents.size:,}"
    font = lane.style.ruler.shrunk_to_fit(text, _label_font(lane), lane.area.w)
    at = lane.track.centre[0], lane.track.y - lane.label_height / 2
    return Text(text, at, font, lane.style.theme.quiet, CENTRE)
