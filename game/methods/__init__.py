"""The methods: one plain function a file, which the window runs and shows. Start with `bfs.py`.

Each is handed the `Grid` of `grid.py`. `catalogue.py` lists them, in the terms of `method.py`.
"""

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
