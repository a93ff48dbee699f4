"""The board from afar: a colour for each block of squares. Its cost follows the viewport."""

import math
from collections import defaultdict
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.board import Board, BoolGrid, IntArray, differing_bands
from game.picture.placement import Placement
from game.picture.shades import SHADES, layers_in_cycle, shade_colour, shade_of
from game.picture.shapes import Area, Bitmap
from game.picture.style import Theme, mix
from game.runs.scene import Numbers, Region, Scene, typical_depth

FIRST_SHADE = 8
STRIPE_PITCH = 9  # The flag's wave has stripes this far apart, so it differs in more than colour.
COVERS = 16
CHEQUERED = 5  # With fewer pixels a square, the pattern would shimmer.
PATCH = 64  # A patch has this many blocks a side.


# A pixel is looked up by what is on it and by how much of it is barrier.
OPEN, TINTED, FRONTIER, FLAG_FRONTIER, UNNEEDED, BARRIER_HIT, OPENING, STRIPE = range(8)


Bytes = NDArray[np.uint8]


class ColourField:
    def __init__(self) -> None:
        self._counts: defaultdict[str, BlockCounts] = defaultdict(BlockCounts)
        self._board: Board | None = None
        self._samples: list[BlockSamples] = []  # They sample the values, and any separate order.

    def bitmap(self, theme: Theme, placement: Placement, scene: Scene) -> Bitmap:
        block = min(math.ceil(placement.scale / placement.cell), 255)
        blocks, numbers = placement.visible.in_blocks(block), scene.numbers
        rows, cols = np.ogrid[blocks]

        def any_of(name: str, grid: BoolGrid) -> BoolGrid:
            return self._counts[name].counts(grid, block)[blocks] > 0

        counts = self._counts["barriers"].counts(scene.board.barriers, block)
        cover = _cover_levels(block, float(counts[::3, ::3].mean())).take(counts[blocks])
        kind = np.zeros(cover.shape, np.uint8)
        if numbers and not scene.only_tinted:
            if not self._samples or self._samples[0].block != block:
                self._samples = [BlockSamples(numbers.values, block)]
                if numbers.order is not numbers.values:
                    self._samples.append(BlockSamples(numbers.order, block))
            kind = self._shades(numbers, typical_depth(scene.board), blocks)
            if numbers.from_flag is not None:
                flag_wave = any_of("from flag", numbers.from_flag) & (kind != OPEN)
                pitch = max(3, round(STRIPE_PITCH * placement.scale / (block * placement.cell)))
                kind[flag_wave] += SHADES
                kind[flag_wave & ((rows + cols) % pitch < pitch / 3)] = STRIPE
        if scene.tinted is not None:
            kind[any_of("tinted", scene.tinted)] = TINTED
        if scene.barriers_hit is not None:
            hit = any_of("hit", scene.barriers_hit)
            hit &= cover >= COVERS // 2  # Scattered barriers would hide all else.
            kind[hit], cover[hit] = BARRIER_HIT, 0
        if scene.openings is not None:
            openings = any_of("openings", scene.openings)
            kind[openings], cover[openings] = OPENING, 0
        for front, look in zip(two_frontiers(scene), (FRONTIER, FLAG_FRONTIER), strict=True):
            front = front // block
            places = tuple((front[blocks.holds(front)] - [side.start for side in blocks]).T)
            kind[places], cover[places] = look if scene.frontier_needed else UNNEEDED, 0
        if placement.cell >= CHEQUERED * placement.scale and not scene.board.moves.has_walls:
            cover |= ((rows + cols) % 2).astype(np.uint8)
        pixels = _palette(theme).take(kind.astype(np.uint16) * COVERS + cover)
        # Whole pixels look uneven on squares only a few pixels wide, so blend those.
        smooth = placement.cell < 2 * placement.scale
        return Bitmap(_area_of(placement, blocks, block), pixels, smooth)

    def _shades(self, numbers: Numbers, depth: int, blocks: Region) -> Bytes:
        values, *order = (samples.of(blocks) for samples in self._samples)
        deepest = int(values.view(np.int32).max()) if order else numbers.now
        kind_of_value = np.resize(_shade_cycle(depth), deepest + 2)
        kind_of_value[-1] = OPEN  # Every value past the end is clipped to this.
        shades = kind_of_value.take(values, mode="clip")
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


def two_frontiers(scene: Scene) -> tuple[IntArray, IntArray]:
    """Return the waiting squares of the source's search, and those of the flag's."""
    if scene.numbers is None or scene.numbers.from_flag is None:
        return scene.frontier, scene.frontier[:0]
    from_flag = scene.numbers.from_flag[tuple(scene.frontier.T)]
    return scene.frontier[~from_flag], scene.frontier[from_flag]


