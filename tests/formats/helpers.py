"""Shorthand shared by the tests of the readers."""

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st

from game.board import MOVE_SETS, Board, UserError
from game.formats import ReadOptions, UnsureError, knight_parts, read_board

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def write_knight(document):
    return b"".join(knight_parts(document))


def picture(board):
    """The board on one line: rows between slashes, with S and D on the endpoints."""
    cells = np.where(board.barriers, "#", ".")
    cells[board.destination] = "d" if board.barriers[board.destination] else "D"
    cells[board.source] = "S"
    return "/".join("".join(row) for row in cells)


def board_of(text, **options):
    return read_board(text, ReadOptions(**options)).document.board


def seen(text, **options):
    return picture(board_of(text, **options))


def notes_of(text, **options):
    return " ".join(read_board(text, ReadOptions(**options)).notes)


def refusal(text, **options):
    with pytest.raises(UserError) as caught:
        read_board(text, ReadOptions(**options))
    return str(caught.value)


def question(text, **options):
    with pytest.raises(UnsureError) as caught:
        read_board(text, ReadOptions(**options))
    return caught.value


@st.composite
def boards(draw, min_side=1):
    rows, cols = draw(st.integers(min_side, 6)), draw(st.integers(min_side, 6))
    cells = draw(st.lists(st.booleans(), min_size=rows * cols, max_size=rows * cols))
    squares = st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1))
    barriers, source = np.array(cells).reshape(rows, cols), draw(squares)
    barriers[source] = False
    return Board(barriers, source, draw(squares), draw(st.sampled_from(list(MOVE_SETS.values()))))
