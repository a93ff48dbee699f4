"""Python, run by the interpreter that runs Knight Path."""

import json
import re
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import numpy as np

from game.judge.languages import python_outline
from game.judge.languages.language import HARNESSES, Build, Language, write_files
from game.judge.outline import Outline
from game.judge.problems import Problem
from game.judge.results import Submission
from game.judge.running.confine import Command
from game.search.work import Work

_CODING = re.compile(r"^[ \t]*#.*coding[:=].*", re.M)
_IMPORT = re.compile(r"^[ \t]*(?:from +([\w.]+) +)?import +(\([^)]*|.*)", re.M)


class Python(Language):
    name = "python"
    suffixes = (".py", ".pyw")
    tags = ("python", "py", "python2", "python3", "py3")
    signs = re.compile(r"\bdef \w+\(|\bself\b|\bin range\(|^import \w+$|^from \w+ import", re.M)

    def outline(self, code: str) -> Outline:
        return python_outline.outline(code)

    def helper_names(self, code: str, folder: PurePosixPath) -> Iterator[PurePosixPath]:
        for package, listed in _IMPORT.findall(code):
            for name in ("", *re.findall(r"(?:^|[,(])\s*([\w.]+)", listed)):
                path = folder if package.startswith(".") else PurePosixPath()
                for part in filter(None, f"{package}.{name}".split(".")):
                    path /= part
                    yield from (path.with_suffix(".py"), path / "__init__.py")

    def build(self, submission: Submission, folder: Path) -> Work[Build]:
        assert submission.judged_by
        heading = "\n".join(submission.code.split("\n")[submission.line - 1 :][:8]).split(")")[0]
        # The packages beside NumPy are the user's to import, whatever kind of install this is.
        libraries = {Path(np.__file__).parent.parent, Path(sysconfig.get_path("purelib"))}
        job = {
            "code": submission.code,
            "owners": submission.owners,
            "function": submission.function,
            "top": (*submission.owners, submission.function)[0],
            "arguments": submission.judged_by.arguments,
            "wants_path": submission.judged_by.returns == "path",
            "wants_self": bool(re.search(r"\(\s*self\b", heading)),
            "point": _point_class(heading, submission.code),
            "python2": bool(re.search(r"\bxrange\(|\bsys\.maxint\b", submission.code)),
            "libraries": sorted(map(str, libraries)),
        }
        files = {file.name: file.read_text("utf-8") for file in HARNESSES.glob("[a-z]*.py")}
        for name, text in submission.helpers.items():
            files[f"helpers/{name}"] = _CODING.sub("", text, 1)  # It is now in UTF-8.
        write_files({**files, "job.json": json.dumps(job)}, folder)
        yield 0.0
        # Not a venv's python, which on Windows is only a launcher for this one.
        python = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
        bases = {Path(sys.base_prefix), Path(sys.base_exec_prefix), python.parent.parent}
        own = [base / name for base in bases for name in ("lib", sys.platlibdir)]
        command = Command(
            (str(python), "-S", "-B", "-X", "utf8", str(folder / "harness.py")),
            reads=(folder, python, *own, *libraries),
        )
        return Build(command, folder)

    def styles(self, code: str, problem: Problem) -> list[str]:
        squares = ["tuples", "lists", "points"]
        if re.search(r"\.x\b", code):
            squares.insert(0, squares.pop())
        grids = ["bools", "ints", *["array"] * ("numpy" in code)]
        if not problem.name.startswith("lintcode"):
            grids[:2] = "ints", "bools"
        if not problem.has_grid:
            del grids[1:]
        if "source" not in problem.arguments:
            del squares[1:]
        return [f"{square}-{grid}" for grid in grids for square in squares]


def _point_class(heading: str, code: str) -> str:
    """Return the class that the function says its squares are, if the file defines it."""
    for name in re.findall(r":\s*[\"']?(\w+)", heading)[::-1]:
        if re.search(rf"^class {name}\b|^{name} *=.*namedtuple", code, re.M):
            return str(name)
    return "Point"
