"""The queue as it is drawn."""

import pytest

from game.board import Board
from game.methods import METHODS
from game.runs.report import Queue
from game.window.views import queue
from tests.window.driver import Driver, motion

FROM_THE_MIDDLE = Board(Board.empty(8, 8).barriers, (3, 3), (7, 7))


def drawn_cells(monkeypatch, name, position=None):
    """At that position, or where the queue is longest. Also the queues that the run reports."""
    driver, cells = Driver(FROM_THE_MIDDLE), []
    driver.session.choose_method(METHODS[name])
    driver.session.step_by_square(True)
    driver.settle()
    run = driver.session.run
    position = position or max(range(run.last), key=lambda step: run.trace.waiting(step).size)
    monkeypatch.setattr(queue, "_draw_cell", lambda canvas, cell, block: cells.append(cell))
    driver.session.playback.jump(position)
    driver.frame(motion((1, 1)))
    return cells, [block for block in run.report(position).blocks if isinstance(block, Queue)]


@pytest.mark.parametrize("name", ["bfs", "bidirectional", "a-star", "stack", "a-star-manhattan"])
def test_the_whole_queue_shows_in_reading_order_on_a_chessboard(monkeypatch, name):
    cells, queues = drawn_cells(monkeypatch, name)
    chips = sorted((c for c in cells if c.is_chip), key=lambda cell: (cell.rect.y, cell.rect.x))
    waiting = [text for block in queues for part in block.parts for text, _ in part.front]
    assert [chip.text for chip in chips] == waiting
    rects = [cell.rect for cell in cells]
    assert all(rect.collidelistall(rects) == [n] for n, rect in enumerate(rects))


def test_a_queue_that_is_too_long_says_how_many_more_wait(monkeypatch):
    cells, (block,) = drawn_cells(monkeypatch, "late-marking", 30)
    hidden = sum(part.size for part in block.parts) - sum(cell.is_chip for cell in cells)
    assert cells[-1].text == f"+{hidden}"
