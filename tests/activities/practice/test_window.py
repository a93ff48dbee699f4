"""Try it yourself, Practice and the first screen, played through the window."""

import json

import numpy as np
import pygame
import pytest

from game.activities.practice.challenge import Win
from game.activities.practice.codes import PuzzleCode
from game.activities.practice.puzzles import puzzle_for
from game.activities.practice.round import Round
from game.activities.practice.try_it import Try
from game.board import MOVE_SETS, RIGHT, Board, presets
from game.formats import read_board
from game.picture.choices import NO_DIGIT
from game.runs.queues import Queue
from game.runs.report import Reasons, Sentence
from game.runs.scene import Mark
from game.storage.files import data_folder
from game.window.views.guidance import report_on_show
from tests.activities.overlays import choices_in, path_in
from tests.activities.practice.referee import distance_without, right_presses
from tests.oracle import every_shortest_path, truth_of
from tests.window.driver import Driver, key_events, motion, mouse_down
from tests.window.typist import typed

SIZE = (800, 450)
DETOUR = [(5, 1), (6, 3), (5, 5), (6, 7), (5, 5), (4, 7), (2, 6), (0, 7)]  # on the first board
SHUT = read_board("S..\n.G.\n...").document.board


def trying(board=None):
    driver = Driver(board, SIZE)
    driver.press("T")
    return driver


def practising(kind, level=1, seed=3):
    return Driver(size=SIZE, practice=str(PuzzleCode(kind, level, seed)))


def scene(driver):
    return driver.session.scene(0)


def words(driver):
    return " ".join(b.text for b in driver.session.report().blocks if isinstance(b, Sentence))


def win(driver):
    while driver.session.activity.is_asking:
        driver.click(*right_presses(driver.session.activity))


def pixels(driver, square):
    return pygame.image.tobytes(
        driver.picture().subsurface(driver.window.projection.rect(square)), "RGB"
    )


def test_the_first_screen_asks_the_question_and_offers_three_ways_on():
    driver = Driver(first_visit=True)
    assert driver.headline == "Layer 0"
    assert len(report_on_show(driver.window).blocks[-1].actions) == 2
    assert "How many moves" in report_on_show(driver.window).question
    driver.click((0, 0), "try_yourself")
    assert (driver.headline, driver.board.barriers[0, 0]) == ("Your move", True)
    driver.press("T")
    driver.click("play")
    assert driver.session.playback.is_playing
    driver.press("Home")
    driver.click("start_lessons")
    assert (driver.session.opened.lesson_number, driver.session.report().question) == (1, "")


def test_a_detour_is_marked_and_bfs_plays_over_it():
    driver = trying()
    driver.click(*DETOUR)
    assert driver.headline == "You took 8; BFS needs 6"
    assert "Move 4, from (5,5) to (6,7)" in words(driver)
    assert scene(driver).marks == {(6, 7): Mark.MISTAKE, (4, 7): Mark.RIGHT}
    driver.click("watch_bfs")
    driver.press("End")
    assert (len(scene(driver).path), list(path_in(scene(driver))[1:])) == (7, DETOUR)
    driver.press("Ctrl+Z")
    assert (driver.headline, scene(driver).numbers, scene(driver).piece_square) == (
        "Your move",
        None,
        (2, 6),
    )


def test_any_shortest_path_wins():
    board = Board.empty(4, 4)
    driver, paths = trying(board), every_shortest_path(board)
    assert len(paths) > 1
    for path in paths:
        driver.click(*path[1:])
        assert (driver.headline, driver.session.activity.won) == ("You win in 2 moves!", True)
        driver.click("try_again")


def test_keys_and_drags_move_the_knight_and_undo_leaves_the_board_alone():
    driver = Driver(Board.empty(8, 8), SIZE)
    driver.click((7, 0))
    driver.press("T", "1", "5")
    driver.drag((3, 3), (4, 4), (5, 4))
    assert driver.session.activity.path == ((0, 0), (1, 2), (3, 3), (5, 4))
    driver.press(*["Ctrl+Z"] * 4)
    assert (driver.notice, driver.board.barriers[7, 0]) == ("There is no move to undo.", True)
    driver.press("Ctrl+Y")
    assert driver.session.activity.here == (1, 2)


def test_the_rings_show_their_keys_only_once_a_key_is_used():
    driver = trying(Board.empty(8, 8))
    driver.click((1, 2))
    assert set(choices_in(scene(driver)).values()) == {NO_DIGIT}
    driver.press("5")
    assert sorted(choices_in(scene(driver)).values()) == [1, 2, 3, 4, 5, 6, 7, 8]


