"""A course and its lessons while they are being edited."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.board import UserError
from game.board.board import counted
from game.core.course import title_of
from game.core.lesson_views import view_of, view_on_show
from game.core.open_board import OpenBoard, new_key
from game.core.session import Session
from game.core.text_field import TextField
from game.formats import Document, course_parts, read_course
from game.formats.knight import is_slide
from game.runs.report import size_of
from game.storage.board_store import thumbnail_of
from game.storage.course_store import CourseNote
from game.storage.files import digest_of, read_file

MAX_TITLE_CHARACTERS = 200
MAX_TEXT_CHARACTERS = 5000


def _text_field(text: str, is_code: bool = False) -> TextField:
    return TextField(text, multiline=True, longest=MAX_TEXT_CHARACTERS, is_code=is_code)


class DraftLesson:
    """A lesson that is being edited: a text field for each of its texts, and a `Document`."""

    def __init__(self, document: Document) -> None:
        words = document.lesson_or_empty
        self.title = TextField(words.title, longest=MAX_TITLE_CHARACTERS)
        self.question = _text_field(words.question)
        self.explanation = _text_field(words.explanation)
        self.code = _text_field(words.code.expandtabs(4), is_code=True)
        self.plays = words.play
        self.is_slide = is_slide(document)
        self.use_board_of(document)

    def use_board_of(self, document: Document) -> None:
        """Use this document's board, method and view. The text fields keep their text."""
        self._document = document
        self.thumbnail = thumbnail_of(document.board)
        self.view = view_of(document)[0]

    @property
    def document(self) -> Document:
        """Return the lesson as a `Document`, with the text that is in the fields now."""
        stored = self._document.lesson_or_empty
        typed = replace(
            stored,
            title=self.title.text,
            question=self.question.text,
            explanation=self.explanation.text,
            code=self.code.text,
            play=self.plays,
        )
        if typed != stored:  # Otherwise keep the same object, which is quick to compare.
            self._document = replace(self._document, lesson=typed)
        return self._document

    @property
    def label(self) -> str:
        return title_of(self.document)

    @property
    def summary(self) -> str:
        if self.is_slide:
            return "Slide"
        board = self._document.board
        return f"{size_of(board)} · {board.moves.label} · {self.view}"

    def is_on_show(self, session: Session) -> bool:
        return session.board == self._document.board and view_on_show(session) == self.view

    def copy_board_and_view(self, session: Session) -> None:
        words = replace(self.document.lesson_or_empty, **view_on_show(session)._asdict())
        self.use_board_of(replace(self.document, board=session.board, lesson=words))


class UndoStep(NamedTuple):
    """How to undo a removal or an update."""

    label: str
    lesson: DraftLesson
    run: Callable[[], None]
    on_show: OpenBoard  # At the time of the change.


def digest_of_lessons(lessons: Sequence[Document]) -> str:
    return digest_of(course_parts(lessons)) if lessons else ""


def digest_of_course_file(path: Path) -> str | None:
    """Return the digest of a file's lessons, or None if the file holds anything else."""
    text = read_file(path)
    with suppress(UserError):
        readings = read_course(text)
        if all(reading.is_lossless for reading in readings):
            return digest_of_lessons([reading.document for reading in readings])
    return None


class DraftCourse:
    def __init__(self, lessons: Sequence[Document], note: CourseNote, key: str = "") -> None:
        self.key = key or new_key()
        self.name = note.name
        self.lessons = [DraftLesson(document) for document in lessons]
        self.undo_steps: list[UndoStep] = []
        self.file = Path(note.file) if note.file else None
        self.digest = note.digest  # Of the lessons that the file held when last read or written.
        self._saved: tuple[Document, ...] | None = None  # Those lessons, if they are known.
        if digest_of_lessons(lessons) == note.digest:
            self._saved = self.documents

    @property
    def documents(self) -> tuple[Document, ...]:
        return tuple(lesson.document for lesson in self.lessons)

    @property
    def is_saved(self) -> bool:
        return self.file is not None and self.documents == self._saved

    def note(self, is_open: bool = False) -> CourseNote:
        """Return what autosave keeps about the course, so that a menu need not read it."""
        summary = counted(len(self.lessons), "lesson")
        if self.lessons:
            summary += f", from “{self.lessons[0].label}”"
        return CourseNote(
            self.name, summary, str(self.file or ""), self.digest, self.is_saved, is_open
        )

    def number_of(self, lesson: DraftLesson) -> int:
        return self.lessons.index(lesson) + 1

    def saved_as(self, path: Path, documents: tuple[Document, ...], digest: str) -> None:
        self.file = path.absolute()
        self.name = path.stem
        self._saved = documents
        self.digest = digest

    def move(self, lesson: DraftLesson, by: int) -> None:
        place = self.lessons.index(lesson)
        del self.lessons[place]
        self.lessons.insert(max(0, place + by), lesson)

    def remove(self, lesson: DraftLesson, session: Session) -> None:
        place = self.lessons.index(lesson)
        del self.lessons[place]
        put_back = partial(self.lessons.insert, place, lesson)
        self.undo_steps.append(UndoStep("Undo removal", lesson, put_back, session.opened))

    def update(self, lesson: DraftLesson, session: Session) -> None:
        put_back = partial(lesson.use_board_of, lesson.document)
        lesson.copy_board_and_view(session)
        self.undo_steps.append(UndoStep("Undo update", lesson, put_back, session.opened))

    def undo(self) -> DraftLesson:
        """Undo the last removal or update, and return its lesson. Text typed since then stays."""
        last = self.undo_steps.pop()
        last.run()
        return last.lesson
