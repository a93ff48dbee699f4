"""The toolbar along the top, and the playback bar along the bottom, with Play and the timeline.

`canvas.px` scales a length to the window's size.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from pygame import Rect

from game.board import counted
from game.core.playback import FRAME_RATE
from game.picture.fonts import Face
from game.picture.graphics import disc, icon
from game.picture.shapes import CENTRE
from game.picture.style import rows_of
from game.runs.report import round_up_to_1_2_5, size_of
from game.window.action import Action, relabelled
from game.window.controls import Pixel, Target
from game.window.drawing.canvas import Canvas
from game.window.drawing.text import shrunk_to_fit, width_of
from game.window.views.widgets import BUTTON_HEIGHT, GAP, Widgets
from game.window.window import Window

GROUP_GAP = 12
TOOLBAR_SHRINK_FACTORS = (1, 0.94, 0.88)
TOOLBAR_ROW_HEIGHT = BUTTON_HEIGHT + 8
PLAYBACK_BAR_HEIGHT = 48
PLAY_DIAMETER = 46
SPEED_LABEL_WIDTH = 92
SHORTEST_TIMELINE = 200
TIMELINE = "timeline"


# The toolbar.


class _ToolbarGroups(NamedTuple):
    """The toolbar's groups of buttons, from left to right."""

    tools: dict[str, Action]
    settings: dict[str, Action]
    history: dict[str, Action]
    menus: dict[str, Action]

    def widths(self, widgets: Widgets) -> list[int]:
        return [
            widgets.switch_width(self.tools),
            widgets.row_width(self.settings),
            widgets.row_width(self.history),
            replace(widgets, is_menu_bar=True).row_width(self.menus),
        ]


def _toolbar_groups(window: Window) -> _ToolbarGroups:
    board = window.session.board
    tools = {key: tool for key, tool in window.groups["tools"].items() if tool.is_shown(window)}
    settings = {
        "moves_menu": relabelled(window.actions["moves_menu"], board.moves.label),
        "size_menu": relabelled(window.actions["size_menu"], size_of(board)),
        **window.groups["quick edits"],
    }
    return _ToolbarGroups(tools, settings, window.groups["history"], window.groups["menu bar"])


def arrange_toolbar(widgets: Widgets, area: Rect) -> tuple[Rect, float, tuple[Pixel, ...]]:
    """Fit the toolbar at the top of `area`. It shrinks a little before it takes a second row.

    Return its rectangle, the scale of its buttons, and the middle of each group's left edge.
    """
    canvas = widgets.canvas
    groups = _toolbar_groups(widgets.window)
    for factor in TOOLBAR_SHRINK_FACTORS:  # Try smaller buttons, until one row holds them.
        smaller = widgets.scaled(canvas.scale * factor)
        gap = smaller.canvas.px(GROUP_GAP)
        widths = groups.widths(smaller)  # from left to right
        rows = rows_of(widths, area.w, gap)  # Each row is a list of indices into `widths`.
        if len(rows) == 1:
            break

    places = []
    for number, row in enumerate(rows):
        left = area.x
        middle = area.y + canvas.px(BUTTON_HEIGHT) // 2 + number * canvas.px(TOOLBAR_ROW_HEIGHT)
        for index in row:
            if index == len(widths) - 1:  # The last group is the menus, which go at the right.
                left = max(left, area.right - widths[index])
            places.append((left, middle))
            left += widths[index] + gap
    height = canvas.px(BUTTON_HEIGHT) + (len(rows) - 1) * canvas.px(TOOLBAR_ROW_HEIGHT)
    return Rect(area.x, area.y, area.w, height), smaller.canvas.scale, tuple(places)


def draw_toolbar(widgets: Widgets) -> None:
    """Draw each group of buttons in its place. A group that can't be used leaves a gap."""
    window = widgets.window
    widgets = widgets.scaled(window.layout.toolbar_scale)
    groups = _toolbar_groups(window)
    tools_at, settings_at, history_at, menus_at = window.layout.toolbar_places
    if not window.session.why_locked:
        widgets.switch(*tools_at, groups.tools)
        widgets.row(*settings_at, groups.settings)
    if any(action.is_enabled(window) for action in groups.history.values()):
        widgets.row(*history_at, groups.history)
    replace(widgets, is_menu_bar=True).row(*menus_at, groups.menus)


# The playback bar: the buttons that move through a run, the timeline, and how to step.


