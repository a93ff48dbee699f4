"""A knight's shortest path on a board with barriers.

`solve` and `distances` are the whole public API. Every module below is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["distances", "solve"]

if TYPE_CHECKING:
    from game._api import distances, solve
else:
    # They are imported on use, so that the command line can set NumPy up before it loads.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'game' has no attribute {name!r}")
        return getattr(import_module("game._api"), name)

    def __dir__() -> list[str]:
        return __all__
