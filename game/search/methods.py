"""The table of methods. It feeds `--method`, the Method menu and the lessons."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass

from game.board import Board, Square
from game.search import listings, searches
from game.search.listings import Listing
from game.search.steps import Step
from game.search.table import COLUMNS, ROWS


@dataclass(frozen=True, kw_only=True)
class Method:
    name: str
    label: str
    summary: str
    listing: Listing
    mistaken: bool = False


@dataclass(frozen=True, kw_only=True)
class QueueMethod(Method):
    search: Callable[[Board], Iterator[Step]]
    has_layers: bool = True  # whether squares leave the queue in order of distance
    newest_first: bool = False
    writes_grid: bool = False
    key: Callable[[Square], Hashable] | None = None  # what it remembers in place of a square


@dataclass(frozen=True, kw_only=True)
class TableMethod(Method):
    """A DP, which needs right-only moves."""

    axis: int


BFS = QueueMethod(
    name="bfs",
    label="BFS",
    summary="Mark a square when it is queued, and take the oldest first.",
    listing=listings.BFS,
    search=searches.bfs,
)

_ALL: tuple[Method, ...] = (
    BFS,
    TableMethod(
        name="dp",
        label="DP",
        summary="The DP needs right-only moves: then all four predecessors of a cell "
        "lie in columns that are already filled.",
        listing=listings.DP,
        axis=COLUMNS,
    ),
    QueueMethod(
        name="in-place",
        label="In place",
        summary="The grid itself is the visited set: 1 means seen. Correct, but it is used up.",
        listing=listings.IN_PLACE,
        search=searches.in_place,
        writes_grid=True,
    ),
    QueueMethod(
        name="late-marking",
        label="Late marking",
        summary="A square is marked only when dequeued, so it can be queued many times.",
        listing=listings.LATE_MARKING,
        search=searches.late_marking,
        mistaken=True,
    ),
    QueueMethod(
        name="no-visited",
        label="No visited set",
        summary="Nothing is remembered, so the knight keeps jumping back.",
        listing=listings.NO_VISITED,
        search=searches.no_visited,
        mistaken=True,
    ),
    QueueMethod(
        name="stack",
        label="Stack",
        summary="The newest square is taken first, so far squares can come before near ones.",
        listing=listings.STACK,
        search=searches.stack,
        mistaken=True,
        has_layers=False,
        newest_first=True,
    ),
    QueueMethod(
        name="hashed-key",
        label="Hashed key",
        summary="The visited set holds 13·row + 841·col, and two squares can share that key.",
        listing=listings.HASHED_KEY,
        search=searches.hashed_key,
        mistaken=True,
        key=searches.key_of,
    ),
    TableMethod(
        name="dp-by-rows",
        label="DP by rows",
        summary="The right-only table is filled row by row, so predecessors below are still empty.",
        listing=listings.DP_BY_ROWS,
        axis=ROWS,
        mistaken=True,
    ),
)

METHODS = {method.name: method for method in _ALL}
