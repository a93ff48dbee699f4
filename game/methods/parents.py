"""Breadth-first search as textbooks give it: it returns a shortest path, or [] if there is none.

Each square remembers its parent, which is the square that found it. A parent is one move nearer the
source, so following parents from the destination gives a shortest path, backwards. Each of the V
squares is taken at most once, and each of the E moves is examined at most once: it is O(V + E).
"""

from collections import deque

from game.board import Square
from game.methods.grid import Grid


def parents(grid: Grid, source: Square, destination: Square) -> list[Square]:
    queue = deque([source])
    distance = {source: 0}
    parent = {}
    while queue:
        square = queue.popleft()
        if square == destination:
            break
        for nxt in grid.open_moves(square):
            if nxt not in distance:
                distance[nxt] = distance[square] + 1
                parent[nxt] = square
                queue.append(nxt)
    if destination not in distance:
        return []
    path = [destination]
    while path[-1] != source:
        path.append(parent[path[-1]])
    return path[::-1]
