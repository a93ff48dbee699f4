"""Takes the manual's pictures from the real loop: python -m tests.pictures"""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

import pygame
from PIL import Image

from game.activities.compare.race import compare_with
from game.board import Board, presets
from game.methods import METHODS
from game.picture.style import LIGHT
from game.window.drawing.gif import GifEncoder
from tests.judge.helpers import PYTHON, changed
from tests.window.driver import Driver, key_events, motion

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
GIF_SIZE = 960, 540
FRAME_MS = 50


def fresh_driver(*board, **request):
    os.environ["KNIGHT_PATH_HOME"] = tempfile.mkdtemp()
    return Driver(*board, **request)


def image_of(driver):
    picture = driver.picture()
    return Image.frombytes("RGB", picture.get_size(), pygame.image.tobytes(picture, "RGB"))


def save_at_rest(driver, name):
    driver.frame(seconds=60)
    driver.frame(seconds=60)
    image_of(driver).save(FOLDER / name, optimize=True)


def film():
    driver, frames = fresh_driver(size=GIF_SIZE), []

    def roll(seconds, key=None):
        driver.frame(*key_events(key) if key else (), seconds=0)
        for _ in range(round(seconds * 1000 / FRAME_MS)):
            driver.frame(seconds=FRAME_MS / 1000)
            frames.append(image_of(driver))

    roll(1)
    driver.session.playback.chosen_speed = 1
    roll(10.2, "Space")
    driver.click("why_not_shorter")
    driver.frame(motion((1, 1)))
    roll(3)
    driver.session.playback.jump(driver.session.run.last_position - 3)
    roll(2.5, "Right")
    roll(3, "Right")

    gif = GifEncoder(frames[::40], exact=[LIGHT.window, LIGHT.panel, LIGHT.light_square])
    parts = [gif.encode(frame, FRAME_MS) for frame in frames]
    (FOLDER / "search.gif").write_bytes(b"".join(parts) + gif.ENDING)


def presented():
    driver = fresh_driver(lesson="in-order")
    driver.window.windowed_size = driver.picture().get_size()
    driver.press(*["PageDown"] * 4)
    save_at_rest(driver, "presented.png")


def proof():
    driver = fresh_driver()
    driver.press("End")
    driver.click("why_not_shorter")
    driver.press("End")
    driver.click((5, 1), (4, 3), (2, 2), (0, 3), (1, 5), (2, 3), (0, 4), (1, 6))
    driver.frame(motion((1, 1)))
    save_at_rest(driver, "proof.png")


def race():
    driver = fresh_driver(Board(Board.empty(13, 13).barriers, (6, 1), (6, 11)))
    compare_with(driver.session, METHODS["a-star"])
    driver.press("End")
    save_at_rest(driver, "race.png")


def large():
    driver = fresh_driver(presets.scattered(Board.empty(1000, 1000), 2, 20))
    driver.window.settings = replace(driver.window.settings, dark=True)
    driver.press("End")
    save_at_rest(driver, "large.png")


def bug():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mine.py")
        path.write_text(changed(PYTHON, " (2, -1),", ""))
        driver = fresh_driver(solution=path)
        driver.press("Enter")
        save_at_rest(driver, "bug.png")
        driver.loop.finish()


if __name__ == "__main__":
    for take in (film, presented, proof, race, large, bug):
        take()
