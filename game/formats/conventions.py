"""Texts that count from 1, put the column first or take 1 as open, and how they show it."""

import re
from itertools import islice

from game.board import Square
from game.formats.draft import Draft, Stated
from game.formats.points import FLAGS
from game.formats.text import Passage, quote

_LIES_AT = r"(?: ?[=:]| (?:is|lies|sits|being|located|at|in|on|the)\b){1,5} ?"


def _counts_from(digit: str, word: str) -> str:
    number = rf"(?:{digit}|{word})"
    return (
        rf"\b{number}[- ]?(?:based|index(?:ed|ing)?)\b|从 ?{digit} ?开始"
        rf"|\b(?:count(?:s|ed|ing)?|number(?:ed|ing)|index(?:ed|es|ing)?|indices|coordinates|rows"
        rf"|col(?:umn)?s)(?: are| all| both)?(?: (?:start|begin)\w{{0,4}} (?:at|from|with)| from) "
        rf"{number}\b|\b(?:top|upper)[- ]left(?: \w{{1,9}})? (?:is|=) \(?{digit}, ?{digit}\b"
        rf"|\({digit}, ?{digit}\){_LIES_AT}(?:top|upper)[- ]left"
        rf"|\b(?:counted|numbered|indexed|label?led|(?:rows|col(?:umn)?s|coordinates|indices)"
        rf" (?:run|go|range))(?: from| as)? {number}"
        r"(?: to | through | ?- ?| ?\.\.\.? ?|, ?[12], ?)\w"
    )


_FROM_ONE = re.compile(
    rf"(?<!not )(?:{_counts_from('1', 'one')})"
    r"|\b(?:start|source|src|knight)\w{0,9}\[0\] ?- ?1, ?\w{1,20}\[1\] ?- ?1\b",
    FLAGS,
)
_FROM_ZERO = re.compile(rf"(?<!not )(?:{_counts_from('0', 'zero')})", FLAGS)
# What is said to be counted: the word before "are numbered from 1".
_SUBJECT = re.compile(r"\b([a-z]{1,20})( (?:is|are))?(?: all| both| also)? \Z", FLAGS)
_SQUARES = re.compile(
    r"(?:row|col|column|rank|file|square|cell|point|endpoint|position|location|coord(?:inate)?"
    r"|grid|board|maze|matrix|array|input|number|value|pair|start|source|end|goal|destination)s?"
    r"|ind(?:ex|ic)\w*|numbering|counting|axes|[xyrcij]|they|these|both|all|everything",
    FLAGS,
)
_NOT_SQUARES = re.compile(
    r"(?:question|problem|exercise|task|example|test|case|page|lesson|week|answer|move|step|turn"
    r"|level|layer|player|student)s?",
    FLAGS,
)
_ORIGIN = r"(?:\(0, ?0\)|\borigin\b)"
_OTHER_CORNER = r"\b(?:(?:bottom|lower)[- ](?:left|right)|(?:top|upper)[- ]right)"
_NAMED = r"(?: corner| square| cell){0,2}(?: is| as| ?[=:])(?: the| at)? ?"
_OTHER_ORIGIN = re.compile(
    rf"{_ORIGIN}{_LIES_AT}{_OTHER_CORNER}|{_OTHER_CORNER}(?:{_NAMED}| corner | ){_ORIGIN}"
    rf"|\(1, ?1\){_LIES_AT}(?:bottom|lower)[- ]left|(?:bottom|lower)[- ]left{_NAMED}\(1, ?1\)"
    rf"|\brow [01]{_LIES_AT}bottom|\bbottom row{_NAMED}(?:row )?[01]\b(?![ ,]{{1,2}}\d)"
    r"|\b(?:count|number|index)\w{0,3}(?: [\w,]{1,9}){0,4}? (?:from|at) the bottom"
    r"|\b(?:y|rows)(?:[- ]axis)? (?:increase|grow|go|goe|point|count|run)s? up",
    FLAGS,
)
_LANGUAGES_FROM_ONE = {
    "MATLAB": re.compile(r"= ?\[\s{0,80}grid\s{0,5000}\];"),
    "Lua": re.compile(r"^local \w{1,40} ?=", re.MULTILINE),
}


