"""Internal. The window: the only package that imports pygame."""

import os
import warnings

# These have to be in place before pygame is first imported.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "knight-path")
warnings.filterwarnings("ignore", message="pkg_resources is deprecated")
