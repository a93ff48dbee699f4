"""Their code on one board: step by step, and for every square."""

import collections
import heapq
import itertools
import math
import sys
from collections import namedtuple
from dataclasses import replace

import numpy as np
import pytest

from game import judge
from game.board import KNIGHT, RIGHT, Board
from game.search.work import finish
from tests.judge.helpers import CORNERS, MOVES, PYTHON, TABLE, changed, doing, program_of
from tests.judge.searches import SEARCHES
from tests.oracle import truth_of

BOARD = Board(np.eye(4, 6, 2, dtype=bool), (0, 0), (3, 4))
ORDER = list(truth_of(BOARD).distances)  # in which BFS takes them
ORDER = ORDER[: ORDER.index(BOARD.destination) + 1]

SEARCH = f"""
cols, seen = len(grid[0]), {{source}}
START
    if (row, col) == destination: return far
    for down, over in {MOVES}:
        r, c = row + down, col + over
        if 0 <= r < len(grid) and 0 <= c < cols and not grid[r][c] and (r, c) not in seen:
            seen.add((r, c))
            PUSH
return -1
"""
QUEUES = {
    "distance first": (
        "q = [(0, *source)]\nwhile q:\n    far, row, col = q.pop(0)",
        "q.append((far + 1, r, c))",
    ),
    "heap": (
        "q = [(0, 0, source)]\nwhile q:\n    far, _, (row, col) = heapq.heappop(q)",
        "heapq.heappush(q, (far + 1, len(seen), (r, c)))",
    ),
    "packed": (
        "q = deque([(source[0] * cols + source[1], 0)])\nwhile q:\n"
        "    at, far = q.popleft(); row, col = divmod(at, cols)",
        "q.append((r * cols + c, far + 1))",
    ),
    "Queue of Points": (
        "q = queue.Queue(); q.put((Point(*source), 0))\nwhile not q.empty():\n"
        "    at, far = q.get(); row, col = vars(at).values()",
        "q.put((Point(r, c), far + 1))",
    ),
    "growing list": ("q = [(*source, 0)]\nfor row, col, far in q:", "q.append((r, c, far + 1))"),
    "head index": (
        "q, head = [(*source, 0)], 0\nwhile head < len(q):\n    row, col, far = q[head]; head += 1",
        "q.append((r, c, far + 1))",
    ),
}


def replayed(folder, code, board=BOARD, **limits):
    with program_of(folder, code) as program:
        return finish(judge.replay(program, board, **limits))


def by_step(replay):
    """Return the traced lines of each step, after those of the setting up."""
    starts = [*(step.start for step in replay.steps), None]
    return [replay.trace[start:end] for start, end in itertools.pairwise(starts)]


def lines_of(trace):
    return [traced.line for traced in trace]


def written(trace):
    return [write.square for traced in trace for write in traced.writes]


def waiting(trace):
    return [entry.square for queue in trace[-1].queues for entry in queue.entries]


def test_a_step_has_its_lines_its_squares_and_the_queue(tmp_path):
    replay = replayed(tmp_path, f"# Mine\n\n{PYTHON}")
    setup, first, *_, last = by_step(replay)
    assert (replay.has_queue, replay.is_truncated) == (True, False)
    assert replay.reply.moves == truth_of(BOARD).distance
    assert (replay.steps[0].square, lines_of(setup), lines_of(last)) == (
        None,
        [5, 6, 7],
        [8, 9, 10],
    )
    assert "popleft" in replay.code.split("\n")[first[0].line - 1]
    assert written(first) == waiting(first) == [(1, 2), (2, 1)]
    assert {square for traced in first for square in traced.reads} == {(1, 2), (2, 1)}


@pytest.mark.parametrize("kind", QUEUES)
def test_any_kind_of_queue(tmp_path, kind):
    start, push = QUEUES[kind]
    replay = replayed(tmp_path, doing(changed(SEARCH, "START", start, "PUSH", push)))
    assert [step.square for step in replay.steps[1:]] == ORDER
    assert [waiting(step)[0] for step in by_step(replay)[1:-1]] == ORDER[1:]
    assert all(queue.size == len(queue.entries) for each in replay.trace for queue in each.queues)


