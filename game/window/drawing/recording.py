"""A frame is recorded and not painted at once, so that only what has changed need be painted.

Each thing drawn becomes a `Call`. The calls that differ from the last frame's give a few patches
of the screen, and only the calls that touch a patch are carried out.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import groupby, zip_longest
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from pygame import Rect, Surface

from game.picture.shapes import Point
from game.picture.style import Colour

MOST_CHANGES = 40  # with more in one clip, it is quicker to paint them as one patch

Bounds = tuple[int, ...]  # a Rect that can go in a set
Painter = Callable[[Surface, Bounds, Any], object]  # takes a surface, an area and what to paint
Call = tuple[Bounds, Bounds, Painter, Hashable]  # an area, a clip, a painter and what it paints
Result = TypeVar("Result")


class _Part(NamedTuple):
    calls: list[Call]
    result: Any
    inner: dict[Hashable, "_Part"]  # the parts that it holds


class Recording:
    """Takes the same calls as a Surface, and lists them. A sprite must never change."""

    def __init__(self, size: tuple[int, int], last: "Recording | None" = None) -> None:
        self.size = size
        self.calls: list[Call] = []
        self._clip: Bounds = (0, 0, *size)
        self._parts: dict[Hashable, _Part] = {}
        self._last_parts = last._parts if last else {}
        self._painted: set[Call] = set()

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
        """Equal subjects must look the same, and the painter must keep within the area."""
        self.calls.append((area, self._clip, painter, subject))

    def part(self, look: Hashable, draw: Callable[[], Result]) -> Result:
        """Call `draw`, or repeat its calls and its result if `look` was in the last frame.

        `look` must hold all that decides them.
        """
        key = look, self._clip
        part = self._last_parts.get(key)
        if part is None:
            part = self._new_part(draw)
        else:
            self.calls += part.calls
        self._parts[key] = part
        self._parts.update(part.inner)
        result: Result = part.result
        return result

    def _new_part(self, draw: Callable[[], object]) -> _Part:
        start = len(self.calls)
        outer = self._parts
        self._parts = {}
        result = draw()
        part = _Part(self.calls[start:], result, self._parts)
        self._parts = outer
        return part

    def paint(self, surface: Surface, shown: "Recording | None" = None) -> list[Rect]:
        """Paint over the frame `shown`, which is then spent. Return the painted rectangles."""
        self._painted = set(self.calls)
        patches = [self.get_rect()]
        if shown:
            if shown.size == self.size:
                patches = _merged(_areas_of(self._changes_since(shown)))
            shown._let_go()
        areas = [Rect(*call[0]) for call in self.calls] if patches else []
        for patch in patches:
            _replay(surface, patch, [self.calls[index] for index in patch.collidelistall(areas)])
        surface.set_clip(None)
        return patches

    def _changes_since(self, old: "Recording") -> list[Call]:
        """Return the calls that are in one frame only, or that come in another order."""
        kept_before, gone = _split(old.calls, self._painted)
        kept_now, new = _split(self.calls, old._painted)
        changes = gone + new
        if kept_before != kept_now:
            for before, now in zip_longest(kept_before, kept_now):
                if before != now:
                    changes += filter(None, (before, now))
        return changes

    def _let_go(self) -> None:
        """A frame may hold a very large board, which must not wait for the garbage collector."""
        self.calls.clear()
        self._parts.clear()
        self._painted.clear()


Sheet = Surface | Recording  # shapes and text can be drawn on either


def paint_on(sheet: Sheet, area: Bounds, painter: Painter, subject: Hashable) -> None:
    """A surface is painted now, and a recording only if that proves to be needed."""
    if isinstance(sheet, Recording):
        sheet.add(area, painter, subject)
    else:
        painter(sheet, area, subject)


def _fill(surface: Surface, area: Bounds, colour: Colour) -> None:
    surface.fill(colour, surface.get_clip().clip(area))


def _blit(surface: Surface, area: Bounds, sprite: Surface) -> None:
    surface.blit(sprite, area)


def _split(calls: list[Call], others: set[Call]) -> tuple[list[Call], list[Call]]:
    """Return the calls that are among the others, and those that are not."""
    shared = []
    own = []
    for call in calls:
        if call in others:
            shared.append(call)
        else:
            own.append(call)
    return shared, own


_clip_of = itemgetter(1)


def _areas_of(calls: list[Call]) -> Iterator[Rect]:
    for clip, group in groupby(calls, _clip_of):
        areas = [Rect(*call[0]) for call in group]
        if len(areas) > MOST_CHANGES:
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
    for clip, group in groupby(calls, _clip_of):
        inside = patch.clip(clip)
        if not inside:
            continue
        surface.set_clip(inside)
        for area, _, painter, subject in group:
            painter(surface, area, subject)
