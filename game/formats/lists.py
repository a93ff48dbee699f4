"""Nested lists, as LintCode, JSON, NumPy and most programming languages write them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from game.board import MAX_SIDE, BoardError
from game.formats.cells import EMPTY, Row, check_row_length, legend_for, read_cells
from game.formats.draft import Draft
from game.formats.lines import first_rows
from game.formats.prose import check_stated_size, parse_size, read_prose
from game.formats.text import MAX_PROSE, Passage, Text, quote

NAME = "nested lists"

_CLOSER_OF = {"[": "]", "{": "}", "(": ")", '"': '"', "'": "'"}
_OPENER = re.compile(r"[\[{(]")
_TOO_DEEP = re.compile(r"(?:[\[{]\s{0,40}){12}")
_LINE = re.compile(r"^[ \t>*]*(#|//|--|%)?.*", re.MULTILINE)
_COMMENT = r"(?<![\"'])(?:#|//)[^\n]{0,300}$|/\*(?s:.){0,300}?\*/"
# What may stand before a row's bracket: vec!, new int[], []int, intArrayOf, List.of and the like.
_MAKER = (
    r"(?:vec!|&|new \w{0,9}\[\] ?|\[\d{0,4}\]\w{1,9}|(?:std::)?vector<\w{1,9}>"
    r"|[\w.]{0,12}(?:array|list)[\w.]{0,12})?"
)
_STRING_ROW = r"""["'](?=[SKDEGH]{0,2}[01.#*X])[01.#*XSKDEGH]{3,}+["']"""
_FIRST_CELL = r"""["']?(?:[-+]?\d[\w.+]{0,30}|true|false|null|none|[^\s\[\]{}(),])["']?[\s,\]})]"""
_DECLARED_SIZE = re.compile(r"\[(\d{1,9})\] ?\[(\d{1,9})\][^\[\]\n]{0,20}\Z")
_ROW_START = re.compile(r"[\[{] ?(?:[01]|true|false)[, ]", re.IGNORECASE)
_LOOSE_ROW = re.compile(r"\s*[\[{](?: ?[01] ?,){2}[01, ]*[\]}],")
_ASSIGNMENT = re.compile(
    r"\w\[\d{1,4}(?:\]\[|, ?)\d{1,4}\] ?= ?(?:[01]|true|false)\b", re.IGNORECASE
)
# Code that would change the grid, straight after it and straight before it.
_OPERATION = re.compile(
    r"(?:, ?dtype=[\w.]{1,20})?\)? ?"
    r"(?:\* ?\w|\+ ?\[|== ?0|\.T\b|\.(?:transpose|reshape|reverse)|\[::)"
)
_OPERATOR = re.compile(
    r"(?:(?:\b1 ?- ?|~)[\w.]{1,20}\(|(?:transpose|flip\w{0,2}|rot90|logical_not|reversed|zip)"
    r"\(\*?(?:[\w.]{1,20}\()?)\Z"
)


@dataclass(frozen=True)
class _Syntax:
    """The patterns for a grid whose lines all start with one comment mark, or with none."""

    noise: re.Pattern[str]  # a comment, or the mark at the start of a line
    gap: re.Pattern[str]
    opening: re.Pattern[str]
    row: re.Pattern[str]
    pairs: re.Pattern[str]


@cache
def _syntax(mark: str) -> _Syntax:
    marks = f"{re.escape(mark)}++" if mark else ""
    # "..." starts a line in Python's shell, but on a line by itself it is NumPy's cut.
    margin = rf"\n[ \t>*]*+(?:{marks})?(?:\.\.\. (?= {{0,80}}[\[\]]))?"
    noise = rf"{margin}|{_COMMENT}"
    gap = rf"(?>(?:{noise}|[^\S\n]+){{0,60}})"
    pair = rf"{gap}[\[{{(] ?[-+]?\w{{1,9}}, ?[-+]?\w{{1,9}} ?[\]}})]{gap},?"
    patterns = (
        noise,
        gap,
        rf"(?:[\[{{]|(?<![\w)\]])\(|\((?={gap}\w)){gap}{_MAKER}[\[{{(]{gap}{_FIRST_CELL}"
        rf"|[\[{{]{gap}{_STRING_ROW}{gap},{gap}{_STRING_ROW}",
        rf"""{_MAKER}([\[{{(])([^\[\]{{}}()]*)|(["'])([^"'\n]*)""",
        rf"[\[{{(](?>(?:{pair}){{1,200}}){gap}[\]}})]",
    )
    return _Syntax(*(re.compile(each, re.IGNORECASE | re.MULTILINE) for each in patterns))


@dataclass(frozen=True)
class _Start:
    position: int
    syntax: _Syntax
    is_squares: bool  # a list of moves or a path, which can look like a board two squares wide


def read(text: Text) -> Draft | None:
    first = next(_starts(text, 0), None)
    if first is None:
        return None
    start = _first_board(text, 0) or first
    if start.is_squares and first_rows(text):
        return None  # a path or a list of moves, beside a board in another form
    rows, end, notes = _read_rows(text, start)
    draft = read_cells(rows, legend_for(rows))
    draft.notes += notes
    if start != first:
        line = text.line_at(first.position)
        draft.notes.append(f"The list of pairs on line {line} is not a board and was skipped.")

    last_line = text.line_at(end)
    if _OPERATION.match(text.plain, end):
        raise _is_code(last_line, text.plain[end : end + 80])
    before = text.plain[: start.position]
    _check_above(draft, before)
    another = _first_board(text, end)
    after = text.plain[end : another.position if another else end + MAX_PROSE + 1]
    next_board = text.line_at(another.position) if another else None
    read_prose(draft, before, Passage(after, last_line), next_board)
    draft.notes += _notes_on_skipped(Passage(before, 1), Passage(after, last_line))
    return draft


def _starts(text: Text, position: int) -> Iterator[_Start]:
    """Each place, from `position` on, where a list of lists of cells opens."""
    plain, limit = text.plain, position + MAX_PROSE
    for line in _LINE.finditer(plain, plain.rfind("\n", 0, position) + 1, limit):
        syntax = _syntax(line[1] or "")
        for opener in _OPENER.finditer(plain, max(line.start(), position), line.end()):
            at = opener.start()
            if _TOO_DEEP.match(plain, at):
                raise BoardError(
                    f"The lists on line {text.line_at(at)} are nested too deeply. "
                    "A board is one list of rows."
                )
            if syntax.opening.match(plain, at, limit):
                pairs = syntax.pairs.match(plain, at, limit)
                yield _Start(at, syntax, bool(pairs and _are_squares(pairs[0], syntax)))


def _are_squares(pairs: str, syntax: _Syntax) -> bool:
    pairs = syntax.noise.sub(" ", pairs).lower()
    return "(" in pairs or not {*re.findall(r"-?\w+", pairs)} <= {"0", "1", "true", "false", *"sd"}


def _first_board(text: Text, position: int) -> _Start | None:
    return next((start for start in _starts(text, position) if not start.is_squares), None)


class _Cursor:
    """A position in the text that knows its line."""

    def __init__(self, text: Text, start: _Start) -> None:
        self.text, self.syntax = text.plain, start.syntax
        self.position, self.line = start.position, text.line_at(start.position)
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


def _read_rows(text: Text, start: _Start) -> tuple[list[Row], int, list[str]]:
    """The rows, the position just past the grid, and any notes."""
    cursor = _Cursor(text, start)
    closer = _CLOSER_OF[text.plain[start.position]]
    cursor.move_to(start.position + 1)
    cursor.skip_gap()
    rows: list[Row] = []
    while len(rows) <= MAX_SIDE and not cursor.take(closer):
        found = start.syntax.row.match(text.plain, cursor.position)
        if not found:
            raise cursor.unexpected(f'a row or the closing "{closer}"')
        bracket, cells, quote_mark, string = found.groups()
        line, end = cursor.line, _CLOSER_OF[bracket or quote_mark]
        row = _split_row(cells, line, start.syntax) if bracket else Row(line, string)
        if (column := row.cells.find(EMPTY)) >= 0:
            raise BoardError(f"The row on line {line} has nothing in column {column}.")
        check_row_length(row)
        rows.append(row)
        cursor.move_to(found.end())
        if not cursor.take(end):
            raise cursor.unexpected(f'the "{end}" that ends row {len(rows) - 1}')
        cursor.skip_gap()
        cursor.take(",")  # NumPy prints none
        cursor.skip_gap()
    skipped = cursor.skipped_row
    notes = [f"The row in a comment on line {skipped} was left out."] if skipped else []
    return rows, cursor.position, notes


def _split_row(body: str, line: int, syntax: _Syntax) -> Row:
    if len(body) > MAX_PROSE:
        raise BoardError(f"The row on line {line} is too long: the limit is {MAX_SIDE} squares.")
    if any(mark in body for mark in "\n#/"):
        body = syntax.noise.sub(" ", body)
    if "..." in body:
        raise _cut_short(line)
    return Row.split(line, body.strip().removesuffix(","), "," if "," in body else None)


def _is_code(line: int, code: str) -> BoardError:
    return BoardError(
        f"Line {line} changes the grid with {quote(code)}. "
        "Code is never run, so write the grid out in full."
    )


def _cut_short(line: int) -> BoardError:
    return BoardError(
        f'Line {line} has "...", where NumPy leaves squares out. '
        "Print the whole board with print(grid.tolist())."
    )


def _notes_on_skipped(above: Passage, below: Passage) -> Iterator[str]:
    for passage in (above, below):
        if offset := first_rows(Text(passage.text, passage.text)):
            line = passage.first_line + offset - 1
            yield f"The rows from line {line} are outside the lists and were skipped."
    if found := _ASSIGNMENT.search(below.text):
        yield f"Line {below.line_at(found.start())} sets a square in code, which was not run."


def _check_above(draft: Draft, before: str) -> None:
    before = before.rstrip()
    last, line = before.rpartition("\n")[2], before.count("\n") + 1
    if _LOOSE_ROW.fullmatch(last):
        raise BoardError(f"Line {line} has {quote(last)} above the grid. Check the brackets.")
    if operator := _OPERATOR.search(last[-80:]):
        raise _is_code(line, operator[0])
    # C fills `int grid[8][8] = {{0}}` up with zeros, so a declared size must match too.
    declared = _DECLARED_SIZE.search(last[-80:])
    if size := (int(declared[1]), int(declared[2])) if declared else parse_size(last):
        check_stated_size(draft, size, line)
