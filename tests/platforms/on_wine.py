"""Windows Python under Wine, driven from outside by xdotool."""

import json
import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from game.board import Board, presets
from game.formats import read_board
from tests.window.test_real_window import EXAMPLE, MAIN, Desktop, wait_for

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
RIGHT_SOLUTION = """
from collections import deque

def shortestPath(grid, source, destination):
    queue, seen = deque([(source.x, source.y, 0)]), {(source.x, source.y)}
    while queue:
        row, col, moves = queue.popleft()
        if (row, col) == (destination.x, destination.y):
            return moves
        for down, across in [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2)]:
            r, c = row + down, col + across
            if abs(down) != abs(across) and 0 <= r < len(grid) and 0 <= c < len(grid[0]):
                if not grid[r][c] and (r, c) not in seen:
                    seen.add((r, c))
                    queue.append((r, c, moves + 1))
    return -1
"""
HANGING_SOLUTION = """
def shortestPath(grid, source, destination):
    while True:
        pass
"""


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def command(*words):
    return ["wine", os.environ["WINDOWS_PYTHON"], windows_path(MAIN), *words]


def windows_pythons():
    """How many run in this Wine prefix. Wine's own tasklist lists nothing."""
    count, prefix = 0, os.fsencode(f"WINEPREFIX={os.environ['WINEPREFIX']}\0")
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it has just ended
            program = (process / "cmdline").read_bytes().partition(b"\0")[0]
            count += (
                program.endswith(b"python.exe") and prefix in (process / "environ").read_bytes()
            )
    return count


class WineDesktop(Desktop):
    def __init__(self, home):
        super().__init__(os.environ["DISPLAY"])
        del self.env["SDL_VIDEODRIVER"]
        self.env["KNIGHT_PATH_HOME"] = windows_path(home)

    def start(self, *words):
        self.program = subprocess.Popen(command(*words), env=self.env, **PIPES)
        self.children.append(self.program)
        # Wine on a busy machine can take a minute to start.
        wait = ["xdotool", "search", "--sync", "--onlyvisible", "--name", "Layer 0"]
        subprocess.run(wait, env=self.env, capture_output=True, timeout=240, check=True)
        self.focus(self.window())

    def window(self, title="Knight Path"):
        return self.run("xdotool", "search", "--onlyvisible", "--name", f"^{title}")

    def focus(self, window):
        self.run("xdotool", "windowactivate", "--sync", window, "sleep", 1)

    def answer_dialog(self, title, path):
        """With no path, cancel it."""
        wait_for(lambda: bool(self.window(title)), True)
        self.focus(self.window(title))
        if path:
            self.offer(windows_path(path))
            self.keys("ctrl+v")
        self.keys("Return" if path else "Escape")
        wait_for(windows_pythons, 1)  # until the dialog's process ends, Wine gives it the keys
        self.focus(self.window())

    def offer(self, text):
        super().offer(text)
        time.sleep(2)  # Wine fetches the X clipboard in its own time

    def quit(self):
        self.keys("alt+F4")
        said = self.program.communicate(timeout=60)[1].splitlines()
        return [line for line in said if not line.startswith(b"wine:")], self.program.returncode


@pytest.fixture
def desktop(home):
    home.mkdir()
    desktop = WineDesktop(home)
    yield desktop
    for child in desktop.children:
        child.kill()
        child.wait()


def test_the_clipboard_both_ways(desktop):
    desktop.start()
    desktop.keys("ctrl+c")
    wait_for(lambda: "source" in desktop.clipboard(), True)
    assert read_board(desktop.clipboard()).document.board == presets.starter()
    desktop.offer(f"骑士 {EXAMPLE}")
    desktop.keys("ctrl+v")
    desktop.expect("Is this the board?")  # The Chinese word is left over.
    desktop.keys("Return", "End")
    desktop.expect("2 moves")
    assert desktop.quit() == ([], 0)


def test_the_save_and_open_dialogs(desktop, home, tmp_path):
    saved, other = tmp_path / "骑士 é & b.knight", tmp_path / "Конь.txt"
    other.write_text(EXAMPLE)
    desktop.start("--size", "5x6")
    desktop.keys("ctrl+s")
    desktop.answer_dialog("Save the board", None)
    desktop.keys("ctrl+s")
    desktop.answer_dialog("Save the board", saved)
    wait_for(saved.exists, True)
    assert read_board(saved.read_bytes()).document.board == Board.empty(5, 6)
    assert list(home.glob("board*")) == []  # as there would be, had Cancel passed for a failure
    desktop.keys("ctrl+o")
    desktop.answer_dialog("Open a board", other)
    wait_for(lambda: read_board((home / "autosave.knight").read_bytes()).document.board.rows, 3)
    desktop.keys("End")
    desktop.expect("2 moves")
    assert desktop.quit() == ([], 0)


@pytest.mark.parametrize(
    ("source", "verdict", "code"),
    [(RIGHT_SOLUTION, "passed", 0), (HANGING_SOLUTION, "too-slow", 1)],
    ids=["right", "hanging"],
)
def test_check_judges_a_python_solution_and_leaves_nothing_running(desktop, source, verdict, code):
    path = Path(os.environ["KNIGHT_PATH_HOME"]) / "решение.py"
    path.write_text(source)
    words = command("check", windows_path(path), "--json", "--trust")
    result = subprocess.run(words, env=desktop.env, timeout=180, **PIPES)
    assert result.returncode == code, result.stderr
    assert [report["verdict"] for report in json.loads(result.stdout)] == [verdict]
    wait_for(windows_pythons, 0)
