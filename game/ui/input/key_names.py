"""From a key press to its name in the table of actions, on any keyboard layout."""

import pygame
from pygame.event import Event

NAMED = {
    pygame.K_SPACE: "Space",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_ESCAPE: "Esc",
    pygame.K_TAB: "Tab",
    pygame.K_BACKSPACE: "Backspace",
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


def key_name(event: Event) -> str:
    """Such as "Ctrl+Shift+Z", or empty for a key that can't be a shortcut."""
    if event.mod & pygame.KMOD_LALT:
        return ""
    ctrl = "Ctrl+" if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) else ""
    shift = "Shift+" if event.mod & pygame.KMOD_SHIFT else ""
    # Symbols go by what they type, since they move between layouts and may need Shift.
    if event.unicode in SYMBOLS:
        return f"{ctrl}{event.unicode}"
    if event.key in NAMED:
        return ctrl + shift + NAMED[event.key]
    character = chr(event.key) if 0 < event.key < 128 else ""
    if character in SYMBOLS and (ctrl or not event.unicode.isascii() or not event.unicode):
        return ctrl + character
    # Letters go by what is printed on the key, or by its place if that is not a Latin letter.
    if not character and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        character = chr(ord("a") + event.scancode - pygame.KSCAN_A)
    return ctrl + shift + character.upper() if character.isalpha() else ""
