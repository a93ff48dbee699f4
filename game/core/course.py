"""A course is a list of boards with their lessons, read from one text or from a folder."""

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
MOST_NOTES = 4


@dataclass(frozen=True, eq=False)
class Course:
    lessons: tuple[Document, ...]
    name: str
    origin: Path | None = None  # This is the file or folder that it was read from.
    places: tuple[str, ...] = ()  # Each says where a lesson starts, such as "from line 12".
    is_bundled: bool = False

    def __len__(self) -> int:
        return len(self.lessons)

    def is_kept_in(self, path: Path) -> bool:
        """Whether this is the course's file, or one of those in its folder."""
        in_folder = path.suffix.lower() == SUFFIX and is_same_file(path.parent, self.origin)
        return is_same_file(path, self.origin) or (in_folder and not is_missing(path))

    def notes(self, notes_on: Callable[[int], Sequence[str]]) -> list[str]:
        """Return the first few notes on its lessons, each with the lesson's number and place."""
        notes = [
            f"In lesson {number}, {place}: {' '.join(said)}"
            for number, place in enumerate(self.places, 1)
            if (said := notes_on(number))
        ]
        if more := notes[MOST_NOTES:]:
            notes[MOST_NOTES:] = [f"There are notes on {counted(len(more), 'more lesson')}."]
        return notes

    def title(self, number: int) -> str:
        return title_of(self.lessons[number - 1])


def title_of(document: Document) -> str:
    """Return a lesson's title on one line. One without a title goes by what it shows."""
    title = " ".join(document.lesson.title.split()) if document.lesson else ""
    size = f"{document.board.rows} × {document.board.cols}"
    return title or ("A slide" if is_slide(document) else f"A board of {size}")


def course_of(readings: Sequence[Reading], path: Path | None) -> tuple[Course, list[str]]:
    """Return the lessons of one text, and notes on what was assumed."""
    found = [(f"from line {reading.line}", reading) for reading in readings]
    return _course(found, path.stem if path else "Pasted course", path)


def read_folder(folder: Path, options: ReadOptions) -> tuple[Course, list[str]]:
    """Return the lessons of its .knight files. A fault in any of them refuses the whole."""
    files = [path for path in folder_entries(folder) if not is_folder(path)]
    paths = [path for path in files if path.suffix.lower() == SUFFIX]
    paths.sort(key=lambda path: natural_order(path.stem))
    if not paths:
        raise UserError(f"No {SUFFIX} file was found in the folder {folder}.")
    found: list[tuple[str, Reading]] = []
    size = 0
    for path in paths:
        text = read_file(path)
        if (size := size + len(text)) > MAX_TEXT_BYTES:
            raise UserError(
                f"The lessons up to {path.name} are over {MAX_TEXT_BYTES >> 20} MiB in all. "
                "Share them out between two folders."
            )
        try:
            readings = read_course(text, options)
        except UserError as error:
            raise UserError(f"In {path.name}, from lesson {len(found) + 1}: {error}") from error
        found += [(f"from line {reading.line} of {path.name}", reading) for reading in readings]
    course, notes = _course(found, folder.resolve().name or str(folder), folder)
    if others := len(files) - len(paths):
        notes.append(f"Only {SUFFIX} files count, which leaves out {counted(others, 'file')}.")
    return course, notes


def _course(
    found: Sequence[tuple[str, Reading]], name: str, origin: Path | None
) -> tuple[Course, list[str]]:
    places, readings = zip(*found, strict=True)
    course = Course(tuple(reading.document for reading in readings), name, origin, places)
    return course, course.notes(lambda number: readings[number - 1].notes)
