"""What a click or Enter does to a square, and what to say when it does nothing."""

from game.board import Board, Square, edits
from game.board.edits import Endpoint, Segment
from game.window.window import Window

OFF_THE_BOARD = "You clicked outside the board. Click a square."
ERASING_SHARE = 0.6  # a stroke erases if more than this share of its first brushful is painted


def press_square(window: Window, square: Square) -> None:
    window.notice = None
    if remark := window.session.activity.press(square):
        window.say(remark)


def select_endpoint(window: Window, endpoint: Endpoint) -> None:
    window.selected_endpoint = endpoint
    window.say(f"Click a square to move the {endpoint} there.")


def would_paint(window: Window, square: Square) -> bool:
    """Tell whether a stroke that starts at `square` paints. On painted squares, it erases."""
    board = window.session.board
    brush = window.projection.brush
    top = max(0, square[0] - brush // 2)
    left = max(0, square[1] - brush // 2)
    under_brush = slice(top, top + brush), slice(left, left + brush)
    if window.tool != "mud":
        return bool(board.barriers[under_brush].mean() <= ERASING_SHARE)
    if board.costs is None:
        return True
    return bool((board.costs[under_brush] == window.mud_cost).mean() <= ERASING_SHARE)


def painted(window: Window, lines: list[Segment], paints: bool) -> Board:
    board = window.session.board
    brush = window.projection.brush
    if window.tool == "mud":
        return edits.painted_with_mud(board, lines, window.mud_cost if paints else 1, brush)
    return edits.painted(board, lines, paints, brush)


def dismiss_notice(window: Window) -> None:
    if window.notice and not window.notice.is_error:
        window.notice = None


def explain_if_unchanged(window: Window, square: Square | None) -> None:
    """If the tool changed nothing at `square`, say why. Call this before the edit is committed."""
    session = window.session
    if session.board == session.history.present.board:
        window.say(_why_unchanged(window, square))


def _why_unchanged(window: Window, square: Square | None) -> str:
    if square is None:
        return OFF_THE_BOARD
    if window.tool in ("source", "destination"):
        return f"The {window.tool} is already there. Click the square that you want to move it to."
    if window.tool == "mud":
        return "Mud can't go on a barrier."
    return "A barrier can't go on the source or the destination."
