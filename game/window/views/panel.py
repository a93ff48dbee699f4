"""The panel: the headline, the report's blocks fitted into a column, and the legend."""

from collections import ChainMap
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, pairwise, takewhile
from typing import Any

from pygame import Rect

from game.picture.fonts import Face
from game.picture.legend import legend_height, legend_shapes
from game.picture.shapes import Area
from game.picture.style import ink_of
from game.runs import report
from game.runs.queues import Queue
from game.runs.report import Block, Progress, Report, Tone
from game.runs.scene import Legend
from game.window.action import Action
from game.window.drawing.text import shrunk_to_fit, wrapped
from game.window.views import blocks as simple
from game.window.views.blocks import BlockLayout, progress
from game.window.views.code import code
from game.window.views.first_screen import Offers, offers
from game.window.views.queue import room_in_panel
from game.window.views.widgets import HEIGHT, Widgets, draw_scroll_bar
from game.window.window import Window

SHRINK, SMALLEST = 0.92, 0.7
GAP = 10


LAYOUTS: dict[type[Block], Callable[[Widgets, Any, int], BlockLayout]] = {
    report.Sentence: simple.sentence,
    report.Progress: simple.progress,
    report.Buttons: simple.buttons,
    report.Reasons: simple.reasons,
    report.Comparison: simple.comparison,
    report.Tally: simple.tally,
    report.Chart: simple.chart,
    report.Code: code,
    report.News: simple.news,
    Queue: room_in_panel,
    Offers: offers,
}


def draw_column(widgets: Widgets, blocks: Sequence[Block], area: Rect) -> None:
    window, canvas = widgets.window, widgets.canvas
    gap, scale = canvas.px(GAP), canvas.scale
    smallest = SMALLEST * 100 / window.settings.text_size  # Larger text never hides more.
    for shrinking in takewhile(lambda share: share >= smallest, (SHRINK**n for n in count())):
        layouts = _layouts(widgets.scaled(scale * shrinking), blocks, area, gap)
        if _height(layouts, gap) <= area.h:
            break
    else:  # It will scroll anyway, so it may as well stay large.
        layouts = _layouts(widgets.scaled(scale * SHRINK), blocks, area, gap)
    spare = area.h - _height(layouts, gap)
    hidden = widgets.drawn.most_scroll = max(0, -spare)
    y = area.y - min(window.controls.scroll, hidden)
    with canvas.clipped(area.inflate(canvas.px(24), canvas.px(8))):
        for layout in layouts:
            extra = max(0, min(spare, layout.stretch))
            layout.draw(Rect(area.x, y, area.w, layout.least + extra))
            y, spare = y + layout.least + extra + gap, spare - extra
    if hidden:
        draw_scroll_bar(widgets, area, hidden, min(window.controls.scroll, hidden))


def _layouts(widgets: Widgets, blocks: Sequence[Block], area: Rect, gap: int) -> list[BlockLayout]:
    """Lay out every block that is needed, and each optional one for which there is still room."""
    known = ChainMap(LAYOUTS, *({**plugin.blocks} for plugin in widgets.window.plugins))
    layouts = [known[type(block)](widgets, block, area.w) for block in blocks]
    room = area.h - _height(
        [p for p, b in zip(layouts, blocks, strict=True) if not b.optional], gap
    )
    kept = []
    starts = [number for number, block in enumerate(blocks) if not (number and block.joined)]
    for start, stop in pairwise([*starts, len(blocks)]):
        group = layouts[start:stop]
        if not blocks[start].optional:
            kept += group
        elif (height := _height(group, gap) + gap) <= room:
            kept += group
            room -= height
    return kept


def _height(layouts: Sequence[BlockLayout], gap: int) -> int:
    return sum(layout.least + gap for layout in layouts) - gap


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


def head_actions(window: Window) -> dict[str, Action]:
    """Return the buttons beside the headline: the views and the method, or a way out."""
    session, way_out = window.session, window.way_out()
    if session.why_not_change or len(session.run.sides) > 1:  # Each side has its own menu.
        return way_out
    method = {"method_menu": replace(window.actions["method_menu"], label=session.run.label)}
    views = {key: a for key, a in window.groups["panel top"].items() if a.is_shown(window)}
    return method | way_out if way_out else views | method


