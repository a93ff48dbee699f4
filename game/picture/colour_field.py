"""Draws a board whose squares are too small for details, as a bitmap.

Each pixel stands for a block of one or more squares. Its colour is looked up by the block's kind,
which says what the search has done there, and by its cover, which says how much of it is barrier.
The time taken depends on the size of the view, and not on the size of the board.
"""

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

STRIPE_PITCH = 9  # A search from the destination is striped, so it differs in more than colour.
SMALLEST_CHEQUERED = 5  # with fewer pixels a square, the pattern would shimmer
LARGEST_BLOCK = 255  # so that a count of a block's squares fits in 16 bits
PATCH_SIDE = 64  # in blocks

# The kinds of block. After these come the layers' shades, then the shades of a search from the
# destination, and then all of them again with mud.
OPEN, TINTED, FRONTIER, UNNEEDED, BARRIER_HIT, OPENING, STRIPE = range(7)
FIRST_SHADE = 7
KINDS = FIRST_SHADE + 2 * SHADES
COVER_LEVELS = 16
SHARE_WEIGHT = 0.55  # how much a block is darkened by its share of barriers,
EXCESS_WEIGHT = 1.1  # and by having more of them than usual
DARKEST_PARTLY_OPEN = 0.93
DARK_MUD = (96, 60, 28)  # Visited mud is halfway between this and its layer's colour.

Bytes = NDArray[np.uint8]


