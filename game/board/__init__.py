"""The words that every other package uses: squares, move sets and boards. Start with `board.py`.

    moves     how each piece moves
    edits     one board to the next: painting, moving an endpoint, resizing
    presets   the first board, and random ones: scattered, mazes, rooms and corridors
    sketch    small random boards for puzzles, which never change with a release

The *endpoints* are the source, where the piece starts, and the destination, where the flag is.
"""

from game.board.board import (
    MAX_COST,
    MAX_SIDE,
    Board,
    BoolGrid,
    CostGrid,
    IntArray,
    UserError,
    check_size,
    counted,
    differing_bands,
    moved,
    name_of,
)
from game.board.moves import KING, KNIGHT, MAZE, MOVE_SETS, RIGHT, MoveSet, Square

__all__ = [
    "KING",
    "KNIGHT",
    "MAX_COST",
    "MAX_SIDE",
    "MAZE",
    "MOVE_SETS",
    "RIGHT",
    "Board",
    "BoolGrid",
    "CostGrid",
    "IntArray",
    "MoveSet",
    "Square",
    "UserError",
    "check_size",
    "counted",
    "differing_bands",
    "moved",
    "name_of",
]
