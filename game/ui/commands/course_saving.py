"""Saving the course in the editor, as one file."""

from functools import partial
from pathlib import Path

from game.formats import course_parts
from game.search.work import Work
from game.state.course import SUFFIX
from game.state.editing.draft_course import DraftCourse, digest_in
from game.state.own_file import write_own_file
from game.state.task import in_background
from game.state.wording import counted
from game.storage.files import documents_folder, is_missing, is_same_file
from game.ui.action import Action
from game.ui.commands.file_choice import ask_to_replace, choose_and_write, write_or_ask
from game.ui.window import Window


def save(window: Window) -> None:
    draft = window.editor.draft
    if draft.file:
        window.start_file_job("Saving…", _save_to(window, draft, draft.file))
    else:
        save_as(window)


def save_as(window: Window) -> None:
    draft = window.editor.draft
    folder = draft.file.parent if draft.file else window.folder or documents_folder()
    write = partial(_save_to, window, draft)
    suggested = folder / f"{draft.name}{SUFFIX}"
    choose_and_write(window, "Save the course", suggested, (SUFFIX,), write, name_matters=True)


def _save_to(window: Window, draft: DraftCourse, path: Path) -> Work[None]:
    write = partial(_write, window, draft)
    window.rename_file_job(f"Writing {path.name}…", is_save=True)
    if is_missing(path) or not is_same_file(path, draft.file):
        yield from write_or_ask(window, path, write)
    elif (digest := (yield from in_background(partial(digest_in, path)))) == draft.digest:
        yield from write(path)
    else:
        why = (
            f"{path} has changed since this course was opened or saved. "
            "Those changes would be lost."
            if digest
            else f"{path} holds text that is no part of this course, and that would be lost."
        )
        ask_to_replace(window, path, write, why, Action("Save as…", save_as))


def _write(window: Window, draft: DraftCourse, path: Path) -> Work[None]:
    documents = draft.documents
    window.rename_file_job(f"Writing {path.name}…", is_save=True)
    written = yield from write_own_file(path, course_parts(documents))
    draft.saved_as(path, documents, written.digest)
    window.say(f"Saved {counted(len(documents), 'lesson')} to {path.absolute()}.")
