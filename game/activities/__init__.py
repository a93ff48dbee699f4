"""The activities. Each folder has its rules, which need no screen, and a `plugin.py`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.window.plugin import Plugin

# This is the only list of them. Their menus and buttons appear in this order.
ACTIVITIES = (
    "lessons",
    "editor",
    "detour",
    "practice",
    "compare",
    "own_code",
    "worksheets",
)


def plugins() -> list["Plugin"]:
    return [import_module(f"{__name__}.{name}.plugin").PLUGIN for name in ACTIVITIES]
