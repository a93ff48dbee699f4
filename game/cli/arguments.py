"""What the commands share: the board options, reading a board, and printing notes."""

import argparse
import re
import sys
from pathlib import Path
from typing import NoReturn

from game.board import MOVE_SETS, Square, UserError, check_size
from game.cli.terminal import warn
from game.formats import SLIDE_BOARD, Reading, ReadOptions, read_board
from game.storage.files import read_file, read_limited, reason_for


class Parser(argparse.ArgumentParser):
    def __init__(self, name: str, description: str, usage: str | None = None) -> None:
        # No abbreviations: each one that worked would be one more flag to keep for good.
        super().__init__(name, usage, description, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message} (see {self.prog} --help)")


def board_parser(name: str, description: str, usage: str | None = None) -> Parser:
    """Return a parser for the command `name`, with the options that say how to read a board."""
    parser = Parser(name, description, usage)
    board = parser.add_argument_group("board options")
    board.add_argument(
        "--source",
        type=_square,
        metavar="ROW,COL",
        help="the square where the search starts; rows and columns count from 0",
    )
    board.add_argument(
        "--destination",
        type=_square,
        metavar="ROW,COL",
        help="the square that the search looks for",
    )
    board.add_argument(
        "--moves",
        choices=MOVE_SETS,
        help="how the piece moves; right is a knight that only moves to the right",
    )
    board.add_argument(
        "--open",
        type=int,
        choices=(0, 1),
        default=0,
        help="which number means an open square in a grid of 0s and 1s (default: 0)",
    )
    return parser


def _square(text: str) -> Square:
    if match := re.fullmatch(r"[\s(\[]*(-?\d{1,9})\s*,\s*(-?\d{1,9})[\s)\]]*", text):
        return int(match[1]), int(match[2])
    raise argparse.ArgumentTypeError(f"expected a row and a col, such as 2,0, not {text!r}")


def size_argument(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,18})\s*[xX×]\s*(\d{1,18})\s*", text)
    if not match:
        raise argparse.ArgumentTypeError(f"expected rows and columns, such as 8x12, not {text!r}")
    rows, cols = map(int, match.groups())
    try:
        check_size(rows, cols)
    except UserError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
    return rows, cols


def read_options(args: argparse.Namespace, in_window: bool = False) -> ReadOptions:
    moves = MOVE_SETS.get(args.moves)
    return ReadOptions(args.source, args.destination, moves, args.open, in_window=in_window)


def text_of(name: str) -> bytes:
    if name != "-":
        return read_file(Path(name))
    try:
        return read_limited(sys.stdin.buffer) if sys.stdin else b""
    except OSError as error:
        raise UserError(f"Can't read standard input: {reason_for(error)}.") from error


def read_named_board(args: argparse.Namespace) -> Reading:
    reading = read_board(text_of(args.file), read_options(args))
    if reading.document.board is SLIDE_BOARD:
        raise UserError("This course has only slides of text, so there is no board to use.")
    tell_notes(*reading.notes)
    return reading


def tell(message: str) -> None:
    warn(f"knight-path: {message}")


def tell_notes(*notes: str) -> None:
    for note in notes:
        tell(f"note: {note}")
