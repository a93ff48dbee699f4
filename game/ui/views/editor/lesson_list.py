"""The page that lists a course's lessons, each with buttons to move and remove it."""

from functools import partial

from pygame import Rect

from game.state.editing.draft_lesson import DraftLesson
from game.state.wording import size_of
from game.ui.commands.course_editing import place_of, row_actions, row_key
from game.ui.controls import Target
from game.ui.drawing.canvas import RIGHT
from game.ui.drawing.text import Face, shortened, wrapped
from game.ui.views.overlays.thumbnail import draw_thumbnail
from game.ui.views.scroll_bar import draw_scroll_bar
from game.ui.views.widgets import Widgets

ROW = 54
INVITATION = (
    "Draw a board, choose its method and view, and press Add this board. "
    "Then give it a title, a question and an explanation."
)


def draw_lesson_list(widgets: Widgets, area: Rect, bar_scale: float) -> None:
    canvas, window, drawn = widgets.canvas, widgets.window, widgets.drawn
    lessons, height = window.editor.draft.lessons, canvas.px(ROW)
    if not lessons:
        font = canvas.font(20)
        lines = wrapped(INVITATION, font, area.w)
        canvas.lines(lines, (area.x, area.y + canvas.px(10)), font, canvas.theme.text)
        return
    hidden = drawn.most_scroll = max(0, len(lessons) * height - area.h)
    scroll = min(window.controls.scroll, hidden)
    if (place := place_of(window.controls.revealed, len(lessons))) is not None:
        scroll = min(max(scroll, (place + 1) * height - area.h), place * height)
    drawn.scroll = scroll
    # Tab stops at one row only, and the arrows lead to the others.
    stop = place_of(window.controls.focus, len(lessons))
    if stop is None:
        stop = lessons.index(window.editor.lesson) if window.editor.lesson else 0
    with canvas.clipped(area.inflate(canvas.px(24), 0)):
        for place, lesson in enumerate(lessons):
            row = Rect(area.x, area.y + place * height - scroll, area.w, height)
            if row.colliderect(area) or place == stop:
                first = len(drawn.targets)
                _draw_row(widgets, row, place + 1, lesson, bar_scale)
                drawn.targets[first:] = [
                    target._replace(focusable=place == stop) for target in drawn.targets[first:]
                ]
    if hidden:
        draw_scroll_bar(widgets.scaled(bar_scale), area, hidden, scroll)


def _draw_row(
    widgets: Widgets, row: Rect, number: int, lesson: DraftLesson, bar_scale: float
) -> None:
    canvas, window, buttons = widgets.canvas, widgets.window, widgets.scaled(bar_scale * 0.86)
    theme, px, key, actions = canvas.theme, canvas.px, row_key(number), row_actions(lesson)
    face, edit, board = row.inflate(0, -px(6)), actions.pop(""), lesson.document.board
    colour = theme.accent_wash if lesson is window.editor.lesson else theme.panel
    canvas.box(face, widgets.shade(key, face, colour), 9)
    canvas.text(str(number), (row.x + px(25), row.centery), canvas.font(16), theme.quiet, RIGHT)
    draw_thumbnail(canvas, lesson.thumbnail, (row.x + px(53), row.centery), px(36))
    left, buttons_left = row.x + px(82), row.right - px(8) - buttons.row_width(actions)
    words = Rect(face.x, face.y + px(1), buttons_left - px(6) - face.x, face.h - px(2))
    widgets.add(Target(key, words, partial(edit.perform, window)))
    detail = f"{size_of(board)} · {lesson.opening}"
    detail += "" if lesson.question.text.strip() else " · no question"
    for text, font, ink, rise in (
        (lesson.label, canvas.font(17, Face.SEMIBOLD), theme.text, 10),
        (detail, canvas.font(14), theme.quiet, -11),
    ):
        text = shortened(text, font, buttons_left - px(8) - left)
        canvas.text(text, (left, row.centery - px(rise)), font, ink)
    buttons.row(buttons_left, row.centery, {f"{key} {n}": action for n, action in actions.items()})
