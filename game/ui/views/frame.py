"""One whole frame of the window."""

from dataclasses import replace

from pygame import Rect, Surface

from game.state.on_show import report_of
from game.ui.drawing.canvas import Canvas
from game.ui.layout import GAP, MARGIN, Layout, bar_scale_for, scale_for, split
from game.ui.popups import Menu, Prompt
from game.ui.views.board_area import draw_board_area
from game.ui.views.overlays.help import draw_help
from game.ui.views.overlays.menu import draw_menu
from game.ui.views.overlays.prompt import draw_prompt
from game.ui.views.panel import draw_panel
from game.ui.views.square_hints import draw_square_hints
from game.ui.views.toolbar import draw_toolbar
from game.ui.views.tooltip import draw_tooltip
from game.ui.views.transport import draw_transport, transport_rect
from game.ui.views.widgets import Widgets
from game.ui.window import Window


def draw_frame(surface: Surface, window: Window) -> str:
    """Returns the headline."""
    size, text_size = surface.get_size(), window.settings.text_size
    scene, report = window.scenes.current(window.session), report_of(window.session)
    canvas = Canvas(surface, window.theme, scale_for(size, text_size))
    widgets = Widgets(canvas, window, covered=window.popup is not None)
    bar_scale = bar_scale_for(size, text_size)
    bars, gap, margin = widgets.scaled(bar_scale), round(GAP * bar_scale), round(MARGIN * bar_scale)
    surface.fill(window.theme.window)
    window.controls.targets = []

    whole = Rect(margin, gap, max(1, size[0] - 2 * margin), max(1, size[1] - 2 * gap))
    toolbar, transport = draw_toolbar(bars, whole), transport_rect(bars, whole)
    middle = Rect(whole.x, toolbar.bottom + gap, whole.w, transport.top - toolbar.bottom - 2 * gap)
    if middle.h < 4 * gap:  # too small for it all, so the board has what is left
        middle.h = max(1, whole.bottom - middle.y)
        transport.topleft = size
    board, panel = split(middle, scene.board.shape, canvas.scale)
    window.layout = Layout(toolbar, board, panel, transport)
    draw_board_area(bars, board, scene)
    draw_panel(widgets, panel, report, scene.legend, bar_scale)
    draw_transport(bars, transport)

    if popup := window.popup:
        window.controls.cover()
        widgets = replace(widgets, covered=False)
        if isinstance(popup, Menu):
            draw_menu(widgets, popup)
        elif isinstance(popup, Prompt):
            draw_prompt(widgets, popup)
        else:
            draw_help(widgets)
    else:
        draw_square_hints(bars)
    draw_tooltip(canvas, window.controls)
    return report.headline
