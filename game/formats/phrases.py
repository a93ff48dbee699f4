"""The patterns for the data that may stand around a grid: labels, sizes, legends and examples.

`scan.py` tries them in turn. Each is built from the smaller patterns above it.
"""

import re

from game.board import MOVE_SETS, Square
from game.formats.cells import BARRIERS, TYPE_SUFFIX

GRID_MARK = "\0"  # stands where a grid was taken out of the text


def pattern_for(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.MULTILINE | re.ASCII)


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


# Declarations, such as `vector<vector<int>> grid` and `let grid: [[u8; 3]; 2]`

_TYPE_WORD = _any_of(
    r"""const let var val final static public private constexpr auto mut new int long short byte
    bool boolean char str string float double number [iu](?:8|16|32|64|size) std vector vec array
    ndarray np numpy list tuple pair make_pair point position pos cell square coord node of arrays
    aslist arraylist integer (?:int)?arrayof (?:mutable)?listof"""
)
_TYPE = (
    rf"(?>{_TYPE_WORD}\b!?|\[(?:\d{{0,4}}|[a-z_]{{1,9}}|,)\]|[<>.&\[\]() ]|::|; ?\d+\]"
    rf"|, ?(?:\d+>|(?={_TYPE_WORD}\b))){{0,30}}"
)
_AFTER_NAME = rf"(?:\[\w{{0,9}}\]){{0,2}}[\"'*`]*(?:(?::| ){_TYPE}(?==))?"

NAME = pattern_for(
    rf"{_TYPE}'?(?P<name>[a-z_]\w{{0,30}}){_AFTER_NAME} *(?::=|[:=]|(?={GRID_MARK})) *"
    r"(?:r(?=\s*\"))?"
)
GRID = pattern_for(rf"{_TYPE}(?:(?<=\()\s+)?{GRID_MARK}(?:\s*, ?dtype=[\w.'\"]+)?")
TITLE_KEY = pattern_for(rf"{_TYPE}(?:title|name)\"? ?[:=] ?\"(?P<title>[^\"\n{GRID_MARK}]*)\"")

# Spaces, fences, comment marks, rules and the punctuation of declarations say nothing.
LAYOUT = pattern_for(
    r"^[ \t]*(?:- |%|\.\.\. |sep=.?$)|\n|[^\S\n]+|(?:```|~~~)(?:[a-z+#]{1,12}$)?|(?:\'{3}|\"{3})\\?"
    r"|//+|/\*|\*/|[-=_+|:\u2500-\u257f]{2,}|[,;{}()\]\"`#*>|│]|(?<=[\w)\]])[.。](?!\S)|and\b"
    r"|(?:legend|key):"
)

# Squares, such as `2,0`, `Point(2, 0)` and `row 2, col 0`

_AXIS = r"""(?:["']?(x|y|row|col|column|r|c)(?:["']? ?[:=] {0,9}| ))?"""
_NUMBER = rf"""{_AXIS}["']?([-+]?\d{{1,9}})(?:\.0)?{TYPE_SUFFIX}["']?"""
_PAIR = rf"{_NUMBER}(?:\s{{0,80}}[,;]\s{{0,80}}|[ \t]{{1,9}}|\s{{1,20}}(?=[a-z])){_NUMBER}"
_BRACKETED = rf"{_TYPE}[\[({{]\s{{0,80}}{_PAIR},?\s{{0,80}}[\])}}]"
_POINT = rf"(?:{_BRACKETED}|{_PAIR}(?!\w|\.\d))"
_SOURCE = "source|start(?:ing)?|src|begin|knight|from|起点"
_DESTINATION = "destination|dest|dst|goal|target|end(?:ing)?|finish|exit|flag|to|终点"
_LABEL = (
    rf"(?:the |knight[_ ]?)?(?:(?P<source>{_SOURCE})|{_DESTINATION})"
    r"(?:[_ ]?(?:point|pt|position|pos|square|cell|location|loc|node|coord(?:inate)?s?))?"
    rf"{_AFTER_NAME}(?: is| at){{0,2}}[ \t]{{0,40}}(?::=|[:=,;])?[\s*\"`]{{0,80}}"
)
LABELLED_SQUARE = rf"{_LABEL}(?P<point>{_POINT})"

