"""The panel: the headline, the report's blocks, and the legend or a message."""

from dataclasses import replace

from pygame import Rect

from game.picture.legend import legend_height, legend_shapes
from game.picture.shapes import Area
from game.picture.tones import ink_of
from game.state.report import Offers, Report, Tone
from game.state.scene import Legend
from game.state.session import Session
from game.ui.action import Action
from game.ui.commands.menus import MENUS
from game.ui.commands.table import GROUPS, way_out
from game.ui.drawing.text import Face, shrunk_to_fit, wrapped
from game.ui.views.column import draw_column
from game.ui.views.message import draw_message
from game.ui.views.widgets import HEIGHT, Widgets

SMALLEST_HEADLINE = 21


def draw_panel(
    widgets: Widgets, rect: Rect, report: Report, legend: Legend, bar_scale: float
) -> None:
    canvas, theme, px = widgets.canvas, widgets.canvas.theme, widgets.canvas.px
    canvas.box(rect, theme.panel, 14, theme.line)
    side = round(26 * bar_scale)
    inner = Rect(rect.x + side, rect.y + round(16 * bar_scale), rect.w - 2 * side, 0)
    inner.h = rect.bottom - px(12) - inner.y
    if inner.w < px(60) or inner.h < px(20):
        return
    with canvas.clipped(rect):
        top = _draw_head(widgets, inner, report, bar_scale) + px(6)
        room = Rect(inner.x, top, inner.w, inner.bottom - top)
        bottom = draw_message(widgets, room) or _draw_legend(
            widgets.scaled(bar_scale), room, legend
        )
        if bottom - px(10) > top:
            draw_column(widgets, report.blocks, Rect(inner.x, top, inner.w, bottom - px(10) - top))


def head_actions(session: Session) -> dict[str, Action]:
    if session.practice or session.view.rival:  # in Compare each pane has its menu of methods
        return way_out(session)
    method = {"method_menu": replace(MENUS["method_menu"], label=session.view.method.label)}
    closing = way_out(session)
    return method | closing if closing else GROUPS["panel top"] | method


def _draw_head(widgets: Widgets, area: Rect, report: Report, bar_scale: float) -> int:
    """Returns its lower edge."""
    canvas, px, buttons = widgets.canvas, widgets.canvas.px, widgets.scaled(bar_scale)
    session = widgets.window.session
    actions = head_actions(session)
    if any(isinstance(block, Offers) for block in report.blocks):
        del actions["try"]  # it is among them
    width, row = buttons.row_width(actions), Rect(area.topleft, (area.w, px(50)))
    if report.question:
        return _draw_question(widgets, area, report.question, buttons, actions)
    # By square the headline is long and changes at every step, so it holds one size.
    large = canvas.font(
        28 if session.run.by_square and report.tone is Tone.PLAIN else 42, Face.BOLD
    )
    font = shrunk_to_fit(report.headline, large, area.w - width - px(12))
    if font.size < SMALLEST_HEADLINE * bar_scale * 0.8:
        row.h = buttons.canvas.px(HEIGHT + 4)
        buttons.row(area.right - width, row.centery, actions)
        row, font = (
            Rect(area.x, row.bottom, area.w, px(44)),
            shrunk_to_fit(report.headline, large, area.w),
        )
    else:
        buttons.row(area.right - width, row.centery, actions)
    canvas.text(report.headline, row.midleft, font, ink_of(canvas.theme, report.tone))
    return row.bottom


def _draw_question(
    widgets: Widgets, area: Rect, question: str, buttons: Widgets, actions: dict[str, Action]
) -> int:
    """In two lines beside the buttons, or else under them. Returns its lower edge."""
    canvas, px = widgets.canvas, widgets.canvas.px
    width, top = buttons.row_width(actions), area.y
    buttons.row(area.right - width, top + px(25), actions)
    for size in (30, 27, 24):
        font = canvas.font(size, Face.BOLD)
        if len(lines := wrapped(question, font, max(1, area.w - width - px(12)))) <= 2:
            break
    else:
        lines, top = wrapped(question, font, area.w), top + px(50)
    canvas.lines(lines, (area.x, top), font, canvas.theme.text)
    return top + len(lines) * font.line_height + px(8)


def _draw_legend(widgets: Widgets, area: Rect, legend: Legend) -> int:
    """Returns its upper edge."""
    canvas = widgets.canvas
    top = area.bottom - legend_height(canvas.style, legend, area.w)
    if top < area.centery:  # in a tiny window, the report matters more
        return area.bottom
    place = Area(area.x, top, area.w, area.bottom - top)
    canvas.draw(legend_shapes(canvas.style, legend, place, canvas.theme.panel))
    top -= canvas.px(10)
    canvas.fill(Rect(area.x, top, area.w, canvas.px(1)), canvas.theme.line)
    return top
