"""The size of each layer so far, as bars."""

import math

from pygame import Rect

from game.state.report import Chart
from game.state.wording import round_step
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.text import Face, width_of
from game.ui.drawing.theme import layer_colour
from game.ui.views.blocks.plan import Plan, draw_caption
from game.ui.views.widgets import Widgets

LEAST = 104
LABELS = 22  # the height of the numbers above the bars, and of those below


def chart(widgets: Widgets, block: Chart, width: int) -> Plan:
    canvas = widgets.canvas

    def draw(rect: Rect) -> None:
        sampled = f" (one layer in {block.step:,})" if block.step > 1 else ""
        above = min(max(0, rect.h - canvas.px(LEAST)) // 8, canvas.px(16))
        rect = Rect(rect.x, rect.y + above, rect.w, rect.h - above)
        rect = draw_caption(canvas, f"Squares in each layer{sampled}", rect)
        _draw_bars(canvas, block, rect.inflate(0, -2 * canvas.px(LABELS)))

    return Plan(canvas.px(LEAST), draw, canvas.px(360))


def _draw_bars(canvas: Canvas, block: Chart, area: Rect) -> None:
    theme, px, tallest = canvas.theme, canvas.px, max(block.sizes)
    # Room is kept for a usual search, so the bars don't tell how many layers are to come.
    pitch = area.w / max(len(block.sizes), min(block.typical_depth // block.step, 120) - 1)
    top = max(tallest, 6)
    size_font, depth_font = canvas.font(17, Face.SEMIBOLD), canvas.font(15)
    all_sizes = width_of(f"{tallest:,}", size_font) + px(4) <= pitch
    prefix = "layer " if width_of(f"layer {block.depths[-1]}", depth_font) + px(8) <= pitch else ""
    widest = width_of(f"{prefix}{block.depths[-1]:,}", depth_font) + px(8)
    every = math.lcm(block.step, round_step(widest / pitch * block.step))
    for place, (depth, size) in enumerate(zip(block.depths, block.sizes, strict=True)):
        left, right = round(area.x + place * pitch), round(area.x + (place + 1) * pitch)
        height = max(px(2), round(area.h * size / top))
        bar = Rect(left, area.bottom - height, max(1, right - left - int(pitch * 0.16)), height)
        newest = depth == block.depths[-1]
        if newest:
            canvas.box(bar, theme.frontier, 4, theme.frontier_edge)
        elif bar.w > px(8):
            canvas.box(bar, layer_colour(theme, depth, block.typical_depth), 4)
        else:
            canvas.fill(bar, layer_colour(theme, depth, block.typical_depth))
        if all_sizes or place == block.sizes.index(tallest):
            half = width_of(f"{size:,}", size_font) / 2
            x = min(max(bar.centerx, area.x + half), area.right - half)
            canvas.text(f"{size:,}", (x, bar.top - px(12)), size_font, theme.text, CENTRE)
        label = f"{prefix}{depth:,}"
        half = width_of(label, depth_font) / 2
        if depth % every == 0 and abs(bar.centerx - area.centerx) + half <= area.w / 2 + px(10):
            canvas.text(label, (bar.centerx, area.bottom + px(14)), depth_font, theme.quiet, CENTRE)
