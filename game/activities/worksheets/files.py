"""Writing a set of worksheets: as sheets and their key, or as a course."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Event

from game.activities.worksheets.boards import Variant, variants_for
from game.activities.worksheets.page import KEY_TITLE, TITLE, key_page, sheet_page, summary_pages
from game.activities.worksheets.request import Request, request_in
from game.board import UserError
from game.formats import Document, Lesson, course_parts
from game.picture.fonts import Face, notes_on_missing_fonts, printable
from game.picture.shapes import Picture
from game.search.work import Work, in_background, with_progress
from game.storage.files import digest_of, is_file, read_file
from game.storage.outputs import Outputs

SUFFIXES = (".pdf", ".knight")
FINDING = 0.2  # This share of the time goes to finding the boards.


def files_for(path: Path) -> list[Path]:
    """Return every file that a worksheet of this name writes. The last holds the answers."""
    return [path, path.with_stem(f"{path.stem}-key")] if path.suffix.lower() == ".pdf" else [path]


def how_to_get_back(path: Path, request: Request) -> str:
    """Give the flags of the boards that this request would replace, or "" if it loses none.

    A key and a course both hold their flags as plain text, whoever has edited them since.
    """
    answers, old = files_for(path)[-1], None
    with suppress(UserError):
        old = request_in(read_file(answers).decode("latin-1")) if is_file(answers) else None
    if old is None or request.includes(old):
        return ""
    return f"To get the old boards again, give {old.flags}"


def write_worksheets(request: Request, path: Path, outputs: Outputs) -> Work[list[str]]:
    """Write the files and return notes. Only the last step touches any, so cancelling is safe."""
    paths = files_for(path)
    for file in paths:
        outputs.check(file, b"Knight Path" if len(paths) > 1 else b"Variant 1")
    request = replace(request, title=" ".join(printable(request.title).split()))
    if len(paths) == 1:
        variants = yield from variants_for(request)
        outputs.write({path: b"".join(course_parts(_course(variants, request)))})
        return []
    variants = yield from with_progress(variants_for(request), lambda share: share * FINDING)
    # Every page has this name, to match a key to its sheets. The seed would give the answers.
    set_name = digest_of(course_parts([variants[0].as_lesson("Variant 1")]))[:4].upper()
    sheets, key = [], []
    for number, variant in enumerate(variants, 1):
        sheets.append(sheet_page(variant.board, number, set_name, request.title))
        key.append(key_page(variant, number, set_name, request))
        yield FINDING
    key += summary_pages(variants, set_name, request)
    pdfs = yield from _pdfs(
        {
            (request.title or TITLE, "Worksheets"): sheets,
            (KEY_TITLE, f"Key to worksheet {request.flags}"): key,
        }
    )
    outputs.write(dict(zip(paths, pdfs, strict=True)))
    return _notes_on(request.title)


def _notes_on(title: str) -> list[str]:
    notes = notes_on_missing_fonts([(title, Face.SEMIBOLD)])
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in title):
        notes.append("The title is drawn from left to right, with its letters unjoined.")
    return notes


def _course(variants: list[Variant], request: Request) -> list[Document]:
    """Make a lesson of each variant. The last one ends with the flags, as a key's pages do."""
    prefix = f"{request.title}: " if request.title else ""
    *lessons, last = (
        variant.as_lesson(f"{prefix}Variant {number}") for number, variant in enumerate(variants, 1)
    )
    words = last.lesson or Lesson()
    words = replace(words, explanation=f"{words.explanation} Made with {request.flags}")
    return [*lessons, replace(last, lesson=words)]


def _pdfs(books: dict[tuple[str, str], Sequence[Picture]]) -> Work[list[bytes]]:
    """Encode each book of pages, which is keyed by its title and subject, on another thread."""
    pages, drawn, is_over = sum(map(len, books.values())), 0, Event()

    def count_page() -> None:
        nonlocal drawn
        if is_over.is_set():
            raise InterruptedError  # This ends the thread, which nobody is waiting for.
        drawn += 1

    def encode() -> list[bytes]:
        from game.picture.pdf import pdf_of

        return [
            pdf_of(book, title=title, after_page=count_page, subject=subject)
            for (title, subject), book in books.items()
        ]

    try:
        work = in_background(encode)
        return (yield from with_progress(work, lambda _: FINDING + (1 - FINDING) * drawn / pages))
    finally:
        is_over.set()