class _VisibleBlocks(NamedTuple):
    """The blocks that are in sight."""

    block_side: int  # in squares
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
        self._layer_samples: BlockSamples | None = None
        self._order_samples: BlockSamples | None = None  # None if the values give the order too

    def bitmap(self, theme: Theme, placement: Placement, scene: Scene) -> Bitmap:
        """Return the visible part of the board, with one pixel for each block."""
        squares_per_pixel = placement.display_scale / placement.square_px
        block_side = min(math.ceil(squares_per_pixel), LARGEST_BLOCK)
        view = _VisibleBlocks(block_side, placement.visible_region.in_blocks(block_side))
        cover = self._cover(view, scene.board)
        if scene.numbers and not scene.shows_only_tinted:
            kind = self._layer_kinds(view, scene.numbers, typical_depth(scene.board))
            self._stripe_backward_search(kind, view, scene.numbers, placement)
        else:  # No layers are shown.
            kind = np.full(cover.shape, OPEN, np.uint8)
        self._add_findings(kind, cover, view, scene)
        _add_chequering(cover, view, scene.board, placement)
        _add_frontier(kind, cover, view, scene)
        palette_index = self._with_mud(kind, view, scene.board) * COVER_LEVELS + cover
        # Squares that are only a few pixels wide look uneven unless they are smoothed.
        smooth = placement.square_px < min(2 * placement.display_scale, 3)
        return Bitmap(_area_of(placement, view), _palette(theme).take(palette_index), smooth)

    def _cover(self, view: _VisibleBlocks, board: Board) -> Bytes:
        counts = self._counts["barriers"].counts(board.barriers, view.block_side)
        usual_count = float(counts[::3, ::3].mean())  # a sample is enough
        return _cover_levels(view.block_side, usual_count).take(counts[view.blocks])

    def _with_mud(self, kind: Bytes, view: _VisibleBlocks, board: Board) -> NDArray[np.uint16]:
        """Return the kinds, where a block of mostly mud has its kind's muddy version."""
        kinds = kind.astype(np.uint16)
        if board.mud is not None:
            mud_counts = self._counts["mud"].counts(board.mud, view.block_side)[view.blocks]
            kinds += (mud_counts > view.block_side**2 // 2) * np.uint16(KINDS)
        return kinds

    def _blocks_with_any(self, view: _VisibleBlocks, name: str, grid: BoolGrid) -> BoolGrid:
        return self._counts[name].counts(grid, view.block_side)[view.blocks] > 0

    def _layer_kinds(self, view: _VisibleBlocks, numbers: Numbers, depth: int) -> Bytes:
        """Return each block's kind: the shade of its layer, or OPEN if it isn't visited yet.

        `depth` is the number of layers that the shades are spread over. `numbers.values` has each
        square's layer, and a square is visited once its `numbers.numbered_at` is at most
        `numbers.now`.
        """
        if self._layer_samples is None or self._layer_samples.block_side != view.block_side:
            self._layer_samples = BlockSamples(numbers.values, view.block_side)
            self._order_samples = None
            if numbers.numbered_at is not numbers.values:
                self._order_samples = BlockSamples(numbers.numbered_at, view.block_side)
        layers = self._layer_samples.of(view.blocks)

        # Each table of kinds ends with OPEN, and mode="clip" gives that to every later layer.
        if self._order_samples is None:  # The search goes by layer, so `now` is a layer.
            return _kinds_of_layers(numbers.now, depth).take(layers, mode="clip")
        deepest = int(layers.view(np.int32).max())  # as signed numbers, so that unvisited is -1
        kind = _kinds_of_layers(deepest, depth).take(layers, mode="clip")
        is_visited_later = self._order_samples.of(view.blocks) > numbers.now
        np.putmask(kind, is_visited_later, OPEN)
        return kind

    def _stripe_backward_search(
        self, kind: Bytes, view: _VisibleBlocks, numbers: Numbers, placement: Placement
    ) -> None:
        """Give the blocks visited from the destination their own shades, and diagonal stripes."""
        if numbers.from_destination is None:
            return
        is_backward = self._blocks_with_any(view, "from flag", numbers.from_destination)
        is_backward &= kind != OPEN
        pitch = max(
            3,
            round(STRIPE_PITCH * placement.display_scale / (view.block_side * placement.square_px)),
        )
        kind[is_backward] += SHADES
        kind[is_backward & (view.diagonals() % pitch < pitch / 3)] = STRIPE

    def _add_findings(self, kind: Bytes, cover: Bytes, view: _VisibleBlocks, scene: Scene) -> None:
        """Colour the blocks that explain an answer, by changing `kind` and `cover`.

        These hold highlighted (tinted) squares, barriers that stopped a move (hit), or barriers
        whose removal would open a path (openings). A cover of 0 lets the kind's colour show fully.
        """
        if scene.tinted is not None:
            kind[self._blocks_with_any(view, "tinted", scene.tinted)] = TINTED
        if scene.barriers_hit is not None:
            hit = self._blocks_with_any(view, "hit", scene.barriers_hit)
            # Only blocks of mostly barriers count, or scattered ones would colour the whole board.
            hit &= cover >= COVER_LEVELS // 2
            kind[hit] = BARRIER_HIT
            cover[hit] = 0
        if scene.openings is not None:
            openings = self._blocks_with_any(view, "openings", scene.openings)
            kind[openings] = OPENING
            cover[openings] = 0

    def drop_outdated_samples(self, scene: Scene) -> None:
        """Drop the samples when the board or its numbers change. They may use a lot of memory."""
        values = scene.numbers.values if scene.numbers else None
        sampled = self._layer_samples.grid if self._layer_samples else None
        if self._board is not scene.board or sampled is not values:
            self._layer_samples = None
            self._order_samples = None
        self._board = scene.board


def _add_chequering(cover: Bytes, view: _VisibleBlocks, board: Board, placement: Placement) -> None:
    """Darken every other square a little, unless the squares are tiny or the board is a maze."""
    if (
        placement.square_px >= SMALLEST_CHEQUERED * placement.display_scale
        and not board.moves.has_walls
    ):
        cover |= (view.diagonals() & 1).astype(np.uint8)


def _add_frontier(kind: Bytes, cover: Bytes, view: _VisibleBlocks, scene: Scene) -> None:
    """Mark each block that holds a square of the queue, by changing `kind` and `cover`."""
    corner = view.blocks.rows.start, view.blocks.cols.start
    blocks = scene.frontier // view.block_side
    rows, cols = (blocks[view.blocks.holds(blocks)] - corner).T
    kind[rows, cols] = FRONTIER if scene.is_frontier_needed else UNNEEDED
    cover[rows, cols] = 0


def _kinds_of_layers(deepest: int, typical_depth: int) -> Bytes:
    """Return the kind of each layer up to `deepest`, and then OPEN for every value beyond."""
    first_layers = np.minimum(first_layers_of_shades(typical_depth), deepest + 1)
    layers_with_shade = np.diff(first_layers, append=deepest + 1)
    kinds = np.arange(FIRST_SHADE, FIRST_SHADE + SHADES, dtype=np.uint8)
    return np.append(kinds.repeat(layers_with_shade), np.uint8(OPEN))


def _cover_levels(block_side: int, usual_count: float) -> Bytes:
    """Return a table from the number of barriers in a block to the block's cover level.

    A thin line of barriers fills little of a block, and would be hard to see. So on a board with
    few barriers, a block that has more than the `usual_count` is made darker still.
    """
    squares = block_side**2
    share = np.arange(squares + 1) / squares  # the share of barriers, for each possible count
    usual_share = usual_count / squares
    sparseness = max(0.0, 1 - 5 * usual_share)  # 1 with no barriers, and 0 from a fifth up
    boost = (block_side - 1) * sparseness  # The larger the block, the less of it a line fills.
    excess = np.maximum(share - usual_share, 0)
    darkness = SHARE_WEIGHT * share + EXCESS_WEIGHT * boost * excess
    darkness = np.minimum(darkness, DARKEST_PARTLY_OPEN)
    darkness[-1] = 1  # Only a block that is all barriers gets their full colour.
    return np.round(darkness * (COVER_LEVELS - 1)).astype(np.uint8)


@lru_cache(maxsize=2)
def _palette(theme: Theme) -> NDArray[np.uint32]:
    """Return the pixel for every kind and cover, at the index kind * COVER_LEVELS + cover."""
    kinds = [
        theme.light_square,  # OPEN
        theme.tint,  # TINTED
        theme.frontier,  # FRONTIER
        mix(theme.sunken, theme.quiet, 0.35),  # UNNEEDED
        mix(theme.barrier, theme.mistake, 0.5),  # BARRIER_HIT
        theme.frontier,  # OPENING
        theme.light_square,  # STRIPE
        *(shade_colour(theme, shade) for shade in range(SHADES)),
        *(shade_colour(theme, shade, from_destination=True) for shade in range(SHADES)),
    ]
    with_mud = [mix(colour, DARK_MUD, 0.5) for colour in kinds]
    with_mud[OPEN] = theme.mud
    with_mud[FRONTIER] = theme.frontier  # The queue must stand out, even on mud.

    # Blend each colour towards that of a barrier, once for each cover level.
    shares = [level / (COVER_LEVELS - 1) for level in range(COVER_LEVELS)]
    barrier = np.array((*theme.barrier, 255))
    colours = np.array([(*colour, 255) for colour in kinds + with_mud])
    blends = [colours + (barrier - colours) * share for share in shares]
    rgba = np.stack(blends, axis=1).round().astype(np.uint8)  # indexed [kind, cover, channel]
    return rgba.view(np.uint32).ravel()  # Each pixel's four bytes become one number.


def _area_of(placement: Placement, view: _VisibleBlocks) -> Area:
    """Return the area of the picture that the visible blocks cover."""

    def pixels(blocks: int) -> int:
        return round(blocks * view.block_side * placement.square_px)

    rows, cols = view.blocks
    left = pixels(cols.start)
    top = pixels(rows.start)
    width = max(1, pixels(cols.stop) - left)
    height = max(1, pixels(rows.stop) - top)
    return placement.with_min_thickness(
        Area(placement.left + left, placement.top + top, width, height)
    )


class BlockCounts:
    """Counts the True squares in each block of a grid. Sampling would miss a thin line."""

    def __init__(self) -> None:
        self._grid: BoolGrid | None = None
        self._block_side = 0
        self._counts = np.zeros((0, 0), dtype=np.uint16)

    def counts(self, grid: BoolGrid, block_side: int) -> NDArray[np.uint16]:
        """Return the count for each block of `block_side` by `block_side` squares."""
        old = self._grid
        if old is None or old.shape != grid.shape or block_side != self._block_side:
            self._counts = _block_sums(grid, block_side)
        else:  # An edit changes few rows, so count only those again.
            for band in differing_bands(old, grid, rows=block_side * (1 + 64 // block_side)):
                rows_of_blocks = slice(band.start // block_side, band.stop // block_side)
                self._counts[rows_of_blocks] = _block_sums(grid[band], block_side)
        self._grid = grid
        self._block_side = block_side
        return self._counts


def _block_sums(grid: BoolGrid, block_side: int) -> NDArray[np.uint16]:
    """Return the sum of each block of `block_side` by `block_side` squares."""
    sums: np.ndarray = grid.view(np.uint8)
    for _ in range(2):  # the rows, and then, transposed, the columns
        total = sums[::block_side].astype(np.uint16, order="K")
        for offset in range(1, block_side):
            part = sums[offset::block_side]
            total[: len(part)] += part
        sums = total.T
    return sums


class BlockSamples:
    """Gives one number for each block of a grid: the least of four of its squares.

    A single sample might land on a barrier. The numbers are read as unsigned, so the -1 of an
    unvisited square is the largest. Blocks are sampled in patches, as they first come into view.
    """

    def __init__(self, grid: IntArray, block_side: int) -> None:
        self.grid = grid
        self.block_side = block_side
        self._unsigned = grid.astype(np.int32, copy=False).view(np.uint32)
        blocks_shape = [math.ceil(side / block_side) for side in grid.shape]
        patches_shape = [math.ceil(side / PATCH_SIDE) for side in blocks_shape]
        if block_side == 1:  # there is nothing to sample
            self._least = self._unsigned
            self._sampled = np.ones(patches_shape, dtype=bool)
        else:
            self._least = np.empty(blocks_shape, dtype=np.uint32)
            self._sampled = np.zeros(patches_shape, dtype=bool)

    def of(self, blocks: Region) -> NDArray[np.uint32]:
        """Return the numbers for these blocks, sampling any patches that are new."""
        patches = blocks.in_blocks(PATCH_SIDE)
        for row, col in patches.where(~self._sampled):
            self._sample(row * PATCH_SIDE, col * PATCH_SIDE)
        self._sampled[patches] = True
        return self._least[blocks]

    def _sample(self, top: int, left: int) -> None:
        """Fill in the patch that starts at this block, from four squares of each block."""
        block_side = self.block_side
        least = self._least[top : top + PATCH_SIDE, left : left + PATCH_SIDE]
        side = PATCH_SIDE * block_side
        squares = self._unsigned[top * block_side :, left * block_side :][:side, :side]
        least[:] = squares[::block_side, ::block_side]
        for down, over in ((0, 1), (1, 0), (1, 1)):
            more = squares[down::block_side, over::block_side]
            part = least[: more.shape[0], : more.shape[1]]
            np.minimum(part, more, out=part)
