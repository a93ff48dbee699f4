"""A thumbnail and title of a board that we saved, from a few rows of its file however large."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from game.board import Board
from game.formats import ReadOptions, read_board

THUMBNAIL_SIDE = 32  # squares
LONGEST_HEADER = 20_000  # bytes; past that the title is not worth the wait
_ENDPOINTS = re.compile(rb"source: (\d+),(\d+)\ndestination: (\d+),(\d+)\nboard:\n\Z")


@dataclass(frozen=True)
class Preview:
    title: str = ""
    thumbnail: Board | None = None


def preview_of(path: Path, rows: int, cols: int) -> Preview:
    """The file ends with rows of one length, so any of them can be found without reading."""
    stride = -(-max(rows, cols) // THUMBNAIL_SIDE)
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
        row, col, flag_row, flag_col = (int(number) // stride for number in endpoints.groups())
        barriers = np.array(lines) == ord("#")
        barriers[row, col] = False
        title = _title(header) if first_row <= LONGEST_HEADER else ""
        return Preview(title, Board(barriers, (row, col), (flag_row, flag_col)))
    except (OSError, ValueError, IndexError):  # changed by hand, or just removed by another window
        return Preview()


def _title(header: bytes) -> str:
    one_square = ReadOptions(source=(0, 0), destination=(0, 0))
    lesson = read_board(header + b".\n", one_square).document.lesson
    return " ".join(lesson.title.split()) if lesson else ""
