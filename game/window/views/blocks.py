"""The panel's simple blocks: sentences, buttons, tables, counts and the chart of layers."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import Rect

from game.picture.fonts import Face
from game.picture.shades import layer_colour
from game.picture.shapes import CENTRE, RIGHT
from game.picture.style import Colour, ink_of, rows_of, wash_of
from game.runs.report import (
    Buttons,
    Chart,
    Comparison,
    News,
    Progress,
    Reasons,
    Row,
    Sentence,
    Tally,
    Tone,
    round_step,
)
from game.window.drawing.canvas import Canvas
from game.window.drawing.text import shortened, shrunk_to_fit, width_of, wrapped
from game.window.views.widgets import GAP, HEIGHT, Widgets

CAPTION = 27  # The line that names a block is this high.
BAR_ROW, BAR = 42, 10  # These are the heights of a count with its bar, and of the bar.
LEAST_CHART = 104
LABELS = 22  # This is the height of the numbers above a chart's bars, and of those below.


class BlockLayout(NamedTuple):
    """A block says how much height it needs before the panel tells it where to go."""

    least: int
    draw: Callable[[Rect], object]
    stretch: int = 0  # It can put this much more to use.


def draw_caption(canvas: Canvas, text: str, rect: Rect) -> Rect:
    """Write at the top of `rect`, and return the rest of it."""
    font = shrunk_to_fit(text, canvas.font(16, Face.SEMIBOLD), rect.w)
    canvas.text(text, (rect.x, rect.y + canvas.px(10)), font, canvas.theme.quiet)
    return Rect(rect.x, rect.y + canvas.px(CAPTION), rect.w, rect.h - canvas.px(CAPTION))


def sentence(widgets: Widgets, block: Sentence, width: int) -> BlockLayout:
    canvas = widgets.canvas
    font = canvas.font({Tone.QUIET: 18, Tone.MISTAKE: 17}.get(block.tone, 20))
    lines, ink = wrapped(block.text, font, width), ink_of(canvas.theme, block.tone)
    return BlockLayout(
        len(lines) * font.line_height, lambda rect: canvas.lines(lines, rect.topleft, font, ink)
    )


def news(widgets: Widgets, block: News, width: int) -> BlockLayout:
    canvas = widgets.canvas
    font = canvas.font(20, Face.MEDIUM)
    one_line = shrunk_to_fit(block.text, font, width)
    if one_line.size >= font.size * 0.85:  # rather that than shift what is below it
        font = one_line
    lines = wrapped(block.text, font, width)
    height = max(len(lines), block.least_lines) * canvas.font(20).line_height
    return BlockLayout(
        height, lambda rect: canvas.lines(lines, rect.topleft, font, canvas.theme.text)
    )


def progress(widgets: Widgets, block: Progress, width: int) -> BlockLayout:
    canvas = widgets.canvas

    def draw(rect: Rect) -> None:
        canvas.box(rect, canvas.theme.well, 4)
        canvas.box(Rect(rect.topleft, (rect.w * block.share, rect.h)), canvas.theme.accent, 4)

    return BlockLayout(canvas.px(8), draw)


def tally(widgets: Widgets, block: Tally, width: int) -> BlockLayout:
    """Bars on one scale go one above the other. Others share a row, if it is wide enough."""
    canvas, theme, px = widgets.canvas, widgets.canvas.theme, widgets.canvas.px
    across = 1 if block.caption or width < px(480) else len(block.bars)
    pitch = (width + px(20)) // across
    length, top = pitch - px(20), px(CAPTION) if block.caption else 0
    widest = max((f"{bar.label}  {bar.full:,}{bar.suffix}" for bar in block.bars), key=len)
    font = canvas.font(18, Face.SEMIBOLD)
    font = font if block.caption else shrunk_to_fit(widest, font, length - px(12))

    def draw(rect: Rect) -> None:
        draw_caption(canvas, block.caption, rect)
        for number, (label, amount, full, suffix) in enumerate(block.bars):
            row, place = divmod(number, across)
            x, y = rect.x + place * pitch, rect.y + top + row * px(BAR_ROW)
            figure = f"{amount:,}{suffix}"
            label = shortened(label, font, length - width_of(figure, font) - px(6))
            canvas.text(label, (x, y + px(10)), font, theme.text)
            canvas.text(figure, (x + length, y + px(10)), font, theme.text, RIGHT)
            track = Rect(x, y + px(24), length, px(BAR))
            canvas.box(track, theme.well, 4)
            if amount:
                track.w = max(px(4), length * amount // full)
                canvas.box(track, theme.accent, 4)

    return BlockLayout(top + px(BAR_ROW) * len(block.bars) // across - px(6), draw)


def buttons(widgets: Widgets, block: Buttons, width: int, ink: Colour | None = None) -> BlockLayout:
    """Lay out a caption with its usable buttons: at its right, or else under it."""
    canvas, window = widgets.canvas, widgets.window
    actions = {name: window.actions[name] for name in block.actions}
    actions = {name: action for name, action in actions.items() if not action.why_not(window)}
    font = shrunk_to_fit(block.caption, canvas.font(16, Face.SEMIBOLD), width)
    # Larger text is for the words. Buttons stay the size of those in the bars, and in their place.
    widgets = widgets.scaled(min(canvas.scale, widgets.window.layout.bar_scale))
    row_width = widgets.row_width(actions)
    row_height = widgets.canvas.px(HEIGHT) if actions else canvas.px(22)
    beside = width_of(block.caption, font) + canvas.px(10) + row_width <= width
    above = 0 if beside or not actions else canvas.px(26)
    items, gap = list(actions.items()), widgets.canvas.px(GAP)
    rows = rows_of([widgets.width(action) for action in actions.values()], width, gap)

    def draw(rect: Rect) -> None:
        middle = rect.y + (above or row_height) // 2
        canvas.text(block.caption, (rect.x, middle), font, ink or canvas.theme.quiet)
        left = rect.right - row_width if beside and block.caption else rect.x
        primary = any(action.is_primary for _, action in items[:1])
        for number, row in enumerate(rows):
            middle = rect.y + above + number * (row_height + gap) + row_height // 2
            widgets.row(left, middle, dict(items[n] for n in row), primary and number == 0)

    return BlockLayout(above + max(1, len(rows)) * (row_height + gap) - gap, draw)


def subjects_width(canvas: Canvas, rows: Sequence[Row], size: float) -> int:
    return max(width_of(row.subject, canvas.font(size, Face.CODE)) for row in rows) + canvas.px(20)


def draw_rows(canvas: Canvas, rows: Sequence[Row], rect: Rect, pitch: int, size: float) -> None:
    theme, indent = canvas.theme, subjects_width(canvas, rows, size)
    for number, (subject, verdict, tone) in enumerate(rows):
        line = Rect(rect.x, rect.y + number * pitch, rect.w, pitch - canvas.px(3))
        if wash := wash_of(theme, tone):
            canvas.box(line, wash, 7)
        ink = theme.quiet if tone is Tone.QUIET else theme.text
        canvas.text(
            subject, (line.x + canvas.px(6), line.centery), canvas.font(size, Face.CODE), ink
        )
        font = canvas.font(size, Face.SEMIBOLD if wash else Face.REGULAR)
        font = shrunk_to_fit(verdict, font, rect.w - indent - canvas.px(4))
        canvas.text(verdict, (line.x + indent, line.centery), font, ink_of(theme, tone))


def reasons(widgets: Widgets, block: Reasons, width: int) -> BlockLayout:
    canvas, pitch = widgets.canvas, widgets.canvas.px(34)
    return BlockLayout(
        pitch * len(block.rows), lambda rect: draw_rows(canvas, block.rows, rect, pitch, 19)
    )


def comparison(widgets: Widgets, block: Comparison, width: int) -> BlockLayout:
    canvas, theme, px = widgets.canvas, widgets.canvas.theme, widgets.canvas.px
    column = min(px(120), width // (2 * (len(block.rows[0]) - 1)))

    def draw(rect: Rect) -> None:
        y = rect.y
        for number, (name, *cells) in enumerate(block.rows):
            line = Rect(rect.x, y, rect.w, px(32 if number else 22))
            font = canvas.font(19 if number else 15, Face.SEMIBOLD)
            ink = theme.text if number else theme.quiet
            if number == 1:
                canvas.box(line, theme.mistake_wash if block.mistaken else theme.accent_wash, 7)
                ink = theme.mistake if block.mistaken else theme.accent
            name_font = shrunk_to_fit(name, font, rect.w - column * len(cells) - px(20))
            canvas.text(name, (line.x + px(10), line.centery), name_font, ink)
            for place, cell in enumerate(reversed(cells)):
                canvas.text(
                    cell, (line.right - px(10) - place * column, line.centery), font, ink, RIGHT
                )
            y = line.bottom

    return BlockLayout(px(22) + px(32) * (len(block.rows) - 1), draw)


def chart(widgets: Widgets, block: Chart, width: int) -> BlockLayout:
    canvas = widgets.canvas

    def draw(rect: Rect) -> None:
        sampled = f" (the largest of each {block.step:,})" if block.step > 1 else ""
        above = min(max(0, rect.h - canvas.px(LEAST_CHART)) // 8, canvas.px(16))
        rect = Rect(rect.x, rect.y + above, rect.w, rect.h - above)
        rect = draw_caption(canvas, f"Squares in each layer{sampled}", rect)
        area = rect.inflate(0, -2 * canvas.px(LABELS))
        look = canvas.style, *area, block.typical_depth, *block.depths, *block.sizes
        canvas.surface.part(look, lambda: _draw_bars(canvas, block, area))

    return BlockLayout(canvas.px(LEAST_CHART), draw, canvas.px(360))


def _draw_bars(canvas: Canvas, block: Chart, area: Rect) -> None:
    theme, narrow, least = canvas.theme, canvas.px(10), canvas.px(2)
    # Room is kept for a usual search, so the bars don't tell how many layers are to come.
    pitch = area.w / max(len(block.sizes), min(block.typical_depth // block.step, 100) - 1)
    top, bars = max(*block.sizes, 6), []
    for place, (depth, size) in enumerate(zip(block.depths, block.sizes, strict=True)):
        left, right = round(area.x + place * pitch), round(area.x + (place + 1) * pitch)
        height = max(least, area.h * size // top)
        bars.append(Rect(left, area.bottom - height, right - left - int(pitch * 0.16), height))
        if depth == block.depths[-1]:
            canvas.box(bars[-1], theme.frontier, 4, theme.frontier_edge)
        elif pitch > narrow:
            canvas.box(bars[-1], layer_colour(theme, depth, block.typical_depth), 4)
        else:
            canvas.fill(bars[-1], layer_colour(theme, depth, block.typical_depth))
    _label_sizes(canvas, block, bars, area, pitch)
    _label_depths(canvas, block, bars, area, pitch)


def _label_sizes(canvas: Canvas, block: Chart, bars: list[Rect], area: Rect, pitch: float) -> None:
    """Write every bar's size if they fit, or else the tallest's."""
    font, tallest = canvas.font(17, Face.SEMIBOLD), max(block.sizes)
    half = width_of(f"{tallest:,}", font) / 2
    all_fit = 2 * half + canvas.px(4) <= pitch
    prefix = "" if all_fit else "peak "
    half += width_of(prefix, font) / 2
    for place in range(len(bars)) if all_fit else [block.sizes.index(tallest)]:
        x = min(max(bars[place].centerx, area.x + half), area.right - half)
        at = x, bars[place].top - canvas.px(12)
        canvas.text(f"{prefix}{block.sizes[place]:,}", at, font, canvas.theme.text, CENTRE)


def _label_depths(canvas: Canvas, block: Chart, bars: list[Rect], area: Rect, pitch: float) -> None:
    font, px, newest = canvas.font(15), canvas.px, block.depths[-1]
    prefix = "layer " if width_of(f"layer {newest}", font) + px(8) <= pitch else ""
    widest = width_of(prefix + "0" * len(f"{newest:,}"), font) + px(8)
    every = math.lcm(block.step, round_step(widest / pitch * block.step))
    for depth, bar in zip(block.depths, bars, strict=True):
        if depth % every == 0 and bar.centerx + widest / 2 <= area.right + px(12):
            at = bar.centerx, area.bottom + px(14)
            canvas.text(f"{prefix}{depth:,}", at, font, canvas.theme.quiet, CENTRE)
