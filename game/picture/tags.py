"""Tags: short labels on squares, placed where they cover no number and no arrowhead.

A tag is drawn as text in a rounded box, called a pill. An obstacle is an area that a pill should
not cover.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from game.board import Square
from game.picture.arrows import arrowhead_area
from game.picture.fonts import Face, Font
from game.picture.markers import (
    LARGE_MARKS,
    LARGE_RING_WIDTH,
    SMALLEST_TAGGED,
    corner_number_area,
    old_distance_area,
)
from game.picture.placement import Placement
from game.picture.shapes import CENTRE, Area, Box, Shape, Text
from game.picture.style import Style
from game.picture.tiles import cost_area, label_of, number_font
from game.runs.report import Tone
from game.runs.scene import Arrow, Scene, arrows_between

LARGEST_SIZE = 17
SMALLEST_SIZE = 11
SMALLEST_SIZE_FROM_AFAR = 16
# A tag's font is scaled by these in turn, until there is a clear place for it.
FONT_SCALES = (1.0, 0.85)
LAST_FONT_SCALE = 0.7
RECENT_TAG_COUNT = 16  # Tags are placed in the order of their squares.


class _Shift(NamedTuple):
    right_in_squares: float
    outwards_in_tag_heights: float  # over the square's top or bottom edge


SHIFTS = [_Shift(0, outwards) for outwards in (0, 0.25, 0.5)]  # These are tried in order.
SHIFTS += [_Shift(right, outwards) for outwards in (0, 0.5) for right in (-0.3, 0.3)]


def tags(style: Style, placement: Placement, scene: Scene) -> Iterator[Shape]:
    """Yield a pill and its text for each of the scene's tags that is in view."""
    theme = style.theme
    colours = {Tone.MISTAKE: theme.mistake, Tone.GOOD: theme.accent}
    shown = [square for square in scene.tags if _is_shown(style, placement, scene, square)]
    if not shown:
        return
    arrows = _arrows_in_view(placement, scene) if placement.has_large_squares else []
    pills: list[Area] = []
    for square in shown:
        text, tone = scene.tags[square]
        obstacles = [*_obstacles_near(style, placement, scene, square, arrows)]
        obstacles += pills[-RECENT_TAG_COUNT:]  # Earlier tags are too far away to matter.
        pill, font, is_clear = _best_place(style, placement, scene, square, obstacles)
        if not is_clear and _only_repeats_an_arrow(scene, square, arrows):
            continue  # The tag would cover something, and it is not needed.
        pills.append(pill)
        yield Box(pill, colours.get(tone, theme.quiet), radius=pill.h / 2)
        yield Text(text, pill.centre, font, theme.on_accent, CENTRE)


def _arrows_in_view(placement: Placement, scene: Scene) -> list[Arrow]:
    """Return this step's arrows, and those along the current path."""
    path = scene.current_path
    moves = np.flatnonzero(placement.visible_region.contains_each(path[1:]))
    return [
        *scene.arrows_in(placement.visible_region),
        *arrows_between(path[moves], path[moves + 1]),
    ]


def _is_shown(style: Style, placement: Placement, scene: Scene, square: Square) -> bool:
    is_large_enough = placement.square_px >= style.px(SMALLEST_TAGGED)
    if not is_large_enough and scene.marks.get(square) not in LARGE_MARKS:
        return False
    in_view = placement.area(square, style.px(LARGE_RING_WIDTH)).touches(placement.view)
    return in_view and scene.board.contains(square)


def _only_repeats_an_arrow(scene: Scene, square: Square, arrows: Iterable[Arrow]) -> bool:
    is_routine = scene.tags[square].tone is not Tone.MISTAKE and square not in scene.marks
    return is_routine and any(arrow.end == square for arrow in arrows)


def _usual_font_size(style: Style, placement: Placement, scene: Scene, square: Square) -> float:
    """Return the font size for a square's tag: a fifth of the square's width, within limits."""
    smallest = SMALLEST_SIZE
    if scene.marks.get(square) in LARGE_MARKS:
        smallest = SMALLEST_SIZE_FROM_AFAR
    size = max(placement.square_px / style.scale * 0.2, smallest)
    return min(size, LARGEST_SIZE) * style.text_scale


