"""The queue as a row of chips, split where one layer ends and the next begins."""

from pygame import Rect

from game.state.report import Queue, QueuePart
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.text import Face, Font, shrunk_to_fit, width_of
from game.ui.views.blocks.block_layout import CAPTION, BlockLayout, draw_caption
from game.ui.views.widgets import Widgets

CHIP, LABEL = 32, 24
GAP, DIVIDER = 5, 14


def queue(widgets: Widgets, block: Queue, width: int) -> BlockLayout:
    canvas, px = widgets.canvas, widgets.canvas.px
    font = canvas.font(17, Face.SEMIBOLD)

    def draw(rect: Rect) -> None:
        rect = draw_caption(canvas, block.caption, rect)
        if not block.parts:
            canvas.text(
                "empty", (rect.x, rect.y + px(CHIP / 2)), canvas.font(18), canvas.theme.quiet
            )
            return
        texts = [text for part in block.parts for text, _ in part.front]
        texts += [f"+{part.size}" for part in block.parts]
        pitch = max(px(46), *(width_of(text, font) + px(14) for text in texts)) + px(GAP)
        x = rect.x
        shares = _shares(block.parts, (rect.w - px(DIVIDER - GAP)) // pitch)
        for part, slots in zip(block.parts, shares, strict=True):
            if x > rect.x:
                canvas.fill(
                    Rect(x + px((DIVIDER - GAP) / 2), rect.y, px(1.5), rect.h), canvas.theme.quiet
                )
                x += px(DIVIDER)
            _draw_chips(
                canvas, part, slots, Rect(x, rect.y, pitch - px(GAP), px(CHIP)), font, block.needed
            )
            room = rect.right - x if part is block.parts[-1] else slots * pitch
            label_font = shrunk_to_fit(part.label, canvas.font(16), room)
            canvas.text(part.label, (x, rect.bottom - px(10)), label_font, canvas.theme.quiet)
            x += slots * pitch

    return BlockLayout(px(CAPTION) + px(CHIP) + px(LABEL), draw)


def _shares(parts: list[QueuePart], slots: int) -> list[int]:
    """Half the slots each, but one part may have what the other doesn't need."""
    sizes = [part.size if part.size == len(part.front) else len(part.front) + 1 for part in parts]
    first = max(1, min(sizes[0], slots - min(sum(sizes[1:]), slots // 2)))
    return [first, *(max(1, min(size, slots - first)) for size in sizes[1:])]


def _draw_chips(
    canvas: Canvas, part: QueuePart, slots: int, chip: Rect, font: Font, needed: bool
) -> None:
    theme = canvas.theme
    shown = part.front[: slots if part.size <= slots else slots - 1]
    for text, duplicate in shown:
        face, edge, ink = theme.frontier, theme.frontier_edge, theme.on_frontier
        if duplicate:
            face, edge, ink = theme.mistake, theme.mistake, theme.on_accent
        elif not needed:
            face, edge, ink = theme.well, theme.quiet, theme.quiet
        canvas.box(chip, face, 8, edge)
        canvas.text(text, chip.center, font, ink, CENTRE)
        chip = chip.move(chip.w + canvas.px(GAP), 0)
    if len(shown) < part.size:
        canvas.text(f"+{part.size - len(shown)}", chip.center, font, theme.quiet, CENTRE)
