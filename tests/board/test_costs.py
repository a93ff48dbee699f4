from dataclasses import replace

import numpy as np
import pytest

from game.board import Board, UserError

PLAIN = Board(np.array([[False, True, False], [False, False, False]]), (0, 0), (1, 2))


def with_costs(costs):
    return replace(PLAIN, costs=np.array(costs))


def test_costs_are_read_only_bytes_with_1_under_barriers():
    board = with_costs([[1, 7, 3], [9, 1, 1]])
    assert board.has_mud
    assert board.costs.tolist() == [[1, 1, 3], [9, 1, 1]]
    assert board.costs.dtype == np.uint8
    assert not board.costs.flags.writeable
    assert board.cost_of((1, 0)) == 9


def test_a_board_with_no_mud_has_no_costs():
    board = with_costs([[1, 7, 1], [1, 1, 1]])
    assert board.costs is None
    assert board.cost_of((0, 2)) == 1
    assert board == PLAIN


def test_boards_differ_by_their_mud():
    muddy = with_costs([[1, 1, 3], [1, 1, 1]])
    assert muddy != PLAIN
    assert muddy != with_costs([[1, 1, 4], [1, 1, 1]])
    assert muddy == with_costs([[1, 1, 3], [1, 1, 1]])


@pytest.mark.parametrize("cost", [0, 10, -1, 257, 2.5, float("nan")])
def test_a_bad_cost_names_its_square(cost):
    with pytest.raises(UserError, match=rf"square \(1,2\) is {cost}\."):
        with_costs([[1, 1, 1], [1, 1, cost]])


def test_costs_of_another_shape_are_refused():
    with pytest.raises(UserError, match=r"2x3\. Its size is 1x3"):
        with_costs([[1, 2, 1]])
