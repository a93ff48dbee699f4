"""Draws a slide, which takes the place of both the board and the panel."""

from pygame import Rect

from game.activities.lessons.catalogue import place_of
from game.activities.lessons.words import LESSON_ACTIONS
from game.formats import Lesson
from game.picture.fonts import Face
from game.picture.prose import slide_shapes
from game.picture.shapes import Area
from game.runs.report import Buttons
from game.window.drawing.canvas import Canvas
from game.window.views.blocks import buttons
from game.window.views.panel import draw_message
from game.window.views.widgets import Widgets


def draw_whole_slide(widgets: Widgets) -> None:
    canvas, layout, session = widgets.canvas, widgets.window.layout, widgets.window.session
    card, opened = layout.boards.union(layout.panel), session.opened
    draw_slide(canvas, card, opened.document.lesson or Lesson(), session.playback.at_end)
    draw_message(widgets, card.inflate(-canvas.px(48), -canvas.px(24)))
    foot = Buttons(place_of(opened) if opened.course else "", ("explain_slide", *LESSON_ACTIONS))
    if widgets.put_away:
        font = canvas.font(20, Face.SEMIBOLD)
        canvas.text(foot.caption, layout.toolbar.midleft, font, canvas.theme.accent)
    else:
        buttons(widgets, foot, card.w, canvas.theme.accent).draw(layout.transport)


def draw_slide(canvas: Canvas, card: Rect, lesson: Lesson, explains: bool) -> None:
    canvas.box(card, canvas.theme.panel, 14, canvas.theme.line)
    room = card.inflate(-min(canvas.px(80), card.w // 2), -min(canvas.px(48), card.h // 2))
    with canvas.clipped(card):
        canvas.draw(slide_shapes(canvas.style, Area(*room), lesson, explains))
