"""Blocks that are rows: squares with their verdicts, and a method beside correct BFS."""

from collections.abc import Sequence

from pygame import Rect

from game.picture.tones import ink_of, wash_of
from game.state.report import Comparison, Reasons, Row, Tone
from game.ui.drawing.canvas import RIGHT, Canvas
from game.ui.drawing.text import Face, shrunk_to_fit, width_of
from game.ui.views.blocks.block_layout import BlockLayout
from game.ui.views.widgets import Widgets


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
