"""Keeps the student's knight and its jumps in view, on a board too large to show whole."""

from game.state.modes.try_it import Try
from game.ui.window import Window

SMALLEST_SQUARE, CLOSE_UP = 24, 44  # pixels: where a ring's number is too small, and is easy


def follow_knight(window: Window) -> None:
    """Only as it moves, so that the student is free to zoom and pan in between."""
    mode, panes = window.session.mode, window.panes
    knight = mode.knight if isinstance(mode, Try) and mode.is_asking else None
    was, panes.knight = panes.knight, knight
    if knight is None or knight == was:
        return
    projection = window.projection
    if was is None:
        panes.cursor = knight
        if projection.cell < SMALLEST_SQUARE * projection.scale:
            factor = CLOSE_UP * projection.scale / projection.cell
            panes.camera.zoom_at(projection, projection.centre(knight), factor)
    for offset in (-2, 2, 0):
        square = mode.playback.run.board.nearest((knight[0] + offset, knight[1] + offset))
        panes.camera.reveal(window.projection, square)
