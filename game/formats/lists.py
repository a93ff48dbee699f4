"""Nested lists, as LintCode, JSON, NumPy and most programming languages write them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from game.board import MAX_SIDE, Board, BoardError
from game.formats.cells import EMPTY, Row, draw, legend_for, read_cells, split_cells
from game.formats.draft import Draft
from game.formats.lines import first_rows
from game.formats.prose import Passage, check_stated_size, parse_size, read_prose
from game.formats.text import MAX_PROSE, Text, quote

NAME = "nested lists"

_CLOSER_OF = {"[": "]", "{": "}", "(": ")"}
_OPENER = re.compile(r"[\[{(]")
_TOO_DEEP = re.compile(r"(?:[\[{]\s{0,40}){12}")
_LINE = re.compile(r"^[ \t>*]*(#|//|--|%)?.*", re.MULTILINE)
_COMMENT = r"(?<![\"'])(?:#|//)[^\n]{0,300}$|/\*(?s:.){0,300}?\*/"
# What may stand before a row's bracket: vec!, new int[], []int, intArrayOf, List.of and the like.
_MAKER = r"(?:vec!|&|new \w{0,9}\[\] ?|\[\d{0,4}\]\w{1,9}|[\w.]{0,12}(?:array|list)[\w.]{0,12})?"
_FIRST_CELL = r"""["']?(?:[-+]?\d[\d.e+]{0,30}|true|false|null|none|[^\s\[\]{}(),])["']?[\s,\]})]"""
_DECLARED_SIZE = re.compile(r"\[(\d{1,9})\] ?\[(\d{1,9})\][^\[\]\n]{0,20}\Z")
_ROW_START = re.compile(r"[\[{] ?(?:[01]|true|false)[, ]", re.IGNORECASE)
_LOOSE_ROW = re.compile(r"\s*[\[{](?: ?[01] ?,){2}[01, ]*[\]}],")
_ASSIGNMENT = re.compile(
    r"\w\[\d{1,4}(?:\]\[|, ?)\d{1,4}\] ?= ?(?:[01]|true|false)\b", re.IGNORECASE
)
_OPERATION = re.compile(r"\)? ?(?:\* ?\w|\+ ?\[|\.T\b|\.transpose|\.reshape|\[::)")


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
        rf"(?:[\[{{]|(?<![\w)\]])\(|\((?={gap}\w)){gap}{_MAKER}[\[{{(]{gap}{_FIRST_CELL}",
        rf"{_MAKER}([\[{{(])([^\[\]{{}}()]*)",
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
        raise BoardError(
            f"Line {last_line} goes on with {quote(text.plain[end : end + 80])}. "
            "Code is never run, so write the grid out in full."
        )
    before = text.plain[: start.position]
    _check_above(draft, before)
    another = _first_board(text, end)
    after = text.plain[end : another.position if another else end + MAX_PROSE + 1]
    next_board = text.line_at(another.position) if another else None
    read_prose(draft, before, Passage(after, last_line), next_board)
    draft.notes += _notes_on_skipped(Passage(before, 1), Passage(after, last_line))
    return draft


def write_lintcode(board: Board) -> str:
    grid = ",\n ".join(f"[{','.join(row)}]" for row in draw(board.barriers, "0", "1"))
    source, destination = (f"[{row}, {col}]" for row, col in (board.source, board.destination))
    return f"[{grid}]\nsource = {source} destination = {destination}\nmoves = {board.moves.name}\n"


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
        rows.append(_split_row(found[2], cursor.line, start.syntax))
        cursor.move_to(found.end())
        if not cursor.take(_CLOSER_OF[found[1]]):
            raise cursor.unexpected(f'the "{_CLOSER_OF[found[1]]}" that ends row {len(rows) - 1}')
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
    row = Row.of(line, split_cells(body.rstrip().removesuffix(","), "," if "," in body else None))
    if EMPTY in row.cells:
        raise BoardError(f"The row on line {line} has nothing in column {row.cells.index(EMPTY)}.")
    return row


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
    # C fills `int grid[8][8] = {{0}}` up with zeros, so a declared size must match too.
    declared = _DECLARED_SIZE.search(last[-80:])
    if size := (int(declared[1]), int(declared[2])) if declared else parse_size(last):
        check_stated_size(draft, size, line)
