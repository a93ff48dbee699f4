"""Random input while a wrong solution is on show, whose word must never pass for the answer."""

import sys
from itertools import islice
from unittest import mock

from game.activities.own_code.actions import checker_of
from game.activities.own_code.checker import RunningCode
from game.activities.own_code.files import SolutionFile, read_solutions
from game.judge.testing import stages
from game.storage.files import data_folder
from game.window.action import Action
from tests.judge.helpers import PYTHON, changed
from tests.window.driver import motion
from tests.window.monkey import Monkey, main


def first_few(rules):
    return islice(stages.small(rules), 60)


class OwnCodeMonkey(Monkey):
    def __init__(self, seed):
        super().__init__(seed)
        self.replays_seen = 0
        data_folder().mkdir(exist_ok=True)
        self._file = SolutionFile(data_folder() / "mine.py")
        checker_of(self.driver.window).trusted.add(self._file.path)
        self._file.path.write_text(changed(PYTHON, ", (-2, -1)]", "]"))

    def run(self, events):
        with mock.patch.object(stages, "STAGES", (first_few,)):
            super().run(events)
        checker_of(self.driver.window).close()

    def _burst(self):
        window, session = self.driver.window, self.driver.session
        if session.find(RunningCode):
            if self.dice.random() < 0.3 and session.board.barriers.size < 500:
                self.driver.settle()  # or the child would seldom get to answer
            self.replays_seen += session.playback.is_ready
        elif self.dice.random() < 0.2:
            found = read_solutions(self._file)
            window.show(None)
            Action("", lambda window: checker_of(window).start(found, 0)).perform(window)
            self.driver.loop.sync_with_session()
            return [motion(self._pixel())]
        return super()._burst()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]), kind=OwnCodeMonkey)
