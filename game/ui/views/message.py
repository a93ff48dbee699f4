"""What was read, saved or refused, and work under way. It takes the legend's place."""

from dataclasses import replace

from pygame import Rect

from game.state.report import Progress
from game.ui.action import Action
from game.ui.commands.table import ACTIONS
from game.ui.drawing.text import wrapped
from game.ui.views.blocks.words import progress
from game.ui.views.widgets import Widgets

CANCEL = ACTIONS["cancel"]
DISMISS = Action("Dismiss", lambda window: None, icon="cross")  # any action clears a notice
DISMISS_NOTE = replace(DISMISS, run=lambda window: setattr(window, "note", None))


def draw_message(widgets: Widgets, area: Rect) -> int | None:
    """Draw at the bottom of `area`. Returns the upper edge, or None with nothing to say."""
    window, top = widgets.window, None
    if job := window.file_job:  # a notice goes above it, so that it can still be cancelled
        top = _draw_box(widgets, area, job.label, "message", CANCEL, job.task.progress)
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
