from dataclasses import replace
from functools import cache
from itertools import combinations
from unittest import mock

import numpy as np
import pygame
import pytest

from game.activities.compare.race import compare_with
from game.activities.lessons.catalogue import our_course
from game.board import Board, edits, presets
from game.core.open_board import lesson_board
from game.methods import METHODS
from game.picture.fonts import Face, Font
from game.picture.markers import piece_areas
from game.picture.style import DARK, LIGHT
from game.window import desktop
from game.window.controls import DrawnFrame
from game.window.drawing.canvas import Canvas
from game.window.drawing.text import rendered, width_of, wrapped
from tests.window.driver import Driver

SCREENS = [((1024, 600), 100), ((1280, 720), 100), ((1280, 720), 150), ((700, 1100), 100)]
MORE_SCREENS = [((1024, 600), 150), ((1920, 1080), 150), ((700, 1100), 150), ((3840, 2160), 100)]
SHAPES = [(8, 8), (3, 60), (200, 5), (120, 120)]
TEXT_ON = {
    "text": "window panel sunken raised code accent_wash mistake_wash highlight tint "
    "light_square dark_square",
    "quiet": "window panel sunken code accent_wash light_square dark_square",
    "faded": "window panel sunken",
    "accent": "panel accent_wash",
    "path": "panel",
    "mistake": "panel code highlight mistake_wash",
    "on_accent": "accent path mistake correct quiet",
    "on_frontier": "frontier",
    "light_square": "barrier",
    "panel": "text",
}


def luminance(colour):
    share = np.array(colour) / 255
    linear = np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_text_has_a_contrast_of_at_least_4_5(theme):
    too_faint = {}
    for ink, grounds in TEXT_ON.items():
        for ground in grounds.split():
            low, high = sorted(luminance(getattr(theme, name)) + 0.05 for name in (ink, ground))
            if high / low < 4.5:
                too_faint[ink, ground] = round(high / low, 2)
    assert too_faint == {}


@pytest.fixture
def written(monkeypatch):
    """Each line of text on top in the last frame, with its inked rectangle and its clip."""
    lines, write, cover = [], Canvas.text, DrawnFrame.cover
    inked = cache(lambda sprite: sprite.get_bounding_rect(60))

    def recording(canvas, text, at, font, colour, *align):
        rect = write(canvas, text, at, font, colour, *align)
        ink = inked(rendered(text, font, colour)).move(rect.topleft)
        lines.append((text, ink, canvas.surface.get_clip()))
        return rect

    monkeypatch.setattr(desktop, "show_frame", lambda frame: None)  # No pixel is looked at.
    monkeypatch.setattr(Canvas, "text", recording)
    monkeypatch.setattr(DrawnFrame, "cover", lambda drawn: (lines.clear(), cover(drawn)))
    return lines


def press_unseen(driver, *keys):
    """Press keys, and finish the search that they start, without drawing the frames in between."""
    with mock.patch.object(driver.loop, "refresh"):
        driver.press(*keys)


def assert_tidy(driver, written):
    window = driver.window
    window.controls.pointer = None
    written.clear()
    driver.redraw()
    screen, layout = pygame.display.get_surface().get_rect(), window.layout
    parts = [
        layout.toolbar,
        *(pane.area for pane in layout.panes),
        layout.panel,
        layout.playback_bar,
    ]
    frames = [window.projection_in(pane.side).board_rect for pane in window.panes.each]
    frames += [
        target.rect for target in window.controls.last_frame.targets if target.key == "close-up"
    ]
    assert all(screen.contains(part) for part in parts)
    assert not any(one.colliderect(other) for one, other in combinations(parts, 2))
    buttons = [
        t for t in window.controls.last_frame.targets if t.on_press and t.focusable and t.rect.h
    ]
    assert [(a.key, b.key) for a, b in combinations(buttons, 2) if a.rect.colliderect(b.rect)] == []
    # What is written on squares is left out: zooming cuts through those on purpose.
    lines = [
        line for line in written if line[1] and (window.popup or line[1].collidelist(frames) < 0)
    ]
    if window.controls.last_frame.named("scroll"):
        lines = [(text, ink.clip(clip), clip) for text, ink, clip in lines if ink.colliderect(clip)]
    assert [text for text, ink, clip in lines if not clip.contains(ink)] == [], driver.headline
    inks = [ink for _, ink, _ in lines]
    overlapping = [text for text, ink, _ in lines if len(ink.collidelistall(inks)) > 1]
    assert overlapping == [], driver.headline


