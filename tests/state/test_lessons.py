import re
from pathlib import Path

import numpy as np
import pytest

from game.board import Board, edits, name_of
from game.formats import ReadOptions
from game.methods import METHODS
from game.methods.hashed_key import key as key_of
from game.search.solution import run_method
from game.state import presenting
from game.state.course import our_course
from game.state.lessons import lesson_board, lesson_faults, lesson_named
from game.state.on_show import report_of
from game.state.report import LessonCard
from game.state.session import Session
from game.state.start import read_open_board
from game.storage.assets import lesson_files
from tests.oracle import open_moves, truth_of
from tests.state.helpers import at_answer, settled


class Facts:
    """What real runs say about a lesson's board."""

    def __init__(self, opened):
        self.board = board = opened.board
        self.truth = truth_of(board)
        self.outcome = run_method(board, METHODS[opened.lesson.method or "bfs"])
        self.answer, self.says = self.truth.distance, self.outcome.distance
        self.source, self.flag = board.source, board.destination
        self.barriers = [tuple(square) for square in np.argwhere(board.barriers).tolist()]
        self.walls = np.flatnonzero(board.barriers.all(axis=0)).tolist()
        self.reached = len(self.truth.distances)
        self.moves = list(open_moves(board.barriers.tolist(), board.source, board.moves.name))

    def layer(self, depth):
        return [square for square, far in self.truth.distances.items() if far == depth]

    def predecessors(self):
        return [s for s in self.board.moves.reversed().targets(self.flag) if self.board.contains(s)]


# Every number and square in the question and then the explanation, in order.
STATED = {
    "moves": lambda f: [f.source, f.answer, len(f.moves), f.flag],
    "611-open": lambda f: [f.source, f.flag, f.answer, f.truth.path[1], f.answer - 1],
    "611-blocked": lambda f: [*f.barriers, f.answer, f.source, f.reached],
    "near": lambda f: [f.flag, f.answer],
    "centre": lambda f: [f.flag, f.reached],
    "thin-wall": lambda f: [*f.walls, f.answer],
    "thick-wall": lambda f: [*f.walls, max(over for _, over in f.board.moves.steps), f.reached],
    "all-paths": lambda f: [*f.board.shape, f.truth.path_count, f.answer],
    "stack": lambda f: [f.says, f.answer],
    "late-marking": lambda f: [
        f.says,
        f.outcome.pushes,
        run_method(f.board, METHODS["bfs"]).pushes,
    ],
    "hashed-key": lambda f: [
        *f.board.shape,
        *(key_of((1, 0)), key_of((0, 1)), f.source, f.flag),
        *{key_of(f.source), key_of(f.flag)},
        *(f.says, f.answer),
    ],
    "630-open": lambda f: [f.says],
    "630-blocked": lambda f: [
        *f.barriers,
        f.says,
        *f.layer(1),
        *f.layer(2),
        *f.predecessors()[::-1],
    ],
    "dp-by-rows": lambda f: [f.says, f.answer, f.truth.path[2], f.truth.path[1]],
    "wave": lambda f: [len(f.moves), f.answer],
    "both-ends": lambda f: [f.outcome.pushes, run_method(f.board, METHODS["bfs"]).pushes],
    "a-star": lambda f: [f.says, f.outcome.pushes, run_method(f.board, METHODS["bfs"]).pushes],
    "greedy": lambda f: [f.says, f.answer],
    "manhattan": lambda f: [sum(f.board.moves.steps[0]), f.says, f.answer],
}


def card(session):
    return next((b for b in report_of(session).blocks if isinstance(b, LessonCard)), None)


@pytest.mark.parametrize("name", lesson_files())
def test_every_number_that_a_lesson_states_is_true(name):
    opened = lesson_named(name)
    stated = re.findall(
        r"\(\d+,\d+\)|-?\d+", f"{opened.lesson.question} {opened.lesson.explanation}"
    )
    facts = STATED[name](Facts(opened))
    assert stated == [name_of(fact) if isinstance(fact, tuple) else str(fact) for fact in facts]
    assert lesson_faults(opened) == []


def test_a_thin_wall_costs_no_more_than_an_empty_board():
    board = lesson_named("thin-wall").board
    assert truth_of(board).distance == truth_of(Board.empty(*board.shape)).distance


def test_a_clicker_alone_gets_through_the_course():
    session = settled(Session(lesson_board(1)))
    for number, document in enumerate(our_course().lessons, 1):
        assert session.opened.lesson_number == number
        assert card(session).text.split() == document.lesson.question.split()
        presses = 0
        while not session.playback.at_end:
            presenting.page_down(session)
            presses += 1
            while session.playback.playing:
                session.playback.tick(0.1)
        assert card(settled(session)).text.split() == document.lesson.explanation.split()
        assert presses < 15
        presenting.page_down(session)
        settled(session)


def test_an_edit_hides_the_text_until_it_is_undone():
    session = settled(Session(lesson_named("near")))
    session.edit(edits.with_endpoint(session.board, "destination", (5, 5)))
    assert card(settled(session)) is None
    session.undo()
    assert card(settled(session)).title == "Near isn't few"


def test_the_clicker_goes_on_from_an_edited_lesson():
    session = settled(Session(lesson_board(4)))
    session.edit(edits.with_endpoint(session.board, "destination", (5, 5)))
    presenting.page_down(at_answer(session))
    assert session.opened.lesson_number == 5


def test_the_lesson_in_the_manual_has_the_path_that_it_promises():
    manual = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
    opened, notes = read_open_board(
        manual.split("```text\n")[1].split("```")[0], None, ReadOptions()
    )
    assert any(col == 2 for _, col in truth_of(opened.board).path)
    assert len(notes) == 1


def test_a_teachers_own_lesson_opens_and_its_slips_are_named():
    text = "knight-path 1\ntitle: Mine\nmethod: dfs\nview: predict\nboard:\n...\n...\n"
    opened, notes = read_open_board(text, None, ReadOptions())
    session = settled(Session(opened))
    assert card(session).title == "Mine"
    assert session.mode.is_asking
    assert any("'dfs'" in note for note in notes)
