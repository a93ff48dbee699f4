"""A board together with where it came from, and the file that Save may write over."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from game.board import Board
from game.core.course import Course
from game.formats import Document, Lesson
from game.search.work import Work, in_background
from game.storage.files import digest_of, is_missing, push_to_disk, read_file, replacing


class OwnFile(NamedTuple):
    """The user's file that a board came from, and that Save may write over."""

    path: Path
    digest: str  # of its content, when we last read or wrote it

    def was_changed(self) -> bool:
        """Return whether the file's content has changed. Its timestamp isn't reliable."""
        return not is_missing(self.path) and digest_of([read_file(self.path)]) != self.digest


def write_own_file(path: Path, parts: Iterable[bytes]) -> Work[OwnFile]:
    """Write `parts` to a file on a background thread, and return the file with its digest.

    The old file is replaced only at the very end, so cancelling leaves it as it was.
    """
    with replacing(path) as stream:
        # A cancel closes the stream, so the thread's next write fails, and the thread ends.
        digest = yield from in_background(lambda: digest_of(parts, copy_to=stream))
        yield from in_background(lambda: push_to_disk(stream))
    return OwnFile(path, digest)


def new_key() -> str:
    return os.urandom(6).hex()


@dataclass(frozen=True, eq=False)
class OpenBoard:
    """The board in the window, and all that saving and undo need to know about it."""

    document: Document
    origin: Path | None = None  # the file or folder that it was read from
    own_file: OwnFile | None = None  # the origin, if Save can write it back whole
    course: Course | None = None
    lesson_number: int | None = None  # its place in the course, from 1
    temporary_label: str = ""  # what to call a temporary board, such as "A practice board"
    is_edited: bool = False
    is_only_copy: bool = False  # pasted or edited, so no file of the user's holds it
    is_generated: bool = False  # made by Random or Clear, and not drawn on since
    key: str = field(default_factory=new_key)  # the same through every edit

    @property
    def board(self) -> Board:
        return self.document.board

    @property
    def is_temporary(self) -> bool:
        return bool(self.temporary_label)

    @property
    def lesson(self) -> Lesson | None:
        """The lesson's text. It was written for the board as it came, so an edit hides it."""
        if self.is_edited or not self.document.is_lesson:
            return None
        return self.document.lesson

    @property
    def is_lesson(self) -> bool:
        """Whether it has a lesson's keys or a place in a course, edited or not."""
        return self.document.is_lesson or self.course is not None

    def to_save(self) -> Document:
        """Return what a file should hold. A bundled lesson loses its text once it is edited."""
        if self.is_edited and self.course and self.course.is_bundled:
            return replace(self.document, lesson=None)
        return self.document

    def holding(self, board: Board) -> "OpenBoard":
        """Return the same with another board, which does not count as an edit."""
        return replace(self, document=replace(self.document, board=board))

    def edited_to(self, board: Board, generated: bool = False) -> "OpenBoard":
        """Return a copy that holds the edited board. `generated` means that the program made it."""
        has_same_barriers = board.barriers is self.board.barriers
        if has_same_barriers and board.has_costs_of(self.board):
            # Moving the source or the destination doesn't make a random board the user's work.
            generated = generated or self.is_generated
        return replace(
            self.holding(board), is_edited=True, is_only_copy=True, is_generated=generated
        )


def lesson_board(number: int, course: Course) -> OpenBoard:
    """Return lesson `number` of a course, counting from 1. Save never writes over its file."""
    return OpenBoard(
        course.lessons[number - 1],
        origin=course.origin,
        course=course,
        lesson_number=number,
        temporary_label="A board from a course",
    )
