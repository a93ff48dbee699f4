"""`knight-path new` writes a starter: the problem in words, and a function to fill in."""

from pathlib import Path

from game.cli.arguments import Parser
from game.cli.terminal import command_line, show
from game.judge.problems import BUNDLED, load_problem
from game.judge.starters.writing import write_starter


def run(words: list[str]) -> None:
    args = _parser().parse_args(words)
    problem = load_problem(args.problem)
    write_starter(problem, args.file)
    show(f"Wrote {args.file}. Fill in its function, {problem.function}.")
    flags = [] if problem.is_bundled else ["--problem", args.problem]
    if command := command_line("check", args.file, *flags):
        show(f"To check your code: {command}")
    if command := command_line("--solution", args.file, *flags):
        show(f"To check it in the window each time you save: {command}")


def _parser() -> Parser:
    """Return the parser for this command's arguments."""
    parser = Parser(
        "knight-path new", "Write starter code for a solution. An existing file is never replaced."
    )
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="the file to create, ending in .py, .java or .cpp"
    )
    parser.add_argument(
        "--problem",
        default=BUNDLED[0],
        metavar="NAME|FILE",
        help=(
            f"the problem to solve: a problem file (.toml), or one of {', '.join(BUNDLED)} "
            "(default: %(default)s)"
        ),
    )
    return parser
