"""The size of each layer so far, as bars."""

import math

from pygame import Rect

from game.core.report import Chart
from game.core.wording import round_step
from game.picture.fonts import Face
from game.picture.shapes import CENTRE
from game.picture.theme import layer_colour
from game.window.drawing.canvas import Canvas
from game.window.drawing.text import width_of
from game.window.views.blocks import BlockLayout, draw_caption
from game.window.views.widgets import Widgets

LEAST = 104
LABELS = 22  # the height of the numbers above the bars, and of those below


def chart(widgets: Widgets, block: Chart, width: int) -> BlockLayout:
    canvas = widgets.canvas

    def draw(rect: Rect) -> None:
        sampled = f" (the largest of each {block.step:,})" if block.step > 1 else ""
        above = min(max(0, rect.h - canvas.px(LEAST)) // 8, canvas.px(16))
        rect = Rect(rect.x, rect.y + above, rect.w, rect.h - above)
        rect = draw_caption(canvas, f"Squares in each layer{sampled}", rect)
        _draw_bars(canvas, block, rect.inflate(0, -2 * canvas.px(LABELS)))

    return BlockLayout(canvas.px(LEAST), draw, canvas.px(360))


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
    """Every bar's if they fit, or else the tallest's."""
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
