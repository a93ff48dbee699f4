"""Turns a method's plain function into a generator, so that it can be watched and put down.

A plain function can't pause, and the window must draw while it runs. So its source is compiled
again with two additions: each statement notes its line, and each dequeue is preceded by a yield.
"""

import ast
from collections.abc import Callable, Generator, Mapping
from functools import cache
from types import CodeType

from game.methods.listing import definition_of

DEQUEUES = ("pop", "popleft")

# Lines are the bits of an integer, with the first line of the listing as the lowest.
Pausable = Callable[..., Generator[int, None, tuple[int, int]]]


def pausable(function: Callable[..., int], stand_ins: Mapping[str, object]) -> Pausable:
    """It yields the lines run since the last yield, and returns the last such and the result.

    `stand_ins` take the place of names in the function's module.
    """
    names = {**function.__globals__, **stand_ins}
    exec(_compiled(function), names)
    rewritten: Pausable = names[function.__name__]
    return rewritten


@cache
def lines_in(bits: int) -> frozenset[int]:
    return frozenset(line for line in range(bits.bit_length()) if bits >> line & 1)


@cache
def _compiled(function: Callable[..., int]) -> CodeType:
    definition = definition_of(function)
    body = _watched(definition.body, definition.body[0].lineno)
    definition.body = [*ast.parse("_lines = 0").body, *body]
    module = ast.fix_missing_locations(ast.Module([definition], type_ignores=[]))
    return compile(module, f"<{function.__name__}>", "exec")


def _watched(block: list[ast.stmt], first_line: int) -> list[ast.stmt]:
    watched: list[ast.stmt] = []
    for statement in block:
        if isinstance(statement, ast.For | ast.While | ast.If):
            statement.body = _watched(statement.body, first_line)
            statement.orelse = _watched(statement.orelse, first_line)
        elif isinstance(statement, ast.Return) and statement.value:
            statement.value = ast.Tuple(
                [ast.Name("_lines", ast.Load()), statement.value], ast.Load()
            )
        elif any(isinstance(n, ast.Attribute) and n.attr in DEQUEUES for n in ast.walk(statement)):
            watched += ast.parse("yield _lines; _lines = 0").body
        watched += [*ast.parse(f"_lines |= {1 << statement.lineno - first_line}").body, statement]
    return watched
