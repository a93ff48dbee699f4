"""Decides which empty cells of a spreadsheet are open squares, and which are only round the board.

Rows such as 010 or 0 1 0 have no empty cells, and pass through unchanged. A gap is an empty row
between the board and a title or a label. It may or may not be part of the board, so we ask.
"""

from itertools import takewhile

from game.formats.cells import BARRIERS, EMPTY, FoundGrid, GridRow, count_in, count_of
from game.formats.document import Gap
from game.formats.lines import LineKind, TableLine


def sheet_rows(
    lines: list[TableLine], found: FoundGrid, all_lines: list[TableLine]
) -> list[GridRow]:
    """Return the rows of the table on `lines`, and add any gaps and notes to `found`.

    If the sheet writes 0 for an open square, its empty rows and edges are no part of the board.
    If it leaves open squares empty, they are. `all_lines` is the whole text.
    """
    if width := found.numbered_cols:  # a header numbers the columns, so the width is known
        return [_without_padding(line.row, width) for line in lines]
    filled = _filled(lines)  # without the empty rows
    zeroed = _zeroed_gaps(lines, all_lines)  # gaps that the user filled with 0, because we asked
    writes_zeros = any(count_of("0.", line.row.cells) for line in filled if line not in zeroed)
    if writes_zeros:
        return _without_empty_edges([line.row for line in filled], found)

    # Open squares are empty. But an empty row of tabs among commas is no part of the sheet.
    separators = {line.separator for line in filled or lines}
    lines = [line for line in lines if line.separator in separators]
    found.gaps = _gaps_at_edges(lines, all_lines)
    # A 0 can only be in a gap that the user filled. Write it like the other open squares.
    rows = [line.row._replace(cells=line.row.cells.replace("0", EMPTY)) for line in lines]
    if all(row.cells.startswith(EMPTY) for row in rows):
        found.notes.append("The empty first column was read as part of the board.")
    if all(row.cells.endswith(EMPTY) for row in rows):
        found.notes.append("The empty last column was read as part of the board.")
    return rows


def _without_padding(row: GridRow, width: int) -> GridRow:
    """Drop the empty cells at the end of the row, but keep the first `width` cells."""
    return row._replace(cells=row.cells[:width] + row.cells[width:].rstrip())


def _filled(lines: list[TableLine]) -> list[TableLine]:
    return [line for line in lines if line.kind is not LineKind.EMPTY_ROW]


def _without_empty_edges(rows: list[GridRow], found: FoundGrid) -> list[GridRow]:
    left = min(len(row.cells) - len(row.cells.lstrip(EMPTY)) for row in rows)
    right = max(len(row.cells.rstrip(EMPTY)) for row in rows)
    rows = [row._replace(cells=row.cells[left:right]) for row in rows]
    with_empty_cells = [row for row in rows if EMPTY in row.cells]
    if with_empty_cells:
        line = with_empty_cells[0].line
        found.notes.append(f"Empty cells were read as 0. The first empty cell is on line {line}.")
    return rows


def _edges_beside_words(
    lines: list[TableLine], all_lines: list[TableLine]
) -> dict[str, list[TableLine]]:
    """Find which edges of the table on `lines` touch a title or a label in the same spreadsheet.

    Map each such edge, "top" or "bottom", to the table's lines in order from that edge inwards.
    """
    edges = {}
    for edge, inwards, step_out in (("top", lines, -1), ("bottom", lines[::-1], 1)):
        outermost = inwards[0]
        place = outermost.place + step_out  # the index in `all_lines` just outside the table
        if 0 <= place < len(all_lines) and outermost.is_from_sheet:
            beside = all_lines[place]
            has_words = beside.kind is LineKind.OTHER
            cell_count = beside.text.count(outermost.separator) + 1
            if has_words and cell_count == outermost.width:  # a sheet's lines are all as wide
                edges[edge] = inwards
    return edges


def _gaps_at_edges(lines: list[TableLine], all_lines: list[TableLine]) -> tuple[Gap, ...]:
    """Return the empty rows that lie between the board and a title or a label."""
    gaps = []
    spare_rows = len(lines) - 1  # a board needs one
    for edge, inwards in _edges_beside_words(lines, all_lines).items():
        empty = list(takewhile(lambda line: line.kind is LineKind.EMPTY_ROW, inwards[:spare_rows]))
        if empty:
            gaps.append(Gap(edge, empty[0].number, len(empty)))
            spare_rows -= len(empty)
    return tuple(gaps)


def _zeroed_gaps(lines: list[TableLine], all_lines: list[TableLine]) -> list[TableLine]:
    """Return the rows that were filled with 0 to say that they are no gap, as our question asks.

    They don't show that the sheet writes 0 for open.
    """
    zeroed: list[TableLine] = []
    for inwards in _edges_beside_words(lines, all_lines).values():
        zeroed += takewhile(lambda line: set(line.row.cells) == {"0"}, inwards)
    others = [line.row for line in _filled(lines) if line not in zeroed]
    if zeroed and count_in(others, EMPTY + BARRIERS):
        return zeroed
    return []
