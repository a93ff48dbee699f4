"""A* with the Manhattan distance as its estimate.

That is exact in a maze. For a knight or a king it is a mistake: the estimate can be too high, so a
shorter way is passed over.
"""

from math import inf

from game.board import Square
from game.methods.grid import Grid
from game.methods.priority_queue import PriorityQueue


def a_star_manhattan(grid: Grid, source: Square, destination: Square) -> int:
    queue = PriorityQueue()
    left = manhattan(source, destination)
    queue.put(source, left)
    distance = {source: 0}
    visited = set()
    while queue:
        square = queue.pop()
        if square == destination:
            return distance[square]
        visited.add(square)
        far = distance[square] + 1
        for nxt in grid.open_moves(square):
            best = distance.get(nxt, inf)
            if nxt not in visited and far < best:
                distance[nxt] = far
                left = manhattan(nxt, destination)
                queue.put(nxt, far + left, tie=left)
    return -1


def manhattan(square: Square, destination: Square) -> int:
    """Count rows plus columns. One move covers 1 in a maze, 2 for a king and 3 for a knight."""
    return abs(square[0] - destination[0]) + abs(square[1] - destination[1])
