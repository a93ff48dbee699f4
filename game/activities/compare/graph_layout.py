"""Arranges a board as a graph: the source is at the top, and each square is below its parent.

The rows of the graph are the levels of the search's tree. Squares that the source can't reach go in
one more row. A node's place is how far across its row it is, from 0 at the left to 1 at the right.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from game.board import Board, Square
from game.runs.answer import Answer
from game.runs.run import Run
from game.search import UNREACHED
from game.search.layers import LayerSearch
from game.search.work import finish

MAX_SQUARES = 16 * 16  # with any more, the nodes of a wide layer would touch
ORDERING_SWEEPS = 6
SPACING_SWEEPS = 8
ROOMY_GAP = 0.2  # between two nodes of a short row, as a share of the width

Edge = tuple[Square, Square]
Rows = list[list[Square]]
Neighbours = Mapping[Square, list[Square]]


@dataclass(frozen=True, eq=False)
class GraphLayout:
    """The row of each node, its place in that row, and the edges between the nodes."""

    board: Board
    depths: Mapping[Square, int]  # of the squares in the search's tree; for BFS, their layers
    parents: Mapping[Square, Square]
    unreachable: tuple[Square, ...]  # they share one row below the tree
    places: Mapping[Square, float]  # from 0 to 1 across the row
    edges: tuple[Edge, ...]  # a move that can be made both ways is one edge
    tree_rows: int
    widest: int  # the most nodes in any row
    has_layers: bool  # False for the tree of a DFS, whose depths are not distances

    @property
    def rows(self) -> int:
        return self.tree_rows + 1 if self.unreachable else self.tree_rows

    def row_of(self, square: Square) -> int:
        return self.depths.get(square, self.tree_rows)

    @cached_property
    def tree_edges(self) -> set[Edge]:
        """The edges between a square and its parent, written both ways round."""
        upwards = set(self.parents.items())
        return upwards | {(parent, child) for child, parent in upwards}

    def could_be_a_shortcut(self, edge: Edge) -> bool:
        """Whether it is a move that a path could make, and that the search did not use."""
        return edge[0] in self.depths and edge not in self.tree_edges


def why_no_graph(board: Board) -> str:
    if board.barriers.size <= MAX_SQUARES:
        return ""
    return (
        f"This board is too large to draw as a graph. It has {board.barriers.size:,} squares, "
        f"and a graph has room for {MAX_SQUARES}, as on a 16 × 16 board."
    )


@lru_cache(maxsize=1)
def bfs_layout(answer: Answer) -> GraphLayout:
    """Lay out every open square and every move. For this, BFS runs on past the destination."""
    board = answer.board
    search = LayerSearch(board.barriers, board.source, board.moves)
    finish(search.spread())
    rows: Rows = []
    for layer in range(search.depth):  # The search stores each square as one number, its index.
        rows.append([search.square(index) for index in search.layer(layer).tolist()])
    # Row 0 holds only the source, which has no parent.
    parents = {square: search.parent(square) for row in rows[1:] for square in row}
    open_squares = [(row, col) for row, col in np.argwhere(~board.barriers).tolist()]
    unreachable = [square for square in open_squares if search.distances[square] == UNREACHED]

    edges = []
    for start in open_squares:
        for end in filter(board.is_open, board.moves.targets(start)):
            if board.moves.is_one_way or start < end:  # list a two-way edge only once
                edges.append((start, end))
    return _laid_out(board, rows, parents, edges, unreachable, has_layers=True)


@lru_cache(maxsize=1)
def dfs_layout(run: Run) -> GraphLayout:
    """Lay out the tree that a depth-first search has built by the time that it ends."""
    rows: Rows = []
    parents = {}
    for square, node in run.tree(run.last_position).items():
        if node.depth == len(rows):
            rows.append([])
        rows[node.depth].append(square)
        if node.parent:
            parents[square] = node.parent
    edges = [(parent, child) for child, parent in parents.items()]
    return _laid_out(run.board, rows, parents, edges, unreachable=[], has_layers=False)


def _laid_out(
    board: Board,
    rows: Rows,
    parents: Mapping[Square, Square],
    edges: list[Edge],
    unreachable: list[Square],
    has_layers: bool,
) -> GraphLayout:
    """Return a layout that gives each node a place in its row.

    `has_layers` is True for BFS, whose rows are layers, and False for DFS.
    """
    depths = {square: depth for depth, row in enumerate(rows) for square in row}
    neighbours: dict[Square, list[Square]] = {square: [] for square in depths}
    for start, end in edges:
        if start in depths:  # edges from unreachable squares don't affect the tree's shape
            neighbours[start].append(end)
            neighbours[end].append(start)
    widest = max(len(unreachable), *map(len, rows))  # the most nodes in any row
    ordered_rows = _with_few_crossings(rows, neighbours)
    tree_places = _places_near_neighbours(ordered_rows, neighbours, widest)
    return GraphLayout(
        board=board,
        depths=depths,
        parents=parents,
        unreachable=tuple(unreachable),
        places=tree_places | _evenly_spaced(unreachable),
        edges=tuple(edges),
        tree_rows=len(rows),
        widest=widest,
        has_layers=has_layers,
    )


def _evenly_spaced(row: list[Square]) -> dict[Square, float]:
    return {square: (index + 0.5) / len(row) for index, square in enumerate(row)}


def _with_few_crossings(rows: Rows, neighbours: Neighbours) -> Rows:
    """Sort the rows downwards and upwards in turn, and keep the order that crosses least."""
    orders = [rows]
    for _ in range(ORDERING_SWEEPS):
        downwards = _sorted_by_neighbours(orders[-1], neighbours)
        upwards = _sorted_by_neighbours(downwards[::-1], neighbours)[::-1]
        orders += [downwards, upwards]
    return min(orders, key=lambda order: crossings(order, neighbours))


def _sorted_by_neighbours(rows: Rows, neighbours: Neighbours) -> Rows:
    """Sort each row in turn by the mean place of each node's neighbours in the row before."""
    sorted_rows = [rows[0]]
    for row in rows[1:]:
        before = _evenly_spaced(sorted_rows[-1])
        means = _evenly_spaced(row)  # a node with no neighbour there stays where it is
        for square in row:
            if places := [before[other] for other in neighbours[square] if other in before]:
                means[square] = sum(places) / len(places)
        sorted_rows.append(sorted(row, key=means.__getitem__))
    return sorted_rows


