"""The timeline. Its length follows the board's size, so it doesn't give the answer away."""

from pygame import Rect

from game.state.wording import round_step
from game.ui.controls import Pixel, Target
from game.ui.drawing.canvas import CENTRE
from game.ui.drawing.sprites import disc
from game.ui.drawing.text import width_of
from game.ui.views.widgets import Widgets

KEY = "timeline"


def draw_timeline(widgets: Widgets, rect: Rect) -> None:
    canvas, window = widgets.canvas, widgets.window
    px, theme, playback = canvas.px, canvas.theme, window.session.playback
    track = Rect(rect.x + px(22), rect.centery - px(9), max(1, rect.w - px(44)), px(6))
    span = window.controls.held_span or playback.timeline_span()
    now = playback.run.time(playback.position) if playback.has_picture else 0

    reason = window.session.mode.why_not_step

    def x_of(time: float) -> float:
        return track.x + track.w * min(time / span, 1)

    def scrub(pixel: Pixel) -> None:
        if playback.ready and not reason:
            window.controls.held_span, run = span, playback.run
            time = max(pixel[0] - track.x, 0) / track.w * span
            playback.jump(run.position_at(time if run.by_square else round(time)))

    canvas.box(track, theme.line, 3)
    canvas.box(Rect(track.x, track.y, x_of(now) - track.x, track.h), theme.accent, 3)
    font = canvas.font(15)
    step = round_step((width_of(f"{int(span):,}", font) + px(14)) * span / track.w)
    for time, label in playback.run.ticks(int(min(now, span)), step).items():
        canvas.put(disc(px(10), theme.accent), (x_of(time), track.centery))
        canvas.text(label, (x_of(time), track.centery + px(23)), font, theme.quiet, CENTRE)
    knob = px(26 if widgets.is_hovered(KEY, rect) else 23)
    canvas.put(disc(knob, theme.accent), (x_of(now), track.centery))
    canvas.put(disc(knob - 2 * px(3), theme.panel), (x_of(now), track.centery))
    # Left, Right, Home and End already do from the keyboard all that this does.
    widgets.add(
        Target(
            KEY, rect, drag=scrub, tip=reason or "Drag to move through the search", focusable=False
        )
    )