def test_a_stack_is_listed_top_first(tmp_path):
    replay = replayed(tmp_path, changed(PYTHON, "popleft", "pop"))
    assert replay.container_kind == "stack"
    assert [waiting(each)[0] for each in by_step(replay)[1:-1]] == [
        e.square for e in replay.steps[2:]
    ]


@pytest.mark.parametrize(
    ("style", "order"),
    [("backwards with paths", "queue"), ("A*", "heap"), ("memo", "recursion"), ("table", None)],
)
def test_it_says_in_which_order_the_code_takes_squares(tmp_path, style, order):
    assert replayed(tmp_path, SEARCHES[style], Board.empty(3, 4)).container_kind == order


def traced_plainly(code, board):
    """Return the lines that run when nothing is added to the code."""
    Point, lines = namedtuple("Point", "x y"), []
    names = {"deque": collections.deque, "Point": Point}
    names |= {each.__name__: each for each in (collections, heapq, itertools, math)}
    exec(compile(code, "plain", "exec"), names)

    def trace(frame, event, _):
        if frame.f_code.co_filename != "plain" or frame.f_code.co_name.startswith("<"):
            return None
        if event == "return":
            frame = frame.f_back
        elif event == "line" and lines[-1:] == [frame.f_lineno]:
            return trace  # the next item of a comprehension, since Python 3.12
        if event != "call" and frame.f_code.co_filename == "plain":
            lines.append(frame.f_lineno)
        return trace

    ends = [Point(*board.source), Point(*board.destination)] * ("shortestPath" in names)
    function, usual = names.get("shortestPath") or names["shortestPath2"], sys.gettrace()
    sys.settrace(trace)
    try:
        function(board.barriers.tolist(), *ends)
    finally:
        sys.settrace(usual)
    return lines


@pytest.mark.parametrize(
    "style", ["table", "layers", "dict and helper", "packed", "relaxing recursion"]
)
def test_the_lines_are_those_that_a_plain_tracer_sees(tmp_path, style):
    board = replace(BOARD, destination=(3, 5))
    replay = replayed(tmp_path, SEARCHES[style], board)
    assert lines_of(replay.trace) == traced_plainly(SEARCHES[style], board)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("[[0 for _ in range(2)] for _ in range(2)]", "[[0, 0], [0, 0]]"),
        ("{n % 2 for n in range(50)}", "{0, 1}"),
        ("{n % 2: (last := n) for n in range(50)}", "{0: 48, 1: 49}"),
    ],
)
def test_a_comprehension_is_one_step_on_any_python(tmp_path, value, text):
    replay = replayed(tmp_path, doing(f"dict = list = 0\nmade = {value}\nreturn 1"))
    assert lines_of(replay.trace) == [2, 3, 4]
    assert replay.trace[1].variables["made"] == text
    assert "n" not in replay.trace[1].variables


@pytest.mark.parametrize("name", ["describing", "tracer", "harness"])
def test_a_helper_may_have_the_name_of_one_of_our_files(tmp_path, name):
    (tmp_path / f"{name}.py").write_text("ANSWER = 7")
    replay = replayed(tmp_path, f"from {name} import ANSWER\n" + doing("return ANSWER"))
    assert (replay.reply.moves, replay.returned_text) == (7, "7")


def test_a_queue_of_squares_off_the_board_is_not_empty(tmp_path):
    replay = replayed(tmp_path, SEARCHES["checks on dequeue"], Board.empty(1, 2))
    (queue,) = replay.trace[replay.steps[2].start - 1].queues
    assert (queue.name, queue.size) == ("queue", 8)
    assert [entry.text for entry in queue.entries[:2]] == ["(1, 2, 1)", "(1, -2, 1)"]
    assert queue.entries[1].square == (1, -2)


def test_each_line_has_its_variables_and_what_it_printed(tmp_path):
    code = changed(
        PYTHON, "if (row, col) ==", "print('at', row, col)\n            if (row, col) =="
    )
    replay = replayed(tmp_path, code)
    at = replay.steps[2].start
    taking, printing = replay.trace[at : at + 2]
    assert set(taking.changed_variables) == {"queue", "row", "col", "far"}
    assert (taking.variables["queue"], taking.variables["far"]) == ("[(2, 1, 1)]", "1")
    assert taking.variables["source"] == "Point(0, 0)"
    assert (printing.changed_variables, printing.printed) == ((), "at 1 2\n")
    assert "".join(each.printed for each in replay.trace[: at + 2]) == "at 0 0\nat 1 2\n"


