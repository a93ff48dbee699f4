"""Fits a user's source code into rows on the screen, and chooses which rows to show.

A line of the file is counted from 1, and a long line wraps into several rows. Widths and indents
are in characters. The focus is the line that failed, or else the line that just ran. If a loop
around the focus starts above the view, its first line is pinned: it is shown at the top anyway.
"""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import NamedTuple

from game.activities.own_code.blocks import Source
from game.picture.ruler import columns_of, indent_of

TAB = 4
MAX_ROWS_A_LINE = 4
HANGING_INDENT = 6  # No block starts so far in, so a wrapped row isn't taken for one.
_LOOP = re.compile(r"\s*(for|while|do)\b")
_NO_CODE = re.compile(r"\s*($|#|//|\{\s*$)")


class ListingRow(NamedTuple):
    """A line, or one part of a line that is too long."""

    line: int  # It counts from 1.
    indent: int  # In columns.
    start: int  # It shows this slice of the line's characters.
    stop: int
    is_first: bool
    is_cut: bool = False  # The rest of the line is left out.


@lru_cache(maxsize=4)
def lines_of(text: str) -> list[str]:
    return [line.rstrip().expandtabs(TAB) for line in text.rstrip().split("\n")]


@lru_cache(maxsize=4)
def indent_step(text: str) -> int:
    """Return the columns by which the author indents a block."""
    indents = {indent_of(line) for line in lines_of(text) if not _NO_CODE.match(line)}
    return max(2, min(indents - {0}, default=TAB))


@lru_cache(maxsize=4)
def rows_of_source(text: str, width: int) -> list[ListingRow]:
    """Return rows of up to `width` columns."""
    rows = []
    for number, line in enumerate(lines_of(text), 1):
        rows += _rows_of_line(number, line, width)
    return rows


def _rows_of_line(number: int, line: str, width: int) -> list[ListingRow]:
    """Wrap a line into rows that are `width` wide. If it needs too many rows, cut off its end."""
    max_indent = width * 2 // 3  # Always leave a third of the row for text.
    start = indent_of(line)  # Each row shows line[start:stop].
    indent = min(start, max_indent)
    later_rows_indent = min(start + HANGING_INDENT, max_indent)
    rows: list[ListingRow] = []
    while len(rows) < MAX_ROWS_A_LINE:
        stop = start + characters_that_fit(line[start:], width - indent)
        rows.append(ListingRow(number, indent, start, stop, is_first=not rows))
        if stop == len(line):
            return rows
        start = stop + indent_of(line[stop:])  # Skip any spaces at the break.
        indent = later_rows_indent
    rows[-1] = rows[-1]._replace(stop=rows[-1].stop - 1, is_cut=True)  # Leave room for a "…".
    return rows


def characters_that_fit(text: str, width: int) -> int:
    """Return how many characters go in so many columns, ending with a word if any can."""
    count = min(len(text), max(2, width))
    while count > 1 and columns_of(text[:count]) > width:
        count -= 1
    if count == len(text):
        return count
    ends = range(count, count // 2, -1)
    breaks = [end for end in ends if text[end] == " " or text[end - 1] == ","]
    return min(breaks, key=lambda end: _open_brackets(text[:end]), default=count)


def _open_brackets(text: str) -> int:
    return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))


def shortened(value: str, width: int) -> str:
    """Cut a value to so many columns, after one of its items if it has several."""
    if columns_of(value) <= width:
        return value
    kept = value[: characters_that_fit(value, max(1, width - 2))]
    if " " in kept and not kept.endswith(","):
        kept = kept.rpartition(" ")[0]
    return f"{kept} …" if kept.endswith(",") else f"{kept}…"


def loops_around(text: str, line: int) -> list[int]:
    """Return the first line of each loop that holds this line, outermost first, by the indents."""
    lines = lines_of(text)
    loops = []
    inner_indent = float("inf")
    for number in range(min(line, len(lines)), 0, -1):
        code = lines[number - 1]
        if not _NO_CODE.match(code) and indent_of(code) < inner_indent:
            inner_indent = indent_of(code)
            if _LOOP.match(code):
                loops.append(number)
    return loops[::-1]


