"""Words and code, broken into lines."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.picture.fonts import Face, Font
from game.picture.listing import language_of
from game.picture.prose import WRAP_SIGN, lay_out_code, lay_out_words
from game.picture.ruler import ON_PAPER
from game.picture.shapes import Text
from game.picture.style import Style

FONT = Font(Face.REGULAR, 20)


def lines_of(text, width=300):
    return lay_out_words(ON_PAPER, text, FONT, width).lines


def right_edge(passage):
    texts = [shape for shape in passage.shapes(Style(), (0, 0)) if isinstance(shape, Text)]
    edges = [text.at[0] + ON_PAPER.width_of(text.text.rstrip(), text.font) for text in texts]
    return max(edges, default=0)


@pytest.mark.parametrize(("typed", "marker"), [("-", "•"), ("1.", "1."), ("12)", "12)")])
def test_an_item_hangs_from_its_marker(typed, marker):
    first, *rest = lines_of(f"{typed} " + "word " * 20)
    assert (first.marker, first.marker_indent) == (marker, 0)
    assert first.indent > ON_PAPER.width_of(marker, FONT)
    assert {(line.marker, line.indent) for line in rest} == {("", first.indent)}


def test_indents_are_kept():
    outer, more, inner, innermost, back = lines_of("- a\n  more\n  - b\n    - c\n- d")
    assert more.indent == inner.marker_indent == outer.indent == back.indent
    assert innermost.marker_indent == inner.indent > outer.indent


@pytest.mark.parametrize("text", ["-1 means no path", "3.5 moves", "a - b", "-"])
def test_a_minus_or_a_decimal_makes_no_list(text):
    assert [(line.marker, line.text) for line in lines_of(text)] == [("", text)]


def test_what_is_cut_short_says_so():
    passage = lay_out_words(ON_PAPER, "one\ntwo words\nthree", FONT, 300)
    assert [line.text[-1] for line in passage.cut_short(2).lines] == ["e", "…"]
    assert passage.cut_short(3) == passage


PIECES = ["word", " ", "  ", "\n", "\n- ", "\n    - ", "\t", "x" * 70, "(", ",", "8 × 8", "\n2. "]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@given(TEXTS, st.integers(200, 900))
def test_words_lose_nothing_and_keep_to_their_width(text, width):
    passage = lay_out_words(ON_PAPER, text, FONT, width)
    shown = "".join(line.marker + line.text for line in passage.lines)
    assert "".join(shown.replace("•", "-").replace("–", "-").split()) == "".join(text.split())
    assert right_edge(passage) <= width


@given(TEXTS, st.integers(300, 900))
def test_code_loses_nothing_and_keeps_to_its_width(code, width):
    passage = lay_out_code(code, 20, width)
    shown = ""
    for line in passage.lines:
        if line.marker != WRAP_SIGN:
            shown += "\n"
        shown += "".join(token.text for token in line.tokens)
    typed = "\n".join(line.rstrip() for line in code.expandtabs(4).split("\n"))
    assert shown.strip("\n") == typed.strip("\n")
    assert right_edge(passage) <= width


def test_code_shrinks_only_where_that_saves_a_line_from_wrapping():
    fitting, wide, endless = (lay_out_code("x" * count, 24, 1000) for count in (60, 80, 400))
    assert (fitting.font.size, len(fitting.lines)) == (24, 1)
    assert (wide.font.size, len(wide.lines)) == (20, 1)
    assert (endless.font.size, endless.lines[1].marker) == (24, WRAP_SIGN)


@pytest.mark.parametrize(
    ("code", "language"),
    [
        ("seen = {\n    source,\n}  # first;", "python"),
        ("Queue<Point> queue = new ArrayDeque<>();  // it's empty", "java"),
        ("#include <queue>\nstd::queue<int> q;", "cpp"),
    ],
)
def test_a_listing_is_coloured_in_its_own_language(code, language):
    assert language_of(code) == language
