"""The board from afar: a colour for each block of squares. Its cost follows the viewport."""

import math
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.board import Board, BoolGrid, IntArray, differing_bands
from game.picture.placement import Placement
from game.picture.shades import SHADES, first_layers_of_shades, shade_colour
from game.picture.shapes import Area, Bitmap
from game.picture.style import Theme, mix
from game.runs.scene import Numbers, Region, Scene, typical_depth

STRIPE_PITCH = 9  # the flag's wave is striped, so that it differs in more than colour
SMALLEST_CHEQUERED = 5  # with fewer pixels a square, the pattern would shimmer
BLOCKS_A_PATCH = 64  # along each side

# A block's colour is looked up by its kind, which says what is on it, and by its cover, which
# says how much of it is barrier. After these kinds come the layers' shades, then those of a search
# from the destination, and then all of them again with mud.
OPEN, TINTED, FRONTIER, UNNEEDED, BARRIER_HIT, OPENING, STRIPE = range(7)
FIRST_SHADE = 7
KINDS = FIRST_SHADE + 2 * SHADES
COVERS = 16
MUD_UNDER_A_LAYER = 0.62  # how much of a visited block's colour is that of its mud

Bytes = NDArray[np.uint8]


class _View(NamedTuple):
    """The blocks that are in sight."""

    block: int  # squares along a block's side
    blocks: Region

    def diagonals(self) -> IntArray:
        """Return row + col for each block."""
        rows, cols = (np.arange(side.start, side.stop, dtype=np.int32) for side in self.blocks)
        return np.add.outer(rows, cols)


class ColourField:
    """Makes a board's bitmap, and keeps what the next frame can use again."""

    def __init__(self) -> None:
        self._counts: defaultdict[str, BlockCounts] = defaultdict(BlockCounts)
        self._board: Board | None = None
        self._samples: list[BlockSamples] = []  # of the values, and of any separate order

    def bitmap(self, theme: Theme, placement: Placement, scene: Scene) -> Bitmap:
        block = min(math.ceil(placement.scale / placement.cell), 255)
        view = _View(block, placement.visible.in_blocks(block))
        counts = self._counts["barriers"].counts(scene.board.barriers, block)
        cover = _cover_levels(block, float(counts[::3, ::3].mean())).take(counts[view.blocks])
        if scene.numbers and not scene.only_tinted:
            kind = self._shades(view, scene.numbers, typical_depth(scene.board))
            self._set_flag_wave_apart(kind, view, scene.numbers, placement)
        else:
            kind = np.full(cover.shape, OPEN, np.uint8)
        self._add_findings(kind, cover, view, scene)
        is_large = placement.cell >= SMALLEST_CHEQUERED * placement.scale
        if is_large and not scene.board.moves.has_walls:
            cover |= (view.diagonals() & 1).astype(np.uint8)  # every other square is a bit darker
        _add_frontier(kind, cover, view, scene)
        kinds_with_mud = kind.astype(np.uint16)
        if scene.board.mud is not None:
            mud_counts = self._counts["mud"].counts(scene.board.mud, block)[view.blocks]
            is_mostly_mud = mud_counts > block * block // 2
            kinds_with_mud += is_mostly_mud * np.uint16(KINDS)
        pixels = _palette(theme).take(kinds_with_mud * COVERS + cover)
        # Whole pixels look uneven on squares only a few pixels wide, so blend those.
        smooth = placement.cell < min(2 * placement.scale, 3)
        return Bitmap(_area_of(placement, view), pixels, smooth)

    def _holding_any(self, view: _View, name: str, grid: BoolGrid) -> BoolGrid:
        return self._counts[name].counts(grid, view.block)[view.blocks] > 0

    def _shades(self, view: _View, numbers: Numbers, depth: int) -> Bytes:
        has_own_order = numbers.order is not numbers.values
        if not self._samples or self._samples[0].block != view.block:
            self._samples = [BlockSamples(numbers.values, view.block)]
            if has_own_order:
                self._samples.append(BlockSamples(numbers.order, view.block))
        values, *orders = (samples.of(view.blocks) for samples in self._samples)
        deepest = int(values.view(np.int32).max()) if orders else numbers.now
        kind_of_value = _kinds_of_layers(deepest, depth)
        kind = kind_of_value.take(values, mode="clip")
        if orders:
            np.putmask(kind, orders[0] > numbers.now, OPEN)
        return kind

    def _set_flag_wave_apart(
        self, kind: Bytes, view: _View, numbers: Numbers, placement: Placement
    ) -> None:
        if numbers.from_flag is None:
            return
        wave = self._holding_any(view, "from flag", numbers.from_flag) & (kind != OPEN)
        pitch = max(3, round(STRIPE_PITCH * placement.scale / (view.block * placement.cell)))
        kind[wave] += SHADES
        kind[wave & (view.diagonals() % pitch < pitch / 3)] = STRIPE

    def _add_findings(self, kind: Bytes, cover: Bytes, view: _View, scene: Scene) -> None:
        """Mark the squares and the barriers that explain an answer."""
        if scene.tinted is not None:
            kind[self._holding_any(view, "tinted", scene.tinted)] = TINTED
        if scene.barriers_hit is not None:
            hit = self._holding_any(view, "hit", scene.barriers_hit)
            hit &= cover >= COVERS // 2  # scattered barriers would hide all else
            kind[hit] = BARRIER_HIT
            cover[hit] = 0
        if scene.openings is not None:
            openings = self._holding_any(view, "openings", scene.openings)
            kind[openings] = OPENING
            cover[openings] = 0

    def follow(self, scene: Scene) -> None:
        """Let go of another board's numbers, which can be large, and may since have grown."""
        values = scene.numbers.values if scene.numbers else None
        sampled = self._samples[0].grid if self._samples else None
        if self._board is not scene.board or sampled is not values:
            self._samples = []
        self._board = scene.board


