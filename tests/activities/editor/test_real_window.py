"""Typing a lesson in a real window, where the keyboard layout and the clipboard are X11's."""

import pytest

from game.formats import read_course
from tests.window.driver import Driver
from tests.window.test_real_window import desktop, display, wait_for  # noqa: F401 (fixtures)

ACUTE, CIRCUMFLEX = 21, 49  # the key codes of the German layout's dead keys


@pytest.mark.slow
def test_dead_keys_altgr_and_the_clipboard_reach_the_autosave(desktop, home):  # noqa: F811
    twin = Driver()
    pixels = [twin.pixel("teach_menu")]
    twin.click("teach_menu")
    labels = [getattr(entry, "label", "") for entry in twin.window.popup.entries]
    pixels.append(twin.pixel(f"entry {labels.index('Add this board as a lesson')}"))

    def words():
        texts = (path.read_bytes() for path in home.glob("courses/*.knight"))
        lessons = (read_course(text)[0].document.lesson for text in texts)
        return [(lesson.title, lesson.question) for lesson in lessons]

    desktop.run("setxkbmap", "de")
    desktop.start()
    for pixel in pixels:
        desktop.drag(pixel)
    wait_for(words, [("", "")])
    desktop.offer("∈ 你好")
    desktop.run("xdotool", "key", "--delay", 0, "r", ACUTE, "sleep", 0.5)  # the caret moves late
    desktop.keys("e", "space", CIRCUMFLEX, "o", "at", "ctrl+1", "Tab", "ctrl+v")
    wait_for(words, [("ré ô@", "∈ 你好")])
    desktop.keys("ctrl+shift+Left", "ctrl+x", "Escape", "Right")
    desktop.expect("Layer 1")
    wait_for(desktop.clipboard, "你好")
