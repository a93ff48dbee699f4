"""Detour, played through the window."""

from dataclasses import replace
from unittest import mock

import numpy as np
import pygame
import pytest

from game.activities.detour.game import best_stars
from game.activities.practice.codes import PuzzleCode
from game.board import name_of
from game.formats import read_board
from game.runs.scene import Mark, Region
from game.window import desktop
from tests.activities.detour.referee import DetourReferee, bfs_with, free_squares
from tests.activities.overlays import placed_in, shows_a_win
from tests.activities.practice.test_window import SIZE, pixels, scene, words
from tests.core.helpers import squares
from tests.oracle import every_shortest_path, truth_of
from tests.window.driver import Driver

WHOLE = Region(slice(0, 11), slice(0, 11))


def playing(level, seed=1):
    driver = Driver(size=SIZE, practice=str(PuzzleCode("D", level, seed)))
    return driver, driver.session.activity.puzzle


def best(driver, level):
    return best_stars(PuzzleCode("D", level), driver.window.progress.earned)


def stops(driver):
    return truth_of(driver.board).path[1:-1]


@pytest.mark.parametrize("level", [1, 4, 6])
def test_a_best_answer_wins_and_its_stars_are_remembered(level):
    (driver, puzzle), referee = playing(level), DetourReferee()
    assert driver.headline == (
        f"{puzzle.initial_moves} moves, best possible {puzzle.max_distance}, "
        f"{len(puzzle.best_barriers)} barriers left"
    )
    for square in puzzle.best_barriers:
        driver.click(square)
        referee.check(driver.session, scene(driver), driver.session.report())
    assert "won" in referee.seen
    driver.press("Enter")
    assert driver.session.activity.puzzle_code.level == min(level + 1, 6)
    driver.window.autosave.flush()
    again = Driver(size=SIZE)
    again.click("practice_menu")
    records = [entry.detail for entry in again.window.popup.entries[1:7]]
    assert records == ["★★★" if number == level else "☆☆☆" for number in range(1, 7)]


def test_a_second_click_undo_and_start_again_take_barriers_back_but_keep_the_best():
    driver, puzzle = playing(1)
    first = max(stops(driver), key=lambda square: bfs_with(puzzle.board, [square]).distance)
    driver.click(first)
    with_one, stars = driver.board, driver.session.activity.stars
    assert driver.headline.endswith(", 1 barrier left")
    driver.click(first)
    assert driver.board == puzzle.board
    driver.press("Ctrl+Z")
    assert driver.board == with_one
    driver.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Y")
    assert driver.board == with_one
    driver.click("start_again")
    assert (driver.board, best(driver, 1)) == (puzzle.board, stars)
    assert stars in (1, 2)


def test_fixed_barriers_endpoints_and_a_barrier_too_many_are_refused():
    driver, puzzle = playing(1)
    for square, reason in (
        (squares(np.argwhere(puzzle.board.barriers))[0], "part of the puzzle"),
        (puzzle.board.source, "can't go on"),
        (puzzle.board.destination, "can't go on"),
    ):
        driver.click(square)
        assert (reason in driver.notice, driver.board) == (True, puzzle.board)
    off_path = [square for square in free_squares(puzzle.board) if square not in stops(driver)]
    driver.click(*off_path[:3])
    assert "no barriers left" in driver.notice
    assert "does not block the path that you see" in words(driver)
    assert placed_in(scene(driver)) == off_path[:2]


def test_a_barrier_that_would_cut_the_last_path_is_refused_with_both_sides_shown():
    driver, puzzle = playing(5)
    driver.click(*puzzle.best_barriers[:2])
    before = driver.board
    last = next(square for square in stops(driver) if bfs_with(before, [square]).distance < 0)
    driver.click(last)
    shown, ours = scene(driver), bfs_with(before, [last]).distances
    assert (driver.board, shown.marks) == (before, {last: Mark.WRONG})
    assert set(squares(np.argwhere(shown.numbers.values >= 0))) == set(ours)
    assert shown.tinted[before.destination]
    assert not any(shown.tinted[square] for square in ours)
    driver.click("hint")
    assert (scene(driver).marks, scene(driver).tinted[last]) == ({}, True)


def test_a_barrier_that_gains_nothing_shows_the_other_path_beside_the_old_one():
    driver, puzzle = playing(4)
    useless = next(
        s for s in stops(driver) if bfs_with(puzzle.board, [s]).distance == puzzle.initial_moves
    )
    driver.click(useless)
    assert f"just as short. The board still has {truth_of(driver.board).path_count} " in words(
        driver
    )
    assert useless not in squares(scene(driver).path)
    assert useless in [arrow.end for arrow in scene(driver).arrows_in(WHOLE)]


