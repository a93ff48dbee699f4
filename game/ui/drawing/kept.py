"""The pixels of a picture that is slow to draw, kept for as long as it holds still."""

from collections.abc import Callable

from pygame import Rect, Surface


class KeptPixels:
    def __init__(self) -> None:
        self._look: object = None
        self._pixels: Surface | None = None

    def draw(self, surface: Surface, area: Rect, look: object, paint: Callable[[], None]) -> None:
        """`paint` stays within `area`, and `look` is all that decides what that then holds."""
        area = area.clip(surface.get_rect())
        is_same, self._look = (look, area) == self._look, (look, area)
        if is_same and self._pixels:
            surface.blit(self._pixels, area)
            return
        paint()
        # Only once it has held still, since the copy would slow a picture that keeps changing.
        self._pixels = surface.subsurface(area).copy() if is_same and area else None
