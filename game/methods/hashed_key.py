"""A mistake: a number is remembered in place of the square, and two squares can share it."""

from collections import deque

from game.board import Square
from game.methods.grid import Grid


def hashed_key(grid: Grid, source: Square, destination: Square) -> int:
    queue = deque([source])
    visited = {key(source)}
    layer = 0
    while queue:
        for _ in range(len(queue)):
            square = queue.popleft()
            if square == destination:
                return layer
            for nxt in grid.open_moves(square):
                if key(nxt) not in visited:
                    visited.add(key(nxt))
                    queue.append(nxt)
        layer += 1
    return -1


def key(square: Square) -> int:
    row, col = square
    return 13 * row + 841 * col
