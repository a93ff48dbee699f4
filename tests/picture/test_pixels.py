"""The shapes as pygame draws them, against reference images.

After a change that is meant, write new ones and look at them: python -m tests.picture.test_pixels
"""

from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.activities.detour.overlays import player_barrier_swatch
from game.picture.choices import choice_ring
from game.picture.legend import swatch
from game.picture.shapes import Area, Box, Lines, Picture
from game.picture.style import DARK, LIGHT, Style
from game.runs.scene import LegendItem
from game.window.drawing.export import image_of
from tests.picture import scenes
from tests.picture.drawn import Drawn

REFERENCES = Path(__file__).parent / "references"
PICTURES = {
    "wave": (scenes.WAVE, 50, LIGHT),
    "guesses": (scenes.GUESSES, 50, LIGHT),
    "estimates": (scenes.ESTIMATES, 50, DARK),
    "two-waves": (scenes.TWO_WAVES, 50, LIGHT),
    "two-paths": (scenes.TWO_PATHS, 50, LIGHT),
    "walled": (scenes.WALLED, 50, LIGHT),
    "from-afar": (scenes.far_waves(100), 2, LIGHT),
}


def picture_named(name):
    scene, cell, theme = PICTURES[name]
    shapes = Drawn(scene, cell, Style(theme)).shapes
    return Picture(330, 260, [Box(Area(0, 0, 330, 260), theme.panel), *shapes])


def worst_difference(one, other):
    """The most that the mean colour of any 6x6 patch differs, so a pixel's shift counts little."""
    difference = np.asarray(one.convert("RGB"), float) - np.asarray(other.convert("RGB"), float)
    patches = np.lib.stride_tricks.sliding_window_view(difference, (6, 6), axis=(0, 1))
    return np.abs(patches.mean(axis=(-2, -1))).max()


@pytest.mark.parametrize("name", PICTURES)
def test_a_scene_looks_like_its_reference(name):
    with Image.open(REFERENCES / f"{name}.png") as reference:
        assert worst_difference(image_of(picture_named(name)), reference) < 30


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_kinds_of_square_differ_in_greyscale(theme):
    def grey(*shapes):
        ground = Box(Area(0, 0, 64, 64), theme.light_square)
        return np.asarray(image_of(Picture(64, 64, [ground, *shapes])).convert("L"), float)

    unlike = {LegendItem.SOURCE, LegendItem.DESTINATION, LegendItem.BARRIER_HIT}
    unlike |= {
        LegendItem[name] for name in ("CURRENT_PATH", "OLD_PARENT", "PARENT", "KING", "WALKER")
    }
    unlike |= {LegendItem.MISTAKEN_PATH, LegendItem.BACKTRACK}  # arrows, like OLD_PARENT
    items = [*set(LegendItem) - unlike, player_barrier_swatch, choice_ring]
    graphics = (swatch(Style(theme), item, 60, theme.light_square) for item in items)
    for one, other in combinations(
        [grey(), *(grey(graphic.at((32, 32))) for graphic in graphics)], 2
    ):
        assert np.mean(np.abs(one - other) > 16) > 0.07


@pytest.mark.parametrize("width", [1, 3])
def test_a_line_between_free_points_is_drawn_there_and_nowhere_else(width):
    line = Lines([[(-40, -15), (50.5, 30.25)]], (0, 0, 0), width)
    image = image_of(Picture(80, 40, [Box(Area(0, 0, 80, 40), LIGHT.panel), line]))
    ys, xs = np.nonzero(np.asarray(image.convert("L")) < 200)
    assert xs.min() == 0 and 49 <= xs.max() <= 52 and np.abs(ys - (xs / 2 + 5)).max() <= width + 0.5


if __name__ == "__main__":
    for name in PICTURES:
        image_of(picture_named(name)).save(REFERENCES / f"{name}.png", optimize=True)
