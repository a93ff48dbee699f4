"""A user's solution in the window: the menu, what is drawn, exports, and what is left behind."""

import subprocess
import tempfile

import pytest
from PIL import Image

from game.activities.own_code.checker import RunningCode
from game.activities.own_code.panel import SMALLEST, rows_of_source
from game.activities.own_code.plugin import checker_of
from game.board import Board
from game.cli import main
from game.methods import BFS
from game.picture.fonts import Face
from game.picture.style import columns
from game.storage.files import documents_folder
from game.window.drawing.canvas import Canvas
from tests.judge.helpers import PYTHON, changed, doing
from tests.picture.test_figures import words_in
from tests.window.driver import Driver, key_events, motion, wheel
from tests.window.test_export import exported, no_dialog  # noqa: F401
from tests.window.typist import typed

LACKS_A_MOVE = changed(PYTHON, ", (-2, -1)]", "]")
ENDLESS = doing("while True:\n    pass")


@pytest.fixture
def opened(tmp_path):
    drivers = []

    def opened(code=None, **how):
        if code:
            (tmp_path / "mine.py").write_text(code, encoding="utf-8")
        drivers.append(Driver(solution=code and tmp_path / "mine.py", **how))
        return drivers[-1]

    yield opened
    for driver in drivers:
        driver.loop.finish()


def source_on_screen(driver, monkeypatch):
    """For each line whose number is drawn: the colour behind it, and the size of its font."""
    seen, write = {}, Canvas.text

    def recording(canvas, text, at, font, *rest):
        if font.face is Face.CODE and text.isdigit():
            seen[int(text)] = tuple(canvas.surface.get_at((int(at[0]) + 2, at[1])))[:3], font.size
        return write(canvas, text, at, font, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(Canvas, "text", recording)
        driver.window.stale = True
        driver.frame()
    return seen


def start_from_the_menu(driver, path):
    driver.click("my_code")
    assert "will run the file" in driver.window.popup.text
    driver.answer("Choose a file to run…")
    driver.frame(*typed(str(path)))
    driver.frame(*key_events("Enter"))


def test_the_menu_asks_which_solution_and_my_board_comes_back(opened, tmp_path):
    (tmp_path / "two.py").write_text(doing("return 7") + doing("return 8"))
    driver = opened(board=Board.empty(6, 7))
    start_from_the_menu(driver, tmp_path / "two.py")
    driver.settle()
    assert checker_of(driver.window).code is None
    driver.click("entry 2")
    assert driver.headline == "Your code says 8" and driver.board.shape != (6, 7)
    driver.click("code_on_own_board")
    assert (driver.headline, driver.board.shape) == ("Your code says 8", (6, 7))
    driver.click("failing_board", "stop_code")
    assert (driver.session.method, driver.board.shape) == (BFS, (6, 7))


def test_a_restart_has_my_own_board_and_no_code(opened):
    first = opened(board=Board.empty(6, 7))
    first.loop.finish()
    second = opened(LACKS_A_MOVE)
    second.click((1, 1))
    assert second.session.opened.edited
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
    assert [line for line, (ground, _) in seen.items() if ground == theme.lit] == [3]


def test_rows_keep_tabs_and_wide_characters_within_the_width():
    rows = rows_of_source("a\n\t\tb = 1  # " + "访问过的格子" * 4 + "\n" + "c" * 999, 30)
    assert rows[1].text.startswith("    b = 1")
    assert "".join(row.text.strip() for row in rows if row.line == 2).count("格子") == 4
    assert max(sum(map(columns, row.text)) for row in rows) <= 30
    assert rows[-1].text.endswith("…")


@pytest.mark.parametrize("leaving", ["Esc", "quit"])
def test_leaving_during_a_hang_leaves_nothing_behind(opened, tmp_path, monkeypatch, leaving):
    children, start = [], subprocess.Popen

    def noting(*words, **how):
        child = start(*words, **how)
        children.append(child)
        return child

    (scratch := tmp_path / "scratch").mkdir()
    (tmp_path / "endless.py").write_text(ENDLESS)
    driver = opened()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.setattr(subprocess, "Popen", noting)
    start_from_the_menu(driver, tmp_path / "endless.py")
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
    assert checker_of(driver.window).code is None and "No longer running mine.py" in driver.notice
    driver.drop_file(tmp_path / "mine.py")
    assert checker_of(driver.window).code is None


def test_what_is_on_show_exports(opened):
    driver = opened(LACKS_A_MOVE)
    for kind in ("SVG", "PDF"):
        words = words_in(exported(driver, kind))
        assert "Your code says -1" in words and "The answer is 1" in words
    driver.press("Ctrl+Shift+E")
    with Image.open(next(documents_folder().glob("*.gif"))) as gif:
        assert gif.n_frames > 2
    driver.click("compare_code")
    driver.press("End")
    assert "says -1, wrong" in words_in(exported(driver, "SVG"))


def test_a_missing_solution_is_refused_before_the_window_opens(tmp_path, capsys):
    assert main(["--solution", str(tmp_path / "none.py")]) == 2
    assert "none.py is not a file" in capsys.readouterr().err


def test_a_solution_opened_as_a_board_runs_only_once_the_user_agrees(opened, tmp_path):
    driver, path = opened(), tmp_path / "mine.py"
    path.write_text(LACKS_A_MOVE)
    driver.drop_file(path)
    assert "runs the file" in driver.window.popup.text
    assert "--size" not in driver.window.popup.text
    driver.press("Enter")
    assert (driver.window.popup, checker_of(driver.window).found) == (None, None)
    driver.drop_file(path)
    driver.answer("Run and check it")
    assert driver.headline == "Your code says -1"
    driver.press("Esc")
    assert (driver.session.find(RunningCode), checker_of(driver.window).code) == (None, None)
