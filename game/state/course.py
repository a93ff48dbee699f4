"""A course: lessons in order. Ours is one like any other."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from game.formats import Document, read_board
from game.storage.assets import lesson_files
from game.storage.files import is_missing, is_same_file, read_file

SUFFIX = ".knight"


@dataclass(frozen=True, eq=False)
class Course:
    lessons: tuple[Document, ...]
    name: str
    origin: Path | None = None  # the file or folder that it was read from

    def __len__(self) -> int:
        return len(self.lessons)

    @property
    def is_ours(self) -> bool:
        return self is our_course()

    def is_kept_in(self, path: Path) -> bool:
        """Whether this is the course's file, or one of those in its folder."""
        in_folder = path.suffix.lower() == SUFFIX and is_same_file(path.parent, self.origin)
        return is_same_file(path, self.origin) or (in_folder and not is_missing(path))

    def title(self, number: int) -> str:
        """Lessons count from 1. One without a title goes by its board."""
        document = self.lessons[number - 1]
        title = " ".join(document.lesson.title.split()) if document.lesson else ""
        return title or f"A board of {document.board.rows} × {document.board.cols}"


@cache
def our_course() -> Course:
    lessons = (read_board(read_file(path)).document for path in lesson_files().values())
    return Course(tuple(lessons), "Knight Path's lessons")
