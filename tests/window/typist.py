"""The events that typing sends, and a driver's ways to send them."""

import pygame
from pygame.event import Event

from tests.window.driver import CODES

MODIFIERS = {
    "Ctrl": pygame.KMOD_LCTRL,
    "Shift": pygame.KMOD_LSHIFT,
    "Alt": pygame.KMOD_LALT,
    "AltGr": pygame.KMOD_LCTRL | pygame.KMOD_RALT,  # as Windows reports it
    "Cmd": pygame.KMOD_LGUI,
}
EDITING_CODES = CODES | {"Delete": pygame.K_DELETE, "Insert": pygame.K_INSERT, " ": pygame.K_SPACE}


def sent(text):
    """Text with no key, as an input method sends it."""
    return Event(pygame.TEXTINPUT, text=text)


def stroke(name, text=""):
    """A key going down, the text that it types, and the key coming up."""
    *modifiers, key = name.split("+") if len(name) > 1 else [name]
    code, mod = EDITING_CODES.get(key) or ord(key.lower()), sum(map(MODIFIERS.get, modifiers))
    down, up = (
        Event(kind, key=code, mod=mod, unicode=text, scancode=0)
        for kind in (pygame.KEYDOWN, pygame.KEYUP)
    )
    return [down, sent(text), up] if text else [down, up]


def typed(text):
    return [event for character in text for event in stroke(character, character)]


def composing(text, caret=None):
    return Event(
        pygame.TEXTEDITING, text=text, start=len(text) if caret is None else caret, length=0
    )
