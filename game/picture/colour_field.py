"""Draws a board whose squares are too small for details, as a bitmap.

Each pixel stands for a block of one or more squares. Two numbers decide a block's colour. Its kind,
such as OPEN or FRONTIER, says what the search has done there. Its darkness, from 0 to 15, says how
much of the barriers' colour is mixed in. `view` is the blocks that are on screen.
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

STRIPE_PERIOD_PX = 9  # A search from the destination is striped, for colour-blind eyes.
SMALLEST_CHEQUERED = 5  # with fewer pixels a square, the pattern would shimmer
LARGEST_BLOCK = 255  # so that a count of a block's squares fits in 16 bits
PATCH_SIDE = 64  # in blocks

# The kinds of block. Add KINDS to any of them to get its muddy version.
OPEN, TINTED, FRONTIER, NEVER_DEQUEUED, BARRIER_HIT, OPENING, STRIPE = range(7)
FIRST_SHADE = 7
FIRST_BACKWARD_SHADE = FIRST_SHADE + SHADES
KINDS = FIRST_BACKWARD_SHADE + SHADES
DARKNESS_LEVELS = 16
SHARE_WEIGHT = 0.55  # how much a block is darkened by its share of barriers,
EXTRA_WEIGHT = 1.1  # and by having more of them than average
DARKEST_PARTLY_OPEN = 0.93
DARK_MUD = (96, 60, 28)  # Visited mud is halfway between this and its layer's colour.

Bytes = NDArray[np.uint8]


class _Blocks(NamedTuple):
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
        self._samples: dict[str, BlockSamples] = {}

    def bitmap(self, theme: Theme, placement: Placement, scene: Scene) -> Bitmap:
        """Return the visible part of the board, with one pixel for each block."""
        square_px = placement.square_px
        display_scale = placement.display_scale  # 1 on most screens, and 2 on a very sharp one
        # A block is just enough squares wide to fill a pixel.
        block_side = min(math.ceil(display_scale / square_px), LARGEST_BLOCK)
        view = _Blocks(block_side, placement.visible_region.in_blocks(block_side))

        # These two arrays have an item for each block. The `_add_` functions change them in place.
        darkness = self._darkness_of_barriers(view, scene.board)
        kinds = self._search_kinds(view, scene, placement)
        self._add_highlights(kinds, darkness, view, scene)
        _add_chequering(darkness, view, scene.board, placement)
        _add_frontier(kinds, darkness, view, scene)
        kinds_with_mud = self._with_mud(kinds, view, scene.board)

        # The palette lists each kind's colours in turn, with one for each level of darkness.
        pixels = _palette(theme).take(kinds_with_mud * DARKNESS_LEVELS + darkness)
        # Squares that are only a few pixels wide look uneven unless they are smoothed.
        smooth = square_px < min(2 * display_scale, 3)
        return Bitmap(_area_of(placement, view), pixels, smooth)

    def _darkness_of_barriers(self, view: _Blocks, board: Board) -> Bytes:
        counts = self._counts["barriers"].counts(board.barriers, view.block_side)
        average_count = float(counts[::3, ::3].mean())  # a sample is enough
        return _darkness_table(view.block_side, average_count).take(counts[view.blocks])

    def _with_mud(self, kinds: Bytes, view: _Blocks, board: Board) -> NDArray[np.uint16]:
        """Return the kinds, where a block of mostly mud has its kind's muddy version."""
        with_mud = kinds.astype(np.uint16)
        if board.mud is not None:
            mud_counts = self._counts["mud"].counts(board.mud, view.block_side)[view.blocks]
            with_mud += (mud_counts > view.block_side**2 // 2) * np.uint16(KINDS)
        return with_mud

    def _blocks_with_any(self, view: _Blocks, grid: BoolGrid, cache_key: str) -> BoolGrid:
        return self._counts[cache_key].counts(grid, view.block_side)[view.blocks] > 0

    def _search_kinds(self, view: _Blocks, scene: Scene, placement: Placement) -> Bytes:
        """Return each block's kind: the shade of its layer, or OPEN if it isn't visited yet."""
        numbers = scene.numbers
        if numbers is None or scene.shows_only_tinted:  # No layers are shown.
            return np.full([span.stop - span.start for span in view.blocks], OPEN, np.uint8)
        kinds = self._layer_kinds(view, numbers, typical_depth(scene.board))
        if numbers.from_destination is not None:  # A second search runs backward from there.
            is_backward = self._blocks_with_any(view, numbers.from_destination, cache_key="back")
            is_backward &= kinds != OPEN
            kinds[is_backward] += FIRST_BACKWARD_SHADE - FIRST_SHADE
            kinds[is_backward & _stripes(view, placement)] = STRIPE
        return kinds

    def _layer_kinds(self, view: _Blocks, numbers: Numbers, typical_depth: int) -> Bytes:
        """Return the kind for each block's layer, or OPEN if the block isn't visited yet."""
        layers = self._sampled(view, numbers.values, cache_key="layers")
        steps_by_layer = numbers.numbered_at is numbers.values  # A square's time is its layer.
        if steps_by_layer:
            return _kinds_of_layers(layers, typical_depth, last_layer=numbers.now)
        kinds = _kinds_of_layers(layers, typical_depth, last_layer=int(layers.max()))
        visit_times = self._sampled(view, numbers.numbered_at, cache_key="times")
        np.putmask(kinds, _unsigned(visit_times) > numbers.now, OPEN)  # These are visited later.
        return kinds

    def _sampled(self, view: _Blocks, grid: IntArray, cache_key: str) -> NDArray[np.int32]:
        """Return one of the grid's numbers for each visible block."""
        samples = self._samples.get(cache_key)
        if samples is None or samples.block_side != view.block_side:
            samples = self._samples[cache_key] = BlockSamples(grid, view.block_side)
        return samples.of(view.blocks)

    def _add_highlights(self, kinds: Bytes, darkness: Bytes, view: _Blocks, scene: Scene) -> None:
        """Colour the blocks that explain an answer, by changing `kinds` and `darkness` in place."""
        if scene.tinted is not None:  # squares in pink, such as those on any shortest path
            kinds[self._blocks_with_any(view, scene.tinted, cache_key="tinted")] = TINTED
        if scene.barriers_hit is not None:  # barriers that stopped a move
            hit = self._blocks_with_any(view, scene.barriers_hit, cache_key="hit")
            # Only blocks of mostly barriers count, or scattered ones would colour the whole board.
            hit &= darkness >= DARKNESS_LEVELS // 2
            kinds[hit] = BARRIER_HIT
            darkness[hit] = 0  # so that the kind's own colour shows
        if scene.openings is not None:  # barriers whose removal would open a path
            openings = self._blocks_with_any(view, scene.openings, cache_key="openings")
            kinds[openings] = OPENING
            darkness[openings] = 0

    def drop_outdated_cache(self, scene: Scene) -> None:
        """Drop the samples when the board or its numbers change. They may use a lot of memory."""
        values = scene.numbers.values if scene.numbers else None
        layers = self._samples.get("layers")
        if self._board is not scene.board or (layers and layers.grid is not values):
            self._samples.clear()
        self._board = scene.board


def _stripes(view: _Blocks, placement: Placement) -> BoolGrid:
    """Return the blocks that lie on diagonal stripes, which fill a third of the board."""
    block_px = view.block_side * placement.square_px
    period = max(3, round(STRIPE_PERIOD_PX * placement.display_scale / block_px))
    return view.diagonals() % period < period / 3


def _add_chequering(darkness: Bytes, view: _Blocks, board: Board, placement: Placement) -> None:
    """Darken every other square a little, unless the squares are tiny or the board is a maze."""
    is_large_enough = placement.square_px >= SMALLEST_CHEQUERED * placement.display_scale
    if is_large_enough and not board.moves.has_walls:
        darkness |= (view.diagonals() & 1).astype(np.uint8)


def _add_frontier(kinds: Bytes, darkness: Bytes, view: _Blocks, scene: Scene) -> None:
    """Mark each block that holds a square of the queue, by changing `kinds` and `darkness`."""
    corner = view.blocks.rows.start, view.blocks.cols.start
    blocks = scene.frontier // view.block_side
    rows, cols = (blocks[view.blocks.contains_each(blocks)] - corner).T
    kinds[rows, cols] = FRONTIER if scene.is_search_running else NEVER_DEQUEUED
    darkness[rows, cols] = 0


def _unsigned(grid: np.ndarray) -> NDArray[np.uint32]:
    """Read the numbers as unsigned, so that the -1 of an unvisited square becomes the largest."""
    return grid.astype(np.int32, copy=False).view(np.uint32)


def _kinds_of_layers(layers: NDArray[np.int32], typical_depth: int, last_layer: int) -> Bytes:
    """Return the shade of each of the `layers`, or OPEN if it is -1 or is after `last_layer`."""
    first_layers = np.minimum(first_layers_of_shades(typical_depth), last_layer + 1)
    layers_with_shade = np.diff(first_layers, append=last_layer + 1)
    shades = np.arange(FIRST_SHADE, FIRST_SHADE + SHADES, dtype=np.uint8)
    kind_by_layer = np.append(shades.repeat(layers_with_shade), np.uint8(OPEN))
    return kind_by_layer.take(_unsigned(layers), mode="clip")  # Any index past the end gets OPEN.


def _darkness_table(block_side: int, average_count: float) -> Bytes:
    """Return a table whose item n is the darkness of a block that holds n barriers.

    `average_count` is the number of barriers in an average block of this board.
    """
    squares = block_side**2
    barrier_share = np.arange(squares + 1) / squares  # for 4 squares: 0, 0.25, 0.5, 0.75, 1
    average_share = average_count / squares

    # A thin wall of barriers fills little of a large block, and would be hard to see. So a block
    # with more barriers than average gets extra darkness, unless the whole board is crowded.
    above_average = np.maximum(barrier_share - average_share, 0)
    emptiness = max(0.0, 1 - 5 * average_share)  # 1 with no barriers, and 0 with 20% or more
    extra = EXTRA_WEIGHT * ((block_side - 1) * emptiness) * above_average

    darkness = np.minimum(SHARE_WEIGHT * barrier_share + extra, DARKEST_PARTLY_OPEN)  # 0 to 1
    darkness[-1] = 1  # Only a block that is all barriers gets their full colour.
    return np.round(darkness * (DARKNESS_LEVELS - 1)).astype(np.uint8)


@lru_cache(maxsize=2)
def _palette(theme: Theme) -> NDArray[np.uint32]:
    """Return a table of pixel colours, indexed by kind * DARKNESS_LEVELS + darkness."""
    plain = [
        theme.light_square,  # OPEN
        theme.tint,  # TINTED
        theme.frontier,  # FRONTIER
        mix(theme.sunken, theme.quiet, 0.35),  # NEVER_DEQUEUED
        mix(theme.barrier, theme.mistake, 0.5),  # BARRIER_HIT
        theme.frontier,  # OPENING
        theme.light_square,  # STRIPE
    ]
    # Next come the shades for visited squares, from near to far, for each direction of search.
    plain += [shade_colour(theme, shade) for shade in range(SHADES)]
    plain += [shade_colour(theme, shade, from_destination=True) for shade in range(SHADES)]
    # Every kind also has a muddy version. These come after all the plain ones.
    muddy = [mix(colour, DARK_MUD, 0.5) for colour in plain]
    muddy[OPEN] = theme.mud
    muddy[FRONTIER] = theme.frontier  # The queue must stand out, even on mud.

    # Blend each colour towards that of a barrier, once for each level of darkness.
    shares = [level / (DARKNESS_LEVELS - 1) for level in range(DARKNESS_LEVELS)]
    barrier = np.array((*theme.barrier, 255))  # red, green, blue, and 255 for opaque
    colours = np.array([(*colour, 255) for colour in plain + muddy])
    blends = [colours + (barrier - colours) * share for share in shares]
    rgba = np.stack(blends, axis=1).round().astype(np.uint8)  # indexed [kind, darkness, channel]
    return rgba.view(np.uint32).ravel()  # Each pixel's four bytes become one number.


def _area_of(placement: Placement, view: _Blocks) -> Area:
    """Return the area of the picture that the visible blocks fill."""

    def pixels(blocks: int) -> int:
        return round(blocks * view.block_side * placement.square_px)

    rows, cols = view.blocks  # two slices
    left = pixels(cols.start)
    top = pixels(rows.start)
    width = max(1, pixels(cols.stop) - left)
    height = max(1, pixels(rows.stop) - top)
    area = Area(placement.left + left, placement.top + top, width, height)
    return placement.with_min_thickness(area)


class BlockCounts:
    """Counts the True squares in each block of a grid. Sampling would miss a thin line."""

    def __init__(self) -> None:
        self._grid: BoolGrid | None = None
        self._block_side = 0
        self._counts = np.zeros((0, 0), dtype=np.uint16)

    def counts(self, grid: BoolGrid, block_side: int) -> NDArray[np.uint16]:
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

    A single sample might land on a barrier. A block gets -1, for unvisited, only if all four have.
    Blocks are sampled in patches, as they first come into view.
    """

    def __init__(self, grid: IntArray, block_side: int) -> None:
        self.grid = grid
        self.block_side = block_side
        self._unsigned = _unsigned(grid)
        blocks_shape = [math.ceil(side / block_side) for side in grid.shape]
        patches_shape = [math.ceil(side / PATCH_SIDE) for side in blocks_shape]
        if block_side == 1:  # there is nothing to sample
            self._least = self._unsigned
            self._sampled = np.ones(patches_shape, dtype=bool)
        else:
            self._least = np.empty(blocks_shape, dtype=np.uint32)
            self._sampled = np.zeros(patches_shape, dtype=bool)

    def of(self, blocks: Region) -> NDArray[np.int32]:
        """Return the numbers for these blocks, sampling any patches that are new."""
        patches = blocks.in_blocks(PATCH_SIDE)
        for row, col in patches.where(~self._sampled):
            self._sample(row * PATCH_SIDE, col * PATCH_SIDE)
        self._sampled[patches] = True
        return self._least[blocks].view(np.int32)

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
