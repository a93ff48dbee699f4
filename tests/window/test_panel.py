"""What the panel really draws: the words, where they stand, and the colour behind them."""

import re

import pytest

from game.board import Board, presets
from game.methods import METHODS
from game.picture.fonts import Face
from game.picture.style import LIGHT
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


def stepped(method, steps):
    driver = Driver(Board.empty(8, 8), size=(1920, 1080))
    driver.session.choose_method(METHODS[method])
    driver.session.step_by_square(True)
    driver.settle()
    driver.press(*["Right"] * steps)
    return driver


def lit_lines(texts):
    return [
        text.strip() for text, face, ground in texts if (face, ground) == (Face.CODE, LIGHT.lit)
    ]


def test_the_lit_lines_are_those_that_ran(drawn):
    driver = stepped("bfs", 0)
    assert lit_lines(drawn(driver))[:2] == ["queue = deque([source])", "visited = {source}"]
    driver.press("Right")
    lit = lit_lines(drawn(driver))
    assert {"square = queue.popleft()", "queue.append(nxt)"} <= set(lit)
    assert not any(line.startswith("return") for line in lit)
    driver.press("End")
    assert lit_lines(drawn(driver)) == ["return layer"]


@pytest.mark.parametrize(
    ("method", "waiting"),
    [
        ("bfs", ["2,1", "2,4", "2,0", "0,4", "3,3", "3,1"]),
        ("stack", ["0,2", "4,0", "4,2", "1,3", "3,3", "1,2"]),
    ],
)
def test_the_chips_are_in_the_order_in_which_they_will_leave(drawn, method, waiting):
    driver = stepped(method, 2)
    assert [text for text, _, _ in drawn(driver) if re.fullmatch(r"\d,\d", text)] == waiting
    driver.press("Right")
    assert driver.headline.endswith(f"({waiting[0]})")


def test_predict_counts_right_wrong_and_missed_apart(drawn):
    driver = Driver(presets.starter())
    driver.press("Right", "P")
    driver.click((6, 3), (4, 3), (7, 2), (0, 0), "check")
    assert "3 right, 1 wrong, 2 missed" in [text for text, _, _ in drawn(driver)]


def test_the_first_screen_has_offers_and_no_button_moves_after_it():
    driver = Driver()
    named = lambda key: driver.window.controls.drawn.named(key)  # noqa: E731
    before = named("predict").rect, named("method_menu").rect
    assert named("try_yourself")
    driver.press("Right")
    assert not named("try_yourself")
    assert (named("predict").rect, named("method_menu").rect) == before
