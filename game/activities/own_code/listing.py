"""Fits a user's source into rows, with its real indents, and chooses which of them to show."""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache
from typing import NamedTuple

from game.activities.own_code.blocks import Source
from game.picture.ruler import columns_of, indent_of

TAB = 4
MOST_ROWS_A_LINE = 4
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
    deepest = width * 2 // 3
    start = indent_of(line)
    indent = min(start, deepest)
    hanging = min(start + HANGING_INDENT, deepest)
    rows: list[ListingRow] = []
    while len(rows) < MOST_ROWS_A_LINE:
        stop = start + fitting(line[start:], width - indent)
        rows.append(ListingRow(number, indent, start, stop, is_first=not rows))
        if stop == len(line):
            return rows
        start = stop + indent_of(line[stop:])
        indent = hanging
    rows[-1] = rows[-1]._replace(stop=rows[-1].stop - 1, is_cut=True)
    return rows


def fitting(text: str, width: int) -> int:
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
    kept = value[: fitting(value, max(1, width - 2))]
    if " " in kept and not kept.endswith(","):
        kept = kept.rpartition(" ")[0]
    return f"{kept} …" if kept.endswith(",") else f"{kept}…"


def loops_around(text: str, line: int) -> list[int]:
    """Return the first line of each loop that holds this line, outermost first, by the indents."""
    lines = lines_of(text)
    loops = []
    inside = float("inf")
    for number in range(min(line, len(lines)), 0, -1):
        code = lines[number - 1]
        if not _NO_CODE.match(code) and indent_of(code) < inside:
            inside = indent_of(code)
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
    if source.fault:
        return source.fault
    return source.lit[0] if source.lit else None


def row_to_start_at(rows: list[ListingRow], source: Source, room: int) -> int:
    """Return the first row to show, where there is `room` for so many rows.

    The line in focus is shown with all of its loop if that fits, and moves little between steps.
    """
    usual = first_row_of(rows, source.start)
    focus = line_in_focus(source)
    if focus is None:
        return usual
    focus_top = first_row_of(rows, focus)
    focus_end = _row_after(rows, focus)

    loops = loops_around(source.text, focus)
    top = focus_top
    end = focus_end
    if loops:
        top = first_row_of(rows, loops[0])
        end = max(end, _row_after(rows, _last_line_of_block(source.text, loops[0])))
    if usual <= top and end <= usual + room:
        return usual
    if loops and end - top <= room:
        return min(top, end + 1 - room)  # One more row shows where the loop ends.
    if loops and focus_end - top < room:
        return top

    # It goes by half pages, and leaves room for the loops' own lines to be pinned at the top.
    half = max(1, room // 2)
    paged = (focus_top - room // 4) // half * half
    first = min(paged, focus_top - len(loops))
    if loops:
        first = min(first, end + 1 - room)
    return max(first, focus_end - room)


def rows_on_show(
    rows: list[ListingRow], source: Source, first: int, room: int
) -> tuple[list[ListingRow], int]:
    """Return the rows, and how many at the top are pinned: loops that began above `first`."""
    shown = rows[first : first + room]
    focus = line_in_focus(source)
    if focus is None or not first <= first_row_of(rows, focus) < first + room:
        return shown, 0
    pinned = 0
    for loop in loops_around(source.text, focus):
        is_above = first_row_of(rows, loop) < first + pinned
        covers_focus = first + pinned >= first_row_of(rows, focus)
        if is_above and not covers_focus:
            shown[pinned] = rows[first_row_of(rows, loop)]
            pinned += 1
    return shown, pinned
