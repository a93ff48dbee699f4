"""A few words on a square, placed where they cover no number and no arrowhead."""

import math
from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np

from game.board import Square
from game.picture.arrows import arrowhead_area
from game.picture.fonts import Face, Font
from game.picture.markers import BADGE, SEEN_FROM_AFAR, SMALLEST_TAGGED, corner_number_area
from game.picture.placement import Placement
from game.picture.shapes import CENTRE, Area, Box, Point, Shape, Text
from game.picture.style import Style
from game.picture.tiles import label_of, number_font
from game.runs.report import Tone
from game.runs.scene import Arrow, Region, Scene

LARGEST_SIZE = 17
SMALLEST_SIZE = 11
SMALLEST_SIZE_FROM_AFAR = 16
# Tried in turn, until there is a clear place.
SHRINKINGS = (1.0, 0.85)
LAST_SHRINKING = 0.7
NEARBY_TAGS = 16  # they come in order, so only the last few can be in the way
# How far a tag goes to the side, in squares, and over its square's edge, in its own heights.
OFFSETS = ((0, 0), (0, 0.25), (0, 0.5), (-0.3, 0.0), (0.3, 0.0), (-0.3, 0.5), (0.3, 0.5))


def tags(style: Style, placement: Placement, scene: Scene) -> Iterator[Shape]:
    theme = style.theme
    colours = {Tone.MISTAKE: theme.mistake, Tone.GOOD: theme.accent}
    shown = [square for square in scene.tags if _is_shown(style, placement, scene, square)]
    if not shown:
        return
    arrows = scene.arrows(placement.visible) if placement.detailed else []
    pills: list[Area] = []
    for square in shown:
        text, tone = scene.tags[square]
        to_keep_clear = [*_things_near(style, placement, scene, square, arrows)]
        to_keep_clear += pills[-NEARBY_TAGS:]
        pill, font, is_clear = _place(style, placement, scene, square, to_keep_clear)
        if not is_clear and _only_repeats_an_arrow(scene, square, arrows):
            continue
        pills.append(pill)
        yield Box(pill, colours.get(tone, theme.quiet), pill.h / 2)
        yield Text(text, pill.centre, font, theme.on_accent, CENTRE)


def _is_shown(style: Style, placement: Placement, scene: Scene, square: Square) -> bool:
    is_large_enough = placement.cell >= style.px(SMALLEST_TAGGED)
    if not is_large_enough and scene.marks.get(square) not in SEEN_FROM_AFAR:
        return False
    in_view = placement.area(square, style.px(BADGE + 10)).touches(placement.view)
    return in_view and scene.board.contains(square)


def _only_repeats_an_arrow(scene: Scene, square: Square, arrows: Iterable[Arrow]) -> bool:
    """The arrow to a square tells "new" from "visited" too, so such a tag can be left out."""
    is_routine = scene.tags[square].tone is not Tone.MISTAKE and square not in scene.marks
    return is_routine and any(arrow.end == square for arrow in arrows)


def _place(
    style: Style, placement: Placement, scene: Scene, square: Square, to_keep_clear: list[Area]
) -> tuple[Area, Font, bool]:
    """Return the first place that is clear, or failing that, the one that covers least."""
    text = scene.tags[square].text
    smallest = SMALLEST_SIZE
    if scene.marks.get(square) in SEEN_FROM_AFAR:
        smallest = SMALLEST_SIZE_FROM_AFAR
    largest = LARGEST_SIZE * style.text_scale
    size = min(max(placement.cell / style.scale * 0.2, smallest) * style.text_scale, largest)
    choices = []
    attempts = [*product(OFFSETS, SHRINKINGS), *product(OFFSETS, [LAST_SHRINKING])]
    for offset, shrinking in attempts:
        font = style.font(size * shrinking, Face.SEMIBOLD)
        width = int(style.ruler.width_of(text, font) + font.size * 0.7)
        for pill in _places_on(style, placement, square, offset, width, int(font.size * 1.25)):
            overlaps = [pill.cut_to(thing) for thing in to_keep_clear if pill.touches(thing)]
            covered = sum(overlap.w * overlap.h for overlap in overlaps)
            if covered == 0:
                return pill, font, True
            choices.append((covered, pill, font))
    _, pill, font = min(choices, key=lambda choice: choice[0])
    return pill, font, False


def _places_on(
    style: Style, placement: Placement, square: Square, offset: Point, width: int, height: int
) -> list[Area]:
    """Return places along the square's lower and upper edges, or from afar, the one beside it."""
    if not placement.detailed:
        area = placement.area(square, style.px(BADGE + 10))
        beside = area.right + style.px(4) + width / 2, area.centre[1]
        return [Area.around(beside, width, height).moved_inside(placement.view)]
    area = placement.area(square)
    aside, beyond = offset
    x = area.centre[0] + aside * area.w
    inset = height * (0.5 - beyond)
    ys = area.bottom - inset, area.y + inset
    return [Area.around((x, y), width, height).moved_inside(placement.extent) for y in ys]


def _things_near(
    style: Style, placement: Placement, scene: Scene, square: Square, arrows: Iterable[Arrow]
) -> Iterator[Area]:
    """Yield the areas of the arrowheads, the numbers and the flag on and around a square."""
    if not placement.detailed:
        return
    row, col = square
    near = Region(slice(row, row + 1), slice(col, col + 1)).grown(1)
    for arrow in arrows:
        if math.dist(arrow.end, square) < 2:
            yield arrowhead_area(style, placement, arrow)
    for neighbour in near.where(np.broadcast_to(True, scene.board.shape)):
        if neighbour == scene.board.destination:
            yield Area.around(
                placement.area(neighbour).at(0.52, 0.36), placement.cell * 0.4, placement.cell * 0.2
            )
        label = label_of(scene, neighbour)
        if not label:
            continue
        if neighbour in (scene.knight, scene.board.destination):
            yield corner_number_area(placement, scene, neighbour)
        else:
            font = number_font(style, int(placement.cell), label)
            width = style.ruler.width_of(label, font)
            yield Area.around(placement.centre(neighbour), width, font.size * 0.8)