def first_quick(screens):
    """A whole sweep of every screen is slow, so only the first is in the quick tests."""
    return [*screens[:1], *(pytest.param(*each, marks=pytest.mark.slow) for each in screens[1:])]


def driver_at(size, text_size):
    driver = Driver(size=size)
    driver.window.settings = replace(driver.window.settings, text_size=text_size, motion=False)
    return driver


@pytest.mark.parametrize(("size", "text_size"), first_quick(SCREENS + MORE_SCREENS), ids=str)
def test_nothing_overlaps_or_is_cut_off(size, text_size, written):
    driver = driver_at(size, text_size)
    for shape in SHAPES:
        driver.session.edit(presets.scattered(Board.empty(*shape), 1, 15))
        for keys in ("Home", "Right Right", "P Enter", "P Q Right", "End", "Q"):
            press_unseen(driver, *keys.split())
            assert_tidy(driver, written)
    driver.session.edit(edits.resized(driver.board, 9, 9))
    compare_with(driver.session, METHODS["late-marking"])
    for key in ("Home", "Right", "End"):
        press_unseen(driver, key)
        assert_tidy(driver, written)
    driver.click("stop_comparing")
    for menu in ("size_menu", "lessons_menu", "board_menu", "view_menu", "method_menu", "help"):
        driver.press("Esc")
        driver.click(menu)
        assert_tidy(driver, written)
    driver.press("Esc")
    driver.choose("board_menu", "From a seed")
    assert_tidy(driver, written)
    driver.drop_text("0 0 1\n0 0 0\n")
    assert_tidy(driver, written)


@pytest.mark.parametrize(("size", "text_size"), first_quick(SCREENS), ids=str)
def test_every_lesson_fits(size, text_size, written):
    driver = driver_at(size, text_size)
    for number in range(1, len(our_course()) + 1):
        driver.session.open(lesson_board(number, our_course()))
        for key in ("Home", "Right", "Right", "End"):
            press_unseen(driver, key)
            assert_tidy(driver, written)
            assert not driver.window.controls.last_frame.named("scroll"), number


@pytest.mark.parametrize("size", [(1, 1), (40, 900), (900, 40), (200, 150), (420, 300)], ids=str)
def test_a_tiny_window_still_works(size):
    driver = Driver(size=size)
    driver.press("Q", "Right", "F1", "Esc", "Shift+Tab", "Enter", "Z", "End")
    assert driver.headline == "6 moves"
    driver.session.edit(Board.empty(1, 50))
    driver.press("End")
    assert driver.headline == "No path (-1)"


def test_pieces_close_together_on_a_large_board_both_show():
    driver = Driver(edits.resized(presets.starter(), 1000, 1000))
    knight, flag = piece_areas(
        driver.window.projection, driver.board.source, driver.board.destination
    ).values()
    assert not knight.touches(flag)


@pytest.mark.parametrize("side", [300, 1100])
def test_a_thin_wall_the_frontier_and_the_path_show_from_afar(side):
    driver = driver_at((1280, 720), 100)
    wall = (side // 2 + 1, 0), (side // 2 + 1, side - 1)
    driver.session.edit(edits.painted(Board.empty(side, side), [wall], True))
    driver.settle()

    def board_pixels():
        return pygame.surfarray.array3d(
            driver.picture().subsurface(driver.window.projection.board_rect)
        )

    greys = board_pixels()[100, 50:-50].mean(axis=1)
    assert np.median(greys) - greys.min() > 80
    driver.session.playback.jump(side // 5)
    driver.press("0")
    assert (board_pixels() == LIGHT.frontier).all(axis=2).sum() > 200
    driver.press("End")
    assert (board_pixels() == LIGHT.path).all(axis=2).sum() > 500


@pytest.mark.parametrize(("size", "text_size"), [SCREENS[0], *MORE_SCREENS[:2]], ids=str)
@pytest.mark.slow
def test_a_lessons_buttons_fit_the_narrow_panel_of_compare(size, text_size, written):
    driver = driver_at(size, text_size)
    driver.session.open(lesson_board(18, our_course()))
    driver.choose("compare", "Bidirectional")
    assert_tidy(driver, written)
    button = driver.window.controls.last_frame.named("own_board").rect
    assert driver.window.layout.panel.inflate(-40, 0).contains(button)


def test_a_size_is_not_split_across_lines():
    font = Font(Face.REGULAR, 18)
    assert wrapped("a board of 3 × 2.", font, width_of("a board of 3 ×", font))[-1] == "3 × 2."
