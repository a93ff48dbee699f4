"""Turns text into a board and back. Data is read, and anything more is asked about."""

from game.formats.document import (
    Choices,
    Document,
    Gap,
    Grid,
    Lesson,
    Reading,
    ReadOptions,
    UnsureError,
)
from game.formats.knight import FORM as KNIGHT_FORM
from game.formats.knight import SLIDE, SLIDE_BOARD, course_parts, knight_parts
from game.formats.reader import read_board, read_course, write_lintcode
from game.formats.text import MAX_TEXT_BYTES

__all__ = [
    "KNIGHT_FORM",
    "MAX_TEXT_BYTES",
    "SLIDE",
    "SLIDE_BOARD",
    "Choices",
    "Document",
    "Gap",
    "Grid",
    "Lesson",
    "ReadOptions",
    "Reading",
    "UnsureError",
    "course_parts",
    "knight_parts",
    "read_board",
    "read_course",
    "write_lintcode",
]
