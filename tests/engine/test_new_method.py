"""The how-to in docs/architecture.md, followed: a method is one generator and one table entry."""

from collections import deque
from itertools import count

from hypothesis import given

from game.search.listings import Listing
from game.search.methods import QueueMethod
from game.search.solution import run_method
from game.search.steps import Entry, Step, first_entry
from game.state.on_show import report_of
from game.state.wording import answer_headline
from tests.boards import boards
from tests.oracle import truth_of
from tests.state.helpers import at_answer, session_on


def from_both_ends(board):
    ends = first_entry(board), Entry(1, board.destination, 0, parent=-1)
    if board.source == board.destination or not board.is_open(board.destination):
        yield Step(ends[0], answer=0 if board.source == board.destination else None)
        return
    moves, numbers = (board.moves, board.moves.reversed()), count(2)
    queues, far = [deque([end]) for end in ends], [{end.square: 0} for end in ends]
    side, pushed = 0, [ends[1]]
    while all(queues):
        for _ in range(len(queues[side])):
            taken = queues[side].popleft()
            for target in filter(board.is_open, moves[side].targets(taken.square)):
                if target in far[1 - side]:
                    yield Step(taken, (), tuple(pushed), taken.distance + 1 + far[1 - side][target])
                    return
                if target not in far[side]:
                    far[side][target] = taken.distance + 1
                    pushed.append(Entry(next(numbers), target, taken.distance + 1, taken.number))
                    queues[side].append(pushed[-1])
            yield Step(taken, (), tuple(pushed))
            pushed = []
        side = 1 - side


BIDIRECTIONAL = QueueMethod(
    name="bidirectional",
    label="From both ends",
    summary="Search from the knight and from the flag by turns, until the two meet.",
    listing=Listing.parse("t | grow(one_side)\nf | return meeting"),
    search=from_both_ends,
    has_layers=False,
)


@given(boards())
def test_bidirectional_bfs_needs_no_change_elsewhere(board):
    truth, session = truth_of(board), session_on(board)
    outcome = run_method(board, BIDIRECTIONAL)
    assert (outcome.distance, outcome.path) == truth[:2]
    session.choose_method(BIDIRECTIONAL)
    assert report_of(at_answer(session)).headline == answer_headline(truth.distance)
    for position in range(session.run.last):
        assert session.run.report(position).blocks
        assert session.run.scene(position).board is board
