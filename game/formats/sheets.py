"""Decides which empty cells of a spreadsheet are open squares, and which are only round the board.

Rows that are packed or spaced have no empty cells, and pass through unchanged.
"""

from itertools import takewhile

from game.formats.cells import BARRIERS, EMPTY, FoundGrid, GridRow, count_in, count_of
from game.formats.document import Gap
from game.formats.lines import LineKind, TableLine


def sheet_rows(
    lines: list[TableLine], found: FoundGrid, all_lines: list[TableLine]
) -> list[GridRow]:
    """Return a table's rows. Empty rows and edges count only if open squares are empty cells."""
    if width := found.numbered_cols:
        rows = [line.row for line in lines]
        return [row._replace(cells=row.cells[:width] + row.cells[width:].rstrip()) for row in rows]
    filled = _filled(lines)
    zeroed = _zeroed_gaps(lines, all_lines)
    writes_zeros = any(count_of("0.", each.row.cells) for each in filled if each not in zeroed)
    if writes_zeros:
        return _without_empty_edges([line.row for line in filled], found)

    # An empty row with another separator, as with tabs among commas, is no part of the sheet.
    separators = {line.separator for line in filled or lines}
    lines = [line for line in lines if line.separator in separators]
    found.gaps = _gaps_at_edges(lines, all_lines)
    rows = [line.row._replace(cells=line.row.cells.replace("0", EMPTY)) for line in lines]
    if all(row.cells.startswith(EMPTY) for row in rows):
        found.notes.append("The empty first column was counted as part of the board.")
    if all(row.cells.endswith(EMPTY) for row in rows):
        found.notes.append("The empty last column was counted as part of the board.")
    return rows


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
    """For each edge with a title or label of the same sheet, return the lines from it inwards."""
    edges = {}
    for edge, inwards, step_out in (("top", lines, -1), ("bottom", lines[::-1], 1)):
        outermost = inwards[0]
        place = outermost.place + step_out
        if 0 <= place < len(all_lines) and outermost.is_from_sheet:
            beside = all_lines[place]
            is_as_wide = beside.text.count(outermost.separator) == outermost.width - 1
            if beside.kind is LineKind.OTHER and is_as_wide:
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
