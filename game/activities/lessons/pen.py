"""The presenter's pen. With no tool chosen, a drag draws on the screen until the next step."""

import math
from dataclasses import dataclass, field

import pygame

from game.picture.shapes import Lines
from game.window.controls import BOARD, Pixel
from game.window.input import pointer
from game.window.plugin import per_window
from game.window.views.widgets import Widgets
from game.window.window import Window

PEN_WIDTH = 5
PEN_COLOUR = (230, 30, 40)
CLICK_SLACK = 5  # a pointer that stays this close to where it was pressed has clicked


@dataclass
class PenDrawing:
    """What has been drawn, and the screen that it was drawn on."""

    strokes: list[list[Pixel]] = field(default_factory=list)
    screen: object = None


@per_window
def drawing_of(window: Window) -> PenDrawing:
    return PenDrawing()


class PenStroke:
    """A gesture that draws. If the pointer never moves, it is an ordinary click."""

    def __init__(self, window: Window, start: Pixel) -> None:
        self._window = window
        self._points = [start]
        self._is_drawing = False

    def move(self, pixels: list[Pixel]) -> None:
        self._points += pixels
        slack = CLICK_SLACK * self._window.layout.bar_scale
        if not self._is_drawing and math.dist(self._points[0], pixels[-1]) > slack:
            self._is_drawing = True
            drawing_of(self._window).strokes.append(self._points)

    def release(self, pixel: Pixel) -> None:
        self.move([pixel])
        if not self._is_drawing:
            pointer.button_down(self._window, pygame.BUTTON_LEFT, pixel)
            pointer.button_up(self._window, pygame.BUTTON_LEFT, pixel)


def start_stroke(window: Window, pixel: Pixel) -> bool:
    """Put the pen down, unless this press is for something else. Return whether the pen is down."""
    has_no_tool = pointer.is_editing_locked(window)
    if window.popup or not has_no_tool or _is_on_something_to_click(window, pixel):
        return False
    window.end_gesture()
    window.gesture = PenStroke(window, pixel)  # it gets the mouse until the button is released
    window.controls.gesture_button = pygame.BUTTON_LEFT
    return True


def _is_on_something_to_click(window: Window, pixel: Pixel) -> bool:
    """Whether the pixel is on a control, or on a piece that a game is asking the user to move."""
    target = window.controls.last_frame.at(pixel)
    if target and target.key != BOARD and target.square is None:  # a graph's node has a square
        return True
    game = window.session.activity
    square = window.projection.square_under(pixel)
    return game.is_asking and square is not None and square == game.piece


def wipe_if_screen_changed(window: Window) -> None:
    """A drawing belongs to one step, and to the place that the board had on the screen."""
    drawing = drawing_of(window)
    screen = window.session.run, window.session.playback.position, window.projection
    if screen != drawing.screen or not window.why_not_edit:
        drawing.screen = screen
        drawing.strokes = []


def draw_strokes(widgets: Widgets) -> None:
    width = PEN_WIDTH * widgets.window.layout.bar_scale
    for stroke in drawing_of(widgets.window).strokes:
        widgets.canvas.draw([Lines([tuple(stroke)], PEN_COLOUR, width)])
