"""Turns text into a board and back. Reading is lenient; writing gives one clean form."""

from game.formats.defaults import OneIsOpenError
from game.formats.document import Document, Lesson, Reading, ReadOptions
from game.formats.knight import NAME as KNIGHT_FORM
from game.formats.reader import read_board, read_course
from game.formats.text import MAX_TEXT_BYTES
from game.formats.writing import course_parts, knight_parts, write_lintcode

__all__ = [
    "KNIGHT_FORM",
    "MAX_TEXT_BYTES",
    "Document",
    "Lesson",
    "OneIsOpenError",
    "ReadOptions",
    "Reading",
    "course_parts",
    "knight_parts",
    "read_board",
    "read_course",
    "write_lintcode",
]
