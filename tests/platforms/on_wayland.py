"""The window on sway at scale 2. Sway shows its screen on X11, where xdotool gives it input."""

import json
import os
import subprocess
import sys
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from game.board import presets
from game.formats import read_board
from game.window.desktop import IS_CE
from tests.window.driver import Driver, pygame
from tests.window.test_real_window import EXAMPLE, MAIN, Desktop, wait_for

PIXELS = (2560, 1440)
PIXELS_DRAWN = PIXELS if IS_CE else (1280, 720)  # pygame draws at half size, and sway enlarges it


class WaylandDesktop(Desktop):
    def start(self, *words):
        env = self.env | {"SDL_VIDEODRIVER": "wayland", "DISPLAY": ""}
        self.children.append(subprocess.Popen([sys.executable, MAIN, *words], env=env))
        self.expect("Layer 0")

    def expect(self, headline):
        def titles():
            (workspace,) = json.loads(self.run("swaymsg", "-t", "get_tree"))["nodes"][1]["nodes"]
            return [window["name"] for window in workspace["nodes"]]

        wait_for(titles, [f"Knight Path — {headline}"])

    def clipboard(self):
        return self.run("wl-paste")


@pytest.fixture
def desktop():
    desktop = WaylandDesktop(os.environ["DISPLAY"])
    yield desktop
    for child in desktop.children:
        with child:
            child.kill()


def start_and_match(desktop, driver):
    """Wait until the screen shows the driver's picture, pixel for pixel."""
    driver.frame(seconds=10)  # until nothing moves
    drawn = pygame.surfarray.array3d(pygame.transform.scale(driver.picture(), PIXELS))

    def differing_pixels():
        shot = Image.open(BytesIO(subprocess.check_output(["grim", "-t", "ppm", "-"])))
        return np.count_nonzero((np.asarray(shot) != drawn.swapaxes(0, 1)).any(axis=2))

    desktop.run("xdotool", "mousemove", 2, 2)
    desktop.start()
    wait_for(differing_pixels, 0)


@pytest.mark.skipif(not IS_CE, reason="only pygame-ce can use every pixel")
def test_the_window_is_sharp(desktop):
    start_and_match(desktop, Driver(size=PIXELS, first_visit=True))


def test_clicks_land_on_the_right_squares(desktop, home):
    driver = Driver(size=PIXELS_DRAWN, first_visit=True)
    squares = [(0, 0), (0, 6), (7, 7), (3, 2)]

    def click(place):
        desktop.drag([length * PIXELS[0] // PIXELS_DRAWN[0] for length in driver.pixel(place)])

    def toggled():
        board = read_board((home / "autosave.knight").read_bytes()).document.board
        return set(map(tuple, np.argwhere(board.barriers != presets.starter().barriers).tolist()))

    start_and_match(desktop, driver)
    click("play")
    desktop.expect("6 moves")
    for square in squares:
        click(square)
    wait_for((home / "autosave.knight").exists, True)
    wait_for(toggled, set(squares))


def test_the_clipboard_works_both_ways_before_any_click(desktop):
    subprocess.run(["wl-copy", "--clear"], check=True)
    desktop.start()
    desktop.keys("ctrl+c")
    wait_for(lambda: "source" in desktop.clipboard(), True)
    assert read_board(desktop.clipboard()).document.board == presets.starter()
    desktop.children.append(subprocess.Popen(["wl-copy", "--foreground", EXAMPLE]))
    wait_for(desktop.clipboard, EXAMPLE)
    desktop.keys("ctrl+v", "End")
    desktop.expect("2 moves")
    desktop.keys("ctrl+c")
    wait_for(lambda: "moves" in desktop.clipboard(), True)
    desktop.keys("ctrl+z")
    desktop.expect("6 moves")
    desktop.keys("ctrl+v", "End")  # its own text
    desktop.expect("2 moves")
