"""Mud is painted as barriers are, and stays visible under the search."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from game import distances
from game.board import MAZE, Board, edits, presets
from game.core.history import History
from game.core.open_board import OpenBoard
from game.formats import Document
from game.methods import DIJKSTRA
from game.picture.shapes import Polygon
from game.picture.style import LIGHT
from game.runs.scene import Improvement, Scene
from game.window import loop
from tests.core.helpers import session_on
from tests.picture.drawn import Drawn
from tests.window.driver import Driver, motion, mouse_down, mouse_up


def with_band_of_mud(rows, cols):
    band = [((row, cols // 3), (row, cols // 2)) for row in range(rows)]
    return edits.painted_with_mud(Board.empty(rows, cols, MAZE), band, 5)


def has_mud_tool(driver):
    return driver.window.controls.last_frame.named("mud") is not None


@pytest.mark.parametrize("way", [("board_menu", "Paint mud"), ("method_menu", "Dijkstra")])
def test_the_mud_tool_appears_only_when_it_is_asked_for(way):
    driver = Driver(first_visit=True)
    assert not has_mud_tool(driver)
    driver.choose(*way)
    assert has_mud_tool(driver)


def test_a_stroke_of_mud_is_solved_live_by_dijkstra_and_undone_at_once():
    driver = Driver(Board.empty(1, 6, MAZE))
    driver.press("End", "U")
    driver.frame(mouse_down(driver.pixel((0, 1))))
    driver.settle(motion(driver.pixel((0, 2)), held=1))
    assert (driver.session.method, driver.headline) == (DIJKSTRA, "Cost 13")
    driver.settle(mouse_up(driver.pixel((0, 2))))
    assert driver.board.costs.tolist() == [[1, 5, 5, 1, 1, 1]]
    assert "now Dijkstra" in driver.notice
    driver.press("Ctrl+Z")
    assert (driver.board.has_mud, driver.session.method.name) == (False, "bfs")


def test_mud_of_another_cost_paints_over_and_the_same_cost_erases():
    driver = Driver(Board.empty(3, 3))
    driver.press("U")
    driver.click((1, 1))
    driver.choose("mud", "9")
    driver.click((1, 1))
    assert driver.board.cost_of((1, 1)) == 9
    driver.click((1, 1))
    assert not driver.board.has_mud


def test_mud_on_a_random_board_is_the_users_work_and_is_autosaved():
    driver = Driver()
    driver.press("R", "U")
    driver.click(next(s for s in np.ndindex(8, 8) if driver.board.is_open(s) and s[0] == 3))
    assert not driver.session.opened.is_generated
    driver.loop.finish()
    again = Driver()
    assert (again.board, again.session.method) == (driver.board, DIJKSTRA)


def test_bfs_on_mud_is_saved_and_opened_as_bfs(tmp_path):
    path = tmp_path / "mud.knight"
    path.write_text("knight-path 2\nmoves: maze\nsource: 0,0\ndestination: 0,2\nboard:\n.5.\n")
    driver = Driver(text=path.read_bytes(), path=path)
    assert driver.session.method is DIJKSTRA
    driver.choose("method_menu", "BFS")
    driver.press("Ctrl+S")
    assert Driver(text=path.read_bytes(), path=path).session.method.name == "bfs"


def test_undo_and_redo_restore_mud_through_changes_of_size():
    boards = [presets.starter()]
    boards.append(presets.mud_patches(boards[-1], 1, 7))
    boards.append(edits.resized(boards[-1], 30, 5))
    boards.append(presets.scattered(boards[-1], 3, 30))
    boards.append(edits.cleared(boards[-1]))
    history = History(OpenBoard(Document(boards[0])))
    for board in boards[1:]:
        history.push(history.present.holding(board))
    for board in reversed(boards[:-1]):
        history.undo()
        assert history.present.board == board
    for board in boards[1:]:
        history.redo()
        assert history.present.board == board


def test_a_visited_mud_square_shows_its_distance_and_names_its_cost():
    board = with_band_of_mud(3, 6)
    run = session_on(board).run
    drawn = Drawn(run.scene(run.last_position))
    least_cost = distances(board.barriers, board.source, moves="maze", costs=board.costs)[1, 3]
    texts = {text.text: text.font.size for at, text in drawn.texts() if at == (1, 3)}
    assert texts.keys() == {"cost 5", str(least_cost)}
    assert texts["cost 5"] < 0.7 * texts[str(least_cost)]
    assert LIGHT.mud in [box.fill for box in drawn.boxes((1, 3))]


def test_from_afar_visited_mud_differs_from_visited_ground_and_from_unvisited_mud():
    driver = Driver(with_band_of_mud(60, 90))
    before = driver.picture().get_at(driver.pixel((5, 30)))[:3]
    driver.press("End")
    on_mud, beside = (driver.picture().get_at(driver.pixel((5, col)))[:3] for col in (30, 29))
    assert before == LIGHT.mud
    assert np.abs(np.subtract(on_mud, beside)).sum() > 100
    assert np.abs(np.subtract(on_mud, before)).sum() > 100


def test_an_improved_distance_is_struck_out_and_its_old_parent_shown():
    scene = replace(Scene(Board.empty(4, 5)), improvements=(Improvement((1, 2), 17, (3, 1)),))
    drawn = Drawn(scene)
    assert drawn.labels()[1, 2] == "17"
    assert any(line.colour == LIGHT.mistake for line in drawn.lines((1, 2)))
    tips = drawn.of(Polygon, lambda head: head.colour == LIGHT.mistake and head.points[0])
    assert [square for square, _ in tips] == [(3, 1)]


@pytest.mark.parametrize("tool", ["B", "U"])
@pytest.mark.parametrize(("side", "seconds"), [(200, 0.014), (400, 0.006)])
def test_a_drag_gives_the_search_more_of_the_frame_on_a_small_board(
    tool, side, seconds, monkeypatch
):
    driver = Driver(Board.empty(side, side))
    driver.press(tool)
    deadlines = []
    monkeypatch.setattr(loop, "time", SimpleNamespace(perf_counter=lambda: 0))
    monkeypatch.setattr(driver.session, "work", deadlines.append)
    pixel = driver.pixel((100, 100))
    driver.frame(mouse_down(pixel))
    driver.frame(mouse_up(pixel))
    assert deadlines == [seconds, 0.006]
