"""Lists the files in a folder or a zip, with those in any zip inside it.

A zip's files are unpacked under numbers, so no name in it ever decides where anything is written.
"""

import html
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from game.board import UserError
from game.judge.finding.find import SUFFIXES
from game.judge.results import printable
from game.storage.files import is_file, reason_for

CLASS_LIMITS = 20_000, 1 << 30  # Each limit is on files and on bytes.
STUDENT_LIMITS = 1_000, 64 << 20
MAX_DEPTH = 3  # Zips may be nested this deep.

_NOT_WORK = re.compile(
    r"\..*|~\$.*|__pycache__|__MACOSX|node_modules|site-packages|venv|Thumbs\.db|desktop\.ini"
)
_ONLINE_TEXT = re.compile(r"(online|_)text\.html$")
_LINK = "It is a link, and links are not followed. Hand in the code itself."
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]  # This is its name within the folder or zip that the user gave.
    shown: Path  # Reports give this path.
    content: Path | None = None  # It can be read here.
    why_not: str = ""  # This says why it has no content.
    is_named: bool = False  # The user named it, so any file beside it may be its helper.


class _Allowance:
    """This is what may still be unpacked from one zip, with the zips inside it."""

    def __init__(self, files: int, size: int) -> None:
        self._files, self._size = files, size
        self._excess = f"it holds over {files:,} files, or over {size >> 20:,} MiB of code and zips"

    def spend(self, files: int, size: int) -> None:
        self._files, self._size = self._files - files, self._size - size
        if self._files < 0 or self._size < 0:
            raise ValueError(self._excess)


class Unpacker:
    def __init__(self, scratch: Path) -> None:
        self._places = (scratch / str(number) for number in count())

    def named(self, path: Path) -> list[File]:
        """A file that the user names is read whatever its suffix."""
        file = File((path.name,), path, path)
        is_packed = path.suffix.lower() in (".zip", ".html")
        return self._opened(file) if is_packed else [replace(file, is_named=True)]

    def folder(self, top: Path) -> Iterator[File]:
        errors: list[OSError] = []
        for folder, inner, names in os.walk(top, onerror=errors.append):
            inner[:] = [name for name in inner if not _NOT_WORK.fullmatch(name)]
            paths = [Path(folder, name) for name in (*inner, *names)]
            paths = [path for path in paths if not _NOT_WORK.fullmatch(path.name)]
            if not paths and (parts := Path(folder).relative_to(top).parts):
                yield File(parts, Path(folder), why_not="The folder is empty.")
            for path in paths:
                file = File(path.relative_to(top).parts, path)
                # A link could bring one of the teacher's own files into the sandbox.
                if os.path.islink(path):  # noqa: PTH114 (Path.is_symlink can raise)
                    yield replace(file, why_not=_LINK)
                elif path.name in names:
                    yield from self._opened(replace(file, content=path if is_file(path) else None))
        for path in (Path(error.filename) for error in errors):
            yield File(path.relative_to(top).parts or (top.name,), path, why_not="Can't read it.")

    def class_zip(self, path: Path) -> list[File]:
        try:
            return self._members(File((), path, path), _Allowance(*CLASS_LIMITS), 0)
        except _DAMAGE as error:
            raise UserError(f"Can't unpack {printable(str(path))}: {_cause(error)}.") from error

    def _opened(
        self, file: File, allowance: _Allowance | None = None, depth: int = 1
    ) -> list[File]:
        """Return the files in it if it is a zip, or else itself, as text or with why it is not."""
        name = file.parts[-1].lower()
        try:
            if not file.content or not _is_worth_reading(name):
                return [replace(file, content=None, why_not=file.why_not or _not_code(name))]
            if name.endswith(".zip"):
                inside = self._members(file, allowance or _Allowance(*STUDENT_LIMITS), depth)
                return inside or [replace(file, content=None, why_not="The zip is empty.")]
            if _ONLINE_TEXT.search(name):
                place = next(self._places).with_suffix(".txt")
                place.write_text(_page_as_text(file.content), encoding="utf-8")
                return [replace(file, content=place)]
            return [file]
        except _DAMAGE as error:
            return [replace(file, content=None, why_not=f"Can't unpack it: {_cause(error)}.")]

    def _members(self, file: File, allowance: _Allowance, depth: int) -> list[File]:
        assert file.content
        if depth >= MAX_DEPTH:
            raise ValueError("it is inside too many other zips")
        files = []
        with zipfile.ZipFile(file.content) as archive:
            named = [(entry, parts) for entry in archive.infolist() if (parts := _parts(entry))]
            parents = {parts[:-1] for _, parts in named}
            read = {entry for entry, parts in named if _is_worth_reading(parts[-1].lower())}
            allowance.spend(len(named), sum(entry.file_size for entry in read))
            for entry, parts in named:
                member = File(file.parts + parts, file.shown.joinpath(*parts))
                if entry.is_dir():
                    if parts not in parents:
                        files.append(replace(member, why_not="The folder is empty."))
                    continue
                if stat.S_ISLNK(entry.external_attr >> 16):
                    member = replace(member, why_not=_LINK)
                elif entry in read:
                    member = replace(member, content=self._extract(archive, entry, member.shown))
                # In a class's zip, each student's zip has an allowance of its own.
                files += self._opened(member, allowance if depth else None, depth + 1)
        return files

    def _extract(self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: Path) -> Path:
        if entry.flag_bits & 1:
            raise ValueError("it has a password")
        # Only these stop at the size that the zip declares.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("it uses an unusual compression")
        place = next(self._places).with_suffix(name.suffix)
        with archive.open(entry) as packed, place.open("wb") as stream:
            stream.writelines(iter(lambda: packed.read(1 << 20), b""))
        return place


def _parts(entry: zipfile.ZipInfo) -> tuple[str, ...]:
    """Return the folders and the name of an entry, or nothing if it is no part of the work."""
    name = entry.filename
    if not entry.flag_bits & 0x800:
        with suppress(UnicodeError):  # macOS writes UTF-8 without setting that flag.
            name = name.encode("cp437").decode()
    parts = tuple(part for part in re.split(r"[/\\]", name.replace(":", "_")) if part.strip("."))
    return () if any(map(_NOT_WORK.fullmatch, parts)) else parts


def _is_worth_reading(name: str) -> bool:
    return name.endswith((*SUFFIXES, ".zip")) or bool(_ONLINE_TEXT.search(name))


def _not_code(name: str) -> str:
    if name.endswith(("_link.html", ".url", ".webloc", ".lnk")):
        return _LINK
    kind = f"A {printable(suffix, 20)} file" if (suffix := Path(name).suffix) else "This file"
    return f"{kind} can't be checked. Hand in Python, Java or C++ source, alone or in a zip."


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) or type(error) is ValueError:
        return reason_for(error)
    return "it is damaged, or not a zip"


def _page_as_text(page: Path) -> str:
    """Canvas and Moodle give what a student typed into their text box as HTML."""
    with page.open(encoding="utf-8", errors="replace") as stream:
        text = stream.read(4 << 20)
    text = re.sub(r"<(title|h1)>[^<]*", "", text)
    text = re.sub(r"<(br|/p|/div|/pre|/li)\b[^<>]*>\n?|<div\b[^<>]*>\s*", "\n", text)
    return html.unescape(re.sub(r"<[^<>]*>", "", text)).replace("\xa0", " ").strip("\n")
