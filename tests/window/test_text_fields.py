"""A text field in the event loop, here in a prompt."""

from unittest import mock

import pygame
import pytest

from game.core.text_field import TextField
from game.window import desktop
from game.window.action import Action
from game.window.popups import TEXT_FIELD, Prompt
from tests.window.driver import Driver, motion, mouse_down, mouse_up
from tests.window.typist import composing, sent, stroke, typed


class Asked(Driver):
    def __init__(self, text=""):
        super().__init__()
        self.field, self.answers = TextField(text, longest=400), []
        agree = Action("Go", lambda window: self.answers.append(self.field.text))
        prompt = Prompt("Code", "Type it.", [agree], text_field=self.field)
        prompt.why_not_text = lambda text: "" if text else "It is empty."
        self.window.show(prompt)
        self.window.needs_redraw = True
        self.frame()

    @property
    def box(self):
        return self.window.controls.last_frame.named(TEXT_FIELD).text_box

    def before(self, place):
        view = self.box.view
        return self.box.area.x + view.left_of(place, view.visible[0]) + 1, self.box.area.centery

    def pixels(self):
        return pygame.image.tobytes(self.picture().subsurface(self.box.area), "RGB")


def test_enter_answers_unless_the_text_is_refused():
    asked = Asked()
    asked.press("Enter")
    assert asked.window.popup.error_message == "It is empty."
    asked.frame(*typed("p 3?"))
    assert asked.window.popup.error_message == ""
    asked.press("Enter")
    assert (asked.answers, asked.window.popup) == (["p 3?"], None)


def test_a_burst_of_typing_is_drawn_once():
    asked = Asked()
    asked.frame()
    with mock.patch.object(desktop, "show_frame") as show_frame:
        asked.frame(*typed("quick fingers"), *stroke("Backspace"))
    assert (asked.field.text, show_frame.call_count) == ("quick finger", 1)


def test_altgr_types_and_ctrl_does_not():
    asked = Asked("x")
    asked.frame(*stroke("AltGr+A", "ą"), *stroke("Ctrl+1", "1"), *typed("b"))
    assert asked.field.text == "xąb"


def test_a_held_key_repeats_until_it_is_let_go():
    asked = Asked("abcdef")
    down, up = stroke("Backspace")
    asked.frame(down)
    for seconds in (0.2, 0.25, 0.07):
        asked.frame(seconds=seconds)
    asked.frame(up)
    asked.frame(seconds=1)
    assert asked.field.text == "abc"


def test_drag_and_double_and_triple_click_select():
    asked = Asked("one two three")
    plain = asked.pixels()
    asked.frame(mouse_down(asked.before(1)), motion(asked.before(6), 1), mouse_up(asked.before(6)))
    assert asked.field.selected == "ne tw"
    assert asked.pixels() != plain
    selected = []
    for _ in range(3):
        asked.frame(mouse_down(asked.before(5)), mouse_up(asked.before(5)))
        selected.append(asked.field.selected)
    assert selected == ["", "two", "one two three"]


def test_a_drag_held_past_the_edge_goes_on_scrolling():
    asked = Asked("word " * 16)
    asked.press("Home")
    asked.frame(mouse_down(asked.before(0)), motion((1270, asked.box.area.centery), 1))
    for _ in range(30):
        asked.frame(seconds=0.06)
    assert asked.field.selected == asked.field.text


def test_an_input_method_shows_its_composition_and_keeps_its_keys():
    asked = Asked("a")
    plain, caret = asked.pixels(), asked.box.caret
    with mock.patch.object(desktop, "start_typing") as start_typing:
        asked.frame(composing("ni"), *stroke("Backspace"), *stroke("Enter"), *stroke("Esc"))
        asked.frame()
    assert (asked.field.text, asked.answers) == ("a", [])
    assert asked.pixels() != plain
    assert start_typing.call_args.args[0] == asked.box.caret
    assert asked.box.caret.x > caret.x
    asked.frame(sent("你"), composing(""))
    assert asked.field.shown == "a你"


def test_a_click_on_the_answer_takes_the_composition_along():
    asked = Asked("a")
    asked.frame(composing("한"))
    asked.answer("Go")
    assert asked.answers == ["a한"]


@pytest.mark.parametrize(
    ("events", "text"),
    [
        ([*typed(" "), sent("가"), composing("")], "가 "),  # as Fcitx 5 sends them
        ([*typed("?!"), sent("가"), composing("")], "가?!"),
        ([*typed("3"), composing("각"), sent("각"), composing("")], "각3"),
        ([sent("가"), composing(""), *typed(" ")], "가 "),
        ([sent("'"), composing(""), *typed("s")], "'s"),  # the mark is what was composed
        ([sent("'")], "'"),
    ],
)
def test_a_mark_follows_the_syllable_that_it_ends(events, text):
    asked = Asked()
    asked.frame(composing("가"))
    asked.frame(*events)
    assert (asked.field.text, asked.field.composition) == (text, "")


@pytest.mark.parametrize("afterwards", [[composing("")], [composing(""), sent("교")]])
def test_a_composition_is_kept_once_when_the_window_loses_the_focus(afterwards):
    asked = Asked("학")
    asked.frame(composing("교"))
    asked.frame(pygame.event.Event(pygame.WINDOWFOCUSLOST), *afterwards)
    assert asked.field.text == "학교"
    asked.frame()
    asked.frame(composing("교"), sent("교"))
    assert asked.field.text == "학교교"


def test_a_long_composition_is_joined_from_its_pieces():
    asked = Asked()
    pieces = [("あ" * 10, 0), ("いう", 10)] * 2
    for text, start in pieces:
        asked.frame(
            pygame.event.Event(pygame.TEXTEDITING, text=text, start=start, length=len(text))
        )
    assert (asked.field.shown, asked.field.shown_caret) == ("あ" * 10 + "いう", 12)


def test_text_input_is_off_again_once_the_field_is_left():
    asked = Asked()
    asked.frame()
    with mock.patch.object(desktop, "stop_typing") as stop_typing:
        asked.press("Tab")
        asked.frame(*typed("x"))
    assert (stop_typing.call_count, asked.field.text) == (1, "")


@pytest.mark.parametrize(
    ("clipboard", "text", "problem"), [("b\n", "ab", ""), ("b" * 400, "a", "401")]
)
def test_paste_goes_to_the_field(clipboard, text, problem):
    asked = Asked("a")
    with mock.patch.object(desktop, "pasted_text", return_value=clipboard):
        asked.press("Ctrl+V")
    assert asked.field.text == text
    assert problem in asked.window.popup.error_message
