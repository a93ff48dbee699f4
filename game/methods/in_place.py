"""BFS with no visited set: a queued square becomes a barrier. The grid is used up."""

from collections import deque

from game.board import Square
from game.methods.grid import Grid


def in_place(grid: Grid, source: Square, destination: Square) -> int:
    queue = deque([source])
    grid[source[0]][source[1]] = 1
    layer = 0
    while queue:
        for _ in range(len(queue)):
            square = queue.popleft()
            if square == destination:
                return layer
            for r, c in grid.open_moves(square):
                grid[r][c] = 1
                queue.append((r, c))
        layer += 1
    return -1
