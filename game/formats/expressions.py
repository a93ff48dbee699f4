"""Work out numbers and squares such as `(len(grid) - 1, N - 1)`. Nothing is ever run."""

import ast
import operator
import re
from collections import defaultdict
from collections.abc import Callable

from game.formats.code import BOARD_NAME, items_at
from game.formats.points import FLAGS, POINT, POINT_WORD, Point, make_point, point_of

Value = int | Point | None

_NAME = r"[a-z_][\w.]{0,40}+"
_ASSIGNMENT = re.compile(
    rf"(?<![\w.])(?P<names>{_NAME}(?:, ?{_NAME}){{0,5}})(?:\[2?\])?"
    r"(?:(?: ?: ?[a-z][\w\[\], ]{0,30})? {0,20}:?=(?!=)|[\"']?:|(?=[({]\d))"
    rf"|#define (?P<macro>{_NAME})",
    FLAGS,
)
_TYPE_NOISE = re.compile(r"\bnew (?:int ?\[2?\])?|\bstd::|<[\w, ]{1,20}>|\(int\)|\bvec!")
_AXIS_LABEL = re.compile(r"""["']?\b(x|y|row|col|r|c)["']? ?[:=]""", FLAGS)
# With no strings, and no letter after a digit, the parser has nothing to warn about.
_ARITHMETIC = re.compile(r"(?>(?:[a-z_]\w*+|\d++(?![\w.])|[ .,+\-*/()\[\]])*)", FLAGS)
_SIZE_WORDS = ("len", "length", "size", "count")
_OPERATORS: dict[type[ast.operator], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
}
_LONGEST, _LARGEST, _DEEPEST, _MOST_ASSIGNMENTS = 120, 10**9, 6, 20


class Variables:
    """The names that a text assigns to. One that is given two different values has none."""

    def __init__(self, text: str, grid_name: str, shape: tuple[int, ...]) -> None:
        self._text, self._grid_name, self._shape = text, grid_name, shape
        self._known: dict[str, Value] = {}
        self._depth = 0
        self.assignments: dict[str, list[re.Match[str]]] = defaultdict(list)
        for found in _ASSIGNMENT.finditer(text):
            for name in _names_in(found):
                self.assignments[name].append(found)

    def value_of(self, name: str) -> Value:
        assignments = self.assignments.get(name, [])
        if name not in self._known and self._depth < _DEEPEST:
            self._known[name] = None  # in case it is defined by itself
            if len(assignments) <= _MOST_ASSIGNMENTS:
                self._depth += 1
                values = {self.evaluate(self._assigned(name, each)) for each in assignments}
                self._depth -= 1
                values.discard(None)
                self._known[name] = values.pop() if len(values) == 1 else None
        return self._known.get(name)

    def evaluate(self, code: str) -> Value:
        code = " ".join(code.split())
        if found := POINT.fullmatch(code):
            return point_of(found)
        axes = _AXIS_LABEL.findall(code)
        code = _AXIS_LABEL.sub("", _TYPE_NOISE.sub("", code)).strip()
        code = code.replace("{", "(").replace("}", ")")
        if len(code) > _LONGEST or not _ARITHMETIC.fullmatch(code):
            return None
        try:
            value = self._value(ast.parse(code, mode="eval").body)
        except (SyntaxError, ValueError, RecursionError, MemoryError, ZeroDivisionError):
            return None
        if not axes:
            return value
        return make_point(value.square, axes) if isinstance(value, Point) else None

    def _assigned(self, name: str, found: re.Match[str]) -> str:
        names, values = _names_in(found), items_at(self._text, found.end())
        # In `int a = 1, b = 2` the comma starts another assignment.
        values = values[:1] + [each for each in values[1:] if not re.search("[=:]", each)]
        if len(names) > 1 and len(names) == len(values):
            return values[names.index(name)]
        if name != names[-1]:
            return ""
        return ", ".join(values if found[0].endswith("=") else values[:1])

    def _value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(int(number)) if not isinstance(number, bool):
                return number if number < _LARGEST else None
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                a, b = self._value(left), self._value(right)
                if isinstance(a, int) and isinstance(b, int):
                    result = _OPERATORS[type(sign)](a, b)
                    return result if abs(result) < _LARGEST else None
            case ast.Tuple([first, second]) | ast.List([first, second]):
                return self._pair(first, second)
            case ast.Call(maker, [first, second]) if re.search(POINT_WORD, _dotted(maker), FLAGS):
                return self._pair(first, second)
            case ast.Call(ast.Name("len"), [sized]) | ast.Call(
                ast.Attribute(sized, "len" | "length" | "size"), []
            ):
                return self._length(sized)
            case ast.Attribute(sized, word) if word.lower() in _SIZE_WORDS:
                return self._length(sized)
            case ast.Call(ast.Attribute(_, "int32" | "int64" | "array"), [inner]):
                return self._value(inner)
            case ast.Subscript(ast.Attribute(grid, "shape"), ast.Constant(int(axis))) if axis < 2:
                return self._shape[axis] if self._is_grid(grid) else None
            case ast.Name() | ast.Attribute():
                return self.value_of(_dotted(node))
        return None

    def _pair(self, first: ast.expr, second: ast.expr) -> Point | None:
        a, b = self._value(first), self._value(second)
        return Point((a, b)) if isinstance(a, int) and isinstance(b, int) else None

    def _length(self, node: ast.expr) -> int | None:
        if isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice):
            return self._shape[1] if self._is_grid(node.value) else None
        return self._shape[0] if self._is_grid(node) else None

    def _is_grid(self, node: ast.expr) -> bool:
        name = _dotted(node)
        return bool(name) and (name == self._grid_name or bool(BOARD_NAME.search(name)))


def _names_in(assignment: re.Match[str]) -> list[str]:
    names = (assignment["names"] or assignment["macro"]).split(",")
    return [_without_self(name.strip()) for name in names]


def _dotted(node: ast.expr) -> str:
    return _without_self(ast.unparse(node)) if isinstance(node, ast.Name | ast.Attribute) else ""


def _without_self(name: str) -> str:
    return name.removeprefix("self.").removeprefix("this.")
