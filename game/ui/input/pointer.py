"""Which gesture a mouse button starts, and what the wheel does."""

import pygame

from game.board.edits import Endpoint
from game.picture.markers import piece_areas
from game.state.modes.try_it import Try
from game.ui.controls import BOARD, Pixel
from game.ui.drawing.render import rect_of
from game.ui.input.gestures import Carry, LiftKnight, Paint, Pan, Press, press_square
from game.ui.window import Gesture, Window

WHEEL_ZOOM = 1.25
WHEEL_SCROLL = 40


def point_at(window: Window, pixel: Pixel) -> None:
    """A drag stays in the pane where it began."""
    window.controls.pointer = pixel
    if window.gesture is None and (side := window.layout.side_at(pixel)) is not None:
        window.panes.in_use = side


def button_down(window: Window, button: int, pixel: Pixel) -> None:
    window.end_gesture()  # in case its release never arrived
    point_at(window, pixel)
    controls = window.controls
    target = controls.drawn.at(pixel)
    if not window.popup:
        controls.focus = None
    if target and target.key == BOARD:
        window.gesture = _on_board(window, button, pixel)
    elif target and button == pygame.BUTTON_LEFT:
        window.gesture, controls.pressed = Press(window, target), target.key
    if window.gesture:
        controls.button = button
        window.gesture.move([pixel])


def button_up(window: Window, button: int, pixel: Pixel) -> None:
    if window.gesture and button == window.controls.button:
        window.gesture.release(pixel)
        window.end_gesture()


def _on_board(window: Window, button: int, pixel: Pixel) -> Gesture | None:
    session, square = window.session, window.projection.square_under(pixel)
    if button != pygame.BUTTON_LEFT:
        return Pan(window, pixel)
    if not session.mode.edits_board and window.tool != "pan":
        if isinstance(mode := session.mode, Try) and mode.is_asking and square == mode.knight:
            return LiftKnight(window, mode, pixel)
        if square:
            press_square(window, square)
        return None
    if (endpoint := piece_at(window, pixel)) and session.mode.edits_board:
        return Carry(window, endpoint, grabbed_at=pixel)
    if window.tool == "pan":
        return Pan(window, pixel)
    return Paint(window, pixel) if window.tool == "barrier" else Carry(window, window.tool)


def piece_at(window: Window, pixel: Pixel) -> Endpoint | None:
    board, projection = window.session.board, window.projection
    if projection.detailed and not projection.viewport.collidepoint(pixel):
        return None
    areas = piece_areas(projection, board.source, board.destination)
    rects = {endpoint: rect_of(area) for endpoint, area in areas.items()}
    if board.source == board.destination:
        rects = {"destination": rects["source"].union(rects["destination"])}
    hits = (endpoint for endpoint in reversed(rects) if rects[endpoint].collidepoint(pixel))
    return next(hits, None)


def turn_wheel(window: Window, notches: float) -> None:
    pixel, layout = window.controls.pointer, window.layout
    if window.popup or pixel is None:
        return
    if layout.boards.collidepoint(pixel):
        window.panes.camera.zoom_at(
            window.projection, pixel, WHEEL_ZOOM ** min(max(notches, -20), 20)
        )
    elif layout.panel.collidepoint(pixel):
        window.controls.scroll_by(-round(notches * WHEEL_SCROLL * layout.bar_scale))
