import math
from collections import defaultdict, deque
from textwrap import indent

import pytest
from hypothesis import assume, given

from game.board import KNIGHT, RIGHT, Board, BoardError
from game.search.methods import METHODS, QueueMethod, TableMethod
from game.search.solution import run_method
from game.search.trace import Trace
from game.search.work import finish
from tests.boards import boards
from tests.oracle import STEPS, open_moves, truth_of

QUEUE_METHODS = [name for name, method in METHODS.items() if isinstance(method, QueueMethod)]
TABLE_METHODS = [name for name, method in METHODS.items() if isinstance(method, TableMethod)]
COLLIDING = Board(Board.empty(842, 14).barriers, (0, 13), (841, 0))


def run_listing(name, board):
    """The answer and the pushes of the code exactly as the window shows it."""
    grid, pushed = board.barriers.astype(int).tolist(), [board.source]

    class CountingDeque(deque):
        def append(self, entry):
            pushed.append(entry)
            super().append(entry)

    given_names = {
        "grid": grid,
        "rows": board.rows,
        "cols": board.cols,
        "source": board.source,
        "destination": board.destination,
        "deque": CountingDeque,
        "defaultdict": defaultdict,
        "inf": math.inf,
        "open_moves": lambda square: open_moves(grid, square, board.moves.name),
        "predecessors": lambda r, c: [(r - down, c - over) for down, over in STEPS["right"]],
    }
    exec("def listing():\n" + indent("\n".join(METHODS[name].listing.lines), " "), given_names)
    return given_names["listing"](), len(pushed)


@pytest.mark.parametrize(
    ("name", "board", "says", "pushes", "truth"),
    [
        ("bfs", Board.empty(8, 8), 6, 64, 6),
        ("in-place", Board.empty(8, 8), 6, 64, 6),
        ("late-marking", Board.empty(8, 8), 6, 691, 6),
        ("no-visited", Board.empty(8, 8), 6, 17_245, 6),
        ("stack", Board.empty(8, 8), 8, 64, 6),
        ("hashed-key", COLLIDING, -1, 11_787, 422),
        ("dp-by-rows", Board.empty(3, 4, RIGHT), -1, None, 3),
    ],
)
def test_known_results(name, board, says, pushes, truth):
    outcome = run_method(board, METHODS[name])
    assert (outcome.distance, outcome.pushes, outcome.truth.distance) == (says, pushes, truth)
    assert run_listing(name, board) == (says, pushes or 1)


@pytest.mark.parametrize("name", QUEUE_METHODS)
@given(board=boards(7))
def test_a_queue_listing_does_what_the_animation_shows(name, board):
    if name == "no-visited":  # it may never end where there is no path
        assume(0 <= truth_of(board).distance <= 5)
    trace, outcome = Trace(board, METHODS[name]), run_method(board, METHODS[name])
    finish(trace.record())
    assert run_listing(name, board) == (trace.answer, trace.pushes(trace.steps))
    assert run_listing(name, board) == (outcome.distance, outcome.pushes)
    assert trace.path() == outcome.path


@pytest.mark.parametrize("name", TABLE_METHODS)
@given(board=boards(10, RIGHT))
def test_a_table_listing_does_what_the_animation_shows(name, board):
    assert run_listing(name, board)[0] == run_method(board, METHODS[name]).distance


@pytest.mark.parametrize(("name", "moves"), [("bfs", None), ("in-place", None), ("dp", RIGHT)])
def test_every_correct_method_gives_the_hand_trace(name, moves):
    @given(boards(16, moves))
    def check(board):
        outcome = run_method(board, METHODS[name])
        assert (outcome.distance, outcome.path) == truth_of(board)[:2]

    check()


def test_every_variant_marks_its_changed_line():
    changed = {name for name, method in METHODS.items() if method.listing.tagged("!")}
    assert changed == set(METHODS) - {"bfs", "dp"}


def test_a_run_that_blows_up_stops_at_its_cap():
    with pytest.raises(BoardError, match=r"cap of 300,000 pushes.* true answer is 14"):
        run_method(Board.empty(20, 20), METHODS["no-visited"])


def test_a_dp_refuses_all_eight_moves():
    with pytest.raises(BoardError, match="--moves right"):
        run_method(Board.empty(4, 4, KNIGHT), METHODS["dp"])
