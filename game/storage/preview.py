"""A thumbnail and title of a board that we saved, from a few rows of its file however large."""

import math
import os
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.board import Board, BoolGrid, Square
from game.formats import ReadOptions, read_board

THUMBNAIL_SIDE = 32  # A thumbnail has at most so many squares a side.
LONGEST_HEADER = 20_000  # Past so many bytes the title is not worth the wait.
_ENDPOINTS = re.compile(rb"source: (\d+),(\d+)\ndestination: (\d+),(\d+)\nboard:\n\Z")


class Preview(NamedTuple):
    title: str = ""
    thumbnail: Board | None = None


def preview_of(path: Path, rows: int, cols: int) -> Preview:
    """The file ends with rows of one length, so any of them can be found without reading."""
    stride = _stride_for((rows, cols))
    try:
        with path.open("rb", buffering=0) as stream:
            first_row = stream.seek(-rows * (cols + 1), os.SEEK_END)
            stream.seek(max(0, first_row - LONGEST_HEADER))
            header = stream.read(min(first_row, LONGEST_HEADER))
            lines = []
            for row in range(0, rows, stride):
                stream.seek(first_row + row * (cols + 1))
                lines.append(list(stream.read(cols)[::stride]))
        if not (endpoints := _ENDPOINTS.search(header)):
            return Preview()
        row, col, flag_row, flag_col = map(int, endpoints.groups())
        barriers = np.array(lines) == ord("#")
        thumbnail = _thumbnail(barriers, stride, (row, col), (flag_row, flag_col))
        title = _title(header) if first_row <= LONGEST_HEADER else ""
        return Preview(title, thumbnail)
    # It was changed by hand, or another window removed it.
    except (OSError, ValueError, IndexError):
        return Preview()


def thumbnail_of(board: Board) -> Board:
    """Return the thumbnail of a board that is in memory."""
    stride = _stride_for(board.shape)
    barriers = board.barriers[::stride, ::stride].copy()
    return _thumbnail(barriers, stride, board.source, board.destination)


def _stride_for(shape: tuple[int, int]) -> int:
    """A thumbnail keeps one row and one column in this many."""
    return math.ceil(max(shape) / THUMBNAIL_SIDE)


def _thumbnail(barriers: BoolGrid, stride: int, source: Square, destination: Square) -> Board:
    source, destination = ((row // stride, col // stride) for row, col in (source, destination))
    barriers[source] = False
    return Board(barriers, source, destination)


def _title(header: bytes) -> str:
    one_square = ReadOptions(source=(0, 0), destination=(0, 0))
    lesson = read_board(header + b".\n", one_square).document.lesson
    return " ".join(lesson.title.split()) if lesson else ""
