"""Buttons, switches and other small parts. Drawing one also makes it a target for input."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np
import pygame
from pygame import Rect

from game.board import Board
from game.picture.fonts import Face, Font
from game.picture.shapes import CENTRE
from game.picture.stamps import icon
from game.picture.style import Colour, mix
from game.window.action import Action, key_label
from game.window.controls import Controls, Drawn, Pixel, Target
from game.window.drawing.canvas import Canvas
from game.window.drawing.sprites import veil
from game.window.drawing.text import width_of, wrapped
from game.window.window import Window

HEIGHT = 36
GAP = 6
DELAY = 0.5  # The pointer must rest this many seconds for a tip.
SMALLEST_SCALE = 0.3
VEIL_STRIP = 64  # A sprite of the whole window would crowd the others out of their cache.


@dataclass(frozen=True)
class Widgets:
    canvas: Canvas
    window: Window
    drawn: Drawn = field(default_factory=Drawn)  # It is filled in as the frame is drawn.
    covered: bool = False  # A popup lies on top, so nothing here responds.
    is_flat: bool = False  # Buttons are bare words, as in a menu bar.
    put_away: bool = False  # While presenting, rows of buttons keep their room but don't show.

    def scaled(self, scale: float) -> "Widgets":
        if scale == self.canvas.scale:
            return self
        return replace(self, canvas=replace(self.canvas, scale=scale))

    @cached_property
    def font(self) -> Font:
        return self.canvas.font(16, Face.MEDIUM)

    def is_hovered(self, key: str, rect: Rect) -> bool:
        controls = self.window.controls
        free = self.window.gesture is None or controls.pressed == key
        pointed = controls.pointer is not None and rect.collidepoint(controls.pointer)
        return free and pointed and not self.covered

    def shade(self, key: str, rect: Rect, colour: Colour) -> Colour:
        """Return the colour, shaded under the pointer and more so while the button is down."""
        if not self.is_hovered(key, rect):
            return colour
        return mix(
            colour, self.canvas.theme.text, 0.16 if self.window.controls.pressed == key else 0.07
        )

    def add(self, target: Target, radius: float = 9) -> None:
        canvas, controls = self.canvas, self.window.controls
        shown = target.rect.clip(canvas.surface.get_clip())
        self.drawn.targets.append(target if shown == target.rect else target._replace(rect=shown))
        if controls.focus == target.key:
            ring = target.rect.inflate(canvas.px(6), canvas.px(6))
            canvas.ring(ring, canvas.theme.text, radius + 3)

    def offer(self, key: str, rect: Rect, action: Action, radius: float = 9) -> None:
        tip = action.tip or (action.label if action.icon or action.keys else "")
        if action.keys:
            tip += f" ({key_label(action.keys[0])})"
        tip = action.why_not(self.window) or tip
        self.add(Target(key, rect, partial(action.perform, self.window), tip=tip), radius)

    def width(self, action: Action) -> int:
        if action.icon:
            return self.canvas.px(HEIGHT + 2)
        padding = 18 if self.is_flat else 42 if action.opens_menu else 26
        return width_of(action.label, self.font) + self.canvas.px(padding)

    def button(self, key: str, rect: Rect, action: Action, primary: bool = False) -> None:
        canvas, theme = self.canvas, self.canvas.theme
        face, edge, ink = theme.panel, theme.line, theme.text
        if self.is_flat:
            face = edge = theme.window
        if primary:
            self._press_on_enter(action)
        if action.why_not(self.window):
            face, ink = theme.window, theme.faded
        else:
            if primary or (action.is_on(self.window) and not action.opens_menu):
                face, edge, ink = theme.accent, theme.accent, theme.on_accent
            elif action.is_on(self.window):
                face, edge = theme.accent_wash, theme.accent
            face = self.shade(key, rect, face)
        radius = rect.h / 2 / canvas.scale if primary and action.icon else 9
        canvas.box(rect, face, radius, edge)
        if action.icon:
            canvas.put(
                icon(action.icon, round(rect.h * (0.54 if primary else 0.64)), ink), rect.center
            )
        elif action.opens_menu and not self.is_flat:
            canvas.text(action.label, (rect.x + canvas.px(13), rect.centery), self.font, ink)
            canvas.put(
                icon("menu", canvas.px(21), theme.quiet), (rect.right - canvas.px(16), rect.centery)
            )
        else:
            canvas.text(action.label, rect.center, self.font, ink, CENTRE)
        self.offer(key, rect, action, radius)

    def _press_on_enter(self, action: Action) -> None:
        if self.drawn.primary is None and not action.why_not(self.window):
            self.drawn.primary = partial(action.perform, self.window)

    def row_width(self, actions: Mapping[str, Action]) -> int:
        gap = self.canvas.px(GAP)
        return sum(self.width(action) + gap for action in actions.values()) - gap * bool(actions)

    def row(
        self, left: int, middle: int, actions: Mapping[str, Action], primary: bool = False
    ) -> None:
        """Draw buttons side by side. With `primary`, the first stands out as the one to press."""
        primary = primary and self.drawn.primary is None  # Enter can press only one
        if primary:
            self._press_on_enter(next(iter(actions.values())))
        if self.put_away:
            return
        height = self.canvas.px(HEIGHT)
        for key, action in actions.items():
            rect = Rect(left, middle - height // 2, self.width(action), height)
            self.button(key, rect, action, primary)
            left, primary = rect.right + self.canvas.px(GAP), False

    def switch_width(self, actions: Mapping[str, Action]) -> int:
        return sum(map(self.width, actions.values())) + 2 * self.canvas.px(3)

    def switch(self, left: int, middle: int, actions: Mapping[str, Action]) -> None:
        """Draw one choice among a few, all in view."""
        if not actions:
            return
        canvas, theme = self.canvas, self.canvas.theme
        height, inset = canvas.px(HEIGHT), canvas.px(3)
        track = Rect(left, middle - height // 2, self.switch_width(actions), height)
        canvas.box(track, theme.well, 10)
        places = {}
        left += inset
        for key, action in actions.items():
            rect = places[key] = Rect(left, track.y + inset, self.width(action), height - 2 * inset)
            ink = theme.quiet
            if action.is_on(self.window):
                canvas.box(rect, theme.raised, 8, mix(theme.line, theme.quiet, 0.2))
                ink = theme.text
            elif action.why_not(self.window):
                ink = theme.faded
            else:
                canvas.box(rect, self.shade(key, rect, theme.well), 8)
            canvas.text(action.label, rect.center, self.font, ink, CENTRE)
            left = rect.right
        for key, rect in places.items():  # Done sooner, a neighbour would cover the focus ring.
            self.offer(key, rect, actions[key], 8)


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


def draw_tooltip(canvas: Canvas, controls: Controls, drawn: Drawn) -> None:
    target = drawn.named(controls.focus) or drawn.at(controls.pointer)
    if target and target.tip and controls.resting >= DELAY and controls.pressed is None:
        draw_tip(canvas, target.tip, target.rect)


def draw_tip(canvas: Canvas, text: str, beside: Rect, above: bool = False) -> None:
    px, screen = canvas.px, canvas.surface.get_rect()
    font = canvas.font(15, Face.MEDIUM)
    lines = wrapped(text, font, min(px(380), screen.w - px(30)))
    width = max(width_of(line, font) for line in lines) + px(18)
    box = Rect(0, 0, width, len(lines) * font.line_height + px(8))
    box.midtop = beside.centerx, beside.bottom + px(7)
    if above or box.bottom > screen.bottom:
        box.bottom = beside.top - px(7)
    box.clamp_ip(screen.inflate(-px(8), -px(8)))
    canvas.box(box, canvas.theme.text, 7)
    canvas.lines(lines, (box.x + px(9), box.y + px(4)), font, canvas.theme.panel)


def fitted(widgets: Widgets, room: Rect, size_at: Callable[[Widgets], tuple[int, int]]) -> Widgets:
    """Return the same widgets, as much smaller as it takes for the popup to fit."""
    while widgets.canvas.scale > SMALLEST_SCALE:
        width, height = size_at(widgets)
        if width <= room.w and height <= room.h:
            break
        widgets = widgets.scaled(widgets.canvas.scale * 0.94)
    return widgets


def draw_card(widgets: Widgets, rect: Rect, dim: bool) -> None:
    """Draw the raised card of a popup. A click outside it closes the popup."""
    canvas, window = widgets.canvas, widgets.window
    theme, screen = canvas.theme, canvas.surface.get_rect()
    if dim:
        for top in range(0, screen.h, VEIL_STRIP):
            canvas.surface.blit(veil((screen.w, VEIL_STRIP)), (0, top))
    canvas.box(rect, theme.panel, 12, mix(theme.line, theme.quiet, 0.45))
    widgets.add(Target("outside", screen, lambda: window.show(None), focusable=False))
    widgets.add(Target("card", rect, focusable=False))


def draw_thumbnail(canvas: Canvas, board: Board, centre: Pixel, side: int) -> None:
    theme, cell = canvas.theme, side / max(board.shape)
    colours = np.array([theme.light_square, theme.barrier], dtype=np.uint8)
    squares = pygame.surfarray.make_surface(colours[board.barriers.T.astype(int)])
    rect = pygame.Rect(0, 0, max(1, round(board.cols * cell)), max(1, round(board.rows * cell)))
    rect.center = centre
    canvas.outline(rect, theme.line, canvas.px(1))
    canvas.surface.blit(pygame.transform.scale(squares, rect.size), rect)
    for (row, col), colour in ((board.source, theme.accent), (board.destination, theme.path)):
        piece = pygame.Rect((0, 0), (max(round(cell), canvas.px(4)),) * 2)
        piece.center = int(rect.x + (col + 0.5) * cell), int(rect.y + (row + 0.5) * cell)
        canvas.fill(piece.clamp(rect), colour)
