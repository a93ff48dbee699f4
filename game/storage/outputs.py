"""The one rule by which a command writes files.

A file is replaced only if it is, byte for byte, what Knight Path last wrote there or what it is
about to write, unless the user gives --force. An input is never replaced.

The data folder has a note for each file that was written, holding its digest. Runs share no index,
so they need no lock. A note that is lost or damaged can only make us refuse.
"""

import math
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from game.board import UserError
from game.storage.files import (
    data_folder,
    digest_of,
    is_file,
    is_folder,
    is_missing,
    is_same_file,
    reason_for,
    write_together,
)

MAX_NOTES = 4000
MAX_NAME_CHARACTERS = 255
MARKER_BYTES = 4096  # how far from either end of a file a marker is looked for


class Outputs:
    """The files of one command. Call `check` on each before the work, and `write` after it."""

    def __init__(self, inputs: Iterable[Path] = (), force: bool = False) -> None:
        self._inputs = list(inputs)
        self._force = force
        self._checked: list[Path] = []

    def check(self, path: Path, marker: bytes | None = None) -> None:
        """Raise a UserError if `path` may not be written, so that no work is wasted.

        `marker` is a part of the new content, such as its header. An old file that contains the
        marker passes for now, since it may equal the new content. `write` compares the two in full.
        """
        self._refuse_if_unwritable_or_input(path)
        for other in self._checked:
            if is_same_file(path, other) or os.path.realpath(path) == os.path.realpath(other):
                raise UserError(f"{other} and {path} are the same file. Choose another name.")
        self._checked.append(path)
        if self._may_replace(path) or (marker and _has_marker(path, marker)):
            return
        raise _refusal(path)

    def write(self, files: Mapping[Path, bytes]) -> None:
        """Write all of the files or none. The rule is applied again, since the work took time."""
        for path, content in files.items():
            self._refuse_if_unwritable_or_input(path)
            if not self._may_replace(path) and _digest_at(path) != digest_of([content]):
                raise _refusal(path)
        write_together(files)
        for path, content in files.items():
            _note(path, digest_of([content]))

    def _refuse_if_unwritable_or_input(self, path: Path) -> None:
        if reason := why_unwritable(path):
            raise UserError(f"Can't write {path}: {reason}.")
        if not is_missing(path) and any(is_same_file(path, other) for other in self._inputs):
            raise UserError(
                f"{path} is one of the input files. Choose another name for the output."
            )

    def _may_replace(self, path: Path) -> bool:
        return self._force or is_missing(path) or is_ours(path)


def why_unwritable(path: Path) -> str:
    """Say what would stop a write to `path`, or return "" if nothing would."""
    folder = Path(os.path.realpath(path)).parent
    if len(path.name) > MAX_NAME_CHARACTERS:  # Windows would only say that there is no such file.
        return "file name too long"
    if is_folder(path):
        return "it is a folder"
    if not is_folder(folder):
        # Name the folder as the user typed it, unless `path` is a link into another folder.
        missing = folder if is_folder(path.parent) else path.parent
        return f"there is no folder {missing}"
    if not os.access(folder, os.W_OK):
        return "its folder is read-only"
    if not is_missing(path) and not is_file(path):
        return "it is not an ordinary file"
    try:
        path.open("r+b").close()  # try opening it for writing, which changes nothing
    except FileNotFoundError:
        pass  # a new file is fine
    except PermissionError:
        return "it is read-only, or open in another program"
    except OSError as error:
        return reason_for(error)
    return ""


def is_ours(path: Path) -> bool:
    """Tell whether the file is just as Knight Path last wrote it there."""
    try:
        return _note_for(path).read_text(encoding="ascii") == _digest_at(path)
    except (OSError, ValueError):
        return False


def was_written(path: Path) -> bool:
    """Tell whether Knight Path once wrote a file there, whatever has become of it since."""
    return is_file(_note_for(path))


def remember(path: Path) -> None:
    """Note a file that the window has just exported, so that a command may replace it."""
    if digest := _digest_at(path):
        _note(path, digest)


def _refusal(path: Path) -> UserError:
    return UserError(
        f"{path} already exists. It has been edited, or Knight Path did not write it. "
        "Choose another name, or add --force to replace it."
    )


def _has_marker(path: Path, marker: bytes) -> bool:
    try:
        with path.open("rb") as stream:
            start = stream.read(MARKER_BYTES)
            stream.seek(max(0, path.stat().st_size - MARKER_BYTES))
            return marker in start or marker in stream.read()
    except OSError:
        return False


def _digest_at(path: Path) -> str | None:
    try:
        with path.open("rb") as stream:
            chunks = iter(lambda: stream.read(2**20), b"")  # until a read gives nothing
            return digest_of(chunks)
    except OSError:
        return None


def _note_for(path: Path) -> Path:
    return data_folder() / "written" / digest_of([os.fsencode(os.path.realpath(path))])


def _note(path: Path, digest: str) -> None:
    """Record what was written to `path`. A failure is ignored, since the file itself is safe."""
    note = _note_for(path)
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        note.write_text(digest, encoding="ascii")
        notes = list(note.parent.iterdir())
        if len(notes) > MAX_NOTES:
            # Remove the oldest quarter, so that the notes are seldom sorted.
            notes.sort(key=os.path.getmtime, reverse=True)
            for old in notes[math.ceil(MAX_NOTES * 3 / 4) :]:
                old.unlink()
