"""The toolbar along the top, and the bar along the bottom with Play and the timeline."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from pygame import Rect

from game.board import counted
from game.core.playback import FRAME_RATE
from game.picture.fonts import Face
from game.picture.shapes import CENTRE
from game.picture.stamps import disc, icon
from game.picture.style import rows_of
from game.runs.report import round_step, size_of
from game.window.action import Action, relabelled
from game.window.controls import Pixel, Target
from game.window.drawing.canvas import Canvas
from game.window.drawing.text import shrunk_to_fit, width_of
from game.window.views.widgets import BUTTON_HEIGHT, GAP, Widgets

GROUP_GAP = 12
TOOLBAR_SHARES = (1, 0.94, 0.88)  # of the usual size
TOOLBAR_PITCH = BUTTON_HEIGHT + 8
TRANSPORT_HEIGHT = 48
PLAY_SIDE = 46
SPEED_LABEL_WIDTH = 92
SHORTEST_TIMELINE = 200
TIMELINE = "timeline"


# The toolbar.


class _Part(NamedTuple):
    width: int
    draw: Callable[[int, int, dict[str, Action]], None]  # takes its left edge and middle height
    actions: dict[str, Action]
    is_usable: bool = True  # otherwise it only keeps its room


def _toolbar_parts(widgets: Widgets) -> list[_Part]:
    """Return the parts from left to right."""
    window = widgets.window
    board = window.session.board
    tools = {key: tool for key, tool in window.groups["tools"].items() if tool.is_shown(window)}
    history = window.groups["history"]
    menus = window.groups["menu bar"]
    settings = {
        "moves_menu": relabelled(window.actions["moves_menu"], board.moves.label),
        "size_menu": relabelled(window.actions["size_menu"], size_of(board)),
        **window.groups["quick edits"],
    }
    can_edit = not window.session.why_not_change
    has_history = not all(action.why_not(window) for action in history.values())
    flat = replace(widgets, is_flat=True)
    return [
        _Part(widgets.switch_width(tools), widgets.switch, tools, can_edit),
        _Part(widgets.row_width(settings), widgets.row, settings, can_edit),
        _Part(widgets.row_width(history), widgets.row, history, has_history),
        _Part(flat.row_width(menus), flat.row, menus),
    ]


def _toolbar_in(widgets: Widgets, width: int) -> tuple[int, list[_Part], list[list[int]]]:
    """Return the gap between the parts, the parts, and the indices of those in each row.

    The buttons get a little smaller sooner than take a second row from the board.
    """
    for share in TOOLBAR_SHARES:
        smaller = widgets.scaled(widgets.canvas.scale * share)
        gap = smaller.canvas.px(GROUP_GAP)
        parts = _toolbar_parts(smaller)
        rows = rows_of([part.width for part in parts], width, gap)
        if len(rows) == 1:
            break
    return gap, parts, rows


def toolbar_rect(widgets: Widgets, area: Rect) -> Rect:
    """Return the part at the top of `area` that the toolbar needs. It wraps in a narrow window."""
    px = widgets.canvas.px
    _, _, rows = _toolbar_in(widgets, area.w)
    return Rect(area.x, area.y, area.w, px(BUTTON_HEIGHT) + (len(rows) - 1) * px(TOOLBAR_PITCH))


def draw_toolbar(widgets: Widgets, area: Rect) -> None:
    px = widgets.canvas.px
    gap, parts, rows = _toolbar_in(widgets, area.w)
    for number, row in enumerate(rows):
        left = area.x
        middle = area.y + px(BUTTON_HEIGHT) // 2 + number * px(TOOLBAR_PITCH)
        for index in row:
            part = parts[index]
            if part is parts[-1]:  # the menus stand at the right
                left = max(left, area.right - part.width)
            if part.is_usable:
                part.draw(left, middle, part.actions)
            left += part.width + gap


# The transport: the buttons that move through a run, the timeline, and how to step.


def transport_rect(widgets: Widgets, area: Rect) -> Rect:
    """Return one row at the bottom of `area`, or two where the timeline would be squeezed."""
    px = widgets.canvas.px
    needed = _buttons_width(widgets) + px(SHORTEST_TIMELINE) + _settings_width(widgets)
    height = px(TRANSPORT_HEIGHT)
    if needed > area.w:
        height = px(TRANSPORT_HEIGHT + BUTTON_HEIGHT + 6)
    return Rect(area.x, area.bottom - height, area.w, height)


def draw_transport(widgets: Widgets, rect: Rect) -> None:
    if widgets.window.session.activity.why_not_step:  # none of it could be used
        return
    px = widgets.canvas.px
    first_row = Rect(rect.x, rect.y, rect.w, px(TRANSPORT_HEIGHT))
    if widgets.window.is_first_visit:
        _draw_first_play(widgets, first_row)
        return
    settings_left = rect.right - _settings_width(widgets)
    if rect.h == first_row.h:
        timeline_right = settings_left - px(20)
        settings_middle = first_row.centery
    else:
        timeline_right = rect.right
        settings_middle = rect.bottom - px(BUTTON_HEIGHT / 2)
    timeline_left = rect.x + _buttons_width(widgets) + px(10)
    _draw_buttons(widgets, rect.x, first_row.centery)
    draw_timeline(widgets, Rect(timeline_left, rect.y, timeline_right - timeline_left, first_row.h))
    _draw_step_by(widgets, settings_left, settings_middle)
    _draw_speed(widgets, settings_left + _step_by_width(widgets), settings_middle)


def _buttons_width(widgets: Widgets) -> int:
    usual = widgets.row_width(widgets.window.groups["transport"])
    return usual + widgets.canvas.px(PLAY_SIDE - BUTTON_HEIGHT)


def _draw_first_play(widgets: Widgets, row: Rect) -> None:
    """Draw one large Play button, over the place where the five buttons will be."""
    canvas = widgets.canvas
    theme = canvas.theme
    play = widgets.window.actions["play"]
    rect = Rect(0, 0, _buttons_width(widgets), canvas.px(PLAY_SIDE))
    rect.midleft = row.midleft
    canvas.box(rect, widgets.shade("play", rect, theme.accent), PLAY_SIDE / 2)
    triangle = icon("play", canvas.px(22), theme.on_accent)
    canvas.put(triangle, (rect.centerx - canvas.px(26), rect.centery))
    font = canvas.font(21, Face.SEMIBOLD)
    canvas.text("Play", (rect.centerx - canvas.px(6), rect.centery), font, theme.on_accent)
    widgets.offer("play", rect, play, PLAY_SIDE / 2)
    widgets.press_on_enter(play)


def _draw_buttons(widgets: Widgets, left: int, middle: int) -> None:
    canvas = widgets.canvas
    actions = widgets.window.groups["transport"]
    is_playing = widgets.window.session.playback.playing
    for key, action in actions.items():
        size = widgets.width(action), canvas.px(BUTTON_HEIGHT)
        if key == "play":
            size = canvas.px(PLAY_SIDE), canvas.px(PLAY_SIDE)
            action = replace(action, icon="pause" if is_playing else "play")
        rect = Rect((left, middle - size[1] // 2), size)
        widgets.button(key, rect, action, primary=key == "play")
        left = rect.right + canvas.px(GAP)


def _settings_width(widgets: Widgets) -> int:
    px = widgets.canvas.px
    speed = widgets.row_width(widgets.window.groups["speed"]) - px(GAP) + px(SPEED_LABEL_WIDTH)
    return _step_by_width(widgets) + speed


def _step_by_indent(canvas: Canvas) -> int:
    return width_of("Step by", canvas.font(16)) + canvas.px(8)


def _step_by_width(widgets: Widgets) -> int:
    switch = widgets.switch_width(widgets.window.groups["step by"])
    return _step_by_indent(widgets.canvas) + switch + widgets.canvas.px(20)


def _draw_step_by(widgets: Widgets, left: int, middle: int) -> None:
    """Offer the sizes of step that can be chosen, if there is a choice."""
    canvas = widgets.canvas
    sizes = widgets.window.groups["step by"]
    usable = {key: action for key, action in sizes.items() if not action.why_not(widgets.window)}
    if len(usable) > 1:
        canvas.text("Step by", (left, middle), canvas.font(16), canvas.theme.quiet)
        widgets.switch(left + _step_by_indent(canvas), middle, usable)


def _draw_speed(widgets: Widgets, left: int, middle: int) -> None:
    canvas = widgets.canvas
    px = canvas.px
    actions = widgets.window.groups["speed"]
    label_left = left + widgets.width(actions["slower"])
    widgets.row(left, middle, {"slower": actions["slower"]})
    widgets.row(label_left + px(SPEED_LABEL_WIDTH), middle, {"faster": actions["faster"]})

    session = widgets.window.session
    centre = label_left + px(SPEED_LABEL_WIDTH / 2)
    speed = session.playback.speed
    lines = f"{speed:g} step" if speed == 1 else f"{speed:g} steps", "a second"
    if speed >= FRAME_RATE:
        lines = counted(int(speed // FRAME_RATE), session.run.unit), "a frame"
    for text, drop in zip(lines, (-9, 9), strict=True):
        font = shrunk_to_fit(text, canvas.font(14, Face.MEDIUM), px(SPEED_LABEL_WIDTH - 4))
        canvas.text(text, (centre, middle + drop * canvas.scale), font, canvas.theme.text, CENTRE)


def draw_timeline(widgets: Widgets, rect: Rect) -> None:
    """Draw the timeline. Its length follows the board's size, so it gives no answer away."""
    canvas = widgets.canvas
    px = canvas.px
    theme = canvas.theme
    window = widgets.window
    playback = window.session.playback
    track = Rect(rect.x + px(22), rect.centery - px(10), max(1, rect.w - px(44)), px(6))
    span = window.controls.held_span or playback.timeline_span()
    now = playback.run.time(playback.position) if playback.has_picture else 0

    def x_of(time: float) -> float:
        return track.x + track.w * min(time / span, 1)

    def scrub(pixel: Pixel) -> None:
        if playback.ready and not window.session.activity.why_not_step:
            window.controls.held_span = span
            run = playback.run
            time = max(pixel[0] - track.x, 0) / track.w * span
            playback.jump(run.position_at(round(time) if run.by_layer else time))

    canvas.box(track, theme.line, 3)
    canvas.box(Rect(track.x, track.y, x_of(now) - track.x, track.h), theme.accent, 3)
    font = canvas.font(15)
    step = round_step((width_of(f"{int(span):,}", font) + px(14)) * span / track.w)
    ticks = playback.run.ticks(int(min(now, span)), step)
    for time, label in ticks.items():
        canvas.put(disc(px(10), theme.accent), (x_of(time), track.centery))
        canvas.text(label, (x_of(time), track.centery + px(22)), font, theme.quiet, CENTRE)
    knob = px(26 if widgets.is_hovered(TIMELINE, rect) else 23)
    canvas.put(disc(knob, theme.accent), (x_of(now), track.centery))
    canvas.put(disc(knob - 2 * px(3), theme.panel), (x_of(now), track.centery))
    # Left, Right, Home and End already do from the keyboard all that this does.
    tip = "Drag to move through the search"
    widgets.add(Target(TIMELINE, rect, drag=scrub, tip=tip, focusable=False))