def _add_frontier(kind: Bytes, cover: Bytes, view: _View, scene: Scene) -> None:
    corner = view.blocks.rows.start, view.blocks.cols.start
    blocks = scene.frontier // view.block
    rows, cols = (blocks[view.blocks.holds(blocks)] - corner).T
    kind[rows, cols] = FRONTIER if scene.frontier_needed else UNNEEDED
    cover[rows, cols] = 0


def _kinds_of_layers(deepest: int, typical_depth: int) -> Bytes:
    """Return the kind of each layer up to `deepest`, and then OPEN for every value beyond."""
    first_layers = np.minimum(first_layers_of_shades(typical_depth), deepest + 1)
    layers_with_shade = np.diff(first_layers, append=deepest + 1)
    kinds = np.arange(FIRST_SHADE, FIRST_SHADE + SHADES, dtype=np.uint8)
    return np.append(kinds.repeat(layers_with_shade), np.uint8(OPEN))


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
    """Return a pixel for each kind at each cover."""
    kinds = [
        theme.light_square,  # OPEN
        theme.tint,  # TINTED
        theme.frontier,  # FRONTIER
        mix(theme.well, theme.quiet, 0.35),  # UNNEEDED
        mix(theme.barrier, theme.mistake, 0.5),  # BARRIER_HIT
        theme.frontier,  # OPENING
        theme.light_square,  # STRIPE
        *(shade_colour(theme, shade) for shade in range(SHADES)),
        *(shade_colour(theme, shade, from_flag=True) for shade in range(SHADES)),
    ]
    with_mud = [mix(colour, theme.mud, MUD_UNDER_A_LAYER) for colour in kinds]
    with_mud[OPEN] = theme.mud
    with_mud[FRONTIER] = theme.frontier
    clear = np.array([(*colour, 255) for colour in kinds + with_mud])[:, None]
    shares = (np.arange(COVERS) / (COVERS - 1))[:, None]
    mixed = clear + (np.array((*theme.barrier, 255)) - clear) * shares
    pixels: NDArray[np.uint32] = mixed.round().astype(np.uint8).view(np.uint32).ravel()
    return pixels


def _area_of(placement: Placement, view: _View) -> Area:
    def pixels(blocks: int) -> int:
        return round(blocks * view.block * placement.cell)

    rows, cols = view.blocks
    left = pixels(cols.start)
    top = pixels(rows.start)
    width = max(1, pixels(cols.stop) - left)
    height = max(1, pixels(rows.stop) - top)
    return placement.thickened(Area(placement.left + left, placement.top + top, width, height))


class BlockCounts:
    """Counts the set squares of each block. Plain sampling would lose a thin wall."""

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
                rows_of_blocks = slice(band.start // block, band.stop // block)
                self._counts[rows_of_blocks] = _block_sums(grid[band], block)
        self._grid = grid
        self._block = block
        return self._counts


def _block_sums(grid: BoolGrid, block: int) -> NDArray[np.uint16]:
    sums: np.ndarray = grid.view(np.uint8)
    for _ in range(2):  # the rows, and then, transposed, the columns
        total = sums[::block].astype(np.uint16, order="K")
        for offset in range(1, block):
            part = sums[offset::block]
            total[: len(part)] += part
        sums = total.T
    return sums


class BlockSamples:
    """Keeps the least of a few numbers from each block, since one might land on a barrier.

    Read as unsigned, an unreached square's -1 is larger than any other number. Patches are
    sampled as they first come into view, so the cost follows the viewport and not the board.
    """

    def __init__(self, grid: IntArray, block: int) -> None:
        self.grid = grid
        self.block = block
        self._unsigned = grid.astype(np.int32, copy=False).view(np.uint32)
        blocks_shape = [math.ceil(side / block) for side in grid.shape]
        patches_shape = [math.ceil(side / BLOCKS_A_PATCH) for side in blocks_shape]
        if block == 1:  # there is nothing to sample
            self._least = self._unsigned
            self._sampled = np.ones(patches_shape, dtype=bool)
        else:
            self._least = np.empty(blocks_shape, dtype=np.uint32)
            self._sampled = np.zeros(patches_shape, dtype=bool)

    def of(self, blocks: Region) -> NDArray[np.uint32]:
        patches = blocks.in_blocks(BLOCKS_A_PATCH)
        for row, col in patches.where(~self._sampled):
            self._sample(row * BLOCKS_A_PATCH, col * BLOCKS_A_PATCH)
        self._sampled[patches] = True
        return self._least[blocks]

    def _sample(self, top: int, left: int) -> None:
        """Fill in the patch that starts at this block, from four squares of each block."""
        block = self.block
        least = self._least[top : top + BLOCKS_A_PATCH, left : left + BLOCKS_A_PATCH]
        side = BLOCKS_A_PATCH * block
        squares = self._unsigned[top * block :, left * block :][:side, :side]
        least[:] = squares[::block, ::block]
        for down, over in ((0, 1), (1, 0), (1, 1)):
            more = squares[down::block, over::block]
            part = least[: more.shape[0], : more.shape[1]]
            np.minimum(part, more, out=part)
