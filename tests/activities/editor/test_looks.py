import pytest

from game.activities.compare.race import Compare
from game.methods import METHODS
from tests.window.test_legibility import assert_tidy, driver_at, written  # noqa: F401 (a fixture)

FIELDS = ("lesson title", "question", "explanation")


@pytest.mark.parametrize("text_size", [100, 150])
@pytest.mark.parametrize("size", [(1024, 600), (1280, 720), (700, 1100)], ids=str)
def test_nothing_in_the_editor_overlaps_or_is_cut_off(size, text_size, written):  # noqa: F811
    driver = driver_at(size, text_size)
    driver.choose("teach_menu", "Build a course")
    assert_tidy(driver, written)
    driver.click("method_menu")
    assert driver.window.controls.last_frame.named("entry 1").rect.h > 22
    driver.press("Esc")
    driver.choose("teach_menu", "Edit a copy")
    for rival in (None, METHODS["a-star-manhattan"]):
        driver.click("lesson 1")
        driver.session.set_view(view=rival and Compare(driver.session, rival))
        driver.press("R")
        driver.click("update")
        driver.window.say("Saved 20 lessons to /home/teacher/Documents/My course.knight.")
        assert_tidy(driver, written)
        assert all(driver.window.controls.last_frame.named(key).rect.h > 15 for key in FIELDS)
        driver.click("list")
        assert_tidy(driver, written)
