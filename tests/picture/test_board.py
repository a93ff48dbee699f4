"""What is drawn, read from the plain shapes."""

from dataclasses import replace

import numpy as np
import pytest

from game.activities.detour.overlays import old_path_swatch, player_barrier_swatch
from game.board import Board, presets
from game.picture.choices import choice_ring
from game.picture.legend import legend_shapes
from game.picture.shapes import Area, Bitmap, Graphics, Text, plain_shapes
from game.picture.style import LIGHT, Style
from game.picture.tiles import tiles
from game.runs.scene import LegendItem, Mark, Numbers, Scene
from tests.picture import scenes
from tests.picture.drawn import Drawn


def numbered(values, now):
    return {
        (row, col): str(values[row, col])
        for row, col in np.argwhere((values >= 0) & (values <= now)).tolist()
    }


@pytest.mark.parametrize("now", [0, 1, 2])
def test_each_reached_square_shows_its_own_number_and_no_other_shows_any(now):
    scene = Scene(scenes.BOARD, Numbers(scenes.DISTANCES, scenes.DISTANCES, now))
    assert Drawn(scene).labels() == numbered(scenes.DISTANCES, now)


def test_numbers_stay_on_their_squares_when_zoomed_in():
    values = np.arange(30 * 40).reshape(30, 40)
    scene = Scene(Board.empty(30, 40), Numbers(values, values, values.size))
    drawn = Drawn(scene, cell=15, zoom=4, middle=(12, 25))
    on_tiles = {at: t.text for at, t in drawn.texts() if t.colour != LIGHT.quiet}
    assert len(on_tiles) >= 70 and on_tiles.items() <= numbered(values, values.size).items()


def test_an_unreachable_square_of_a_table_shows_infinity():
    values = scenes.DISTANCES
    assert Drawn(Scene(scenes.BOARD, Numbers(values, values * 0, 0))).labels()[0, 1] == "∞"


def test_the_knight_is_on_the_source_and_the_flag_on_the_destination():
    drawn = Drawn(Scene(scenes.BOARD))
    assert (drawn.knights(), drawn.flags()) == ([(0, 0)], [(3, 3)])


def test_arrows_go_from_each_square_to_its_target():
    assert Drawn(scenes.WAVE).arrows(LIGHT.accent) == [((1, 2), (2, 4)), ((1, 2), (2, 0))]


def test_barriers_and_the_frontier_are_where_the_scene_has_them():
    drawn = Drawn(scenes.WAVE)

    def filled(colour):
        return [at for at in np.ndindex(4, 5) if any(b.fill == colour for b in drawn.boxes(at))]

    assert filled(LIGHT.barrier) == [(1, 3)]
    assert filled(LIGHT.frontier) == [tuple(square) for square in scenes.LAYER_2]


def test_a_right_guess_is_ticked_a_wrong_one_crossed_and_a_missed_square_has_a_plus():
    drawn = Drawn(scenes.GUESSES)

    def sign(square):
        (lines,), disc = drawn.lines(square), drawn.boxes(square)[-1]
        level = any(stroke[0][1] == stroke[1][1] for stroke in lines.strokes)
        return "tick" if len(lines.strokes) == 1 else "plus" if level else "cross", disc.fill

    assert sign((1, 2)) == ("tick", LIGHT.correct)
    assert sign((1, 1)) == ("cross", LIGHT.mistake)
    assert sign((2, 1)) == ("plus", LIGHT.accent)
    assert drawn.labels() == {(2, 4): "?"}


def test_a_square_shows_its_distance_plus_its_estimate():
    labels = Drawn(scenes.ESTIMATES).labels()
    assert [labels[at] for at in ((0, 0), (1, 2), (2, 4), (3, 3))] == ["0+2", "1+1", "2+1", "2+0"]
    assert labels.keys() == numbered(scenes.DISTANCES, 2).keys()


