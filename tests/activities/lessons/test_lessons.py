import ast
import math
import re
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
import pytest

from game.activities.lessons.catalogue import (
    GROUP_OF,
    GROUPS,
    NAMES,
    SHORTER_KING_PATH,
    lesson_named,
    our_course,
    progress_key,
)
from game.activities.lessons.lesson import page_down
from game.activities.lessons.lesson_text import LessonCard, with_counterexample_hints
from game.board import MOVE_SETS, Board, edits, name_of
from game.core.lesson_views import view_of
from game.core.open_board import lesson_board
from game.core.opening import read_open_board
from game.formats import ReadOptions, read_board
from game.methods import METHODS
from game.methods.hashed_key import key as key_of
from game.runs.queues import Queue
from game.runs.report import Code, Sentence
from game.runs.run import CORRECT_ONLY_HERE, StepSize
from game.search.solution import run_method
from game.storage.files import lesson_files
from tests.core.helpers import at_answer, session_on, session_with, settled, squares
from tests.oracle import least_costs, open_moves, truth_of


class Facts:
    """What real runs say about a lesson's board."""

    def __init__(self, opened):
        self.board = board = opened.board
        self.truth = truth_of(board)
        self.outcome = run_method(board, METHODS[opened.lesson.method or "bfs"])
        self.answer, self.returned = self.truth.distance, self.outcome.distance
        self.source, self.destination = board.source, board.destination
        self.barriers = [tuple(square) for square in np.argwhere(board.barriers).tolist()]
        self.walls = np.flatnonzero(board.barriers.all(axis=0)).tolist()
        self.reached = len(self.truth.distances)
        self.moves = list(open_moves(board.barriers.tolist(), board.source, board.moves.name))
        self.longest_move = max(over for _, over in board.moves.deltas)

    def wall_thicknesses(self):
        rows = self.board.barriers.tolist()
        return {len(list(run)) for row in rows for barred, run in groupby(row) if barred}

    def layer(self, depth):
        return [square for square, far in self.truth.distances.items() if far == depth]

    def dequeues(self, method):
        session = session_on(self.board)
        session.set_view(METHODS[method], StepSize.SQUARE)
        return at_answer(session).run.dequeued(session.run.last_position)

    def cost_of(self, path):
        return sum(self.board.cost_of(square) for square in path[:-1])

    @property
    def least_cost(self):
        return least_costs(self.board)[self.destination]

    def cheapest_path(self):
        path = run_method(self.board, METHODS["dijkstra"]).path
        assert self.cost_of(path) == self.least_cost
        return path

    def first_improvement(self):
        """Return the square, its old distance, its new distance and its new parent."""
        session = session_on(self.board)
        session.set_view(METHODS["dijkstra"], StepSize.SQUARE)
        run = settled(session).run
        step = next(step for step in range(run.last_position) if run.scene(step).improvements)
        ((square, old_distance, old_parent),) = run.scene(step).improvements
        assert self.board.cost_of(old_parent) > 1
        return square, old_distance, least_costs(self.board)[square], run.path_to(step, square)[-2]

    def predecessors(self):
        return [
            s
            for s in self.board.moves.reversed().targets(self.destination)
            if self.board.contains(s)
        ]


def length_of(path, digits=1):
    return round(sum(math.dist(*move) for move in pairwise(path)), digits)


def test_the_kings_longer_path_is_legal_and_the_fewest_moves_go_only_one_way():
    board = lesson_named("same-cost").board
    moves = pairwise(SHORTER_KING_PATH)
    assert all(end in open_moves(board.barriers, start, "king") for start, end in moves)
    assert (SHORTER_KING_PATH[0], SHORTER_KING_PATH[-1]) == (board.source, board.destination)
    assert truth_of(board).path_count == 1


