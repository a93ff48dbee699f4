"""Layers can be told apart by every kind of eye, and their numbers can be read."""

from itertools import groupby, pairwise

import numpy as np
import pytest

from game.board import MAZE, Board, presets
from game.picture.shades import SHADES, layer_colour, shade_colour, text_colour_on
from game.picture.style import DARK, LIGHT
from game.runs.scene import typical_depth
from tests.core.helpers import session_on
from tests.picture.drawn import Drawn

# From Machado, Oliveira and Fernandes (2009), at full severity. They apply to linear light.
EYES = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
THEMES = pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])


def luminance(colour, eye="usual"):
    share = np.array(colour) / 255
    linear = np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)
    return np.clip(np.array(EYES[eye]) @ linear, 0, 1) @ (0.2126, 0.7152, 0.0722)


def lightness(colour, eye="usual"):
    """CIE L*, in which a difference of about 2 can just be seen."""
    return 116 * luminance(colour, eye) ** (1 / 3) - 16


@THEMES
@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize(
    "board", [Board.empty(8, 8), Board.empty(8, 8, MAZE)], ids=["knight", "maze"]
)
def test_on_a_chessboard_each_layer_is_darker_than_the_last_for_every_eye(theme, eye, board):
    greys = [lightness(layer_colour(theme, n, typical_depth(board)), eye) for n in range(13)]
    assert all(one > other for one, other in pairwise(greys))
    assert greys[0] - greys[6] > 10


@THEMES
@pytest.mark.parametrize("side", [8, 60, 300, 4096])
def test_a_colour_never_comes_back(theme, side):
    depth = typical_depth(Board.empty(side, side))
    colours = [layer_colour(theme, layer, depth) for layer in range(0, 20 * depth, 1 + depth // 50)]
    in_order = [colour for colour, _ in groupby(colours)]
    assert len(set(in_order)) == len(in_order) > 25


@pytest.mark.parametrize("layer", [0, 1, 2])
def test_the_first_layers_show_on_a_weak_projector(layer):
    colour = layer_colour(LIGHT, layer, typical_depth(Board.empty(8, 8)))
    assert (luminance(LIGHT.light_square) + 0.05) / (luminance(colour) + 0.05) > 1.4


@THEMES
@pytest.mark.parametrize("from_destination", [False, True])
def test_a_number_has_a_contrast_of_4_5_on_every_shade(theme, from_destination):
    for shade in range(SHADES):
        ground = shade_colour(theme, shade, from_destination)
        low, high = sorted(luminance(colour) + 0.05 for colour in (ground, text_colour_on(ground)))
        assert high / low >= 4.5, shade


def test_no_colour_tells_how_far_off_the_flag_is():
    board = presets.starter()
    colours = []
    for destination in ((4, 0), (0, 6)):
        run = session_on(Board(board.barriers, board.source, destination)).run
        drawn = Drawn(run.scene(2))
        colours.append([box.fill for square in ((5, 1), (7, 0)) for box in drawn.boxes(square)])
    assert colours[0] == colours[1]
