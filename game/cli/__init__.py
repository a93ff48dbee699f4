"""The command line: a module for each command, and `window.py` for none. Start with `solve.py`.

They share the flags of `arguments.py`, and write through `terminal.py`. The exit codes are here.
"""

import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module

# Or NumPy takes time to start a thread on every core, for linear algebra that we never do.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from game.board import UserError
from game.cli.arguments import tell
from game.cli.terminal import prepare_streams, show

BAD_INPUT = 2
INTERRUPTED = 130

# Each is a module here, imported on use. Its `run` returns the exit code, or None for 0.
COMMANDS = ("solve", "export", "new", "check", "worksheet")


def main(argv: Sequence[str] | None = None) -> int:
    words = _with_squares_attached(sys.argv[1:] if argv is None else argv)
    command = "window"
    if words and words[0] in COMMANDS:
        command = words.pop(0)
    prepare_streams()
    try:
        try:
            code: int | None = import_module(f"game.cli.{command}").run(words)
        finally:  # after --help too, which leaves by SystemExit
            show()
    except UserError as error:
        tell(f"error: {error}")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return code or 0


def _with_squares_attached(argv: Sequence[str]) -> list[str]:
    """argparse would take the -1,0 of `--source -1,0` for a flag, and blame the wrong thing."""
    words: list[str] = []
    for word in argv:
        is_a_square = bool(words) and words[-1] in ("--source", "--destination")
        if is_a_square and re.match(r"-\d", word):
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words
