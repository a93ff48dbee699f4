"""Lays out a field's text as lines in a box, and converts between places in it and points."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from game.core.text_field import TextField, next_character, snapped
from game.picture.wrapping import LONGEST_LINE, Measure, fitting_end, line_spans


class LineSpan(NamedTuple):
    start: int
    end: int  # Before the line break, if there is one.


@lru_cache(maxsize=64)
def wrap(text: str, measure: Measure, width: int) -> tuple[LineSpan, ...]:
    """Break a text into lines that fit `width`. Spaces may hang over the right edge."""
    lines = []
    offset = 0
    for paragraph in text.split("\n"):
        for start, end in line_spans(paragraph, measure, width):
            lines.append(LineSpan(offset + start, offset + end))
        offset += len(paragraph) + 1
    return tuple(lines)


@dataclass(frozen=True)
class TextView:
    """A field's text, laid out in a box.

    A place is an index into the text. A point is `left`, in pixels from the box's left edge, and
    `row`, which counts the lines in view from 0.
    """

    field: TextField
    measure: Measure
    width: int
    rows: int = 1

    @property
    def lines(self) -> tuple[LineSpan, ...]:
        text = self.field.shown
        if self.field.multiline:
            return wrap(text, self.measure, self.width)
        return (LineSpan(0, len(text)),)

    @property
    def max_scroll(self) -> int:
        if self.field.multiline:
            return max(0, len(self.lines) - self.rows)
        return self._min_scroll_to_show(len(self.field.shown))

    @property
    def scroll(self) -> int:
        return min(self.field.scroll, self.max_scroll)

    @property
    def visible(self) -> tuple[LineSpan, ...]:
        """The lines in view. A single line may end with a character that only partly fits."""
        text = self.field.shown
        scroll = self.scroll
        if self.field.multiline:
            return self.lines[scroll : scroll + self.rows]
        start = snapped(text, scroll)
        end = fitting_end(text, start, self.measure, self.width)
        return (LineSpan(start, next_character(text, end, 1)),)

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

    def left_of(self, place: int, line: LineSpan) -> int:
        """Return how far from the box's left edge a place on this line is."""
        place = min(max(place, line.start), line.end)
        return min(self.measure(self.field.shown[line.start : place]), self.width)

    def place_at(self, left: int, row: int) -> tuple[int, LineSpan]:
        """Return the place nearest to a point, and the line that it is on.

        A point outside the box gives a place that is out of view, so a drag there scrolls.
        """
        text = self.field.shown
        if self.field.multiline:
            lines = self.lines
            number = self.scroll + row
            if number < 0:  # above the first line
                return 0, lines[0]
            if number >= len(lines):  # below the last line
                return len(text), lines[-1]
            line = lines[number]
        else:
            line = self.visible[0]
            if left < 0:  # Give the character just before the first one in view.
                return next_character(text, line.start, direction=-1), line
        return self._nearest_on(line, left), line

    def _nearest_on(self, line: LineSpan, left: int) -> int:
        text = self.field.shown
        places = range(line.start, line.end)
        places_before = bisect_left(places, left, key=lambda place: self.left_of(place, line))
        after = snapped(text, line.start + places_before, 1)
        before = max(line.start, next_character(text, after, -1))
        gap_before = left - self.left_of(before, line)
        gap_after = self.left_of(after, line) - left
        return before if gap_before < gap_after else after

    def move_to_point(self, left: int, row: int, extend: bool = False) -> None:
        place, line = self.place_at(left, row)
        self.field.move_to(place, extend)
        self.field.at_line_end = place == line.end

    def move_by_lines(self, count: int, extend: bool = False) -> None:
        """Move the caret down `count` lines, or up if it is negative. `extend` selects too."""
        field = self.field
        if not field.multiline:
            field.move_to(0 if count < 0 else len(field.text), extend)
            return
        left, row = self.caret_point
        if field.preferred_left is not None:
            left = field.preferred_left
        self.move_to_point(left, row + count, extend)
        field.preferred_left = left  # The caret returns to it after passing a short line.

    def scroll_by(self, amount: int) -> None:
        self.field.scroll = min(max(self.scroll + amount, 0), self.max_scroll)

    def reveal_caret(self) -> None:
        field = self.field
        if field.multiline:
            least = self.caret_line - self.rows + 1
            most = self.caret_line
        else:
            least = self._min_scroll_to_show(field.shown_caret)
            most = field.shown_caret
        field.scroll = min(max(self.scroll, least), most)

    def _min_scroll_to_show(self, place: int) -> int:
        """Return how far a single line must scroll, in characters, to show this place."""
        text = self.field.shown
        starts = range(max(0, place - LONGEST_LINE), place)

        def fits(start: int) -> bool:
            return self.measure(text[start:place]) <= self.width

        too_early = bisect_left(starts, True, key=fits)
        return snapped(text, starts.start + too_early, 1)
