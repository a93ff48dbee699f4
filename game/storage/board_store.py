"""The boards in the user's data folder: the current one, and the last few that were edited."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from game.board import BoardError
from game.formats import KNIGHT_FORM, Document, knight_parts, read_board
from game.storage.files import make_folder, read_file, set_aside, write_file

MOST_RECENT = 10
# The name says enough for a menu, so listing ten huge boards reads none of them.
_RECENT_NAME = re.compile(r"(\w+)-(\d+)x(\d+)-(\d+)\.knight")


@dataclass(frozen=True)
class RecentBoard:
    path: Path
    key: str
    rows: int
    cols: int
    barriers: int
    saved_at: float


class BoardStore:
    """Each edited board has a file of its own, so two windows never write over each other's."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._current = folder / "autosave.knight"
        self._recent = folder / "recent"

    def load_current(self) -> tuple[Document | None, list[str]]:
        if not os.path.exists(self._current):  # noqa: PTH110 (Path.exists can raise)
            return None, []
        try:
            reading = read_board(read_file(self._current))
            if reading.form != KNIGHT_FORM:
                raise BoardError("Its first line is damaged.")
        except BoardError as error:
            return None, [f"The autosave can't be opened. {error} {set_aside(self._current)}"]
        return reading.document, []

    def save_current(self, document: Document) -> None:
        make_folder(self.folder)
        write_file(self._current, knight_parts(document))

    def save_recent(self, key: str, document: Document) -> None:
        board = document.board
        name = f"{key}-{board.rows}x{board.cols}-{np.count_nonzero(board.barriers)}.knight"
        make_folder(self._recent)
        write_file(self._recent / name, knight_parts(document))
        others = [recent for recent in self.recent() if recent.path.name != name]
        kept = [recent for recent in others if recent.key != key][: MOST_RECENT - 1]
        for recent in set(others) - set(kept):
            with suppress(OSError):
                recent.path.unlink()

    def holds(self, path: Path) -> bool:
        return path.parent == self._recent

    def recent(self) -> list[RecentBoard]:
        """Newest first."""
        found = []
        with suppress(OSError):
            for path in self._recent.iterdir():
                if match := _RECENT_NAME.fullmatch(path.name):
                    with suppress(OSError):  # another window may just have removed it
                        rows, cols, barriers = map(int, match.groups()[1:])
                        saved_at = path.stat().st_mtime
                        found.append(RecentBoard(path, match[1], rows, cols, barriers, saved_at))
        return sorted(found, key=lambda recent: recent.saved_at, reverse=True)
