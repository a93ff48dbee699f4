"""The course editor's actions, and the keys that mean something else while it is open."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.activities.editor.drafts import DraftCourse, DraftLesson, digest_in
from game.activities.editor.editor import CourseEditor
from game.board.board import counted
from game.core.course import SUFFIX
from game.core.lesson_views import view_on_show
from game.core.open_board import write_own_file
from game.formats import course_parts
from game.search.work import Work
from game.storage.course_store import CourseNote
from game.storage.files import documents_folder, is_same_file
from game.window.action import Action, why_busy
from game.window.actions.file_choice import choose_and_write, has_changed_since, save_or_ask
from game.window.plugin import per_window
from game.window.popups import Entries, Menu, Prompt
from game.window.recent_courses import recent_courses_of
from game.window.window import Window

# The keys of the editor's controls.
TITLE = "lesson title"
COURSES = "courses_menu"
ADD_BUTTON = "add_lesson"

MOST_SAVED_LISTED = 5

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
    choose_and_write(window, "Save the course", suggested, (SUFFIX,), write, name_matters=True)


def _save_to(window: Window, draft: DraftCourse, path: Path) -> Work[None]:
    def why_not_over_own() -> str:
        digest = digest_in(path)
        if digest == draft.digest:
            return ""
        if digest:
            return has_changed_since(path, "course")
        return f"{path} contains other text besides this course. That text would be lost."

    write = partial(_write, window, draft)
    yield from save_or_ask(window, path, write, draft.file, why_not_over_own, save_as)


def _write(window: Window, draft: DraftCourse, path: Path) -> Work[None]:
    documents = draft.documents
    written = yield from write_own_file(path, course_parts(documents))
    draft.saved_as(path, documents, written.digest)
    window.say(f"Saved {counted(len(documents), 'lesson')} to {path.absolute()}.")


def row_key(number: int) -> str:
    return f"lesson {number}"


def place_of(key: str | None, count: int) -> int | None:
    """Return the index of the list's row that the control with this key belongs to."""
    if key is None:
        return None
    for place in range(count):
        row = row_key(place + 1)
        if key == row or key.startswith(f"{row} "):
            return place
    return None


def scroll_to(window: Window, lesson: DraftLesson, button: str = "") -> None:
    """Scroll to the lesson's row. If the keyboard is in use, focus the row or its `button`."""
    controls = window.controls
    key = row_key(editor_of(window).draft.number_of(lesson))
    controls.reveal(key)
    if controls.focus:
        controls.focus = f"{key} {button}".strip()


def _after_asking(run: ActionFunction) -> ActionFunction:
    """Wrap `run`, so that it first offers to keep any changes to the selected lesson's board."""
    return partial(_offer_update, then=run)


def _offer_update(window: Window, then: ActionFunction) -> None:
    """Call `then`. If the lesson's board or view has been changed, first ask what to do with it."""
    editor = editor_of(window)
    lesson = editor.lesson
    if lesson is None or not editor.is_lesson_outdated:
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
        f"You have changed the board or the view, but the lesson “{lesson.label}” still has the "
        "old one."
    )
    window.show(Prompt(title, text, choices))


def _add(window: Window) -> None:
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


def _edit_words(window: Window, lesson: DraftLesson) -> None:
    """Show the lesson's board, and the fields for its title, question and explanation."""
    editor = editor_of(window)

    def run(window: Window) -> None:
        is_on_show = editor.is_lesson_outdated or lesson.is_on_show(window.session)
        if lesson is not editor.lesson or not is_on_show:
            editor.show(lesson)
        editor.is_writing = True
        if window.controls.focus:
            window.controls.focus = TITLE

    if lesson is editor.lesson:
        run(window)
    else:
        _offer_update(window, run)


def _show_list(window: Window) -> None:
    editor_of(window).is_writing = False
    if lesson := editor_of(window).lesson:
        scroll_to(window, lesson)


def _neighbour(window: Window, direction: int) -> DraftLesson | None:
    """Return the lesson before (-1) or after (1) the selected one, or the first if none is."""
    editor = editor_of(window)
    lessons = editor.draft.lessons
    place = 0
    if editor.lesson:
        place = lessons.index(editor.lesson) + direction
    if 0 <= place < len(lessons):
        return lessons[place]
    return None


