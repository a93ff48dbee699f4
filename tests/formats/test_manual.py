"""The examples in docs/formats.md are all one problem, and each must read as that."""

import re
from textwrap import dedent

import pytest

from game.board import KNIGHT
from game.formats import ReadOptions, read_board, write_copy, write_lintcode
from tests.formats.helpers import seen, write_knight
from tests.formats.manual import EXAMPLES, PAGE


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_gives_the_board_that_the_page_describes(example):
    assert seen(example) == ".#../...D/S.#."
    assert read_board(example, ReadOptions(moves=KNIGHT)).notes == ()


def test_the_indented_examples_give_what_the_page_says():
    first, muddy = (dedent(block) for block in re.findall(r"\n\n((?: {4}.*\n)+)", PAGE))
    assert seen(first) == ".#../...D/S.#."
    assert write_copy(read_board(muddy).document.board) == muddy


def test_every_form_has_an_example():
    assert len({read_board(example).format_name for example in EXAMPLES}) == 5


def test_the_page_shows_what_copy_and_save_write():
    copied, saved = EXAMPLES[0], EXAMPLES[-1]
    assert write_lintcode(read_board(copied).document.board) == copied
    assert write_knight(read_board(saved).document).decode() == saved
