"""The board from afar: a colour for each block of squares. Its cost follows the viewport."""

import math
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from game.board import BoolGrid, IntArray, differing_bands
from game.state.scene import Numbers, Region, Scene, typical_depth
from game.ui.board_view.camera import Lens
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import SHADES, Theme, mix

# A pixel is looked up by what is on it and by how much of it is barrier.
OPEN, TINTED, FRONTIER, STRUCK, FIRST_SHADE = range(5)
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
        else:  # a stroke changes few rows
            for band in differing_bands(old, grid, rows=block * (1 + 64 // block)):
                self._counts[band.start // block : band.stop // block] = _block_sums(
                    grid[band], block
                )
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
        kind = np.zeros(cover.shape, np.uint8)
        if scene.numbers and not scene.only_tinted:
            kind = _shades(scene.numbers, typical_depth(scene.board), blocks, block)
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


def _shades(numbers: Numbers, depth: int, blocks: Region, block: int) -> Bytes:
    values = _least(numbers.values, blocks, block)
    by_layer = numbers.order is numbers.values
    deepest = numbers.now if by_layer else int(values.view(np.int32).max())
    shade_of = np.resize(_shade_cycle(depth), deepest + 2)
    shade_of[-1] = OPEN  # which every value past the end is clipped to
    shades = shade_of.take(values, mode="clip")
    if not by_layer:
        shades *= _least(numbers.order, blocks, block) <= numbers.now
    return shades


def _least(grid: IntArray, blocks: Region, block: int) -> NDArray[np.uint32]:
    """The least of a few samples from each block, since one might land on a barrier.

    Read as unsigned, an unreached square's -1 is larger than any other number.
    """

    def sample(down: int, over: int) -> NDArray[np.uint32]:
        rows, cols = (
            slice(side.start * block + shift, side.stop * block, block)
            for side, shift in zip(blocks, (down, over), strict=True)
        )
        return grid[rows, cols].view(np.uint32)

    least = sample(0, 0).copy()
    for down, over in ((0, 1), (1, 0), (1, 1)) if block > 1 else ():
        more = sample(down, over)
        part = least[: more.shape[0], : more.shape[1]]
        np.minimum(part, more, out=part)
    return least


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
    image = pygame.image.frombuffer(np.ascontiguousarray(pixels).data, size, "RGBX")
    (top, bottom), (left, right) = (
        (round(side.start * block * lens.cell), round(side.stop * block * lens.cell))
        for side in blocks
    )
    target = Rect(lens.left + left, lens.top + top, max(1, right - left), max(1, bottom - top))
    # Whole pixels look uneven on squares only a few pixels wide, so blend those.
    scale = pygame.transform.smoothscale if lens.cell < 2 * canvas.scale else pygame.transform.scale
    canvas.surface.blit(scale(image, target.size), target)