def _axis(letter: str) -> str:
    """A variable such as y, ny, new_y, nextY, p.y or y2."""
    prefix = r"(?:\w{1,12}[._]|[a-z]|new|next|cur)?"
    return rf"(?:{prefix}{letter}|[a-z]{{1,12}}(?-i:{letter.upper()}))\d?"


def _indexed(first: str, second: str) -> str:
    step = r"(?: ?[-+][^\]\n,]{1,12}\]?)?"
    return rf"\w\[{_axis(first)}{step}(?:\]\[|, ?){_axis(second)}{step}\]"


def _listed(first: str, second: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w\[)(?<![\w.]){_axis(first)}, ?(?:int )?{_axis(second)}\b", FLAGS)


def _indexed_by_parts(first: str, second: str) -> re.Pattern[str]:
    """Such as grid[p[1]][p[0]], which takes a square apart without naming its axes."""
    return re.compile(rf"\w\[([\w.]{{1,20}})(?:{first})(?:\]\[|, ?)\1(?:{second})\]")


_PARTS = r"\[0\]|\.first|\.0", r"\[1\]|\.second|\.1"
_PARTS_IN_ORDER, _PARTS_TURNED = _indexed_by_parts(*_PARTS), _indexed_by_parts(*_PARTS[::-1])
_IS = r"(?: is| means| ?= ?|:)(?: ?the)? ?"
_X_IS_COLUMN = re.compile(rf"{_indexed('y', 'x')}|\bx{_IS}(?:col(?:umn)?|horizontal)\b", FLAGS)
_X_IS_ROW = re.compile(rf"{_indexed('x', 'y')}|\bx{_IS}row\b", FLAGS)
_X_FIRST, _Y_FIRST = _listed("x", "y"), _listed("y", "x")
_COLUMN_FIRST = re.compile(r"[\[(]col(?:umn)?, ?row[\])]|\bcolumn (?:comes )?first\b", FLAGS)
_ROW_FIRST = re.compile(r"\brow, ?col|\brow (?:comes )?first\b", FLAGS)

_MEANS = r"(?: ?[=:-] ?| (?:means|is|as|for|marks|represents) )(?:an? )?"
_ONE_IS_OPEN = re.compile(
    rf"\b1{_MEANS}(?:open|free|empty|passable|walkable)\b"
    rf"|\b0{_MEANS}(?:wall|blocked|barrier|obstacle)\b",
    FLAGS,
)
_MOST_SIGNS = 100


class _UnclearError(Exception):
    """The squares can be read in two ways."""


def convert(draft: Draft, stated: dict[str, Stated], text: Passage) -> dict[str, Square]:
    """The stated squares as (row, col) from 0. None of them, and a doubt, if that is unclear."""
    draft.one_is_open = _sign(_ONE_IS_OPEN, text)
    if not stated:
        return {}
    try:
        if other_origin := _sign(_OTHER_ORIGIN, text):
            raise _UnclearError(f"{other_origin}, but here squares count from the top left.")
        return _from_zero(draft, _row_first(draft, stated, text), stated, text)
    except _UnclearError as unclear:
        for role in stated:
            draft.doubts[role] = (
                f"{unclear} Give --source and --destination as ROW,COL counted from 0, "
                "or mark S and D in the grid."
            )
        return {}


def _sign(pattern: re.Pattern[str], text: Passage) -> str:
    found = pattern.search(text.text)
    return _quoted(found, text) if found else ""


def _counting(pattern: re.Pattern[str], text: Passage) -> tuple[str, bool]:
    """Where the text says how it counts, and whether that is surely said of the squares."""
    unsure = ""
    for found in islice(pattern.finditer(text.text), _MOST_SIGNS):
        subject = _SUBJECT.search(text.text, max(found.start() - 40, 0), found.start())
        if subject and _NOT_SQUARES.fullmatch(subject[1]):
            continue
        if not subject or not subject[2] or _SQUARES.fullmatch(subject[1]):
            return _quoted(found, text), True
        unsure = unsure or _quoted(found, text)
    return unsure, False


def _quoted(found: re.Match[str], text: Passage) -> str:
    word = re.search(r"\w*\Z", text.text[max(found.start() - 20, 0) : found.start()])
    return f"Line {text.line_at(found.start())} has {quote((word[0] if word else '') + found[0])}"


def _row_first(draft: Draft, stated: dict[str, Stated], text: Passage) -> dict[str, Square]:
    squares = {role: each.point.square for role, each in stated.items()}
    # Squares on the diagonal are the same either way.
    axes = {role: each.point.axes for role, each in stated.items() if len({*squares[role]}) > 1}
    parts_turned, x_is_column = _sign(_PARTS_TURNED, text), _sign(_X_IS_COLUMN, text)
    column_first = parts_turned or _sign(_COLUMN_FIRST, text)
    turned = {"xy"} if x_is_column else set()
    if x_is_column and _X_IS_ROW.search(text.text) and {"", "xy"} & {*axes.values()}:
        raise _UnclearError(f"{x_is_column}, but elsewhere x is the row.")
    if "" in axes.values():
        if parts_turned and _PARTS_IN_ORDER.search(text.text):
            raise _UnclearError(f"{parts_turned}, but elsewhere the row comes first.")
        if parts_turned or (column_first and not _ROW_FIRST.search(text.text)):
            turned.add("")
        elif x_is_column:
            x_first, y_first = _X_FIRST.search(text.text), _Y_FIRST.search(text.text)
            if bool(x_first) == bool(y_first):
                raise _UnclearError(f"{x_is_column}, so a square may be (x, y) or (y, x).")
            turned |= {""} if x_first else set()
        elif column_first:
            draft.notes.append(f"{column_first}, but squares were read as (row, col).")
    if roles := [role for role in axes if axes[role] in turned]:
        rows, cols = draft.barriers.shape
        if any(squares[role][1] > rows or squares[role][0] > cols for role in roles):
            raise _UnclearError(
                f"{x_is_column or column_first}, but then a square is off the board."
            )
        draft.notes.append(
            f"{x_is_column or column_first}, so the endpoints were turned into (row, col)."
        )
    return {role: (b, a) if role in roles else (a, b) for role, (a, b) in squares.items()}


def _from_zero(
    draft: Draft, squares: dict[str, Square], stated: dict[str, Stated], text: Passage
) -> dict[str, Square]:
    for language, pattern in _LANGUAGES_FROM_ONE.items():
        if pattern.search(text.text):
            raise _UnclearError(f"This looks like {language}, which counts from 1.")
    if draft.first_row_number not in (None, 0, 1):
        raise _UnclearError("The rows are numbered from the bottom, so the endpoints are unclear.")
    from_one, is_sure = _counting(_FROM_ONE, text)
    if draft.first_row_number:
        from_one, is_sure = "The grid is numbered from 1", True
    from_zero = draft.first_row_number == 0 or bool(_counting(_FROM_ZERO, text)[0])
    bare = next((each.line for each in stated.values() if each.is_bare), None)
    if not from_one and not bare:
        return squares

    rows, cols = draft.barriers.shape
    reason = from_one or f"Line {bare} has numbers with no label"
    if any(0 in square for square in squares.values()) or (from_zero and not from_one):
        joint = "but" if from_one else "and"
        draft.notes.append(f"{reason}, {joint} the endpoints were read as counted from 0.")
        return squares
    past_the_edge = any(row == rows or col == cols for row, col in squares.values())
    if not past_the_edge and (from_zero or not is_sure):
        raise _UnclearError(f"{reason}. The endpoints may be counted from 0 or from 1.")
    draft.notes.append(f"{reason}, so the endpoints were read as counted from 1.")
    return {role: (row - 1, col - 1) for role, (row, col) in squares.items()}
