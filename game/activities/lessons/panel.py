"""A lesson's card, its explanation and its own code, as blocks of the usual panel."""

from pygame import Rect

from game.activities.lessons.lesson_text import LessonCard, LessonCode, LessonExplanation
from game.picture.fonts import Face
from game.picture.prose import Column, lay_out_note, lay_out_words
from game.runs.report import Buttons
from game.window.views.blocks import BlockLayout, buttons
from game.window.views.widgets import Widgets


def lesson_code(widgets: Widgets, block: LessonCode, width: int) -> BlockLayout:
    def set_at(left: int, top: int) -> Column:
        column = Column(widgets.canvas.style, left, top, width)
        column.listing(block.text, 16)
        return column

    def draw(rect: Rect) -> None:
        widgets.canvas.draw(set_at(rect.x, rect.y).shapes)

    return BlockLayout(round(set_at(0, 0).y), draw)


def lesson_explanation(widgets: Widgets, block: LessonExplanation, width: int) -> BlockLayout:
    canvas = widgets.canvas
    text = lay_out_note(canvas.style.ruler, block.text, canvas.font(20, Face.SEMIBOLD), width)
    return BlockLayout(
        round(text.height), lambda rect: canvas.draw(text.shapes(canvas.style, rect.topleft))
    )


def lesson_card(widgets: Widgets, block: LessonCard, width: int) -> BlockLayout:
    """Lay out a coloured box: a row with "Lesson 2 of 5" and buttons, a title, and the text."""
    canvas = widgets.canvas
    has_body = bool(block.text or block.actions)  # otherwise the card is just its title
    side_padding = canvas.px(18)
    top_padding = canvas.px(12 if has_body else 5)
    inner_width = width - 2 * side_padding
    # The buttons are never larger than those of the toolbar.
    button_widgets = widgets.scaled(min(canvas.scale, widgets.window.layout.bar_scale))
    labelled_buttons = Buttons(block.place, block.actions)
    top_row = buttons(button_widgets, labelled_buttons, inner_width, canvas.theme.accent)
    top_row_height = top_row.min_height + canvas.px(4) if has_body else 0
    title_font = canvas.font(25 if has_body else 17, Face.BOLD)
    title = lay_out_words(canvas.style.ruler, block.title, title_font, inner_width, has_lists=False)
    text = lay_out_words(canvas.style.ruler, block.text, canvas.font(20), inner_width)
    gap = canvas.px(4) if block.text else 0

    def draw(rect: Rect) -> None:
        canvas.box(rect, canvas.theme.accent_wash, radius=12)
        x = rect.x + side_padding
        y: float = rect.y + top_padding
        if has_body:
            top_row.draw(Rect(x, y, inner_width, top_row.min_height))
        y += top_row_height
        canvas.draw(title.shapes(canvas.style, (x, y)))
        y += title.height + gap
        canvas.draw(text.shapes(canvas.style, (x, y)))

    height = 2 * top_padding + top_row_height + title.height + gap + text.height
    return BlockLayout(round(height), draw)
