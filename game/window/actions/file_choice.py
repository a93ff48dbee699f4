"""Choosing a file to read or write, and asking before anything in it would be lost."""

import os
from collections.abc import Callable
from pathlib import Path

from game.board import UserError
from game.core.text_field import TextField
from game.runs.report import cut_short
from game.search.work import Work, in_background
from game.storage.course_store import CourseStore
from game.storage.files import (
    documents_folder,
    is_bundled,
    is_folder,
    is_missing,
    is_same_file,
    make_folder,
    unused_name,
)
from game.window.action import Action
from game.window.dialogs import NoDialogError, ask_for_file, ask_for_folder
from game.window.popups import Prompt
from game.window.window import Window

FileWork = Callable[[Path], Work[None]]


def choose_and_write(
    window: Window,
    title: str,
    suggested: Path,
    suffixes: tuple[str, ...],
    write: FileWork,
    why_not: Callable[[Path], str] = lambda path: "",
    name_matters: bool = False,
) -> None:
    """Ask for a name, and write there. A name that has none of the suffixes gets the first.

    With no dialog the file gets a free name, which is asked about only if `name_matters`.
    """

    def why_protected(path: Path) -> str:
        return _why_the_programs_own(window, path) or why_not(path)

    if why_protected(suggested):
        suggested = unused_name(suggested)

    def work() -> Work[None]:
        try:
            path = yield from ask_for_file(title, suggested.parent, suggested.name)
        except NoDialogError:
            path = unused_name(documents_folder() / suggested.name)
            if name_matters:
                _ask_for_path(window, title, path, "Save", write_to, _why_no_name)
                return
        if path:
            yield from write_to(path)

    def write_to(path: Path) -> Work[None]:
        if path.suffix.lower() not in suffixes:
            path = path.parent / (path.name + suffixes[0])
        if reason := why_protected(path):
            raise UserError(reason)
        if path.parent == documents_folder():
            make_folder(path.parent)
        window.folder = path.parent
        window.rename_file_job(f"Writing {path.name}…")
        yield from write(path)

    window.start_file_job("Choose a name in the dialog.", work())


def choose_and_read(
    window: Window, title: str, read: FileWork, folder: Path | None = None, whole: bool = False
) -> None:
    """Ask for a file, or for a `whole` folder, and read it."""
    start = folder or window.folder or documents_folder()
    ask = ask_for_folder if whole else ask_for_file

    def read_from(path: Path) -> Work[None]:
        window.folder = path.parent
        window.rename_file_job(f"Reading {path.name}…")
        yield from read(path)

    def work() -> Work[None]:
        try:
            path = yield from ask(title, start)
        except NoDialogError:
            _ask_for_path(window, title, start / "*", "Open", read_from, why_no_file)
            return
        if path:
            yield from read_from(path)

    window.start_file_job(f"Choose a {'folder' if whole else 'file'} in the dialog.", work())


def why_no_file(path: Path) -> str:
    if is_missing(path):
        return f"There is no file at {cut_short(str(path), 80)}."
    return ""


def _why_no_name(path: Path) -> str:
    if is_missing(path.parent) and path.parent != documents_folder():
        return f"There is no folder {cut_short(str(path.parent), 80)}."
    if is_folder(path):
        return "That is a folder. Add a name for the file."
    return ""


def _ask_for_path(
    window: Window,
    title: str,
    start: Path,
    verb: str,
    use: FileWork,
    why_not: Callable[[Path], str],
) -> None:
    """Ask for a typed name or path, on a desktop that has no file dialog."""
    typed = TextField(start.stem.strip("*"), longest=1000)
    typed.select_all()

    def path_in(text: str) -> Path:
        unquoted = text.strip().strip("\"'")
        return start.parent / os.path.expanduser(unquoted)  # noqa: PTH111

    def why_not_text(text: str) -> str:
        if not text.strip(". "):
            return "Type a name or a path."
        return why_not(path_in(text))

    def use_typed(window: Window) -> None:
        window.start_file_job(f"{title}…", use(path_in(typed.text)))

    go = Action(verb, use_typed)
    text = f"Type a name in {start.parent}, or a whole path."
    window.show(Prompt(title, text, [go], text_field=typed, why_not_text=why_not_text))


def save_or_ask(
    window: Window,
    path: Path,
    write: FileWork,
    own_path: Path | None,
    why_not_over_own: Callable[[], str],
    save_as: Callable[[Window], object],
) -> Work[None]:
    """Save a board or a course, asking first if that would lose what the file holds.

    `own_path` is where it was opened from or last saved. Only that file is written over unasked,
    and only if `why_not_over_own`, which may read it, finds no reason.
    """

    def write_as_a_save(path: Path) -> Work[None]:
        window.rename_file_job(f"Writing {path.name}…", is_save=True)
        yield from write(path)

    window.rename_file_job(f"Writing {path.name}…", is_save=True)
    if is_missing(path) or not is_same_file(path, own_path):
        yield from write_or_ask(window, path, write_as_a_save)
    elif why := (yield from in_background(why_not_over_own)):
        ask_to_replace(window, path, write_as_a_save, why, Action("Save as…", save_as))
    else:
        yield from write(path)


def has_changed_since(path: Path, what: str) -> str:
    return f"{path} has changed since this {what} was opened or saved. Those changes would be lost."


def write_or_ask(window: Window, path: Path, write: FileWork) -> Work[None]:
    if os.path.lexists(path):
        why = f"{path} already exists. All that it holds would be lost."
        ask_to_replace(window, path, write, why)
    else:
        yield from write(path)


def ask_to_replace(window: Window, path: Path, write: FileWork, why: str, *others: Action) -> None:
    label = f"Writing {path.name}…"
    agree = Action("Replace", lambda window: window.start_file_job(label, write(path)))
    window.show(Prompt("Replace this file?", why, [*others, agree], is_risky=True))


def _why_the_programs_own(window: Window, path: Path) -> str:
    if is_bundled(path):
        return f"{path.parent} belongs to Knight Path itself. Choose another folder."
    if window.autosave.holds(path):
        return f"Autosave writes over {path.name}. Choose another name."
    if is_same_file(path.parent, CourseStore(window.autosave.store.folder).folder):
        return f"Autosave writes in {path.parent}. Choose another folder."
    return ""
