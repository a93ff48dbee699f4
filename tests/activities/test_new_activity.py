"""The how-to in docs/architecture.md, followed to the letter."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from game.activities import plugins
from game.board import Board
from game.runs.report import ActionName, CommonButton
from tests.window import driver as drivers

MANUAL = Path(__file__).parents[2] / "docs" / "architecture.md"


def test_the_new_activity_gets_a_button_takes_presses_and_ends_on_escape(monkeypatch):
    how_to = MANUAL.read_text(encoding="utf-8").split("## Add an activity")[1]
    exec(re.search(r"```python\n(.*?)```", how_to, re.DOTALL)[1], names := {})
    monkeypatch.setattr(drivers, "plugins", lambda: [*plugins(), names["PLUGIN"]])
    driver = drivers.Driver(Board.empty(8, 8))
    driver.click("count", (0, 1))
    assert (driver.notice, driver.board) == ("Open moves: 3", Board.empty(8, 8))
    driver.press("Esc", "Esc")
    driver.click((0, 1))
    assert driver.board.barriers[0, 1]


def test_an_action_that_a_report_may_ask_for_is_missed_at_start_up(monkeypatch):
    def without_reveal(plugin):
        offered = dict(plugin.groups.get("offered", {}))
        offered.pop("reveal", None)
        return replace(plugin, groups={**plugin.groups, "offered": offered})

    monkeypatch.setattr(drivers, "plugins", lambda: list(map(without_reveal, plugins())))
    with pytest.raises(LookupError, match="PracticeButton lists 'reveal'"):
        drivers.new_loop()


def test_every_list_of_action_names_is_checked():
    checked = {plugin.action_names for plugin in plugins()}
    assert set(ActionName.__subclasses__()) - checked == {CommonButton}
