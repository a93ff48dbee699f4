"""A mistake: a square is marked when it leaves the queue, so while it waits it is queued again."""

from collections import deque

from game.board import Square
from game.methods.grid import Grid


def late_marking(grid: Grid, source: Square, destination: Square) -> int:
    queue = deque([source])
    visited = set()
    layer = 0
    while queue:
        for _ in range(len(queue)):
            square = queue.popleft()
            visited.add(square)
            if square == destination:
                return layer
            for nxt in grid.open_moves(square):
                if nxt not in visited:
                    queue.append(nxt)
        layer += 1
    return -1
