"""One thing that the user can ask for. Buttons, menus, keys, tooltips and help all read it."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field

from game.board import Board, UserError
from game.window.window import Window


@dataclass(frozen=True)
class Action:
    label: str
    run: Callable[[Window], object]
    keys: tuple[str, ...] = ()
    tip: str = ""  # The tooltip and the help use this where the label doesn't say enough.
    why_not: Callable[[Window], str] = lambda window: ""  # A reason turns the action off.
    is_on: Callable[[Window], bool] = lambda window: False
    icon: str = ""
    detail: str = ""  # It stands at the right of a menu entry that has no key.
    # A menu draws this beside the entry.
    thumbnail: Board | None = field(default=None, compare=False)
    repeats: bool = False  # It repeats while its key is held.
    opens_menu: bool = False
    is_primary: bool = False  # It stands out, and goes on Enter, when it is first in a row.
    is_shown: Callable[[Window], bool] = lambda window: True  # Its key works either way.
    in_help: str = ""  # The list of keys uses this where neither the tip nor the label suits.

    def perform(self, window: Window) -> None:
        window.end_gesture()
        if window.popup and not window.popup.lets_through(self):
            return
        window.show(None)
        window.notice = None
        if reason := self.why_not(window):
            window.say(reason)
            return
        try:
            self.run(window)
        except UserError as error:
            window.say(str(error), is_error=True)


Groups = dict[str, dict[str, Action]]  # It goes by the group's name, and then by the action's.


def why_busy(window: Window) -> str:
    return "Let what is under way finish first, or cancel it." if window.file_job else ""


def file_action(label: str, run: Callable[[Window], object], *keys: str) -> Action:
    return Action(label, run, keys, why_not=why_busy)


def key_label(key: str) -> str:
    key = key.replace("Ctrl++", "Ctrl+Plus").replace("Ctrl+-", "Ctrl+Minus")
    if sys.platform == "darwin":  # There F11 is the system's.
        return "Ctrl+Cmd+F" if key == "F11" else key.replace("Ctrl", "Cmd")
    return key
