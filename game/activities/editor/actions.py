"""The course editor's actions, and the keys that mean something else while it is open.

A draft is a course that is being edited. A lesson's view is the way that its search is shown.
`window.controls.focus` names the control that has the keyboard's focus, or is None.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from game.activities.editor.drafts import DraftCourse, DraftLesson, digest_of_course_file
from game.activities.editor.editor import CourseEditor
from game.board.board import counted
from game.core.course import SUFFIX
from game.core.lesson_views import view_on_show
from game.core.open_board import write_own_file
from game.formats import course_parts
from game.search.work import Work
from game.storage.files import documents_folder
from game.window.action import Action, why_busy
from game.window.actions.file_choice import choose_and_write, has_changed_since, save_or_ask
from game.window.plugin import per_window
from game.window.popups import Prompt
from game.window.window import Window

# The keys of the editor's controls.
TITLE = "lesson title"
ADD_BUTTON = "add_lesson"

ActionFunction = Callable[[Window], object]


@per_window
def editor_of(window: Window) -> CourseEditor:
    return CourseEditor(window.session, window.autosave)


def save(window: Window) -> None:
    draft = editor_of(window).draft
    if draft.file:
        window.start_file_job("Saving…", _save_to(window, draft, draft.file))
    else:
        save_as(window)


def save_as(window: Window) -> None:
    draft = editor_of(window).draft
    folder = window.folder or documents_folder()
    if draft.file:
        folder = draft.file.parent
    write = partial(_save_to, window, draft)
    suggested = folder / f"{draft.name}{SUFFIX}"
    choose_and_write(
        window, "Save the course", suggested, (SUFFIX,), write, always_ask_for_name=True
    )


def _save_to(window: Window, draft: DraftCourse, path: Path) -> Work[None]:
    write = partial(_write, window, draft)
    warning = partial(_overwrite_warning, draft, path)
    yield from save_or_ask(window, path, write, draft.file, warning, save_as)


def _overwrite_warning(draft: DraftCourse, path: Path) -> str:
    """Return what would be lost by saving over the course's own file, or "" if nothing would."""
    digest_now = digest_of_course_file(path)
    if digest_now == draft.digest:
        return ""
    if digest_now:
        return has_changed_since(path, "course")
    return (
        f"{path} contains this course and also some other text. "
        "If you replace the file, that text will be lost."
    )


def _write(window: Window, draft: DraftCourse, path: Path) -> Work[None]:
    documents = draft.documents
    written = yield from write_own_file(path, course_parts(documents))
    draft.saved_as(path, documents, written.digest)
    window.say(f"Saved {counted(len(documents), 'lesson')} to {path.absolute()}.")


def row_key(number: int) -> str:
    return f"lesson {number}"


def row_index_of(key: str | None, count: int) -> int | None:
    """Return the index of the list's row that the control with this key belongs to."""
    if key is None:
        return None
    for index in range(count):
        row = row_key(index + 1)
        if key == row or key.startswith(f"{row} "):  # such as "lesson 3" or "lesson 3 up"
            return index
    return None


def scroll_to_and_focus(window: Window, lesson: DraftLesson, button: str = "") -> None:
    """Scroll to the lesson's row. If the keyboard is in use, focus the row or its `button`."""
    controls = window.controls
    key = row_key(editor_of(window).draft.number_of(lesson))
    controls.keep_in_view(key)
    if controls.focus:
        controls.focus = f"{key} {button}".strip()


def offering_to_keep_changes(run: ActionFunction) -> ActionFunction:
    return partial(_offer_to_keep_changes, then=run)


def _offer_to_keep_changes(window: Window, then: ActionFunction) -> None:
    """Call `then`, but first offer to keep any changes to the selected lesson's board or view."""
    editor = editor_of(window)
    lesson = editor.lesson
    if lesson is None or not editor.has_unstored_board_changes:
        then(window)
        return

    def update(window: Window) -> None:
        editor.update()
        then(window)

    def add(window: Window) -> None:
        editor.add()
        then(window)

    choices = [Action("Update it", update), Action("Add as new", add), Action("Don't update", then)]
    title = f"Update lesson {editor.draft.number_of(lesson)}?"
    text = (
        "You have changed the board, or the way that the search is shown. "
        f"The lesson “{lesson.label}” does not have your changes yet."
    )
    window.show(Prompt(title, text, choices))


def add_lesson(window: Window) -> None:
    editor = editor_of(window)
    if not editor.is_open:
        editor.open()
    if window.session.activity.has_board:
        editor.add()
    else:
        editor.add_board()
    window.controls.focus = TITLE


