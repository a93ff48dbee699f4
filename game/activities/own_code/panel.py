"""A user's source. It keeps its size: long lines wrap, and a long file scrolls."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from pygame import Rect

from game.core.report import Source
from game.picture.fonts import Face
from game.picture.shapes import RIGHT
from game.picture.style import CODE_WIDTH, columns
from game.window.drawing.text import shortened
from game.window.views.blocks import CAPTION, BlockLayout, draw_caption
from game.window.views.widgets import Widgets, draw_scroll_bar

LIT_LINE = "lit line"  # This goes in `Controls.revealed`, to keep the lit line in view.
SIZE, PITCH = 15, 20
SMALLEST = 12  # pixels
FEWEST_ROWS = 6
MOST_ROWS_A_LINE = 4
TAB = 4


class SourceRow(NamedTuple):
    line: int  # of the file, from 1
    text: str
    is_first: bool


@lru_cache(maxsize=4)
def rows_of_source(text: str, width: int) -> list[SourceRow]:
    """Return the source with half the indent, in rows of up to `width` columns."""
    rows = []
    for number, line in enumerate(text.rstrip().split("\n"), 1):
        line = line.rstrip().expandtabs(TAB)
        rest = line.lstrip()
        indent = min((len(line) - len(rest)) // 2, width // 2)
        for place in range(MOST_ROWS_A_LINE):
            margin = indent + 2 * bool(place)
            cut = _fitting(rest, max(2, width - margin))
            part, rest = rest[:cut], rest[cut:].lstrip()
            if rest and place == MOST_ROWS_A_LINE - 1:
                part = part[:-1] + "…"
            rows.append(SourceRow(number, " " * margin + part, place == 0))
            if not rest:
                break
    return rows


def _fitting(text: str, width: int) -> int:
    """Return how many characters go on this row. It ends at a space or comma, in few brackets."""
    count = min(len(text), width)
    if not text[:count].isascii():
        while sum(map(columns, text[:count])) > width:
            count -= 1
    if count == len(text):
        return count
    depths = [0, *accumulate((char in "([{") - (char in ")]}") for char in text[:count])]
    ends = range(count, max(1, count // 2) - 1, -1)
    breaks = [end for end in ends if text[end] == " " or text[end - 1] == ","]
    return min(breaks, key=depths.__getitem__, default=count)


def source(widgets: Widgets, block: Source, width: int) -> BlockLayout:
    canvas, px, theme = widgets.canvas, widgets.canvas.px, widgets.canvas.theme
    if not block.text.strip():
        return BlockLayout(0, lambda rect: None)
    font = canvas.font(max(SIZE, SMALLEST / canvas.scale), Face.CODE)
    pitch, column = round(font.size * PITCH / SIZE), font.size * CODE_WIDTH
    gutter = round(column * len(str(block.text.count("\n") + 1))) + px(10)
    rows = rows_of_source(block.text, max(8, int((width - gutter - px(16)) / column)))

    def draw(rect: Rect) -> None:
        caption = shortened(block.caption, canvas.font(14, Face.SEMIBOLD), rect.w)
        rect = draw_caption(canvas, caption, rect)
        canvas.box(rect, theme.code, 10)
        room = max(1, (rect.h - px(10)) // pitch)
        first = _scrolled(widgets, rect, _first_row(rows, block, room), len(rows) - room, pitch)
        with canvas.clipped(rect):
            for place, (line, text, is_first) in enumerate(rows[first : first + room]):
                row = Rect(rect.x + px(4), rect.y + px(5) + place * pitch, rect.w - px(8), pitch)
                is_fault = line == block.fault
                if is_fault or line in block.lit:
                    canvas.fill(row, theme.mistake_wash if is_fault else theme.lit)
                    edge = theme.mistake if is_fault else theme.frontier_edge
                    canvas.fill(Rect(row.right - px(3), row.y, px(3), row.h), edge)
                if is_first:
                    at = rect.x + gutter, row.centery
                    canvas.text(str(line), at, font, theme.quiet, RIGHT)
                ink = theme.mistake if is_fault else theme.text
                canvas.text(text, (rect.x + gutter + px(10), row.centery), font, ink)

    least = pitch * min(len(rows), FEWEST_ROWS)
    return BlockLayout(px(CAPTION) + least + px(10), draw, pitch * len(rows) - least)


def _first_row(rows: list[SourceRow], block: Source, room: int) -> int:
    """Return where the view starts by itself: at the function if that shows what is lit."""
    lit = (block.fault,) if block.fault else block.lit
    home = max(0, bisect_left(rows, block.start, key=lambda row: row.line) - 1)
    if not lit:
        return home
    top = bisect_left(rows, min(lit), key=lambda row: row.line)
    end = bisect_right(rows, max(lit), key=lambda row: row.line)
    if end - top > room:  # it called a function far away, so go by where it began
        return bisect_left(rows, lit[0], key=lambda row: row.line)
    if home <= top and end <= home + room:
        return home
    # By half pages, so that a loop's lines stay still while it goes round.
    half = max(1, room // 2)
    paged = ((top + end) // 2 - room // 4) // half * half
    return min(max(paged, end - room), top)


def _scrolled(widgets: Widgets, rect: Rect, first: int, hidden: int, pitch: int) -> int:
    """Return the first row to show. It takes the panel's scrolling, unless the panel needs it."""
    controls, drawn = widgets.window.controls, widgets.drawn
    if hidden <= 0:
        return 0
    if drawn.most_scroll:
        return min(max(first, 0), hidden)
    if controls.revealed != LIT_LINE:
        first = round(controls.scroll / pitch)
    first = min(max(first, 0), hidden)
    drawn.scroll, drawn.most_scroll = first * pitch, hidden * pitch
    draw_scroll_bar(widgets, rect.move(-widgets.canvas.px(6), 0), hidden * pitch, first * pitch)
    return first
