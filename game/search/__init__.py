"""The engine, the shortest paths, the DP's table, and the recorder that traces a method."""

from game.search.corridors import distances_from
from game.search.layers import UNREACHED
from game.search.paths import Reach, reach_of
from game.search.recorder import record
from game.search.solution import Solution, Table, count_paths, run_method, search_board
from game.search.trace import Trace, Verdict
from game.search.work import finish

__all__ = [
    "UNREACHED",
    "Reach",
    "Solution",
    "Table",
    "Trace",
    "Verdict",
    "count_paths",
    "distances_from",
    "finish",
    "reach_of",
    "record",
    "run_method",
    "search_board",
]
