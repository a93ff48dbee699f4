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
from game.cli.terminal import flush_output, prepare_streams

SOME_FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130

# Each is a module here, imported on use. Its `run` returns the exit code, or None for 0.
COMMANDS = ("solve", "export", "new", "check", "worksheet")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that the first argument names, or open the window. Return the exit code."""
    arguments = _with_squares_attached(sys.argv[1:] if argv is None else argv)
    command = "window"
    if arguments and arguments[0] in COMMANDS:
        command = arguments.pop(0)
    prepare_streams()
    try:
        return _run_command(command, arguments)
    except UserError as error:
        tell(f"error: {error}")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED


def _run_command(command: str, arguments: list[str]) -> int:
    module = import_module(f"game.cli.{command}")
    try:
        return module.run(arguments) or 0
    finally:  # after --help too, which leaves by SystemExit
        flush_output()


def _with_squares_attached(argv: Sequence[str]) -> list[str]:
    """Return the arguments with `--source -1,0` joined into `--source=-1,0`.

    Otherwise argparse would take the -1,0 for a flag, and give a misleading error.
    """
    words: list[str] = []
    for word in argv:
        follows_square_flag = bool(words) and words[-1] in ("--source", "--destination")
        if follows_square_flag and re.match(r"-\d", word):
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words
