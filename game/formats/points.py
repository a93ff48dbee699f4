"""The many ways to write one square."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from game.board import Square

FLAGS = re.IGNORECASE | re.MULTILINE | re.ASCII
SPACE = r"\s{0,80}"
TYPE_SUFFIX = r"(?:_?[iu](?:8|16|32|64|size))?"  # Rust's 0u8
PLAIN_PAIR = r"[\[({] ?\d{1,4}, ?\d{1,4} ?[\])}]"  # (3, 4) in any brackets
_NUMBER = r"[-+]?\d{1,9}"

# A point: [3, 4], new Point(3, 4), {"x": 3, "y": 4}, or with no brackets 3,4 or row 3, col 4.
_AXIS = r"""(?:["']?\.?(x|y|row|col|column|r|c)(?:["']? ?[:=] {0,9}| ))?"""
_COORDINATE = rf"""{_AXIS}["']?({_NUMBER})(?:\.0)?{TYPE_SUFFIX}["']?"""
_PAIR = rf"{_COORDINATE}(?:{SPACE}[,;]{SPACE}|[ \t]{{1,9}}|\s{{1,20}}(?=[a-z])){_COORDINATE}"
# Only the name of a type may stand before the bracket: randint(3, 4) and wall(3, 4) are no points.
POINT_WORD = "point|pos|pair|tuple|coord|cell|square|node|loc|array|vec|list"
_TYPE_NAME = rf"(?:int|[\w.:]{{0,12}}(?:{POINT_WORD})[\w.<>]{{0,12}})"
_MAKER = rf"(?:new )?&?(?:\[2?\])?(?:{_TYPE_NAME}!?(?:\[2?\])? ?)?"
POINT = re.compile(
    rf"{_MAKER}[\[({{]([\[({{])?{SPACE}{_PAIR},?{SPACE}[\])}}](?(1)[\])}}])(?! ?[-+*] ?[\[(\d])"
    rf"|{_PAIR}(?![\w.]\d|\w|[ \t,;]{{1,9}}[-+\d])",
    FLAGS,
)


class Point(NamedTuple):
    """A square as written, before the text's own conventions are taken into account."""

    square: Square  # x first, since LintCode's x is the row
    axes: str = ""  # "xy" or "rc" if they were named


def parse_square(text: str) -> Square | None:
    found = POINT.fullmatch(text)
    point = point_of(found) if found else None
    return point.square if point else None


def point_of(found: re.Match[str]) -> Point | None:
    bracketed, bare = found.groups()[1:5], found.groups()[5:]
    first_axis, first, second_axis, second = bracketed if any(bracketed) else bare
    return make_point((int(first), int(second)), [first_axis or "", second_axis or ""])


def make_point(numbers: tuple[int, int], axes: Sequence[str]) -> Point | None:
    """None if the axes are named, but not as one row and one column."""
    letters = "".join(axis[0].lower() for axis in axes if axis)
    if not letters:
        return Point(numbers)
    is_row = [letter in "xri" for letter in letters]
    if sorted(is_row) != [False, True]:
        return None
    square = numbers if is_row[0] else (numbers[1], numbers[0])
    return Point(square, "xy" if "x" in letters else "rc")
