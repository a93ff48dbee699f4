"""`solve --trace`: a row for each dequeue, to check a hand trace against."""

from typing import Any

from game.board import Board, BoardError, name_of
from game.methods import Method, QueueMethod
from game.search import Trace, finish, record

MOST_DEQUEUES = 2000  # Each row holds the whole queue, so the table grows fast.

TraceRow = dict[str, Any]


def trace_rows(board: Board, method: Method) -> list[TraceRow]:
    if not isinstance(method, QueueMethod):
        raise BoardError(
            f"--trace lists dequeues, and {method.name} is a DP, which has no queue. "
            "Leave out --trace, or use --method bfs."
        )
    trace = finish(record(board, method, most_steps=MOST_DEQUEUES))
    if trace.answer is None:
        raise BoardError(
            f"--trace lists up to {MOST_DEQUEUES:,} dequeues, and {method.name} takes more on this "
            "board. Leave out --trace, or use a smaller board."
        )
    return [_row(trace, step) for step in range(1, trace.steps + 1)]


def _row(trace: Trace, step: int) -> TraceRow:
    taken = trace.taken(step)
    row = {
        "taken": taken.square,
        "distance": taken.distance,
        "pushed": trace.squares(trace.pushed(step)).tolist(),
        "queue": trace.squares(trace.waiting(step, taken.side)).tolist(),
    }
    return row | {"side": taken.side.name.lower()} if trace.two_sided else row


def trace_table(rows: list[TraceRow]) -> str:
    sides = ["side"] if rows and "side" in rows[0] else []
    table = [["step", *sides, "taken", "distance", "pushed", "queue"]]
    for step, row in enumerate(rows, 1):
        start = [str(step), *(row[key] for key in sides), name_of(row["taken"])]
        lists = (" ".join(map(name_of, row[key])) or "-" for key in ("pushed", "queue"))
        table.append([*start, str(row["distance"]), *lists])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in table)
