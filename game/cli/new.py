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
        show(f"Check it: {command}")
    if command := command_line("--solution", args.file, *flags):
        show(f"Or have the window check it at each save: {command}")


def _parser() -> Parser:
    parser = Parser("knight-path new", "Write a file to start a solution in. It replaces no file.")
    parser.add_argument("file", type=Path, metavar="FILE", help="a new .py, .java or .cpp")
    parser.add_argument(
        "--problem",
        default=BUNDLED[0],
        metavar="NAME|FILE",
        help=f"a TOML file, or one of {', '.join(BUNDLED)} (default: %(default)s)",
    )
    return parser
