"""A session or a window with a solution in it. The check tries only its first few boards."""

import math
import tempfile

import pytest

from game.activities.own_code.actions import checker_of
from game.activities.own_code.blocks import CodeView
from game.activities.own_code.checker import Checker
from game.activities.own_code.files import POLL_SECONDS, SolutionFile, read_solutions
from game.board import Board
from game.judge import why_no_sandbox
from game.runs.report import Sentence
from tests.core.helpers import session_on
from tests.judge.helpers import PYTHON, changed, few_boards  # noqa: F401
from tests.window.driver import Driver

LACKS_A_MOVE = changed(PYTHON, ", (-2, -1)]", "]")
STACK = changed(PYTHON, "popleft()", "pop()")
MINE = Board.empty(5, 6)


class Desk:
    def __init__(self, folder):
        self.path = folder / "mine.py"
        self.session = session_on(MINE)
        self.checker = Checker(self.session)

    def check(self, code, name="mine.py", number=0, **how):
        self.path = self.path.with_name(name)
        self.path.write_text(code, encoding="utf-8")
        self.checker.trusted.add(self.path)
        self.checker.start(read_solutions(SolutionFile(self.path, **how)), number)
        self.settle()

    def settle(self):
        while self.checker.tick(0) or self.session.task():
            self.session.work(math.inf)

    def save(self, code, path=None):
        """As many editors do: to another name, which then takes the file's place."""
        before, draft = self.checker.code, self.path.with_suffix(".new")
        draft.write_text(code, encoding="utf-8")
        draft.replace(path or self.path)
        for _ in range(3):
            if self.checker.code is before:
                self.checker.tick(POLL_SECONDS)
        assert self.checker.code is not before
        self.settle()

    def edit(self, board):
        self.session.edit(board)
        self.settle()

    @property
    def report(self):
        return self.session.report()

    @property
    def words(self):
        return " ".join(b.text for b in self.report.blocks if isinstance(b, Sentence))

    def block(self, kind):
        return next(block for block in self.report.blocks if isinstance(block, kind))

    @property
    def code_view(self):
        return self.block(CodeView)

    def each_line(self):
        for position in range(self.session.run.last_position):
            self.session.playback.jump(position)
            yield self.code_view.source.lines_run[0]


@pytest.fixture
def desk(tmp_path, monkeypatch, few_boards):  # noqa: F811
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    desk = Desk(tmp_path)
    yield desk
    desk.checker.close()
    assert list(scratch.iterdir()) == []


@pytest.fixture
def opened(tmp_path, few_boards):  # noqa: F811
    """Where there is no sandbox, it agrees to run mine.py."""
    drivers, path = [], tmp_path / "mine.py"

    def opened(code=None, **how):
        if code:
            path.write_text(code, encoding="utf-8")
        drivers.append(driver := Driver(solution=code and path, **how))
        if code and why_no_sandbox():
            driver.answer("Run it")
        checker_of(driver.window).trusted.add(path)
        return driver

    yield opened
    for driver in drivers:
        driver.loop.finish()
