"""Dynamic programming gives each square 1 more than the least value of its predecessors.

It needs right-only moves. Then, if the table is filled by columns, each predecessor is ready in time.
"""
# ruff: noqa: E501

from math import inf

from game.board import Square
from game.methods.grid import Grid
from game.methods.method import COLUMNS, TableMethod


# fmt: off
def dp(grid: Grid, source: Square, destination: Square) -> int:
    table = {source: 0}                               # At first, the table has the distance 0 for the source, and ∞ for every other square.
    for c in range(grid.cols):                        # The next column is column {next_col}. | That was the last column.
        for r in range(grid.rows):                    # The next row is row {next_row}. | That was the last row.
            if grid[r][c] == 0:                       # [current] {current} is an open square. | {current} is a barrier, so its value stays ∞.
                for p in grid.predecessors(r, c):     # [neighbour] There is a move from {neighbour} to {current}. | There are no more moves to {current}.
                    best = table.get((r, c), inf)     # So far, the distance of {current} is {distance}.
                    if table.get(p, inf) + 1 < best:  # {neighbour} has the distance {neighbour_distance}. {neighbour_distance} + 1 is less than {distance}, so this move is better. | {neighbour} has the distance {neighbour_distance}. {neighbour_distance} + 1 is not less than {distance}, so this move is no better.
                        table[r, c] = table[p] + 1    # [distance] The distance of {current} is now {distance}.
    return table.get(destination, -1)                 # The result is the destination's value, or -1 if that is ∞.
# fmt: on


METHOD = TableMethod(
    name="dp",
    label="DP",
    summary=(
        "Dynamic programming (DP) fills a table one column at a time. Every move must go to the "
        "right. So a move always comes from a column that is already filled."
    ),
    function=dp,
    menu_order=7,
    is_specialist=True,
    same_as_bfs=True,
    axis=COLUMNS,
)
