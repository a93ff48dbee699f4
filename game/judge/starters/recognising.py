"""Tells from a file's text how far its author has come. Nothing is run."""

import re
from pathlib import Path

from game.board import UserError
from game.judge.languages.outline import line_at
from game.judge.problems import BUNDLED, Problem, load_problem
from game.judge.results import Result, Submission, Verdict, printable
from game.judge.starters.writing import PLACEHOLDER, PROBLEM_LABEL, TEMPLATES
from game.storage.files import is_file

EMPTY = "The file is empty. The command knight-path new writes a solution to fill in."

_PROBLEM_LINE = re.compile(rf"^(?:#|//) *{PROBLEM_LABEL} *(.*\S)", re.MULTILINE)

# The listings in the window get these from `methods/grid.py`. A solution's grid is a plain list.
_OUR_GRID = {
    "open_moves": "(square) stands for the squares that are one move away, on the board and not "
    "barriers. Find them yourself: add each move to the row and col, and test where it lands.",
    "is_open": "(square) stands for a test that the square is on the board and not a barrier. "
    "Write that test yourself.",
    "predecessors": "(row, col) stands for the open squares that have a move to this one. Find "
    "them yourself: take each move away from the row and col.",
    "estimate": "(square, destination) stands for a guess at the moves left that is never too "
    "high. Write one yourself.",
}


def problem_of_starter(text: str, folder: Path | None) -> Problem | None:
    """Return the problem that a starter names. Raises UserError if its file isn't in `folder`.

    Give no folder for a hand-in, which must not be marked by a problem file of its own.
    """
    found = _PROBLEM_LINE.search(text)
    if not found:
        return None
    name = found[1]
    if name in BUNDLED:
        return load_problem(name)
    if folder and Path(name).name == name and is_file(folder / name):
        return load_problem(folder / name)
    raise UserError(
        f"It is for the problem in {printable(name, 80)}, and can't be checked without that file. "
        "Give it with --problem."
    )


def result_if_unstarted(submission: Submission) -> Result | None:
    """An untouched starter has no bug to find. As a stub, it costs no marks beside a solution."""
    line = _line_to_start_on(submission)
    if line is None:
        return None
    note = f"There is no code in {submission.function} yet. Write yours at line {line}."
    return Result(submission, Verdict.UNREADABLE, notes=(note,), line=line, is_stub=True)


def _line_to_start_on(submission: Submission) -> int | None:
    """Return the line of a starter's placeholder, if the function still holds nothing else."""
    template = TEMPLATES.get(submission.path.suffix.lower())
    if not template or not submission.judged_by:
        return None
    stub = re.escape(f"return {template(submission.judged_by).no_path}")
    placeholder = rf"(?:#|//) {re.escape(PLACEHOLDER)}"
    end_of_function = r"(?:;\s*\}|\s*\n\S|\s*\Z)"
    found = re.search(rf"[:{{]\s*({placeholder})\s*{stub}{end_of_function}", submission.code)
    if not found:
        return None
    return line_at(submission.code, found.start(1))


def about_our_grid(submission: Submission) -> str | None:
    """Explain a call that was copied from a listing in the window, and that can't work here."""
    text = "\n".join([submission.text, *submission.helpers.values()])
    code = re.sub(r"(#|//).*", "", text)
    for name, meaning in _OUR_GRID.items():
        is_called = re.search(rf"\bgrid\.{name}\(", code)
        is_their_own = re.search(rf"(?<!\.)\b{name}\b", code)
        if is_called and not is_their_own:
            return f"Your grid has only rows of cells. In our listings, grid.{name}{meaning}"
    return None
