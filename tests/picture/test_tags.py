"""No tag covers an arrowhead or a number, as they are really drawn."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from game.board import MAZE, MOVE_SETS, Board, presets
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


# With a knight's moves, A* tries no square in its queue again on this board, so it has no tags.
SEARCHES = [*itertools.product(["bfs"], MOVE_SETS), ("a-star", "maze"), ("a-star", "king")]


@pytest.mark.parametrize(("cell", "text_scale"), [(45, 1.5), (56, 1), (110, 1.5)])
@pytest.mark.parametrize(("name", "moves"), SEARCHES)
def test_no_tag_covers_an_arrowhead_or_a_number(moves, cell, text_scale, name):
    run = run_of(name, replace(presets.starter(), moves=MOVE_SETS[moves]))
    style = Style(text_scale=text_scale)
    drawn_count = wanted = 0
    for position in range(1, run.last_position):
        drawn = Drawn(run.scene(position), cell, style)
        tags, to_be_seen = parts_of(drawn, style)
        drawn_count += len(tags)
        wanted += len(drawn.scene.tags)
        assert [tag for tag in tags if any(map(tag.touches, to_be_seen))] == [], position
    assert drawn_count > 0.6 * wanted


@pytest.mark.parametrize("name", ["dfs", "dijkstra", "a-star"])
def test_in_a_maze_no_arrowhead_is_on_a_tag_a_sum_or_a_cost(name):
    costs = np.array([[1, 5, 1, 1], [1, 1, 5, 1], [1, 9, 1, 1]])
    run = run_of(name, replace(Board.empty(3, 4, MAZE), costs=costs))
    style = Style(text_scale=1.5)
    checked = 0
    for position in range(1, run.last_position + 1):
        drawn = Drawn(run.scene(position), 110, style)
        words, _ = parts_of(drawn, style)
        heads = []
        for shape, (x, y) in plain_shapes(drawn.shapes):
            if isinstance(shape, Text) and ("cost" in shape.text or shape.font.size > 30):
                width = style.ruler.width_of(shape.text, shape.font)
                middle = shape.at[0] + x, shape.at[1] + y
                words.append(Area.around(middle, width, shape.font.size * 0.7))
            elif isinstance(shape, Polygon):
                middle = np.mean(shape.points, axis=0) + np.array((x, y))
                heads.append(Area.around(middle, 8, 8))
        assert [head for head in heads if any(map(head.touches, words))] == [], position
        checked += len(heads)
    assert checked > run.last_position
