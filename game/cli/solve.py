"""`knight-path solve` prints the answer as text or JSON, and with --trace each dequeue.

Some methods are wrong on purpose. `found` is the method's result, and `found.truth` is correct.
"""

import argparse
import json
from dataclasses import replace
from decimal import Decimal
from typing import Any

from game.board import MOVE_SETS, Board, Square, UserError, name_of
from game.cli.arguments import board_parser, read_named_board, size_argument, tell_notes
from game.cli.terminal import finish_with_progress, show
from game.formats import Document
from game.methods import METHODS, Method, QueueMethod, default_method
from game.runs.report import cut_short
from game.search import Trace, count_paths, finish, record, run_method, search_board
from game.search.solution import NO_COUNT_ON_MUD, MethodResult

QUIET_SECONDS = 0.5  # a count that is done by then shows no progress
MAX_DEQUEUES = 2000  # each row of a trace holds the whole queue, so the table grows fast

TraceRow = dict[str, Any]


def run(words: list[str]) -> None:
    """Solve the board that the arguments give, and print the result and any warnings."""
    args = _parse(words)
    document = Document(_empty_board(args)) if args.size else read_named_board(args).document
    board = document.board
    method = METHODS[args.method] if args.method else default_method(board)
    method = method.for_moves(board.moves)  # A method may have a version for these moves.
    if args.count and board.has_mud:
        raise UserError(f"{NO_COUNT_ON_MUD} Leave out --count.")
    # The trace is made first, so that a board too large for it is refused without a long search.
    trace = trace_rows(board, method) if args.trace else None
    found = run_method(board, method)
    path_count = _path_count(found) if args.count else None
    if warning := _warning(board, method, found):
        tell_notes(warning)
    _warn_if_file_names_another_method(document, method)

    if args.json:
        show(json.dumps(_as_json(board, method, found, path_count, trace)))
        return
    show(found.returned)  # the distance, the cost, or -1
    if found.path:
        show(" -> ".join(map(name_of, found.path)))
    if path_count is not None:
        show(path_count)
    if trace is not None:
        show(f"\n{trace_table(trace)}")


def _warn_if_file_names_another_method(document: Document, method: Method) -> None:
    asked = document.lesson_or_empty.method
    if asked and asked.lower() != method.name:
        tell_notes(
            f"The file asks for the method {cut_short(asked, 40)!r}, but this result is from "
            f"{method.name}. To choose the method, add --method and one of these names: "
            f"{', '.join(METHODS)}."
        )


def _path_count(found: MethodResult) -> str:
    counting = count_paths(found.truth)
    count = finish_with_progress(counting, "Counting paths: {:.0%}", QUIET_SECONDS)
    return str(Decimal(count))  # str() alone refuses an integer of over 4,300 digits


def _warning(board: Board, method: Method, found: MethodResult) -> str:
    """Return why the result may be wrong and what is correct, or "" if it can be trusted."""
    sentences = []
    if method.mistaken:
        sentences.append(f"The method {method.name} has a bug on purpose.")
    elif not method.exact:
        sentences.append(f"The method {method.name} does not always find a shortest path.")
    if method.ignores_mud_on(board):
        sentences.append(f"The method {method.name} ignores the costs of mud.")
    if not sentences:  # The method is meant to be correct.
        if found.returned == found.truth.cost:
            return ""
        sentences.append(f"The method {method.name} has a bug.")
    return " ".join([*sentences, _compared_with_truth(board, found)])


def _compared_with_truth(board: Board, found: MethodResult) -> str:
    if board.has_mud and found.truth.path:
        if found.path:
            return f"Its path costs {found.cost}, and the lowest cost is {found.truth.cost}."
        return f"It finds no path, but there is a path that costs {found.truth.cost}."
    if found.returned == found.truth.cost:
        return "On this board, its answer is correct."
    return f"It returns {found.returned}, but the correct answer is {found.truth.cost}."


