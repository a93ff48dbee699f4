"""What shows for the square under the pointer, or under the keyboard's cursor."""

from itertools import pairwise

from game.board import Board, Square, name_of
from game.state.scene import Arrow, Ink
from game.ui.board_view.arrows import draw_arrows
from game.ui.board_view.camera import Projection
from game.ui.controls import BOARD
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.sprites import disc, rounded
from game.ui.views.tooltip import draw_tip
from game.ui.views.widgets import Widgets

MOST_PARENTS = 400


def draw_square_hints(widgets: Widgets) -> None:
    projection = widgets.window.projection
    if square := _square_in_hand(widgets, projection):
        _draw_hints(widgets, projection, square)


def _square_in_hand(widgets: Widgets, projection: Projection) -> Square | None:
    """The keyboard's cursor while the board has the focus, or else the square pointed at."""
    window = widgets.window
    controls, pointer = window.controls, window.controls.pointer
    if controls.focus == BOARD:
        return window.cursor
    target = controls.at(pointer)
    if pointer and target and target.key == BOARD and controls.pressed is None:
        return projection.square_under(pointer)
    return None


def _draw_hints(widgets: Widgets, projection: Projection, square: Square) -> None:
    canvas, window = widgets.canvas, widgets.window
    session, theme, focused = window.session, canvas.theme, window.controls.focus == BOARD
    playback, prediction, text = session.playback, session.prediction, name_of(square)
    if prediction and (reason := prediction.reason(square)):
        text += f" {reason}"
    paints = window.tool == "barrier" and not prediction
    rect = projection.rect(
        square,
        max(round(projection.cell * projection.brush) * paints, canvas.px(22 if focused else 7)),
    )
    with canvas.clipped(projection.viewport.inflate(canvas.px(6), canvas.px(6))):
        if projection.detailed and window.gesture is None:
            parents = session.run.lineage(playback.position, square) if playback.ready else []
            if len(parents) > 1 and session.run.by_square:
                jumps = pairwise(parents[-MOST_PARENTS:])
                draw_arrows(canvas, projection, [Arrow(*jump, Ink.PARENT) for jump in jumps])
            if not prediction and session.board.is_open(square):  # they would give a guess away
                _draw_moves(canvas, projection, session.board, square)
        stroke = canvas.scale * (4.5 if focused else 1.5)
        canvas.put(
            rounded(rect.inflate(2, 2).size, rect.w * 0.1, theme.panel, stroke + 3), rect.center
        )
        canvas.put(
            rounded(rect.size, rect.w * 0.1, theme.accent if focused else theme.text, stroke),
            rect.center,
        )
    draw_tip(
        canvas,
        text,
        rect.clip(projection.viewport).inflate(0, -canvas.px(8) * projection.detailed),
        above=True,
    )


def _draw_moves(canvas: Canvas, projection: Projection, board: Board, square: Square) -> None:
    """A ring on each square that a knight here could move to."""
    size, stroke = round(projection.cell * 0.74), max(1.5, projection.cell / 26)
    for target in filter(board.is_open, board.moves.targets(square)):
        canvas.put(disc(size + 2, canvas.theme.panel, stroke + 2), projection.centre(target))
        canvas.put(disc(size, canvas.theme.right, stroke), projection.centre(target))
