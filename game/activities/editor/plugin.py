"""Adds the editor to the window: its Teach entries, its keys, its panel and its autosave."""

from argparse import Namespace

from game.activities.editor.actions import editor_of, press_in_editor
from game.activities.editor.menus import teach_menu
from game.activities.editor.panel import draw_panel
from game.window.plugin import Plugin
from game.window.recent_courses import recent_courses_of
from game.window.window import Window


def _start(window: Window, flags: Namespace) -> None:
    recent_courses_of(window)  # From now on it notices each course that is opened.
    if reminder := editor_of(window).reminder():
        window.say(reminder)


def _follow(window: Window) -> None:
    """Make the Lessons menu and the exports use the course that is being edited."""
    editor = editor_of(window)
    recent_courses = recent_courses_of(window)
    is_listed = editor.draft_of(recent_courses.last) is editor.draft
    if editor.is_open and editor.draft.lessons and not is_listed:
        recent_courses.last = editor.course_of(editor.draft)
        recent_courses.users = recent_courses.last
    recent_courses.last = editor.up_to_date(recent_courses.last)
    recent_courses.users = editor.up_to_date(recent_courses.users)


def _tick(window: Window, seconds: float) -> bool:
    if window.needs_redraw:  # Otherwise nothing has changed.
        editor_of(window).autosave_changes()
    return False


PLUGIN = Plugin(
    menus={"teach_menu": teach_menu},
    start=_start,
    on_change=_follow,
    tick=_tick,
    close=lambda window: editor_of(window).autosave_changes(),
    press_key=press_in_editor,
    draw_panel=draw_panel,
)
