"""The mouse: which gesture a button starts, how each follows the pointer, and the wheel.

A gesture is what a held button is doing. If it ends without changing anything, it says why.
An endpoint is the source or the destination. A click selects one, and the next click moves it.
"""

import math
from dataclasses import dataclass
from itertools import pairwise

import pygame

from game.board import edits
from game.board.edits import Endpoint, Segment
from game.core.activity import Activity
from game.picture.markers import piece_areas
from game.picture.motion import HOP_SECONDS
from game.window.controls import BOARD, Pixel, Target
from game.window.drawing.render import rect_of
from game.window.input.board_edits import (
    OFF_THE_BOARD,
    dismiss_notice,
    explain_if_unchanged,
    painted,
    press_square,
    select_endpoint,
    would_paint,
)
from game.window.window import Gesture, Window

ZOOM_PER_NOTCH = 1.25
MAX_NOTCHES = 20
SCROLL_PIXELS_PER_NOTCH = 40
CLICK_SLACK_PIXELS = 3  # A pointer that moves less has clicked, and not dragged.

PAN_IS_ON = (
    "The Pan button is on, so dragging scrolls the board instead of editing it. "
    "Press H to turn Pan off."
)
OTHER_BUTTON = (
    "To click a square, use the left mouse button. "
    "The other buttons only scroll the board after you zoom in."
)
DROPPED_OFF_THE_BOARD = "You dropped the piece outside the board, so it was not moved."


def is_editing_locked(window: Window) -> bool:
    """Whether a plugin guards the board against stray clicks, and no tool has been picked."""
    return bool(window.why_not_edit) and window.tool == "pan"


def _is_click(window: Window, start: Pixel, end: Pixel) -> bool:
    return math.dist(start, end) < CLICK_SLACK_PIXELS * window.layout.bar_scale


@dataclass
class PaintStroke:
    """Paints or erases barriers or mud along the pointer's path."""

    window: Window
    last: Pixel
    paints: bool | None = None  # False to erase. The first square of the stroke decides.

    def move(self, pixels: list[Pixel]) -> None:
        lines = self._lines_on_board(pixels)
        self.last = pixels[-1]
        if not lines:
            return
        if self.paints is None:
            first_square = lines[0][0]
            self.paints = would_paint(self.window, first_square)
        self.window.session.draft(painted(self.window, lines, self.paints))

    def _lines_on_board(self, pixels: list[Pixel]) -> list[Segment]:
        """Return the parts of the pointer's track that cross the board, as pairs of squares."""
        projection = self.window.projection
        lines: list[Segment] = []
        for start, end in pairwise([self.last, *pixels]):
            if inside := projection.clickable_area.clipline(start, end):
                first, last = map(projection.square_nearest, inside)
                lines.append((first, last))
        return lines

    def release(self, pixel: Pixel) -> None:
        if pixel != self.last:  # Each move copies the board, which may be 16 MB.
            self.move([pixel])
        explain_if_unchanged(self.window, self.window.projection.square_under(pixel))


@dataclass
class DragEndpoint:
    """Moves the source or the destination. It removes a barrier only where it ends up."""

    window: Window
    endpoint: Endpoint

    def move(self, pixels: list[Pixel]) -> None:
        """Show the endpoint under the pointer, or in its old place if that is off the board."""
        session = self.window.session
        board = session.history.present.board  # as it was before the drag
        if square := self.window.projection.square_under(pixels[-1]):
            board = edits.with_endpoint(board, self.endpoint, square)
        session.draft(board)

    def release(self, pixel: Pixel) -> None:
        self.move([pixel])
        if self.window.projection.square_under(pixel) is None:
            self.window.say(DROPPED_OFF_THE_BOARD)


class UseEndpointTool(DragEndpoint):
    """Places an endpoint with the Source or the Destination tool."""

    def release(self, pixel: Pixel) -> None:
        self.move([pixel])
        explain_if_unchanged(self.window, self.window.projection.square_under(pixel))


