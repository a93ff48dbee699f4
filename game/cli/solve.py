"""`knight-path solve`: the answer as text."""

import json
from decimal import Decimal

from game.board import name_of
from game.cli.arguments import board_parser, read_named_board, tell
from game.search.methods import BFS, METHODS
from game.search.solution import run_method


def run(words: list[str]) -> None:
    parser = board_parser("knight-path solve", "Print the fewest moves, or -1, and then the path.")
    parser.add_argument("file", metavar="FILE", help="a board, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--count", action="store_true", help="count the shortest paths too")
    parser.add_argument(
        "--method", choices=METHODS, default=BFS.name, metavar="NAME", help=", ".join(METHODS)
    )
    args = parser.parse_args(words)
    board, method = read_named_board(args).document.board, METHODS[args.method]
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
        # By way of Decimal, because str() refuses an integer of over 4,300 digits.
        result["path_count"] = str(Decimal(outcome.truth.path_count))
    if outcome.pushes is not None:
        result["pushes"] = outcome.pushes
    if method.mistaken:
        result["true_distance"] = outcome.truth.distance
        tell(
            f"note: {method.name} is a deliberate mistake. It says {outcome.distance}; "
            f"the true answer is {outcome.truth.distance}."
        )
    if args.json:
        print(json.dumps(result))
        return
    print(outcome.distance)
    if outcome.path:
        print(" -> ".join(map(name_of, outcome.path)))
    if args.count:
        print(result["path_count"])
