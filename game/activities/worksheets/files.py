"""Writes a set of worksheets: as two PDFs (the sheets and the answer key), or as a course.

A variant is one student's board. A request's flags are the command-line options that make the same
boards again.
"""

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
PROGRESS_AFTER_BOARDS = 0.2  # Generating the boards fills this share of the progress bar.


class PdfContents(NamedTuple):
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
    """Return a sentence on how to remake the boards that are now at `path`, before they are lost.

    Return "" if their flags can't be found, or if the new `request` includes all those boards.
    """
    answers_file = files_for(path)[-1]  # The answer key or the course. Both hold the flags as text.
    old_request = None
    with suppress(UserError):  # The file can't be read.
        if is_file(answers_file):
            text = read_file(answers_file).decode("latin-1")  # This accepts even a PDF's bytes.
            old_request = request_in(text)
    if old_request is None or request.includes(old_request):
        return ""
    return f"To get the old boards again, use {old_request.flags}"


def write_worksheets(request: WorksheetRequest, path: Path, outputs: Outputs) -> Work[list[str]]:
    """Write the files and return notes. Only the last step touches any, so cancelling is safe."""
    request = replace(request, title=" ".join(printable(request.title).split()))
    if _is_pdf(path):
        yield from _write_pdfs(request, path, outputs)
        return _notes_on(request.title)
    outputs.check(path, marker=b"Variant 1")
    variants = yield from variants_for(request)
    outputs.write({path: b"".join(course_parts(_course(variants, request)))})
    return []


def _write_pdfs(request: WorksheetRequest, path: Path, outputs: Outputs) -> Work[None]:
    """Generate the boards, and write a PDF of the students' sheets and a PDF of the answer key."""
    paths = files_for(path)
    for file in paths:  # Before the slow work, refuse to overwrite a file that we did not make.
        outputs.check(file, marker=b"Knight Path")  # Every PDF that we make contains these bytes.
    generating = variants_for(request)
    variants = yield from with_progress(generating, lambda share: share * PROGRESS_AFTER_BOARDS)
    # A short hash is printed on every page, to show which key belongs to which sheets. The seed
    # can't be used for that, because a student could generate the answers from it.
    short_hash = digest_of([str(variants[0].distances).encode()])[:4].upper()
    sheets = PdfContents(request.title or TITLE, subject="Worksheets", pages=[])
    key = PdfContents(KEY_TITLE, subject=f"Key to worksheet {request.flags}", pages=[])
    for number, variant in enumerate(variants, 1):
        sheets.pages.append(sheet_page(variant.board, number, short_hash, request.title))
        key.pages.append(key_page(variant, number, short_hash, request))
        yield PROGRESS_AFTER_BOARDS  # This part is quick, so the progress stays where it is.
    key.pages.extend(summary_pages(variants, short_hash, request))
    pdfs = yield from _encode_pdfs([sheets, key])
    outputs.write(dict(zip(paths, pdfs, strict=True)))


def _notes_on(title: str) -> list[str]:
    notes = notes_on_missing_fonts([(title, Face.SEMIBOLD)])
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in title):
        notes.append(
            "The title is in a language that is written from right to left, such as Arabic or "
            "Hebrew. Knight Path can't print such text correctly, so check the title or use "
            "another one."
        )
    return notes


def _course(variants: list[Variant], request: WorksheetRequest) -> list[Document]:
    """Make a lesson of each variant. The last one ends with the flags, as a key's pages do."""
    prefix = f"{request.title}: " if request.title else ""
    *lessons, last = (
        variant.as_lesson(f"{prefix}Variant {number}") for number, variant in enumerate(variants, 1)
    )
    explanation = f"{last.lesson_or_empty.explanation} Made with {request.flags}"
    return [*lessons, replace(last, lesson=replace(last.lesson_or_empty, explanation=explanation))]


def _encode_pdfs(documents: Sequence[PdfContents]) -> Work[list[bytes]]:
    """Encode each document as a PDF on another thread, and yield the progress meanwhile."""
    page_count = sum(len(document.pages) for document in documents)
    pages_done = 0
    is_abandoned = Event()

    def count_page() -> None:
        nonlocal pages_done
        if is_abandoned.is_set():
            raise InterruptedError  # This ends the thread.
        pages_done += 1

    def encode() -> list[bytes]:
        from game.picture.pdf import pdf_of  # It is slow to load, so that happens on this thread.

        return [
            pdf_of(pages, title=title, subject=subject, after_page=count_page)
            for title, subject, pages in documents
        ]

    def share_done(_thread_progress: float) -> float:  # The thread reports none, so count pages.
        rest_of_bar = 1 - PROGRESS_AFTER_BOARDS  # Generating the boards has filled the first part.
        return PROGRESS_AFTER_BOARDS + rest_of_bar * pages_done / page_count

    try:
        return (yield from with_progress(in_background(encode), share_done))
    finally:
        is_abandoned.set()  # If the user cancelled, the thread stops after its current page.
