"""Breadth-first search: the fewest moves from the source to the destination, or -1.

A layer is all the squares that are the same number of moves from the source. The queue gives up
its oldest square first, so each layer is finished before the next begins, and the first time that
the destination comes out, no shorter way to it can exist. A square is marked as visited when it is
queued, so it is queued only once: the time and the memory are O(rows × cols).
"""

from collections import deque

from game.board import Square
from game.methods.grid import Grid


def bfs(grid: Grid, source: Square, destination: Square) -> int:
    queue = deque([source])
    visited = {source}
    layer = 0
    while queue:
        for _ in range(len(queue)):
            square = queue.popleft()
            if square == destination:
                return layer
            for nxt in grid.open_moves(square):
                if nxt not in visited:
                    visited.add(nxt)
                    queue.append(nxt)
        layer += 1
    return -1
