"""Where our files are, and how they are read and written so that a failure harms nothing."""

import os
import re
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from game.board import UserError
from game.formats import MAX_TEXT_BYTES

ABANDONED_AFTER_SECONDS = 600  # a temporary file this old was left by a run that was killed
RENAME_PAUSE_SECONDS = (0.01, 0.03, 0.1, 0.2, 0.4)
_TEMPORARY_NAME = re.compile(r"\.knight-path-[0-9a-f]{8}\.tmp")


def data_folder() -> Path:
    if override := os.environ.get("KNIGHT_PATH_HOME"):
        return Path(override)
    return platformdirs.user_data_path("knight-path", appauthor=False)


def documents_folder() -> Path:
    """Return where files go when there is no dialog to ask with."""
    if os.environ.get("KNIGHT_PATH_HOME"):
        return data_folder()
    documents = platformdirs.user_documents_path()
    return documents if documents.is_dir() else Path.home()


def read_limited(stream: BinaryIO) -> bytes:
    """Read at most one byte past the limit, which is enough for the reader to refuse it."""
    return stream.read(MAX_TEXT_BYTES + 1)


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_limited(stream)
    except (OSError, ValueError) as error:
        raise UserError(f"Can't read {path}: {reason_for(error)}.") from error


def _write_error(path: Path, error: OSError) -> UserError:
    return UserError(f"Can't write {path}: {reason_for(error)}.")


@contextmanager
def _temporary_for(path: Path) -> Iterator[Path]:
    """Yield a temporary path, for the `with` block to write the new content of `path` to.

    If the block succeeds, that file is renamed to `path`. If it fails, `path` stays as it was.
    An OSError is raised as a UserError.
    """
    target = Path(os.path.realpath(path))  # write through a link, and not over it
    temporary = target.parent / f".knight-path-{os.urandom(4).hex()}.tmp"
    remove_leftovers(target.parent)
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError("the file is read-only")
        yield temporary
        with suppress(OSError):
            shutil.copymode(target, temporary)  # keep the old file's permissions, if there is one
        _rename_patiently(temporary, target)
    except OSError as error:
        raise _write_error(path, error) from error
    finally:
        with suppress(OSError):  # after a rename, it is gone already
            temporary.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a stream for the new content of `path`, which ends up either all old or all new."""
    with _temporary_for(path) as temporary, temporary.open("xb") as stream:
        yield stream
        push_to_disk(stream)


def write_together(files: Mapping[Path, bytes]) -> None:
    """Write every file, or leave them all as they were. Raise a UserError if one fails."""
    needs_undo = len(files) > 1  # a rename can fail after others have worked
    old_contents = {path: _content_if_any(path) for path in files} if needs_undo else {}
    try:
        _write_all_then_rename(files)
    except (UserError, KeyboardInterrupt):
        for path, old in old_contents.items():
            with suppress(OSError, UserError):  # the first error is the one to report
                _put_back(path, old, new=files[path])
        raise


def _content_if_any(path: Path) -> bytes | None:
    try:
        return None if is_missing(path) else path.read_bytes()
    except OSError as error:
        raise _write_error(path, error) from error


def _write_all_then_rename(files: Mapping[Path, bytes]) -> None:
    with ExitStack() as renames:  # like one nested `with _temporary_for(path)` for each file
        for path, content in files.items():
            temporary = renames.enter_context(_temporary_for(path))
            with temporary.open("xb") as stream:
                stream.write(content)
                push_to_disk(stream)


def _put_back(path: Path, old: bytes | None, new: bytes) -> None:
    """Give a file its old content again, or remove it if `old` is None."""
    if path.read_bytes() != new:
        return  # it was not replaced
    if old is None:
        path.resolve().unlink()
    else:
        write_file(path, [old])


def push_to_disk(stream: BinaryIO) -> None:
    stream.flush()
    os.fsync(stream.fileno())


def _rename_patiently(temporary: Path, target: Path) -> None:
    """Rename a file. Windows refuses while a program such as a virus scanner has it open."""
    for pause in RENAME_PAUSE_SECONDS:
        try:
            temporary.replace(target)
            return
        except PermissionError:
            time.sleep(pause)
    temporary.replace(target)


def remove_leftovers(folder: Path) -> None:
    """Remove the temporary files of runs that were killed, and nothing else."""
    with suppress(OSError, ValueError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):
                if _TEMPORARY_NAME.fullmatch(entry.name) and entry.is_file(follow_symlinks=False):
                    age_seconds = time.time() - entry.stat().st_mtime
                    if age_seconds > ABANDONED_AFTER_SECONDS:
                        Path(entry).unlink()


def digest_of(parts: Iterable[bytes], copy_to: BinaryIO | None = None) -> str:
    """Return a short name for these bytes, by which a file's content is known again."""
    import hashlib  # here, since it loads OpenSSL, which the first frame does without

    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
        if copy_to:
            copy_to.write(part)
    return digest.hexdigest()[:24]


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir can raise)


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path.is_file can raise)


def is_missing(path: Path) -> bool:
    return not os.path.exists(path)  # noqa: PTH110 (Path.exists can raise)


def write_file(path: Path, parts: Iterable[bytes]) -> None:
    with replacing(path) as stream:
        stream.writelines(parts)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Can't create {folder}: {reason_for(error)}.") from error


def folder_entries(folder: Path) -> list[Path]:
    """List a folder by name, without its hidden files."""
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError:
        return []
    return sorted(paths, key=lambda path: path.name.lower())


def natural_order(name: str) -> list[tuple[str, int]]:
    """Return a sort key by which "week2" comes before "Week10"."""
    words_and_numbers = re.findall(r"(\D*)(\d{0,18})", name.casefold())
    return [(words, int(number or -1)) for words, number in words_and_numbers]


def is_same_file(path: Path, other: Path | None) -> bool:
    try:
        return other is not None and path.samefile(other)
    except OSError:
        return False


def unused_name(path: Path) -> Path:
    """Return `path` if it is free, or else the first free one of name-2, name-3 and so on."""
    name = path
    number = 1
    while os.path.lexists(name):
        number += 1
        name = path.with_stem(f"{path.stem}-{number}")
    return name


def set_aside(path: Path) -> str:
    """Rename a file that can't be read, so that it is not overwritten, and say its new name."""
    kept = unused_name(path.with_stem(f"{path.stem}-set-aside"))
    try:
        path.rename(kept)
    except OSError as error:
        return f"The file could not be renamed: {reason_for(error)}."
    return f"Knight Path has kept the file, and renamed it to {kept}."


def reason_for(error: Exception) -> str:
    """Return words that complete "Can't read it: ...", without the error's number and path."""
    reason = str(getattr(error, "strerror", None) or error)
    return reason[:1].lower() + reason[1:]


_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the assets inside the package; a checkout has them one folder up.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"


def lesson_files() -> dict[str, Path]:
    """Return the lessons by name, in the order of the numbers in their files' names."""
    paths = sorted((ASSETS / "lessons").glob("*.knight"))
    return {path.stem.split("-", 1)[-1]: path for path in paths}


def is_bundled(path: Path) -> bool:
    return path.resolve().is_relative_to(ASSETS)