def playback_bar_rect(widgets: Widgets, area: Rect) -> Rect:
    """Return one row at the bottom of `area`, or two where the timeline would be squeezed."""
    canvas = widgets.canvas
    settings_width = _step_size_width(widgets) + _speed_width(widgets)
    needed = _play_buttons_width(widgets) + canvas.px(SHORTEST_TIMELINE) + settings_width
    height = canvas.px(PLAYBACK_BAR_HEIGHT)
    if needed > area.w:
        height = canvas.px(PLAYBACK_BAR_HEIGHT + BUTTON_HEIGHT + 6)
    return Rect(area.x, area.bottom - height, area.w, height)


def draw_playback_bar(widgets: Widgets) -> None:
    """Draw the play buttons, the timeline, the step size and the speed."""
    if widgets.window.session.activity.why_not_step:  # A game hides the search, for example.
        return
    canvas = widgets.canvas
    rect = widgets.window.layout.playback_bar
    first_row = Rect(rect.x, rect.y, rect.w, canvas.px(PLAYBACK_BAR_HEIGHT))
    if widgets.window.is_first_visit:  # A newcomer sees only one large Play button.
        _draw_large_play_button(widgets, first_row)
        return
    speed_left = rect.right - _speed_width(widgets)
    step_size_left = speed_left - _step_size_width(widgets)
    has_one_row = rect.h == first_row.h
    if has_one_row:
        timeline_right = step_size_left - canvas.px(20)
        settings_middle = first_row.centery
    else:  # The step size and the speed go in a second row.
        timeline_right = rect.right
        settings_middle = rect.bottom - canvas.px(BUTTON_HEIGHT / 2)
    timeline_left = rect.x + _play_buttons_width(widgets) + canvas.px(10)
    _draw_play_buttons(widgets, rect.x, first_row.centery)
    draw_timeline(widgets, Rect(timeline_left, rect.y, timeline_right - timeline_left, first_row.h))
    _draw_step_size(widgets, step_size_left, settings_middle)
    _draw_speed(widgets, speed_left, settings_middle)


def _play_buttons_width(widgets: Widgets) -> int:
    usual = widgets.row_width(widgets.window.groups["playback"])
    return usual + widgets.canvas.px(PLAY_DIAMETER - BUTTON_HEIGHT)


def _draw_large_play_button(widgets: Widgets, row: Rect) -> None:
    """Draw one large Play button, over the place where the five buttons will be."""
    canvas = widgets.canvas
    theme = canvas.theme
    play = widgets.window.actions["play"]
    rect = Rect(0, 0, _play_buttons_width(widgets), canvas.px(PLAY_DIAMETER))
    rect.midleft = row.midleft
    canvas.box(rect, widgets.hover_colour("play", rect, theme.accent), radius=PLAY_DIAMETER / 2)
    triangle = icon("play", canvas.px(22), theme.on_accent)
    canvas.put(triangle, (rect.centerx - canvas.px(26), rect.centery))
    font = canvas.font(21, Face.SEMIBOLD)
    canvas.text("Play", (rect.centerx - canvas.px(6), rect.centery), font, theme.on_accent)
    widgets.make_clickable("play", rect, play, radius=PLAY_DIAMETER / 2)


