"""Counts as bars, one under the other."""

from pygame import Rect

from game.state.report import Tally
from game.ui.drawing.canvas import RIGHT
from game.ui.drawing.text import Face, shortened, width_of
from game.ui.views.blocks.block_layout import CAPTION, BlockLayout, draw_caption
from game.ui.views.widgets import Widgets

ROW, BAR = 46, 12


def tally(widgets: Widgets, block: Tally, width: int) -> BlockLayout:
    canvas, theme, px = widgets.canvas, widgets.canvas.theme, widgets.canvas.px
    font = canvas.font(18, Face.SEMIBOLD)

    def draw(rect: Rect) -> None:
        rect = draw_caption(canvas, block.caption, rect)
        for number, (label, count, done) in enumerate(block.rows):
            top, figure = rect.y + number * px(ROW), f"{count:,}{', done' * done}"
            label = shortened(label, font, rect.w - width_of(figure, font) - px(10))
            canvas.text(label, (rect.x, top + px(10)), font, theme.text)
            canvas.text(figure, (rect.right, top + px(10)), font, theme.text, RIGHT)
            track = Rect(rect.x, top + px(25), rect.w, px(BAR))
            canvas.box(track, theme.well, 4)
            length = max(px(4) * bool(count), track.w * count // block.full)
            canvas.box(Rect(track.topleft, (length, track.h)), theme.accent, 4)

    return BlockLayout(px(CAPTION) + px(ROW) * len(block.rows) - px(6), draw)
