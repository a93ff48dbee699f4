"""The course editor's actions."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.state.course import Course
from game.state.editing.draft_lesson import DraftLesson, opening_on_show
from game.state.modes.mode import Edit
from game.storage.course_store import CourseNote
from game.storage.files import is_same_file
from game.ui.action import Action, why_busy
from game.ui.commands import course_saving
from game.ui.popups import Menu, Prompt
from game.ui.window import Window

Run = Callable[[Window], object]

# The keys of the editor's controls.
TITLE, COURSES, ADD_BUTTON = "lesson title", "courses_menu", "add_lesson"
MOST_SAVED_LISTED = 5


def row_key(number: int) -> str:
    return f"lesson {number}"


def place_of(key: str | None, count: int) -> int | None:
    """Of the row that this key, or the button with this key, belongs to."""
    places = (place for place in range(count) if f"{key} ".startswith(f"{row_key(place + 1)} "))
    return next(places, None)


def point_to(window: Window, lesson: DraftLesson, button: str = "") -> None:
    """Bring its row into view, and with it the focus if the keyboard is in use."""
    controls, key = window.controls, row_key(window.editor.draft.number_of(lesson))
    controls.reveal(key)
    if controls.focus:
        controls.focus = f"{key} {button}".strip()


def _after_asking(run: Run) -> Run:
    """Changes to a lesson's board are not left behind without a word."""

    def ask(window: Window) -> None:
        editor = window.editor
        if not (editor.lesson and editor.has_loose_changes):
            run(window)
            return

        def choice(label: str, first: Callable[[], None]) -> Action:
            def both(window: Window) -> None:
                first()
                run(window)

            return Action(label, both)

        choices = [
            choice("Update it", editor.update),
            choice("Add as new", editor.add),
            Action("Leave it", run),
        ]
        text = f"The board or view on show is no longer that of “{editor.lesson.label}”."
        title = f"Update lesson {editor.draft.number_of(editor.lesson)}?"
        window.show(Prompt(title, text, choices))

    return ask


def _add(window: Window) -> None:
    if not window.editor.is_open:
        window.editor.open()
    window.editor.add()
    window.controls.focus = TITLE


def _write(lesson: DraftLesson) -> Run:
    def run(window: Window) -> None:
        editor = window.editor
        if lesson is not editor.lesson or (editor.differs and not editor.has_loose_changes):
            editor.show(lesson)
        editor.is_writing = True
        window.controls.focus = TITLE if window.controls.focus else None

    return lambda window: (run if lesson is window.editor.lesson else _after_asking(run))(window)


def _show_list(window: Window) -> None:
    window.editor.is_writing = False
    if window.editor.lesson:
        point_to(window, window.editor.lesson)


def _neighbour(window: Window, direction: int) -> DraftLesson | None:
    editor, lessons = window.editor, window.editor.draft.lessons
    place = lessons.index(editor.lesson) + direction if editor.lesson else 0
    return lessons[place] if 0 <= place < len(lessons) else None


def _turn(label: str, direction: int, key: str, icon: str) -> Action:
    def run(window: Window) -> None:
        if lesson := _neighbour(window, direction):
            _after_asking(lambda window: window.editor.show(lesson))(window)
            window.controls.reveal(row_key(window.editor.draft.number_of(lesson)))

    def why_not(window: Window) -> str:
        return "" if _neighbour(window, direction) else f"There is no {label.lower()}."

    return Action(label, run, (key,), why_not=why_not, icon=icon)


def row_actions(lesson: DraftLesson) -> dict[str, Action]:
    """By what each adds to the row's key. The one that adds nothing is the row itself."""

    def mover(name: str, by: int, end: str) -> Action:
        def run(window: Window) -> None:
            window.editor.draft.move(lesson, by)
            point_to(window, lesson, name if (window.controls.focus or "").endswith(name) else "")

        def why_not(window: Window) -> str:
            at_end = window.editor.draft.lessons[0 if by < 0 else -1] is lesson
            return f"This is the {end} lesson." if at_end else ""

        keys = (f"Shift+{name.title()}",)
        return Action(f"Move {name}", run, keys, why_not=why_not, icon=name, repeats=True)

    def remove(window: Window) -> None:
        draft = window.editor.draft
        number = draft.number_of(lesson)
        window.editor.remove(lesson)
        if window.controls.focus:
            number = min(number, len(draft.lessons))
            window.controls.focus = row_key(number) if number else ADD_BUTTON

    return {
        "": Action("Edit", _write(lesson)),
        "up": mover("up", -1, "first"),
        "down": mover("down", 1, "last"),
        "remove": Action("Remove", remove, ("Delete", "Backspace"), icon="cross"),
    }


def _take_back(window: Window) -> None:
    editor = window.editor
    lesson = editor.draft.take_back()
    if not editor.is_writing:
        point_to(window, lesson)
    window.say(f"Lesson {editor.draft.number_of(lesson)}, “{lesson.label}”, is back as it was.")