def _add_slide(window: Window) -> None:
    editor_of(window).add_slide()
    window.controls.focus = TITLE


def _toggle_play(window: Window) -> None:
    if lesson := editor_of(window).lesson:
        lesson.plays = not lesson.plays


def _edit_text(window: Window, lesson: DraftLesson) -> None:
    """Select the lesson, and show its board and the fields for its text."""
    editor = editor_of(window)

    def show_fields(window: Window) -> None:
        editor.shows_fields = True
        if window.controls.focus:
            window.controls.focus = TITLE  # Put the keyboard in the title's field.

    def open_board_and_show_fields(window: Window) -> None:
        editor.show(lesson)
        show_fields(window)

    if lesson is not editor.lesson:  # Another lesson is selected, and may have changes.
        _offer_to_keep_changes(window, then=open_board_and_show_fields)
    elif lesson.is_on_show(window.session) or editor.has_unstored_board_changes:
        show_fields(window)  # Its board is already open. Opening it again would lose any changes.
    else:
        open_board_and_show_fields(window)


def _show_list(window: Window) -> None:
    editor_of(window).shows_fields = False
    if lesson := editor_of(window).lesson:
        scroll_to_and_focus(window, lesson)


def _neighbour(window: Window, direction: int) -> DraftLesson | None:
    """Return the lesson before (-1) or after (1) the selected one, or the first if none is."""
    editor = editor_of(window)
    lessons = editor.draft.lessons
    index = 0
    if editor.lesson:
        index = lessons.index(editor.lesson) + direction
    return lessons[index] if 0 <= index < len(lessons) else None


def _go_to_neighbour(label: str, direction: int, key: str, icon: str) -> Action:
    """Return the action that goes to the previous lesson (-1) or the next lesson (1)."""

    def run(window: Window) -> None:
        if lesson := _neighbour(window, direction):
            _offer_to_keep_changes(window, lambda window: editor_of(window).show(lesson))
            window.controls.keep_in_view(row_key(editor_of(window).draft.number_of(lesson)))

    def why_not(window: Window) -> str:
        return "" if _neighbour(window, direction) else f"There is no {label.lower()}."

    return Action(label, run, (key,), why_not=why_not, icon=icon)


def row_actions(lesson: DraftLesson) -> dict[str, Action]:
    """Return the actions of a lesson's row, by button name. "edit" is a click on the row itself."""
    remove = partial(_remove, lesson=lesson)
    return {
        "edit": Action("Edit", partial(_edit_text, lesson=lesson)),
        "up": _move_action(lesson, "up"),
        "down": _move_action(lesson, "down"),
        "remove": Action("Remove", remove, ("Delete", "Backspace"), icon="cross"),
    }


def _move_action(lesson: DraftLesson, direction: Literal["up", "down"]) -> Action:
    """Return the action that moves the lesson up or down the list by one row."""

    def move(window: Window) -> None:
        editor_of(window).draft.move(lesson, by=-1 if direction == "up" else 1)
        # If this button has the focus (named like "lesson 3 up"), it keeps it in the new row.
        had_focus = (window.controls.focus or "").endswith(direction)
        scroll_to_and_focus(window, lesson, button=direction if had_focus else "")

    def why_not(window: Window) -> str:
        lessons = editor_of(window).draft.lessons
        if direction == "up" and lesson is lessons[0]:
            return "This is the first lesson."
        if direction == "down" and lesson is lessons[-1]:
            return "This is the last lesson."
        return ""

    keys = (f"Shift+{direction.title()}",)
    return Action(f"Move {direction}", move, keys, why_not=why_not, icon=direction, repeats=True)


def _remove(window: Window, lesson: DraftLesson) -> None:
    """Remove the lesson, and move the focus to the row that takes its place."""
    draft = editor_of(window).draft
    number = draft.number_of(lesson)
    editor_of(window).remove(lesson)
    if not window.controls.focus:
        return
    if draft.lessons:
        window.controls.focus = row_key(min(number, len(draft.lessons)))
    else:
        window.controls.focus = ADD_BUTTON


def _undo(window: Window) -> None:
    editor = editor_of(window)
    lesson = editor.draft.undo()
    if not editor.shows_fields:
        scroll_to_and_focus(window, lesson)
    window.say(f"Lesson {editor.draft.number_of(lesson)}, “{lesson.label}”, has been restored.")


def _shows_all_paths(window: Window) -> bool:
    return view_on_show(window.session).view == "all-paths"


def _toggle_all_paths(window: Window) -> None:
    """Switch All paths on or off. A lesson has only one view, so any other view is closed."""
    session = window.session
    wanted = not _shows_all_paths(window)
    if wanted:
        session.set_view(session.method)
    session.answer.shows_details = wanted


