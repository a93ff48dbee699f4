"""The display and the clipboard, where pygame and pygame-ce differ."""

import os
import sys
import warnings
from contextlib import suppress

import pygame

from game.board import BoardError
from game.ui.drawing.render import program_icon

X11_CLIPBOARD_BYTES = 15_000_000  # past 16 MiB, X11 ends the program that offers the text
_TEXT_TYPES = ("text/plain;charset=utf-8", "UTF8_STRING", "text/plain")
_NO_DISPLAY = (
    "There is no display to open the window on. Run this on a desktop, or use "
    "'knight-path solve FILE' or 'knight-path export FILE OUT.png', which need none."
)


def open_display() -> None:
    """Start the display alone: `pygame.init` would also look for a sound card."""
    try:
        pygame.display.init()
    except pygame.error as error:
        raise BoardError(f"{_NO_DISPLAY} ({error})") from error
    # With no display, SDL quietly picks a driver that shows nothing.
    hidden = pygame.display.get_driver() in ("offscreen", "dummy")
    if hidden and not os.environ.get("SDL_VIDEODRIVER"):
        raise BoardError(_NO_DISPLAY)
    if pygame.display.get_driver() == "x11":
        # Or SDL shows each frame through OpenGL, which with no graphics card takes 9 ms, not 1.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.display.set_icon(program_icon())
    pygame.display.set_caption("Knight Path")
    width, height = pygame.display.get_desktop_sizes()[0]
    fits = min(0.94 * width / 1280, 0.88 * height / 720)
    scale = min(fits, max(1, 0.7 * fits))  # 1280 by 720, unless the desktop is far from that
    pygame.display.set_mode((round(1280 * scale), round(720 * scale)), pygame.RESIZABLE)


def screen() -> pygame.Surface:
    surface = pygame.display.get_surface()
    assert surface is not None
    return surface


def toggle_full_screen(windowed_size: tuple[int, int] | None) -> tuple[int, int] | None:
    """Returns the size to come back to, or None once it has come back."""
    size = screen().get_size()
    try:
        if windowed_size:
            # Twice, since a window manager may answer the first by keeping the full screen's size.
            with warnings.catch_warnings(action="ignore"):  # which pygame-ce warns of
                for _ in range(2):
                    pygame.display.set_mode(windowed_size, pygame.RESIZABLE)
                    pygame.event.pump()
            return None
        pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
    except pygame.error as error:
        raise BoardError(f"This display can't change to or from full screen: {error}.") from error
    return size


def copy_text(text: str) -> None:
    if len(text) > X11_CLIPBOARD_BYTES and pygame.display.get_driver() == "x11":
        raise BoardError("This board is too large for the clipboard. Save it as a file instead.")
    try:
        if put_text := getattr(pygame.scrap, "put_text", None):
            put_text(text)
        else:
            pygame.scrap.init()
            kind = _TEXT_TYPES[-1 if sys.platform == "win32" else 0]
            pygame.scrap.put(kind, text.encode())
    except pygame.error as error:
        raise BoardError(f"The clipboard can't be reached: {error}.") from error


def pasted_text() -> str | bytes:
    with suppress(pygame.error):
        if get_text := getattr(pygame.scrap, "get_text", None):
            return str(get_text())
        pygame.scrap.init()
        for kind in _TEXT_TYPES:
            if data := pygame.scrap.get(kind):
                return data.rstrip(b"\0")
    return ""
