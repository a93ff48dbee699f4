"""A user's solution in a session: what runs, when, and what is said of it."""

import math
import os
import shutil
import tempfile
from dataclasses import replace

import pytest

from game import judge
from game.activities.compare.race import compare_with
from game.activities.lessons.catalogue import our_course, view_of, view_on_show
from game.activities.lessons.lesson import page_down, page_up
from game.activities.own_code.checker import (
    EVERY,
    Checker,
    RunningCode,
    SaveWatcher,
    SolutionFile,
    read_solutions,
)
from game.board import RIGHT, Board, edits
from game.core.open_board import OpenBoard, lesson_board
from game.core.report import Queue, Sentence, Source, Tone
from game.core.scene import Mark
from game.formats import Document, Lesson
from game.methods import BFS
from game.search.work import finish
from tests.core.helpers import session_on
from tests.judge.helpers import JAVA, PYTHON, TABLE, changed, doing, needs_java
from tests.oracle import truth_of
from tests.picture.drawn import Drawn

LACKS_A_MOVE = changed(PYTHON, ", (-2, -1)]", "]")
MINE = Board.empty(5, 6)


class Desk:
    def __init__(self, folder):
        self.path = folder / "mine.py"
        self.session = session_on(MINE)
        self.checker = Checker(self.session)

    def check(self, code, name="mine.py", number=0, **how):
        self.path = self.path.with_name(name)
        self.path.write_text(code, encoding="utf-8")
        self.checker.start(finish(read_solutions(SolutionFile(self.path, **how))), number)
        self.settle()

    def settle(self):
        while self.checker.tick(0) or self.session.task():
            self.session.work(math.inf)

    def save(self, code):
        """As many editors do: to another name, which then takes the file's place."""
        before, draft = self.checker.code, self.path.with_suffix(".new")
        draft.write_text(code, encoding="utf-8")
        draft.replace(self.path)
        for _ in range(5000):
            if self.checker.code is before:
                self.checker.tick(EVERY)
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


@pytest.fixture
def desk(tmp_path, monkeypatch):
    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    desk = Desk(tmp_path)
    yield desk
    desk.checker.close()
    assert os.listdir(tmp_path / "scratch") == []  # noqa: PTH208


@pytest.fixture
def runs(monkeypatch):
    """Each board that the code is run on, once the check is over."""
    boards, replay = [], judge.replay
    monkeypatch.setattr(judge, "replay", lambda p, board: boards.append(board) or replay(p, board))
    return boards


def test_from_a_wrong_file_through_a_typo_to_a_pass(desk):
    desk.check(LACKS_A_MOVE)
    failing = desk.session.board
    assert (desk.report.headline, desk.report.tone) == ("Your code says -1", Tone.MISTAKE)
    assert "The answer is 1" in desk.words and "(-2,-1)" in desk.words
    assert desk.session.scene().true_path.tolist() == [[2, 1], [0, 0]]
    assert desk.session.own_board.board == MINE

    desk.save(changed(PYTHON, "return far", "return far +"))
    assert (desk.report.headline, desk.block(Source).fault) == ("It doesn't compile", 8)

    desk.save(PYTHON)
    assert desk.report.headline == f"Passed {desk.checker.code.result.boards:,} boards"
    assert "not a proof" in desk.words and desk.session.board == failing


def test_every_square_shows_its_answer_and_the_wrong_ones_are_marked(desk):
    desk.check(changed(PYTHON, "return far", "return far + (far == 2)"), keeps_board=True)
    scene, truth = desk.session.scene(), truth_of(MINE).distances
    twos = {square for square, far in truth.items() if far == 2}
    assert desk.session.board == MINE
    assert twos and scene.marks == dict.fromkeys(twos, Mark.WRONG)
    labels = Drawn(scene).labels()  # on the true path too
    assert labels == {at: str(far + (far == 2)) for at, far in truth.items() if far}
    assert desk.session.activity.remark_on(min(twos)) == "says 3; the answer is 2"
    assert "It failed the check" in desk.words and desk.report.tone is not Tone.GOOD

    desk.edit(Board.empty(41, 41))
    assert "Too large" in desk.words and desk.session.scene().numbers is None


def test_python_is_replayed_a_line_at_a_time_with_its_queue(desk):
    desk.check(LACKS_A_MOVE, keeps_board=True)
    playback, lit, touched = desk.session.playback, [], []
    for position in range(10):
        playback.jump(position)
        lit += desk.block(Source).lit
        touched.append(bool(desk.session.scene().tinted[1, 2]))
    assert lit == [3, 4, 5, 6, 7, 9, 10, 11, 12, 13]
    assert lit[touched.index(True)] == 11  # which reads the grid
    desk.session.step_by_square(True)
    desk.settle()
    playback.jump(1)
    assert desk.block(Queue).parts[0].front == [("1,2", False), ("2,1", False)]
    assert desk.session.scene().marks == {(0, 0): Mark.CURRENT}


