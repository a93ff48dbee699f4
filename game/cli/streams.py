"""Stdout and stderr may be closed, full or no longer read. No command has to think about that."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from game.board import BoardError
from game.storage.files import reason_for


class OutputError(Exception):
    """The results could not be written to standard output."""


def show(*lines: object) -> None:
    """Print results at once, a line each. With no lines, only flush what is waiting."""
    try:
        if sys.stdout:
            print("".join(f"{line}\n" for line in lines), end="", flush=True)
        elif lines:
            raise OutputError("Can't write to standard output: it is closed.")
    except OSError as error:
        _discard_output(sys.stdout)
        if not _reader_has_left(error):
            raise OutputError(f"Can't write to standard output: {reason_for(error)}.") from error


def warn(line: str) -> None:
    """Print to stderr. Losing a note must not cost the results."""
    try:
        print(line, file=sys.stderr, flush=True)
    except OSError:
        _discard_output(sys.stderr)


class _GuardedStream:
    """Losing results is an error. Losing notes is not, and must not cost the results."""

    def __init__(self, stream: TextIO | None, holds_results: bool) -> None:
        self._stream, self._holds_results = stream, holds_results

    def write(self, text: str) -> int:
        with self._guard():
            if self._stream is None:
                raise OSError("it is closed")
            try:
                self._stream.write(text)
            except UnicodeEncodeError:
                encoding = self._stream.encoding
                self._stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
        return len(text)

    def flush(self) -> None:
        with self._guard():
            if self._stream:
                self._stream.flush()

    def isatty(self) -> bool:
        return self._stream is not None and self._stream.isatty()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if self._stream:
                _discard_output(self._stream)
            if self._holds_results and not _reader_has_left(error):
                raise BoardError(f"Can't write to standard output: {reason_for(error)}.") from error


def _reader_has_left(error: OSError) -> bool:
    """As `head -1` does. The command carries on, so that its files and exit code are right."""
    return error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL)


def _discard_output(stream: TextIO) -> None:
    """Or Python's own last flush would fail too, and change the exit code."""
    with suppress(OSError):
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, stream.fileno())
        os.close(nowhere)


@contextmanager
def guarded_streams() -> Iterator[None]:
    real = sys.stdout, sys.stderr
    sys.stdout = _GuardedStream(sys.stdout, holds_results=True)
    sys.stderr = _GuardedStream(sys.stderr, holds_results=False)
    try:
        yield
    finally:
        sys.stdout, sys.stderr = real