def _plays(window: Window) -> bool:
    lesson = editor_of(window).lesson
    return lesson is not None and lesson.plays


def _why_not_update(window: Window) -> str:
    if editor_of(window).can_update:
        return ""
    return "There is nothing to update, because this lesson is already the same as what you see."


def _why_not_save(window: Window) -> str:
    if reason := why_busy(window):
        return reason
    return "" if editor_of(window).draft.lessons else "Add a lesson first."


def _close(window: Window) -> None:
    draft = editor_of(window).draft
    editor_of(window).finish()
    window.controls.focus = None
    if draft.lessons and not draft.is_saved:
        window.say(
            "This course is kept in the Teach menu, but it is not in a file yet. "
            "To make a file, open the course again and press Save."
        )


def _discard(window: Window) -> None:
    draft = editor_of(window).draft
    kept = "This course has not been saved in a file."
    if draft.file:
        kept = f"The file {draft.file.name} will not be changed or deleted."
    agree = Action("Discard", lambda window: editor_of(window).discard())
    text = f"This removes “{draft.name}” from the editor permanently. {kept}"
    window.show(Prompt("Discard this course?", text, [agree], is_risky=True))


ADD = Action(
    "Add this board", add_lesson, tip="Add this board as a lesson, with its method and view"
)
ADD_ANOTHER = replace(ADD, label="Add as new")
ADD_BOARD = replace(ADD, label="Add a board", tip="Add a lesson that has a board")
ADD_SLIDE = Action(
    "Add a slide",
    offering_to_keep_changes(_add_slide),
    tip="Add a slide of text and code, with no board",
)
PLAYS = Action(
    "Autoplay",
    _toggle_play,
    tip="Play the whole search with one press of PageDown, instead of showing only one step",
    is_on=_plays,
)
UPDATE = Action(
    "Update",
    lambda window: editor_of(window).update(),
    tip="Store the board, method and view that you see in this lesson",
    why_not=_why_not_update,
)
ALL_PATHS = Action(
    "All paths",
    _toggle_all_paths,
    tip="End the lesson by showing every shortest path, or why there is no path",
    is_on=_shows_all_paths,
)
UNDO = Action("Undo", _undo)
LIST = Action("All lessons", _show_list, ("Esc",), "Reorder and remove lessons")
PREVIOUS = _go_to_neighbour("Previous lesson", -1, "PageUp", "back")
NEXT = _go_to_neighbour("Next lesson", 1, "PageDown", "forward")
DONE = Action(
    "Done",
    offering_to_keep_changes(_close),
    tip="Close the editor. You can then present the course from the Teach menu",
)
SAVE = Action(
    "Save",
    offering_to_keep_changes(save),
    ("Ctrl+S",),
    "Save the whole course in one file",
    _why_not_save,
)
SAVE_AS = Action(
    "Save as…", offering_to_keep_changes(save_as), ("Ctrl+Shift+S",), why_not=_why_not_save
)
DISCARD = Action(
    "Discard this course…",
    _discard,
    why_not=lambda window: "" if editor_of(window).draft.lessons else "This course is empty.",
)

# Keys that work wherever the focus is.
SHORTCUTS = {key: action for action in (SAVE, SAVE_AS, PREVIOUS, NEXT) for key in action.keys}


def press_in_editor(window: Window, key_name: str) -> bool | None:
    """Act on a key, and return whether holding it down repeats. Return None to ignore the key."""
    editor = editor_of(window)
    if not editor.is_open:
        return None
    if action := _shortcut(editor, key_name):
        action.perform(window)
        return False
    if editor.shows_fields:  # The list of lessons is hidden, so no row has the focus.
        return None
    focused_row = row_index_of(window.controls.focus, len(editor.draft.lessons))
    if focused_row is None:
        return None
    return _press_on_row(window, focused_row, key_name)


def _shortcut(editor: CourseEditor, name: str) -> Action | None:
    if name == "Esc":
        return LIST if editor.shows_fields else DONE
    if name == "Ctrl+Z" and editor.undo_applies_to_course:
        return UNDO
    return SHORTCUTS.get(name)


def _press_on_row(window: Window, index: int, name: str) -> bool | None:
    lessons = editor_of(window).draft.lessons
    last = len(lessons) - 1
    indices = {"Up": max(index - 1, 0), "Down": min(index + 1, last), "Home": 0, "End": last}
    if name in indices:
        scroll_to_and_focus(window, lessons[indices[name]])
        return True
    for action in row_actions(lessons[index]).values():
        if name in action.keys:
            action.perform(window)
            return action.repeats
    return None
