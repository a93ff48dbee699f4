"""Tells from a file's text how far its author has come. Nothing is run.

A starter is the file that `knight-path new` writes from a template. It has a comment that names its
problem, a list called MOVES, and a function that only returns "no path".
"""

import re
from pathlib import Path

from game.board import UserError
from game.judge.languages import LANGUAGES
from game.judge.languages.outline import names_in
from game.judge.problems import BUNDLED, Problem, load_problem
from game.judge.results import Result, Submission, Verdict, printable
from game.judge.starters.writing import PROBLEM_LABEL, TEMPLATES
from game.storage.files import is_file

EMPTY = "The file is empty. To get starter code, run a command such as: knight-path new mine.py"

_COMMENT = re.compile(r"(?:#|//).*")
_PROBLEM_LINE = re.compile(rf"^(?:#|//) *{PROBLEM_LABEL} *(.*\S)", re.MULTILINE)

# The listings in the window get these from `methods/grid.py`. A solution's grid is a plain list.
_GRID_METHODS = {
    "open_moves": (
        "(square) means the open squares that are one move away. "
        "To find those squares yourself, loop over the moves. "
        "Keep each new square that is on the board and is not a barrier."
    ),
    "is_open": (
        "(square) tests that the square is on the board and is not a barrier. "
        "Write that test yourself."
    ),
    "predecessors": (
        "(row, col) means the open squares from which one move leads to this square. "
        "To find those squares yourself, subtract each move from the row and the col."
    ),
    "estimate": (
        "(square, destination) estimates how many moves are left. "
        "The estimate must never be more than the true number of moves. "
        "Write that estimate yourself."
    ),
}


def problem_of_starter(text: str, folder: Path | None) -> Problem | None:
    """Return the problem that a starter's comment names, or None if the text has no such comment.

    It is a built-in problem or a file in `folder`, or else this raises UserError. `folder` is None
    for a student's submission, which must not bring its own problem file.
    """
    found = _PROBLEM_LINE.search(text)
    if not found:
        return None
    name = found[1]
    if name in BUNDLED:
        return load_problem(name)
    is_plain_file_name = Path(name).name == name  # so it can't lead out of the folder
    if folder and is_plain_file_name and is_file(folder / name):
        return load_problem(folder / name)
    raise UserError(
        f"To check this code, Knight Path needs the file {printable(name, 80)}, which describes "
        "the homework problem. Add --problem to the command, followed by the path of that file."
    )


def result_if_unstarted(submission: Submission) -> Result | None:
    """Return the result for a starter whose function is still empty, or None for any other code."""
    if not _is_still_our_starter(submission):
        return None
    line = submission.line + 1
    note = f"There is no code in {submission.function_name} yet. Write your code at line {line}."
    return Result(submission, Verdict.UNREADABLE, notes=(note,), line=line, is_unstarted=True)


def _is_still_our_starter(submission: Submission) -> bool:
    """Tell whether the code has the starter's MOVES, and nothing has been added to its function.

    Comments and spaces don't count, so the starters of every version are recognised.
    """
    template = TEMPLATES.get(submission.path.suffix.lower())
    if not template or not submission.problem or not submission.language:
        return False
    if "MOVES" not in names_in(_COMMENT.sub("", submission.code)):
        return False
    functions = LANGUAGES[submission.language].outline(submission.code).functions
    no_path = template(submission.problem).no_path  # such as "-1"
    solutions = [each for each in functions if each.line == submission.line]
    return any(_only_returns(no_path, solution.body) for solution in solutions)


def _only_returns(value: str, body: str) -> bool:
    """Match `def f(...): return value` in Python, or `{ return value; }` in Java and C++."""
    code = _without_comments_or_spaces(body)
    statement = _without_comments_or_spaces(f"return {value}")
    if code.startswith("def"):
        return code.partition(":")[2] == statement
    return code == "{" + statement + ";}"


def _without_comments_or_spaces(code: str) -> str:
    return "".join(_COMMENT.sub("", code).split())


def about_our_grid(submission: Submission) -> str | None:
    """Return a hint if the code calls a method such as `grid.is_open`, or else None.

    The example code in Knight Path's window has such methods, but a solution's grid doesn't.
    """
    text = "\n".join([submission.text, *submission.helpers.values()])
    code = _COMMENT.sub("", text)
    for name, meaning in _GRID_METHODS.items():
        is_called = re.search(rf"\bgrid\.{name}\(", code)
        is_defined = re.search(rf"(?<!\.)\b{name}\b", code)  # it appears with no dot before it
        if is_called and not is_defined:
            return (
                "The grid that your function gets is only a list of rows, so it has no method "
                f"called {name}. In the code that Knight Path shows, grid.{name}{meaning}"
            )
    return None
