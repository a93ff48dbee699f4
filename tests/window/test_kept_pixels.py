"""Pixels that are kept between frames never outlast what they show."""

import pygame
import pytest

from game.board import Board, presets
from game.window.panes import KeptPixels
from tests.window.driver import Driver, motion, wheel


def redrawn(driver):
    driver.window.stale = True
    driver.frame(seconds=60)
    return pygame.image.tobytes(driver.picture(), "RGB")


@pytest.mark.parametrize(("side", "keys"), [(8, ["G"]), (300, [])], ids=["tree", "far-off board"])
def test_kept_pixels_match_a_fresh_drawing(monkeypatch, side, keys):
    driver = Driver(presets.scattered(Board.empty(side, side), 2, 20))
    driver.press(*keys)
    changes = [
        lambda: driver.press("Right"),
        lambda: driver.press("End"),
        lambda: driver.choose("view_menu", "Dark theme"),
        lambda: driver.click((3, 3)),
        lambda: driver.settle(motion(driver.pixel((2, 1))), wheel(1)),
        lambda: driver.resize((1024, 600)),
    ]
    for change in changes:
        change()
        *_, kept = (redrawn(driver) for _ in range(4))
        with monkeypatch.context() as patch:
            patch.setattr(KeptPixels, "draw", lambda self, surface, area, look, paint: paint())
            assert redrawn(driver) == kept
