"""The way to the worksheets from the Teach menu."""

from dataclasses import replace

from game.window.action import file_action
from game.window.plugin import Plugin
from game.window.window import Window


def _ask(window: Window) -> None:
    from game.activities.worksheets.form import ask_for_worksheets  # Slow, so only on use.

    ask_for_worksheets(window)


WORKSHEETS = replace(
    file_action("Worksheets…", _ask),
    tip="A different board for each student, on paper, with an answer key",
)
PLUGIN = Plugin(menus={"teach_menu": lambda window: [WORKSHEETS]})
