"""The raised card that every popup is drawn on."""

from collections.abc import Callable

from pygame import BLEND_RGB_MULT, Rect, Surface

from game.picture.theme import mix
from game.ui.controls import Target
from game.ui.views.widgets import Widgets

SMALLEST_SCALE = 0.3


def fitted(widgets: Widgets, room: Rect, size_at: Callable[[Widgets], tuple[int, int]]) -> Widgets:
    """The same widgets, as much smaller as it takes for the popup to fit."""
    while widgets.canvas.scale > SMALLEST_SCALE:
        width, height = size_at(widgets)
        if width <= room.w and height <= room.h:
            break
        widgets = widgets.scaled(widgets.canvas.scale * 0.94)
    return widgets


def draw_card(widgets: Widgets, rect: Rect, dim: bool) -> None:
    """A click outside the card closes the popup."""
    canvas, window = widgets.canvas, widgets.window
    theme, screen = canvas.theme, canvas.surface.get_rect()
    if dim:
        veil = Surface(screen.size, 0, canvas.surface)
        veil.fill((150, 152, 160))
        canvas.surface.blit(veil, (0, 0), special_flags=BLEND_RGB_MULT)
    canvas.box(rect, theme.panel, 12, mix(theme.line, theme.quiet, 0.45))
    widgets.add(Target("outside", screen, lambda: window.show(None), focusable=False))
    widgets.add(Target("card", rect, focusable=False))
