"""The methods: one plain function a file, which the window runs and shows. Start at bfs.py."""

from game.methods.catalogue import BFS, METHODS
from game.methods.grid import Grid
from game.methods.method import (
    COLUMNS,
    ROWS,
    Kind,
    Listing,
    Method,
    QueueMethod,
    TableMethod,
    why_not_recorded,
)
from game.methods.priority_queue import PriorityQueue

__all__ = [
    "BFS",
    "COLUMNS",
    "METHODS",
    "ROWS",
    "Grid",
    "Kind",
    "Listing",
    "Method",
    "PriorityQueue",
    "QueueMethod",
    "TableMethod",
    "why_not_recorded",
]
