"""One whole frame of the window: where everything goes, and then its drawing.

The toolbar is at the top, the playback bar is at the bottom, and the boards and the panel are
between them. The panel is drawn at `panel_scale`, and the bars and the boards at `bar_scale`.
"""

from dataclasses import replace

from pygame import Rect

from game.core.activity import Level
from game.picture.lane import STACK_WIDTH, lane_height
from game.picture.placement import inside_axes
from game.picture.shapes import Area
from game.picture.style import Style
from game.runs.queues import QueueKind
from game.runs.report import Report
from game.runs.scene import joined_legend
from game.window.board_question import BoardQuestion
from game.window.controls import DrawnFrame, StillParts
from game.window.drawing.canvas import Canvas
from game.window.drawing.recording import Recording
from game.window.drawing.render import rect_of
from game.window.drawing.text import ON_SCREEN
from game.window.layout import (
    GAP,
    GAP_BESIDE_BARS,
    MARGIN,
    NARROWEST_PANEL,
    PANEL_BESIDE_TWO_BOARDS,
    PANEL_WITH_DETAILS,
    Layout,
    PaneLayout,
    bar_scale_for,
    panel_width_for,
    scale_for,
    split,
    split_for_two,
)
from game.window.popups import Menu, Prompt
from game.window.views.bars import (
    arrange_toolbar,
    draw_playback_bar,
    draw_toolbar,
    playback_bar_rect,
)
from game.window.views.board import draw_board_area, draw_square_hints, draw_zoom_buttons
from game.window.views.board_question import draw_board_question
from game.window.views.guidance import is_plain_search, report_on_show, scene_on_show
from game.window.views.help import draw_help
from game.window.views.menu import draw_menu
from game.window.views.panel import draw_panel
from game.window.views.prompt import draw_prompt
from game.window.views.queue import draw_lanes
from game.window.views.widgets import BUTTON_HEIGHT, Widgets, draw_tooltip
from game.window.window import Popup, Window

MAX_LANE_SHARE = 0.4  # of the height; in a lower window the queue goes in the panel
ABOVE_LANE = 3
GAP_UNDER_HEADING = 8


def arrange(size: tuple[int, int], window: Window) -> Layout:
    """Work out where the bars, the boards and the panel go in a window of this `size`."""
    text_size = window.settings.text_size
    panel_scale = scale_for(size, text_size)
    bar_scale = bar_scale_for(size, text_size)
    # These widgets only measure the buttons. Nothing is drawn with them.
    widgets = Widgets(Canvas(Recording(size), window.theme, bar_scale), window)
    gap = widgets.canvas.px(GAP_BESIDE_BARS)
    margin = widgets.canvas.px(MARGIN)
    width, height = size
    top = gap + 2
    usable = Rect(margin, top, max(1, width - 2 * margin), max(1, height - top - gap))
    toolbar, toolbar_scale, toolbar_places = arrange_toolbar(widgets, usable)
    playback_bar = playback_bar_rect(widgets, usable)
    height_between = playback_bar.top - toolbar.bottom - 2 * gap
    between_bars = Rect(usable.x, toolbar.bottom + gap, usable.w, height_between)
    if height_between < 8 * gap:  # The board has no room, so move the playback bar off screen.
        between_bars.h = max(1, usable.bottom - between_bars.y)
        playback_bar.topleft = width, height

    panel_width = panel_width_for(between_bars, panel_scale, _min_panel_width(window))
    layout = Layout(
        panel_scale, bar_scale, toolbar, toolbar_scale, toolbar_places, playback_bar=playback_bar
    )
    layout = with_boards_and_panel(layout, window, between_bars, panel_width)
    for plugin in window.plugins:
        layout = plugin.arrange(window, layout)
    return layout


def _min_panel_width(window: Window) -> int:
    """Return how wide the panel must be in a window 1280 wide, or 0 if it is hidden."""
    session = window.session
    if not (window.shows_panel or window.needs_panel):
        return 0
    wanted = max(activity.panel_width for activity in session.activities)
    if len(session.run.sides) > 1:
        return max(wanted, PANEL_BESIDE_TWO_BOARDS)
    if is_plain_search(session):
        return NARROWEST_PANEL
    return max(wanted, PANEL_WITH_DETAILS)


def with_boards_and_panel(
    layout: Layout, window: Window, area: Rect, panel_width: int, has_lane: bool = True
) -> Layout:
    """Return `layout` with `area` divided among the boards, the panel and the queue's lane.

    Beside one board, the panel gets at least `panel_width` pixels, and the queue gets a lane if
    `has_lane`. Beside two boards, the panel has its usual width and there is no lane.
    """
    board = window.session.board
    shape = board.shape
    style = Style(window.theme, layout.bar_scale, layout.text_scale, ON_SCREEN)
    has_two_boards = len(window.session.run.sides) > 1
    if has_two_boards:
        lane = None
        heading_height = style.px(BUTTON_HEIGHT + GAP_UNDER_HEADING)
        boards_area, pane_areas, panel = split_for_two(
            area, shape, layout.bar_scale, heading_height, _min_panel_width(window)
        )
    else:
        heading_height = 0
        queue_kind = kind_of_queue_shown(window) if has_lane else None
        boards_area, panel, lane = _split_with_lane(layout, shape, queue_kind, area, panel_width)
        pane_areas = [boards_area]
    panes = tuple(_pane_layout(style, pane, heading_height, board.rows) for pane in pane_areas)
    return replace(layout, boards=boards_area, panes=panes, panel=panel, lane=lane)


