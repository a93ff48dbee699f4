"""The panel's simple blocks: sentences, buttons, tables, counts and the chart of layers.

To lay out a block is to return a `BlockLayout`: its least height, and a function that draws it.
`canvas.px` scales a length to the window's size. A tone, such as QUIET, decides a text's colour.
"""

import math
import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import Rect

from game.picture.fonts import Face, Font
from game.picture.shades import layer_colour
from game.picture.shapes import CENTRE, RIGHT
from game.picture.style import Colour, tone_background, tone_colour
from game.runs.report import (
    Bar,
    Buttons,
    Chart,
    Comparison,
    News,
    Progress,
    Reasons,
    Sentence,
    Tally,
    Tone,
    round_up_to_1_2_5,
)
from game.window.action import Action
from game.window.drawing.canvas import Canvas
from game.window.drawing.text import shortened, shrunk_to_fit, width_of, wrapped
from game.window.views.widgets import BUTTON_HEIGHT, GAP, Widgets

CAPTION_HEIGHT = 27  # the line that names a block
BAR_ROW_HEIGHT = 42  # a count with its bar
BAR_HEIGHT = 10
MIN_WIDTH_FOR_BARS_IN_A_ROW = 480
MIN_CHART_HEIGHT = 104
MAX_CHART_HEIGHT = 190
MAX_RESERVED_BARS = 99  # a chart keeps room for no more than this in advance
CHART_LABEL_HEIGHT = 22  # the numbers above a chart's bars, and those below
ALL_SPARE_HEIGHT = sys.maxsize

SENTENCE_SIZES = {Tone.QUIET: 18, Tone.MISTAKE: 17}


class BlockLayout(NamedTuple):
    """The height that a block needs, and a function that draws it in a given rectangle."""

    min_height: int
    draw: Callable[[Rect], object]
    extra_height: int = 0  # how much more height it can put to use


def draw_caption(canvas: Canvas, text: str, rect: Rect) -> Rect:
    """Write at the top of `rect`, and return the rest of it."""
    font = shrunk_to_fit(text, canvas.font(16, Face.SEMIBOLD), rect.w)
    canvas.text(text, (rect.x, rect.y + canvas.px(10)), font, canvas.theme.quiet)
    height = canvas.px(CAPTION_HEIGHT)
    return Rect(rect.x, rect.y + height, rect.w, rect.h - height)


def sentence(widgets: Widgets, block: Sentence, width: int) -> BlockLayout:
    canvas = widgets.canvas
    font = canvas.font(SENTENCE_SIZES.get(block.tone, 20))
    lines = wrapped(block.text, font, width)
    colour = tone_colour(canvas.theme, block.tone)

    def draw(rect: Rect) -> None:
        canvas.lines(lines, rect.topleft, font, colour)

    return BlockLayout(len(lines) * font.line_height, draw)


def news(widgets: Widgets, block: News, width: int) -> BlockLayout:
    canvas = widgets.canvas
    font = canvas.font(20, Face.MEDIUM)
    lines = wrapped(block.text, font, width)

    def draw(rect: Rect) -> None:
        canvas.lines(lines, rect.topleft, font, canvas.theme.text)

    return BlockLayout(max(len(lines), block.min_lines) * font.line_height, draw)


def progress(widgets: Widgets, block: Progress, width: int) -> BlockLayout:
    canvas = widgets.canvas

    def draw(rect: Rect) -> None:
        canvas.box(rect, canvas.theme.sunken, radius=4)
        filled = Rect(rect.topleft, (rect.w * block.share, rect.h))
        canvas.box(filled, canvas.theme.accent, radius=4)

    return BlockLayout(canvas.px(8), draw)