def _draw_head(widgets: Widgets, area: Rect, report: Report, bar_scale: float) -> int:
    """Draw the headline and its buttons, and return their lower edge."""
    canvas, px, buttons = widgets.canvas, widgets.canvas.px, widgets.scaled(bar_scale)
    session = widgets.window.session
    actions = head_actions(widgets.window)
    width, row = buttons.row_width(actions), Rect(area.topleft, (area.w, px(50)))
    if report.question:
        return _draw_question(widgets, area, report.question, buttons, actions)
    # By square the headline is long and changes at every step, so it holds one size.
    large = canvas.font(
        28 if not session.run.by_layer and report.tone is Tone.PLAIN else 42, Face.BOLD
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
    """Draw it in two lines beside the buttons, or else under them. Returns its lower edge."""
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
    """Draw the legend, and return its upper edge."""
    canvas = widgets.canvas
    top = area.bottom - legend_height(canvas.style, legend, area.w)
    if not legend or top < area.centery:  # In a tiny window, the report matters more.
        return area.bottom
    place = Area(area.x, top, area.w, area.bottom - top)
    shapes = partial(legend_shapes, canvas.style, legend, place, canvas.theme.panel)
    canvas.draw_slow((legend, place), shapes)
    top -= canvas.px(10)
    canvas.fill(Rect(area.x, top, area.w, canvas.px(1)), canvas.theme.line)
    return top


DISMISS = Action("Dismiss", lambda window: None, icon="cross")  # Any action clears a notice.
DISMISS_NOTE = replace(DISMISS, run=lambda window: setattr(window, "note", None))


def draw_message(widgets: Widgets, area: Rect) -> int | None:
    """Draw at the bottom of `area`. Returns the upper edge, or None with nothing to say."""
    window, top = widgets.window, None
    if job := window.file_job:  # A notice goes above it, so that it can still be cancelled.
        cancel = window.actions["cancel"]
        top = _draw_box(widgets, area, job.label, "message", cancel, job.task.progress)
        area = Rect(area.topleft, (area.w, top - widgets.canvas.px(6) - area.y))
    if notice := window.notice:
        key = "notice" if job else "message"
        return _draw_box(widgets, area, notice.text, key, DISMISS, is_error=notice.is_error)
    if window.note and not job:
        return _draw_box(widgets, area, window.note.text, "message", DISMISS_NOTE)
    return top


def _draw_box(
    widgets: Widgets,
    area: Rect,
    text: str,
    key: str,
    action: Action,
    share: float = 0.0,
    is_error: bool = False,
) -> int:
    canvas, theme, px = widgets.canvas, widgets.canvas.theme, widgets.canvas.px
    room, most = area.w - widgets.width(action) - px(18), area.h * 0.7
    for size in (17, 15, 13):
        font = canvas.font(size)
        lines = wrapped(text, font, room)
        if len(lines) * font.line_height <= most:
            break
    else:
        lines = (*lines[: max(0, int(most // font.line_height) - 1)], "…")
    height = max(px(46), len(lines) * font.line_height + px(16)) + px(12) * bool(share)
    box = Rect(area.x - px(10), area.bottom - height, area.w + px(20), height)
    wash, edge = (theme.mistake_wash, theme.mistake) if is_error else (theme.code, theme.line)
    canvas.box(box, wash, 10, edge)
    middle = box.y + (height - px(12) * bool(share)) // 2
    top = middle - len(lines) * font.line_height // 2
    canvas.lines(lines, (box.x + px(14), top), font, theme.mistake if is_error else theme.text)
    widgets.row(box.right - widgets.width(action) - px(5), middle, {key: action})
    if share:
        bar = Rect(box.x + px(14), box.bottom - px(14), box.w - px(28), px(7))
        progress(widgets, Progress(share), bar.w).draw(bar)
    return box.y
