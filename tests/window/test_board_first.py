"""The first visit, the board's share of the window, and the truth of the wave's picture."""

from dataclasses import replace

import numpy as np
import pygame
import pytest

from game.board import MOVE_SETS, RIGHT, Board, presets
from game.picture.arrows import move_arrows
from game.picture.shapes import Polygon, plain_shapes
from game.picture.style import LIGHT, Style
from game.runs.scene import Arrow, ArrowKind
from game.window.actions.menus import WIDE_SIZES
from tests.core.helpers import session_on
from tests.picture.drawn import Drawn
from tests.window.driver import Driver, motion, mouse_down, mouse_up


def controls(driver):
    return {target.key for target in driver.window.controls.last_frame.targets} - {"board"}


def pixels(driver):
    return pygame.surfarray.array3d(
        driver.picture().subsurface(driver.window.projection.board_rect)
    )


def count(colour, driver):
    return (pixels(driver) == colour).all(axis=2).sum()


def parents_by_plain_bfs(board):
    """Return each reached square's parent and distance."""
    found = {board.source: (None, 0)}
    queue = [board.source]
    for square in queue:
        for target in board.moves.targets(square):
            if board.is_open(target) and target not in found:
                found[target] = square, found[square][1] + 1
                queue.append(target)
    return found


@pytest.mark.parametrize("moves", MOVE_SETS.values(), ids=MOVE_SETS)
@pytest.mark.parametrize("seed", [1, 2])
def test_every_arrow_joins_a_parent_to_its_child(moves, seed):
    board = presets.scattered(replace(Board.empty(12, 15, moves), source=(6, 1)), seed, 15)
    found = parents_by_plain_bfs(board)
    run = session_on(board).run
    assert run.last_position > 3
    for layer in range(1, run.last_position):
        drawn = Drawn(run.scene(layer), cell=30).arrows(LIGHT.arrow)
        moves_made = [(parent, child) for child, (parent, at) in found.items() if at == layer]
        assert sorted(drawn) == sorted(moves_made)


def test_an_arrow_grows_from_its_parent_along_its_length():
    drawn = Drawn(session_on(presets.starter()).run.scene(0))
    start = np.array(drawn.placement.centre((7, 0)))
    move = np.array(drawn.placement.centre((5, 1))) - start
    shares = []
    for growth in (0.3, 0.6, 1):
        shapes = move_arrows(
            Style(), drawn.placement, drawn.scene, [Arrow((7, 0), (5, 1), ArrowKind.LAYER)], growth
        )
        (tip,) = (
            np.add(shape.points[0], origin)
            for shape, origin in plain_shapes([shapes])
            if isinstance(shape, Polygon)
        )
        share = (tip - start) @ move / (move @ move)
        assert np.allclose(tip, start + share * move, atol=1.5)
        shares.append(share)
    assert shares == sorted(shares) and shares[0] < 0.4 and shares[-1] > 0.85


def test_small_squares_have_no_arrows_and_a_yellow_frontier():
    scene = session_on(Board.empty(20, 20)).run.scene(4)
    assert Drawn(scene, cell=19).arrows(LIGHT.arrow) == []
    driver = Driver(Board.empty(40, 64))
    driver.press(*["Right"] * 9)
    driver.frame(seconds=9)
    for square in driver.session.scene().frontier.tolist():
        assert driver.picture().get_at(driver.pixel(square))[:3] == LIGHT.frontier


def test_a_first_visit_shows_few_controls_until_there_is_a_search():
    driver = Driver(first_visit=True)
    later = {"predict", "tree", "compare", "by_square", "faster", "timeline"}
    assert {"play", "random", "clear"} <= controls(driver)
    assert not controls(driver) & {*later, "mud"} and len(controls(driver)) <= 17
    driver.click((3, 3), "random")
    assert not controls(driver) & later
    driver.click("play")
    driver.frame()
    assert later <= controls(driver)


def test_the_first_board_has_a_right_only_path():
    board = replace(presets.starter(), moves=RIGHT)
    assert parents_by_plain_bfs(board)[board.destination][1] == 6


@pytest.mark.parametrize("shape", [(8, 8), *WIDE_SIZES[:6]], ids=str)
def test_the_board_is_as_tall_as_the_window_allows(shape):
    frame = Driver(Board.empty(*shape)).window.projection.board_rect
    assert frame.h >= 0.76 * 720


def test_one_key_gives_the_panels_room_to_the_board():
    driver = Driver(Board.empty(20, 60))
    narrow = driver.window.projection.board_rect.w
    driver.press("W")
    assert driver.window.projection.board_rect.w > narrow + 200 and "method_menu" not in controls(
        driver
    )
    driver.press("W")
    assert driver.window.projection.board_rect.w == narrow


@pytest.mark.parametrize("size", ["5 × 5", "20 × 20", "6 × 10", "40 × 64", "100 × 160"])
def test_every_size_and_generator_gives_a_search_across_the_board(size):
    driver = Driver()
    driver.choose("size_menu", size)
    for generator in ("", "Make rooms", "Make corridors", "Make a maze", "Make rooms"):
        if generator:
            driver.choose("board_menu", generator)
        board = driver.board
        assert board.destination[1] - board.source[1] >= 0.7 * board.cols
        assert board.destination in parents_by_plain_bfs(board), generator


