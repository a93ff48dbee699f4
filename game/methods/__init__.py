"""The methods: one plain function a file, which the window runs and shows. Start at bfs.py."""

from game.methods.catalogue import BFS, METHODS
from game.methods.listing import Listing
from game.methods.method import COLUMNS, ROWS, Kind, Method, QueueMethod, TableMethod

__all__ = [
    "BFS",
    "COLUMNS",
    "METHODS",
    "ROWS",
    "Kind",
    "Listing",
    "Method",
    "QueueMethod",
    "TableMethod",
]
