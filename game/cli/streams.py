"""Writing to stdout and stderr, which may be closed, full or no longer read."""

import errno
import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from game.storage.files import reason_for


class OutputError(Exception):
    """The results could not be written to standard output."""


def prepare_streams() -> None:
    """Let any text be printed, and give notes somewhere to go if stderr is closed."""
    sys.stderr = sys.stderr or Path(os.devnull).open("w", errors="replace")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Buffered even under `python -u`, since argparse hides a failure to write its help.
        sys.stdout.reconfigure(errors="backslashreplace", write_through=False)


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


def _reader_has_left(error: OSError) -> bool:
    """Tell whether the pipe was closed, as by `head -1`, which must not stop the command."""
    return error.errno == errno.EPIPE or (sys.platform == "win32" and error.errno == errno.EINVAL)


def _discard_output(stream: TextIO) -> None:
    """Send the rest nowhere, or Python's last flush would fail too and change the exit code."""
    with suppress(OSError):
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, stream.fileno())
        os.close(nowhere)