@pytest.mark.parametrize(("key", "view"), [("T", "try"), ("P", "predict")])
def test_a_game_says_so_on_a_board_with_mud_and_does_not_run(key, view):
    grid = "board:\n...\n.5.\n...\n"
    driver = Driver(size=SIZE, text=f"knight-path 2\n{grid}".encode())
    driver.press(key)
    assert "Remove the mud" in driver.notice and driver.session.activity.edits_board
    lesson = Driver(size=SIZE, text=f"knight-path 2\ntitle: Go\nview: {view}\n{grid}".encode())
    assert "Remove the mud" in lesson.notice and lesson.session.activity.edits_board


def test_the_knight_is_drawn_where_it_is():
    driver = trying(Board.empty(5, 5))
    at_home = pixels(driver, (0, 0))
    driver.press("1")
    driver.frame(seconds=0.1)
    in_the_air = pixels(driver, (1, 2))
    driver.frame(seconds=1)
    landed = pixels(driver, (1, 2))
    assert in_the_air != landed
    assert pixels(driver, (0, 0)) != at_home
    empty = pixels(driver, (4, 0))
    driver.frame(mouse_down(driver.pixel((1, 2))), motion(driver.pixel((4, 0)), 1))
    assert pixels(driver, (1, 2)) != landed
    assert pixels(driver, (4, 0)) != empty
    driver.press("Esc")
    assert (pixels(driver, (1, 2)), driver.session.activity.here) == (landed, (1, 2))


def test_an_illegal_move_says_why_and_changes_nothing():
    board = Board(np.eye(5, k=-1, dtype=bool), (2, 2), (4, 4), RIGHT)
    driver = trying(board)
    for square, reason in (((4, 3), "barrier"), ((0, 1), "goes left"), ((2, 3), "not one move")):
        driver.click(square)
        assert reason in driver.notice
        assert list(scene(driver).tags) == [square]
    driver.press("5")
    assert "only 4 right-only moves" in driver.notice
    driver.press("1", "1")
    assert "leave the board" in driver.notice
    assert (driver.board, driver.session.activity.moves) == (board, 1)


@pytest.mark.parametrize(
    ("board", "headline"), [(SHUT, "You win: no path!"), (None, "You said no path; BFS needs 6")]
)
def test_claiming_no_path(board, headline):
    driver = trying(board)
    driver.click("no_path")
    assert (driver.headline, driver.session.activity.won) == (headline, board is SHUT)


@pytest.mark.parametrize("kind", [None, *"RWQ"])
def test_nothing_moves_the_search_while_a_question_is_open(kind):
    driver = practising(kind) if kind else trying()
    before = driver.headline
    for key in ("Space", "End", "Right", "Q", "N", "Ctrl+Shift+E"):
        driver.press(key)
        assert driver.notice
    driver.press("PageUp")
    assert driver.window.controls.last_frame.named("timeline") is None
    assert (driver.headline, driver.session.playback.position) == (before, 0)
    assert not driver.session.playback.is_playing


def test_an_edit_after_watching_hides_the_answer_again():
    driver = trying()
    driver.click(*DETOUR)
    driver.press("End", "M")
    assert (driver.headline, driver.session.playback.position) == ("Your move", 0)


def test_a_large_board_zooms_to_the_knight_and_follows_it():
    driver = trying(Board.empty(300, 300))
    driver.press(*"1" * 30)
    projection = driver.window.projection
    assert projection.has_large_squares
    assert all(map(projection.shows, [(30, 60), *choices_in(scene(driver))]))


def test_a_lesson_can_open_in_try_and_a_clicker_gets_past_it():
    driver = Driver(size=SIZE, text=b"knight-path 1\ntitle: Go\nview: try\nboard:\n...\n...\n")
    assert isinstance(driver.session.activity, Try)
    driver.press("PageDown", "PageDown")
    assert driver.headline == "1 move"


@pytest.mark.parametrize("kind", "RWQ")
def test_a_round_is_passed_and_remembered(kind):
    driver = practising(kind)
    for number in range(5):
        if number:
            driver.click("another_board")
        win(driver)
    assert "over, and you got 5 of 5" in words(driver)
    driver.click("next_level")
    assert (driver.session.find(Round).puzzle_code.level, driver.session.find(Round).results) == (
        2,
        {},
    )
    driver.window.autosave.flush()
    again = Driver(size=SIZE)
    again.choose("practice_menu")
    ticked = [
        e for e in again.window.popup.entries if not isinstance(e, str) and e.is_on(again.window)
    ]
    assert [entry.label[:2] for entry in ticked] == [f"{kind}1"]
    assert again.window.progress.earned <= {"route level 1", "way level 1", "queue level 1"}


def test_only_a_first_answer_counts_and_three_of_five_do_not_pass():
    driver = practising("R")
    driver.click("skip_board", "no_path", "try_again")
    for _ in range(3):
        win(driver)
        driver.press("Enter")
    win(driver)
    assert list(driver.session.find(Round).results.values()) == [False, False, True, True, True]
    assert "3 of 5" in words(driver)
    assert not driver.window.progress.earned
    driver.click("new_round")
    assert driver.session.find(Round).results == {}