def tally(widgets: Widgets, block: Tally, width: int) -> BlockLayout:
    """Lay out counts, each with a label and a bar.

    If the block has a caption, its bars are meant to be compared, so they go one above the other.
    Otherwise they go side by side, if the panel is wide enough.
    """
    canvas = widgets.canvas
    is_stacked = bool(block.caption) or width < canvas.px(MIN_WIDTH_FOR_BARS_IN_A_ROW)
    columns = 1 if is_stacked else len(block.bars)
    gap = canvas.px(20)
    bar_width = (width + gap) // columns - gap
    row_height = canvas.px(BAR_ROW_HEIGHT)
    caption_height = canvas.px(CAPTION_HEIGHT) if block.caption else 0
    font = canvas.font(18, Face.SEMIBOLD)
    if not block.caption:  # Choose a font that will still fit when the counts are at their largest.
        full_labels = [f"{bar.label}  {bar.full_amount:,}{bar.suffix}" for bar in block.bars]
        font = shrunk_to_fit(max(full_labels, key=len), font, bar_width - canvas.px(12))

    def draw(rect: Rect) -> None:
        draw_caption(canvas, block.caption, rect)
        for number, bar in enumerate(block.bars):
            row, col = divmod(number, columns)
            left = rect.x + col * (bar_width + gap)
            top = rect.y + caption_height + row * row_height
            _draw_count(canvas, bar, Rect(left, top, bar_width, row_height), font)

    rows = len(block.bars) // columns
    return BlockLayout(caption_height + rows * row_height - canvas.px(6), draw)


