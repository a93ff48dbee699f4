"""`knight-path` with no command. pygame is imported only once the arguments are good."""

import gc
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from game._version import __version__
from game.activities import plugins, require_activity
from game.board import UserError
from game.cli.arguments import board_parser, read_options, size_argument, text_of
from game.storage.files import is_file, is_folder

USAGE = (
    "knight-path [FILE|FOLDER] [--size ROWSxCOLS] [--lesson [NAME]] [--practice "
    "LEVEL|CODE]\n                   [--solution SOLUTION] [--problem NAME|FILE] [board "
    "options]\n       knight-path solve FILE|- ...                    print the shortest path on "
    "a board\n       knight-path export FILE|- OUT ...               save a picture, a handout "
    "or slides\n       knight-path new FILE.py|FILE.java|FILE.cpp ...  write starter code for a "
    "solution\n       knight-path check SOLUTION|FOLDER|ZIP ...       test a solution, or grade "
    "a class\n       knight-path worksheet OUT ...                   make worksheets and an "
    "answer key\n\nTo learn about a command, add --help to it, as in: knight-path check --help"
)

ACTIVITY_OF_FLAG = {
    "lesson": "lessons",
    "practice": "practice",
    "solution": "own_code",
    "problem": "own_code",
}


@contextmanager
def _garbage_collection_paused() -> Iterator[None]:
    """Importing makes many objects and no garbage, so looking for some only slows the start."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()  # or the first collection would look through them all
        gc.enable()


def _parser() -> ArgumentParser:
    parser = board_parser("knight-path", "Watch BFS find a knight's shortest path.", USAGE)
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "file",
        metavar="FILE",
        nargs="?",
        help="the board or course to open; - reads standard input",
    )
    start.add_argument(
        "--lesson",
        nargs="?",
        const="maze",
        metavar="NAME",
        help="open the lesson with this name or number (default: the first lesson)",
    )
    start.add_argument(
        "--practice",
        metavar="LEVEL|CODE",
        help="play a level, such as R2, or the puzzle with a code, such as R2-48174",
    )
    parser.add_argument(
        "--size",
        type=size_argument,
        metavar="ROWSxCOLS",
        help="start with an empty board of this size, or resize the board in FILE",
    )
    parser.add_argument(
        "--solution",
        type=Path,
        help="test the code in this file, and show a board on which it fails",
    )
    parser.add_argument(
        "--problem",
        metavar="NAME|FILE",
        help="the problem that your code solves, such as lintcode-611",
    )
    parser.add_argument("--version", action="version", version=f"knight-path {__version__}")
    return parser


def _text_and_path(file: str | None) -> tuple[bytes | None, Path | None]:
    """Standard input has no path, and a course's folder has no text."""
    if file is None:
        return None, None
    if file == "-":
        return text_of(file), None
    if is_folder(Path(file)):
        return None, Path(file)
    return text_of(file), Path(file)


def run(words: list[str]) -> None:
    """Check the arguments, read the file that they name, and open the window."""
    args = _parser().parse_args(words)
    for flag, activity in ACTIVITY_OF_FLAG.items():  # A flag's activity must be installed.
        if getattr(args, flag) is not None:
            require_activity(activity, needed_by=f"--{flag}")
    if args.solution and not is_file(args.solution):
        raise UserError(f"--solution needs one file of code, and {args.solution} is not a file.")
    text, path = _text_and_path(args.file)
    options = read_options(args, in_window=True)  # --source, --destination, --moves and --open

    # `args` goes on to the plugin that tests a --solution. Add two facts for it: the moves to test
    # the code with, and whether the user named a board, which then stays on show.
    args.solution_moves = options.moves
    args.keeps_board = bool(args.file or args.lesson or args.size)
    if args.solution and not args.keeps_board:  # --moves is then about the code, not the board
        options = replace(options, moves=None)

    with _garbage_collection_paused():  # to import faster
        from game.window.actions.opening import Request
        from game.window.loop import run_window

        loaded_plugins = plugins()
    what_to_open = Request(text, path, args.size, options, flags=args)
    run_window(loaded_plugins, what_to_open)