def _go_to_neighbour(label: str, direction: int, key: str, icon: str) -> Action:
    """Return the action that goes to the previous lesson (-1) or the next lesson (1)."""

    def run(window: Window) -> None:
        if lesson := _neighbour(window, direction):
            _offer_update(window, lambda window: editor_of(window).show(lesson))
            window.controls.reveal(row_key(editor_of(window).draft.number_of(lesson)))

    def why_not(window: Window) -> str:
        return "" if _neighbour(window, direction) else f"There is no {label.lower()}."

    return Action(label, run, (key,), why_not=why_not, icon=icon)


def row_actions(lesson: DraftLesson) -> dict[str, Action]:
    """Return the actions of a lesson's row, by button name. A click on the row is under ""."""
    remove = partial(_remove, lesson=lesson)
    return {
        "": Action("Edit", partial(_edit_words, lesson=lesson)),
        "up": _move_action(lesson, "up", -1),
        "down": _move_action(lesson, "down", 1),
        "remove": Action("Remove", remove, ("Delete", "Backspace"), icon="cross"),
    }


def _move_action(lesson: DraftLesson, name: str, by: int) -> Action:
    """Return the action that moves the lesson up (`by` is -1) or down (1) in the list."""

    def run(window: Window) -> None:
        editor_of(window).draft.move(lesson, by)
        focus = window.controls.focus or ""
        scroll_to(window, lesson, button=name if focus.endswith(name) else "")

    def why_not(window: Window) -> str:
        lessons = editor_of(window).draft.lessons
        if by < 0 and lesson is lessons[0]:
            return "This is the first lesson."
        if by > 0 and lesson is lessons[-1]:
            return "This is the last lesson."
        return ""

    keys = (f"Shift+{name.title()}",)
    return Action(f"Move {name}", run, keys, why_not=why_not, icon=name, repeats=True)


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
    if not editor.is_writing:
        scroll_to(window, lesson)
    window.say(f"Lesson {editor.draft.number_of(lesson)}, “{lesson.label}”, is back as it was.")


def _shows_all_paths(window: Window) -> bool:
    return view_on_show(window.session).view == "all-paths"


def _toggle_all_paths(window: Window) -> None:
    """Switch All paths on or off. A lesson has only one view, so any other view is closed."""
    session = window.session
    wanted = not _shows_all_paths(window)
    if wanted:
        session.set_view(session.method)
    session.answer.expanded = wanted


def _plays(window: Window) -> bool:
    lesson = editor_of(window).lesson
    return lesson is not None and lesson.plays


def _why_not_update(window: Window) -> str:
    if editor_of(window).differs:
        return ""
    return "This lesson already has the board and the view that you see."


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
            "This course is not saved in a file yet. "
            "To save it, open it from the Teach menu and press Save."
        )


def _discard(window: Window) -> None:
    draft = editor_of(window).draft
    kept = (
        f"The file {draft.file.name} is not changed."
        if draft.file
        else "It is not saved in a file."
    )
    agree = Action("Discard", lambda window: editor_of(window).discard())
    text = f"This removes “{draft.name}” from the editor permanently. {kept}"
    window.show(Prompt("Discard this course?", text, [agree], is_risky=True))


def _changing_course(change: Callable[[], None]) -> ActionFunction:
    """Wrap `change`, which opens another course, so that it says where the old course is."""

    def run(window: Window) -> None:
        editor = editor_of(window)
        before = editor.draft
        change()
        window.controls.scroll = 0
        window.controls.focus = None
        is_kept = before.lessons and before.key in editor.notes()
        if before is not editor.draft and is_kept:
            window.say(f"“{before.name}” is kept. To go back to it, press Course.")

    return _after_asking(run)


def _courses_menu(window: Window) -> None:
    editor = editor_of(window)
    start = Action("Start an empty course", _changing_course(editor.start))
    entries: Entries = [SAVE_AS, start, DISCARD]
    if others := _other_courses(editor):
        entries += ["Courses you edited", *others]
    window.show(Menu(entries, COURSES))


def _other_courses(editor: CourseEditor) -> list[Action]:
    """Return an entry for every course with unsaved work, and for the latest of the rest."""
    entries = []
    saved_count = 0
    for key, note in editor.notes().items():
        if key == editor.draft.key:
            continue
        if note.is_saved:
            saved_count += 1
            if saved_count > MOST_SAVED_LISTED:
                continue
        run = _changing_course(partial(editor.open, key))
        detail = "" if note.is_saved else "not saved"
        entries.append(Action(f"{note.name}: {note.summary}", run, detail=detail))
    return entries


