"""What shows for the square under the pointer, or under the keyboard's cursor."""

from itertools import pairwise

from pygame import Rect

from game.board import Board, Square
from game.picture.jumps import jump_arrows
from game.picture.tree import TreePicture
from game.state.modes.challenge import Challenge
from game.state.race import Race
from game.state.scene import Arrow, Ink
from game.state.session import Session
from game.ui.board_view.camera import Projection
from game.ui.controls import BOARD
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.sprites import disc, rounded
from game.ui.views.tooltip import draw_tip
from game.ui.views.tree import light_way
from game.ui.views.widgets import Widgets

MOST_PARENTS = 400


def draw_square_hints(widgets: Widgets, tree: TreePicture | None = None) -> None:
    """In Compare they show on both boards, with the square's name on the one in use."""
    window = widgets.window
    if (square := _square_in_hand(widgets)) is None:
        return
    if tree:
        light_way(widgets, tree, square)
    rects = [_draw_hints(widgets, pane.side, square, tree) for pane in window.panes.each]
    remark = window.session.mode.remark_on(square)
    text = f"row {square[0]:,}, col {square[1]:,}" + (f": {remark}" if remark else "")
    _draw_name(widgets.canvas, window.projection, text, rects[window.panes.in_use])


def _square_in_hand(widgets: Widgets) -> Square | None:
    """The keyboard's cursor while the board has the focus, or else the square pointed at."""
    window = widgets.window
    controls, pointer = window.controls, window.controls.pointer
    if controls.focus == BOARD:
        return window.panes.cursor
    target = widgets.drawn.at(pointer)
    if pointer and target and target.key == BOARD and controls.pressed is None:
        return window.projection.square_under(pointer)
    return target.square if target else None


def _draw_hints(widgets: Widgets, side: int, square: Square, tree: TreePicture | None) -> Rect:
    """Returns the outline of the square, or of the brush."""
    canvas, window, projection = widgets.canvas, widgets.window, widgets.window.projection_in(side)
    session, theme, focused = window.session, canvas.theme, window.controls.focus == BOARD
    paints = window.tool == "barrier" and session.mode.edits_board
    brush = round(projection.cell * projection.brush) * paints
    rect = projection.rect(square, max(brush, canvas.px(22 if focused else 7)))
    with canvas.clipped(projection.viewport.inflate(canvas.px(6), canvas.px(6))):
        if projection.detailed and window.gesture is None and not session.mode.is_asking:
            way = tree.tree.way_to(square) if tree else _parents(session, side, square)
            arrows = [Arrow(*jump, Ink.PARENT) for jump in pairwise(way[-MOST_PARENTS:])]
            canvas.draw([jump_arrows(canvas.style, projection, arrows)])
            if session.board.is_open(square) and not isinstance(session.mode, Challenge):
                _draw_moves(canvas, projection, session.board, square)
        if square in window.panes.each[side].scene(session).tags and not (focused or paints):
            return rect.clip(projection.viewport)  # an outline would cross out the reason
        stroke = canvas.scale * (4.5 if focused else 1.5)
        canvas.put(
            rounded(rect.inflate(2, 2).size, rect.w * 0.1, theme.panel, stroke + 3), rect.center
        )
        canvas.put(
            rounded(rect.size, rect.w * 0.1, theme.accent if focused else theme.text, stroke),
            rect.center,
        )
    return rect.clip(projection.viewport)


def _parents(session: Session, side: int, square: Square) -> list[Square]:
    run, playback = session.run, session.playback
    if not (playback.ready and run.by_square):
        return []
    run = run.sides[side] if isinstance(run, Race) else run
    return run.lineage(min(playback.position, run.last), square)


def _draw_name(canvas: Canvas, projection: Projection, text: str, square: Rect) -> None:
    """Up close it goes on the board's upper edge, where it covers no square."""
    if projection.detailed:
        square = Rect(square.x, projection.frame.top + canvas.px(5), square.w, 0)
    draw_tip(canvas, text, square, above=True)


def _draw_moves(canvas: Canvas, projection: Projection, board: Board, square: Square) -> None:
    """A ring on each square that a knight here could move to."""
    size, stroke = round(projection.cell * 0.74), max(1.5, projection.cell / 26)
    for target in filter(board.is_open, board.moves.targets(square)):
        canvas.put(disc(size + 2, canvas.theme.panel, stroke + 2), projection.centre(target))
        canvas.put(disc(size, canvas.theme.right, stroke), projection.centre(target))
