"""The bar beside whatever holds more than fits."""

from pygame import Rect

from game.ui.controls import Pixel, Target
from game.ui.views.widgets import Widgets


def draw_scroll_bar(widgets: Widgets, area: Rect, hidden: int, scroll: int) -> None:
    canvas, controls = widgets.canvas, widgets.window.controls
    track = Rect(area.right + canvas.px(10), area.y, canvas.px(7), area.h)
    length = max(canvas.px(24), area.h * area.h // (area.h + hidden))
    travel = max(1, track.h - length)

    def drag(pixel: Pixel) -> None:
        controls.reveal(None)
        controls.scroll = max(0, round((pixel[1] - track.y - length / 2) / travel * hidden))

    canvas.box(track, canvas.theme.well, 4)
    canvas.box(
        Rect(track.x, track.y + travel * scroll // hidden, track.w, length),
        canvas.theme.quiet,
        4,
    )
    widgets.add(Target("scroll", track.inflate(canvas.px(14), 0), drag=drag, focusable=False))
