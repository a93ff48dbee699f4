"""The boards, their zoom buttons, and the hints on the square that is pointed at."""

from dataclasses import replace
from functools import partial
from itertools import pairwise

from pygame import Rect

from game.board import Board, Square
from game.picture.arrows import move_arrows
from game.picture.board import board_shapes, close_ups, without_tags
from game.picture.markers import signposts
from game.picture.motion import STILL
from game.runs.scene import Arrow, Ink
from game.window.controls import BOARD, Target
from game.window.drawing.canvas import Canvas
from game.window.drawing.render import rect_of
from game.window.drawing.sprites import disc, rounded
from game.window.drawing.text import shrunk_to_fit
from game.window.input.pointer import LiftPiece
from game.window.panes import Pane, Projection
from game.window.views.widgets import HEIGHT, Widgets, draw_tip

LONG_SIDE = 32
MOST_PARENTS = 400


def has_zoom_buttons(board: Board) -> bool:
    """A small board has them only while it is zoomed, and then on top of it."""
    return max(board.shape) > LONG_SIDE


def draw_board_area(widgets: Widgets) -> None:
    canvas, window = widgets.canvas, widgets.window
    session, area = window.session, window.layout.boards
    widgets.drawn.targets.append(Target(BOARD, area.inflate(canvas.px(24), canvas.px(10))))
    for pane in window.panes.each:
        _draw_board(widgets, pane)
    if not widgets.put_away and (has_zoom_buttons(session.board) or window.panes.camera.zoom > 1):
        strip = Rect(area.x, 0, area.w, canvas.px(HEIGHT * 0.9))
        strip.bottom = area.bottom
        inset = 0 if has_zoom_buttons(session.board) else canvas.px(8)
        _draw_zoom(widgets.scaled(canvas.scale * 0.9), strip.move(-inset, -inset))


def _draw_board(widgets: Widgets, pane: Pane) -> None:
    canvas, window, style = widgets.canvas, widgets.window, widgets.canvas.style
    session, projection = window.session, window.projection_in(pane.side)
    scene = session.scene(pane.side)
    near = [] if session.playback.playing else [*close_ups(style, projection, scene)]
    if scene.on_the_way and not near and window.step_share < 1 and len(window.panes.each) == 1:
        scene = scene.on_the_way(window.step_share)
    motion = pane.motion(session) if window.settings.motion else STILL
    if isinstance(window.gesture, LiftPiece):
        motion = replace(motion, carried=window.gesture.at)
    shown = without_tags(scene, [close_up.square for close_up in near]) if near else scene
    canvas.draw_slow(
        (scene, projection, motion, len(near)),
        lambda: board_shapes(style, projection, shown, motion, pane.colours),
    )
    with canvas.clipped(projection.viewport):
        canvas.draw(signposts(style, projection, replace(session.board, source=scene.knight)))
    for close_up in near:
        canvas.draw(close_up.shapes)
        # A click on it must not edit the squares that it hides.
        say_why = partial(window.say, "That is only a close-up. Zoom in to click its squares.")
        widgets.add(Target("close-up", rect_of(close_up.card), say_why, focusable=False))


def _draw_zoom(widgets: Widgets, strip: Rect) -> None:
    canvas, actions, projection = (
        widgets.canvas,
        widgets.window.groups["zoom"],
        widgets.window.projection_in(0),
    )
    left = max(strip.x, strip.right - widgets.row_width(actions))
    widgets.row(left, strip.centery, actions)
    room = left - projection.viewport.x - canvas.px(8)
    if projection.brush > 1 and room > canvas.px(120):
        text = f"Brush: {projection.brush} squares"
        font = shrunk_to_fit(text, canvas.font(16), room)
        canvas.text(text, (projection.viewport.x, strip.centery), font, canvas.theme.quiet)


def draw_square_hints(widgets: Widgets) -> None:
    """Draw the hints on every board, and the square's name on the one in use."""
    window = widgets.window
    if (square := square_in_hand(widgets)) is None:
        return
    rects = [_draw_hints(widgets, pane.side, square) for pane in window.panes.each]
    remark = window.session.activity.remark_on(square)
    text = f"row {square[0]:,}, col {square[1]:,}" + (f": {remark}" if remark else "")
    _draw_name(widgets.canvas, window.projection, text, rects[window.panes.in_use])


def square_in_hand(widgets: Widgets) -> Square | None:
    """Return the keyboard's cursor while the board has the focus, or else the square pointed at."""
    window = widgets.window
    controls, pointer = window.controls, window.controls.pointer
    if controls.focus == BOARD:
        return window.panes.cursor
    target = widgets.drawn.at(pointer)
    if pointer and target and target.key == BOARD and controls.pressed is None:
        return window.projection.square_under(pointer)
    return target.square if target else None


def _draw_hints(widgets: Widgets, side: int, square: Square) -> Rect:
    """Draw one board's hints, and return the outline of the square, or of the brush."""
    canvas, window, projection = widgets.canvas, widgets.window, widgets.window.projection_in(side)
    session, theme, focused = window.session, canvas.theme, window.controls.focus == BOARD
    paints = window.tool == "barrier" and session.activity.edits_board
    brush = round(projection.cell * projection.brush) * paints
    rect = projection.rect(square, max(brush, canvas.px(22 if focused else 7)))
    with canvas.clipped(projection.viewport.inflate(canvas.px(6), canvas.px(6))):
        if projection.detailed and window.gesture is None and not session.activity.is_asking:
            way = session.activity.way_to(square, side)
            arrows = [Arrow(*move, Ink.PARENT) for move in pairwise(way[-MOST_PARENTS:])]
            canvas.draw([move_arrows(canvas.style, projection, arrows)])
            if session.board.is_open(square) and session.activity.shows_moves:
                _draw_moves(canvas, projection, session.board, square)
        if square in session.scene(side).tags and not (focused or paints):
            return rect.clip(projection.viewport)  # An outline would cross out the reason.
        stroke = canvas.scale * (4.5 if focused else 1.5)
        canvas.put(
            rounded(rect.inflate(2, 2).size, rect.w * 0.1, theme.panel, stroke + 3), rect.center
        )
        canvas.put(
            rounded(rect.size, rect.w * 0.1, theme.accent if focused else theme.text, stroke),
            rect.center,
        )
    return rect.clip(projection.viewport)


def _draw_name(canvas: Canvas, projection: Projection, text: str, square: Rect) -> None:
    """Name the square. Up close that goes on the board's lower edge, clear of every number."""
    if projection.detailed:
        edge = Rect(square.x, projection.frame.bottom - canvas.px(14), square.w, 0)
        draw_tip(canvas, text, edge)
    else:
        is_near_the_top = square.top - projection.frame.top < canvas.px(44)
        draw_tip(canvas, text, square, above=not is_near_the_top)


def _draw_moves(canvas: Canvas, projection: Projection, board: Board, square: Square) -> None:
    """Ring each square that a piece here could move to."""
    size, stroke = round(projection.cell * 0.74), max(1.5, projection.cell / 26)
    for target in filter(board.is_open, board.moves.targets(square)):
        canvas.put(disc(size + 2, canvas.theme.panel, stroke + 2), projection.centre(target))
        canvas.put(disc(size, canvas.theme.right, stroke), projection.centre(target))
