"""The methods: one plain function a file, which the window runs and shows. Start at bfs.py."""

from game.methods.catalogue import BFS, METHODS
from game.methods.grid import Grid
from game.methods.method import ROWS, Kind, Listing, Method, QueueMethod, TableMethod

__all__ = [
    "BFS",
    "METHODS",
    "ROWS",
    "Grid",
    "Kind",
    "Listing",
    "Method",
    "QueueMethod",
    "TableMethod",
]