def _pane_layout(style: Style, area: Rect, heading_height: int, rows: int) -> PaneLayout:
    """Divide one board's area into its heading and, inside the axes, the board itself."""
    below = Area(area.x, area.y + heading_height, area.w, area.h - heading_height)
    viewport = rect_of(inside_axes(style, below, rows))
    heading = Rect(viewport.x, area.y, viewport.w, heading_height)
    return PaneLayout(area, heading, viewport)


def kind_of_queue_shown(window: Window) -> QueueKind | None:
    """Return the kind of queue or stack to draw beside the board, if there is one."""
    activity = window.session.activity
    view_needs_the_room = activity.level is Level.VIEW
    if activity.edits_board and not view_needs_the_room:
        return window.session.run.queue_kind
    return None


def _split_with_lane(
    layout: Layout,
    shape: tuple[int, int],
    queue_kind: QueueKind | None,
    area: Rect,
    panel_width: int,
) -> tuple[Rect, Rect, Rect | None]:
    """Divide `area` into the board's part, the panel's, and the lane for the queue, if any."""
    style = Style(scale=layout.panel_scale)
    height = lane_height(style)
    if queue_kind is None or height > area.h * MAX_LANE_SHARE:  # no queue, or no room for one
        boards, panel = split(area, shape, layout.bar_scale, panel_width)
        return boards, panel, None
    if queue_kind is QueueKind.STACK:  # A stack stands between the board and the panel.
        boards, panel = split(area, shape, layout.bar_scale, panel_width)
        width = min(style.px(STACK_WIDTH), boards.w // 3)
        stack = Rect(boards.right - width, boards.y, width, boards.h)
        boards.w -= width + style.px(GAP)
        return boards, panel, stack
    lane = Rect(area.x, area.bottom - height, area.w, height)  # below the board and the panel
    above = Rect(area.topleft, (area.w, area.h - height - style.px(ABOVE_LANE)))
    boards, panel = split(above, shape, layout.bar_scale, panel_width)
    return boards, panel, lane


def draw_frame(
    surface: Recording,
    window: Window,
    canvas_class: type[Canvas] = Canvas,
    still_parts: StillParts | None = None,
) -> DrawnFrame:
    """Draw the whole window on `surface`, and return the controls that were drawn.

    It is drawn from back to front. Another `canvas_class` can capture the drawing, as for a PDF.
    `still_parts` caches what no animation moves. Pass the last frame's if nothing else has changed.
    """
    layout = window.layout
    has_board = window.session.activity.has_board  # A lesson may be only text.
    shows_bars = not layout.hides_controls  # A presentation hides them.
    still_parts = still_parts or StillParts(_report_of(window))
    report = still_parts.report
    drawn = DrawnFrame(report.headline, still_parts)  # Each control adds itself to this.
    canvas = canvas_class(surface, window.theme, layout.panel_scale)
    has_popup = window.popup is not None
    widgets = Widgets(canvas, window, drawn, is_covered=has_popup, hides_buttons=not shows_bars)
    bar_widgets = widgets.scaled(layout.bar_scale)
    canvas.fill(surface.get_rect(), window.theme.window)

    if shows_bars:
        bar_widgets.draw_still_part("toolbar", lambda: draw_toolbar(bar_widgets))
    if has_board:  # `text_scale` enlarges the numbers on the board, if the user chose larger text.
        board_canvas = canvas_class(surface, window.theme, layout.bar_scale, layout.text_scale)
        draw_board_area(replace(widgets, canvas=board_canvas))
        draw_zoom_buttons(bar_widgets)
    _draw_report(widgets, report)
    if has_board and shows_bars:
        bar_widgets.draw_still_part("playback", lambda: draw_playback_bar(bar_widgets))
        widgets.press_on_enter(window.actions["play"])  # unless the panel has given Enter a job
    _draw_overlays(widgets)
    return drawn


def _report_of(window: Window) -> Report:
    report = report_on_show(window)
    for plugin in window.plugins:
        report = plugin.on_report(report)
    return report


def _draw_report(widgets: Widgets, report: Report) -> None:
    """Draw the report in the panel and the queue's lane, unless a plugin draws it instead."""
    window = widgets.window
    legend = joined_legend(scene_on_show(window, pane.side) for pane in window.panes.each)
    if not any(plugin.draw_panel(widgets, report, legend) for plugin in window.plugins):
        rest_of_report = draw_lanes(widgets, report)
        draw_panel(widgets, window.layout.panel, rest_of_report, legend, window.layout.bar_scale)


def _draw_overlays(widgets: Widgets) -> None:
    for draw in widgets.drawn.on_top:  # such as the queue's moving cards
        draw()
    for plugin in widgets.window.plugins:
        plugin.draw_over(widgets)
    _draw_popup_or_hints(widgets)
    for plugin in widgets.window.plugins:
        plugin.draw_last(widgets)


def _draw_popup_or_hints(widgets: Widgets) -> None:
    window = widgets.window
    # Menus and tooltips keep their usual size, even when a presentation enlarges the panel.
    scale = scale_for(widgets.canvas.surface.size, window.settings.text_size)
    canvas = widgets.canvas.scaled(scale)
    if window.popup:
        widgets.drawn.cover()
        _draw_popup(replace(widgets, is_covered=False, canvas=canvas), window.popup)
    elif not window.layout.hides_controls:
        draw_square_hints(widgets.scaled(window.layout.bar_scale))
    draw_tooltip(canvas, window.controls, widgets.drawn)


def _draw_popup(widgets: Widgets, popup: Popup) -> None:
    if isinstance(popup, Menu):
        draw_menu(widgets, popup)
    elif isinstance(popup, BoardQuestion):
        draw_board_question(widgets, popup)
    elif isinstance(popup, Prompt):
        draw_prompt(widgets, popup)
    else:
        draw_help(widgets)
