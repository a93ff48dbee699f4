"""What the first release saved opens whole in today's window."""

import shutil
from pathlib import Path

from game.activities.editor.actions import editor_of
from tests.window.driver import Driver

SAVED = Path(__file__).parents[1] / "fixtures" / "data-folder-1"


def entries(driver, menu):
    driver.click(menu)
    found = [entry for entry in driver.window.popup.entries if not isinstance(entry, str)]
    driver.press("Esc")
    return found


def test_progress_and_an_unsaved_course(home):
    shutil.copytree(SAVED, home, copy_function=shutil.copyfile)
    driver = Driver()
    done = [entry.label for entry in entries(driver, "lessons_menu") if entry.detail == "done"]
    levels = entries(driver, "practice_menu")
    passed = [entry.label[:2] for entry in levels if entry.is_on(driver.window)]
    assert (done, passed) == (["A knight jumps over barriers"], ["W2"])  # it has a new title
    driver.choose("teach_menu", "Edit “My course”")
    (lesson,) = editor_of(driver.window).draft.documents
    assert lesson.lesson.title == "Does a wall stop a knight?Mine: "
    assert lesson.lesson.explanation.endswith("only the square it lands on must be open.")
    assert lesson.board.barriers[:, 3].all()
