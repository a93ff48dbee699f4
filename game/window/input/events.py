"""Turns pygame's events into gestures and actions.

A gesture is what a held mouse button is doing, such as painting barriers or dragging the knight.
"""

import math
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby, takewhile
from pathlib import Path

import pygame
from pygame.event import Event

from game.window.action import file_action
from game.window.actions.opening import open_file, open_text
from game.window.input.key_names import is_ctrl_cmd_f, key_name
from game.window.input.keyboard import press_key
from game.window.input.pointer import button_down, button_up, point_at, scroll_to_pan, turn_wheel
from game.window.text.entry import TextEntry
from game.window.window import Window

FIRST_REPEAT_SECONDS = 0.4
NEXT_REPEAT_SECONDS = 0.06
SCROLL_PAUSE_SECONDS = 0.4  # a longer pause ends a scroll
NO_TOOLTIP = -math.inf  # This wait never reaches the delay, until the pointer moves and resets it.
START_UP_SECONDS = 2.0
LONGEST_FRAME_SECONDS = 0.1  # A slower frame counts as only this much of the start-up time.

TYPING = (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTINPUT, pygame.TEXTEDITING)
CLICKS = (pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT)


@dataclass
class HeldKey:
    scancode: int
    name: str
    began_in_field: bool
    seconds_to_repeat: float = FIRST_REPEAT_SECONDS


