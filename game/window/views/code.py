"""Draws a method's listing, with its active lines lit and the squares that they looked at."""

from dataclasses import replace

from pygame import Rect

from game.picture.fonts import Face, Font
from game.runs.report import Code
from game.window.drawing.canvas import Canvas
from game.window.drawing.sprites import icon
from game.window.drawing.text import shrunk_to_fit, width_of
from game.window.views.blocks import CAPTION, BlockLayout, draw_caption, draw_rows, subjects_width
from game.window.views.widgets import Widgets

FEWEST_LINES = 6
TIGHT, LOOSE = 18, 25  # These are the least and the most from one line to the next.
ROW_SIZE = 16


def code(widgets: Widgets, block: Code, width: int) -> BlockLayout:
    canvas, px = widgets.canvas, widgets.canvas.px
    is_large = widgets.window.settings.text_size > 100 or widgets.window.is_presenting
    if is_large and not _fits_beside_rows(canvas, block, width):
        block = replace(block, rows=())  # The tags on the board say the same.
    lines = len(block.listing.lines)
    fewest = min(lines, FEWEST_LINES)
    least = max(px(TIGHT) * fewest + px(10), px(24) * len(block.rows))

    def draw(rect: Rect) -> None:
        if block.rows:
            left = Rect(rect.topleft, (_rows_width(canvas, block), rect.h))
            rows = draw_caption(canvas, block.caption, left)
            draw_rows(canvas, block.rows, rows, min(px(33), rows.h // len(block.rows)), ROW_SIZE)
            rect = Rect(left.right + px(12), rect.y, rect.w - left.w - px(12), rect.h)
        _draw_listing(canvas, block, rect)

    return BlockLayout(px(CAPTION) + least, draw, max(0, px(LOOSE) * lines + px(10) - least))


def _lines_of(block: Code) -> list[str]:
    """Return the lines with half the indent, which leaves room for a larger font."""
    return [line[(len(line) - len(line.lstrip())) // 2 :] for line in block.listing.lines]


def _rows_width(canvas: Canvas, block: Code) -> int:
    verdicts = width_of("off board", canvas.font(ROW_SIZE, Face.SEMIBOLD)) + canvas.px(8)
    return subjects_width(canvas, block.rows, ROW_SIZE) + verdicts


def _fits_beside_rows(canvas: Canvas, block: Code, width: int) -> bool:
    longest = width_of(max(_lines_of(block), key=len), canvas.font(TIGHT * 0.8, Face.CODE))
    return not block.rows or _rows_width(canvas, block) + canvas.px(36) + longest <= width


def _draw_listing(canvas: Canvas, block: Code, rect: Rect) -> None:
    px, theme = canvas.px, canvas.theme
    lines = _lines_of(block)
    room, changed = rect.h - px(CAPTION) - px(10), block.listing.changed
    shown = _lines_to_show(len(lines), block.lit, changed, max(1, room // px(TIGHT)))
    part = f", lines {shown.start + 1} to {shown.stop} of {len(lines)}"
    rect = draw_caption(canvas, "Code" + (part if len(shown) < len(lines) else ""), rect)
    pitch = room // len(shown)
    font = Font(Face.CODE, min(px(17), round(pitch * 0.8)))
    font = shrunk_to_fit(max(lines, key=len), font, rect.w - px(24))
    pitch = min(pitch, round(font.size * 1.7))
    canvas.box(rect, theme.code, 10)
    for place, number in enumerate(shown):
        line = Rect(
            rect.x + px(4),
            rect.centery - len(shown) * pitch // 2 + place * pitch,
            rect.w - px(8),
            pitch,
        )
        if number in block.lit:
            canvas.fill(line, theme.lit)
            canvas.fill(Rect(line.right - px(3), line.y, px(3), line.h), theme.frontier_edge)
        if number in changed:
            canvas.put(icon("play", px(11), theme.mistake), (line.x + px(5), line.centery))
        ink = theme.mistake if number in changed else theme.text
        canvas.text(lines[number], (line.x + px(12), line.centery), font, ink)


def _lines_to_show(count: int, lit: frozenset[int], changed: frozenset[int], room: int) -> range:
    """Return all of them if they fit, or else a stretch with the lit ones in its middle."""
    if count <= room:
        return range(count)
    if changed and max(lit | changed) - min(lit | changed) < room:
        lit |= changed
    middle = (min(lit, default=0) + max(lit, default=0) + 1) / 2
    first = min(max(round(middle - room / 2), 0), count - room)
    # Where they don't all fit, the last stay: the board shows what those did.
    first = max(first, max(lit, default=0) + 1 - room)
    return range(first, first + room)
