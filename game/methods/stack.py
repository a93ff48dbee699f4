"""A mistake: depth-first search. It finds a path if there is one, but seldom the shortest."""

from collections import deque

from game.board import Square
from game.methods.grid import Grid


def stack(grid: Grid, source: Square, destination: Square) -> int:
    stack = deque([(source, 0)])
    visited = {source}
    while stack:
        square, far = stack.pop()
        if square == destination:
            return far
        for nxt in grid.open_moves(square):
            if nxt not in visited:
                visited.add(nxt)
                stack.append((nxt, far + 1))
    return -1
