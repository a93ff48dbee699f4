"""This mistake fills the DP table by rows, so a square's predecessors below it are not ready."""
# ruff: noqa: E501

from math import inf

from game.board import Square
from game.methods.grid import Grid
from game.methods.method import ROWS, Kind, TableMethod


# fmt: off
def dp_by_rows(grid: Grid, source: Square, destination: Square) -> int:
    table = {source: 0}                               # At first, the table has the distance 0 for the source, and ∞ for every other square.
    for r in range(grid.rows):                        # [changed] The next row is row {next_row}. | That was the last row.
        for c in range(grid.cols):                    # [changed] The next column is column {next_col}. | That was the last column.
            if grid[r][c] == 0:                       # [current] {current} is an open square. | {current} is a barrier, so its value stays ∞.
                for p in grid.predecessors(r, c):     # [neighbour] There is a move from {neighbour} to {current}. | There are no more moves to {current}.
                    best = table.get((r, c), inf)     # So far, the distance of {current} is {distance}.
                    if table.get(p, inf) + 1 < best:  # {neighbour} has the distance {neighbour_distance}. {neighbour_distance} + 1 is less than {distance}, so this move is better. | {neighbour} has the distance {neighbour_distance}. {neighbour_distance} + 1 is not less than {distance}, so this move is no better.
                        table[r, c] = table[p] + 1    # [distance] The distance of {current} is now {distance}.
    return table.get(destination, -1)                 # The result is the destination's value, or -1 if that is ∞.
# fmt: on


METHOD = TableMethod(
    name="dp-by-rows",
    label="DP by rows",
    summary=(
        "This method fills its table row by row, from the top. "
        "So it misses every move that comes from a lower row."
    ),
    function=dp_by_rows,
    kind=Kind.MISTAKE,
    menu_order=15,
    axis=ROWS,
)
