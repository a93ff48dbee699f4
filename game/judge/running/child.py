"""Runs one child process. Threads read and write its pipes, because Windows can't poll a pipe.

Each line of its output is either a *message* from our harness, which runs inside the child, or
something that was *printed*, for example by a student's code.
"""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from game.judge.results import CannotRunError, Ending
from game.judge.running.confine import Command, command_line, environment
from game.search.work import Work

_PREFIX = b"\x1eknight-path "  # starts each message
MAX_OUTPUT_BYTES = 32 << 20
_CHUNK_BYTES = 1 << 16
_PAUSE_SECONDS = 0.001
_LONGEST_PAUSE_SECONDS = 20 * _PAUSE_SECONDS
_DRAINING_SECONDS = 10.0
_TOOL_TIMEOUT_SECONDS = 300.0


class Child:
    """A child process, to which we send requests and from which we receive messages."""

    def __init__(self, command: Command, folder: Path) -> None:
        """Start the command in `folder`, with one thread to read from it and one to write."""
        self.printed = b""  # only the start and the end are kept
        self.bytes_read = 0
        self.has_sent_a_message = False
        self.silent_seconds = 0.0  # since its last message
        self._messages: deque[bytes] = deque()
        self._message_arrived = threading.Event()
        # The requests that wait to be written. None tells the writing thread to stop.
        self._outbox: queue.SimpleQueue[Iterable[bytes] | None] = queue.SimpleQueue()
        self._is_closed = False
        try:
            self._process = subprocess.Popen(
                command_line(command, folder),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                cwd=folder,
                env=environment(command, folder),
                start_new_session=True,  # so that we can kill all that it starts
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # only on Windows
            )
        except OSError as error:
            message = f"Can't start {command.words[0]}: {error.strerror}."
            raise CannotRunError(Ending.NOT_RUN, message) from error
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        threading.Thread(target=self._write, daemon=True).start()

    def send(self, requests: Iterable[bytes]) -> None:
        """Send them all without waiting. A round trip for each would cost more than its call."""
        self._outbox.put(requests)

    def receive(self) -> bytes | None:
        """Return the next message, or None after about a millisecond without one."""
        if not self._messages:
            start = time.monotonic()
            self._message_arrived.wait(_PAUSE_SECONDS)
            self._message_arrived.clear()
            # A long gap means that the machine slept or was busy, which is not the child's doing.
            self.silent_seconds += min(time.monotonic() - start, _LONGEST_PAUSE_SECONDS)
        if not self._messages:
            return None
        self.silent_seconds = 0.0
        self.has_sent_a_message = True
        return self._messages.popleft()

    def exit_code(self) -> int | None:
        """Return None until it has ended and all that it sent has been received."""
        code = self._process.poll()
        if code is not None:
            self.close()  # whatever it started would hold the pipe open
        is_drained = not self._reader.is_alive() or self.silent_seconds > _DRAINING_SECONDS
        return code if is_drained and not self._messages else None

    def close(self) -> None:
        """Kill the child and all that it started. It is safe to call this twice."""
        if self._is_closed:
            return
        self._is_closed = True
        self._outbox.put(None)  # stops the writing thread
        with suppress(ProcessLookupError, PermissionError, subprocess.TimeoutExpired):
            if sys.platform == "win32":
                self._process.kill()
                self._process.wait(1)  # its folder can't be deleted until it has gone
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        # Wait for it in a thread, since freeing its memory could freeze the window.
        threading.Thread(target=self._process.wait, daemon=True).start()

    def _read(self) -> None:
        """Read the child's output line by line, until it ends or has printed too much."""
        assert self._process.stdout
        unfinished_line = b""
        with self._process.stdout as pipe, suppress(OSError):
            while self.bytes_read <= MAX_OUTPUT_BYTES:
                chunk = os.read(pipe.fileno(), _CHUNK_BYTES)
                if not chunk:
                    break
                self.bytes_read += len(chunk)
                *lines, unfinished_line = (unfinished_line + chunk).split(b"\n")
                unfinished_line = unfinished_line[:_CHUNK_BYTES]  # It could grow for ever.
                self._sort_lines(lines)
        self._keep_printed([unfinished_line])

    def _sort_lines(self, lines: list[bytes]) -> None:
        """Store printed lines before messages, so that none is missing when a message is read."""
        self._keep_printed(line + b"\n" for line in lines if line and not line.startswith(_PREFIX))
        messages = [line.removeprefix(_PREFIX) for line in lines if line.startswith(_PREFIX)]
        self._messages.extend(messages)
        self._message_arrived.set()

    def _keep_printed(self, lines: Iterable[bytes]) -> None:
        """Keep both ends, since a compiler's first words matter most, and a crash's last."""
        both = self.printed + b"".join(lines)
        if len(both) > 2 * _CHUNK_BYTES:
            both = both[:_CHUNK_BYTES] + both[-_CHUNK_BYTES:]
        self.printed = both

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while (requests := self._outbox.get()) is not None:
                pipe.writelines(requests)
                pipe.flush()


def run_tool(command: Command, folder: Path) -> Work[tuple[int, str]]:
    """Return a compiler's exit code and output. It is confined, since code can include any file."""
    with closing(Child(replace(command, keeps_files=True), folder)) as child:
        while (code := child.exit_code()) is None:
            if child.silent_seconds > _TOOL_TIMEOUT_SECONDS:
                raise CannotRunError(Ending.NOT_RUN, "The compiler did not finish. Try again.")
            child.receive()
            yield 0.0
        return code, child.printed.decode(errors="replace")
