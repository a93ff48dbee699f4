"""What is said of wrong code neither praises it nor blames an innocent line."""

from types import SimpleNamespace

import pytest

from game.activities.compare.race import compare_with
from game.activities.own_code.panel import rows_of_source
from game.board import Board
from game.core.report import Source
from game.core.scene import LegendItem
from game.judge import Ending, Failure, Reply, Verdict
from game.judge.harness.harness import running_line
from game.methods import BFS
from tests.activities.own_code.test_checker import LACKS_A_MOVE, desk  # noqa: F401
from tests.activities.own_code.test_window import opened  # noqa: F401
from tests.judge.helpers import PYTHON, TABLE, changed, checked, doing
from tests.window.driver import key_events
from tests.window.test_export import no_dialog  # noqa: F401

# ruff: noqa: F811


def test_a_wrong_answer_names_the_true_path_and_blames_no_line(desk):
    desk.check(LACKS_A_MOVE)
    assert (LegendItem.TRUE_PATH, "True path") in desk.session.scene().legend
    assert (desk.block(Source).lit, desk.block(Source).fault) == ((), None)


def test_beside_bfs_wrong_code_gets_no_path_and_no_praise(desk):
    desk.check(LACKS_A_MOVE)
    compare_with(desk.session, BFS)
    desk.settle()
    desk.session.playback.jump(99)
    mine = desk.session.run.sides[0]
    assert not len(mine.scene(mine.last).true_path)
    assert desk.words.startswith("Only BFS is right") and "fewer" not in desk.words


def test_an_endless_loop_is_called_so_and_its_line_is_no_fault(desk):
    desk.check(changed(PYTHON, "queue.popleft()", "queue[0]"))
    assert desk.checker.code.result.verdict is Verdict.TOO_SLOW
    assert desk.report.headline == "Your code never ends"
    source = desk.block(Source)
    assert source.fault is None
    assert f"Line {source.lit[0]} is only where it was stopped." in desk.words
    assert "1 steps" not in desk.words


@pytest.mark.parametrize(("side", "is_endless"), [(3, True), (20, False)])
def test_only_a_tiny_board_shows_that_code_never_ends(side, is_endless):
    failure = Failure(Board.empty(side, side), 4, Reply(Ending.OUT_OF_TIME, message="Stopped."))
    assert ("never ends" in failure.message) == is_endless


def test_an_empty_path_is_asked_for_again(opened):
    driver = opened()
    driver.click("my_code")
    driver.answer("Choose a file to run…")
    driver.frame(*key_events("Enter"))
    assert driver.window.popup.problem == "Type a name or a path."


def test_the_chooser_gives_each_line_once(opened):
    driver = opened(doing("return 7") + doing("return 8"))
    entries = driver.window.popup.entries[1:]
    assert [(entry.label, entry.detail) for entry in entries] == [
        ("shortestPath", "python, line 1"),
        ("shortestPath", "python, line 3"),
    ]


WRAPS_ROUND = changed(
    TABLE,
    *("math.inf", "(2**31 - 1)"),
    *("best[r - down][c - over] + 1", "(best[r - down][c - over] + 1 + 2**31) % 2**32 - 2**31"),
)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (changed(PYTHON, "0 <= c", "0 < c"), "never enters col 0:"),
        (changed(PYTHON, "0 <= c", "0 < c", "0 <= r", "0 < r"), "never enters row 0 or col 0:"),
        (changed(PYTHON, "r < len(grid)", "r < len(grid) - 1"), "never enters the last row:"),
        (WRAPS_ROUND, "overflows"),
        (doing("return -1"), None),
        ("def shortestPath2(grid):\n    return -1\n", None),
    ],
    ids=["col 0", "both", "last row", "overflow", "611 gives up", "630 gives up"],
)
def test_edges_and_overflow_are_named_only_when_they_are_the_bug(tmp_path, code, words):
    hint = checked(tmp_path, code).hint
    assert hint is None if words is None else words in hint


def test_a_long_line_wraps_between_brackets():
    rows = rows_of_source("moves = [(1,2),(1,-2),(-1,2),(-1,-2)]", 26)
    assert [row.text.strip() for row in rows] == ["moves = [(1,2),(1,-2),", "(-1,2),(-1,-2)]"]


def test_an_instruction_with_no_line_counts_as_the_line_before():
    code = SimpleNamespace(co_lines=lambda: [(0, 4, 7), (4, 8, 9), (8, 10, None), (10, 14, 12)])
    frames = (SimpleNamespace(f_code=code, f_lasti=at) for at in (2, 8, 10))
    assert [running_line(frame) for frame in frames] == [7, 9, 12]
