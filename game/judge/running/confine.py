"""The command line and environment that keep a child within bounds."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

MEMORY = 1 << 30
WRITTEN = 64 << 20  # bytes in one file, and in the sandbox in all files together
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
    keeps_files: bool = False  # what it writes is needed afterwards, as from a compiler


def installation_of(program: str) -> tuple[Path, ...]:
    """Return the folder that a compiler was installed into, unless it holds the user's files."""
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
    """The shell sets the limits, since Python can't safely run code between fork and exec."""
    if sys.platform == "win32":
        return list(command.words)
    limits = ["-c 0", f"-f {WRITTEN // 512}", f"-t {command.seconds}"]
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


def explain_failure(said: str) -> str:
    """Quote bubblewrap's own error, and add the remedy where it is refused a namespace."""
    remedy = (
        " On Ubuntu 24.04 and later, AppArmor forbids it until you run: sudo apt install "
        "apparmor-profiles && sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict "
        "/etc/apparmor.d && sudo systemctl reload apparmor"
    )
    is_refused = "Permission denied" in said or "not permitted" in said
    return f'The sandbox, bubblewrap, fails with "{said}".{remedy if is_refused else ""}'


def sandboxed(command: Command, folder: Path) -> list[str]:
    """The child has no network, sees no other process, and can write only in `folder`."""
    program = bubblewrap() or "bwrap"
    if command.keeps_files:
        workspace = ["--bind", str(folder), str(folder)]
    elif _can_limit_size(program):
        workspace = ["--size", str(WRITTEN), "--tmpfs", str(folder)]
    else:
        workspace = ["--ro-bind", str(folder), str(folder)]
    return [
        program,
        *("--unshare-all", "--die-with-parent", "--cap-drop", "ALL"),
        *("--proc", "/proc", "--dev", "/dev"),
        *_read_only(command.reads),
        *(*workspace, "--chdir", str(folder)),
        *("--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/"),
        "--",
        *limited(command),
    ]


@cache
def _can_limit_size(program: str) -> bool:
    """Ubuntu 22.04 has a bubblewrap from before 0.7, which can't."""
    try:
        return b"--size" in subprocess.run([program, "--help"], capture_output=True).stdout
    except OSError:
        return False


def _read_only(wanted: tuple[Path, ...]) -> Iterator[str]:
    system = [path for name in (*_SYSTEM, *_JAVA_SETTINGS) for path in Path("/").glob(name)]
    shown: list[Path] = []
    for path in (*system, *sorted(wanted)):
        if path.exists() and not any(map(path.is_relative_to, shown)):
            shown.append(path)
            yield from ("--ro-bind", str(path), str(path))
