"""The board up close: one sprite for each square."""

from itertools import product
from typing import NamedTuple

import numpy as np
from pygame import Surface

from game.board import BoolGrid, Square
from game.picture.theme import Colour, Theme, layer_colour
from game.state.scene import Region, Scene, typical_depth
from game.ui.board_view.camera import Projection
from game.ui.drawing.cache import cached
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.pieces import put_centred
from game.ui.drawing.sprites import disc, drawn_large, icon, rounded
from game.ui.drawing.text import Face, Font, rendered, shrunk_to_fit

SMALLEST_NUMBER = 8  # pixels
BITS = list(product((False, True), repeat=8))  # of each byte, highest first


class Inlay(NamedTuple):
    """A rounded shape on a square. The frontier's is smaller, rounder and outlined."""

    colour: Colour
    edge: Colour | None = None
    size: float = 1.0


def frontier_inlay(theme: Theme, needed: bool = True, growth: float = 1.0) -> Inlay:
    size = 0.86 * (0.5 + growth / 2)
    return (
        Inlay(theme.frontier, theme.frontier_edge, size)
        if needed
        else Inlay(theme.well, theme.quiet, size)
    )


def tinted_inlay(theme: Theme) -> Inlay:
    return Inlay(theme.tint, theme.path, 0.94)


@cached
def open_tile(side: int, ground: Colour, inlay: Inlay | None, label: str, ink: Colour) -> Surface:
    tile = Surface((side, side), 0, 32)
    tile.fill(ground)
    if inlay and inlay.edge:
        inner = side - 2 * round(side * (1 - inlay.size) / 2)
        radius = side * (0.17 if inlay.size < 0.9 else 0.03)
        put_centred(tile, rounded((inner, inner), radius, inlay.colour))
        put_centred(tile, rounded((inner, inner), radius, inlay.edge, max(1, side / 38)))
    elif inlay:
        inner = side - max(1, side // 34)
        tile.blit(rounded((inner, inner), side * 0.045, inlay.colour), ((side - inner) // 2,) * 2)
    return _labelled(tile, label, ink)


@cached
def barrier_tile(
    side: int, colour: Colour, hatch: Colour, label: str = "", ink: Colour | None = None
) -> Surface:
    tile = Surface((side, side), 0, 32)
    tile.fill(colour)
    stripes = min(4, max(2, side // 12))  # a whole number, so that neighbours' stripes join
    starts = [side * step / stripes for step in range(2 * stripes + 1)]
    lines = [[(start + 2, -2), (start - side - 2, side + 2)] for start in starts]
    tile.blit(drawn_large((side, side), hatch, (), lines, max(1.2, side / 48)), (0, 0))
    return _labelled(tile, label, ink or colour)


@cached
def barrier_hit_tile(side: int, theme: Theme) -> Surface:
    tile = barrier_tile(side, theme.barrier, theme.hatch).copy()
    size = round(side * (0.54 if side > 40 else 0.8))
    put_centred(tile, disc(size, theme.mistake))
    put_centred(tile, icon("cross", size, theme.on_accent, 3))
    return tile


def _labelled(tile: Surface, label: str, ink: Colour) -> Surface:
    side = tile.get_width()
    font = Font(Face.SEMIBOLD, round(max(side * 0.36, min(side * 0.62, 15))))
    font = shrunk_to_fit(label, font, round(side * 0.8))
    if label and font.size >= SMALLEST_NUMBER:
        put_centred(tile, rendered(label, font, ink))
    return tile


def label_of(scene: Scene, square: Square) -> str:
    numbers = scene.numbers
    shown = numbers is not None and 0 <= numbers.order[square] <= numbers.now
    return _label(scene, int(numbers.values[square]) if numbers and shown else None)


def _label(scene: Scene, value: int | None) -> str:
    if scene.shows_grid:
        return "0" if value is None else "1"
    return "" if value is None else "∞" if value < 0 else str(value)


def draw_tiles(canvas: Canvas, projection: Projection, scene: Scene, growth: float) -> None:
    """`growth` goes from 0 to 1 as the squares that this step added come in."""
    region, board, side = projection.visible, scene.board, int(projection.cell)
    rows, cols = np.mgrid[region]
    nothing = np.zeros(rows.shape, dtype=bool)
    shown, new, values = nothing, nothing, np.zeros(rows.shape, dtype=int)
    if numbers := scene.numbers:
        order = numbers.order[region]
        shown = (order >= 0) & (order <= numbers.now)
        new, values = order > numbers.now - numbers.new, numbers.values[region]
    if scene.only_tinted and scene.tinted is not None:
        shown = shown & scene.tinted[region]
    flags = (
        board.barriers[region],
        (rows + cols) % 2 == 1,
        shown,
        _as_grid(scene.frontier, region),
        shown & new & (growth < 1),
        nothing if scene.tinted is None else scene.tinted[region],
        nothing if scene.barriers_hit is None else scene.barriers_hit[region],
        _as_grid(np.array([board.source, board.destination]), region),
    )
    # Squares that look alike get one code, so each look is worked out once, not once a square.
    codes = np.where(shown, values, 0).astype(np.int64) << 8
    codes |= np.packbits(np.stack(flags), axis=0)[0]
    looks, look_of = np.unique(codes.ravel(), return_inverse=True)
    depth = typical_depth(board)
    sprites = [_sprite(canvas.theme, scene, side, code, growth, depth) for code in looks.tolist()]
    xs, ys = (
        (projection.left + cols * side).ravel().tolist(),
        (projection.top + rows * side).ravel().tolist(),
    )
    places = zip(look_of.tolist(), xs, ys, strict=True)
    canvas.surface.blits([(sprites[look], (x, y)) for look, x, y in places], False)


def _sprite(theme: Theme, scene: Scene, side: int, code: int, growth: float, depth: int) -> Surface:
    barrier, dark, shown, frontier, growing, tinted, barriers_hit, endpoint = BITS[code & 0xFF]
    value = code >> 8
    if barriers_hit:
        return barrier_hit_tile(side, theme)
    if barrier:
        label = "1" if scene.shows_grid else ""
        return barrier_tile(side, theme.barrier, theme.hatch, label, theme.light_square)
    ground, ink = theme.dark_square if dark else theme.light_square, theme.text
    inlay = None
    if frontier:
        inlay = frontier_inlay(theme, scene.frontier_needed, growth if growing else 1)
        ink = theme.on_frontier if scene.frontier_needed else theme.quiet
    elif tinted:
        inlay = tinted_inlay(theme)
    elif shown and value >= 0:
        inlay = Inlay(layer_colour(theme, value, depth))
        ground = theme.light_square
    else:
        ink = theme.quiet
    label = "" if endpoint else _label(scene, value if shown else None)
    if len(label) * SMALLEST_NUMBER * 0.55 > side * 0.8:  # it won't fit, so share a plain sprite
        label = ""
    return open_tile(side, ground, inlay, label, ink)


def _as_grid(squares: np.ndarray, region: Region) -> BoolGrid:
    grid = np.zeros([side.stop - side.start for side in region], dtype=bool)
    rows, cols = squares[region.holds(squares)].T
    grid[rows - region.rows.start, cols - region.cols.start] = True
    return grid
