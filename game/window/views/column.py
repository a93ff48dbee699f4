"""Fits a report's blocks into a column: leaving out, then shrinking, and at last scrolling."""

from collections import ChainMap
from collections.abc import Callable, Sequence
from itertools import count, pairwise, takewhile
from typing import Any

from pygame import Rect

from game.core import report
from game.core.report import Block
from game.window.views import blocks as simple
from game.window.views.blocks import BlockLayout
from game.window.views.code import code
from game.window.views.first_screen import Offers, offers
from game.window.views.queue import queue
from game.window.views.widgets import Widgets, draw_scroll_bar

SHRINK, SMALLEST = 0.92, 0.7
GAP = 10


LAYOUTS: dict[type[Block], Callable[[Widgets, Any, int], BlockLayout]] = {
    report.Sentence: simple.sentence,
    report.Progress: simple.progress,
    report.Buttons: simple.buttons,
    report.Reasons: simple.reasons,
    report.Comparison: simple.comparison,
    report.Tally: simple.tally,
    report.Chart: simple.chart,
    report.Code: code,
    report.Queue: queue,
    Offers: offers,
}


def draw_column(widgets: Widgets, blocks: Sequence[Block], area: Rect) -> None:
    window, canvas = widgets.window, widgets.canvas
    gap, scale = canvas.px(GAP), canvas.scale
    smallest = SMALLEST * 100 / window.settings.text_size  # Larger text never hides more.
    for shrinking in takewhile(lambda share: share >= smallest, (SHRINK**n for n in count())):
        layouts = _layouts(widgets.scaled(scale * shrinking), blocks, area, gap)
        if _height(layouts, gap) <= area.h:
            break
    else:  # It will scroll anyway, so it may as well stay large.
        layouts = _layouts(widgets.scaled(scale * SHRINK), blocks, area, gap)
    spare = area.h - _height(layouts, gap)
    hidden = widgets.drawn.most_scroll = max(0, -spare)
    y = area.y - min(window.controls.scroll, hidden)
    with canvas.clipped(area.inflate(canvas.px(24), canvas.px(8))):
        for layout in layouts:
            extra = max(0, min(spare, layout.stretch))
            layout.draw(Rect(area.x, y, area.w, layout.least + extra))
            y, spare = y + layout.least + extra + gap, spare - extra
    if hidden:
        draw_scroll_bar(widgets, area, hidden, min(window.controls.scroll, hidden))


def _layouts(widgets: Widgets, blocks: Sequence[Block], area: Rect, gap: int) -> list[BlockLayout]:
    """Lay out every block that is needed, and each optional one for which there is still room."""
    known = ChainMap(LAYOUTS, *({**plugin.blocks} for plugin in widgets.window.plugins))
    layouts = [known[type(block)](widgets, block, area.w) for block in blocks]
    room = area.h - _height(
        [p for p, b in zip(layouts, blocks, strict=True) if not b.optional], gap
    )
    kept = []
    starts = [number for number, block in enumerate(blocks) if not (number and block.joined)]
    for start, stop in pairwise([*starts, len(blocks)]):
        group = layouts[start:stop]
        if not blocks[start].optional:
            kept += group
        elif (height := _height(group, gap) + gap) <= room:
            kept += group
            room -= height
    return kept


def _height(layouts: Sequence[BlockLayout], gap: int) -> int:
    return sum(layout.least + gap for layout in layouts) - gap