# Every number and square in the question and then the explanation, in order.
STATED = {
    "maze": lambda f: [f.answer],
    "queue": lambda f: [f.answer],
    "in-order": lambda f: [1],
    "why-shortest": lambda f: [f.answer],
    "parents": lambda f: [f.answer],
    "cost": lambda f: [],
    "knight": lambda f: [f.answer, f.answer, f.answer - 1],
    "same-cost": lambda f: [
        *(len(f.board.moves.deltas), 1, length_of([(0, 0), (1, 1)], 2)),
        *(f.answer, length_of(f.truth.path)),
        *(len(SHORTER_KING_PATH) - 1, length_of(SHORTER_KING_PATH)),
    ],
    "maze-graph": lambda f: [],
    "summary": lambda f: [],
    "dfs": lambda f: [f.returned, f.answer],
    "dfs-tree": lambda f: [],
    "bfs-in-mud": lambda f: [
        *(f.board.costs.max(), f.board.costs.min()),
        *(f.answer, f.cost_of(f.truth.path), len(f.cheapest_path()) - 1, f.least_cost),
    ],
    "dijkstra": lambda f: [f.least_cost],
    "distance-improves": lambda f: [f.first_improvement()[0], *f.first_improvement()],
    "distance-is-final": lambda f: [f.first_improvement()[1]],
    "a-star-in-mud": lambda f: [1, 1, f.least_cost, f.dequeues("a-star"), f.dequeues("dijkstra")],
    "dijkstra-summary": lambda f: [],
    "neighbours": lambda f: [],
    "moves": lambda f: [f.source, f.answer, len(f.layer(1)), f.answer],
    "611-open": lambda f: [f.source, f.destination, f.answer],
    "611-blocked": lambda f: [*f.barriers, f.answer, f.reached],
    "near": lambda f: [f.destination, f.answer],
    "centre": lambda f: [f.destination, f.reached],
    "graph": lambda f: [f.board.barriers.size, f.reached],
    "thin-wall": lambda f: [*f.walls, f.answer],
    "thick-wall": lambda f: [*f.walls, f.longest_move],
    "all-paths": lambda f: [*f.board.shape, f.truth.path_count, f.answer],
    "stack": lambda f: [],
    "late-marking": lambda f: [f.outcome.enqueued, run_method(f.board, METHODS["bfs"]).enqueued],
    "hashed-key": lambda f: [*f.board.shape, key_of((1, 0)), key_of((0, 1))],
    "630-open": lambda f: [f.returned],
    "630-blocked": lambda f: [*f.barriers, f.returned, *f.predecessors()[::-1]],
    "dp-by-rows": lambda f: [f.truth.path[2], f.truth.path[1]],
    "wave": lambda f: [len(f.moves), *f.wall_thicknesses(), f.longest_move],
    "both-ends": lambda f: [f.outcome.enqueued, run_method(f.board, METHODS["bfs"]).enqueued],
    "a-star": lambda f: [f.returned, f.dequeues("a-star"), f.dequeues("bfs")],
    "greedy": lambda f: [f.returned, f.answer],
    "manhattan": lambda f: [sum(f.board.moves.deltas[0]), f.returned, f.answer],
}


def card(session):
    return next((b for b in session.report().blocks if isinstance(b, LessonCard)), None)


@pytest.mark.parametrize("name", lesson_files())
def test_every_number_that_a_lesson_states_is_true(name):
    opened = lesson_named(name)
    stated = re.findall(
        r"\(\d+,\d+\)|-?\d+(?:\.\d+)?", f"{opened.lesson.question} {opened.lesson.explanation}"
    )
    facts = STATED[name](Facts(opened))
    assert stated == [name_of(fact) if isinstance(fact, tuple) else str(fact) for fact in facts]
    assert view_of(opened.document)[1] == []


def test_the_slide_on_neighbours_lists_the_real_moves():
    code = lesson_named("neighbours").lesson.code
    lists = {line.targets[0].id: ast.literal_eval(line.value) for line in ast.parse(code).body}
    assert {name.lower(): set(steps) for name, steps in lists.items()} == {
        name: set(MOVE_SETS[name].deltas) for name in ("maze", "knight")
    }


