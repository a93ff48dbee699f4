"""What a held mouse button can be doing. Each follows the pointer until it is let go."""

import math
from dataclasses import dataclass
from itertools import pairwise

from game.board import Board, Square, edits
from game.board.edits import Endpoint, Line
from game.state.modes.try_it import Try
from game.ui.controls import Pixel, Target
from game.ui.window import Window


def press_square(window: Window, square: Square) -> None:
    """In a mode that asks questions, a press is an answer and never an edit."""
    window.notice = None
    if remark := window.session.mode.press(square):
        window.say(remark)


def would_paint(board: Board, square: Square, brush: int) -> bool:
    """A stroke erases if it starts on a barrier, or with a wide brush on mostly barriers."""
    top, left = (max(0, place - brush // 2) for place in square)
    return bool(board.barriers[top : top + brush, left : left + brush].mean() <= 0.6)


@dataclass
class Paint:
    window: Window
    last: Pixel
    barrier: bool | None = None  # settled by the first square that the stroke touches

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
        if pixel != self.last:  # each move copies the board, which may be 16 MB
            self.move([pixel])


@dataclass
class Carry:
    """Each move starts again from the board as it was, so only the last square is cleared."""

    window: Window
    endpoint: Endpoint
    grabbed_at: Pixel | None = None  # set until a piece that was picked up first moves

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
            # A click and no drag: the tool places its piece here, as on any other square.
            Carry(self.window, tool).move([pixel])


@dataclass
class LiftKnight:
    """In Try it yourself. Putting the knight down is a press on that square."""

    window: Window
    mode: Try
    at: Pixel

    def move(self, pixels: list[Pixel]) -> None:
        self.at = pixels[-1]

    def release(self, pixel: Pixel) -> None:
        square = self.window.projection.square_under(pixel)
        if square and self.window.session.mode is self.mode:
            press_square(self.window, square)
            self.mode.put_down()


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
