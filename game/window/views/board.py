"""The boards, their zoom buttons, and the hints on the square that is pointed at.

A pane is one board on the screen, and a projection says where its squares are. A tag is a short
label on a square. A close-up is a card that enlarges a marked square which is too small to see.
"""

from dataclasses import replace
from functools import partial

import numpy as np
from pygame import Rect

from game.board import Square
from game.picture.arrows import path_shapes
from game.picture.board import board_shapes, close_ups, squares_to_magnify, without_tags
from game.picture.graphics import disc
from game.picture.markers import BADGE_WIDTH, signposts
from game.picture.motion import STILL
from game.picture.shapes import Area, Box
from game.runs.scene import ArrowKind, Scene
from game.window.controls import BOARD, Target
from game.window.drawing.canvas import Canvas
from game.window.drawing.render import rect_of
from game.window.drawing.text import width_of
from game.window.input.pointer import DragPiece
from game.window.panes import Pane, Projection
from game.window.views.guidance import scene_on_show
from game.window.views.widgets import BUTTON_HEIGHT, Widgets, draw_tip
from game.window.window import Window

ZOOM_BUTTON_SCALE = 0.76
MOVE_RING_SIZE = 0.74  # as a share of a square
CLICKED_CLOSE_UP = "You can't click in this enlarged picture. Zoom in to click these squares."


def draw_board_area(widgets: Widgets) -> None:
    canvas = widgets.canvas
    window = widgets.window
    area = window.layout.boards
    widgets.drawn.targets.append(Target(BOARD, area.inflate(canvas.px(24), canvas.px(10))))
    for pane in window.panes.each:
        _draw_board(widgets, pane)


def _draw_board(widgets: Widgets, pane: Pane) -> None:
    """Draw one pane's board, and the close-ups of its marked squares while it is paused."""
    canvas = widgets.canvas
    window = widgets.window
    projection = window.projection_in(pane.side)
    scene = scene_on_show(window, pane.side)
    is_playing = window.session.playback.is_playing
    in_close_ups = [] if is_playing else squares_to_magnify(canvas.style, projection, scene)
    if in_close_ups:  # The close-ups show the tags of these squares, so the board leaves them out.
        board_scene = without_tags(scene, in_close_ups)
    else:  # Only a board with no close-ups animates its step, since close-ups are not animated.
        board_scene = _part_way_through_step(window, scene)
    motion = pane.motion if window.settings.motion else STILL
    if isinstance(window.gesture, DragPiece):  # Draw the piece at the pointer.
        motion = replace(motion, dragged_to=window.gesture.at)

    canvas.draw(board_shapes(canvas.style, projection, board_scene, motion, pane.colours))
    with canvas.clipped(projection.viewport):
        canvas.draw(signposts(canvas.style, projection, scene))  # They point to what is off screen.
        _outline_selected_endpoint(canvas, window, projection)
    if in_close_ups:  # Their drawing is cached under this name.
        draw = partial(_draw_close_ups, widgets, projection, scene)
        widgets.draw_still_part(f"close-ups {pane.side}", draw)


def _outline_selected_endpoint(canvas: Canvas, window: Window, projection: Projection) -> None:
    if window.selected_endpoint:  # It is "source" or "destination".
        square = getattr(window.session.board, window.selected_endpoint)
        min_side = canvas.px(BADGE_WIDTH + 8)  # On a tiny square, the endpoint is drawn as a badge.
        _draw_outline(canvas, projection.rect(square, min_side), is_focused=True)


def _draw_close_ups(widgets: Widgets, projection: Projection, scene: Scene) -> None:
    """Each takes the clicks on it, so that they don't edit the squares behind it."""
    refuse = partial(widgets.window.say, CLICKED_CLOSE_UP)
    for close_up in close_ups(widgets.canvas.style, projection, scene):
        widgets.canvas.draw(close_up.shapes)
        widgets.add_target(
            Target("close-up", rect_of(close_up.card), on_press=refuse, focusable=False)
        )


def _part_way_through_step(window: Window, scene: Scene) -> Scene:
    """Return the scene with only the changes that the queue's animation has reached so far."""
    if scene.during_step and window.step_progress < 1 and len(window.panes.each) == 1:
        return scene.during_step(window.step_progress)
    return scene


def draw_zoom_buttons(widgets: Widgets) -> None:
    """Draw them above a board that is zoomed in, where they can't hide a square."""
    window = widgets.window
    if window.panes.camera.zoom == 1:
        return
    small = widgets.scaled(widgets.canvas.scale * ZOOM_BUTTON_SCALE)
    actions = window.groups["zoom"]
    view = window.layout.panes[-1].viewport
    middle = view.top - small.canvas.px(BUTTON_HEIGHT / 2 + 3)
    small.row(view.right - small.row_width(actions), middle, actions)


def draw_square_hints(widgets: Widgets) -> None:
    window = widgets.window
    square = pointed_square(widgets)
    if square is None:
        return
    rects = [_draw_hints(widgets, pane.side, square) for pane in window.panes.each]
    text = f"row {square[0]:,}, col {square[1]:,}"
    if remark := _remark_on(window, square):
        text += f": {remark}"
    _draw_square_label(widgets.canvas, window, text, rects[window.panes.side_in_use])


