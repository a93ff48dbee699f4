"""Breadth-first search as textbooks give it returns a shortest path, or [] if there is none.

Each square stores its parent, which is the square that it was first reached from. A parent is one
move nearer the source, so the parents lead back from the destination along a shortest path. Each of
the V squares is dequeued at most once, and each of the E moves is tried at most once: O(V + E).

The comments are the window's captions, with [roles], {facts} and true | false. See `listing.py`.
"""
# ruff: noqa: E501

from collections import deque

from game.board import Square
from game.methods.grid import Grid
from game.methods.method import QueueMethod


# fmt: off
def parents(grid: Grid, source: Square, destination: Square) -> list[Square]:
    queue = deque([source])                           # The queue starts with the source, {source}.
    distance = {source: 0}                            # The source has distance 0.
    parent = {}                                       # No square has a parent yet.
    while queue:                                      # The queue is not empty, so the search continues. | The queue is empty.
        square = queue.popleft()                      # [current] {current} is dequeued. It is now the current square.
        if square == destination:                     # {current} is the destination! | {current} is not the destination.
            break                                     # The search can stop.
        for nxt in grid.open_moves(square):           # [neighbour] The next neighbour is {neighbour}. | {current} has no more neighbours.
            if nxt not in distance:                   # {neighbour} has no distance, so it is not visited yet. | {neighbour} already has a distance, so it is skipped.
                distance[nxt] = distance[square] + 1  # [distance] {neighbour} gets the distance {distance} + 1 = {new_distance}.
                parent[nxt] = square                  # [parent] The parent of {neighbour} is {current}.
                queue.append(nxt)                     # [enqueue] {neighbour} is enqueued at the back of the queue.
    if destination not in distance:                   # The search never reached the destination. | The search reached the destination.
        return []                                     # There is no path, so the result is an empty list.
    path = [destination]                              # [walk] To find the path, we start at the destination and follow the parents.
    while path[-1] != source:                         # {path_end} is not the source. | {path_end} is the source.
        path.append(parent[path[-1]])                 # [walk] The parent of {child} is {path_end}.
    return path[::-1]                                 # The list is reversed, so that the path starts at the source.
# fmt: on


METHOD = QueueMethod(
    name="parents",
    label="BFS with parents",
    summary="Each square stores its parent. The parents lead from the destination to the source.",
    function=parents,
    menu_order=2,
    same_as_bfs=True,
)
