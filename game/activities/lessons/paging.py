"""Splits passages (lists of wrapped lines) over pages, for both slides and handouts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.picture.prose import Line, Passage

MIN_FILL = 0.6  # For the sake of a better break, a page may keep only this share of its lines.
FEWEST_LINES = 3  # Fewer aren't worth starting at the foot of a page.


class PagePosition(NamedTuple):
    page: int  # From 0
    y: float


@dataclass
class PageCursor:
    """The place that has been reached on pages of one height."""

    page_height: float
    page: int = 0
    y: float = 0

    @property
    def room(self) -> float:
        return self.page_height - self.y

    def turn_page(self) -> None:
        """Go on to an empty page, unless this one is empty."""
        if self.y > 0:
            self.page += 1
            self.y = 0

    def skip(self, gap: float) -> None:
        """Leave a gap, except at the top of a page."""
        if self.y > 0:
            self.y += gap

    def place(self, height: float) -> PagePosition:
        """Take room for something that can't be split."""
        if height > self.room:
            self.turn_page()
        position = PagePosition(self.page, self.y)
        self.y += height
        return position

    def place_passage(self, passage: Passage) -> list[tuple[PagePosition, Passage]]:
        """Take room for a passage, which may be split, and return its piece on each page."""
        if self._is_better_on_next_page(passage):
            self.turn_page()
        pieces = []
        start = 0
        while start < len(passage.lines):
            stop = _next_page_start(passage, start, self.room)
            piece = replace(passage, lines=_without_blank_ends(passage.lines[start:stop]))
            if piece.lines:
                pieces.append((self.place(piece.height), piece))
            if stop < len(passage.lines):
                self.turn_page()
            start = stop
        return pieces

    def _is_better_on_next_page(self, passage: Passage) -> bool:
        if not passage.lines or passage.height <= self.room:
            return False
        would_be_whole = passage.height <= self.page_height
        is_well_filled = self.y > self.page_height / 3
        has_little_room = self.room < FEWEST_LINES * passage.line_spacing + 2 * passage.padding
        return has_little_room or (would_be_whole and is_well_filled)


def _first_line_that_overflows(passage: Passage, start: int, room: float) -> int:
    height = 2 * passage.padding + passage.line_spacing  # A page always takes at least one line.
    for number in range(start + 1, len(passage.lines)):
        height += passage.lines[number].space_above + passage.line_spacing
        if height > room:
            return number
    return len(passage.lines)


def _next_page_start(passage: Passage, start: int, room: float) -> int:
    """Return the index of the first line that goes on the next page.

    This page begins with line `start`, and has `room` pixels of height left.
    """
    lines = passage.lines
    overflow = _first_line_that_overflows(passage, start, room)
    if overflow == len(lines):  # All the lines fit.
        return overflow

    # The break may come a little earlier, if this page stays full enough.
    earliest = start + max(1, round((overflow - start) * MIN_FILL))
    latest = min(overflow, len(lines) - FEWEST_LINES)  # This leaves enough for the next page.
    # `keep` says how bad a break above a line is: for example, it is bad inside a paragraph.
    # Choose the least bad break. In a tie `min` returns the first, which here is the latest line.
    latest_first = range(latest, earliest - 1, -1)
    return min(latest_first, key=lambda number: lines[number].keep, default=earliest)


def _without_blank_ends(lines: Sequence[Line]) -> tuple[Line, ...]:
    written = [number for number, line in enumerate(lines) if line.text]
    if not written:
        return ()
    return tuple(lines[written[0] : written[-1] + 1])
