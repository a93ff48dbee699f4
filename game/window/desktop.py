"""The display, its events and the clipboard. Only here do pygame and pygame-ce differ.

pygame-ce is a fork of pygame, and SDL is the C library under both. X11 and Wayland are the two
display systems of Linux.
"""

import ctypes
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import pygame
from pygame.event import Event

from game.board import UserError
from game.window.drawing.recording import Recording
from game.window.drawing.render import program_icon

TITLE = "Knight Path"
USUAL_WIDTH = 1280
USUAL_HEIGHT = 720
USUAL_DPI = 96
MAIN_MONITOR = 0
X11_CLIPBOARD_BYTES = 15_000_000  # Past 16 MiB, X11 ends the program that offers the text.
_TEXT_TYPE = "text/plain;charset=utf-8"
_NO_DISPLAY = (
    "The window can't open, because Knight Path found no screen to show it on. The commands "
    "'knight-path solve FILE' and 'knight-path export FILE OUT.png' work without a display."
)


IS_CE = hasattr(pygame, "IS_CE")
# Whatever the type's name says, on Windows pygame passes on the system's own encoding.
_TEXT_ENCODING = "utf-16-le" if sys.platform == "win32" else "utf-8"
_POINTER_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_SCREEN_EVENTS = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.VIDEORESIZE)
_TYPING_EVENTS = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING)
_INPUT_EVENTS = (*_POINTER_EVENTS, *_SCREEN_EVENTS, *_TYPING_EVENTS, pygame.MOUSEWHEEL, pygame.QUIT)


@dataclass
class _Display:
    # Only pygame-ce has a Window, and only that can use every pixel of a Retina screen.
    window: Any = None
    borrowed_window: Any = None  # See `_sdl_window`.
    shown: Recording | None = None  # The frame that is on the screen.
    is_typing: bool = False
    was_clicked: bool = False


_display = _Display()


def open_display() -> None:
    """Open the window, or raise UserError if there is no display."""
    try:
        pygame.display.init()  # `pygame.init` would also look for a sound card.
    except pygame.error as error:
        raise UserError(f"{_NO_DISPLAY} ({error})") from error
    # With no display, SDL quietly picks a driver that shows nothing.
    shows_nothing = pygame.display.get_driver() in ("offscreen", "dummy")
    if shows_nothing and not os.environ.get("SDL_VIDEODRIVER"):  # Tests ask for such a driver.
        raise UserError(_NO_DISPLAY)
    if pygame.display.get_driver() == "x11":
        # SDL would show each frame through OpenGL, which is slow with no graphics card.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")

    dpi = USUAL_DPI
    if sys.platform == "win32":  # Elsewhere, SDL's sizes already allow for the screen's DPI.
        dpi = ctypes.windll.user32.GetDpiForSystem()
    size = opening_size(pygame.display.get_desktop_sizes()[MAIN_MONITOR], dpi)
    if IS_CE:  # `vars` hides from mypy a name that only pygame-ce has.
        _display.window = vars(pygame)["Window"](TITLE, size, resizable=True, allow_high_dpi=True)
        _display.window.set_icon(program_icon())
    else:
        pygame.display.set_icon(program_icon())
        pygame.display.set_caption(TITLE)
        # Left to itself, pygame opens on the monitor under the pointer, which we didn't measure.
        pygame.display.set_mode(size, pygame.RESIZABLE, display=MAIN_MONITOR)
    stop_typing()  # Keys are shortcuts until a text field has the focus.


def opening_size(desktop: tuple[int, int], dpi: int) -> tuple[int, int]:
    """Return 1280 by 720 at the system's scale, unless the desktop is far from that size."""
    width, height = desktop
    # Leave room for the title bar and the taskbar.
    largest = min(0.94 * width / USUAL_WIDTH, 0.88 * height / USUAL_HEIGHT)
    smallest = 0.7 * largest
    scale = min(max(dpi / USUAL_DPI, smallest), largest)
    return round(USUAL_WIDTH * scale), round(USUAL_HEIGHT * scale)


def close_display() -> None:
    repaint_all_next_frame()
    if window := _display.window:
        _display.window = None
        window.destroy()
    pygame.quit()


def screen() -> pygame.Surface:
    surface: pygame.Surface | None = pygame.display.get_surface()
    if _display.window:
        surface = _display.window.get_surface()
    assert surface is not None
    return surface


def new_frame() -> Recording:
    return Recording(screen().get_size())


def show_frame(frame: Recording) -> None:
    """Paint and show the parts of the frame that differ from the last one."""
    patches = frame.paint(screen(), _display.shown)
    _display.shown = frame
    if not _display.window:
        pygame.display.update(patches)
    elif patches:
        _display.window.flip()


def repaint_all_next_frame() -> None:
    _display.shown = None


def set_title(title: str) -> None:
    if _display.window:
        _display.window.title = title
    else:
        pygame.display.set_caption(title)


def window_handle() -> int:
    if _display.window:
        return int(_display.window.handle)
    return int(pygame.display.get_wm_info().get("window", 0))


def _pixels_per_point() -> float:
    """Return how many pixels there are to each of the system's points: 2 on a Retina screen."""
    if not _display.window:
        return 1
    width_in_points = int(_display.window.size[0])
    return screen().get_width() / max(1, width_in_points)


