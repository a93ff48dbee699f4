"""Telling the files of earlier worksheets from any others, and which request made them."""

import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.board import BoardError
from game.formats import Document, Lesson, course_parts
from game.search.work import Work
from game.state.worksheets.boards import variants_for
from game.state.worksheets.request import Request, request_in
from game.state.worksheets.variant import Variant
from game.storage.files import is_file, read_file

# What each PDF gives as its subject. The sheets' has no seed, which would give the answers.
SHEETS_SUBJECT, KEY_SUBJECT = "Worksheets", "Key to worksheet"


class Origin(NamedTuple):
    request: Request | None  # sheets don't say


def course_of(variants: list[Variant], request: Request) -> list[Document]:
    """Its last words say how to make it again, as the foot of a key does."""
    *lessons, last = (variant.as_lesson(number) for number, variant in enumerate(variants, 1))
    words = last.lesson or Lesson()
    words = replace(words, explanation=f"{words.explanation} Made with {request.flags}")
    return [*lessons, replace(last, lesson=words)]


def origin_of(path: Path, is_key: bool = False) -> Work[Origin | None]:
    """None unless the file is just as `write_worksheets` left it."""
    data = read_file(path) if is_file(path) else b""
    if path.suffix.lower() == ".pdf":
        return _origin_of_pdf(data, KEY_SUBJECT if is_key else SHEETS_SUBJECT)
    request = request_in(data.decode(errors="replace"))
    if request is None:
        return None
    try:
        variants = yield from variants_for(request)
    except BoardError:
        return None
    return Origin(request) if b"".join(course_parts(course_of(variants, request))) == data else None


def _origin_of_pdf(data: bytes, subject: str) -> Origin | None:
    found = re.search(rb"/Subject \(%b([^)]*)\)" % subject.encode(), data)
    is_marked_up = data.count(b"%%EOF") != 1 or b"/Annots" in data
    if not found or is_marked_up or b"/Creator (Knight Path)" not in data:
        return None
    return Origin(request_in(found[1].decode(errors="replace")))
