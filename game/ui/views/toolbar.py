"""The bar along the top. It wraps onto more rows in a narrow window."""

from dataclasses import replace

from pygame import Rect

from game.picture.rows import rows_of
from game.state.wording import size_of
from game.ui.action import Action
from game.ui.commands.menus import MENUS
from game.ui.commands.table import GROUPS
from game.ui.layout import GAP
from game.ui.views.widgets import HEIGHT, Widgets

SWITCHES = ("tools", "moves")


def toolbar_rect(widgets: Widgets, area: Rect) -> Rect:
    """The part at the top of `area` that the toolbar needs."""
    px = widgets.canvas.px
    rows = rows_of(_widths(widgets), area.w, px(GAP))
    return Rect(area.x, area.y, area.w, px(HEIGHT) + (len(rows) - 1) * px(HEIGHT + 8))


def draw_toolbar(widgets: Widgets, area: Rect) -> None:
    px, groups, widths = widgets.canvas.px, _groups(widgets), _widths(widgets)
    for number, row in enumerate(rows_of(widths, area.w, px(GAP))):
        left, middle = area.x, area.y + px(HEIGHT) // 2 + number * px(HEIGHT + 8)
        for index in row:
            if index == len(groups) - 1:
                left = max(left, area.right - widths[index])
            draw = widgets.switch if index < len(SWITCHES) else widgets.row
            draw(left, middle, groups[index])
            left += widths[index] + px(GAP)


def _groups(widgets: Widgets) -> list[dict[str, Action]]:
    size = replace(MENUS["size_menu"], label=size_of(widgets.window.session.board))
    menus = {key: MENUS[key] for key in ("lessons_menu", "board_menu", "view_menu")}
    switches = (GROUPS[name] for name in SWITCHES)
    return [*switches, {"size_menu": size}, GROUPS["history"], menus | GROUPS["help"]]


def _widths(widgets: Widgets) -> list[int]:
    return [
        widgets.switch_width(group) if index < len(SWITCHES) else widgets.row_width(group)
        for index, group in enumerate(_groups(widgets))
    ]
