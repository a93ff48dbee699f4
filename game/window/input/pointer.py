"""The mouse: which gesture a button starts, how each follows the pointer, and the wheel."""

import math
from dataclasses import dataclass
from itertools import pairwise

import pygame

from game.board import Board, Square, edits
from game.board.edits import Endpoint, Line
from game.core.activity import Activity
from game.picture.markers import piece_areas
from game.window.controls import BOARD, Pixel, Target
from game.window.drawing.render import rect_of
from game.window.window import Gesture, Window

WHEEL_ZOOM = 1.25
WHEEL_SCROLL = 40
LOCKED = "To edit while presenting, first pick a tool in the toolbar."


def is_locked(window: Window) -> bool:
    """Return whether a lesson is being presented, and no tool has been picked to edit its board."""
    return window.is_presenting and window.tool == "pan"


def press_square(window: Window, square: Square) -> None:
    """Hand a press to the activity, for which it is an answer and never an edit."""
    window.notice = None
    if remark := window.session.activity.press(square):
        window.say(remark)


def would_paint(board: Board, square: Square, brush: int) -> bool:
    """A stroke erases if it starts on a barrier, or with a wide brush on mostly barriers."""
    top, left = (max(0, place - brush // 2) for place in square)
    return bool(board.barriers[top : top + brush, left : left + brush].mean() <= 0.6)


@dataclass
class Paint:
    window: Window
    last: Pixel
    barrier: bool | None = None  # The first square that the stroke touches settles this.

    def move(self, pixels: list[Pixel]) -> None:
        session, projection = self.window.session, self.window.projection
        board, reach = session.board, projection.reach
        lines: list[Line] = []
        for start, end in pairwise([self.last, *pixels]):
            if inside := reach.clipline(start, end):
                first, last = map(projection.square_nearest, inside)
                lines.append((first, last))
        self.last = pixels[-1]
        if lines:
            if self.barrier is None:
                self.barrier = would_paint(board, lines[0][0], projection.brush)
            session.draft(edits.painted(board, lines, self.barrier, projection.brush))

    def release(self, pixel: Pixel) -> None:
        if pixel != self.last:  # Each move copies the board, which may be 16 MB.
            self.move([pixel])


@dataclass
class Carry:
    """Each move starts again from the board as it was, so only the last square is cleared."""

    window: Window
    endpoint: Endpoint
    grabbed_at: Pixel | None = None  # It is set until a piece that was picked up first moves.

    def move(self, pixels: list[Pixel]) -> None:
        session, pixel = self.window.session, pixels[-1]
        if self.grabbed_at and math.dist(pixel, self.grabbed_at) < 3 * self.window.layout.bar_scale:
            return
        self.grabbed_at = None
        before, square = session.history.present.board, self.window.projection.square_under(pixel)
        session.draft(edits.with_endpoint(before, self.endpoint, square) if square else before)

    def release(self, pixel: Pixel) -> None:
        tool = self.window.tool
        self.move([pixel])
        if self.grabbed_at and (tool == "source" or tool == "destination"):
            # After a click with no drag, the tool places its piece here, as on any other square.
            Carry(self.window, tool).move([pixel])


@dataclass
class LiftPiece:
    """This carries an activity's piece. Putting it down is a press on that square."""

    window: Window
    activity: Activity
    at: Pixel

    def move(self, pixels: list[Pixel]) -> None:
        self.at = pixels[-1]

    def release(self, pixel: Pixel) -> None:
        square = self.window.projection.square_under(pixel)
        if square and self.window.session.activity is self.activity:
            press_square(self.window, square)
            self.activity.put_down()


@dataclass
class Pan:
    window: Window
    last: Pixel

    def move(self, pixels: list[Pixel]) -> None:
        (x, y), (last_x, last_y), self.last = pixels[-1], self.last, pixels[-1]
        self.window.panes.camera.pan(self.window.projection, (x - last_x, y - last_y))

    def release(self, pixel: Pixel) -> None:
        self.move([pixel])


@dataclass
class Press:
    """A button acts when it is let go, unless the pointer has left it."""

    window: Window
    target: Target

    def move(self, pixels: list[Pixel]) -> None:
        if self.target.drag:
            self.target.drag(pixels[-1])

    def release(self, pixel: Pixel) -> None:
        self.move([pixel])
        # Playback may have taken the button away in the meantime.
        still_there = self.window.controls.drawn.named(self.target.key)
        if still_there and still_there.press and self.target.rect.collidepoint(pixel):
            still_there.press()


def point_at(window: Window, pixel: Pixel) -> None:
    """A drag stays in the pane where it began."""
    window.controls.pointer = pixel
    if window.gesture is None and (side := window.layout.side_at(pixel)) is not None:
        window.panes.in_use = side


def button_down(window: Window, button: int, pixel: Pixel) -> None:
    window.end_gesture()  # Its release may never have arrived.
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
    if not session.activity.edits_board and (window.tool != "pan" or is_locked(window)):
        if square and square == session.activity.piece:
            return LiftPiece(window, session.activity, pixel)
        if square:
            press_square(window, square)
        return None
    if is_locked(window):
        window.presenter.wake()  # The tools come into view, and the class sees no message.
        return Pan(window, pixel)
    if (endpoint := piece_at(window, pixel)) and session.activity.edits_board:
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
