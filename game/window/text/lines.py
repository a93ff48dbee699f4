"""A field's text as lines in a box: what is on show, and which place lies at which point."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from game.core.text_field import TextField, next_character, snapped
from game.picture.wrapping import LONGEST_LINE, Measure, fitting_end, line_spans


class Line(NamedTuple):
    start: int
    end: int  # Before the line break, if there is one.


@lru_cache(maxsize=64)
def wrap(text: str, measure: Measure, width: int) -> tuple[Line, ...]:
    """Every character but the line breaks is in a line. Spaces may hang over the edge."""
    lines = []
    offset = 0
    for paragraph in text.split("\n"):
        for start, end in line_spans(paragraph, measure, width):
            lines.append(Line(offset + start, offset + end))
        offset += len(paragraph) + 1
    return tuple(lines)


@dataclass(frozen=True)
class TextView:
    """Points are a distance from the left and a row, both within the box."""

    field: TextField
    measure: Measure
    width: int
    rows: int = 1

    @property
    def lines(self) -> tuple[Line, ...]:
        text = self.field.shown
        if self.field.multiline:
            return wrap(text, self.measure, self.width)
        return (Line(0, len(text)),)

    @property
    def most_scroll(self) -> int:
        if self.field.multiline:
            return max(0, len(self.lines) - self.rows)
        return self._first_that_shows(len(self.field.shown))

    @property
    def scroll(self) -> int:
        return min(self.field.scroll, self.most_scroll)

    @property
    def visible(self) -> tuple[Line, ...]:
        """A single line may end with a character that only partly fits."""
        text = self.field.shown
        scroll = self.scroll
        if self.field.multiline:
            return self.lines[scroll : scroll + self.rows]
        start = snapped(text, scroll)
        end = fitting_end(text, start, self.measure, self.width)
        return (Line(start, next_character(text, end, 1)),)

    @property
    def caret_line(self) -> int:
        lines = self.lines
        caret = self.field.shown_caret
        number = bisect_right(lines, caret, key=lambda line: line.start) - 1
        is_at_wrap = number > 0 and lines[number - 1].end == caret
        if is_at_wrap and self.field.at_line_end:
            return number - 1
        return number

    @property
    def caret_point(self) -> tuple[int, int]:
        if not self.field.multiline:
            return self.left_of(self.field.shown_caret, self.visible[0]), 0
        number = self.caret_line
        return self.left_of(self.field.shown_caret, self.lines[number]), number - self.scroll

    def left_of(self, place: int, line: Line) -> int:
        """Return how far from the box's left edge a place on this line is."""
        place = min(max(place, line.start), line.end)
        return min(self.measure(self.field.shown[line.start : place]), self.width)

    def place_at(self, left: int, row: int) -> tuple[int, Line]:
        """Return the nearest place and its line. A point outside the box leads out of view."""
        text = self.field.shown
        if self.field.multiline:
            lines = self.lines
            number = self.scroll + row
            if number < 0:
                return 0, lines[0]
            if number >= len(lines):
                return len(text), lines[-1]
            line = lines[number]
        else:
            line = self.visible[0]
            if left < 0:
                return next_character(text, line.start, -1), line
        return self._nearest_on(line, left), line

    def _nearest_on(self, line: Line, left: int) -> int:
        text = self.field.shown
        places = range(line.start, line.end)
        passed = bisect_left(places, left, key=lambda place: self.left_of(place, line))
        after = snapped(text, line.start + passed, 1)
        before = max(line.start, next_character(text, after, -1))
        gap_before = left - self.left_of(before, line)
        gap_after = self.left_of(after, line) - left
        return before if gap_before < gap_after else after

    def move_to_point(self, left: int, row: int, extend: bool = False) -> None:
        place, line = self.place_at(left, row)
        self.field.move_to(place, extend)
        self.field.at_line_end = place == line.end

    def move_by_lines(self, count: int, extend: bool = False) -> None:
        field = self.field
        if not field.multiline:
            field.move_to(0 if count < 0 else len(field.text), extend)
            return
        left, row = self.caret_point
        if field.goal is not None:
            left = field.goal
        self.move_to_point(left, row + count, extend)
        field.goal = left  # A short line on the way doesn't pull the caret to the left for good.

    def scroll_by(self, amount: int) -> None:
        self.field.scroll = min(max(self.scroll + amount, 0), self.most_scroll)

    def reveal_caret(self) -> None:
        field = self.field
        if field.multiline:
            least = self.caret_line - self.rows + 1
            most = self.caret_line
        else:
            least = self._first_that_shows(field.shown_caret)
            most = field.shown_caret
        field.scroll = min(max(self.scroll, least), most)

    def _first_that_shows(self, place: int) -> int:
        """Return the least scroll of a single line at which this place is in the box."""
        text = self.field.shown
        starts = range(max(0, place - LONGEST_LINE), place)

        def fits(start: int) -> bool:
            return self.measure(text[start:place]) <= self.width

        too_early = bisect_left(starts, True, key=fits)
        return snapped(text, starts.start + too_early, 1)
