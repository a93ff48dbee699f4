"""Adds Worksheets to the Teach menu."""

from dataclasses import replace

from game.window.action import file_action
from game.window.plugin import Plugin
from game.window.window import Window


def _ask(window: Window) -> None:
    from game.activities.worksheets.form import ask_for_worksheets  # Slow, so only on use.

    ask_for_worksheets(window)


WORKSHEETS = replace(
    file_action("Worksheets…", _ask),
    tip="Print a different board for each student, and an answer key",
)
PLUGIN = Plugin(menus={"teach_menu": lambda window: [WORKSHEETS]})