def test_the_hint_shows_the_squares_on_all_shortest_paths_after_each_click():
    driver, _ = playing(4)
    driver.click("hint")
    for _ in range(2):
        on_a_path = {square for path in every_shortest_path(driver.board) for square in path}
        assert set(squares(np.argwhere(scene(driver).tinted))) == on_a_path
        assert squares(scene(driver).path) == truth_of(driver.board).path
        assert scene(driver).arrows_in(WHOLE) == []  # More would tangle with the path's.
        driver.click(stops(driver)[1])


def test_a_head_start_leaves_one_barrier_of_a_best_answer_and_par_still_wins():
    driver, puzzle = playing(3)
    driver.click(puzzle.greedy_choice, "head_start")
    assert placed_in(scene(driver)) == [puzzle.best_barriers[0]]
    assert "The board still has" not in words(driver)
    driver.click(*puzzle.best_barriers[1:])
    assert shows_a_win(scene(driver))


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5, 6])
def test_a_head_start_is_never_a_barrier_that_the_player_had(level):
    driver, puzzle = playing(level)
    driver.click(*puzzle.best_barriers[:-1], "head_start")
    assert placed_in(scene(driver)) == [puzzle.best_barriers[-1]]


def test_a_second_head_start_gives_no_more_away_and_takes_nothing():
    driver, puzzle = playing(3)
    driver.click("head_start", puzzle.best_barriers[1], "head_start")
    assert placed_in(scene(driver)) == sorted(puzzle.best_barriers[:2])
    assert "places only one barrier" in driver.notice
    driver.click("start_again", "start_again")
    assert "not placed any barriers yet" in driver.notice
    driver.click("head_start")
    assert placed_in(scene(driver)) == [puzzle.best_barriers[0]]


def test_giving_up_shows_a_best_answer_and_that_board_earns_no_star():
    driver, puzzle = playing(3)
    driver.click("give_up")
    assert truth_of(driver.board).distance == puzzle.max_distance
    assert f"{name_of(puzzle.greedy_choice)} would be the best place for it. But" in words(driver)
    driver.press("Ctrl+Z")
    assert "You gave up" in driver.session.report().blocks[0].detail
    driver.click(*puzzle.best_barriers)
    assert (best(driver, 3), shows_a_win(scene(driver))) == (0, False)
    driver.press("Enter")
    driver.click(*driver.session.activity.puzzle.best_barriers)
    assert best(driver, 3) == 3


def test_copy_gives_the_board_as_it_stands_and_nothing_is_autosaved():
    own, (driver, puzzle) = Driver(size=SIZE).board, playing(5)
    driver.click(puzzle.best_barriers[0])
    with mock.patch.object(desktop, "copy_text") as copy:
        driver.press("Ctrl+C")
    assert read_board(copy.call_args[0][0]).document.board == driver.board != puzzle.board
    driver.window.autosave.flush()
    assert driver.window.autosave.temporary_store.recent() == []
    driver.press("Esc", "Esc")
    assert (driver.board, driver.headline) == (own, "Layer 0")


def test_it_can_be_played_by_keyboard():
    driver, puzzle = playing(1)
    while driver.window.controls.focus != "board":
        driver.press("Tab")
    for row, col in puzzle.best_barriers:
        driver.press(*["Up", "Left"] * 4, *["Down"] * row, *["Right"] * col, "Enter")
    assert shows_a_win(scene(driver))


@pytest.mark.parametrize("motion", [True, False])
def test_the_wave_and_the_confetti_obey_the_switch_for_motion(motion):
    driver, puzzle = playing(1)
    driver.window.settings = replace(driver.window.settings, motion=motion)
    driver.click(*puzzle.best_barriers)
    pictures = []
    for seconds in (0.1, 0.2, 0.35, 0.6, 0.4, 2, 1):
        driver.frame(seconds=seconds)
        pictures.append(pygame.image.tobytes(driver.picture(), "RGB"))
    assert len(set(pictures)) == (6 if motion else 1)
    assert pictures[-1] == pictures[-2]
    fixed = squares(np.argwhere(puzzle.board.barriers))
    assert pixels(driver, puzzle.best_barriers[0]) not in [
        pixels(driver, square) for square in fixed
    ]
