"""`knight-path new` writes a starter: the problem in words, and a function to fill in."""

from pathlib import Path

from game.cli.arguments import Parser
from game.cli.terminal import command_line, show
from game.judge.problems import BUNDLED, load_problem
from game.judge.starters.writing import write_starter


def run(words: list[str]) -> None:
    """Write the starter file, and print the commands that check it."""
    args = _parser().parse_args(words)
    problem = load_problem(args.problem)
    write_starter(problem, args.file)
    show(
        f"Wrote {args.file}. "
        f"Open that file, and write your code in the function {problem.function_name}."
    )
    flags = [] if problem.is_bundled else ["--problem", args.problem]
    # `command_line` gives None if the file's name has characters that are unsafe in a shell.
    if command := command_line("check", args.file, *flags):
        show(f"To check your code, run: {command}")
    if command := command_line("--solution", args.file, *flags):
        show(f"To check your code in the window each time you save it, run: {command}")


def _parser() -> Parser:
    parser = Parser(
        "knight-path new",
        "Create a file of starter code, for you to complete. An existing file is never replaced.",
    )
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="the file to create, ending in .py, .java or .cpp"
    )
    parser.add_argument(
        "--problem",
        default=BUNDLED[0],
        metavar="NAME|FILE",
        help=(
            "the problem to solve: a .toml file that describes it, or one of "
            f"{', '.join(BUNDLED)} (default: %(default)s)"
        ),
    )
    return parser
