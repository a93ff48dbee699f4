"""The vocabulary: squares, move sets, boards and the edits between them."""

from game.board.board import (
    MAX_SIDE,
    Board,
    BoolGrid,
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
    "MAX_SIDE",
    "MAZE",
    "MOVE_SETS",
    "RIGHT",
    "Board",
    "BoolGrid",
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
