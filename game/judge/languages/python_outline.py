"""Outlines Python, even if it is Python 2, has prose in it or is broken.

An outline lists a file's top-level statements and its functions. Prose is text that is not code. A
broken statement is code with a syntax error. `offsets` has the index at which each line starts.
"""

import ast
import re
import textwrap
import warnings
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from game.judge.languages.outline import Function, Outline, Statement, line_at, names_in
from game.judge.problems import ARGUMENT_NAMES
from game.judge.results import Ending, Reply, printable

_MAX_ARGUMENTS = len(ARGUMENT_NAMES)  # that any problem can pass
_MAX_REPAIRS = 500
_MAX_CHARACTERS_PARSED = 4_000_000  # in all of those repairs
_OLD_PRINT = re.compile(r"^(?P<before>\s*|.*[:;]\s*)print\s+[^(=\s].*")
_STATEMENT = re.compile(
    r"(class|def)\s+\w+\s*([(:]|$)|@\w|(from\s+\S+\s+)?import\s+[\w(*]|[\w, ]+=[^=]"
    r"|(if|for|while|try|with|else|elif|except|finally)\b.*:\s*$"
)
_HEADING = re.compile(r"^[ \t]*def\s+(?P<name>\w+)\s*\((?P<parameters>[^()]*)", re.M)
_NAME_OF_A_SOURCE = re.compile("s|fr|be|or")  # source, start, from, begin, origin

Definition = ast.FunctionDef | ast.ClassDef


class _BrokenStatement(NamedTuple):
    """A top-level statement with a syntax error, which was set aside."""

    first_index: int  # of its lines, in the file
    lines: list[str]
    error: Reply


def outline_of(code: str) -> Outline:
    """Return the outline of the code, including its broken statements."""
    repairer = _SyntaxRepairer(code)
    tree = repairer.parse()
    lines = repairer.lines
    for broken in repairer.broken:
        # The statement was blanked so that the rest would parse. Put its lines back.
        lines[broken.first_index : broken.first_index + len(broken.lines)] = broken.lines
    offsets = [0, *accumulate(len(line) + 1 for line in lines)]
    prose = sorted(repairer.prose)  # line numbers
    outline = Outline("\n".join(lines), prose=prose, is_python=True, tab_error=repairer.tab_error)
    for node in tree.body:
        _add_statement(outline, node, offsets)
    for broken in repairer.broken:
        _add_broken_statement(outline, broken, start=offsets[broken.first_index])
    outline.statements.sort(key=lambda statement: statement.start)
    outline.functions.sort(key=lambda function: function.start)
    return outline