def test_the_flags_wave_is_round_and_the_sources_square():
    drawn = Drawn(scenes.TWO_WAVES)
    inlays = {at: drawn.boxes(at)[1] for at in drawn.labels()}
    round_ones = {at for at, box in inlays.items() if box.radius >= box.area.w / 2}
    assert round_ones == {(0, 4), (1, 2), (2, 4), (3, 3)}
    assert {at for at, box in inlays.items() if box.edge} == {(2, 0), (2, 4), (0, 4)}
    assert [box.edge for box in drawn.boxes((1, 2))].count(LIGHT.text) == 2  # where they meet


def test_a_path_counts_its_moves_to_the_flag_whichever_wave_the_flag_is_in():
    scene = replace(scenes.TWO_WAVES, path=scenes.TWO_PATHS.true_path)
    assert Drawn(scene).labels()[3, 3] == "2"


def test_from_afar_the_two_waves_differ_in_greyscale():
    shapes = Drawn(scenes.far_waves(200), cell=2).shapes
    (bitmap,) = (shape for shape, _ in plain_shapes(shapes) if isinstance(shape, Bitmap))
    grey = bitmap.pixels.view(np.uint8).reshape(200, 200, 4)[..., :3] @ (0.299, 0.587, 0.114)
    steps = [np.abs(np.diff(row)).max() for row in (grey[70, :60], grey[129, -60:])]
    assert steps[0] < 5 and steps[1] > 30  # smooth and striped
    pixels = bitmap.pixels.view(np.uint8).reshape(200, 200, 4)[..., :3]
    assert tuple(pixels[80, 10]) == tuple(pixels[119, -10]) == LIGHT.frontier  # as in the legend


def test_both_paths_are_whole_and_numbered_even_where_they_share_a_square():
    drawn = Drawn(scenes.TWO_PATHS)
    assert drawn.arrows(LIGHT.accent) == [((0, 0), (1, 2)), ((1, 2), (3, 3))]
    assert len(drawn.arrows(LIGHT.mistake)) == 6
    (one, five) = (text for at, text in drawn.texts() if at == (1, 2))
    assert (one.text, five.text) == ("1", "5")
    places = [origin for shape, origin in plain_shapes(drawn.shapes) if shape in (one, five)]
    assert len(set(places)) == len(places) >= 2


def test_barriers_that_were_hit_are_calm_and_only_openings_are_ringed():
    drawn = Drawn(scenes.WALLED)
    boxes = {at: drawn.boxes(at) for at in map(tuple, np.argwhere(scenes.WALLED.barriers_hit))}
    assert all(box.fill != LIGHT.mistake for on_it in boxes.values() for box in on_it)
    assert all(any(0 < box.area.w < 20 for box in on_it) for on_it in boxes.values())
    assert [at for at in boxes if boxes[at][-1].edge == LIGHT.frontier] == [(0, 2), (1, 2)]


def test_the_axes_say_which_is_the_row_and_which_the_col():
    outside = [(at, text.text) for at, text in Drawn(Scene(scenes.BOARD)).texts()]
    assert [text for (row, _), text in outside if row < 0] == ["col", *"01234"]
    assert [text for (_, col), text in outside if col < 0] == ["row", *"0123"]
    assert all(str(max(at)) == text for at, text in outside if text.isdigit())


def test_numbers_and_tags_grow_with_the_text():
    def sizes(text_scale):
        texts = Drawn(scenes.WAVE, style=Style(text_scale=text_scale)).texts()
        return np.array([text.font.size for at, text in texts if at == (2, 4)])

    assert len(sizes(1)) == 2 and (sizes(1.5) / sizes(1) > 1.4).all()


def test_squares_that_look_alike_share_a_graphic():
    scene = Scene(presets.scattered(Board.empty(36, 36), 2, 20))
    placed = tiles(Style(), Drawn(scene, cell=18).placement, scene).placed
    assert (len(placed), len({graphic for graphic, _ in placed})) == (36 * 36, 3)


@pytest.mark.parametrize(
    "item", [*LegendItem, *Mark, choice_ring, old_path_swatch, player_barrier_swatch]
)
def test_the_legend_can_explain_everything(item):
    swatch, label = legend_shapes(Style(), ((item, "This"),), Area(0, 0, 200, 30), LIGHT.panel)
    assert isinstance(swatch, Graphics) and list(plain_shapes([swatch]))
    assert isinstance(label, Text) and label.text == "This"
