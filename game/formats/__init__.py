"""Internal. Text to a board and back. Reading is lenient; writing gives one clean form."""

from game.formats.document import Document, Lesson, Reading, ReadOptions
from game.formats.knight import NAME as KNIGHT_FORM
from game.formats.knight import NewerVersionError, knight_parts
from game.formats.lists import write_lintcode
from game.formats.reader import read_board
from game.formats.settle import OneIsOpenError
from game.formats.text import MAX_TEXT_BYTES

__all__ = [
    "KNIGHT_FORM",
    "MAX_TEXT_BYTES",
    "Document",
    "Lesson",
    "NewerVersionError",
    "OneIsOpenError",
    "ReadOptions",
    "Reading",
    "knight_parts",
    "read_board",
    "write_lintcode",
]
