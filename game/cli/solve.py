"""`knight-path solve` prints the answer as text or JSON, and with --trace each dequeue."""

import argparse
import json
from decimal import Decimal
from typing import Any

from game.board import MOVE_SETS, Board, UserError, name_of
from game.cli.arguments import board_parser, read_named_board, size_argument, tell_notes
from game.cli.terminal import finish_with_progress, show
from game.methods import BFS, METHODS, Method, QueueMethod
from game.search import Trace, count_paths, finish, record, run_method

QUIET_SECONDS = 0.5  # A count that is done by then shows no progress.


def run(words: list[str]) -> None:
    args = _parse(words)
    board = _empty_board(args) if args.size else read_named_board(args).document.board
    method = METHODS[args.method].for_moves(board.moves)
    rows = trace_rows(board, method) if args.trace else None  # It may refuse, so it goes first.
    outcome = run_method(board, method)
    result: dict[str, object] = {
        "rows": board.rows,
        "cols": board.cols,
        "source": board.source,
        "destination": board.destination,
        "moves": board.moves.name,
        "method": method.name,
        "distance": outcome.distance,
        "path": outcome.path,
    }
    if args.count:
        counting = count_paths(outcome.truth)
        count = finish_with_progress(counting, "Counting paths: {:.0%}", QUIET_SECONDS)
        # By way of Decimal, because str() refuses an integer of over 4,300 digits.
        result["path_count"] = str(Decimal(count))
    if outcome.pushes is not None:
        result["pushes"] = outcome.pushes
    if not method.exact:
        result["true_distance"] = outcome.truth.distance
        fault = "is a deliberate mistake" if method.mistaken else "is not always shortest"
        tell_notes(
            f"{method.name} {fault}. It says {outcome.distance}; "
            f"the true answer is {outcome.truth.distance}."
        )
    if rows is not None:
        result["trace"] = rows
    if args.json:
        show(json.dumps(result))
        return
    show(outcome.distance)
    if outcome.path:
        show(" -> ".join(map(name_of, outcome.path)))
    if args.count:
        show(result["path_count"])
    if rows is not None:
        show(f"\n{trace_table(rows)}")


def _parse(words: list[str]) -> argparse.Namespace:
    parser = board_parser("knight-path solve", "Print the fewest moves, or -1, and then the path.")
    parser.add_argument("file", nargs="?", metavar="FILE", help="a board, or - for standard input")
    parser.add_argument(
        "--size", type=size_argument, metavar="ROWSxCOLS", help="an empty board, in place of FILE"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--count", action="store_true", help="count the shortest paths too")
    parser.add_argument("--trace", action="store_true", help="add a row for each dequeue")
    parser.add_argument(
        "--method", choices=METHODS, default=BFS.name, metavar="NAME", help=", ".join(METHODS)
    )
    args = parser.parse_args(words)
    if args.file is None and args.size is None:
        parser.error("give a FILE, or - for standard input, or --size ROWSxCOLS for an empty board")
    if args.file is not None and args.size:
        raise UserError("--size makes an empty board, so give either it or a FILE, not both.")
    return args


def _empty_board(args: argparse.Namespace) -> Board:
    corners = Board.empty(*args.size)
    source, destination = args.source or corners.source, args.destination or corners.destination
    board = Board(corners.barriers, source, destination, MOVE_SETS.get(args.moves, corners.moves))
    if args.source is None:
        tell_notes(
            f"With no --source, the {board.moves.piece} starts on the top left {name_of(source)}."
        )
    if args.destination is None:
        tell_notes(f"With no --destination, it is the bottom right {name_of(destination)}.")
    return board


MOST_DEQUEUES = 2000  # Each row holds the whole queue, so the table grows fast.

TraceRow = dict[str, Any]


def trace_rows(board: Board, method: Method) -> list[TraceRow]:
    if not isinstance(method, QueueMethod):
        raise UserError(
            f"--trace lists dequeues, and {method.name} is a DP, which has no queue. "
            "Leave out --trace, or use --method bfs."
        )
    trace = finish(record(board, method, most_steps=MOST_DEQUEUES))
    if trace.answer is None:
        raise UserError(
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
