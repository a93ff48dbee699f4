"""A cache of drawn surfaces with a limit in bytes, since one sprite can be megabytes."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from pygame import Surface

MOST_BYTES = 32 * 2**20
OVERHEAD = 1000  # what even the smallest surface costs, with its key

Arguments = ParamSpec("Arguments")


class _Store:
    def __init__(self) -> None:
        self.surfaces: dict[Hashable, Surface] = {}
        self.size = 0

    def add(self, key: Hashable, surface: Surface) -> None:
        if self.size > MOST_BYTES:  # starting over is cheap: one frame refills what it needs
            self.surfaces.clear()
            self.size = 0
        self.surfaces[key] = surface
        self.size += surface.get_pitch() * surface.get_height() + OVERHEAD


_store = _Store()


def cached(draw: Callable[Arguments, Surface]) -> Callable[Arguments, Surface]:
    """The result is shared, so callers must not draw on it."""

    @wraps(draw)
    def lookup(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Surface:
        key = draw, args, *kwargs.items()
        surface = _store.surfaces.get(key)
        if surface is None:
            surface = draw(*args, **kwargs)
            _store.add(key, surface)
        return surface

    return lookup
