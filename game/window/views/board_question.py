"""Draws "Is this the board?": the grid read from a text, and buttons that correct the reading."""

from pygame import Rect

from game.board import Board
from game.picture.board import board_shapes
from game.picture.fonts import Face
from game.picture.placement import Placement, inside_axes
from game.picture.shapes import Area
from game.runs.report import size_of
from game.runs.scene import Scene
from game.window.action import Action
from game.window.board_question import ENDPOINTS, BoardQuestion
from game.window.controls import Target
from game.window.drawing.render import rect_of
from game.window.drawing.text import wrapped
from game.window.popups import field_key
from game.window.views.prompt import PAD, draw_choices, draw_number
from game.window.views.widgets import BUTTON_HEIGHT, Widgets, draw_centred_card

# In pixels, before scaling
CARD_WIDTH = 1060
CARD_HEIGHT = 610
SIDE_WIDTH = 450  # of the words and buttons beside the grid
ROW_HEIGHT = 46
GAP_ABOVE_LAST_ROW = 30


def draw_board_question(widgets: Widgets, question: BoardQuestion) -> None:
    """Draw the popup's card, with the grid on the left and the words and buttons on the right."""
    widgets, card = draw_centred_card(widgets, _card_size)  # The widgets shrink if the card must.
    canvas = widgets.canvas
    widgets.drawn.headline = question.title  # The window's title bar shows this.

    inner = card.inflate(-2 * canvas.px(PAD), -2 * canvas.px(PAD))
    board = question.preview
    grid_area = Area(inner.x, inner.y, inner.w - canvas.px(SIDE_WIDTH + PAD), inner.h)
    _draw_grid(widgets, question, board, grid_area)

    side = Rect(inner.right - canvas.px(SIDE_WIDTH), inner.y, canvas.px(SIDE_WIDTH), inner.h)
    other_rows = 2  # one to choose the moves, and one to accept or cancel
    row_count = len(ENDPOINTS) + len(question.button_rows()) + other_rows
    controls_top = side.bottom - canvas.px(ROW_HEIGHT * row_count + GAP_ABOVE_LAST_ROW)
    _draw_words(widgets, question, board, Rect(side.x, side.y, side.w, controls_top - side.y))
    _draw_controls(widgets, question, side, controls_top)


def _card_size(widgets: Widgets) -> tuple[int, int]:
    return widgets.canvas.px(CARD_WIDTH), widgets.canvas.px(CARD_HEIGHT)


def _draw_words(widgets: Widgets, question: BoardQuestion, board: Board, area: Rect) -> None:
    """Draw the title, what was read, why that may be wrong, and what the user should do next."""
    canvas = widgets.canvas
    title_font = canvas.font(28, Face.BOLD)
    canvas.text(question.title, (area.x, area.y + canvas.px(14)), title_font, canvas.theme.text)

    advice = "To move the source or the destination, click the correct square."
    if question.lacks_endpoints:
        advice = "Click the source, and then click the destination."
    error = question.fault  # For example, the source may be on a barrier.
    paragraphs = [
        (f"The board is {size_of(board)}, with {board.moves.phrase}.", canvas.theme.text),
        (question.text, canvas.theme.quiet),
        (error, canvas.theme.mistake) if error else (advice, canvas.theme.text),
    ]

    font = canvas.font(17)
    top = area.y + canvas.px(46)
    with canvas.clipped(Rect(area.x, top, area.w, area.bottom - top)):
        for text, colour in paragraphs:
            lines = wrapped(text, font, area.w)
            canvas.lines(lines, (area.x, top), font, colour)
            top += len(lines) * font.line_height + canvas.px(10)


def _draw_controls(widgets: Widgets, question: BoardQuestion, side: Rect, top: int) -> None:
    canvas = widgets.canvas
    for number in range(len(ENDPOINTS)):
        row = Rect(side.x, top, side.w, canvas.px(BUTTON_HEIGHT))
        _draw_endpoint(widgets, question, number, row)
        top += canvas.px(ROW_HEIGHT)
    for buttons in question.button_rows():
        widgets.row(side.x, top + canvas.px(BUTTON_HEIGHT / 2), buttons)
        top += canvas.px(ROW_HEIGHT)
    widgets.switch(side.x, top + canvas.px(BUTTON_HEIGHT / 2), question.move_buttons())
    draw_choices(widgets, question, side)


def _draw_grid(widgets: Widgets, question: BoardQuestion, board: Board, area: Area) -> None:
    canvas = widgets.canvas
    place = Placement.fitted(inside_axes(canvas.style, area, board.rows), board.shape, canvas.scale)
    canvas.draw(board_shapes(canvas.style, place, Scene(board)))

    def click() -> None:
        if pointer := widgets.window.controls.pointer:
            question.place(place.square_nearest(pointer))

    widgets.add_target(Target("grid", rect_of(place.board_area), click, focusable=False))


def _draw_endpoint(widgets: Widgets, question: BoardQuestion, number: int, row: Rect) -> None:
    """Draw the button and the row and col fields of the source (`number` 0) or destination (1)."""

    def place_next(window: object) -> None:
        question.next_endpoint = number
        widgets.window.show(question)  # Pressing a button closes the popup, so open it again.

    canvas = widgets.canvas
    name = ENDPOINTS[number]
    tip = f"The next click on the grid places the {name.lower()}"
    pick = Action(name, place_next, tip=tip, is_on=lambda window: question.next_endpoint == number)
    widgets.button(name, Rect(row.topleft, (canvas.px(130), row.h)), pick)

    field_lefts = (row.x + canvas.px(150), row.x + canvas.px(290))
    first_index = 2 * number  # The source has fields 0 and 1, and the destination has 2 and 3.
    for index, left in enumerate(field_lefts, start=first_index):
        field = question.fields[index]
        canvas.text(field.label, (left, row.centery), canvas.font(17), canvas.theme.quiet)
        box = Rect(left + canvas.px(40), row.y, canvas.px(80), row.h)
        draw_number(widgets, field_key(index), field, box)
