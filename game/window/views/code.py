"""Draws a method's listing in colour, with the current line highlighted.

The current line is always in view. The gutter is the narrow strip at the left of the lines.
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
MIN_LINE_SPACING = 1.16  # in font sizes
MAX_LINE_SPACING = 1.55
MIN_LINES_SHOWN = 3
GUTTER = 15
PADDING = 4


def code(widgets: Widgets, block: Code, width: int) -> BlockLayout:
    """Lay out a listing. It needs room for a few lines, and stretches to show them all."""
    canvas = widgets.canvas
    line_count = len(block.listing.lines)
    font_size = canvas.px(FONT_SIZE)
    padding = 2 * canvas.px(PADDING)
    min_height = (
        math.ceil(font_size * MIN_LINE_SPACING) * min(line_count, MIN_LINES_SHOWN) + padding
    )
    max_height = round(font_size * MAX_LINE_SPACING) * line_count + padding

    def draw(rect: Rect) -> None:
        # While a step is animated, the highlight moves through the lines that the step runs.
        current, lines_run = _lines_so_far(block, widgets.window.step_progress)
        area = Area(*rect)
        view = _lines_in_view(canvas.style, area, block.listing, current)
        canvas.draw(_background_shapes(canvas.style, area, view, current, lines_run))
        canvas.draw(_text_shapes(canvas.style, view))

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
    inner = area.grown(-style.px(PADDING))
    font, halves_indents = _font_to_fit(style, listing, inner.w - style.px(GUTTER))
    max_lines = max(1, int(inner.h // math.ceil(font.size * MIN_LINE_SPACING)))
    shown = _lines_to_show(listing, current, max_lines)
    pitch = min(int(inner.h // len(shown)), round(font.size * MAX_LINE_SPACING))
    top = inner.y + (inner.h - pitch * len(shown)) // 2
    return _LinesInView(listing, shown, Area(inner.x, top, inner.w, pitch), font, halves_indents)


def _background_shapes(
    style: Style, area: Area, view: _LinesInView, current: int | None, lines_run: frozenset[int]
) -> Iterator[Shape]:
    """Yield what is behind the text: the current line's highlight, and a dot by each line run.

    A line that differs from the plain BFS has a pale background, and an arrow points at it.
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
def _text_shapes(style: Style, view: _LinesInView) -> list[Shape]:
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


def _lines_to_show(listing: Listing, current: int | None, max_lines: int) -> range:
    """Return which lines to show when only `max_lines` of them fit.

    The usual view ends at the last line of the main loop, so that it seldom needs to scroll.
    It moves only if the `current` line is outside it.
    """
    count = len(listing.lines)
    if count <= max_lines:
        return range(count)
    if current is None:
        return range(max_lines)
    usual_first = max(0, listing.main_loop_end - max_lines)
    if usual_first <= current < usual_first + max_lines:
        first = usual_first
    elif current < usual_first:  # Put the current line in the middle.
        first = max(0, current - max_lines // 2)
    elif current >= count - max_lines:  # It is near the end, so show the last lines.
        first = count - max_lines
    else:  # Put the current line at the bottom.
        first = current + 1 - max_lines
    return range(first, first + max_lines)


def _scroll_bar(style: Style, area: Area, shown: range, count: int) -> list[Shape]:
    track = Area(area.right - style.px(4), area.y + style.px(8), style.px(3), area.h - style.px(16))
    thumb_top = track.y + track.h * shown.start / count
    thumb = track._replace(y=thumb_top, h=track.h * len(shown) / count)
    theme = style.theme
    return [Box(track, theme.sunken), Box(thumb, mix(theme.quiet, theme.code, 0.3))]
