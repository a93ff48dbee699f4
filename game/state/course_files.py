"""Reading a course: from a text of several lessons, or from a folder of files."""

import re
from collections.abc import Sequence
from pathlib import Path

from game.board import BoardError
from game.formats import MAX_TEXT_BYTES, Reading, ReadOptions, read_course
from game.state.course import SUFFIX, Course
from game.state.lessons import lesson_board, lesson_faults
from game.state.wording import counted
from game.storage.files import folder_entries, is_folder, read_file

MOST_NOTES = 4


def course_of(readings: Sequence[Reading], path: Path | None) -> tuple[Course, list[str]]:
    """The lessons of one text, and notes on what was assumed."""
    lessons = tuple(reading.document for reading in readings)
    course = Course(lessons, path.stem if path else "Pasted course", path)
    return course, _notes(course, [(f"from line {r.line}", r) for r in readings])


def read_folder(folder: Path, options: ReadOptions) -> tuple[Course, list[str]]:
    """The lessons of its .knight files. A fault in any of them refuses the whole."""
    files = [path for path in folder_entries(folder) if not is_folder(path)]
    paths = sorted((path for path in files if path.suffix.lower() == SUFFIX), key=_natural_order)
    if not paths:
        raise BoardError(f"No {SUFFIX} file was found in the folder {folder}.")
    found: list[tuple[str, Reading]] = []
    size = 0
    for path in paths:
        text = read_file(path)
        if (size := size + len(text)) > MAX_TEXT_BYTES:
            raise BoardError(
                f"The lessons up to {path.name} are over {MAX_TEXT_BYTES >> 20} MiB in all. "
                "Share them out between two folders."
            )
        try:
            readings = read_course(text, options)
        except BoardError as error:
            raise BoardError(f"In {path.name}, from lesson {len(found) + 1}: {error}") from error
        found += [(f"from line {reading.line} of {path.name}", reading) for reading in readings]
    name = folder.resolve().name or str(folder)
    course = Course(tuple(reading.document for _, reading in found), name, folder)
    notes = _notes(course, found)
    if others := len(files) - len(paths):
        notes.append(f"Only {SUFFIX} files count, which leaves out {counted(others, 'file')}.")
    return course, notes


def _natural_order(path: Path) -> list[str | int]:
    """So that 2 comes before 10. The split puts every number at an odd place."""
    parts = re.split(r"([0-9]+)", path.stem.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]


def _notes(course: Course, found: Sequence[tuple[str, Reading]]) -> list[str]:
    notes = [
        f"In lesson {number}, {place}: {' '.join(said)}"
        for number, (place, reading) in enumerate(found, 1)
        if (said := [*reading.notes, *lesson_faults(lesson_board(number, course))])
    ]
    if more := notes[MOST_NOTES:]:
        notes[MOST_NOTES:] = [f"There are notes on {counted(len(more), 'more lesson')}."]
    return notes
