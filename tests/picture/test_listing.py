"""Code in colour."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.picture.fonts import Face, Font
from game.picture.listing import TokenKind, code_line, part_of, token_colour, tokens_of
from game.picture.style import DARK, LIGHT, Style
from tests.picture.test_shades import luminance

LANGUAGES = ["python", "java", "cpp", "text"]


def text_of(line):
    return "".join(token.text for token in line)


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("kind", TokenKind)
def test_every_ink_can_be_read_on_every_ground(theme, kind):
    for ground in (theme.code, theme.panel, theme.highlight, theme.mistake_wash):
        darker, lighter = sorted(map(luminance, (ground, token_colour(theme, kind))))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", 'return f(12, "a")  # why'),
        ("java", 'return f(12, "a");  // why'),
        ("cpp", 'return f(12, "a");  // why'),
    ],
)
def test_each_piece_has_its_kind(language, code):
    (line,) = tokens_of(code, language)
    kinds = {text.strip(" #/"): kind for text, kind in line}
    assert kinds["return"] is TokenKind.KEYWORD
    assert kinds["12"] is TokenKind.NUMBER
    assert kinds['"a"'] is TokenKind.STRING
    assert kinds["why"] is TokenKind.COMMENT


PIECES = ["\n", "\r", "\t", " ", '"""', "'", "/*", "*/", "#", "\\", "if", "x(", "){", "1", "队"]


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(LANGUAGES))
def test_colouring_changes_no_character(code, language):
    assert [text_of(line) for line in tokens_of(code, language)] == code.split("\n")


@given(st.integers(0, 30), st.none() | st.integers(0, 30))
def test_a_part_of_a_line_is_its_slice(start, stop):
    code = "    if x == 12: return 'a'"
    assert text_of(part_of(tokens_of(code)[0], start, stop)) == code[start:stop]


def test_tokens_keep_their_columns_after_wide_characters():
    shapes = code_line(Style(), tokens_of("队列 = 1")[0], (100, 50), Font(Face.CODE, 10))
    placed = [(shape.text, shape.at) for shape in shapes]
    assert placed == [
        ("队列 = ", (100, 50)),
        ("1", (142, 50)),
    ]
