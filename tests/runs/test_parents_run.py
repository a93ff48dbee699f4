"""The parents and the walk back, as they are drawn and as the panel words them."""

from itertools import pairwise

import pytest
from hypothesis import given, settings

from game.board import MAZE, Board, presets
from game.methods import METHODS
from game.picture.style import LIGHT, mix
from game.runs.report import Chart, Code, News, Tally
from game.runs.run import StepSize
from game.runs.scene import ArrowKind, Region
from tests.boards import boards
from tests.core.helpers import session_on, settled
from tests.oracle import open_moves, truth_of
from tests.picture.drawn import Drawn


def with_parents(board, step_size=StepSize.SQUARE):
    session = session_on(board)
    session.choose_method(METHODS["parents"])
    settled(session).step_by(step_size)
    return settled(session)


def arrows(run, position, *kinds):
    whole = Region(*(slice(0, side) for side in run.board.shape))
    return {
        start: end for start, end, kind in run.scene(position).arrows_in(whole) if kind in kinds
    }


def block(report, kind):
    return next(each for each in report.blocks if isinstance(each, kind))


@pytest.mark.parametrize("step_size", [StepSize.SQUARE, StepSize.LAYER])
@settings(max_examples=40)
@given(board=boards(6))
def test_each_square_points_to_its_finder_and_the_path_grows_from_the_flag(step_size, board):
    run, truth = with_parents(board, step_size).run, truth_of(board)
    back = (truth.path or [])[::-1]
    searched = run.last_position - len(back) - bool(back)
    for position in range(searched + 1):
        numbers = run.scene(position).numbers
        found = {
            s: p
            for s, p in truth.parents.items()
            if p and 0 <= numbers.numbered_at[s] <= numbers.now
        }
        drawn = arrows(run, position, ArrowKind.TO_PARENT, ArrowKind.MOVE)
        if board.moves.reach == 1:
            assert drawn == found
        elif position < run.last_position:
            # a knight has those of this step and of the current path
            new = {s for s in found if numbers.numbered_at[s] > numbers.now - numbers.step_duration}
            paths = [run.path_to(position, square)[1:] for square in run.scene(position).marks]
            assert drawn == {s: found[s] for s in new.union(*paths)}
        assert not len(run.scene(position).path)
    for length in range(1, len(back) + 1):
        walked = arrows(run, searched + length, ArrowKind.PATH)
        assert walked == dict(pairwise(back[:length]))
        assert run.report(searched + length).headline == "Following the parents"
    assert list(map(tuple, run.scene(run.last_position).path.tolist())) == back[::-1]
    times = [run.time(position) for position in range(run.last_position + 1)]
    assert times == sorted(set(times))


def test_the_arrows_are_drawn_towards_the_source():
    run = with_parents(Board.empty(1, 4, MAZE)).run
    older = mix(LIGHT.text, LIGHT.quiet, 0.6)
    searching, walking = Drawn(run.scene(2)), Drawn(run.scene(run.last_position - 3))
    assert searching.arrows(LIGHT.accent) == [((0, 2), (0, 1))]
    assert searching.arrows(older) == [((0, 1), (0, 0))]
    assert walking.arrows(older) == [((0, 1), (0, 0)), ((0, 2), (0, 1))]


def test_the_walk_back_lights_its_lines_and_only_the_end_returns():
    run = with_parents(Board.empty(1, 3, MAZE)).run
    codes = [block(run.report(position), Code) for position in range(4, run.last_position + 1)]
    append = "path.append(parent[path[-1]])"
    lit = [code.listing.lines[code.current_line].strip() for code in codes]
    assert lit == ["path = [destination]", append, append, "return path[::-1]"]
    searching = block(run.report(3), Code).listing
    assert searching.lines + codes[0].listing.lines == METHODS["parents"].listing.lines
    assert "path" not in "".join(searching.lines)
    assert run.report(6).blocks[1].text == "(0,2) → (0,1) → (0,0)"


def test_by_layer_the_flag_is_seen_in_the_queue_before_the_walk_back():
    run = with_parents(Board.empty(2, 2, MAZE), StepSize.LAYER).run
    assert run.scene(2).frontier.tolist() == [[1, 1]]
    assert [run.report(position).headline for position in (2, 3)] == [
        "Layer 2",
        "Following the parents",
    ]


def test_the_counts_run_up_beside_the_boards_totals():
    board = presets.starter()
    run, order = with_parents(board, StepSize.LAYER).run, list(truth_of(board).distances)
    moves = [len(list(open_moves(board.barriers, square, "knight"))) for square in order]
    for layer, step in ((0, 0), (1, 1), (4, 20)):
        taken, examined = block(run.report(layer), Tally).bars
        assert taken[1:] == (step, 54, " of 54")
        assert examined[1:3] == (sum(moves[:step]), 202)


def test_by_layer_there_are_no_cards():
    report = session_on(presets.starter()).run.report(2)
    assert [type(each) for each in report.blocks] == [News, Chart]
