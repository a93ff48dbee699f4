"""Reads and changes a Python solution's syntax tree, so that `tracer.py` can follow it.

Start at `prepare`. Two things change no variable, so they are hooked: reading a square, and going
through a queue without removing its entries. A hook sits inside an expression, so it has no line
of its own.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

LOAD = ast.Load()


def prepare(tree: ast.Module, tracer: Any) -> None:
    """Tell the tracer about the code as it was written, and then add the hooks that call it."""
    tracer.changing_lines = changing_lines(tree)
    tracer.loops = loops_over_cells(tree, set())
    add_hooks(tree)
    ComprehensionsAsGenerators().visit(tree)
    ast.fix_missing_locations(tree)


class ComprehensionsAsGenerators(ast.NodeTransformer):
    """Rewrites `[x for x in row]` as `[*(x for x in row)]`, and likewise sets and dicts.

    Since Python 3.12 a comprehension runs inside its function, where each item would be traced as
    a line. A generator has a frame of its own, which the tracer skips.
    """

    def visit(self, node: ast.AST) -> ast.AST:
        match self.generic_visit(node):
            case ast.ListComp(item, loops):
                new: ast.expr = ast.List([ast.Starred(ast.GeneratorExp(item, loops), LOAD)], LOAD)
            case ast.SetComp(item, loops):
                new = ast.Set([ast.Starred(ast.GeneratorExp(item, loops), LOAD)])
            case ast.DictComp(key, ast.expr() as value, loops):
                pairs = ast.GeneratorExp(ast.Tuple([key, value], LOAD), loops)
                # The solution may have a variable named `dict`.
                dict_class = ast.Attribute(ast.Dict([], []), "__class__", LOAD)
                new = ast.Call(dict_class, [pairs], [])
            case _:
                return node
        return ast.copy_location(new, node)


def is_pure(node: ast.AST) -> bool:
    """Say whether an expression can be evaluated twice, and passed as an argument."""
    impure = ast.Call | ast.NamedExpr | ast.Yield | ast.Slice
    return not any(isinstance(each, impure) for each in ast.walk(node))


def hook(name: str, value: ast.expr, *more: ast.expr) -> ast.expr:
    """Pass a value through a method of the tracer, on the line where the value starts."""
    method = ast.Attribute(ast.Name("_tracer_", LOAD), name, LOAD)
    call = ast.Call(method, [value, *map(deepcopy, more)], [])
    call.lineno = call.end_lineno = value.lineno
    call.col_offset = call.end_col_offset = value.col_offset
    return call


def spelling_of(table: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Constant(ast.unparse(table)), table)


def add_hooks(tree: ast.Module) -> None:
    """Hook each `table[row][col]`, `table[key]`, `key in table` and `for entry in container`."""
    for node in list(ast.walk(tree)):
        match node:
            case ast.Subscript(ast.Subscript(table, row) as inner, col, ast.Load()):
                if is_pure(node) and not isinstance(col, ast.Constant):
                    inner.slice = hook("read_row", row, spelling_of(table), table, col)
            case ast.Subscript(table, ast.Name() | ast.Tuple() as key, ast.Load()) if is_pure(node):
                node.slice = hook("index", key, spelling_of(table), table)
            case ast.Compare(key, [ast.In() | ast.NotIn()], [table]):
                node.left = hook("read", key, spelling_of(table))
            case ast.For():
                container = container_looped_over(node)
                if is_pure(container):
                    node.iter = hook("walk", node.iter, container)


def container_looped_over(loop: ast.For) -> ast.expr:
    """See through a copy, such as `list(layer)` or `layer[:]`."""
    match loop.iter:
        case ast.Call(ast.Name("list" | "sorted" | "tuple"), [container]):
            return container
        case ast.Subscript(container, ast.Slice(None, None)):
            return container
    return loop.iter


def changing_lines(tree: ast.Module) -> dict[int, set[str]]:
    """Return the lines that may change a value in place, each with the names that it calls."""
    lines = defaultdict(set)
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Attribute(attr="pop"), []):
                name = "pop()"  # With no index, it takes from the end.
            case ast.Call(ast.Attribute(attr=name) | ast.Name(name)):
                pass
            case ast.Subscript(ctx=ast.Del()):
                name = "del"
            case ast.Subscript(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
                continue
            case ast.Subscript() | ast.Attribute() | ast.AugAssign() | ast.Call():
                name = ""
            case _:
                continue
        for line in range(node.lineno, (node.end_lineno or 0) + 1):
            lines[line].add(name)
    return dict(lines)


def loops_over_cells(
    node: ast.AST, loop_variables: set[str]
) -> dict[tuple[int, int], tuple[str, str]]:
    """Find the `for` loops that move over a table, so that a replay can point at the current cell.

    `loop_variables` are those of the loops around `node`. A key is the line of a `for` and the
    first line of its body: a jump from one to the other starts a round. Its value has the names of
    the variables that hold the row and the col.
    """
    found: dict[tuple[int, int], tuple[str, str]] = {}
    if isinstance(node, ast.For):
        own = {each.id for each in ast.walk(node.target) if isinstance(each, ast.Name)}
        loop_variables = loop_variables | own
        for row, col in names_used_as_squares(node):
            both_are_looped_over = row in loop_variables and col in loop_variables
            this_loop_moves_it = row in own or col in own
            if both_are_looped_over and this_loop_moves_it:
                found[node.lineno, node.body[0].lineno] = row, col
                break
    for child in ast.iter_child_nodes(node):
        found |= loops_over_cells(child, loop_variables)
    return found


def names_used_as_squares(node: ast.AST) -> Iterator[tuple[str, str]]:
    """Yield the two names in each `table[row][col]` and `table[row, col]`."""
    for each in ast.walk(node):
        match each:
            case ast.Subscript(ast.Subscript(_, ast.Name(row)), ast.Name(col)):
                yield row, col
            case ast.Subscript(_, ast.Tuple([ast.Name(row), ast.Name(col)])):
                yield row, col
