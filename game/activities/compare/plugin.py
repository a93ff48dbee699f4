"""Compare and the graph in the window: their actions, headings, bars and flying nodes."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

from pygame import Rect

from game.activities.compare.graph import Graph, TreeBlock, TreePicture, tree_on_show, why_no_tree
from game.activities.compare.race import Compare, Race, compare_with
from game.core.playback import Playback
from game.methods.method import why_not_recorded
from game.picture.fonts import Face
from game.picture.shapes import RIGHT, Area
from game.picture.style import ink_of
from game.window.action import Action
from game.window.actions.menus import method_entries
from game.window.controls import Target
from game.window.drawing.render import rect_of
from game.window.drawing.text import shrunk_to_fit
from game.window.plugin import Plugin, per_window
from game.window.popups import Entries, menu_action
from game.window.views.blocks import BlockLayout
from game.window.views.board import square_in_hand
from game.window.views.widgets import HEIGHT, Widgets
from game.window.window import Window

FLIGHT = 0.7  # The whole tree flies for this many seconds.
NEW_FLIGHT = 0.45  # The squares that one step adds are quicker.
LEAST_HEIGHT = 210


@dataclass
class Lift:
    """It follows the squares as they are lifted off the board into the tree, and let down."""

    is_up: bool = False
    age: float = math.inf  # This counts the seconds since `is_up` changed.
    left_from: Rect | None = None  # The tree comes down from here.
    was_moving: bool = False

    def turn(self, is_up: bool, tree_area: Rect | None) -> None:
        if is_up != self.is_up:
            self.is_up, self.age, self.left_from = is_up, 0.0, tree_area

    def shares(self, playback: Playback, moves: bool) -> tuple[float, float]:
        """Return how far they are, from 0 on the board to 1: all nodes, and the newest."""
        done = min(self.age / FLIGHT, 1) if moves else 1
        if not self.is_up:
            return 1 - done, 1
        flight = min(NEW_FLIGHT, 0.9 / playback.speed) if playback.playing else NEW_FLIGHT
        return done, min(playback.age / flight, 1) if moves and flight > 0.1 else 1

    def is_moving(self, playback: Playback) -> bool:
        return self.shares(playback, moves=True) != (self.is_up, 1)


def room_for_tree(widgets: Widgets, block: TreeBlock, width: int) -> BlockLayout:
    """Only leave room, since the nodes fly to and from the board and so are drawn last."""

    def note(rect: Rect) -> None:
        widgets.drawn.diagram_area = rect.clip(widgets.canvas.surface.get_clip())

    return BlockLayout(widgets.canvas.px(LEAST_HEIGHT), note, stretch=widgets.window.layout.panel.h)


_picture = lru_cache(maxsize=1)(TreePicture)


@lru_cache(maxsize=1)
def _targets(picture: TreePicture) -> list[Target]:
    areas = {square: picture.node_area(square).grown(2) for square in picture.tree.nodes}
    return [
        Target(f"node {square}", rect_of(area), focusable=False, square=square)
        for square, area in areas.items()
    ]


def _draw_heading(widgets: Widgets, rect: Rect, race: Race, side: int) -> None:
    """Draw the method's name, which opens a menu of the others, and how it is doing."""
    canvas, playback = widgets.canvas, widgets.window.session.playback
    key = ("method_menu", "rival_menu")[side]
    menu = {key: replace(widgets.window.actions[key], label=race.sides[side].label)}
    middle = rect.y + canvas.px(HEIGHT) // 2
    widgets.row(rect.x, middle, menu)
    if widgets.put_away:
        font = shrunk_to_fit(menu[key].label, canvas.font(22, Face.BOLD), widgets.row_width(menu))
        canvas.text(menu[key].label, (rect.x, middle), font, canvas.theme.text)
    if playback.ready:
        taken, result, tone = race.sides[side].standing(playback.position)
        text = f"{taken:,} taken · {result}" if result else f"{taken:,} taken"
        room = rect.w - widgets.row_width(menu) - canvas.px(10)
        font = shrunk_to_fit(text, canvas.font(22, Face.BOLD), room)
        canvas.text(text, (rect.right, middle), font, ink_of(canvas.theme, tone), RIGHT)


@per_window
def lift_of(window: Window) -> Lift:
    return Lift()


def _draw_tree(widgets: Widgets) -> None:
    window, canvas, lift = widgets.window, widgets.canvas, lift_of(widgets.window)
    lifted, new_lifted = lift.shares(window.session.playback, window.settings.motion)
    area = widgets.drawn.diagram_area or lift.left_from
    if not (lifted and area and (tree := tree_on_show(window.session))):
        return
    picture = _picture(canvas.style, Area(*area), tree)
    if min(lifted, new_lifted) < 1:
        canvas.draw(picture.in_flight(window.projection, lifted, new_lifted))
        return
    canvas.draw_slow(picture, picture.shapes)
    widgets.drawn.targets += _targets(picture)
    if not (widgets.covered or widgets.put_away) and (square := square_in_hand(widgets)):
        canvas.draw(picture.lit_way(tree.way_to(square), canvas.theme.text))


def _draw(widgets: Widgets) -> None:
    layout, run = widgets.window.layout, widgets.window.session.run
    if isinstance(run, Race):
        for side, pane in enumerate(layout.panes):
            _draw_heading(widgets.scaled(layout.bar_scale), pane.heading, run, side)
    _draw_tree(widgets)


def _tick(window: Window, seconds: float) -> bool:
    lift = lift_of(window)
    lift.age += seconds
    lift.turn(window.session.find(Graph) is not None, window.controls.drawn.diagram_area)
    was_moving = lift.was_moving
    lift.was_moving = window.settings.motion and lift.is_moving(window.session.playback)
    return was_moving or lift.was_moving


def _rival_menu(window: Window) -> Entries:
    session, compare = window.session, window.session.find(Compare)
    methods = method_entries(window, compare_with, compare.rival if compare else None)
    own = session.run.sides[0].label
    others = (entry for entry in methods if isinstance(entry, str) or entry.label != own)
    return [f"Compare {own} with", "", *others]


def why_not_compare(window: Window) -> str:
    session = window.session
    return session.why_not_change or session.run.why_no_steps or why_not_recorded(session.board)


def _stop(label: str) -> Action:
    return Action(label, lambda window: window.session.stop(window.session.activity), icon="cross")


_TIP = "Put another method beside this one"
COMPARE = replace(
    menu_action("compare", "Compare", _TIP, _rival_menu)["compare"],
    why_not=why_not_compare,
    is_shown=lambda window: not why_not_compare(window),
    opens_menu=False,
)
GRAPH = Action(
    "Graph",
    lambda window: window.session.toggle(Graph),
    ("G",),
    "Show the board as a graph",
    why_not=lambda window: why_no_tree(window.session.board),
    is_on=lambda window: window.session.find(Graph) is not None,
    is_shown=lambda window: not (why_not_compare(window) or why_no_tree(window.session.board)),
)


def _view_menu(window: Window) -> Entries:
    doors = [
        replace(COMPARE, label="Compare two methods…"),
        replace(GRAPH, label="The board as a graph"),
    ]
    return [] if window.session.why_not_change else [*doors]


PLUGIN = Plugin(
    groups={
        "panel top": {"tree": GRAPH, "compare": COMPARE},
        "offered": menu_action("rival_menu", "Rival", _TIP, _rival_menu)
        | {"stop_comparing": _stop("Stop comparing"), "hide_tree": _stop("Close the graph")},
    },
    menus={"view_menu": _view_menu},
    blocks={TreeBlock: room_for_tree},
    tick=_tick,
    draw_over=_draw,
)
