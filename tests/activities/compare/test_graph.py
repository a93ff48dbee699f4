import math
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given

from game.activities.compare.graph import Graph, graph_on_show
from game.activities.compare.hanging import crossings, hanging_of
from game.activities.compare.hanging_picture import HangingPicture
from game.board import RIGHT, Board, presets
from game.picture.shapes import Area, Lines, Text, plain_shapes
from game.picture.style import LIGHT, Style
from tests.boards import boards, random_board
from tests.core.helpers import at_answer, session_on
from tests.oracle import open_moves, truth_of
from tests.window.driver import Driver, motion


def lifted(board):
    driver = Driver(board)
    driver.press("G")
    driver.frame(seconds=5)
    return driver


def every_move(board):
    squares = [(r, c) for r in range(board.rows) for c in range(board.cols)]
    return {
        (start, end)
        for start in squares
        if not board.barriers[start]
        for end in open_moves(board.barriers, start, board.moves.name)
    }


def strings_drawn(picture):
    """Read each string back as the beads at its two ends, with whether it has a chevron."""

    def bead_at(point):
        return min(picture.centres, key=lambda square: math.dist(picture.centres[square], point))

    lines = [shape for shape in picture.shapes() if isinstance(shape, Lines)]
    strings = [each for each in lines if each.colour != picture.style.theme.path]
    strokes = [stroke for each in strings for stroke in each.strokes]
    tips = [stroke[1] for stroke in strokes if len(stroke) == 3]
    return [(bead_at(s[0]), bead_at(s[-1]), s[-1] in tips) for s in strokes if len(s) != 3]


@given(boards(7))
def test_the_strings_drawn_are_exactly_the_boards_moves(board):
    session = session_on(board)
    session.toggle(Graph)
    picture = HangingPicture(Style(), Area(0, 0, 4000, 2000), graph_on_show(at_answer(session)))
    moves = []
    for start, end, points in strings_drawn(picture):
        assert points == (board.moves == RIGHT)
        moves += [(start, end)] if points else [(start, end), (end, start)]
    assert sorted(moves) == sorted(every_move(board))


@given(boards(7))
def test_the_layers_and_the_tree_are_those_of_a_hand_trace(board):
    hanging, truth = hanging_of(session_on(board).answer), truth_of(board)
    assert hanging.layers == truth.distances
    assert hanging.parents == {s: parent for s, parent in truth.parents.items() if parent}
    assert len(hanging.layers) + len(hanging.fallen) == board.vertices


@pytest.mark.parametrize("seed", range(6))
def test_no_more_shows_than_playback_has_reached(seed):
    board = random_board(seed, 6, 9, 15)
    driver, truth = lifted(board), truth_of(board)
    while not driver.session.playback.at_end:
        depth = driver.session.playback.position
        reached = {square for square, far in truth.distances.items() if far <= depth}
        assert set(graph_on_show(driver.session).squares) == reached
        assert "Unfound squares are left out" in driver.session.report().blocks[-1].caption
        driver.press("Right")


@pytest.mark.parametrize(("key", "steps"), [("Q", 2), ("L", 34)])
def test_it_works_by_square_and_by_line_and_its_button_stays(key, steps):
    driver = Driver(Board.empty(5, 5, RIGHT))
    driver.press(key)
    driver.click("tree")
    driver.press(*["Right"] * steps)
    graph, run = graph_on_show(driver.session), driver.session.run
    assert set(graph.squares) == {(0, 0), (1, 2), (2, 1), (2, 4), (0, 4), (3, 3)}
    assert list(graph.scene.marks) == [run.trace.taken(2).square]


@pytest.mark.parametrize("flag", [(1, 2), (1, 1), (2, 2)])
def test_three_by_three_is_a_ring_of_eight_and_the_lone_centre(flag):
    driver = lifted(Board(Board.empty(3, 3).barriers, (0, 0), flag))
    driver.press("End")
    graph = graph_on_show(driver.session)
    ends = Counter(square for move in graph.moves for square in move)
    assert (len(graph.moves), set(ends.values()), graph.hanging.fallen) == (8, {2}, ((1, 1),))


