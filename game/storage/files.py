"""Reading and writing files so that a failure harms nothing."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

import platformdirs

from game.board import BoardError
from game.formats import MAX_TEXT_BYTES


def data_folder() -> Path:
    override = os.environ.get("KNIGHT_PATH_HOME")
    return Path(override) if override else platformdirs.user_data_path("knight-path", False)


def documents_folder() -> Path:
    """Where files go when there is no dialog to ask with."""
    if os.environ.get("KNIGHT_PATH_HOME"):
        return data_folder()
    documents = platformdirs.user_documents_path()
    return documents if documents.is_dir() else Path.home()


def read_limited(stream: BinaryIO) -> bytes:
    """One byte past the limit is enough for the reader to refuse it."""
    return stream.read(MAX_TEXT_BYTES + 1)


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_limited(stream)
    except (OSError, ValueError) as error:
        raise BoardError(f"Can't read {path}: {_reason(error)}.") from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path` and rename at the end, so that it is either all old or all new."""
    target = Path(os.path.realpath(path))  # through a link, not over it
    temporary = target.parent / f".knight-path-{secrets.token_hex(4)}.tmp"
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError("the file is read-only")
        with temporary.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(OSError):
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        raise BoardError(f"Can't write {path}: {_reason(error)}.") from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_file(path: Path, parts: Iterable[bytes]) -> None:
    with replacing(path) as stream:
        stream.writelines(parts)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BoardError(f"Can't create {folder}: {_reason(error)}.") from error


def folder_entries(folder: Path) -> list[Path]:
    """By name, without hidden files."""
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError:
        return []
    return sorted(paths, key=lambda path: path.name.lower())


def is_same_file(path: Path, other: Path | None) -> bool:
    try:
        return other is not None and path.samefile(other)
    except OSError:
        return False


def unused_name(path: Path) -> Path:
    """`path` itself if it is free, or else the first free one of name-2, name-3 and so on."""
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def set_aside(path: Path) -> str:
    """Move a file that can't be read out of harm's way, and say where it went."""
    kept = unused_name(path.with_stem(f"{path.stem}-set-aside"))
    try:
        path.rename(kept)
    except OSError as error:
        return f"It could not be set aside: {_reason(error)}."
    return f"It is kept as {kept}."


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
