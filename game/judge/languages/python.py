"""Reads Python, even if it is Python 2, has prose in it or is broken, and makes it ready to run."""

import ast
import json
import re
import sys
import sysconfig
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path, PurePosixPath

import numpy as np

from game.judge.languages.language import HARNESSES, Build, Language, write_files
from game.judge.languages.outline import Function, Outline, Piece, names_in
from game.judge.problems import WORDS, Problem
from game.judge.results import Reply, Submission, printable, refusal
from game.judge.running.confine import Command
from game.search.work import Work

_MAX_REPAIRS = 500
_MAX_PARSED = 4_000_000  # So many characters are parsed in all of those repairs.
_OLD_PRINT = re.compile(r"^(\s*|.*[:;]\s*)print\s+[^(=\s].*")
_STATEMENT = re.compile(
    r"(class|def)\s+\w+\s*([(:]|$)|@\w|(from\s+\S+\s+)?import\s+[\w(*]|[\w, ]+=[^=]"
    r"|(if|for|while|try|with|else|elif|except|finally)\b.*:\s*$"
)
_HEADING = re.compile(r"^[ \t]*def\s+(\w+)\s*\(([^()]*)", re.M)
_CODING = re.compile(r"^[ \t]*#.*coding[:=].*", re.M)
_IMPORT = re.compile(r"^[ \t]*(?:from +([\w.]+) +)?import +(\([^)]*|.*)", re.M)

Definition = ast.FunctionDef | ast.ClassDef


