"""Keys, typed text and the pointer, for the text field that has the focus."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import pygame
from pygame.event import Event

from game.board import UserError
from game.core.text_field import TextField, paragraph_around, word_around
from game.window import desktop
from game.window.controls import Pixel, TextBox
from game.window.input.key_names import NAMED
from game.window.input.keyboard import press_key
from game.window.popups import Prompt
from game.window.text import keys
from game.window.window import Window

BLINK, BLINKS_FOR = 0.55, 10.0  # After so many seconds, the window can rest.
DOUBLE_CLICK, DRAG_SCROLL_EVERY = 0.45, 0.05  # These are in seconds.


class Arrivals:
    """Typed text can arrive out of order, or twice, while an input method is at work."""

    def __init__(self) -> None:
        self._early = ""  # This text may have overtaken the composition.
        self._kept = ""  # This composition went into the field before it was sent.

    def take(self, text: str, is_composing: bool) -> str:
        """Return what to put in the field now that `text` has arrived."""
        kept, self._kept = self._kept, ""
        if text == kept:
            return ""
        # Fcitx passes on a space, digit or mark at once, and only then the syllable that it ends.
        if is_composing and len(text) == 1 and text.isascii() and not text.isalpha():
            self._early += text
            return ""
        return text + self.release()

    def release(self) -> str:
        """Return what still waits, once nothing more can come before it."""
        early, self._early = self._early, ""
        return early

    def ignore_next(self, text: str) -> None:
        """An input method that is cut short may still send its composition, or may not."""
        self._kept = text


SAVE_KEYS = ("Ctrl+S", "Ctrl+Shift+S")  # No other shortcuts work in a field.
_NAMED = NAMED | {pygame.K_INSERT: "Insert"}
_MODIFIERS = {
    "Cmd+": pygame.KMOD_GUI,
    "Ctrl+": pygame.KMOD_CTRL,
    "Alt+": pygame.KMOD_ALT | pygame.KMOD_MODE,  # AltGr+A is Ctrl+Alt+A, and must not be Ctrl+A.
    "Shift+": pygame.KMOD_SHIFT,
}


Unit = Callable[[str, int], tuple[int, int]]
UNITS: tuple[Unit | None, ...] = (None, word_around, paragraph_around)  # Each click takes the next.


def field_key_name(event: Event) -> str:
    """Unlike a shortcut's name, this tells Ctrl from Cmd and knows Alt."""
    key = _NAMED.get(event.key) or (chr(event.key).upper() if 0 < event.key < 128 else "")
    if not key and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        key = chr(ord("A") + event.scancode - pygame.KSCAN_A)
    return key and "".join(name for name, bits in _MODIFIERS.items() if event.mod & bits) + key


@dataclass
class Select:
    """A drag selects by characters, or after a double or triple click by words or paragraphs."""

    box: TextBox
    unit: Unit | None
    first: tuple[int, int]
    last: Pixel

    def move(self, pixels: list[Pixel]) -> None:
        field, view, self.last = self.box.field, self.box.view, pixels[-1]
        left, row = self.box.point_of(self.last)
        if self.unit:
            start, end = _unit_at(self.box, self.unit, left, row)
            if start < self.first[0]:
                field.select(self.first[1], start)
            else:
                field.select(self.first[0], max(end, self.first[1]))
        else:
            view.move_to_point(left, row, extend=True)
        view.reveal_caret()

    def release(self, pixel: Pixel) -> None:
        pass


def _unit_at(box: TextBox, unit: Unit, left: int, row: int) -> tuple[int, int]:
    """Go by the character under the point, which may lie before the nearest place."""
    place, line = box.view.place_at(left, row)
    is_before = place > line.start and (place == line.end or box.view.left_of(place, line) > left)
    return unit(box.field.text, place - is_before)


