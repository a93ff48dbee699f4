import math
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given

from game.activities.compare.graph import Graph, graph_of
from game.activities.compare.graph_layout import bfs_layout, crossings
from game.activities.compare.graph_picture import GraphPicture
from game.activities.compare.panel import flight_of
from game.board import MAZE, RIGHT, Board, presets
from game.methods import DFS
from game.picture.arrows import pen_for
from game.picture.motion import between
from game.picture.shapes import Area, Box, Graphics, Lines, Text, plain_shapes
from game.picture.style import LIGHT, Style
from game.runs.scene import ArrowKind
from game.window.drawing.render import rect_of
from tests.boards import boards, random_board
from tests.core.helpers import at_answer, session_on, settled, squares
from tests.oracle import open_moves, recursive_dfs, truth_of
from tests.window.driver import Driver, motion, pygame

SNAKE_BARRIERS = np.zeros((15, 16), dtype=bool)
SNAKE_BARRIERS[1::4, :-1] = SNAKE_BARRIERS[3::4, 1:] = True
SNAKE_WITH_AN_ISLAND = SNAKE_BARRIERS.copy()
SNAKE_WITH_AN_ISLAND[14, 1] = True
SNAKE = Board(SNAKE_BARRIERS, (0, 0), (14, 0), MAZE)


def with_graph(board):
    driver = Driver(board)
    driver.press("G")
    driver.frame(seconds=5)
    return driver


def graph_on_show(session):
    return graph_of(session, session.scene())


def picture_on_show(driver):
    return flight_of(driver.window).last_picture


def every_move(board):
    squares = [(r, c) for r in range(board.rows) for c in range(board.cols)]
    return {
        (start, end)
        for start in squares
        if not board.barriers[start]
        for end in open_moves(board.barriers, start, board.moves.name)
    }


def image_in(shapes):
    ((image, _),) = shapes[0].placed
    return image


def edges_drawn(picture):
    """Read each edge back as the nodes at its two ends, with whether it has a chevron."""

    def node_at(point):
        return min(
            picture.placement.centres,
            key=lambda square: math.dist(picture.placement.centres[square], point),
        )

    edges = [shape for shape in image_in(picture.shapes).shapes if isinstance(shape, Lines)]
    strokes = [stroke for each in edges for stroke in each.strokes]
    tips = [stroke[1] for stroke in strokes if len(stroke) == 3]
    return [(node_at(s[0]), node_at(s[-1]), s[-1] in tips) for s in strokes if len(s) != 3]


@given(boards(7))
def test_the_edges_drawn_are_exactly_the_boards_moves(board):
    session = session_on(board)
    session.toggle(Graph)
    picture = GraphPicture(Style(), Area(0, 0, 4000, 2000), graph_on_show(at_answer(session)))
    moves = []
    for start, end, points in edges_drawn(picture):
        assert points == (board.moves == RIGHT)
        moves += [(start, end)] if points else [(start, end), (end, start)]
    assert sorted(moves) == sorted(every_move(board))


@given(boards(7))
def test_the_layers_and_the_tree_are_those_of_a_hand_trace(board):
    layout, truth = bfs_layout(session_on(board).answer), truth_of(board)
    assert layout.depths == truth.distances
    assert layout.parents == {s: parent for s, parent in truth.parents.items() if parent}
    assert len(layout.depths) + len(layout.unreachable) == board.vertices


@pytest.mark.parametrize("seed", range(6))
def test_no_more_shows_than_playback_has_reached(seed):
    board = random_board(seed, 6, 9, 15)
    driver, truth = with_graph(board), truth_of(board)
    while not driver.session.playback.at_end:
        depth = driver.session.playback.position
        reached = {square for square, far in truth.distances.items() if far <= depth}
        assert set(graph_on_show(driver.session).squares) == reached
        queued = set(squares(driver.session.scene().frontier))
        assert queued == {square for square in reached if truth.distances[square] == depth}
        assert "Unvisited squares are not drawn" in driver.session.report().blocks[-1].caption
        driver.press("Right")
    assert squares(graph_on_show(driver.session).scene.path) == (truth.path or [])


@pytest.mark.parametrize(("key", "steps"), [("Q", 2), ("L", 34)])
def test_it_works_by_square_and_by_line_and_its_button_stays(key, steps):
    driver = Driver(Board.empty(5, 5, RIGHT))
    driver.press(key)
    driver.click("tree")
    driver.press(*["Right"] * steps)
    graph, run = graph_on_show(driver.session), driver.session.run
    assert set(graph.squares) == {(0, 0), (1, 2), (2, 1), (2, 4), (0, 4), (3, 3)}
    assert list(graph.scene.marks) == [run.trace.current(2).square]


