"""One child process. Threads tend its pipes, because Windows can't poll a pipe."""

import ctypes
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from game.judge.results import CannotRunError, Ending, printable
from game.judge.running import confine
from game.judge.running.confine import Command
from game.search.work import Work

MARK = b"\x1eknight-path "  # starts each line that a harness sends; all else is stray output
MAX_OUTPUT = 32 << 20
_KEPT_OUTPUT = 1 << 16
_CHUNK = 1 << 16
_PAUSE = 0.001
_LONG_SILENCE = 0.2  # several ticks are missing
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_TOOL_PATIENCE = 300.0

_sandbox_faults: dict[str, str] = {}  # for each bubblewrap that has been tried


class Child:
    def __init__(self, command: Command, folder: Path, sandbox: bool) -> None:
        words = confine.sandboxed(command, folder) if sandbox else confine.limited(command)
        self.stray = b""  # what it has printed, up to a limit
        self.bytes_read = 0
        self.silence = 0.0  # seconds spent waiting since its last message
        self._used_before_silence: float | None = None
        self._messages: deque[bytes] = deque()
        self._arrived = threading.Event()
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._killed = False
        try:
            self._process = subprocess.Popen(
                words,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                cwd=folder,
                env=confine.environment(command, folder),
                start_new_session=True,
                creationflags=_NO_WINDOW,
            )
        except OSError as error:
            message = f"Can't start {command.words[0]}: {error.strerror}."
            raise CannotRunError(Ending.NOT_RUN, message) from error
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        threading.Thread(target=self._write, daemon=True).start()

    def send(self, data: bytes) -> None:
        self._outbox.put(data)

    def receive(self) -> bytes | None:
        """Return the next message, or None after about a millisecond without one."""
        if not self._messages:
            start = time.monotonic()
            self._arrived.wait(_PAUSE)
            self._arrived.clear()
            # A long gap means that the machine slept or was busy, which is not the child's doing.
            self.silence += min(time.monotonic() - start, 20 * _PAUSE)
        if not self._messages:
            return None
        self.silence, self._used_before_silence = 0.0, None
        return self._messages.popleft()

    @property
    def flooded(self) -> bool:
        return self.bytes_read > MAX_OUTPUT

    def exit_code(self) -> int | None:
        """Return None until it has ended and all that it sent has been received."""
        code = self._process.poll()
        if code is not None:
            self.kill()  # whatever it started would hold the pipe open
        is_drained = not self._reader.is_alive() or self.silence > 10
        return code if is_drained and not self._messages else None

    def seconds_used_in_silence(self) -> float:
        """Return its CPU time since it fell silent. Only Windows can't enforce a limit itself."""
        if sys.platform == "win32" and self.silence > _LONG_SILENCE and not self._killed:
            times = [ctypes.c_int64() for _ in ("created", "ended", "kernel", "user")]
            handle = ctypes.c_void_p(vars(self._process)["_handle"])
            ctypes.windll.kernel32.GetProcessTimes(handle, *map(ctypes.byref, times))
            used = (times[2].value + times[3].value) / 1e7
            if self._used_before_silence is None:
                self._used_before_silence = used
            return used - self._used_before_silence
        return 0.0

    def kill(self) -> None:
        if self._killed:
            return
        self._killed = True
        self._outbox.put(None)
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        # Freeing a gigabyte takes longer than a frame.
        threading.Thread(target=self._process.wait, daemon=True).start()

    def close(self) -> None:
        self.kill()
        if sys.platform == "win32":  # its folder can't be deleted until it has gone
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(1)

    def _read(self) -> None:
        assert self._process.stdout
        rest = b""
        with self._process.stdout as pipe, suppress(OSError):
            while not self.flooded and (chunk := pipe.read(_CHUNK)):
                self.bytes_read += len(chunk)
                *lines, rest = (rest + chunk).split(b"\n")
                rest = rest[:_CHUNK]
                stray = [line + b"\n" for line in lines if line and not line.startswith(MARK)]
                self._keep(b"".join(stray))
                self._messages.extend(line[len(MARK) :] for line in lines if line.startswith(MARK))
                self._arrived.set()
        self._keep(rest)

    def _keep(self, more: bytes) -> None:
        """A compiler's first words matter most, and a crash's last."""
        both = self.stray + more
        is_long = len(both) > 2 * _KEPT_OUTPUT
        self.stray = both[:_KEPT_OUTPUT] + both[-_KEPT_OUTPUT:] if is_long else both

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while (data := self._outbox.get()) is not None:
                left = memoryview(data)
                while left:
                    left = left[pipe.write(left) :]


def has_sandbox() -> Work[bool]:
    return not (yield from why_no_sandbox())


def why_no_sandbox() -> Work[str]:
    """Return the cause and its remedy in sentences, or "" if there is a sandbox."""
    program = confine.bubblewrap()
    if program is None:
        if sys.platform == "linux":
            return "The sandbox needs bubblewrap, which is not installed."
        return "Only Linux has a sandbox."
    # Some distributions install bubblewrap and then forbid it, so it is tried once.
    if program not in _sandbox_faults:
        with tempfile.TemporaryDirectory(prefix="knight-path-") as folder:
            try:
                trial = Child(Command(("/bin/sh", "-c", ":")), Path(folder), sandbox=True)
                code = yield from _wait_for(trial)
            except CannotRunError as error:
                return error.reply.message
        said = printable(trial.stray.decode(errors="replace"))
        _sandbox_faults[program] = confine.explain_failure(said) if code else ""
    return _sandbox_faults[program]


def run_tool(command: Command, folder: Path) -> Work[tuple[int, str]]:
    """Return a compiler's exit code and output. It is confined too: source can include any file."""
    child = Child(replace(command, keeps_files=True), folder, (yield from has_sandbox()))
    code = yield from _wait_for(child)
    return code, child.stray.decode(errors="replace")


def _wait_for(child: Child) -> Work[int]:
    with closing(child):
        while (code := child.exit_code()) is None:
            if child.silence > _TOOL_PATIENCE:
                raise CannotRunError(Ending.NOT_RUN, "The compiler did not finish. Try again.")
            child.receive()
            yield 0.0
        return code
