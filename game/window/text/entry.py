"""Keys, typed text and the pointer, for the text field that has the focus.

An input method builds a character from several keys, as for Chinese or Korean. Its unfinished
text is called the composition. A `TextBox` is a field together with its place on the screen.
"""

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
from game.window.input.key_names import NAMED, letter_at
from game.window.input.keyboard import FOCUS_KEYS, press_key
from game.window.popups import Prompt
from game.window.text import keys
from game.window.window import Window

BLINK_SECONDS = 0.55
BLINKING_SECONDS = 10.0  # Then the caret stops blinking, so that the window can rest.
DOUBLE_CLICK_SECONDS = 0.45
DOUBLE_CLICK_PIXELS = 6
DRAG_SCROLL_SECONDS = 0.05


class InputMethodText:
    """Puts typed text in order. An input method may send it out of order, or twice."""

    def __init__(self) -> None:
        self._pending = ""  # Text that arrived before the composition that it follows.
        self._last_composition = ""  # It is in the field already.

    def take(self, text: str, is_composing: bool) -> str:
        """Return what to put in the field now that `text` has arrived."""
        is_sent_twice = text == self._last_composition
        self.forget_last_composition()
        if is_sent_twice:
            return ""
        # Fcitx sends a space, digit or punctuation mark before the syllable that it ends.
        ends_syllable = len(text) == 1 and text.isascii() and not text.isalpha()
        if is_composing and ends_syllable:
            self._pending += text
            return ""
        return text + self.release()

    def release(self) -> str:
        pending = self._pending
        self._pending = ""
        return pending

    def remember_last_composition(self, text: str) -> None:
        """Drop `text` if it arrives next. An interrupted input method may still send it."""
        self._last_composition = text

    def forget_last_composition(self) -> None:
        self._last_composition = ""


SAVE_KEYS = ("Ctrl+S", "Ctrl+Shift+S")  # No other shortcuts work in a field.
_NAMED = NAMED | {pygame.K_INSERT: "Insert"}
_MODIFIERS = {
    "Cmd+": pygame.KMOD_GUI,
    "Ctrl+": pygame.KMOD_CTRL,
    "Alt+": pygame.KMOD_ALT | pygame.KMOD_MODE,  # AltGr+A is Ctrl+Alt+A, and must not be Ctrl+A.
    "Shift+": pygame.KMOD_SHIFT,
}


Unit = Callable[[str, int], tuple[int, int]]  # Finds the word or the paragraph around a place.
# What a single, a double and a triple click select.
UNITS: tuple[Unit | None, ...] = (None, word_around, paragraph_around)


def field_key_name(event: Event) -> str:
    """Return a name such as "Cmd+Left". Unlike `key_name`, it tells Cmd from Ctrl and has Alt."""
    if event.key in _NAMED:
        key = _NAMED[event.key]
    elif 0 < event.key < 128:
        key = chr(event.key).upper()
    else:
        key = letter_at(event.scancode)
    if not key:
        return ""
    modifiers = "".join(name for name, bits in _MODIFIERS.items() if event.mod & bits)
    return modifiers + key


@dataclass
class SelectionDrag:
    """A drag selects by characters, or after a double or triple click by words or paragraphs."""

    box: TextBox
    unit: Unit | None
    first: tuple[int, int]  # What the click itself selected, which stays selected.
    last: Pixel  # Where the pointer is now.

    def move(self, pixels: list[Pixel]) -> None:
        self.last = pixels[-1]
        left, row = self.box.point_of(self.last)
        if self.unit:
            self._extend_to(*_unit_at(self.box, self.unit, left, row))
        else:
            self.box.view.move_to_point(left, row, extend=True)
        self.box.view.reveal_caret()

    def _extend_to(self, start: int, end: int) -> None:
        first_start, first_end = self.first
        if start < first_start:
            self.box.field.select(first_end, start)
        else:
            self.box.field.select(first_start, max(end, first_end))

    def release(self, pixel: Pixel) -> None:
        pass


def _unit_at(box: TextBox, unit: Unit, left: int, row: int) -> tuple[int, int]:
    """Return the start and end of the word or paragraph that holds the character at a point."""
    place, line = box.view.place_at(left, row)
    is_past_point = place == line.end or box.view.left_of(place, line) > left
    if is_past_point and place > line.start:
        place -= 1
    return unit(box.field.text, place)


def _clamped_to_rows(box: TextBox, pixel: Pixel) -> Pixel:
    x, y = pixel
    below_last_row = box.span(0, 0, box.view.rows).top
    return x, min(max(y, box.area.top), below_last_row - 1)


