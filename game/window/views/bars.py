"""The toolbar along the top, and the bar along the bottom with Play and the timeline."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.core.playback import FRAME_RATE
from game.picture.fonts import Face
from game.picture.shapes import CENTRE
from game.picture.stamps import disc
from game.picture.style import rows_of
from game.runs.report import round_step, size_of
from game.window.action import Action
from game.window.controls import Pixel, Target
from game.window.drawing.text import shrunk_to_fit, width_of
from game.window.views.widgets import GAP, HEIGHT, Widgets

GROUP_GAP = 14
ROW = 54
PLAY = 48
SPEED_LABEL = 92
SHORTEST_TIMELINE = 200
TIMELINE = "timeline"


class _Part(NamedTuple):
    width: int
    draw: Callable[[int, int], object]  # It takes the left edge and the middle height.


def _toolbar_parts(widgets: Widgets) -> list[_Part]:
    """Return the parts from left to right. Those that can't be used keep only their room."""
    window, session = widgets.window, widgets.window.session
    tools, history = window.groups["tools"], window.groups["history"]
    labels = {"moves_menu": session.board.moves.label, "size_menu": size_of(session.board)}
    settings = {key: replace(window.actions[key], label=label) for key, label in labels.items()}
    menus, flat = window.groups["menu bar"], replace(widgets, is_flat=True)
    is_locked = bool(session.why_not_change)
    has_history = not (is_locked and all(action.why_not(window) for action in history.values()))
    return [
        _Part(
            widgets.switch_width(tools), partial(widgets.switch, actions={} if is_locked else tools)
        ),
        _Part(
            widgets.row_width(settings), partial(widgets.row, actions={} if is_locked else settings)
        ),
        _Part(
            widgets.row_width(history), partial(widgets.row, actions=history if has_history else {})
        ),
        _Part(flat.row_width(menus), partial(flat.row, actions=menus)),
    ]


def toolbar_rect(widgets: Widgets, area: Rect) -> Rect:
    """Return the part at the top of `area` that the toolbar needs. It wraps in a narrow window."""
    px = widgets.canvas.px
    rows = rows_of([part.width for part in _toolbar_parts(widgets)], area.w, px(GROUP_GAP))
    return Rect(area.x, area.y, area.w, px(HEIGHT) + (len(rows) - 1) * px(HEIGHT + 8))


def draw_toolbar(widgets: Widgets, area: Rect) -> None:
    px, parts = widgets.canvas.px, _toolbar_parts(widgets)
    for number, row in enumerate(rows_of([part.width for part in parts], area.w, px(GROUP_GAP))):
        left, middle = area.x, area.y + px(HEIGHT) // 2 + number * px(HEIGHT + 8)
        for part in (parts[index] for index in row):
            if part is parts[-1]:
                left = max(left, area.right - part.width)
            part.draw(left, middle)
            left += part.width + px(GROUP_GAP)


def transport_rect(widgets: Widgets, area: Rect) -> Rect:
    """Return one row at the bottom of `area`, or two where the timeline would be squeezed."""
    px = widgets.canvas.px
    needed = _buttons_width(widgets) + px(SHORTEST_TIMELINE) + _settings_width(widgets)
    height = px(ROW) if needed <= area.w else px(ROW + HEIGHT + 6)
    return Rect(area.x, area.bottom - height, area.w, height)


def draw_transport(widgets: Widgets, rect: Rect) -> None:
    if widgets.window.session.activity.why_not_step:  # None of it could be used.
        return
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
    return widgets.row_width(widgets.window.groups["transport"]) + widgets.canvas.px(PLAY - HEIGHT)


def _draw_buttons(widgets: Widgets, left: int, middle: int) -> None:
    px = widgets.canvas.px
    for key, action in widgets.window.groups["transport"].items():
        width, height = (
            (px(PLAY), px(PLAY)) if key == "play" else (widgets.width(action), px(HEIGHT))
        )
        if key == "play" and widgets.window.session.playback.playing:
            action = replace(action, icon="pause")
        widgets.button(key, Rect(left, middle - height // 2, width, height), action, key == "play")
        left += width + px(GAP)


def _step_by(widgets: Widgets) -> dict[str, Action]:
    """Return the sizes of step that can be chosen, or nothing if there is no choice."""
    actions = widgets.window.groups["step by"].items()
    usable = {key: action for key, action in actions if not action.why_not(widgets.window)}
    return usable if len(usable) > 1 else {}


def _settings_width(widgets: Widgets) -> int:
    px = widgets.canvas.px
    label = width_of("Step by", widgets.canvas.font(16)) + px(8)
    switch = widgets.switch_width(widgets.window.groups["step by"]) + px(20)
    speed = widgets.row_width(widgets.window.groups["speed"]) - px(GAP) + px(SPEED_LABEL)
    return label + switch + speed


def _draw_settings(widgets: Widgets, left: int, middle: int) -> None:
    canvas, px = widgets.canvas, widgets.canvas.px
    step_by, font = _step_by(widgets), canvas.font(16)
    switch_left = left + width_of("Step by", font) + px(8)
    if step_by:
        canvas.text("Step by", (left, middle), font, canvas.theme.quiet)
        widgets.switch(switch_left, middle, step_by)
    left = switch_left + widgets.switch_width(widgets.window.groups["step by"]) + px(20)
    slower, faster = ({key: action} for key, action in widgets.window.groups["speed"].items())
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


def draw_timeline(widgets: Widgets, rect: Rect) -> None:
    """Draw the timeline. Its length follows the board's size, so it gives no answer away."""
    canvas, window = widgets.canvas, widgets.window
    px, theme, playback = canvas.px, canvas.theme, window.session.playback
    track = Rect(rect.x + px(22), rect.centery - px(9), max(1, rect.w - px(44)), px(6))
    span = window.controls.held_span or playback.timeline_span()
    now = playback.run.time(playback.position) if playback.has_picture else 0

    def x_of(time: float) -> float:
        return track.x + track.w * min(time / span, 1)

    def scrub(pixel: Pixel) -> None:
        if playback.ready and not window.session.activity.why_not_step:
            window.controls.held_span, run = span, playback.run
            time = max(pixel[0] - track.x, 0) / track.w * span
            playback.jump(run.position_at(round(time) if run.by_layer else time))

    canvas.box(track, theme.line, 3)
    canvas.box(Rect(track.x, track.y, x_of(now) - track.x, track.h), theme.accent, 3)
    font = canvas.font(15)
    step = round_step((width_of(f"{int(span):,}", font) + px(14)) * span / track.w)
    for time, label in playback.run.ticks(int(min(now, span)), step).items():
        canvas.put(disc(px(10), theme.accent), (x_of(time), track.centery))
        canvas.text(label, (x_of(time), track.centery + px(23)), font, theme.quiet, CENTRE)
    knob = px(26 if widgets.is_hovered(TIMELINE, rect) else 23)
    canvas.put(disc(knob, theme.accent), (x_of(now), track.centery))
    canvas.put(disc(knob - 2 * px(3), theme.panel), (x_of(now), track.centery))
    # Left, Right, Home and End already do from the keyboard all that this does.
    widgets.add(
        Target(TIMELINE, rect, drag=scrub, tip="Drag to move through the search", focusable=False)
    )
