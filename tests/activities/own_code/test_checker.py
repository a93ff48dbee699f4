"""A user's solution in a session: what runs, when, and what is said of it."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

from game import judge
from game.activities.compare.race import compare_with
from game.activities.lessons.catalogue import our_course
from game.activities.lessons.lesson import page_down, page_up
from game.activities.own_code.blocks import Finding
from game.activities.own_code.checker import RunningCode
from game.activities.own_code.files import POLL_SECONDS, SaveWatcher, version_of
from game.board import RIGHT, Board, edits
from game.core.lesson_views import view_of, view_on_show
from game.core.open_board import OpenBoard, lesson_board
from game.formats import Document, Lesson
from game.methods import BFS
from game.runs.report import Buttons, Tone
from game.runs.scene import LegendItem, Mark
from tests.activities.own_code.conftest import LACKS_A_MOVE, MINE
from tests.judge.helpers import JAVA, PYTHON, TABLE, changed, doing, needs_java, problem_of
from tests.judge.solutions import MATRIX, MAZE, STEPS
from tests.oracle import truth_of
from tests.picture.drawn import Drawn


@pytest.fixture
def runs(monkeypatch):
    """Each board that the code is run on, once the check is over."""
    boards, replay = [], judge.replay
    monkeypatch.setattr(judge, "replay", lambda p, board: boards.append(board) or replay(p, board))
    return boards


def test_code_is_not_run_on_a_board_with_mud(desk, runs):
    desk.check(PYTHON, keeps_board=True)
    costs = np.ones(MINE.shape, int)
    costs[1, 2] = 5
    desk.edit(replace(MINE, costs=costs))
    assert "can't be run on a board with mud" in desk.words
    assert "can't be run on a board with mud" in desk.session.activity.why_not_step
    assert runs == [MINE]


def test_from_a_wrong_file_through_a_typo_to_a_pass(desk):
    desk.check(LACKS_A_MOVE)
    failing = desk.session.board
    assert (desk.report.headline, desk.report.tone) == ("Your code returns -1", Tone.MISTAKE)
    assert "The correct answer is 1" in desk.words and "(-2,-1)" in desk.words
    assert desk.session.scene().true_path.tolist() == [[2, 1], [0, 0]]
    assert (LegendItem.TRUE_PATH, "Shortest path") in desk.session.scene().legend
    assert desk.session.own_board.board == MINE

    desk.save(changed(PYTHON, "return far", "return far +"))
    assert (desk.report.headline, desk.code_view.source.failed_line) == (
        "Your code doesn't compile",
        8,
    )

    desk.save(PYTHON)
    assert desk.report.headline == f"Passed {desk.checker.code.result.board_count:,} test cases"
    assert "does not prove" in desk.words and desk.session.board == failing


def test_every_square_shows_its_answer_and_the_wrong_ones_are_marked(desk, monkeypatch):
    desk.check(changed(PYTHON, "return far", "return far + (far == 2)"), keeps_board=True)
    scene, truth = desk.session.scene(), truth_of(MINE).distances
    twos = {square for square, far in truth.items() if far == 2}
    assert desk.session.board == MINE
    assert twos and scene.marks == dict.fromkeys(twos, Mark.WRONG)
    assert {tag.text for tag in scene.tags.values()} == {"correct: 2"}
    labels = Drawn(replace(scene, tags={})).labels()  # on the true path too
    assert labels == {at: str(far + (far == 2)) for at, far in truth.items() if far}
    assert (
        desk.session.activity.remark_on(min(twos))
        == "your code returns 3, and the correct answer is 2"
    )
    assert "Your code failed a test case" in desk.words and desk.report.tone is not Tone.GOOD

    monkeypatch.setattr("game.activities.own_code.run.MAX_SQUARES_ASKED", 8)
    desk.edit(Board.empty(3, 3))
    assert "too large" in desk.words and desk.session.scene().marks == {}


def test_beside_bfs_it_is_called_wrong(desk):
    desk.check(LACKS_A_MOVE)
    compare_with(desk.session, BFS)
    desk.settle()
    desk.session.playback.jump(99)
    assert desk.words.startswith("Only BFS is correct: My code returns -1.")
    assert "fewer" not in desk.words and not len(desk.session.scene().true_path)


def test_a_crash_lights_its_line(desk):
    desk.check(doing("x = 1\nreturn x // 0"))
    assert (desk.report.headline, desk.code_view.source.failed_line) == ("Your code crashed", 3)
    assert "ZeroDivisionError" in desk.words


def test_with_no_compiler_it_says_what_to_install(desk, monkeypatch):
    real = shutil.which
    monkeypatch.setattr(
        shutil, "which", lambda name, *a, **k: None if "java" in name else real(name, *a, **k)
    )
    desk.check(JAVA, "Mine.java")
    assert desk.report.headline == "Your code can't be run here" and "JDK" in desk.words
    assert desk.session.board == MINE


@needs_java
@pytest.mark.slow
def test_java_has_every_square_but_no_steps(desk):
    desk.check(changed(JAVA, "return at[2];", "return at[2] + 1;"), "Mine.java")
    assert desk.session.run.last_position == 0 and desk.report.tone is Tone.MISTAKE
    assert Mark.WRONG in desk.session.scene().marks.values()
    assert "solution.shortestPath(grid, source, destination);" in desk.session.run.outcome.call
    assert "copy_call" in desk.block(Buttons).actions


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
    assert desk.report.headline == "Your code returns 4"


def test_where_accepted_solutions_differ_it_is_not_called_wrong(desk):
    desk.check(doing("return -1"), keeps_board=True)
    desk.edit(replace(MINE, destination=MINE.source))
    assert (
        desk.report.tone is Tone.PLAIN and "does not count your answer as a mistake" in desk.words
    )


def test_the_chosen_solution_stays_chosen_when_it_moves(desk):
    desk.check(doing("return 7") + doing("return 8"), number=1)
    assert desk.report.headline == "Your code returns 8"
    in_a_menu = desk.checker.found
    desk.save("\n\n" + doing("return 7") + doing("return 9"))
    assert desk.report.headline == "Your code returns 9"
    desk.checker.start(in_a_menu, 1)
    for _ in range(3):
        desk.checker.tick(POLL_SECONDS)
    desk.settle()
    assert desk.report.headline == "Your code returns 9"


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
    watcher = SaveWatcher(path, version_of(path))

    def reports(looks):
        return sum(watcher.was_saved(POLL_SECONDS) for _ in range(looks))

    assert reports(20) == 0
    path.rename(tmp_path / "mine.py~")
    assert reports(3) == 0
    path.write_text("b")
    assert reports(20) == 1
    path.unlink()
    assert reports(20) == 1


def test_saving_a_helper_checks_again_even_if_it_was_missing(desk):
    helper = desk.path.with_name("answers.py")
    desk.check("import answers\n" + doing("return answers.ANSWER"))
    assert desk.report.headline == "Your code crashed"
    for answer in 7, 88:
        desk.save(f"ANSWER = {answer}", helper)
        assert desk.report.headline == f"Your code returns {answer}"


def test_code_that_cannot_be_followed_is_shown_only_by_line(desk):
    flat = changed(
        LACKS_A_MOVE,
        *("(source.x, source.y, 0)", "(source.x * 100 + source.y, 0)"),
        *(
            "row, col, far = queue.popleft()",
            "at, far = queue.popleft(); row, col = divmod(at, 100)",
        ),
        *("(r, c, far + 1)", "(r * 100 + c, far + 1)"),
    )
    desk.check(flat, keeps_board=True)
    assert "compare_code" not in desk.block(Buttons).actions
    for line in desk.each_line():
        scene = desk.session.scene()
        assert (desk.report.headline, scene.marks, len(scene.frontier)) == (f"Line {line}", {}, 0)
    assert "far = 3" in map(str, desk.code_view.variables)

    compare_with(desk.session, BFS)
    desk.settle()
    desk.settle()
    assert (
        len(desk.session.run.sides) == 1 and "each step shows one line" in desk.session.remarks[-1]
    )


def test_the_legend_has_only_what_is_on_the_board(desk):
    def legend():
        return [label for _, label in desk.session.scene().legend]

    desk.check(PYTHON, keeps_board=True)
    assert legend() == ["Source", "Destination", "Your answer", "Shortest path"]
    desk.session.playback.jump(3)
    assert legend() == ["Source", "Destination", "Your count", "Current square"]


def test_code_that_fails_only_when_called_again_is_not_called_right(desk):
    desk.check("seen = set()\n" + changed(PYTHON, "seen = {(source.x, source.y)}", "pass"))
    assert (desk.report.headline, desk.report.tone) == (
        "Your code failed a test case",
        Tone.MISTAKE,
    )
    assert "keeps data from one call to the next" in desk.words


def test_with_no_sure_step_no_line_is_blamed(desk, monkeypatch):
    monkeypatch.setattr(judge, "first_wrong", lambda replay, board: None)
    desk.check(LACKS_A_MOVE)
    assert (desk.code_view.source.lines_run, desk.code_view.source.failed_line) == ((), None)
    assert not any(isinstance(block, Finding) for block in desk.report.blocks)


@pytest.mark.slow
def test_an_endless_loop_is_called_so_and_where_it_was_stopped_is_no_fault(desk):
    desk.check(doing("while True:\n    pass"))
    source = desk.code_view.source
    assert (desk.report.headline, source.failed_line) == ("Your code never ends", None)
    assert source.lines_run == ()


def test_a_pass_that_skipped_boards_says_so(desk):
    desk.check(PYTHON)
    code = desk.checker.code
    code.result = replace(code.result, board_count=40, skipped_count=3)
    assert (desk.report.headline, desk.report.tone) == (
        "Passed 40 test cases (3 skipped)",
        Tone.PLAIN,
    )
    desk.session.playback.jump(0)
    assert "3 skipped" in desk.words


@pytest.mark.parametrize(
    ("name", "code", "right", "wrong"),
    [
        ("lintcode-630", TABLE, "best[0][0] = 0", "best[0][0] = 1"),
        ("steps-by-knight", STEPS, "return steps", "return steps + 1"),
        ("binary-matrix", MATRIX, "return grid[r][c]", "return grid[r][c] + 1"),
        ("binary-maze", MAZE, "return d\n", "return d + 1\n"),
    ],
    ids=["630", "steps", "matrix", "maze"],
)
@pytest.mark.slow
def test_each_problem_is_judged_in_its_own_terms(desk, name, code, right, wrong):
    problem = judge.load_problem(name)
    desk.check(code, problem=problem)
    assert desk.report.headline.startswith("Passed") and name in desk.block(Buttons).caption
    desk.save(changed(code, right, wrong))
    answer = truth_of(desk.session.board).distance + (name == "binary-matrix")
    assert desk.report.headline == f"Your code returns {answer + 1}"
    assert (
        f"The correct answer is {answer}" in desk.words
        and desk.session.board.moves == problem.moves
    )


def test_a_teachers_problem_may_have_its_own_number_for_no_path_or_ask_for_the_path(desk, tmp_path):
    call = 'call = "shortestPath(grid, source, destination)"\n'
    gives_up = doing("return -7")
    desk.check(gives_up, problem=problem_of(tmp_path, call + "unreachable = -7"), keeps_board=True)
    assert desk.report.headline == "Your code returns -7"
    assert set(Drawn(replace(desk.session.scene(), tags={})).labels().values()) == {"-7"}
    desk.check(doing("return []"), problem=problem_of(tmp_path, call + 'returns = "path"'))
    assert (
        desk.report.headline == "Your code finds no path" and "The shortest path has" in desk.words
    )
