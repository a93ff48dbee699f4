"""Dynamic programming, for right-only moves: a cell is 1 more than the least of its predecessors.

Every move goes to the right, so filling by columns has each predecessor ready in time.
"""

from math import inf

from game.board import Square
from game.methods.grid import Grid


def dp(grid: Grid, source: Square, destination: Square) -> int:
    table = {source: 0}
    for c in range(grid.cols):
        for r in range(grid.rows):
            if grid[r][c] == 0:
                for p in grid.predecessors(r, c):
                    best = table.get((r, c), inf)
                    if table.get(p, inf) + 1 < best:
                        table[r, c] = table[p] + 1
    return table.get(destination, -1)
