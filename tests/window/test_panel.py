"""What the panel really draws: the words, where they stand, and the colour behind them."""

import pytest

from game.board import presets
from game.window.drawing.canvas import Canvas
from tests.window.driver import Driver, colour_so_far


@pytest.fixture
def drawn(monkeypatch):
    """Draws a frame, and gives the panel's texts in reading order, with their faces and grounds."""
    texts, write = [], Canvas.text

    def recording(canvas, text, at, font, colour, *align):
        ground = colour_so_far(canvas.surface, (int(at[0]), int(at[1])))[:3]
        texts.append((text, font.face, ground, write(canvas, text, at, font, colour, *align)))
        return texts[-1][-1]

    def draw(driver):
        texts.clear()
        with monkeypatch.context() as patch:
            patch.setattr(Canvas, "text", recording)
            driver.redraw()
        inside = [text for text in texts if driver.window.layout.panel.contains(text[-1])]
        return [text[:3] for text in sorted(inside, key=lambda t: (t[-1].centery, t[-1].x))]

    return draw


def test_predict_counts_right_wrong_and_missed_apart(drawn):
    driver = Driver(presets.starter())
    driver.press("Right", "P")
    driver.click((6, 3), (4, 3), (7, 2), (0, 0), "check")
    assert "3 correct, 1 wrong, 2 missed" in [text for text, _, _ in drawn(driver)]


def test_the_first_screen_has_offers_and_no_button_moves_after_it():
    driver = Driver()
    named = lambda key: driver.window.controls.last_frame.named(key)  # noqa: E731
    before = named("predict").rect, named("method_menu").rect
    assert named("try_yourself")
    driver.press("Right")
    assert not named("try_yourself")
    assert (named("predict").rect, named("method_menu").rect) == before