@pytest.mark.parametrize("style", ["dict and helper", "packed"])
def test_its_own_distances_are_given_by_square(tmp_path, style):
    replay = replayed(tmp_path, SEARCHES[style])

    def known(index):
        writes = (write for traced in replay.trace[: index + 1] for write in traced.writes)
        return {
            e.square: int(e.text) for e in writes if e.table == replay.table_name and e.text != "-1"
        }

    assert known(replay.steps[1].start) == {BOARD.source: 0}
    assert known(len(replay.trace)) == truth_of(BOARD).distances


def test_large_and_odd_values_are_short_text(tmp_path):
    body = "a, b, c, d = list(range(10**5)), 9**9999, '\\x1b' * 999, []\nd.append(d)\nreturn 1"
    texts = replayed(tmp_path, doing(body)).trace[-1].variables
    assert texts["a"].startswith("[0, 1, 2") and set("abcd") <= set(texts)
    assert all(len(text) < 100 and text.isprintable() for text in texts.values())


def test_a_table_has_a_step_for_each_cell(tmp_path):
    replay = replayed(tmp_path, TABLE, Board.empty(3, 4, RIGHT))
    assert not replay.has_queue
    assert [step.square for step in replay.steps[1:]] == [
        (r, c) for c in range(4) for r in range(3)
    ]
    step = by_step(replay)[[step.square for step in replay.steps].index((1, 2))]
    assert any((0, 0) in traced.reads for traced in step)
    assert (written(step), waiting(step)) == ([(1, 2)], [])


def test_it_goes_up_to_a_crash(tmp_path):
    replay = replayed(tmp_path, changed(PYTHON, "far + 1", "far + 1 // (far != 1)"))
    assert [step.square for step in replay.steps] == [None, *ORDER[:2]]
    assert replay.trace[-1].line == replay.reply.line == 14


@pytest.mark.slow
def test_it_goes_some_way_into_a_hang(tmp_path):
    ring = replace(Board.empty(3, 3), destination=(1, 1))
    replay = replayed(tmp_path, changed(PYTHON, "(r, c) not in seen", "True"), ring, max_lines=2000)
    assert replay.is_truncated and replay.reply.exceeded_a_limit and len(replay.trace) == 2000
    assert len(waiting(replay.trace)) < replay.trace[-1].queues[0].size


def test_events_that_make_no_sense_are_dropped(tmp_path):
    forged = (
        """['["CellRead",99]', '["LineStarted",-1,1]', '["LineStarted",1]', '["Dequeued","a"]', """
        """'["FirstEntriesChanged",1,7]', '["line",1,1]', '[' * 9999, '']"""
    )
    body = f"for text in {forged}: _tracer_ and _tracer_.send('event', text)\nreturn 1"
    (step,) = by_step(replayed(tmp_path, doing(body)))
    assert (written(step), waiting(step), set(lines_of(step))) == ([], [], {2, 3})


def test_the_answer_for_every_square(tmp_path):
    with program_of(tmp_path, changed(PYTHON, "return far", "return min(far, 2)")) as program:
        said = finish(judge.answer_every_square(program, BOARD))
    truth = truth_of(BOARD).distances
    squares = [at for at in np.ndindex(BOARD.shape) if BOARD.is_open(at) and at != BOARD.source]
    assert {at: reply.moves for at, reply in said.items()} == {
        at: min(truth.get(at, -1), 2) for at in squares
    }


def test_code_that_takes_only_a_grid_is_not_run_between_other_squares(tmp_path):
    with program_of(tmp_path, TABLE) as program:
        assert not finish(program.run(replace(CORNERS, source=(1, 1), moves=KNIGHT))).was_run
        assert finish(judge.answer_every_square(program, CORNERS)) == {}


