"""A few words on a square, placed where they cover no number and no arrowhead."""

import math
from collections.abc import Iterable, Iterator

import numpy as np

from game.board import Square
from game.picture.arrows import arrowhead_area
from game.picture.fonts import Face, Font
from game.picture.markers import BADGE, SEEN_FROM_AFAR, SMALLEST_TAGGED, corner_number_area
from game.picture.placement import Placement
from game.picture.shapes import CENTRE, Area, Box, Shape, Text
from game.picture.style import Style
from game.picture.tiles import label_of, number_font
from game.runs.report import Tone
from game.runs.scene import Arrow, Region, Scene

LARGEST_SIZE = 17
SMALLEST_SIZE = 11
SMALLEST_SIZE_FROM_AFAR = 16
SHRINKINGS = (1.0, 0.85, 0.7)  # tried in turn, until there is a clear place


def tags(style: Style, placement: Placement, scene: Scene) -> Iterator[Shape]:
    theme = style.theme
    colours = {Tone.MISTAKE: theme.mistake, Tone.GOOD: theme.accent}
    shown = [square for square in scene.tags if _is_shown(style, placement, scene, square)]
    if not shown:
        return
    arrows = scene.arrows(placement.visible) if placement.detailed else []
    for square in shown:
        text, tone = scene.tags[square]
        pill, font = _place(style, placement, scene, square, arrows)
        yield Box(pill, colours.get(tone, theme.quiet), pill.h / 2)
        yield Text(text, pill.centre, font, theme.on_accent, CENTRE)


def _is_shown(style: Style, placement: Placement, scene: Scene, square: Square) -> bool:
    is_large_enough = placement.cell >= style.px(SMALLEST_TAGGED)
    if not is_large_enough and scene.marks.get(square) not in SEEN_FROM_AFAR:
        return False
    in_view = placement.area(square, style.px(BADGE + 10)).touches(placement.view)
    return in_view and scene.board.contains(square)


def _place(
    style: Style, placement: Placement, scene: Scene, square: Square, arrows: Iterable[Arrow]
) -> tuple[Area, Font]:
    """Return the first place that covers nothing, or failing that, the one that covers least."""
    text = scene.tags[square].text
    smallest = (
        SMALLEST_SIZE_FROM_AFAR if scene.marks.get(square) in SEEN_FROM_AFAR else SMALLEST_SIZE
    )
    largest = LARGEST_SIZE * style.text_scale
    size = min(max(placement.cell / style.scale * 0.2, smallest) * style.text_scale, largest)
    to_keep_clear = [*_things_near(style, placement, scene, square, arrows)]
    choices = []
    for shrinking in SHRINKINGS:
        font = style.font(size * shrinking, Face.SEMIBOLD)
        width = int(style.ruler.width_of(text, font) + font.size * 0.7)
        for pill in _places_around(style, placement, square, width, int(font.size * 1.25)):
            covered = sum(math.prod(pill.cut_to(thing)[2:]) for thing in to_keep_clear)
            if covered == 0:
                return pill, font
            choices.append((covered, pill, font))
    _, pill, font = min(choices, key=lambda choice: choice[0])
    return pill, font


def _places_around(
    style: Style, placement: Placement, square: Square, width: int, height: int
) -> Iterator[Area]:
    area = placement.area(square, style.px(BADGE + 10) if not placement.detailed else 1)
    x, y = area.centre
    if not placement.detailed:
        centres = [(area.right + style.px(4) + width / 2, y)]
    else:
        inside = area.bottom - height / 2, area.y + height / 2
        on_the_edge = area.bottom, area.y
        to_the_side = x, x - area.w * 0.3, x + area.w * 0.3
        centres = [(across, down) for across in to_the_side for down in (*inside, *on_the_edge)]
    for centre in centres:
        yield Area.around(centre, width, height).moved_inside(placement.view)


def _things_near(
    style: Style, placement: Placement, scene: Scene, square: Square, arrows: Iterable[Arrow]
) -> Iterator[Area]:
    """Yield the areas of the arrowheads and the numbers on and around a square."""
    if not placement.detailed:
        return
    row, col = square
    near = Region(slice(row, row + 1), slice(col, col + 1)).grown(1)
    for arrow in arrows:
        if math.dist(arrow.end, square) < 2:
            yield arrowhead_area(style, placement, arrow)
    for neighbour in near.where(np.broadcast_to(True, scene.board.shape)):
        label = label_of(scene, neighbour)
        if not label:
            continue
        if neighbour in (scene.knight, scene.board.destination):
            yield corner_number_area(placement, scene, neighbour)
        else:
            font = number_font(style, int(placement.cell), label)
            width = style.ruler.width_of(label, font)
            yield Area.around(placement.centre(neighbour), width, font.size * 0.8)
