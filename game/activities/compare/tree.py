"""The board as a graph: BFS's tree, with a row for each layer, as far as the search has got."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.board import Board, Square
from game.core.answer import Answer
from game.core.scene import Mark, Region, Scene, typical_depth
from game.search.layers import LayerSearch
from game.search.work import finish

MOST_SQUARES = 16 * 16  # With any more, the nodes of a wide layer would touch.
SWEEPS = 8
FEW_SQUARES = 20  # Up to here every move is drawn, and not only those that BFS made.


class Status(Enum):
    VISITED = auto()
    WAITING = auto()
    CURRENT = auto()
    UNNEEDED = auto()  # The search ended before it came to this.
    UNREACHABLE = auto()


class Node(NamedTuple):
    row: int  # This is its layer. Unreachable squares have a row below the last.
    place: float  # It goes from 0 to 1 across the row, in the order of the queue.
    parent: Square | None
    status: Status = Status.VISITED
    is_new: bool = False  # It came with this step.


@dataclass(frozen=True)
class Tree:
    board: Board
    nodes: Mapping[Square, Node]
    widest: int  # No row will hold more nodes.
    rows: int  # Room is left for this many, which tells nothing of the layers to come.
    depth: int  # The whole graph has this many rows.
    path: tuple[Square, ...]
    other_moves: tuple[tuple[Square, Square], ...]

    def __hash__(self) -> int:
        """Hash by a few parts, so that it can be the key of a cache."""
        return hash((len(self.nodes), self.path))

    def way_to(self, square: Square) -> list[Square]:
        """Return the way from the source, by parents."""
        way = [square] if square in self.nodes else []
        while way and (parent := self.nodes[way[-1]].parent):
            way.append(parent)
        return way[::-1]


def why_no_tree(board: Board) -> str:
    if board.barriers.size <= MOST_SQUARES:
        return ""
    return (
        f"This board is too large to draw as a tree: it has {board.barriers.size:,} squares, "
        f"and the tree has room for {MOST_SQUARES}, as on 16 × 16."
    )


@lru_cache(maxsize=1)
def _whole_tree(answer: Answer) -> tuple[dict[Square, Node], int]:
    """Return a node for every open square, even past the flag, and the widest row's size."""
    board = answer.board
    search = LayerSearch(board.barriers, board.source, board.moves)
    finish(search.spread())
    layers = (search.squares(search.layer(depth)).tolist() for depth in range(search.depth))
    rows = [[(row, col) for row, col in layer] for layer in layers]
    parents = {square: search.parent(square) for squares in rows[1:] for square in squares}
    everywhere = Region(slice(0, board.rows), slice(0, board.cols))
    unreachable = everywhere.where(~board.barriers & (search.distances < 0))
    widest = max(len(unreachable), *map(len, rows))
    places = _places(rows, parents, widest)
    nodes = {
        square: Node(depth, places[square], parents.get(square))
        for depth, squares in enumerate(rows)
        for square in squares
    }
    for place, square in enumerate(unreachable):
        nodes[square] = Node(len(rows), (place + 0.5) / len(unreachable), None, Status.UNREACHABLE)
    return nodes, widest


def _places(
    rows: list[list[Square]], parents: dict[Square, Square], widest: int
) -> dict[Square, float]:
    """Each row keeps its order, and its nodes move towards their kin, so that lines stay steep."""
    places = {square: (n + 0.5) / len(row) for row in rows for n, square in enumerate(row)}
    if len(places) <= FEW_SQUARES:  # A ring looks like one only if it is evenly spread.
        return places
    kin: dict[Square, list[Square]] = {square: [square] for square in places}
    for child, parent in parents.items():
        kin[child].append(parent)
        kin[parent].append(child)
    for row in rows * SWEEPS:
        gap = max(1 / widest, min(0.8 / len(row), 0.1))
        packed = gap * (np.arange(len(row)) + 0.5)
        shifts = np.array([sum(places[k] for k in kin[s]) / len(kin[s]) for s in row]) - packed
        # Shifts that never fall from left to right keep the nodes at least `gap` apart.
        shifts = (np.maximum.accumulate(shifts) + np.minimum.accumulate(shifts[::-1])[::-1]) / 2
        places.update(zip(row, (packed + shifts.clip(0, 1 - gap * len(row))).tolist(), strict=True))
    return places


def tree_of(answer: Answer, scene: Scene, at_end: bool) -> Tree:
    """Return the squares that BFS's `scene` shows. At the end the rest of the graph joins them."""
    board, numbers, (whole, widest) = scene.board, scene.numbers, _whole_tree(answer)
    assert numbers is not None
    waiting = set(map(tuple, scene.frontier.tolist()))
    nodes = {}
    for square, node in whole.items():
        order, status = int(numbers.order[square]), node.status
        reached = 0 <= order <= numbers.now
        if scene.marks.get(square) is Mark.CURRENT:
            status = Status.CURRENT
        elif square in waiting:
            status = Status.WAITING if scene.frontier_needed else Status.UNNEEDED
        elif not reached and status is not Status.UNREACHABLE:
            status = Status.UNNEEDED
        if reached or at_end:
            is_new = not reached or order > numbers.now - numbers.new
            nodes[square] = node._replace(status=status, is_new=is_new)
    other_moves = tuple(
        (square, target)
        for square in (nodes if len(whole) <= FEW_SQUARES else ())
        for target in board.moves.targets(square)
        if target in nodes and square != nodes[target].parent and target != nodes[square].parent
    )
    shown, depth = (1 + max(node.row for node in each.values()) for each in (nodes, whole))
    rows = depth if at_end else max(min(typical_depth(board) - 3, len(whole)), shown)
    path = tuple(map(tuple, scene.path.tolist()))
    return Tree(board, nodes, widest, rows, depth, path, other_moves)
