"""The words and variable names by which people mark the source and the destination."""

import re

from game.formats.draft import DESTINATION, SOURCE
from game.formats.points import FLAGS, SPACE

_SOURCE = "source|start(?:ing)?|src|begin"
_DESTINATION = "destination|dest|dst|goal|target|end(?:ing)?|finish"
# These often mean something else, so they count only where no plain label does, and get a note.
_LOOSE_SOURCE = "knight|horse|from|origin|init(?:ial)?|entr(?:y|ance)"
_LOOSE_DESTINATION = "to|exit|flag|final|tgt"
_PLACE = (
    r"(?:[_ ]?(?:point|pt|position|pos|square|cell|location|loc|node|state|coord(?:inate)?s?))?"
)
# In "start: x=2, y=1", the x is no type.
_ANNOTATION = r": ?(?![(\[]?(?:[xyrc]|row|col|column) ?=)[a-z(\[][\w ,;()\[\]<>]{0,30}(?==)"
_TYPE = rf"(?:\[2?\]|{_ANNOTATION}| \[2?\]int)?"
_LINK = r"(?:[ \t\"'*`]|is\b|at\b){0,20}"


def _label(source: str, destination: str) -> re.Pattern[str]:
    # Every repeat that a search could enter from many places has a bound, to keep the time linear.
    return re.compile(
        rf"(?P<name>(?<![a-z])(?:(?P<source>{source})|{destination}){_PLACE}"
        rf"(?=[^a-z]|\Z|(?:row|col|x|y)\b)){_TYPE}{_LINK}"
        rf"(?:(?::=|->|=>|[:=])[*\"'`]{{0,2}}{SPACE}[\"'`]?|[,;] ?\"?)?",
        FLAGS,
    )


LABEL = _label(f"{_SOURCE}|起点", f"{_DESTINATION}|终点")
LOOSE_LABEL = _label(_LOOSE_SOURCE, _LOOSE_DESTINATION)

_ROLE = (
    rf"(?:(?P<source>{_SOURCE}|{_LOOSE_SOURCE}|[sk])|{_DESTINATION}|{_LOOSE_DESTINATION}|[etgf])"
)
_AXIS = r"(?P<axis>row|col|column|[xyrcij])"
_VARIABLES = [
    re.compile(rf"(?:the_?|my_?)?{_ROLE}{_PLACE}(?:[_.]?{_AXIS})?_?\d?", FLAGS),
    re.compile(rf"{_AXIS}_?(?=\w{{3}}){_ROLE}", FLAGS),
]


def role_of(label: re.Match[str]) -> str:
    return SOURCE if label["source"] else DESTINATION


def meaning_of(variable: str) -> tuple[str, str]:
    """The role and the axis in a name such as `start`, `goal_row` or `sx`. Either may be ""."""
    for pattern in _VARIABLES:
        if found := pattern.fullmatch(variable):
            return role_of(found), found["axis"] or ""
    return "", ""
