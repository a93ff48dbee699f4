"""Records a frame before it is painted, so that only what has changed needs painting.

Each thing drawn becomes a `Call`. The calls that differ from the last frame's cover a few
rectangles of the screen, called patches. Only the calls that touch a patch are carried out.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import groupby, zip_longest
from typing import Any

from pygame import Rect, Surface

from game.picture.shapes import Point
from game.picture.style import Colour

MAX_CHANGES = 40  # More changes than this in one clip are quicker to paint as a single patch.

Bounds = tuple[int, ...]  # A Rect as a tuple, so that it can go in a set
Painter = Callable[[Surface, Bounds, Any], object]  # takes a surface, an area and what to paint
# A plain tuple is used because a frame makes thousands of calls.
Call = tuple[Bounds, Bounds, Painter, Hashable]  # an area, a clip, a painter and what it paints


class Recording:
    """Takes the same drawing calls as a Surface, but only lists them.

    Sprites are compared by identity, so a sprite must not change after it has been drawn.
    """

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.calls: list[Call] = []
        self._clip: Bounds = (0, 0, *size)
        self._call_set: set[Call] = set()

    def get_rect(self) -> Rect:
        return Rect((0, 0), self.size)

    def get_clip(self) -> Rect:
        return Rect(*self._clip)

    def set_clip(self, rect: Rect) -> None:
        self._clip = tuple(rect)

    def fill(self, colour: Colour, rect: Rect) -> None:
        self.calls.append((tuple(rect), self._clip, _fill, colour))

    def blit(self, sprite: Surface, corner: Point | Rect) -> None:
        area = int(corner[0]), int(corner[1]), *sprite.get_size()
        self.calls.append((area, self._clip, _blit, sprite))

    def add(self, area: Bounds, painter: Painter, subject: Hashable) -> None:
        """Record a call of `painter(surface, area, subject)`.

        The painter must stay inside `area`, and must paint the same pixels for equal subjects.
        """
        self.calls.append((area, self._clip, painter, subject))

    def paint(self, surface: Surface, shown: "Recording | None" = None) -> list[Rect]:
        """Paint this frame on `surface`, and return the rectangles that were painted.

        `shown` is the frame that the surface holds now. Only what differs from it is painted.
        This empties `shown`.
        """
        self._call_set = set(self.calls)  # for comparing this frame with the last and the next
        if shown and shown.size == self.size:
            patches = _merged(_areas_of(self._changes_since(shown)))  # Overlapping areas join.
        else:
            patches = [self.get_rect()]
        if shown:  # Its calls may hold a very large board, so free them at once.
            shown.calls.clear()
            shown._call_set.clear()
        if not patches:  # Nothing has changed.
            return []

        areas = [Rect(*call[0]) for call in self.calls]  # A call begins with the area it draws in.
        for patch in patches:
            touching = [self.calls[index] for index in patch.collidelistall(areas)]
            _replay(surface, patch, touching)
        surface.set_clip(None)
        return patches

    def _changes_since(self, old: "Recording") -> list[Call]:
        """Return the calls that are in only one of the two frames, or that have changed order."""
        kept_before, removed = _partition(old.calls, self._call_set)
        kept_now, added = _partition(self.calls, old._call_set)
        changes = removed + added
        if kept_before != kept_now:
            for before, now in zip_longest(kept_before, kept_now):
                if before != now:
                    changes += [call for call in (before, now) if call is not None]
        return changes


Drawable = Surface | Recording  # Shapes and text can be drawn on either.


def paint_on(surface: Drawable, area: Bounds, painter: Painter, subject: Hashable) -> None:
    if isinstance(surface, Recording):
        surface.add(area, painter, subject)
    else:
        painter(surface, area, subject)


def _fill(surface: Surface, area: Bounds, colour: Colour) -> None:
    surface.fill(colour, surface.get_clip().clip(area))


def _blit(surface: Surface, area: Bounds, sprite: Surface) -> None:
    surface.blit(sprite, area)


def _partition(calls: list[Call], others: set[Call]) -> tuple[list[Call], list[Call]]:
    """Return the calls that are in `others`, and then those that are not."""
    shared = []
    unshared = []
    for call in calls:
        if call in others:
            shared.append(call)
        else:
            unshared.append(call)
    return shared, unshared


def _clip_of(call: Call) -> Bounds:
    _, clip, _, _ = call
    return clip


def _areas_of(calls: list[Call]) -> Iterator[Rect]:
    for clip, group in groupby(calls, _clip_of):
        areas = [Rect(*call[0]) for call in group]
        if len(areas) > MAX_CHANGES:
            areas = [areas[0].unionall(areas)]
        for area in areas:
            yield area.clip(clip)


def _merged(areas: Iterable[Rect]) -> list[Rect]:
    """Join the areas that overlap, so that no pixel is painted twice."""
    patches: list[Rect] = []
    for area in filter(None, areas):
        while (index := area.collidelist(patches)) >= 0:
            area.union_ip(patches.pop(index))
        patches.append(area)
    return patches


def _replay(surface: Surface, patch: Rect, calls: list[Call]) -> None:
    """Carry out the calls, without changing any pixel outside `patch`."""
    for clip, group in groupby(calls, _clip_of):
        inside = patch.clip(clip)
        if not inside:
            continue
        surface.set_clip(inside)
        for area, _, painter, subject in group:
            painter(surface, area, subject)
