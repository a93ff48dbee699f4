"""Rows of cells to a grid. A row is a string with one character a cell, in every form."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from game.board import MAX_SIDE, BoardError, check_size, name_of
from game.formats.draft import DESTINATION, SOURCE, Draft
from game.formats.points import TYPE_SUFFIX
from game.formats.text import quote

EMPTY = " "  # a spreadsheet cell with nothing in it
UNKNOWN = "\0"  # stands for a longer cell that means nothing; decoded text never holds it

SHEET_SEPARATORS = (";", ",", "\t")

_NUMPY_CELL = re.compile(r"(?:np|numpy)\.(?:\w{1,9}\((.{1,9})\)|(True|False)_)")
_VISIBLE_CELLS = re.compile(r"[^\s,;]+")
_WORDS = {"": EMPTY, "false": "0", "true": "1"}
_ENDPOINT_WORDS = {
    **dict.fromkeys(("start", "source", "begin", "knight"), "S"),
    **dict.fromkeys(("end", "destination", "goal", "target", "finish", "exit", "flag"), "D"),
}
_NUMBER = re.compile(rf"([01])(?:\.0*|,0+)?(?:e\+00)?{TYPE_SUFFIX}")


def _both_cases(symbols: str) -> str:
    return symbols.upper() + symbols.lower()


@dataclass(frozen=True)
class Legend:
    """What each character stands for, in either letter case."""

    open: str
    barrier: str
    advice: str
    source: str = ""
    destination: str = ""

    @property
    def symbols(self) -> str:
        return _both_cases(self.open + self.barrier + self.source + self.destination)


DIGITS = Legend("0" + EMPTY, "1", "Use 0 or 1, or S and D for the endpoints.", "SK", "DEGH")
PICTURE = Legend(
    "." + EMPTY, "#*X", "Use . for open, # for a barrier, S and D for the endpoints.", "SK", "DEGH"
)
SYMBOLS = (DIGITS.symbols + PICTURE.symbols).replace(EMPTY, "")
_WORD = re.compile(r"[^\W\d_]{3,}")


@dataclass(frozen=True)
class Row:
    line: int
    cells: str
    first_unknown: str = ""  # the text behind the first UNKNOWN

    @classmethod
    def split(cls, line: int, text: str, separator: str | None) -> "Row":
        """With no separator, white space splits the cells."""
        mark = separator or " "
        # Huge boards come evenly spaced from programs, and a slice is ten times faster.
        for gap in (mark, mark + " "):
            cells = text[:: len(gap) + 1]
            if _VISIBLE_CELLS.fullmatch(cells) and gap.join(cells) == text:
                return cls(line, cells)
        # This stops just past the widest board, leaving the rest of an endless row in one piece.
        tokens = text.split(separator, MAX_SIDE + 2)
        # A long row has few different tokens, so each is worked out once.
        cell_for = {token: cell_of(token) for token in set(tokens)}
        cells = "".join(map(cell_for.__getitem__, tokens))
        return cls(line, cells, tokens[cells.index(UNKNOWN)] if UNKNOWN in cells else "")


def split_cells(number: int, text: str) -> tuple[str, Row]:
    """The separator, which is "" for packed cells, and the line as a row."""
    # Separators at the ends may only be an indent or padding, so those inside decide.
    inner = text.strip(" \t;,")
    one_cell = len(inner) <= 1 or cell_of(inner) != UNKNOWN
    is_indented_code = inner.islower() and text.endswith(inner)
    if inner.lower() in _ENDPOINT_WORDS and text.count("\t") > 1 and not is_indented_code:
        return "\t", _sheet_row(number, text, "\t")
    for separator in SHEET_SEPARATORS:
        if separator in inner:
            return separator, _sheet_row(number, text, separator)
    for separator in SHEET_SEPARATORS:
        padded = separator != "\t" and text.count(separator) > 1
        if padded or (one_cell and separator in text):
            return separator, _sheet_row(number, text, separator)
    if " " in inner or one_cell:
        return " " if inner.count(" ") else "", Row.split(number, inner, None)
    return "", Row(number, inner[1:-1] if inner[0] == inner[-1] in "'\"" else inner)


def _sheet_row(number: int, text: str, separator: str) -> Row:
    """Among squares, a cell that says Start or End marks an endpoint."""
    row = Row.split(number, text, separator)
    if row.first_unknown.lower() not in _ENDPOINT_WORDS or len(row.cells) < 3:
        return row
    tokens = text.split(separator, MAX_SIDE + 2)
    cells = "".join(_ENDPOINT_WORDS.get(token.lower()) or cell_of(token) for token in tokens)
    return Row(number, cells) if count_known(cells) == len(cells) else row


def drawn_rows(rows: list[Row], notes: list[str]) -> list[Row]:
    """Some drawings put a space after every square, and some a comment mark before every row."""
    if not any(row.cells[1::2].strip() for row in rows):
        notes.append(
            "Every second character is a space, so those were read as gaps between squares."
        )
        return [replace(row, cells=row.cells[::2]) for row in rows]
    if all(row.cells.startswith("# ") for row in rows):
        notes.append("The # that starts every row was read as a comment mark.")
        return [replace(row, cells=row.cells[2:]) for row in rows]
    return rows


def count_of(symbols: str, cells: str) -> int:
    # Looking for a symbol is far quicker than counting it, and most are absent.
    return sum(cells.count(symbol) for symbol in set(symbols) if symbol in cells)


def count_known(cells: str) -> int:
    """How many of the cells are empty, or a symbol of digits or of a picture."""
    return count_of(SYMBOLS + EMPTY, cells)


def legend_for(rows: Sequence[Row]) -> Legend:
    """Digits or a picture, whichever the top of the grid has more of."""
    top = "".join(row.cells[:MAX_SIDE] for row in rows[:20])
    return PICTURE if count_of(".#*Xx", top) > count_of("01", top) else DIGITS


def read_cells(rows: Sequence[Row], legend: Legend) -> Draft:
    """Check the rows, and draft a board from them with the endpoints that they mark."""
    check_row_count(len(rows))
    for row in rows:
        check_row_length(row)
    in_digits = legend is DIGITS
    legend, notes = _with_other_letters(rows, legend)
    unknown_cell = re.compile(f"[^{re.escape(legend.symbols)}]")
    for index, row in enumerate(rows):
        if found := unknown_cell.search(row.cells):
            cell = row.first_unknown if found[0] == UNKNOWN else found[0]
            raise BoardError(
                f"Line {row.line} has {_describe(cell)} at {name_of((index, found.start()))}. "
                + legend.advice
            )
    _check_widths(rows)
    codes = np.frombuffer("".join(row.cells for row in rows).encode(), dtype=np.uint8)
    is_barrier = np.zeros(256, dtype=bool)
    is_barrier[list(_both_cases(legend.barrier).encode())] = True
    draft = Draft(is_barrier[codes].reshape(len(rows), -1), in_digits, notes=notes)
    for role, letters in ((SOURCE, legend.source), (DESTINATION, legend.destination)):
        if letters:
            marker = re.compile(f"[{_both_cases(letters)}]")
            for index, row in enumerate(rows):
                for found in marker.finditer(row.cells):
                    draft.place(role, (index, found.start()), row.line)
    draft.marked = tuple(draft.endpoints.values())
    if legend.source and draft.marked:
        _doubt_lone_barrier(draft, rows)
    return draft


def check_row_count(count: int) -> None:
    if count > MAX_SIDE:
        raise BoardError(f"The board has too many rows: the limit is {MAX_SIDE} a side.")


def check_row_length(row: Row) -> None:
    if len(row.cells) > MAX_SIDE:
        raise BoardError(
            f"The row on line {row.line} is too long: the limit is {MAX_SIDE} squares a side."
        )


def cell_of(token: str) -> str:
    token = token.strip()
    if wrapped := _NUMPY_CELL.fullmatch(token):
        token = wrapped[1] or wrapped[2]
    if len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
        token = token[1:-1].strip()
    if len(token) == 1:
        return token
    number = _NUMBER.fullmatch(token.lower())
    return number[1] if number else _WORDS.get(token.lower(), UNKNOWN)


def _count_in(rows: Sequence[Row], symbols: str) -> int:
    return sum(count_of(_both_cases(symbols), row.cells) for row in rows)


def _with_other_letters(rows: Sequence[Row], legend: Legend) -> tuple[Legend, list[str]]:
    """A, B, T and F can also be terrain, so they mark endpoints only where nothing else fits."""
    if not legend.source or _count_in(rows, legend.destination):
        return legend, []
    if _count_in(rows, legend.source):
        for letter in "TF":
            if _count_in(rows, letter) == 1:
                return replace(legend, destination=letter), [
                    f"{letter} was read as the destination."
                ]
    elif _count_in(rows, "A") == 1 and _count_in(rows, "B") == 1:
        note = "A was read as the source and B as the destination."
        return replace(legend, source="A", destination="B"), [note]
    return legend, []


def _doubt_lone_barrier(draft: Draft, rows: Sequence[Row]) -> None:
    """Among walls of #, a single X may well mark the spot."""
    for role in {SOURCE, DESTINATION} - draft.endpoints.keys():
        for symbol in "X*":
            if _count_in(rows, symbol) == 1 and _count_in(rows, "#"):
                draft.doubts[role] = (
                    f"The board has no {role}, and its one {symbol} among the # may be meant as "
                    f"that. Mark it with {role[0].upper()}, or give --{role} ROW,COL."
                )


def _describe(cell: str) -> str:
    if cell == " ":
        return "a space"
    if len(cell) != 1 or (cell.isascii() and cell.isprintable() and not cell.isalpha()):
        return quote(cell)
    # A message that says O is not 0 would read as nonsense without these words.
    return f"the letter {quote(cell)}" if cell.isalpha() else f"the character U+{ord(cell):04X}"


def _check_widths(rows: Sequence[Row]) -> None:
    widths = Counter(len(row.cells) for row in rows)
    usual = max(widths, key=widths.__getitem__, default=0)
    for index, row in enumerate(rows):
        if (width := len(row.cells)) != usual:
            model = next(number for number, other in enumerate(rows) if len(other.cells) == usual)
            raise BoardError(
                f"Row {index} (line {row.line}) has {width} square{'' if width == 1 else 's'}, "
                f"but row {model} has {usual}. All rows must be equally long."
            )
    check_size(len(rows), usual)


def has_word(text: str) -> bool:
    """Runs such as XXX, SXD or OOO are cells, right or wrong, and not words."""
    words = (set(word.lower()) for word in _WORD.findall(text))
    return any(len(letters) > 2 and not letters <= set(SYMBOLS) for letters in words)
