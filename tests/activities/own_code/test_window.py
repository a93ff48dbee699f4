"""A user's solution in the window: the menu, what is drawn, exports, and what is left behind."""

import subprocess
import tempfile

import pytest
from PIL import Image

from game import activities
from game.activities.own_code.actions import checker_of
from game.activities.own_code.blocks import CodeView
from game.activities.own_code.checker import RunningCode
from game.activities.own_code.panel import SMALLEST
from game.board import Board
from game.cli import main
from game.judge.running import confine
from game.methods import BFS
from game.storage.files import documents_folder
from game.window.drawing.canvas import Canvas
from tests.activities.own_code.conftest import LACKS_A_MOVE, STACK
from tests.judge.helpers import JAVA, PYTHON, changed, doing, needs_java
from tests.judge.searches import SEARCHES
from tests.judge.solutions import MAZE
from tests.picture.test_figures import words_in
from tests.window.driver import colour_so_far, key_events, motion, wheel
from tests.window.test_export import exported, no_dialog  # noqa: F401
from tests.window.typist import typed

pytestmark = pytest.mark.slow  # Each test checks a solution in a child process.

ENDLESS = doing("while True:\n    pass")


def written(driver, monkeypatch, is_wanted=lambda text, colour: True):
    """For each text in the panel: its place, the size of its font, and the colour behind it."""
    seen, write, panel = {}, Canvas.text, driver.window.layout.panel

    def recording(canvas, text, at, font, colour, *rest):
        if panel.collidepoint(at) and is_wanted(text, colour):
            ground = colour_so_far(canvas.surface, (int(at[0]) + 2, int(at[1])))
            seen[text] = at, font.size, tuple(ground)[:3]
        return write(canvas, text, at, font, colour, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(Canvas, "text", recording)
        driver.redraw()
    return seen


def source_on_screen(driver, monkeypatch):
    """For each line whose number is drawn: the colour behind it, and the size of its font."""
    quiet = driver.window.theme.quiet
    seen = written(driver, monkeypatch, lambda text, colour: text.isdigit() and colour == quiet)
    return {int(text): (ground, size) for text, (_, size, ground) in seen.items()}


def start_from_the_menu(driver, path):
    driver.choose("practice_menu", "Check my code")
    assert "runs the file now" in driver.window.popup.text
    driver.answer("Choose a file…")
    driver.frame(*typed(str(path)))
    driver.frame(*key_events("Enter"))


def test_the_menu_asks_which_solution_and_my_board_comes_back(opened, tmp_path):
    (tmp_path / "mine.py").write_text(doing("return 7") + doing("return 8"))
    driver = opened(board=Board.empty(6, 7))
    start_from_the_menu(driver, tmp_path / "mine.py")
    driver.settle()
    assert checker_of(driver.window).code is None
    entries = [(entry.label, entry.detail) for entry in driver.window.popup.entries[1:]]
    assert entries == [("shortestPath", "python, line 1"), ("shortestPath", "python, line 3")]
    driver.click("entry 2")
    assert driver.headline == "Your code returns 8" and driver.board.shape != (6, 7)
    driver.click("code_on_own_board")
    assert (driver.headline, driver.board.shape) == ("Your code returns 8", (6, 7))
    driver.click("failing_board", "stop_code")
    assert (driver.session.method, driver.board.shape) == (BFS, (6, 7))


def test_a_restart_has_my_own_board_and_no_code(opened):
    first = opened(board=Board.empty(6, 7))
    first.loop.finish()
    second = opened(LACKS_A_MOVE)
    second.click((1, 1))
    assert second.session.opened.is_edited
    second.loop.finish()
    third = opened()
    assert (third.board, third.session.method) == (Board.empty(6, 7), BFS)


@pytest.mark.parametrize("size", [(1280, 720), (1024, 600)])
def test_a_long_file_scrolls_to_its_fault_and_stays_legible(opened, monkeypatch, size):
    filler = "".join(f"x{n} = {n}  # 注释 {'long ' * 40}\n" for n in range(150))
    driver = opened(doing(filler + "return 1 // 0\n" + filler), size=size)
    seen, theme = source_on_screen(driver, monkeypatch), driver.window.theme
    assert [line for line, (ground, _) in seen.items() if ground == theme.mistake_wash] == [152]
    assert min(size for _, size in seen.values()) >= SMALLEST
    driver.settle(motion(driver.window.layout.panel.center), wheel(10))
    assert max(source_on_screen(driver, monkeypatch)) < 152
    driver.press("Home", "Right")
    seen = source_on_screen(driver, monkeypatch)
    assert [line for line, (ground, _) in seen.items() if ground == theme.highlight] == [3]


@pytest.mark.parametrize("leaving", ["Esc", "quit"])
def test_leaving_during_a_hang_leaves_nothing_behind(opened, tmp_path, monkeypatch, leaving):
    children, start = [], subprocess.Popen

    def noting(*words, **how):
        child = start(*words, **how)
        children.append(child)
        return child

    (scratch := tmp_path / "scratch").mkdir()
    (tmp_path / "mine.py").write_text(ENDLESS)
    driver = opened()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.setattr(subprocess, "Popen", noting)
    start_from_the_menu(driver, tmp_path / "mine.py")
    while driver.headline != "Checking…" or all(child.poll() is not None for child in children):
        assert not driver.headline.startswith("Your code")
        driver.frame()
    assert list(scratch.iterdir())
    if leaving == "quit":
        driver.loop.finish()
    else:
        driver.press("Esc")
        assert driver.session.method is BFS
    assert list(scratch.iterdir()) == []
    assert all(child.wait(10) is not None for child in children)


def test_dropping_code_or_a_board_runs_nothing(opened, tmp_path):
    driver = opened(LACKS_A_MOVE)
    driver.drop_text("S..\n...\n..G")
    assert checker_of(driver.window).code is None and "Stopped mine.py" in driver.notice
    driver.drop_file(tmp_path / "mine.py")
    assert checker_of(driver.window).code is None


def test_what_is_on_show_exports(opened):
    driver = opened(LACKS_A_MOVE)
    for kind in ("SVG", "PDF"):
        words = words_in(exported(driver, kind))
        assert "Your code returns -1" in words and "The correct answer is 1" in words
    driver.press("Ctrl+Shift+E")
    with Image.open(next(documents_folder().glob("*.gif"))) as gif:
        assert gif.n_frames > 2
    driver.click("compare_code")
    driver.press("End")
    assert "returns -1, wrong" in words_in(exported(driver, "SVG"))


def test_beside_bfs_outlasts_a_save_unless_that_mends_the_code(opened, tmp_path):
    driver = opened(STACK)
    driver.click("compare_code")
    checker = checker_of(driver.window)

    def save(text):
        before = checker.code
        (tmp_path / "mine.py").write_text(text)
        while checker.code is before or not checker.code.is_result_shown:
            driver.frame(seconds=1)
        driver.settle()

    save(LACKS_A_MOVE)
    assert len(driver.session.run.sides) == 2
    save(PYTHON)
    assert len(driver.session.run.sides) == 1 and driver.headline.startswith("Passed")


@needs_java
def test_java_has_no_replay_so_play_is_not_offered(opened, tmp_path):
    driver = opened(STACK)
    assert driver.window.controls.last_frame.named("play")
    (tmp_path / "A.java").write_text(changed(JAVA, "return at[2]", "return 7"))
    checker_of(driver.window).trusted.add(tmp_path / "A.java")
    start_from_the_menu(driver, tmp_path / "A.java")
    driver.settle()
    assert driver.headline == "Your code returns 7"
    assert driver.window.controls.last_frame.named("play") is None
    driver.press("Space")
    assert "Only Python" in driver.notice


def test_a_missing_solution_is_refused_before_the_window_opens(tmp_path, capsys):
    assert main(["--solution", str(tmp_path / "none.py")]) == 2
    assert "none.py is not a file" in capsys.readouterr().err


def test_a_solution_opened_as_a_board_runs_only_once_the_user_agrees(opened, tmp_path):
    driver, path = opened(), tmp_path / "mine.py"
    path.write_text(LACKS_A_MOVE)
    driver.drop_file(path)
    assert "must run the file" in driver.window.popup.text
    assert "--size" not in driver.window.popup.text
    driver.press("Enter")
    assert (driver.window.popup, checker_of(driver.window).found) == (None, None)
    driver.drop_file(path)
    driver.answer("Run and check it")
    assert driver.headline == "Your code returns -1"
    driver.press("Esc")
    assert (driver.session.find(RunningCode), checker_of(driver.window).code) == (None, None)


def test_an_empty_path_is_asked_for_again(opened):
    driver = opened()
    driver.choose("practice_menu", "Check my code")
    driver.answer("Choose a file…")
    driver.frame(*key_events("Enter"))
    assert driver.window.popup.error_message == "Type the name of a file."


def test_enter_goes_to_the_first_wrong_step_and_a_button_to_its_lesson(opened, monkeypatch):
    driver = opened(STACK)
    driver.click("compare_code")
    driver.press("End", "Enter")
    seen, theme = source_on_screen(driver, monkeypatch), driver.window.theme
    assert driver.headline == "First wrong step" and len(driver.session.run.sides) == 1
    assert [line for line, (ground, _) in seen.items() if ground == theme.mistake_wash] == [6]
    assert any(
        text.startswith("Line 6: Your code dequeued") for text in written(driver, monkeypatch)
    )

    driver.press("Home", "Space")
    while driver.session.playback.is_playing:
        driver.frame(seconds=1)
    assert driver.headline == "First wrong step"
    driver.click("code_lesson")
    assert driver.session.method.name == "stack" and driver.session.opened.is_lesson
    driver.click("back_to_code")
    assert driver.headline.startswith("Your code returns")


def test_with_no_lessons_no_lesson_is_offered(opened, monkeypatch):
    monkeypatch.setattr(activities, "ACTIVITIES", ("compare", "own_code"))
    driver = opened(STACK)
    driver.click("first_wrong")
    assert driver.headline == "First wrong step"
    assert driver.window.controls.last_frame.named("code_lesson") is None


@pytest.mark.parametrize("size", [(1280, 720), (1024, 600)])
def test_values_are_legible_and_only_those_that_changed_are_marked(opened, monkeypatch, size):
    code = changed(
        STACK,
        "            if (row, col) ==",
        "            print('far', far)\n            if (row, col) ==",
    )
    driver = opened(code, size=size)
    driver.click("first_wrong")
    code_view = next(each for each in driver.session.report().blocks if isinstance(each, CodeView))
    seen, last_print = written(driver, monkeypatch), code_view.printed.splitlines()[-1]
    assert min(seen[text][1] for text in ("row = ", last_print)) >= SMALLEST
    assert seen["row = "][2] == driver.window.theme.highlight != seen["down = "][2]


def test_where_the_problem_is_unknown_the_window_offers_the_choice(opened, tmp_path):
    code = changed(MAZE, "shortestPath", "solve", "return d\n", "return d + 1\n")
    driver = opened(code)
    assert driver.headline == "Which problem is it for?"
    driver.press("Enter")
    driver.pick("Maze moves, open squares are 1")
    assert (driver.headline, driver.board.moves.name) == ("Your code returns 2", "maze")

    call = 'call = "solve(grid, source, destination)"\nmoves = "maze"\nopen = 1\n'
    (tmp_path / "hw.toml").write_text(call + 'returns = "squares"')
    driver.choose("other_problem", "Use a problem file")
    driver.frame(*typed(str(tmp_path / "hw.toml")))
    driver.press("Enter")
    assert driver.headline.startswith("Passed")
    assert opened(code, problem=str(tmp_path / "hw.toml")).headline.startswith("Passed")


def test_a_maze_in_which_0_is_open_can_be_chosen(opened):
    code = changed(MAZE, "shortestPath", "solve", "grid[nr][nc] == 1", "grid[nr][nc] == 0")
    driver = opened(code)
    driver.click("which_problem")
    driver.pick("Maze moves, open squares are 0")
    assert driver.headline.startswith("Passed")


def test_with_no_sandbox_a_file_runs_only_after_a_yes_which_lasts(opened, tmp_path, monkeypatch):
    monkeypatch.setattr(confine, "bubblewrap", lambda: None)
    driver, path, trace = opened(), tmp_path / "other.py", tmp_path / "ran"
    code = doing(f"open({str(trace)!r}, 'w').close()\nreturn 7")
    path.write_text(code)
    start_from_the_menu(driver, path)
    driver.settle()
    assert driver.window.popup.title == "Do you trust this code?"
    driver.press("Enter")
    assert (driver.window.popup, checker_of(driver.window).code, trace.exists()) == (
        None,
        None,
        False,
    )

    start_from_the_menu(driver, path)
    driver.settle()
    driver.answer("Run it")
    assert driver.headline == "Your code returns 7" and trace.exists()
    path.write_text(code.replace("return 7", "return 88"))
    while driver.headline == "Your code returns 7":
        driver.frame(seconds=1)
    driver.settle()
    assert (driver.headline, driver.window.popup) == ("Your code returns 88", None)


def test_a_bug_in_an_indent_is_shown_with_all_of_its_loop(opened, monkeypatch):
    code = "# A comment.\n" * 30 + changed(
        SEARCHES["rounds"], "    steps += 1", "        steps += 1"
    )
    lines = code.split("\n")
    loop = range(lines.index("    while queue:") + 1, lines.index("    return -1") + 1)
    driver = opened(code)
    assert set(loop) <= set(source_on_screen(driver, monkeypatch))
    driver.press("Enter")
    assert driver.headline == "First wrong step"
    assert set(loop) <= set(source_on_screen(driver, monkeypatch))
    layout = driver.window.layout
    assert layout.lane.top >= layout.boards.bottom and layout.lane.right <= layout.panel.left
