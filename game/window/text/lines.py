"""A field's text as lines in a box: what is on show, and which place lies at which point."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from game.core.text_field import TextField, is_boundary, next_character, snapped

LONGEST_LINE = 250  # No field is wider than so many characters.
CLOSING_SIGNS = "，。、；：？！）》」』"  # These never start a line.


Measure = Callable[[str], int]  # It gives a text's width. Wrapping is cached for each measure.


class Line(NamedTuple):
    start: int
    end: int  # This is before the line break, if there is one.


def _fitting(text: str, start: int, measure: Measure, width: int) -> int:
    """Return the end of the most that fits from `start` on, which is at least one character."""
    ends = range(start + 1, min(len(text), start + LONGEST_LINE) + 1)
    end = start + bisect_right(ends, width, key=lambda end: measure(text[start:end]))
    return max(snapped(text, end), next_character(text, start, 1))


def _may_wrap(text: str, place: int) -> bool:
    """A line may wrap after a space, or anywhere in a script that has none."""
    before, after = text[place - 1], text[place]
    is_wide = any(unicodedata.east_asian_width(c) in "WF" for c in (before, after))
    return (before == " " or is_wide) and after not in CLOSING_SIGNS and is_boundary(text, place)


@lru_cache(maxsize=64)
def wrap(text: str, measure: Measure, width: int) -> tuple[Line, ...]:
    """Every character but the line breaks is in a line. Spaces may hang over the edge."""
    lines, offset = [], 0
    for paragraph in text.split("\n"):
        start = 0
        while True:
            end = _fitting(paragraph, start, measure, width)
            while paragraph[end : end + 1] == " ":
                end += 1
            if end < len(paragraph):
                end = next((p for p in range(end, start, -1) if _may_wrap(paragraph, p)), end)
            lines.append(Line(offset + start, offset + end))
            if (start := end) == len(paragraph):
                break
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
        return (
            wrap(text, self.measure, self.width) if self.field.multiline else (Line(0, len(text)),)
        )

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
        text, scroll = self.field.shown, self.scroll
        if self.field.multiline:
            return self.lines[scroll : scroll + self.rows]
        end = _fitting(text, start := snapped(text, scroll), self.measure, self.width)
        return (Line(start, next_character(text, end, 1)),)

    @property
    def caret_line(self) -> int:
        field, lines = self.field, self.lines
        number = bisect_right(lines, field.shown_caret, key=lambda line: line.start) - 1
        stays_up = field.at_line_end and number and lines[number - 1].end == field.shown_caret
        return number - bool(stays_up)

    @property
    def caret_point(self) -> tuple[int, int]:
        if not self.field.multiline:
            return self.left_of(self.field.shown_caret, self.visible[0]), 0
        number = self.caret_line
        return self.left_of(self.field.shown_caret, self.lines[number]), number - self.scroll

    def left_of(self, place: int, line: Line) -> int:
        before = self.field.shown[line.start : min(max(place, line.start), line.end)]
        return min(self.measure(before), self.width)

    def place_at(self, left: int, row: int) -> tuple[int, Line]:
        """Return the nearest place and its line. A point outside the box leads out of view."""
        text, lines = self.field.shown, self.lines
        if self.field.multiline:
            number = self.scroll + row
            if not 0 <= number < len(lines):
                return (0, lines[0]) if number < 0 else (len(text), lines[-1])
            line = lines[number]
        else:
            line = self.visible[0]
            if left < 0:
                return next_character(text, line.start, -1), line
        places = range(line.start, line.end)
        beyond = bisect_left(places, left, key=lambda place: self.left_of(place, line))
        after = snapped(text, line.start + beyond, 1)
        before = max(line.start, next_character(text, after, -1))
        is_nearer = left - self.left_of(before, line) < self.left_of(after, line) - left
        return before if is_nearer else after, line

    def move_to_point(self, left: int, row: int, extend: bool = False) -> None:
        place, line = self.place_at(left, row)
        self.field.move_to(place, extend)
        self.field.at_line_end = place == line.end

    def move_by_lines(self, count: int, extend: bool = False) -> None:
        field, (left, row) = self.field, self.caret_point
        if field.multiline:
            goal = left if field.goal is None else field.goal
            self.move_to_point(goal, row + count, extend)
            field.goal = goal
        else:
            field.move_to(0 if count < 0 else len(field.text), extend)

    def scroll_by(self, amount: int) -> None:
        self.field.scroll = min(max(self.scroll + amount, 0), self.most_scroll)

    def reveal_caret(self) -> None:
        field = self.field
        if field.multiline:
            least, most = self.caret_line - self.rows + 1, self.caret_line
        else:
            least, most = self._first_that_shows(field.shown_caret), field.shown_caret
        field.scroll = min(max(self.scroll, least), most)

    def _first_that_shows(self, place: int) -> int:
        """Return the least scroll of a single line at which this place is in the box."""
        text = self.field.shown
        starts = range(max(0, place - LONGEST_LINE), place)
        fits = bisect_left(starts, True, key=lambda s: self.measure(text[s:place]) <= self.width)
        return snapped(text, starts.start + fits, 1)