class Events:
    """Sends each event to a plugin, a text field, the shortcuts or the mouse's gesture."""

    def __init__(
        self, window: Window, update_layout: Callable[[], None], update_controls: Callable[[], None]
    ) -> None:
        """Handle events for `window`.

        An event may move the buttons that the next event is aimed at. So, between events,
        `update_layout` lays the window out again and `update_controls` finds its buttons again.
        """
        self.window = window
        self._update_layout = update_layout
        self._update_controls = update_controls
        self.text_entry = TextEntry(window)
        self._held_key: HeldKey | None = None
        self._field_being_typed_in: str | None = None  # its name
        self._dropped_lines: list[str] = []  # of a text that is being dropped on the window
        self._panning_seconds_left = 0.0  # A trackpad pans until it pauses for this long.
        self._seconds_since_start = 0.0

    def handle(self, events: Iterable[Event]) -> None:
        """Handle one frame's events in order, and then repeat a key that is held down."""
        # Mouse motions that come one after another are handled together, as one edit.
        for is_motion, group in groupby(events, lambda event: event.type == pygame.MOUSEMOTION):
            if is_motion:
                self._move_pointer(list(group))
                self.window.needs_redraw = True
            else:
                for event in group:
                    self._handle(event)
                    self._update_layout()
                    self.window.needs_redraw = True
        self.text_entry.type_pending_text()
        self._repeat_held_key()

    @property
    def is_repeating(self) -> bool:
        return self._held_key is not None

    def tick(self, seconds: float) -> None:
        self.text_entry.tick(seconds)
        self._panning_seconds_left -= seconds
        self._seconds_since_start += min(seconds, LONGEST_FRAME_SECONDS)
        if self._held_key:
            self._held_key.seconds_to_repeat -= seconds

    def _handle(self, event: Event) -> None:
        """Handle one event that is not a mouse motion. Plugins get the first chance at it."""
        if event.type not in TYPING:  # Anything else, such as a click, interrupts the typing.
            self._field_being_typed_in = None
        elif self.window.controls.focus and event.type != pygame.KEYUP:
            self._update_controls_for_key()
        if not self._is_taken_by_a_plugin(event):
            self._dispatch(event)

    def _dispatch(self, event: Event) -> None:
        """Pass an event to the code that handles its type."""
        window = self.window
        match event.type:
            case pygame.QUIT:
                window.has_quit_request = True
            case pygame.KEYDOWN:
                self._key_down(event)
            case pygame.KEYUP:
                self._key_up(event)
            case pygame.TEXTINPUT:
                self.text_entry.type(event.text)
            case pygame.TEXTEDITING:  # An unfinished character, as when typing Chinese.
                self.text_entry.compose(event.text, event.start, event.length)
            case pygame.MOUSEBUTTONDOWN if event.button in CLICKS:
                self._button_down(event)
            case pygame.MOUSEBUTTONUP if event.button in CLICKS:
                self._button_up(event)
            case pygame.MOUSEWHEEL:
                self._turn_wheel(event)
            case pygame.WINDOWLEAVE:
                window.controls.pointer = None
            case pygame.WINDOWFOCUSLOST:  # No KEYUP may come, so let go of the keys now.
                self.text_entry.end_composition()
                self.text_entry.key_up()
                self._held_key = None
            case pygame.DROPFILE:
                self._drop_file(Path(event.file))
            case pygame.DROPTEXT:
                self._dropped_lines.append(event.text)  # X11 sends a text one line at a time.
            case pygame.DROPCOMPLETE if self._dropped_lines:
                self._open_dropped_text()

    def _is_taken_by_a_plugin(self, event: Event) -> bool:
        return any(plugin.handle_event(self.window, event) for plugin in self.window.plugins)

    # The keyboard.

    def _key_down(self, event: Event) -> None:
        in_field = bool(self.text_entry.box)
        name = self.text_entry.key_down(event) if in_field else key_name(event)
        if not name:
            return
        if is_ctrl_cmd_f(event) and not self.window.is_full_screen:
            return  # The window's menu on macOS has this key, and enters full screen by itself.
        if self._press_key(name):
            self._held_key = HeldKey(event.scancode, name, in_field)
        else:
            self._held_key = None

    def _key_up(self, event: Event) -> None:
        self.text_entry.key_up()
        if self._held_key and self._held_key.scancode == event.scancode:
            self._held_key = None

    def _press_key(self, name: str) -> bool:
        """Send a named key to the text field or to the shortcuts. Return whether it can repeat."""
        controls = self.window.controls
        goes_to_a_control = self.window.popup or controls.focus or "Tab" in name or name == "Enter"
        if goes_to_a_control:  # An earlier event in this frame may have added or removed controls.
            self._update_controls_for_key()
        if text_box := self.text_entry.box:  # A text field has the focus.
            repeats = self.text_entry.press(text_box, name)
        else:
            repeats = press_key(self.window, name)
        self._end_typing_if_focus_moved()
        self._restart_tooltip_delay_after_key()
        return repeats

    def _end_typing_if_focus_moved(self) -> None:
        if self.window.controls.focus != self._field_being_typed_in:
            self._field_being_typed_in = None

    def _restart_tooltip_delay_after_key(self) -> None:
        """After a key, only the focused control may show a tooltip."""
        controls = self.window.controls
        controls.seconds_waited_for_tooltip = 0.0 if controls.focus else NO_TOOLTIP

    def _repeat_held_key(self) -> None:
        """Repeat a held key if it is due. Call this after the events, which may release it."""
        held = self._held_key
        if held is None or held.seconds_to_repeat > 0:
            return
        held.seconds_to_repeat = NEXT_REPEAT_SECONDS
        # Any key but Tab stops once the focus has gone into, or out of, a text field.
        if held.began_in_field == bool(self.text_entry.box) or "Tab" in held.name:
            self._press_key(held.name)
            self._update_layout()
        self.window.needs_redraw = True

    def _update_controls_for_key(self) -> None:
        """Update the controls, unless the user is still typing in the same field.

        Typing moves no control, and an update for each key would fall behind a fast typist.
        """
        controls = self.window.controls
        if controls.focus is None or controls.focus != self._field_being_typed_in:
            self._update_controls()
        self._field_being_typed_in = controls.focus if controls.text_box else None

    # The mouse.

    def _move_pointer(self, motions: list[Event]) -> None:
        """Move the pointer, and continue any drag through all these mouse motions."""
        window = self.window
        point_at(window, motions[-1].pos)
        if self._is_taken_by_a_plugin(motions[-1]):
            return
        window.controls.seconds_waited_for_tooltip = 0.0
        if window.gesture is None:
            return
        # `motion.buttons` says which mouse buttons are down. Button 1 is at index 0.
        button_index = window.controls.gesture_button - 1
        while_held = list(takewhile(lambda motion: motion.buttons[button_index], motions))
        if while_held:
            window.gesture.move([motion.pos for motion in while_held])
        if len(while_held) < len(motions):  # The button came up, but we missed that event.
            window.end_gesture()

    def _button_down(self, event: Event) -> None:
        self.text_entry.end_composition()  # A button must see the text that is being composed too.
        self._update_controls()
        self.window.controls.seconds_waited_for_tooltip = NO_TOOLTIP
        went_to_field = event.button == pygame.BUTTON_LEFT and self.text_entry.button_down(
            event.pos
        )
        if not went_to_field:
            button_down(self.window, event.button, event.pos)

    def _button_up(self, event: Event) -> None:
        if self.window.controls.pressed_control:  # The pressed control may have gone since.
            self._update_controls()
        button_up(self.window, event.button, event.pos)

    def _turn_wheel(self, event: Event) -> None:
        """Zoom or scroll with the wheel. A sideways scroll is from a trackpad, so it pans."""
        window = self.window
        is_on_board = window.layout.side_at(window.controls.pointer or (-1, -1)) is not None
        can_pan = is_on_board and window.panes.camera.zoom > 1 and not window.popup
        # Use x and y. SDL drops events of under a notch, so precise_x would lose distance.
        if can_pan and (event.x or self._panning_seconds_left > 0):
            self._panning_seconds_left = SCROLL_PAUSE_SECONDS
            scroll_to_pan(window, event.x, event.y)
        elif not self.text_entry.turn_wheel(event.y):
            turn_wheel(window, event.y)

    # Drag and drop.

    def _open_dropped_text(self) -> None:
        text = "\n".join(self._dropped_lines)
        self._dropped_lines = []
        file_action("", lambda window: open_text(window, text)).perform(self.window)

    def _drop_file(self, path: Path) -> None:
        # As a program starts, macOS also sends it its own arguments as dropped files.
        is_own_argument = path.resolve() in (Path(word).resolve() for word in sys.argv)
        if is_own_argument and self._seconds_since_start < START_UP_SECONDS:
            return
        file_action("", lambda window: open_file(window, path)).perform(self.window)
