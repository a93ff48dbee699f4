"""The board in its part of the window, with the buttons that zoom it."""

from pygame import Rect

from game.state.scene import Scene
from game.ui.board_view.axes import inside_axes
from game.ui.board_view.camera import Projection
from game.ui.board_view.markers import draw_signposts
from game.ui.commands.table import GROUPS
from game.ui.controls import BOARD, Target
from game.ui.drawing.text import shrunk_to_fit
from game.ui.views.widgets import HEIGHT, Widgets

LONG_SIDE = 32  # a larger board always has its zoom buttons in view


def draw_board_area(widgets: Widgets, area: Rect, scene: Scene) -> None:
    canvas, window, board = widgets.canvas, widgets.window, scene.board
    strip = Rect(area.x, 0, area.w, canvas.px(HEIGHT * 0.9))
    strip.bottom = area.bottom
    is_large = max(board.shape) > LONG_SIDE
    above = Rect(area.topleft, (area.w, area.h - (strip.h + canvas.px(16)) * is_large))
    window.viewport, window.scale = inside_axes(canvas, above, board.rows), canvas.scale
    projection = window.projection
    window.painter.draw(canvas, projection, scene, window.motion(scene))
    with canvas.clipped(projection.viewport):
        draw_signposts(canvas, projection, board)
    window.controls.targets.append(Target(BOARD, area.inflate(canvas.px(24), canvas.px(10))))
    if is_large or window.camera.zoom > 1:
        inset = 0 if is_large else canvas.px(8)
        _draw_zoom(widgets.scaled(canvas.scale * 0.9), strip.move(-inset, -inset), projection)


def _draw_zoom(widgets: Widgets, strip: Rect, projection: Projection) -> None:
    canvas, actions = widgets.canvas, GROUPS["zoom"]
    left = max(strip.x, strip.right - widgets.row_width(actions))
    widgets.row(left, strip.centery, actions)
    room = left - projection.viewport.x - canvas.px(8)
    if projection.brush > 1 and room > canvas.px(120):
        text = f"Brush: {projection.brush} squares"
        font = shrunk_to_fit(text, canvas.font(16), room)
        canvas.text(text, (projection.viewport.x, strip.centery), font, canvas.theme.quiet)
