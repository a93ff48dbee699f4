"""`knight-path worksheet`: a page for each student and a key, or the same boards as a course."""

import argparse
from contextlib import closing
from pathlib import Path

from game.board import MOVE_SETS, BoardError
from game.cli.arguments import Parser, size_argument, tell_notes
from game.cli.progress import finish_with_progress
from game.picture.worksheets.files import (
    SUFFIXES,
    earlier_at,
    files_for,
    how_to_get_back,
    write_worksheets,
)
from game.search.work import finish
from game.state.worksheets.request import (
    USUAL_COUNT,
    USUAL_SHAPE,
    Request,
    new_seed,
    usual_distance,
)


def run(words: list[str]) -> None:
    args = _parse(words)
    moves = MOVE_SETS[args.moves]
    distance = usual_distance(args.size, moves) if args.distance is None else args.distance
    seed = new_seed() if args.seed is None else args.seed
    request, paths = Request(args.count, args.size, distance, seed, moves), files_for(args.out)
    earlier = finish(earlier_at(args.out))
    for path, origin in earlier.items():
        if origin is None:
            what = "The worksheets" if path == args.out else "The key"
            raise BoardError(
                f"{what} would replace {path}, which this command did not make, or which has "
                "changed since. Move it, or choose another name to write to."
            )
    with closing(write_worksheets(request, args.out)) as work:
        finish_with_progress(work, "Making worksheets: {:4.0%}")
    if way_back := how_to_get_back(earlier, request):
        tell_notes(f"Replaced {' and '.join(map(str, earlier))}. {way_back}")
    if args.seed is None or args.distance is None:
        tell_notes(f"To get these boards again, give {request.flags}")
    print(*paths, sep="\n")


def _parse(words: list[str]) -> argparse.Namespace:
    parser = Parser(
        "knight-path worksheet",
        "Write a different board for each student, and an answer key as OUT-key.pdf.",
    )
    add = parser.add_argument
    add("out", metavar="OUT", type=Path, help="a .pdf, or a .knight for the boards as a course")
    add("--count", type=int, default=USUAL_COUNT, metavar="N", help="sheets (default: %(default)s)")
    add(
        "--size",
        type=size_argument,
        default=USUAL_SHAPE,
        metavar="ROWSxCOLS",
        help="of each board (default: {}x{})".format(*USUAL_SHAPE),
    )
    add("--distance", type=int, metavar="D", help="the fewest moves (default: to suit the size)")
    add("--seed", type=int, metavar="S", help="the same seed gives the same boards (default: new)")
    add("--moves", choices=MOVE_SETS, default="knight", help="LintCode 611 or 630")
    args = parser.parse_args(words)
    if args.out.suffix.lower() not in SUFFIXES:
        raise BoardError(f"The name must end in .pdf or .knight, not {args.out.name!r}.")
    return args
