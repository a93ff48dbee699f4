"""Lists the files in a folder or a zip, with those in any zip inside it.

Each becomes a `File`, whose `content` is the path to read it from, or None if it can't be read.
Its `parts` are its folders and its name, such as ("ann", "bfs.py").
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
from game.judge.finding.owners import moodle_label
from game.judge.results import printable
from game.storage.files import is_file, reason_for

# Each is a number of files, and a number of bytes.
CLASS_LIMITS = 20_000, 1 << 30
STUDENT_LIMITS = 1_000, 64 << 20
MAX_NESTED_ZIPS = 3

_MAX_PAGE_CHARACTERS = 4 << 20
_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_TOOL_FILES = re.compile(
    r"\._.*|~\$.*|__pycache__|__MACOSX|node_modules|site-packages|venv|Thumbs\.db|desktop\.ini"
)
_HIDDEN = re.compile(r"\.+[^. ].*")
_PAGE = re.compile(r"(online|_)text\.html$")
_LINK = (
    "This file is only a link to another file, and Knight Path does not follow links. "
    "Submit the code itself."
)
_EMPTY = "The folder is empty."
_UNPACKING_ERRORS = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class File:
    parts: tuple[str, ...]  # its folders and its name, inside the folder or zip that the user gave
    display_path: Path
    content: Path | None = None
    why_unreadable: str = ""
    was_named_by_user: bool = False  # then any file beside it may be its helper

    @property
    def relative_name(self) -> str:
        return "/".join(self.parts)

    @property
    def is_at_the_top(self) -> bool:
        """Tell a file that is in no folder from one that is, and from an empty folder."""
        return len(self.parts) == 1 and self.why_unreadable != _EMPTY

    @property
    def may_hold_code(self) -> bool:
        path = self.display_path
        return path.name.lower().endswith((*SUFFIXES, ".zip")) or _is_typed_page(path)

    def unreadable(self, why_unreadable: str) -> "File":
        return replace(self, content=None, why_unreadable=why_unreadable)


class _UnpackBudget:
    """What may still be unpacked from one zip, with the zips inside it."""

    def __init__(self, files: int, size: int) -> None:
        self._files = files
        self._size = size
        self._excess = f"it holds over {files:,} files, or over {size >> 20:,} MiB of code and zips"

    def spend(self, files: int, size: int) -> None:
        self._files -= files
        self._size -= size
        if self._files < 0 or self._size < 0:
            raise ValueError(self._excess)


class Unpacker:
    """Lists files, and unpacks each zip among them into a temporary folder."""

    def __init__(self, scratch: Path) -> None:
        self._unused_paths = (scratch / str(number) for number in count())

    def named(self, path: Path) -> list[File]:
        """Return a file that the user named, whatever its suffix, or the files in it if a zip."""
        file = File((path.name,), path, path)
        if path.suffix.lower() in (".zip", ".html"):
            return self._itself_or_contents(file)
        return [replace(file, was_named_by_user=True)]

    def folder(self, top: Path) -> Iterator[File]:
        errors: list[OSError] = []
        for place, folders, files in os.walk(top, onerror=errors.append):
            folders[:] = filter(_is_work, folders)  # in place, so that the walk skips the others
            yield from self._directly_in(top, Path(place), folders, list(filter(_is_work, files)))
        for error in errors:
            path = Path(error.filename)
            parts = path.relative_to(top).parts or (top.name,)
            yield File(parts, path, why_unreadable="The folder can't be read.")

    def _directly_in(
        self, top: Path, folder: Path, subfolders: list[str], files: list[str]
    ) -> Iterator[File]:
        """Yield the files of one folder, which is `top` or is somewhere inside `top`.

        An empty folder or a link is yielded as a file with no content, so that it is reported.
        """
        if folder != top and not subfolders and not files:
            yield File(folder.relative_to(top).parts, folder, why_unreadable=_EMPTY)
        for name in (*subfolders, *files):
            path = folder / name
            file = File(path.relative_to(top).parts, path)
            # A link could bring one of the teacher's own files into the sandbox.
            if os.path.islink(path):  # noqa: PTH114 (Path.is_symlink can raise)
                yield replace(file, why_unreadable=_LINK)
            elif name in files:
                content = path if is_file(path) else None  # a pipe or a device is not read
                yield from self._itself_or_contents(replace(file, content=content))

    def class_zip(self, path: Path) -> list[File]:
        try:
            return self._files_in_zip(File((), path, path), _UnpackBudget(*CLASS_LIMITS), depth=0)
        except _UNPACKING_ERRORS as error:
            raise UserError(f"Can't unpack {printable(str(path))}: {_cause(error)}.") from error

    def _itself_or_contents(
        self, file: File, budget: _UnpackBudget | None = None, depth: int = 1
    ) -> list[File]:
        """Return the files inside a zip, or a list of just this file if it is not a zip.

        Whatever can't be checked comes back with no content. `budget` limits how much may be
        unpacked, and is one student's allowance by default. `depth` is 1 for a student's zip.
        """
        name = file.parts[-1].lower()
        if not file.content or not file.may_hold_code:
            return [file.unreadable(file.why_unreadable or _why_not_code(name))]
        try:
            if name.endswith(".zip"):
                inside = self._files_in_zip(file, budget or _UnpackBudget(*STUDENT_LIMITS), depth)
                return inside or [file.unreadable("The zip is empty.")]
            if _is_typed_page(file.display_path):  # the student typed the code into a web form
                text_file = next(self._unused_paths).with_suffix(".txt")
                text_file.write_text(_page_as_text(file.content), encoding="utf-8")
                return [replace(file, content=text_file)]
        except _UNPACKING_ERRORS as error:
            return [file.unreadable(f"The file can't be read: {_cause(error)}.")]
        return [file]

    def _files_in_zip(self, zip_file: File, budget: _UnpackBudget, depth: int) -> list[File]:
        """Unpack a zip and return its files. Raises one of _UNPACKING_ERRORS.

        `budget` limits how much may be unpacked. `depth` is 0 for a whole class's zip, 1 for a
        student's zip, 2 for a zip inside that, and so on.
        """
        assert zip_file.content
        if depth >= MAX_NESTED_ZIPS:
            raise ValueError("it is inside too many other zips")
        files = []
        with zipfile.ZipFile(zip_file.content) as archive:
            # An entry is the zip's record of one file or folder. Its `File` has no content yet.
            file_by_entry = _file_for_each_entry(archive, zip_file)
            parent_folders = {file.parts[:-1] for file in file_by_entry.values()}
            to_extract = {entry for entry, file in file_by_entry.items() if file.may_hold_code}
            budget.spend(files=len(file_by_entry), size=sum(each.file_size for each in to_extract))
            for entry, file in file_by_entry.items():
                if entry.is_dir():
                    if file.parts not in parent_folders:  # nothing is inside this folder
                        files.append(file.unreadable(_EMPTY))
                    continue
                if _is_link(entry):
                    file = file.unreadable(_LINK)
                elif entry in to_extract:
                    file = replace(file, content=self._extract(archive, entry, file))
                # Each student's zip has its own budget, which any zips inside it share.
                inner_budget = _UnpackBudget(*STUDENT_LIMITS) if depth == 0 else budget
                files += self._itself_or_contents(file, inner_budget, depth + 1)
        return files

    def _extract(self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, file: File) -> Path:
        if entry.flag_bits & _ENCRYPTED_FLAG:
            raise ValueError("it has a password")
        # Only these stop at the size that the zip declares.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("it uses an unusual kind of compression")
        place = next(self._unused_paths).with_suffix(file.display_path.suffix)
        with archive.open(entry) as packed, place.open("wb") as stream:
            while chunk := packed.read(1 << 20):
                stream.write(chunk)
        return place


def _file_for_each_entry(archive: zipfile.ZipFile, zip_file: File) -> dict[zipfile.ZipInfo, File]:
    """Return the entries that are part of the work, each as a file with no content yet."""
    files = {}
    for entry in archive.infolist():
        parts = _parts(entry)
        if parts and all(map(_is_work, parts)):
            files[entry] = File(zip_file.parts + parts, zip_file.display_path.joinpath(*parts))
    return files


def _is_link(entry: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(entry.external_attr >> 16)  # the upper bits are the Unix file mode


def _parts(entry: zipfile.ZipInfo) -> tuple[str, ...]:
    """Return the folders and the name of an entry, with no `..` and no drive."""
    name = entry.filename
    if not entry.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):  # macOS writes UTF-8 without setting that flag
            name = name.encode("cp437").decode()
    return tuple(part for part in re.split(r"[/\\]", name.replace(":", "%3A")) if part.strip("."))


def _is_work(name: str) -> bool:
    """Tell a student's file or folder from what a tool left there. A name may start with a dot."""
    if label := moodle_label(name):
        return not _TOOL_FILES.fullmatch(label.owner.name)
    return not _TOOL_FILES.fullmatch(name) and not _HIDDEN.fullmatch(name)


