from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.board import KNIGHT, RIGHT, Board, edits, presets
from game.core.history import History
from game.core.open_board import OpenBoard
from game.core.playback import FRAME_RATE
from game.formats import Document
from game.methods import BFS, METHODS
from game.runs.report import Chart, short_number
from game.runs.run import StepSize
from tests.boards import boards
from tests.core.helpers import at_answer, session_on, settled
from tests.oracle import truth_of


def with_barrier(board, square):
    return edits.painted(board, [(square, square)], True)


def test_until_the_search_catches_up_the_old_answer_is_gone():
    session = at_answer(session_on(Board.empty(8, 8)))
    session.edit(edits.with_endpoint(session.board, "destination", (1, 2)))
    assert session.report().headline == "Searching…"
    assert len(session.scene().path) == 0
    assert settled(session).report().headline == "1 move"
    session.undo()
    assert settled(session).report().headline == "6 moves"


def test_an_edit_keeps_the_layer_but_restarts_other_views():
    session = session_on(Board.empty(8, 8))
    session.playback.step(3)
    session.edit(with_barrier(session.board, (4, 4)))
    assert settled(session).report().headline == "Layer 3"
    session.step_by(StepSize.SQUARE)
    assert settled(session).report().headline.startswith("Layer 3 · square")
    session.edit(with_barrier(session.board, (5, 5)))
    assert settled(session).playback.position == 0


def test_switching_at_the_end_stays_at_the_end():
    session = at_answer(session_on(presets.starter()))
    for step_size in (StepSize.SQUARE, StepSize.LINE, StepSize.LAYER):
        session.step_by(step_size)
        assert settled(session).report().headline == "6 moves"


def test_a_dp_takes_right_only_moves_and_gives_way_to_all_eight():
    session = session_on(Board.empty(3, 4))
    session.choose_method(METHODS["dp"])
    assert (session.board.moves, session.method.name) == (RIGHT, "dp")
    session.edit(replace(session.board, moves=KNIGHT))
    assert session.method is BFS


def test_nothing_gives_the_answer_away():
    near, far = (replace(Board.empty(12, 12), destination=goal) for goal in ((3, 6), (11, 11)))
    looks = []
    for session in map(session_on, (near, far)):
        session.playback.step(2)
        looks.append((session.report(), session.playback.timeline_span(), session.playback.speed))
    assert looks[0] == looks[1]


@pytest.mark.parametrize("speed", [0.5, 2, 30, FRAME_RATE])
def test_no_layer_is_skipped_however_late_a_frame_is(speed):
    playback = session_on(Board.empty(30, 30)).playback
    playback.chosen_speed = speed
    playback.toggle()
    shown = []
    while playback.is_playing:
        playback.tick(3.0)
        shown.append(playback.position)
    assert shown == list(range(1, 21))


@pytest.mark.parametrize(("side", "several"), [(8, False), (300, False), (1500, True)])
def test_the_speed_suits_the_board(side, several):
    session = session_on(Board.empty(side, side))
    assert 2 <= session.run.last_position / session.playback.speed <= 10
    assert (session.playback.speeds()[-1] > FRAME_RATE) == several


def test_a_picked_speed_lasts_until_the_board_is_of_quite_another_size():
    session = session_on(Board.empty(300, 300))
    session.playback.chosen_speed = FRAME_RATE
    session.edit(Board.empty(200, 200))
    assert settled(session).playback.speed == FRAME_RATE
    session.edit(Board.empty(8, 8))
    assert settled(session).playback.speed == 1


def test_the_chart_copes_with_many_layers():
    session = at_answer(session_on(Board.empty(3, 4096)))
    (chart,) = (block for block in session.report().blocks if isinstance(block, Chart))
    assert len(chart.sizes) <= 101
    assert max(chart.sizes) == max(Counter(truth_of(session.board).distances.values()).values())
    assert chart.depths[-1] == session.answer.distance


def test_a_huge_count_is_shortened():
    assert short_number(108) == "108"
    assert short_number(123 * 10**5000) == "1.2 × 10^5002"


@given(st.lists(boards(), min_size=2, max_size=6))
def test_undo_and_redo_bring_back_each_board(sequence):
    history = History(OpenBoard(Document(sequence[0])))
    for board in sequence[1:]:
        history.push(OpenBoard(Document(board)))
    for board in reversed(sequence[:-1]):
        history.undo()
        assert history.present.board == board
    for board in sequence[1:]:
        history.redo()
        assert history.present.board == board


def test_undo_on_a_huge_board_keeps_only_what_changed():
    opened = OpenBoard(Document(Board.empty(4096, 4096)))
    history = History(opened)
    history.push(opened.edited_to(edits.painted(opened.board, [((9, 9), (900, 900))], True, 40)))
    assert history.bytes_kept() < 50_000
    history.undo()
    assert not np.any(history.present.board.barriers)
