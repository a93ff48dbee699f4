"""Rewrites a solution so that it tells the recorder what it does. Line numbers are kept."""

import ast

TAKES = ("pop", "popleft", "get", "get_nowait")
PUTS = ("add", "append")


def hook(name: str, near: ast.AST, *arguments: ast.expr | int) -> ast.expr:
    method = ast.Attribute(ast.Name("_recorder_", ast.Load()), name, ast.Load())
    values = [ast.Constant(each) if isinstance(each, int) else each for each in arguments]
    return ast.copy_location(ast.Call(method, values, []), near)


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def index_pairs(node: ast.AST) -> list[tuple[str, str]]:
    """The r and c of each table[r][c] or table[r, c]."""
    pairs = []
    for each in ast.walk(node):
        match each:
            case ast.Subscript(ast.Subscript(_, ast.Name(row)), ast.Name(col)):
                pairs.append((row, col))
            case ast.Subscript(_, ast.Tuple([ast.Name(row), ast.Name(col)])):
                pairs.append((row, col))
    return pairs


def mark_cells(node: ast.AST, outer: set[str]) -> None:
    """Say which cell is being worked on, in each loop over cells and each recursion over them."""
    if isinstance(node, ast.For | ast.FunctionDef):
        if isinstance(node, ast.For):
            own, known = names_in(node.target), outer | names_in(node.target)
        else:
            used = {getattr(each, "attr", None) for each in ast.walk(node)} | names_in(node)
            own = known = {each.arg for each in node.args.args} if node.name in used else set()
        pairs = [pair for pair in index_pairs(node) if set(pair) <= known and set(pair) & own]
        if pairs:
            call = hook("cell", node, *(ast.Name(name, ast.Load()) for name in pairs[0]))
            node.body.insert(0, ast.copy_location(ast.Expr(call), node))
        outer = known
    for child in ast.iter_child_nodes(node):
        mark_cells(child, outer)


class Hooks(ast.NodeTransformer):
    """Each place that may take from a queue gets a number; the recorder finds the true ones."""

    def __init__(self, tree: ast.Module) -> None:
        self.places = 0
        steps = (each.target for each in ast.walk(tree) if isinstance(each, ast.AugAssign))
        self.counters = {target.id for target in steps if isinstance(target, ast.Name)}

    def place(self) -> int:
        self.places += 1
        return self.places

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        may_be_head = isinstance(node.slice, ast.Name) and node.slice.id in self.counters
        self.generic_visit(node)
        node.value = hook("watch", node.value, node.value, self.place() if may_be_head else 0)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ops[0], ast.In | ast.NotIn):
            node.left = hook("key", node.left, node.left)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        is_named = isinstance(node.iter, ast.Name | ast.Attribute)
        self.generic_visit(node)
        if is_named:
            node.iter = hook("walk", node.iter, node.iter, self.place())
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
        if name == "heappop" and len(node.args) == 1:
            return hook("heappop", node, node.func, node.args[0], self.place())
        if isinstance(node.func, ast.Attribute) and not node.keywords:
            owner, method = node.func.value, ast.Constant(name)
            if name in TAKES:
                return hook("pop", node, owner, method, self.place(), *node.args)
            if name in PUTS and len(node.args) == 1:
                return hook("put", node, owner, method, node.args[0])
        return node


def instrument(tree: ast.Module) -> ast.Module:
    mark_cells(tree, set())
    Hooks(tree).visit(tree)
    return ast.fix_missing_locations(tree)
