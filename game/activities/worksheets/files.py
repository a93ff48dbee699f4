"""Writing a set of worksheets: as sheets and their key, or as a course."""

import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import NamedTuple

from game.activities.worksheets.boards import Variant, variants_for
from game.activities.worksheets.page import KEY_TITLE, TITLE, key_page, sheet_page, summary_pages
from game.activities.worksheets.request import WorksheetRequest, request_in
from game.board import UserError
from game.formats import Document, course_parts
from game.picture.fonts import Face, notes_on_missing_fonts, printable
from game.picture.shapes import Picture
from game.search.work import Work, in_background, with_progress
from game.storage.files import digest_of, is_file, read_file
from game.storage.outputs import Outputs

SUFFIXES = (".pdf", ".knight")
FINDING_SHARE = 0.2  # Of the time, for finding the boards.


class PdfContents(NamedTuple):
    """What goes into one PDF."""

    title: str
    subject: str
    pages: list[Picture]


def files_for(path: Path) -> list[Path]:
    """Return every file that a worksheet of this name writes. The last holds the answers."""
    if _is_pdf(path):
        return [path, path.with_stem(f"{path.stem}-key")]
    return [path]


def _is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


def how_to_get_back(path: Path, request: WorksheetRequest) -> str:
    """Say how to remake the boards that this request would replace. Return "" if none is lost.

    A key and a course both hold their flags as plain text, whoever has edited them since.
    """
    answers = files_for(path)[-1]
    old = None
    with suppress(UserError):
        if is_file(answers):
            old = request_in(read_file(answers).decode("latin-1"))
    if old is None or request.includes(old):
        return ""
    return f"To get the old boards again, use {old.flags}"


def write_worksheets(request: WorksheetRequest, path: Path, outputs: Outputs) -> Work[list[str]]:
    """Write the files and return notes. Only the last step touches any, so cancelling is safe."""
    request = replace(request, title=" ".join(printable(request.title).split()))
    if _is_pdf(path):
        yield from _write_pdfs(request, path, outputs)
        return _notes_on(request.title)
    outputs.check(path, b"Variant 1")
    variants = yield from variants_for(request)
    outputs.write({path: b"".join(course_parts(_course(variants, request)))})
    return []


def _write_pdfs(request: WorksheetRequest, path: Path, outputs: Outputs) -> Work[None]:
    paths = files_for(path)
    for file in paths:
        outputs.check(file, b"Knight Path")
    variants = yield from with_progress(variants_for(request), lambda share: share * FINDING_SHARE)
    # Every page has this name, to match a key to its sheets. The seed would give the answers.
    set_name = digest_of([str(variants[0].distances).encode()])[:4].upper()
    sheets = PdfContents(request.title or TITLE, "Worksheets", [])
    key = PdfContents(KEY_TITLE, f"Key to worksheet {request.flags}", [])
    for number, variant in enumerate(variants, 1):
        sheets.pages.append(sheet_page(variant.board, number, set_name, request.title))
        key.pages.append(key_page(variant, number, set_name, request))
        yield FINDING_SHARE
    key.pages.extend(summary_pages(variants, set_name, request))
    pdfs = yield from _pdfs([sheets, key])
    outputs.write(dict(zip(paths, pdfs, strict=True)))


def _notes_on(title: str) -> list[str]:
    notes = notes_on_missing_fonts([(title, Face.SEMIBOLD)])
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in title):
        notes.append("The title is printed from left to right, and its letters are not joined.")
    return notes


def _course(variants: list[Variant], request: WorksheetRequest) -> list[Document]:
    """Make a lesson of each variant. The last one ends with the flags, as a key's pages do."""
    prefix = f"{request.title}: " if request.title else ""
    *lessons, last = (
        variant.as_lesson(f"{prefix}Variant {number}") for number, variant in enumerate(variants, 1)
    )
    explanation = f"{last.lesson_keys.explanation} Made with {request.flags}"
    return [*lessons, replace(last, lesson=replace(last.lesson_keys, explanation=explanation))]


def _pdfs(documents: Sequence[PdfContents]) -> Work[list[bytes]]:
    """Encode each document as a PDF on another thread, and yield the progress meanwhile."""
    pages = sum(len(document.pages) for document in documents)
    drawn = 0
    is_over = Event()

    def count_page() -> None:
        nonlocal drawn
        if is_over.is_set():
            raise InterruptedError  # Ends the thread, which nobody is waiting for.
        drawn += 1

    def encode() -> list[bytes]:
        from game.picture.pdf import pdf_of

        return [
            pdf_of(
                document.pages,
                title=document.title,
                after_page=count_page,
                subject=document.subject,
            )
            for document in documents
        ]

    def share_done(_: float) -> float:
        return FINDING_SHARE + (1 - FINDING_SHARE) * drawn / pages

    try:
        return (yield from with_progress(in_background(encode), share_done))
    finally:
        is_over.set()
