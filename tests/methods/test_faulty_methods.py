"""What happens to a method that a newcomer has written in an unusual way, or with a bug."""

from dataclasses import replace

import pytest

from game.board import MAZE, Board
from game.cli import main
from game.methods import METHODS
from game.methods.listing import listing_of
from game.methods.priority_queue import PriorityQueue
from game.runs.report import Tone
from game.runs.run import StepSize
from tests.runs.test_runs import run_of


def counts_twice(grid, source, destination):
    queue = PriorityQueue([source])
    best = {source: 0}
    while queue:  # More. | No more.
        here = queue.pop()  # [current] {current} is dequeued.
        if here == destination:  # Found. | Not found.
            return 2 * best[here]
        for nxt in reversed(list(grid.open_moves(here))):  # [neighbour] Try {neighbour}. | Done.
            if nxt not in best:  # New. | Old.
                best[nxt] = best[here] + 1
                queue.put(nxt, best[nxt])  # [enqueue] {neighbour} is enqueued.
    return -1


def unknown_name(queue):
    return queue.pop()  # [current] {here} is dequeued.


def one_caption(queue):
    while queue:  # The search continues.
        queue.pop()  # [current] {current} is dequeued.


@pytest.fixture
def buggy(monkeypatch):
    method = replace(METHODS["a-star"], name="buggy", label="Buggy", function=counts_twice)
    monkeypatch.setitem(METHODS, "buggy", method)
    return run_of("buggy", Board.empty(2, 3, MAZE), StepSize.LINE)


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_every_methods_comments_can_be_read(method):
    assert listing_of(method.function).lines


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (unknown_name, r"unknown_name.*`return queue.pop\(\)` names \{here\}.* current, "),
        (one_caption, r"one_caption.*`while queue:` needs two captions"),
    ],
)
def test_a_faulty_comment_is_refused_with_its_method_and_its_line(function, message):
    with pytest.raises(ValueError, match=message):
        listing_of(function)


def test_a_fact_that_the_window_does_not_know_is_put_in_general_words(buggy):
    captions = [buggy.report(position).blocks[0].text for position in range(buggy.last_position)]
    assert "Try a neighbour." in captions


def test_a_wrong_result_is_shown_as_it_is_and_called_wrong(buggy, capsys):
    report = buggy.report(buggy.last_position)
    assert (report.headline, report.tone) == ("Buggy returns 6, which is wrong", Tone.MISTAKE)
    assert buggy.status(buggy.last_position).tone is Tone.MISTAKE
    assert main(["solve", "--size", "2x3", "--moves", "maze", "--method", "buggy"]) == 0
    assert "has a bug. It returns 6, but the correct answer is 3." in capsys.readouterr().err
