"""A mistake: nothing is remembered, so the queue explodes, and with no path it may never end."""

from collections import deque

from game.board import Square
from game.methods.grid import Grid


def no_visited(grid: Grid, source: Square, destination: Square) -> int:
    queue = deque([source])
    layer = 0
    while queue:
        for _ in range(len(queue)):
            square = queue.popleft()
            if square == destination:
                return layer
            for nxt in grid.open_moves(square):
                queue.append(nxt)
        layer += 1
    return -1
