"""No tag covers an arrowhead or a number, as they are really drawn."""

import itertools
from dataclasses import replace

import pytest

from game.board import MOVE_SETS, presets
from game.picture.shapes import Area, Box, Polygon, Text, plain_shapes
from game.picture.style import LIGHT, Style
from tests.picture.drawn import Drawn
from tests.runs.test_runs import run_of

ARROW_COLOURS = LIGHT.accent, LIGHT.quiet, LIGHT.mistake


def parts_of(drawn, style):
    """The areas of the tags, and of the numbers and arrowheads."""
    tags, to_be_seen = [], []
    words = {tag.text for tag in drawn.scene.tags.values()}
    shapes = list(plain_shapes(drawn.shapes))
    for (before, _), (shape, (x, y)) in itertools.pairwise(shapes):
        if isinstance(shape, Text) and shape.text in words and isinstance(before, Box):
            tags.append(before.area)
        elif isinstance(shape, Text):
            width = style.ruler.width_of(shape.text, shape.font)
            middle = shape.at[0] + x + (0.5 - shape.align) * width, shape.at[1] + y
            to_be_seen.append(Area.around(middle, width, shape.font.size * 0.7))
        elif isinstance(shape, Polygon) and shape.colour in ARROW_COLOURS:
            xs, ys = zip(*shape.points, strict=True)
            middle = sum(xs) / 3 + x, sum(ys) / 3 + y
            to_be_seen.append(Area.around(middle, (max(xs) - min(xs)) / 2, (max(ys) - min(ys)) / 2))
    return tags, to_be_seen


# With right-only moves, A* never tries a square twice on this board, so it has no tags.
SEARCHES = [
    pair for pair in itertools.product(["bfs", "a-star"], MOVE_SETS) if pair != ("a-star", "right")
]


@pytest.mark.parametrize(("cell", "text_scale"), [(45, 1.5), (56, 1), (110, 1.5)])
@pytest.mark.parametrize(("name", "moves"), SEARCHES)
def test_no_tag_covers_an_arrowhead_or_a_number(moves, cell, text_scale, name):
    run = run_of(name, replace(presets.starter(), moves=MOVE_SETS[moves]))
    style = Style(text_scale=text_scale)
    drawn_count = wanted = 0
    for position in range(1, run.last):
        drawn = Drawn(run.scene(position), cell, style)
        tags, to_be_seen = parts_of(drawn, style)
        drawn_count += len(tags)
        wanted += len(drawn.scene.tags)
        assert [tag for tag in tags if any(map(tag.touches, to_be_seen))] == [], position
    assert drawn_count > 0.6 * wanted
