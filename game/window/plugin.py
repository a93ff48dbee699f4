"""How an activity's folder adds to the window. Each has a `plugin.py` with one `PLUGIN`."""

from argparse import Namespace
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from pygame import Rect
from pygame.event import Event

from game.core.open_board import OpenBoard
from game.core.session import Session
from game.formats import Lesson
from game.runs.report import ActionName, Block, Report
from game.runs.scene import Legend
from game.window.action import Groups
from game.window.drawing.canvas import Canvas
from game.window.layout import Layout
from game.window.popups import Entries
from game.window.views.blocks import BlockLayout
from game.window.views.widgets import Widgets
from game.window.window import Window

if TYPE_CHECKING:
    from game.picture.figure import Figure

Kept = TypeVar("Kept")


@dataclass(frozen=True, kw_only=True)
class Plugin:
    """What an activity adds to the window. Every part is optional."""

    # Its actions, by the group that decides where each appears.
    groups: Groups = field(default_factory=dict)
    # The names by which its rules ask for actions. They are checked at start-up.
    action_names: type[ActionName] = ActionName
    # Its entries for a menu, by the menu's name. They are asked for each time that it opens.
    menus: Mapping[str, Callable[[Window], Entries]] = field(default_factory=dict)
    # How to draw each kind of block that its reports hold, given the width.
    blocks: Mapping[type[Block], Callable[[Widgets, Any, int], BlockLayout]] = field(
        default_factory=dict
    )

    # Called once, with the command line's flags, before any file is opened.
    start: Callable[[Window, Namespace], None] = lambda window, flags: None
    # Called whenever anything may have changed.
    on_change: Callable[[Window], None] = lambda window: None
    # Called once a frame with the seconds gone by. Returns whether to draw again.
    tick: Callable[[Window, float], bool] = lambda window, seconds: False
    # Called as the window closes.
    close: Callable[[Window], None] = lambda window: None

    # Sees each event first. Returns whether it handled the event.
    handle_event: Callable[[Window, Event], bool] = lambda window, event: False
    # Is given the usual layout, and returns it or another.
    arrange: Callable[[Window, Layout], Layout] = lambda window, layout: layout
    # Sees each key first. Returns None to ignore it, or else whether it repeats when held.
    press_key: Callable[[Window, str], bool | None] = lambda window, name: None
    # May draw in place of the usual panel. Returns whether it did.
    draw_panel: Callable[[Widgets, Report, Legend], bool] = lambda widgets, report, legend: False
    # Draws over the boards and the panel.
    draw_over: Callable[[Widgets], None] = lambda widgets: None
    # Draws over everything, popups too.
    draw_last: Callable[[Widgets], None] = lambda widgets: None

    # Draws the pages of a lesson that has no board, small, for another activity that asks.
    draw_slide: Callable[[Canvas, Rect, Lesson], None] = lambda canvas, room, lesson: None

    # Adds its own words to the panel, even while none of its activities is on.
    on_report: Callable[[Report], Report] = lambda report: report
    # Adds its own words to a figure that is being exported.
    on_figure: Callable[[Session, "Figure"], "Figure"] = lambda session, figure: figure

    # Returns what a user should know about a board that was just read.
    notes_on: Callable[[OpenBoard], list[str]] = lambda opened: []
    # Is offered a file that holds no board, with the reason. Returns whether it opened the file.
    handle_file: Callable[[Window, Path, str], bool] = lambda window, path, reason: False


def per_window(make: Callable[[Window], Kept]) -> Callable[[Window], Kept]:
    """Make a function run once for each window, and give the same object from then on."""

    def kept(window: Window) -> Kept:
        if make not in window.plugin_state:
            window.plugin_state[make] = make(window)
        value: Kept = window.plugin_state[make]
        return value

    return kept
