"""The many ways to write one square."""

import re

from game.board import Square

FLAGS = re.IGNORECASE | re.MULTILINE | re.ASCII
SPACE = r"\s{0,80}"
TYPE_SUFFIX = r"(?:_?[iu](?:8|16|32|64|size))?"  # Rust's 0u8
_NUMBER = r"[-+]?\d{1,9}"

# A point: [3, 4], new Point(3, 4), {"x": 3, "y": 4}, or with no brackets 3,4 or row 3, col 4.
_AXIS = r"""(?:["']?\.?(x|y|row|col|column|r|c)(?:["']? ?[:=] {0,9}| ))?"""
_COORDINATE = rf"""{_AXIS}["']?({_NUMBER})(?:\.0)?{TYPE_SUFFIX}["']?"""
_PAIR = rf"{_COORDINATE}(?:{SPACE}[,;]{SPACE}|[ \t]{{1,9}}){_COORDINATE}"
# Only the name of a type may stand before the bracket: randint(3, 4) and wall(3, 4) are no points.
_POINT_WORD = "point|pos|pair|tuple|coord|cell|square|array|vec|list"
_TYPE_NAME = rf"(?:int|[\w.:]{{0,12}}(?:{_POINT_WORD})[\w.<>]{{0,12}})"
_MAKER = rf"(?:new )?&?(?:\[2?\])?(?:{_TYPE_NAME}!?(?:\[2?\])? ?)?"
POINT = re.compile(
    rf"{_MAKER}[\[({{]([\[({{])?{SPACE}{_PAIR},?{SPACE}[\])}}](?(1)[\])}}])(?! ?[-+*] ?[\[(\d])"
    rf"|{_PAIR}(?![\w.]\d|\w|[ \t,;]{{1,9}}[-+\d])",
    FLAGS,
)


def parse_square(text: str) -> Square | None:
    found = POINT.fullmatch(text)
    return square_of(found) if found else None


def square_of(point: re.Match[str]) -> Square | None:
    """None if the axes are named, but not as one row and one column."""
    bracketed, bare = point.groups()[1:5], point.groups()[5:]
    first_axis, first, second_axis, second = bracketed if any(bracketed) else bare
    # LintCode's x is the row.
    axes = [axis and axis[0].lower() in "xr" for axis in (first_axis, second_axis)]
    if axes in ([None, None], [True, False]):
        return int(first), int(second)
    return (int(second), int(first)) if axes == [False, True] else None
