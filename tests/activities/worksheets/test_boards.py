"""The boards of a worksheet, against the oracle."""

import re
from itertools import combinations

import pytest

from game.activities.worksheets.boards import variants_for
from game.activities.worksheets.request import WorksheetRequest, usual_distance, usual_range
from game.board import KING, KNIGHT, MAZE, MOVE_SETS, RIGHT, UserError
from game.formats import write_lintcode
from game.search.work import finish
from game.storage.files import digest_of
from tests.oracle import every_shortest_path, truth_of


def boards_for(count, shape, distance, seed=3, moves=KNIGHT):
    distances = distance if isinstance(distance, range) else range(distance, distance + 1)
    return [
        v.board
        for v in finish(variants_for(WorksheetRequest(count, shape, distances, seed, moves)))
    ]


@pytest.mark.parametrize(
    ("shape", "distance", "moves"),
    [
        ((4, 4), 3, KNIGHT),
        ((5, 5), 5, KNIGHT),
        ((8, 8), 1, KNIGHT),
        ((8, 8), 5, KNIGHT),
        ((8, 8), 14, KNIGHT),
        ((12, 12), 6, KNIGHT),
        ((3, 20), 10, KNIGHT),
        ((8, 8), 4, RIGHT),
        ((8, 20), 18, RIGHT),
        ((8, 8), 8, MAZE),
        ((8, 8), 20, MAZE),
        ((8, 8), 5, KING),
    ],
)
def test_boards_have_the_answer_and_like_work_and_nothing_to_copy(shape, distance, moves):
    boards = boards_for(30, shape, distance, moves=moves)
    truths = [truth_of(board) for board in boards]
    assert [(b.shape, b.moves) for b in boards] == [(shape, moves)] * 30
    assert {truth.distance for truth in truths} == {distance}
    assert len({frozenset(truth.distances.items()) for truth in truths}) == 30
    paths = [set(map(tuple, every_shortest_path(board))) for board in boards]
    assert not any(one & other for one, other in combinations(paths, 2))
    reached = [len(truth.distances) for truth in truths]
    assert max(reached) <= max(min(reached) * 1.2, min(reached) + 2)
    taken = [list(t.distances).index(t.path[-1]) for t in truths]
    assert max(taken) <= max(min(taken) * 1.3, min(taken) + 2)


@pytest.mark.parametrize("moves", MOVE_SETS.values(), ids=lambda moves: moves.name)
@pytest.mark.parametrize("shape", [(5, 5), (8, 8), (5, 14), (16, 20)])
def test_the_usual_distance_can_be_met_for_a_class(shape, moves):
    assert len(boards_for(30, shape, usual_distance(shape, moves), moves=moves)) == 30


@pytest.mark.parametrize(
    ("distance", "moves", "digest"),
    [
        (5, KNIGHT, "551cc479abc9e6aec8029a7b"),
        (14, KNIGHT, "cc85ce9847a749470c502d38"),
        (4, RIGHT, "928f5c1685993e307a35c477"),
    ],
)
def test_a_seed_gives_the_same_boards_for_good(distance, moves, digest):
    boards = boards_for(30, (8, 8), distance, moves=moves)
    assert digest_of(write_lintcode(board).encode() for board in boards) == digest


@pytest.mark.parametrize("distance", [5, range(4, 8)])
def test_a_larger_count_only_adds_boards_and_another_seed_changes_them(distance):
    five = boards_for(5, (8, 8), distance)
    assert boards_for(40, (8, 8), distance)[:5] == five
    assert not any(board in five for board in boards_for(5, (8, 8), distance, seed=4))


@pytest.mark.parametrize("moves", MOVE_SETS.values(), ids=lambda moves: moves.name)
def test_a_range_is_shared_out_evenly_and_in_no_fixed_order(moves):
    distances = usual_range((8, 8), moves)
    boards = boards_for(40, (8, 8), distances, moves=moves)
    answers = [truth_of(board).distance for board in boards]
    packs = {tuple(answers[start : start + 4]) for start in range(0, 40, 4)}
    assert len(packs) > 4 and all(sorted(pack) == list(distances) for pack in packs)
    assert len({frozenset(truth_of(board).distances.items()) for board in boards}) == 40


def test_the_count_that_a_refusal_offers_can_be_met(monkeypatch):
    monkeypatch.setattr("game.activities.worksheets.boards.MAX_SQUARES_GENERATED", 50_000)
    with pytest.raises(UserError, match=r"seed 3, and ask for at most \d+ boards") as refusal:
        boards_for(100, (3, 3), 3)
    most = int(re.search(r"but only (\d+)", str(refusal.value))[1])
    assert len(boards_for(most, (3, 3), 3)) == most
