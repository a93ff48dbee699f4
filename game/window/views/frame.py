"""One whole frame of the window: where everything goes, and then its drawing."""

from dataclasses import replace

from pygame import Rect

from game.picture.placement import inside_axes
from game.picture.shapes import Area
from game.window.board_question import BoardQuestion
from game.window.controls import Drawn
from game.window.drawing.canvas import Canvas
from game.window.drawing.recording import Recording
from game.window.drawing.render import rect_of
from game.window.layout import (
    BANNER,
    GAP,
    MARGIN,
    NARROW_PANEL,
    Layout,
    PaneLayout,
    bar_scale_for,
    scale_for,
    split,
    split_for_two,
)
from game.window.popups import Menu, Prompt
from game.window.views.bars import draw_toolbar, draw_transport, toolbar_rect, transport_rect
from game.window.views.board import draw_board_area, draw_square_hints, has_zoom_buttons
from game.window.views.board_question import draw_board_question
from game.window.views.first_screen import report_on_show
from game.window.views.help import draw_help
from game.window.views.menu import draw_menu
from game.window.views.panel import draw_panel
from game.window.views.prompt import draw_prompt
from game.window.views.widgets import HEIGHT, Widgets, draw_tooltip
from game.window.window import Window


def arrange(size: tuple[int, int], window: Window) -> Layout:
    text_size, board = window.settings.text_size, window.session.board
    scale, bar_scale = scale_for(size, text_size), bar_scale_for(size, text_size)
    bars = Widgets(Canvas(Recording(size), window.theme, bar_scale), window)
    px = bars.canvas.px
    gap, margin = px(GAP), px(MARGIN)
    whole = Rect(margin, gap, max(1, size[0] - 2 * margin), max(1, size[1] - 2 * gap))
    toolbar, transport = toolbar_rect(bars, whole), transport_rect(bars, whole)
    middle = Rect(whole.x, toolbar.bottom + gap, whole.w, transport.top - toolbar.bottom - 2 * gap)
    if middle.h < 4 * gap:  # The window is too small, so the board has what is left.
        middle.h = max(1, whole.bottom - middle.y)
        transport.topleft = size
    strip = px(HEIGHT * 0.9 + 16) * has_zoom_buttons(board)
    banner = None
    width = max(activity.panel_width for activity in window.session.activities)
    if len(window.session.run.sides) > 1:
        if window.is_presenting:  # The panel is too narrow for a large question.
            banner = Rect(middle.topleft, (middle.w, min(BANNER * scale, middle.h * 0.28)))
            middle = Rect(middle.x, banner.bottom + gap, middle.w, middle.h - banner.h - gap)
        heading = px(HEIGHT + 8)
        width = max(width, NARROW_PANEL)
        boards, areas, panel = split_for_two(middle, board.shape, bar_scale, heading, strip, width)
    else:
        boards, panel = split(middle, board.shape, scale, width)
        heading, areas = 0, [Rect(boards.topleft, (boards.w, boards.h - strip))]

    def pane(area: Rect) -> PaneLayout:
        below = Area(area.x, area.y + heading, area.w, area.h - heading)
        viewport = rect_of(inside_axes(bars.canvas.style, below, board.rows))
        return PaneLayout(area, Rect(viewport.x, area.y, viewport.w, heading), viewport)

    panes = tuple(map(pane, areas))
    return Layout(scale, bar_scale, toolbar, boards, panes, panel, transport, banner)


def draw_frame(surface: Recording, window: Window, kind: type[Canvas] = Canvas) -> Drawn:
    """Draw everything. This changes nothing but the surface."""
    layout, session = window.layout, window.session
    report = report_on_show(window)
    drawn = Drawn(report.headline)
    canvas = kind(surface, window.theme, layout.scale)
    if window.presenter.is_blank:
        canvas.fill(surface.get_rect(), (0, 0, 0))
        return drawn
    widgets = Widgets(
        canvas, window, drawn, covered=window.popup is not None, put_away=window.controls_away
    )
    bars = widgets.scaled(layout.bar_scale)
    canvas.fill(surface.get_rect(), window.theme.window)

    if not widgets.put_away:
        draw_toolbar(bars, layout.toolbar)
    # Larger text leaves the buttons and the board as they are, but not what is written on it.
    larger = replace(bars.canvas, text_scale=max(1, layout.scale / layout.bar_scale))
    if session.activity.has_board:
        draw_board_area(replace(bars, canvas=larger))
    legends = [dict(session.scene(pane.side).legend) for pane in window.panes.each]
    legend = legends[0] | legends[-1] | legends[0]  # The first one's order and words win.
    items = tuple(legend.items())
    if not any(plugin.draw_panel(widgets, report, items) for plugin in window.plugins):
        draw_panel(widgets, layout.panel, report, items, layout.bar_scale)
    if session.activity.has_board and not widgets.put_away:
        draw_transport(bars, layout.transport)

    for plugin in window.plugins:
        plugin.draw_over(widgets)
    if popup := window.popup:
        drawn.cover()
        widgets = replace(widgets, covered=False)
        if isinstance(popup, Menu):
            draw_menu(widgets, popup)
        elif isinstance(popup, BoardQuestion):
            draw_board_question(widgets, popup)
        elif isinstance(popup, Prompt):
            draw_prompt(widgets, popup)
        else:
            draw_help(widgets)
    elif not widgets.put_away:
        draw_square_hints(bars)
    draw_tooltip(canvas, window.controls, drawn)
    return drawn
