"""Makes a Python solution ready to run, under the Python that runs Knight Path.

It runs in a child process, where our own program, the harness, loads it and calls it. Helpers are
the other files that it imports.
"""

import json
import re
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import numpy as np

from game.judge.languages.language import HARNESSES, Build, Language, write_files
from game.judge.languages.outline import Outline
from game.judge.languages.python_outline import outline_of
from game.judge.problems import Problem
from game.judge.results import Submission
from game.judge.running.confine import Command
from game.search.work import Work

_CODING = re.compile(r"^[ \t]*#.*coding[:=].*", re.M)
_IMPORT = re.compile(r"^[ \t]*(?:from +([\w.]+) +)?import +(\([^)]*|.*)", re.M)
_MAX_HEADING_LINES = 8
_PACKAGE = "_knight_path_"  # the harness's name in the child, so that it hides no helper file


class Python(Language):
    name = "python"
    suffixes = (".py", ".pyw")
    tags = ("python", "py", "python2", "python3", "py3")
    signs = re.compile(r"\bdef \w+\(|\bself\b|\bin range\(|^import \w+$|^from \w+ import", re.M)

    def outline(self, code: str) -> Outline:
        return outline_of(code)

    def helper_names(self, code: str, folder: PurePosixPath) -> Iterator[PurePosixPath]:
        for package, listed in _IMPORT.findall(code):
            start = folder if package.startswith(".") else PurePosixPath()
            for name in ("", *re.findall(r"(?:^|[,(])\s*([\w.]+)", listed)):
                path = start
                for part in filter(None, f"{package}.{name}".split(".")):
                    path /= part
                    yield path.with_suffix(".py")
                    yield path / "__init__.py"

    def build(self, submission: Submission, folder: Path) -> Work[Build]:
        """Write the harness and the solution into `folder`, and return the command to run them."""
        # The harness is copied under another package name, since the child can't import `game`.
        files = {"__main__.py": f"from {_PACKAGE}.harness import main\nmain()"}
        for file in HARNESSES.glob("*.py"):
            text = file.read_text("utf-8")
            files[f"{_PACKAGE}/{file.name}"] = text.replace("game.judge.harness", _PACKAGE)
        for name, text in submission.helpers.items():
            # It is saved as UTF-8, so remove any comment that names another encoding.
            files[f"{_PACKAGE}/helpers/{name}"] = _CODING.sub("", text, count=1)
        files[f"{_PACKAGE}/job.json"] = json.dumps(_job(submission))
        write_files(files, folder)
        yield 0.0  # let the window draw a frame
        python = _interpreter()
        options = ("-S", "-B", "-X", "utf8")  # no site module, no .pyc files, and UTF-8 text
        command_line = (str(python), *options, str(folder / "__main__.py"))
        readable = (folder, python, *_standard_library_folders(), *_installed_package_folders())
        return Build(Command(command_line, reads=readable), folder)

    def key_compared_by_identity(self, code: str) -> str | None:
        if re.search(r"__eq__|dataclass|(?i:namedtuple)", code):
            return None
        for name in ("Point", *re.findall(r"^\s*class (\w+):", code, re.M)):
            variables = re.findall(rf"(\w+) *= *{name}\(", code)
            instance = "|".join([rf"{name}\([^()]*\)", *variables])
            if re.search(rf"\b(if|and|or) +({instance}) +(not +)?in\b", code):
                return name
        return None

    def styles(self, code: str, problem: Problem) -> list[str]:
        """Return the types in which the code may want its arguments, the likeliest first.

        For example, "tuples-ints" passes each square as a tuple, and the grid as 0s and 1s.
        """
        squares = ["tuples", "lists", "points"]
        if "source" not in problem.arguments:
            squares = ["tuples"]  # no square is passed, so any one type will do
        elif re.search(r"\.x\b", code):  # as in source.x
            squares = ["points", "tuples", "lists"]

        grids = ["ints", "bools"]
        if problem.characters:
            grids = ["characters", "strings"]
        elif problem.name.startswith("lintcode"):
            grids = ["bools", "ints"]  # that website passes booleans
        if "numpy" in code:
            grids.append("array")
        if not problem.is_given_grid:
            grids = grids[:1]  # likewise, any one type will do
        return [f"{square}-{grid}" for grid in grids for square in squares]


def _interpreter() -> Path:
    """Return the real Python. On Windows, that of a virtual environment only launches it."""
    return Path(getattr(sys, "_base_executable", sys.executable)).resolve()


def _standard_library_folders() -> list[Path]:
    bases = {Path(sys.base_prefix), Path(sys.base_exec_prefix), _interpreter().parent.parent}
    return [base / name for base in bases for name in ("lib", sys.platlibdir)]


def _installed_package_folders() -> set[Path]:
    return {Path(np.__file__).parent.parent, Path(sysconfig.get_path("purelib"))}


def _job(submission: Submission) -> dict[str, object]:
    """Return the settings that tell the harness what to load and how to call it."""
    problem = submission.problem
    assert problem
    lines_from_def = submission.code.split("\n")[submission.line - 1 :]
    heading = "\n".join(lines_from_def[:_MAX_HEADING_LINES]).split(")")[0]  # `def f(a, b`
    classes = submission.enclosing_classes  # those around the function, outermost first
    # The harness skips a top-level statement that raises an error, such as a failing test. But if
    # that statement defines or uses this name, the error is reported.
    top_level_name = classes[0] if classes else submission.function_name
    return {
        "code": submission.code,
        "owners": classes,
        "function": submission.function_name,
        "top": top_level_name,
        "arguments": problem.arguments,  # such as ("grid", "source", "destination")
        "cells": problem.characters or (0, 1),  # the two values that a grid can hold
        "wants_path": problem.returns == "path",  # and not a number of moves
        "wants_self": bool(re.search(r"\(\s*self\b", heading)),  # even if it is in no class
        "point": _point_class(heading, submission.code),  # a square may be passed as Point(x, y)
        "python2": bool(re.search(r"\bxrange\(|\bsys\.maxint\b", submission.code)),
        "uses_pprint": "pprint" in submission.all_code,  # the harness then silences it
        "libraries": sorted(map(str, _installed_package_folders())),  # for it to import from
    }


def _point_class(heading: str, code: str) -> str:
    """Return the class that the function says its squares are, if the file defines it."""
    for name in reversed(re.findall(r":\s*[\"']?(\w+)", heading)):
        if re.search(rf"^class {name}\b|^{name} *=.*namedtuple", code, re.M):
            return str(name)
    return "Point"
