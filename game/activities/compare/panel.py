"""Shows the graph in the window's panel, and lets the user point at its nodes.

The flight is the animation in which the squares fly from the board to the graph as it opens, and
back as it closes. A share says how far an animation has got, from 0 to 1.
"""

import math
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from game.activities.compare.graph_picture import GraphDiagram, GraphPicture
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
from game.window.views.board import pointed_square
from game.window.views.panel import draw_panel
from game.window.views.widgets import Widgets
from game.window.window import Window

SECONDS_A_ROW = 0.6
LONGEST_FLIGHT_SECONDS = 5
RETURN_SECONDS = 0.6
MIN_HEIGHT = 150
LEGEND_GAP = 14  # between the board and a legend below it
POINT_FOR_NAME = "Point at a vertex to see its square on the board."
CLICK_THE_BOARD = "Point at a vertex to see its path and its neighbours. To edit, click the board."


@dataclass
class NodeFlight:
    """The squares fly from the board to the graph as it opens, and back as it closes."""

    is_open: bool = False
    position: int = 0  # of playback, when the graph opened or closed
    seconds: float = 0.0  # that the whole flight takes
    age_seconds: float = math.inf
    last_picture: GraphPicture | None = None  # what flies back

    def share(self, window: Window) -> float:
        """Return how far the nodes are, from 0 on the board to 1 in the graph."""
        is_under_way = window.settings.motion and self.age_seconds < self.seconds
        done = self.age_seconds / self.seconds if is_under_way else 1
        return done if self.is_open else 1 - done


@per_window
def flight_of(window: Window) -> NodeFlight:
    return NodeFlight()


def _graph_on_show(window: Window) -> GraphDiagram | None:
    if not window.session.activity.panel_width:  # so other views needn't make a report for it
        return None
    blocks = (window.held_report or window.session.report()).blocks
    return next((block for block in blocks if isinstance(block, GraphDiagram)), None)


def tick(window: Window, seconds: float) -> bool:
    flight = flight_of(window)
    was_moving = flight.age_seconds < flight.seconds
    flight.age_seconds += seconds
    return was_moving and window.settings.motion


def _opening_seconds(graph: GraphDiagram) -> float:
    rows = {graph.layout.row_of(square) for square in graph.squares}
    return min(len(rows) * SECONDS_A_ROW, LONGEST_FLIGHT_SECONDS)


def update_flight(window: Window) -> None:
    """Start a flight when the graph opens or closes. A step or an edit ends the flight."""
    session = window.session
    flight = flight_of(window)
    if not session.is_ready_to_draw:  # the search has nothing to show yet
        return
    graph = _graph_on_show(window)
    is_open = graph is not None and graph.shows_nodes
    if is_open != flight.is_open:  # it has just opened or closed
        flight.is_open = is_open
        flight.position = session.playback.position
        flight.age_seconds = 0.0
        flight.seconds = _opening_seconds(graph) if graph and is_open else RETURN_SECONDS
    elif flight.position != session.playback.position:  # the user has stepped since it began
        flight.age_seconds = math.inf  # so old that the flight is over
    picture = flight.last_picture  # the graph as it was last drawn, whose nodes would fly back
    if picture and picture.diagram.layout.board is not session.board:  # the board was edited
        flight.last_picture = None


def draw_with_legend_aside(widgets: Widgets, report: Report, legend: Legend) -> bool:
    """Draw the panel with its legend moved below the board, to leave more height for the graph.

    Return whether it drew them. It draws nothing if there is no graph or no room below the board,
    and the caller then draws the usual panel.
    """
    has_graph = any(isinstance(block, GraphDiagram) for block in report.blocks)
    if not has_graph:
        return False
    layout = widgets.window.layout
    canvas = widgets.scaled(layout.bar_scale).canvas  # the legend is at the toolbar's scale
    board_rect = widgets.window.projection.board_rect
    space_for_boards = layout.boards
    width = space_for_boards.right - board_rect.x
    height = legend_height(canvas.style, legend, width)
    legend_area = Area(board_rect.x, board_rect.bottom + canvas.px(LEGEND_GAP), width, height)
    if legend_area.bottom > space_for_boards.bottom:
        return False
    canvas.draw(legend_shapes(canvas.style, legend, legend_area, canvas.theme.window))
    no_legend = ()
    draw_panel(widgets, layout.panel, report, no_legend, layout.bar_scale)
    return True


def room_in_panel(widgets: Widgets, graph: GraphDiagram, width: int) -> BlockLayout:
    """Only leave room for the graph. It is drawn last, since its nodes fly over the board."""

    def leave_room(rect: Rect) -> None:
        area = rect.clip(widgets.canvas.surface.get_clip())
        if area.w > widgets.canvas.px(100) and area.h > 0:
            picture = GraphPicture(widgets.canvas.style, Area(*area), graph)
            widgets.drawn.on_top.append(partial(_draw_graph, widgets, picture))

    least = widgets.canvas.px(MIN_HEIGHT)
    return BlockLayout(least, leave_room, extra_height=widgets.window.layout.panel.h)


def _draw_graph(widgets: Widgets, picture: GraphPicture) -> None:
    """Draw the graph, with any nodes that are still flying to it from the board."""
    window = widgets.window
    graph = picture.diagram
    if not graph.shows_nodes:  # there are only empty rows, so nothing can fly
        widgets.canvas.draw(picture.shapes)
        return
    flight = flight_of(window)
    flight.last_picture = picture  # its nodes fly back when the graph closes
    opened_share = flight.share(window)
    board = window.projection  # where the board's squares are on screen
    if flight.is_open and opened_share < 1:  # the graph is still opening
        widgets.canvas.draw(picture.in_flight(board, graph.squares, opened_share))
    elif graph.new_squares and window.step_progress < 1:  # a step is still adding squares
        widgets.canvas.draw(picture.in_flight(board, graph.new_squares, window.step_progress))
    else:
        _draw_still_graph(widgets, picture)


def _draw_still_graph(widgets: Widgets, picture: GraphPicture) -> None:
    """Draw the graph and make its nodes clickable. A node that is pointed at shows its path."""
    canvas = widgets.canvas
    canvas.draw(picture.shapes)
    if picture.placement.font is None:  # the nodes are too small to have names
        corner = picture.area.right - canvas.px(6), picture.area.y + canvas.px(11)
        canvas.text(POINT_FOR_NAME, corner, canvas.font(13, Face.MEDIUM), canvas.theme.quiet, RIGHT)
    for square, area in picture.placement.node_areas.items():
        rect = rect_of(area).inflate(4, 4)  # a little larger, so that it is easier to hit
        press = partial(_press_node, widgets.window, square)
        target = Target(f"node {square}", rect, press, focusable=False, square=square)
        widgets.drawn.targets.append(target)  # A target is an area that can be clicked.
    if widgets.is_covered:  # A menu or a dialog is open, so the pointer is not on the graph.
        return
    if pointed_at := pointed_square(widgets):
        path = widgets.window.session.path_to(pointed_at, side=0)  # Only Compare has a side 1.
        canvas.draw(picture.hints(pointed_at, path))


def _press_node(window: Window, square: Square) -> None:
    """A click on a node counts as a click on its square, unless that would be an edit."""
    if window.session.activity.edits_board:
        window.say(CLICK_THE_BOARD)
    else:
        press_square(window, square)


def draw_nodes_returning(widgets: Widgets) -> None:
    flight = flight_of(widgets.window)
    share = flight.share(widgets.window)
    picture = flight.last_picture
    if picture and not flight.is_open and share > 0:
        widgets.canvas.draw([picture.returning(widgets.window.projection, share)])
