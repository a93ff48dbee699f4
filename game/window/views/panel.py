"""The panel: the headline, the report's blocks fitted into a column, and the legend.

A block is one part of the report, such as a sentence or a chart. Its `BlockLayout` gives its least
height, how far it can stretch, and a function that draws it. `canvas.px` scales a length to the
window's size. `bar_widgets` draws at the toolbar's scale, which may be smaller than the panel's.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pygame import Rect

from game.picture.fonts import Face, Font
from game.picture.legend import legend_height, legend_shapes
from game.picture.shapes import Area
from game.picture.style import tone_colour
from game.runs import report
from game.runs.queues import Queue
from game.runs.report import Block, Chart, Progress, Report, Tone
from game.runs.scene import Legend
from game.window.action import Action, relabelled
from game.window.controls import Pixel
from game.window.drawing.canvas import Canvas
from game.window.drawing.text import shrunk_to_fit, wrapped
from game.window.views import blocks as simple
from game.window.views.blocks import BlockLayout, progress
from game.window.views.code import code
from game.window.views.offers import Offers, offers
from game.window.views.queue import room_in_panel
from game.window.views.widgets import BUTTON_HEIGHT, Widgets, draw_scroll_bar
from game.window.window import Window

SHRINK_FACTOR = 0.92  # blocks that don't fit are scaled by this until they do
MIN_SHARE_OF_SCALE = 0.7
GAP = 10
MIN_HEADLINE_WIDTH = 170  # with less room beside the buttons, it goes below them
MIN_QUESTION_WIDTH = 380
NARROW_PANEL_WIDTH = 380  # a narrower panel has smaller margins and no chart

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


class _JoinedBlocks(NamedTuple):
    is_optional: bool
    layouts: list[BlockLayout]


def draw_column(widgets: Widgets, blocks: Sequence[Block], area: Rect) -> None:
    """Draw the blocks one under another in `area`. If they don't fit, the column scrolls."""
    canvas = widgets.canvas
    gap = canvas.px(GAP)
    layouts = _shrunk_to_fit(widgets, blocks, area, gap)
    spare = area.h - _total_height(layouts, gap)
    hidden = max(0, -spare)  # the pixels that don't fit
    widgets.drawn.max_scroll = hidden
    scroll = min(widgets.window.controls.scroll, hidden)
    y = area.y - scroll
    with canvas.clipped(area.inflate(canvas.px(24), canvas.px(8))):
        for layout in layouts:
            extra = max(0, min(spare, layout.extra_height))  # The top blocks stretch first.
            layout.draw(Rect(area.x, y, area.w, layout.min_height + extra))
            y += layout.min_height + extra + gap
            spare -= extra
    if hidden:
        draw_scroll_bar(widgets, area, hidden, scroll)


def _shrunk_to_fit(
    widgets: Widgets, blocks: Sequence[Block], area: Rect, gap: int
) -> list[BlockLayout]:
    """Lay out the blocks at the largest scale at which they fit in `area`."""
    scale = widgets.canvas.scale
    # If the user chose larger text, it may shrink as far as text of the usual size (100%) may.
    text_size_percent = widgets.window.settings.text_size
    smallest_share = MIN_SHARE_OF_SCALE * 100 / text_size_percent
    share = 1.0  # of the full scale
    while share >= smallest_share:
        layouts = _lay_out(widgets.scaled(scale * share), blocks, area, gap)
        if _total_height(layouts, gap) <= area.h:
            return layouts
        share *= SHRINK_FACTOR
    # The column must scroll anyway, so shrink it by only one step, to keep it easy to read.
    return _lay_out(widgets.scaled(scale * SHRINK_FACTOR), blocks, area, gap)


def _lay_out(widgets: Widgets, blocks: Sequence[Block], area: Rect, gap: int) -> list[BlockLayout]:
    """Lay out every block that is needed, and each optional one for which there is still room."""
    layouts = [_layout_of(widgets, block, area.w) for block in blocks]
    pairs = zip(blocks, layouts, strict=True)
    needed = [layout for block, layout in pairs if not block.is_optional]
    spare_height = area.h - _total_height(needed, gap)
    kept = []
    # A block may ask to stay with the one before it. Such a group is kept or left out whole.
    for group in _groups_that_stay_together(blocks, layouts):
        if group.is_optional:
            height = _total_height(group.layouts, gap) + gap
            if height > spare_height:
                continue
            spare_height -= height
        kept += group.layouts
    return kept


def _groups_that_stay_together(
    blocks: Sequence[Block], layouts: list[BlockLayout]
) -> list[_JoinedBlocks]:
    groups: list[_JoinedBlocks] = []
    for block, layout in zip(blocks, layouts, strict=True):
        if block.stays_with_previous and groups:
            groups[-1].layouts.append(layout)
        else:
            groups.append(_JoinedBlocks(block.is_optional, [layout]))
    return groups


