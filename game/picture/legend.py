"""The legend, made of the board's own stamps."""

from collections.abc import Iterator

from game.picture.fonts import Face, Font
from game.picture.markers import sign_of
from game.picture.shades import layer_colour
from game.picture.shapes import CENTRE, Area, Box, Shape, Stamp, Text
from game.picture.stamps import arrow, disc, piece, shared
from game.picture.style import Colour, Style, Theme, rows_of
from game.picture.tiles import (
    Inlay,
    barrier_tile,
    frontier_inlay,
    open_tile,
    roadblock,
    tinted_inlay,
)
from game.picture.walks import choice_ring
from game.runs.scene import Legend, LegendItem, Mark

ROW = 32
SWATCH = 24
SAMPLE_LABELS = {LegendItem.SUM: "3+1", LegendItem.ESTIMATE: "≈2"}


def swatch(style: Style, item: LegendItem | Mark, side: int, ground: Colour) -> Stamp:
    theme = style.theme
    if item in (LegendItem.BARRIER, LegendItem.BARRIER_HIT, Mark.OPENING):
        return barrier_tile(style, side, "", item is LegendItem.BARRIER_HIT, item is Mark.OPENING)
    if isinstance(item, Mark):
        return sign_of(item, side, theme)
    if item is LegendItem.WALL:
        return barrier_tile(style, side, is_wall=True)
    if item in (LegendItem.SOURCE, LegendItem.KING, LegendItem.WALKER, LegendItem.DESTINATION):
        return piece(item.name.lower(), round(side * 1.35), theme)
    if item is LegendItem.PLACED:
        return roadblock(side + side // 8, theme)
    if item is LegendItem.NEIGHBOUR:
        return disc(side, None, theme.right, side / 11)
    if item is LegendItem.VISITED:
        return _layers_swatch(theme, side)
    if item is LegendItem.CHOICE:
        return choice_ring(side, theme)
    if item in (LegendItem.TRUE_PATH, LegendItem.PARENT, LegendItem.OLD_PATH):
        colour = theme.accent if item is LegendItem.TRUE_PATH else theme.quiet
        ends, dashed = ((0, side * 0.75), (side, side * 0.25)), item is LegendItem.OLD_PATH
        return Stamp(side, side, arrow(*ends, colour, side * 0.11, side * 0.42, dashed=dashed))
    if sample := SAMPLE_LABELS.get(item):
        font, width = Font(Face.BOLD, round(side * 0.68)), round(side * 1.5)
        return Stamp(width, side, [Text(sample, (width / 2, side / 2), font, theme.text, CENTRE)])
    inlay = {
        LegendItem.FRONTIER: frontier_inlay(theme),
        LegendItem.UNNEEDED: frontier_inlay(theme, needed=False),
        LegendItem.FLAG_VISITED: Inlay(layer_colour(theme, 3, 0, from_flag=True), is_round=True),
        LegendItem.FLAG_FRONTIER: frontier_inlay(theme, from_flag=True),
        LegendItem.TINTED: tinted_inlay(theme),
    }[item]
    return open_tile(style, side + side // 8 * bool(inlay.edge), ground, inlay, "", ground)


@shared
def _layers_swatch(theme: Theme, side: int) -> Stamp:
    """Taken squares have their layers' colours, so show a stripe of each of several."""
    layers = (1, 3, 5)
    width = side / len(layers)
    stripes = [
        Box(Area(place * width, 0, width, side), layer_colour(theme, layer, typical_depth=0))
        for place, layer in enumerate(layers)
    ]
    return Stamp(side, side, stripes)


def _widths(style: Style, legend: Legend) -> list[int]:
    font = style.font(16)
    return [style.px(SWATCH + 7) + style.ruler.width_of(label, font) for _, label in legend]


def legend_height(style: Style, legend: Legend, width: float) -> int:
    return style.px(ROW) * len(rows_of(_widths(style, legend), int(width), style.px(10)))


def legend_shapes(style: Style, legend: Legend, area: Area, ground: Colour) -> Iterator[Shape]:
    widths, side = _widths(style, legend), style.px(SWATCH - 2)
    for number, row in enumerate(rows_of(widths, int(area.w), style.px(10))):
        slack = area.w - sum(widths[index] for index in row)
        gap = min(style.px(26), slack // max(1, len(row) - 1))
        x, y = area.x, area.y + style.px(ROW) * (number + 0.5)
        for index in row:
            item, label = legend[index]
            yield swatch(style, item, side, ground).at((x + side / 2, y))
            yield Text(label, (x + style.px(SWATCH + 7), y), style.font(16), style.theme.quiet)
            x += widths[index] + gap
