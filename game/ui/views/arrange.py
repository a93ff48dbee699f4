"""Works out where everything goes, before any of it is drawn."""

from pygame import Rect, Surface

from game.picture.axes import inside_axes
from game.picture.shapes import Area
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.render import rect_of
from game.ui.layout import (
    BANNER,
    GAP,
    MARGIN,
    NARROW_PANEL,
    PANEL_WIDTH,
    Layout,
    PaneLayout,
    bar_scale_for,
    scale_for,
    split,
    split_for_two,
)
from game.ui.views.board_area import has_zoom_buttons
from game.ui.views.toolbar import toolbar_rect
from game.ui.views.transport import transport_rect
from game.ui.views.widgets import HEIGHT, Widgets
from game.ui.window import Window

SMALL_TREE = 5  # the tree of a board with a longer side needs more than the usual panel


def arrange(surface: Surface, window: Window) -> Layout:
    size, text_size, board = surface.get_size(), window.settings.text_size, window.session.board
    scale, bar_scale = scale_for(size, text_size), bar_scale_for(size, text_size)
    bars = Widgets(Canvas(surface, window.theme, bar_scale), window)
    px = bars.canvas.px
    gap, margin = px(GAP), px(MARGIN)
    whole = Rect(margin, gap, max(1, size[0] - 2 * margin), max(1, size[1] - 2 * gap))
    toolbar, transport = toolbar_rect(bars, whole), transport_rect(bars, whole)
    middle = Rect(whole.x, toolbar.bottom + gap, whole.w, transport.top - toolbar.bottom - 2 * gap)
    if middle.h < 4 * gap:  # too small for it all, so the board has what is left
        middle.h = max(1, whole.bottom - middle.y)
        transport.topleft = size
    strip = px(HEIGHT * 0.9 + 16) * has_zoom_buttons(board)
    banner = None
    if window.session.view.rival:
        if window.is_presenting:  # the panel is too narrow for a large question
            banner = Rect(middle.topleft, (middle.w, min(BANNER * scale, middle.h * 0.28)))
            middle = Rect(middle.x, banner.bottom + gap, middle.w, middle.h - banner.h - gap)
        heading = px(HEIGHT + 8)
        width = PANEL_WIDTH if window.editor.is_open else NARROW_PANEL
        boards, areas, panel = split_for_two(middle, board.shape, bar_scale, heading, strip, width)
    else:
        for_tree = window.session.view.tree and max(board.shape) > SMALL_TREE
        boards, panel = split(middle, board.shape, scale, wide_panel=for_tree)
        heading, areas = 0, [Rect(boards.topleft, (boards.w, boards.h - strip))]

    def pane(area: Rect) -> PaneLayout:
        below = Area(area.x, area.y + heading, area.w, area.h - heading)
        viewport = rect_of(inside_axes(bars.canvas.style, below, board.rows))
        return PaneLayout(area, Rect(viewport.x, area.y, viewport.w, heading), viewport)

    panes = tuple(map(pane, areas))
    return Layout(scale, bar_scale, toolbar, boards, panes, panel, transport, banner)
