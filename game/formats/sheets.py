"""Decides which empty cells of a spreadsheet are open squares, and which are only round the board.

Rows with no empty cells, such as 010, are unchanged. A gap is an empty row beside a title or a
label. It may be part of the board, so we ask. `lines` are one table of the text's `all_lines`.
"""

from itertools import takewhile

from game.formats.cells import BARRIERS, EMPTY_CELL, FoundGrid, GridRow, count_in_rows
from game.formats.document import Gap
from game.formats.lines import LineKind, TableLine, without_empty_rows


def sheet_rows(
    lines: list[TableLine], table: FoundGrid, all_lines: list[TableLine]
) -> list[GridRow]:
    """Return the rows of the table on `lines`, and add any gaps and notes to `table`."""
    if width := table.numbered_col_count:  # a header numbers the columns, so the width is known
        return [_without_padding(line.row, width) for line in lines]
    if _has_symbol_for_open(lines, all_lines):  # as in "0,1,0", so empty edges are only padding
        return _without_empty_edges([line.row for line in without_empty_rows(lines)], table)
    return _with_empty_edges(lines, table, all_lines)


def _with_empty_edges(
    lines: list[TableLine], table: FoundGrid, all_lines: list[TableLine]
) -> list[GridRow]:
    """Read a table whose open squares are empty cells, as in ",1,". Its empty edges are squares."""
    # An empty row that is written differently, such as tabs among commas, is not the table's.
    if separators := {line.separator for line in without_empty_rows(lines)}:
        lines = [line for line in lines if line.separator in separators]
    table.gaps = _gaps_at_edges(lines, all_lines)
    # An empty row under a title may be squares or only spacing. Our message asks the user to fill
    # it with 0 if it is squares, so those zeros mean the same as empty cells.
    rows = [line.row._replace(cells=line.row.cells.replace("0", EMPTY_CELL)) for line in lines]
    if all(row.cells.startswith(EMPTY_CELL) for row in rows):
        table.notes.append("The empty first column was read as part of the board.")
    if all(row.cells.endswith(EMPTY_CELL) for row in rows):
        table.notes.append("The empty last column was read as part of the board.")
    return rows


def _without_padding(row: GridRow, width: int) -> GridRow:
    """Drop the empty cells at the end of the row, but keep the first `width` cells."""
    return row._replace(cells=row.cells[:width] + row.cells[width:].rstrip())


def _without_empty_edges(rows: list[GridRow], table: FoundGrid) -> list[GridRow]:
    left = min(len(row.cells) - len(row.cells.lstrip(EMPTY_CELL)) for row in rows)
    right = max(len(row.cells.rstrip(EMPTY_CELL)) for row in rows)
    rows = [row._replace(cells=row.cells[left:right]) for row in rows]
    with_empty_cells = [row for row in rows if EMPTY_CELL in row.cells]
    if with_empty_cells:
        line = with_empty_cells[0].line
        table.notes.append(f"Empty cells were read as 0. The first empty cell is on line {line}.")
    return rows


def _edges_beside_words(
    lines: list[TableLine], all_lines: list[TableLine]
) -> dict[str, list[TableLine]]:
    """Find which edges of the table on `lines` touch a title or a label in the same spreadsheet.

    Map each such edge, "top" or "bottom", to the table's lines in order from that edge inwards.
    """
    edges = {}
    for edge, inwards, step_outwards in (("top", lines, -1), ("bottom", lines[::-1], 1)):
        outermost = inwards[0]
        outside_index = outermost.line_index + step_outwards  # the line just outside the table
        if 0 <= outside_index < len(all_lines) and outermost.is_from_sheet:
            beside = all_lines[outside_index]
            has_words = beside.kind is LineKind.PROSE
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


def _has_symbol_for_open(lines: list[TableLine], all_lines: list[TableLine]) -> bool:
    """Say whether the sheet writes an open square as 0 or ".", and not as an empty cell."""
    # Rows of only 0 beside a title prove little, since we tell users to fill a gap in that way.
    zero_rows: list[TableLine] = []
    for inwards in _edges_beside_words(lines, all_lines).values():
        zero_rows += takewhile(lambda line: set(line.row.cells) == {"0"}, inwards)
    others = [line.row for line in without_empty_rows(lines) if line not in zero_rows]
    if any("0" in row.cells or "." in row.cells for row in others):
        return True
    return bool(zero_rows) and not count_in_rows(others, EMPTY_CELL + BARRIERS)
