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
    Sentence,
    Tally,
    Tone,
    round_step,
)
from game.window.drawing.canvas import Canvas
from game.window.drawing.text import shortened, shrunk_to_fit, width_of, wrapped
from game.window.views.widgets import BUTTON_HEIGHT, GAP, Widgets

# Heights.
CAPTION = 27  # the line that names a block
BAR_ROW = 42  # a count with its bar
BAR = 10
LEAST_CHART = 104
TALLEST_CHART = 190
LABELS = 22  # the numbers above a chart's bars, and those below

SENTENCE_SIZES = {Tone.QUIET: 18, Tone.MISTAKE: 17}


class BlockLayout(NamedTuple):
    """A block says how much height it needs before the panel tells it where to go."""

    least: int
    draw: Callable[[Rect], object]
    stretch: int = 0  # how much more height it can put to use


def draw_caption(canvas: Canvas, text: str, rect: Rect) -> Rect:
    """Write at the top of `rect`, and return the rest of it."""
    font = shrunk_to_fit(text, canvas.font(16, Face.SEMIBOLD), rect.w)
    canvas.text(text, (rect.x, rect.y + canvas.px(10)), font, canvas.theme.quiet)
    return Rect(rect.x, rect.y + canvas.px(CAPTION), rect.w, rect.h - canvas.px(CAPTION))


def sentence(widgets: Widgets, block: Sentence, width: int) -> BlockLayout:
    canvas = widgets.canvas
    font = canvas.font(SENTENCE_SIZES.get(block.tone, 20))
    lines = wrapped(block.text, font, width)
    ink = ink_of(canvas.theme, block.tone)

    def draw(rect: Rect) -> None:
        canvas.lines(lines, rect.topleft, font, ink)

    return BlockLayout(len(lines) * font.line_height, draw)


def news(widgets: Widgets, block: News, width: int) -> BlockLayout:
    canvas = widgets.canvas
    font = canvas.font(20, Face.MEDIUM)
    lines = wrapped(block.text, font, width)

    def draw(rect: Rect) -> None:
        canvas.lines(lines, rect.topleft, font, canvas.theme.text)

    return BlockLayout(max(len(lines), block.least_lines) * font.line_height, draw)


def progress(widgets: Widgets, block: Progress, width: int) -> BlockLayout:
    canvas = widgets.canvas

    def draw(rect: Rect) -> None:
        canvas.box(rect, canvas.theme.well, 4)
        canvas.box(Rect(rect.topleft, (rect.w * block.share, rect.h)), canvas.theme.accent, 4)

    return BlockLayout(canvas.px(8), draw)


def tally(widgets: Widgets, block: Tally, width: int) -> BlockLayout:
    """Bars on one scale go one above the other. Others share a row, if it is wide enough."""
    canvas = widgets.canvas
    theme = canvas.theme
    px = canvas.px
    on_one_scale = bool(block.caption)
    across = 1 if on_one_scale or width < px(480) else len(block.bars)
    pitch = (width + px(20)) // across
    length = pitch - px(20)
    font = canvas.font(18, Face.SEMIBOLD)
    if on_one_scale:
        top = px(CAPTION)
    else:
        top = 0
        widest = max((f"{bar.label}  {bar.full:,}{bar.suffix}" for bar in block.bars), key=len)
        font = shrunk_to_fit(widest, font, length - px(12))

    def draw(rect: Rect) -> None:
        draw_caption(canvas, block.caption, rect)
        for number, (label, amount, full, suffix) in enumerate(block.bars):
            row, place = divmod(number, across)
            x = rect.x + place * pitch
            y = rect.y + top + row * px(BAR_ROW)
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
    canvas = widgets.canvas
    window = widgets.window
    named = [(name, window.actions[name]) for name in block.actions]
    usable = [(name, action) for name, action in named if not action.why_not(window)]
    font = shrunk_to_fit(block.caption, canvas.font(16, Face.SEMIBOLD), width)
    # Larger text is for the words. Buttons stay the size of those in the bars, and in their place.
    widgets = widgets.scaled(min(canvas.scale, window.layout.bar_scale))
    gap = widgets.canvas.px(GAP)
    rows = rows_of([widgets.width(action) for _, action in usable], width, gap)
    row_width = widgets.row_width(dict(usable))
    row_height = widgets.canvas.px(BUTTON_HEIGHT) if usable else canvas.px(22)
    fit_beside = width_of(block.caption, font) + canvas.px(10) + row_width <= width
    above = canvas.px(26) if usable and not fit_beside else 0  # the caption's own row

    def draw(rect: Rect) -> None:
        caption_middle = rect.y + (above or row_height) // 2
        canvas.text(block.caption, (rect.x, caption_middle), font, ink or canvas.theme.quiet)
        left = rect.right - row_width if fit_beside and block.caption else rect.x
        for number, row in enumerate(rows):
            middle = rect.y + above + number * (row_height + gap) + row_height // 2
            primary = number == 0 and usable[0][1].is_primary
            widgets.row(left, middle, dict(usable[index] for index in row), primary)

    return BlockLayout(above + max(1, len(rows)) * (row_height + gap) - gap, draw)


def reasons(widgets: Widgets, block: Reasons, width: int) -> BlockLayout:
    canvas = widgets.canvas
    theme = canvas.theme
    px = canvas.px
    pitch = px(34)
    code_font = canvas.font(19, Face.CODE)

    def draw(rect: Rect) -> None:
        indent = max(width_of(row.subject, code_font) for row in block.rows) + px(20)
        for number, (subject, verdict, tone) in enumerate(block.rows):
            line = Rect(rect.x, rect.y + number * pitch, rect.w, pitch - px(3))
            if wash := wash_of(theme, tone):
                canvas.box(line, wash, 7)
            ink = theme.quiet if tone is Tone.QUIET else theme.text
            canvas.text(subject, (line.x + px(6), line.centery), code_font, ink)
            font = canvas.font(19, Face.SEMIBOLD if wash else Face.REGULAR)
            font = shrunk_to_fit(verdict, font, rect.w - indent - px(4))
            canvas.text(verdict, (line.x + indent, line.centery), font, ink_of(theme, tone))

    return BlockLayout(pitch * len(block.rows), draw)


