"""Internal. Arguments and exit codes. The window is imported only when it is needed."""

import argparse
import json
import os
import re
import sys
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import NoReturn

from game._version import __version__
from game.board import MOVE_SETS, BoardError, Square, check_size, name_of
from game.formats import Reading, ReadOptions, read_board
from game.search.methods import BFS, METHODS
from game.search.solution import run_method
from game.storage.files import read_file, read_limited

BAD_INPUT = 2
INTERRUPTED = 130

USAGE = """\
knight-path [FILE] [--size ROWSxCOLS] [--lesson [NAME]] [board options]
       knight-path solve FILE|- [--json] [--count] [--method NAME] [board options]
       knight-path export FILE|- OUT.png|OUT.gif [--layer N] [board options]"""


def main(argv: Sequence[str] | None = None) -> int:
    words = _with_squares_attached(sys.argv[1:] if argv is None else argv)
    commands = {"solve": _solve, "export": _export}
    try:
        if words and words[0] in commands:
            commands[words[0]](words[1:])
        else:
            _window(words)
        if sys.stdout:
            sys.stdout.flush()
    except BoardError as error:
        _tell(f"error: {error}")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head -1`, has what it wanted. Stop Python's last flush failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _with_squares_attached(argv: Sequence[str]) -> list[str]:
    """argparse would take the -1,0 of `--source -1,0` for a flag, and blame the wrong thing."""
    words: list[str] = []
    for word in argv:
        if words[-1:] in (["--source"], ["--destination"]) and re.match(r"-\d", word):
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words


def _solve(words: list[str]) -> None:
    parser = _parser("knight-path solve", "Print the fewest moves, or -1, and then the path.")
    parser.add_argument("file", metavar="FILE", help="a board, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--count", action="store_true", help="count the shortest paths too")
    parser.add_argument(
        "--method", choices=METHODS, default=BFS.name, metavar="NAME", help=", ".join(METHODS)
    )
    args = parser.parse_args(words)
    board, method = _read(args).document.board, METHODS[args.method]
    outcome = run_method(board, method)
    result: dict[str, object] = {
        "rows": board.rows,
        "cols": board.cols,
        "source": board.source,
        "destination": board.destination,
        "moves": board.moves.name,
        "method": method.name,
        "distance": outcome.distance,
        "path": outcome.path,
    }
    if args.count:
        # By way of Decimal, because str() refuses an integer of over 4,300 digits.
        result["path_count"] = str(Decimal(outcome.truth.path_count))
    if outcome.pushes is not None:
        result["pushes"] = outcome.pushes
    if method.mistaken:
        result["true_distance"] = outcome.truth.distance
        _tell(
            f"note: {method.name} is a deliberate mistake. It says {outcome.distance}; "
            f"the true answer is {outcome.truth.distance}."
        )
    if args.json:
        print(json.dumps(result))
        return
    print(outcome.distance)
    if outcome.path:
        print(" -> ".join(map(name_of, outcome.path)))
    if args.count:
        print(result["path_count"])


def _export(words: list[str]) -> None:
    parser = _parser("knight-path export", "Draw the answer as a PNG, or the search as a GIF.")
    parser.add_argument("file", metavar="FILE", help="a board, or - for standard input")
    parser.add_argument("out", metavar="OUT", type=Path, help="a name that ends in .png or .gif")
    parser.add_argument("--layer", type=int, metavar="N", help="stop at this layer")
    args = parser.parse_args(words)
    if args.out.suffix.lower() not in (".png", ".gif"):
        raise BoardError(f"The picture's name must end in .png or .gif, not {args.out.name!r}.")
    board = _read(args).document.board
    from game.ui.export import export_board

    for note in export_board(board, args.out, args.layer):
        _tell(f"note: {note}")


def _window(words: list[str]) -> None:
    parser = _parser("knight-path", "Watch BFS find a knight's shortest path.", USAGE)
    start = parser.add_mutually_exclusive_group()
    start.add_argument("file", metavar="FILE", nargs="?", help="a board, or - for standard input")
    start.add_argument("--lesson", nargs="?", const="1", metavar="NAME", help="open a lesson")
    parser.add_argument("--size", type=_size, metavar="ROWSxCOLS", help="an empty board, or resize")
    parser.add_argument("--version", action="version", version=f"knight-path {__version__}")
    args = parser.parse_args(words)
    from game.state.start import Request, start_session

    data = None if args.file is None else _text_of(args.file)
    path = None if args.file in (None, "-") else Path(args.file)
    start_up = start_session(Request(data, path, args.lesson, args.size, _options(args, True)))
    from game.ui.loop import run_window

    run_window(start_up)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BoardError(f"{message} (see {self.prog} --help)")


def _parser(name: str, description: str, usage: str | None = None) -> _Parser:
    # No abbreviations: each one that worked would be one more flag to keep for good.
    parser = _Parser(prog=name, description=description, usage=usage, allow_abbrev=False)
    board = parser.add_argument_group("board options")
    board.add_argument("--source", type=_square, metavar="R,C", help="row and col, from 0")
    board.add_argument("--destination", type=_square, metavar="R,C", help="row and col, from 0")
    board.add_argument("--moves", choices=MOVE_SETS, help="LintCode 611 or 630")
    board.add_argument("--open", type=int, choices=(0, 1), default=0, help="the open value")
    return parser


def _square(text: str) -> Square:
    if match := re.fullmatch(r"[\s(\[]*(-?\d{1,9})\s*,\s*(-?\d{1,9})[\s)\]]*", text):
        return int(match[1]), int(match[2])
    raise argparse.ArgumentTypeError(f"expected a row and a col, such as 2,0, not {text!r}")


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"\s*(\d{1,18})\s*[xX×]\s*(\d{1,18})\s*", text)):
        raise argparse.ArgumentTypeError(f"expected rows and columns, such as 8x12, not {text!r}")
    try:
        check_size(int(match[1]), int(match[2]))
    except BoardError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    return int(match[1]), int(match[2])


def _options(args: argparse.Namespace, in_window: bool = False) -> ReadOptions:
    moves = MOVE_SETS.get(args.moves)
    return ReadOptions(args.source, args.destination, moves, args.open, in_window=in_window)


def _text_of(name: str) -> bytes:
    if name != "-":
        return read_file(Path(name))
    return read_limited(sys.stdin.buffer) if sys.stdin else b""


def _read(args: argparse.Namespace) -> Reading:
    reading = read_board(_text_of(args.file), _options(args))
    for note in reading.notes:
        _tell(f"note: {note}")
    return reading


def _tell(message: str) -> None:
    print(f"knight-path: {message}", file=sys.stderr)
