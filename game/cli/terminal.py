"""What a command prints: its results, its notes, its progress, and commands to paste.

A `Work` is a generator that yields its progress, from 0 to 1, and returns its result.
"""

import errno
import io
import os
import re
import shlex
import shutil
import sys
import time
from collections.abc import Generator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from game.board import UserError
from game.search.work import Result, Work, finish, with_progress
from game.storage.files import reason_for


def prepare_streams() -> None:
    """Let any text be printed, and give notes somewhere to go if stderr is closed."""
    sys.stderr = sys.stderr or Path(os.devnull).open("w", errors="replace")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Buffered even under `python -u`, since argparse hides a failure to write its help.
        sys.stdout.reconfigure(errors="backslashreplace", write_through=False)


def show(*lines: object) -> None:
    """Print results at once, a line each. Raise UserError if they can't be written."""
    try:
        if sys.stdout:
            print("".join(f"{line}\n" for line in lines), end="", flush=True)
        elif lines:
            raise UserError("Can't write to standard output: it is closed.")
    except OSError as error:
        _discard_output(sys.stdout)
        if not _reader_has_left(error):
            raise UserError(f"Can't write to standard output: {reason_for(error)}.") from error


def flush_output() -> None:
    """Write any output that is still buffered. Raise UserError if it can't be written."""
    show()  # It flushes after its lines, even if there are none.


def warn(line: str) -> None:
    """Print to stderr. Losing a note must not cost the results."""
    try:
        print(line, file=sys.stderr, flush=True)
    except OSError:
        _discard_output(sys.stderr)


def _reader_has_left(error: OSError) -> bool:
    """Tell whether the pipe was closed, as by `head -1`, which must not stop the command."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return True
    return error.errno == errno.EPIPE


def _discard_output(stream: TextIO) -> None:
    """Discard further output. Otherwise Python's last flush would fail and change the exit code."""
    with suppress(OSError):
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, stream.fileno())
        os.close(nowhere)


def finish_with_progress(work: Work[Result], template: str, quiet_seconds: float = 0) -> Result:
    """Run the work and return its result, with a line of progress if stderr is a terminal.

    `template` is that line, such as "Counting: {:.0%}". It is hidden for the first `quiet_seconds`.
    """
    if not sys.stderr.isatty():
        return finish(work)
    start = time.monotonic()
    shown = ""

    def show_share(share: float) -> float:
        nonlocal shown
        line = template.format(share)
        if line != shown and time.monotonic() - start >= quiet_seconds:
            shown = line
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        return share

    try:
        return finish(with_progress(work, show_share))
    finally:
        if shown:  # Erase the line.
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)


def side_by_side(
    works: Sequence[Work[Result]], at_once: int
) -> Generator[tuple[int, Result], None, None]:
    """Run up to `at_once` works together, and yield each one's index and result as it ends.

    They take turns in this thread, which suits work that mostly waits for a child process.
    """
    unfinished = list(enumerate(works))
    try:
        while unfinished:
            for index, work in unfinished[:at_once]:
                try:
                    next(work)
                except StopIteration as stop:  # The generator has returned `stop.value`.
                    unfinished.remove((index, work))
                    yield index, stop.value
    finally:
        for _, work in unfinished:
            work.close()


def command_line(*words: str | Path) -> str | None:
    """Return the shell command that runs Knight Path with `words`, or None if it is unsafe."""
    texts = [*_program(), *map(_as_argument, words)]
    if not all(text.isprintable() for text in texts):
        return None
    if sys.platform != "win32":
        return shlex.join(texts)
    if re.search('[%$`!"“”„]', "".join(texts)):  # cmd or PowerShell acts on these in quotes too.
        return None
    return " ".join(map(_quoted_for_windows, texts))


def _quoted_for_windows(text: str) -> str:
    is_plain = re.fullmatch(r"[\w./\\:=-]+", text)
    return text if is_plain else f'"{text}"'


def _as_argument(word: str | Path) -> str:
    looks_like_a_flag = isinstance(word, Path) and str(word).startswith("-")
    return f"./{word}" if looks_like_a_flag else str(word)


def _program() -> list[str]:
    """Return the words that start Knight Path the way that the user did."""
    script = Path(sys.argv[0])
    if script.name == "main.py":
        return [_shortest_name(Path(sys.executable)), _as_argument(script)]
    if script.stem == "knight-path":
        return [_shortest_name(script.absolute())]
    return ["knight-path"]


def _shortest_name(program: Path) -> str:
    if _is_on_path(program):
        return program.name
    if Path.cwd() in program.parent.parents:
        return str(program.relative_to(Path.cwd()))
    return str(program)


def _is_on_path(program: Path) -> bool:
    if "UV" in os.environ:  # uv puts the program there only for as long as it runs
        return False
    found = shutil.which(program.name)
    return found is not None and Path(found).parent == program.parent