def crossings(rows: Rows, neighbours: Neighbours) -> int:
    """Count the pairs of edges that cross between one row and the next."""
    count = 0
    for upper_places, lower_places in pairwise(map(_evenly_spaced, rows)):
        tops = []  # the places of the two ends of each edge between these rows
        bottoms = []
        for square, place in upper_places.items():
            for neighbour in neighbours[square]:
                if neighbour in lower_places:
                    tops.append(place)
                    bottoms.append(lower_places[neighbour])
        # Edge i crosses edge j if it starts to the left of j and ends to the right of it.
        # `outer` makes a table that compares every i with every j.
        starts_left = np.less.outer(tops, tops)
        ends_right = np.greater.outer(bottoms, bottoms)
        count += int(np.count_nonzero(starts_left & ends_right))
    return count


def _places_near_neighbours(rows: Rows, neighbours: Neighbours, widest: int) -> dict[Square, float]:
    """Move each node towards its neighbours, again and again. Each row keeps its order."""
    places = {square: place for row in rows for square, place in _evenly_spaced(row).items()}
    for row in rows[1:] * SPACING_SWEEPS:
        wanted = []
        for square in row:
            nearby = [places[other] for other in (square, *neighbours[square])]
            wanted.append(sum(nearby) / len(nearby))
        gap = max(1 / widest, min(0.9 / len(row), ROOMY_GAP))
        places.update(zip(row, _kept_apart(wanted, gap), strict=True))
    return places


def _kept_apart(wanted: list[float], gap: float) -> list[float]:
    """Return places from 0 to 1 that are near the wanted ones, in order and `gap` apart or more."""
    packed_left = gap * (np.arange(len(wanted)) + 0.5)
    shifts = np.array(wanted) - packed_left
    # The gaps are kept if no node is shifted less than the node on its left.
    pushed_right = np.maximum.accumulate(shifts)
    pushed_left = np.minimum.accumulate(shifts[::-1])[::-1]
    spare_width = 1 - gap * len(wanted)
    shifts = ((pushed_right + pushed_left) / 2).clip(0, spare_width)
    return [float(place) for place in packed_left + shifts]
