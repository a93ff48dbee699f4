"""The hanging board in the window: its room in the panel, its beads' flight, and pointing at it."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial

from pygame import Rect

from game.activities.compare.hanging_picture import HangingPicture, HungBoard
from game.board import Square
from game.picture.fonts import Face
from game.picture.legend import legend_height, legend_shapes
from game.picture.shapes import RIGHT, Area
from game.runs.report import Report
from game.runs.scene import Legend
from game.window.controls import Target
from game.window.drawing.render import rect_of
from game.window.input.board_edits import press_square
from game.window.plugin import per_window
from game.window.views.blocks import BlockLayout
from game.window.views.board import square_in_hand
from game.window.views.panel import draw_panel
from game.window.views.widgets import Widgets
from game.window.window import Window

FLIGHT_SECONDS = 0.9
LEAST_HEIGHT = 150
NO_NAMES = "Names are left out: point at a square"

_picture = lru_cache(maxsize=1)(HangingPicture)


@dataclass
class Lift:
    """Follows the squares as they are lifted off the board, and let down again."""

    is_up: bool = False
    age_seconds: float = math.inf  # since `is_up` changed
    last_picture: HangingPicture | None = None  # what comes down

    def share(self, window: Window) -> float:
        """How far they are, from 0 on the board to 1 in their rows."""
        done = min(self.age_seconds / FLIGHT_SECONDS, 1) if window.settings.motion else 1
        return done if self.is_up else 1 - done


@per_window
def lift_of(window: Window) -> Lift:
    return Lift()


def _hung_on_show(window: Window) -> HungBoard | None:
    if not window.session.activity.panel_width:  # so other views needn't make a report for it
        return None
    blocks = window.session.report().blocks
    return next((block for block in blocks if isinstance(block, HungBoard)), None)


def tick(window: Window, seconds: float) -> bool:
    lift = lift_of(window)
    was_moving = lift.age_seconds < FLIGHT_SECONDS
    lift.age_seconds += seconds
    return was_moving and window.settings.motion


def follow(window: Window) -> None:
    lift = lift_of(window)
    if not window.session.has_picture:
        return
    hung = _hung_on_show(window)
    is_up = hung is not None and hung.is_lifted
    if is_up != lift.is_up:
        lift.is_up = is_up
        lift.age_seconds = 0.0
    has_come_down = not is_up and lift.share(window) == 0
    if has_come_down or (lift.last_picture and _is_of_another_board(lift.last_picture, window)):
        lift.last_picture = None


def _is_of_another_board(picture: HangingPicture, window: Window) -> bool:
    return picture.hung.hanging.board is not window.session.board


def draw_with_legend_aside(widgets: Widgets, report: Report, legend: Legend) -> bool:
    """The graph needs the panel's height, so the legend goes below the board if there is room."""
    layout = widgets.window.layout
    if not any(isinstance(block, HungBoard) for block in report.blocks):
        return False
    canvas = widgets.scaled(layout.bar_scale).canvas
    board = widgets.window.projection.frame
    width = layout.boards.right - board.x
    height = legend_height(canvas.style, legend, width)
    place = Area(board.x, board.bottom + canvas.px(14), width, height)
    if place.bottom > layout.boards.bottom:
        return False
    shapes = partial(legend_shapes, canvas.style, legend, place, canvas.theme.window)
    canvas.draw_slow((legend, place), shapes)
    draw_panel(widgets, layout.panel, report, (), layout.bar_scale)
    return True


def room_in_panel(widgets: Widgets, hung: HungBoard, width: int) -> BlockLayout:
    """Only leave room, since the beads fly to and from the board and so are drawn last."""

    def leave_room(rect: Rect) -> None:
        area = rect.clip(widgets.canvas.surface.get_clip())
        if area.w > widgets.canvas.px(100) and area.h > 0:
            picture = _picture(widgets.canvas.style, Area(*area), hung)
            widgets.drawn.on_top.append(partial(_draw, widgets, picture))

    least = widgets.canvas.px(LEAST_HEIGHT)
    return BlockLayout(least, leave_room, stretch=widgets.window.layout.panel.h)


def _draw(widgets: Widgets, picture: HangingPicture) -> None:
    window = widgets.window
    canvas = widgets.canvas
    lift = lift_of(window)
    if not picture.hung.is_lifted:
        canvas.draw_slow(picture, picture.shapes)
        return
    lift.last_picture = picture
    lifted = lift.share(window) if lift.is_up else 1
    new_lifted = window.step_share if any(map(picture.hung.is_new, picture.centres)) else 1
    if min(lifted, new_lifted) < 1:
        canvas.draw(picture.in_flight(window.projection, lifted, new_lifted))
        return
    canvas.draw_slow(picture, picture.shapes)
    if picture.font is None:
        corner = picture.area.right - canvas.px(6), picture.area.y + canvas.px(11)
        canvas.text(NO_NAMES, corner, canvas.font(13, Face.MEDIUM), canvas.theme.quiet, RIGHT)
    widgets.drawn.targets += canvas.surface.part(
        ("beads", picture, window.session.activity.edits_board),
        lambda: [_target(window, picture, square) for square in picture.centres],
    )
    if not (widgets.covered or widgets.put_away) and (square := square_in_hand(widgets)):
        canvas.draw_slow((picture, square), partial(picture.lit_moves, square))


def _target(window: Window, picture: HangingPicture, square: Square) -> Target:
    """A click on a bead counts as one on its square, where that is a move and not an edit."""
    press = partial(press_square, window, square)
    if window.session.activity.edits_board:
        press = partial(window.say, "Point at a bead to see its moves. To edit, click the board.")
    rect = rect_of(picture.bead_area(square).grown(2))
    return Target(f"node {square}", rect, press, focusable=False, square=square)


def draw_coming_down(widgets: Widgets) -> None:
    lift = lift_of(widgets.window)
    share = lift.share(widgets.window)
    if lift.last_picture and not lift.is_up and share > 0:
        widgets.canvas.draw(lift.last_picture.falling(widgets.window.projection, share))
