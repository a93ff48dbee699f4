"""The how-to in docs/architecture.md, followed to the letter."""

import json
import re
import sys
from collections import deque
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

from game import methods
from game.cli import main
from game.methods import METHODS, QueueMethod, Role
from game.runs.queues import Queue
from game.runs.report import Code, News, Tone
from game.runs.run import StepSize
from game.runs.scene import Mark
from game.search.solution import run_method
from tests.boards import random_board
from tests.core.helpers import session_on, settled, squares
from tests.oracle import open_moves, truth_of
from tests.runs.test_runs import run_of

MANUAL = Path(__file__).parents[2] / "docs" / "architecture.md"


@pytest.fixture
def method(tmp_path, monkeypatch):
    how_to = MANUAL.read_text(encoding="utf-8").split("## Add a method")[1].split("\n## ")[0]
    (source,) = re.findall(r"```python\n(.*?)```", how_to, re.DOTALL)
    (tmp_path / "weighted.py").write_text(source)
    monkeypatch.setattr(methods, "__path__", [*methods.__path__, str(tmp_path)])
    found = methods.find_methods()
    assert list(found) == list(METHODS | {"weighted": None})  # The reader may have added it.
    monkeypatch.setitem(METHODS, "weighted", found["weighted"])
    yield found["weighted"]
    del sys.modules["game.methods.weighted"]


def by_hand(board):
    """Each path that leaves the queue, with the squares that then wait, front first."""
    waiting, seen, estimate = [[board.source]], {board.source}, board.moves.estimate
    while waiting:
        path = waiting.pop(0)
        if path[-1] == board.destination:
            yield path, []
            return
        for target in open_moves(board.barriers.tolist(), path[-1], board.moves.name):
            if target not in seen:
                seen.add(target)
                waiting.append([*path, target])
        waiting.sort(key=lambda path: len(path) + 2 * estimate(path[-1], board.destination))
        yield path, [path[-1] for path in waiting]


def test_the_window_shows_what_the_new_method_does(method):
    longer = 0
    for seed in range(40):
        session = session_on(board := random_board(seed, 10, 10, 25))
        session.choose_method(method)
        run, steps = settled(session).run, list(by_hand(board))
        assert run.last_position == len(steps)
        for position, (path, waiting) in enumerate(steps[:-1], 1):
            scene, blocks = run.scene(position), {type(b): b for b in run.report(position).blocks}
            assert scene.marks == {path[-1]: Mark.CURRENT}
            assert set(squares(scene.frontier)) == set(waiting)
            chips = [card.name.strip("()") for card in blocks[Queue].contents.cards]
            assert chips == [f"{row},{col}" for row, col in waiting]
            assert blocks[Code].listing.lines_with(Role.CURRENT) == [blocks[Code].lines_run[0]]
        path, truth = steps[-1][0], truth_of(board).distance
        says, scene = len(path) - 1 if truth >= 0 else -1, run.scene(run.last_position)
        assert run.report(run.last_position).headline == f"Weighted returns {says}"
        assert run.report(run.last_position).tone is not Tone.ANSWER
        if truth >= 0:
            assert squares(scene.path if says == truth else scene.mistaken_path) == path
        longer += says > truth
    assert longer > 0


def test_the_new_method_has_its_own_captions(method):
    run = run_of(method.name, random_board(1, 6, 6, 0), StepSize.LINE)
    news = [run.report(position).blocks[0] for position in range(run.last_position)]
    assert News("Its distance is 1.") in news


def test_solve_takes_the_new_method(method, capsys):
    assert main(["solve", "--size", "8x8", "--method", method.name, "--trace", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["true_distance"], result["trace"][-1]["taken"]) == (6, [7, 7])


def visit_all(grid, source, destination):
    queue = deque([source])
    distance = {source: 0}
    while queue:  # Not empty. | Empty.
        square = queue.popleft()  # [current] Dequeued.
        for nxt in grid.open_moves(square):  # [neighbour] Next. | No more.
            if nxt not in distance:  # New. | Visited.
                distance[nxt] = distance[square] + 1
                queue.append(nxt)  # [enqueue] Enqueued.
    return distance.get(destination, -1)


VISIT_ALL = {"name": "all", "label": "All", "summary": "It never stops early."}


@pytest.mark.parametrize("seed", range(20))
def test_a_method_that_searches_on_past_the_destination_has_a_shortest_path(seed):
    board = random_board(seed, 8, 8, 20)
    board = replace(board, destination=(seed % 3, seed % 4) if seed % 5 else board.source)
    method = QueueMethod(function=visit_all, **VISIT_ALL)
    path = run_method(board, method).path or []
    assert len(path) - 1 == truth_of(board).distance
    if path:
        assert (path[0], path[-1]) == (board.source, board.destination)
        assert all(b in open_moves(board.barriers.tolist(), a, "knight") for a, b in pairwise(path))
        session = session_on(board)
        session.choose_method(method)
        run = settled(session).run
        assert squares(run.scene(run.last_position).path) == path


def test_costs_with_a_deque_are_refused_since_they_would_be_drawn_wrongly():
    with pytest.raises(ValueError, match="must use a PriorityQueue"):
        QueueMethod(function=visit_all, uses_costs=True, **VISIT_ALL)
