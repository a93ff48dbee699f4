"""Finds each list of lists that looks like a grid, in any language's brackets.

A row is a list of cells or a string. In the patterns, `*+`, `++` and `(?>...)` never backtrack,
which keeps them fast on a long text.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from game.board import MAX_SIDE, UserError
from game.formats.cells import (
    EMPTY_CELL,
    MAP_LEGEND,
    SQUARE_SYMBOLS,
    TOP_ROWS,
    FoundGrid,
    GridRow,
    check_size_limits,
    count_in_rows,
    legend_for,
    split_row,
)
from game.formats.dots import rows_with_dots
from game.formats.text import MAX_PROSE_CHARACTERS, check_prose_length, quote

FORM = "nested lists"

_CLOSER_OF = {"[": "]", "{": "}", "(": ")", '"': '"', "'": "'"}
_MAX_LISTS = 2000
_NUMPY_EDGE_CELLS = 3  # NumPy prints this many cells on each side of its "..."
_FLAGS = re.IGNORECASE | re.MULTILINE
_COMMENT_MARK = re.compile(r"[ \t>*]*(#|//|--|%)")
_COMMENT = r"(?<![\"'])(?:#|//)[^\n]{0,300}$|/\*(?s:.){0,300}?\*/"
# What may stand before a row's bracket: vec!, new int[], []int, intArrayOf, List.of and the like.
_ROW_PREFIX = (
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
_ROW_AS_LIST = rf"{_ROW_PREFIX}(?P<bracket>{_BRACKET})(?P<cells>{_CELLS})"
_ROW = re.compile(f"{_ROW_AS_STRING}|{_ROW_AS_LIST}", _FLAGS)  # up to its closing bracket or quote
# The parts with which a grid starts: `[ [ 0,` or `[ "..#" , "`.
_START_OF_LISTS = (_BRACKET, _ROW_PREFIX + _BRACKET, f"(?:{_FIRST_CELL})")
_START_OF_STRINGS = (r"[\[{]", rf"{_STRING_ROW}(?:\)|{_AFTER_STRING})?", ",", r"(?:list\()?[\"']")
_MARGIN = r"[ \t>*]*+"  # an indent, the > of an email or the * of a comment
_SHELL_PROMPT = r"\.\.\. (?= {0,80}[\[\]])"  # the "... " of Python's shell, before a bracket
_SPACES = r"[^\S\n]+"


class _Patterns(NamedTuple):
    comment_or_line_break: re.Pattern[str]
    between_rows: re.Pattern[str]
    start_of_grid: re.Pattern[str]


@cache
def _patterns_for(comment_mark: str) -> _Patterns:
    """Return the patterns for a grid whose lines all start with this mark, such as "#" or ""."""
    marks = f"(?:{re.escape(comment_mark)}++)?" if comment_mark else ""
    line_break = rf"\n{_MARGIN}{marks}(?:{_SHELL_PROMPT})?"  # with the start of the next line
    # Up to 60 line breaks, comments or runs of spaces may stand between two parts of a list.
    gap = f"(?>(?:{line_break}|{_COMMENT}|{_SPACES})" + "{0,60})"
    start_of_grid = gap.join(_START_OF_LISTS) + "|" + gap.join(_START_OF_STRINGS)
    return _Patterns(
        comment_or_line_break=re.compile(f"{line_break}|(?P<comment>{_COMMENT})", _FLAGS),
        between_rows=re.compile(f"{gap},?{gap}", _FLAGS),
        start_of_grid=re.compile(start_of_grid, _FLAGS),
    )


def find_lists(text: str) -> Iterator[FoundGrid]:
    """Yield each list that is a grid, even a damaged one. Skip lists of moves, numbers or words."""
    position = 0
    list_count = 0
    search_end = MAX_PROSE_CHARACTERS  # the search gives up after this much text outside grids
    while bracket := _OPENING_BRACKET.search(text, position, search_end):
        start = bracket.start()
        position = bracket.end()
        patterns = _patterns_for(_comment_mark_of_line(text, start))  # a grid may be commented out
        if not patterns.start_of_grid.match(text, start):
            continue
        list_count += 1
        if list_count > _MAX_LISTS:
            raise UserError(
                f"The text has over {_MAX_LISTS:,} lists. Remove everything except the board."
            )
        found = _ListReader(text, patterns, start).read()
        if _is_grid(found, _variable_name_before(text, start)):  # a name like `walls` is a hint
            search_end += found.end - found.start  # a grid does not count towards that limit
            yield found
        position = max(position, found.end)  # don't look at the rows inside this list again


def _comment_mark_of_line(text: str, position: int) -> str:
    mark = _COMMENT_MARK.match(text, text.rfind("\n", 0, position) + 1)
    return mark[1] if mark else ""


def _variable_name_before(text: str, position: int) -> str:
    name = _NAME_BEFORE.search(text[max(position - _NAME_CHARACTERS, 0) : position])
    return name[1].lower() if name else ""


def _is_grid(found: FoundGrid, name: str) -> bool:
    """Say whether a list of lists is a grid. `name` is its variable's, or "" if it stands alone."""
    top = found.rows[:TOP_ROWS]  # the first few rows are enough to tell
    if not top:
        return False
    fails_on_first_row = found.error and len(top) == 1
    if fails_on_first_row and name not in ("", "grid"):  # other code that only starts like a grid
        return False
    if found.width == 2 and re.search("wall|barrier|obstacles|block", name):  # (row, col) pairs
        return False
    if name in ("", "grid", "maze", "board") and len(top) > 1 and found.width > 2:
        return True  # whatever its cells are, so that a wrong cell is reported and not skipped

    if any(row.first_unknown_cell.strip().startswith("-") for row in top):  # moves, as in [2, -1]
        return False
    cell_count = sum(len(row.cells) for row in top)
    known_count = count_in_rows(top, SQUARE_SYMBOLS + "SD" + EMPTY_CELL)  # with the two endpoints
    return known_count > cell_count / 2


