"""One figure for each block of squares, kept from frame to frame while it stays true."""

import numpy as np
from numpy.typing import NDArray

from game.board import BoolGrid, IntArray, differing_bands
from game.state.scene import Region

PATCH = 64  # blocks a side


class BlockCounts:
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


class BlockSamples:
    """The least of a few numbers from each block, since one alone might land on a barrier.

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
