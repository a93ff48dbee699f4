"""Choosing a file to write, and asking before anything in it would be lost."""

import os
from collections.abc import Callable
from pathlib import Path

from game.board import BoardError
from game.search.work import Work
from game.storage.assets import is_bundled
from game.storage.files import documents_folder, is_same_file, make_folder, unused_name
from game.ui.action import Action
from game.ui.dialogs import NoDialogError, ask_for_file
from game.ui.popups import Prompt
from game.ui.window import Window

Writer = Callable[[Path], Work[None]]


def choose_and_write(
    window: Window,
    title: str,
    suggested: Path,
    suffixes: tuple[str, ...],
    write: Writer,
    why_not: Callable[[Path], str] = lambda path: "",
) -> None:
    """A name that has none of the suffixes gets the first."""

    def why_protected(path: Path) -> str:
        return _why_the_programs_own(window, path) or why_not(path)

    folder, name = suggested.parent, suggested.name
    if why_protected(folder / name):
        name = unused_name(folder / name).name

    def work() -> Work[None]:
        try:
            path = yield from ask_for_file(title, folder, name)
        except NoDialogError:
            make_folder(documents_folder())
            path = unused_name(documents_folder() / name)
        if path is None:
            return
        if path.suffix.lower() not in suffixes:
            path = path.parent / (path.name + suffixes[0])
        if reason := why_protected(path):
            raise BoardError(reason)
        window.folder = path.parent
        window.rename_file_job(f"Writing {path.name}…")
        yield from write(path)

    window.start_file_job("Choose a name in the dialog.", work())


def write_or_ask(window: Window, path: Path, write: Writer) -> Work[None]:
    if os.path.lexists(path):
        why = f"{path} already exists. All that it holds would be lost."
        ask_to_replace(window, path, write, why)
    else:
        yield from write(path)


def ask_to_replace(window: Window, path: Path, write: Writer, why: str, *others: Action) -> None:
    label = f"Writing {path.name}…"
    agree = Action("Replace", lambda window: window.start_file_job(label, write(path)))
    window.show(Prompt("Replace this file?", why, [*others, agree], is_risky=True))


def _why_the_programs_own(window: Window, path: Path) -> str:
    if is_bundled(path):
        return f"{path.parent} belongs to Knight Path itself. Choose another folder."
    if window.autosave.store.holds(path):
        return f"Autosave writes over {path.name}. Choose another name."
    if is_same_file(path.parent, window.editor.store.folder):
        return f"Autosave writes in {path.parent}. Choose another folder."
    return ""
