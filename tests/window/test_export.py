"""From the window, the picture is what is on show."""

import sys

import pytest
from PIL import Image
from pypdf import PdfReader

from game.activities.lessons.catalogue import our_course
from game.board import Board
from game.storage.files import documents_folder
from tests.picture.test_figures import lesson, words_in
from tests.window.driver import Driver, motion, wheel


@pytest.fixture(autouse=True)
def no_dialog(monkeypatch):
    monkeypatch.setattr("game.window.dialogs.dialog_command", lambda *_: ["no-such-dialog"])


def exported(driver, choice):
    driver.choose(
        *(["teach_menu"] if choice in ("Handout", "Slides") else ["board_menu", "Export"]), choice
    )
    path = max(documents_folder().glob("*.[sp][vd][gf]"), key=lambda path: path.stat().st_mtime_ns)
    assert path.name in driver.notice
    return path


@pytest.mark.parametrize("choice", ["SVG", "PDF"])
def test_a_figure_has_the_step_on_show_and_its_queue(choice):
    driver = Driver(Board.empty(8, 8))
    driver.press("Home", "Q", "Right")
    words = words_in(exported(driver, choice))
    assert f"Dequeue 1 · {driver.headline}" in words and "(1,2) layer 1 (2,1) layer 1" in words


def test_a_comparison_has_both_sides():
    driver = Driver(text=lesson(title="Race", question="Who wins?", compare="a-star").encode())
    driver.press("Right", "Right")
    words = words_in(exported(driver, "SVG"))
    assert words.startswith("Race Who wins?")
    assert "BFS · 2 explored" in words and "A* · 2 explored" in words


def test_the_tree_stands_beside_its_board():
    driver = Driver(Board.empty(3, 3))
    driver.press("G", "End")
    words = words_in(exported(driver, "SVG"))
    assert "layer 4 no path" in words and "(1,2) (2,1) (2,0) (0,2) (0,1) (1,0) (1,1)" in words


def test_a_zoomed_figure_has_only_the_squares_in_view():
    driver = Driver(Board.empty(40, 40))
    driver.settle(motion(driver.pixel((30, 30))), wheel(8))
    numbers = words_in(exported(driver, "SVG")).partition("col ")[2].split()
    assert (
        abs(int(numbers[0]) - driver.window.projection.visible_region.cols.start)
        <= 2
        < int(numbers[0])
    )


def test_a_gif_follows_the_method():
    driver = Driver(text=lesson(method="a-star").encode())
    driver.press("Ctrl+Shift+E")
    with Image.open(next(documents_folder().glob("*.gif"))) as gif:
        assert gif.n_frames == driver.session.run.last_position + 1 > 7


def test_no_gif_gives_the_search_away_while_the_user_is_trying(monkeypatch, tmp_path):
    driver = Driver(Board.empty(8, 8))
    driver.press("T", "Ctrl+Shift+E")
    assert driver.notice == driver.session.activity.why_not_step != ""
    named = [sys.executable, "-c", f"print({str(tmp_path / 'peek.gif')!r})"]
    monkeypatch.setattr("game.window.dialogs.dialog_command", lambda *_: named)
    driver.press("Ctrl+E")
    assert [*tmp_path.glob("*.gif"), *documents_folder().glob("*.gif")] == []


@pytest.mark.slow
def test_the_course_is_a_handout():
    driver = Driver(lesson="2")
    driver.choose("teach_menu", f"Handout of “{our_course().name}”")
    pages = [page.extract_text() for page in PdfReader(documents_folder() / "handout.pdf").pages]
    lines = [line for page in pages for line in page.splitlines()]
    headings = [f"{n}. {our_course().title(n)}" for n in range(1, len(our_course()) + 1)]
    assert [line for line in lines if line in headings] == headings


def test_a_pdf_is_the_same_in_the_dark_theme():
    driver = Driver()
    light = PdfReader(exported(driver, "PDF")).pages[0].get_contents().get_data()
    driver.choose("view_menu", "Dark theme")
    assert PdfReader(exported(driver, "PDF")).pages[0].get_contents().get_data() == light
