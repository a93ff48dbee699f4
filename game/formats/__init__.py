"""Turns text into a board and back. Data is read, and anything more is asked about.

Start with `reader.py`. What it takes and gives is in `document.py`.

    text                         bytes to clean text
    knight                       our own form, read and written
    foreign                      any other form, and when to ask about it
      finder                     finds the grids, with the help of:
        lists, movingai          nested lists; benchmark maps
        tables, lines            one row a line
        sheets, drawings, dots   where open is an empty cell, a space or another symbol
      context                    reads the rest of the text, with the help of:
        scan, phrases            labels, sizes, legends and examples
        titles, hints            titles; what to suggest in a question
    cells                        rows of any form to a grid
    draft                        a grid to a board, or to a question

A grid is the cells alone, and a board adds the endpoints and the moves.
"""

from game.formats.document import (
    Document,
    Gap,
    Lesson,
    ReadChoices,
    Reading,
    ReadOptions,
    UnsureError,
)
from game.formats.knight import FORM as KNIGHT_FORM
from game.formats.knight import SLIDE, SLIDE_BOARD, course_parts, knight_parts
from game.formats.reader import read_board, read_course, write_copy, write_lintcode
from game.formats.text import MAX_TEXT_BYTES

__all__ = [
    "KNIGHT_FORM",
    "MAX_TEXT_BYTES",
    "SLIDE",
    "SLIDE_BOARD",
    "Document",
    "Gap",
    "Lesson",
    "ReadChoices",
    "ReadOptions",
    "Reading",
    "UnsureError",
    "course_parts",
    "knight_parts",
    "read_board",
    "read_course",
    "write_copy",
    "write_lintcode",
]
