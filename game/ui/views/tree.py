"""The tree. The panel only leaves room for it, since its nodes fly to and from the board."""

from dataclasses import replace

from pygame import Rect

from game.board import Square
from game.picture.shapes import Area
from game.picture.tree import TreePicture
from game.state.on_show import tree_on_show
from game.state.tree import Tree
from game.ui.controls import Target
from game.ui.drawing.render import rect_of
from game.ui.views.blocks.block_layout import BlockLayout
from game.ui.views.widgets import Widgets

LEAST_HEIGHT = 210


def room_for_tree(widgets: Widgets, block: Tree, width: int) -> BlockLayout:
    def note(rect: Rect) -> None:
        widgets.drawn.tree_area = rect.clip(widgets.canvas.surface.get_clip())

    return BlockLayout(widgets.canvas.px(LEAST_HEIGHT), note, widgets.canvas.px(76) * block.rows)


def draw_tree(widgets: Widgets) -> TreePicture | None:
    """Returns the picture once it can be pointed at."""
    window, canvas = widgets.window, widgets.canvas
    lift, session = window.panes.lift, window.session
    lifted, new_lifted = lift.shares(session.playback, window.settings.motion)
    area = widgets.drawn.tree_area or lift.left_from
    if not (lifted and area and (tree := tree_on_show(session))):
        return None
    if not lift.is_up:
        tree = replace(tree, other_moves=())
    picture = TreePicture(canvas.style, Area(*area), tree)
    canvas.draw(picture.shapes(window.projection, lifted, new_lifted))
    if lifted < 1:
        return None
    for square in tree.nodes:
        rect = rect_of(picture.node_area(square).grown(canvas.px(2)))
        widgets.drawn.targets.append(Target(f"node {square}", rect, focusable=False, square=square))
    return picture


def light_way(widgets: Widgets, picture: TreePicture, square: Square) -> None:
    widgets.canvas.draw(picture.lit_way(picture.tree.way_to(square), widgets.canvas.theme.text))