def test_a_wrong_barrier_gets_its_reason_on_the_board():
    driver, reasons = practising("W"), set()
    board = driver.board
    for barrier in map(tuple, np.argwhere(board.barriers).tolist()):
        driver.click(barrier)
        assert driver.session.activity.won == (distance_without(board, barrier) >= 0)
        if not driver.session.activity.won:
            reached = barrier in truth_of(scene(driver).board).distances
            reasons.add((reached, scene(driver).tags[barrier].text))
            driver.click("reveal")
            assert len(scene(driver).path) == 5
        driver.click("try_again")
    assert reasons == {(True, "dead end"), (False, "unreachable")}


def test_wrong_pushes_and_a_wrong_next_get_their_reasons():
    driver = practising("Q", 3)
    step, board = driver.session.activity.step, driver.board
    others = [
        t for t in board.moves.targets(step.current) if board.contains(t) and t not in step.enqueued
    ]
    driver.click(*others, *step.enqueued[1:], step.current, "check")
    tags = {tag.text for tag in scene(driver).tags.values()}
    assert tags == {"barrier", "in the queue", "visited", "missed", "not a move"}
    rows = next(b.rows for b in driver.session.report().blocks if isinstance(b, Reasons))
    assert len(rows) == len(others) + 2
    driver.click("try_again", *step.enqueued, "check", step.queue_after[-1])
    assert driver.headline == "That is not the front"
    assert scene(driver).tags[step.queue_after[0]].text == "front"


@pytest.mark.parametrize("level", [1, 2])
def test_a_click_on_the_front_card_dequeues_it(level):
    driver = Driver(practice=str(PuzzleCode("Q", level, 3)))
    step = driver.session.activity.step
    driver.click(*step.enqueued, "check", "card {},{}".format(*step.queue_after[0]))
    assert driver.session.activity.won


def test_practice_never_replaces_the_users_board():
    driver = Driver(size=SIZE)
    driver.click((0, 0))
    own = driver.board
    driver.choose("practice_menu")
    driver.pick("R2")
    puzzle = driver.board
    for key in ("R", "M", "C", "B", "P", "T"):
        driver.press(key)
        assert "Back to my board" in driver.notice
    driver.press("Ctrl+Z")
    assert driver.board == puzzle != own
    driver.window.autosave.flush()
    assert Driver(size=SIZE).board == own
    assert [recent.rows for recent in driver.window.autosave.store.recent()] == [8]
    driver.click("own_board")
    assert (driver.board, driver.headline) == (own, "Layer 0")
    driver.press("Ctrl+Z")
    assert driver.board == presets.starter()


def test_a_typed_code_opens_its_puzzle_and_a_slip_is_refused():
    driver = Driver(size=SIZE)
    driver.choose("practice_menu")
    driver.pick("Type a code")
    driver.frame(*typed("w1-99995"), *key_events("Enter"))
    assert "No board has the code W1-99995" in driver.window.popup.error_message
    driver.frame(*key_events("Backspace"), *typed("6"))
    driver.press("Enter")
    assert driver.board == puzzle_for(PuzzleCode("W", 1, 9999)).board


def test_a_finished_lesson_is_kept_by_name_shown_and_reset():
    driver, file = Driver(size=SIZE, lesson="maze"), data_folder() / "progress.json"
    driver.press("End")
    driver.window.autosave.flush()
    (key,) = json.loads(file.read_text())
    assert Driver(size=SIZE, lesson=key.removeprefix("lesson ")).session.opened.lesson_number == 1
    driver.click("lessons_menu")
    assert [getattr(entry, "detail", "") for entry in driver.window.popup.entries].count(
        "done"
    ) == 1
    driver.click("practice_menu")
    driver.pick("Reset")
    driver.answer("Reset")
    driver.window.autosave.flush()
    assert json.loads(file.read_text()) == {}
    assert not driver.window.progress.earned


def test_damaged_progress_is_set_aside():
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / "progress.json").write_text('{"route level 1": tr')
    assert "progress file is damaged" in Driver(size=SIZE).window.note.text
    assert (data_folder() / "progress-set-aside.json").exists()


def test_predict_ends_with_a_total():
    driver = Driver(Board(np.zeros((3, 3), dtype=bool), (0, 0), (0, 2)), SIZE)
    driver.press("P")
    driver.click((1, 2), (2, 1), "check", "next_layer", (0, 2), (1, 1), "check", "see_answer")
    total = [row.verdict for row in driver.session.report().blocks[0].rows]
    assert total == ["1 of 2 layers fully correct", "3 correct, 1 wrong, 1 missed"]
    driver.click("try_again")
    assert (driver.headline, driver.session.activity.guess.squares) == (
        "Predict layer 1",
        frozenset(),
    )


