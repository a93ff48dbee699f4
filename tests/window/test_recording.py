"""A frame that is painted only where it has changed equals one that is drawn afresh."""

import gc
import random
import weakref

import pygame
import pytest
from pygame import Rect, Surface

from game.board import Board, presets
from game.window import desktop
from game.window.drawing.recording import Recording
from game.window.drawing.sprites import rounded
from game.window.views.frame import draw_frame
from tests.window.driver import Driver, key_events, motion, wheel
from tests.window.monkey import Monkey


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def painted_whole(frame):
    surface = Surface(frame.size, 0, 32)
    frame.paint(surface)
    return surface


def check_every_frame(monkeypatch, driver):
    """Return a list that gains, for each frame, the share of the screen that was painted."""
    shares, paint = [], Recording.paint

    def checked(frame, surface, shown=None):
        patches = paint(frame, surface, shown)
        if surface is desktop.screen():
            draw_frame(afresh := Recording(frame.size), driver.window)
            is_same = pixels(surface) == pixels(painted_whole(afresh))
            assert is_same, (len(shares), driver.headline)
            shares.append(sum(each.w * each.h for each in patches) / frame.size[0] / frame.size[1])
        return patches

    monkeypatch.setattr(Recording, "paint", checked)
    return shares


@pytest.mark.slow
def test_frames_are_true_through_random_input(monkeypatch):
    monkey = Monkey(7)
    shares = check_every_frame(monkeypatch, monkey.driver)
    monkey.run(1000)
    assert sum(0 < share < 1 for share in shares) > 30


@pytest.mark.parametrize(("side", "keys"), [(8, ["G"]), (300, [])], ids=["tree", "far-off board"])
def test_frames_of_slow_pictures_are_true(monkeypatch, side, keys):
    driver = Driver(presets.scattered(Board.empty(side, side), 2, 20), size=(900, 500))
    shares = check_every_frame(monkeypatch, driver)
    driver.press(*keys)
    for change in (
        lambda: driver.press("Right"),
        lambda: driver.press("End"),
        lambda: driver.choose("view_menu", "Dark theme"),
        lambda: driver.click((3, 3)),
        lambda: driver.settle(motion(driver.pixel((2, 1))), wheel(1)),
        lambda: driver.resize((800, 450)),
    ):
        change()
        for square in ((1, 2), (4, 4), (4, 4)):
            driver.frame(motion(driver.pixel(square)), seconds=60)
        assert shares[-1] < 0.1


def test_most_of_the_window_is_left_alone_while_the_first_board_plays(monkeypatch):
    driver = Driver(size=(900, 500))
    shares = check_every_frame(monkeypatch, driver)
    driver.frame(*key_events("Space"))
    while driver.session.playback.is_playing:
        driver.frame(seconds=0.2)
    assert 0 < sum(shares) / len(shares) < 0.4


@pytest.mark.parametrize("key", ["G", "Q", "L"])
@pytest.mark.parametrize("size", [(900, 500), (1000, 1400)])
def test_frames_are_true_while_nodes_and_cards_move(monkeypatch, key, size):
    driver = Driver(size=size)
    driver.press(key, "Right", "Right")
    shares = check_every_frame(monkeypatch, driver)
    driver.press("Right")
    for control in ("play", "view_menu", "faster", "barrier"):
        driver.frame(motion(driver.pixel(control)), seconds=0.2)
    assert len(shares) == 5 and min(shares) < 0.6


def test_a_window_that_was_uncovered_is_painted_again():
    driver = Driver(size=(640, 400))
    before = pixels(driver.picture())
    desktop.screen().fill((0, 0, 0))
    driver.frame(pygame.event.Event(pygame.WINDOWEXPOSED))
    assert pixels(driver.picture()) == before


def test_an_old_frame_lets_go_of_its_board_at_once():
    driver = Driver(Board.empty(300, 300), size=(640, 400))
    gc.disable()
    try:
        driver.press("F1")
        scene = weakref.ref(driver.session.scene(0))
        driver.press("Esc", "Right")
        assert scene() is None
    finally:
        gc.enable()


def test_calls_may_come_go_repeat_and_change_places():
    dice, size = random.Random(1), (40, 40)
    colours = [tuple(dice.choices(range(256), k=3)) for _ in range(6)]
    places = [Rect(dice.randint(-5, 30), dice.randint(-5, 30), 15, 15) for _ in colours]
    screen, shown = Surface(size, 0, 32), None
    for _ in range(300):
        frame, direct = Recording(size), Surface(size, 0, 32)
        chosen = dice.choices(range(6), k=dice.choice([3, 8, 150]))
        clip = dice.choice([Rect(0, 0, 40, 40), Rect(5, 8, 25, 20)])
        for surface in (frame, direct):
            surface.fill((255, 255, 255), surface.get_rect())
            surface.set_clip(clip)
            for number in chosen:
                surface.blit(rounded((15, 15), 7.5, colours[number]), places[number])
        frame.paint(screen, shown)
        shown = frame
        assert pixels(screen) == pixels(direct)
