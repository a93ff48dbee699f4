"""The board from afar: a colour for each block of squares. Its cost follows the viewport."""

import math
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from game.board import BoolGrid, IntArray
from game.state.scene import Region, Scene, typical_depth
from game.ui.board_view.camera import Lens
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import Theme, mix

# A pixel is looked up by what is on it and by how much of it is barrier.
OPEN, TINTED, FRONTIER, STRUCK, FIRST_SHADE = range(5)
SHADES = 60
COVERS = 16
CHEQUERED = 5  # pixels a square; any finer and the pattern would shimmer

Bytes = NDArray[np.uint8]


class Pool:
    """How many squares of each block are set. Plain sampling would lose a thin wall."""

    def __init__(self) -> None:
        self._grid: BoolGrid | None = None
        self._block = 0
        self._counts = np.zeros((0, 0), dtype=np.uint16)

    def counts(self, grid: BoolGrid, block: int) -> NDArray[np.uint16]:
        old = self._grid
        if old is None or old.shape != grid.shape or block != self._block:
            self._counts = _block_sums(grid, block)
        elif old is not grid and (changed := np.flatnonzero((old != grid).any(axis=1))).size:
            first, last = changed[0] // block, changed[-1] // block + 1  # a stroke spans few rows
            self._counts[first:last] = _block_sums(grid[first * block : last * block], block)
        self._grid, self._block = grid, block
        return self._counts


def _block_sums(grid: BoolGrid, block: int) -> NDArray[np.uint16]:
    sums: np.ndarray = grid.view(np.uint8)
    for _ in range(2):  # down the rows, then, transposed, along them
        total = sums[::block].astype(np.uint16, order="K")
        for offset in range(1, block):
            part = sums[offset::block]
            total[: len(part)] += part
        sums = total.T
    return sums


class ColourField:
    def __init__(self) -> None:
        self._barriers, self._tinted, self._struck = Pool(), Pool(), Pool()

    def draw(self, canvas: Canvas, lens: Lens, scene: Scene) -> None:
        block = min(math.ceil(canvas.scale / lens.cell), 255)
        blocks = Region(*(slice(s.start // block, -(-s.stop // block)) for s in lens.visible))
        counts = self._barriers.counts(scene.board.barriers, block)
        cover = _cover_levels(block, float(counts[::3, ::3].mean())).take(counts[blocks])
        shaded = scene.numbers and not scene.only_tinted
        kind = _shades(scene, blocks, block) if shaded else np.zeros(cover.shape, np.uint8)
        if scene.tinted is not None:
            kind[self._tinted.counts(scene.tinted, block)[blocks] > 0] = TINTED
        if scene.struck is not None:
            struck = self._struck.counts(scene.struck, block)[blocks] > 0
            kind[struck], cover[struck] = STRUCK, 0
        front = scene.frontier // block
        rows, cols = (front[blocks.holds(front)] - [side.start for side in blocks]).T
        kind[rows, cols], cover[rows, cols] = FRONTIER, 0
        if lens.cell >= CHEQUERED * canvas.scale:
            rows, cols = np.ogrid[blocks]
            cover |= ((rows + cols) % 2).astype(np.uint8)
        pixels = _palette(canvas.theme).take(kind.astype(np.uint16) * COVERS + cover)
        _stretch(canvas, lens, pixels, blocks, block)


def _shades(scene: Scene, blocks: Region, block: int) -> Bytes:
    assert scene.numbers
    numbers = scene.numbers

    def sampled(down: int, over: int) -> IntArray:
        rows, cols = (
            slice(side.start * block + shift, side.stop * block, block)
            for side, shift in zip(blocks, (down, over), strict=True)
        )
        values = numbers.values[rows, cols].copy()
        order = values if numbers.order is numbers.values else numbers.order[rows, cols]
        return values | -(order > numbers.now).view(np.int8)  # -1 has every bit set

    values = sampled(0, 0)
    if block > 1:
        # A sample that lands on a barrier would leave a hole in the wave, so take a few.
        for down, over in ((0, 1), (1, 0), (1, 1)):
            more = sampled(down, over)
            part = values[: more.shape[0], : more.shape[1]]
            np.maximum(part, more, out=part)
    cycle = _shade_cycle(typical_depth(scene.board))
    shades: Bytes = cycle.take(values - values // cycle.size * cycle.size) * (values >= 0)
    return shades


@lru_cache(maxsize=4)
def _shade_cycle(depth: int) -> Bytes:
    """The same there-and-back shading as `layer_colour`."""
    span = depth - 3
    share = 1 - np.abs(np.arange(2 * span) / span - 1)
    return np.array(FIRST_SHADE + share * (SHADES - 1), dtype=np.uint8)


def _cover_levels(block: int, usual_count: float) -> Bytes:
    """For each count, how dark to draw. On a sparse board a thin wall is darkened to show."""
    share = np.arange(block * block + 1) / block**2
    usual = usual_count / block**2
    boost = (block - 1) * max(0.0, 1 - 5 * usual)
    cover = np.minimum(0.55 * share + 1.1 * boost * np.maximum(share - usual, 0), 0.93)
    cover[-1] = 1
    return np.round(cover * (COVERS - 1)).astype(np.uint8)


@lru_cache(maxsize=2)
def _palette(theme: Theme) -> NDArray[np.uint32]:
    shades = [mix(theme.near, theme.far, 0.2 + 0.8 * n / SHADES) for n in range(SHADES)]
    kinds = [theme.light_square, theme.tint, theme.wavefront, theme.path, *shades]
    colours = [mix(kind, theme.barrier, n / (COVERS - 1)) for kind in kinds for n in range(COVERS)]
    return np.array([(*colour, 255) for colour in colours], np.uint8).view(np.uint32).ravel()


def _stretch(
    canvas: Canvas, lens: Lens, pixels: NDArray[np.uint32], blocks: Region, block: int
) -> None:
    size = pixels.shape[1], pixels.shape[0]
    image = pygame.Surface(size, 0, 32)
    image.blit(pygame.image.frombuffer(pixels.tobytes(), size, "RGBX"), (0, 0))
    (top, bottom), (left, right) = (
        (round(side.start * block * lens.cell), round(side.stop * block * lens.cell))
        for side in blocks
    )
    target = Rect(lens.left + left, lens.top + top, max(1, right - left), max(1, bottom - top))
    # Whole pixels look uneven on squares only a few pixels wide, so blend those.
    scale = pygame.transform.smoothscale if lens.cell < 2 * canvas.scale else pygame.transform.scale
    canvas.surface.blit(scale(image, target.size), target)