def _draw_count(canvas: Canvas, bar: Bar, rect: Rect, font: Font) -> None:
    count = f"{bar.amount:,}{bar.suffix}"
    label = shortened(bar.label, font, rect.w - width_of(count, font) - canvas.px(6))
    text_middle = rect.y + canvas.px(10)
    canvas.text(label, (rect.x, text_middle), font, canvas.theme.text)
    canvas.text(count, (rect.right, text_middle), font, canvas.theme.text, RIGHT)
    track = Rect(rect.x, rect.y + canvas.px(24), rect.w, canvas.px(BAR_HEIGHT))
    canvas.box(track, canvas.theme.sunken, radius=4)
    if bar.amount:
        filled_width = max(canvas.px(4), track.w * bar.amount // bar.full_amount)
        canvas.box(Rect(track.topleft, (filled_width, track.h)), canvas.theme.accent, radius=4)


def buttons(
    widgets: Widgets, block: Buttons, width: int, colour: Colour | None = None
) -> BlockLayout:
    """Lay out a caption, and beside or under it the buttons that can be used now."""
    canvas = widgets.canvas
    window = widgets.window
    actions = {str(name): window.actions[name] for name in block.actions}
    usable = {name: action for name, action in actions.items() if action.is_enabled(window)}
    font = shrunk_to_fit(block.caption, canvas.font(16, Face.SEMIBOLD), width)
    # A larger text size enlarges the caption, but the buttons stay the size of those in the bars.
    button_widgets = widgets.scaled(min(canvas.scale, window.layout.bar_scale))
    button_rows = _button_rows(button_widgets, usable, width)
    buttons_width = button_widgets.row_width(usable)
    fit_beside = width_of(block.caption, font) + canvas.px(10) + buttons_width <= width

    if not usable:  # There is only the caption.
        caption_height = canvas.px(22)
        buttons_top = caption_height
    elif fit_beside:
        caption_height = button_widgets.canvas.px(BUTTON_HEIGHT)
        buttons_top = 0
    else:
        caption_height = canvas.px(26)
        buttons_top = caption_height

    def draw(rect: Rect) -> None:
        caption_middle = rect.y + caption_height // 2
        canvas.text(block.caption, (rect.x, caption_middle), font, colour or canvas.theme.quiet)
        left = rect.right - buttons_width if fit_beside and block.caption else rect.x
        button_rows.draw(Rect(left, rect.y + buttons_top, width, button_rows.min_height))

    return BlockLayout(buttons_top + button_rows.min_height, draw)


def _button_rows(widgets: Widgets, actions: dict[str, Action], width: int) -> BlockLayout:
    """Lay out buttons in as many rows as they need. Only the very first can be highlighted."""
    gap = widgets.canvas.px(GAP)
    height = widgets.canvas.px(BUTTON_HEIGHT)
    rows = widgets.split_into_rows(actions, width)

    def draw(rect: Rect) -> None:
        for number, row in enumerate(rows):
            middle = rect.y + number * (height + gap) + height // 2
            first_action, *_ = row.values()
            highlights_first = number == 0 and first_action.is_primary
            widgets.row(rect.x, middle, row, primary=highlights_first)

    return BlockLayout(max(0, len(rows) * (height + gap) - gap), draw)


def reasons(widgets: Widgets, block: Reasons, width: int) -> BlockLayout:
    """Lay out a row for each move, with its square and what the search decided about it."""
    canvas = widgets.canvas
    theme = canvas.theme
    pitch = canvas.px(34)  # from one row to the next
    code_font = canvas.font(19, Face.CODE)

    def draw(rect: Rect) -> None:
        indent = max(width_of(row.subject, code_font) for row in block.rows) + canvas.px(20)
        for number, (subject, verdict, tone) in enumerate(block.rows):  # `subject` is the square.
            line = Rect(rect.x, rect.y + number * pitch, rect.w, pitch - canvas.px(3))
            if background := tone_background(theme, tone):
                canvas.box(line, background, radius=7)
            colour = theme.quiet if tone is Tone.QUIET else theme.text
            canvas.text(subject, (line.x + canvas.px(6), line.centery), code_font, colour)
            font = canvas.font(19, Face.SEMIBOLD if background else Face.REGULAR)
            font = shrunk_to_fit(verdict, font, rect.w - indent - canvas.px(4))
            canvas.text(verdict, (line.x + indent, line.centery), font, tone_colour(theme, tone))

    return BlockLayout(pitch * len(block.rows), draw)


def comparison(widgets: Widgets, block: Comparison, width: int) -> BlockLayout:
    """Lay out a table: the headings, a highlighted row for this method, and the other rows."""
    canvas = widgets.canvas
    theme = canvas.theme
    headings, this_methods_row, *other_rows = block.rows
    heading_font = canvas.font(15, Face.SEMIBOLD)
    row_font = canvas.font(19, Face.SEMIBOLD)
    widths = []
    for heading, *values in zip(*block.rows, strict=True):  # column by column
        widest = max(width_of(value, row_font) for value in values)
        widths.append(max(widest, width_of(heading, heading_font)) + canvas.px(16))
    # The columns stretch or shrink to fill the width. If they shrink, their text shrinks too.
    column_scale = (width - canvas.px(20)) / sum(widths)
    heading_height = canvas.px(22)
    row_height = canvas.px(32)

    def write_row(row: Sequence[str], line: Rect, font: Font, colour: Colour) -> None:
        """Write a row. Its first column is aligned left, and the others are aligned right."""
        font = Font(font.face, max(1, int(font.size * min(column_scale, 1))))
        left = line.x + canvas.px(10)
        canvas.text(row[0], (left, line.centery), font, colour)
        for column in range(1, len(row)):
            right = left + sum(widths[: column + 1]) * column_scale
            canvas.text(row[column], (right, line.centery), font, colour, RIGHT)

    def draw(rect: Rect) -> None:
        write_row(headings, Rect(rect.x, rect.y, rect.w, heading_height), heading_font, theme.quiet)
        line = Rect(rect.x, rect.y + heading_height, rect.w, row_height)
        canvas.box(line, theme.mistake_wash if block.mistaken else theme.accent_wash, radius=7)
        colour = theme.mistake if block.mistaken else theme.accent
        write_row(this_methods_row, line, row_font, colour)
        for row in other_rows:
            line = line.move(0, line.h)
            write_row(row, line, row_font, theme.text)

    return BlockLayout(heading_height + row_height * (len(block.rows) - 1), draw)


def chart(widgets: Widgets, block: Chart, width: int) -> BlockLayout:
    """Lay out a bar chart of the number of squares at each distance."""
    canvas = widgets.canvas
    layers_per_bar = block.layers_per_bar
    caption = "Squares at each distance"
    if layers_per_bar > 1:
        caption = f"Each bar is the largest of {layers_per_bar:,} layers"

    def draw(rect: Rect) -> None:
        height = min(rect.h, canvas.px(MAX_CHART_HEIGHT))
        at_bottom = Rect(rect.x, rect.bottom - height, rect.w, height)
        under_caption = draw_caption(canvas, caption, at_bottom)
        between_labels = under_caption.inflate(0, -2 * canvas.px(CHART_LABEL_HEIGHT))
        _draw_bars(canvas, block, between_labels)

    # The chart takes all the spare height, so that it stands still at the bottom of the panel.
    return BlockLayout(canvas.px(MIN_CHART_HEIGHT), draw, extra_height=ALL_SPARE_HEIGHT)


def _draw_bars(canvas: Canvas, block: Chart, area: Rect) -> None:
    """Draw the bars and their labels. Each bar is one layer, or in a deep search several layers.

    A bar has its layer's colour, except that the newest has the queue's colour.
    """
    theme = canvas.theme
    # Leave room for a typical search, so that the bars' width doesn't give the answer away.
    # `typical_depth` is a slight overestimate of its number of layers, so leave out one bar.
    typical_bar_count = block.typical_depth // block.layers_per_bar - 1
    slot_count = max(len(block.sizes), min(typical_bar_count, MAX_RESERVED_BARS))
    pitch = area.w / slot_count  # from one bar to the next
    bars = _bars_of(block.sizes, area, pitch, min_height=canvas.px(2))
    has_round_corners = pitch > canvas.px(10)
    for depth, bar in zip(block.depths[:-1], bars[:-1], strict=True):
        colour = layer_colour(theme, depth, block.typical_depth)
        if has_round_corners:
            canvas.box(bar, colour, radius=4)
        else:
            canvas.fill(bar, colour)
    canvas.box(bars[-1], theme.frontier, radius=4, edge=theme.frontier_edge)
    _label_sizes(canvas, block, bars, area, pitch)
    _label_layers(canvas, block, bars, area, pitch)


def _bars_of(sizes: Sequence[int], area: Rect, pitch: float, min_height: int) -> list[Rect]:
    """Return a bar for each size. `pitch` is the distance from one bar to the next, in pixels."""
    full_size = max(*sizes, 6)  # so that the first layer's 1 square doesn't fill the height
    gap = int(pitch * 0.16)
    bars = []
    for index, size in enumerate(sizes):
        left = round(area.x + index * pitch)
        right = round(area.x + (index + 1) * pitch) - gap
        height = max(min_height, area.h * size // full_size)
        bars.append(Rect(left, area.bottom - height, right - left, height))
    return bars


def _label_sizes(canvas: Canvas, block: Chart, bars: list[Rect], area: Rect, pitch: float) -> None:
    """Write each bar's size above it. If they don't all fit, label only the tallest bar."""
    font = canvas.font(17, Face.SEMIBOLD)
    tallest = max(block.sizes)
    widest = width_of(f"{tallest:,}", font)
    if widest + canvas.px(4) <= pitch:  # `pitch` is the distance from one bar to the next.
        labels = {index: f"{size:,}" for index, size in enumerate(block.sizes)}
    else:
        labels = {block.sizes.index(tallest): f"largest {tallest:,}"}
        widest += width_of("largest ", font)
    for index, label in labels.items():
        # Centre the label over its bar, but keep it inside the chart.
        x = min(max(bars[index].centerx, area.x + widest / 2), area.right - widest / 2)
        canvas.text(label, (x, bars[index].top - canvas.px(12)), font, canvas.theme.text, CENTRE)


def _label_layers(canvas: Canvas, block: Chart, bars: list[Rect], area: Rect, pitch: float) -> None:
    """Write layer numbers under the bars, at a round interval that leaves room for each."""
    font = canvas.font(15)
    newest = block.depths[-1]
    prefix = "layer " if width_of(f"layer {newest}", font) + canvas.px(8) <= pitch else ""
    widest = width_of(prefix + "0" * len(f"{newest:,}"), font) + canvas.px(8)
    interval = math.lcm(
        block.layers_per_bar, round_up_to_1_2_5(widest / pitch * block.layers_per_bar)
    )
    for depth, bar in zip(block.depths, bars, strict=True):
        fits = bar.centerx + widest / 2 <= area.right + canvas.px(12)
        if depth % interval == 0 and fits:
            at = bar.centerx, area.bottom + canvas.px(14)
            canvas.text(f"{prefix}{depth:,}", at, font, canvas.theme.quiet, CENTRE)
