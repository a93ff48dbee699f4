"""The plain shapes that every picture is made of. The window, SVG and PDF each draw just these.

Lengths are pixels, or points on paper, from the top left. Later shapes cover earlier ones.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.picture.fonts import Font
from game.picture.style import Colour

Point = tuple[float, float]

# A text's alignment is the share of its width that lies before its point.
LEFT = 0.0
CENTRE = 0.5
RIGHT = 1.0


class Area(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @staticmethod
    def around(centre: Point, w: float, h: float) -> "Area":
        """Return an area on whole pixels, so that its edges are sharp."""
        return Area(round(centre[0] - w / 2), round(centre[1] - h / 2), w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.at(0.5, 0.5)

    def at(self, across: float, down: float) -> Point:
        """Return the point at these shares of the width and the height."""
        return self.x + self.w * across, self.y + self.h * down

    def grown(self, margin: float) -> "Area":
        return Area(self.x - margin, self.y - margin, self.w + 2 * margin, self.h + 2 * margin)

    def cut_to(self, other: "Area") -> "Area":
        """Return the part of this area that is inside `other`."""
        x = max(self.x, other.x)
        y = max(self.y, other.y)
        right = min(self.x + self.w, other.x + other.w)
        bottom = min(self.y + self.h, other.y + other.h)
        return Area(x, y, max(right - x, 0), max(bottom - y, 0))

    def touches(self, other: "Area") -> bool:
        x, y, w, h = self
        other_x, other_y, other_w, other_h = other
        overlaps_across = x < other_x + other_w and other_x < x + w
        overlaps_down = y < other_y + other_h and other_y < y + h
        return overlaps_across and overlaps_down and min(w, h, other_w, other_h) > 0

    def moved_inside(self, other: "Area") -> "Area":
        x = max(min(self.x, other.right - self.w), other.x)
        y = max(min(self.y, other.bottom - self.h), other.y)
        return Area(x, y, self.w, self.h)


class Box(NamedTuple):
    """A rectangle, or with enough radius a disc. Its edge lies inside the area."""

    area: Area
    fill: Colour | None = None
    radius: float = 0
    edge: Colour | None = None
    stroke: float = 1


class Polygon(NamedTuple):
    points: Sequence[Point]
    colour: Colour


class Lines(NamedTuple):
    """Each stroke goes through its points in turn, and has round ends."""

    strokes: Sequence[Sequence[Point]]
    colour: Colour
    width: float = 1
    is_moving: bool = False  # it will last for just one frame, so it gets no sprite


class Text(NamedTuple):
    """One line, with its middle at the height of `at`."""

    text: str
    at: Point
    font: Font
    colour: Colour
    align: float = LEFT


class Symbol(NamedTuple):
    """A character of the symbol font. Files hold its outline, and not its code."""

    character: str
    centre: Point
    height: float
    colour: Colour


@dataclass(frozen=True, slots=True, eq=False)
class Dots:
    """Any number of small discs. `centres` has a row of x and y for each."""

    centres: NDArray[np.float64]
    diameter: int
    colour: Colour


@dataclass(frozen=True, slots=True, eq=False)
class Bitmap:
    """Pixels, stretched over an area. A pixel's four bytes are red, green, blue and 255."""

    area: Area
    pixels: NDArray[np.uint32]
    smooth: bool


@dataclass(frozen=True, slots=True, eq=False)
class Graphic:
    """A small picture, in coordinates of its own, for use in many places.

    The window keeps a sprite for each graphic object, so make graphics in a cached function.
    """

    w: int
    h: int
    shapes: Sequence["Shape"]

    def at(self, centre: Point) -> "Graphics":
        return Graphics([(self, Area.around(centre, self.w, self.h)[:2])])

    def with_on_top(self, *others: "Graphic") -> "Graphic":
        """Return a new graphic, with the `others` drawn over its middle."""
        middle = self.w / 2, self.h / 2
        return Graphic(self.w, self.h, [*self.shapes, *(other.at(middle) for other in others)])


class Graphics(NamedTuple):
    """Each graphic comes with the place of its top left corner."""

    placed: Sequence[tuple[Graphic, Point]]


@dataclass(frozen=True, slots=True, eq=False)
class Tiles:
    """Square graphics, edge to edge. The grid `graphic_indices` says which goes where."""

    graphics: Sequence[Graphic]
    graphic_indices: NDArray[np.intp]
    corner: tuple[int, int]
    side: int

    @property
    def placed(self) -> list[tuple[Graphic, Point]]:
        left, top = self.corner
        return [
            (self.graphics[int(index)], (left + col * self.side, top + row * self.side))
            for (row, col), index in np.ndenumerate(self.graphic_indices)
        ]


class Clipped(NamedTuple):
    area: Area
    shapes: Sequence["Shape"]


Plain = Box | Polygon | Lines | Text | Symbol | Dots | Bitmap
Shape = Plain | Graphics | Tiles | Clipped


@dataclass(frozen=True)
class Picture:
    w: float
    h: float
    shapes: Sequence[Shape]
    title: str = ""


def plain_shapes(shapes: Iterable[Shape], origin: Point = (0, 0)) -> Iterator[tuple[Plain, Point]]:
    """Flatten graphics, tiles and clips. Yield each plain shape with its origin."""
    for shape in shapes:
        if isinstance(shape, Graphics | Tiles):
            for graphic, (x, y) in shape.placed:
                yield from plain_shapes(graphic.shapes, (origin[0] + x, origin[1] + y))
        elif isinstance(shape, Clipped):
            yield from plain_shapes(shape.shapes, origin)
        else:
            yield shape, origin