def events() -> list[Event]:
    """Return the new events, and note those that affect the display itself.

    The pointer's place is converted to pixels, since a Retina screen reports it in larger points.
    """
    happened = pygame.event.get()
    scale = _pixels_per_point()
    for event in happened:
        if event.type in _POINTER_EVENTS:
            event.pos = round(event.pos[0] * scale), round(event.pos[1] * scale)
            if event.type == pygame.MOUSEBUTTONDOWN:
                _display.was_clicked = True  # Wayland allows copying only after a click.
        elif event.type in _SCREEN_EVENTS:  # The window was uncovered or resized.
            repaint_all_next_frame()
        elif event.type == pygame.WINDOWFOCUSGAINED and not _display.is_typing:
            # Microsoft Windows ignores `stop_typing` while we lack the focus, so call it again.
            stop_typing()
    return happened


def has_input() -> bool:
    return bool(pygame.event.peek(_INPUT_EVENTS))


def start_typing(field: pygame.Rect) -> None:
    """Send TEXTINPUT and TEXTEDITING events. An input method puts its list beside `field`."""
    if not _display.is_typing:  # On X11, starting again would forget a dead key.
        pygame.key.start_text_input()
    _display.is_typing = True
    scale = _pixels_per_point()
    pygame.key.set_text_input_rect(pygame.Rect([round(length / scale) for length in field]))


def stop_typing() -> None:
    """Turn text input off, so that a Chinese or Japanese input method can't take the shortcuts."""
    _display.is_typing = False
    pygame.key.stop_text_input()


def scancode_of(character: str) -> int:
    """Return the scancode of the key that has this character on the present layout, or 0."""
    # pygame has no call for this. But a ScancodeWrapper, given a character, returns the item at
    # that key's scancode. So if each item is its own index, it returns the scancode.
    scancodes: Any = vars(pygame.key)["ScancodeWrapper"](range(512))
    return int(scancodes[ord(character)])


def set_full_screen(is_on: bool) -> None:
    repaint_all_next_frame()
    # This avoids `pygame.display.set_mode`, which moves the window down a little each time.
    try:
        if is_on:
            _sdl_window().set_fullscreen(desktop=True)
        else:
            _sdl_window().set_windowed()
    except RuntimeError as error:  # Both of pygame's own errors are of this kind.
        raise UserError(f"This display can't change to or from full screen: {error}.") from error


def _sdl_window() -> Any:
    if _display.window:
        return _display.window
    from pygame._sdl2.video import Window

    # SDL keeps a raw pointer to this object, so it must live as long as the window does.
    _display.borrowed_window = Window.from_display_module()
    return _display.borrowed_window


def copy_text(text: str) -> None:
    """Put text on the clipboard, or raise UserError."""
    driver = pygame.display.get_driver()
    if len(text) > X11_CLIPBOARD_BYTES and driver == "x11":
        raise UserError("This board is too large for the clipboard. Save it as a file instead.")
    try:
        if IS_CE:  # `vars` hides from mypy a name that only pygame-ce has.
            vars(pygame.scrap)["put_text"](text)
        elif driver == "wayland" and not _display.was_clicked:
            _copy_with_wl_copy(text)  # On Wayland, pygame can copy only after a click.
        else:
            pygame.scrap.init()
            ending = "\0" if sys.platform == "win32" else ""  # Windows expects a C string.
            pygame.scrap.put(_TEXT_TYPE, (text + ending).encode(_TEXT_ENCODING))
    except (pygame.error, OSError, subprocess.SubprocessError) as error:
        raise UserError(f"Knight Path can't use the clipboard: {error}.") from error


def _copy_with_wl_copy(text: str) -> None:
    if not shutil.which("wl-copy"):
        raise UserError(
            "The board was not copied. "
            "To copy with the keyboard, install the program wl-clipboard. "
            "You can also use the mouse to choose Copy in the Board menu."
        )
    command = ["wl-copy", "--type", _TEXT_TYPE]
    quiet = subprocess.DEVNULL
    subprocess.run(command, input=text.encode(), stdout=quiet, stderr=quiet, timeout=5, check=True)


def _paste_with_wl_paste() -> bytes:
    """Paste with `wl-paste`. On Wayland, SDL gives up on a program that is slow to send text."""
    command = ["wl-paste", "--no-newline", "--type", "text"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        for _ in range(500):  # Five seconds in all.
            with suppress(subprocess.TimeoutExpired):
                return child.communicate(timeout=0.01)[0]
            pygame.event.pump()  # If we copied the text ourselves, SDL sends it during this call.
        child.kill()
    return b""


def pasted_text() -> str:
    if pygame.display.get_driver() == "wayland" and shutil.which("wl-paste"):
        with suppress(OSError):
            return _paste_with_wl_paste().decode(errors="replace")
    with suppress(pygame.error, UnicodeError):
        if IS_CE:
            return str(vars(pygame.scrap)["get_text"]())
        pygame.scrap.init()
        data = pygame.scrap.get(_TEXT_TYPE) or b""
        return data.decode(_TEXT_ENCODING, "replace").partition("\0")[0]
    return ""
