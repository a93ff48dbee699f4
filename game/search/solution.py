"""Answers for callers that can wait: the Python API and `solve`."""

from dataclasses import dataclass
from functools import cached_property

from game.board import RIGHT, Board, BoardError, Square
from game.search.distance_grid import UNREACHED, DistanceGrid
from game.search.layers import LayerSearch
from game.search.methods import BFS, Method, QueueMethod, TableMethod
from game.search.paths import ShortestPaths
from game.search.table import Table
from game.search.trace import MAX_PUSHES, Trace
from game.search.work import finish


class Solution:
    """What `game.solve` returns: `distance`, `path` and `path_count`."""

    def __init__(self, grid: DistanceGrid, board: Board) -> None:
        self.distance = int(grid.distances[board.destination])
        self.path: list[Square] | None = None
        self._paths = ShortestPaths(grid, board.source, board.destination)
        if self.distance != UNREACHED:
            finish(self._paths.find_first())
            self.path = [grid.square(index) for index in self._paths.current]

    @cached_property
    def path_count(self) -> int:
        """The exact number of shortest paths, worked out when first read."""
        return 0 if self.path is None else finish(self._paths.count())

    def __repr__(self) -> str:
        return f"Solution(distance={self.distance}, path={self.path})"


def search_board(board: Board, keep_order: bool = True) -> LayerSearch:
    search = LayerSearch(board.barriers, board.source, board.moves, keep_order)
    finish(search.spread(until=board.destination))
    return search


@dataclass(frozen=True)
class Outcome:
    """What one method said, beside the truth."""

    distance: int
    path: list[Square] | None
    pushes: int | None
    truth: Solution


def run_method(board: Board, method: Method) -> Outcome:
    if isinstance(method, TableMethod) and board.moves != RIGHT:
        raise BoardError(f"The method {method.name} needs right-only moves: add --moves right.")
    search = search_board(board)
    truth = Solution(search, board)
    if method is BFS:
        return Outcome(truth.distance, truth.path, search.pushes(board.destination), truth)
    if isinstance(method, TableMethod):
        table = Table(board, method.axis)
        finish(table.fill())
        found = Solution(table, board)
        return Outcome(found.distance, found.path, None, truth)
    assert isinstance(method, QueueMethod)
    trace = Trace(board, method)
    finish(trace.record())
    if trace.capped:
        raise BoardError(
            f"The method {method.name} is a deliberate mistake, and was stopped at its cap of "
            f"{MAX_PUSHES:,} pushes. The true answer is {truth.distance}."
        )
    path = trace.path() if method.mistaken else truth.path  # correct methods all show one path
    return Outcome(trace.answer, path, trace.pushes(trace.steps), truth)
