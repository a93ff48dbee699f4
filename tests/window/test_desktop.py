"""What differs between systems and keyboards."""

import os
import subprocess
import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from game.window import desktop as ours
from game.window.action import key_label
from game.window.input.key_names import key_name
from tests.window.driver import Driver, motion, pygame
from tests.window.test_real_window import MAIN, desktop, display, wait_for  # noqa: F401

# ruff: noqa: F811 (the imported fixtures are named again as arguments)

# A real window that prints the name of each key, and any text. F1 starts typing.
KEY_PRINTER = """
import time
from game.window import desktop
from game.window.input.key_names import key_name
import pygame
desktop.open_display()
desktop.show_frame(desktop.new_frame())
while True:
    for event in desktop.events():
        if event.type == pygame.TEXTINPUT:
            print("text", event.text, flush=True)
        elif event.type == pygame.KEYDOWN and (name := key_name(event)):
            if name == "F1":
                desktop.start_typing(pygame.Rect(10, 10, 200, 30))
            print(name, flush=True)
    time.sleep(0.01)
"""


@pytest.fixture
def printed(desktop, tmp_path):
    def start():
        with (tmp_path / "keys").open("wb") as output:
            command = [sys.executable, "-c", KEY_PRINTER]
            child = subprocess.Popen(command, env=desktop.env, cwd=MAIN.parent, stdout=output)
        desktop.children.append(child)
        wait_for(lambda: desktop.window().isdigit(), True)
        desktop.run("xdotool", "windowfocus", "--sync", desktop.window(), "sleep", 0.3)
        return lambda: (tmp_path / "keys").read_text(encoding="utf-8").splitlines()

    return start


# These shift the digits, move the symbols, have dead keys or have no Latin letters.
@pytest.mark.parametrize("layout", ["us", "de", "fr", "ru", "cz", "jp"])
@pytest.mark.slow
def test_symbols_go_by_what_they_type_with_text_input_off(desktop, printed, layout):
    desktop.run("setxkbmap", layout)
    lines = printed()
    desktop.keys("question", "plus", "minus", "0", "1", "6", "7", "ctrl+plus", "ctrl+minus")
    wait_for(lines, ["?", "+", "-", "0", "1", "6", "7", "Ctrl++", "Ctrl+-"])


@pytest.mark.slow
def test_text_comes_only_once_typing_has_started(desktop, printed):
    lines = printed()
    desktop.keys("a", "F1")
    wait_for(lines, ["A", "F1"])
    desktop.keys("b")
    wait_for(lines, ["A", "F1", "B", "text b"])


@pytest.mark.slow
def test_full_screen_outlasts_another_window_taking_the_focus(desktop):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    desktop.children.append(subprocess.Popen(["openbox"], env=desktop.env, **quiet))
    wait_for(lambda: desktop.run("xdotool", "get_num_desktops").isdigit(), True)
    desktop.start()
    desktop.keys("F11")
    wait_for(lambda: "1600x900" in desktop.run("xdotool", "getwindowgeometry", desktop.window()), 1)
    full, env = desktop.window(), desktop.env | {"SDL_VIDEO_X11_WMCLASS": "other"}
    command = [sys.executable, "-c", KEY_PRINTER]
    desktop.children.append(subprocess.Popen(command, env=env, cwd=MAIN.parent))
    other = desktop.run("xdotool", "search", "--sync", "--onlyvisible", "--class", "other")
    desktop.run("xdotool", "windowactivate", "--sync", other, "sleep", 1)
    assert desktop.window() == full


@pytest.mark.parametrize(
    ("screen", "dpi", "size"),
    [
        ((1920, 1080), 96, (1280, 720)),
        ((1920, 1080), 120, (1600, 900)),
        ((1920, 1080), 144, (1690, 950)),
        ((3840, 2160), 192, (2560, 1440)),
        ((1024, 600), 96, (939, 528)),
    ],
)
def test_the_window_opens_at_the_systems_scale_as_far_as_that_fits(screen, dpi, size):
    assert ours.opening_size(screen, dpi) == size


def test_macos_has_its_own_key_for_full_screen(monkeypatch):
    keys = {"key": pygame.K_f, "scancode": pygame.KSCAN_F, "unicode": ""}
    event = pygame.event.Event(pygame.KEYDOWN, keys, mod=pygame.KMOD_LCTRL | pygame.KMOD_LGUI)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert key_label(key_name(event)) == "Ctrl+Cmd+F"


@pytest.fixture
def hidden_display(monkeypatch):
    Driver()
    monkeypatch.setattr(os, "environ", {"SDL_VIDEODRIVER": "dummy"})


def test_macos_keeps_its_own_full_screen(hidden_display):
    with mock.patch.object(ours, "IS_CE", False):
        ours.open_display()
    assert "SDL_VIDEO_MAC_FULLSCREEN_SPACES" not in os.environ


def test_ctrl_cmd_f_only_leaves_a_full_screen_that_we_entered(monkeypatch):
    monkeypatch.setattr(ours, "set_full_screen", lambda is_on: None)
    keys = {"key": pygame.K_f, "scancode": pygame.KSCAN_F, "unicode": ""}
    event = pygame.event.Event(pygame.KEYDOWN, keys, mod=pygame.KMOD_LCTRL | pygame.KMOD_LGUI)
    driver = Driver()
    driver.settle(event)
    assert driver.window.windowed_size is None
    driver.press("F11")
    assert driver.window.windowed_size
    driver.settle(event)
    assert driver.window.windowed_size is None


def test_our_own_arguments_are_not_taken_for_dropped_files(monkeypatch, tmp_path):
    path = tmp_path / "mine.knight"
    path.write_text("knight-path 1\nsource: 0,0\ndestination: 1,2\nboard:\n...\n...\n")
    monkeypatch.setattr(sys, "argv", ["main.py", str(path)])
    driver = Driver()
    driver.drop_file("main.py")
    driver.drop_file(path)
    assert (driver.board.shape, driver.window.popup, driver.notice) == ((8, 8), None, "")
    for _ in range(30):
        driver.frame(seconds=0.1)
    driver.drop_file(path)
    assert driver.board.shape == (2, 3)


def test_the_window_opens_on_the_monitor_that_it_was_sized_for(hidden_display):
    monitors = [(3840, 2160), (1024, 600)]
    with (
        mock.patch.object(pygame.display, "get_desktop_sizes", return_value=monitors),
        mock.patch.object(pygame.display, "set_mode") as set_mode,
        mock.patch.object(ours, "IS_CE", False),
    ):
        ours.open_display()
    monitor = monitors[set_mode.call_args.kwargs["display"]]
    assert set_mode.call_args.args[0] == ours.opening_size(monitor, ours.USUAL_DPI)


def test_a_trackpad_zooms_as_far_as_a_wheel():
    def zoom_after(precise_y):
        driver = Driver(size=(1280, 720), lesson="wave")
        turn = pygame.event.Event(pygame.MOUSEWHEEL, x=0, y=1, precise_y=precise_y)
        driver.frame(motion(driver.pixel((5, 5))), turn)
        return driver.window.panes.camera.zoom

    assert zoom_after(0.1) == zoom_after(1.0) > 1


def test_the_pointer_is_scaled_to_the_pixels_of_a_retina_screen(monkeypatch):
    Driver()
    retina = SimpleNamespace(size=(100, 50), get_surface=lambda: pygame.Surface((200, 100)))
    monkeypatch.setattr(ours._display, "window", retina)
    pygame.event.post(motion((30, 7)))
    assert [event.pos for event in ours.events() if hasattr(event, "pos")] == [(60, 14)]