@lru_cache(maxsize=4)
def _shade_cycle(depth: int) -> Bytes:
    """Return the kind of each layer, up to where the shades start again."""
    layers = range(layers_in_cycle(depth))
    return np.array([FIRST_SHADE + shade_of(layer, depth) for layer in layers], dtype=np.uint8)


def _cover_levels(block: int, usual_count: float) -> Bytes:
    """Return how dark to draw each count. On a sparse board a thin wall is darkened to show."""
    share = np.arange(block * block + 1) / block**2
    usual = usual_count / block**2
    boost = (block - 1) * max(0.0, 1 - 5 * usual)
    cover = np.minimum(0.55 * share + 1.1 * boost * np.maximum(share - usual, 0), 0.93)
    cover[-1] = 1
    return np.round(cover * (COVERS - 1)).astype(np.uint8)


@lru_cache(maxsize=2)
def _palette(theme: Theme) -> NDArray[np.uint32]:
    kinds = [
        *(theme.light_square, theme.tint, theme.wavefront, theme.flag_wavefront),
        mix(theme.well, theme.quiet, 0.35),
        *(mix(theme.barrier, theme.mistake, 0.5), theme.frontier, theme.light_square),
        *(shade_colour(theme, shade) for shade in range(SHADES)),
        *(shade_colour(theme, shade, from_flag=True) for shade in range(SHADES)),
    ]
    colours = [mix(kind, theme.barrier, n / (COVERS - 1)) for kind in kinds for n in range(COVERS)]
    return np.array([(*colour, 255) for colour in colours], np.uint8).view(np.uint32).ravel()


def _area_of(placement: Placement, blocks: Region, block: int) -> Area:
    (top, bottom), (left, right) = (
        (round(side.start * block * placement.cell), round(side.stop * block * placement.cell))
        for side in blocks
    )
    size = max(1, right - left), max(1, bottom - top)
    return placement.thickened(Area(placement.left + left, placement.top + top, *size))


class BlockCounts:
    """It counts the set squares of each block. Plain sampling would lose a thin wall."""

    def __init__(self) -> None:
        self._grid: BoolGrid | None = None
        self._block = 0
        self._counts = np.zeros((0, 0), dtype=np.uint16)

    def counts(self, grid: BoolGrid, block: int) -> NDArray[np.uint16]:
        old = self._grid
        if old is None or old.shape != grid.shape or block != self._block:
            self._counts = _block_sums(grid, block)
        else:  # A stroke changes few rows.
            for band in differing_bands(old, grid, rows=block * (1 + 64 // block)):
                self._counts[band.start // block : band.stop // block] = _block_sums(
                    grid[band], block
                )
        self._grid, self._block = grid, block
        return self._counts


def _block_sums(grid: BoolGrid, block: int) -> NDArray[np.uint16]:
    sums: np.ndarray = grid.view(np.uint8)
    for _ in range(2):  # It sums the rows, and then, transposed, the columns.
        total = sums[::block].astype(np.uint16, order="K")
        for offset in range(1, block):
            part = sums[offset::block]
            total[: len(part)] += part
        sums = total.T
    return sums


class BlockSamples:
    """It keeps the least of a few numbers from each block, since one might land on a barrier.

    Read as unsigned, an unreached square's -1 is larger than any other number. Patches are
    sampled as they first come into view, so the cost follows the viewport and not the board.
    """

    def __init__(self, grid: IntArray, block: int) -> None:
        self.grid, self.block = grid, block
        shape = [-(-side // block) for side in grid.shape]
        self._unsigned = grid.astype(np.int32, copy=False).view(np.uint32)
        self._least = np.empty(shape, dtype=np.uint32) if block > 1 else self._unsigned
        self._sampled = np.full([-(-side // PATCH) for side in shape], block == 1)

    def of(self, blocks: Region) -> NDArray[np.uint32]:
        patches = blocks.in_blocks(PATCH)
        for patch in patches.where(~self._sampled):
            self._sample(*(place * PATCH for place in patch))
        self._sampled[patches] = True
        return self._least[blocks]

    def _sample(self, top: int, left: int) -> None:
        block, least = self.block, self._least[top : top + PATCH, left : left + PATCH]
        squares = self._unsigned[top * block :, left * block :][: PATCH * block, : PATCH * block]
        least[:] = squares[::block, ::block]
        for down, over in ((0, 1), (1, 0), (1, 1)):
            more = squares[down::block, over::block]
            part = least[: more.shape[0], : more.shape[1]]
            np.minimum(part, more, out=part)
