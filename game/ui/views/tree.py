"""The tree. The panel only leaves room for it, since its nodes fly to and from the board."""

from functools import lru_cache, partial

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
    picture = _picture(canvas.style, Area(*area), tree)
    if min(lifted, new_lifted) < 1:
        canvas.draw(picture.in_flight(window.projection, lifted, new_lifted))
        return None
    with_rings = area.inflate(canvas.px(6), canvas.px(6))
    paint = partial(canvas.draw, picture.shapes())
    window.panes.tree_pixels.draw(canvas.surface, with_rings, (picture, lift.is_up), paint)
    widgets.drawn.targets += _targets(picture)
    return picture


_picture = lru_cache(maxsize=1)(TreePicture)


@lru_cache(maxsize=1)
def _targets(picture: TreePicture) -> list[Target]:
    areas = {square: picture.node_area(square).grown(2) for square in picture.tree.nodes}
    return [
        Target(f"node {square}", rect_of(area), focusable=False, square=square)
        for square, area in areas.items()
    ]


def light_way(widgets: Widgets, picture: TreePicture, square: Square) -> None:
    widgets.canvas.draw(picture.lit_way(picture.tree.way_to(square), widgets.canvas.theme.text))
