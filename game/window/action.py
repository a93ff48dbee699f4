"""One thing that the user can ask for. Buttons, menus, keys, tooltips and help all read it."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from game.board import Board, UserError
from game.window.window import Window


@dataclass(frozen=True)
class Action:
    """A command with its label and keys. `why_not` returns why it is disabled, or "" if not."""

    label: str
    run: Callable[[Window], object]
    keys: tuple[str, ...] = ()
    tip: str = ""  # for the tooltip and the help, where the label doesn't say enough
    why_not: Callable[[Window], str] = lambda window: ""
    is_on: Callable[[Window], bool] = lambda window: False
    icon: str = ""
    detail: str = ""  # at the right of a menu entry that has no key
    thumbnail: Board | None = field(default=None, compare=False)  # beside a menu entry
    repeats: bool = False  # while its key is held
    opens_menu: bool = False
    is_primary: bool = False  # if it is first in its row, it is highlighted and Enter presses it
    is_shown: Callable[[Window], bool] = lambda window: True  # its key works even when it is hidden
    in_help: str = ""  # for the list of keys, where neither the tip nor the label suits

    def is_enabled(self, window: Window) -> bool:
        return not self.why_not(window)

    def perform(self, window: Window) -> None:
        """Close any popup and run the action, or else tell the user why it can't run."""
        window.end_gesture()  # Finish any drag of the mouse.
        if window.popup and not window.popup.allows(self):
            return  # For example, a prompt stays open while one of its fields is invalid.
        window.close_popup()
        window.notice = None  # Clear the last message.
        window.selected_endpoint = None  # Cancel a move of the source or the destination.
        if reason := self.why_not(window):
            window.say(reason)
            return
        try:
            self.run(window)
        except UserError as error:
            window.say(str(error), is_error=True)


Groups = dict[str, dict[str, Action]]  # by the group's name, and then by the action's


@lru_cache(maxsize=32)
def relabelled(action: Action, label: str) -> Action:
    return replace(action, label=label)


def why_busy(window: Window) -> str:
    if window.file_job:
        return "Another task is still running. Wait for it to finish, or cancel it."
    return ""


def file_action(label: str, run: Callable[[Window], object], *keys: str) -> Action:
    return Action(label, run, keys, why_not=why_busy)


def key_label(key: str) -> str:
    key = key.replace("Ctrl++", "Ctrl+Plus").replace("Ctrl+-", "Ctrl+Minus")
    if sys.platform != "darwin":
        return key
    if key == "F11":  # on macOS that is the system's
        return "Ctrl+Cmd+F"
    return key.replace("Ctrl", "Cmd")
