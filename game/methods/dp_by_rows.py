"""This mistake fills the DP table by rows, so a square's predecessors below it are not ready."""
# ruff: noqa: E501

from math import inf

from game.board import Square
from game.methods.grid import Grid
from game.methods.method import ROWS, Kind, TableMethod


# fmt: off
def dp_by_rows(grid: Grid, source: Square, destination: Square) -> int:
    table = {source: 0}                               # In the DP table, the source holds 0 and every other square holds ∞.
    for r in range(grid.rows):                        # [changed] The next row is row {next_row}. | That was the last row.
        for c in range(grid.cols):                    # [changed] The next column is column {next_col}. | That was the last column.
            if grid[r][c] == 0:                       # [current] {current} is an open square. | {current} is a barrier, so its value stays ∞.
                for p in grid.predecessors(r, c):     # [neighbour] {neighbour} has a move to {current}. | No more squares have a move to {current}.
                    best = table.get((r, c), inf)     # So far, the table holds {distance} for {current}.
                    if table.get(p, inf) + 1 < best:  # {neighbour} holds {neighbour_distance}, and {neighbour_distance} + 1 is less than {distance}. | {neighbour} holds {neighbour_distance}, and {neighbour_distance} + 1 is not less than {distance}.
                        table[r, c] = table[p] + 1    # [distance] {current} now holds {distance}.
    return table.get(destination, -1)                 # The result is the destination's value, or -1 if that is ∞.
# fmt: on


METHOD = TableMethod(
    name="dp-by-rows",
    label="DP by rows",
    summary="The DP table is filled row by row, so every move that goes up the board is missed.",
    function=dp_by_rows,
    kind=Kind.MISTAKE,
    menu_order=15,
    axis=ROWS,
)