@dataclass
class PressEndpoint(DragEndpoint):
    """A press on an endpoint. It is a click, unless the pointer moves away and makes it a drag."""

    pressed_at: Pixel
    is_drag: bool = False

    def move(self, pixels: list[Pixel]) -> None:
        if not _is_click(self.window, self.pressed_at, pixels[-1]):
            self.is_drag = True
        if self.is_drag:
            super().move(pixels)

    def release(self, pixel: Pixel) -> None:
        window = self.window
        if self.is_drag or not _is_click(window, self.pressed_at, pixel):
            self.is_drag = True  # The pointer may have moved away only now.
            super().release(pixel)
        elif window.tool == "pan":
            window.say(PAN_IS_ON)
        elif window.tool == "source" or window.tool == "destination":
            UseEndpointTool(window, window.tool).release(pixel)
        else:
            select_endpoint(window, self.endpoint)


@dataclass
class DragPiece:
    """Drags the piece in a game. Dropping it counts as a click on that square."""

    window: Window
    activity: Activity
    at: Pixel

    def move(self, pixels: list[Pixel]) -> None:
        self.at = pixels[-1]

    def release(self, pixel: Pixel) -> None:
        if self.window.session.activity is not self.activity:
            return
        if square := self.window.projection.square_under(pixel):
            press_square(self.window, square)
            playback = self.activity.playback
            # The piece is there already, so skip the animation of its move.
            playback.seconds_since_step = max(playback.seconds_since_step, HOP_SECONDS)
        else:
            self.window.say(DROPPED_OFF_THE_BOARD)


class DragView:
    """Drags the view of a board that is zoomed in."""

    def __init__(self, window: Window, start: Pixel, why_nothing_happens: str) -> None:
        self.window = window
        self.start = start
        self.last = start
        self.why_nothing_happens = why_nothing_happens

    def move(self, pixels: list[Pixel]) -> None:
        x, y = pixels[-1]
        last_x, last_y = self.last
        self.window.panes.camera.pan(self.window.projection, (x - last_x, y - last_y))
        self.last = pixels[-1]

    def release(self, pixel: Pixel) -> None:
        self.move([pixel])
        is_zoomed = self.window.panes.camera.zoom > 1
        if not is_zoomed or _is_click(self.window, self.start, pixel):
            self.window.say(self.why_nothing_happens)


@dataclass
class PressControl:
    """Holds a control down. A button acts when it is let go, unless the pointer has left it."""

    window: Window
    target: Target

    def move(self, pixels: list[Pixel]) -> None:
        if self.target.on_drag:
            self.target.on_drag(pixels[-1])

    def release(self, pixel: Pixel) -> None:
        self.move([pixel])
        # Playback may have taken the button away in the meantime.
        still_there = self.window.controls.last_frame.named(self.target.key)
        if still_there and still_there.on_press and self.target.rect.collidepoint(pixel):
            still_there.on_press()


def point_at(window: Window, pixel: Pixel) -> None:
    window.controls.pointer = pixel
    if window.gesture:  # A drag stays in the pane where it began.
        return
    side = window.layout.side_at(pixel)
    if side is not None:
        window.panes.side_in_use = side


def button_down(window: Window, button: int, pixel: Pixel) -> None:
    """Start the gesture for a mouse button, or with the right button cancel what the left began."""
    is_left_drag = window.gesture and window.controls.gesture_button == pygame.BUTTON_LEFT
    if button == pygame.BUTTON_RIGHT and (is_left_drag or window.selected_endpoint):
        window.cancel_gesture()
        window.selected_endpoint = None
        window.notice = None
        return
    window.end_gesture()  # We may have missed the release of the last button.
    point_at(window, pixel)
    if not window.popup:
        window.controls.focus = None  # The focus is for the keyboard, so a click clears it.
    window.gesture = _gesture_at(window, button, pixel)
    if window.gesture:
        window.controls.gesture_button = button
        window.gesture.move([pixel])


def button_up(window: Window, button: int, pixel: Pixel) -> None:
    if window.gesture and button == window.controls.gesture_button:
        window.gesture.release(pixel)
        window.end_gesture()


