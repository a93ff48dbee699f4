"""What a click or Enter does to a square, and what to say when it does nothing."""

from game.board import Board, Square
from game.window.window import Window

OFF_THE_BOARD = "That is off the board. Click a square."
MOSTLY = 0.6


def press_square(window: Window, square: Square) -> None:
    """Hand a press to the activity, for which it is an answer and never an edit."""
    window.notice = None
    if remark := window.session.activity.press(square):
        window.say(remark)


def would_paint(board: Board, square: Square, brush: int) -> bool:
    """A stroke erases if it starts on a barrier, or with a wide brush on mostly barriers."""
    top = max(0, square[0] - brush // 2)
    left = max(0, square[1] - brush // 2)
    under_brush = board.barriers[top : top + brush, left : left + brush]
    return bool(under_brush.mean() <= MOSTLY)


def explain_if_unchanged(window: Window, square: Square | None) -> None:
    """Call this once the tool in hand has been used on a square, before the edit is kept."""
    session = window.session
    if session.board == session.history.present.board:
        window.say(_why_unchanged(window, square))
    elif window.notice and not window.notice.is_error:
        window.notice = None  # The last click's reason would seem to be about this one.


def _why_unchanged(window: Window, square: Square | None) -> str:
    board = window.session.board
    if square is None:
        return OFF_THE_BOARD
    if window.tool == "source":
        return f"The {board.moves.piece} is there already. Click another square to move it."
    if window.tool == "destination":
        return "The flag is there already. Click another square to move it."
    return f"A barrier can't go on the {board.moves.piece} or the flag. Drag either to move it."
