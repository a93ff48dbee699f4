"""The calls in a program, and the parameters of the functions that it defines."""

import re
from dataclasses import dataclass
from itertools import islice

from game.formats.code import items_at, name_assigned
from game.formats.points import FLAGS

_CALL = re.compile(r"\b([a-z_]\w{0,60})\(", FLAGS)
_SEARCH_NAME = re.compile(r"[bd]fs|path|solve|search|knight|steps|moves|route|short|star\b", FLAGS)
_DEFINES = ("def ", "function ", "func ", "fun ", "fn ")
_TYPED_NAME = re.compile(r"(?!new |not )[\w:]+(?:<.*>|\[\w*\])*[ &*]+[a-z_][\w &*\[\]]*", FLAGS)
_PASSED = re.compile(r"(?:\w+ ?= ?|&|self\.)?(\w+)")
_MOST_CALLS = 2000


@dataclass(frozen=True)
class Call:
    """A name and a list in round brackets, which may also be the head of a function."""

    position: int
    function: str
    arguments: list[str]
    is_definition: bool

    @property
    def is_search(self) -> bool:
        return bool(_SEARCH_NAME.search(self.function))

    @property
    def parameters(self) -> list[str]:
        """A definition's names, without their types and default values."""
        names = (name_assigned(each.replace("::", " ")) for each in self.arguments)
        return [name for name in names if name != "self"]

    def without(self, variable: str) -> list[str]:
        """The arguments other than this variable."""
        return [
            each
            for each in self.arguments
            if not (passed := _PASSED.fullmatch(each)) or passed[1] != variable
        ]

    def searches(self, variable: str) -> bool:
        """Unlike `len(grid)` or `print(grid)`."""
        is_given = not self.is_definition and self.without(variable) != self.arguments
        return is_given and (self.is_search or len(self.arguments) > 2)


def calls_in(code: str) -> list[Call]:
    calls = []
    for found in islice(_CALL.finditer(code), _MOST_CALLS):
        arguments = items_at(code, found.end())
        is_typed = bool(arguments) and all(map(_TYPED_NAME.fullmatch, arguments))
        is_definition = is_typed or code.endswith(_DEFINES, 0, found.start())
        calls.append(Call(found.start(), found[1], arguments, is_definition))
    return calls
