from collections import Counter
from itertools import groupby, pairwise

import numpy as np
import pytest
from hypothesis import assume, given

from game.activities.lessons.catalogue import lesson_named
from game.activities.practice.predict import Predict
from game.board import KING, RIGHT, Board, edits, presets
from game.methods import METHODS
from game.methods.method import why_not_recorded
from game.runs.new_run import new_run
from game.runs.queues import Queue
from game.runs.report import Sentence, Tone, short_number
from game.runs.run import StepSize
from game.runs.scene import ArrowKind, Mark, Region
from tests.boards import boards, random_board
from tests.core.helpers import at_answer, session_on, settled, squares
from tests.oracle import every_shortest_path, open_moves, truth_of


def whole(board):
    return Region(slice(0, board.rows), slice(0, board.cols))


def block(session, kind):
    return next(block for block in session.report().blocks if isinstance(block, kind))


def assert_layers_are_true(board):
    run, truth = session_on(board).run, truth_of(board)
    for layer in range(1, run.last_position + 1):
        scene, expected = (
            run.scene(layer),
            [s for s, far in truth.distances.items() if far == layer],
        )
        arrows = (scene.arrows_before_path if layer == run.last_position else scene.arrows_in)(
            whole(board)
        )
        assert squares(scene.frontier) == expected
        assert {arrow.end: arrow.start for arrow in arrows} == {
            s: truth.parents[s] for s in expected
        }


@given(boards())
def test_each_layer_and_its_arrows_are_those_of_a_hand_trace(board):
    assert_layers_are_true(board)


def test_wide_layers_keep_the_order_of_a_hand_trace():
    assert_layers_are_true(random_board(5, 150, 150, 10))


@given(boards(7))
def test_paths_come_in_move_order_and_wrap_round(board):
    expected = every_shortest_path(board)
    assume(0 < len(expected) < 200)
    session = at_answer(session_on(board))
    for direction in (1, -1):
        for number in range(1, len(expected) + 1):
            session.answer.turn(direction)
            path = settled(session).scene().path
            assert squares(path) == expected[direction * number % len(expected)]
    session.answer.shows_details = True
    scene = session.scene()
    assert set(squares(np.argwhere(scene.tinted))) == {s for path in expected for s in path}
    jumps = {jump for path in expected for jump in pairwise(path)}
    assert {arrow[:2] for arrow in scene.arrows_in(whole(board))} == jumps


@given(boards(7))
def test_minus_one_is_explained(board):
    truth, grid = truth_of(board), board.barriers.tolist()
    assume(truth.distance == -1)
    session = at_answer(session_on(board))
    assert f"visited {len(truth.distances)} square" in block(session, Sentence).text
    session.answer.shows_details = True
    scene = settled(session).scene()
    for square, barrier in np.ndenumerate(board.barriers):
        leads = (
            not barrier
            and truth_of(Board(board.barriers, square, board.destination, board.moves)).path
        )
        assert scene.tinted[square] == bool(leads)
    no_barriers = np.zeros_like(grid).tolist()
    aimed = {t for s in truth.distances for t in open_moves(no_barriers, s, board.moves.name)}
    assert set(squares(np.argwhere(scene.barriers_hit))) == {s for s in aimed if board.barriers[s]}


@given(boards(6))
def test_exactly_the_ringed_barriers_would_open_a_path(board):
    assume(truth_of(board).distance == -1)
    session = at_answer(session_on(board))
    session.answer.shows_details = True
    ringed = settled(session).scene().openings
    for square in squares(np.argwhere(board.barriers)):
        opened = edits.painted(board, [(square, square)], barrier=False)
        assert ringed[square] == (truth_of(opened).distance != -1)


def test_rings_show_however_many_there_are():
    barriers = np.zeros((101, 101), dtype=bool)
    barriers[:, 50:52] = True
    session = at_answer(session_on(Board(barriers, (0, 0), (100, 100))))
    session.answer.shows_details = True
    assert (settled(session).scene().openings == barriers).all()
    assert "any one of the 202" in session.report().blocks[2].text


