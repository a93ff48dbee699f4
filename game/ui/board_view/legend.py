"""The legend, made of the board's own sprites."""

from pygame import Rect, Surface

from game.picture.rows import rows_of
from game.picture.theme import Colour, Theme, mix
from game.state.scene import Legend, LegendItem, Mark
from game.ui.board_view.markers import sign_of
from game.ui.board_view.tiles import (
    Inlay,
    barrier_hit_tile,
    barrier_tile,
    frontier_inlay,
    open_tile,
    tinted_inlay,
)
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.pieces import piece
from game.ui.drawing.sprites import rounded
from game.ui.drawing.text import width_of

ROW = 32
SWATCH = 24


def _swatch(key: LegendItem | Mark, side: int, theme: Theme, ground: Colour) -> Surface:
    if key is Mark.OPENING:
        swatch = barrier_tile(side, theme.barrier, theme.hatch).copy()
        swatch.blit(rounded((side, side), side * 0.18, theme.frontier, side / 7), (0, 0))
        return swatch
    if isinstance(key, Mark):
        return sign_of(key, side, theme)
    if key in (LegendItem.SOURCE, LegendItem.DESTINATION):
        return piece(key.name.lower(), round(side * 1.35), theme)
    if key is LegendItem.BARRIER:
        return barrier_tile(side, theme.barrier, theme.hatch)
    if key is LegendItem.BARRIER_HIT:
        return barrier_hit_tile(side, theme)
    inlays = {
        LegendItem.VISITED: Inlay(mix(theme.near, theme.far, 0.45)),
        LegendItem.FRONTIER: frontier_inlay(theme),
        LegendItem.UNNEEDED: frontier_inlay(theme, needed=False),
        LegendItem.TINTED: tinted_inlay(theme),
    }
    return open_tile(
        side + side // 8 * (key is not LegendItem.VISITED), ground, inlays[key], "", ground
    )


def _widths(canvas: Canvas, legend: Legend) -> list[int]:
    return [canvas.px(SWATCH + 7) + width_of(label, canvas.font(16)) for _, label in legend]


def legend_height(canvas: Canvas, legend: Legend, width: int) -> int:
    return canvas.px(ROW) * len(rows_of(_widths(canvas, legend), width, canvas.px(10)))


def draw_legend(canvas: Canvas, legend: Legend, rect: Rect, ground: Colour) -> None:
    widths, side = _widths(canvas, legend), canvas.px(SWATCH - 2)
    for number, row in enumerate(rows_of(widths, rect.w, canvas.px(10))):
        slack = rect.w - sum(widths[index] for index in row)
        gap = min(canvas.px(26), slack // max(1, len(row) - 1))
        x, y = rect.x, rect.y + canvas.px(ROW) * (number + 0.5)
        for index in row:
            key, label = legend[index]
            canvas.put(_swatch(key, side, canvas.theme, ground), (x + side / 2, y))
            canvas.text(label, (x + canvas.px(SWATCH + 7), y), canvas.font(16), canvas.theme.quiet)
            x += widths[index] + gap