def test_each_bead_is_named_in_its_row():
    driver = lifted(presets.starter())
    driver.press("Right", "Right")
    picture = HangingPicture(Style(), Area(0, 0, 800, 400), graph_on_show(driver.session))
    texts = [(s, at) for s, at in plain_shapes(picture.shapes()) if isinstance(s, Text)]
    heights = {shape.text: shape.at[1] + at[1] for shape, at in texts}
    assert heights["(5,1)"] == pytest.approx(heights["layer 1"], abs=1)
    assert heights["(6,3)"] == pytest.approx(heights["layer 2"], abs=1)


@pytest.mark.parametrize("place", ["node (6, 3)", (6, 3)], ids=["bead", "square"])
def test_pointing_at_a_square_lights_its_moves_in_both_pictures(place):
    driver = lifted(presets.starter())
    driver.press("End")
    driver.frame(seconds=60)
    driver.frame(motion(driver.pixel(place)))
    picture, window = driver.picture(), driver.window

    def is_ringed(rect):
        points = ((x, y) for x in range(rect.x, rect.right) for y in range(rect.y, rect.bottom))
        return sum(picture.get_at(point)[:3] == LIGHT.right for point in points) > rect.w

    beads = {t.square: t.rect for t in window.controls.drawn.targets if t.square}
    moves = set(open_moves(driver.board.barriers, (6, 3), "knight"))
    assert {square for square, rect in beads.items() if is_ringed(rect)} == moves
    assert {square for square in beads if is_ringed(window.projection.rect(square))} == moves


def test_the_beads_glide_from_their_squares():
    driver = lifted(presets.starter())
    driver.press("End")
    area = Area(*driver.window.layout.panel)
    picture = HangingPicture(Style(), area, graph_on_show(driver.session))
    board = driver.window.projection
    for share, places in ((0, map(board.centre, picture.centres)), (1, picture.centres.values())):
        beads = picture.in_flight(board, share, share)[-1].placed
        for (stamp, (x, y)), place in zip(beads, places, strict=True):
            assert math.dist((x + stamp.w / 2, y + stamp.h / 2), place) < 2


def test_the_beads_fly_back_and_then_the_window_rests():
    driver = lifted(presets.starter())
    driver.press("G")
    assert driver.frame(seconds=0.2) and driver.frame(seconds=1)
    assert not driver.frame()
    assert not driver.window.controls.drawn.named("node (7, 0)")


def test_a_board_too_large_for_the_graph_says_so():
    driver = lifted(Board.empty(17, 17))
    assert "too large" in driver.notice and not driver.session.find(Graph)
    driver = lifted(Board.empty(16, 16))
    driver.session.edit(Board.empty(40, 40))
    driver.settle()
    assert "too large" in driver.notice and not driver.session.find(Graph)


@pytest.mark.parametrize("seed", range(5))
def test_beads_never_touch_and_strings_cross_less_than_in_the_order_of_the_queue(seed):
    board = random_board(seed, 12, 12, 10)
    hanging = hanging_of(session_on(board).answer)
    queued = [[s for s, n in hanging.layers.items() if n == row] for row in range(hanging.depth)]
    ordered = [sorted(row, key=hanging.places.get) for row in queued]
    for row in ordered:
        places = [0, *(hanging.places[square] for square in row), 1]
        assert all(other - one > 0.999 / hanging.widest for one, other in pairwise(places[1:-1]))
        assert places == sorted(places)
    neighbours = {s: list(open_moves(board.barriers, s, "knight")) for s in hanging.layers}
    assert crossings(ordered, neighbours) < 0.8 * crossings(queued, neighbours)


def test_grey_beads_join_the_legend_when_they_appear():
    driver = lifted(presets.starter())
    assert "Not needed" not in dict(driver.session.scene().legend).values()
    driver.press("End")
    assert "Not needed" in dict(driver.session.scene().legend).values()
