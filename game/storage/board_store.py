"""The boards in the user's data folder: the current one, and the last few that were edited.

A board's key is a name that it keeps through all its edits. A board is resumed when it is opened
again from the data folder. A thumbnail is a small board made of every nth row and column.
"""

import math
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.board import Board, BoolGrid, CostGrid, Square, UserError
from game.formats import KNIGHT_FORM, Document, ReadOptions, knight_parts, read_board
from game.formats.knight import costs_in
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

MAX_RECENT = 10
THUMBNAIL_SIDE = 32  # squares, at most
MAX_HEADER_BYTES = 20_000  # past this, a preview's title is not worth the wait
_ENDPOINTS = re.compile(rb"source: (\d+),(\d+)\ndestination: (\d+),(\d+)\nboard:\n\Z")
# The digest of the content, and then enough for a menu: the size and the number of barriers.
_RECENT_NAME = re.compile(r"\w+-(\d+)x(\d+)-(\d+)\.knight")


# Previews, for the menu of recent boards


class Preview(NamedTuple):
    title: str = ""
    thumbnail: Board | None = None


def _read_preview(path: Path, rows: int, cols: int) -> Preview:
    """Read a saved board's title and thumbnail, without reading the whole file.

    The file is a header, whose last lines give the endpoints, and then the rows of the board.
    All rows have the same length, so we can go straight to any of them.
    """
    stride = _stride_for((rows, cols))  # the thumbnail has one row and one col in every `stride`
    row_bytes = cols + len("\n")
    header_bytes = path.stat().st_size - rows * row_bytes
    if header_bytes < 0:  # the file was cut short, so there is no title and no thumbnail
        return Preview()
    with path.open("rb", buffering=0) as stream:
        stream.seek(max(0, header_bytes - MAX_HEADER_BYTES))  # of a long header, read the end
        header = stream.read(min(header_bytes, MAX_HEADER_BYTES))
        kept_rows = []
        for row in range(0, rows, stride):
            stream.seek(header_bytes + row * row_bytes)
            kept_rows.append(stream.read(cols)[::stride].decode())

    endpoints = _ENDPOINTS.search(header)
    if not endpoints:  # the file is damaged
        return Preview()
    source = (int(endpoints[1]), int(endpoints[2]))
    destination = (int(endpoints[3]), int(endpoints[4]))
    barriers = np.array([list(text) for text in kept_rows]) == "#"
    mud_costs = costs_in(kept_rows)  # None if there is no mud
    thumbnail = _thumbnail(barriers, mud_costs, stride, source, destination)
    # Of a long header we read only the end, so its title is unknown.
    is_header_whole = header_bytes <= MAX_HEADER_BYTES
    return Preview(_title_in(header) if is_header_whole else "", thumbnail)


def _title_in(header: bytes) -> str:
    """Return the title in the header of a .knight file, on one line."""
    # With a board of one square below it, the header reads as a whole file.
    reading = read_board(header + b".\n", ReadOptions(source=(0, 0), destination=(0, 0)))
    return " ".join(reading.document.lesson_or_empty.title.split())


def thumbnail_of(board: Board) -> Board:
    stride = _stride_for(board.shape)
    barriers = board.barriers[::stride, ::stride].copy()
    costs = None if board.costs is None else board.costs[::stride, ::stride]
    return _thumbnail(barriers, costs, stride, board.source, board.destination)


def _stride_for(shape: tuple[int, int]) -> int:
    """Return n, where a thumbnail keeps every nth row and column."""
    return math.ceil(max(shape) / THUMBNAIL_SIDE)


