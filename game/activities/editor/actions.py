"""The course editor's actions, and the keys that mean something else while it is open."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.activities.editor.drafts import DraftCourse, DraftLesson, digest_in
from game.activities.editor.editor import CourseEditor
from game.activities.lessons.catalogue import view_on_show
from game.activities.lessons.plugin import shelf_of
from game.board.board import counted
from game.core.course import SUFFIX
from game.core.open_board import write_own_file
from game.formats import course_parts
from game.search.work import Work
from game.storage.course_store import CourseNote
from game.storage.files import documents_folder, is_same_file
from game.window.action import Action, why_busy
from game.window.actions.file_choice import choose_and_write, has_changed_since, save_or_ask
from game.window.plugin import per_window
from game.window.popups import Entries, Menu, Prompt
from game.window.window import Window

# These are the keys of the editor's controls.
TITLE, COURSES, ADD_BUTTON = "lesson title", "courses_menu", "add_lesson"
MOST_SAVED_LISTED = 5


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
    folder = draft.file.parent if draft.file else window.folder or documents_folder()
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
        return f"{path} holds text that is no part of this course, and that would be lost."

    write = partial(_write, window, draft)
    yield from save_or_ask(window, path, write, draft.file, why_not_over_own, save_as)


def _write(window: Window, draft: DraftCourse, path: Path) -> Work[None]:
    documents = draft.documents
    written = yield from write_own_file(path, course_parts(documents))
    draft.saved_as(path, documents, written.digest)
    window.say(f"Saved {counted(len(documents), 'lesson')} to {path.absolute()}.")


Run = Callable[[Window], object]


def row_key(number: int) -> str:
    return f"lesson {number}"


def place_of(key: str | None, count: int) -> int | None:
    """Return the place of the row that has this key, or a button with this key."""
    places = (place for place in range(count) if f"{key} ".startswith(f"{row_key(place + 1)} "))
    return next(places, None)


def point_to(window: Window, lesson: DraftLesson, button: str = "") -> None:
    """Bring its row into view, and with it the focus if the keyboard is in use."""
    controls, key = window.controls, row_key(editor_of(window).draft.number_of(lesson))
    controls.reveal(key)
    if controls.focus:
        controls.focus = f"{key} {button}".strip()


def _after_asking(run: Run) -> Run:
    """Ask first if running this would leave behind changes to a lesson's board."""

    def ask(window: Window) -> None:
        editor = editor_of(window)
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
    if not editor_of(window).is_open:
        editor_of(window).open()
    editor = editor_of(window)
    (editor.add if window.session.activity.has_board else editor.add_board)()
    window.controls.focus = TITLE


def _add_slide(window: Window) -> None:
    editor_of(window).add_slide()
    window.controls.focus = TITLE


def _toggle_play(window: Window) -> None:
    if lesson := editor_of(window).lesson:
        lesson.plays = not lesson.plays


def _edit_words(window: Window, lesson: DraftLesson) -> None:
    editor = editor_of(window)

    def run(window: Window) -> None:
        is_on_show = editor.has_loose_changes or lesson.is_on_show(window.session)
        if lesson is not editor.lesson or not is_on_show:
            editor.show(lesson)
        editor.is_writing = True
        window.controls.focus = TITLE if window.controls.focus else None

    (run if lesson is editor.lesson else _after_asking(run))(window)


def _show_list(window: Window) -> None:
    editor_of(window).is_writing = False
    if lesson := editor_of(window).lesson:
        point_to(window, lesson)


def _neighbour(window: Window, direction: int) -> DraftLesson | None:
    editor, lessons = editor_of(window), editor_of(window).draft.lessons
    place = lessons.index(editor.lesson) + direction if editor.lesson else 0
    return lessons[place] if 0 <= place < len(lessons) else None


def _turn(label: str, direction: int, key: str, icon: str) -> Action:
    def run(window: Window) -> None:
        if lesson := _neighbour(window, direction):
            _after_asking(lambda window: editor_of(window).show(lesson))(window)
            window.controls.reveal(row_key(editor_of(window).draft.number_of(lesson)))

    def why_not(window: Window) -> str:
        return "" if _neighbour(window, direction) else f"There is no {label.lower()}."

    return Action(label, run, (key,), why_not=why_not, icon=icon)