def test_show_why_does_not_turn_into_show_all():
    session = at_answer(session_on(edits.with_endpoint(Board.empty(3, 3), "destination", (1, 1))))
    session.answer.shows_details = True
    session.edit(edits.with_endpoint(session.board, "destination", (2, 2)))
    assert not settled(session).answer.shows_details


def test_showing_all_paths_leaves_a_used_up_grid_as_it_is():
    session = session_on(presets.starter())
    session.choose_method(METHODS["in-place"])
    at_answer(session).answer.shows_details = True
    assert not session.scene().shows_only_tinted


def test_a_step_by_square_shows_the_queue_the_moves_and_the_parents():
    session = session_on(presets.starter())
    session.step_by(StepSize.SQUARE)
    settled(session).playback.step(3)
    assert session.report().headline == "Layer 2 · square (6,3)"
    assert block(session, Sentence).text == "(6,3) is dequeued, and 4 squares are enqueued."
    assert queues_in(session.report())[0] == [
        ("layer 2", ["4,3", "7,2", "3,2", "3,0"]),
        ("layer 3", ["7,5", "7,1", "5,5", "4,2"]),
    ]
    verdicts = Counter(tag.text for tag in session.scene().tags.values())
    kinds = Counter(arrow.kind for arrow in session.scene().arrows_in(whole(session.board)))
    assert kinds == {ArrowKind.MOVE: 4, ArrowKind.REFUSED: 1}
    assert verdicts == {"visited": 1}
    assert session.run.path_to(3, (7, 5)) == [(7, 0), (5, 1), (6, 3), (7, 5)]
    assert session.run.path_to(2, (7, 5)) == []


def run_of(name, board, step_size=StepSize.SQUARE):
    run = new_run(METHODS[name], session_on(board).answer, step_size)
    run.preparation.advance(float("inf"))
    return run


def queues_in(report):
    queues = (block for block in report.blocks if isinstance(block, Queue))
    return [
        [
            (note, [card.name.strip("()") for card in cards])
            for note, cards in groupby(queue.contents.cards, key=lambda card: card.note)
        ]
        for queue in queues
    ]


@pytest.mark.parametrize("name", sorted(set(METHODS) - {"no-visited", "late-marking"}))
@given(boards(6))
@pytest.mark.slow
def test_every_position_of_every_method_can_be_shown(name, board):
    assume(not METHODS[name].why_not(board))
    for step_size in StepSize:
        run = run_of(name, board, step_size)
        for position in range(run.last_position + 1):
            run.scene(position).arrows_in(whole(board))
            is_answer = run.report(position).tone is Tone.ANSWER
            assert is_answer == (position == run.last_position and run.method.exact)
        for along in (run.time, run.dequeued):
            values = [along(position) for position in range(run.last_position + 1)]
            assert values == sorted(values)
        assert run.returned == truth_of(board).distance or not run.method.exact


@given(boards())
def test_the_engine_and_the_recording_take_as_many_squares(board):
    fast, recorded = run_of("bfs", board, StepSize.LAYER), run_of("in-place", board, StepSize.LAYER)
    assert [fast.dequeued(n) for n in range(fast.last_position + 1)] == [
        recorded.dequeued(n) for n in range(recorded.last_position + 1)
    ]
    assert fast.dequeued(fast.last_position) == run_of("bfs", board).last_position


def test_bidirectional_shows_two_queues_two_waves_and_where_they_touch():
    run = run_of("bidirectional", Board.empty(8, 8), StepSize.LAYER)
    assert run.report(2).headline == "Layer 1 · from the destination"
    assert queues_in(run.report(2)) == []
    assert queues_in(run_of("bidirectional", run.board).report(2)) == [
        [("layer 1", ["1,2", "2,1"])],
        [("layer 1", ["6,5", "5,6"])],
    ]
    assert Mark.MEETING not in run.scene(run.last_position - 1).marks.values()
    scene = run.scene(run.last_position)
    from_destination = [
        bool(scene.numbers.from_destination[square]) for square in squares(scene.path)
    ]
    assert from_destination == [False] * 4 + [True] * 3
    assert scene.marks == {squares(scene.path)[3]: Mark.MEETING}


