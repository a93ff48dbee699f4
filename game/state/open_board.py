"""A board together with where it came from."""

import secrets
from dataclasses import dataclass, field, replace
from pathlib import Path

from game.board import Board
from game.formats import Document, Lesson
from game.state.course import Course
from game.state.own_file import OwnFile


def new_key() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True, eq=False)
class OpenBoard:
    document: Document
    origin: Path | None = None
    own_file: OwnFile | None = None  # the origin, if Save can write it back whole
    course: Course | None = None
    lesson_number: int | None = None  # its place in the course, from 1
    edited: bool = False
    only_copy: bool = False  # pasted or edited, so no file of the user's holds it
    generated: bool = False  # its barriers are as Random or Clear left them, so nobody's work
    is_practice: bool = False  # made from a code, so never edited or autosaved
    from_check: bool = False  # the check of a solution chose it, so it is not the user's own
    key: str = field(default_factory=new_key)  # the same through every edit of one board

    @property
    def board(self) -> Board:
        return self.document.board

    @property
    def lesson(self) -> Lesson | None:
        """The text was written for the board as it came, so an edit hides it."""
        return None if self.edited else self.document.lesson

    @property
    def is_lesson(self) -> bool:
        """Whether it has a lesson's keys or a place in a course, edited or not."""
        return bool(self.document.lesson or self.course)

    def to_save(self) -> Document:
        """A bundled lesson's text is dropped once edited; a teacher's own is never lost."""
        outdated = self.edited and self.course and self.course.is_ours
        return replace(self.document, lesson=None) if outdated else self.document

    def holding(self, board: Board) -> "OpenBoard":
        return replace(self, document=replace(self.document, board=board))

    def edited_to(self, board: Board, generated: bool = False) -> "OpenBoard":
        generated = generated or (self.generated and board.barriers is self.board.barriers)
        return replace(self.holding(board), edited=True, only_copy=True, generated=generated)