def _remark_on(window: Window, square: Square) -> str:
    board = window.session.board
    remarks = [window.session.activity.remark_on(square)]
    if board.cost_of(square) > 1:
        remarks.append(f"mud that costs {board.cost_of(square)} to leave")
    elif _moves_from(window, square) and not _path_to(window, square, window.panes.side_in_use):
        remarks.append("the rings show its moves")
    if _is_painting(window) and window.projection.brush > 1:
        remarks.append(f"the brush is {window.projection.brush} squares wide")
    return "; ".join(filter(None, remarks))


def _is_painting(window: Window) -> bool:
    has_a_brush = window.tool in ("barrier", "mud") and not window.selected_endpoint
    return has_a_brush and window.session.activity.edits_board


def _gives_hints(window: Window) -> bool:
    session = window.session
    is_busy = window.gesture or window.selected_endpoint or session.playback.is_playing
    return not (is_busy or session.activity.is_asking)


def _path_to(window: Window, square: Square, side: int) -> list[Square]:
    """Return the path that reached a visited square, if it has any moves to draw."""
    path = window.session.path_to(square, side) if _gives_hints(window) else []
    return path if len(path) > 1 else []


def _moves_from(window: Window, square: Square) -> list[Square]:
    """Return the squares to ring. Only a knight's moves are hard to see without help."""
    session = window.session
    board = session.board
    is_wanted = _gives_hints(window) and session.activity.shows_moves and board.moves.reach > 1
    if not (is_wanted and window.projection.has_large_squares and board.is_open(square)):
        return []
    return list(filter(board.is_open, board.moves.targets(square)))


def pointed_square(widgets: Widgets) -> Square | None:
    """Return the keyboard's cursor while the board has the focus, or else the square pointed at."""
    window = widgets.window
    if window.controls.focus == BOARD:
        return window.panes.cursor
    pointer = window.controls.pointer
    control = widgets.drawn.at(pointer)
    if pointer is None or control is None:
        return None
    if control.key != BOARD:
        return control.square  # A card in the queue stands for a square. A button gives None.
    is_holding_a_button = window.controls.pressed_control is not None
    return None if is_holding_a_button else window.projection.square_under(pointer)


def _draw_hints(widgets: Widgets, side: int, square: Square) -> Rect:
    """Outline the pointed square on board number `side`, and draw its path or its moves.

    While the user paints, the outline has the size of the brush. Return the outline's visible part.
    """
    canvas = widgets.canvas
    window = widgets.window
    projection = window.projection_in(side)
    is_focused = window.controls.focus == BOARD
    is_painting = _is_painting(window)
    min_pixels = canvas.px(22 if is_focused else 7)  # Even a tiny square's outline must show.
    if is_painting:
        brush_pixels = round(projection.brush * projection.square_px)
        min_pixels = max(min_pixels, brush_pixels)
    outline = projection.rect(square, min_pixels)
    would_cover_a_tag = square in window.panes.each[side].scene.tags
    with canvas.clipped(projection.viewport.inflate(canvas.px(6), canvas.px(6))):
        _draw_path_or_moves(canvas, window, side, square)
        if is_focused or is_painting or not would_cover_a_tag:
            _draw_outline(canvas, outline, is_focused)
    return outline.clip(projection.viewport)


def _draw_path_or_moves(canvas: Canvas, window: Window, side: int, square: Square) -> None:
    projection = window.projection_in(side)
    if path := _path_to(window, square, side):
        scene = window.session.scene(side)
        shapes = path_shapes(
            canvas.style, projection, scene, np.array(path), ArrowKind.PARENT, numbered=False
        )
        canvas.draw(shapes)
    else:
        _draw_rings(canvas, projection, _moves_from(window, square))


def _draw_outline(canvas: Canvas, rect: Rect, is_focused: bool) -> None:
    """Outline a square, over a wider line that makes it visible on any colour."""
    theme = canvas.theme
    colour = theme.accent if is_focused else theme.text
    stroke = canvas.scale * (4.5 if is_focused else 1.5)
    radius = rect.w * 0.1
    lining = Area.around(rect.center, rect.w + 2, rect.h + 2)
    outline = Area.around(rect.center, rect.w, rect.h)
    canvas.draw([Box(lining, None, radius, theme.panel, stroke + 3)])
    canvas.draw([Box(outline, None, radius, colour, stroke)])


def _draw_square_label(canvas: Canvas, window: Window, text: str, square: Rect) -> None:
    """Show `text` above the column of `square`, where it hides nothing on the board."""
    projection = window.projection
    top_edge = Rect(square.x, projection.board_rect.top + canvas.px(5), square.w, 0)
    half_width = min(width_of(text, canvas.font(16)), projection.viewport.w) // 2
    top_edge.centerx = min(top_edge.centerx, projection.viewport.right - half_width)
    if window.panes.camera.zoom > 1:  # the zoom buttons are at the right
        top_edge.centerx = projection.viewport.left + half_width
    draw_tip(canvas, text, top_edge, above=True)


def _draw_rings(canvas: Canvas, projection: Projection, squares: list[Square]) -> None:
    size = round(projection.square_px * MOVE_RING_SIZE)
    stroke = max(1.5, projection.square_px / 26)
    for target in squares:
        canvas.put(disc(size + 2, None, canvas.theme.panel, stroke + 2), projection.centre(target))
        canvas.put(disc(size, None, canvas.theme.correct, stroke), projection.centre(target))
