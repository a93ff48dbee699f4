"""Find each list of lists in a text and split it into rows, in any language's brackets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from game.board import MAX_SIDE, BoardError
from game.formats.cells import Row, check_row_length
from game.formats.code import name_assigned, without_comments
from game.formats.text import MAX_PROSE, Text, quote

_CLOSER_OF = {"[": "]", "{": "}", "(": ")", '"': '"', "'": "'"}
_OPENER = re.compile(r"[\[{(]")
_TOO_DEEP = re.compile(r"(?:[\[{]\s{0,40}){12}")
_LINE = re.compile(r"^[ \t>*]*(#|//|--|%)?.*", re.MULTILINE)
_COMMENT = r"(?<![\"'])(?:#|//)[^\n]{0,300}$|/\*(?s:.){0,300}?\*/"
# What may stand before a row's bracket: vec!, new int[], []int, intArrayOf, List.of and the like.
_MAKER = (
    r"(?:vec!|&|new \w{0,9}\[\] ?|\[\d{0,4}\]\w{1,9}|(?:std::)?vector<\w{1,9}>"
    r"|[\w.]{0,12}(?:array|list)[\w.]{0,12}(?!\[))?"
)
_STRING_ROW = r"""(?:list\()?["'](?=[A-Z ]{0,40}[01.#*X])[01.#*XSKDEGHABTF ]{3,}+["']"""
_AFTER_STRING = r"""\)|\.toCharArray\(\)|\.split\((?:""|'')\)"""
_FIRST_CELL = r"""(?:["']?(?:[-+]?\w[\w.+/]{0,30}|[^\s\[\]{}(),])["']?|' '|" ")[\s,\]})]|np\."""
_ROW_START = re.compile(r"[\[{] ?(?:[01]|true|false)[, ]", re.IGNORECASE)
_IN_STATEMENT = re.compile(r"(?:[=(]|\breturn|\bin)[^=(\n]{0,20}\Z")
_SQUARE_FOLLOWS = re.compile(r",\s{0,80}(?:new )?\w{0,9}[\[({]\d{1,4}, ?\d{1,4}[\])}],")
_CALL_ON_STRING = re.compile(_AFTER_STRING)
_MOST_LISTS = 2000


class CutShortError(BoardError):
    """NumPy printed only the edges of a large grid."""


@dataclass
class NestedList:
    start: int
    line: int
    name: str  # of its variable or key, if any
    commented: bool
    in_statement: bool
    end: int = 0  # just past it, or where it stops making sense
    rows: list[Row] = field(default_factory=list)
    has_tuples: bool = False
    has_numbers: bool = False
    fault: BoardError | None = None
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Syntax:
    """The patterns for a grid whose lines all start with one comment mark, or with none."""

    noise: re.Pattern[str]  # a comment, or the mark at the start of a line
    gap: re.Pattern[str]
    opening: re.Pattern[str]
    row: re.Pattern[str]


@cache
def _syntax(mark: str) -> _Syntax:
    marks = f"{re.escape(mark)}++" if mark else ""
    # "..." starts a line in Python's shell, but on a line by itself it is NumPy's cut.
    margin = rf"\n[ \t>*]*+(?:{marks})?(?:\.\.\. (?= {{0,80}}[\[\]]))?"
    noise = rf"{margin}|{_COMMENT}"
    gap = rf"(?>(?:{noise}|[^\S\n]+){{0,60}})"
    patterns = (
        noise,
        gap,
        rf"(?:[\[{{]|(?<![\w)\]])\(|\((?={gap}\w)){gap}{_MAKER}[\[{{(]{gap}(?:{_FIRST_CELL})"
        rf"|[\[{{]{gap}{_STRING_ROW}(?:{_AFTER_STRING})?{gap},{gap}(?:list\()?[\"']",
        r"""(?:list\((?=["'][^"'\n]{3,5000}["']\)))?(?P<quote>["'])(?P<string>[^"'\n]*+)|"""
        # NumPy prints a cell as np.int64(0).
        rf"{_MAKER}(?P<bracket>[\[{{(])"
        r"(?P<cells>(?>(?:[^\[\]{}()]++|(?<=\w)\([\w.']{1,9}\))*))",
    )
    return _Syntax(*(re.compile(each, re.IGNORECASE | re.MULTILINE) for each in patterns))


def nested_lists(text: Text, position: int) -> Iterator[NestedList]:
    """Each list of lists that opens in the prose from `position` on, sound or faulty."""
    plain, offset, limit = text.plain, position, position + MAX_PROSE
    live = without_comments(plain[offset:limit])
    first_line, count = text.line_at(offset), 0
    for line in _LINE.finditer(plain, plain.rfind("\n", 0, position) + 1, limit):
        syntax = _syntax(line[1] or "")
        for opener in _OPENER.finditer(plain, max(line.start(), position), line.end()):
            at = opener.start()
            if at < position:
                continue
            if _TOO_DEEP.match(plain, at):
                raise BoardError(
                    f"The lists on line {text.line_at(at)} are nested too deeply. "
                    "A board is one list of rows."
                )
            if syntax.opening.match(plain, at, limit):
                before = plain[max(at - 160, 0) : at]
                commented = line[1] in ("--", "%") or live[at - offset] == " "
                in_statement = bool(_IN_STATEMENT.search(before))
                number = first_line + plain.count("\n", offset, at)
                found = NestedList(at, number, name_assigned(before), commented, in_statement)
                _read_list(found, _Cursor(plain, syntax, at, number))
                # A list that two squares follow is as good as one that stands alone.
                found.in_statement &= not _SQUARE_FOLLOWS.match(plain, found.end)
                yield found
                position, count = found.end, count + 1
                if position >= limit or count == _MOST_LISTS:
                    return


class _Cursor:
    """A position in the text that knows its line."""

    def __init__(self, text: str, syntax: _Syntax, position: int, line: int) -> None:
        self.text, self.syntax, self.position, self.line = text, syntax, position, line
        self.skipped_row: int | None = None  # the first line with a row in a comment

    def move_to(self, position: int) -> None:
        self.line += self.text.count("\n", self.position, position)
        self.position = position

    def take(self, wanted: str) -> bool:
        """Step over `wanted`, if it is next."""
        found = self.text.startswith(wanted, self.position)
        self.position += len(wanted) if found else 0
        return found

    def skip_gap(self) -> None:
        if gap := self.syntax.gap.match(self.text, self.position):
            if not self.skipped_row and (row := _ROW_START.search(gap[0])):
                self.skipped_row = self.line + gap[0].count("\n", 0, row.start())
            self.move_to(gap.end())

    def unexpected(self, wanted: str) -> BoardError:
        rest = self.text[self.position : self.position + 80]
        if rest.startswith("..."):
            return _cut_short(self.line)
        if not rest:
            return BoardError(f"The text ends on line {self.line}, before the lists are closed.")
        return BoardError(f"Line {self.line} has {quote(rest)} where {wanted} should be.")


def _read_list(found: NestedList, cursor: _Cursor) -> None:
    closer = _CLOSER_OF[cursor.text[found.start]]
    cursor.move_to(found.start + 1)
    cursor.skip_gap()
    try:
        while len(found.rows) <= MAX_SIDE and not cursor.take(closer):
            found.end = cursor.position
            _read_row(found, cursor, closer)
            cursor.skip_gap()
            cursor.take(",")  # NumPy prints none
            cursor.skip_gap()
        found.end = cursor.position
    except BoardError as fault:
        found.fault = fault
    if cursor.skipped_row:
        found.notes.append(f"The row in a comment on line {cursor.skipped_row} was left out.")


def _read_row(found: NestedList, cursor: _Cursor, closer: str) -> None:
    written = cursor.syntax.row.match(cursor.text, cursor.position)
    if not written:
        raise cursor.unexpected(f'a row or the closing "{closer}"')
    if written["quote"]:
        row = Row(cursor.line, written["string"])
    else:
        row = _split_row(written["cells"], cursor.line, cursor.syntax)
    found.rows.append(row)
    found.has_tuples |= written["bracket"] == "("
    found.has_numbers |= bool(written["cells"]) and any(map(str.isdigit, written["cells"][:40]))
    check_row_length(row)
    cursor.move_to(written.end())
    end = _CLOSER_OF[written["bracket"] or written["quote"]]
    if not cursor.take(end):
        raise cursor.unexpected(f'the "{end}" that ends row {len(found.rows) - 1}')
    is_converted = written["quote"] and (
        written[0][0] not in "\"'" or cursor.text.startswith(".", cursor.position)
    )
    if is_converted and (call := _CALL_ON_STRING.match(cursor.text, cursor.position)):
        cursor.move_to(call.end())


def _split_row(body: str, line: int, syntax: _Syntax) -> Row:
    if len(body) > MAX_PROSE:
        raise BoardError(f"The row on line {line} is too long: the limit is {MAX_SIDE} squares.")
    if any(mark in body for mark in "\n#/"):
        body = syntax.noise.sub(" ", body)
    if "..." in body and not body.startswith(("'", '"')):
        raise _cut_short(line)
    return Row.split(line, body.strip().removesuffix(","), "," if "," in body else None)


def _cut_short(line: int) -> BoardError:
    return CutShortError(
        f'Line {line} has "...", where NumPy leaves squares out. '
        "Print the whole board with print(grid.tolist())."
    )