def row_actions(lesson: DraftLesson) -> dict[str, Action]:
    """Return a row's actions, by what each adds to its key. The row itself adds nothing."""

    def mover(name: str, by: int, end: str) -> Action:
        def run(window: Window) -> None:
            editor_of(window).draft.move(lesson, by)
            point_to(window, lesson, name if (window.controls.focus or "").endswith(name) else "")

        def why_not(window: Window) -> str:
            at_end = editor_of(window).draft.lessons[0 if by < 0 else -1] is lesson
            return f"This is the {end} lesson." if at_end else ""

        keys = (f"Shift+{name.title()}",)
        return Action(f"Move {name}", run, keys, why_not=why_not, icon=name, repeats=True)

    def remove(window: Window) -> None:
        draft = editor_of(window).draft
        number = draft.number_of(lesson)
        editor_of(window).remove(lesson)
        if window.controls.focus:
            number = min(number, len(draft.lessons))
            window.controls.focus = row_key(number) if number else ADD_BUTTON

    return {
        "": Action("Edit", partial(_edit_words, lesson=lesson)),
        "up": mover("up", -1, "first"),
        "down": mover("down", 1, "last"),
        "remove": Action("Remove", remove, ("Delete", "Backspace"), icon="cross"),
    }


def _take_back(window: Window) -> None:
    editor = editor_of(window)
    lesson = editor.draft.take_back()
    if not editor.is_writing:
        point_to(window, lesson)
    window.say(f"Lesson {editor.draft.number_of(lesson)}, “{lesson.label}”, is back as it was.")


def _shows_all_paths(window: Window) -> bool:
    return view_on_show(window.session).view == "all-paths"


def _toggle_all_paths(window: Window) -> None:
    """A lesson has one view, so this puts the others away."""
    session, wanted = window.session, not _shows_all_paths(window)
    if wanted:
        session.set_view(session.method)
    session.answer.expanded = wanted


def _why_not_update(window: Window) -> str:
    return (
        "" if editor_of(window).differs else "This lesson already has the board and view on show."
    )


def _why_not_save(window: Window) -> str:
    return why_busy(window) or ("" if editor_of(window).draft.lessons else "Add a lesson first.")


def _close(window: Window) -> None:
    draft = editor_of(window).draft
    editor_of(window).finish()
    window.controls.focus = None
    if draft.lessons and not draft.is_saved:
        window.say("To put this in a file, edit it again from the Teach menu, and Save.")


def _discard(window: Window) -> None:
    draft = editor_of(window).draft
    kept = f"{draft.file.name} stays as it was last saved." if draft.file else "It is in no file."
    agree = Action("Discard", lambda window: editor_of(window).discard())
    text = f"“{draft.name}” would be gone from the editor for good. {kept}"
    window.show(Prompt("Discard this course?", text, [agree], is_risky=True))


def _turning(turn: Callable[[], None]) -> Run:
    def run(window: Window) -> None:
        editor, before = editor_of(window), editor_of(window).draft
        turn()
        window.controls.scroll, window.controls.focus = 0, None
        if before is not editor.draft and before.lessons and before.key in editor.notes():
            window.say(f"“{before.name}” is kept: the Course button leads back to it.")

    return _after_asking(run)


def _courses_menu(window: Window) -> None:
    editor = editor_of(window)

    def entry(key: str, note: CourseNote) -> Action:
        run, detail = _turning(partial(editor.open, key)), "" if note.is_saved else "not saved"
        return Action(f"{note.name}: {note.summary}", run, detail=detail)

    notes = {key: note for key, note in editor.notes().items() if key != editor.draft.key}
    dated = [key for key, note in notes.items() if note.is_saved][MOST_SAVED_LISTED:]
    others = [entry(key, note) for key, note in notes.items() if key not in dated]
    new = Action("Start an empty course", _turning(editor.start))
    entries: list[Action | str] = [SAVE_AS, new, DISCARD]
    window.show(Menu([*entries, "Courses you edited", *others] if others else entries, COURSES))


