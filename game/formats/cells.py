"""Turns rows of cells into a grid. A row's `cells` is a string with one character for each cell.

A cell of several characters that we can't read, such as "wall", is held as `UNKNOWN_CELL`.
A legend says what each character stands for. A doubt is a line that we may ask the user about.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from game.board import MAX_SIDE, BoolGrid, Square, UserError, check_size, counted, name_of
from game.formats.document import DESTINATION, SOURCE, Doubt, Gap, ParsedGrid
from game.formats.text import Lines, quote

EMPTY_CELL = " "  # a spreadsheet cell with nothing in it
UNKNOWN_CELL = "\0"  # stands for a cell that we can't read, such as "wall" or "-1"
BARRIERS = "#*@X"  # in a character map
SQUARE_SYMBOLS = "01." + BARRIERS  # prose has few of these symbols
SYMBOLS = SQUARE_SYMBOLS + "SKDEGH"  # with the letters for endpoints
MUD = "23456789"  # the costs that a .knight file may hold
TYPE_SUFFIX = r"(?:_?[iu](?:8|16|32|64|size))?"  # Rust writes 0u8
TOP_ROWS = 20  # enough to tell what kind of grid it is

_NUMPY_CELL = re.compile(r"(?:np|numpy)\.(?:\w{1,9}\((.{1,9})\)|(True|False)_)")
_NUMBER = re.compile(rf"([01])(?:\.0*|,0+)?(?:e\+00)?{TYPE_SUFFIX}")
_VISIBLE_CELLS = re.compile(r"[^\s,;]+")
_WORD = re.compile(r"[^\W\d_]{3,}")
_CELL_WORDS = {
    "": EMPTY_CELL,
    "false": "0",
    "true": "1",
    **dict.fromkeys(("start", "source", "begin", "knight"), "S"),
    **dict.fromkeys(("end", "destination", "goal", "target", "finish", "exit", "flag"), "D"),
}


@dataclass(frozen=True)
class Legend:
    """What each character stands for, in either letter case."""

    open: str
    barrier: str
    advice: str
    source: str = ""
    destination: str = ""


DIGIT_LEGEND = Legend(
    open="0" + EMPTY_CELL,
    barrier="1",
    advice="Write 0 (open), 1 (barrier), S (source) or D (destination).",
    source="SK",
    destination="DEGH",
)
MAP_LEGEND = Legend(
    open="." + EMPTY_CELL,
    barrier=BARRIERS,
    advice="Write . (open), # (barrier), S (source) or D (destination).",
    source="SK",
    destination="DEGH",
)


class GridRow(NamedTuple):
    """One row of a grid, with one character for each cell."""

    line: int
    cells: str
    first_unknown_cell: str = ""  # as it was written


@dataclass
class FoundGrid:
    """A part of the text that looks like a grid. Its cells are not yet checked."""

    form: str
    start: int  # lists count these two in characters, and tables in lines
    end: int = 0
    rows: list[GridRow] = field(default_factory=list)
    comments: Lines = field(default_factory=list)  # inside it
    error: UserError | None = None  # raised only if this proves to be a grid
    legend: Legend | None = None  # if the form has its own
    numbered_col_count: int = 0
    # These are passed on to the `ParsedGrid`, where they are explained.
    notes: list[str] = field(default_factory=list)
    counts_from_one: bool = False
    gaps: tuple[Gap, ...] = ()
    doubt_if_no_size: Doubt | None = None
    doubt_about_counting: Doubt | None = None

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)

    def grid(self) -> ParsedGrid:
        """Check the cells and return the grid. Raise UserError if it is damaged."""
        if self.error:
            raise self.error
        grid = read_cells(self.rows, self.legend or legend_for(self.rows))
        return replace(  # pass on what was learned while the grid was being found
            grid,
            form=self.form,
            notes=self.notes + grid.notes,
            counts_from_one=self.counts_from_one,
            gaps=self.gaps,
            doubt_if_no_size=self.doubt_if_no_size,
            doubt_about_counting=self.doubt_about_counting,
        )


def split_row(line: int, text: str, separator: str | None) -> GridRow:
    """Split `text`, from line number `line`, into cells. A separator of None means white space."""
    if cells := _one_character_cells(text, separator or " "):  # ten times faster on a huge row
        return GridRow(line, cells)

    # Stop splitting a little past the widest board allowed. Such a row will be refused anyway.
    tokens = text.split(separator, maxsplit=MAX_SIDE + 2)
    cell_for = {token: cell_of(token) for token in set(tokens)}  # each different token only once
    cells = "".join([cell_for[token] for token in tokens])
    if UNKNOWN_CELL in cells:  # keep that token, for an error message to quote
        return GridRow(line, cells, first_unknown_cell=tokens[cells.index(UNKNOWN_CELL)])
    return GridRow(line, cells)


def _one_character_cells(text: str, separator: str) -> str:
    """Return "010" for "0,1,0" or "0, 1, 0", and "" for a row that is less regular."""
    for between in (separator, separator + " "):
        cells = text[:: len(between) + 1]  # every second or third character
        if _VISIBLE_CELLS.fullmatch(cells) and between.join(cells) == text:  # no cell was skipped
            return cells
    return ""


def cell_of(token: str) -> str:
    """Return the one character for a cell such as `1.0`, `"#"`, `True` or `np.int64(0)`."""
    token = token.strip()
    if numpy_cell := _NUMPY_CELL.fullmatch(token):
        token = numpy_cell[1] or numpy_cell[2]  # the 0 of np.int64(0), or the True of np.True_
    is_quoted = len(token) > 1 and token[0] in "'\"" and token[-1] == token[0]
    if is_quoted:
        token = token[1:-1].strip()
    if len(token) == 1:
        return token
    if number := _NUMBER.fullmatch(token.lower()):
        return number[1]  # its first digit, 0 or 1
    return _CELL_WORDS.get(token.lower(), UNKNOWN_CELL)


def count_any_of(symbols: str, cells: str) -> int:
    """Count the cells that are one of the symbols, in either letter case."""
    # Looking for a symbol is far quicker than counting it, and most are absent.
    return sum(cells.count(symbol) for symbol in {*symbols, *symbols.lower()} if symbol in cells)


def count_in_rows(rows: Sequence[GridRow], symbols: str) -> int:
    return sum(count_any_of(symbols, row.cells) for row in rows)


def has_word(text: str) -> bool:
    """Say whether the text has a word. Runs such as XXX, SXD or OOO are cells, right or wrong."""
    for word in _WORD.findall(text, 0, 200):
        letters = set(word.upper())
        if len(letters) > 2 and not letters.issubset(SYMBOLS):
            return True
    return False


def legend_for(rows: Sequence[GridRow]) -> Legend:
    """Return the legend of 0 and 1, or that of . and #, whichever the top rows use more."""
    top = rows[:TOP_ROWS]
    if count_in_rows(top, "." + BARRIERS) > count_in_rows(top, "01"):
        return MAP_LEGEND
    return DIGIT_LEGEND