ENDPOINT = pattern_for(rf"{_TYPE}'?{LABELLED_SQUARE}")
TWO_SQUARES = pattern_for(rf"(?:[\s,;#/*>%]{{0,200}}+{_BRACKETED}){{2}}")


def squares_in(text: str) -> list[Square | None]:
    """Return each pair of numbers in the text as (row, col), or None where the order is unclear.

    A number may have a label, as in "col 3, row 1". As on LintCode, x is the row and y the col.
    """
    squares: list[Square | None] = []
    for pair in re.finditer(_PAIR, text, re.IGNORECASE):
        first_label, first, second_label, second = pair.groups(default="?")  # "?" for no label
        initials = (first_label[0] + second_label[0]).lower()
        if initials in ("??", "xy", "rc"):
            squares.append((int(first), int(second)))
        elif initials in ("yx", "cr"):
            squares.append((int(second), int(first)))
        else:
            squares.append(None)
    return squares


def square_after_label(found: re.Match[str]) -> Square | None:
    """Return the square in a match of `LABELLED_SQUARE`, or None if its order is unclear."""
    return squares_in(found["point"])[-1]  # a type such as array<int, 2> may come before it


# Moves and sizes

MOVES = pattern_for(
    rf"{_TYPE}'?moves[\"'*]* ?[:=,;\t][ \"'*]*(?P<name>{'|'.join(MOVE_SETS)})(?: only)?\b'?"
)
SIZE = pattern_for(
    r"(?P<label>(?:board |grid )?size\"? ?[:=] ?[\[(]?)?(?P<rows>\d{1,12})"
    r"(?:(?P<by> ?x ?| rows,? (?:x |by )?|[,; \t]+)(?P<cols>\d{1,12})(?: col(?:umn)?s)?)?"
    r"(?=[ \t,;)\]}]*(?:$|\"))"
)
SIDE = pattern_for(
    rf"{_TYPE}(?P<name>rows|height|col(?:umn)?s|width|n|m)\"? ?[:=] ?(?P<length>\d{{1,9}})\b"
)

# Legends

OPEN_WORDS = "open|empty|free|passable|walkable"
BARRIER_WORDS = "wall|barrier|blocked|obstacle"


def legend_entry(symbols: str, meanings: str) -> str:
    """Return a pattern for "0 means open", "open: 0" and the like."""
    symbol = rf"""["'`]?(?:{symbols})["'`]?"""
    meaning = f"(?:{meanings})s?"
    return (
        rf"{symbol}(?: ?[=:-] ?| (?:means|is|for|marks|represents) | )(?:an? |the )?{meaning}"
        rf"(?: (?:cell|square|space)s?)?\b|{meaning}\"? ?[=:] ?{symbol}(?![\w.])"
    )


_OUR_ENTRIES = (
    legend_entry(r"[-0._O]|false", f"{OPEN_WORDS}|path|floor"),
    legend_entry(f"[1{BARRIERS}]|true", BARRIER_WORDS),
    legend_entry("[SK]", "source|start|knight"),
    legend_entry("[DEGH]", "destination|goal|target|end|finish|exit|flag"),
)
OUR_LEGEND = pattern_for("|".join(_OUR_ENTRIES))

# LintCode's examples

_PATH_STEP = r"(?:[\[(]\d+, ?\d+[\])](?:\s*(?:->|→|,)\s*)?)"
_EXPLAINING_WORD = _any_of(
    r"""the a one it so is are there no not can cannot can't be knight reach reached get gets goes
    from to in takes source start destination target path way route shortest possible impossible
    unreachable return answer -1 \d+.(?:moves?|steps?) 无法 不能 到达 起点 终点"""
)

HEADING = pattern_for(r"(?:(?P<input>input|输入)|example|[样示]?例) ?\d{0,2}\** ?(?::|$)")
OUTPUT = pattern_for(
    r"(?:output|expected(?: output| answer)?|answer|输出)[\"*]* ?[:=]?[\s*`#/]{0,80}"
    rf"(?:(?P<distance>-?\d{{1,12}})\b|\[?{_PATH_STEP}+)"
)
EXPLANATION = pattern_for(
    r"(?:explanation|解释)\** ?:?[\s*`#/]{0,80}"
    rf"(?:{_PATH_STEP}|{_EXPLAINING_WORD}(?![a-z'])|[ ,.。]){{0,999}}"
)
