"""Writing a set of worksheets: as sheets and their key, or as a course."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event

from game.board import BoardError
from game.formats import course_parts
from game.picture.shapes import Picture
from game.picture.worksheets.origin import KEY_SUBJECT, SHEETS_SUBJECT, Origin, course_of, origin_of
from game.picture.worksheets.page import KEY_TITLE, TITLE, key_page, sheet_page
from game.search.work import Result, Work
from game.state.task import in_background
from game.state.worksheets.boards import variants_for
from game.state.worksheets.request import Request
from game.storage.files import (
    digest_of,
    is_folder,
    is_missing,
    is_same_file,
    push_to_disk,
    reason_for,
    replacing,
    write_file,
)

SUFFIXES = (".pdf", ".knight")
FINDING = 0.2  # the share of the time that goes to finding the boards


def files_for(path: Path) -> list[Path]:
    """All that a worksheet of this name writes."""
    return [path, path.with_stem(f"{path.stem}-key")] if path.suffix.lower() == ".pdf" else [path]


def earlier_at(path: Path) -> Work[dict[Path, Origin | None]]:
    """The files that a worksheet of this name would replace, and where each came from."""
    paths, origins = files_for(path), {}
    _check_places(paths)
    for file in paths:
        if not is_missing(file):
            origins[file] = yield from origin_of(file, is_key=file != path)
    return origins


def how_to_get_back(earlier: dict[Path, Origin | None], request: Request) -> str:
    """Empty if this request loses none of the boards in those files."""
    made = [origin for origin in earlier.values() if origin]
    if old := next((origin.request for origin in made if origin.request), None):
        return "" if request.includes(old) else f"To get the old boards again, give {old.flags}"
    return "The seed of the old sheets is at the foot of their key." if made else ""


def write_worksheets(request: Request, path: Path) -> Work[None]:
    """Nothing is touched until the last step, so it is safe to cancel."""
    paths = files_for(path)
    _check_places(paths)
    if len(paths) == 1:
        variants = yield from variants_for(request)
        write_file(path, course_parts(course_of(variants, request)))
        return
    variants = yield from _shown_as(lambda share: share * FINDING, variants_for(request))
    # On every page, to tell which key goes with which sheets. The seed would give the answers.
    set_name = digest_of(course_parts([variants[0].as_lesson(1)]))[:4].upper()
    sheets, key = [], []
    for number, variant in enumerate(variants, 1):
        sheets.append(sheet_page(variant.board, number, set_name))
        key.append(key_page(variant, number, set_name, request))
        yield FINDING
    key_subject = f"{KEY_SUBJECT} {request.flags}"
    pdfs = yield from _pdfs({(TITLE, SHEETS_SUBJECT): sheets, (KEY_TITLE, key_subject): key})
    _write_both(path, pdfs[0], paths[1], pdfs[1])


def _check_places(paths: list[Path]) -> None:
    for path in paths:
        if is_folder(path):
            raise BoardError(f"Can't write {path}: it is a folder. Choose another name.")
        if not is_folder(path.parent):
            raise BoardError(f"Can't write {path}: there is no folder {path.parent}.")
    if any(is_same_file(paths[0], key) for key in paths[1:]):
        raise BoardError(f"{paths[0]} and {paths[1]} are one file. Choose another name.")


def _shown_as(progress: Callable[[float], float], work: Work[Result]) -> Work[Result]:
    while True:
        try:
            share = next(work)
        except StopIteration as stop:
            result: Result = stop.value
            return result
        yield progress(share)


def _pdfs(books: dict[tuple[str, str], Sequence[Picture]]) -> Work[list[bytes]]:
    """Each book goes by its title and subject."""
    pages, drawn, is_over = sum(map(len, books.values())), 0, Event()

    def count_page() -> None:
        nonlocal drawn
        if is_over.is_set():
            raise InterruptedError  # which ends the thread; nobody is waiting for it
        drawn += 1

    def encode() -> list[bytes]:
        from game.picture.pdf import pdf_of

        return [
            pdf_of(book, title=title, after_page=count_page, subject=subject)
            for (title, subject), book in books.items()
        ]

    try:
        work = in_background(encode)
        return (yield from _shown_as(lambda _: FINDING + (1 - FINDING) * drawn / pages, work))
    finally:
        is_over.set()


def _write_both(path: Path, sheets: bytes, key_path: Path, key: bytes) -> None:
    """Two renames can't be one. If the sheets' fails, the key is put back as it was."""
    old_key = None if is_missing(key_path) else _whole(key_path)
    key_is_new = False
    try:
        with replacing(path) as stream:
            stream.write(sheets)
            push_to_disk(stream)
            write_file(key_path, [key])
            key_is_new = True
    except (BoardError, KeyboardInterrupt):
        if key_is_new and old_key is not None:
            write_file(key_path, [old_key])
        elif key_is_new:
            with suppress(OSError):
                Path(os.path.realpath(key_path)).unlink()
        raise


def _whole(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BoardError(f"Can't replace {path}: {reason_for(error)}.") from error
