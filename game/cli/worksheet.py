"""`knight-path worksheet`: a page for each student and a key, or the same boards as a course."""

import argparse
import re
from contextlib import closing
from pathlib import Path

from game.activities import require_activity
from game.board import MOVE_SETS, UserError
from game.cli.arguments import Parser, size_argument, tell_notes
from game.cli.terminal import finish_with_progress, show
from game.storage.outputs import Outputs


def run(words: list[str]) -> None:
    """Write the worksheets that the arguments ask for, and print the names of the files."""
    require_activity("worksheets", needed_by="The worksheet command")
    from game.activities.worksheets import files
    from game.activities.worksheets import request as requests

    args = _parser(requests.USUAL_COUNT, requests.USUAL_SHAPE).parse_args(words)
    if args.out.suffix.lower() not in files.SUFFIXES:
        raise UserError(
            f"The name of the output file must end in .pdf or .knight, but it is {args.out.name!r}."
        )
    moves = MOVE_SETS[args.moves]
    if args.distance:
        shortest, longest = args.distance
    else:
        shortest = longest = requests.usual_distance(args.size, moves)
    distances = range(shortest, longest + 1)
    seed = requests.new_seed() if args.seed is None else args.seed
    request = requests.WorksheetRequest(args.count, args.size, distances, seed, moves, args.title)

    # If this replaces other worksheets, find out how to make those again before they are gone.
    how_to_remake_old = files.how_to_get_back(args.out, request)  # a sentence, if there is one
    work = files.write_worksheets(request, args.out, Outputs(force=args.force))
    with closing(work):  # `work` is a generator, and closing it lets it clean up after Ctrl+C
        notes = finish_with_progress(work, "Making worksheets: {:4.0%}")

    tell_notes(*notes)
    written = files.files_for(args.out)  # OUT, and for a PDF its answer key
    if how_to_remake_old:
        tell_notes(f"Replaced {written[-1]}. {how_to_remake_old}")
    if args.seed is None or args.distance is None:  # We chose it, so tell the user.
        tell_notes(f"To get these boards again, use {request.flags}")
    show(*written)


def _parser(default_count: int, default_size: tuple[int, int]) -> Parser:
    parser = Parser(
        "knight-path worksheet",
        "Make a worksheet with a different board for each student, and an answer key. "
        "The key for week4.pdf is written to week4-key.pdf.",
    )
    parser.add_argument(
        "out",
        metavar="OUT",
        type=Path,
        help="the file to write: a .pdf, or a .knight file to get the boards as a course",
    )
    parser.add_argument(
        "--count",
        type=int,
        default=default_count,
        metavar="N",
        help="the number of students (default: %(default)s)",
    )
    parser.add_argument(
        "--size",
        type=size_argument,
        default=default_size,
        metavar="ROWSxCOLS",
        help="the size of each board (default: {}x{})".format(*default_size),
    )
    parser.add_argument(
        "--distance",
        type=_distances,
        metavar="D|LOW-HIGH",
        help=(
            "the number of moves in the shortest path, or a range such as 4-7 (default: one "
            "number that suits the size)"
        ),
    )
    parser.add_argument(
        "--seed",
        type=int,
        metavar="S",
        help=(
            "a number that decides the boards; use it again to get the same boards (default: "
            "random)"
        ),
    )
    parser.add_argument(
        "--moves", choices=MOVE_SETS, default="knight", help="how the piece moves (default: knight)"
    )
    parser.add_argument("--title", default="", metavar="TEXT", help="the heading of every page")
    parser.add_argument(
        "--force",
        action="store_true",
        help="replace a file even if Knight Path did not write it, or it has been edited",
    )
    return parser


def _distances(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"\s*([-+]?\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", text):
        return int(match[1]), int(match[2] or match[1])
    raise argparse.ArgumentTypeError(f"expected a number or a range, such as 4-7, not {text!r}")
