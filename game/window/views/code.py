"""Draws a method's listing in colour, with the current line highlighted.

The current line is always in view. A pitch is the distance from one line to the next.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from game.methods import Listing
from game.picture.fonts import Face, Font
from game.picture.graphics import disc, icon
from game.picture.listing import code_line, part_of, tokens_of
from game.picture.ruler import CODE_WIDTH, indent_of
from game.picture.shapes import Area, Box, Shape
from game.picture.style import Style, mix
from game.runs.report import Code
from game.runs.sweep import line_reached
from game.window.views.blocks import BlockLayout
from game.window.views.widgets import Widgets

FONT_SIZE = 16
TIGHT_PITCH = 1.16  # from one line to the next, in font sizes
LOOSE_PITCH = 1.55
FEWEST_LINES = 3
GUTTER = 15  # at the left, for the marks
PADDING = 4


def code(widgets: Widgets, block: Code, width: int) -> BlockLayout:
    """Lay out a listing. It needs room for a few lines, and stretches to show them all."""
    canvas = widgets.canvas
    line_count = len(block.listing.lines)
    font_size = canvas.px(FONT_SIZE)
    padding = 2 * canvas.px(PADDING)
    min_height = math.ceil(font_size * TIGHT_PITCH) * min(line_count, FEWEST_LINES) + padding
    max_height = round(font_size * LOOSE_PITCH) * line_count + padding

    def draw(rect: Rect) -> None:
        current, lines_run = _lines_so_far(block, widgets.window.step_progress)
        area = Area(*rect)
        view = _lines_in_view(canvas.style, area, block.listing, current)
        canvas.draw(_background(canvas.style, area, view, current, lines_run))
        canvas.draw(_text(canvas.style, view))

    return BlockLayout(min_height, draw, extra_height=max_height - min_height)


def _lines_so_far(block: Code, progress: float) -> tuple[int | None, frozenset[int]]:
    """Return the current line and the lines run so far. `progress` goes from 0 to 1 in a step."""
    if progress >= 1 or not block.lines_run:
        return block.current_line, frozenset(block.lines_run)
    place = line_reached(progress, len(block.lines_run))
    return block.lines_run[place], frozenset(block.lines_run[:place])


class _LinesInView(NamedTuple):
    listing: Listing
    shown: range
    first_row: Area
    font: Font
    halves_indents: bool

    def row_of(self, number: int) -> Area:
        x, y, width, pitch = self.first_row
        return Area(x, y + (number - self.shown.start) * pitch, width, pitch)


@lru_cache(maxsize=64)
def _lines_in_view(style: Style, area: Area, listing: Listing, current: int | None) -> _LinesInView:
    """Choose the font and the lines to show in `area`."""
    inner = area.grown(-style.px(PADDING))
    font, halves_indents = _font_to_fit(style, listing, inner.w - style.px(GUTTER))
    line_room = max(1, int(inner.h // math.ceil(font.size * TIGHT_PITCH)))
    shown = _lines_to_show(listing, current, line_room)
    pitch = min(int(inner.h // len(shown)), round(font.size * LOOSE_PITCH))
    top = inner.y + (inner.h - pitch * len(shown)) // 2
    return _LinesInView(listing, shown, Area(inner.x, top, inner.w, pitch), font, halves_indents)


def _background(
    style: Style, area: Area, view: _LinesInView, current: int | None, lines_run: frozenset[int]
) -> Iterator[Shape]:
    """Yield what is behind the text: the current line's highlight, and a dot by each line run.

    A line that differs from the plain BFS is tinted, and an arrow points at it.
    """
    theme = style.theme
    changed = view.listing.changed
    yield Box(area, mix(theme.code, theme.panel, 0.6), style.px(10), theme.line)
    for number in view.shown:
        row = view.row_of(number)
        gutter = row.x + style.px(GUTTER) / 2, row.y + row.h / 2
        if number == current:
            yield Box(row, theme.highlight, style.px(5), theme.frontier_edge, style.px(1.5))
        elif number in changed:
            yield Box(row, mix(theme.accent_wash, theme.panel, 0.5), style.px(5))
        if number in changed:
            yield icon("play", style.px(11), theme.accent).at(gutter)
        elif number in lines_run and number != current:
            yield disc(style.px(5), theme.frontier_edge).at(gutter)
    if len(view.shown) < len(view.listing.lines):
        yield from _scroll_bar(style, area, view.shown, len(view.listing.lines))


@lru_cache(maxsize=4)  # only the highlight changes from step to step
def _text(style: Style, view: _LinesInView) -> list[Shape]:
    shapes: list[Shape] = []
    lines = view.listing.lines
    tokens = tokens_of("\n".join(lines))
    for number in view.shown:
        row = view.row_of(number)
        skipped = indent_of(lines[number]) // 2 if view.halves_indents else 0
        at = row.x + style.px(GUTTER), row.centre[1]
        shapes += code_line(style, part_of(tokens[number], skipped), at, view.font)
    return shapes


def _font_to_fit(style: Style, listing: Listing, width: float) -> tuple[Font, bool]:
    """Return a font in which the lines fit `width`, and whether indents must be halved too."""
    font = style.font(FONT_SIZE, Face.CODE)
    if max(map(len, listing.lines)) * font.size * CODE_WIDTH <= width:
        return font, False
    longest = max(len(line) - indent_of(line) // 2 for line in listing.lines)
    size = int(width / (longest * CODE_WIDTH))
    return Font(Face.CODE, max(4, min(size, font.size))), True


def _lines_to_show(listing: Listing, current: int | None, line_room: int) -> range:
    """Return which lines to show when only `line_room` of them fit.

    They end with the main loop, so that the view seldom scrolls, unless `current` is elsewhere.
    """
    count = len(listing.lines)
    if count <= line_room:
        return range(count)
    if current is None:
        return range(line_room)
    usual_first = max(0, listing.main_loop_end - line_room)
    if usual_first <= current < usual_first + line_room:
        first = usual_first
    elif current < usual_first:  # Put it in the middle.
        first = max(0, current - line_room // 2)
    elif current >= count - line_room:  # It is near the end, so show the last lines.
        first = count - line_room
    else:  # Put it at the bottom.
        first = current + 1 - line_room
    return range(first, first + line_room)


def _scroll_bar(style: Style, area: Area, shown: range, count: int) -> list[Shape]:
    track = Area(area.right - style.px(4), area.y + style.px(8), style.px(3), area.h - style.px(16))
    thumb_top = track.y + track.h * shown.start / count
    thumb = track._replace(y=thumb_top, h=track.h * len(shown) / count)
    theme = style.theme
    return [Box(track, theme.sunken), Box(thumb, mix(theme.quiet, theme.code, 0.3))]
