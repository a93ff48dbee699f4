"""Editing the board from the keyboard, while it has the focus."""

from game.board import Square, edits
from game.ui.input.gestures import press_square, would_paint
from game.ui.window import Window

ARROWS = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}
STRIDES = 10  # with Ctrl, to cross the board


def press_on_board(window: Window, name: str) -> bool:
    """Returns whether the key is one of the cursor's."""
    *modifiers, key = name.split("+")
    board, projection, start = window.session.board, window.projection, window.panes.cursor
    if key not in ARROWS or "Shift" not in modifiers:
        window.end_gesture()  # a run of Shift+arrows is one stroke, and any other key ends it
    if name == "Enter":
        _use_tool(window)
        window.end_gesture()
    elif key in ARROWS:
        down, over = ARROWS[key]
        stride = projection.brush
        if "Ctrl" in modifiers:
            stride = max(2, (board.rows if down else board.cols) // STRIDES)
        window.panes.cursor = board.nearest((start[0] + down * stride, start[1] + over * stride))
        window.panes.camera.reveal(projection, window.panes.cursor)
        if "Shift" in modifiers:
            _use_tool(window, start)
    else:
        return False
    return True


def _use_tool(window: Window, drawn_from: Square | None = None) -> None:
    if window.gesture:
        window.end_gesture()
    session, square, brush = window.session, window.panes.cursor, window.projection.brush
    board = session.board
    if not session.mode.edits_board:
        press_square(window, square)
    elif window.tool == "source" or window.tool == "destination":
        session.draft(edits.with_endpoint(board, window.tool, square))
    else:
        if drawn_from is None:
            window.panes.cursor_paints = would_paint(board, square, brush)
        line = drawn_from or square, square
        session.draft(edits.painted(board, [line], window.panes.cursor_paints, brush))
