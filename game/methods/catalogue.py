"""The table of methods. It feeds `--method`, the Method menu and the lessons."""

from typing import Any

from game.board import KNIGHT, MoveSet
from game.methods.a_star import a_star
from game.methods.a_star_manhattan import a_star_manhattan, manhattan
from game.methods.bfs import bfs
from game.methods.bidirectional import bidirectional
from game.methods.dp import dp
from game.methods.dp_by_rows import dp_by_rows
from game.methods.greedy import greedy
from game.methods.hashed_key import hashed_key, key
from game.methods.in_place import in_place
from game.methods.late_marking import late_marking
from game.methods.method import COLUMNS, ROWS, Kind, Method, QueueMethod, TableMethod
from game.methods.no_visited import no_visited
from game.methods.parents import parents
from game.methods.stack import stack


def _own_estimate(moves: MoveSet) -> dict[str, Any]:
    return {"estimate": moves.estimate}


def _manhattan_verdict(moves: MoveSet) -> dict[str, Any]:
    """The Manhattan estimate is too high only where a move covers more than one row or column."""
    start = "The estimate is rows + columns to the flag, which"
    if moves.span == 1:
        summary = f"{start} is never too high in a maze."
        return {"kind": Kind.EXACT, "summary": summary, "changed": ()}
    summary = f"{start} can be too high for a {moves.piece}."
    return {"kind": Kind.MISTAKE, "summary": summary, "changed": ("manhattan(",)}


BFS = QueueMethod(
    name="bfs",
    label="BFS",
    summary="Mark a square when it is queued, and take the oldest first.",
    function=bfs,
    same_as_bfs=True,
    any_size=True,
)

_ALL: tuple[Method, ...] = (
    BFS,
    QueueMethod(
        name="parents",
        label="BFS with parents",
        summary="Each square remembers the square that found it. Walk those back for the path.",
        function=parents,
        same_as_bfs=True,
        walks_back=True,
    ),
    QueueMethod(
        name="bidirectional",
        label="Bidirectional",
        summary="A BFS from each end. The smaller side grows by a layer, until the two touch.",
        function=bidirectional,
    ),
    QueueMethod(
        name="a-star",
        label="A*",
        summary="Take the least distance so far + estimate of the moves left.",
        function=a_star,
        has_layers=False,
        varies=_own_estimate,
        **_own_estimate(KNIGHT),
        priority="total",
        order_in_words="least distance + estimate first",
    ),
    TableMethod(
        name="dp",
        label="DP",
        summary="The DP needs right-only moves: then all four predecessors of a cell "
        "lie in columns that are already filled.",
        function=dp,
        specialist=True,
        same_as_bfs=True,
        axis=COLUMNS,
    ),
    QueueMethod(
        name="in-place",
        label="In place",
        summary="The grid itself is the visited set: 1 means visited. Correct, but it is used up.",
        function=in_place,
        specialist=True,
        changed=("] = 1",),
        same_as_bfs=True,
        writes_grid=True,
    ),
    QueueMethod(
        name="greedy",
        label="Greedy",
        summary="Take the square that looks nearest the flag, however far it has come.",
        function=greedy,
        specialist=True,
        kind=Kind.APPROXIMATE,
        changed=("put(nxt",),
        has_layers=False,
        varies=_own_estimate,
        **_own_estimate(KNIGHT),
        counts_distance=False,
        priority="estimate",
        order_in_words="least estimate first",
    ),
    QueueMethod(
        name="late-marking",
        label="Late marking",
        summary="A square is marked only when dequeued, so it can be queued many times.",
        function=late_marking,
        kind=Kind.MISTAKE,
        changed=("visited.add",),
    ),
    QueueMethod(
        name="no-visited",
        label="No visited set",
        summary="Nothing is remembered, so the same squares are queued again and again.",
        function=no_visited,
        kind=Kind.MISTAKE,
        changed=("queue.append",),
    ),
    QueueMethod(
        name="stack",
        label="Stack (DFS)",
        summary="The newest square is taken first, so far squares can come before near ones.",
        function=stack,
        kind=Kind.MISTAKE,
        changed=("stack.pop",),
        takes_newest=True,
        has_layers=False,
    ),
    QueueMethod(
        name="hashed-key",
        label="Hashed key",
        summary="The visited set holds 13·row + 841·col, and two squares can share that key.",
        function=hashed_key,
        kind=Kind.MISTAKE,
        changed=("key(",),
        key=key,
    ),
    QueueMethod(
        name="a-star-manhattan",
        label="A* Manhattan",
        function=a_star_manhattan,
        varies=_manhattan_verdict,
        **_manhattan_verdict(KNIGHT),
        specialist=True,
        has_layers=False,
        estimate=manhattan,
        priority="total",
        order_in_words="least distance + estimate first",
    ),
    TableMethod(
        name="dp-by-rows",
        label="DP by rows",
        summary="The right-only table is filled row by row, so predecessors below are still empty.",
        function=dp_by_rows,
        kind=Kind.MISTAKE,
        changed=("in range",),
        axis=ROWS,
    ),
)

METHODS = {method.name: method for method in _ALL}
