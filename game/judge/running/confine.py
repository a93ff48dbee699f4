"""The command line and environment that keep a child within bounds."""

import os
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

MEMORY = 1 << 30
_FILE_BLOCKS = 1 << 17  # 64 MiB, in the shell's blocks of 512 bytes
_MORE_TASKS = 512

# What programs need in order to start. No home folder is among these.
_SYSTEM = ("usr", "bin", "lib", "lib32", "lib64", "nix/store", "etc/alternatives", "etc/ld.so.*")
_JAVA_SETTINGS = ("etc/java*", "etc/crypto-policies")
_KEPT_VARIABLES = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DEVELOPER_DIR", "SDKROOT", "JAVA_HOME")


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]
    reads: tuple[Path, ...] = ()  # what it needs to see besides the system
    search_path: tuple[Path, ...] = ()
    memory: int | None = MEMORY  # None for Java, which reserves far more than it uses
    seconds: int = 600  # of CPU time in its whole life; each call has its own limit besides


def installation_of(program: str) -> tuple[Path, ...]:
    """The folder that a compiler was installed into, unless that would show the user's files."""
    real = Path(program).resolve()
    root, home = real.parent.parent, Path(os.path.expanduser("~"))  # noqa: PTH111 (never raises)
    is_private = home.is_relative_to(root) or root == home / ".local"
    return (Path(program), real) if is_private else (root, Path(program))


def environment(command: Command, folder: Path) -> dict[str, str]:
    programs = [Path(command.words[0]).parent, *command.search_path]
    system = [] if sys.platform == "win32" else ["/usr/bin", "/bin"]
    return {
        **{name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TMP", "TEMP"), str(folder)),
        "PATH": os.pathsep.join([*map(str, programs), *system]),
        "LC_ALL": "C.UTF-8",
        "PYTHONHASHSEED": "0",  # the same run every time
        "OPENBLAS_NUM_THREADS": "1",  # NumPy would reserve memory for each core
        "MALLOC_ARENA_MAX": "1",  # and so would the C library for each thread
    }


def limited(command: Command) -> list[str]:
    """By way of the shell, since Python can't safely run code between fork and exec."""
    limits = ["-c 0", f"-f {_FILE_BLOCKS}", f"-t {command.seconds}"]
    if command.memory:
        limits.append(f"-v {command.memory >> 10}")
    if tasks := _tasks_running():
        # The limit counts all of a user's tasks. It is -u in bash and -p in dash.
        limits += [f"-u {tasks + _MORE_TASKS}", f"-p {tasks + _MORE_TASKS}"]
    script = "".join(f"ulimit {limit} 2>/dev/null; " for limit in limits)
    return ["/bin/sh", "-c", f'{script}exec "$@"', "sh", *command.words]


def _tasks_running() -> int | None:
    try:
        return int(Path("/proc/loadavg").read_text().split()[3].partition("/")[2])
    except (OSError, ValueError, IndexError):
        return None


def bubblewrap() -> str | None:
    return shutil.which("bwrap") if sys.platform == "linux" else None


def sandboxed(command: Command, folder: Path) -> list[str]:
    """No network, no other process in sight, and only `folder` to write in."""
    return [
        bubblewrap() or "bwrap",
        *("--unshare-all", "--die-with-parent", "--cap-drop", "ALL"),
        *("--proc", "/proc", "--dev", "/dev"),
        *_read_only(command.reads),
        *("--bind", str(folder), str(folder), "--chdir", str(folder)),
        *("--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/"),
        "--",
        *limited(command),
    ]


def _read_only(wanted: tuple[Path, ...]) -> Iterator[str]:
    system = [path for name in (*_SYSTEM, *_JAVA_SETTINGS) for path in Path("/").glob(name)]
    shown: list[Path] = []
    for path in (*system, *sorted(wanted)):
        if path.exists() and not any(map(path.is_relative_to, shown)):
            shown.append(path)
            yield from ("--ro-bind", str(path), str(path))
