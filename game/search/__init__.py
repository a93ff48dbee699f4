"""The engine, the shortest paths, the DP's table, and the recorder that traces a method."""

from game.search.corridors import distances_from
from game.search.dp import Table
from game.search.layers import UNREACHED, LayerSearch
from game.search.paths import Reach, ShortestPaths, reach_of
from game.search.recorder import MAX_PUSHES, record
from game.search.solution import Outcome, Solution, count_paths, run_method, search_board
from game.search.trace import NO_ENTRY, Entry, Order, Side, Trace, Verdict, WalkStep
from game.search.work import Result, Work, finish

__all__ = [
    "MAX_PUSHES",
    "NO_ENTRY",
    "UNREACHED",
    "Entry",
    "LayerSearch",
    "Order",
    "Outcome",
    "Reach",
    "Result",
    "ShortestPaths",
    "Side",
    "Solution",
    "Table",
    "Trace",
    "Verdict",
    "WalkStep",
    "Work",
    "count_paths",
    "distances_from",
    "finish",
    "reach_of",
    "record",
    "run_method",
    "search_board",
]
