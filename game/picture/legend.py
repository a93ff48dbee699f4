"""Draws the legend. Each item has a label and a swatch: a small sample, drawn as on the board."""

from collections.abc import Iterator

from game.picture.fonts import Face, Font
from game.picture.graphics import arrow, cached_graphic, piece
from game.picture.markers import sign_of, struck_out
from game.picture.shades import layer_colour
from game.picture.shapes import CENTRE, Area, Box, Graphic, Shape, Text
from game.picture.style import Colour, Style, Theme, rows_of
from game.picture.tiles import Fill, barrier_tile, frontier_fill, mud_tile, open_tile, tinted_fill
from game.runs.scene import Legend, LegendItem, Mark, Sign

ROW_HEIGHT = 30
SWATCH_SIDE = 22
LABEL_INDENT = 28
MIN_GAP = 10
WIDEST_GAP = 26
FONT_SIZE = 15
SAMPLE_DEPTH = 10  # the typical depth of a chessboard
SAMPLE_LABELS = {LegendItem.SUM: "3+1", LegendItem.ESTIMATE: "≈2"}


def swatch(style: Style, item: Sign, side: int, ground: Colour) -> Graphic:
    """Return the small sample for a legend's `item`, `side` pixels high, on a `ground` colour."""
    theme = style.theme
    if callable(item):  # An activity's own item is a function that draws its sample.
        drawn: Graphic = item(side, theme)
        return drawn
    match item:
        case LegendItem.BARRIER:
            return barrier_tile(style, side)
        case LegendItem.BARRIER_HIT:
            return barrier_tile(style, side, blocked_a_move=True)
        case LegendItem.MUD:
            return mud_tile(style, side, cost=None, fill=None)
        case Mark.OPENING:
            return barrier_tile(style, side, would_open_a_path=True)
        case Mark():  # any other mark
            return sign_of(item, side, theme)
        case LegendItem.SOURCE | LegendItem.KING | LegendItem.WALKER | LegendItem.DESTINATION:
            return piece(item.name.lower(), round(side * 1.35), theme)
        case LegendItem.VISITED:
            return _layers_swatch(theme, side)
        case LegendItem.TRUE_PATH | LegendItem.CURRENT_PATH:
            return arrow_swatch(side, theme.accent)
        case LegendItem.OLD_DISTANCE:
            return struck_out(side, theme)
        case LegendItem.OLD_PARENT | LegendItem.MISTAKEN_PATH | LegendItem.BACKTRACK:
            return arrow_swatch(side, theme.mistake, dashed=True)
        case LegendItem.PARENT:
            return arrow_swatch(side, theme.quiet)
        case LegendItem.SUM | LegendItem.ESTIMATE:
            return _label_swatch(side, theme.text, SAMPLE_LABELS[item])
    return _fill_swatch(style, item, side, ground)  # Every other item is a coloured square.


def arrow_swatch(side: int, colour: Colour, dashed: bool = False) -> Graphic:
    tail = 0, side * 0.75
    tip = side, side * 0.25
    return Graphic(side, side, arrow(tail, tip, colour, side * 0.11, side * 0.42, dashed))


def _label_swatch(side: int, colour: Colour, sample: str) -> Graphic:
    font = Font(Face.BOLD, round(side * 0.68))
    width = round(side * 1.5)
    return Graphic(width, side, [Text(sample, (width / 2, side / 2), font, colour, CENTRE)])


def _fill_swatch(style: Style, item: LegendItem, side: int, ground: Colour) -> Graphic:
    theme = style.theme
    from_destination = layer_colour(theme, 2, SAMPLE_DEPTH, from_destination=True)
    fill = {
        LegendItem.FRONTIER: frontier_fill(theme),
        LegendItem.UNNEEDED: frontier_fill(theme, needed=False),
        LegendItem.DESTINATION_VISITED: Fill(from_destination, is_round=True),
        LegendItem.DESTINATION_FRONTIER: frontier_fill(theme, from_destination=True),
        LegendItem.TINTED: tinted_fill(theme),
    }[item]
    return open_tile(style, side, ground, fill)


@cached_graphic
def _layers_swatch(theme: Theme, side: int) -> Graphic:
    """Visited squares have their layers' colours, so show a stripe of each of several."""
    layers = (0, 2, 6, 20)
    width = side / len(layers)
    stripes = [
        Box(Area(place * width, 0, width, side), layer_colour(theme, layer, SAMPLE_DEPTH))
        for place, layer in enumerate(layers)
    ]
    return Graphic(side, side, stripes)


def _widths(style: Style, legend: Legend) -> list[int]:
    font = style.font(FONT_SIZE)
    return [style.px(LABEL_INDENT) + style.ruler.width_of(label, font) for _, label in legend]


def legend_height(style: Style, legend: Legend, width: float) -> int:
    rows = rows_of(_widths(style, legend), int(width), style.px(MIN_GAP))
    return style.px(ROW_HEIGHT) * len(rows)


def legend_shapes(style: Style, legend: Legend, area: Area, ground: Colour) -> Iterator[Shape]:
    """Yield the legend's samples and labels, in as many rows as they need in `area`.

    The legend is a list of (item, label), and `ground` is the colour behind it.
    """
    widths = _widths(style, legend)
    side = style.px(SWATCH_SIDE)
    font = style.font(FONT_SIZE)
    rows = rows_of(widths, room=int(area.w), gap=style.px(MIN_GAP))
    for row_number, row in enumerate(rows):
        # A row is a list of indices into the legend. Its spare width is shared between its gaps.
        spare_width = area.w - sum(widths[index] for index in row)
        gap = min(style.px(WIDEST_GAP), spare_width // max(1, len(row) - 1))
        x = area.x
        y = area.y + style.px(ROW_HEIGHT) * (row_number + 0.5)
        for index in row:
            item, label = legend[index]
            yield swatch(style, item, side, ground).at((x + side / 2, y))
            yield Text(label, (x + style.px(LABEL_INDENT), y), font, style.theme.quiet)
            x += widths[index] + gap