def comparison(widgets: Widgets, block: Comparison, width: int) -> BlockLayout:
    """A table of headings, the row of the method on show, and the rows to measure it by."""
    canvas = widgets.canvas
    theme = canvas.theme
    px = canvas.px
    headings, own, *others = block.rows
    column = min(px(120), width // (2 * (len(headings) - 1)))

    def write(row: Sequence[str], line: Rect, size: int, ink: Colour) -> None:
        name, *cells = row
        font = canvas.font(size, Face.SEMIBOLD)
        name_font = shrunk_to_fit(name, font, line.w - column * len(cells) - px(20))
        canvas.text(name, (line.x + px(10), line.centery), name_font, ink)
        for place, cell in enumerate(reversed(cells)):
            right = line.right - px(10) - place * column
            canvas.text(cell, (right, line.centery), font, ink, RIGHT)

    def draw(rect: Rect) -> None:
        write(headings, Rect(rect.x, rect.y, rect.w, px(22)), 15, theme.quiet)
        line = Rect(rect.x, rect.y + px(22), rect.w, px(32))
        canvas.box(line, theme.mistake_wash if block.mistaken else theme.accent_wash, 7)
        write(own, line, 19, theme.mistake if block.mistaken else theme.accent)
        for row in others:
            line = line.move(0, line.h)
            write(row, line, 19, theme.text)

    return BlockLayout(px(22) + px(32) * (len(block.rows) - 1), draw)


def chart(widgets: Widgets, block: Chart, width: int) -> BlockLayout:
    canvas = widgets.canvas

    def draw(rect: Rect) -> None:
        sampled = f" (the largest of each {block.step:,})" if block.step > 1 else ""
        height = min(rect.h, canvas.px(TALLEST_CHART))
        rect = Rect(rect.x, rect.bottom - height, rect.w, height)
        rect = draw_caption(canvas, f"Squares in each layer{sampled}", rect)
        area = rect.inflate(0, -2 * canvas.px(LABELS))
        _draw_bars(canvas, block, area)

    # It takes all the spare height, so that it stands still at the bottom of the panel.
    return BlockLayout(canvas.px(LEAST_CHART), draw, stretch=canvas.surface.size[1])


def _draw_bars(canvas: Canvas, block: Chart, area: Rect) -> None:
    theme = canvas.theme
    # Room is kept for a usual search, so the bars don't tell how many layers are to come.
    usual_count = min(block.typical_depth // block.step, 100) - 1
    pitch = area.w / max(len(block.sizes), usual_count)
    bars = _bars_of(block.sizes, area, pitch, least_height=canvas.px(2))
    are_wide = pitch > canvas.px(10)
    for depth, bar in zip(block.depths[:-1], bars[:-1], strict=True):
        colour = layer_colour(theme, depth, block.typical_depth)
        if are_wide:
            canvas.box(bar, colour, 4)
        else:
            canvas.fill(bar, colour)
    canvas.box(bars[-1], theme.frontier, 4, theme.frontier_edge)
    _label_sizes(canvas, block, bars, area, pitch)
    _label_depths(canvas, block, bars, area, pitch)


def _bars_of(sizes: Sequence[int], area: Rect, pitch: float, least_height: int) -> list[Rect]:
    full_size = max(*sizes, 6)
    gap = int(pitch * 0.16)
    bars = []
    for place, size in enumerate(sizes):
        left = round(area.x + place * pitch)
        right = round(area.x + (place + 1) * pitch) - gap
        height = max(least_height, area.h * size // full_size)
        bars.append(Rect(left, area.bottom - height, right - left, height))
    return bars


def _label_sizes(canvas: Canvas, block: Chart, bars: list[Rect], area: Rect, pitch: float) -> None:
    """Write every bar's size if they fit, or else the tallest's."""
    font = canvas.font(17, Face.SEMIBOLD)
    tallest = max(block.sizes)
    widest = width_of(f"{tallest:,}", font)
    if widest + canvas.px(4) <= pitch:
        labels = {place: f"{size:,}" for place, size in enumerate(block.sizes)}
    else:
        labels = {block.sizes.index(tallest): f"peak {tallest:,}"}
        widest += width_of("peak ", font)
    for place, label in labels.items():
        x = min(max(bars[place].centerx, area.x + widest / 2), area.right - widest / 2)
        canvas.text(label, (x, bars[place].top - canvas.px(12)), font, canvas.theme.text, CENTRE)


def _label_depths(canvas: Canvas, block: Chart, bars: list[Rect], area: Rect, pitch: float) -> None:
    px = canvas.px
    font = canvas.font(15)
    newest = block.depths[-1]
    prefix = "layer " if width_of(f"layer {newest}", font) + px(8) <= pitch else ""
    widest = width_of(prefix + "0" * len(f"{newest:,}"), font) + px(8)
    every = math.lcm(block.step, round_step(widest / pitch * block.step))
    for depth, bar in zip(block.depths, bars, strict=True):
        if depth % every == 0 and bar.centerx + widest / 2 <= area.right + px(12):
            at = bar.centerx, area.bottom + px(14)
            canvas.text(f"{prefix}{depth:,}", at, font, canvas.theme.quiet, CENTRE)