def test_beside_bfs_it_is_called_wrong(desk):
    desk.check(LACKS_A_MOVE)
    compare_with(desk.session, BFS)
    desk.settle()
    desk.session.playback.jump(99)
    assert "Only BFS is right: My code says -1." in desk.words


def test_a_crash_lights_its_line(desk):
    desk.check(doing("x = 1\nreturn x // 0"))
    assert (desk.report.headline, desk.block(Source).fault) == ("Your code crashed", 3)
    assert "ZeroDivisionError" in desk.words


def test_with_no_compiler_it_says_what_to_install(desk, monkeypatch):
    real = shutil.which
    monkeypatch.setattr(
        shutil, "which", lambda name, *a, **k: None if "java" in name else real(name, *a, **k)
    )
    desk.check(JAVA, "Mine.java")
    assert desk.report.headline == "Can't run it here" and "JDK" in desk.words
    assert desk.session.board == MINE


@needs_java
def test_java_has_every_square_but_no_steps(desk):
    desk.check(changed(JAVA, "return at[2];", "return at[2] + 1;"), "Mine.java")
    assert desk.session.run.last == 0 and desk.report.tone is Tone.MISTAKE
    assert Mark.WRONG in desk.session.scene().marks.values()


def test_a_drag_runs_the_code_once_at_its_end(desk, runs):
    desk.check(LACKS_A_MOVE, keeps_board=True)
    runs.clear()
    for col in (1, 2, 3):
        desk.session.draft(edits.painted(desk.session.board, [((1, col), (1, col))], True))
        desk.settle()
        assert desk.session.run.report_while_preparing(0) == desk.report
    desk.session.commit()
    desk.settle()
    assert runs == [desk.session.board] and desk.session.playback.at_end


def test_a_board_of_another_problem_is_not_held_against_it(desk):
    desk.check(changed(TABLE, "best[0][0] = 0", "best[0][0] = 1"), keeps_board=True)
    assert desk.report.headline == "Not run on this board" and "Right only" in desk.words
    desk.edit(replace(MINE, moves=RIGHT))
    assert desk.report.headline == "Your code says 4"


def test_where_accepted_solutions_differ_it_is_not_called_wrong(desk):
    desk.check(doing("return -1"), keeps_board=True)
    desk.edit(replace(MINE, destination=MINE.source))
    assert desk.report.tone is Tone.PLAIN and "no failure" in desk.words


def test_the_chosen_solution_stays_chosen_when_it_moves(desk):
    desk.check(doing("return 7") + doing("return 8"), number=1)
    assert desk.report.headline == "Your code says 8"
    in_a_menu = desk.checker.found
    desk.save("\n\n" + doing("return 7") + doing("return 9"))
    assert desk.report.headline == "Your code says 9"
    desk.checker.start(in_a_menu, 1)
    assert any(in_a_menu.watcher.was_saved(EVERY) for _ in range(3))


def test_opening_a_board_or_turning_back_to_a_lesson_runs_nothing(desk, runs):
    desk.session.open(lesson_board(1, our_course()))
    desk.check(doing("return 7"), keeps_board=True)
    assert view_on_show(desk.session) == ("", "", "")
    runs.clear()
    page_down(desk.session)
    desk.settle()
    assert (desk.session.opened.lesson_number, desk.checker.code) == (2, None)
    for _ in range(2):
        page_up(desk.session)
        desk.settle()
    assert (desk.session.opened.lesson_number, desk.session.find(RunningCode), runs) == (
        1,
        None,
        [],
    )

    desk.session.go_to_own_board()
    desk.check(doing("return 7"), keeps_board=True)
    runs.clear()
    desk.session.open(OpenBoard(Document(Board.empty(4, 4))))
    desk.settle()
    assert (desk.session.method, desk.checker.code, runs) == (BFS, None, [])


@pytest.mark.parametrize("name", ["mine.py", "My code", "own"])
def test_a_lesson_cannot_name_code(name):
    view, faults = view_of(Document(MINE, Lesson(method=name, compare=name)))
    assert view == ("", "", "") and faults


def test_a_save_is_reported_once_and_a_brief_absence_never(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text("a")
    watcher = SaveWatcher(path)

    def reports(looks):
        return sum(watcher.was_saved(EVERY) for _ in range(looks))

    assert reports(20) == 0
    path.rename(tmp_path / "mine.py~")
    assert reports(3) == 0
    path.write_text("b")
    assert reports(20) == 1
    path.unlink()
    assert reports(20) == 1
