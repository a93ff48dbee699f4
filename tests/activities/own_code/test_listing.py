"""How a user's source and values are fitted into the room that there is."""

import pytest

from game.activities.own_code import listing
from game.activities.own_code.blocks import Source
from game.picture.ruler import columns
from tests.judge.helpers import JAVA, PYTHON, changed


def texts(source, width):
    lines = listing.lines_of(source)
    rows = listing.rows_of_source(source, width)
    return [" " * row.indent + lines[row.line - 1][row.start : row.stop] for row in rows]


def test_rows_keep_real_indents_and_stay_within_the_width():
    assert texts(PYTHON, 200) == PYTHON.splitlines()
    source = "a\n\t\tb = 1  # " + "访问过的格子" * 4 + "\n" + "c" * 999
    rows = texts(source, 30)
    assert rows[1].startswith("        b = 1")
    assert "".join(row.strip() for row in rows).count("格子") == 4
    assert max(sum(map(columns, row)) for row in rows) <= 30
    assert listing.rows_of_source(source, 30)[-1].is_cut


def test_a_long_line_breaks_between_its_items():
    rows = texts("moves = [(1,2),(1,-2),(-1,2),(-1,-2)]", 26)
    assert [row.strip() for row in rows] == ["moves = [(1,2),(1,-2),", "(-1,2),(-1,-2)]"]


def test_the_loops_around_a_line_go_by_its_indent():
    assert listing.loops_around(PYTHON, 14) == [5, 9]
    assert listing.loops_around(PYTHON, 15) == []
    assert listing.loops_around(JAVA, 12) == [5, 8, 9]


def lines_on_show(text, lit, room):
    source = Source(text, "python", 2, (lit,))
    rows = listing.rows_of_source(text, 200)
    first = max(0, min(listing.automatic_top_row(rows, source, room), len(rows) - room))
    return [row.line for row in listing.rows_on_show(rows, source, first, room)[0]]


def test_a_loop_that_fits_stays_still_while_it_goes_round():
    views = [lines_on_show(PYTHON, lit, 11) for lit in range(5, 15)]
    assert views == [list(range(5, 16))] * 10


@pytest.mark.parametrize("room", [5, 8, 14])
def test_the_loops_of_the_lit_line_stay_in_view_however_long_they_are(room):
    long = changed(PYTHON, "r, c = row", "pass\n                " * 40 + "r, c = row")
    for lit in range(10, 55):
        shown = lines_on_show(long, lit, room)
        assert {5, 9, lit} <= set(shown) and shown == sorted(set(shown))


@pytest.mark.parametrize("width", range(10, 31))
def test_a_value_is_cut_between_words(width):
    value = "[[False, False], [True, False]]"
    kept = listing.shortened(value, width)
    assert len(kept) <= width and kept.endswith(", …") and value.startswith(kept[:-1])
