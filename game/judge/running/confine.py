"""Builds the command line and the environment that keep a child process within bounds.

The sandbox is bubblewrap, a Linux program that runs a command with only the files that we list.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from game.judge.results import printable

MEMORY_BYTES = 1 << 30
WRITTEN_BYTES = 64 << 20  # for one file, and in the sandbox for all files together
_MORE_TASKS = 512

# Programs need these in order to start. No home folder is among them.
_SYSTEM = ("usr", "bin", "lib", "lib32", "lib64", "nix/store", "etc/alternatives", "etc/ld.so.*")
_JAVA_SETTINGS = ("etc/java*", "etc/crypto-policies")
_KEPT_VARIABLES = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DEVELOPER_DIR", "SDKROOT", "JAVA_HOME")
_APPARMOR_ADVICE = (
    " On Ubuntu 24.04 and later, AppArmor blocks bubblewrap until you run: sudo apt install "
    "apparmor-profiles && sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict "
    "/etc/apparmor.d && sudo systemctl reload apparmor"
)


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]
    reads: tuple[Path, ...] = ()  # what it sees besides the system
    memory: int | None = MEMORY_BYTES  # none for Java, which reserves more than it uses
    seconds: int = 600  # of CPU time, for its whole life
    keeps_files: bool = False  # what a compiler writes is needed afterwards


def installation_of(program: str) -> tuple[Path, ...]:
    """Return the folder that a compiler was installed into, unless it holds the user's files."""
    real = Path(program).resolve()
    root = real.parent.parent
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 (never raises)
    is_private = home.is_relative_to(root) or root == home / ".local"
    return (Path(program), real) if is_private else (root, Path(program))


def environment(command: Command, folder: Path) -> dict[str, str]:
    conda = Path(sys.base_prefix, "Library", "bin")
    system = [str(conda)] if sys.platform == "win32" else ["/usr/bin", "/bin"]
    return {
        **{name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TMP", "TEMP"), str(folder)),
        "PATH": os.pathsep.join([str(Path(command.words[0]).parent), *system]),
        "LC_ALL": "C.UTF-8",
        "PYTHONHASHSEED": "0",  # so that every run is the same
        "OPENBLAS_NUM_THREADS": "1",  # NumPy would reserve memory for each core
        "MALLOC_ARENA_MAX": "1",  # the C library would reserve memory for each thread
    }


def command_line(command: Command, folder: Path) -> list[str]:
    """Return the words that run a command within its limits, and in the sandbox if there is one."""
    program = bubblewrap()
    if program and not why_no_sandbox():
        return _sandboxed(program, command, folder)
    return _limited(command)


def bubblewrap() -> str | None:
    return shutil.which("bwrap") if sys.platform == "linux" else None


def why_no_sandbox() -> str:
    """Return the cause and its remedy in sentences, or "" if there is a sandbox."""
    if program := bubblewrap():
        return _why_sandbox_fails(program)
    if sys.platform == "linux":
        return (
            "To protect your files from the code, Knight Path needs the program bubblewrap, "
            "which is not installed."
        )
    return "Knight Path can protect your files from the code only on Linux."


@cache
def _why_sandbox_fails(bwrap: str) -> str:
    """Return why bubblewrap fails, or "". Some Linux distributions install it but forbid it."""
    do_nothing = Command(("/bin/sh", "-c", ":"))
    try:
        words = _sandboxed(bwrap, do_nothing, Path(tempfile.gettempdir()))
        result = subprocess.run(words, input=b"", capture_output=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"The program bubblewrap, which protects your files, can't be started: {error}."
    if result.returncode == 0:
        return ""
    stderr = printable(result.stderr.decode(errors="replace"))
    fault = f'The program bubblewrap, which protects your files, fails with "{stderr}".'
    if "Permission denied" in stderr or "not permitted" in stderr:
        return fault + _APPARMOR_ADVICE
    return fault


@cache
def _can_limit_size(program: str) -> bool:
    """Ubuntu 22.04 has a bubblewrap from before 0.7, which can't limit a folder's size."""
    return b"--size" in subprocess.run([program, "--help"], capture_output=True).stdout


def _limited(command: Command) -> list[str]:
    """Have the shell set the limits, since Python can't safely run code between fork and exec."""
    if sys.platform == "win32":
        return list(command.words)
    limits = ["-c 0", f"-f {WRITTEN_BYTES // 512}", f"-t {command.seconds}"]
    if command.memory:
        limits.append(f"-v {command.memory >> 10}")
    if tasks := _tasks_running():
        # The limit counts all of a user's tasks. Its flag is -u in bash and -p in dash.
        limits += [f"-u {tasks + _MORE_TASKS}", f"-p {tasks + _MORE_TASKS}"]
    script = "".join(f"ulimit {limit} 2>/dev/null; " for limit in limits)
    return ["/bin/sh", "-c", f'{script}exec "$@"', "sh", *command.words]


def _tasks_running() -> int:
    """Return the number of threads on this machine, or 0 where Linux isn't there to tell."""
    try:
        load = Path("/proc/loadavg").read_text()  # such as "0.20 0.18 0.12 1/80 11206"
    except OSError:
        return 0
    return int(load.split()[3].partition("/")[2])


def _sandboxed(bwrap: str, command: Command, folder: Path) -> list[str]:
    """Return the command line that runs `command` inside the bubblewrap at the path `bwrap`."""
    # No network, no other processes and no privileges.
    words = [bwrap, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]
    words += ["--proc", "/proc", "--dev", "/dev", *_read_only(command.reads)]  # what it may read
    # Its working folder: the real one, or else a temporary one in memory.
    if command.keeps_files:
        words += ["--bind", str(folder), str(folder)]
    elif _can_limit_size(bwrap):
        words += ["--size", str(WRITTEN_BYTES), "--tmpfs", str(folder)]
    else:  # An old bubblewrap.
        words += ["--dir", str(folder)]
    words += ["--chdir", str(folder)]
    # All else is read-only.
    words += ["--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/"]
    return [*words, "--", *_limited(command)]


def _read_only(wanted: tuple[Path, ...]) -> Iterator[str]:
    system = [path for name in (*_SYSTEM, *_JAVA_SETTINGS) for path in Path("/").glob(name)]
    shown: list[Path] = []
    for path in (*system, *sorted(wanted)):
        if path.exists() and not any(map(path.is_relative_to, shown)):
            shown.append(path)
            yield from ("--ro-bind", str(path), str(path))
