"""A frame is recorded and not painted at once, so that only what has changed need be painted."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, zip_longest
from operator import itemgetter

from pygame import Rect, Surface

from game.picture.shapes import Point
from game.picture.style import Colour

# Past these numbers, it is quicker to paint things together than to tell them apart.
MOST_SPRITES, MOST_CHANGES = 100, 16


@dataclass(eq=False)
class Crowd:
    """These are many sprites, each with its corner."""

    placed: list[tuple[Surface, Point]]


Bounds = tuple[int, ...]  # This is a Rect that can go in a set.
Call = tuple[Bounds, Bounds, Colour | Surface | Crowd]  # It has an area, a clip and what to paint.


class Recording:
    """It takes the same calls as a Surface, and lists them. A sprite must never change."""

    def __init__(self, size: tuple[int, int], last: "Recording | None" = None) -> None:
        self.size = size
        self.calls: list[Call] = []
        self._clip: Bounds = (0, 0, *size)
        self._parts: dict[Hashable, list[Call]] = {}
        self._last_parts = last._parts if last else {}

    def get_rect(self) -> Rect:
        return Rect((0, 0), self.size)

    def get_clip(self) -> Rect:
        return Rect(*self._clip)

    def set_clip(self, rect: Rect) -> None:
        self._clip = tuple(rect)

    def fill(self, colour: Colour, rect: Rect) -> None:
        self.calls.append((tuple(rect), self._clip, colour))

    def blit(self, sprite: Surface, corner: Point | Rect) -> None:
        width, height = sprite.get_size()
        self.calls.append(((int(corner[0]), int(corner[1]), width, height), self._clip, sprite))

    def blits(self, placed: list[tuple[Surface, Point]], doreturn: bool) -> None:
        if len(placed) > MOST_SPRITES:
            self.calls.append((self._clip, self._clip, Crowd(placed)))
        else:
            for sprite, corner in placed:
                self.blit(sprite, corner)

    def part(self, look: Hashable, draw: Callable[[], object]) -> None:
        """Call `draw`, or repeat its calls if `look`, which decides them, was in the last frame."""
        key, start = (look, self._clip), len(self.calls)
        if key in self._last_parts:
            self.calls += self._last_parts[key]
        else:
            draw()
        self._parts[key] = self.calls[start:]

    def paint(self, surface: Surface, shown: "Recording | None" = None) -> list[Rect]:
        """Paint over the frame `shown`, which is then spent. Return the painted rectangles."""
        patches = [self.get_rect()]
        if shown and shown.size == self.size:
            patches = _merged(_areas_of(_changes(shown.calls, self.calls)))
        if shown:  # It may hold a very large board, and must not wait for the garbage collector.
            shown.calls.clear()
            shown._parts.clear()
        areas = [call[0] for call in self.calls]
        for patch in patches:
            _replay(surface, patch, [self.calls[index] for index in patch.collidelistall(areas)])
        surface.set_clip(None)
        return patches


Sheet = Surface | Recording  # Shapes and text can be drawn on either.


def _changes(old: list[Call], new: list[Call]) -> list[Call]:
    """Return the calls that are in one frame only, or that come in another order."""
    changed: list[Call] = []
    before: list[Call] = []
    after: list[Call] = []
    for calls, others, shared in ((old, set(new), before), (new, set(old), after)):
        for call in calls:
            (shared if call in others else changed).append(call)
    if before != after:
        pairs = (pair for pair in zip_longest(before, after) if pair[0] != pair[1])
        changed += filter(None, chain.from_iterable(pairs))
    return changed


def _areas_of(calls: list[Call]) -> Iterator[Rect]:
    for clip, group in groupby(calls, itemgetter(1)):
        areas = [call[0] for call in group]
        if len(areas) > MOST_CHANGES:
            yield Rect(*areas[0]).unionall(areas).clip(clip)
        else:
            yield from map(Rect(*clip).clip, areas)


def _merged(areas: Iterable[Rect]) -> list[Rect]:
    """Join the areas that overlap, so that no pixel is painted twice."""
    patches: list[Rect] = []
    for area in filter(None, areas):
        while (index := area.collidelist(patches)) >= 0:
            area.union_ip(patches.pop(index))
        patches.append(area)
    return patches


def _replay(surface: Surface, patch: Rect, calls: list[Call]) -> None:
    for clip, group in groupby(calls, itemgetter(1)):
        surface.set_clip(inside := patch.clip(clip))
        for area, _, ink in group:
            if isinstance(ink, Surface):
                surface.blit(ink, area)
            elif isinstance(ink, Crowd):
                surface.blits(ink.placed, False)
            else:
                surface.fill(ink, inside.clip(area))
