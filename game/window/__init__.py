"""The window. Only it and the activities' plugins import pygame. Start with `loop.py`.

`window.py` holds its state, with `controls.py`, `panes.py` and `popups.py`, and `layout.py` shares
out its room. `input/` reads the mouse and the keyboard, `text/` handles typing, and `actions/` has
all that the user can ask for. `views/` draws each frame, by way of `drawing/`. `desktop.py` and
`dialogs.py` talk to the system, and `plugin.py` says what an activity can add.
"""

import importlib
import os
import sys

# Needed before pygame is first imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # Windows would hide an input method's candidates.
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")  # Full screen outlasts a dialog.
os.environ.setdefault("SDL_VIDEO_WAYLAND_WMCLASS", "knight-path")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "knight-path")

# pygame does without these where they are missing, so they are hidden for a moment. We play no
# sound, and pkg_resources takes a sixth of the start-up time and prints a warning.
_UNUSED = {"pkg_resources", "pygame.mixer", "pygame.mixer_music"} - sys.modules.keys()
sys.modules.update(dict.fromkeys(_UNUSED))  # type: ignore[arg-type]
try:
    importlib.import_module("pygame")
finally:
    for _name in _UNUSED:
        del sys.modules[_name]
