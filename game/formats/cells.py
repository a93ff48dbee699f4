"""Turns rows of cells into a grid. In every form, a row is a string with one character a cell."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from game.board import MAX_SIDE, UserError, check_size, name_of
from game.formats.document import DESTINATION, SOURCE, Doubt, Gap, Grid
from game.formats.text import Lines, quote

EMPTY = " "  # This is a spreadsheet cell with nothing in it.
UNKNOWN = "\0"  # It stands for a longer cell that means nothing.
SQUARES = "01.#*X"  # Prose has few of these symbols.
SYMBOLS = SQUARES + "SKDEGH"
TYPE_SUFFIX = r"(?:_?[iu](?:8|16|32|64|size))?"  # Rust writes 0u8.

_NUMPY_CELL = re.compile(r"(?:np|numpy)\.(?:\w{1,9}\((.{1,9})\)|(True|False)_)")
_NUMBER = re.compile(rf"([01])(?:\.0*|,0+)?(?:e\+00)?{TYPE_SUFFIX}")
_VISIBLE_CELLS = re.compile(r"[^\s,;]+")
_WORD = re.compile(r"[^\W\d_]{3,}")
_CELL_WORDS = {
    "": EMPTY,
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


DIGITS = Legend("0" + EMPTY, "1", "Use 0 or 1, or S and D for the endpoints.", "SK", "DEGH")
PICTURE = Legend(
    "." + EMPTY, "#*X", "Use . for open, # for a barrier, S and D for the endpoints.", "SK", "DEGH"
)


class Row(NamedTuple):
    line: int
    cells: str
    first_unknown: str = ""  # This is the text behind the first UNKNOWN.


@dataclass
class Found:
    """A part of the text that looks like a grid, and may yet prove to be a damaged one."""

    form: str
    start: int
    end: int = 0  # Lists count these two in characters, and tables in lines.
    rows: list[Row] = field(default_factory=list)
    remarks: Lines = field(default_factory=list)  # These are the comments inside it.
    fault: UserError | None = None
    legend: Legend | None = None
    notes: list[str] = field(default_factory=list)
    from_one: bool = False
    numbered_cols: int = 0  # Its header counts this many cols.
    gaps: tuple[Gap, ...] = ()
    if_unsized: Doubt | None = None  # `Grid` explains these two.
    if_written: Doubt | None = None

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in self.rows)

    def grid(self) -> Grid:
        if self.fault:
            raise self.fault
        grid = read_cells(self.rows, self.legend or legend_for(self.rows))
        grid.form, grid.from_one, grid.notes = self.form, self.from_one, self.notes + grid.notes
        grid.if_unsized, grid.if_written = self.if_unsized, self.if_written
        grid.gaps = self.gaps
        return grid


def split_row(line: int, text: str, separator: str | None) -> Row:
    """Split a row into cells at the separator, or with none at white space."""
    mark = separator or " "
    # Huge boards come evenly spaced from programs, and a slice is ten times faster.
    for gap in (mark, mark + " "):
        cells = text[:: len(gap) + 1]
        if _VISIBLE_CELLS.fullmatch(cells) and gap.join(cells) == text:
            return Row(line, cells)
    # This stops just past the widest board, leaving the rest of an endless row in one piece.
    tokens = text.split(separator, MAX_SIDE + 2)
    cell_for = {token: _cell_of(token) for token in set(tokens)}
    cells = "".join(map(cell_for.__getitem__, tokens))
    return Row(line, cells, tokens[cells.index(UNKNOWN)] if UNKNOWN in cells else "")


def _cell_of(token: str) -> str:
    token = token.strip()
    if wrapped := _NUMPY_CELL.fullmatch(token):
        token = wrapped[1] or wrapped[2]
    if len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
        token = token[1:-1].strip()
    if len(token) == 1:
        return token
    number = _NUMBER.fullmatch(token.lower())
    return number[1] if number else _CELL_WORDS.get(token.lower(), UNKNOWN)


def count_of(symbols: str, cells: str) -> int:
    """Count the cells that are one of the symbols, in either letter case."""
    # Looking for a symbol is far quicker than counting it, and most are absent.
    return sum(cells.count(symbol) for symbol in {*symbols, *symbols.lower()} if symbol in cells)


def count_in(rows: Sequence[Row], symbols: str) -> int:
    return sum(count_of(symbols, row.cells) for row in rows)


def has_word(text: str) -> bool:
    """Say whether the text has a word. Runs such as XXX, SXD or OOO are cells, right or wrong."""
    words = (set(word.upper()) for word in _WORD.findall(text, 0, 200))
    return any(len(letters) > 2 and not letters <= set(SYMBOLS) for letters in words)


def legend_for(rows: Sequence[Row]) -> Legend:
    """Return the legend of digits or of a picture, whichever the top of the grid has more of."""
    return PICTURE if count_in(rows[:20], ".#*X") > count_in(rows[:20], "01") else DIGITS


def check_limits(count: int, row: Row) -> None:
    """Refuse the last of `count` rows if it makes the board too large."""
    if count > MAX_SIDE:
        raise UserError(f"The board has too many rows: the limit is {MAX_SIDE} a side.")
    if len(row.cells) > MAX_SIDE:
        raise UserError(
            f"The row on line {row.line} is too long: the limit is {MAX_SIDE} squares a side."
        )


def read_cells(rows: Sequence[Row], legend: Legend) -> Grid:
    """Check the rows, and make a grid of them with the endpoints that they mark."""
    in_digits = legend is DIGITS
    legend, notes = _with_other_letters(rows, legend)
    _check_rows(rows, legend)
    codes = np.frombuffer("".join(row.cells for row in rows).encode(), dtype=np.uint8)
    is_barrier = np.zeros(256, dtype=bool)
    is_barrier[list((legend.barrier + legend.barrier.lower()).encode())] = True
    grid = Grid(is_barrier[codes].reshape(len(rows), -1), rows[0].line, "", in_digits, notes=notes)
    for role, letters in ((SOURCE, legend.source), (DESTINATION, legend.destination)):
        for index, row in enumerate(rows):
            if not count_of(letters, row.cells):
                continue
            for found in re.finditer(f"[{letters}]", row.cells.upper()):
                if role in grid.marked:
                    raise UserError(
                        f"There are two {role}s: {name_of(grid.marked[role])} and, on line "
                        f"{row.line}, {name_of((index, found.start()))}. Keep one."
                    )
                grid.marked[role] = index, found.start()
    if len(grid.marked) == 1 and count_in(rows, "#") and count_in(rows, "X*") == 1:
        line = next(row.line for row in rows if count_of("X*", row.cells))
        missing = SOURCE if DESTINATION in grid.marked else DESTINATION
        grid.if_missing = Doubt(line, f"holds one odd barrier that may be meant as the {missing}")
    return grid


def _with_other_letters(rows: Sequence[Row], legend: Legend) -> tuple[Legend, list[str]]:
    """A, B, T and F can also be terrain, so they mark endpoints only where nothing else fits."""
    if not legend.source or count_in(rows, legend.destination):
        return legend, []
    if count_in(rows, legend.source):
        for letter in "TF":
            if count_in(rows, letter) == 1:
                note = f"{letter} was read as the destination."
                return replace(legend, destination=letter), [note]
    elif count_in(rows, "A") == count_in(rows, "B") == 1:
        note = "A was read as the source and B as the destination."
        return replace(legend, source="A", destination="B"), [note]
    return legend, []


def _check_rows(rows: Sequence[Row], legend: Legend) -> None:
    symbols = legend.open + legend.barrier + legend.source + legend.destination
    unknown_cell = re.compile(f"[^{re.escape(symbols + symbols.lower())}]")
    for index, row in enumerate(rows):
        check_limits(len(rows), row)
        if found := unknown_cell.search(row.cells):
            cell = row.first_unknown if found[0] == UNKNOWN else found[0]
            raise UserError(
                f"Line {row.line} has {_describe(cell)} at {name_of((index, found.start()))}. "
                + legend.advice
            )
    widths = [len(row.cells) for row in rows]
    usual = Counter(widths).most_common(1)[0][0]
    for index, width in enumerate(widths):
        if width != usual:
            raise UserError(
                f"Row {index} (line {rows[index].line}) has {width} square{'s' * (width != 1)}, "
                f"but row {widths.index(usual)} has {usual}. All rows must be equally long."
            )
    check_size(len(rows), usual)


def _describe(cell: str) -> str:
    if cell == " ":
        return "a space"
    if len(cell) != 1 or (cell.isascii() and cell.isprintable() and not cell.isalpha()):
        return quote(cell)
    # A message that says O is not 0 would read as nonsense without these words.
    return f"the letter {quote(cell)}" if cell.isalpha() else f"the character U+{ord(cell):04X}"