def _layout_of(widgets: Widgets, block: Block, width: int) -> BlockLayout:
    kind = type(block)
    if kind in LAYOUTS:
        return LAYOUTS[kind](widgets, block, width)
    owner = next(plugin for plugin in widgets.window.plugins if kind in plugin.blocks)
    return owner.blocks[kind](widgets, block, width)


def _total_height(layouts: Sequence[BlockLayout], gap: int) -> int:
    return sum(layout.min_height + gap for layout in layouts) - gap


# The whole panel.


def draw_panel(
    widgets: Widgets, rect: Rect, report: Report, legend: Legend, bar_scale: float
) -> None:
    """Draw the panel in `rect`. Its buttons, messages and legend are drawn at `bar_scale`."""
    canvas = widgets.canvas
    bar_widgets = widgets.scaled(bar_scale)
    is_narrow = rect.w < bar_widgets.canvas.px(NARROW_PANEL_WIDTH)
    side_margin = bar_widgets.canvas.px(18 if is_narrow else 26)
    inner = rect.inflate(-2 * side_margin, -bar_widgets.canvas.px(28))
    is_too_small = inner.w < canvas.px(60) or inner.h < canvas.px(20)
    if is_too_small:
        _draw_message_over_board(bar_widgets)
        return
    canvas.box(rect, canvas.theme.panel, radius=14, edge=canvas.theme.line)
    blocks = report.blocks
    if is_narrow:
        blocks = tuple(block for block in blocks if not isinstance(block, Chart))

    with canvas.clipped(rect):
        # The footer is a message or, if there is none, the legend. Each returns its upper edge.
        message_top = draw_window_message(bar_widgets, inner)
        footer_top = message_top or _draw_legend(bar_widgets, inner, legend)
        room = Rect(inner.topleft, (inner.w, footer_top - canvas.px(10) - inner.y))
        header_end = _draw_header(widgets, bar_widgets, room, report)
        if header_end < room.bottom:
            draw_column(widgets, blocks, Rect(room.x, header_end, room.w, room.bottom - header_end))


def _draw_message_over_board(widgets: Widgets) -> None:
    boards = widgets.window.layout.boards
    width = min(widgets.canvas.px(560), boards.w - widgets.canvas.px(24))
    if width > widgets.canvas.px(120):
        draw_window_message(widgets, boards.inflate(width - boards.w, -widgets.canvas.px(24)))


def head_actions(window: Window) -> dict[str, Action]:
    """Return the buttons beside the headline: the method menu, and those for activities."""
    session = window.session
    exit_buttons = window.exit_buttons()  # It is empty unless an activity, such as a game, is open.
    is_method_fixed = bool(session.why_locked)
    has_two_boards = len(session.run.sides) > 1  # Then each board has its own method menu.
    if is_method_fixed or has_two_boards:
        return exit_buttons
    method_menu = {"method_menu": relabelled(window.actions["method_menu"], session.run.label)}
    if exit_buttons or window.is_first_visit:
        return method_menu | exit_buttons
    start_buttons = {  # Each starts an activity, such as Compare.
        key: action
        for key, action in window.groups["panel top"].items()
        if action.is_shown(window) and action.is_enabled(window)
    }
    return start_buttons | method_menu


def _draw_header(widgets: Widgets, bar_widgets: Widgets, area: Rect, report: Report) -> int:
    """Draw the buttons at the right, and the headline beside or below. Return the lower edge."""
    actions = head_actions(widgets.window)
    # If buttons A, B, C need two rows, those are [B, C] and [A], so C is always at the top right.
    rows = _rows_filled_from_the_end(bar_widgets, actions, area.w)
    row_height = bar_widgets.canvas.px(BUTTON_HEIGHT + 6)
    for number, row in enumerate(rows):
        middle = area.y + bar_widgets.canvas.px(25) + number * row_height
        bar_widgets.row(area.right - bar_widgets.row_width(row), middle, row)

    # The headline goes beside the buttons only if all of them fit in one row, with room to spare.
    width_beside = area.w - bar_widgets.row_width(actions) - bar_widgets.canvas.px(12)
    min_width = MIN_QUESTION_WIDTH if report.question else MIN_HEADLINE_WIDTH
    if width_beside >= widgets.canvas.px(min_width):
        return _draw_headline(widgets, report, area.topleft, width_beside)
    below = area.x, area.y + len(rows) * row_height + bar_widgets.canvas.px(4)
    return _draw_headline(widgets, report, below, area.w)


def _rows_filled_from_the_end(
    widgets: Widgets, actions: dict[str, Action], width: int
) -> list[dict[str, Action]]:
    backward_rows = widgets.split_into_rows(dict(reversed(actions.items())), width)
    return [dict(reversed(row.items())) for row in backward_rows]


