"""A knight's shortest path on a board with barriers.

`solve` and `distances` are the whole public API. Every module below is internal.
"""

from game._api import distances, solve

__all__ = ["distances", "solve"]