def teach_menu(window: Window) -> Entries:
    listed = shelf_of(window).course
    editor, notes = editor_of(window), editor_of(window).notes()
    key = next(iter(notes), "")
    name = f"“{notes[key].name}”" if key else ""
    what = "this board" if window.session.activity.has_board else "a board"
    add = Action(f"Add {what} to {name}" if name else f"Add {what} as a lesson", _add)
    build = Action(
        "Build a course", _turning(editor.start) if key else lambda window: editor.open()
    )
    latest = [Action(f"Edit {name}", lambda window: editor.open())] if key else []
    draft = editor.draft_of(listed)
    if draft and (draft.key == key or not draft.lessons):
        return [add, *latest, build]
    start = _turning(partial(editor.start, listed))
    if listed.is_bundled:
        return [add, *latest, build, Action("Edit a copy of these lessons", start)]
    if key and notes[key].file and is_same_file(Path(notes[key].file), listed.origin):
        latest = []
    others = (replace(action, label=f"Edit another course, {name}") for action in latest)
    return [Action(f"Edit these lessons, “{listed.name}”", start), *others, build, add]


ADD = Action("Add this board", _add, tip="Add the board on show, with its method and view")
ADD_ANOTHER = replace(ADD, label="Add as new")
ADD_BOARD = replace(ADD, label="Add a board", tip="Add a lesson with a board to draw on")
ADD_SLIDE = Action(
    "Add a slide", _after_asking(_add_slide), tip="Add words and code, with no board"
)
PLAYS = Action(
    "Autoplay",
    _toggle_play,
    tip="One press of the clicker plays the whole search, and not one step",
    is_on=lambda window: bool((lesson := editor_of(window).lesson) and lesson.plays),
)
UPDATE = Action(
    "Update",
    lambda window: editor_of(window).update(),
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
DONE = Action("Done", _after_asking(_close), tip="Close the editor. Teach then has Present")
SAVE = Action("Save", _after_asking(save), ("Ctrl+S",), "Save as one file", _why_not_save)
SAVE_AS = Action("Save as…", _after_asking(save_as), ("Ctrl+Shift+S",), why_not=_why_not_save)
DISCARD = Action(
    "Discard this course…",
    _discard,
    why_not=lambda window: "" if editor_of(window).draft.lessons else "It is empty.",
)
COURSES_MENU = Action(
    "Course",
    _courses_menu,
    tip="Save as, start another course, or go back to one",
    is_on=lambda window: isinstance(window.popup, Menu) and window.popup.under == COURSES,
    opens_menu=True,
)


ANYWHERE = {key: action for action in (SAVE, SAVE_AS, PREVIOUS, NEXT) for key in action.keys}


def press_in_editor(window: Window, name: str) -> bool | None:
    """Return whether holding the key should repeat it, or None if it is not the editor's."""
    editor, lesson = editor_of(window), _focused_lesson(window)
    if not editor.is_open:
        return None
    anywhere = ANYWHERE | {"Esc": LIST if editor.is_writing else DONE}
    if action := anywhere.get(name):
        action.perform(window)
        return False
    if name == "Ctrl+Z" and editor.undo_takes_back:
        TAKE_BACK.perform(window)
        return False
    if lesson is None:
        return None
    lessons = editor.draft.lessons
    place, last = lessons.index(lesson), len(lessons) - 1
    places = {"Up": max(place - 1, 0), "Down": min(place + 1, last), "Home": 0, "End": last}
    if name in places:
        point_to(window, lessons[places[name]])
        return True
    for action in row_actions(lesson).values():
        if name in action.keys:
            action.perform(window)
            return action.repeats
    return None


def _focused_lesson(window: Window) -> DraftLesson | None:
    lessons = [] if editor_of(window).is_writing else editor_of(window).draft.lessons
    place = place_of(window.controls.focus, len(lessons))
    return None if place is None else lessons[place]
