"""The queue as a lane of cards, or a stack as a pile, and the cards' flights to and from the board.

`Lane` says where each card rests. `lane_shapes` draws it at any point of a step's motion.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from game.board import name_of
from game.picture.fonts import Face, Font
from game.picture.motion import between, eased
from game.picture.placement import Placement
from game.picture.shades import ink_on, layer_colour
from game.picture.shapes import CENTRE, RIGHT, Area, Box, Point, Shape, Stamp, Text
from game.picture.stamps import shared
from game.picture.style import Colour, Style, mix
from game.runs.queues import CARDS_AT_EACH_END, Card, Ends, Queue, Waiting

NAME_SIZE = 23.4
NOTE_SIZE = 16
CARD_HEIGHT = 58
PLATE_HEIGHT = 36  # a card in a pile, which has one line
NOTE_SHARE = 0.38  # of a card's height, or of a plate's width
GAP = 5
LABEL_ROW = 25
END_WIDTH = 52  # room for the word "front" or "back"
PILE_WIDTH = 124
FEWEST_SLOTS = 3  # the front, the count and the back
NARROWEST_CARD = 40
FLYING_SIZES = (0.4, 0.55, 0.7, 0.85, 1.0)  # a card grows as it leaves the board; few, to cache


def lane_height(style: Style, rows: int = 1) -> int:
    return style.px(LABEL_ROW) + rows * (style.px(CARD_HEIGHT) + style.px(GAP)) + style.px(GAP)


class Places(NamedTuple):
    """Where the cards of one `Waiting` rest."""

    cards: dict[Card, Point]
    hidden: int  # so many more wait between the two ends
    middle: Point  # where their count stands
    after_last: Point


class Lane:
    """Where things go. In an area that is taller than it is wide, a stack is an upright pile."""

    def __init__(
        self, style: Style, area: Area, queue: Queue, shape: tuple[int, int], depth: int
    ) -> None:
        """`shape` and `depth` are the board's shape and its typical depth."""
        self.style = style
        self.area = area
        self.queue = queue
        self.depth = depth
        self.gap = style.px(GAP)
        self.label_row = style.px(LABEL_ROW)
        self.is_pile = queue.ends is Ends.STACK and area.h > area.w
        if self.is_pile:
            self.card_width = int(area.w) - 2 * self.gap
            self.card_height = style.px(PLATE_HEIGHT)
        else:
            self.card_width = min(self._widest_text(shape) + style.px(16), self._widest_card())
            self.card_height = style.px(CARD_HEIGHT)

    def _widest_card(self) -> int:
        """Long names are written smaller, sooner than lose either end of the queue."""
        slots = FEWEST_SLOTS + 1 if self.queue.shows_taken else FEWEST_SLOTS
        room = self.area.w - 2 * (self._end_width + self.gap)
        return max(int(room // slots) - self.gap, self.style.px(NARROWEST_CARD))

    def _widest_text(self, shape: tuple[int, int]) -> int:
        """Every digit counts as a 0, so that the cards keep their width from step to step."""
        cards = [*self.queue.waiting.cards, *self.queue.left]
        if self.queue.taken:
            cards.append(self.queue.taken)
        far_corner = name_of((shape[0] - 1, shape[1] - 1))
        names = re.sub(r"\d", "0", "\n".join([far_corner, *(card.name for card in cards)]))
        notes = re.sub(r"\d", "0", "\n".join(card.note for card in cards))
        name_font = self.style.font(NAME_SIZE, Face.SEMIBOLD)
        note_font = self.style.font(NOTE_SIZE, Face.MEDIUM)
        width_of = self.style.ruler.width_of
        name_widths = (width_of(name, name_font) for name in set(names.split("\n")))
        note_widths = (width_of(note, note_font) for note in set(notes.split("\n")))
        return max(chain(name_widths, note_widths))

    @cached_property
    def taken_place(self) -> Point:
        """Before the front of a lane, or above a pile."""
        x = self.area.x + self.card_width / 2
        y = self.area.y + self.label_row + self.gap + self.card_height / 2
        return (self.area.centre[0], y) if self.is_pile else (x, y)

    @cached_property
    def track(self) -> Area:
        """The sunken part, in which the cards wait."""
        left = self.area.x
        top = self.area.y + self.label_row
        if self.queue.shows_taken and self.is_pile:
            top += self.card_height + 2 * self.gap + self.label_row
        elif self.queue.shows_taken:
            left += self.card_width + 3 * self.gap
        return Area(left, top, self.area.right - left, self.area.bottom - top)

    @cached_property
    def _end_width(self) -> int:
        return self.gap if self.queue.ends is Ends.UNNAMED else self.style.px(END_WIDTH)

    @cached_property
    def _across(self) -> int:
        return max(1, int((self.track.w - self._end_width) // (self.card_width + self.gap)))

    @cached_property
    def _has_room_after_a_row(self) -> bool:
        spare = self.track.w - self._end_width - self._across * (self.card_width + self.gap)
        return spare >= self._end_width - self.gap

    @cached_property
    def _capacity(self) -> int:
        down = max(1, int((self.track.h - self.gap) // (self.card_height + self.gap)))
        if self.is_pile:
            return down
        slots = down * self._across
        if not self._has_room_after_a_row:  # the word "back" needs the last slot
            slots -= 1
        return min(max(slots, 1), 2 * CARDS_AT_EACH_END)

    def _slot(self, index: int, slots_in_use: int) -> Point:
        if self.is_pile:
            from_bottom = slots_in_use - index - 0.5
            height = from_bottom * (self.card_height + self.gap) + self.gap / 2
            return self.track.centre[0], self.track.bottom - height
        row, col = divmod(index, self._across)
        x = self.track.x + self._end_width + col * (self.card_width + self.gap)
        y = self.track.y + self.gap + row * (self.card_height + self.gap)
        return x + self.card_width / 2, y + self.card_height / 2

    def places_of(self, waiting: Waiting) -> Places:
        """Place every card, or if they don't all fit, those at the two ends."""
        cards = waiting.cards
        back: tuple[Card, ...] = ()
        if waiting.size <= min(self._capacity, len(cards)):
            front = cards
            slots_in_use = len(cards)
        else:
            slots_in_use = min(self._capacity, len(cards) + 1)
            at_back = self._cards_at_back(slots_in_use - 1) if waiting.has_back else 0
            front = cards[: slots_in_use - 1 - at_back]
            back = cards[len(cards) - at_back :]
        places = {card: self._slot(index, slots_in_use) for index, card in enumerate(front)}
        for index, card in enumerate(back, len(front) + 1):
            places[card] = self._slot(index, slots_in_use)
        middle = self._slot(len(front), slots_in_use)
        after_last = self._slot(slots_in_use, slots_in_use)
        if slots_in_use and self._has_room_after_a_row:
            x, y = self._slot(slots_in_use - 1, slots_in_use)
            after_last = x + self.card_width + self.gap, y
        return Places(places, waiting.size - len(places), middle, after_last)

    def _cards_at_back(self, shown: int) -> int:
        """A queue's news is at its back. That of a stack or a sorted queue is near the front."""
        if self.queue.ends in (Ends.STACK, Ends.SORTED):
            return min(1, shown // 2)
        wanted = shown // 2
        if self.queue.shows_taken:
            wanted = max(wanted, len(self.queue.arrivals))
        return max(0, min(wanted, shown - 1, CARDS_AT_EACH_END))

    @cached_property
    def now(self) -> Places:
        return self.places_of(self.queue.waiting)

    @cached_property
    def before(self) -> Places:
        return self.places_of(self.queue.before or self.queue.waiting)


def lane_shapes(lane: Lane, share: float = 1.0, board: Placement | None = None) -> list[Shape]:
    """Draw the lane when `share` of a step's motion is done. Cards fly to and from `board`."""
    shapes = [*_track(lane), *_resting_cards(lane, share), *_labels(lane, share)]
    if share < 1 and board:
        shapes += _flying_cards(lane, share, board)
    return shapes


# Time. Each of these goes from 0 to 1, and may be beyond either.


def _leaving(lane: Lane, share: float) -> float:
    if lane.queue.shows_taken:
        return share / lane.queue.flight
    return share / 0.55  # a whole layer is gone before most of the next one lands


def _arriving(lane: Lane, share: float) -> dict[Card, float]:
    queue = lane.queue
    if share >= 1:
        return {}
    if queue.shows_taken:
        return {card: (share - sets_off) / queue.flight for card, sets_off in queue.arrivals}
    flown = {}
    for index, (card, _) in enumerate(queue.arrivals):
        sets_off = 0.25 + 0.25 * index / len(queue.arrivals)
        flown[card] = (share - sets_off) / 0.5
    return flown


# The lane itself.


def _track(lane: Lane) -> Iterator[Shape]:
    style = lane.style
    theme = style.theme
    yield Box(lane.track, theme.well, style.px(12))
    if lane.queue.shows_taken:
        empty = Area.around(lane.taken_place, lane.card_width, lane.card_height)
        yield Box(empty, None, style.px(8), theme.line, style.px(1.5))
    if lane.is_pile or lane.queue.ends is Ends.UNNAMED:
        return
    first_row = lane.track.y + lane.gap + lane.card_height / 2
    at = lane.track.x + style.px(END_WIDTH) / 2, first_row
    yield Text(lane.queue.ends.value[0], at, _label_font(lane), theme.quiet, CENTRE)


def _resting_cards(lane: Lane, share: float) -> Iterator[Shape]:
    """Yield the cards that are in the lane, where they have slid to."""
    queue = lane.queue
    slid = _leaving(lane, share)
    arriving = _arriving(lane, share)
    just_joined = {card for card, _ in queue.arrivals} if queue.shows_taken else set()
    for card, place in lane.now.cards.items():
        if arriving.get(card, 1) < 1:
            continue
        if card not in arriving:
            place = between(lane.before.cards.get(card, lane.before.middle), place, slid)
        yield from _card(lane, card, place, is_new=card in just_joined)
    if queue.taken and (slid >= 1 or not queue.left):
        yield from _card(lane, queue.taken, lane.taken_place, is_taken=True)
    if lane.now.hidden:
        font = lane.style.font(NOTE_SIZE, Face.SEMIBOLD)
        count = f"{lane.now.hidden:,} more"
        font = lane.style.ruler.shrunk_to_fit(count, font, lane.card_width)
        yield Text(count, lane.now.middle, font, lane.style.theme.quiet, CENTRE)


def _flights(lane: Lane, share: float) -> Iterator[tuple[Card, Point, float]]:
    """Yield each card in the air, its place in the lane, and how near that it is, from 0 to 1."""
    left = _leaving(lane, share)
    for card in lane.queue.left:
        if left < 1 and card in lane.before.cards:
            yield card, lane.before.cards[card], 1 - left
    for card, flown in _arriving(lane, share).items():
        has_a_place = card in lane.now.cards or lane.queue.shows_taken
        if 0 < flown < 1 and has_a_place:
            yield card, lane.now.cards.get(card, lane.now.middle), flown


def _flying_cards(lane: Lane, share: float, board: Placement) -> Iterator[Shape]:
    """A card is small over its square, and of full size in the lane."""
    for card, place, towards_lane in _flights(lane, share):
        if card.square is None or not board.shows(card.square):
            continue
        size = FLYING_SIZES[round(eased(towards_lane) * (len(FLYING_SIZES) - 1))]
        if lane.queue.shows_taken:  # one card at a time has room to be read all the way
            size = max(size, FLYING_SIZES[2])
        # It keeps ahead sideways, so that it drops into its place and crosses no other card.
        x, _ = between(board.centre(card.square), place, towards_lane * 1.2)
        _, y = between(board.centre(card.square), place, towards_lane)
        at = x, y
        yield from _card(lane, card, at, size=size)


# A card.


class _Pen(NamedTuple):
    face: Colour
    edge: Colour
    ink: Colour
    stroke: float = 1


def _card(
    lane: Lane, card: Card, at: Point, size: float = 1, is_new: bool = False, is_taken: bool = False
) -> Iterator[Shape]:
    """A card is amber like its waiting square, with a band in the colour of its layer."""
    style = lane.style
    queue = lane.queue
    theme = style.theme
    band = mix(theme.frontier, theme.panel, 0.5)
    if card.layer is not None:
        band = layer_colour(theme, card.layer, lane.depth, queue.from_flag)
    if is_taken:
        pen = _Pen(face=band, edge=theme.accent, ink=ink_on(band), stroke=3.5)
    elif card.is_repeat:
        pen = _Pen(face=theme.mistake, edge=theme.mistake, ink=theme.on_accent)
    elif not queue.needed:
        pen = _Pen(face=theme.panel, edge=theme.quiet, ink=theme.quiet)
    else:
        pen = _Pen(face=theme.frontier, edge=theme.frontier_edge, ink=theme.on_frontier)
    if is_new and queue.needed:
        pen = pen._replace(edge=theme.text, stroke=3)
    if not card.note:
        band = pen.face

    area = Area.around(at, round(lane.card_width * size), round(lane.card_height * size))
    radius = style.px((17 if queue.from_flag else 8) * size)  # rounder, as on the board
    stroke = style.px(pen.stroke)
    width, height = int(area.w), int(area.h)
    blank = _blank_card(width, height, radius, pen.face, band, pen.edge, stroke, lane.is_pile)
    yield blank.at(area.centre)
    if size >= FLYING_SIZES[2]:
        yield from _writing(lane, card, area, size, pen.ink, ink_on(band))


@shared
def _blank_card(
    width: int,
    height: int,
    radius: int,
    face: Colour,
    band: Colour,
    edge: Colour,
    stroke: int,
    is_plate: bool,
) -> Stamp:
    whole = Area(0, 0, width, height)
    if is_plate:
        rounded_end = whole._replace(w=round(width * (1 - NOTE_SHARE * 0.7)))
        square_end = rounded_end._replace(x=radius, w=rounded_end.w - radius)
    else:
        rounded_end = whole._replace(h=round(height * (1 - NOTE_SHARE)))
        square_end = rounded_end._replace(y=radius, h=rounded_end.h - radius)
    shapes = [
        Box(whole, band, radius),
        Box(rounded_end, face, radius),
        Box(square_end, face),
        Box(whole, None, radius, edge, stroke),
    ]
    return Stamp(width, height, shapes)


def _writing(
    lane: Lane, card: Card, area: Area, size: float, name_ink: Colour, note_ink: Colour
) -> Iterator[Text]:
    name_font = lane.style.font(NAME_SIZE * size, Face.SEMIBOLD)
    note_font = lane.style.font(NOTE_SIZE * size, Face.MEDIUM)
    shrunk_to_fit = lane.style.ruler.shrunk_to_fit
    if not card.note:
        name_font = shrunk_to_fit(card.name, name_font, area.w * 0.92)
        yield Text(card.name, area.centre, name_font, name_ink, CENTRE)
    elif lane.is_pile:
        note_share = NOTE_SHARE * 0.7
        number = card.note.split()[-1]
        name_font = shrunk_to_fit(card.name, name_font, area.w * (0.94 - note_share))
        note_font = shrunk_to_fit(number, note_font, area.w * note_share * 0.9)
        yield Text(card.name, area.at((1 - note_share) / 2, 0.5), name_font, name_ink, CENTRE)
        yield Text(number, area.at(1 - note_share / 2, 0.5), note_font, note_ink, CENTRE)
    else:
        name_font = shrunk_to_fit(card.name, name_font, area.w * 0.94)
        note_font = shrunk_to_fit(card.note, note_font, area.w * 0.94)
        yield Text(card.name, area.at(0.5, 0.32), name_font, name_ink, CENTRE)
        yield Text(card.note, area.at(0.5, 0.785), note_font, note_ink, CENTRE)


# The words around the cards.


def _label_font(lane: Lane) -> Font:
    return lane.style.font(NOTE_SIZE, Face.SEMIBOLD)


def _labels(lane: Lane, share: float) -> Iterator[Shape]:
    queue = lane.queue
    theme = lane.style.theme
    top_row = lane.area.y + lane.label_row / 2 - lane.style.px(1)
    if queue.shows_taken:
        yield from _over_taken_card(lane, top_row)
    if lane.is_pile:
        yield _pile_caption(lane)
        return
    if queue.ends is not Ends.UNNAMED:
        yield _name_of_back(lane, share)
    free_from = lane.track.x
    is_one_row = lane.track.h < 2 * lane.card_height
    if queue.shows_taken and queue.arrivals and queue.needed and is_one_row:
        xs = [lane.now.cards.get(card, lane.now.middle)[0] for card, _ in queue.arrivals]
        # Sorted cards may land far apart, so there the word goes over the first.
        first = min(xs)
        last = first if queue.ends is Ends.SORTED else max(xs)
        free_from = last + lane.card_width / 2 + lane.gap
        if share >= 1:
            at = (first + last) / 2, top_row
            yield from _pill(lane, "joined", at, last - first + lane.card_width, theme.text)
    yield from _caption(lane, top_row, free_from)


def _over_taken_card(lane: Lane, middle: float) -> Iterator[Shape]:
    theme = lane.style.theme
    at = lane.taken_place[0], middle
    if lane.queue.left:
        yield from _pill(lane, "just left", at, lane.card_width, theme.accent)
    else:
        yield Text("taken", at, _label_font(lane), theme.quiet, CENTRE)


def _name_of_back(lane: Lane, share: float) -> Text:
    """The word follows the last card as it slides."""
    slid = _leaving(lane, share) if lane.queue.shows_taken else 1
    x, y = between(lane.before.after_last, lane.now.after_last, slid)
    at = x - lane.card_width / 2 + lane.gap / 2, y
    return Text(lane.queue.ends.value[1], at, _label_font(lane), lane.style.theme.quiet)


def _pill(lane: Lane, word: str, at: Point, width: float, colour: Colour) -> Iterator[Shape]:
    font = lane.style.ruler.shrunk_to_fit(word, _label_font(lane), width * 0.94)
    height = lane.label_row - lane.style.px(3)
    yield Box(Area.around(at, width, height), colour, height / 2)
    yield Text(word, at, font, lane.style.theme.panel, CENTRE)


def _caption(lane: Lane, middle: float, free_from: float) -> Iterator[Text]:
    """Over a lane with a taken card it stands at the right, and gives way to the word "joined"."""
    queue = lane.queue
    ruler = lane.style.ruler
    font = _label_font(lane)
    ink = lane.style.theme.quiet
    count = f"{queue.waiting.size:,} waiting" if queue.waiting.size else "empty"
    text = f"{queue.caption} · {count}" if queue.needed else queue.caption
    if not queue.shows_taken:
        yield Text(text, (lane.track.x, middle), ruler.shrunk_to_fit(text, font, lane.track.w), ink)
        return
    for words in (text, count):
        if ruler.width_of(words, font) <= lane.track.right - free_from:
            yield Text(words, (lane.track.right, middle), font, ink, RIGHT)
            return


def _pile_caption(lane: Lane) -> Text:
    text = f"{lane.queue.caption} · {lane.queue.waiting.size:,}"
    font = lane.style.ruler.shrunk_to_fit(text, _label_font(lane), lane.area.w)
    at = lane.track.centre[0], lane.track.y - lane.label_row / 2
    return Text(text, at, font, lane.style.theme.quiet, CENTRE)