UNREADABLE_QUEUES = {
    "a flat index with the wrong stride": (
        "q = deque([(source[0] * 7 + source[1], 0)])\nwhile q:\n"
        "    at, far = q.popleft(); row, col = divmod(at, 7)",
        "q.append((r * 7 + c, far + 1))",
    ),
    "a queue for rows and one for cols": (
        "table = [[0] * cols for _ in grid]\n"
        "for i in range(len(grid)):\n    for j in range(cols):\n        table[i][j] = None\n"
        "rs, cs, fs = [source[0]], [source[1]], [0]\nwhile rs:\n"
        "    row = rs.pop(0)\n    col = cs.pop(0)\n    far = fs.pop(0)",
        "rs.append(r); cs.append(c); fs.append(far + 1)",
    ),
}


@pytest.mark.parametrize("kind", UNREADABLE_QUEUES)
def test_code_that_cannot_be_followed_has_its_lines_but_takes_no_square(tmp_path, kind):
    start, push = UNREADABLE_QUEUES[kind]
    replay = replayed(tmp_path, doing(changed(SEARCH, "START", start, "PUSH", push)))
    assert replay.trace[-1].variables["far"] == str(truth_of(BOARD).distance)
    assert not replay.knows_current_square and replay.steps == ((None, 0),)
    assert not any(each.queues or each.dequeued or each.loop_square for each in replay.trace)


TWO_QUEUES = {
    "a queue of paths beside it": (
        "q, paths = deque([source]), deque([[source]])\nwhile q:\n"
        "    row, col = q.popleft()\n    path = paths.popleft(); far = len(path) - 1",
        "q.append((r, c)); paths.append(path + [(r, c)])",
    ),
    "two stacks": (
        "new, old = [(*source, 0)], []\nwhile new or old:\n"
        "    if not old:\n        while new: old.append(new.pop())\n    row, col, far = old.pop()",
        "new.append((r, c, far + 1))",
    ),
}


@pytest.mark.parametrize("kind", TWO_QUEUES)
def test_a_square_that_goes_through_two_queues_is_taken_once(tmp_path, kind):
    start, push = TWO_QUEUES[kind]
    replay = replayed(tmp_path, doing(changed(SEARCH, "START", start, "PUSH", push)))
    assert [step.square for step in replay.steps[1:]] == ORDER


def test_a_loop_that_only_looks_for_the_goal_takes_nothing(tmp_path):
    looking = "for at in layer:\n            pass\n        following = []"
    replay = replayed(tmp_path, changed(SEARCHES["layers"], "following = []", looking))
    taken = [step.square for step in replay.steps[1:]]
    assert len(taken) > 3 and taken == ORDER[: len(taken)]


def test_a_first_take_above_the_loop_does_not_hide_the_rest(tmp_path):
    start = "q = deque([(*source, 0)])\nrow, col, far = q.popleft()\nwhile True:"
    code = changed(SEARCH, "START", start, "PUSH", "q.append((r, c, far + 1))")
    code = changed(code, "\nreturn -1", "\n    row, col, far = q.popleft()")
    assert [step.square for step in replayed(tmp_path, doing(code)).steps[1:]] == ORDER


def test_a_layer_that_is_gathered_apart_is_listed_with_the_queue(tmp_path):
    replay = replayed(tmp_path, SEARCHES["layers from the end"])
    first = by_step(replay)[1]
    gathered = [entry.square for traced in first for entry in traced.gathered]
    assert gathered == [(1, 2), (2, 1)]
    assert {queue.name for traced in first for queue in traced.queues} == {"layer", "following"}


def test_each_table_is_read_as_it_spells_a_square(tmp_path):
    """The grid goes by row and col, and the parents by col and row."""
    first = by_step(replayed(tmp_path, SEARCHES["col first, with parents"]))[1]
    assert [square for each in first for square in each.reads] == [(1, 2), (1, 2), (2, 1), (2, 1)]


def test_what_a_function_is_given_is_not_a_change(tmp_path):
    replay = replayed(tmp_path, SEARCHES["dict and helper"])
    assert set(replay.trace[0].changed_variables) == {"n", "m"}
    assert {each.changed_variables for each in replay.trace if each.depth == 2} == {()}