def check_size_limits(row_count: int, row: GridRow) -> None:
    """Refuse a board with this many rows, or with this row, if it would be too large."""
    if row_count > MAX_SIDE:
        raise UserError(f"The board has too many rows. The limit is {MAX_SIDE} rows.")
    if len(row.cells) > MAX_SIDE:
        raise UserError(f"The row on line {row.line} is too long. The limit is {MAX_SIDE} squares.")


def read_cells(rows: Sequence[GridRow], legend: Legend) -> ParsedGrid:
    """Check the rows, and make a grid of them with the endpoints that they mark."""
    in_digits = legend is DIGIT_LEGEND
    legend, notes = _add_rare_endpoint_letters(rows, legend)  # such as T for "target"
    _check_symbols(rows, legend)
    _check_widths(rows)
    grid = ParsedGrid(
        _barriers_in(rows, legend), rows[0].line, is_written_in_digits=in_digits, notes=notes
    )
    for role, letters in ((SOURCE, legend.source), (DESTINATION, legend.destination)):
        if square := _marked_square(rows, role, letters):
            grid.marked_endpoints[role] = square
    # A lone X among many # may be meant as an endpoint. We will ask if an endpoint is missing.
    grid.doubt_if_no_endpoint = _doubt_about_odd_barrier(rows, grid)
    return grid


