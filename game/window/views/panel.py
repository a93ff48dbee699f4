"""The panel: the headline, the report's blocks fitted into a column, and the legend."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from game.picture.fonts import Face, Font
from game.picture.legend import legend_height, legend_shapes
from game.picture.shapes import Area
from game.picture.style import ink_of
from game.runs import report
from game.runs.queues import Queue
from game.runs.report import Block, Progress, Report, Tone
from game.runs.scene import Legend
from game.window.action import Action, relabelled
from game.window.drawing.canvas import Canvas
from game.window.drawing.text import shrunk_to_fit, wrapped
from game.window.views import blocks as simple
from game.window.views.blocks import BlockLayout, progress
from game.window.views.code import code
from game.window.views.first_screen import Offers, offers
from game.window.views.queue import room_in_panel
from game.window.views.widgets import BUTTON_HEIGHT, Widgets, draw_scroll_bar
from game.window.window import Window

SHRINKING = 0.92  # blocks that don't fit are made so much smaller, again and again
SMALLEST_SHARE = 0.7
GAP = 10
SMALLEST_HEADLINE = 21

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


# The column of blocks.


def draw_column(widgets: Widgets, blocks: Sequence[Block], area: Rect) -> None:
    canvas = widgets.canvas
    gap = canvas.px(GAP)
    layouts = _shrunk_to_fit(widgets, blocks, area, gap)
    spare = area.h - _height(layouts, gap)
    hidden = max(0, -spare)
    widgets.drawn.most_scroll = hidden
    scroll = min(widgets.window.controls.scroll, hidden)
    y = area.y - scroll
    with canvas.clipped(area.inflate(canvas.px(24), canvas.px(8))):
        for layout in layouts:
            extra = max(0, min(spare, layout.stretch))
            layout.draw(Rect(area.x, y, area.w, layout.least + extra))
            y += layout.least + extra + gap
            spare -= extra
    if hidden:
        draw_scroll_bar(widgets, area, hidden, scroll)


def _shrunk_to_fit(
    widgets: Widgets, blocks: Sequence[Block], area: Rect, gap: int
) -> list[BlockLayout]:
    scale = widgets.canvas.scale
    smallest = SMALLEST_SHARE * 100 / widgets.window.settings.text_size  # larger text hides no more
    share = 1.0
    while share >= smallest:
        layouts = _layouts(widgets.scaled(scale * share), blocks, area, gap)
        if _height(layouts, gap) <= area.h:
            return layouts
        share *= SHRINKING
    # It will scroll anyway, so it may as well stay large.
    return _layouts(widgets.scaled(scale * SHRINKING), blocks, area, gap)


def _layouts(widgets: Widgets, blocks: Sequence[Block], area: Rect, gap: int) -> list[BlockLayout]:
    """Lay out every block that is needed, and each optional one for which there is still room."""
    groups: list[tuple[Block, list[BlockLayout]]] = []  # a block, with those that are joined to it
    needed = []
    for block in blocks:
        layout = _layout_of(widgets, block, area.w)
        if not block.optional:
            needed.append(layout)
        if block.joined and groups:
            groups[-1][1].append(layout)
        else:
            groups.append((block, [layout]))

    room = area.h - _height(needed, gap)
    kept = []
    for leader, group in groups:
        if leader.optional:
            height = _height(group, gap) + gap
            if height > room:
                continue
            room -= height
        kept += group
    return kept


def _layout_of(widgets: Widgets, block: Block, width: int) -> BlockLayout:
    kind = type(block)
    if kind in LAYOUTS:
        return LAYOUTS[kind](widgets, block, width)
    owner = next(plugin for plugin in widgets.window.plugins if kind in plugin.blocks)
    return owner.blocks[kind](widgets, block, width)


def _height(layouts: Sequence[BlockLayout], gap: int) -> int:
    return sum(layout.least + gap for layout in layouts) - gap


# The whole panel.


def draw_panel(
    widgets: Widgets, rect: Rect, report: Report, legend: Legend, bar_scale: float
) -> None:
    canvas = widgets.canvas
    px = canvas.px
    canvas.box(rect, canvas.theme.panel, 14, canvas.theme.line)
    side = round(26 * bar_scale)
    inner = Rect(rect.x + side, rect.y + round(16 * bar_scale), rect.w - 2 * side, 0)
    inner.h = rect.bottom - px(12) - inner.y
    if inner.w < px(60) or inner.h < px(20):
        return
    bars = widgets.scaled(bar_scale)
    with canvas.clipped(rect):
        top = _draw_head(widgets, bars, inner, report) + px(6)
        room = Rect(inner.x, top, inner.w, inner.bottom - top)
        bottom = draw_message(widgets, room) or _draw_legend(bars, room, legend)
        room.h = bottom - px(10) - top
        if room.h > 0:
            draw_column(widgets, report.blocks, room)


def head_actions(window: Window) -> dict[str, Action]:
    """Return the buttons beside the headline: the views and the method, or a way out."""
    session = window.session
    way_out = window.way_out()
    if session.why_not_change or len(session.run.sides) > 1:  # each side has its own menu
        return way_out
    method = {"method_menu": relabelled(window.actions["method_menu"], session.run.label)}
    if way_out:
        return method | way_out
    views = window.groups["panel top"]
    return {key: action for key, action in views.items() if action.is_shown(window)} | method


def _draw_head(widgets: Widgets, buttons: Widgets, area: Rect, report: Report) -> int:
    """Draw the headline and its buttons, and return their lower edge."""
    canvas = widgets.canvas
    px = canvas.px
    actions = head_actions(widgets.window)
    buttons_left = area.right - buttons.row_width(actions)
    room_beside = buttons_left - area.x - px(12)
    row = Rect(area.topleft, (area.w, px(50)))
    if report.question:
        buttons.row(buttons_left, area.y + px(25), actions)
        return _draw_question(canvas, area, report.question, room_beside)

    # By square the headline is long and changes at every step, so it holds one size.
    keeps_changing = not widgets.window.session.run.by_layer and report.tone is Tone.PLAIN
    large = canvas.font(28 if keeps_changing else 42, Face.BOLD)
    font = shrunk_to_fit(report.headline, large, room_beside)
    fits_beside = font.size >= SMALLEST_HEADLINE * buttons.canvas.scale * 0.8
    if not fits_beside:
        row.h = buttons.canvas.px(BUTTON_HEIGHT + 4)
    buttons.row(buttons_left, row.centery, actions)
    if not fits_beside:
        row = Rect(area.x, row.bottom, area.w, px(44))
        font = shrunk_to_fit(report.headline, large, area.w)
    canvas.text(report.headline, row.midleft, font, ink_of(canvas.theme, report.tone))
    return row.bottom


def _draw_question(canvas: Canvas, area: Rect, question: str, room_beside: int) -> int:
    """Draw it in two lines beside the buttons, or else under them. Return its lower edge."""
    top = area.y
    for size in (30, 27, 24):
        font = canvas.font(size, Face.BOLD)
        lines = wrapped(question, font, max(1, room_beside))
        if len(lines) <= 2:
            break
    if len(lines) > 2:
        lines = wrapped(question, font, area.w)
        top += canvas.px(50)
    canvas.lines(lines, (area.x, top), font, canvas.theme.text)
    return top + len(lines) * font.line_height + canvas.px(8)


def _draw_legend(widgets: Widgets, area: Rect, legend: Legend) -> int:
    """Draw the legend, and return its upper edge."""
    canvas = widgets.canvas
    top = area.bottom - legend_height(canvas.style, legend, area.w)
    if not legend or top < area.centery:  # in a tiny window, the report matters more
        return area.bottom
    place = Area(area.x, top, area.w, area.bottom - top)
    shapes = partial(legend_shapes, canvas.style, legend, place, canvas.theme.panel)
    canvas.draw_slow((legend, place), shapes)
    top -= canvas.px(10)
    canvas.fill(Rect(area.x, top, area.w, canvas.px(1)), canvas.theme.line)
    return top


# Messages.


def _dismiss_note(window: Window) -> None:
    window.note = None


DISMISS = Action("Dismiss", lambda window: None, icon="cross")  # any action clears a notice
DISMISS_NOTE = replace(DISMISS, run=_dismiss_note)


def draw_message(widgets: Widgets, area: Rect) -> int | None:
    """Draw at the bottom of `area`. Return the upper edge, or None with nothing to say."""
    window = widgets.window
    top = None
    if job := window.file_job:  # a notice goes above it, so that it can still be cancelled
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
    """Draw a message with one button, and a bar if a `share` of some work is done."""
    canvas = widgets.canvas
    theme = canvas.theme
    px = canvas.px
    button_width = widgets.width(action)
    font, lines = _fitted_lines(canvas, text, area.w - button_width - px(18), area.h * 0.7)
    text_height = len(lines) * font.line_height
    row_height = max(px(46), text_height + px(16))
    height = row_height + px(12) if share else row_height
    box = Rect(area.x - px(10), area.bottom - height, area.w + px(20), height)
    if is_error:
        canvas.box(box, theme.mistake_wash, 10, theme.mistake)
    else:
        canvas.box(box, theme.code, 10, theme.line)
    middle = box.y + row_height // 2
    ink = theme.mistake if is_error else theme.text
    canvas.lines(lines, (box.x + px(14), middle - text_height // 2), font, ink)
    widgets.row(box.right - button_width - px(5), middle, {key: action})
    if share:
        bar = Rect(box.x + px(14), box.bottom - px(14), box.w - px(28), px(7))
        progress(widgets, Progress(share), bar.w).draw(bar)
    return box.y


def _fitted_lines(
    canvas: Canvas, text: str, width: int, height: float
) -> tuple[Font, Sequence[str]]:
    """Wrap a text in the largest font that fits. In the smallest, it may be cut short."""
    for size in (17, 15, 13):
        font = canvas.font(size)
        lines = wrapped(text, font, width)
        if len(lines) * font.line_height <= height:
            return font, lines
    kept = max(0, int(height // font.line_height) - 1)
    return font, (*lines[:kept], "…")