class Python(Language):
    name = "python"
    suffixes = (".py", ".pyw")
    tags = ("python", "py", "python2", "python3", "py3")
    signs = re.compile(r"\bdef \w+\(|\bself\b|\bin range\(|^import \w+$|^from \w+ import", re.M)

    def outline(self, code: str) -> Outline:
        lines, prose = code.split("\n"), list[int]()
        broken: list[tuple[int, list[str], Reply]] = []
        tree = ast.Module([], [])
        for _ in range(min(_MAX_REPAIRS, _MAX_PARSED // (len(code) + 1))):
            try:
                with warnings.catch_warnings(action="ignore"):
                    tree = ast.parse("\n".join(lines))
                break
            except SyntaxError as error:
                _repair(lines, error, prose, broken)
            except (ValueError, RecursionError, MemoryError):
                break
        for first, chunk, _ in broken:
            lines[first : first + len(chunk)] = chunk
        offsets = [0, *accumulate(len(line) + 1 for line in lines)]
        found = Outline("\n".join(lines), prose=sorted(prose), may_redefine=True)
        for node in tree.body:
            _add(found, node, offsets)
        for first, chunk, fault in broken:
            _add_broken(found, offsets[first], "\n".join(chunk), fault)
        found.pieces.sort(key=lambda piece: piece.start)
        found.functions.sort(key=lambda function: function.start)
        return found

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
            "characters": submission.judged_by.characters,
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
        # A venv's python won't do, since on Windows it only launches this one.
        python = Path(getattr(sys, "_base_executable", sys.executable)).resolve()
        bases = {Path(sys.base_prefix), Path(sys.base_exec_prefix), python.parent.parent}
        own = [base / name for base in bases for name in ("lib", sys.platlibdir)]
        command = Command(
            (str(python), "-S", "-B", "-X", "utf8", str(folder / "harness.py")),
            reads=(folder, python, *own, *libraries),
        )
        return Build(command, folder)

    def styles(self, code: str, problem: Problem) -> list[str]:
        squares, grids = ["tuples", "lists", "points"], ["ints", "bools"]
        if re.search(r"\.x\b", code):
            squares.insert(0, squares.pop())
        if problem.name.startswith("lintcode"):
            grids.reverse()
        if problem.characters:
            grids = ["characters", "strings"]
        grids = [*grids, *["array"] * ("numpy" in code)] if problem.has_grid else grids[:1]
        squares = squares if "source" in problem.arguments else squares[:1]
        return [f"{square}-{grid}" for grid in grids for square in squares]


def _point_class(heading: str, code: str) -> str:
    """Return the class that the function says its squares are, if the file defines it."""
    for name in re.findall(r":\s*[\"']?(\w+)", heading)[::-1]:
        if re.search(rf"^class {name}\b|^{name} *=.*namedtuple", code, re.M):
            return str(name)
    return "Point"


def _repair(
    lines: list[str],
    error: SyntaxError,
    prose: list[int],
    broken: list[tuple[int, list[str], Reply]],
) -> None:
    """Get past one error: mend its line, drop it as prose, or set its statement aside."""
    at = min(max(error.lineno or 1, 1), len(lines)) - 1
    if isinstance(error, IndentationError) and any("\t" in line for line in lines):
        lines[:] = [line.expandtabs(8 if isinstance(error, TabError) else 4) for line in lines]
        return
    if _OLD_PRINT.match(lines[at]):
        lines[at] = _OLD_PRINT.sub(r"\1pass", lines[at])
        return
    first = _first_statement(lines, range(at, -1, -1), -1)
    if "expected an indented block" in error.msg and first == at and at:
        first = _first_statement(lines, range(at - 1, -1, -1), at)
    end = _first_statement(lines, range(first + 1, len(lines)), len(lines))
    if first >= 0 and _STATEMENT.match(lines[first]):
        fault = refusal(printable(f"{type(error).__name__}: {error.msg}."), at + 1)
        broken.append((first, lines[first:end], fault))
        lines[first:end] = [""] * (end - first)
        return
    if first >= 0:
        lines[first] = ""
        prose.append(first + 1)
    below = ["" if line.startswith("#") else line for line in lines[first + 1 : end]]
    dedented = textwrap.dedent("\n".join(below)).split("\n") if below else []
    if first < 0 and dedented == below:
        dedented[at] = ""
    lines[first + 1 : end] = dedented


def _first_statement(lines: list[str], among: range, default: int) -> int:
    """Return the first of these indices whose line starts a top-level statement."""
    return next((at for at in among if lines[at] and lines[at][0] not in " \t#)]}"), default)


def _span(node: ast.stmt, offsets: list[int]) -> tuple[int, int]:
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    return offsets[first - 1], offsets[node.end_lineno or node.lineno] - 1


def _uses(node: ast.AST) -> frozenset[str]:
    return frozenset(
        each.id if isinstance(each, ast.Name) else each.attr
        for each in ast.walk(node)
        if isinstance(each, ast.Name | ast.Attribute) and isinstance(each.ctx, ast.Load)
    )


def _add(found: Outline, node: ast.stmt, offsets: list[int]) -> None:
    name, uses = None, _uses(node)
    if isinstance(node, Definition):
        name = node.name
    elif isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Name):
        name = None if target.id in uses else target.id
    runs = not isinstance(node, Definition)
    found.pieces.append(Piece(*_span(node, offsets), name, uses, runs=runs))
    owners = (node.name,) if isinstance(node, ast.ClassDef) else ()
    for member in node.body if isinstance(node, ast.ClassDef) else [node]:
        if isinstance(member, ast.FunctionDef) and "abstractmethod" not in _uses(member):
            found.functions.append(_function(member, owners, found.code, offsets))
    if isinstance(node, ast.ClassDef) and node.name == "Solution":
        _inherit(found, node)


def _inherit(found: Outline, heir: ast.ClassDef) -> None:
    """A judge calls Solution, whose base class may not work alone."""
    bases = {(name,) for base in heir.bases for name in _uses(base)}
    own = {member.name for member in heir.body if isinstance(member, ast.FunctionDef)}
    start = found.pieces[-1].start
    found.functions = [
        replace(each, owners=(heir.name,), start=start, end=start)
        if each.owners in bases and each.name not in own
        else each
        for each in found.functions
    ]


def _function(
    node: ast.FunctionDef, owners: tuple[str, ...], code: str, offsets: list[int]
) -> Function:
    given = [*node.args.posonlyargs, *node.args.args]
    is_static = "staticmethod" in {name for each in node.decorator_list for name in _uses(each)}
    if given and ((owners and not is_static) or given[0].arg == "self"):
        del given[0]
    names = [each.arg for each in given]
    required = names[: max(len(names) - len(node.args.defaults), 0)]
    takes_squares = len(names) >= 3 and re.match("s|fr|be|or", names[1]) and len(required) < 3
    start, end = _span(node, offsets)
    parameters = names[:3] if takes_squares else required
    returns = any(isinstance(each, ast.Return) and each.value for each in ast.walk(node))
    return Function(
        start,
        end,
        node.name,
        _uses(node),
        owners=owners,
        parameters=tuple(parameters),
        optional=len(WORDS) if node.args.vararg else len(names) - len(parameters),
        body=code[start:end],
        gives_a_number=returns or bool(re.search("shortest|minstep", node.name, re.I)),
        line=node.lineno,
    )


def _add_broken(found: Outline, start: int, code: str, fault: Reply) -> None:
    """Add just enough to tell whether it is a solution, or something that one needs."""
    named = re.match(r"(class|def)?\s*(\w*)", code)
    assert named
    end = start + len(code)
    found.pieces.append(Piece(start, end, named[2], names_in(code), refusal=fault))
    for heading in _HEADING.finditer(code):
        listed = re.sub(r"\[.*?\]+", "", heading[2]).split(",")
        given = [each.strip() for each in listed if each.strip() not in ("", "self")]
        at = start + heading.start()
        function = Function(
            at,
            end,
            heading[1],
            names_in(code[heading.end() :].split("def ")[0]),
            owners=(named[2],) if named[1] == "class" else (),
            parameters=tuple(each.split(":")[0] for each in given if "=" not in each),
            body=code,
            line=found.code.count("\n", 0, at) + 1,
        )
        found.functions.append(function)
