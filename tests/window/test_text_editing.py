"""The editing model, in a font where every character is one wide."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.board import UserError
from game.core.text_field import TextField, is_boundary, word_around
from game.window.text import keys
from game.window.text.lines import TextView, wrap

FAMILY = "👩\u200d👩\u200d👧"


class Typist:
    def __init__(self, text="", keymap=keys.PC, multiline=True, width=10, rows=3):
        self.field, self.keymap, self.copied = TextField(text, multiline), keymap, ""
        self.view = TextView(self.field, len, width, rows)
        self.view.reveal_caret()

    def do(self, steps):
        """Keys by name, and after a colon what to type, with _ for a space."""
        clipboard = keys.Clipboard(lambda text: setattr(self, "copied", text), lambda: self.copied)
        for step in steps.split():
            if step.startswith(":"):
                for character in step[1:].replace("_", " "):
                    self.field.type(character)
                    self.view.reveal_caret()
            else:
                assert keys.press(self.view, step, self.keymap, clipboard), step
        return self

    @property
    def marked(self):
        text, (start, end) = self.field.text, self.field.selection
        return text[:start] + (f"[{text[start:end]}]" if end > start else "|") + text[end:]

    @property
    def on_show(self):
        return [self.field.shown[start:end] for start, end in self.view.visible]


@pytest.mark.parametrize(
    ("text", "steps", "expected"),
    [
        ("ab", "Left :x", "ax|b"),
        ("ab", "Home Backspace Delete", "|b"),
        ("abc", "Shift+Left Shift+Left", "a[bc]"),
        ("abc", "Shift+Left Shift+Left Left", "a|bc"),
        ("abc", "Home Shift+Right Shift+Right Right", "ab|c"),
        ("abc", "Ctrl+A :x", "x|"),
        ("it's, ok", "Ctrl+Left Ctrl+Left", "|it's, ok"),
        ("it's, ok", "Home Ctrl+Shift+Right", "[it's], ok"),
        ("one two", "Ctrl+Backspace", "one |"),
        ("one two", "Home Ctrl+Delete", "| two"),
        ("ab", "Shift+Left Ctrl+X Home Ctrl+V Shift+Insert", "bb|a"),
        ("ab", "Shift+Left Ctrl+C Right Ctrl+C Ctrl+V", "abb|"),
        ("ab", "Left Enter", "a\n|b"),
        ("ae\u0301", "Backspace", "a|"),
        (f"a{FAMILY}", "Shift+Left", f"a[{FAMILY}]"),
        ("🇫🇷🇩🇪", "Backspace", "🇫🇷|"),
        ("abcdef\nx\nabcdef", "Left Up Up", "abcde|f\nx\nabcdef"),
        ("ab\ncd", "Up Up", "|ab\ncd"),
        ("ab\ncd", "Ctrl+Home Shift+Down Shift+Down", "[ab\ncd]"),
        ("one two three", "Home", "one two |three"),
        ("0123456789abc", "Ctrl+Home End End Home", "|0123456789abc"),
        ("a\nb\nc\nd\ne", "PageUp", "a\nb|\nc\nd\ne"),
        ("", ":one_two Ctrl+Z", "one |"),
        ("", ":one_two Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Y Ctrl+Shift+Z", "one two|"),
        ("abc", "Backspace Backspace Ctrl+Z", "abc|"),
        ("abc", "Ctrl+A :xy Ctrl+Z", "[abc]"),
        ("", ":a Ctrl+Z :b Ctrl+Y", "b|"),
    ],
)
def test_keys(text, steps, expected):
    assert Typist(text).do(steps).marked == expected


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("Alt+Left", "a\none |two"),
        ("Cmd+Shift+Left", "a\n[one two]"),
        ("Cmd+Up", "|a\none two"),
        ("Alt+Backspace", "a\none |"),
        ("Cmd+Backspace", "a\n|"),
        ("Ctrl+A Ctrl+F Ctrl+K", "a\no|"),
        ("Cmd+A Cmd+X Cmd+V Cmd+Z Cmd+Shift+Z", "a\none two|"),
    ],
)
def test_the_keys_of_macos(steps, expected):
    assert Typist("a\none two", keys.MAC).do(steps).marked == expected


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("one two three", ["one two ", "three"]),
        ("0123456789 x", ["0123456789 ", "x"]),
        ("0123456789abc", ["0123456789", "abc"]),
        ("a\n\nb\n", ["a", "", "b", ""]),
        ("a 一二三四五六七八。九", ["a 一二三四五六七", "八。九"]),
    ],
)
def test_wrapping(text, lines):
    assert [text[start:end] for start, end in wrap(text, len, 10)] == lines


def test_long_text_scrolls_to_the_caret():
    line = Typist("0123456789abcdef", multiline=False)
    assert line.on_show == ["6789abcdef"]
    assert line.do("Left " * 11).on_show == ["56789abcdef"]
    assert line.do("End Backspace Backspace").on_show == ["456789abcd"]
    page = Typist("a\nb\nc\nd\ne")
    assert page.on_show == ["c", "d", "e"]
    assert page.do("Up Up Up").on_show == ["b", "c", "d"]


def test_a_double_click_takes_one_kind_of_character():
    text = "don't  go?!\nx"
    found = [text[slice(*word_around(text, place))] for place in (0, 5, 8, 11, 13)]
    assert found == ["don't", "  ", "go", "?!", "x"]


def test_pasted_text_is_made_fit_for_the_field():
    line, page = TextField(), TextField(multiline=True)
    for field in (line, page):
        field.paste("a\r\nb\tc\0\ud800\n")
    assert (line.text, page.text) == ("a b c", "a\nb    c\n")


def test_too_much_is_refused_whole_and_what_is_too_long_already_can_shrink():
    field = TextField("abcdef", longest=3)
    with pytest.raises(UserError, match="8 characters long, but the limit for this field is 3"):
        field.paste("xy")
    field.erase_to(5)
    assert field.text == "abcde"


def test_a_composition_shows_but_is_not_yet_text():
    field = TextField("abc")
    field.select(1, 2)
    field.compose("ni", 1)
    assert (field.shown, field.shown_caret, field.text) == ("anic", 2, "abc")
    field.type("你")
    assert (field.shown, field.text) == ("a你c", "a你c")


PAIRS = [row[1:] for row in (*keys.PC.moves, *keys.PC.erasures)]
NAMES = [shift + name for pair in PAIRS for name in pair for shift in ("", "Shift+")]
TYPED = [":a", ":word_", ":\u0301", ":你好", f":{FAMILY}", ":🇫", ":____"]


@given(
    st.lists(st.sampled_from([*NAMES, *keys.PC.commands, *TYPED * 4]), max_size=25), st.booleans()
)
def test_any_keys_keep_the_caret_in_view_and_can_all_be_undone(steps, multiline):
    start = "some words\nto start with"
    typist = Typist(start, multiline=multiline)
    typist.field.longest = 10**9
    for step in steps:
        field, view = typist.do(step).field, typist.view
        assert is_boundary(field.text, field.caret)
        assert view.visible[0].start <= field.caret <= view.visible[-1].end
    assert typist.do("Ctrl+Z " * 150).field.text == start
