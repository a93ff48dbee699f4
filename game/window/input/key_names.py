"""From a key press to its name in the table of actions, on any keyboard layout."""

import pygame
from pygame.event import Event

from game.window.desktop import scancode_of

NAMED = {
    pygame.K_SPACE: "Space",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_TAB: "Tab",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_DELETE: "Delete",
    pygame.K_LEFT: "Left",
    pygame.K_RIGHT: "Right",
    pygame.K_UP: "Up",
    pygame.K_DOWN: "Down",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
    pygame.K_F1: "F1",
    pygame.K_F5: "F5",
    pygame.K_F11: "F11",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
}
SYMBOLS = frozenset("+-=?0123456789")
SYMBOLS_ON_KEYCAPS = SYMBOLS | {"."}  # A presenter's remote sends the full stop.
# By scancode, which is a key's place on the keyboard.
US_SYMBOLS = dict(enumerate("1234567890", start=pygame.KSCAN_1)) | {pygame.KSCAN_PERIOD: "."}

# With text input off, an event gives the key's own character, not the one that Shift would type.
# This table gives the shifted character. It is right on most layouts, and harmless on the rest.
WITH_SHIFT = dict.fromkeys("/ß',*", "?") | dict.fromkeys("=;", "+")
# Some layouts need more. Each is recognised by one character and the scancode of its key, and has
# a table from (scancode, whether Shift is held) to the symbol that is typed.
SPECIAL_LAYOUTS = {
    ("ж", pygame.KSCAN_SEMICOLON): {(pygame.KSCAN_7, True): "?"},  # Russian, Ukrainian
    (",", pygame.KSCAN_M): {(pygame.KSCAN_6, False): "-"},  # French
    ("+", pygame.KSCAN_MINUS): {(pygame.KSCAN_MINUS, True): "?"},  # Nordic
    ("$", pygame.KSCAN_BACKSLASH): {(pygame.KSCAN_1, True): "+"},  # Swiss
    ("ů", pygame.KSCAN_SEMICOLON): {(pygame.KSCAN_1, False): "+"},  # Czech
    ("ô", pygame.KSCAN_SEMICOLON): {(pygame.KSCAN_1, False): "+"},  # Slovak
    ("ő", pygame.KSCAN_LEFTBRACKET): {(pygame.KSCAN_3, True): "+"},  # Hungarian
    ("ğ", pygame.KSCAN_LEFTBRACKET): {(pygame.KSCAN_4, True): "+"},  # Turkish
}


def key_name(event: Event) -> str:
    """Return a name such as "Ctrl+Shift+Z", or nothing for a key that can't be a shortcut."""
    if event.mod & pygame.KMOD_LALT:  # Leave Alt's shortcuts to the desktop.
        return ""
    if is_ctrl_cmd_f(event):
        return "F11"  # On macOS, Ctrl+Cmd+F does the job of F11: full screen.
    modifiers = ""
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):  # GUI is the Cmd key on a Mac.
        modifiers += "Ctrl+"
    if symbol := _symbol(event):
        return modifiers + symbol  # Shift is left out, because it was part of typing the symbol.
    if event.mod & pygame.KMOD_SHIFT:
        modifiers += "Shift+"
    if key := NAMED.get(event.key) or _letter(event):
        return modifiers + key
    return ""


def is_ctrl_cmd_f(event: Event) -> bool:
    has_both = event.mod & pygame.KMOD_CTRL and event.mod & pygame.KMOD_GUI
    return bool(has_both and event.key == pygame.K_f)


def _character_on_keycap(event: Event) -> str:
    """Return the character on the key. Keys such as F1 have codes far beyond the characters."""
    if 0 < event.key < 0x10000:
        return chr(event.key)
    return ""


def _letter(event: Event) -> str:
    """Return the key's letter. If it is not a Latin letter, use a US keyboard's letter there."""
    character = _character_on_keycap(event)
    is_visible_ascii = " " < character <= "~"
    if not is_visible_ascii:
        return letter_at(event.scancode)
    if character.isalpha():
        return character.upper()
    return ""


def letter_at(scancode: int) -> str:
    """Return the letter that a US keyboard has in this place, if it has one."""
    if pygame.KSCAN_A <= scancode <= pygame.KSCAN_Z:
        return chr(ord("A") + scancode - pygame.KSCAN_A)
    return ""


def _symbol(event: Event) -> str:
    """Return the digit or the symbol (+ - = ? .) that the key press means, or else "".

    Keyboard layouts differ, so this tries several sources, starting with the most reliable.
    """
    keycap = _character_on_keycap(event)  # such as "/", with or without Shift
    is_shifted = bool(event.mod & pygame.KMOD_SHIFT)
    # `event.unicode` should be what was typed, such as "?". But some systems ignore Shift and
    # repeat the keycap there, so trust it only if it differs from the keycap.
    typed: str = event.unicode
    if typed in SYMBOLS and typed != keycap:
        return typed
    if symbol := _symbol_in_special_layout(event.scancode, is_shifted):
        return symbol  # For example, Shift and 7 type ? on a Russian keyboard.
    if is_shifted and keycap in WITH_SHIFT:
        return WITH_SHIFT[keycap]  # For example, Shift and / type ?.
    if keycap in SYMBOLS_ON_KEYCAPS:
        return keycap
    return US_SYMBOLS.get(event.scancode, "")  # Use what a US keyboard has in this key's place.


def _symbol_in_special_layout(scancode: int, is_shifted: bool) -> str:
    for (character, its_scancode), symbols in SPECIAL_LAYOUTS.items():
        symbol = symbols.get((scancode, is_shifted))
        if symbol and scancode_of(character) == its_scancode:
            return symbol
    return ""
