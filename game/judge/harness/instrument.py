"""Prepares a solution for the recorder, which sees nearly everything by looking at variables.

Two things change no variable, so they are hooked: reading a square, and going through a queue
without removing its entries. A hook sits inside an expression, so it has no line of its own.
"""

import ast
from collections import defaultdict
from copy import deepcopy


def is_pure(node: ast.AST) -> bool:
    """Say whether an expression can be evaluated twice, and passed as an argument."""
    impure = ast.Call | ast.NamedExpr | ast.Yield | ast.Slice
    return not any(isinstance(each, impure) for each in ast.walk(node))


def hook(name: str, value: ast.expr, *more: ast.expr) -> ast.expr:
    """Pass a value through a method of the recorder, on the line where the value starts."""
    method = ast.Attribute(ast.Name("_recorder_", ast.Load()), name, ast.Load())
    call = ast.Call(method, [value, *map(deepcopy, more)], [])
    for node in (call, method, method.value):
        node.lineno = node.end_lineno = value.lineno
        node.col_offset = node.end_col_offset = value.col_offset
    return call


def add_hooks(tree: ast.Module) -> ast.Module:
    for node in list(ast.walk(tree)):
        match node:
            case ast.Subscript(ast.Subscript(_, row) as inner, col, ast.Load()):
                if is_pure(row) and is_pure(col) and not isinstance(col, ast.Constant):
                    inner.slice = hook("read", row, col)
            case ast.Subscript(owner, ast.Name() | ast.Tuple() as key, ast.Load()) if is_pure(node):
                node.slice = hook("index", key, owner)
            case ast.Compare(left, [ast.In() | ast.NotIn()]):
                node.left = hook("read", left)
            case ast.For(
                iter=ast.Call(ast.Name("list" | "sorted" | "tuple"), [layer])
                | ast.Subscript(layer, ast.Slice(None, None))
                | layer
            ) if is_pure(layer):
                node.iter = hook("walk", node.iter, layer)
    return tree


def changing_lines(tree: ast.Module) -> dict[int, set[str]]:
    """Return the lines that may change a value in place, each with the names that it calls."""
    lines = defaultdict(set)
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Attribute(attr="pop"), []):
                name = "pop()"  # which takes from the end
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


def loops_over_cells(node: ast.AST, outer: set[str]) -> dict[tuple[int, int], tuple[str, str]]:
    """Find the loops whose variables index a table. Each key is a loop's line and its body's
    first, and each value has the names of the row and the col."""
    found: dict[tuple[int, int], tuple[str, str]] = {}
    if isinstance(node, ast.For):
        own = {each.id for each in ast.walk(node.target) if isinstance(each, ast.Name)}
        outer = outer | own
        for each in ast.walk(node):
            match each:
                case ast.Subscript(ast.Subscript(_, ast.Name(row)), ast.Name(col)) | ast.Subscript(
                    _, ast.Tuple([ast.Name(row), ast.Name(col)])
                ) if {row, col} <= outer and {row, col} & own:
                    found.setdefault((node.lineno, node.body[0].lineno), (row, col))
    for child in ast.iter_child_nodes(node):
        found |= loops_over_cells(child, outer)
    return found
