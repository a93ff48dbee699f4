"""One whole frame of the window. Drawing it changes nothing but the surface."""

from dataclasses import replace

from pygame import Surface

from game.state.on_show import report_of
from game.ui.controls import Drawn
from game.ui.drawing.canvas import Canvas
from game.ui.popups import Menu, Prompt
from game.ui.views.board_area import draw_board_area
from game.ui.views.editor.panel import draw_editor
from game.ui.views.overlays.help import draw_help
from game.ui.views.overlays.menu import draw_menu
from game.ui.views.overlays.prompt import draw_prompt
from game.ui.views.panel import draw_panel
from game.ui.views.presentation import draw_presentation
from game.ui.views.square_hints import draw_square_hints
from game.ui.views.toolbar import draw_toolbar
from game.ui.views.tooltip import draw_tooltip
from game.ui.views.transport import draw_transport
from game.ui.views.tree import draw_tree
from game.ui.views.widgets import Widgets
from game.ui.window import Window


def draw_frame(surface: Surface, window: Window) -> Drawn:
    layout, session = window.layout, window.session
    report = report_of(session)
    drawn = Drawn(report.headline)
    canvas = Canvas(surface, window.theme, layout.scale)
    widgets = Widgets(
        canvas, window, drawn, covered=window.popup is not None, put_away=window.controls_away
    )
    bars = widgets.scaled(layout.bar_scale)
    surface.fill(window.theme.window)

    if not widgets.put_away:
        draw_toolbar(bars, layout.toolbar)
    # Larger text leaves the buttons and the board as they are, but not what is written on it.
    larger = replace(bars.canvas, text_scale=max(1, layout.scale / layout.bar_scale))
    draw_board_area(replace(bars, canvas=larger))
    legends = [dict(pane.scene(session).legend) for pane in window.panes.each]
    legend = legends[0] | legends[-1] | legends[0]  # in the first one's order and words
    if window.editor.is_open:
        draw_editor(widgets, layout.panel, layout.bar_scale)
    elif window.is_presenting:
        draw_presentation(widgets, report, tuple(legend.items()))
    else:
        draw_panel(widgets, layout.panel, report, tuple(legend.items()), layout.bar_scale)
    if not widgets.put_away:
        draw_transport(bars, layout.transport)

    tree = draw_tree(widgets)
    if popup := window.popup:
        drawn.cover()
        widgets = replace(widgets, covered=False)
        if isinstance(popup, Menu):
            draw_menu(widgets, popup)
        elif isinstance(popup, Prompt):
            draw_prompt(widgets, popup)
        else:
            draw_help(widgets)
    elif not widgets.put_away:
        draw_square_hints(bars, tree)
    draw_tooltip(canvas, window.controls, drawn)
    return drawn
