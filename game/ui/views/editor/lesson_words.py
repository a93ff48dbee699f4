"""The page on which a lesson's title, question and explanation are written."""

from pygame import Rect

from game.state.editing.draft_lesson import DraftLesson
from game.ui.commands.course_editing import TITLE
from game.ui.drawing.text import Face
from game.ui.views.overlays.card import fitted
from game.ui.views.text_field import FONT_SIZE, draw_text_field, field_height
from game.ui.views.widgets import Widgets

LABEL, GAP = 23, 7


def draw_lesson_words(widgets: Widgets, area: Rect, lesson: DraftLesson) -> None:
    widgets = fitted(widgets, area, lambda smaller: (0, _least_height(smaller)))
    canvas, px = widgets.canvas, widgets.canvas.px
    spare = max(0, area.h - _least_height(widgets))
    more_rows, left_over = divmod(spare, canvas.font(FONT_SIZE).line_height)
    fields = [
        (TITLE, "Title", lesson.title, 1, "Listed in the Lessons menu"),
        ("question", "Question", lesson.question, 1 + more_rows // 2, "Asked before the search"),
        (
            "explanation",
            "Explanation",
            lesson.explanation,
            1 + more_rows - more_rows // 2,
            "Shown once the search ends",
        ),
    ]
    y = area.y
    for key, label, field, rows, placeholder in fields:
        canvas.text(label, (area.x, y + px(10)), canvas.font(15, Face.SEMIBOLD), canvas.theme.quiet)
        rect = Rect(area.x, y + px(LABEL), area.w, field_height(widgets, rows))
        draw_text_field(widgets, key, rect, field, placeholder)
        y = rect.bottom + px(GAP) + left_over // 3


def _least_height(widgets: Widgets) -> int:
    return 3 * (widgets.canvas.px(LABEL) + field_height(widgets)) + 2 * widgets.canvas.px(GAP)