def _best_place(
    style: Style, placement: Placement, scene: Scene, square: Square, obstacles: list[Area]
) -> tuple[Area, Font, bool]:
    """Return a tag's area, its font, and whether it is clear of all the `obstacles`.

    Try several shifts and font sizes. If no choice is clear, take the one that covers least.
    """
    text = scene.tags[square].text
    size = _usual_font_size(style, placement, scene, square)
    shifts_and_scales = [*product(SHIFTS, FONT_SCALES)]
    shifts_and_scales += product(SHIFTS, [LAST_FONT_SCALE])  # The smallest font is a last resort.

    choices = []
    for shift, font_scale in shifts_and_scales:
        font = style.font(size * font_scale, Face.SEMIBOLD)
        width = int(style.ruler.width_of(text, font) + font.size * 0.7)  # with some padding
        height = int(font.size * 1.25)
        for pill in _candidate_areas(style, placement, square, shift, width, height):
            overlaps = [pill.cut_to(obstacle) for obstacle in obstacles if pill.touches(obstacle)]
            covered_px = sum(overlap.w * overlap.h for overlap in overlaps)
            if covered_px == 0:
                return pill, font, True
            choices.append((covered_px, pill, font))
    _, pill, font = min(choices, key=lambda choice: choice[0])
    return pill, font, False


def _candidate_areas(
    style: Style, placement: Placement, square: Square, shift: _Shift, width: int, height: int
) -> list[Area]:
    """Return the areas that a tag could take: at the square's bottom edge, and at its top edge."""
    if not placement.has_large_squares:  # A tiny square is marked by a ring. Go to its right.
        ring = placement.area(square, style.px(LARGE_RING_WIDTH))
        centre = ring.right + style.px(4) + width / 2, ring.centre[1]
        return [Area.around(centre, width, height).moved_inside(placement.view)]
    area = placement.area(square)
    x = area.centre[0] + shift.right_in_squares * area.w
    # With no shift, the tag is just inside the square, so its centre is half its height in.
    edge_to_centre = height / 2 - shift.outwards_in_tag_heights * height
    centres = (x, area.bottom - edge_to_centre), (x, area.y + edge_to_centre)
    return [Area.around(at, width, height).moved_inside(placement.board_area) for at in centres]


def _obstacles_near(
    style: Style, placement: Placement, scene: Scene, square: Square, arrows: Iterable[Arrow]
) -> Iterator[Area]:
    """Yield the areas of the arrowheads, the labels and the flag on and around a square."""
    if not placement.has_large_squares:
        return
    for arrow in (*arrows, *scene.arrows_to_old_parents):
        if math.dist(arrow.end, square) < 2:  # It ends on the square or beside it.
            yield arrowhead_area(style, placement, scene, arrow)
    for improvement in scene.improvements:  # A square whose distance fell shows the old one too.
        yield old_distance_area(style, placement, improvement.square)
    row, col = square
    for nearby in product((row - 1, row, row + 1), (col - 1, col, col + 1)):
        if scene.board.contains(nearby):
            yield from _obstacles_on(style, placement, scene, nearby)


def _obstacles_on(
    style: Style, placement: Placement, scene: Scene, square: Square
) -> Iterator[Area]:
    """Yield the areas of whichever of these a square has: the flag, a cost and a label."""
    if square == scene.board.destination:
        flag_centre = placement.area(square).at(0.52, 0.36)
        yield Area.around(flag_centre, placement.square_px * 0.4, placement.square_px * 0.2)
    if scene.board.cost_of(square) > 1:  # Mud shows its cost.
        yield cost_area(placement.area(square))
    label = label_of(scene, square)
    if not label:
        return
    if square in (scene.piece_square, scene.board.destination):  # The label has moved to a corner.
        yield corner_number_area(placement, scene, square)
    else:
        font = number_font(style, int(placement.square_px), label)
        width = style.ruler.width_of(label, font)
        yield Area.around(placement.centre(square), width, font.size * 0.8)