class _SyntaxRepairer:
    """Changes the lines, one syntax error at a time, until they parse."""

    def __init__(self, code: str) -> None:
        self.lines = code.split("\n")
        self.prose: list[int] = []
        self.broken: list[_BrokenStatement] = []
        self.tab_error: Reply | None = None
        self._max_repairs = min(_MAX_REPAIRS, _MAX_CHARACTERS_PARSED // (len(code) + 1))

    def parse(self) -> ast.Module:
        for _ in range(self._max_repairs):
            try:
                with warnings.catch_warnings(action="ignore"):
                    return ast.parse("\n".join(self.lines))
            except SyntaxError as error:
                self._repair(error)
            except (ValueError, RecursionError, MemoryError):
                break
        return ast.Module([], [])

    def _repair(self, error: SyntaxError) -> None:
        """Get past this error: expand tabs, drop a Python 2 print, or else blank the statement."""
        lines = self.lines
        line_number = min(max(error.lineno or 1, 1), len(lines))
        index = line_number - 1
        message = printable(f"{type(error).__name__}: {error.msg}.")
        error_for_user = Reply(Ending.UNREADABLE, message=message, line=line_number)
        if isinstance(error, TabError):
            self.tab_error = error_for_user
            self.lines = [line.expandtabs(8) for line in lines]  # as Python 2 read them
        elif isinstance(error, IndentationError) and any("\t" in line for line in lines):
            self.lines = [line.expandtabs(4) for line in lines]  # as most editors show them
        elif old_print := _OLD_PRINT.match(lines[index]):
            lines[index] = old_print["before"] + "pass"  # `if x: print x` becomes `if x: pass`
        else:
            self._blank_statement_around(index, error, error_for_user)

    def _blank_statement_around(self, index: int, error: SyntaxError, as_reply: Reply) -> None:
        """Blank the statement around a line, and remember it as broken code or as prose."""
        first, end = self._statement_around(index, error)
        looks_like_code = first >= 0 and _STATEMENT.match(self.lines[first])
        if looks_like_code:
            self.broken.append(_BrokenStatement(first, self.lines[first:end], as_reply))
            self.lines[first:end] = [""] * (end - first)
        else:
            self._drop_prose(first, end, index)

    def _statement_around(self, at: int, error: SyntaxError) -> tuple[int, int]:
        """Return the range of a top-level statement's lines. It starts at -1 above the first."""
        first = self._first_unindented(range(at, -1, -1), default=-1)
        if "expected an indented block" in error.msg and first == at:
            first = self._first_unindented(range(at - 1, -1, -1), default=at)
        end = self._first_unindented(range(first + 1, len(self.lines)), default=len(self.lines))
        return first, end

    def _first_unindented(self, among: range, default: int) -> int:
        for at in among:
            if self.lines[at] and self.lines[at][0] not in " \t#)]}":
                return at
        return default

    def _drop_prose(self, first: int, end: int, error_at: int) -> None:
        """Blank a line of prose. What is indented below it may be code, so move that left."""
        if first >= 0:
            self.lines[first] = ""
            self.prose.append(first + 1)
        below = ["" if line.startswith("#") else line for line in self.lines[first + 1 : end]]
        if not below:
            return
        dedented = textwrap.dedent("\n".join(below)).split("\n")
        if first < 0 and dedented == below:  # nothing has changed, so drop the line itself
            dedented[error_at] = ""
        self.lines[first + 1 : end] = dedented


def _start_and_end(node: ast.stmt, offsets: list[int]) -> tuple[int, int]:
    first_line = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    last_line = node.end_lineno or node.lineno
    return offsets[first_line - 1], offsets[last_line] - 1


def _names_used_in(node: ast.AST) -> frozenset[str]:
    return frozenset(
        each.id if isinstance(each, ast.Name) else each.attr
        for each in ast.walk(node)
        if isinstance(each, ast.Name | ast.Attribute) and isinstance(each.ctx, ast.Load)
    )


def _name_defined_by(node: ast.stmt) -> str | None:
    if isinstance(node, Definition):
        return node.name
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
        name = node.targets[0].id
        return None if name in _names_used_in(node) else name  # x = x + 1 only changes it
    return None


def _add_statement(outline: Outline, node: ast.stmt, offsets: list[int]) -> None:
    """Add a top-level statement to the outline, with the function or methods that it defines."""
    start, end = _start_and_end(node, offsets)
    is_instruction = not isinstance(node, Definition)  # such as a call or an assignment
    name = _name_defined_by(node)
    statement = Statement(start, end, name, _names_used_in(node), is_instruction=is_instruction)
    outline.statements.append(statement)
    if isinstance(node, ast.FunctionDef):
        _add_function(outline, node, offsets, class_names=())
    elif isinstance(node, ast.ClassDef):
        for member in node.body:
            if isinstance(member, ast.FunctionDef):
                _add_function(outline, member, offsets, class_names=(node.name,))
        if node.name == "Solution":  # online judges call this class, even for an inherited method
            _add_inherited_methods(outline, node, start)


def _add_inherited_methods(outline: Outline, heir: ast.ClassDef, start: int) -> None:
    bases = {(name,) for base in heir.bases for name in _names_used_in(base)}
    own = {member.name for member in heir.body if isinstance(member, ast.FunctionDef)}
    for index, function in enumerate(outline.functions):
        if function.class_names in bases and function.name not in own:
            moved = replace(function, class_names=(heir.name,), start=start, end=start)
            outline.functions[index] = moved


def _add_function(
    outline: Outline, node: ast.FunctionDef, offsets: list[int], class_names: tuple[str, ...]
) -> None:
    """Add a function to the outline, unless it is abstract. `class_names` enclose it."""
    if "abstractmethod" in _names_used_in(node):  # those names include its decorators
        return
    names = _parameters_after_self(node, is_method=bool(class_names))
    required_count = _count_required_arguments(names, default_count=len(node.args.defaults))
    takes_star_args = node.args.vararg is not None
    optional_count = _MAX_ARGUMENTS if takes_star_args else len(names) - required_count
    start, end = _start_and_end(node, offsets)
    function = Function(
        start,
        end,
        node.name,
        used_names=_names_used_in(node),
        class_names=class_names,
        parameters=tuple(names[:required_count]),
        optional_count=optional_count,
        body=outline.code[start:end],
        may_give_the_answer=_seems_to_return_a_value(node),
        line=node.lineno,
    )
    outline.functions.append(function)


def _count_required_arguments(names: list[str], default_count: int) -> int:
    """Return how many arguments to pass. Pass all three to `f(grid, source=None, end=None)`."""
    takes_endpoints = len(names) >= 3 and _NAME_OF_A_SOURCE.match(names[1])
    return max(len(names) - default_count, 3 if takes_endpoints else 0)


def _seems_to_return_a_value(node: ast.FunctionDef) -> bool:
    if re.search("shortest|minstep", node.name, re.IGNORECASE):  # even if it forgets to return
        return True
    return any(isinstance(each, ast.Return) and each.value for each in ast.walk(node))


def _parameters_after_self(node: ast.FunctionDef, is_method: bool) -> list[str]:
    names = [each.arg for each in (*node.args.posonlyargs, *node.args.args)]
    is_static = any("staticmethod" in _names_used_in(each) for each in node.decorator_list)
    if (is_method and not is_static) or names[:1] == ["self"]:
        return names[1:]
    return names


def _add_broken_statement(outline: Outline, broken: _BrokenStatement, start: int) -> None:
    """Add a statement with a syntax error, and each function in it, to the outline.

    Its text starts at the offset `start`. It can't be parsed, so it is read with regular
    expressions, just well enough to tell whether it is a solution or something that one needs.
    """
    text = "\n".join(broken.lines)
    first_words = re.match(r"(?P<keyword>class|def)?\s*(?P<name>\w*)", text)
    assert first_words
    end = start + len(text)
    outline.statements.append(
        Statement(start, end, first_words["name"], names_in(text), syntax_error=broken.error)
    )
    for heading in _HEADING.finditer(text):  # each `def name(parameters`
        without_subscripts = re.sub(r"\[.*?\]+", "", heading["parameters"])  # of type hints
        listed = [each.strip() for each in without_subscripts.split(",")]
        required = [each for each in listed if each not in ("", "self") and "=" not in each]
        up_to_next_def = text[heading.end() :].split("def ")[0]
        function = Function(
            start + heading.start(),
            end,
            heading["name"],
            used_names=names_in(up_to_next_def),
            class_names=(first_words["name"],) if first_words["keyword"] == "class" else (),
            parameters=tuple(each.split(":")[0] for each in required),
            body=text,  # without a parse, we can't be sure where the function ends
            line=line_at(outline.code, start + heading.start()),
        )
        outline.functions.append(function)
