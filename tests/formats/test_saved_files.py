"""Files that earlier releases saved open unchanged.

`contents.json` records what the last release without mud read in each of them.
"""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest

from game.formats import course_parts, read_board, read_course
from game.storage.board_store import BoardStore

FIXTURES = Path(__file__).parents[1] / "fixtures"
CONTENTS = json.loads((FIXTURES / "saved-1" / "contents.json").read_bytes())


def described(document):
    board = document.board
    keys = {key: value for key, value in asdict(document.lesson_or_empty).items() if value}
    return {
        "rows": "/".join("".join(row) for row in np.where(board.barriers, "#", ".")),
        "problem": f"{board.moves.name} {board.source} {board.destination}",
        "lesson": keys if document.lesson else None,
        "unknown_keys": dict(document.unknown_keys),
    }


@pytest.mark.parametrize("name", CONTENTS)
def test_a_saved_file_opens_as_it_did(name):
    readings = read_course((FIXTURES / name).read_bytes())
    documents = [reading.document for reading in readings]
    assert [described(document) for document in documents] == CONTENTS[name]
    assert all(reading.is_lossless for reading in readings)
    assert not any(document.board.has_mud for document in documents)


@pytest.mark.parametrize("name", ["course.knight", "walled-in.knight"])
def test_a_file_without_mud_is_saved_again_byte_for_byte(name):
    saved = (FIXTURES / "saved-1" / name).read_bytes()
    assert b"".join(course_parts(reading.document for reading in read_course(saved))) == saved


def test_a_recent_board_without_mud_keeps_its_file_name(home):
    (saved,) = BoardStore(FIXTURES / "saved-1" / "edited-lessons").recent()
    store = BoardStore(home)
    store.save_recent("key", read_board(saved.path.read_bytes()).document)
    assert [recent.path.name for recent in store.recent()] == [saved.path.name]
