"""The board from afar: a colour for each block of squares. Its cost follows the viewport."""

import math
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect

from game.board import Board
from game.picture.theme import SHADES, Theme, mix
from game.state.scene import Numbers, Region, Scene, typical_depth
from game.ui.board_view.blocks import BlockCounts, BlockSamples
from game.ui.board_view.camera import Projection
from game.ui.drawing.canvas import Canvas

# A pixel is looked up by what is on it and by how much of it is barrier.
OPEN, TINTED, FRONTIER, BARRIER_HIT, FIRST_SHADE = range(5)
COVERS = 16
CHEQUERED = 5  # pixels a square; any finer and the pattern would shimmer

Bytes = NDArray[np.uint8]


class ColourField:
    def __init__(self) -> None:
        self._barriers, self._tinted, self._barriers_hit = (
            BlockCounts(),
            BlockCounts(),
            BlockCounts(),
        )
        self._board: Board | None = None
        self._samples: list[BlockSamples] = []  # of the values, and of their order if that differs

    def draw(self, canvas: Canvas, projection: Projection, scene: Scene) -> None:
        block = min(math.ceil(canvas.scale / projection.cell), 255)
        blocks = projection.visible.in_blocks(block)
        counts = self._barriers.counts(scene.board.barriers, block)
        cover = _cover_levels(block, float(counts[::3, ::3].mean())).take(counts[blocks])
        kind = np.zeros(cover.shape, np.uint8)
        if (numbers := scene.numbers) and not scene.only_tinted:
            if not self._samples or self._samples[0].block != block:
                self._samples = [BlockSamples(numbers.values, block)]
                if numbers.order is not numbers.values:
                    self._samples.append(BlockSamples(numbers.order, block))
            kind = self._shades(numbers, typical_depth(scene.board), blocks)
        if scene.tinted is not None:
            kind[self._tinted.counts(scene.tinted, block)[blocks] > 0] = TINTED
        if scene.barriers_hit is not None:
            barriers_hit = self._barriers_hit.counts(scene.barriers_hit, block)[blocks] > 0
            barriers_hit &= cover >= COVERS // 2  # or scattered barriers would hide all else
            kind[barriers_hit], cover[barriers_hit] = BARRIER_HIT, 0
        front = scene.frontier // block
        rows, cols = (front[blocks.holds(front)] - [side.start for side in blocks]).T
        kind[rows, cols], cover[rows, cols] = FRONTIER, 0
        if projection.cell >= CHEQUERED * canvas.scale:
            rows, cols = np.ogrid[blocks]
            cover |= ((rows + cols) % 2).astype(np.uint8)
        pixels = _palette(canvas.theme).take(kind.astype(np.uint16) * COVERS + cover)
        _stretch(canvas, projection, pixels, blocks, block)

    def _shades(self, numbers: Numbers, depth: int, blocks: Region) -> Bytes:
        values, *order = (samples.of(blocks) for samples in self._samples)
        deepest = int(values.view(np.int32).max()) if order else numbers.now
        shade_of = np.resize(_shade_cycle(depth), deepest + 2)
        shade_of[-1] = OPEN  # which every value past the end is clipped to
        shades = shade_of.take(values, mode="clip")
        if order:
            shades *= order[0] <= numbers.now
        return shades

    def follow(self, scene: Scene) -> None:
        """Let go of another board's numbers, which can be large, and may since have grown."""
        values = scene.numbers.values if scene.numbers else None
        sampled = self._samples[0].grid if self._samples else None
        if self._board is not scene.board or sampled is not values:
            self._samples = []
        self._board = scene.board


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
    kinds = [theme.light_square, theme.tint, theme.wavefront, theme.mistake, *shades]
    colours = [mix(kind, theme.barrier, n / (COVERS - 1)) for kind in kinds for n in range(COVERS)]
    return np.array([(*colour, 255) for colour in colours], np.uint8).view(np.uint32).ravel()


def _stretch(
    canvas: Canvas, projection: Projection, pixels: NDArray[np.uint32], blocks: Region, block: int
) -> None:
    size = pixels.shape[1], pixels.shape[0]
    image = pygame.image.frombuffer(np.ascontiguousarray(pixels).data, size, "RGBX")
    (top, bottom), (left, right) = (
        (round(side.start * block * projection.cell), round(side.stop * block * projection.cell))
        for side in blocks
    )
    target = Rect(
        projection.left + left, projection.top + top, max(1, right - left), max(1, bottom - top)
    )
    target = projection.thickened(target)
    # Whole pixels look uneven on squares only a few pixels wide, so blend those.
    scale = (
        pygame.transform.smoothscale
        if projection.cell < 2 * canvas.scale
        else pygame.transform.scale
    )
    canvas.surface.blit(scale(image, target.size), target)
