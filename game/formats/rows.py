"""Rows of 0 and 1: typed by hand, printed by a program or saved from a spreadsheet."""

from game.formats.cells import DIGITS
from game.formats.draft import Draft
from game.formats.table import read_table
from game.formats.text import Text

NAME = "rows of 0 and 1"


def read(text: Text) -> Draft | None:
    return read_table(text, DIGITS)
