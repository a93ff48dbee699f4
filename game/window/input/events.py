"""Turns pygame's events into gestures and actions."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby, takewhile
from pathlib import Path

import pygame
from pygame.event import Event

from game.window.action import file_action
from game.window.actions.opening import open_file, open_text
from game.window.input.key_names import key_name
from game.window.input.keyboard import press_key
from game.window.input.pointer import button_down, button_up, point_at, turn_wheel
from game.window.text.entry import TextEntry
from game.window.window import Window

REPEAT_DELAY, REPEAT_EVERY = 0.4, 0.06  # These are in seconds.

TYPING = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.TEXTEDITING)
CLICKS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)


@dataclass
class HeldKey:
    scancode: int
    name: str
    in_field: bool
    wait: float = REPEAT_DELAY


class Events:
    def __init__(
        self, window: Window, follow: Callable[[], None], refresh: Callable[[], None]
    ) -> None:
        """`follow` brings the layout up to date, and `refresh` the buttons that are drawn."""
        self.window, self._follow, self._refresh = window, follow, refresh
        self.text = TextEntry(window)
        self._held: HeldKey | None = None
        self._typed_in: str | None = None  # This field has had every event since a refresh.
        self._dropped: list[str] = []

    def handle(self, events: Iterable[Event]) -> None:
        # A run of motions is one edit, however many the mouse sends in a frame.
        for is_motion, run in groupby(events, lambda event: event.type == pygame.MOUSEMOTION):
            if is_motion:
                self._move(list(run))
                self.window.stale = True
            else:
                for event in run:
                    self._handle(event)
                    self._follow()
                    self.window.stale = True
        self.text.type_what_waits()
        self._repeat()

    @property
    def is_repeating(self) -> bool:
        return self._held is not None

    def tick(self, seconds: float) -> None:
        window = self.window
        window.stale |= window.presenter.tick(window.controls, seconds) and window.is_presenting
        self.text.tick(seconds)
        if held := self._held:
            held.wait -= seconds

    def _repeat(self) -> None:
        """Repeat a held key. Call this after the events, which may hold the key's release."""
        if (held := self._held) and held.wait <= 0:
            held.wait = REPEAT_EVERY
            # Any key but Tab stops once the focus has gone into, or out of, a text field.
            if held.in_field == bool(self.text.box) or "Tab" in held.name:
                self._press(held.name)
                self._follow()
            self.window.stale = True

    def _move(self, motions: list[Event]) -> None:
        window, controls = self.window, self.window.controls
        point_at(window, motions[-1].pos)
        window.presenter.wake()
        controls.resting = 0.0
        if window.gesture:
            held = list(takewhile(lambda motion: motion.buttons[controls.button - 1], motions))
            if held:
                window.gesture.move([motion.pos for motion in held])
            if len(held) < len(motions):  # The release was lost.
                window.end_gesture()

    def _press(self, name: str) -> bool:
        if self.window.popup or self.window.controls.focus or "Tab" in name or name == "Enter":
            self._refresh_for_keys()
        box, controls = self.text.box, self.window.controls
        repeats = self.text.press(box, name) if box else press_key(self.window, name)
        if controls.focus != self._typed_in:
            self._typed_in = None
        controls.resting = 0.0 if controls.focus else -math.inf  # A tip would be in the way.
        return repeats

    def _refresh_for_keys(self) -> None:
        """Typing moves no control, and a frame for each key would fall behind a fast typist."""
        controls = self.window.controls
        if controls.focus is None or controls.focus != self._typed_in:
            self._refresh()
        self._typed_in = controls.focus if controls.text_box else None

    def _key_down(self, event: Event) -> None:
        in_field = bool(self.text.box)
        if name := self.text.key_down(event) if in_field else key_name(event):
            self._held = HeldKey(event.scancode, name, in_field) if self._press(name) else None

    def _handle(self, event: Event) -> None:
        window, controls = self.window, self.window.controls
        if event.type not in TYPING:
            self._typed_in = None
        elif controls.focus and event.type != pygame.KEYUP:
            self._refresh_for_keys()
        match event.type:
            case pygame.KEYDOWN | pygame.MOUSEBUTTONDOWN if window.presenter.is_blank:
                window.presenter.is_blank = False
            case pygame.QUIT:
                window.is_quitting = True
            case pygame.KEYDOWN:
                self._key_down(event)
            case pygame.KEYUP:
                self.text.key_up()
                if self._held and self._held.scancode == event.scancode:
                    self._held = None
            case pygame.TEXTINPUT:
                self.text.type(event.text)
            case pygame.TEXTEDITING:
                self.text.compose(event.text, event.start, event.length)
            case pygame.MOUSEBUTTONDOWN if event.button in CLICKS:
                self.text.end_composition()  # What is clicked must act on all the text.
                self._refresh()
                controls.resting = -math.inf  # No tip shows until the pointer moves.
                if event.button != pygame.BUTTON_LEFT or not self.text.button_down(event.pos):
                    button_down(window, event.button, event.pos)
            case pygame.MOUSEBUTTONUP if event.button in CLICKS:
                if controls.pressed:
                    self._refresh()
                button_up(window, event.button, event.pos)
            case pygame.MOUSEWHEEL if not self.text.turn_wheel(event.y):
                # Events of under a notch are dropped, so y adds up and precise_y does not.
                turn_wheel(window, event.y)
            case pygame.WINDOWLEAVE:
                controls.pointer = None
            case pygame.WINDOWFOCUSLOST:
                self.text.end_composition()
                self.text.key_up()
                self._held = None
            case pygame.DROPFILE:
                file_action("", lambda window: open_file(window, Path(event.file))).perform(window)
            case pygame.DROPTEXT:
                self._dropped.append(event.text)  # X11 sends a text one line at a time.
            case pygame.DROPCOMPLETE if self._dropped:
                text, self._dropped = "\n".join(self._dropped), []
                file_action("", lambda window: open_text(window, text)).perform(window)
