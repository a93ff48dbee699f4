"""Dijkstra's algorithm returns a cheapest path, or [] if there is none.

It is `parents.py` with costs, and the lines that differ have the role [changed]. A distance is now
the sum of the costs along a path, so a square's first distance may improve later. The square with
the least distance is dequeued first. Every cost is positive, so no path through the rest of the
queue can be cheaper, and the distance of a dequeued square is final.

The comments are the window's captions, with [roles], {facts} and true | false. See `listing.py`.
"""
# ruff: noqa: E501

from math import inf

from game.board import Square
from game.methods.grid import Grid
from game.methods.method import QueueMethod
from game.methods.priority_queue import PriorityQueue


# fmt: off
def dijkstra(grid: Grid, source: Square, destination: Square) -> list[Square]:
    queue = PriorityQueue([source])                     # [changed] The priority queue starts with the source, {source}.
    distance = {source: 0}                              # The source has distance 0.
    parent = {}                                         # No square has a parent yet.
    while queue:                                        # The queue is not empty, so the search continues. | The queue is empty.
        square = queue.pop()                            # [current, changed] {current} has the smallest distance, so it is dequeued. Its distance, {distance}, is final.
        if square == destination:                       # {current} is the destination! | {current} is not the destination.
            break                                       # The search can stop.
        for nxt in grid.open_moves(square):             # [neighbour] The next neighbour is {neighbour}. | {current} has no more neighbours.
            new = distance[square] + grid.cost(square)  # [changed] A move from {current} costs {cost}, so this path gives each neighbour the distance {distance} + {cost} = {new_distance}.
            if new < distance.get(nxt, inf):            # [changed] {new_distance} is less than {old_distance}, the best distance of {neighbour} so far. | {neighbour} already has the distance {old_distance}, and {new_distance} is not less.
                distance[nxt] = new                     # [distance, changed] The best distance of {neighbour} so far is now {new_distance}.
                parent[nxt] = square                    # [parent] The parent of {neighbour} is now {current}.
                queue.put(nxt, new)                     # [enqueue, changed] {neighbour} is put in the queue with the priority {new_distance}.
    if destination not in distance:                     # The search never reached the destination. | The search reached the destination.
        return []                                       # There is no path, so the result is an empty list.
    path = [destination]                                # [walk] To find the path, we start at the destination and follow the parents.
    while path[-1] != source:                           # {path_end} is not the source. | {path_end} is the source.
        path.append(parent[path[-1]])                   # [walk] The parent of {child} is {path_end}.
    return path[::-1]                                   # The list is reversed, so that the path starts at the source.
# fmt: on


METHOD = QueueMethod(
    name="dijkstra",
    label="Dijkstra",
    summary=(
        "Dijkstra's algorithm adds up the costs of the moves. "
        "It always dequeues the square with the smallest distance."
    ),
    function=dijkstra,
    menu_order=4,
    uses_costs=True,
    same_as_bfs=True,
    uses_fast_engine=True,
    priority="distance",
    order_in_words="smallest distance first",
)