def teach_menu(window: Window) -> Entries:
    """Offer the course that was edited last, the one that Lessons lists, and a new one."""
    editor = editor_of(window)
    recent_courses = recent_courses_of(window)
    listed = recent_courses.last or recent_courses.read_bundled()
    notes = editor.notes()
    latest_key = next(iter(notes), "")
    latest = notes.get(latest_key)

    add = _add_entry(window, latest)
    build = Action("Build a course", lambda window: editor.open())
    edit_latest = []
    if latest:
        build = replace(build, run=_changing_course(editor.start))
        edit_latest = [Action(f"Edit “{latest.name}”", lambda window: editor.open())]

    draft = editor.draft_of(listed)
    needs_no_entry = draft and (draft.key == latest_key or not draft.lessons)
    if listed is None or needs_no_entry:
        return [add, *edit_latest, build]
    start = _changing_course(partial(editor.start, listed))
    if listed.is_bundled:
        return [add, *edit_latest, build, Action("Edit a copy of these lessons", start)]
    entries: Entries = [Action(f"Edit these lessons, “{listed.name}”", start)]
    if latest and not (latest.file and is_same_file(Path(latest.file), listed.origin)):
        entries.append(replace(edit_latest[0], label=f"Edit another course, “{latest.name}”"))
    return [*entries, build, add]


def _add_entry(window: Window, course: CourseNote | None) -> Action:
    what = "this board" if window.session.activity.has_board else "a board"
    if course:
        return Action(f"Add {what} to “{course.name}”", _add)
    return Action(f"Add {what} as a lesson", _add)


ADD = Action("Add this board", _add, tip="Add this board as a lesson, with its method and view")
ADD_ANOTHER = replace(ADD, label="Add as new")
ADD_BOARD = replace(ADD, label="Add a board", tip="Add a lesson that has a board")
ADD_SLIDE = Action(
    "Add a slide", _after_asking(_add_slide), tip="Add a slide of text and code, with no board"
)
PLAYS = Action(
    "Autoplay",
    _toggle_play,
    tip="Play the whole search with one press of the clicker, instead of one step",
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
    _after_asking(_close),
    tip="Close the editor. You can then present the course from the Teach menu",
)
SAVE = Action(
    "Save", _after_asking(save), ("Ctrl+S",), "Save the whole course in one file", _why_not_save
)
SAVE_AS = Action("Save as…", _after_asking(save_as), ("Ctrl+Shift+S",), why_not=_why_not_save)
DISCARD = Action(
    "Discard this course…",
    _discard,
    why_not=lambda window: "" if editor_of(window).draft.lessons else "This course is empty.",
)
COURSES_MENU = Action(
    "Course",
    _courses_menu,
    tip="Save this course under a new name, or switch to another course",
    is_on=lambda window: isinstance(window.popup, Menu) and window.popup.under == COURSES,
    opens_menu=True,
)


# Keys that work wherever the focus is.
SHORTCUTS = {key: action for action in (SAVE, SAVE_AS, PREVIOUS, NEXT) for key in action.keys}


def press_in_editor(window: Window, name: str) -> bool | None:
    """Return whether holding the key should repeat it, or None if it is not the editor's."""
    editor = editor_of(window)
    if not editor.is_open:
        return None
    if action := _shortcut(editor, name):
        action.perform(window)
        return False
    if editor.is_writing:
        return None
    place = place_of(window.controls.focus, len(editor.draft.lessons))
    if place is None:
        return None
    return _press_on_row(window, place, name)


def _shortcut(editor: CourseEditor, name: str) -> Action | None:
    if name == "Esc":
        return LIST if editor.is_writing else DONE
    if name == "Ctrl+Z" and editor.is_undo_for_course:
        return UNDO
    return SHORTCUTS.get(name)


def _press_on_row(window: Window, place: int, name: str) -> bool | None:
    lessons = editor_of(window).draft.lessons
    last = len(lessons) - 1
    places = {"Up": max(place - 1, 0), "Down": min(place + 1, last), "Home": 0, "End": last}
    if name in places:
        scroll_to(window, lessons[places[name]])
        return True
    for action in row_actions(lessons[place]).values():
        if name in action.keys:
            action.perform(window)
            return action.repeats
    return None
