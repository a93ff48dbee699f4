"""Which run plays a method, and which ways of stepping it has."""

from game.board import Board
from game.methods import BFS, Method, QueueMethod, TableMethod
from game.methods.method import why_not_recorded
from game.state.answer import Answer
from game.state.own_code.method import OwnMethod
from game.state.runs.layer_run import LayerRun
from game.state.runs.queue_run import QueueRun
from game.state.runs.run import Run
from game.state.runs.table_run import TableRun


def new_run(answer: Answer, method: Method, by_square: bool) -> Run:
    by_square = bool(why_not_by_layer(method)) or (
        by_square and not why_not_by_square(answer.board)
    )
    if isinstance(method, OwnMethod):
        from game.state.own_code.run import OwnRun  # and with it the judge, which few need

        return OwnRun(answer, method, by_square)
    if method is BFS and not by_square:
        return LayerRun(answer, method, by_square)
    if isinstance(method, TableMethod):
        return TableRun(answer, method, by_square)
    assert isinstance(method, QueueMethod)
    return QueueRun(answer, method, by_square)


def why_not_by_square(board: Board) -> str:
    return why_not_recorded(board)


def why_not_by_layer(method: Method) -> str:
    if isinstance(method, QueueMethod) and not method.has_layers:
        return f"{method.label} has no layers: it doesn't take squares in order of distance."
    return ""


def why_not_method(board: Board, method: Method) -> str:
    """Why the user can't choose it. A DP can always be chosen, since that changes the moves."""
    return "" if isinstance(method, TableMethod) else method.why_not(board)
