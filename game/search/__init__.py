"""Searching, with no picture. Start with `layers.py`, the fast engine.

`costs.py` extends it to mud, and `corridors.py` speeds it up in narrow places. `paths.py` finds the
shortest paths, and `solution.py` gives a method's result. To show a method at work, `recorder.py`
runs it line by line, with `lines.py`, and writes a `trace.py`. `work.py` lets any of this pause
between frames.
"""

from game.search.corridors import distances_from
from game.search.layers import UNREACHED
from game.search.paths import Reach, reach_of
from game.search.recorder import record
from game.search.solution import Solution, Table, count_paths, run_method, search_board
from game.search.trace import MoveResult, Trace
from game.search.work import finish

__all__ = [
    "UNREACHED",
    "MoveResult",
    "Reach",
    "Solution",
    "Table",
    "Trace",
    "count_paths",
    "distances_from",
    "finish",
    "reach_of",
    "record",
    "run_method",
    "search_board",
]
