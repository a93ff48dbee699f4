"""What the window shows of DFS, of Dijkstra and of mud, and whether its verdicts are true."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from game.board import KING, MAZE, MOVE_SETS, RIGHT, Board
from game.methods import METHODS
from game.runs.queues import Queue
from game.runs.report import Comparison, News, Sentence, Tone
from game.runs.run import CORRECT_ONLY_HERE, StepSize
from game.runs.scene import ArrowKind, Improvement, LegendItem
from tests.boards import random_board
from tests.core.helpers import at_answer, session_on, squares
from tests.methods.test_costs import cost_of_legal, muddy_board
from tests.oracle import least_costs, recursive_dfs
from tests.runs.test_parents_run import arrows, block
from tests.runs.test_runs import run_of, whole

SWAMP = replace(
    Board.empty(3, 5, MAZE),
    source=(1, 0),
    destination=(1, 4),
    costs=np.array([[1, 1, 1, 1, 1], [1, 5, 5, 5, 1], [1, 1, 1, 1, 1]]),
)
# Dijkstra first reaches (1,1) from the mud on (0,1), and then more cheaply from (1,0).
IMPROVING = replace(Board.empty(3, 2, MAZE), costs=np.array([[1, 5], [1, 1], [9, 1]]))


def last_words(run):
    report = run.report(run.last_position)
    return " ".join(each.text for each in report.blocks if isinstance(each, Sentence))


@pytest.mark.parametrize("moves", MOVE_SETS.values(), ids=MOVE_SETS)
def test_dijkstras_layers_and_arrows_are_those_of_its_own_code(moves):
    for seed in range(25):
        board = muddy_board(seed, 7, 8, 15, moves)
        by_layer, by_square = (run_of("dijkstra", board, size) for size in list(StepSize)[:2])
        truth, tree = least_costs(board), by_square.tree(by_square.last_position)
        assert by_layer.last_position == truth.get(board.destination, max(truth.values()) + 1)
        assert squares(by_layer.path) == squares(by_square.path)
        assert by_layer.dequeued(by_layer.last_position) == by_square.dequeued(
            by_square.last_position
        )
        for cost in range(1, by_layer.last_position):
            layer = [square for square in truth if truth[square] == cost]
            assert sorted(squares(by_layer.scene(cost).frontier)) == sorted(layer)
            drawn = {end: start for start, end, _ in by_layer.scene(cost).arrows_in(whole(board))}
            assert drawn == {square: tree[square].parent for square in layer}
            assert drawn == {square: by_layer.path_to(cost, square)[-2] for square in layer}
        for square in truth:
            assert bool(by_layer.path_to(0, square)) == (square == board.source)


def test_an_improved_distance_changes_the_number_the_parent_and_the_cards_place():
    board = replace(Board.empty(3, 3, MAZE), costs=np.array([[1, 5, 1], [1, 1, 1], [1, 1, 1]]))
    run = run_of("dijkstra", board)
    assert [run.scene(n).numbers.values[1, 1] for n in (2, 3)] == [6, 2]
    assert [arrows(run, n, ArrowKind.TO_PARENT, ArrowKind.MOVE)[1, 1] for n in (2, 3)] == [
        (0, 1),
        (1, 0),
    ]
    assert [run.scene(n).improvements for n in (2, 3)] == [(), (Improvement((1, 1), 6, (0, 1)),)]
    assert block(run.report(3), News).text.endswith(
        "distance of (1,1) improves from 6 to 2, so it moves forward in the queue."
    )
    queue = block(run.report(3), Queue)
    (card,) = queue.improved
    assert (queue.contents_before.cards.index(card), queue.contents.cards.index(card)) == (2, 0)


def test_by_line_the_number_the_parent_and_the_card_each_change_on_their_own_line():
    run = run_of("dijkstra", IMPROVING, StepSize.LINE)
    first = next(n for n in range(run.last_position) if run.scene(n).improvements)
    states = []
    for position in range(first - 1, first + 3):
        cards = block(run.report(position), Queue).contents.cards
        (note,) = [card.note for card in cards if card.square == (1, 1)]
        number = run.scene(position).numbers.values[1, 1]
        states.append(
            (number, arrows(run, position, ArrowKind.TO_PARENT, ArrowKind.MOVE)[1, 1], note)
        )
    assert states == [
        (6, (0, 1), "distance 6"),
        (2, (0, 1), "distance 6"),
        (2, (1, 0), "distance 6"),
        (2, (1, 0), "distance 2"),
    ]


@pytest.mark.parametrize("moves", MOVE_SETS.values(), ids=MOVE_SETS)
def test_the_stack_of_dfs_is_the_current_path_and_each_backtrack_is_drawn(moves):
    backtracks = 0
    for seed in range(20):
        board = random_board(seed, 6, 7, 30, moves)
        run, (path, parents) = run_of("dfs", board), recursive_dfs(board)
        stacks = [squares(run.scene(n).current_path) for n in range(run.last_position)]
        for position, (before, stack) in enumerate(pairwise(stacks), 1):
            cards = block(run.report(position), Queue).contents.cards
            assert [card.square for card in cards] == stack[::-1]
            assert stack == run.path_to(position, stack[-1])
            is_backtrack = stack == before[:-1]
            assert is_backtrack or stack[:-1] == before
            drawn = arrows(run, position, ArrowKind.BACKTRACK)
            assert drawn == ({before[-1]: stack[-1]} if is_backtrack else {})
            backtracks += is_backtrack
        tree = run.tree(run.last_position)
        assert [(square, node.parent) for square, node in tree.items()] == list(parents.items())
        assert squares(run.scene(run.last_position).path) == (path or [])
        assert run.dequeued(run.last_position) == len(parents)
        assert run.report(run.last_position).tone is Tone.PLAIN
    assert backtracks > 0


@pytest.mark.parametrize("name", METHODS)
def test_on_mud_only_a_method_that_uses_costs_gives_the_answer(name):
    for seed in range(12):
        board = muddy_board(seed, 4, 5, 10, RIGHT if "dp" in name or "visited" in name else KING)
        if not board.has_mud:
            continue
        least = least_costs(board).get(board.destination, -1)
        for step_size in StepSize:
            run = run_of(name, board, step_size)
            for position in range(0, run.last_position, 3):
                run.scene(position).arrows_in(whole(board))
                assert run.report(position).tone is not Tone.ANSWER
            report, scene = run.report(run.last_position), run.scene(run.last_position)
            assert (report.tone is Tone.ANSWER) == (name in ("dijkstra", "a-star"))
            own = squares(scene.path) or squares(scene.mistaken_path)
            assert run.cost == (cost_of_legal(own, board) if own else -1)
            assert run.is_correct == (run.cost == least)
            assert "shortest" not in last_words(run) or least < 1
            if report.tone is not Tone.ANSWER:
                assert [row[2] for row in block(report, Comparison).rows] == [
                    "Cost",
                    str(run.cost),
                    str(least),
                ]


@pytest.mark.parametrize("step_size", StepSize)
def test_bfs_on_mud_ends_with_both_paths_and_both_costs(step_size):
    run = run_of("bfs", SWAMP, step_size)
    scene = run.scene(run.last_position)
    assert (len(scene.mistaken_path), len(scene.true_path)) == (5, 7)
    assert "Its path costs 16, but a cheapest path costs 6." in last_words(run)
    assert run.status(run.last_position).result == "4 moves, cost 16"


def test_the_answer_on_mud_follows_the_mud_and_counts_no_paths():
    session = session_on(SWAMP)
    session.choose_method(METHODS["dijkstra"])
    assert at_answer(session).report().headline == "Cost 6"
    assert "every move has the same cost" in session.answer.why_not_count_paths
    session.answer.turn(1)
    session.answer.shows_details = True
    assert len(at_answer(session).scene().path) == 7
    session.edit(replace(session.board, costs=np.full(SWAMP.shape, 2)))
    assert at_answer(session).report().headline == "Cost 8"


@pytest.mark.parametrize("name", [name for name in METHODS if METHODS[name].mistaken])
def test_a_correct_result_is_doubted_only_where_the_mistake_can_give_a_wrong_one(name):
    lucky = 0
    for seed in range(60):
        run = run_of(name, random_board(seed, 4, 6, 15, RIGHT))
        could_be_wrong = name not in ("late-marking", "no-visited") and run.answer.distance > 0
        assert (CORRECT_ONLY_HERE in last_words(run)) == (could_be_wrong and run.is_correct)
        lucky += CORRECT_ONLY_HERE in last_words(run)
    assert lucky > 0 or METHODS[name].only_wastes_work


@pytest.mark.parametrize("name", ["stack", "dfs"])
def test_a_stack_that_finds_no_path_is_not_called_a_queue(name):
    run = run_of(name, replace(Board.empty(3, 3), destination=(1, 1)))
    assert last_words(run) == (
        "The search visited 8 squares, and then its stack was empty. "
        "It never reached the destination."
    )


def test_with_one_way_moves_the_two_sides_are_not_said_to_be_unconnected():
    board = replace(Board.empty(3, 3, RIGHT), source=(1, 2), destination=(0, 0))
    assert board.source in RIGHT.targets(board.destination)
    session = at_answer(session_on(board))
    session.answer.shows_details = True
    assert "No legal move goes from the first group" in last_words(at_answer(session).run)


@pytest.mark.parametrize("step_size", StepSize)
def test_a_search_from_the_destination_draws_only_legal_one_way_moves(step_size):
    run = run_of("bidirectional", Board.empty(7, 9, RIGHT), step_size)
    drawn = {move for n in range(run.last_position) for move in arrows(run, n, *ArrowKind).items()}
    drawn |= {move for n in range(run.last_position) for move in pairwise(run.path_to(n, (5, 6)))}
    assert ((5, 6), (6, 8)) in drawn
    assert all(end in RIGHT.targets(start) for start, end in drawn)


@pytest.mark.parametrize("name", ["dijkstra", "a-star"])
def test_the_caption_of_an_improvement_says_what_the_card_does(name):
    claims = set()
    for seed in range(25):
        run = run_of(name, muddy_board(seed, 5, 5, 10, MAZE))
        for position in range(1, run.last_position):
            if len(run.scene(position).improvements) != 1:
                continue
            queue = block(run.report(position), Queue)
            news = block(run.report(position), News).text
            (card,) = queue.improved
            overtakes = (
                queue.contents.cards.index(card) < queue.contents_before.cards.index(card) - 1
            )
            assert ("moves forward" in news) == overtakes
            assert "nothing is enqueued" not in news
            claims.add(overtakes)
    assert claims == {True, False}


@pytest.mark.parametrize("size", [StepSize.SQUARE, StepSize.LINE])
def test_dijkstra_speaks_of_no_layer_and_no_visited_set(size):
    run = run_of("dijkstra", SWAMP, size)
    for position in range(run.last_position + 1):
        assert "Layer" not in run.report(position).headline
        assert "visited" not in [tag.text for tag in run.scene(position).tags.values()]


@pytest.mark.parametrize("name", ["dijkstra", "parents"])
def test_no_card_is_current_during_the_walk_back(name):
    run = run_of(name, IMPROVING)
    cards = [
        block(run.report(n), Queue).current for n in range(run.trace.steps, run.last_position + 1)
    ]
    assert cards[0].square == IMPROVING.destination
    assert set(cards[1:]) == {None}


def test_dfs_ends_with_its_stack_in_one_colour_and_is_not_shown_as_a_mistake():
    run = run_of("dfs", replace(Board.empty(3, 3, MAZE), destination=(1, 0)))
    scene, report = run.scene(run.last_position), run.report(run.last_position)
    assert not run.is_correct and not block(report, Comparison).mistaken
    assert scene.is_search_running and block(report, Queue).is_search_running
    assert (LegendItem.FRONTIER, "On the stack") in scene.legend


def test_dashed_arrows_are_in_the_legend():
    bfs, dfs = run_of("bfs", SWAMP), run_of("dfs", SWAMP)
    assert LegendItem.MISTAKEN_PATH in dict(bfs.scene(bfs.last_position).legend)
    assert LegendItem.BACKTRACK in dict(dfs.scene(1).legend)


@pytest.mark.parametrize("moves", MOVE_SETS.values(), ids=MOVE_SETS)
def test_one_move_lowers_the_estimate_by_at_most_1_as_the_lessons_say(moves):
    for square in np.ndindex(15, 15):
        estimates = [moves.estimate(target, (7, 7)) for target in moves.targets(square)]
        assert min(estimates) >= moves.estimate(square, (7, 7)) - 1
