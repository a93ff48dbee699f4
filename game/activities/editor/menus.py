"""The editor's menu entries, which switch between drafts (the courses that are being edited)."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.activities.editor import actions
from game.activities.editor.actions import add_lesson, editor_of, offering_to_keep_changes
from game.activities.editor.editor import CourseEditor
from game.core.course import Course
from game.storage.course_store import CourseNote
from game.storage.files import is_same_file
from game.window.action import Action
from game.window.popups import Entries, Menu
from game.window.recent_courses import recent_courses_of
from game.window.window import Window

COURSES = "courses_menu"
MAX_SAVED_LISTED = 5


def _switch_course_action(label: str, open_course: Callable[[], None]) -> Action:
    """Return a menu entry that calls `open_course`, and says how to get the old course back."""

    def switch(window: Window) -> None:
        editor = editor_of(window)
        old_draft = editor.draft
        open_course()
        window.controls.scroll = 0
        window.controls.focus = None
        can_be_reopened = old_draft.lessons and old_draft.key in editor.kept_courses()
        if can_be_reopened and editor.draft is not old_draft:
            window.say(
                f"Your earlier course, “{old_draft.name}”, is still in the editor. "
                "To go back to it, use the Course menu."
            )

    return Action(label, offering_to_keep_changes(switch))


def _courses_menu(window: Window) -> None:
    editor = editor_of(window)
    start = _switch_course_action("Start an empty course", editor.start)
    entries: Entries = [actions.SAVE_AS, start, actions.DISCARD]
    if others := _other_courses(editor):
        entries += ["Courses you edited", *others]
    window.show(Menu(entries, COURSES))


def _other_courses(editor: CourseEditor) -> list[Action]:
    """Return menu entries for the other courses: all the unsaved ones, and the latest few saved."""
    others = {key: each for key, each in editor.kept_courses().items() if key != editor.draft.key}
    saved_keys = [key for key in others if others[key].is_saved]  # The latest comes first.
    for key in saved_keys[MAX_SAVED_LISTED:]:
        del others[key]
    entries = []
    for key, course in others.items():
        entry = _switch_course_action(f"{course.name}: {course.summary}", partial(editor.open, key))
        entries.append(replace(entry, detail="" if course.is_saved else "not saved"))
    return entries


def teach_menu(window: Window) -> Entries:
    """Return the editor's entries in the Teach menu: add a lesson, and edit or build a course."""
    editor = editor_of(window)
    last_edited = editor.last_edited_course()
    # Also offer to edit the course that the Lessons menu shows. It is None if it was edited last.
    course = _course_to_offer(window)
    if course is not None and not course.is_bundled:
        return _entries_for_users_course(window, course, last_edited)

    entries: Entries = [_add_lesson_entry(window, last_edited)]
    if last_edited:
        entries.append(Action(f"Edit “{last_edited.name}”", _open_editor))
    entries.append(_new_course_entry(editor, last_edited))
    if course is not None:  # It is bundled with the program, so only a copy can be edited.
        edit_copy = partial(editor.start, course)
        entries.append(_switch_course_action("Edit a copy of these lessons", edit_copy))
    return entries


def _entries_for_users_course(
    window: Window, course: Course, last_edited: CourseNote | None
) -> Entries:
    """Return the Teach menu's entries when the user has opened a course of their own."""
    editor = editor_of(window)
    label = f"Edit these lessons, “{course.name}”"
    entries: Entries = [_switch_course_action(label, partial(editor.start, course))]
    if last_edited:
        is_same_course = last_edited.file and is_same_file(Path(last_edited.file), course.origin)
        if not is_same_course:
            entries.append(Action(f"Edit another course, “{last_edited.name}”", _open_editor))
    return [
        *entries,
        _new_course_entry(editor, last_edited),
        _add_lesson_entry(window, last_edited),
    ]


def _course_to_offer(window: Window) -> Course | None:
    """Return the Lessons menu's course, unless it was the last one edited or has been emptied."""
    editor = editor_of(window)
    recent_courses = recent_courses_of(window)
    course = recent_courses.last or recent_courses.read_bundled()
    draft = editor.draft_of(course)
    if draft and (draft.key == editor.last_edited_key() or not draft.lessons):
        return None
    return course


def _new_course_entry(editor: CourseEditor, last_edited: CourseNote | None) -> Action:
    if last_edited:
        return _switch_course_action("Build a course", editor.start)
    return Action("Build a course", _open_editor)


def _open_editor(window: Window) -> None:
    editor_of(window).open()


def _add_lesson_entry(window: Window, course: CourseNote | None) -> Action:
    what = "this board" if window.session.activity.has_board else "a board"
    if course:
        return Action(f"Add {what} to “{course.name}”", add_lesson)
    return Action(f"Add {what} as a lesson", add_lesson)


COURSES_MENU = Action(
    "Course",
    _courses_menu,
    tip="Save this course under a new name, or switch to another course",
    is_on=lambda window: isinstance(window.popup, Menu) and window.popup.button_key == COURSES,
    opens_menu=True,
)