def _shows_all_paths(window: Window) -> bool:
    return opening_on_show(window.session).view == "all-paths"


def _toggle_all_paths(window: Window) -> None:
    """A lesson has one view, so this puts the others away."""
    session, wanted = window.session, not _shows_all_paths(window)
    if wanted:
        session.show_tree(False)
        session.step_by_square(False)
        session.enter(Edit)
    session.answer.expanded = wanted


def _why_not_update(window: Window) -> str:
    return "" if window.editor.differs else "This lesson already has the board and view on show."


def _why_not_save(window: Window) -> str:
    return why_busy(window) or ("" if window.editor.draft.lessons else "Add a lesson first.")


def _close(window: Window) -> None:
    draft = window.editor.draft
    window.editor.close()
    window.controls.focus = None
    if draft.lessons and not draft.is_saved:
        window.say("To put this in a file, edit it again from Lessons > My own courses, and Save.")


def _discard(window: Window) -> None:
    draft = window.editor.draft
    kept = f"{draft.file.name} stays as it was last saved." if draft.file else "It is in no file."
    agree = Action("Discard", lambda window: window.editor.discard())
    text = f"“{draft.name}” would be gone from the editor for good. {kept}"
    window.show(Prompt("Discard this course?", text, [agree], is_risky=True))


def _turning(turn: Callable[[], None]) -> Run:
    def run(window: Window) -> None:
        editor, before = window.editor, window.editor.draft
        turn()
        window.controls.scroll, window.controls.focus = 0, None
        if before is not editor.draft and before.lessons and before.key in editor.notes():
            window.say(f"“{before.name}” is kept: the Course button leads back to it.")

    return _after_asking(run)


def _courses_menu(window: Window) -> None:
    editor = window.editor

    def entry(key: str, note: CourseNote) -> Action:
        run, detail = _turning(partial(editor.open, key)), "" if note.is_saved else "not saved"
        return Action(f"{note.name}: {note.summary}", run, detail=detail)

    notes = {key: note for key, note in editor.notes().items() if key != editor.draft.key}
    dated = [key for key, note in notes.items() if note.is_saved][MOST_SAVED_LISTED:]
    others = [entry(key, note) for key, note in notes.items() if key not in dated]
    new = Action("Start an empty course", _turning(editor.start))
    entries: list[Action | str] = [SAVE_AS, new, DISCARD]
    window.show(Menu([*entries, "Courses you edited", *others] if others else entries, COURSES))


def editing_entries(window: Window, listed: Course) -> list[Action]:
    editor, notes = window.editor, window.editor.notes()
    key = next(iter(notes), "")
    name = f"“{notes[key].name}”" if key else ""
    add = Action(f"Add this board to {name}" if name else "Add this board as a lesson", _add)
    build = Action(
        "Build a course", _turning(editor.start) if key else lambda window: editor.open()
    )
    latest = [Action(f"Edit {name}", lambda window: editor.open())] if key else []
    draft = editor.draft_of(listed)
    if draft and (draft.key == key or not draft.lessons):
        return [add, *latest, build]
    start = _turning(partial(editor.start, listed))
    if listed.is_ours:
        return [add, *latest, build, Action("Edit a copy of these lessons", start)]
    if key and notes[key].file and is_same_file(Path(notes[key].file), listed.origin):
        latest = []
    others = (replace(action, label=f"Edit another course, {name}") for action in latest)
    return [Action(f"Edit these lessons, “{listed.name}”", start), *others, build, add]


ADD = Action("Add this board", _add, tip="Add the board on show, with its method and view")
ADD_ANOTHER = replace(ADD, label="Add as new lesson")
UPDATE = Action(
    "Update lesson",
    lambda window: window.editor.update(),
    tip="Give this lesson the board, method and view on show",
    why_not=_why_not_update,
)
ALL_PATHS = Action(
    "All paths",
    _toggle_all_paths,
    tip="End with every shortest path, or with why there is none",
    is_on=_shows_all_paths,
)
TAKE_BACK = Action("Undo", _take_back)
LIST = Action("All lessons", _show_list, ("Esc",), "Reorder and remove lessons")
PREVIOUS = _turn("Previous lesson", -1, "PageUp", "back")
NEXT = _turn("Next lesson", 1, "PageDown", "forward")
DONE = Action("Done", _after_asking(_close), tip="Close the editor, and see the course as given")
SAVE = Action(
    "Save", _after_asking(course_saving.save), ("Ctrl+S",), "Save as one file", _why_not_save
)
SAVE_AS = Action(
    "Save as…", _after_asking(course_saving.save_as), ("Ctrl+Shift+S",), why_not=_why_not_save
)
DISCARD = Action(
    "Discard this course…",
    _discard,
    why_not=lambda window: "" if window.editor.draft.lessons else "It is empty.",
)
COURSES_MENU = Action(
    "Course",
    _courses_menu,
    tip="Save as, start another course, or go back to one",
    is_on=lambda window: isinstance(window.popup, Menu) and window.popup.under == COURSES,
    opens_menu=True,
)
