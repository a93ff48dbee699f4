"""Each sentence of the proof is read back, and checked against the oracle."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from game.activities.compare.proof import HOW_TO_DRAW, Proof
from game.board import MOVE_SETS, RIGHT, Board, presets
from game.cli import main
from game.methods import METHODS
from game.picture.figure import picture_of
from game.picture.shapes import Text, plain_shapes
from game.runs.scene import ArrowKind
from game.storage.files import documents_folder
from tests.activities.compare.test_graph import every_move
from tests.activities.overlays import choices_in
from tests.boards import boards, random_board
from tests.core.helpers import session_on, settled, squares
from tests.oracle import open_moves, truth_of
from tests.picture.test_figures import words_in
from tests.runs.test_runs import whole
from tests.window.driver import Driver
from tests.window.test_export import no_dialog  # noqa: F401 (a fixture)


def proving(board):
    session = session_on(board)
    session.start(Proof(session))
    return settled(session)


def arrows_of(scene):
    return scene.arrows_in(whole(scene.board))


class Sceptic:
    """Has a check for each sentence that the proof may say, and fails on any other."""

    def __init__(self, board):
        self.board, self.truth = board, truth_of(board)
        self.layers = self.truth.distances
        self.moves = [(start, end) for start, end in every_move(board) if start in self.layers]
        self.checks = {
            r"BFS found this path of (\d+) moves?\. Could there be a shorter one\?": self.path,
            r"BFS found no path to the destination\. Could it have missed one\?": self.no_path,
            r"Let BFS run until its queue is empty\..*(?:legal move|its layer)\.": self.numbering,
            r"Look at \((\d+),(\d+)\), in layer (\d+)\. When BFS dequeued this square, it put the "
            r"square's (\d+) unvisited neighbours? in layer (\d+)\.": self.enqueued,
            r"The other neighbours? .* visited\..*in layer (\d+) or earlier\.": self.visited_before,
            r".*So a move from a visited square can never skip a layer\.": self.one_layer,
            r"A path starts.*destination is in layer (\d+), .*at least (\d+) moves?\.": self.answer,
            r"BFS reached each .*exactly (\d+) moves?, such as this one\.": self.path,
            r"The destination is the source, in layer (0)\..*": self.answer,
            r".*So no move leads from a visited square to an unvisited one\.": self.closed,
            r"Every path starts.*The destination was never visited\.": self.no_path,
            r"Every path starts.*The destination is a barrier\.": self.barred,
            r"No path to the destination has fewer than (\d+) moves?\.": self.answer,
            r"No path reaches the destination\.": self.no_path,
        }

    def hear(self, sentence, scene):
        self.scene = scene
        (heard,) = [(c, m) for p, c in self.checks.items() if (m := re.fullmatch(p, sentence))]
        heard[0](*map(int, heard[1].groups()))

    def answer(self, *numbers):
        assert set(numbers) == {self.truth.distance}

    def no_path(self):
        assert self.board.destination not in self.layers

    def barred(self):
        assert self.board.barriers[self.board.destination]

    def numbering(self):
        numbers = self.scene.numbers
        on_board = [(r, c) for r in range(self.board.rows) for c in range(self.board.cols)]
        assert {s: numbers.values[s] for s in on_board if numbers.shows(s)} == self.layers

    def enqueued(self, row, col, layer, count, next_layer):
        self.square = row, col
        children = {s for s, parent in self.truth.parents.items() if parent == self.square}
        assert (self.layers[self.square], len(children)) == (layer, count)
        assert {self.layers[child] for child in children} == {next_layer}
        assert {arrow.end for arrow in arrows_of(self.scene)} == children
        assert self.truth.distance == -1 or layer < self.truth.distance  # it really was taken

    def visited_before(self, deepest):
        order = list(self.layers)
        turn = order.index(self.square)
        queued = {s for s, p in self.truth.parents.items() if not p or order.index(p) < turn}
        assert max(self.layers[square] for square in queued) <= deepest
        assert deepest == self.layers[self.square] + 1
        moves = set(open_moves(self.board.barriers, self.square, self.board.moves.name))
        assert {arrow.end for arrow in arrows_of(self.scene)} == moves & queued

    def one_layer(self):
        self.closed()
        assert all(self.layers[end] <= self.layers[start] + 1 for start, end in self.moves)

    def closed(self):
        assert all(end in self.layers for _, end in self.moves)

    def path(self, moves):
        path = squares(self.scene.path)
        assert (len(path) - 1, path[0]) == (moves, self.board.source)
        assert path[-1] == self.board.destination
        assert all(self.truth.parents[end] == start for start, end in pairwise(path))


def assert_every_sentence_is_true(board):
    run, sceptic = proving(board).run, Sceptic(board)
    for position in range(run.last_position + 1):
        sceptic.hear(run.report(position).blocks[0].text, run.scene(position))


@pytest.mark.parametrize("moves", MOVE_SETS.values(), ids=MOVE_SETS)
@settings(max_examples=60)
@given(board=boards(7))
def test_each_sentence_is_true(moves, board):
    assert_every_sentence_is_true(replace(board, moves=moves))


@pytest.mark.parametrize("moves", MOVE_SETS.values(), ids=MOVE_SETS)
@pytest.mark.parametrize("percent", [10, 55])
def test_on_a_board_too_large_for_a_graph_the_numbers_make_the_argument(moves, percent):
    board = replace(random_board(3, 20, 30, percent), moves=moves)
    assert_every_sentence_is_true(board)
    assert "too large to draw as a graph" in proving(board).run.report(1).blocks[0].text


@given(boards(6), st.lists(st.integers(0, 7), min_size=1, max_size=9))
def test_just_the_moves_that_fail_to_go_down_are_wasted(board, picks):
    session, layers = proving(board), truth_of(board).distances
    session.playback.jump(session.run.last_position)
    proof = session.activity
    for pick in picks:
        if choices := list(choices_in(session.scene())):
            assert proof.press(choices[pick % len(choices)]) == ""
    moves = list(pairwise(proof.path))
    assume(moves)
    wasted = [(start, end) for start, end in moves if layers[end] != layers[start] + 1]
    arrows = arrows_of(session.scene())
    assert sorted(arrow[:2] for arrow in arrows) == sorted(moves)
    assert [arrow[:2] for arrow in arrows if arrow.kind is ArrowKind.MISTAKE] == wasted
    if wasted and board.destination in layers:
        assert re.search(
            rf"your path, {len(wasted)} moves? did not", session.report().blocks[0].text
        )


@pytest.mark.parametrize("name", METHODS)
def test_the_button_stands_beside_every_exact_answer_and_no_other(name):
    driver = Driver(Board.empty(3, 4))
    driver.session.choose_method(METHODS[name])
    driver.settle()
    assert not driver.window.controls.last_frame.named("why_not_shorter")
    driver.press("End")
    assert bool(driver.window.controls.last_frame.named("why_not_shorter")) == METHODS[name].exact


@pytest.mark.parametrize("lesson", ["cost", "thick-wall", "both-ends", "a-star"])
def test_a_crowded_lesson_keeps_the_button(lesson):
    driver = Driver(lesson=lesson)
    driver.press("End")
    drawn = driver.window.controls.last_frame
    assert drawn.named("why_not_shorter") or drawn.named("why_no_path")


def test_a_few_presses_lead_to_a_path_of_ones_own_and_back_to_the_answer():
    driver = Driver(presets.starter())
    driver.press("End")
    driver.click("why_not_shorter", (5, 1))
    assert driver.headline == "The board as a graph" and "after the last step" in driver.notice
    driver.click(*["next_point"] * 6)
    driver.frame(seconds=60)
    driver.click((5, 1), "node (4, 3)", (0, 0))
    assert driver.headline == "Your path: 2 moves" and "No legal move goes" in driver.notice
    driver.press("Ctrl+Z")
    assert driver.headline == "Your path: 1 move" and not driver.session.opened.is_edited
    driver.press("Esc", "Esc")
    assert driver.headline == "6 moves"


def test_a_large_board_zooms_in_until_its_numbers_show():
    driver = Driver(Board.empty(300, 300))
    driver.press("End")
    driver.click("why_not_shorter", "next_point")
    assert driver.window.projection.square_px > 30
    assert driver.window.projection.shows(driver.session.run.example.square)


def test_a_figure_of_a_proof_lesson_has_the_graph_and_the_whole_argument(tmp_path):
    lesson = tmp_path / "proof.knight"
    lesson.write_text(
        "knight-path 1\nview: proof\nsource: 0,0\ndestination: 2,2\nboard:\n" + "...\n" * 3
    )
    main(["export", str(lesson), str(tmp_path / "out.svg")])
    words = words_in(tmp_path / "out.svg")
    assert "layer 4 no path" in words and "has at least 4 moves" in words
    assert "click" not in words.lower()


@pytest.mark.parametrize(
    ("board", "is_invited"),
    [
        (Board.empty(3, 4, RIGHT), True),
        (replace(Board.empty(3, 4, RIGHT), source=(0, 3)), False),
        (replace(Board.empty(3, 4), destination=(0, 0)), False),
    ],
    ids=["usual", "no legal move", "already there"],
)
def test_the_user_is_asked_to_click_the_rings_only_if_there_are_any(board, is_invited):
    session = proving(board)
    session.playback.jump(session.run.last_position)
    said = [getattr(block, "text", "") for block in session.report().blocks]
    assert (HOW_TO_DRAW in said) == bool(choices_in(session.scene())) == is_invited


@given(boards(6))
def test_a_square_that_is_pointed_at_has_the_path_of_its_parents(board):
    session, truth = proving(board), truth_of(board)
    session.playback.jump(1)
    for square in np.ndindex(board.shape):
        path = session.path_to(square, 0)
        assert len(path) == truth.distances.get(square, -1) + 1
        assert all(truth.parents[end] == start for start, end in pairwise(path))


def test_the_proof_keeps_its_step_through_an_edit_and_its_undo():
    driver = Driver(Board.empty(5, 5))
    driver.press("End")
    driver.click("why_not_shorter", "next_point", "next_point", "barrier", (3, 3))
    assert driver.board.barriers[3, 3] and driver.headline == "Visited neighbours"
    driver.press("Ctrl+Z")
    assert not driver.board.barriers[3, 3] and driver.headline == "Visited neighbours"
    driver.press("End")
    driver.click((1, 2))
    assert driver.headline == "Your path: 1 move"


def test_on_a_board_with_mud_the_proof_says_why_it_does_not_run():
    driver = Driver(Board.empty(5, 5))
    driver.press("End")
    driver.click("why_not_shorter")
    driver.session.edit(replace(driver.board, costs=np.eye(5, dtype=np.uint8) * 4 + 1))
    driver.settle()
    assert "every move has the same cost" in driver.notice and not driver.session.find(Proof)
    driver.press("End")
    assert not driver.window.controls.last_frame.named("why_not_shorter")
    driver.window.actions["why_not_shorter"].perform(driver.window)
    assert "every move has the same cost" in driver.notice and not driver.session.find(Proof)


def test_a_gif_of_the_proof_has_every_sentence_whole_and_time_to_read_it(monkeypatch):
    pictures = []

    def keep(*arguments, **keywords):
        pictures.append(picture_of(*arguments, **keywords))
        return pictures[-1]

    monkeypatch.setattr("game.window.drawing.export.picture_of", keep)
    driver = Driver(Board.empty(3, 4))
    driver.press("End")
    driver.click("why_not_shorter")
    driver.press("Ctrl+Shift+E")
    steps = driver.session.run.steps
    with Image.open(next(documents_folder().glob("*.gif"))) as gif:
        durations = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
        assert gif.height >= int(max(picture.h for picture in pictures))
    for step, picture, duration in zip(steps, pictures[-len(steps) :], durations, strict=True):
        texts = [shape.text for shape, _ in plain_shapes(picture.shapes) if isinstance(shape, Text)]
        assert step.sentence in " ".join(texts)
        assert duration >= 40 * len(step.sentence)
