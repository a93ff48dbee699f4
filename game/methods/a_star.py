"""A*: take the square with the least distance so far + estimate of the moves left.

The estimate is never too high, and one move lowers it by at most 1. So a square is taken only once
its shortest way is known, and squares that lead away from the destination are left waiting.
`MoveSet.estimate` in board/moves.py works it out from how far one move can go.
"""

from math import inf

from game.board import Square
from game.methods.grid import Grid
from game.methods.priority_queue import PriorityQueue


def a_star(grid: Grid, source: Square, destination: Square) -> int:
    queue = PriorityQueue()
    left = grid.estimate(source, destination)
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
                left = grid.estimate(nxt, destination)
                queue.put(nxt, far + left, tie=left)
    return -1
