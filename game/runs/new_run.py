"""Chooses the kind of run that plays a method."""

from game.board import Board
from game.methods import Method, QueueMethod, TableMethod
from game.methods.method import why_not_recorded
from game.runs.answer import Answer
from game.runs.depth_first_run import DepthFirstRun
from game.runs.layer_run import LayerRun
from game.runs.parents_run import ParentsRun
from game.runs.queue_run import QueueRun
from game.runs.run import Run, StepSize, why_not_by_layer
from game.runs.table_run import TableRun


def _allowed_step_size(method: Method, board: Board, wanted: StepSize) -> StepSize:
    is_too_large_for_small_steps = bool(why_not_recorded(board))
    has_no_layers = bool(why_not_by_layer(method))
    if wanted is StepSize.LAYER or is_too_large_for_small_steps:
        return StepSize.SQUARE if has_no_layers else StepSize.LAYER
    return wanted


def new_run(method: Method, answer: Answer, step_size: StepSize) -> Run:
    """Return a run of this method, with the nearest step size that it and the board allow."""
    step_size = _allowed_step_size(method, answer.board, step_size)
    if isinstance(method, TableMethod):
        return TableRun(answer, method, step_size)
    assert isinstance(method, QueueMethod)
    if method.uses_fast_engine and step_size is StepSize.LAYER:  # the fast NumPy search can play it
        return LayerRun(answer, method)
    if method.walks_back:  # it ends by following the parents back to the source
        return ParentsRun(answer, method, step_size)
    if method.backtracks:
        return DepthFirstRun(answer, method, step_size)
    return QueueRun(answer, method, step_size)
