"""A course is a list of boards with their lessons, read from one text or from a folder.

A note is a warning for the user, such as what had to be assumed in order to read a lesson.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from game.board import UserError
from game.board.board import counted
from game.formats import MAX_TEXT_BYTES, Document, Reading, ReadOptions, read_course
from game.formats.knight import is_slide
from game.storage.files import (
    folder_entries,
    is_folder,
    is_missing,
    is_same_file,
    natural_order,
    read_file,
)

SUFFIX = ".knight"
MAX_NOTES = 4


@dataclass(frozen=True, eq=False)
class Course:
    lessons: tuple[Document, ...]
    name: str
    origin: Path | None = None  # the file or folder that it was read from
    places: tuple[str, ...] = ()  # where each lesson starts, such as "from line 12"
    is_bundled: bool = False

    def __len__(self) -> int:
        return len(self.lessons)

    def is_kept_in(self, path: Path) -> bool:
        """Whether this is the course's file, or one of those in its folder."""
        if is_same_file(path, self.origin):
            return True
        is_a_lesson_file = path.suffix.lower() == SUFFIX and not is_missing(path)
        return is_a_lesson_file and is_same_file(path.parent, self.origin)

    def notes(self, warnings_on_lesson: Callable[[int], Sequence[str]]) -> list[str]:
        """Return a note for each of the first few lessons that have warnings."""
        notes = []
        for number, place in enumerate(self.places, 1):  # a place is such as "from line 12"
            if warnings := warnings_on_lesson(number):
                notes.append(f"In lesson {number}, {place}: {' '.join(warnings)}")
        if len(notes) <= MAX_NOTES:
            return notes
        more = counted(len(notes) - MAX_NOTES, "more lesson")
        return [
            *notes[:MAX_NOTES],
            f"There are also warnings about {more}, which are not shown here.",
        ]

    def title(self, number: int) -> str:
        return title_of(self.lessons[number - 1])


def title_of(document: Document) -> str:
    """Return a lesson's title on one line. One without a title goes by what it shows."""
    if document.lesson and document.lesson.title.strip():
        return " ".join(document.lesson.title.split())
    if is_slide(document):
        return "A slide"
    return f"A board of {document.board.rows} × {document.board.cols}"


def course_of(readings: Sequence[Reading], path: Path | None) -> tuple[Course, list[str]]:
    """Return the lessons of one text, and notes on what was assumed."""
    found = [(f"from line {reading.line}", reading) for reading in readings]
    name = path.stem if path else "Pasted course"
    return _course(found, name, path)


def read_folder(folder: Path, options: ReadOptions) -> tuple[Course, list[str]]:
    """Return the course of a folder's .knight files, and notes. Raise UserError if one is bad."""
    all_files = [path for path in folder_entries(folder) if not is_folder(path)]
    lesson_files = [path for path in all_files if path.suffix.lower() == SUFFIX]
    lesson_files.sort(key=lambda path: natural_order(path.stem))
    if not lesson_files:
        raise UserError(f"No {SUFFIX} file was found in the folder {folder}.")
    lessons: list[tuple[str, Reading]] = []  # each with words that say where it starts
    total_bytes = 0
    for path in lesson_files:
        text = read_file(path)
        total_bytes += len(text)
        if total_bytes > MAX_TEXT_BYTES:
            raise UserError(
                f"Together, the files in this folder are larger than {MAX_TEXT_BYTES // 2**20} "
                f"MiB. The first file that does not fit is {path.name}. Split the lessons between "
                "two folders."
            )
        try:
            readings = read_course(text, options)  # one for each lesson in the file
        except UserError as error:
            raise UserError(f"In {path.name}, from lesson {len(lessons) + 1}: {error}") from error
        lessons += [(f"from line {reading.line} of {path.name}", reading) for reading in readings]
    name = folder.resolve().name or str(folder)  # the root folder has no name
    course, notes = _course(lessons, name, origin=folder)
    if skipped := len(all_files) - len(lesson_files):
        notes.append(
            f"Only {SUFFIX} files are read, so {counted(skipped, 'file')} could not be included."
        )
    return course, notes


def _course(
    found: Sequence[tuple[str, Reading]], name: str, origin: Path | None
) -> tuple[Course, list[str]]:
    """Return a course and its notes. `found` has each lesson, after the words for its place."""
    places, readings = zip(*found, strict=True)
    course = Course(tuple(reading.document for reading in readings), name, origin, places)
    return course, course.notes(lambda number: readings[number - 1].notes)