RELEASED = (
    "moves 611-open 611-blocked near centre thin-wall thick-wall all-paths stack late-marking "
    "hashed-key 630-open 630-blocked dp-by-rows wave graph both-ends a-star greedy manhattan "
    "maze queue why-shortest parents cost maze-graph neighbours in-order knight same-cost"
)


def test_the_released_lessons_keep_their_numbers_names_and_progress():
    for number, name in enumerate(RELEASED.split(), 1):
        opened = lesson_named(str(number))
        assert opened.document is lesson_named(name).document
        assert opened.document == read_board(lesson_files()[name].read_bytes()).document
        assert progress_key(opened.lesson_number) == f"lesson {name}"


def test_every_lesson_is_in_a_group_and_only_the_last_group_names_lintcode():
    assert sorted(NAMES) == sorted(lesson_files())
    for name, group in GROUP_OF.items():
        text = lesson_files()[name].read_text(encoding="utf-8").lower()
        assert not re.search(r"\b(flag|route|wall|guess|cell)s?\b", text), name
        assert group == "LintCode" or "lintcode" not in text


def test_a_thin_wall_costs_no_more_than_an_empty_board():
    board = lesson_named("thin-wall").board
    assert truth_of(board).distance == truth_of(Board.empty(*board.shape)).distance


def test_the_mistakes_go_wrong_as_their_lessons_say():
    stack, late, hashed, rows = (
        Facts(lesson_named(name)) for name in ("stack", "late-marking", "hashed-key", "dp-by-rows")
    )
    assert stack.returned > stack.answer
    assert late.returned == late.answer
    assert key_of(hashed.source) == key_of(hashed.destination)
    assert hashed.returned == rows.returned == -1 < min(hashed.answer, rows.answer)


@pytest.mark.parametrize(
    ("word", "explained_in"),
    [
        ("layer", 1),
        ("BFS", 1),
        ("queue", 2),
        ("visited", 2),
        ("parent", 4),
        ("graph", 6),
        ("V", 7),
        ("knight", 8),
    ],
)
def test_no_lesson_uses_a_word_before_the_one_that_explains_it(word, explained_in):
    lessons = enumerate((document.lesson for document in our_course().lessons), 1)
    first = next(n for n, it in lessons if word in f"{it.title} {it.question} {it.explanation}")
    assert first == explained_in


def test_correct_bfs_shows_its_queue_and_code_in_the_second_lesson():
    session = session_with(lesson_board(2, our_course()))
    assert session.method is METHODS["bfs"]
    assert {Queue, Code} <= {type(block) for block in session.report().blocks}


def test_the_lesson_on_moves_takes_clicks_as_answers_and_keeps_its_question():
    session = session_with(lesson_named("moves"))
    assert not session.activity.edits_board
    session.activity.press((1, 1))
    page_down(session)
    assert (session.activity.guess.right, len(session.activity.guess.missed)) == ({(1, 1)}, 7)
    assert card(session).text.split() == session.opened.lesson.question.split()
    page_down(session)
    said = [block.text for block in session.report().blocks if isinstance(block, Sentence)]
    assert said == ["(2,3) → (1,5)"]


@pytest.mark.parametrize("name", ["hashed-key", "dp-by-rows", "wave", "graph"])
def test_no_sentence_repeats_the_explanation_or_lists_squares_too_small_to_see(name):
    blocks = at_answer(session_with(lesson_named(name))).report().blocks
    assert [block for block in blocks if isinstance(block, Sentence)] == []


def test_a_clicker_alone_gets_through_the_course():
    session = session_with(lesson_board(1, our_course()))
    for number, document in enumerate(our_course().lessons, 1):
        assert session.opened.lesson_number == number
        assert card(session).text.split() == document.lesson.question.split()
        presses = 0
        while not session.playback.at_end:
            page_down(session)
            presses += 1
            while session.playback.is_playing:
                session.playback.tick(0.1)
        last_words = document.lesson.explanation or document.lesson.question
        assert card(settled(session)).text.split() == last_words.split()
        assert presses <= (23 if document.lesson.view == "line" else 15)
        page_down(session)
        settled(session)


