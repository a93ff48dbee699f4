"""A block says how much height it needs before the panel tells it where to go."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect

from game.ui.drawing.canvas import Canvas
from game.ui.drawing.text import Face, shrunk_to_fit

CAPTION = 27  # the height of the line that names a block


class BlockLayout(NamedTuple):
    least: int
    draw: Callable[[Rect], object]
    stretch: int = 0  # how much more it can put to use


def draw_caption(canvas: Canvas, text: str, rect: Rect) -> Rect:
    """Write at the top of `rect`, and return the rest of it."""
    font = shrunk_to_fit(text, canvas.font(16, Face.SEMIBOLD), rect.w)
    canvas.text(text, (rect.x, rect.y + canvas.px(10)), font, canvas.theme.quiet)
    return Rect(rect.x, rect.y + canvas.px(CAPTION), rect.w, rect.h - canvas.px(CAPTION))
