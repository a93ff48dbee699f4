"""Small scenes made by hand, so that a picture depends on no search."""

from dataclasses import replace

import numpy as np

from game.board import Board
from game.runs.report import Tone
from game.runs.scene import Arrow, ArrowKind, Mark, Numbers, Scene, Tag


def grid(*rows):
    return np.array([[-1 if cell == "." else int(cell) for cell in row] for row in rows])


def squares(*places):
    return np.array(places).reshape(-1, 2)


BOARD = Board(grid("00000", "00010", "00000", "00000").astype(bool), (0, 0), (3, 3))
DISTANCES = grid("0.2.2", "..1..", "21..2", ".2.2.")
LAYER_2 = np.argwhere(DISTANCES == 2)

WAVE = Scene(
    BOARD,
    Numbers(DISTANCES, DISTANCES, now=2),
    LAYER_2,
    arrows_in=lambda region: [
        Arrow((1, 2), (2, 4)),
        Arrow((1, 2), (2, 0)),
        Arrow((1, 2), (-1, 3), ArrowKind.REFUSED),
    ],
    marks={(1, 2): Mark.CURRENT},
    tags={(2, 4): Tag("new", Tone.GOOD)},
)
GUESSES = Scene(
    BOARD, marks={(1, 2): Mark.RIGHT, (2, 1): Mark.MISSED, (1, 1): Mark.WRONG, (2, 4): Mark.GUESS}
)
ESTIMATES = Scene(
    BOARD,
    Numbers(DISTANCES, DISTANCES, now=2, estimates=grid("2.2.2", "..1..", "21..1", ".1.0.")),
    LAYER_2,
)
_BOTH = grid("0...2", "..1..", "21..2", "...0.")
TWO_WAVES = Scene(
    BOARD,
    Numbers(
        _BOTH, _BOTH, now=2, from_destination=grid("00001", "00100", "00001", "00010").astype(bool)
    ),
    squares((2, 0), (2, 4), (0, 4)),
    marks={(1, 2): Mark.MEETING},
)
TWO_PATHS = Scene(
    BOARD,
    true_path=squares((0, 0), (1, 2), (3, 3)),
    mistaken_path=squares((0, 0), (2, 1), (0, 2), (2, 3), (0, 4), (1, 2), (3, 3)),
)
_WALL = grid("00110", "00110", "00110", "00110").astype(bool)
WALLED = Scene(
    replace(BOARD, barriers=_WALL, destination=(3, 4)),
    tinted=grid("00001", "00001", "00001", "00001").astype(bool),
    barriers_hit=_WALL,
    openings=grid("00100", "00100", "00000", "00000").astype(bool),
)


def far_waves(side):
    """Two waves of plain rings, from opposite corners of an empty board."""
    rows, cols = np.mgrid[:side, :side]
    from_destination = rows + cols >= side
    values = (
        np.where(from_destination, side - 1 - np.minimum(rows, cols), np.maximum(rows, cols)) // 2
    )
    numbers = Numbers(values, values, now=side // 5, from_destination=from_destination)
    return Scene(Board.empty(side, side), numbers, np.argwhere(values == numbers.now))
