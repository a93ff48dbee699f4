"""Choosing a file to read or write, and asking before anything in it would be lost.

`Work` is a generator that the window advances a little in each frame, so that it never freezes.
The window runs one at a time as its "file job", with a label that tells the user what it is doing.
"""

import os
from collections.abc import Callable
from pathlib import Path

from game.board import UserError
from game.core.course import SUFFIX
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
    always_ask_for_name: bool = False,
) -> None:
    """Ask the user for a file name, starting from `suggested`, and call `write` with the path.

    A name that has none of the `suffixes` gets the first. `why_not` gives a reason to refuse a
    path, or an empty string.
    """

    def why_refused(path: Path) -> str:
        return _why_reserved(window, path) or why_not(path)

    def check_and_write(path: Path) -> Work[None]:
        if path.suffix.lower() not in suffixes:
            path = path.parent / (path.name + suffixes[0])
        if reason := why_refused(path):
            raise UserError(reason)
        if path.parent == documents_folder():
            make_folder(path.parent)  # It may not exist yet.
        window.folder = path.parent  # The next dialog starts here.
        window.rename_file_job(f"Writing {path.name}…")
        yield from write(path)

    def ask_and_write() -> Work[None]:
        try:
            path = yield from ask_for_file(title, suggested.parent, suggested.name)
        except NoDialogError:  # This desktop has no file dialog, so choose a path for the user.
            path = unused_name(documents_folder() / suggested.name)
            if always_ask_for_name:
                _ask_to_type_name(window, title, suggested=path, write=check_and_write)
                return
        if path:  # It is None if the user cancelled.
            yield from check_and_write(path)

    if why_refused(suggested):
        suggested = unused_name(suggested)
    window.start_file_job(
        "Choose a name for the file in the window that has opened.", ask_and_write()
    )


def _ask_to_type_name(window: Window, title: str, suggested: Path, write: FileWork) -> None:
    _ask_to_type_path(
        window, title, suggested.parent, "Save", write, _why_not_a_file_name, suggested.stem
    )


def choose_and_read(
    window: Window, title: str, read: FileWork, folder: Path | None = None, is_folder: bool = False
) -> None:
    """Ask for a file or a folder, starting in `folder` or the last one used, and `read` it."""
    start = folder or window.folder or documents_folder()
    ask = ask_for_folder if is_folder else ask_for_file

    def read_from(path: Path) -> Work[None]:
        window.folder = path.parent  # The next dialog starts here.
        window.rename_file_job(f"Reading {path.name}…")
        yield from read(_with_omitted_suffix(path))  # "maze" may stand for "maze.knight".

    def ask_and_read() -> Work[None]:
        try:
            path = yield from ask(title, start)
        except NoDialogError:  # This desktop has no file dialog.
            _ask_to_type_path(window, title, start, verb="Open", use=read_from, why_not=why_no_file)
            return
        if path:  # It is None if the user cancelled.
            yield from read_from(path)

    what = "folder" if is_folder else "file"
    window.start_file_job(f"Choose a {what} in the window that has opened.", ask_and_read())


def _with_omitted_suffix(path: Path) -> Path:
    """Saving adds .knight to a name, so a typed name may leave it out."""
    with_suffix = path.parent / (path.name + SUFFIX)
    return with_suffix if is_missing(path) and not is_missing(with_suffix) else path


def why_no_file(path: Path) -> str:
    if is_missing(_with_omitted_suffix(path)):
        return f"There is no file at {cut_short(str(path), 80)}."
    return ""


def _why_not_a_file_name(path: Path) -> str:
    if is_missing(path.parent) and path.parent != documents_folder():
        return f"There is no folder {cut_short(str(path.parent), 80)}."
    if is_folder(path):
        return "That is a folder. Add a name for the file."
    return ""


def _ask_to_type_path(
    window: Window,
    title: str,
    folder: Path,
    verb: str,
    use: FileWork,
    why_not: Callable[[Path], str],
    suggestion: str = "",
) -> None:
    """Ask the user to type a name or a path, on a desktop that has no file dialog.

    The button is labelled `verb`. It calls `use` with the path, unless `why_not` gives a reason.
    """
    field = TextField(suggestion, longest=1000)
    field.select_all()

    def path_in(text: str) -> Path:  # A full path, such as ~/a.knight, ignores `folder`.
        unquoted = text.strip().strip("\"'")
        return folder / os.path.expanduser(unquoted)  # noqa: PTH111

    def why_not_accepted(text: str) -> str:
        if not text.strip(". "):  # It is empty, or only dots and spaces.
            return "Type the name of a file."
        return why_not(path_in(text))

    def use_typed(window: Window) -> None:
        window.start_file_job(f"{title}…", use(path_in(field.text)))

    confirm = Action(verb, use_typed)
    text = f"Type a name for a file in {folder}, or type the full path of a file in another folder."
    window.show(Prompt(title, text, [confirm], text_field=field, why_not_text=why_not_accepted))


def save_or_ask(
    window: Window,
    path: Path,
    write: FileWork,
    own_path: Path | None,
    why_keep_own: Callable[[], str],
    save_as: Callable[[Window], object],
) -> Work[None]:
    """Save a board or a course with `write`, but ask first if the file's contents would be lost.

    `own_path` is the file that the board or course was opened from or last saved to.
    `why_keep_own` returns a reason not to replace that file, such as a change by another program.
    """
    window.rename_file_job(f"Writing {path.name}…", is_save=True)  # Quitting waits for a save.
    replaces_own_file = not is_missing(path) and is_same_file(path, own_path)
    if not replaces_own_file:
        yield from write_or_ask_to_replace(window, path, write)  # It asks if the file exists.
    elif reason := (yield from in_background(why_keep_own)):
        ask_to_replace(window, path, write, reason, Action("Save as…", save_as))
    else:
        yield from write(path)


def has_changed_since(path: Path, what: str) -> str:
    return (
        f"{path} has changed since this {what} was opened or saved. "
        "If you replace the file, those changes will be lost."
    )


def write_or_ask_to_replace(window: Window, path: Path, write: FileWork) -> Work[None]:
    if os.path.lexists(path):
        why = f"{path} already exists. If you replace it, its contents will be lost."
        ask_to_replace(window, path, write, why)
    else:
        yield from write(path)


def ask_to_replace(window: Window, path: Path, write: FileWork, why: str, *others: Action) -> None:
    """Ask the user. The present file job ends here, and Replace starts another of the same kind."""
    label = f"Writing {path.name}…"
    is_save = bool(window.file_job and window.file_job.is_save)
    agree = Action("Replace", lambda window: window.start_file_job(label, write(path), is_save))
    window.show(Prompt("Replace this file?", why, [*others, agree], is_risky=True))


def _why_reserved(window: Window, path: Path) -> str:
    """Return why the user can't save here, if the program itself uses this path."""
    if is_bundled(path):
        return f"{path.parent} holds Knight Path's own program files. Choose another folder."
    if window.autosave.holds(path):
        return f"Autosave uses the file {path.name}. Choose another name."
    if is_same_file(path.parent, CourseStore(window.autosave.store.folder).folder):
        return f"Autosave uses the folder {path.parent}. Choose another folder."
    return ""
