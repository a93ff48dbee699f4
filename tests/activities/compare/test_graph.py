from collections import Counter
from itertools import pairwise

import pytest

from game.activities.compare.graph import Graph, Status, TreePicture, tree_on_show
from game.board import RIGHT, Board, presets
from game.picture.shapes import Area, Text, plain_shapes
from game.picture.style import LIGHT, Style
from tests.boards import random_board
from tests.oracle import open_moves, truth_of
from tests.window.driver import Driver, motion


def lifted(board):
    driver = Driver(board)
    driver.press("G")
    driver.frame(seconds=5)
    return driver


@pytest.mark.parametrize("seed", range(6))
def test_each_row_is_a_layer_and_no_more_shows_than_playback_has_reached(seed):
    board = random_board(seed, 6, 9, 15)
    driver, truth = lifted(board), truth_of(board)
    while not driver.session.playback.at_end:
        tree, depth = tree_on_show(driver.session), driver.session.playback.position
        rows = {square: node.row for square, node in tree.nodes.items()}
        assert rows == {square: far for square, far in truth.distances.items() if far <= depth}
        for square, node in tree.nodes.items():
            assert (node.status is Status.WAITING) == (node.row == depth)
            assert not node.parent or square in open_moves(board.barriers, node.parent, "knight")
        driver.press("Right")
    assert tree_on_show(driver.session).way_to(board.destination)[1:] == (truth.path or [])[1:]


def test_by_square_the_waiting_nodes_are_the_queue():
    driver = lifted(Board.empty(5, 5, RIGHT))
    driver.press("Q", "Right", "Right")
    nodes = tree_on_show(driver.session).nodes
    assert [s for s, node in nodes.items() if node.status is Status.CURRENT] == [(1, 2)]
    waiting = [s for s, node in nodes.items() if node.status is Status.WAITING]
    assert waiting == [(2, 1), (2, 4), (0, 4), (3, 3)]


@pytest.mark.parametrize("flag", [(1, 2), (1, 1), (2, 2)])
def test_three_by_three_is_a_ring_of_eight_and_the_lone_centre(flag):
    driver = lifted(Board(Board.empty(3, 3).barriers, (0, 0), flag))
    driver.press("End")
    tree = tree_on_show(driver.session)
    lines = {frozenset(move) for move in tree.other_moves}
    lines |= {frozenset((s, node.parent)) for s, node in tree.nodes.items() if node.parent}
    ends = Counter(square for line in lines for square in line)
    assert (len(lines), set(ends.values()), (1, 1) in ends) == (8, {2}, False)
    assert tree.nodes[1, 1].status is Status.UNREACHABLE


def test_each_node_is_named_in_its_row():
    driver = lifted(presets.starter())
    driver.press("Right", "Right")
    picture = TreePicture(Style(), Area(0, 0, 800, 400), tree_on_show(driver.session))
    texts = [(s, at) for s, at in plain_shapes(picture.shapes()) if isinstance(s, Text)]
    heights = {shape.text: shape.at[1] + at[1] for shape, at in texts}
    assert heights["5,1"] == pytest.approx(heights["layer 1"], abs=1)
    assert heights["6,3"] == pytest.approx(heights["layer 2"], abs=1)


def test_pointing_at_a_node_lights_its_square_and_its_way():
    driver = lifted(presets.starter())
    driver.press("Right", "Right")
    driver.frame(seconds=5)
    before = driver.picture()
    driver.frame(motion(driver.pixel("node (6, 3)")))
    after, drawn = driver.picture(), driver.window.controls.drawn

    def inked(picture, rect):
        points = ((x, y) for x in range(rect.x, rect.right) for y in range(rect.y, rect.bottom))
        return sum(picture.get_at(point)[:3] == LIGHT.text for point in points)

    def is_lit(rect):
        return inked(after, rect) > inked(before, rect) + 40

    assert is_lit(driver.window.projection.rect((6, 3)))
    lit = [t.square for t in drawn.targets if t.square and is_lit(t.rect)]
    assert lit == [(7, 0), (5, 1), (6, 3)]


def test_the_nodes_fly_back_and_then_the_window_rests():
    driver = lifted(presets.starter())
    driver.press("G")
    assert driver.frame(seconds=0.2) and driver.frame(seconds=1)
    assert not driver.frame()
    assert driver.window.controls.drawn.diagram_area is None


def test_a_board_too_large_for_the_tree_says_so():
    driver = lifted(Board.empty(17, 17))
    assert "too large" in driver.notice and not driver.session.find(Graph)
    driver = lifted(Board.empty(16, 16))
    driver.session.edit(Board.empty(40, 40))
    driver.settle()
    assert "too large" in driver.notice and not driver.session.find(Graph)


@pytest.mark.parametrize("seed", range(5))
def test_nodes_keep_the_order_of_the_queue_and_never_touch(seed):
    driver = lifted(random_board(seed, 12, 12, 10))
    driver.press("End")
    tree = tree_on_show(driver.session)
    for one, other in pairwise(tree.nodes.values()):
        assert 0 < one.place < 1
        assert one.row != other.row or other.place - one.place > 0.999 / tree.widest


def test_in_its_lesson_the_graph_is_wider_than_the_board_and_its_names_are_large():
    driver = Driver(lesson="graph")
    driver.press("End")
    area = driver.window.controls.drawn.diagram_area
    picture = TreePicture(Style(), Area(*area), tree_on_show(driver.session))
    names = [s for s, _ in plain_shapes(picture.shapes()) if isinstance(s, Text) and "," in s.text]
    assert len(names) == 7 and min(name.font.size for name in names) >= 24
    assert area.w > 1.5 * driver.window.layout.boards.w


def test_grey_nodes_join_the_legend_when_they_appear():
    driver = lifted(presets.starter())
    assert "Not needed" not in dict(driver.session.scene().legend).values()
    driver.press("End")
    assert "Not needed" in dict(driver.session.scene().legend).values()
