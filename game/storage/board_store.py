"""The boards in the user's data folder: the current one, and the last few that were edited."""

import math
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.board import Board, BoolGrid, Square, UserError
from game.formats import KNIGHT_FORM, Document, ReadOptions, knight_parts, read_board
from game.storage.files import (
    digest_of,
    is_missing,
    is_same_file,
    make_folder,
    read_file,
    remove_leftovers,
    set_aside,
    write_file,
)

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


MOST_RECENT = 10
# A name starts with the digest of the content, and then says enough for a menu.
_RECENT_NAME = re.compile(r"\w+-(\d+)x(\d+)-(\d+)\.knight")


class RecentBoard(NamedTuple):
    path: Path
    rows: int
    cols: int
    barriers: int
    saved_at: float

    def preview(self) -> Preview:
        return preview_of(self.path, self.rows, self.cols)


class _Entry(NamedTuple):
    name: str
    board: Board
    generated: bool
    from_earlier_run: bool = False

    def outlives(self, edit: "_Entry") -> bool:
        """Tell whether the edit starts another board, and so must not cost the user this one."""
        if self.generated or not self.board.barriers.any():
            return False
        # Strokes and their undoing may remove most of a drawing too, but it stays one board.
        is_sudden = self.from_earlier_run or self.board.shape != edit.board.shape
        return edit.generated or (is_sudden and not _keeps_most_of(self.board, edit.board))


class BoardStore:
    """A recent board's file is named after its content, and each edit removes the one before.

    So the same board is never listed twice, and two windows never write over each other's.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._current = folder / "autosave.knight"
        self._recent = folder / "recent"
        # Both are indexed by the key that a board keeps through its edits.
        self._saved_as: dict[str, _Entry] = {}
        self._resumed: dict[str, Document] = {}

    def remove_leftovers(self) -> None:
        for folder in (self.folder, self._recent):
            remove_leftovers(folder)

    def load_current(self) -> tuple[Document | None, list[str]]:
        if is_missing(self._current):
            return None, []
        try:
            reading = read_board(read_file(self._current))
            if reading.form != KNIGHT_FORM:
                raise UserError("Its first line is damaged.")
        except UserError as error:
            return None, [f"The autosave can't be opened. {error} {set_aside(self._current)}"]
        return reading.document, []

    def save_current(self, document: Document) -> None:
        make_folder(self.folder)
        write_file(self._current, knight_parts(document))

    def resume(self, key: str, document: Document) -> None:
        """This board came from the data folder, so its first edit outdates its entry."""
        self._resumed[key] = document

    def save_recent(self, key: str, document: Document, generated: bool = False) -> None:
        name = _name_for(document)
        make_folder(self._recent)
        write_file(self._recent / name, knight_parts(document))
        gone = (name, self._outdated_by(key, _Entry(name, document.board, generated)))
        others = [recent.path for recent in self.recent() if recent.path.name != name]
        kept = [path for path in others if path.name not in gone][: MOST_RECENT - 1]
        for path in set(others) - set(kept):
            with suppress(OSError):
                path.unlink()
        listed = {name, *(path.name for path in kept)}  # No other board need stay in memory.
        self._saved_as = {key: x for key, x in self._saved_as.items() if x.name in listed}

    def _outdated_by(self, key: str, entry: _Entry) -> str | None:
        """Note the board's new entry, and return the name of the one that it replaces."""
        last = self._saved_as.get(key)
        if resumed := self._resumed.get(key):
            last = _Entry(_name_for(resumed), resumed.board, False, from_earlier_run=True)
            if last.name == entry.name:
                return None
            del self._resumed[key]
        self._saved_as[key] = entry
        in_use = {other.name for other in self._saved_as.values()}
        # A resumed board is also listed under the key that it had before, which doesn't count.
        if not last or (last.name in in_use and not resumed):
            return None
        return None if last.outlives(entry) else last.name

    def holds(self, path: Path) -> bool:
        """Tell whether autosave may replace or remove this file."""
        in_recent = _RECENT_NAME.fullmatch(path.name) and is_same_file(path.parent, self._recent)
        is_current = path.name == self._current.name and is_same_file(path.parent, self.folder)
        return bool(in_recent) or is_current

    def recent(self) -> list[RecentBoard]:
        """List the recent boards, newest first."""
        found = []
        with suppress(OSError):
            for path in self._recent.iterdir():
                if match := _RECENT_NAME.fullmatch(path.name):
                    with suppress(OSError):  # Another window may just have removed it.
                        rows, cols, barriers = map(int, match.groups())
                        found.append(RecentBoard(path, rows, cols, barriers, path.stat().st_mtime))
        return sorted(found, key=lambda recent: recent.saved_at, reverse=True)


def _name_for(document: Document) -> str:
    board, digest = document.board, digest_of(knight_parts(document))
    return f"{digest}-{board.rows}x{board.cols}-{np.count_nonzero(board.barriers)}.knight"


def _keeps_most_of(old: Board, new: Board) -> bool:
    shared = np.s_[: min(old.rows, new.rows), : min(old.cols, new.cols)]
    had = np.count_nonzero(old.barriers)
    lost = had - np.count_nonzero(old.barriers[shared] & new.barriers[shared])
    return bool(lost <= had / 2 or lost == 1)
