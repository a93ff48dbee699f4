"""Finds each list of lists that looks like a grid, in any language's brackets.

A row is a list of cells or a string. A line mark, such as "#" or "//", starts every line of a grid
that stands inside a comment. A fault is an error that is kept, and raised only if the list is
taken for a grid.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from game.board import MAX_SIDE, UserError
from game.formats.cells import (
    EMPTY,
    PICTURE,
    SQUARES,
    TOP_ROWS,
    FoundGrid,
    GridRow,
    check_limits,
    count_in,
    legend_for,
    split_row,
)
from game.formats.dots import rows_with_dots
from game.formats.text import MAX_PROSE_CHARACTERS, check_prose, quote

FORM = "nested lists"

_CLOSER_OF = {"[": "]", "{": "}", "(": ")", '"': '"', "'": "'"}
_MAX_LISTS = 2000
_LINE_MARK = re.compile(r"[ \t>*]*(#|//|--|%)")
_COMMENT = r"(?<![\"'])(?:#|//)[^\n]{0,300}$|/\*(?s:.){0,300}?\*/"
# What may stand before a row's bracket: vec!, new int[], []int, intArrayOf, List.of and the like.
_MAKER = (
    r"(?:vec!|new \w{0,9}\[\] ?|\[\d{0,4}\]\w{1,9}|(?:std::)?vector<\w{1,9}>"
    r"|(?:(?:int|boolean|char)?array|(?:mutable)?list)of|list\.of|arrays\.aslist)?"
)
_STRING_ROW = (
    r"""(?:list\()?["'](?=[A-Z ]{0,40}[-_01.#*@X]|[OSKDEGH ]{3})"""
    r"""[-_O01.#*@XSKDEGHABTF ]{3,}+["']"""
)
_AFTER_STRING = r"""\.toCharArray\(\)|\.split\((?:""|'')\)"""
_FIRST_CELL = r"""(?:["']?(?:[-+]?\w[\w.+/]{0,30}|[^\s\[\]{}(),])["']?|' '|" ")[\s,\]})]|np\."""
_OPENING_BRACKET = re.compile(r"[\[{(](?![\[{(]{2})")
_NAME_BEFORE = re.compile(r"(\w+)\W*\Z")
_NAME_CHARACTERS = 40  # how far before a list its variable's name is looked for
_BRACKET = r"[\[{(]"
_ROW_AS_STRING = (
    r"""(?P<call>list\((?=["'][^"'\n]{3,5000}["']\)))?(?P<quote>["'])(?P<string>[^"'\n]*+)"""
)
_CELLS = r"(?>(?:[^\[\]{}()]++|(?<=\w)\([\w.']{1,9}\))*)"  # NumPy prints one as np.int64(0)
_ROW_AS_LIST = rf"{_MAKER}(?P<bracket>{_BRACKET})(?P<cells>{_CELLS})"


class _Syntax(NamedTuple):
    """The patterns for a grid whose lines all start with one comment mark, or with none."""

    noise: re.Pattern[str]  # a comment, or the mark at the start of a line
    between_rows: re.Pattern[str]
    opening: re.Pattern[str]  # up to the first cell
    row: re.Pattern[str]  # up to its closing bracket or quote


@cache
def _syntax(line_mark: str) -> _Syntax:
    """Build the patterns for a list whose lines start with `line_mark`, such as "#" or "".

    In a pattern, `*+`, `++` and `(?>...)` never backtrack, which keeps it fast on a long text.
    """
    marks = f"(?:{re.escape(line_mark)}++)?" if line_mark else ""
    margin = r"[ \t>*]*+"  # an indent, the > of an email or the * of a comment
    shell_prompt = r"\.\.\. (?= {0,80}[\[\]])"  # the "... " of Python's shell, before a bracket
    new_line = rf"\n{margin}{marks}(?:{shell_prompt})?"
    spaces = r"[^\S\n]+"
    # A gap is what may stand between two parts of a list.
    gap = rf"(?>(?:{new_line}|{_COMMENT}|{spaces}){{0,60}})"

    # `_MAKER` is any word before a row's bracket, such as `vec!` or `new int[]`.
    opening_of_lists = rf"{_BRACKET}{gap}{_MAKER}{_BRACKET}{gap}(?:{_FIRST_CELL})"  # [[0,
    first_string = rf"{_STRING_ROW}(?:\)|{_AFTER_STRING})?"  # such as "..#".split("")
    opening_of_strings = rf"[\[{{]{gap}{first_string}{gap},{gap}(?:list\()?[\"']"  # ["..#", "

    flags = re.IGNORECASE | re.MULTILINE
    return _Syntax(
        noise=re.compile(f"{new_line}|(?P<comment>{_COMMENT})", flags),  # what to ignore
        between_rows=re.compile(f"{gap},?{gap}", flags),
        opening=re.compile(f"{opening_of_lists}|{opening_of_strings}", flags),
        row=re.compile(f"{_ROW_AS_STRING}|{_ROW_AS_LIST}", flags),
    )


def find_lists(text: str) -> Iterator[FoundGrid]:
    """Yield each list that is a grid, even a damaged one. Skip lists of moves, numbers or words."""
    position = 0
    list_count = 0
    search_end = MAX_PROSE_CHARACTERS  # look through only this much text, not counting the grids
    while bracket := _OPENING_BRACKET.search(text, position, search_end):
        start = bracket.start()
        position = bracket.end()
        line_start = text.rfind("\n", 0, start) + 1
        line_mark = _LINE_MARK.match(text, line_start)
        syntax = _syntax(line_mark[1] if line_mark else "")
        if not syntax.opening.match(text, start):  # no list of rows starts here
            continue
        list_count += 1
        if list_count > _MAX_LISTS:
            raise UserError(
                f"The text has over {_MAX_LISTS:,} lists. Remove everything except the board."
            )
        found = _ListReader(text, syntax, start).read()
        variable = _NAME_BEFORE.search(text[max(start - _NAME_CHARACTERS, 0) : start])
        if _is_grid(found, name=variable[1].lower() if variable else "grid"):
            search_end += found.end - start
            yield found
        position = max(position, found.end)


def _is_grid(found: FoundGrid, name: str) -> bool:
    """Say whether a list of lists is a grid. `name` is its variable, or "grid" if it has none."""
    top = found.rows[:TOP_ROWS]  # the first few rows are enough to tell
    if not top:
        return False
    if found.fault and len(top) == 1 and name != "grid":  # other code that only starts like a grid
        return False
    if found.width == 2 and re.search("wall|barrier|obstacles|block", name):  # (row, col) pairs
        return False
    if name in ("grid", "maze", "board") and len(top) > 1 and found.width > 2:
        return True  # trust the name, so that a wrong cell is reported and not skipped

    if any(row.first_unknown.strip().startswith("-") for row in top):  # the -1 of a list of moves
        return False
    cell_count = sum(len(row.cells) for row in top)
    known_count = count_in(top, SQUARES + "SD" + EMPTY)  # S is the source and D the destination
    return known_count > cell_count / 2


class _ListReader:
    """Reads one list of rows, up to its end or to where it stops making sense."""

    def __init__(self, text: str, syntax: _Syntax, start: int) -> None:
        self.text = text
        self.syntax = syntax
        self.position = start + 1
        self.line = text.count("\n", 0, start) + 1
        self.found = FoundGrid(FORM, start)
        self.comment_characters = 0

    def read(self) -> FoundGrid:
        """Read rows up to the list's closing bracket or its first fault, and return them."""
        found = self.found
        closer = _CLOSER_OF[self.text[found.start]]
        self._skip(self.syntax.between_rows)
        while not found.fault and not self._step_over_if_next(closer):
            found.fault = self._read_row(closer)  # it adds the row to `found.rows`
            self._skip(self.syntax.between_rows)
        found.end = self.position
        found.rows = rows_with_dots(found.rows)  # an open square such as "-" or "O" becomes "."
        if not found.fault:
            found.rows = _without_spacing(found.rows)  # the string "0 1 0" becomes "010"
            found.fault = _empty_cell_error(found.rows)
        return found

    def _read_row(self, closer: str) -> UserError | None:
        """Add the next row, and return its fault or None. `closer` ends the whole list."""
        match = self.syntax.row.match(self.text, self.position)
        if not match:
            return self._unexpected(f'a row or the closing "{closer}"')
        row = self._take_cells(match)
        self.found.rows.append(row)
        check_limits(len(self.found.rows), row)
        # NumPy prints a long row as three cells, "...", and three more.
        if row.first_unknown.strip() == "..." and len(row.cells) > 3:
            raise _cut_short(row.line)

        row_closer = _CLOSER_OF[match["bracket"] or match["quote"]]
        if not self._step_over_if_next(row_closer):
            return self._unexpected(f'the "{row_closer}" that ends row {len(self.found.rows) - 1}')
        if match["call"]:  # the row is written as list("..#")
            self._step_over_if_next(")")
        elif match["quote"]:  # a string may be followed by .split("") or the like
            self._skip(re.compile(_AFTER_STRING))
        return None

    def _take_cells(self, written: re.Match[str]) -> GridRow:
        """Step over the cells of a row, up to its closing bracket or quote, and return them."""
        line = self.line
        if written["quote"]:
            self.position = written.end()
            return GridRow(line, written["string"])
        if len(written["cells"]) > MAX_PROSE_CHARACTERS:
            raise UserError(f"The row on line {line} is too long. The limit is {MAX_SIDE} squares.")
        self.position = written.start("cells")
        cells = self._step_over(written["cells"]).strip().removesuffix(",")
        separator = "," if "," in cells else None
        return split_row(line, cells, separator)

    def _step_over_if_next(self, wanted: str) -> bool:
        if not self.text.startswith(wanted, self.position):
            return False
        self.position += len(wanted)
        return True

    def _skip(self, pattern: re.Pattern[str]) -> None:
        if found := pattern.match(self.text, self.position):
            self._step_over(found[0])

    def _step_over(self, piece: str) -> str:
        """Step over a piece of the text, keep its comments, and return it without them."""
        self.position += len(piece)
        if "#" in piece or "/" in piece:
            self._keep_comments(piece)
        elif "\n" not in piece:
            return piece
        self.line += piece.count("\n")
        return self.syntax.noise.sub(" ", piece)

    def _keep_comments(self, piece: str) -> None:
        for noise in self.syntax.noise.finditer(piece):
            if comment := noise["comment"]:
                self.comment_characters += len(comment)
                check_prose(self.comment_characters)
                line = self.line + piece.count("\n", 0, noise.start())
                self.found.comments.append((line, comment.replace("\n", " ")))

    def _unexpected(self, wanted: str) -> UserError:
        rest = self.text[self.position : self.position + 80]
        if rest.startswith("..."):
            return _cut_short(self.line)
        if not rest:
            return UserError(
                f"The text ends on line {self.line}, before the lists are closed. "
                "A closing bracket is missing."
            )
        return UserError(f"Line {self.line} has {quote(rest)} where {wanted} should be.")


def _without_spacing(rows: list[GridRow]) -> list[GridRow]:
    """Take the spaces out of rows that are written as strings such as "0 1 0"."""
    spaced = _first_with_empty_cell(rows)
    if spaced and len(spaced.cells) > 2 and not any(row.cells[1::2].strip() for row in rows):
        return [GridRow(row.line, row.cells[::2]) for row in rows]
    return rows


def _empty_cell_error(rows: list[GridRow]) -> UserError | None:
    """Return an error for an empty cell, unless spaces are a drawing's open squares."""
    holed = _first_with_empty_cell(rows)
    if holed is None:
        return None
    is_drawing = legend_for(rows) is PICTURE and not count_in(rows, "0.")
    if is_drawing:
        return None
    col = holed.cells.find(EMPTY)
    return UserError(f"The row on line {holed.line} has nothing in column {col}.")


def _first_with_empty_cell(rows: list[GridRow]) -> GridRow | None:
    return next((row for row in rows if EMPTY in row.cells), None)


def _cut_short(line: int) -> UserError:
    return UserError(
        f'Line {line} has "...", which means that NumPy left some squares out. '
        "Print the whole board with print(grid.tolist())."
    )