class TextEntry:
    def __init__(self, window: Window) -> None:
        self.window = window
        self.keymap = keys.MAC if sys.platform == "darwin" else keys.PC
        self._field: TextField | None = None
        self._arrivals = Arrivals()
        self._last_box: TextBox | None = None
        self._caret: pygame.Rect | None = None  # The input method was last told this.
        self._is_chord = False  # X11 sends text even for Ctrl+1.
        self._shows_beam = False
        self._idle = self._since_click = self._since_scroll = 0.0
        self._clicks, self._clicked_at = 0, (0, 0)

    @property
    def box(self) -> TextBox | None:
        return self.window.controls.text_box

    def _follow(self) -> None:
        """Text input is on in a field, and nowhere else."""
        box, controls = self.box, self.window.controls
        if (field := box.field if box else None) is not self._field:
            self.end_composition()
            self._field = field
            self._wake()
        if box != self._last_box:  # The field has changed, or its size has.
            self._last_box, self.window.stale = box, True
            if box:
                box.view.reveal_caret()
        caret = box.caret.clamp(box.area) if box else None
        if caret != self._caret:
            self._caret = caret
            if caret:
                desktop.start_typing(caret)
            else:
                desktop.stop_typing()
        pointed = controls.drawn.at(controls.pointer)
        if (beam := bool(pointed and pointed.text_box)) != self._shows_beam:
            self._shows_beam = beam
            with suppress(pygame.error):  # A display may have no pointer.
                shape = pygame.SYSTEM_CURSOR_IBEAM if beam else pygame.SYSTEM_CURSOR_ARROW
                pygame.mouse.set_cursor(shape)

    def tick(self, seconds: float) -> None:
        window = self.window
        self._follow()
        self._idle += seconds
        self._since_click += seconds
        self._since_scroll += seconds
        lit = self._field is None or self._idle > BLINKS_FOR or self._idle // BLINK % 2 == 0
        window.stale |= lit != window.controls.caret_lit
        window.controls.caret_lit = lit
        drag = window.gesture
        if isinstance(drag, Select) and self._since_scroll >= DRAG_SCROLL_EVERY:
            self._since_scroll = 0.0
            near = drag.box.area.inflate(drag.box.font.size, drag.box.font.size)
            if not near.collidepoint(drag.last):  # Outside the field, it goes on scrolling.
                drag.move([drag.last])
                window.stale = True

    def key_down(self, event: Event) -> str:
        """Return the key's name, or nothing if it belongs to the input method."""
        if self.box and self.box.field.composition:
            return ""
        self.type_what_waits()
        self._arrivals.ignore_next("")
        is_ctrl, is_alt = event.mod & pygame.KMOD_CTRL, event.mod & pygame.KMOD_ALT
        self._is_chord = bool(event.mod & pygame.KMOD_GUI or (is_ctrl and not is_alt))
        return field_key_name(event)

    def key_up(self) -> None:
        self._is_chord = False

    def press(self, box: TextBox, name: str) -> bool:
        """Return whether holding the key should repeat it."""
        window, shortcut = self.window, name.replace("Cmd", "Ctrl")
        with self._editing(box):
            clipboard = keys.Clipboard(desktop.copy_text, desktop.pasted_text)
            if keys.press(box.view, name, self.keymap, clipboard):
                return True
        if name == "Esc" and window.popup:
            window.show(None)
        elif name == "Esc":
            window.controls.focus = None
        elif name == "Enter" and isinstance(window.popup, Prompt):
            window.popup.choices[0].perform(window)
        elif name in ("Tab", "Shift+Tab") or (name == "Enter" and not box.field.multiline):
            window.controls.move_focus(-1 if name == "Shift+Tab" else 1)
            return name != "Enter"
        elif self._is_chord and shortcut in SAVE_KEYS and not window.popup:
            press_key(window, shortcut)
        elif self._is_chord and shortcut in window.by_key and not window.popup:
            window.say("That shortcut is off while you type. Esc leaves the field.")
        return False

    def type(self, text: str) -> None:
        if (box := self.box) and (box.field.composition or not self._is_chord):
            self._insert(self._arrivals.take(text, bool(box.field.composition)))

    def type_what_waits(self) -> None:
        self._insert(self._arrivals.release())

    def _insert(self, text: str) -> None:
        if text and (box := self.box):
            with self._editing(box):
                box.field.type(text)
                box.view.reveal_caret()

    def compose(self, text: str, start: int, length: int) -> None:
        """On Linux a long composition comes in pieces, each with its own start and length."""
        if box := self.box:
            self._field = box.field
            if text:
                self._arrivals.ignore_next("")
            so_far = box.field.composition
            is_piece = (start, length) == (len(so_far), len(text)) and bool(text)
            box.field.compose(so_far + text if is_piece else text, start + max(length, 0))
            box.view.reveal_caret()
            self._wake()

    def button_down(self, pixel: Pixel) -> bool:
        """Return whether the press was in a field."""
        window, controls = self.window, self.window.controls
        target = controls.drawn.at(pixel)
        if target is None or (box := target.text_box) is None:
            return False
        window.end_gesture()
        self._wake()
        again = self._since_click < DOUBLE_CLICK and math.dist(pixel, self._clicked_at) < 6
        self._clicks = self._clicks % len(UNITS) + 1 if again else 1
        self._since_click, self._clicked_at = 0.0, pixel
        had_focus, controls.focus, controls.button = controls.focus == target.key, target.key, 1
        if not had_focus and not box.field.multiline:
            box.field.scroll = 0  # Without the focus, it was drawn from its start.
        # The padding counts as the nearest row.
        pixel = pixel[0], min(max(pixel[1], box.area.top), box.span(0, 0, box.view.rows).y - 1)
        left, row = box.point_of(pixel)
        if unit := UNITS[self._clicks - 1]:
            box.field.select(*_unit_at(box, unit, left, row))
        else:
            extend = had_focus and bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
            box.view.move_to_point(left, row, extend)
        window.gesture = Select(box, unit, box.field.selection, pixel)
        return True

    def turn_wheel(self, notches: int) -> bool:
        """Return whether the pointer is on a field that scrolls."""
        controls = self.window.controls
        target = controls.drawn.at(controls.pointer)
        if target is None or (box := target.text_box) is None or not box.field.multiline:
            return False
        box.view.scroll_by(-notches)
        return True

    @contextmanager
    def _editing(self, box: TextBox) -> Iterator[None]:
        window, before = self.window, box.field.text
        prompt = window.popup if isinstance(window.popup, Prompt) else None
        self._wake()
        try:
            yield
        except UserError as error:
            if prompt:
                prompt.problem = str(error)
            else:
                window.say(str(error), is_error=True)
        if prompt and box.field.text != before:
            prompt.problem = ""

    def _wake(self) -> None:
        self._idle, self.window.controls.caret_lit = 0.0, True

    def end_composition(self) -> None:
        """Leaving keeps what is on show, and the input method starts afresh."""
        if (field := self._field) and field.composition:
            self._arrivals.ignore_next(field.composition)
            with suppress(UserError):
                field.type(field.composition)
            desktop.stop_typing()
            self._caret, self.window.stale = None, True
        self.type_what_waits()
