"""A mistake: the DP filled by rows, so that the predecessors below a cell are still empty."""

from math import inf

from game.board import Square
from game.methods.grid import Grid


def dp_by_rows(grid: Grid, source: Square, destination: Square) -> int:
    table = {source: 0}
    for r in range(grid.rows):
        for c in range(grid.cols):
            if grid[r][c] == 0:
                for p in grid.predecessors(r, c):
                    best = table.get((r, c), inf)
                    if table.get(p, inf) + 1 < best:
                        table[r, c] = table[p] + 1
    return table.get(destination, -1)