def _as_json(
    board: Board,
    method: Method,
    found: MethodResult,
    path_count: str | None,
    trace: list[TraceRow] | None,
) -> dict[str, object]:
    """Return the object that --json prints. It has the optional keys only where they apply."""
    result: dict[str, object] = {
        "rows": board.rows,
        "cols": board.cols,
        "source": board.source,
        "destination": board.destination,
        "moves": board.moves.name,
        "method": method.name,
        "distance": found.distance,
        "path": found.path,
    }
    if board.has_mud:
        result["cost"] = found.cost
    if path_count is not None:
        result["path_count"] = path_count
    if found.enqueued is not None:
        result["pushes"] = found.enqueued
    if not method.exact:
        # `found.truth` is the cheapest path, but we want the fewest moves. Search without the mud.
        without_mud = search_board(replace(board, costs=None), keep_order=False)
        result["true_distance"] = int(without_mud.distances[board.destination])
    if trace is not None:
        result["trace"] = trace
    return result


def _parse(words: list[str]) -> argparse.Namespace:
    """Return the parsed arguments, which must give exactly one of FILE and --size."""
    parser = board_parser(
        "knight-path solve",
        "Print the number of moves in a shortest path, and then the path. "
        "On a board with mud, print the lowest cost instead. If there is no path, print -1.",
    )
    parser.add_argument(
        "file", nargs="?", metavar="FILE", help="the board to solve; - reads standard input"
    )
    parser.add_argument(
        "--size",
        type=size_argument,
        metavar="ROWSxCOLS",
        help="solve an empty board of this size, instead of FILE",
    )
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    parser.add_argument(
        "--count", action="store_true", help="also print the number of shortest paths"
    )
    parser.add_argument(
        "--trace", action="store_true", help="also print a table with a row for each dequeue"
    )
    parser.add_argument(
        "--method",
        choices=METHODS,
        metavar="NAME",
        help=f"one of {', '.join(METHODS)} (the default is bfs, or dijkstra on a board with mud)",
    )
    args = parser.parse_args(words)
    if args.file is None and args.size is None:
        parser.error("give a FILE, or - for standard input, or --size ROWSxCOLS for an empty board")
    if args.file is not None and args.size:
        raise UserError(
            "You can't use --size together with a FILE, because --size makes an empty board."
        )
    return args


def _empty_board(args: argparse.Namespace) -> Board:
    """Return a board of the --size given, and tell the user about each default square it uses."""
    default = Board.empty(*args.size)
    source = args.source or default.source
    destination = args.destination or default.destination
    board = Board(default.barriers, source, destination, MOVE_SETS.get(args.moves, default.moves))
    if args.source is None:
        tell_notes(
            f"You did not give --source, so the {board.moves.piece} starts on the top left "
            f"square, {name_of(source)}."
        )
    if args.destination is None:
        tell_notes(
            "You did not give --destination, so the destination is the bottom right square, "
            f"{name_of(destination)}."
        )
    return board


def trace_rows(board: Board, method: Method) -> list[TraceRow]:
    """Run the method and return a row for each dequeue. Raise UserError if that is not possible."""
    if not isinstance(method, QueueMethod):
        raise UserError(
            f"--trace prints a row for each dequeue, but the method {method.name} has no queue. "
            "Leave out --trace, or use --method bfs."
        )
    trace = finish(record(board, method, max_steps=MAX_DEQUEUES))
    if trace.result is None:  # The recording was cut off before the method returned.
        raise UserError(
            f"--trace can print at most {MAX_DEQUEUES:,} steps, and the method {method.name} "
            "takes more steps than that on this board. Leave out --trace, or use a smaller board."
        )
    return [_row(trace, step) for step in range(1, trace.steps + 1)]


def _row(trace: Trace, step: int) -> TraceRow:
    current = trace.current(step)
    row: TraceRow = {
        "taken": current.square,
        "distance": current.distance,
        "pushed": trace.squares(trace.enqueued_in(step)).tolist(),
        "queue": trace.squares(trace.queue(trace.state_after(step), current.side)).tolist(),
    }
    if trace.two_sided:
        row["side"] = current.side.name.lower()
    return row


def trace_table(rows: list[TraceRow]) -> str:
    """Return the trace as a table of text, with a line of headings."""
    headings = ["step", "taken", "distance", "pushed", "queue"]
    if rows and "side" in rows[0]:  # A search from both ends says which end took each step.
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
