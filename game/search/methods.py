"""The table of methods is in `game.methods`."""

from game.methods import BFS, METHODS, Method, QueueMethod, TableMethod

__all__ = ["BFS", "METHODS", "Method", "QueueMethod", "TableMethod"]
