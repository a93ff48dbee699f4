"""A character map, as in a homework maze: dots, walls and a letter on each endpoint."""

from game.formats.cells import PICTURE
from game.formats.draft import Draft
from game.formats.table import read_table
from game.formats.text import Text

NAME = "a character map"


def read(text: Text) -> Draft | None:
    return read_table(text, PICTURE)