@pytest.mark.parametrize("destination", [(1, 2), (1, 1), (2, 2)])
def test_three_by_three_is_a_ring_of_eight_and_the_lone_centre(destination):
    driver = with_graph(Board(Board.empty(3, 3).barriers, (0, 0), destination))
    driver.press("End")
    graph = graph_on_show(driver.session)
    edges = picture_on_show(driver).placement.edges
    ends = Counter(square for edge in edges for square in edge)
    assert (len(edges), set(ends.values()), graph.layout.unreachable) == (8, {2}, ((1, 1),))


def test_each_node_is_named_in_its_row():
    driver = with_graph(presets.starter())
    driver.press("Right", "Right")
    picture = GraphPicture(Style(), Area(0, 0, 800, 400), graph_on_show(driver.session))
    texts = [(s, at) for s, at in plain_shapes(picture.shapes) if isinstance(s, Text)]
    heights = {shape.text: shape.at[1] + at[1] for shape, at in texts}
    assert heights["(5,1)"] == pytest.approx(heights["layer 1"], abs=1)
    assert heights["(6,3)"] == pytest.approx(heights["layer 2"], abs=1)


@pytest.mark.parametrize("by_node", [True, False], ids=["node", "square"])
def test_pointing_at_a_square_shows_its_path_in_both_pictures_and_rings_its_neighbours(by_node):
    driver = with_graph(Board.empty(5, 5))
    driver.press("End")
    driver.frame(seconds=60)
    truth, square = truth_of(driver.board), (0, 4)
    path = [(0, 0), truth.parents[square], square]
    before = driver.picture()
    driver.frame(motion(driver.pixel(f"node {square}" if by_node else square)))
    after, picture = driver.picture(), picture_on_show(driver)

    def gain(colour, rect):
        counts = [
            (pygame.surfarray.array3d(screen.subsurface(rect)) == colour).all(axis=2).sum()
            for screen in (before, after)
        ]
        return counts[1] - counts[0]

    nodes = {t.square: t.rect for t in driver.window.controls.last_frame.targets if t.square}
    ringed = {each for each, rect in nodes.items() if gain(LIGHT.correct, rect) > rect.w}
    assert ringed == set(open_moves(driver.board.barriers, square, "knight"))
    colour = pen_for(LIGHT, ArrowKind.PARENT).colour
    for centre in (picture.placement.centres.get, driver.window.projection.centre):
        for start, end in pairwise(path):
            middle = between(centre(start), centre(end), 0.5)
            assert gain(colour, rect_of(Area.around(middle, 12, 12))) > 0
    arrows = [shape for shape in picture.hints(square, path) if isinstance(shape, Graphics)]
    assert len(arrows) == 2


def node_centres(shapes):
    ((image, (left, top)),) = shapes[0].placed
    landed = [(node, (left + x, top + y)) for node, (x, y) in image.shapes[-1].placed]
    return [(x + node.w / 2, y + node.h / 2) for node, (x, y) in [*landed, *shapes[1].placed]]


def test_the_nodes_glide_from_their_squares_one_layer_at_a_time():
    driver = with_graph(presets.starter())
    driver.press("End")
    picture, board = picture_on_show(driver), driver.window.projection
    graph = picture.diagram
    layers = truth_of(driver.board).distances
    for layer in range(graph.layout.tree_rows):
        landed = [picture.placement.centres[square] for square in layers if layers[square] < layer]
        leaving = [board.centre(square) for square in layers if layers[square] == layer]
        shapes = picture.in_flight(board, graph.squares, (layer + 1e-6) / graph.rows)
        for drawn, wanted in zip(node_centres(shapes), landed + leaving, strict=True):
            assert math.dist(drawn, wanted) < 2
    at_rest = node_centres(picture.in_flight(board, graph.squares, 1))
    assert max(map(math.dist, at_rest, picture.placement.centres.values())) < 2