class _ListReader:
    """Reads one list of rows, up to its end or to where it stops making sense."""

    def __init__(self, text: str, patterns: _Patterns, start: int) -> None:
        self.text = text
        self.patterns = patterns
        self.position = start + 1
        self.line = text.count("\n", 0, start) + 1
        self.found = FoundGrid(FORM, start)
        self.comment_characters = 0

    def read(self) -> FoundGrid:
        """Read rows up to the list's closing bracket or its first error, and return them."""
        found = self.found
        closer = _CLOSER_OF[self.text[found.start]]
        self._skip(self.patterns.between_rows)
        while not found.error and not self._step_over_if_next(closer):
            found.error = self._read_row(closer)  # it adds the row to `found.rows`
            self._skip(self.patterns.between_rows)
        found.end = self.position
        found.rows = rows_with_dots(found.rows)  # an open square such as "-" or "O" becomes "."
        if not found.error:
            found.rows = _without_spacing(found.rows)  # the string "0 1 0" becomes "010"
            found.error = _empty_cell_error(found.rows)
        return found

    def _read_row(self, closer: str) -> UserError | None:
        """Add the next row to `self.found`.

        An error about brackets is returned and not raised, since this list may be ordinary code.
        """
        match = _ROW.match(self.text, self.position)
        if not match:
            return self._expected(f'a row or the closing "{closer}"')
        row = self._take_cells(match)
        self.found.rows.append(row)
        check_size_limits(len(self.found.rows), row)
        # NumPy shortens a long row to [0, 1, 0, ..., 0, 0, 1]. Such a list is not ordinary code.
        if row.first_unknown_cell.strip() == "..." and len(row.cells) > _NUMPY_EDGE_CELLS:
            raise _shortened_by_numpy_error(row.line)

        row_closer = _CLOSER_OF[match["bracket"] or match["quote"]]
        if not self._step_over_if_next(row_closer):
            return self._expected(f'the "{row_closer}" that ends row {len(self.found.rows) - 1}')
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
        return self.patterns.comment_or_line_break.sub(" ", piece)

    def _keep_comments(self, piece: str) -> None:
        for match in self.patterns.comment_or_line_break.finditer(piece):
            if comment := match["comment"]:
                self.comment_characters += len(comment)
                check_prose_length(self.comment_characters)
                line = self.line + piece.count("\n", 0, match.start())
                self.found.comments.append((line, comment.replace("\n", " ")))

    def _expected(self, wanted: str) -> UserError:
        rest = self.text[self.position : self.position + 80]
        if rest.startswith("..."):
            return _shortened_by_numpy_error(self.line)
        if not rest:
            return UserError(
                f"The text ends on line {self.line}, before the lists are closed. "
                "A closing bracket is missing."
            )
        return UserError(
            f"On line {self.line}, Knight Path expected {wanted}, but found {quote(rest)}."
        )


def _without_spacing(rows: list[GridRow]) -> list[GridRow]:
    """Take the spaces out of rows that are written as strings such as "0 1 0"."""
    spaced = _first_with_empty_cell(rows)
    if spaced and len(spaced.cells) > 2 and not any(row.cells[1::2].strip() for row in rows):
        return [GridRow(row.line, row.cells[::2]) for row in rows]
    return rows


def _empty_cell_error(rows: list[GridRow]) -> UserError | None:
    """Return an error for an empty cell, unless spaces are a drawing's open squares."""
    row = _first_with_empty_cell(rows)
    if row is None:
        return None
    is_drawing = legend_for(rows) is MAP_LEGEND and not count_in_rows(rows, "0.")
    if is_drawing:
        return None
    col = row.cells.find(EMPTY_CELL)
    return UserError(f"The row on line {row.line} has nothing in column {col}.")


def _first_with_empty_cell(rows: list[GridRow]) -> GridRow | None:
    return next((row for row in rows if EMPTY_CELL in row.cells), None)


def _shortened_by_numpy_error(line: int) -> UserError:
    return UserError(
        f'Line {line} has "...", which means that NumPy left some squares out. '
        "Print the whole board with print(grid.tolist())."
    )
