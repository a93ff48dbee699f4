"""The courses being edited, in the data folder: a file of lessons each, and a note beside it."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from game.board import UserError
from game.formats import Document, course_parts, read_course
from game.storage.files import (
    digest_of,
    folder_entries,
    is_missing,
    make_folder,
    read_file,
    reason_for,
    set_aside,
    write_file,
)
from game.storage.settings import JsonFile, JsonObject


@dataclass(frozen=True)
class CourseNote:
    """The editor's state for a course. Without it the lessons still open, as if never saved."""

    name: str = "My course"
    summary: str = ""  # A menu shows this.
    file: str = ""  # Save writes to this file of the user's.
    digest: str = ""  # The lessons had this digest when last opened or saved.
    is_saved: bool = False
    is_open: bool = False  # It is open in the editor.


def _note_from(stored: JsonObject) -> CourseNote:
    defaults = asdict(CourseNote())
    known = {name: stored.get(name, default) for name, default in defaults.items()}
    if any(type(known[name]) is not type(defaults[name]) for name in known):
        raise TypeError
    return CourseNote(**known)


def _note_beside(path: Path) -> JsonFile[CourseNote]:
    return JsonFile(path.with_suffix(".json"), "A course's note", _note_from)


class CourseStore:
    """Nothing here is removed to make room: a course stays until it is emptied or discarded."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "courses"
        # Each key has its file, and that file's digest.
        self._known: dict[str, tuple[Path, str]] = {}

    def notes(self) -> dict[str, CourseNote]:
        """Return each course's note by its key, newest first."""
        found, ours = [], {path: key for key, (path, _) in dict(self._known).items()}
        for path in folder_entries(self.folder):
            if path.suffix == ".knight" and "set-aside" not in path.stem:
                with suppress(OSError):
                    key, saved_at = ours.get(path, path.stem), path.stat().st_mtime
                    found.append((saved_at, key, _note_beside(path).load()[0]))
        return {key: note for _, key, note in sorted(found, key=lambda item: -item[0])}

    def load(self, key: str) -> tuple[Document, ...]:
        text = read_file(path := self.folder / f"{key}.knight")
        try:
            lessons = tuple(reading.document for reading in read_course(text))
        except UserError as error:
            raise UserError(
                f"The autosaved course can't be opened. {error} {set_aside(path)}"
            ) from error
        self._known[key] = path, digest_of([text])
        return lessons

    def save(self, key: str, lessons: Sequence[Document], note: CourseNote) -> None:
        """Save the course, or remove it if it has no lessons."""
        path, digest = self._known.get(key, (self.folder / f"{key}.knight", ""))
        if not is_missing(path) and digest_of([read_file(path)]) != digest:
            # Another window has been editing the same course, so from here on there are two.
            path = path.with_stem(os.urandom(6).hex())
        if lessons:
            make_folder(self.folder)
            write_file(path, course_parts(lessons))
            self._known[key] = path, digest_of(course_parts(lessons))
            _note_beside(path).write(asdict(note))
            return
        try:
            path.unlink(missing_ok=True)
            _note_beside(path).path.unlink(missing_ok=True)
        except OSError as error:
            raise UserError(f"Can't remove {path}: {reason_for(error)}.") from error
