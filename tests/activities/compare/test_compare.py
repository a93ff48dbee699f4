from itertools import groupby

import pytest

from game.board import RIGHT, Board, presets
from game.methods import BFS, METHODS
from game.picture.style import LIGHT
from game.runs.report import Sentence, Tally
from tests.activities.lessons.test_presenting import lines_drawn
from tests.oracle import truth_of
from tests.window.driver import Driver, motion, mouse_down, mouse_up, pygame, wheel


def comparing(board, rival):
    driver = Driver(board)
    driver.click("compare")
    driver.pick(METHODS[rival].label)
    return driver


def first(driver, kind):
    return next(block for block in driver.session.report().blocks if isinstance(block, kind))


def test_both_take_a_square_a_step_and_the_end_says_who_did_less_and_who_was_right():
    driver = comparing(Board.empty(8, 8), "stack")
    driver.press("Right", "Right", "Right")
    assert [row.amount for row in first(driver, Tally).bars] == [3, 3]
    assert driver.headline == "Step 3"
    driver.press("End")
    bfs, stack = (row.amount for row in first(driver, Tally).bars)
    label = METHODS["stack"].label
    assert (driver.headline, bfs) == ("6 moves", 64)
    assert first(driver, Sentence).text == (
        f"Only BFS is correct: {label} returns 8. "
        f"{label} explored {stack} squares, and BFS explored 64."
    )


def test_an_edit_on_the_second_board_runs_both_again():
    driver = comparing(Board.empty(8, 8), "in-place")
    pixel = tuple(map(int, driver.window.projection_in(1).centre((1, 2))))
    driver.settle(motion(pixel), mouse_down(pixel), mouse_up(pixel))
    assert driver.board.barriers[1, 2]
    driver.press("End")
    scenes = [driver.session.scene(pane.side) for pane in driver.window.panes.each]
    assert [scene.board for scene in scenes] == [driver.board] * 2
    assert [list(map(tuple, scene.path)) for scene in scenes] == [truth_of(driver.board).path] * 2
    assert first(driver, Sentence).text.endswith("Both are correct.")


def test_one_camera_serves_both_boards():
    driver = comparing(presets.scattered(Board.empty(40, 40), 1, 10), "in-place")
    driver.settle(motion(driver.window.projection_in(1).board_rect.topleft), wheel(4))
    left, right = map(driver.window.projection_in, (0, 1))
    assert left.visible_region == right.visible_region != (slice(0, 40), slice(0, 40))


@pytest.mark.parametrize(
    ("rival", "board", "words"),
    [
        ("stack", Board.empty(600, 600), "262,144"),
        ("dp", Board.empty(8, 8), "goes to the right"),
    ],
)
def test_a_board_that_a_method_cannot_take_says_what_was_given_up(rival, board, words):
    driver = comparing(Board.empty(8, 8, RIGHT), rival)
    driver.session.edit(board)
    driver.settle()
    assert driver.session.methods == (BFS,)
    assert "has stopped" in driver.notice and words in driver.notice
    driver.session.edit(Board.empty(8, 8, RIGHT))
    driver.choose("method_menu", METHODS[rival].label)
    driver.session.edit(board)
    driver.settle()
    assert f"BFS instead of {METHODS[rival].label}" in driver.notice


def test_a_lesson_can_open_on_a_comparison():
    driver = Driver(text=b"knight-path 1\ntitle: T\ncompare: stack\nboard:\n....\n....\n....\n")
    assert driver.session.methods == (BFS, METHODS["stack"])
    assert len(driver.window.layout.panes) == 2


@pytest.mark.parametrize(("picked", "kept"), [(None, "bfs"), ("greedy", "greedy")])
def test_a_lessons_method_ends_with_it_but_one_that_was_picked_stays(picked, kept):
    driver = Driver(lesson="stack")
    if picked:
        driver.choose("method_menu", METHODS[picked].label)
    driver.drop_text("0 0 0\n0 0 0\n")
    assert driver.session.method.name == kept


def test_from_afar_the_queue_that_was_never_needed_is_not_drawn_as_a_frontier():
    driver = comparing(Board(Board.empty(60, 60).barriers, (30, 10), (30, 40)), "a-star")
    driver.session.playback.jump(60)
    for key, has_frontier in (("Right", True), ("End", False)):
        driver.press(key)
        pixels = pygame.surfarray.array3d(driver.picture().subsurface(driver.window.layout.boards))
        assert (pixels == LIGHT.frontier).all(axis=2).any() == has_frontier


def test_a_mistake_that_happens_to_be_right_is_still_called_one():
    driver = comparing(Board.empty(8, 8), "a-star-manhattan")
    driver.press("End")
    assert first(driver, Sentence).text.endswith("has a bug on purpose.")
    assert [bar.full_amount for bar in first(driver, Tally).bars] == [64, 64]


def test_the_method_that_took_more_squares_has_the_longer_bar():
    driver = comparing(Board(Board.empty(12, 12).barriers, (6, 1), (6, 9)), "a-star")
    driver.press("End")
    panel = driver.picture().subsurface(driver.window.layout.panel)
    lengths = (pygame.surfarray.array3d(panel) == LIGHT.accent).all(axis=2).sum(axis=0)
    bands = [list(band) for is_bar, band in groupby(lengths, bool) if is_bar]
    upper, lower = map(max, bands[-3:-1])  # the last is a button
    bfs, a_star = (side.trace.steps for side in driver.session.run.sides)
    assert a_star < bfs / 2 and upper > panel.get_width() * 0.8
    assert lower / upper == pytest.approx(a_star / bfs, abs=0.02)


def test_a_method_is_not_offered_as_its_own_rival():
    driver = Driver(Board.empty(8, 8))
    driver.click("compare")
    labels = [getattr(entry, "label", "") for entry in driver.window.popup.entries]
    assert "BFS" not in labels and "BFS with parents" in labels


def test_bfs_against_dijkstra_shows_both_paths_with_both_costs():
    keys = "title: Race\nmethod: bfs\ncompare: dijkstra\nmoves: maze\nsource: 1,0\ndestination: 1,4"
    driver = Driver(text=f"knight-path 2\n{keys}\nboard:\n.....\n.555.\n..#..\n".encode())
    driver.press("End")
    assert [len(driver.session.scene(side).path) for side in (0, 1)] == [5, 7]
    assert {"4 moves, cost 16", "6 moves, cost 6"} <= {text for text, _, _ in lines_drawn(driver)}
    assert driver.headline == "Cost 6"
    assert first(driver, Sentence).text.startswith(
        "Only Dijkstra finds a cheapest path. That path costs 6, but the path of BFS costs 16."
    )
    assert [len(driver.session.path_to((1, 3), side)) for side in (0, 1)] == [4, 6]
