import pytest
from hypothesis import given

from game.board import MAZE, Board, UserError
from game.cli.solve import trace_rows
from game.methods import METHODS, Grid
from game.search import finish, record
from tests.boards import boards
from tests.oracle import open_moves, truth_of

PARENTS = METHODS["parents"]


@given(boards())
def test_the_parents_and_the_walk_back_are_the_hand_traces(board):
    trace, truth = finish(record(board, PARENTS)), truth_of(board)
    assert PARENTS.function(Grid(board), board.source, board.destination) == (truth.path or [])
    assert trace.walk == (truth.path or [])[::-1]
    found = [(square, parent) for square, parent in truth.parents.items() if parent]
    for step in range(trace.steps + 1):
        entries = map(trace.entry, range(1, trace.enqueued(step)))
        pairs = [(entry.square, trace.entry(entry.parent).square) for entry in entries]
        assert pairs == found[: trace.enqueued(step) - 1]


@pytest.mark.parametrize("name", ["parents", "bfs", "in-place"])
@given(board=boards(8))
def test_the_running_count_is_of_the_legal_moves_from_each_square_taken(name, board):
    trace, grid, examined = finish(record(board, METHODS[name])), board.barriers.tolist(), 0
    assert trace.legal_moves_tried(0) == 0
    for step in range(1, trace.steps + 1):
        if (square := trace.current(step).square) != board.destination:
            examined += len(list(open_moves(grid, square, board.moves.name)))
        assert trace.legal_moves_tried(step) == examined <= board.edges


def test_the_walk_back_lights_the_lines_that_ran():
    trace = finish(record(Board.empty(1, 3, MAZE), PARENTS))

    def ran(lines):
        return [trace.listing.lines[number].strip() for number in lines]

    loop, append = "while path[-1] != source:", "path.append(parent[path[-1]])"
    assert ran(trace.log.lines(trace.steps))[-2:] == ["break", "if destination not in distance:"]
    assert [ran(trace.log.lines(trace.steps + step)) for step in (1, 2, 3)] == [
        ["path = [destination]", loop],
        [append, loop],
        [append, loop, "return path[::-1]"],
    ]


@pytest.mark.parametrize("name", ["bfs", "parents"])
def test_the_limit_of_a_listed_trace_counts_only_dequeues(name):
    assert len(trace_rows(Board.empty(40, 50, MAZE), METHODS[name])) == 2000
    with pytest.raises(UserError, match="2,000 steps"):
        trace_rows(Board.empty(1, 2001, MAZE), METHODS[name])
