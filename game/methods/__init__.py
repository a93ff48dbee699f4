"""The methods: one plain function a file, which the window runs and shows. Start with `bfs.py`.

Each function gets the `Grid` of `grid.py`. The comment beside each line is that line's caption in
the window, as `listing.py` explains. The `METHOD` below the function describes it, in the terms of
`method.py`. Every file here that has a `METHOD` is found by itself.
"""

import pkgutil
from importlib import import_module

from game.board import Board
from game.methods.grid import Grid
from game.methods.listing import Listing, Role
from game.methods.method import ROWS, Kind, Method, QueueMethod, TableMethod

__all__ = [
    "BFS",
    "DFS",
    "DIJKSTRA",
    "METHODS",
    "ROWS",
    "Grid",
    "Kind",
    "Listing",
    "Method",
    "QueueMethod",
    "Role",
    "TableMethod",
    "default_method",
]


def find_methods() -> dict[str, Method]:
    """Return the `METHOD` of each file in this folder by its name, in the order of the menus."""
    modules = [import_module(f"{__name__}.{file.name}") for file in pkgutil.iter_modules(__path__)]
    methods = [module.METHOD for module in modules if hasattr(module, "METHOD")]
    methods.sort(key=lambda method: method.menu_order)
    return {method.name: method for method in methods}


METHODS = find_methods()
BFS = METHODS["bfs"]
DFS = METHODS["dfs"]
DIJKSTRA = METHODS["dijkstra"]


def default_method(board: Board) -> Method:
    """Return the simplest method that gives this board's answer."""
    return DIJKSTRA if board.has_mud else BFS
