"""Greedy best-first search: take the square that looks nearest, whatever it cost to get there.

It often takes very few squares, but its path is not always the shortest.
"""

from game.board import Square
from game.methods.grid import Grid
from game.methods.priority_queue import PriorityQueue


def greedy(grid: Grid, source: Square, destination: Square) -> int:
    queue = PriorityQueue()
    left = grid.estimate(source, destination)
    queue.put(source, left)
    visited = {source: 0}
    while queue:
        square = queue.pop()
        if square == destination:
            return visited[square]
        for nxt in grid.open_moves(square):
            if nxt not in visited:
                visited[nxt] = visited[square] + 1
                left = grid.estimate(nxt, destination)
                queue.put(nxt, left)
    return -1
