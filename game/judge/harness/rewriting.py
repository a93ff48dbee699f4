"""Reads and changes the syntax tree of a student's Python code, so that `tracer.py` can follow it.

Start at `prepare`. The tracer sees only changes to variables. So it would miss the code reading a
square, or going through a queue without removing its entries. For those we add a *hook*: a call of
a tracer method that returns its first argument. A hook evaluates parts of the code twice, so they
must be *pure*, which means free of side effects.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from game.judge.harness.tracer import POP_LAST

LOAD = ast.Load()


def prepare(tree: ast.Module, tracer: Any) -> None:
    tracer.operations_by_line = operations_by_line(tree)
    tracer.table_loops = loops_over_table(tree, outer_variables=set())
    add_hooks(tree)
    ComprehensionsAsGenerators().visit(tree)
    ast.fix_missing_locations(tree)


class ComprehensionsAsGenerators(ast.NodeTransformer):
    """Rewrites `[x for x in row]` as `[*(x for x in row)]`, and likewise sets and dicts.

    Since Python 3.12 a comprehension runs inside its function, where each item would be traced as
    a line. A generator has a frame of its own, which the tracer skips.
    """

    def visit(self, node: ast.AST) -> ast.AST:
        new: ast.expr
        match self.generic_visit(node):  # This rewrites the nodes inside it first.
            case ast.ListComp(item, loops):  # It becomes [*(item for ...)].
                new = ast.List([ast.Starred(ast.GeneratorExp(item, loops), LOAD)], LOAD)
            case ast.SetComp(item, loops):  # It becomes {*(item for ...)}.
                new = ast.Set([ast.Starred(ast.GeneratorExp(item, loops), LOAD)])
            case ast.DictComp(key, ast.expr() as value, loops):  # It becomes dict(pair for ...).
                pairs = ast.GeneratorExp(ast.Tuple([key, value], LOAD), loops)
                # Write `{}.__class__`, since the code may have a variable named `dict`.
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


def source_text(table: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Constant(ast.unparse(table)), table)


def add_hooks(tree: ast.Module) -> None:
    """Add a hook wherever the code may read a square, or loop over a queue."""
    for node in list(ast.walk(tree)):  # A copy, since we change the tree as we go.
        match node:
            case ast.Subscript(ctx=ast.Load()) if is_pure(node):
                add_hook_to_subscript(node)
            case ast.Compare(left=key, ops=[ast.In() | ast.NotIn()], comparators=[table]):
                # `key in seen` becomes `read(key, "seen") in seen`.
                node.left = hook("read", key, source_text(table))
            case ast.For() if is_pure(container := container_looped_over(node)):
                # `for entry in list(layer)` becomes `for entry in loop_over(list(layer), layer)`.
                node.iter = hook("loop_over", node.iter, container)


def add_hook_to_subscript(node: ast.Subscript) -> None:
    if isinstance(node.value, ast.Subscript):
        # `grid[row][col]` becomes `grid[read_row(row, "grid", grid, col)][col]`.
        table, row, col = node.value.value, node.value.slice, node.slice
        if not isinstance(col, ast.Constant):  # `pairs[i][0]` is unlikely to be a square.
            node.value.slice = hook("read_row", row, source_text(table), table, col)
    elif isinstance(node.slice, ast.Name | ast.Tuple):
        # `table[key]` becomes `table[read_key(key, "table", table)]`.
        table, key = node.value, node.slice
        node.slice = hook("read_key", key, source_text(table), table)


def container_looped_over(loop: ast.For) -> ast.expr:
    """See through a copy, such as `list(layer)` or `layer[:]`."""
    match loop.iter:
        case ast.Call(ast.Name("list" | "sorted" | "tuple"), [container]):
            return container
        case ast.Subscript(container, ast.Slice(None, None)):
            return container
    return loop.iter


def operations_by_line(tree: ast.Module) -> dict[int, set[str]]:
    """Return the lines that may change a container, with how: {12: {"popleft"}, 15: {"del"}}."""
    operations = defaultdict(set)
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Attribute(attr="pop"), args=[]):  # stack.pop(), but not pop(0)
                operation = POP_LAST  # It has its own name, since it shows that a list is a stack.
            case ast.Call(ast.Attribute(attr=name) | ast.Name(name)):  # queue.name() or name()
                operation = name
            case ast.Subscript(ctx=ast.Del()):  # del queue[0]
                operation = "del"
            case ast.Subscript(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
                continue  # print(table[row], self.queue): these only read, and change nothing.
            case ast.Subscript() | ast.Attribute() | ast.AugAssign() | ast.Call():
                operation = "other"  # table[row] = 1, or queue += more
            case _:
                continue
        for line in range(node.lineno, (node.end_lineno or 0) + 1):  # It may span several lines.
            operations[line].add(operation)
    return dict(operations)


def loops_over_table(
    node: ast.AST, outer_variables: set[str]
) -> dict[tuple[int, int], tuple[str, str]]:
    """Find the `for` loops in `node` whose variables go through the squares of a table.

    Each item is `(line of the for, first line of its body): (row variable, col variable)`.
    `outer_variables` are the variables of the loops around `node`.
    """
    found: dict[tuple[int, int], tuple[str, str]] = {}
    loop_variables = outer_variables
    if isinstance(node, ast.For):
        its_variables = {each.id for each in ast.walk(node.target) if isinstance(each, ast.Name)}
        loop_variables = outer_variables | its_variables
        for row, col in names_used_as_squares(node):  # As in table[row][col].
            both_are_loop_variables = row in loop_variables and col in loop_variables
            this_loop_changes_one = row in its_variables or col in its_variables
            if both_are_loop_variables and this_loop_changes_one:
                found[node.lineno, node.body[0].lineno] = row, col
                break
    for child in ast.iter_child_nodes(node):
        found |= loops_over_table(child, loop_variables)
    return found


def names_used_as_squares(node: ast.AST) -> Iterator[tuple[str, str]]:
    """Yield the two names in each `table[row][col]` and `table[row, col]`."""
    for each in ast.walk(node):
        match each:
            case ast.Subscript(ast.Subscript(_, ast.Name(row)), ast.Name(col)):
                yield row, col
            case ast.Subscript(_, ast.Tuple([ast.Name(row), ast.Name(col)])):
                yield row, col
