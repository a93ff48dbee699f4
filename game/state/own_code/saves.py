"""Notices when a file is saved."""

from pathlib import Path

EVERY = 0.25  # seconds between two looks
LOOKS_WHILE_MISSING = 8  # an editor that saves by renaming leaves a gap

Stamp = tuple[int, int, int, int] | None  # None while there is no such file


def stamp_of(path: Path) -> Stamp:
    """By name and not by an open handle, which would stay with the old file after a rename."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


class SaveWatcher:
    def __init__(self, path: Path) -> None:
        """Make it before reading the file, so that no save falls in between."""
        self.path = path
        self._first = self._reported = self._seen = stamp_of(path)
        self._looks_unchanged = 0
        self._due_in = EVERY

    def rewind(self) -> None:
        """Report again any save since the file was read."""
        self._reported = self._first

    def was_saved(self, seconds: float) -> bool:
        """True once for each change, when the file has stopped changing."""
        self._due_in -= seconds
        if self._due_in > 0:
            return False
        self._due_in, stamp = EVERY, stamp_of(self.path)
        self._looks_unchanged = self._looks_unchanged + 1 if stamp == self._seen else 0
        self._seen = stamp
        if stamp == self._reported or self._looks_unchanged < (1 if stamp else LOOKS_WHILE_MISSING):
            return False
        self._reported = stamp
        return True