def _gesture_at(window: Window, button: int, pixel: Pixel) -> Gesture | None:
    control = window.controls.last_frame.at(pixel)
    if control is None:
        return None
    if control.key == BOARD:
        return _gesture_on_board(window, button, pixel)
    if button == pygame.BUTTON_LEFT:
        window.controls.pressed_control = control.key
        return PressControl(window, control)
    return None


def _gesture_on_board(window: Window, button: int, pixel: Pixel) -> Gesture | None:
    if button != pygame.BUTTON_LEFT:
        return DragView(window, pixel, why_nothing_happens=OTHER_BUTTON)
    if window.session.activity.edits_board:
        return _editing_gesture(window, pixel)
    return _press_in_game(window, pixel)


def _editing_gesture(window: Window, pixel: Pixel) -> Gesture:
    """Return what the left button starts on a board that is being edited."""
    if is_editing_locked(window):  # as it is during a presentation
        return DragView(window, pixel, why_nothing_happens=window.why_not_edit)
    dismiss_notice(window)
    if selected := window.selected_endpoint:  # The last click selected it, and this one moves it.
        window.selected_endpoint = None
        return DragEndpoint(window, selected)
    if endpoint := endpoint_at(window, pixel):
        return PressEndpoint(window, endpoint, pressed_at=pixel)
    match window.tool:
        case "pan":
            return DragView(window, pixel, why_nothing_happens=PAN_IS_ON)
        case "barrier" | "mud":
            return PaintStroke(window, pixel)
        case "source" | "destination":
            return UseEndpointTool(window, window.tool)


def _press_in_game(window: Window, pixel: Pixel) -> Gesture | None:
    """Return a drag of the view or of the game's piece, or give the game the clicked square."""
    # A presentation locks editing by turning the Pan tool on, but its games must still get clicks.
    if window.tool == "pan" and not is_editing_locked(window):
        dismiss_notice(window)
        return DragView(window, pixel, why_nothing_happens=PAN_IS_ON)
    game = window.session.activity
    square = window.projection.square_under(pixel)
    if square is None:
        window.say(OFF_THE_BOARD)
    elif square == game.piece:
        return DragPiece(window, game, pixel)
    else:
        press_square(window, square)
    return None


def endpoint_at(window: Window, pixel: Pixel) -> Endpoint | None:
    """Return which endpoint is drawn at this pixel, if either is."""
    board = window.session.board
    projection = window.projection
    # On tiny squares an endpoint is drawn larger than its square, so it may stick out of the
    # board's viewport. On large squares, nothing outside the viewport can be an endpoint.
    if projection.has_large_squares and not projection.viewport.collidepoint(pixel):
        return None
    areas = piece_areas(projection, board.source, board.destination)  # {"source": area, ...}
    rects = {endpoint: rect_of(area) for endpoint, area in areas.items()}
    if board.source == board.destination:  # On a shared square, a drag moves the destination.
        rects = {"destination": rects["source"].union(rects["destination"])}
    for endpoint in reversed(rects):  # The last that was drawn is on top.
        if rects[endpoint].collidepoint(pixel):
            return endpoint
    return None


def scroll_to_pan(window: Window, right_notches: float, up_notches: float) -> None:
    """Pan a board that is zoomed in, as two fingers on a trackpad ask."""
    pixels_per_notch = SCROLL_PIXELS_PER_NOTCH * window.layout.bar_scale
    by = -right_notches * pixels_per_notch, up_notches * pixels_per_notch
    window.panes.camera.pan(window.projection, by)


def turn_wheel(window: Window, notches: float) -> None:
    pixel = window.controls.pointer
    layout = window.layout
    if window.popup or pixel is None:
        return
    if layout.boards.collidepoint(pixel):
        notches = min(max(notches, -MAX_NOTCHES), MAX_NOTCHES)
        window.panes.camera.zoom_at(window.projection, pixel, ZOOM_PER_NOTCH**notches)
    elif layout.panel.collidepoint(pixel):
        window.controls.scroll_by(-round(notches * SCROLL_PIXELS_PER_NOTCH * layout.bar_scale))
