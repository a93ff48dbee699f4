"""Choosing a file to write, and asking before anything in it would be lost."""

import os
from collections.abc import Callable
from pathlib import Path

from game.board import BoardError
from game.search.work import Work
from game.state.text.field import TextField
from game.storage.assets import is_bundled
from game.storage.files import documents_folder, is_same_file, make_folder, unused_name
from game.ui.action import Action
from game.ui.dialogs import NoDialogError, ask_for_file
from game.ui.popups import Prompt
from game.ui.window import Window

Writer = Callable[[Path], Work[None]]

LONGEST_NAME = 60
NOT_IN_NAMES = '/\\:*?"<>|'  # on Windows, where a colleague may open the file


def choose_and_write(
    window: Window,
    title: str,
    suggested: Path,
    suffixes: tuple[str, ...],
    write: Writer,
    why_not: Callable[[Path], str] = lambda path: "",
    name_matters: bool = False,
) -> None:
    """A name that has none of the suffixes gets the first.

    With no dialog the file gets a free name, unless `name_matters`: then a prompt asks for it.
    """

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
            if name_matters:
                _ask_for_name(window, title, path, write_to)
                return
        if path:
            yield from write_to(path)

    def write_to(path: Path) -> Work[None]:
        if path.suffix.lower() not in suffixes:
            path = path.parent / (path.name + suffixes[0])
        if reason := why_protected(path):
            raise BoardError(reason)
        window.folder = path.parent
        window.rename_file_job(f"Writing {path.name}…")
        yield from write(path)

    window.start_file_job("Choose a name in the dialog.", work())


def _ask_for_name(window: Window, title: str, suggested: Path, write: Writer) -> None:
    typed = TextField(suggested.stem, longest=LONGEST_NAME)
    typed.select(0, len(typed.text))

    def why_not(text: str) -> str:
        if not text.strip(". "):
            return "Type a name."
        return f"A name can't hold any of {NOT_IN_NAMES}" if set(text) & set(NOT_IN_NAMES) else ""

    def save(window: Window) -> None:
        window.start_file_job("Saving…", write(suggested.parent / typed.text.strip()))

    text = f"Give it a name. The file goes in {suggested.parent}."
    window.show(Prompt(title, text, [Action("Save", save)], text_field=typed, why_not_text=why_not))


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
