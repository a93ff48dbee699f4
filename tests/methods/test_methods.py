import ast
import inspect
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import assume, given, settings

from game.board import KING, KNIGHT, MAZE, MOVE_SETS, RIGHT, Board, UserError
from game.methods import METHODS, Grid, QueueMethod, TableMethod
from game.search import MoveResult, finish, record, run_method
from tests.boards import boards, random_board
from tests.oracle import ESTIMATES, STEPS, open_moves, truth_of

QUEUE_METHODS = [name for name, method in METHODS.items() if isinstance(method, QueueMethod)]
TABLE_METHODS = [name for name, method in METHODS.items() if isinstance(method, TableMethod)]
COLLIDING = Board(Board.empty(842, 14).barriers, (0, 13), (841, 0))
WIDE_OPEN = Board(Board.empty(101, 101).barriers, (50, 30), (50, 70))
TRAP = Board(
    np.array([[c == "#" for c in row] for row in ["." * 9] * 2 + ["..#.##..."]]), (0, 1), (0, 8)
)


def called_plainly(name, board):
    result = METHODS[name].function(Grid(board), board.source, board.destination)
    return len(result) - 1 if isinstance(result, list) else result


def traced(name, board):
    return finish(record(board, METHODS[name]))


@pytest.mark.parametrize(
    ("name", "board", "says", "pushes", "truth"),
    [
        ("bfs", Board.empty(8, 8), 6, 64, 6),
        ("in-place", Board.empty(8, 8), 6, 64, 6),
        ("bidirectional", Board.empty(8, 8), 6, 44, 6),
        ("a-star", Board.empty(8, 8), 6, 57, 6),
        ("late-marking", Board.empty(8, 8), 6, 691, 6),
        ("no-visited", Board.empty(8, 8), 6, 17_245, 6),
        ("stack", Board.empty(8, 8), 8, 64, 6),
        ("bfs", WIDE_OPEN, 20, 5119, 20),
        ("bidirectional", WIDE_OPEN, 20, 2430, 20),
        ("a-star", WIDE_OPEN, 20, 141, 20),
        ("hashed-key", COLLIDING, -1, 11_787, 422),
        ("dp-by-rows", Board.empty(3, 4, RIGHT), -1, None, 3),
    ],
)
def test_known_results(name, board, says, pushes, truth):
    outcome = run_method(board, METHODS[name])
    assert (outcome.distance, outcome.enqueued, outcome.truth.distance) == (says, pushes, truth)
    assert called_plainly(name, board) == says


@pytest.mark.parametrize("name", ["bfs", "bidirectional", "a-star", "greedy", "a-star-manhattan"])
def test_only_the_exact_methods_get_past_the_trap(name):
    says = [run_method(b, METHODS[name]).distance for b in (Board.empty(8, 8), WIDE_OPEN, TRAP)]
    assert says == [6, 20, 5 if METHODS[name].exact else 7]


@pytest.mark.parametrize("name", METHODS)
def test_the_listing_is_the_source_and_fits_the_panel(name):
    method = METHODS[name]
    source = inspect.getsource(method.function)
    listing = "\n".join(method.listing.lines)
    assert ast.dump(ast.parse(listing)) == ast.dump(ast.Module(ast.parse(source).body[0].body, []))
    assert "#" not in listing  # a comment could give a lesson's question away
    assert max((len(line) + len(line.lstrip())) // 2 for line in method.listing.lines) <= 46


def test_each_variant_of_bfs_marks_the_lines_that_it_changes():
    mistakes = {name for name, method in METHODS.items() if method.mistaken}
    marked = {name for name, method in METHODS.items() if method.listing.changed}
    assert mistakes | {"in-place", "greedy", "dijkstra"} <= marked
    assert not marked & {"bfs", "parents", "dfs", "a-star", "bidirectional", "dp"}


@pytest.mark.parametrize("name", QUEUE_METHODS)
@settings(max_examples=50)
@given(board=boards(7))
def test_the_function_its_trace_and_solve_agree(name, board):
    if name == "no-visited":  # It may never end where there is no path.
        assume(0 <= truth_of(board).distance <= 4)
    trace, outcome = traced(name, board), run_method(board, METHODS[name])
    assert called_plainly(name, board) == trace.result == outcome.distance
    assert (trace.path(), trace.enqueued(trace.steps)) == (outcome.path, outcome.enqueued)


@pytest.mark.parametrize("name", TABLE_METHODS)
@given(board=boards(10, RIGHT))
def test_the_fast_table_agrees_with_the_function(name, board):
    assert called_plainly(name, board) == run_method(board, METHODS[name]).distance


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        pytest.param(name, moves, id=f"{name}-{moves.name}")
        for name, method in METHODS.items()
        for moves in MOVE_SETS.values()
        if method.for_moves(moves).exact and not method.why_not(Board.empty(1, 1, moves))
    ],
)
def test_an_exact_method_agrees_with_the_oracle(name, moves):
    answers = set()
    for seed in range(80):
        board = random_board(seed, 1 + seed % 13, 2 + seed % 11, seed % 4 * 15, moves)
        truth, outcome = truth_of(board), run_method(board, METHODS[name])
        assert called_plainly(name, board) == outcome.distance == truth.distance
        assert outcome.path == truth.path or not METHODS[name].same_as_bfs
        answers.add(truth.distance)
    assert {-1, 0, 1, 2, 3} <= answers


