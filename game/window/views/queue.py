"""Places each queue's row of cards (its lane): beside the board, or else in the panel.

Moving cards pass over everything else, so lanes are drawn last. The panel only leaves room.
"""

import math
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.picture.lane import Lane, lane_height, lane_shapes
from game.picture.shapes import Area
from game.runs.queues import Queue
from game.runs.report import Report
from game.runs.scene import typical_depth
from game.window.controls import Target
from game.window.drawing.render import rect_of
from game.window.input.board_edits import press_square
from game.window.views.blocks import BlockLayout
from game.window.views.widgets import Widgets

BETWEEN_LANES = 20


def room_in_panel(widgets: Widgets, queue: Queue, width: int) -> BlockLayout:
    """Reserve room for a queue in the panel, and have its lane drawn there later."""
    larger_text = widgets.window.settings.text_size / 100
    rows = math.ceil(queue.rows / larger_text**2)  # Larger cards leave room for fewer rows.

    def leave_room(rect: Rect) -> None:
        clip = widgets.canvas.surface.get_clip()
        widgets.drawn.on_top.append(partial(_draw_lane, widgets, queue, rect, clip))

    return BlockLayout(lane_height(widgets.canvas.style, rows), leave_room)


def draw_lanes(widgets: Widgets, report: Report) -> Report:
    """Put the queues beside the board if they have a place there. Return the other blocks."""
    area = widgets.window.layout.lane
    if area is None:
        return report
    queues = [block for block in report.blocks if isinstance(block, Queue)]
    gap = widgets.canvas.px(BETWEEN_LANES)
    screen = widgets.canvas.surface.get_rect()
    has_a_row_each = area.h >= len(queues) * lane_height(widgets.canvas.style)
    for number, queue in enumerate(queues):  # A bidirectional search has two queues.
        if has_a_row_each:
            height = area.h // len(queues)
            rect = Rect(area.x, area.y + number * height, area.w, height)
        else:
            width = (area.w + gap) // len(queues) - gap
            rect = Rect(area.x + number * (width + gap), area.y, width, area.h)
        draw_later = partial(_draw_lane, widgets, queue, rect, clip=screen)
        widgets.drawn.on_top.append(draw_later)
    others = [block for block in report.blocks if not isinstance(block, Queue)]
    return replace(report, blocks=tuple(others))


def _draw_lane(widgets: Widgets, queue: Queue, rect: Rect, clip: Rect) -> None:
    """Draw a queue in `rect`. Its cards are animated unless `clip` cuts part of it off."""
    canvas = widgets.canvas
    window = widgets.window
    board = window.session.board
    colour_depth = typical_depth(board)  # The cards' colours are spread over this many layers.
    lane = Lane(canvas.style, Area(*rect), queue, board.shape, colour_depth)
    are_cards_moving = queue.contents_before and window.step_progress < 1  # 1 ends the step.
    if are_cards_moving and clip.contains(rect):
        first_board = window.projection_in(side=0)  # Cards fly to and from its squares.
        canvas.draw(lane_shapes(lane, window.step_progress, first_board))
        return
    with canvas.clipped(clip):
        canvas.draw(lane_shapes(lane))
        if window.session.activity.is_asking:  # In a game, the user may click a card to answer.
            _make_cards_clickable(widgets, lane)


def _make_cards_clickable(widgets: Widgets, lane: Lane) -> None:
    """While a game asks for a square, a click on its card counts as a click on the square."""
    for card, place in lane.places.centres.items():
        if card.square is not None:
            rect = rect_of(Area.around(place, lane.card_width, lane.card_height))
            press = partial(press_square, widgets.window, card.square)
            row, col = card.square
            widgets.add_target(Target(f"card {row},{col}", rect, press, focusable=False))
