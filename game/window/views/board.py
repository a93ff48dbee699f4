"""The boards, their zoom buttons, and the hints on the square that is pointed at."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from pygame import Rect

from game.board import Board, Square
from game.picture.arrows import move_arrows
from game.picture.board import board_shapes, without_tags
from game.picture.markers import signposts
from game.picture.motion import STILL
from game.picture.shapes import Area, Box
from game.picture.stamps import disc
from game.runs.scene import Arrow, Ink, Scene
from game.window.controls import BOARD, Target
from game.window.drawing.canvas import Canvas
from game.window.drawing.render import rect_of
from game.window.drawing.text import shrunk_to_fit
from game.window.input.pointer import LiftPiece
from game.window.panes import Pane, Projection
from game.window.views.widgets import BUTTON_HEIGHT, Widgets, draw_tip
from game.window.window import Window

LONG_SIDE = 32  # squares
ZOOM_BUTTON_SCALE = 0.9
MOST_PARENTS = 400


def has_zoom_buttons(board: Board) -> bool:
    """A small board has them only while it is zoomed, and then on top of it."""
    return max(board.shape) > LONG_SIDE


def draw_board_area(widgets: Widgets) -> None:
    canvas = widgets.canvas
    window = widgets.window
    area = window.layout.boards
    widgets.drawn.targets.append(Target(BOARD, area.inflate(canvas.px(24), canvas.px(10))))
    for pane in window.panes.each:
        _draw_board(widgets, pane)
    if widgets.put_away:
        return
    strip = Rect(area.x, 0, area.w, canvas.px(BUTTON_HEIGHT * ZOOM_BUTTON_SCALE))
    strip.bottom = area.bottom
    smaller = canvas.scale * ZOOM_BUTTON_SCALE
    if has_zoom_buttons(window.session.board):
        _draw_zoom(widgets.scaled(smaller), strip)
    elif window.panes.camera.zoom > 1:
        _draw_zoom(widgets.scaled(smaller), strip.move(-canvas.px(8), -canvas.px(8)))


def _draw_board(widgets: Widgets, pane: Pane) -> None:
    canvas = widgets.canvas
    window = widgets.window
    session = window.session
    projection = window.projection_in(pane.side)
    scene = session.scene(pane.side)
    close_ups = []
    if not session.playback.playing:
        close_ups = pane.close_ups(canvas.style, projection, scene)
    if not close_ups:
        scene = _scene_under_way(window, scene)
    motion = pane.motion(session) if window.settings.motion else STILL
    if isinstance(window.gesture, LiftPiece):
        motion = replace(motion, carried=window.gesture.at)

    def draw_all() -> None:
        style = canvas.style
        shown = scene
        if close_ups:
            shown = without_tags(scene, [close_up.square for close_up in close_ups])
        canvas.draw(board_shapes(style, projection, shown, motion, pane.colours))
        with canvas.clipped(projection.viewport):
            canvas.draw(signposts(style, projection, replace(session.board, source=scene.knight)))
        for close_up in close_ups:
            canvas.draw(close_up.shapes)

    canvas.surface.part((canvas.style, scene, projection, motion, len(close_ups)), draw_all)
    for close_up in close_ups:  # a click on one must not edit the squares that it hides
        say_why = partial(window.say, "That is only a close-up. Zoom in to click its squares.")
        widgets.add(Target("close-up", rect_of(close_up.card), say_why, focusable=False))


def _scene_under_way(window: Window, scene: Scene) -> Scene:
    """While the cards of a step fly, a lone board keeps pace with them."""
    if scene.on_the_way and window.step_share < 1 and len(window.panes.each) == 1:
        return scene.on_the_way(window.step_share)
    return scene


def _draw_zoom(widgets: Widgets, strip: Rect) -> None:
    canvas = widgets.canvas
    actions = widgets.window.groups["zoom"]
    projection = widgets.window.projection_in(0)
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
    square = square_in_hand(widgets)
    if square is None:
        return
    rects = [_draw_hints(widgets, pane.side, square) for pane in window.panes.each]
    text = f"row {square[0]:,}, col {square[1]:,}"
    if remark := window.session.activity.remark_on(square):
        text += f": {remark}"
    _draw_name(widgets.canvas, window.projection, text, rects[window.panes.in_use])


def square_in_hand(widgets: Widgets) -> Square | None:
    """Return the keyboard's cursor while the board has the focus, or else the square pointed at."""
    window = widgets.window
    controls = window.controls
    pointer = controls.pointer
    if controls.focus == BOARD:
        return window.panes.cursor
    target = widgets.drawn.at(pointer)
    if pointer is None or target is None:
        return None
    if target.key == BOARD and controls.pressed is None:
        return window.projection.square_under(pointer)
    return target.square


def _draw_hints(widgets: Widgets, side: int, square: Square) -> Rect:
    """Draw one board's hints, and return the outline of the square, or of the brush."""
    canvas = widgets.canvas
    window = widgets.window
    session = window.session
    projection = window.projection_in(side)
    is_focused = window.controls.focus == BOARD
    paints = window.tool == "barrier" and session.activity.edits_board
    least_side = canvas.px(22 if is_focused else 7)
    if paints:
        least_side = max(least_side, round(projection.cell * projection.brush))
    rect = projection.rect(square, least_side)
    with canvas.clipped(projection.viewport.inflate(canvas.px(6), canvas.px(6))):
        if projection.detailed and window.gesture is None and not session.activity.is_asking:
            _draw_way_to(canvas, projection, session.way_to(square, side))
            if session.board.is_open(square) and session.activity.shows_moves:
                _draw_moves(canvas, projection, session.board, square)
        has_tag = square in session.scene(side).tags  # an outline would cross it out
        if is_focused or paints or not has_tag:
            _draw_outline(canvas, rect, is_focused)
    return rect.clip(projection.viewport)


def _draw_way_to(canvas: Canvas, projection: Projection, way: Sequence[Square]) -> None:
    arrows = [Arrow(start, end, Ink.PARENT) for start, end in pairwise(way[-MOST_PARENTS:])]
    canvas.draw([move_arrows(canvas.style, projection, arrows)])


def _draw_outline(canvas: Canvas, rect: Rect, is_focused: bool) -> None:
    """A lining sets it off from any square's colour."""
    theme = canvas.theme
    colour = theme.accent if is_focused else theme.text
    stroke = canvas.scale * (4.5 if is_focused else 1.5)
    radius = rect.w * 0.1
    lining = Area.around(rect.center, rect.w + 2, rect.h + 2)
    outline = Area.around(rect.center, rect.w, rect.h)
    canvas.draw([Box(lining, None, radius, theme.panel, stroke + 3)])
    canvas.draw([Box(outline, None, radius, colour, stroke)])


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
    size = round(projection.cell * 0.74)
    stroke = max(1.5, projection.cell / 26)
    for target in filter(board.is_open, board.moves.targets(square)):
        canvas.put(disc(size + 2, None, canvas.theme.panel, stroke + 2), projection.centre(target))
        canvas.put(disc(size, None, canvas.theme.right, stroke), projection.centre(target))
