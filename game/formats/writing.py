"""What Save and Copy write. Everything written here reads back the same."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict

import numpy as np

from game.board import Board, BoardError, BoolGrid
from game.formats.document import Document
from game.formats.draft import ROLES
from game.formats.knight import KEY, KNOWN_KEYS, VERSION, read_value
from game.formats.text import MAX_LINES, MAX_TEXT_BYTES, quote

_ROWS_A_PART = 64


def write_lintcode(board: Board) -> str:
    grid = ",\n ".join(f"[{','.join(row)}]" for row in _draw(board.barriers, "0", "1"))
    source, destination = (f"[{row}, {col}]" for row, col in (board.source, board.destination))
    return f"[{grid}]\nsource = {source} destination = {destination}\nmoves = {board.moves.name}\n"


def knight_parts(document: Document) -> Iterator[bytes]:
    """In small parts, so that saving a huge board on a thread never holds up the window."""
    return course_parts([document])


def course_parts(documents: Iterable[Document]) -> Iterator[bytes]:
    """The lessons one after another. What would not reopen is refused before the first part."""
    lessons = [(_header(document), document.board) for document in documents]
    _check_limits(lessons)
    for index, (header, board) in enumerate(lessons):
        yield b"\n" + header if index else header
        for top in range(0, board.rows, _ROWS_A_PART):
            rows = _draw(board.barriers[top : top + _ROWS_A_PART], ".", "#")
            yield "\n".join([*rows, ""]).encode()


def _check_limits(lessons: list[tuple[bytes, Board]]) -> None:
    if not lessons:
        raise BoardError("A course with no lessons cannot be saved.")
    gaps = len(lessons) - 1
    size = gaps + sum(len(header) + board.rows * (board.cols + 1) for header, board in lessons)
    lines = gaps + sum(header.count(b"\n") + board.rows for header, board in lessons)
    if size > MAX_TEXT_BYTES or lines > MAX_LINES:
        raise BoardError(
            f"This is too long to save: a file holds at most {MAX_TEXT_BYTES >> 20} MiB and "
            f"{MAX_LINES:,} lines. Shorten the words, or split the course."
        )


def _header(document: Document) -> bytes:
    board = document.board
    entries: list[tuple[str, str]] = []
    if document.lesson is not None:
        # A lesson with nothing in it yet still needs one key, to stay a lesson.
        entries = [item for item in asdict(document.lesson).items() if item[1]] or [("title", "")]
    for key, value in document.unknown_keys:
        if not re.fullmatch(KEY, key) or key.lower() in KNOWN_KEYS:
            raise BoardError(f"{quote(key)} cannot be saved as an extra key of a .knight file.")
        entries.append((key, value))
    entries.append(("moves", board.moves.name))
    for role, (row, col) in zip(ROLES, (board.source, board.destination), strict=True):
        entries.append((role, f"{row},{col}"))
    lines = [f"{key}: {_write_value(value)}".rstrip() for key, value in entries]
    return "\n".join([f"knight-path {VERSION}", *lines, "board:", ""]).encode()


def _write_value(value: str) -> str:
    first, *more = value.split("\n")
    indented = [f"  {line}" if line else "" for line in more]
    if all(map(str.isprintable, (first, *more))) and read_value(first, indented) == value:
        return "\n".join([first, *indented])
    # Only what can't be seen is escaped, so that words in any script stay readable.
    quoted = json.dumps(value, ensure_ascii=False)
    exact = "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in quoted)
    return exact if "\\" in exact else exact.replace(" ", "\\u0020", 1)


def _draw(barriers: BoolGrid, open_cell: str, barrier_cell: str) -> list[str]:
    codes = np.where(barriers, np.uint8(ord(barrier_cell)), np.uint8(ord(open_cell)))
    return [row.tobytes().decode() for row in codes]