def test_the_core_lecture_takes_about_70_presses_and_ends_on_its_summary():
    session = session_with(lesson_board(1, our_course()))
    presses = 0
    while session.opened.lesson_number < len(GROUPS["The core"]):
        page_down(session)
        presses += 1
        while settled(session).playback.is_playing:
            session.playback.tick(0.1)
    assert presses <= 72
    assert session.playback.at_end and session.opened.lesson.title == "Summary of BFS"


def test_the_lessons_draw_the_paths_that_they_talk_about():
    proof = session_with(lesson_named("why-shortest"))
    assert squares(proof.scene().path) == truth_of(proof.board).path
    king = session_with(lesson_named("same-cost"))
    assert len(king.scene().true_path) == 0
    scene = at_answer(king).scene()
    assert squares(scene.path) == truth_of(king.board).path
    assert squares(scene.true_path) == SHORTER_KING_PATH
    king.edit(edits.with_endpoint(king.board, "destination", (0, 5)))
    assert len(at_answer(king).scene().true_path) == 0


def test_the_lessons_on_dfs_and_dijkstra_show_their_points():
    dfs = session_with(lesson_named("dfs")).run
    depths = [len(dfs.scene(step).current_path) for step in range(dfs.last_position)]
    assert sum(after < before for before, after in pairwise(depths)) == 2  # it backtracks twice
    both_paths = at_answer(session_with(lesson_named("bfs-in-mud"))).scene()
    assert (len(both_paths.mistaken_path), len(both_paths.true_path)) == (5, 7)
    final = Facts(lesson_named("distance-is-final"))
    assert final.first_improvement()[0] == final.destination


def test_an_edit_hides_the_text_until_it_is_undone():
    session = session_with(lesson_named("near"))
    session.edit(edits.with_endpoint(session.board, "destination", (5, 5)))
    assert card(settled(session)) is None
    session.undo()
    assert card(settled(session)).title == "A close square can be many moves away"


def test_the_lesson_in_the_manual_has_the_path_that_it_promises():
    manual = (Path(__file__).parents[3] / "docs" / "teaching.md").read_text(encoding="utf-8")
    opened, _, notes = read_open_board(
        manual.split("```text\n")[1].split("```")[0], None, ReadOptions()
    )
    assert any(col == 2 for _, col in truth_of(opened.board).path)
    assert notes == []


def test_a_teachers_own_lesson_opens_and_its_mistakes_are_named():
    text = "knight-path 1\ntitle: Mine\nmethod: dsf\nview: predict\nboard:\n...\n...\n"
    opened = read_open_board(text, None, ReadOptions())[0]
    session = session_with(opened)
    assert card(session).title == "Mine"
    assert session.activity.is_asking
    assert any("'dsf'" in note for note in view_of(opened.document)[1])


def test_a_mistake_that_is_right_by_luck_points_to_the_lessons():
    session = session_on(Board.empty(4, 4))
    session.choose_method(METHODS["hashed-key"])
    report = with_counterexample_hints(at_answer(session).report())
    said = [block.text for block in report.blocks if isinstance(block, Sentence)]
    assert f"{CORRECT_ONLY_HERE} The Lessons menu has a board on which this method fails." in said


@pytest.mark.parametrize("view", ["proof", "tree", "all-paths"])
def test_a_view_that_is_only_about_moves_says_so_on_mud_and_does_not_open(view):
    document = read_board(
        f"knight-path 2\ntitle: T\nview: {view}\nboard:\n.5.\n...\n".encode()
    ).document
    opened_as, (fault,) = view_of(document)
    assert opened_as.view == "" and "mud" in fault