def _draw_play_buttons(widgets: Widgets, left: int, middle: int) -> None:
    """Draw the five play buttons in a row, from `left` and centred on the height `middle`."""
    canvas = widgets.canvas
    actions = widgets.window.groups["playback"]
    is_playing = widgets.window.session.playback.is_playing
    for key, action in actions.items():
        size = widgets.width(action), canvas.px(BUTTON_HEIGHT)
        if key == "play":
            size = canvas.px(PLAY_DIAMETER), canvas.px(PLAY_DIAMETER)
            action = replace(action, icon="pause" if is_playing else "play")
        rect = Rect((left, middle - size[1] // 2), size)
        widgets.button(key, rect, action, primary=key == "play")
        left = rect.right + canvas.px(GAP)


def _speed_width(widgets: Widgets) -> int:
    buttons = sum(map(widgets.width, widgets.window.groups["speed"].values()))
    return buttons + widgets.canvas.px(SPEED_LABEL_WIDTH)


def _step_by_indent(canvas: Canvas) -> int:
    return width_of("Step by", canvas.font(16)) + canvas.px(8)


def _step_size_width(widgets: Widgets) -> int:
    switch = widgets.switch_width(widgets.window.groups["step by"])
    return _step_by_indent(widgets.canvas) + switch + widgets.canvas.px(20)


def _draw_step_size(widgets: Widgets, left: int, middle: int) -> None:
    canvas = widgets.canvas
    sizes = widgets.window.groups["step by"]
    usable = {key: action for key, action in sizes.items() if action.is_enabled(widgets.window)}
    if len(usable) > 1:
        canvas.text("Step by", (left, middle), canvas.font(16), canvas.theme.quiet)
        widgets.switch(left + _step_by_indent(canvas), middle, usable)


def _draw_speed(widgets: Widgets, left: int, middle: int) -> None:
    """Draw the Slower and Faster buttons, with the speed in two lines between them."""
    canvas = widgets.canvas
    actions = widgets.window.groups["speed"]
    label_left = left + widgets.width(actions["slower"])
    widgets.row(left, middle, {"slower": actions["slower"]})
    widgets.row(label_left + canvas.px(SPEED_LABEL_WIDTH), middle, {"faster": actions["faster"]})

    session = widgets.window.session
    centre = label_left + canvas.px(SPEED_LABEL_WIDTH / 2)
    speed = session.playback.speed  # in steps a second
    if speed >= FRAME_RATE:  # Each frame then advances by one step or more.
        amount = counted(int(speed // FRAME_RATE), session.run.step_unit)
        period = "a frame"
    else:
        amount = "1 step" if speed == 1 else f"{speed:g} steps"
        period = "a second"
    for text, offset in ((amount, -9), (period, 9)):  # above the middle, and below it
        font = shrunk_to_fit(text, canvas.font(14, Face.MEDIUM), canvas.px(SPEED_LABEL_WIDTH - 4))
        canvas.text(text, (centre, middle + offset * canvas.scale), font, canvas.theme.text, CENTRE)


def draw_timeline(widgets: Widgets, rect: Rect) -> None:
    """Draw the timeline: a track with numbered ticks, and a knob that can be dragged along it.

    A "time" is a place on the track. It counts layers for BFS, whatever the size of a step.
    """
    canvas = widgets.canvas
    theme = canvas.theme
    window = widgets.window
    playback = window.session.playback
    track_width = max(1, rect.w - canvas.px(44))
    track = Rect(rect.x + canvas.px(22), rect.centery - canvas.px(10), track_width, canvas.px(6))
    # The end time grows as the search goes on. A drag freezes it, so the knob stays at the pointer.
    end_time = window.controls.timeline_end_during_drag or playback.timeline_span()
    now = playback.run.time(playback.position) if playback.is_ready_to_draw else 0

    def x_of(time: float) -> float:
        return track.x + track.w * min(time / end_time, 1)

    def jump_to(pixel: Pixel) -> None:
        if window.session.activity.why_not_step or not playback.is_ready:
            return  # A game hides the search, or the search is unfinished.
        window.controls.timeline_end_during_drag = end_time
        time = max(pixel[0] - track.x, 0) / track.w * end_time
        playback.jump(playback.run.position_at(round(time) if playback.run.by_layer else time))

    canvas.box(track, theme.line, radius=3)
    canvas.box(Rect(track.x, track.y, x_of(now) - track.x, track.h), theme.accent, radius=3)
    _draw_ticks(widgets, track, x_of, end_time, up_to=now)

    knob = x_of(now), track.centery
    diameter = canvas.px(26 if widgets.is_hovered(TIMELINE, rect) else 23)
    canvas.put(disc(diameter, theme.accent), knob)
    canvas.put(disc(diameter - 2 * canvas.px(3), theme.panel), knob)  # Its middle is hollow.
    # It takes no focus, because Left, Right, Home and End do the same from the keyboard.
    tip = "Drag to move through the search"
    widgets.add_target(Target(TIMELINE, rect, on_drag=jump_to, tip=tip, focusable=False))


def _draw_ticks(
    widgets: Widgets, track: Rect, x_of: Callable[[float], float], end_time: float, up_to: float
) -> None:
    """Draw numbered ticks as far as the time `up_to`, far enough apart for the widest label."""
    canvas = widgets.canvas
    theme = canvas.theme
    font = canvas.font(15)
    label_width = width_of(f"{int(end_time):,}", font) + canvas.px(14)
    label_width_in_time = label_width * end_time / track.w
    interval = round_up_to_1_2_5(label_width_in_time)  # Round up to 1, 2, 5, 10, 20, 50 and so on.
    ticks = widgets.window.session.playback.run.ticks(int(min(up_to, end_time)), interval)
    for time, label in ticks.items():
        canvas.put(disc(canvas.px(10), theme.accent), (x_of(time), track.centery))
        canvas.text(label, (x_of(time), track.centery + canvas.px(22)), font, theme.quiet, CENTRE)
