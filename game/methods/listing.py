"""Reads a method's source: the code that the window shows, and the comment beside each line.

A comment gives the line's roles in brackets, if it has any, and then its caption:

    square = queue.popleft()    # [current] {current} is dequeued.
    if square == destination:   # {current} is the destination! | {current} is not the destination.

An `if` or a loop has two captions. The first is for when its body runs next. A name in braces is
not a variable of the code, but a fact that the window knows: `runs/captions.py` explains them.
"""

import ast
import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from string import Formatter
from textwrap import dedent

_COMMENT = re.compile(r"(?:\[(?P<roles>.*?)\] )?(?P<captions>.*)")
_BRANCHING = "if ", "elif ", "while ", "for "

# The facts that a caption may name, each with what is written where the window doesn't know it.
FACTS = {
    "source": "the source",
    "source_estimate": "?",
    "current": "the current square",
    "distance": "?",
    "cost": "?",
    "new_distance": "?",
    "neighbour": "a neighbour",
    "neighbour_distance": "?",
    "estimate": "?",
    "old_distance": "?",
    "layer_progress": "",
    "next_side": "?",
    "next_row": "?",
    "next_col": "?",
    "path_end": "the last square",
    "child": "the square before",
}


class Role(StrEnum):
    """What a line does, where the window needs to know."""

    CURRENT = auto()  # picks the next current square, which starts a step
    NEIGHBOUR = auto()  # is the loop over that square's neighbours
    MARK = auto()  # marks the neighbour as visited
    DISTANCE = auto()  # sets a distance: the neighbour's, or in a DP the current square's
    PARENT = auto()  # sets the neighbour's parent
    ENQUEUE = auto()  # adds the neighbour to the queue or the stack
    WALK = auto()  # adds a square to the path after the search, which starts a step
    CHANGED = auto()  # differs from the method that this one is a variant of


@dataclass(frozen=True)
class Listing:
    """A function's body. Each tuple has an item for each line, and lines count from 0."""

    lines: tuple[str, ...]  # without their comments
    roles: tuple[frozenset[Role], ...]
    captions: tuple[tuple[str, ...], ...]

    def lines_with(self, role: Role) -> list[int]:
        return [number for number, roles in enumerate(self.roles) if role in roles]

    @property
    def changed(self) -> list[int]:
        return self.lines_with(Role.CHANGED)

    @property
    def main_loop_end(self) -> int:
        """The number of the first line after the search's own loop."""
        start = min(self.lines_with(Role.CURRENT), default=0)
        later = range(start + 1, len(self.lines))
        return next((n for n in later if not self.lines[n].startswith(" ")), len(self.lines))

    def part(self, numbers: range) -> "Listing":
        """Return only these lines, numbered from 0 again."""
        kept = slice(numbers.start, numbers.stop)
        return Listing(self.lines[kept], self.roles[kept], self.captions[kept])

    def caption(self, number: int, enters_body: bool, facts: Mapping[str, object]) -> str:
        """Say what this line has just done."""
        captions = self.captions[number]
        template = captions[0] if enters_body else captions[-1]
        return template.format_map({**FACTS, **facts})


def listing_of(function: Callable[..., object]) -> Listing:
    """Split each line of a function's body into its code, its roles and its captions.

    Raise ValueError if a comment is malformed, or if no line has the role [current].
    """
    first_line = definition_of(function).body[0].lineno  # line numbers count from 1
    body = inspect.getsource(function).splitlines()[first_line - 1 :]
    lines = []
    roles = []
    captions = []
    for line in dedent("\n".join(body)).splitlines():
        code, _, comment = line.partition("# ")
        parts = _COMMENT.fullmatch(comment)
        assert parts is not None  # any text matches
        role_names = parts["roles"].split(", ") if parts["roles"] else []
        line_captions = tuple(parts["captions"].split(" | "))
        lines.append(code.rstrip())
        roles.append(frozenset(map(Role, role_names)))
        captions.append(line_captions)
        if fault := _fault_in(code.strip(), line_captions):
            raise ValueError(f"In {function.__name__}, the comment on `{code.strip()}` {fault}")
    listing = Listing(tuple(lines), tuple(roles), tuple(captions))
    if not listing.lines_with(Role.CURRENT):
        raise ValueError(
            f"In {function.__name__}, write [current] in the comment on the line that dequeues a "
            "square."
        )
    return listing


def _fault_in(code: str, captions: tuple[str, ...]) -> str:
    """Say what is wrong with a line's captions, or return "" if nothing is."""
    if code.startswith(_BRANCHING) and len(captions) != 2:
        return (
            'needs two captions, separated by " | ". '
            "The first is shown when the body runs, and the second when it does not."
        )
    for _, name, _, _ in Formatter().parse(" ".join(captions)):
        if name is not None and name not in FACTS:
            return f"names {{{name}}}, which is not one of {', '.join(FACTS)}."
    return ""


def definition_of(function: Callable[..., object]) -> ast.FunctionDef:
    """Parse a function afresh, without its docstring, which could give a lesson's answer away."""
    definition = ast.parse(dedent(inspect.getsource(function))).body[0]
    assert isinstance(definition, ast.FunctionDef)
    if ast.get_docstring(definition):
        del definition.body[0]
    return definition
