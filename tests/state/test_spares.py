import numpy as np

from game.state.spares import STOCK, Spares


def stocked(squares):
    spares = Spares(squares)
    spares.stocking.advance(deadline=float("inf"))
    return spares


def test_a_long_drag_uses_the_same_memory_over_and_over():
    spares, grid, others = stocked(64), np.eye(8, dtype=bool), []
    addresses = set()
    for _ in range(50):
        grid = spares.copy_of(grid)
        addresses.add(grid.ctypes.data)
        others.append([np.empty(64, dtype=bool) for _ in range(3)])  # takes whatever was freed
    assert len(addresses) == 2
    assert (grid == np.eye(8)).all()


def test_memory_is_not_lent_again_while_any_view_of_it_lives():
    spares = stocked(64)
    rows = [spares.copy_of(np.ones((8, 8), dtype=bool))[3].view(np.uint8) for _ in range(STOCK)]
    later = [spares.copy_of(np.zeros((8, 8), dtype=bool)) for _ in range(2 * STOCK)]
    assert np.all(rows)
    assert not np.any(later)
