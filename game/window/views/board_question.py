"""Draws "Is this the board?": the grid, the line in doubt, and the ways to put it right."""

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
from game.window.views.widgets import HEIGHT, Widgets, draw_card, fitted

WIDTH, TALL, SIDE, ROW = 1060, 610, 450, 46


def draw_board_question(widgets: Widgets, question: BoardQuestion) -> None:
    def size(widgets: Widgets) -> tuple[int, int]:
        return widgets.canvas.px(WIDTH), widgets.canvas.px(TALL)

    screen = widgets.canvas.surface.get_rect()
    widgets = fitted(widgets, screen.inflate(-8, -8), size)
    canvas, theme, px = widgets.canvas, widgets.canvas.theme, widgets.canvas.px
    card = Rect((0, 0), size(widgets))
    card.center = screen.center
    widgets.drawn.headline = question.title
    draw_card(widgets, card, dim=True)
    inner = card.inflate(-2 * px(PAD), -2 * px(PAD))
    board = question.preview
    _draw_grid(widgets, question, board, Area(inner.x, inner.y, inner.w - px(SIDE + PAD), inner.h))

    side = Rect(inner.right - px(SIDE), inner.y, px(SIDE), inner.h)
    canvas.text(question.title, (side.x, side.y + px(14)), canvas.font(28, Face.BOLD), theme.text)
    rows = question.options()
    top = side.bottom - px(ROW * (len(ENDPOINTS) + len(rows) + 2) + 30)
    advice = (
        "Its endpoints are unclear. Click the source, then the destination."
        if question.lacks_endpoints
        else "If an endpoint is wrong, click where it should be."
    )
    fault, y = question.fault, side.y + px(46)
    with canvas.clipped(Rect(side.x, y, side.w, top - y)):
        for text, ink in (
            (f"{size_of(board)}, with {board.moves.phrase}.", theme.text),
            (question.text, theme.quiet),
            (fault, theme.mistake) if fault else (advice, theme.text),
        ):
            lines = wrapped(text, font := canvas.font(17), side.w)
            canvas.lines(lines, (side.x, y), font, ink)
            y += len(lines) * font.line_height + px(10)

    for number in range(len(ENDPOINTS)):
        _draw_endpoint(widgets, question, number, Rect(side.x, top, side.w, px(HEIGHT)))
        top += px(ROW)
    for row in rows:
        widgets.row(side.x, top + px(HEIGHT / 2), row)
        top += px(ROW)
    widgets.switch(side.x, top + px(HEIGHT / 2), question.moves())
    draw_choices(widgets, question, side)


def _draw_grid(widgets: Widgets, question: BoardQuestion, board: Board, area: Area) -> None:
    canvas = widgets.canvas
    place = Placement.fitted(inside_axes(canvas.style, area, board.rows), board.shape, canvas.scale)
    canvas.draw(board_shapes(canvas.style, place, Scene(board)))

    def click() -> None:
        if pointer := widgets.window.controls.pointer:
            question.place(place.square_nearest(pointer))

    widgets.add(Target("grid", rect_of(place.extent), click, focusable=False))


def _draw_endpoint(widgets: Widgets, question: BoardQuestion, number: int, row: Rect) -> None:
    def take(window: object) -> None:
        question.in_hand = number
        widgets.window.show(question)

    canvas, px, name = widgets.canvas, widgets.canvas.px, ENDPOINTS[number]
    tip = f"The next click on the grid places the {name.lower()}"
    tool = Action(name, take, tip=tip, is_on=lambda window: question.in_hand == number)
    widgets.button(name, Rect(row.topleft, (px(130), row.h)), tool)
    for index, left in enumerate((row.x + px(150), row.x + px(290)), 2 * number):
        field = question.fields[index]
        canvas.text(field.label, (left, row.centery), canvas.font(17), canvas.theme.quiet)
        draw_number(widgets, field_key(index), field, Rect(left + px(40), row.y, px(80), row.h))
