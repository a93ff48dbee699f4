"""A method's code as the window shows it, read from the function that runs."""

import ast
import inspect
from collections.abc import Callable
from textwrap import dedent
from typing import NamedTuple


class Listing(NamedTuple):
    lines: tuple[str, ...]
    changed: frozenset[int] = frozenset()  # the lines that set a variant apart, counted from 0

    def containing(self, *fragments: str) -> frozenset[int]:
        lines = enumerate(self.lines)
        return frozenset(n for n, line in lines if any(part in line for part in fragments))


def definition_of(function: Callable[..., object]) -> ast.FunctionDef:
    """Parsed afresh, without its docstring, which could give a lesson's answer away."""
    definition = ast.parse(dedent(inspect.getsource(function))).body[0]
    assert isinstance(definition, ast.FunctionDef)
    if ast.get_docstring(definition):
        del definition.body[0]
    return definition


def listing_of(function: Callable[..., object], changed: tuple[str, ...] = ()) -> Listing:
    """The function's body. A line that holds one of the `changed` fragments is marked."""
    body = inspect.getsource(function).splitlines()[definition_of(function).body[0].lineno - 1 :]
    lines = tuple(dedent("\n".join(body)).splitlines())
    return Listing(lines, Listing(lines).containing(*changed))
