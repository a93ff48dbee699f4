"""Decides which empty cells of a spreadsheet are open squares, and which are only round the board.

Rows that are packed or spaced have no empty cells, and pass through unchanged.
"""

from itertools import takewhile

from game.formats.cells import BARRIERS, EMPTY, Found, Row, count_in, count_of
from game.formats.document import Gap
from game.formats.lines import Kind, Line


def sheet_rows(lines: list[Line], found: Found, all_lines: list[Line]) -> list[Row]:
    """Empty rows and edges belong to the board only if its open squares are empty cells too."""
    if found.numbered_cols:
        return [_without_padding(line.row, found.numbered_cols) for line in lines]
    if _writes_open_squares(lines, all_lines):
        return _without_empty_edges([line.row for line in _filled(lines)], found)

    lines = _of_one_sheet(lines)
    found.gaps = _gaps_at_edges(lines, all_lines)
    rows = [line.row._replace(cells=line.row.cells.replace("0", EMPTY)) for line in lines]
    _note_empty_columns(rows, found)
    return rows


def _filled(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.kind is not Kind.EMPTY_ROW]


def _writes_open_squares(lines: list[Line], all_lines: list[Line]) -> bool:
    """Say whether the sheet writes 0 or . for an open square."""
    zeroed = _zeroed_gaps(lines, all_lines)
    return any(count_of("0.", line.row.cells) for line in _filled(lines) if line not in zeroed)


def _of_one_sheet(lines: list[Line]) -> list[Line]:
    """Leave out the empty rows whose separator no filled row has, as with tabs among commas."""
    separators = {line.separator for line in _filled(lines) or lines}
    return [line for line in lines if line.separator in separators]


def _note_empty_columns(rows: list[Row], found: Found) -> None:
    if all(row.cells.startswith(EMPTY) for row in rows):
        found.notes.append("The empty first column was counted as part of the board.")
    if all(row.cells.endswith(EMPTY) for row in rows):
        found.notes.append("The empty last column was counted as part of the board.")


def _without_padding(row: Row, width: int) -> Row:
    return row._replace(cells=row.cells[:width] + row.cells[width:].rstrip(EMPTY))


def _without_empty_edges(rows: list[Row], found: Found) -> list[Row]:
    left = min(len(row.cells) - len(row.cells.lstrip(EMPTY)) for row in rows)
    right = max(len(row.cells.rstrip(EMPTY)) for row in rows)
    rows = [row._replace(cells=row.cells[left:right]) for row in rows]
    with_empty_cells = [row for row in rows if EMPTY in row.cells]
    if with_empty_cells:
        line = with_empty_cells[0].line
        found.notes.append(f"Empty cells, the first on line {line}, count as 0.")
    return rows


def _edges_beside_words(lines: list[Line], all_lines: list[Line]) -> dict[str, list[Line]]:
    """For each edge with a title or label of the same sheet, return the lines from it inwards."""
    edges = {}
    for edge, inwards, step_out in (("top", lines, -1), ("bottom", lines[::-1], 1)):
        outermost = inwards[0]
        place = outermost.place + step_out
        if 0 <= place < len(all_lines) and outermost.is_from_sheet:
            beside = all_lines[place]
            is_as_wide = beside.text.count(outermost.separator) == outermost.width - 1
            if beside.kind is Kind.OTHER and is_as_wide:
                edges[edge] = inwards
    return edges


def _gaps_at_edges(lines: list[Line], all_lines: list[Line]) -> tuple[Gap, ...]:
    gaps = []
    spare_rows = len(lines) - 1  # a board needs one
    for edge, inwards in _edges_beside_words(lines, all_lines).items():
        empty = list(takewhile(lambda line: line.kind is Kind.EMPTY_ROW, inwards[:spare_rows]))
        if empty:
            gaps.append(Gap(edge, empty[0].number, len(empty)))
            spare_rows -= len(empty)
    return tuple(gaps)


def _zeroed_gaps(lines: list[Line], all_lines: list[Line]) -> list[Line]:
    """Return the rows that were filled with 0 to say that they are no gap, as our question asks.

    They don't show that the sheet writes 0 for open.
    """
    zeroed: list[Line] = []
    for inwards in _edges_beside_words(lines, all_lines).values():
        zeroed += takewhile(lambda line: set(line.row.cells) == {"0"}, inwards)
    others = [line.row for line in _filled(lines) if line not in zeroed]
    if zeroed and count_in(others, EMPTY + BARRIERS):
        return zeroed
    return []
