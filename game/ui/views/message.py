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
    canvas, window = widgets.canvas, widgets.window
    theme, px, notice, file_job = canvas.theme, canvas.px, window.notice, window.file_job
    if notice:
        text, action, share = notice.text, DISMISS, 0.0
    elif file_job:
        text, action, share = file_job.label, CANCEL, file_job.task.progress
    elif window.note:
        text, action, share = window.note.text, DISMISS_NOTE, 0.0
    else:
        return None
    is_error = notice is not None and notice.is_error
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
    widgets.row(box.right - widgets.width(action) - px(5), middle, {"message": action})
    if share:
        bar = Rect(box.x + px(14), box.bottom - px(14), box.w - px(28), px(7))
        progress(widgets, Progress(share), bar.w).draw(bar)
    return box.y
