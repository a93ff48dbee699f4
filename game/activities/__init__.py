"""The activities: all that a user can do besides editing a board and watching a search.

Each folder has its rules, which need no screen, and a `plugin.py` that adds them to the window.
To remove one, delete its folder and its line below. `worksheets/plugin.py` is the smallest plugin,
and `practice/predict.py` is a good first `Activity` to read.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from game.board import UserError

if TYPE_CHECKING:
    from game.window.plugin import Plugin

# The only list of them. Their menus and buttons appear in this order.
ACTIVITIES = (
    "lessons",
    "editor",
    "detour",
    "practice",
    "compare",
    "own_code",
    "worksheets",
)
BUILDS_ON = {"detour": "practice"}  # no other activity imports another


def is_present(name: str) -> bool:
    if name in BUILDS_ON and not is_present(BUILDS_ON[name]):
        return False
    return name in ACTIVITIES


def require_activity(name: str, needed_by: str) -> None:
    """Refuse a command or a flag whose activity has been removed."""
    if not is_present(name):
        raise UserError(
            f"{needed_by} needs the feature {name!r}, which is missing from your installation of "
            "Knight Path. Install Knight Path again."
        )


def plugins() -> list["Plugin"]:
    """Load the activities, which also registers their lesson views."""
    import_module("game.window")  # It sets up pygame's environment, so it must come first.
    names = filter(is_present, ACTIVITIES)
    return [import_module(f"{__name__}.{name}.plugin").PLUGIN for name in names]