@pytest.mark.parametrize("board", [SNAKE, replace(SNAKE, barriers=SNAKE_WITH_AN_ISLAND)])
@pytest.mark.parametrize("height", [200, 333, 600])
def test_on_a_deep_maze_every_row_label_is_whole(board, height):
    session = session_on(board)
    session.toggle(Graph)
    area = Area(0, 0, 700, height)
    image = image_in(graph_on_show(at_answer(session)).shapes(Style(), area))
    shapes = [shape for shape in image.shapes if isinstance(shape, Box | Text)]
    labels = [shape for shape in shapes if isinstance(shape, Text)]
    assert shapes[-len(labels) :] == labels  # so no band covers one
    size = labels[0].font.size
    edges = [-size / 2, *sorted(label.at[1] for label in labels), height + size / 2]
    assert len(labels) > 3 and min(lower - upper for upper, lower in pairwise(edges)) >= size


def test_in_its_lesson_the_graph_is_wider_than_the_board_and_its_names_are_large():
    def name_sizes():
        shapes = plain_shapes(picture_on_show(driver).shapes)
        return [s.font.size for s, _ in shapes if isinstance(s, Text) and "," in s.text]

    driver = Driver(lesson="graph")
    driver.press("End")
    assert picture_on_show(driver).area.w > 1.5 * driver.window.layout.boards.w
    assert len(name_sizes()) == 7 and min(name_sizes()) >= 18  # The lesson's card takes room.
    driver.window.windowed_size = (1280, 720)  # full screen
    driver.resize((1280, 720))
    assert len(name_sizes()) == 7 and min(name_sizes()) >= 24


def test_the_nodes_fly_back_and_then_the_window_rests():
    driver = with_graph(presets.starter())
    driver.press("G")
    assert driver.frame(seconds=0.2) and driver.frame(seconds=1)
    assert not driver.frame()
    assert not driver.window.controls.last_frame.named("node (7, 0)")


def test_a_board_too_large_for_the_graph_says_so():
    driver = with_graph(Board.empty(17, 17))
    assert "too large" in driver.notice and not driver.session.find(Graph)
    driver = with_graph(Board.empty(16, 16))
    driver.session.edit(Board.empty(40, 40))
    driver.settle()
    assert "too large" in driver.notice and not driver.session.find(Graph)


@pytest.mark.parametrize("seed", range(5))
def test_nodes_never_touch_and_edges_cross_less_than_in_the_order_of_the_queue(seed):
    board = random_board(seed, 12, 12, 10)
    layout = bfs_layout(session_on(board).answer)
    queued = [[s for s, n in layout.depths.items() if n == row] for row in range(layout.tree_rows)]
    ordered = [sorted(row, key=layout.places.get) for row in queued]
    for row in ordered:
        places = [0, *(layout.places[square] for square in row), 1]
        assert all(other - one > 0.999 / layout.widest for one, other in pairwise(places[1:-1]))
        assert places == sorted(set(places))
    neighbours = {s: list(open_moves(board.barriers, s, "knight")) for s in layout.depths}
    assert crossings(ordered, neighbours) < 0.8 * crossings(queued, neighbours)


def test_grey_nodes_join_the_legend_when_they_appear():
    driver = with_graph(presets.starter())
    assert "Never dequeued" not in dict(driver.session.scene().legend).values()
    driver.press("End")
    assert "Never dequeued" in dict(driver.session.scene().legend).values()


@given(boards(6))
def test_the_graph_of_dfs_is_its_tree_and_grows_with_the_search(board):
    session = session_on(board)
    _, parents = recursive_dfs(board)
    session.choose_method(DFS)
    session.toggle(Graph)
    for step in range(settled(session).run.last_position + 1):
        session.playback.jump(step)
        graph = graph_on_show(session)
        assert set(graph.squares) == set(session.run.tree(step))
        picture = GraphPicture(Style(), Area(0, 0, 800, 400), graph)
        centres = picture.placement.centres
        assert all(
            centres[parent][1] < centres[child][1] for parent, child in picture.placement.edges
        )
    assert session.method is DFS
    assert set(picture.placement.edges) == {
        (parent, child) for child, parent in parents.items() if parent
    }
    assert len(edges_drawn(picture)) == len(parents) - 1


def test_on_mud_the_graph_refuses_layers_but_shows_the_tree_of_dfs():
    driver = with_graph(Board.empty(4, 4))
    driver.session.edit(replace(driver.board, costs=np.eye(4, dtype=np.uint8) * 4 + 1))
    driver.settle()
    assert "has mud" in driver.notice and not driver.session.find(Graph)
    driver.press("G")
    assert "has mud" in driver.notice and not driver.session.find(Graph)
    driver.session.choose_method(DFS)
    driver.press("G")
    assert driver.session.find(Graph) and driver.session.method is DFS