def _barriers_in(rows: Sequence[GridRow], legend: Legend) -> BoolGrid:
    is_barrier = np.zeros(256, dtype=bool)  # a look-up table, by character code
    for symbol in legend.barrier + legend.barrier.lower():
        is_barrier[ord(symbol)] = True
    codes = np.frombuffer("".join(row.cells for row in rows).encode(), dtype=np.uint8)
    return is_barrier[codes].reshape(len(rows), -1)


def _marked_square(rows: Sequence[GridRow], role: str, letters: str) -> Square | None:
    """Return the square that holds one of the letters, if any. Raise UserError if two do."""
    marked = None
    for index, row in enumerate(rows):
        if not count_any_of(letters, row.cells):
            continue
        for letter in re.finditer(f"[{letters}]", row.cells.upper()):
            square = (index, letter.start())
            if marked:
                raise UserError(
                    f"The board has two {role}s. One is at {name_of(marked)}, and the other is at "
                    f"{name_of(square)} on line {row.line}. Remove one of them."
                )
            marked = square
    return marked


def _doubt_about_odd_barrier(rows: Sequence[GridRow], grid: ParsedGrid) -> Doubt | None:
    """Return a doubt about a single X or @ among many #, since it may mark a missing endpoint."""
    others = BARRIERS.replace("#", "")
    if grid.has_endpoints or not count_in_rows(rows, "#") or count_in_rows(rows, others) != 1:
        return None
    line = next(row.line for row in rows if count_any_of(others, row.cells))
    return Doubt(
        line,
        "has one barrier that looks different from the others, so it may be the source or the "
        "destination",
    )


def _add_rare_endpoint_letters(rows: Sequence[GridRow], legend: Legend) -> tuple[Legend, list[str]]:
    """Return the legend, changed if the rows use rarer endpoint letters, and a note on that.

    Those are T (target) or F (finish) for the destination, or A and B for the two endpoints.
    """
    if not legend.source:  # some formats have no letters for endpoints at all
        return legend, []
    if count_in_rows(rows, legend.destination):  # a usual letter already marks the destination
        return legend, []
    if count_in_rows(rows, legend.source):  # only the destination is missing
        for letter in "TF":
            if count_in_rows(rows, letter) == 1:
                note = f"{letter} was read as the destination."
                return replace(legend, destination=letter), [note]
    elif count_in_rows(rows, "A") == count_in_rows(rows, "B") == 1:
        note = "The letter A was read as the source, and the letter B as the destination."
        return replace(legend, source="A", destination="B"), [note]
    return legend, []


def _check_symbols(rows: Sequence[GridRow], legend: Legend) -> None:
    """Raise UserError at the first cell that is not in the legend, or if the grid is too large."""
    symbols = legend.open + legend.barrier + legend.source + legend.destination
    not_in_legend = re.compile(f"[^{re.escape(symbols + symbols.lower())}]")
    for row_index, row in enumerate(rows):
        check_size_limits(len(rows), row)
        if match := not_in_legend.search(row.cells):
            symbol = match[0]
            cell = row.first_unknown_cell if symbol == UNKNOWN_CELL else symbol  # as it was written
            square = name_of((row_index, match.start()))
            advice = legend.advice
            if symbol in MUD:
                advice += (
                    " Only a .knight file can contain mud, which is written as a digit from 2 to 9."
                )
            raise UserError(f"Line {row.line} has {_describe(cell)} at {square}. {advice}")


def _check_widths(rows: Sequence[GridRow]) -> None:
    widths = [len(row.cells) for row in rows]
    usual, _ = Counter(widths).most_common(1)[0]
    for index, width in enumerate(widths):
        if width != usual:
            raise UserError(
                f"Row {index} (line {rows[index].line}) has {counted(width, 'square')}, but row "
                f"{widths.index(usual)} has {usual:,}. All rows must have the same length."
            )
    check_size(len(rows), usual)


def _describe(cell: str) -> str:
    if cell == " ":
        return "a space"
    if len(cell) != 1:
        return quote(cell)
    if cell.isalpha():  # a message that O is not 0 would read as nonsense without these words
        return f"the letter {quote(cell)}"
    if cell.isascii() and cell.isprintable():
        return quote(cell)
    return f"the character U+{ord(cell):04X}"