def _last_line_of_block(text: str, first: int) -> int:
    lines = lines_of(text)
    last = first
    for number in range(first + 1, len(lines) + 1):
        code = lines[number - 1]
        if not _NO_CODE.match(code):
            if indent_of(code) <= indent_of(lines[first - 1]):
                break
            last = number
    return last


def first_row_of(rows: list[ListingRow], line: int) -> int:
    return bisect_left(rows, line, key=lambda row: row.line)


def _row_after(rows: list[ListingRow], line: int) -> int:
    return bisect_right(rows, line, key=lambda row: row.line)


def line_in_focus(source: Source) -> int | None:
    if source.failed_line:
        return source.failed_line
    return source.lines_run[0] if source.lines_run else None


def automatic_top_row(rows: list[ListingRow], source: Source, view_rows: int) -> int:
    """Return the index of the first row to show, in a view that is `view_rows` high.

    The view stays at its default place, usually the start of the user's function, if it can. It
    moves to show the focus, with as much as fits of the outermost loop around the focus.
    """
    default_top = first_row_of(rows, source.default_top_line)
    focus = line_in_focus(source)
    if focus is None:
        return default_top
    focus_rows = range(first_row_of(rows, focus), _row_after(rows, focus))
    loop_lines = loops_around(source.text, focus)  # Each loop's first line, the outermost first.
    wanted_rows = focus_rows
    if loop_lines:
        loop_end = _row_after(rows, _last_line_of_block(source.text, loop_lines[0]))
        wanted_rows = range(first_row_of(rows, loop_lines[0]), max(loop_end, focus_rows.stop))
    is_in_view = default_top <= wanted_rows.start and wanted_rows.stop <= default_top + view_rows
    if is_in_view:
        return default_top
    if loop_lines:
        pinned_count = len(loop_lines)  # Leave room to pin the first line of each loop.
        return _top_row_within_loop(wanted_rows, focus_rows, pinned_count, view_rows)
    # Scroll by half a view at a time, but always far enough to show the focus's last row.
    return max(_top_row_by_half_views(focus_rows, view_rows), focus_rows.stop - view_rows)


def _top_row_within_loop(loop: range, focus: range, pinned_count: int, view_rows: int) -> int:
    loop_at_bottom = loop.stop + 1 - view_rows  # One more row shows that the loop ends there.
    if len(loop) <= view_rows:
        return min(loop.start, loop_at_bottom)
    if focus.stop - loop.start < view_rows:  # The loop fits as far as the focus.
        return loop.start
    usual_start = _top_row_by_half_views(focus, view_rows)
    start = min(usual_start, focus.start - pinned_count, loop_at_bottom)
    return max(start, focus.stop - view_rows)  # The end of the focus must be in view.


def _top_row_by_half_views(focus: range, view_rows: int) -> int:
    """Put the focus a quarter of the way down, rounded so that the code seldom has to move."""
    half = max(1, view_rows // 2)
    return (focus.start - view_rows // 4) // half * half


def rows_on_show(
    rows: list[ListingRow], source: Source, first: int, view_rows: int
) -> tuple[list[ListingRow], int]:
    """Return the rows to show from index `first`, and how many at their top are pinned.

    A pinned row takes the place of the row that would have been there, but never hides the focus.
    """
    shown = rows[first : first + view_rows]
    focus = line_in_focus(source)
    if focus is None:
        return shown, 0
    focus_row = first_row_of(rows, focus)
    if not first <= focus_row < first + view_rows:  # The user has scrolled away from the focus.
        return shown, 0
    pinned_count = 0
    for loop_line in loops_around(source.text, focus):  # From the outermost loop inwards.
        top_visible_row = first + pinned_count  # The next pinned row would cover this row.
        if top_visible_row == focus_row:
            break
        loop_row = first_row_of(rows, loop_line)
        if loop_row < top_visible_row:  # The loop starts above the view, or under a pinned row.
            shown[pinned_count] = rows[loop_row]
            pinned_count += 1
    return shown, pinned_count