def _is_typed_page(path: Path) -> bool:
    """Tell whether it is text typed into Canvas or Moodle, which may translate its name."""
    is_from_moodle = "_assignsubmission_onlinetext" in f"{path.parent.name}/{path.name}"
    if is_from_moodle and path.suffix.lower() in (".html", ".htm", ""):
        return True
    return bool(_PAGE.search(path.name.lower()))


def _why_not_code(name: str) -> str:
    if name.endswith(("_link.html", ".url", ".webloc", ".lnk")):
        return _LINK
    suffix = Path(name).suffix
    kind = f"A {printable(suffix, max_length=20)} file" if suffix else "This file"
    return f"{kind} can't be checked. Submit Python, Java or C++ source code, alone or in a zip."


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) or type(error) is ValueError:
        return reason_for(error)
    return "it is damaged, or not a zip"


def _page_as_text(page: Path) -> str:
    """Return the text of the HTML page that Canvas or Moodle makes of a typed submission."""
    with page.open(encoding="utf-8", errors="replace") as stream:
        text = stream.read(_MAX_PAGE_CHARACTERS)
    text = re.sub(r"<(title|h1)>[^<]*", "", text)
    # After a <div>, white space that starts with a new line is the page's own, and not an indent.
    text = re.sub(r"(?:</div>\n?)?<div\b[^<>]*>(?:\n[ \t\n]*)?", "\n", text)
    text = re.sub(r"<(br|/p|/div|/pre|/li)\b[^<>]*>\n?", "\n", text)
    text = re.sub(r"<[^<>]*>", "", text)
    return html.unescape(text).replace("\xa0", " ").strip("\n")
