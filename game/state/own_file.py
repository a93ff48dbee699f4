"""A user's file that Save may write over, for as long as nobody else has changed it."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from game.search.work import Work
from game.state.task import in_background
from game.storage.files import digest_of, is_missing, push_to_disk, read_file, replacing


class OwnFile(NamedTuple):
    path: Path
    digest: str  # of what it held when it was last read or written here

    def was_changed(self) -> bool:
        """By content, since a file's time can change without it, or stay the same with it."""
        return not is_missing(self.path) and digest_of([read_file(self.path)]) != self.digest


def write_own_file(path: Path, parts: Iterable[bytes]) -> Work[OwnFile]:
    """The old file is replaced after the last yield, so work that is cancelled leaves it whole."""
    with replacing(path) as stream:

        def written() -> Iterator[bytes]:
            for part in parts:
                stream.write(part)  # on a cancel the stream closes, which ends the thread here
                yield part
            push_to_disk(stream)

        digest = yield from in_background(lambda: digest_of(written()))
    return OwnFile(path, digest)
