"""Buttons, switches and other small parts. Drawing one also makes it a target for input.

A `Target` is a clickable area, and `key` is its name. `canvas.px` scales a length to the window.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np
import pygame
from pygame import Rect

from game.board import Board
from game.picture.fonts import Face, Font
from game.picture.graphics import icon
from game.picture.shapes import CENTRE
from game.picture.style import Colour, mix, rows_of
from game.window.action import Action, key_label
from game.window.controls import Controls, DrawnFrame, DrawnPart, Pixel, Target
from game.window.drawing.canvas import Canvas
from game.window.drawing.sprites import dimming
from game.window.drawing.text import width_of, wrapped
from game.window.window import Window

BUTTON_HEIGHT = 36
GAP = 6
SWITCH_INSET = 3
TOOLTIP_DELAY_SECONDS = 0.5
SMALLEST_SCALE = 0.3
DIMMING_STRIP_HEIGHT = 64


@dataclass(frozen=True)
class Widgets:
    """Draws buttons on a canvas, and lists them in `drawn` so that they can be pressed."""

    canvas: Canvas
    window: Window
    drawn: DrawnFrame = field(default_factory=DrawnFrame)  # filled in as the frame is drawn
    is_covered: bool = False  # a popup lies on top, so nothing here responds
    is_menu_bar: bool = False  # buttons are bare words
    hides_buttons: bool = False  # while presenting, rows of buttons keep their room but don't show

    def scaled(self, scale: float) -> "Widgets":
        if scale == self.canvas.scale:
            return self
        return replace(self, canvas=self.canvas.scaled(scale))

    @cached_property
    def font(self) -> Font:
        return self.canvas.font(16, Face.MEDIUM)

    def is_hovered(self, key: str, rect: Rect) -> bool:
        controls = self.window.controls
        is_free = self.window.gesture is None or controls.pressed_control == key  # no other drag
        is_pointed_at = controls.pointer is not None and rect.collidepoint(controls.pointer)
        return is_free and is_pointed_at and not self.is_covered

    def hover_colour(self, key: str, rect: Rect, colour: Colour) -> Colour:
        """Return the colour, shaded under the pointer and more so while the button is down."""
        if not self.is_hovered(key, rect):
            return colour
        is_down = self.window.controls.pressed_control == key
        return mix(colour, self.canvas.theme.text, 0.16 if is_down else 0.07)

    def add_target(self, target: Target, radius: float = 9) -> None:
        canvas = self.canvas
        shown = target.rect.clip(canvas.surface.get_clip())
        self.drawn.targets.append(target._replace(rect=shown))
        if self.window.controls.focus == target.key:
            ring = target.rect.inflate(canvas.px(6), canvas.px(6))
            canvas.ring(ring, canvas.theme.text, radius + 3)

    def make_clickable(self, key: str, rect: Rect, action: Action, radius: float = 9) -> None:
        tip = action.why_not(self.window) or _tooltip_of(action)
        self.add_target(Target(key, rect, partial(action.perform, self.window), tip=tip), radius)

    def width(self, action: Action) -> int:
        if action.icon:
            return self.canvas.px(BUTTON_HEIGHT + 2)
        if self.is_menu_bar:
            padding = 18
        elif action.opens_menu:
            padding = 39
        else:
            padding = 24
        return width_of(action.label, self.font) + self.canvas.px(padding)

    def button(self, key: str, rect: Rect, action: Action, primary: bool = False) -> None:
        """Draw an action's button. A `primary` button is highlighted, and Enter presses it."""
        canvas = self.canvas
        if primary:
            self.press_on_enter(action)
        fill, edge, text_colour = self._colours_of(action, primary)
        if action.is_enabled(self.window):
            fill = self.hover_colour(key, rect, fill)
        is_round = primary and action.icon  # That is the Play button.
        unscaled_height = rect.h / canvas.scale  # `box` takes a radius that is not yet scaled.
        radius = unscaled_height / 2 if is_round else 9
        canvas.box(rect, fill, radius, edge)
        if action.icon:
            icon_share = 0.54 if primary else 0.64  # of the button's height
            canvas.put(icon(action.icon, round(rect.h * icon_share), text_colour), rect.center)
        elif action.opens_menu and not self.is_menu_bar:
            label_left = rect.x + canvas.px(13)
            canvas.text(action.label, (label_left, rect.centery), self.font, text_colour)
            arrow = icon("menu", canvas.px(21), canvas.theme.quiet)
            canvas.put(arrow, (rect.right - canvas.px(16), rect.centery))
        else:
            canvas.text(action.label, rect.center, self.font, text_colour, CENTRE)
        self.make_clickable(key, rect, action, radius)

    def _colours_of(self, action: Action, primary: bool) -> tuple[Colour, Colour, Colour]:
        """Return the colours of a button's fill, edge and text."""
        theme = self.canvas.theme
        usual_fill = theme.window if self.is_menu_bar else theme.panel
        usual_edge = theme.window if self.is_menu_bar else theme.line
        if not action.is_enabled(self.window):
            return theme.window, usual_edge, theme.faded
        is_on = action.is_on(self.window)
        if primary or (is_on and not action.opens_menu):
            return theme.accent, theme.accent, theme.on_accent
        if is_on:  # Its menu is open.
            return theme.accent_wash, theme.accent, theme.text
        return usual_fill, usual_edge, theme.text

    def press_on_enter(self, action: Action) -> None:
        if self.drawn.on_enter is None and action.is_enabled(self.window):
            self.drawn.on_enter = partial(action.perform, self.window)

    def draw_still_part(self, name: str, draw: Callable[[], None]) -> None:
        """Draw a part that no animation moves. Later frames of the animation reuse the drawing."""
        assert self.drawn.still_parts is not None
        cache = self.drawn.still_parts.parts
        calls = self.canvas.surface.calls  # Drawing only adds calls here. They are painted later.
        targets = self.drawn.targets
        if name in cache:
            calls.extend(cache[name].calls)
            targets.extend(cache[name].targets)
            return
        first_call = len(calls)
        first_target = len(targets)
        draw()  # Cache the calls and the targets that this adds.
        cache[name] = DrawnPart(calls[first_call:], targets[first_target:])

    def row_width(self, actions: Mapping[str, Action]) -> int:
        gaps = max(0, len(actions) - 1)
        return sum(map(self.width, actions.values())) + gaps * self.canvas.px(GAP)

    def split_into_rows(self, actions: Mapping[str, Action], width: int) -> list[dict[str, Action]]:
        items = list(actions.items())
        rows = rows_of(list(map(self.width, actions.values())), width, self.canvas.px(GAP))
        return [dict(items[index] for index in row) for row in rows]

    def row(
        self, left: int, middle: int, actions: Mapping[str, Action], primary: bool = False
    ) -> None:
        """Draw buttons side by side, centred on the height `middle`. The first may be `primary`."""
        is_enter_free = self.drawn.on_enter is None  # Enter can press only one button.
        has_primary = primary and is_enter_free
        if has_primary:
            self.press_on_enter(next(iter(actions.values())))
        if self.hides_buttons:  # A presentation hides them, but Enter still works.
            return
        height = self.canvas.px(BUTTON_HEIGHT)
        for number, (key, action) in enumerate(actions.items()):
            rect = Rect(left, middle - height // 2, self.width(action), height)
            self.button(key, rect, action, primary=has_primary and number == 0)
            left = rect.right + self.canvas.px(GAP)

    def switch_width(self, actions: Mapping[str, Action]) -> int:
        return sum(map(self.width, actions.values())) + 2 * self.canvas.px(SWITCH_INSET)

    def switch(self, left: int, middle: int, actions: Mapping[str, Action]) -> None:
        """Draw a row of choices, of which one is on, from `left` and centred on `middle`."""
        if not actions:
            return
        canvas = self.canvas
        theme = canvas.theme
        height = canvas.px(BUTTON_HEIGHT)
        inset = canvas.px(SWITCH_INSET)
        track = Rect(left, middle - height // 2, self.switch_width(actions), height)
        canvas.box(track, theme.sunken, radius=10)
        rects = {}
        left += inset
        for key, action in actions.items():
            rect = Rect(left, track.y + inset, self.width(action), height - 2 * inset)
            if action.is_on(self.window):
                canvas.box(rect, theme.raised, radius=8, edge=mix(theme.line, theme.quiet, 0.2))
                text_colour = theme.text
            elif action.is_enabled(self.window):
                canvas.box(rect, self.hover_colour(key, rect, theme.sunken), radius=8)
                text_colour = theme.quiet
            else:
                text_colour = theme.faded
            canvas.text(action.label, rect.center, self.font, text_colour, CENTRE)
            rects[key] = rect
            left = rect.right
        # `make_clickable` also draws the focus ring. Do it last, so no choice covers the ring.
        for key, rect in rects.items():
            self.make_clickable(key, rect, actions[key], radius=8)


def _tooltip_of(action: Action) -> str:
    if action.keys:
        return f"{action.tip or action.label} ({key_label(action.keys[0])})"
    if action.icon:
        return action.tip or action.label
    return action.tip


def draw_scroll_bar(widgets: Widgets, area: Rect, hidden: int, scroll: int) -> None:
    """Draw a scroll bar beside `area`: a track, with a thumb that slides along it.

    `hidden` is the height of the contents that doesn't fit, and `scroll` is how much is above.
    """
    canvas = widgets.canvas
    track = Rect(area.right + canvas.px(10), area.y, canvas.px(7), area.h)
    contents_height = area.h + hidden
    thumb_height = max(canvas.px(24), track.h * area.h // contents_height)
    travel = max(1, track.h - thumb_height)  # how far the thumb can slide

    def drag(pixel: Pixel) -> None:
        """Scroll so that the middle of the thumb is at the pointer."""
        controls = widgets.window.controls
        controls.keep_in_view(None)  # Stop keeping the focused row in view.
        thumb_offset = pixel[1] - track.y - thumb_height / 2
        controls.scroll = max(0, round(thumb_offset / travel * hidden))

    thumb = Rect(track.x, track.y + travel * scroll // hidden, track.w, thumb_height)
    canvas.box(track, canvas.theme.sunken, radius=4)
    canvas.box(thumb, canvas.theme.quiet, radius=4)
    grab_area = track.inflate(canvas.px(14), 0)
    widgets.add_target(Target("scroll", grab_area, on_drag=drag, focusable=False))


def draw_tooltip(canvas: Canvas, controls: Controls, drawn: DrawnFrame) -> None:
    target = drawn.named(controls.focus) or drawn.at(controls.pointer)
    has_waited = controls.seconds_waited_for_tooltip >= TOOLTIP_DELAY_SECONDS
    is_resting = has_waited and controls.pressed_control is None
    if target and target.tip and is_resting:
        draw_tip(canvas, target.tip, target.rect)


def draw_tip(canvas: Canvas, text: str, beside: Rect, above: bool = False) -> None:
    """Draw a tooltip under `beside`. It goes above if `above` is true, or if there is no room."""
    screen = canvas.surface.get_rect()
    font = canvas.font(15, Face.MEDIUM)
    lines = wrapped(text, font, min(canvas.px(480), screen.w - canvas.px(30)))
    width = max(width_of(line, font) for line in lines) + canvas.px(18)
    box = Rect(0, 0, width, len(lines) * font.line_height + canvas.px(8))
    box.midtop = beside.centerx, beside.bottom + canvas.px(7)
    if above or box.bottom > screen.bottom:
        box.bottom = beside.top - canvas.px(7)
    box.clamp_ip(screen.inflate(-canvas.px(8), -canvas.px(8)))
    canvas.box(box, canvas.theme.text, radius=7)
    canvas.lines(lines, (box.x + canvas.px(9), box.y + canvas.px(4)), font, canvas.theme.panel)


def draw_centred_card(
    widgets: Widgets, size_at: Callable[[Widgets], tuple[int, int]], margin: int = 4
) -> tuple[Widgets, Rect]:
    """Dim the window, and draw a popup's card in its middle.

    `size_at` returns the card's size at the scale of the widgets that it is given.
    Return the widgets, scaled down if the card would not fit, and the card's rectangle.
    """
    screen = widgets.canvas.surface.get_rect()
    widgets = scaled_to_fit(widgets, screen.inflate(-2 * margin, -2 * margin), size_at)
    for top in range(0, screen.h, DIMMING_STRIP_HEIGHT):  # One large image would fill the cache.
        widgets.canvas.surface.blit(dimming((screen.w, DIMMING_STRIP_HEIGHT)), (0, top))
    card = Rect((0, 0), size_at(widgets))
    card.center = screen.center
    draw_popup_card(widgets, card)
    return widgets, card


def scaled_to_fit(
    widgets: Widgets, room: Rect, size_at: Callable[[Widgets], tuple[int, int]]
) -> Widgets:
    """Scale the widgets down until what they draw, whose size is `size_at`, fits in `room`."""
    while widgets.canvas.scale > SMALLEST_SCALE:
        width, height = size_at(widgets)
        if width <= room.w and height <= room.h:
            break
        widgets = widgets.scaled(widgets.canvas.scale * 0.94)
    return widgets


def draw_popup_card(widgets: Widgets, rect: Rect) -> None:
    """Draw a popup's background. A click outside it closes the popup."""
    canvas = widgets.canvas
    theme = canvas.theme
    screen = canvas.surface.get_rect()
    canvas.box(rect, theme.panel, radius=12, edge=mix(theme.line, theme.quiet, 0.45))
    widgets.add_target(Target("outside", screen, widgets.window.close_popup, focusable=False))
    widgets.add_target(Target("card", rect, focusable=False))


def draw_thumbnail(canvas: Canvas, board: Board, centre: Pixel, side: int) -> None:
    """Draw a board `side` pixels across, with a dot for the source and the destination."""
    theme = canvas.theme
    square_side = side / max(board.shape)

    colours = np.array([theme.light_square, theme.barrier, theme.mud], dtype=np.uint8)
    colour_indices = board.barriers.astype(int)  # 0 for an open square, 1 for a barrier
    if board.mud is not None:
        colour_indices[board.mud] = 2  # for mud
    pixels = colours[colour_indices]  # One pixel for each square: pixels[row, col] is its colour.
    squares = pygame.surfarray.make_surface(pixels.swapaxes(0, 1))  # pygame wants [col, row].
    width = max(1, round(board.cols * square_side))
    height = max(1, round(board.rows * square_side))
    rect = Rect(0, 0, width, height)
    rect.center = centre
    canvas.outline(rect, theme.line, canvas.px(1))
    canvas.surface.blit(pygame.transform.scale(squares, rect.size), rect)

    dot_side = max(round(square_side), canvas.px(4))
    for (row, col), colour in ((board.source, theme.accent), (board.destination, theme.path)):
        dot = Rect(0, 0, dot_side, dot_side)
        dot.centerx = int(rect.x + (col + 0.5) * square_side)
        dot.centery = int(rect.y + (row + 0.5) * square_side)
        canvas.fill(dot.clamp(rect), colour)