def test_a_star_shows_its_sums_and_its_queue_in_their_order():
    run = run_of("a-star", Board(Board.empty(8, 8).barriers, (0, 2), (0, 7)))
    assert queues_in(run.report(1)) == [
        [("total 3", ["1,4", "2,3"]), ("total 4", ["2,1"]), ("total 5", ["1,0"])]
    ]
    numbers = run.scene(1).numbers
    assert (numbers.values[2, 1], numbers.estimates[2, 1]) == (1, 3)


def test_a_shorter_way_changes_a_squares_number_and_parents_from_then_on():
    runs = (run_of("a-star", random_board(seed, 20, 20, 30)) for seed in range(20))
    run = next(run for run in runs if run.trace.improved)
    trace = run.trace
    better = trace.entry(trace.improved[0])
    step = next(n for n in range(run.last_position) if trace.enqueued(n) > better.number)
    before, after = (run.scene(n).numbers.values[better.square] for n in (step - 1, step))
    assert before > after == better.distance
    assert [len(run.path_to(n, better.square)) - 1 for n in (step - 1, step)] == [before, after]


def test_greedy_ends_with_its_longer_path_beside_the_shortest():
    run = run_of("greedy", lesson_named("greedy").board)
    scene = run.scene(run.last_position)
    assert (len(scene.mistaken_path), len(scene.true_path), len(scene.path)) == (8, 6, 0)
    assert run.report(run.last_position).headline == "Greedy returns 7"


@pytest.mark.parametrize(
    ("number", "text"),
    [(10**12, "1.0 × 10^12"), (996 * 10**20, "1.0 × 10^23"), (47 * 10**72_000, "4.7 × 10^72001")],
    ids=["round", "carried", "huge"],
)
def test_a_large_count_is_rounded(number, text):
    assert short_number(number) == text


def test_stepping_by_square_has_a_limit_that_it_states():
    session = session_on(Board.empty(256, 256))
    session.step_by(StepSize.SQUARE)
    dequeued = list(truth_of(session.board).distances)
    assert at_answer(session).run.last_position == dequeued.index((255, 255)) + 1
    assert "262,144" in why_not_recorded(Board.empty(513, 512))


def test_a_dp_cell_shows_its_minimum():
    session = session_on(Board.empty(3, 4, RIGHT))
    session.choose_method(METHODS["dp"])
    session.step_by(StepSize.SQUARE)
    settled(session).playback.step(7)
    assert session.report().headline == "Square (0,2)"
    assert block(session, Sentence).text == "min(∞, 1) + 1 = 2"


def test_each_wrong_guess_gets_its_reason():
    session = session_on(presets.starter())
    session.playback.step(1)
    session.toggle(Predict)
    for square in [(6, 3), (5, 2), (7, 0), (0, 0)]:
        session.activity.press(square)
    session.activity.step_forward()
    assert [session.activity.remark_on(s) for s in [(6, 3), (5, 2), (7, 0), (0, 0), (3, 0)]] == [
        "",
        "this square is a barrier",
        "this square is already in layer 0",
        "this square is not one move from layer 1",
        "this square is one move from (5,1)",
    ]


@pytest.mark.parametrize("step_size", [StepSize.LAYER, StepSize.SQUARE])
@pytest.mark.parametrize("name", sorted(set(METHODS) - {"no-visited", "late-marking"}))
def test_a_numbered_square_has_the_path_that_reached_it_and_no_other_has(name, step_size):
    for seed in range(4):
        board = random_board(seed, 6, 7, 10, RIGHT if "dp" in name else KING)
        run = run_of(name, board, step_size)
        for position in range(run.last_position):
            scene = run.scene(position)
            for square in np.ndindex(board.shape):
                path, number = run.path_to(position, square), scene.numbers.values[square]
                assert len(path) == (number + 1 if scene.numbers.shows(square) else 0)
                if path:
                    assert path[0] in (board.source, board.destination) and path[-1] == square
                assert all(b in board.moves.targets(a) for a, b in pairwise(path))
            for start, end, kind in scene.arrows_in(whole(board)):
                assert kind is not ArrowKind.LAYER or run.path_to(position, end)[-2] == start