def _draw_headline(widgets: Widgets, report: Report, corner: Pixel, width: int) -> int:
    """Draw the report's question, or else its headline. Return the lower edge."""
    canvas = widgets.canvas
    left, top = corner
    if report.question:  # The first screen has one, for example.
        font = canvas.font(30 if width >= canvas.px(MIN_QUESTION_WIDTH) else 22, Face.BOLD)
        lines = wrapped(report.question, font, width)
        canvas.lines(lines, (left, top + canvas.px(6)), font, canvas.theme.text)
        return top + len(lines) * font.line_height + canvas.px(22)
    # When stepping by square or by line, the headline is long and changes at every step. A smaller
    # font then stops its size from jumping about.
    keeps_changing = not widgets.window.session.run.by_layer and report.tone is Tone.PLAIN
    large = canvas.font(28 if keeps_changing else 42, Face.BOLD)
    font = shrunk_to_fit(report.headline, large, width)
    colour = tone_colour(canvas.theme, report.tone)
    canvas.text(report.headline, (left, top + canvas.px(25)), font, colour)
    return top + canvas.px(56)


def _draw_legend(widgets: Widgets, area: Rect, legend: Legend) -> int:
    """Draw the legend, and return its upper edge."""
    canvas = widgets.canvas
    top = area.bottom - legend_height(canvas.style, legend, area.w)
    if not legend or top < area.centery:  # in a tiny window, the report matters more
        return area.bottom
    place = Area(area.x, top, area.w, area.bottom - top)
    canvas.draw(legend_shapes(canvas.style, legend, place, canvas.theme.panel))
    top -= canvas.px(10)
    canvas.fill(Rect(area.x, top, area.w, canvas.px(1)), canvas.theme.line)
    return top


# Messages.


def _dismiss_note(window: Window) -> None:
    window.note = None


DISMISS = Action("Dismiss", lambda window: None, icon="cross")  # any action clears a notice
DISMISS_NOTE = replace(DISMISS, run=_dismiss_note)


def draw_window_message(widgets: Widgets, area: Rect) -> int | None:
    """Draw the window's messages at the bottom of `area`. Return their top, or None if none.

    A file job (a file being read or written) shows its progress. A notice, which goes after a few
    seconds, shows above that. A note, which stays, shows only when there is neither.
    """
    window = widgets.window
    job = window.file_job
    notice = window.notice
    if job:
        cancel = window.actions["cancel"]
        top = _draw_message_box(widgets, area, job.label, "message", cancel, job.task.progress)
        if notice is None:
            return top
        area = Rect(area.topleft, (area.w, top - widgets.canvas.px(6) - area.y))  # above the job
    if notice:
        key = "notice" if job else "message"  # Two buttons can't have the same name.
        return _draw_message_box(widgets, area, notice.text, key, DISMISS, is_error=notice.is_error)
    if window.note:
        return _draw_message_box(widgets, area, window.note.text, "message", DISMISS_NOTE)
    return None


def _draw_message_box(
    widgets: Widgets,
    area: Rect,
    text: str,
    key: str,
    action: Action,
    share_done: float = 0.0,
    is_error: bool = False,
) -> int:
    """Draw `text` in a box at the bottom of `area`, and return the box's top.

    It has one button for `action`, named `key`. A `share_done` above 0 adds a progress bar.
    """
    canvas = widgets.canvas
    theme = canvas.theme
    button_width = widgets.width(action)
    text_width = area.w - button_width - canvas.px(18)
    max_text_height = area.h * 0.7  # Leave some of the panel in view.
    font, lines = _fitted_lines(canvas, text, text_width, max_text_height)
    text_height = len(lines) * font.line_height
    row_height = max(canvas.px(46), text_height + canvas.px(16))
    height = row_height + canvas.px(12) if share_done else row_height
    box = Rect(area.x - canvas.px(10), area.bottom - height, area.w + canvas.px(20), height)
    if is_error:
        canvas.box(box, theme.mistake_wash, radius=10, edge=theme.mistake)
    else:
        canvas.box(box, theme.code, radius=10, edge=theme.line)
    middle = box.y + row_height // 2
    text_colour = theme.mistake if is_error else theme.text
    canvas.lines(lines, (box.x + canvas.px(14), middle - text_height // 2), font, text_colour)
    widgets.row(box.right - button_width - canvas.px(5), middle, {key: action})
    if share_done:
        margin = canvas.px(14)
        bar = Rect(box.x + margin, box.bottom - margin, box.w - canvas.px(28), canvas.px(7))
        progress_bar = progress(widgets, Progress(share_done), bar.w)
        progress_bar.draw(bar)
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
