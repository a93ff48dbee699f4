"""Which run plays a method, and when none can."""

from game.board import Board
from game.search.methods import BFS, Method, QueueMethod, TableMethod
from game.state.answer import Answer
from game.state.runs.layer_run import LayerRun
from game.state.runs.queue_run import QueueRun
from game.state.runs.run import Run
from game.state.runs.table_run import TableRun

MOST_SQUARES = 512 * 512  # recording every step is plain Python, and takes seconds at this size


def new_run(answer: Answer, method: Method, by_square: bool) -> Run:
    by_square = bool(why_not_by_layer(method)) or (
        by_square and not why_not_by_square(answer.board)
    )
    if method is BFS and not by_square:
        return LayerRun(answer, method, by_square)
    if isinstance(method, TableMethod):
        return TableRun(answer, method, by_square)
    assert isinstance(method, QueueMethod)
    return QueueRun(answer, method, by_square)


def why_not_by_square(board: Board) -> str:
    if board.barriers.size <= MOST_SQUARES:
        return ""
    return (
        f"This records every square, which works up to {MOST_SQUARES:,} squares. "
        f"The board has {board.barriers.size:,}."
    )


def why_not_by_layer(method: Method) -> str:
    if isinstance(method, QueueMethod) and not method.has_layers:
        return f"{method.label} has no layers: it doesn't take squares in order of distance."
    return ""


def why_not_method(board: Board, method: Method) -> str:
    return why_not_by_square(board) if isinstance(method, QueueMethod) and method is not BFS else ""