@pytest.mark.parametrize("moves", MOVE_SETS.values(), ids=MOVE_SETS)
def test_manhattan_is_called_a_mistake_only_where_it_can_be_wrong(moves):
    method = METHODS["a-star-manhattan"].for_moves(moves)
    seeds = (*range(200), 976)  # Right-only moves seldom fool it, but do on the last board.
    tried = (random_board(seed, 12, 12, 25, moves) for seed in seeds)
    wrong = any(called_plainly(method.name, b) != truth_of(b).distance for b in tried)
    assert method.mistaken == wrong == (moves != MAZE)
    assert (f"A {moves.piece} may need fewer moves" in method.summary) == wrong


@pytest.mark.parametrize("name", ["a-star", "greedy"])
def test_a_method_shows_the_estimate_that_it_uses(name):
    for moves, left in ((KNIGHT, 4), (MAZE, 11), (KING, 7)):
        shown = METHODS[name].estimate(moves, (0, 0), (4, 7))
        assert shown == traced(name, Board.empty(5, 8, moves)).priorities[0] == left


@pytest.mark.parametrize(
    "name", ["bidirectional", "a-star", "greedy", "a-star-manhattan", "stack", "dfs"]
)
@given(board=boards(16))
def test_a_method_finds_a_real_path_of_its_own(name, board):
    trace, truth, grid = traced(name, board), truth_of(board), board.barriers.tolist()
    if METHODS[name].for_moves(board.moves).exact or truth.distance == -1:
        assert trace.result == truth.distance
    if truth.distance == -1:
        assert trace.path() is None
        return
    path = trace.path()
    assert (path[0], path[-1], len(path) - 1) == (board.source, board.destination, trace.result)
    assert all(b in open_moves(grid, a, board.moves.name) for a, b in pairwise(path))
    queued = set(map(tuple, trace.squares(slice(None)).tolist()))
    assert set(path) <= queued or len(path) == 1


@pytest.mark.parametrize("name", sorted(set(QUEUE_METHODS) - {"no-visited"}))
@settings(max_examples=40)
@given(board=boards(6))
def test_the_front_of_the_queue_is_what_comes_out_next(name, board):
    trace = traced(name, board)
    for step in range(1, trace.steps + 1):
        taken = trace.current(step)
        assert trace.queue(trace.state_after(step - 1), taken.side)[0] == taken.number


def slow_a_star(board, estimate):
    """The definition, with a sorted list. Gives the whole queue after each dequeue."""
    grid, (row, col) = board.barriers.tolist(), board.destination

    def rank(entry):
        (r, c), far = entry
        left = estimate(abs(r - row), abs(c - col))
        return far + left, left

    waiting, done = {board.source: 0}, set()
    while waiting:
        square, far = min(waiting.items(), key=rank)
        del waiting[square]
        done.add(square)
        found = square == board.destination
        for target in () if found else open_moves(grid, square, board.moves.name):
            if target not in done and far + 1 < waiting.get(target, far + 2):
                waiting.pop(target, None)
                waiting[target] = far + 1
        yield [list(target) for target, _ in sorted(waiting.items(), key=rank)]
        if found:
            return


@pytest.mark.parametrize("moves", MOVE_SETS.values(), ids=MOVE_SETS)
@pytest.mark.parametrize("name", ["a-star", "a-star-manhattan"])
def test_a_stars_whole_queue_is_as_defined(name, moves):
    replaced, estimate = 0, ESTIMATES[moves.name if name == "a-star" else "maze"]
    for seed in range(40):
        board = random_board(seed, 14, 14, 25, moves)
        trace = traced(name, board)
        queues = [
            trace.squares(trace.queue(trace.state_after(n + 1))).tolist()
            for n in range(trace.steps)
        ]
        assert queues == list(slow_a_star(board, estimate))
        replaced += len(trace.improved)
    assert replaced > 0 or moves == RIGHT


def test_dp_by_rows_gives_its_whole_path_when_the_first_move_goes_up():
    board = Board(Board.empty(2, 3).barriers, (1, 0), (0, 2), RIGHT)
    assert run_method(board, METHODS["dp-by-rows"]).path == [(1, 0), (0, 2)]


def test_the_destinations_side_moves_backwards_and_stops_at_the_first_touch():
    trace = traced("bidirectional", Board.empty(5, 5, RIGHT))
    assert trace.current(2).square == (4, 4)
    assert [square for square, _ in trace.moves(2)] == [(4 - r, 4 - c) for r, c in STEPS["right"]]
    square, verdict = trace.moves(trace.steps)[-1]
    assert (square, verdict) == (trace.entry(trace.meeting).square, MoveResult.MEETS)


def test_recording_pauses_often():
    assert sum(1 for _ in record(Board.empty(60, 60), METHODS["bfs"])) > 50


def test_a_run_that_blows_up_stops_at_its_cap():
    with pytest.raises(UserError, match=r"300,000 squares.* moves is 14"):
        run_method(Board.empty(20, 20), METHODS["no-visited"])


def test_solve_takes_boards_that_are_too_large_for_the_window(monkeypatch):
    for module in ("recorder", "solution"):
        monkeypatch.setattr(f"game.search.{module}.MAX_ENQUEUES", 5000)
    board = Board.empty(600, 600)
    assert "262,144" in METHODS["in-place"].why_not(board)
    assert run_method(board, METHODS["in-place"]).enqueued == 360_000
    assert run_method(board, METHODS["greedy"]).distance >= 400
    with pytest.raises(UserError, match=r"5,000 squares.* moves is 400\. The method bfs"):
        run_method(board, METHODS["bidirectional"])


@pytest.mark.parametrize("name", TABLE_METHODS)
@pytest.mark.parametrize("moves", [KNIGHT, MAZE, KING], ids=lambda moves: moves.name)
def test_a_dp_refuses_all_but_right_only_moves(name, moves):
    with pytest.raises(UserError, match=f"goes to the right.* {moves.phrase}.*--moves right"):
        run_method(Board.empty(4, 4, moves), METHODS[name])