def test_skipping_the_last_board_ends_the_round_and_enter_presses_next_level():
    driver = practising("Q")
    for _ in range(4):
        win(driver)
        driver.press("Enter")
    driver.click("skip_board")
    assert "over, and you got 4 of 5" in words(driver)
    assert "queue level 1" in driver.window.progress.earned
    driver.press("Enter")
    assert driver.session.find(Round).puzzle_code.level == 2


def test_enter_plays_where_play_is_the_only_blue_button():
    driver = Driver(size=SIZE)
    driver.press("Enter")
    assert driver.session.playback.is_playing


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_only_the_first_level_draws_the_moves_and_prints_the_queue(level):
    driver = practising("Q", level)
    step = driver.session.activity.step
    assert (bool(scene(driver).arrows_in(None)), choices_in(scene(driver))) == (level == 1, {})
    driver.click(*step.enqueued, "check")
    (queue,) = (block for block in driver.session.report().blocks if isinstance(block, Queue))
    chips = [tuple(map(int, card.name[1:-1].split(","))) for card in queue.contents.cards]
    assert (chips[0] == step.queue_after[0]) == (level == 1)
    assert tuple(chips[-len(step.queue_after) :]) == step.queue_after


@pytest.mark.parametrize("kind", ["R", "W"])
def test_an_answered_board_shows_the_layers_of_bfs(kind):
    driver = practising(kind, 2)
    win(driver)
    assert has_won(driver)
    numbers, truth = scene(driver).numbers, truth_of(scene(driver).board)
    within = {square: far for square, far in truth.distances.items() if far <= truth.distance}
    assert numbers.now == truth.distance
    assert {square: numbers.values[square] for square in within} == within
    assert "distances from the source" in words(driver)


def has_won(driver):
    return Win in map(type, driver.session.report().blocks)


def has_confetti(driver):
    driver.frame(seconds=1)
    return bool(driver.window.panes.each[0].motion.overlay_seconds)


@pytest.mark.parametrize("kind", "RWQ")
def test_a_win_has_a_banner_and_confetti_waits_for_the_end_of_the_round(kind):
    driver = practising(kind)
    for _ in range(4):
        assert not has_won(driver)
        win(driver)
        assert has_won(driver)
        assert not has_confetti(driver)
        driver.press("Enter")
    win(driver)
    assert has_confetti(driver)
    driver.click("try_again")
    assert not has_confetti(driver)


def test_a_round_that_is_not_passed_has_no_confetti():
    driver = practising("R")
    driver.click(*["skip_board"] * 4)
    win(driver)
    assert "1 of 5" in words(driver)
    assert not has_confetti(driver)


@pytest.mark.parametrize("kind", "RWQ")
def test_a_second_enter_does_not_answer_the_next_board(kind):
    driver = practising(kind, 3)
    win(driver)
    driver.press("Enter", "Enter", "Enter")
    assert driver.session.activity.is_asking
    assert list(driver.session.find(Round).results.values()) == [True]
    assert kind != "Q" or driver.notice == "Choose a square first."


def test_pushing_nothing_has_a_button_of_its_own():
    seen = set()
    for seed in range(40):
        first, second = puzzle_for(PuzzleCode("Q", 3, seed)).asked
        pushes_none = not second.enqueued
        if pushes_none in seen:
            continue
        seen.add(pushes_none)
        driver = practising("Q", 3, seed)
        driver.click(*first.enqueued, "check", first.queue_after[0])
        driver.press("Enter")
        assert (driver.headline, "Enqueue nothing" in driver.notice) == ("What is enqueued?", True)
        driver.click("enqueues_none")
        assert driver.headline == ("What is dequeued next?" if pushes_none else "Not quite right")
    assert seen == {True, False}


@pytest.mark.parametrize("moves", MOVE_SETS.values(), ids=MOVE_SETS)
def test_try_and_predict_are_won_with_any_moves_and_name_the_right_piece(moves):
    board = Board.empty(4, 4, moves)
    driver, truth = trying(board), truth_of(board)
    driver.click((0, 3))
    said = [driver.notice, words(driver)]
    assert all(f"{moves.piece} moves {moves.rule}" in text for text in said)
    driver.click(*truth.path[1:])
    assert has_won(driver) and not has_confetti(driver)
    driver.press("P")
    for layer in range(1, truth.distance + 1):
        said.append(words(driver))
        driver.click(*(square for square, far in truth.distances.items() if far == layer), "check")
        driver.press("Enter")
    assert has_won(driver) and not has_confetti(driver)
    assert "jump" not in " ".join(said)
    assert ("knight" in " ".join(said)) == (moves.piece == "knight")
