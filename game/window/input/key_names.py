"""From a key press to its name in the table of actions, on any keyboard layout."""

import pygame
from pygame.event import Event

from game.window.desktop import place_of_key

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
    pygame.K_F11: "F11",
    pygame.K_KP_PLUS: "+",
    pygame.K_KP_MINUS: "-",
}
SYMBOLS = frozenset("+-=?0123456789")


# With text input off, an event says what is on the key, and not what Shift makes of it.
# Over most layouts these agree, and where one doesn't, what it types is no shortcut.
WITH_SHIFT = dict.fromkeys("/ß',*", "?") | dict.fromkeys("=;", "+")
# The rest are known by a character in a certain place. Each maps (place, Shift) to a symbol.
LAYOUTS = {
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
    if event.mod & pygame.KMOD_LALT:
        return ""
    if event.key == pygame.K_f and event.mod & pygame.KMOD_CTRL and event.mod & pygame.KMOD_GUI:
        return "F11"  # macOS keeps F11 for itself, and has Ctrl+Cmd+F for full screen.
    ctrl = "Ctrl+" if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) else ""
    shift = "Shift+" if event.mod & pygame.KMOD_SHIFT else ""
    character = chr(event.key) if 0 < event.key < 0x10000 else ""
    if symbol := _symbol(event, character, bool(shift)):
        return ctrl + symbol
    if event.key in NAMED:
        return ctrl + shift + NAMED[event.key]
    # Letters go by what is printed on the key, or by its place if that is not a Latin letter.
    if not " " < character <= "~" and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        character = chr(ord("a") + event.scancode - pygame.KSCAN_A)
    return ctrl + shift + character.upper() if character.isascii() and character.isalpha() else ""


def _symbol(event: Event, character: str, shifted: bool) -> str:
    """Symbols go by what they type, since they move between layouts and may need Shift."""
    if event.unicode in SYMBOLS and event.unicode != character:  # The keypad sends these.
        return str(event.unicode)
    for (telltale, place), symbols in LAYOUTS.items():
        if (symbol := symbols.get((event.scancode, shifted))) and place_of_key(telltale) == place:
            return symbol
    if shifted and character in WITH_SHIFT:
        return WITH_SHIFT[character]
    if character in SYMBOLS:
        return character
    if character == "." or event.scancode == pygame.KSCAN_PERIOD:  # A clicker sends the place.
        return "."
    if pygame.KSCAN_1 <= event.scancode <= pygame.KSCAN_0:  # Some layouts have letters there.
        return "1234567890"[int(event.scancode) - pygame.KSCAN_1]
    return ""
