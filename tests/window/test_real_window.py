"""The program as users start it, in a real window under Xvfb, driven by xdotool."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.board import RIGHT, presets
from game.formats import read_board
from tests.window.driver import Driver

pytestmark = pytest.mark.slow

MAIN = Path(__file__).parents[2] / "main.py"
NEEDED = ("Xvfb", "xdotool", "xclip", "setxkbmap", "openbox")
EXAMPLE = "[[0,0,0],[0,0,0],[0,0,0]]\u00a0source = [2, 0] destination = [2, 2]"


@pytest.fixture(scope="module")
def display():
    if missing := [program for program in NEEDED if not shutil.which(program)]:
        give_up = pytest.fail if os.environ.get("KNIGHT_PATH_REQUIRE_X") else pytest.skip
        give_up(f"needs {', '.join(missing)}")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1600x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


def wait_for(read, expected):
    deadline = time.monotonic() + 30
    while (found := read()) != expected and time.monotonic() < deadline:
        time.sleep(0.05)
    assert found == expected


class Desktop:
    def __init__(self, display):
        self.env = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "LC_ALL": "C.UTF-8"}
        self.children = []

    def run(self, *command):
        words = list(map(str, command))
        return (
            subprocess.run(words, env=self.env, capture_output=True, timeout=30)
            .stdout.decode()
            .strip()
        )

    def start(self, *words):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.program = subprocess.Popen([sys.executable, MAIN, *words], env=self.env, **pipes)
        self.children.append(self.program)
        self.expect("Layer 0")
        self.run(
            "xdotool", "windowmove", self.window(), 0, 0, "windowfocus", "--sync", self.window()
        )

    def window(self):
        return self.run("xdotool", "search", "--onlyvisible", "--class", "knight-path")

    def expect(self, headline):
        wait_for(
            lambda: self.run("xdotool", "getwindowname", self.window()), f"Knight Path — {headline}"
        )

    def keys(self, *keys):
        self.run("xdotool", "key", "--delay", 60, *keys)

    def drag(self, *pixels):
        moves = [word for pixel in pixels[1:] for word in ("mousemove", *pixel, "sleep", 0.05)]
        self.run("xdotool", "mousemove", *pixels[0], "mousedown", 1, *moves, "mouseup", 1)

    def clipboard(self):
        return self.run("xclip", "-selection", "clipboard", "-o")

    def offer(self, text):
        command = ["xclip", "-selection", "clipboard", "-quiet"]
        owner = subprocess.Popen(
            command, env=self.env, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.children.append(owner)
        with owner.stdin:
            owner.stdin.write(text.encode())
        wait_for(self.clipboard, text)


@pytest.fixture
def desktop(display):
    desktop = Desktop(display)
    yield desktop
    for child in desktop.children:
        with child:
            child.kill()
    desktop.run("setxkbmap", "us")


def test_with_the_mouse_alone(desktop):
    at = Driver().pixel  # the same layout, at the same size
    desktop.start()
    desktop.drag(at("play"))
    desktop.expect("6 moves")
    desktop.drag(at((7, 3)), at((0, 3)))
    desktop.drag(at((7, 4)), at((0, 4)))
    desktop.expect("No path (-1)")
    desktop.drag(at((0, 7)), at((1, 1)), at((0, 0)))
    desktop.drag(at((7, 0)), at((1, 2)))
    desktop.expect("1 move")


def test_the_clipboard_both_ways(desktop):
    desktop.start()
    desktop.keys("ctrl+c")
    wait_for(lambda: "source" in desktop.clipboard(), True)
    assert read_board(desktop.clipboard()).document.board == presets.starter()
    desktop.offer(EXAMPLE)
    desktop.keys("ctrl+v", "End")
    desktop.expect("2 moves")


def test_copying_a_board_too_large_for_x11_does_not_end_the_program(desktop):
    desktop.start("--size", "3000x3000")
    desktop.keys("ctrl+c")
    desktop.clipboard()  # it is the first request for the text that would be fatal
    desktop.keys("Right")
    desktop.expect("Layer 1")


def test_leaving_full_screen_restores_the_size_and_the_place_under_a_window_manager(desktop):
    def geometry():
        return desktop.run("xdotool", "getwindowgeometry", desktop.window()).split()[2:]

    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    desktop.children.append(subprocess.Popen(["openbox"], env=desktop.env, **quiet))
    wait_for(lambda: desktop.run("xdotool", "get_num_desktops").isdigit(), True)
    desktop.start()
    desktop.keys("Right")
    desktop.expect("Layer 1")  # By now the window has been moved.
    before = geometry()
    assert before[-1] == "1280x720"
    for _ in range(2):
        desktop.keys("F11")
        wait_for(lambda: geometry()[-1:], ["1600x900"])
        desktop.keys("F11")
        wait_for(geometry, before)


# X key codes: where Ctrl+Z, Q and the key that switches the moves lie on each layout.
@pytest.mark.parametrize(
    ("layout", "z", "q", "m"), [("de", 29, 24, 58), ("fr", 25, 38, 47), ("ru", 52, 24, 58)]
)
def test_shortcuts_on_other_layouts(desktop, layout, z, q, m):
    desktop.run("setxkbmap", layout)
    desktop.start("--size", "8x8", "--source", "7,7", "--destination", "0,0")
    desktop.keys("End", m)
    desktop.expect("No path (-1)")
    desktop.keys(f"ctrl+{z}")
    desktop.expect("6 moves")
    desktop.keys("Home", q, "Right")
    desktop.expect("Layer 0 · square (7,7)")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_in_mid_search_exits_cleanly_and_saves(desktop, home, number):
    desktop.start("--size", "4096x4096")
    desktop.keys("m", "End")  # Without End, the first layer would show at once.
    desktop.expect("Searching…")
    desktop.program.send_signal(number)
    assert (desktop.program.communicate(timeout=30)[0], desktop.program.returncode) == (b"", 0)
    assert read_board((home / "autosave.knight").read_bytes()).document.board.moves == RIGHT


def test_the_board_comes_back_after_kill_9(desktop, home):
    desktop.start("--size", "3x3", "--destination", "1,2")
    wait_for((home / "autosave.knight").exists, True)
    desktop.program.kill()
    wait_for(desktop.window, "")
    desktop.start()
    desktop.keys("End")
    desktop.expect("1 move")


def test_a_folder_of_lessons_is_given_by_clicker(desktop, tmp_path):
    for name, flag in (("2", "1,2"), ("10", "1,1")):
        keys = f"question: How far?\nsource: 0,0\ndestination: {flag}"
        (tmp_path / f"{name}.knight").write_text(f"knight-path 1\n{keys}\nboard:\n...\n...\n")
    desktop.start(tmp_path)
    for key, headline in (("Next", "1 move"), ("Next", "Layer 0"), ("Prior", "1 move")):
        desktop.keys(key)
        desktop.expect(headline)
