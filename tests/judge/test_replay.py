"""Their code on one board: step by step, and for every square."""

from dataclasses import replace

import numpy as np
import pytest

from game import judge
from game.board import KNIGHT, RIGHT, Board
from game.judge import recording
from game.search.work import finish
from tests.judge.helpers import CORNERS, MOVES, PYTHON, TABLE, changed, doing, program_of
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


def replayed(folder, code, board=BOARD):
    with program_of(folder, code) as program:
        return finish(judge.replay(program, board))


def touched(step):
    return {square for square, _, _ in step.touches}


def written(step):
    return tuple(square for square, _, is_written in step.touches if is_written)


def test_a_step_has_its_lines_its_squares_and_the_queue(tmp_path):
    replay = replayed(tmp_path, f"# Mine\n\n{PYTHON}")
    setup, first = replay.steps[:2]
    assert (replay.has_queue, replay.is_cut) == (True, False)
    assert replay.reply.answer == truth_of(BOARD).distance
    assert (setup.taken, setup.lines) == (None, (5, 6, 7))
    assert "popleft" in replay.source.split("\n")[first.lines[0] - 1]
    assert written(first) == first.queue == ((1, 2), (2, 1))
    assert touched(first) == {(1, 2), (2, 1)}
    assert replay.steps[-1].lines == (8, 9, 10)


@pytest.mark.parametrize("kind", QUEUES)
def test_any_kind_of_queue(tmp_path, kind):
    start, push = QUEUES[kind]
    steps = replayed(tmp_path, doing(changed(SEARCH, "START", start, "PUSH", push))).steps[1:]
    assert [step.taken for step in steps] == ORDER
    assert [step.queue[0] for step in steps[:-1]] == ORDER[1:]
    assert all(step.waiting == len(step.queue) for step in steps)


def test_a_stack_is_listed_top_first(tmp_path):
    steps = replayed(tmp_path, changed(PYTHON, "popleft", "pop")).steps[1:]
    assert [step.queue[0] for step in steps[:-1]] == [step.taken for step in steps[1:]]


def test_a_table_has_a_step_for_each_cell(tmp_path):
    replay = replayed(tmp_path, TABLE, Board.empty(3, 4, RIGHT))
    assert not replay.has_queue
    assert [step.taken for step in replay.steps[1:]] == [(r, c) for c in range(4) for r in range(3)]
    step = next(step for step in replay.steps if step.taken == (1, 2))
    assert (0, 0) in touched(step) and written(step) == ((1, 2),) and step.queue is None


def test_it_goes_up_to_a_crash(tmp_path):
    replay = replayed(tmp_path, changed(PYTHON, "far + 1", "far + 1 // (far != 1)"))
    assert [step.taken for step in replay.steps] == [None, *ORDER[:2]]
    assert replay.steps[-1].lines[-1] == replay.reply.line == 14


def test_it_goes_some_way_into_a_hang(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "_SECONDS", 300)  # so that it is the steps that run out
    ring = replace(Board.empty(3, 3), destination=(1, 1))
    replay = replayed(tmp_path, changed(PYTHON, "(r, c) not in seen", "True"), ring)
    assert replay.is_cut and replay.reply.ran_away
    assert len(replay.steps) == recording.MAX_STEPS
    assert len(replay.steps[-1].queue) == recording.MAX_QUEUE < replay.steps[-1].waiting


def test_events_that_make_no_sense_are_dropped(tmp_path):
    forged = """['["r",99,0]', '["l",-1]', '["t","a"]', '["q",1,7]', '[' * 9999, '']"""
    body = f"for text in {forged}: _recorder_ and _recorder_.send('event', text)\nreturn 1"
    (step,) = replayed(tmp_path, doing(body)).steps
    assert (step.touches, step.queue, set(step.lines)) == ((), None, {2, 3})


def test_the_answer_for_every_square(tmp_path):
    with program_of(tmp_path, changed(PYTHON, "return far", "return min(far, 2)")) as program:
        said = finish(judge.answer_every_square(program, BOARD))
    truth = truth_of(BOARD).distances
    squares = [at for at in np.ndindex(BOARD.shape) if BOARD.is_open(at) and at != BOARD.source]
    assert {at: reply.answer for at, reply in said.items()} == {
        at: min(truth.get(at, -1), 2) for at in squares
    }


def test_code_that_takes_only_a_grid_is_not_run_between_other_squares(tmp_path):
    with program_of(tmp_path, TABLE) as program:
        assert not finish(program.run(replace(CORNERS, source=(1, 1), moves=KNIGHT))).was_run
        assert finish(judge.answer_every_square(program, CORNERS)) == {}