def _thumbnail(
    barriers: BoolGrid, costs: CostGrid | None, stride: int, source: Square, destination: Square
) -> Board:
    """Make a board of grids that are already thinned out, and endpoints that are not yet."""
    source = (source[0] // stride, source[1] // stride)
    destination = (destination[0] // stride, destination[1] // stride)
    barriers[source] = False
    return Board(barriers, source, destination, costs=costs)


# The store


class RecentBoard(NamedTuple):
    path: Path
    rows: int
    cols: int
    barriers: int
    saved_at: float

    def preview(self) -> Preview:
        try:
            return _read_preview(self.path, self.rows, self.cols)
        except (OSError, ValueError, IndexError):  # changed by hand, or removed by another window
            return Preview()


class _RecentEntry(NamedTuple):
    """One state of a board, as it was saved among the recent ones."""

    name: str  # of its file
    board: Board
    generated: bool  # made by Random or Clear, and not by the user
    from_earlier_run: bool = False

    def is_worth_keeping_after(self, edit: "_RecentEntry") -> bool:
        """Tell whether this state stays listed, because the edit starts a different board."""
        if self.generated or not _painted(self.board).any():
            return False
        if edit.generated:
            return True
        # Strokes and their undoing may remove most of a drawing too, but it stays one board.
        is_sudden = self.from_earlier_run or self.board.shape != edit.board.shape
        return is_sudden and not _keeps_most_of(self.board, edit.board)


class BoardStore:
    """Saves and loads the current board and the recent ones.

    A recent board's file is named after its content, and each edit removes the file before it.
    So the same board is never listed twice, and two windows never write over each other's.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._current = folder / "autosave.knight"
        self._recent = folder / "recent"
        # Both are indexed by the key that a board keeps through its edits.
        self._saved_as: dict[str, _RecentEntry] = {}
        self._resumed: dict[str, Document] = {}

    def remove_leftovers(self) -> None:
        remove_leftovers(self.folder)
        remove_leftovers(self._recent)

    def load_current(self) -> tuple[Document | None, list[str]]:
        """Return the autosaved board, if there is one, and notes on what went wrong."""
        if is_missing(self._current):
            return None, []
        try:
            reading = read_board(read_file(self._current))
            if reading.format_name != KNIGHT_FORM:  # autosave always writes a .knight file
                raise UserError("The first line of the file is damaged.")
        except UserError as error:
            where_it_went = set_aside(self._current)  # renames it, so autosave can't overwrite it
            return None, [f"The autosaved board can't be opened. {error} {where_it_went}"]
        return reading.document, []

    def save_current(self, document: Document) -> None:
        make_folder(self.folder)
        write_file(self._current, knight_parts(document))

    def resume(self, key: str, document: Document) -> None:
        """Note a board that came from the data folder, so that its first edit replaces its file."""
        self._resumed[key] = document

    def save_recent(self, key: str, document: Document, generated: bool = False) -> None:
        """List a board among the recent ones, in place of the last state that had this `key`.

        `generated` says that Random or Clear made the board, so that it is not the user's work.
        """
        name = _name_for(document)
        make_folder(self._recent)
        write_file(self._recent / name, knight_parts(document))
        entry = _RecentEntry(name, document.board, generated)
        if key in self._resumed:  # its last file was not written by us, but by an earlier run
            outdated_file = self._replace_resumed_entry(key, entry)
        else:
            outdated_file = self._replace_entry(key, entry)
        self._delete_old_files(newest=name, outdated=outdated_file)

    def _replace_resumed_entry(self, key: str, entry: _RecentEntry) -> str | None:
        """Record a resumed board's first edit. Return its old file's name, if that may go."""
        resumed = self._resumed[key]
        old = _RecentEntry(
            _name_for(resumed), resumed.board, generated=False, from_earlier_run=True
        )
        if old.name == entry.name:  # not edited yet
            return None
        del self._resumed[key]
        self._saved_as[key] = entry
        return None if old.is_worth_keeping_after(entry) else old.name

    def _replace_entry(self, key: str, entry: _RecentEntry) -> str | None:
        """Record a board's new state. Return its old file's name, if that file may go."""
        old = self._saved_as.get(key)
        self._saved_as[key] = entry
        if old is None or old.is_worth_keeping_after(entry):
            return None
        is_shared = any(each.name == old.name for each in self._saved_as.values())
        return None if is_shared else old.name  # equal boards share one file

    def _delete_old_files(self, newest: str, outdated: str | None) -> None:
        """Keep the file named `newest` and the next newest ones, but not the `outdated` one."""
        names = [recent.path.name for recent in self.recent()]  # newest first
        others = [name for name in names if name not in (newest, outdated)]
        kept_names = {newest, *others[: MAX_RECENT - 1]}
        for name in set(names) - kept_names:
            with suppress(OSError):
                (self._recent / name).unlink()
        # Forget the boards whose files are gone, to free their memory.
        self._saved_as = {
            key: entry for key, entry in self._saved_as.items() if entry.name in kept_names
        }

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
                    with suppress(OSError):  # another window may just have removed it
                        rows, cols, barriers = map(int, match.groups())
                        found.append(RecentBoard(path, rows, cols, barriers, path.stat().st_mtime))
        return sorted(found, key=lambda recent: recent.saved_at, reverse=True)


def _name_for(document: Document) -> str:
    board = document.board
    digest = digest_of(knight_parts(document))
    return f"{digest}-{board.rows}x{board.cols}-{np.count_nonzero(board.barriers)}.knight"


def _painted(board: Board) -> BoolGrid:
    """Return the squares that hold a barrier or mud."""
    if board.costs is None:
        return board.barriers
    return board.barriers | (board.costs > 1)


def _keeps_most_of(old: Board, new: Board) -> bool:
    """Tell whether the new board keeps half of the old painted squares, or all but one."""
    rows = min(old.rows, new.rows)
    cols = min(old.cols, new.cols)
    had = np.count_nonzero(_painted(old))
    kept = np.count_nonzero(_painted(old)[:rows, :cols] & _painted(new)[:rows, :cols])
    return bool(kept >= had / 2 or kept == had - 1)
