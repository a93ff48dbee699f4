"""Draws a method's listing in colour, with one line lit. That line is always in view."""

import math
from functools import partial

from pygame import Rect

from game.methods import Listing
from game.picture.fonts import Face, Font
from game.picture.listing import code_line, part_of, tokens_of
from game.picture.ruler import CODE_WIDTH
from game.picture.shapes import Area, Box, Shape
from game.picture.stamps import disc, icon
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
MAIN_LOOP_ENDS = ("append(nxt", "append((", "put(nxt", "table[r, c] =")


def code(widgets: Widgets, block: Code, width: int) -> BlockLayout:
    canvas = widgets.canvas
    line_count = len(block.listing.lines)
    font_size = canvas.px(FONT_SIZE)
    padding = 2 * canvas.px(PADDING)
    least = math.ceil(font_size * TIGHT_PITCH) * min(line_count, FEWEST_LINES) + padding
    most = round(font_size * LOOSE_PITCH) * line_count + padding

    def draw(rect: Rect) -> None:
        lit, ran = _lines_so_far(block, widgets.window.step_share)
        shapes = partial(listing_shapes, canvas.style, Area(*rect), block.listing, lit, ran)
        canvas.draw_slow((*rect, block.listing, lit, ran), shapes)

    return BlockLayout(least, draw, most - least)


def _lines_so_far(block: Code, share: float) -> tuple[int | None, frozenset[int]]:
    """Return the line to light, and those that have run. A step by square sweeps through them."""
    if share >= 1 or not block.ran:
        return block.lit, frozenset(block.ran)
    place = line_reached(share, len(block.ran))
    return block.ran[place], frozenset(block.ran[:place])


def listing_shapes(
    style: Style, area: Area, listing: Listing, lit: int | None, ran: frozenset[int]
) -> list[Shape]:
    theme = style.theme
    inner = area.grown(-style.px(PADDING))
    text_left = inner.x + style.px(GUTTER)
    font, halves_indents = _font_to_fit(style, listing, inner.right - text_left)
    room = max(1, int(inner.h // math.ceil(font.size * TIGHT_PITCH)))
    shown = _lines_to_show(listing, lit, room)
    pitch = min(int(inner.h // len(shown)), round(font.size * LOOSE_PITCH))
    top = inner.y + (inner.h - pitch * len(shown)) // 2
    tokens = tokens_of("\n".join(listing.lines))

    shapes: list[Shape] = [Box(area, mix(theme.code, theme.panel, 0.6), style.px(10), theme.line)]
    for place, number in enumerate(shown):
        row = Area(inner.x, top + place * pitch, inner.w, pitch)
        gutter = inner.x + style.px(GUTTER) / 2, row.centre[1]
        if number == lit:
            shapes.append(Box(row, theme.lit, style.px(5), theme.frontier_edge, style.px(1.5)))
        elif number in listing.changed:
            shapes.append(Box(row, theme.mistake_wash, style.px(5)))
        if number in listing.changed:
            shapes.append(icon("play", style.px(11), theme.mistake).at(gutter))
        elif number in ran and number != lit:
            shapes.append(disc(style.px(5), theme.frontier_edge).at(gutter))
        skipped = _indent_of(listing.lines[number]) // 2 if halves_indents else 0
        shapes += code_line(style, part_of(tokens[number], skipped), (text_left, gutter[1]), font)
    if len(shown) < len(listing.lines):
        shapes += _scroll_mark(style, area, shown, len(listing.lines))
    return shapes


def _indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def _font_to_fit(style: Style, listing: Listing, width: float) -> tuple[Font, bool]:
    """Return the font, and whether indents are halved, which is better than a smaller font."""
    font = style.font(FONT_SIZE, Face.CODE)
    if max(map(len, listing.lines)) * font.size * CODE_WIDTH <= width:
        return font, False
    longest = max(len(line) - _indent_of(line) // 2 for line in listing.lines)
    size = int(width / (longest * CODE_WIDTH))
    return Font(Face.CODE, max(4, min(size, font.size))), True


def _lines_to_show(listing: Listing, lit: int | None, room: int) -> range:
    """Show the main loop, so that the view seldom shifts, and shift it only for the lit line."""
    count = len(listing.lines)
    if count <= room:
        return range(count)
    loop_end = max(listing.containing(*MAIN_LOOP_ENDS), default=count - 1)
    first = max(0, loop_end + 1 - room)
    if lit is None:
        first = 0
    elif lit < first:
        first = max(0, lit - room // 2)
    elif lit >= first + room:
        first = count - room if lit >= count - room else lit + 1 - room
    return range(first, first + room)


def _scroll_mark(style: Style, area: Area, shown: range, count: int) -> list[Shape]:
    """A thin bar at the right says which part of the listing this is."""
    track = Area(area.right - style.px(4), area.y + style.px(8), style.px(3), area.h - style.px(16))
    part = track._replace(y=track.y + track.h * shown.start / count, h=track.h * len(shown) / count)
    theme = style.theme
    return [Box(track, theme.well), Box(part, mix(theme.quiet, theme.code, 0.3))]
