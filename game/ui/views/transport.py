"""The bar along the bottom: play and step, the timeline, and the speed."""

from dataclasses import replace

from pygame import Rect

from game.state.playback import FRAME_RATE
from game.ui.action import Action
from game.ui.commands.table import GROUPS
from game.ui.drawing.canvas import CENTRE
from game.ui.drawing.text import Face, shrunk_to_fit, width_of
from game.ui.views.timeline import draw_timeline
from game.ui.views.widgets import GAP, HEIGHT, Widgets

ROW = 54
PLAY = 48
SPEED_LABEL = 92
SHORTEST_TIMELINE = 200


def transport_rect(widgets: Widgets, area: Rect) -> Rect:
    """One row at the bottom of `area`, or two where the timeline would be squeezed."""
    px = widgets.canvas.px
    needed = _buttons_width(widgets) + px(SHORTEST_TIMELINE) + _settings_width(widgets)
    height = px(ROW) if needed <= area.w else px(ROW + HEIGHT + 6)
    return Rect(area.x, area.bottom - height, area.w, height)


def draw_transport(widgets: Widgets, rect: Rect) -> None:
    px = widgets.canvas.px
    first_row = Rect(rect.x, rect.y, rect.w, px(ROW))
    one_row = rect.h == first_row.h
    _draw_buttons(widgets, rect.x, first_row.centery)
    left, settings = rect.x + _buttons_width(widgets), rect.right - _settings_width(widgets)
    right = settings - px(20) if one_row else rect.right
    draw_timeline(widgets, Rect(left + px(10), rect.y, right - left - px(10), first_row.h))
    _draw_settings(
        widgets, settings, first_row.centery if one_row else rect.bottom - px(HEIGHT / 2)
    )


def _buttons_width(widgets: Widgets) -> int:
    return widgets.row_width(GROUPS["transport"]) + widgets.canvas.px(PLAY - HEIGHT)


def _draw_buttons(widgets: Widgets, left: int, middle: int) -> None:
    px = widgets.canvas.px
    for key, action in GROUPS["transport"].items():
        width, height = (
            (px(PLAY), px(PLAY)) if key == "play" else (widgets.width(action), px(HEIGHT))
        )
        if key == "play" and widgets.window.session.playback.playing:
            action = replace(action, icon="pause")
        widgets.button(key, Rect(left, middle - height // 2, width, height), action, key == "play")
        left += width + px(GAP)


def _step_by(widgets: Widgets) -> dict[str, Action]:
    """A user's code may have no layers, but it has lines."""
    actions = GROUPS["step by"]
    if not widgets.window.session.view.own_code:
        return actions
    tip = "Each step runs one line (Q switches)"
    return actions | {"by_layer": replace(actions["by_layer"], label="Line", tip=tip)}


def _settings_width(widgets: Widgets) -> int:
    px = widgets.canvas.px
    step_by = width_of("Step by", widgets.canvas.font(16)) + widgets.switch_width(_step_by(widgets))
    return step_by + px(8) + px(20) + widgets.row_width(GROUPS["speed"]) - px(GAP) + px(SPEED_LABEL)


def _draw_settings(widgets: Widgets, left: int, middle: int) -> None:
    canvas, px = widgets.canvas, widgets.canvas.px
    left = canvas.text("Step by", (left, middle), canvas.font(16), canvas.theme.quiet).right + px(8)
    widgets.switch(left, middle, _step_by(widgets))
    left += widgets.switch_width(_step_by(widgets)) + px(20)
    slower, faster = ({key: action} for key, action in GROUPS["speed"].items())
    widgets.row(left, middle, slower)
    left += widgets.row_width(slower)
    widgets.row(left + px(SPEED_LABEL), middle, faster)
    session, centre = widgets.window.session, left + px(SPEED_LABEL / 2)
    speed, unit = session.playback.speed, session.run.unit
    if speed < FRAME_RATE:
        canvas.text(f"{speed:g} / s", (centre, middle), widgets.font, canvas.theme.text, CENTRE)
        return
    steps = int(speed // FRAME_RATE)
    for text, y in ((f"{steps} {unit}{'s' * (steps > 1)}", -9), ("a frame", 9)):
        font = shrunk_to_fit(text, canvas.font(14, Face.MEDIUM), px(SPEED_LABEL - 4))
        canvas.text(text, (centre, middle + y * canvas.scale), font, canvas.theme.text, CENTRE)
