"""Buttons and switches. Drawing one also lists it as a target for the pointer and for Tab."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from pygame import Rect

from game.picture.theme import Colour, mix
from game.ui.action import Action, key_label
from game.ui.controls import Drawn, Target
from game.ui.drawing.canvas import CENTRE, Canvas
from game.ui.drawing.sprites import icon
from game.ui.drawing.text import Face, Font, width_of
from game.ui.window import Window

HEIGHT = 36
GAP = 6


@dataclass(frozen=True)
class Widgets:
    canvas: Canvas
    window: Window
    drawn: Drawn = field(default_factory=Drawn)  # filled in as the frame is drawn
    covered: bool = False  # by a popup, so nothing here responds
    put_away: bool = False  # while presenting: rows of buttons keep their room, but don't show

    def scaled(self, scale: float) -> "Widgets":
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
        """The colour under the pointer, and deeper while the button is down."""
        if not self.is_hovered(key, rect):
            return colour
        return mix(
            colour, self.canvas.theme.text, 0.16 if self.window.controls.pressed == key else 0.07
        )

    def add(self, target: Target, radius: float = 9) -> None:
        canvas, controls = self.canvas, self.window.controls
        self.drawn.targets.append(target._replace(rect=target.rect.clip(canvas.surface.get_clip())))
        if controls.focus == target.key:
            ring = target.rect.inflate(canvas.px(6), canvas.px(6))
            canvas.ring(ring, canvas.theme.text, radius + 3)

    def offer(self, key: str, rect: Rect, action: Action, radius: float = 9) -> None:
        tip = action.tip or (action.label if action.icon or action.keys else "")
        if action.keys:
            tip += f" ({key_label(action.keys[0])})"
        tip = action.why_not(self.window) or tip
        self.add(Target(key, rect, lambda: action.perform(self.window), tip=tip), radius)

    def width(self, action: Action) -> int:
        if action.icon:
            return self.canvas.px(HEIGHT + 2)
        return width_of(action.label, self.font) + self.canvas.px(42 if action.opens_menu else 26)

    def button(self, key: str, rect: Rect, action: Action, primary: bool = False) -> None:
        canvas, theme = self.canvas, self.canvas.theme
        face, edge, ink = theme.panel, theme.line, theme.text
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
        elif action.opens_menu:
            canvas.text(action.label, (rect.x + canvas.px(13), rect.centery), self.font, ink)
            canvas.put(
                icon("menu", canvas.px(21), theme.quiet), (rect.right - canvas.px(16), rect.centery)
            )
        else:
            canvas.text(action.label, rect.center, self.font, ink, CENTRE)
        self.offer(key, rect, action, radius)

    def _press_on_enter(self, action: Action) -> None:
        if self.drawn.primary is None and not action.why_not(self.window):
            self.drawn.primary = lambda: action.perform(self.window)

    def row_width(self, actions: Mapping[str, Action]) -> int:
        gap = self.canvas.px(GAP)
        return sum(self.width(action) + gap for action in actions.values()) - gap * bool(actions)

    def row(
        self, left: int, middle: int, actions: Mapping[str, Action], primary: bool = False
    ) -> None:
        """Buttons side by side. With `primary`, the first stands out as the one to press."""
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
        """One choice among a few, all in view."""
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
        for key, rect in places.items():  # afterwards, or a neighbour would cover the focus ring
            self.offer(key, rect, actions[key], 8)
