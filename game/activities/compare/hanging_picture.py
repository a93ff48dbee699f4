"""Draws a hanging board. It shows what a scene shows, so that the two pictures always agree."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from game.activities.compare.hanging import Hanging, Move
from game.board import Square, name_of
from game.picture.arrows import pen_for
from game.picture.board import Diagram
from game.picture.fonts import Face, Font
from game.picture.motion import between
from game.picture.placement import Placement
from game.picture.shades import WHITE, ink_on, layer_colour
from game.picture.shapes import CENTRE, Area, Box, Lines, Point, Shape, Stamp, Stamps, Text
from game.picture.stamps import arrow_stamp, labelled_disc, piece, shared
from game.picture.style import DARK, LIGHT, Colour, Style, mix
from game.runs.report import round_step
from game.runs.scene import Arrow, Ink, Mark, Region, Scene, typical_depth

LABEL_SIZE = 16
LABEL_WIDTH = 72  # for "layer 10"
COUNT_WIDTH = 30  # at the right, for counting the drops from layer to layer
LARGEST_NAME = 18
SMALLEST_NAME = 9
WIDEST_PLACE = 130  # a narrow graph keeps to the middle
ARC_POINTS = 9
FEW_STRINGS = 40

Bunches = dict[int | None, list[list[Point]]]


class _String(NamedTuple):
    move: Move
    is_in_tree: bool
    row: int  # of its lower end
    strokes: list[list[Point]]


@dataclass(frozen=True, eq=False)
class HungBoard(Diagram):
    """A hanging board at one moment."""

    hanging: Hanging
    scene: Scene
    rows: int  # room is left for so many, which needn't tell how many are to come
    is_whole: bool = True  # otherwise only the squares that the scene has reached are there
    is_lifted: bool = True  # otherwise its squares are all still on the board
    stresses_strings: bool = False
    shows_an_example: bool = False  # one square's moves are arrows
    counted_drops: int = 0

    __hash__ = object.__hash__
    __eq__ = object.__eq__

    @cached_property
    def squares(self) -> tuple[Square, ...]:
        if self.is_whole:
            return (*self.hanging.layers, *self.hanging.fallen)
        return tuple(filter(self.is_reached, self.hanging.layers))

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        there = set(self.squares)
        return tuple(move for move in self.hanging.moves if there.issuperset(move))

    def is_reached(self, square: Square) -> bool:
        return self.scene.numbers is not None and self.scene.numbers.shows(square)

    def is_new(self, square: Square) -> bool:
        """Whether it came with the last step."""
        numbers = self.scene.numbers
        if numbers is None or numbers.new == 0:
            return False
        return not numbers.shows(square) or numbers.order[square] > numbers.now - numbers.new

    def shapes(self, style: Style, area: Area) -> list[Shape]:
        return HangingPicture(style, area, self).shapes()


@dataclass(frozen=True)
class HangingPicture:
    style: Style
    area: Area
    hung: HungBoard

    # Where things go.

    @cached_property
    def _pitch(self) -> float:
        return self.area.h / self.hung.rows

    @cached_property
    def _field(self) -> Area:
        """What the layers' names leave."""
        left = min(self.style.px(LABEL_WIDTH), self.area.w * 0.2)
        room = self.area.w - left - self.style.px(COUNT_WIDTH)
        width = max(1, min(room, self.hung.hanging.widest * self.style.px(WIDEST_PLACE)))
        return Area(self.area.x + left + (room - width) / 2, self.area.y, width, self.area.h)

    @cached_property
    def _room(self) -> tuple[float, float]:
        """The most that a bead may take, across and down."""
        return self._field.w / self.hung.hanging.widest * 0.95, self._pitch * self._bead_share

    @property
    def _bead_share(self) -> float:
        """Many strings need more of each row's height, or they would run in bundles."""
        return 0.42 if len(self.hung.hanging.moves) > FEW_STRINGS else 0.56

    @cached_property
    def _longest_name(self) -> str:
        rows, cols = self.hung.hanging.board.shape
        return f"({'0' * len(str(rows - 1))},{'0' * len(str(cols - 1))})"

    @cached_property
    def font(self) -> Font | None:
        """Every bead is named, or none is."""
        width, height = self._room
        font = Font(Face.SEMIBOLD, min(self.style.px(LARGEST_NAME), round(height * 0.75)))
        font = self.style.ruler.shrunk_to_fit(self._longest_name, font, width * 0.95)
        return font if font.size >= SMALLEST_NAME else None

    @cached_property
    def bead_size(self) -> tuple[int, int]:
        width, height = self._room
        if self.font is None:
            side = max(3, int(min(width * 0.85, height, self.style.px(30))))
            return side, side
        name_width = self.style.ruler.width_of(self._longest_name, self.font)
        width = min(width, name_width + self.font.size * 0.7)
        return int(width), int(min(height, width, self.font.size * 1.9))

    @cached_property
    def centres(self) -> dict[Square, Point]:
        hanging = self.hung.hanging
        return {
            square: self._field.at(
                hanging.places[square], (hanging.row_of(square) + 0.5) / self.hung.rows
            )
            for square in self.hung.squares
        }

    def bead_area(self, square: Square) -> Area:
        return Area.around(self.centres[square], *self.bead_size)

    # The whole picture.

    def shapes(self) -> list[Shape]:
        """Return the picture at rest."""
        if not self.hung.is_lifted:
            return [*self._bands()]
        return [
            *self._bands(),
            *self._strings(self.centres),
            *self._arrows(self._arrows_of_scene),
            self._beads(self.centres),
            *self._rings_of_scene(),
            *self._counted_drops(),
        ]

    def in_flight(self, board: Placement, lifted: float, new_lifted: float) -> list[Shape]:
        """The beads are a share of the way from their squares on `board`, the new ones less far."""
        return [*self._bands(), *self._on_the_way(board, lifted, new_lifted)]

    def falling(self, board: Placement, lifted: float) -> list[Shape]:
        return self._on_the_way(board, lifted, 1)

    def _on_the_way(self, board: Placement, lifted: float, new_lifted: float) -> list[Shape]:
        places = dict(self.centres)
        for square, centre in self.centres.items():
            share = min(lifted, new_lifted) if self.hung.is_new(square) else lifted
            if share < 1:
                places[square] = between(board.centre(square), centre, share)
        return [*self._strings(places), self._beads(places)]

    def lit_moves(self, square: Square) -> list[Shape]:
        """Return the moves from one square, to be drawn on top of the rest."""
        if square not in self.centres or not self.hung.is_lifted:
            return []
        theme = self.style.theme
        targets = [t for t in self.hung.hanging.board.moves.targets(square) if t in self.centres]
        shapes = [*self._arrows([Arrow(square, target, Ink.BETTER) for target in targets])]
        shapes += [self._ring(target, theme.right) for target in targets]
        return [*shapes, self._ring(square, theme.text)]

    # Its parts.

    def _bands(self) -> Iterator[Shape]:
        style = self.style
        theme = style.theme
        hanging = self.hung.hanging
        font = style.font(LABEL_SIZE, Face.MEDIUM)
        font = style.ruler.shrunk_to_fit("layer 00", font, self._field.x - self.area.x)
        label_every = round_step(font.size * 1.1 / self._pitch)
        gap = min(style.px(4), self._pitch * 0.1)
        for row in sorted(set(map(hanging.row_of, self.hung.squares))):
            band = Area(self.area.x, self.area.y + row * self._pitch, self.area.w, self._pitch)
            band = band._replace(y=band.y + gap / 2, h=band.h - gap)
            is_floor = row == hanging.depth
            colour = theme.well if is_floor else self._colour_of_layer(row)
            yield Box(band, mix(colour, theme.panel, 0.7), min(style.px(8), band.h / 3))
            if is_floor or row % label_every == 0:
                label = "no way" if is_floor else f"layer {row}"
                yield Text(label, (band.x + style.px(7), band.centre[1]), font, theme.quiet)

    def _colour_of_layer(self, layer: int) -> Colour:
        return layer_colour(self.style.theme, layer, self._typical_depth)

    @cached_property
    def _typical_depth(self) -> int:
        return typical_depth(self.hung.hanging.board)

    def _strings(self, places: Mapping[Square, Point]) -> Iterator[Shape]:
        """Every move is drawn, and those by which BFS found a square more strongly."""
        theme = self.style.theme
        strong = mix(theme.quiet, theme.text, 0.3)
        faint = mix(theme.quiet, theme.panel, 0.5)
        if self._arrows_of_scene:  # the strings step back
            strong = mix(theme.quiet, theme.panel, 0.35)
            faint = mix(theme.quiet, theme.panel, 0.62)
        thick = min(max(self.bead_size[1] / 14, 1.3), 3.6)
        others, in_tree = self._bunches(places)
        if self.hung.stresses_strings:
            pens = [(others, theme.accent, thick), (in_tree, theme.accent, thick)]
        else:
            pens = [(others, faint, max(1, thick * 0.55)), (in_tree, strong, thick)]
        for bunches, colour, width in pens:
            for row, strokes in bunches.items():
                yield Lines(strokes, colour, width, is_moving=row is None)

    def _bunches(self, places: Mapping[Square, Point]) -> tuple[Bunches, Bunches]:
        """Return the strings outside the tree, and those in it.

        They go by row, or under None while they move, so that the window draws only what changed.
        """
        others: Bunches = defaultdict(list)
        in_tree: Bunches = defaultdict(list)
        moving = {square for square, place in places.items() if place != self.centres[square]}
        for (start, end), is_in_tree, row, strokes in self._strings_at_rest:
            bunches = in_tree if is_in_tree else others
            if start in moving or end in moving:
                bunches[None] += self._string(places[start], places[end])
            else:
                bunches[row] += strokes
        return others, in_tree

    @cached_property
    def _strings_at_rest(self) -> list[_String]:
        hanging = self.hung.hanging
        strings = []
        for move in self.hung.moves:
            start, end = move
            lower_row = max(hanging.row_of(start), hanging.row_of(end))
            strokes = self._string(self.centres[start], self.centres[end])
            strings.append(_String(move, hanging.is_in_tree(move), lower_row, strokes))
        return strings

    def _string(self, start: Point, end: Point) -> list[list[Point]]:
        """Return its strokes. A one-way move ends in a chevron."""
        points = self._course(start, end)
        if not self.hung.hanging.is_one_way:
            return [points]
        (from_x, from_y), (x, y) = points[-2:]
        heading = math.atan2(y - from_y, x - from_x)
        size = min(self.style.px(8), self._pitch * 0.2)
        left, right = (
            (x - size * math.cos(heading + turn), y - size * math.sin(heading + turn))
            for turn in (-0.45, 0.45)
        )
        return [points, [left, (x, y), right]]

    def _course(self, start: Point, end: Point) -> list[Point]:
        """Join the facing edges of two beads. Within a row it sags, clear of those between."""
        half = self.bead_size[1] / 2
        drop = end[1] - start[1]
        if abs(drop) > 2 * half:
            edge = math.copysign(half, drop)
            return [(start[0], start[1] + edge), (end[0], end[1] - edge)]
        sag = min(self._pitch * 0.3, abs(end[0] - start[0]) * 0.22)
        points = []
        for index in range(ARC_POINTS):
            along = index / (ARC_POINTS - 1)
            y = start[1] + drop * along + half + sag * 4 * along * (1 - along)
            points.append((start[0] + (end[0] - start[0]) * along, y))
        return points

    @cached_property
    def _arrows_of_scene(self) -> list[Arrow]:
        scene = self.hung.scene
        everywhere = Region(slice(0, scene.board.rows), slice(0, scene.board.cols))
        # A layer's own moves, and those of all shortest paths, are strings already.
        arrows = [a for a in scene.arrows(everywhere) if a.ink not in (Ink.WAVE, Ink.OTHER_PATH)]
        return arrows + [Arrow(start, end, Ink.PATH) for start, end in pairwise(self._path)]

    @cached_property
    def _path(self) -> list[Square]:
        return [(row, col) for row, col in self.hung.scene.path.tolist()]

    def _arrows(self, arrows: Sequence[Arrow]) -> Iterator[Shape]:
        thickness = min(max(self.bead_size[1] / 7, 2.6), self.style.px(4))
        head = min(thickness * 3.4, self._pitch * 0.35)
        for start, end, ink in arrows:
            if start not in self.centres or end not in self.centres:
                continue
            colour, _, dashed, casing = pen_for(self.style.theme, ink)
            *bends, (from_x, from_y), (x, y) = self._course(self.centres[start], self.centres[end])
            if bends:
                yield Lines([[*bends, (from_x, from_y), (x, y)]], colour, thickness)
                from_x, from_y = bends[-1]
            reach = round(x - from_x), round(y - from_y)
            stamp = arrow_stamp(reach, colour, thickness, head, dashed, casing)
            yield stamp.at(((from_x + x) / 2, (from_y + y) / 2))

    def _rings_of_scene(self) -> Iterator[Shape]:
        scene = self.hung.scene
        theme = self.style.theme
        colours = dict.fromkeys(self._path, theme.path)
        for square, mark in scene.marks.items():
            colours[square] = theme.accent if mark is Mark.CURRENT else theme.mistake
        if scene.piece:
            colours[scene.knight] = theme.text
        for square, colour in colours.items():
            if square in self.centres:
                yield self._ring(square, colour)

    def _ring(self, square: Square, colour: Colour) -> Shape:
        stroke = min(max(self.bead_size[1] / 10, 1.5), self.style.px(3))
        area = self.bead_area(square).grown(round(stroke * 0.7))
        return Box(area, None, area.h * 0.28, colour, stroke)

    def _counted_drops(self) -> Iterator[Shape]:
        """Number the drops from each layer to the next, down the right edge."""
        theme = self.style.theme
        side = round(min(self.style.px(COUNT_WIDTH - 4), self._pitch * 0.9))
        font = Font(Face.BOLD, round(side * 0.62))
        x = self.area.right - self.style.px(COUNT_WIDTH) / 2
        for drop in range(1, self.hung.counted_drops + 1):
            label = str(drop) if font.size >= SMALLEST_NAME else ""
            counter = labelled_disc(side, theme.path, label, font, theme.on_accent)
            yield counter.at((x, self.area.y + drop * self._pitch))

    def _beads(self, places: Mapping[Square, Point]) -> Stamps:
        width, height = self.bead_size
        placed = []
        for square, (x, y) in places.items():
            placed.append((self._stamps[square], (round(x - width / 2), round(y - height / 2))))
        return Stamps(placed)

    @cached_property
    def _stamps(self) -> dict[Square, Stamp]:
        board = self.hung.hanging.board
        pieces = {board.source: board.moves.piece, board.destination: "destination"}
        waiting = set(map(tuple, self.hung.scene.frontier.tolist()))
        stamps = {}
        for square in self.hung.squares:
            face, edge = self._colours(square, square in waiting)
            name = name_of(square) if self.font else ""
            stamps[square] = _bead(
                self.bead_size, face, edge, name, self.font, pieces.get(square, "")
            )
        return stamps

    def _colours(self, square: Square, is_waiting: bool) -> tuple[Colour, Colour]:
        """Return a bead's face and edge, which are those of its square on the board."""
        theme = self.style.theme
        if is_waiting and self.hung.scene.frontier_needed:
            return theme.frontier, theme.frontier_edge
        if is_waiting or not self.hung.is_reached(square):
            return theme.well, theme.quiet
        face = self._colour_of_layer(self.hung.hanging.layers[square])
        return face, mix(face, theme.text, 0.35)


@shared
def _bead(
    size: tuple[int, int], face: Colour, edge: Colour, name: str, font: Font | None, piece_name: str
) -> Stamp:
    """The source and the flag have their pieces in place of their names."""
    width, height = size
    whole = Area(0, 0, width, height)
    shapes: list[Shape] = [Box(whole, face, height * 0.24, edge, 1)]
    ink = ink_on(face)
    if piece_name:
        colours = DARK if ink == WHITE else LIGHT
        shapes.append(piece(piece_name, round(height * 1.15), colours).at(whole.centre))
    elif font:
        shapes.append(Text(name, whole.centre, font, ink, CENTRE))
    return Stamp(width, height, shapes)
