"""Worksheets from the Board menu."""

import pytest
from pypdf import PdfReader

from game.board import RIGHT, Board
from game.cli import main
from tests.oracle import truth_of
from tests.window.driver import Driver, key_events
from tests.window.test_files import dialog  # noqa: F401 (a fixture)


@pytest.fixture
def out(tmp_path, dialog):  # noqa: F811
    (folder := tmp_path / "out").mkdir()
    dialog(folder / "week4")
    return folder


def fill_in(driver, *numbers):
    driver.choose("teach_menu", "Worksheets")
    for number in numbers:
        driver.press(*str(number), "Tab")


def test_the_form_gives_the_commands_boards_and_then_the_same_as_a_course_that_plays(out):
    driver = Driver(Board.empty(8, 8, RIGHT))
    fill_in(driver, 2, 6, 9, 5, 5, 77)
    driver.answer("PDF with key")
    assert "week4-key.pdf" in driver.notice and "seed 77" in driver.notice
    key = PdfReader(out / "week4-key.pdf").pages
    flags = "--count 2 --size 6x9 --distance 5 --seed 77 --moves right"
    assert len(key) == 3 and flags in key[0].extract_text()

    fill_in(driver)
    driver.answer("As a course")
    main(["worksheet", str(out / "command.knight"), *flags.split()])
    assert (out / "week4.knight").read_bytes() == (out / "command.knight").read_bytes()
    driver.drop_file(out / "week4.knight")
    assert driver.session.opened.lesson.title == "Variant 1"
    assert driver.headline != "5 moves"
    driver.press("End")
    assert (driver.headline, truth_of(driver.board).distance) == ("5 moves", 5)


@pytest.mark.parametrize("name", ["week4.pdf", "week4-key.pdf"])
def test_it_asks_before_replacing_either_file(out, name):
    (out / name).write_text("mine")
    driver = Driver()
    for answer in ("Cancel", "Replace"):
        assert [(path.name, path.read_text()) for path in out.iterdir()] == [(name, "mine")]
        fill_in(driver, 1)
        driver.answer("PDF with key")
        assert name in driver.window.popup.text
        driver.answer(answer)
    assert [len(PdfReader(path).pages) for path in sorted(out.iterdir())] == [2, 1]


def test_a_request_that_cannot_be_met_keeps_the_form_open(out):
    driver = Driver()
    fill_in(driver, 30, 3, 3, 12, 12)
    driver.answer("PDF with key")
    assert "needs 13 squares" in driver.window.popup.error_message
    assert [field.value for field in driver.window.popup.fields][:4] == [30, 3, 3, 12]


def test_the_question_before_replacing_gives_the_old_seed(out):
    main(["worksheet", str(out / "week4.pdf"), "--count", "1", "--seed", "123456"])
    driver = Driver()
    fill_in(driver, 1)
    driver.answer("PDF with key")
    assert "--seed 123456" in driver.window.popup.text


def test_a_notice_leaves_the_progress_and_its_cancel_in_reach(out):
    driver = Driver()
    driver.choose("teach_menu", "Worksheets")
    driver.frame(*key_events("Enter"))
    driver.frame(*key_events("Ctrl+E"))
    notice, cancel = map(driver.window.controls.last_frame.named, ("notice", "message"))
    assert "still running" in driver.notice and notice.rect.bottom < cancel.rect.top
    driver.click("message")
    assert (driver.notice, list(out.iterdir())) == ("Cancelled.", [])


def test_cancelling_part_way_writes_nothing(out):
    driver = Driver()
    driver.choose("teach_menu", "Worksheets")
    driver.frame(*key_events("Enter"))
    while driver.window.file_job.task.progress < 0.3:
        driver.frame()
    driver.press("Esc")
    assert (driver.notice, list(out.iterdir())) == ("Cancelled.", [])
