"""Slides on the screen, and a course as a PDF of its screens or as a handout."""

from pathlib import Path

import pygame
import pytest
from PIL import Image
from pypdf import PdfReader

from game.activities.lessons.exports import FIRST_STEPS, PLAYED_SAMPLES, SAMPLES
from game.window.controls import BOARD
from tests.activities.lessons.test_presenting import lines_drawn
from tests.picture.test_figures import export, lesson, viewed, words_in  # noqa: F401 (a fixture)
from tests.picture.test_pixels import worst_difference
from tests.window.driver import Driver
from tests.window.test_export import exported, no_dialog  # noqa: F401 (a fixture)
from tests.window.test_legibility import assert_tidy, written  # noqa: F401 (a fixture)

# ruff: noqa: F811

SLIDE = """knight-path 1
title: Plan
question: |
  First line
  Second line
explanation: Because.
view: slide
code: |
  while queue:
      take(queue)
"""
MAZE = "moves: maze\nsource: 0,0\ndestination: 1,1\nboard:\n..\n#.\n"
WALK = f"knight-path 1\ntitle: Walk\nexplanation: Done.\nmethod: parents\nview: square\n{MAZE}"
GRAPH = f"knight-path 1\ntitle: Tree\nquestion: |\n  One\n  Two\nview: tree\n{MAZE}"
RACE = f"knight-path 1\ntitle: Race\ncompare: stack\n{MAZE}"
LECTURE = SLIDE + WALK + GRAPH + RACE


def texts(driver):
    return [text for text, _, _ in lines_drawn(driver)]


def presenting(text, size=(1280, 720)):
    driver = Driver(text=text.encode(), size=size)
    driver.window.windowed_size, driver.window.notice = size, None
    driver.resize(size)
    return driver


def test_a_slide_has_no_board_and_explains_at_the_next_press():
    driver = presenting(LECTURE)
    shown = ["Plan", "First line", "Second line", "while queue:", "    take(queue)"]
    assert (texts(driver)[:5], driver.headline) == (shown, "Plan")
    assert "Because." not in texts(driver)
    assert driver.window.controls.drawn.named(BOARD) is None
    driver.press("PageDown")
    assert texts(driver)[:6] == [*shown, "Because."]
    driver.press("PageDown")
    assert driver.window.controls.drawn.named(BOARD)


def test_no_key_edits_or_searches_the_board_behind_a_slide():
    driver = Driver(text=LECTURE.encode())
    for key in "RCMGPTQ":
        driver.press(key)
        assert (driver.headline, driver.session.opened.edited) == ("Plan", False), key


@pytest.mark.parametrize("size", [(1024, 600), (700, 1100)], ids=str)
def test_a_long_listing_is_whole_on_its_slide(size, written):
    code = [f"line_{number} = distance[square] + {number}" for number in range(30)]
    driver = presenting(SLIDE + "".join(f"  {line}\n" for line in code), size)
    assert set(code) <= set(texts(driver))
    assert_tidy(driver, written)


@pytest.mark.parametrize("start", [presenting, lambda text: Driver(text=text.encode())])
def test_a_lesson_with_a_board_keeps_its_line_breaks_and_shows_its_code(start):
    text = lesson(question="|\n  One\n  Two", code="|\n  if a:\n      b")
    assert {"One", "Two", "if a:", "    b"} <= set(texts(start(text)))


@pytest.mark.slow
def test_each_page_of_the_slides_is_the_screen_after_one_more_press(export):
    assert export(LECTURE, "out.pdf", "--slides") == (0, "")
    driver, data = presenting(LECTURE, (1920, 1080)), Path("out.pdf").read_bytes()
    pages = PdfReader("out.pdf").pages
    for number, page in enumerate(pages, 1):
        driver.frame(seconds=9)
        driver.frame(seconds=9)
        assert page.mediabox[2:] == [1920, 1080]
        assert set(" ".join(texts(driver)).split()) <= set(words_on(page)), number
        if number in (2, 5, len(pages) - 4):
            screen = Image.frombytes(
                "RGB", (1920, 1080), pygame.image.tobytes(driver.picture(), "RGB")
            )
            flags = "-f", str(number), "-l", str(number), "-r", "72", "-png", "-"
            assert (
                worst_difference(viewed("pdftoppm", data, *flags).reduce(4), screen.reduce(4)) < 50
            )
        is_over = driver.session.opened.lesson_number == 4 and driver.session.playback.at_end
        assert is_over == (number == len(pages))
        driver.press("PageDown")


def words_on(page):
    words = []
    page.extract_text(visitor_text=lambda text, *_: words.extend(text.split()))
    return words


@pytest.mark.parametrize(
    ("keys", "count"),
    [({"method": "late-marking"}, FIRST_STEPS + SAMPLES), ({"play": "yes"}, PLAYED_SAMPLES)],
)
@pytest.mark.slow
def test_a_long_run_is_sampled_and_says_so(export, keys, count):
    text = lesson(view="square", explanation="The end.", **keys)
    code, said = export(text, "out.pdf", "--slides")
    pages = [page.extract_text() for page in PdfReader("out.pdf").pages]
    assert (code, "sampled" in said, len(pages)) == (0, True, count + 1)
    assert all("Sampled: step" in page for page in pages)
    assert ["The end." in page for page in pages] == [False] * count + [True]


@pytest.mark.parametrize("flags", [["out.png"], ["out.pdf", "--bare"], ["out.pdf", "--step", "1"]])
def test_slides_are_whole_screens_in_a_pdf(export, flags):
    code, said = export(LECTURE, *flags, "--slides")
    assert (code, "--slides" in said, Path(flags[0]).exists()) == (2, True, False)


def test_slides_of_another_method_leave_the_explanation_out(export):
    export(WALK, "out.pdf", "--slides", "--method", "stack")
    assert "(DFS) says 2" in words_in("out.pdf") and "Done." not in words_in("out.pdf")


def test_the_window_writes_the_same_slides_as_the_command(export):
    export(SLIDE + WALK, "out.pdf", "--slides")
    assert words_in(exported(Driver(text=(SLIDE + WALK).encode()), "Slides")) == words_in("out.pdf")


def test_the_handout_has_slides_line_breaks_queues_and_code(export):
    assert export(LECTURE, "out.pdf") == (0, "")
    slide, walk, graph, _ = (page.extract_text() for page in PdfReader("out.pdf").pages)
    assert slide == "1. Plan\nFirst line\nSecond line\nwhile queue:\n    take(queue)\nBecause."
    assert "Queue after step 1 (1)\nlayer 1: 0,1" in walk and "parent[nxt] = square" in walk
    assert "One\nTwo" in graph


def test_a_handout_of_step_0_gives_no_answer(export):
    assert export(SLIDE + WALK, "out.pdf", "--step", "0") == (0, "")
    assert not {"Because.", "Done."} & set(words_in("out.pdf").split())


def test_a_slide_alone_is_a_figure_of_its_words(export):
    assert export(SLIDE, "out.pdf") == (0, "")
    assert words_in("out.pdf") == "Plan First line Second line while queue: take(queue) Because."