class TextEntry:
    """Passes input to the focused text field, blinks its caret, and counts double clicks."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.keymap = keys.MAC if sys.platform == "darwin" else keys.PC
        self._focused_field: TextField | None = None
        self._input_method = InputMethodText()
        self._last_box: TextBox | None = None
        self._caret: pygame.Rect | None = None  # Where the input method thinks the caret is.
        self._is_ctrl_or_cmd_held = False
        self._shows_text_pointer = False  # whether the mouse pointer has the shape of an I
        self._seconds_idle = 0.0  # It times the blinking of the caret.
        self._seconds_since_click = 0.0
        self._seconds_since_scroll = 0.0  # A drag past the field's edge scrolls at intervals.
        self._clicks_in_a_row = 0
        self._clicked_at = (0, 0)

    @property
    def box(self) -> TextBox | None:
        return self.window.controls.text_box

    def tick(self, seconds: float) -> None:
        self._follow_focus()
        self._update_text_input()
        self._update_pointer_shape()
        self._seconds_idle += seconds
        self._seconds_since_click += seconds
        self._seconds_since_scroll += seconds
        self._blink()
        self._scroll_while_dragging()

    def _follow_focus(self) -> None:
        """Finish typing in a field that has lost the focus, and scroll to the caret of the next."""
        box = self.box
        field = box.field if box else None
        if field is not self._focused_field:
            self.end_composition()
            self._focused_field = field
            self._restart_blinking()
        if box != self._last_box:  # The field has changed, or its size has.
            self._last_box = box
            self.window.needs_redraw = True
            if box:
                box.view.reveal_caret()

    def _update_text_input(self) -> None:
        """Turn text input on in a field and off elsewhere, and say where the caret is."""
        box = self.box
        caret = box.caret.clamp(box.area) if box else None
        if caret == self._caret:
            return
        self._caret = caret
        if caret:
            desktop.start_typing(caret)
        else:
            desktop.stop_typing()

    def _update_pointer_shape(self) -> None:
        controls = self.window.controls
        target = controls.last_frame.at(controls.pointer)
        is_on_field = bool(target and target.text_box)
        if is_on_field == self._shows_text_pointer:
            return
        self._shows_text_pointer = is_on_field
        shape = pygame.SYSTEM_CURSOR_IBEAM if is_on_field else pygame.SYSTEM_CURSOR_ARROW
        with suppress(pygame.error):  # A display may have no pointer.
            pygame.mouse.set_cursor(shape)

    def _blink(self) -> None:
        is_blinking = self._focused_field is not None and self._seconds_idle <= BLINKING_SECONDS
        blinks = self._seconds_idle // BLINK_SECONDS
        is_lit = not is_blinking or blinks % 2 == 0
        if is_lit != self.window.controls.shows_caret:
            self.window.controls.shows_caret = is_lit
            self.window.needs_redraw = True

    def _scroll_while_dragging(self) -> None:
        drag = self.window.gesture
        if not isinstance(drag, SelectionDrag) or self._seconds_since_scroll < DRAG_SCROLL_SECONDS:
            return
        self._seconds_since_scroll = 0.0
        near = drag.box.area.inflate(drag.box.font.size, drag.box.font.size)
        if not near.collidepoint(drag.last):
            drag.move([drag.last])
            self.window.needs_redraw = True

    def key_down(self, event: Event) -> str:
        """Return the key's name, or nothing if it belongs to the input method."""
        if self.box and self.box.field.composition:
            return ""
        self.type_pending_text()
        self._input_method.forget_last_composition()
        is_ctrl = event.mod & pygame.KMOD_CTRL and not event.mod & pygame.KMOD_ALT  # Not AltGr.
        self._is_ctrl_or_cmd_held = bool(is_ctrl or event.mod & pygame.KMOD_GUI)
        return field_key_name(event)

    def key_up(self) -> None:
        self._is_ctrl_or_cmd_held = False

    def press(self, box: TextBox, name: str) -> bool:
        """Handle a named key in a field, and return whether holding the key should repeat it."""
        with self._editing(box):
            clipboard = keys.Clipboard(desktop.copy_text, desktop.pasted_text)
            if keys.press(box.view, name, self.keymap, clipboard):
                return True
        if name in FOCUS_KEYS:
            self.window.controls.move_focus(FOCUS_KEYS[name])
            return True
        self._press_other_key(box, name)
        return False

    def _press_other_key(self, box: TextBox, name: str) -> None:
        """Handle a key that doesn't edit text: Esc, Enter or a shortcut."""
        window = self.window
        if name == "Esc" and window.popup:
            window.close_popup()
        elif name == "Esc":
            window.controls.focus = None
        elif name == "Enter" and isinstance(window.popup, Prompt):
            window.popup.choices[0].perform(window)  # The first choice is the default.
        elif name == "Enter" and not box.field.multiline:
            window.controls.move_focus(direction=1)
        elif self._is_ctrl_or_cmd_held and not window.popup:
            self._press_shortcut(name.replace("Cmd", "Ctrl"))

    def _press_shortcut(self, name: str) -> None:
        if name in SAVE_KEYS:
            press_key(self.window, name)
        elif name in self.window.action_by_key:
            self.window.say(
                "That shortcut doesn't work while you type. Press Esc to leave the text field."
            )

    def type(self, text: str) -> None:
        if self.box is None:
            return
        is_composing = bool(self.box.field.composition)
        if self._is_ctrl_or_cmd_held and not is_composing:
            return  # On Linux, a shortcut such as Ctrl+1 also types its character.
        self._insert(self._input_method.take(text, is_composing))

    def type_pending_text(self) -> None:
        self._insert(self._input_method.release())

    def _insert(self, text: str) -> None:
        if text and (box := self.box):
            with self._editing(box):
                box.field.type(text)
                box.view.reveal_caret()

    def compose(self, text: str, start: int, length: int) -> None:
        """Show `text` as the field's composition, with the caret at `start + length`."""
        box = self.box
        if box is None:
            return
        self._focused_field = box.field
        if text:
            self._input_method.forget_last_composition()  # A new one has begun.
            # Linux sends a long composition in pieces. For example, "abcde" may arrive as
            # compose("abc", start=0, length=3) and then compose("de", start=3, length=2).
            so_far = box.field.composition
            is_next_piece = start == len(so_far) and length == len(text)
            if is_next_piece:
                text = so_far + text
        box.field.compose(text, caret=start + max(length, 0))  # SDL gives -1 for no length.
        box.view.reveal_caret()
        self._restart_blinking()

    def button_down(self, pixel: Pixel) -> bool:
        """Focus the field at this pixel and start a selection. Return False if there is none."""
        controls = self.window.controls
        target = controls.last_frame.at(pixel)
        if target is None or target.text_box is None:
            return False
        box = target.text_box
        self.window.end_gesture()
        self._restart_blinking()
        self._count_click(pixel)
        had_focus = controls.focus == target.key
        controls.focus = target.key
        controls.gesture_button = pygame.BUTTON_LEFT
        if not had_focus and not box.field.multiline:
            box.field.scroll = 0  # The user clicked on the text as drawn, which was unscrolled.
        self._start_selection(box, _clamped_to_rows(box, pixel), had_focus)
        return True

    def _start_selection(self, box: TextBox, pixel: Pixel, had_focus: bool) -> None:
        left, row = box.point_of(pixel)
        unit = UNITS[self._clicks_in_a_row - 1]
        if unit:  # A double click selects a word, and a triple click a paragraph.
            box.field.select(*_unit_at(box, unit, left, row))
        else:  # A single click moves the caret, and with Shift it selects up to there.
            is_shifted = bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)
            box.view.move_to_point(left, row, extend=had_focus and is_shifted)
        self.window.gesture = SelectionDrag(box, unit, box.field.selection, pixel)

    def _count_click(self, pixel: Pixel) -> None:
        is_soon = self._seconds_since_click < DOUBLE_CLICK_SECONDS
        is_near = math.dist(pixel, self._clicked_at) < DOUBLE_CLICK_PIXELS
        if is_soon and is_near and self._clicks_in_a_row < len(UNITS):
            self._clicks_in_a_row += 1
        else:
            self._clicks_in_a_row = 1
        self._seconds_since_click = 0.0
        self._clicked_at = pixel

    def turn_wheel(self, notches: int) -> bool:
        """Return whether the pointer is on a field that scrolls."""
        controls = self.window.controls
        target = controls.last_frame.at(controls.pointer)
        box = target.text_box if target else None
        if box is None or not box.field.multiline:
            return False
        box.view.scroll_by(-notches)
        return True

    @contextmanager
    def _editing(self, box: TextBox) -> Iterator[None]:
        """Wrap an edit. If it is refused, show the reason in the open prompt or as a notice."""
        window = self.window
        before = box.field.text
        prompt = window.popup if isinstance(window.popup, Prompt) else None
        self._restart_blinking()
        try:
            yield
        except UserError as error:
            if prompt:
                prompt.error_message = str(error)
            else:
                window.say(str(error), is_error=True)
        if prompt and box.field.text != before:
            prompt.error_message = ""  # The old complaint was about the old text.

    def _restart_blinking(self) -> None:
        self._seconds_idle = 0.0
        self.window.controls.shows_caret = True

    def end_composition(self) -> None:
        """Put any unfinished composition into the field, and reset the input method."""
        field = self._focused_field
        if field and field.composition:
            self._input_method.remember_last_composition(field.composition)
            with suppress(UserError):
                field.type(field.composition)
            desktop.stop_typing()
            self._caret = None
            self.window.needs_redraw = True
        self.type_pending_text()
