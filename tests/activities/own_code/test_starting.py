"""From an empty folder to a pass, with only the window and an editor."""

import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from game.activities.own_code import files
from game.activities.own_code.actions import checker_of
from game.activities.own_code.files import TextEditor
from game.board import UserError
from game.judge.starters.writing import PLACEHOLDER
from tests.judge.helpers import changed
from tests.window.test_export import no_dialog  # noqa: F401
from tests.window.typist import typed

SEARCH = """waiting = [(source, 0)]
    seen = {source}
    while waiting:
        (row, col), moves = waiting.pop()
        if (row, col) == destination:
            return moves
        for down, over in MOVES:
            r, c = row + down, col + over
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and not grid[r][c]:
                if (r, c) not in seen:
                    seen.add((r, c))
                    waiting.append(((r, c), moves + 1))"""


@pytest.fixture
def edited(monkeypatch):
    """The files that were opened in the user's editor."""
    paths = []
    monkeypatch.setattr(TextEditor, "open", lambda editor, path: paths.append(path))
    return paths


def name_it(driver, path):
    driver.frame(*typed(str(path)))
    driver.press("Enter")
    driver.settle()


def save(driver, path, *change):
    before = checker_of(driver.window).code
    path.write_text(changed(path.read_text(), *change))
    for _ in range(5):
        if checker_of(driver.window).code is before:
            driver.frame(seconds=1)
    driver.settle()
    driver.settle()


@pytest.mark.slow
def test_an_empty_folder_leads_through_one_bug_to_a_pass(opened, edited, tmp_path):
    driver = opened()
    path = tmp_path / "mine.py"
    driver.choose("practice_menu", "Check my code")
    driver.answer("New solution…")
    driver.answer("Python")
    name_it(driver, path)
    assert (driver.headline, edited) == ("Ready for your code", [path])
    assert len(driver.session.scene().true_path) == 4

    save(driver, path, f"# {PLACEHOLDER}", SEARCH)
    assert driver.headline.startswith("Your code returns")
    driver.press("Enter")
    assert "A stack removes the newest square first" in driver.session.report().blocks[0].text
    save(driver, path, "pop()", "pop(0)")
    assert driver.headline.startswith("Passed")


@pytest.mark.slow
def test_a_starter_for_a_teachers_problem_replaces_no_file(opened, edited, tmp_path):
    (tmp_path / "hw.toml").write_text('title = "Homework 3"\ncall = "hops(grid)"\nmoves = "king"')
    (tmp_path / "old.py").write_text("my work")
    driver = opened()
    for name in "old.py", "mine.py":
        driver.choose("practice_menu", "Check my code")
        driver.answer("New solution…")
        driver.answer("Other problem…")
        driver.pick("Use a problem file")
        name_it(driver, tmp_path / "hw.toml")
        assert "Homework 3" in driver.window.popup.text
        driver.answer("Python")
        name_it(driver, tmp_path / name)
        assert ("already exists" in driver.notice) == (name == "old.py")
    assert (tmp_path / "old.py").read_text() == "my work"
    assert "def hops(grid):" in edited[0].read_text()
    assert (driver.headline, driver.board.moves.name) == ("Ready for your code", "king")


@pytest.mark.slow
@pytest.mark.parametrize("typed_meanwhile", ["", "my work"])
def test_an_empty_file_is_offered_a_starter(opened, edited, tmp_path, typed_meanwhile):
    driver = opened("\n")
    driver.press("Enter")
    (tmp_path / "mine.py").write_text(typed_meanwhile)
    driver.answer("Create the file")
    driver.settle()
    if typed_meanwhile:
        assert ((tmp_path / "mine.py").read_text(), edited) == ("my work", [])
    else:
        assert (driver.headline, edited) == ("Ready for your code", [tmp_path / "mine.py"])


@pytest.mark.parametrize(
    ("platform", "named", "command"),
    [
        ("linux", "code --reuse-window", ["code", "--reuse-window"]),
        ("linux", "emacsclient -c", ["emacsclient", "-c"]),
        *[("linux", name, ["xdg-open"]) for name in ("vim", "emacsclient -t", "mcedit", "helix")],
        ("darwin", "", ["open", "-t"]),
        ("win32", "", ["notepad"]),
        ("win32", r"C:\Windows\notepad.exe", ["C:/Windows/notepad.exe"]),
        ("win32", r"C:\My Tools\Code.exe", ["C:/My Tools/Code.exe"]),
        ("win32", r'"C:\My Tools\Code.exe" -r', ["C:/My Tools/Code.exe", "-r"]),
    ],
)
def test_the_users_own_editor_is_used_unless_it_may_need_a_terminal(
    monkeypatch, tmp_path, platform, named, command
):
    started = []
    monkeypatch.setenv("VISUAL", named)
    monkeypatch.delenv("EDITOR", raising=False)
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(files.shutil, "which", lambda name: None if " -" in name else name)
    monkeypatch.setattr(subprocess, "Popen", lambda words, **_: started.append(words))
    TextEditor().open(tmp_path / "a; b.pyw")
    assert started == [[*command, tmp_path / "a; b.pyw"]]


@pytest.mark.skipif(sys.platform != "linux", reason="the system's own opener differs")
def test_where_no_editor_starts_the_user_is_told_which_file_to_open(monkeypatch, tmp_path):
    editor = TextEditor()
    monkeypatch.setattr(files, "WINDOWED_EDITORS", "false")
    monkeypatch.setenv("VISUAL", "false")
    editor.open(tmp_path / "mine.py")
    give_up = time.monotonic() + 10
    while not (failure := editor.failure_to_start()) and time.monotonic() < give_up:
        time.sleep(0.01)
    assert (
        f"Open {tmp_path / 'mine.py'} in your own editor" in failure
        and not editor.failure_to_start()
    )

    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UserError, match="No editor could be started"):
        editor.open(tmp_path / "mine.py")