def test_a_piece_that_the_user_placed_keeps_its_square_at_a_new_size():
    driver = Driver()
    driver.drag((7, 0), (3, 3))
    driver.choose("size_menu", "20 × 32")
    assert (driver.board.source, driver.board.destination) == ((3, 3), (2, 28))


def test_a_drawing_is_kept_at_a_new_size():
    driver = Driver()
    driver.click((0, 0))
    drawing = driver.board.barriers
    driver.choose("size_menu", "20 × 32")
    assert np.array_equal(np.argwhere(driver.board.barriers), np.argwhere(drawing))


def test_a_click_on_a_piece_and_then_on_a_square_moves_the_piece():
    driver = Driver()
    driver.click((7, 0), (3, 3), (0, 0))
    assert (driver.board.source, driver.board.barriers[0, 0]) == ((3, 3), True)
    driver.click((0, 7))
    driver.press("Esc")
    driver.click((1, 1))
    assert (driver.board.destination, driver.board.barriers[1, 1]) == ((0, 7), True)


@pytest.mark.parametrize("start", [(7, 0), (0, 0)], ids=["piece", "stroke"])
def test_a_right_click_cancels_a_drag(start):
    driver = Driver()
    end = driver.pixel((3, 3))
    driver.frame(mouse_down(driver.pixel(start)), motion(end, held=1))
    assert driver.board != presets.starter()
    driver.settle(mouse_down(end, 3), mouse_up(end, 3), motion(end, held=1), mouse_up(end))
    assert driver.board == presets.starter() and not driver.session.can_undo


def test_the_ends_can_be_swapped():
    driver = Driver()
    driver.choose("board_menu", "Swap")
    assert (driver.board.source, driver.board.destination) == ((0, 7), (7, 0))


def test_save_keeps_the_chosen_method(tmp_path):
    path = tmp_path / "mine.knight"
    path.write_text("knight-path 1\nsource: 0,0\ndestination: 1,2\nboard:\n...\n...\n")
    driver = Driver(text=path.read_bytes(), path=path)
    driver.choose("method_menu", "A*")
    driver.press("Ctrl+S")
    again = Driver(text=path.read_bytes(), path=path)
    assert (again.session.method.name, len(again.session.activities)) == ("a-star", 1)


@pytest.mark.parametrize("keys", [(), ("Q",), ("L",)], ids=["layer", "square", "line"])
@pytest.mark.parametrize("shape", [(8, 8), (60, 90)], ids=["near", "far"])
def test_pointing_at_a_visited_square_draws_the_path_that_reached_it(keys, shape):
    board = Board.empty(*shape)
    driver = Driver(board)
    driver.press(*keys, "End")
    driver.frame(seconds=30)
    found = parents_by_plain_bfs(board)
    path = [(4, 2)]
    while path[-1] != board.source:
        path.append(found[path[-1]][0])
    assert driver.session.path_to((4, 2), 0) == path[::-1]
    middle = (np.array(driver.pixel(path[0])) + driver.pixel(path[1])) // 2
    assert driver.picture().get_at(middle)[:3] != LIGHT.text
    driver.frame(motion(driver.pixel((4, 2))))
    assert driver.picture().get_at(middle)[:3] == LIGHT.text


def test_no_ring_is_drawn_over_the_zoom_buttons():
    driver = Driver(Board.empty(30, 30))
    driver.press("Z", "Z")
    button = driver.window.controls.last_frame.named("zoom_in").rect
    assert not button.colliderect(driver.window.projection.viewport)
    button = driver.window.controls.last_frame.named("pan").rect.inflate(-8, -8)
    before = pygame.image.tobytes(driver.picture().subsurface(button), "RGB")
    row, col = driver.window.projection.square_at(button.center)
    driver.frame(motion(driver.pixel((row + 2, col - 1))))
    assert count(LIGHT.correct, driver) > 0
    assert pygame.image.tobytes(driver.picture().subsurface(button), "RGB") == before


def test_pan_goes_off_with_its_button():
    driver = Driver(Board.empty(30, 30))
    driver.press("Z")
    driver.click("pan", "fit", (3, 3))
    assert driver.board.barriers[3, 3]


def test_a_new_size_waits_for_play():
    driver = Driver()
    driver.press("End")
    driver.choose("size_menu", "10 × 16")
    assert driver.headline == "Layer 0"


@pytest.mark.parametrize("shape", [(8, 8), (40, 64)], ids=str)
def test_the_methods_menu_keeps_its_place(shape):
    driver = Driver(Board.empty(*shape))
    corner = driver.window.controls.last_frame.named("method_menu").rect.topright
    driver.choose("method_menu", "Bidirectional")
    assert np.allclose(
        driver.window.controls.last_frame.named("method_menu").rect.topright, corner, atol=8
    )


def test_two_fingers_on_a_trackpad_pan_a_board_that_is_zoomed_in():
    def scroll(right, up):
        driver.frame(pygame.event.Event(pygame.MOUSEWHEEL, x=right, y=up))

    driver = Driver(Board.empty(100, 100))
    driver.press("Z", "Z", "Z")
    driver.frame(motion(driver.pixel((50, 50))))
    (x, y), zoom = driver.pixel((50, 50)), driver.window.panes.camera.zoom
    scroll(1, 0)
    scroll(0, -1)
    assert driver.pixel((50, 50)) == (x - 40, y - 40)
    driver.frame(seconds=1)
    scroll(0, 1)
    assert driver.window.panes.camera.zoom > zoom
