"""`knight-path solve` prints the answer as text or JSON, and with --trace each dequeue."""

import argparse
import json
from decimal import Decimal
from typing import Any

from game.board import MOVE_SETS, Board, Square, UserError, name_of
from game.cli.arguments import board_parser, read_named_board, size_argument, tell_notes
from game.cli.terminal import finish_with_progress, show
from game.methods import BFS, METHODS, Method, QueueMethod
from game.search import Trace, count_paths, finish, record, run_method
from game.search.solution import Outcome

QUIET_SECONDS = 0.5  # a count that is done by then shows no progress
MOST_DEQUEUES = 2000  # each row of a trace holds the whole queue, so the table grows fast

TraceRow = dict[str, Any]


def run(words: list[str]) -> None:
    args = _parse(words)
    board = _empty_board(args) if args.size else read_named_board(args).document.board
    method = METHODS[args.method].for_moves(board.moves)
    trace = trace_rows(board, method) if args.trace else None  # first, since it may refuse
    outcome = run_method(board, method)
    path_count = _path_count(outcome) if args.count else None
    if not method.exact:
        _tell_true_answer(method, outcome)

    if args.json:
        show(json.dumps(_as_json(board, method, outcome, path_count, trace)))
        return
    show(outcome.distance)
    if outcome.path:
        show(" -> ".join(map(name_of, outcome.path)))
    if path_count is not None:
        show(path_count)
    if trace is not None:
        show(f"\n{trace_table(trace)}")


def _path_count(outcome: Outcome) -> str:
    counting = count_paths(outcome.truth)
    count = finish_with_progress(counting, "Counting paths: {:.0%}", QUIET_SECONDS)
    return str(Decimal(count))  # str() alone refuses an integer of over 4,300 digits


def _tell_true_answer(method: Method, outcome: Outcome) -> None:
    fault = "is a deliberate mistake" if method.mistaken else "is not always shortest"
    tell_notes(
        f"{method.name} {fault}. It says {outcome.distance}; "
        f"the true answer is {outcome.truth.distance}."
    )


def _as_json(
    board: Board,
    method: Method,
    outcome: Outcome,
    path_count: str | None,
    trace: list[TraceRow] | None,
) -> dict[str, object]:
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
    if path_count is not None:
        result["path_count"] = path_count
    if outcome.pushes is not None:
        result["pushes"] = outcome.pushes
    if not method.exact:
        result["true_distance"] = outcome.truth.distance
    if trace is not None:
        result["trace"] = trace
    return result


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
    source = args.source or corners.source
    destination = args.destination or corners.destination
    board = Board(corners.barriers, source, destination, MOVE_SETS.get(args.moves, corners.moves))
    if args.source is None:
        tell_notes(
            f"With no --source, the {board.moves.piece} starts on the top left {name_of(source)}."
        )
    if args.destination is None:
        tell_notes(f"With no --destination, it is the bottom right {name_of(destination)}.")
    return board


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
    row: TraceRow = {
        "taken": taken.square,
        "distance": taken.distance,
        "pushed": trace.squares(trace.pushed(step)).tolist(),
        "queue": trace.squares(trace.waiting(step, taken.side)).tolist(),
    }
    if trace.two_sided:
        row["side"] = taken.side.name.lower()
    return row


def trace_table(rows: list[TraceRow]) -> str:
    headings = ["step", "taken", "distance", "pushed", "queue"]
    if rows and "side" in rows[0]:
        headings.insert(1, "side")
    table = [headings]
    for step, row in enumerate(rows, 1):
        cells = {
            "step": str(step),
            "side": row.get("side", ""),
            "taken": name_of(row["taken"]),
            "distance": str(row["distance"]),
            "pushed": _listed(row["pushed"]),
            "queue": _listed(row["queue"]),
        }
        table.append([cells[heading] for heading in headings])
    return _aligned(table)


def _listed(squares: list[Square]) -> str:
    return " ".join(map(name_of, squares)) or "-"


def _aligned(table: list[list[str]]) -> str:
    columns = zip(*table, strict=True)
    widths = [max(len(cell) for cell in column) for column in columns]
    lines = []
    for cells in table:
        padded = [cell.ljust(width) for cell, width in zip(cells, widths, strict=True)]
        lines.append("  ".join(padded).rstrip())
    return "\n".join(lines)
