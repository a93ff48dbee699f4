import numpy as np
import pygame
import pytest

from game.board import Board
from game.core.lesson_views import view_on_show
from game.window.action import key_label
from game.window.input.key_names import key_name
from game.window.views.help import help_lines
from tests.oracle import truth_of
from tests.window.driver import Driver, key_events


def tab_to(driver, key):
    for _ in range(40):
        if driver.window.controls.focus == key:
            return
        driver.press("Tab")
    pytest.fail(f"Tab never reaches {key}")


@pytest.mark.parametrize(
    ("key", "scancode", "typed", "mod", "name"),
    [
        (ord("я"), pygame.KSCAN_Z, "", pygame.KMOD_LCTRL, "Ctrl+Z"),  # Russian
        (ord("z"), pygame.KSCAN_Y, "", pygame.KMOD_LCTRL, "Ctrl+Z"),  # German
        (ord("ß"), pygame.KSCAN_MINUS, "?", pygame.KMOD_LSHIFT, "?"),
        (ord("q"), pygame.KSCAN_A, "q", 0, "Q"),  # French
        (ord(","), pygame.KSCAN_M, ",", 0, ""),
        (ord("6"), pygame.KSCAN_6, "-", 0, "-"),
        (ord("0"), pygame.KSCAN_0, "à", 0, "0"),
        (
            ord("z"),
            pygame.KSCAN_Z,
            "",
            pygame.KMOD_LGUI | pygame.KMOD_RSHIFT,
            "Ctrl+Shift+Z",
        ),  # macOS
        (ord("n"), pygame.KSCAN_N, "N", pygame.KMOD_CAPS, "N"),
    ],
)
def test_shortcuts_on_other_layouts(key, scancode, typed, mod, name):
    event = pygame.event.Event(pygame.KEYDOWN, key=key, scancode=scancode, unicode=typed, mod=mod)
    assert key_name(event) == name


def test_no_name_or_key_is_used_twice_and_the_help_lists_every_key():
    window = Driver().window
    assert len(window.actions) == sum(map(len, window.groups.values()))
    assert len(window.action_by_key) == sum(len(action.keys) for action in window.actions.values())
    listed = {
        key for section in help_lines(window) for keys, _ in section for key in keys.split(", ")
    }
    assert "1 to 8" in listed
    assert {key_label(key) for key in window.action_by_key} <= listed | set("12345678")


def test_the_board_can_be_edited_from_the_keyboard():
    driver = Driver(Board.empty(4, 4))
    tab_to(driver, "board")
    driver.press("Right", "Enter", "Shift+Down", "Shift+Down", "Right", "D", "Enter", "Esc", "End")
    assert np.argwhere(driver.board.barriers).tolist() == [[0, 1], [1, 1], [2, 1]]
    assert driver.board.destination == (2, 2)
    assert driver.headline == f"{truth_of(driver.board).distance} moves"


def test_a_keyboard_stroke_is_one_step_of_undo():
    driver = Driver(Board.empty(5, 5))
    driver.press("Tab", "Down", *["Shift+Right"] * 3)
    assert driver.board.barriers.sum() == 4
    driver.press("Ctrl+Z")
    assert driver.board == Board.empty(5, 5)


def test_menus_and_forms_work_from_the_keyboard():
    driver = Driver()
    tab_to(driver, "size_menu")
    driver.press("Enter", "Up", "Enter", *"9999", "Enter")
    assert "from 1 to 4096" in driver.window.popup.error_message
    driver.press("Backspace", "Backspace", "Tab", "7", "Enter")
    assert (driver.board.shape, driver.window.controls.focus) == ((99, 7), "size_menu")


def test_the_focus_is_visible_wherever_it_goes():
    driver = Driver()
    driver.press("End")
    driver.frame(seconds=60)
    stops = [target.key for target in driver.window.controls.last_frame.targets if target.focusable]
    pictures = {pygame.image.tobytes(driver.picture(), "RGB")}
    for _ in stops:
        driver.press("Tab")
        pictures.add(pygame.image.tobytes(driver.picture(), "RGB"))
    assert len(pictures) == len(stops) + 1


def test_a_held_key_repeats_only_where_that_is_safe():
    driver = Driver(Board.empty(20, 20))
    for name, steps in (("PageDown", 1), ("Right", 4)):
        driver.press("Home")
        down, up = key_events(name)
        driver.frame(down)
        for _ in range(3):
            driver.frame(seconds=0.5)
        driver.frame(up)
        driver.frame(seconds=0.5)
        assert driver.headline == f"Layer {steps}"


def test_escape_closes_things_and_never_quits():
    driver = Driver()
    driver.press("F1")
    assert driver.window.popup
    driver.press("Esc", "Esc", "Esc")
    assert (driver.window.popup, driver.window.is_running) == (None, True)


def test_an_action_that_is_off_says_why():
    driver = Driver(Board.empty(600, 600))
    driver.press("Q")
    assert "262,144" in driver.notice


@pytest.mark.parametrize("way", ["Esc", "the cross"])
def test_compare_and_the_graph_are_left_in_the_same_ways(way):
    driver = Driver()
    usual = view_on_show(driver.session)
    for entries, cross in ((["compare", "A*"], "stop_comparing"), (["tree"], "hide_tree")):
        driver.choose(*entries)
        assert view_on_show(driver.session) != usual
        driver.press("Esc") if way == "Esc" else driver.click(cross)
        assert view_on_show(driver.session) == usual
