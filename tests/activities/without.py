"""Uses a copy of the program that lacks one activity: `python -m tests.activities.without`.

It opens every menu and every bundled lesson, and prints what it saw as JSON.
"""

import json
from contextlib import suppress

from game.core.playback import END
from game.storage.files import lesson_files
from tests.window.driver import Driver


def open_every_menu(driver):
    for name, action in driver.window.actions.items():
        is_on_screen = driver.window.controls.last_frame.named(name) is not None
        if action.opens_menu and is_on_screen:
            driver.click(name)
            assert driver.window.popup.entries
            driver.press("Esc")


def open_lesson(driver, name):
    """Return what the window says on opening it. With no Lessons menu, its file is opened."""
    driver.window.notice = None
    if action := driver.window.actions.get(f"lesson {name}"):
        action.perform(driver.window)
        driver.redraw()
    else:
        driver.drop_file(lesson_files()[name])
    said = driver.notice
    driver.press("Right")
    driver.session.playback.jump(END)
    driver.settle()
    driver.redraw()
    return said


def build_a_course(driver):
    """Return whether there is an editor. A lesson keeps its view when it is shown again."""
    with suppress(ImportError):
        from game.activities.editor.actions import editor_of

        editor = editor_of(driver.window)
        driver.press("Q")
        driver.choose("teach_menu", "Add this board")
        driver.click("add_slide")
        editor.show(editor.draft.lessons[0])
        driver.redraw()
        assert editor.lesson.view.view == "square"
        assert not editor.has_unstored_board_changes
        driver.session.stop(editor)
        driver.redraw()
        return True
    return False


def main():
    driver = Driver()
    open_every_menu(driver)
    driver.press("Space")
    while driver.session.playback.is_playing:
        driver.frame(seconds=1)
    seen = {"headline": driver.headline, "has_editor": build_a_course(driver)}
    seen["said"] = {name: open_lesson(driver, name) for name in lesson_files()}
    open_every_menu(driver)
    print(json.dumps(seen))


if __name__ == "__main__":
    main()
