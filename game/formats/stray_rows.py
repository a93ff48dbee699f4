"""The lines beside a table. A badly damaged row must not pass for a title and be dropped."""

import re

from game.board import BoardError
from game.formats.cells import EMPTY, SHEET_SEPARATORS, SYMBOLS, count_of, has_word
from game.formats.lines import Kind, Line
from game.formats.prose import is_about_the_board, is_heading
from game.formats.text import quote

_BRACKETED = re.compile(r"[\[{]([^\[\]{}]*)[\]}]")


def check_for_stray_rows(
    above: list[Line], row: Line, below: list[Line], sparse: bool, marked: bool
) -> list[str]:
    """Refuse what may be a row. In a `sparse` sheet, open squares are empty cells.

    If the grid has `marked` an endpoint in a cell, "Start,0,1" may be a row that does so too.
    """
    notes = []
    for side in (reversed(above), below):
        line = next((line for line in side if line.kind is not Kind.BARE), None)
        if line is None or line.kind is not Kind.PROSE:
            continue
        found = f"Line {line.number} has {quote(line.text)}"
        if is_about_the_board(line.text):
            if marked and line.width == row.width and line.is_all_cells:
                raise BoardError(f"{found}, which may be a row or a label. In a row, write S or D.")
            continue
        if _holds_row(line.text, row):
            raise BoardError(f"{found}, which seems to hold a row. Give each row a line to itself.")
        if _splits_like(line, row, sparse):
            if not _is_caption(line, row):
                raise BoardError(f"{found}, which is as long as a row but is not one.")
            notes.append(f"{found}, which was read as a caption and not as a row.")
    return notes


def next_board(above: list[Line], grid: list[Line], below: list[Line]) -> int | None:
    """The line of the next rows, if any. A lone number, as after "Output:", is not a board."""
    another = next((line for line in below if line.kind is Kind.ROW and line.width > 1), None)
    if another is None:
        return None
    between = [line for line in below if line.number < another.number]
    no_blank_line = len(between) == another.position - grid[-1].position - 1
    prose = [line for line in between if line.kind is Kind.PROSE]
    if no_blank_line and prose and another.width == grid[0].width:
        # "Board 2" may well stand between two boards, but then the first has a title like it.
        titles = {line.text.split()[0] for line in above if line.kind is Kind.PROSE}
        if not any(line.text.split()[0] in titles or is_heading(line.text) for line in prose):
            raise BoardError(
                f"Line {prose[0].number} has {quote(prose[0].text)} in the middle of the rows. "
                "Remove it, or add a blank line if another board starts there."
            )
    return another.number


def _holds_row(text: str, row: Line) -> bool:
    """As in `grid = 0010` or `0010 <- last`. Rows of one or two cells would match too much."""
    if row.width < 3:
        return False
    if any(len(items.split(",")) == row.width for items in _BRACKETED.findall(text)):
        return True
    cell = f"[{re.escape(SYMBOLS)}]"
    between = {"": "", " ": " {1,9}"}.get(row.separator, f" ?{row.separator} ?")
    cells = rf"{cell}(?:{between}{cell}){{{row.width - 1}}}"
    found = re.search(rf"""(?:^|[:=])[\s\["']{{0,80}}({cells})(?![\w.])""", text)
    # Above digits, "### Maze" is a heading.
    return bool(found and count_of("01" if count_of("01", row.row.cells) else "01.#*", found[1]))


def _splits_like(line: Line, row: Line, sparse: bool) -> bool:
    if row.separator not in SHEET_SEPARATORS:
        return (line.separator, line.width) == (row.separator, row.width)
    is_padded_title = not sparse and line.row.cells.endswith(EMPTY)
    return line.text.count(row.separator) + 1 == row.width and not is_padded_title


def _is_caption(line: Line, row: Line) -> bool:
    """A caption has words. In a sheet, it starts in the first cell and has no square beside it."""
    if row.separator in SHEET_SEPARATORS:
        cells = [cell.strip() for cell in line.text.split(row.separator)]
        return has_word(cells[0]) and {"0", "1"}.isdisjoint(cells)
    return has_word(line.text)
