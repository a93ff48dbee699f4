"""The courses being edited, in the data folder: a file of lessons each, and a note beside it.

The note is a small JSON file with the editor's state. A course's key is normally the name of its
file. If two windows edit one course, the second keeps its key but saves under a new file name.
"""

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
    summary: str = ""  # for a menu
    file: str = ""  # the user's own file, which Save writes to
    digest: str = ""  # of the lessons, when they were last opened or saved
    is_saved: bool = False
    is_open: bool = False  # in the editor


def _note_from(stored: JsonObject) -> CourseNote:
    values = {}
    for name, default in asdict(CourseNote()).items():
        value = stored.get(name, default)
        if type(value) is not type(default):
            raise TypeError
        values[name] = value
    return CourseNote(**values)


def _note_beside(path: Path) -> JsonFile[CourseNote]:
    return JsonFile(path.with_suffix(".json"), "The summary of an autosaved course", _note_from)


class CourseStore:
    """Saves and loads the editor's courses. Each stays until it is emptied or discarded."""

    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "courses"
        self._file_by_key: dict[str, tuple[Path, str]] = {}  # a file, and that file's digest

    def notes(self) -> dict[str, CourseNote]:
        """Return each course's note by its key, newest first."""
        saved_at = {}
        for path in folder_entries(self.folder):
            is_damaged = "set-aside" in path.stem  # `set_aside` renames a file that can't be read
            if path.suffix == ".knight" and not is_damaged:
                with suppress(OSError):  # another window may just have removed it
                    saved_at[path] = path.stat().st_mtime
        newest_first = sorted(saved_at, key=lambda path: saved_at[path], reverse=True)

        files = dict(self._file_by_key)  # a copy, since autosave's thread may be adding to it
        key_of = {path: key for key, (path, _digest) in files.items()}
        notes = {}
        for path in newest_first:
            key = key_of.get(path, path.stem)  # a file that we have not opened goes by its name
            note, _warnings = _note_beside(path).load()
            notes[key] = note
        return notes

    def load(self, key: str) -> tuple[Document, ...]:
        path = self.folder / f"{key}.knight"
        text = read_file(path)
        try:
            lessons = tuple(reading.document for reading in read_course(text))
        except UserError as error:
            raise UserError(
                f"The autosaved course can't be opened. {error} {set_aside(path)}"
            ) from error
        self._file_by_key[key] = (path, digest_of([text]))
        return lessons

    def save(self, key: str, lessons: Sequence[Document], note: CourseNote) -> None:
        """Save the course, or remove it if it has no lessons."""
        path = self._path_to_write(key)  # a new file, if another window has changed ours
        if not lessons:
            try:
                path.unlink(missing_ok=True)
                _note_beside(path).path.unlink(missing_ok=True)
            except OSError as error:
                raise UserError(f"Can't remove {path}: {reason_for(error)}.") from error
            return
        make_folder(self.folder)
        write_file(path, course_parts(lessons))
        # By this digest, the next save can tell whether another window has changed the file.
        self._file_by_key[key] = (path, digest_of(course_parts(lessons)))
        _note_beside(path).write(asdict(note))

    def _path_to_write(self, key: str) -> Path:
        path, digest = self._file_by_key.get(key, (self.folder / f"{key}.knight", ""))
        if is_missing(path) or digest_of([read_file(path)]) == digest:
            return path
        # Another window has been editing the same course, so from here on there are two.
        return path.with_stem(os.urandom(6).hex())
