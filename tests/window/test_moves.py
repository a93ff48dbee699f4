"""Every move set, in the menus, in the pictures and in the words."""

from dataclasses import replace

import pytest

from game.activities.compare.graph import Graph
from game.activities.compare.race import compare_with
from game.board import KING, KNIGHT, MAZE, MOVE_SETS, Board, presets
from game.methods import METHODS
from game.picture.figure import figure_of, picture_of
from game.picture.shapes import Symbol, Text, plain_shapes
from game.picture.style import LIGHT, Style
from game.runs.report import Code, Sentence, answer_headline
from game.runs.run import StepSize
from tests.boards import random_board
from tests.core.helpers import session_on, settled
from tests.oracle import truth_of
from tests.picture.drawn import Drawn
from tests.window.driver import Driver

GLYPHS = {"knight": {"♞"}, "right": {"♞"}, "king": {"♚"}, "maze": set()}


def views_of(board):
    """Yield one session in each method and kind of step, and then in Compare and the graph."""
    session = session_on(board)
    for method in (method for method in METHODS.values() if not method.why_not(board)):
        for step_size in StepSize:
            if method.name != "no-visited" or truth_of(board).path:  # Its cap takes a second.
                session.set_view(method, step_size)
                yield settled(session)
    session.set_view()
    compare_with(session, METHODS["parents"])
    yield settled(session)
    session.set_view(view=Graph(session))
    yield settled(session)


@pytest.mark.parametrize("moves", MOVE_SETS.values(), ids=MOVE_SETS)
@pytest.mark.parametrize("barred", [False, True])
def test_every_view_shows_this_piece_and_names_no_other(moves, barred):
    board = Board.empty(3, 4, moves)
    barriers = board.barriers.copy()
    barriers[2, 3] = barred
    for session in views_of(replace(board, barriers=barriers)):
        session.answer.shows_details = True
        for position in (0, 2, session.run.last_position):
            session.playback.jump(position)
            figure = picture_of(figure_of(settled(session)), Style())
            shapes = [shape for shape, _ in plain_shapes(figure.shapes)]
            assert {s.character for s in shapes if isinstance(s, Symbol)} == GLYPHS[moves.name]
            words = " ".join(s.text for s in shapes if isinstance(s, Text)).lower().split()
            others = {"knight", "king", "walker", "jump", "frontier"} - {moves.piece}
            assert not others & {word.strip(".,").removesuffix("'s") for word in words}
            assert not any("visited" in label.lower() for _, label in session.scene().legend)


def test_each_entry_of_the_menu_has_a_dot_for_each_move_and_runs_the_board_again():
    driver = Driver(presets.starter())
    driver.press("End")
    for number, moves in reversed([*enumerate(MOVE_SETS.values(), 1)]):
        driver.click("moves_menu")
        entry, screen = (
            driver.window.controls.last_frame.named(f"entry {number}").rect,
            driver.picture(),
        )
        cell = 65 // (2 * moves.reach + 1)
        around = range(-moves.reach, moves.reach + 1)
        x, y = entry.x + 64, entry.centery
        dotted = {
            (down, over)
            for down in around
            for over in around
            if screen.get_at((x + over * cell, y + down * cell))[:3] == LIGHT.accent
        }
        assert dotted == set(moves.deltas)
        driver.pick(moves.label)
        assert driver.board == replace(presets.starter(), moves=moves)
        assert driver.headline == answer_headline(truth_of(driver.board).distance)


def test_a_maze_comes_with_its_moves_and_a_knight_on_it_is_explained():
    driver = Driver(Board.empty(9, 9))
    driver.choose("board_menu", "Make a maze")
    assert driver.board == presets.maze(Board.empty(9, 9), driver.window.seed)
    assert "now uses maze moves" in driver.notice
    driver.press("M")
    assert driver.board.moves == KNIGHT and "can pass over barriers" in driver.notice
    driver.press("Ctrl+Z", "Ctrl+Z")
    assert driver.board == Board.empty(9, 9)


def test_a_maze_never_replaces_a_board_that_came_after_it_was_asked_for():
    driver = Driver(Board.empty(9, 9))
    driver.window.actions["make_maze"].perform(driver.window)
    driver.session.edit(Board.empty(4, 4))
    driver.settle()
    assert driver.board == Board.empty(4, 4) and "was not added" in driver.notice


@pytest.mark.parametrize(("moves", "looks"), [(MAZE, 2), (KING, 3)], ids=["maze", "king"])
def test_a_maze_has_no_chequered_floor(moves, looks):
    board = random_board(1, 6, 6, 30, moves)
    drawn = Drawn(replace(session_on(board).scene(), numbers=None))
    squares = {(r, c) for r in range(6) for c in range(6)} - {board.source, board.destination}
    assert len({drawn.boxes(square)[-1].fill for square in squares}) == looks


@pytest.mark.parametrize(("moves", "is_mistake"), [(MAZE, False), (KING, True), (KNIGHT, True)])
def test_manhattan_is_marked_as_a_mistake_only_outside_a_maze(moves, is_mistake):
    driver = Driver(Board.empty(5, 5, moves))
    driver.click("method_menu")
    labels = [getattr(entry, "label", entry) for entry in driver.window.popup.entries]
    heading = next(n for n, label in enumerate(labels) if "mistakes" in label)
    assert (labels.index("A* Manhattan") > heading) == is_mistake
    driver.pick("A* Manhattan")
    blocks = driver.session.report().blocks
    sentences = [block.text for block in blocks if isinstance(block, Sentence)]
    assert any("bug on purpose" in sentence for sentence in sentences) == is_mistake
    # What differs from A* is marked, even where it is correct.
    [listing] = [block.listing for block in blocks if isinstance(block, Code)]
    assert ["manhattan(" in listing.lines[number] for number in listing.changed] == [True, True]
