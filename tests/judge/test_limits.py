"""It is other people's code. Every file and listener here is the test's own."""

import os
import signal
import socket
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.judge import Ending
from game.judge.harness.harness import running_line
from game.judge.problems import load_problem
from game.judge.running import calls, confine
from game.search.work import finish
from tests.judge.helpers import (
    CORNERS,
    PYTHON,
    checked,
    doing,
    needs_cpp,
    needs_sandbox,
    program_of,
    replies,
)


@pytest.fixture
def no_sandbox(monkeypatch):
    monkeypatch.setattr(confine, "bubblewrap", lambda: None)


def reply_to(folder, body, seconds=2.0):
    with program_of(folder, doing(body)) as program:
        program._calling_style = "tuples-bools"  # Then it is called only once.
        return finish(program.run(CORNERS, seconds))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "ending"),
    [
        ("while True: pass", Ending.OUT_OF_TIME),
        ("while True: print('x' * 999); sys.stderr.write('y' * 999)", Ending.OUT_OF_TIME),
        ("import time\nwhile True: time.sleep(0.1)", Ending.OUT_OF_TIME),
        # Windows can't limit CPU time, so there one endless operation only looks like silence.
        (
            "return 9 ** 9 ** 9 ** len(grid)",
            Ending.NOT_RUN if sys.platform == "win32" else Ending.OUT_OF_TIME,
        ),
        ("return queue.Queue().get()", Ending.WAITING),
        ("import threading; threading.Event().wait()", Ending.WAITING),
        ("return int(input())", Ending.CRASHED),
        ("sys.exit(0)", Ending.CRASHED),
        ("import os; os._exit(0)", Ending.CRASHED),
    ],
)
def test_whatever_it_does_the_call_ends(tmp_path, body, ending):
    assert reply_to(tmp_path, body, seconds=0.3).ending is ending


@pytest.mark.parametrize("kind", ["Queue", "PriorityQueue", "SimpleQueue"])
def test_waiting_on_an_empty_queue_ends_at_once(tmp_path, kind):
    reply = reply_to(tmp_path, f"return queue.{kind}().get()")
    assert (reply.ending, reply.line) == (Ending.WAITING, 2) and "empty queue" in reply.message


def test_a_queue_that_another_thread_fills_is_waited_for(tmp_path):
    body = "import threading\nq = Queue()\nthreading.Timer(0.1, q.put, [4]).start()\nreturn q.get()"
    assert reply_to(tmp_path, body).moves == 4


class Ticking:
    """Stands in for a child whose clock reads `clock(tick)`, and which answers after 1,000."""

    printed = b""

    def __init__(self, clock):
        ticks = [f"tick 1 {clock(tick):.6f} 2" for tick in range(1000)]
        self.receive = map(str.encode, [*ticks, "answer 1 1 0 4"]).__next__


@pytest.mark.parametrize(
    ("clock", "ending"),
    [
        (lambda tick: 0, Ending.WAITING),
        (lambda tick: 0.0156 * (tick % 7 == 0), Ending.WAITING),
        (lambda tick: 0.0002 * tick, Ending.NOT_RUN),
        (lambda tick: 0.0015 * tick, Ending.RETURNED),
        (lambda tick: 0.0156 * (tick // 10), Ending.RETURNED),
    ],
    ids=["blocked", "blocked on Windows", "polling", "starved", "starved on Windows"],
)
def test_waiting_is_told_from_working_on_a_busy_machine(clock, ending):
    call = calls.Call(load_problem("lintcode-611"), "", 2.0, True)
    message = finish(calls.last_message(Ticking(clock), call, 1, CORNERS))
    assert calls.reply_to(call, CORNERS, message).ending is ending


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")
def test_memory_is_limited(tmp_path):
    assert reply_to(tmp_path, "return len(bytes(2 << 30))").ending is Ending.OUT_OF_MEMORY


def test_an_instruction_with_no_line_counts_as_the_line_before():
    code = SimpleNamespace(co_lines=lambda: [(0, 4, 7), (4, 8, 9), (8, 10, None), (10, 14, 12)])
    frames = (SimpleNamespace(f_code=code, f_lasti=at) for at in (2, 8, 10))
    assert [running_line(frame) for frame in frames] == [7, 9, 12]


def test_it_starts_in_an_empty_folder_with_a_bare_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("A_SECRET", "1")
    body = "import os\nreturn len(os.listdir()) + ('A_SECRET' in os.environ)"
    assert reply_to(tmp_path, body).moves == 0


def test_control_characters_do_not_get_through(tmp_path):
    reply = reply_to(tmp_path, r"raise ValueError('\x1b[2J\x9b\u202e\r\nhello' + 'o' * 9999)")
    assert reply.message.isprintable() and "hello" in reply.message and len(reply.message) < 500


def trespasses(folder, listener):
    (folder / "private").write_text("1")
    return [
        f"return int(open({str(folder / 'private')!r}).read())",
        f"return open({str(folder / 'written')!r}, 'w').write('1')",
        f"import socket\nsocket.create_connection({listener.getsockname()!r}, 5)\nreturn 1",
    ]


@needs_sandbox
def test_the_sandbox_hides_files_and_the_network(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        bodies = trespasses(tmp_path, listener)
        assert [reply_to(tmp_path, body).ending for body in bodies] == [Ending.CRASHED] * 3
        assert not (tmp_path / "written").exists()
        assert reply_to(tmp_path, "return open('here', 'w').write('1')").moves == 1
        monkeypatch.setattr(confine, "bubblewrap", lambda: None)  # and it is what stops them
        assert [reply_to(tmp_path, body).moves for body in bodies] == [1] * 3


@needs_sandbox
@pytest.mark.parametrize(("can_limit", "megabytes"), [(True, 4), (False, 0)])
def test_the_sandbox_limits_all_files_together(tmp_path, monkeypatch, can_limit, megabytes):
    if can_limit and not confine._can_limit_size(confine.bubblewrap()):
        pytest.skip("needs bubblewrap 0.7")
    monkeypatch.setattr(confine, "_can_limit_size", lambda _: can_limit)
    monkeypatch.setattr(confine, "WRITTEN_BYTES", 4 << 20)
    body = """
        for count in range(10):
            try: open(str(count), 'wb', 0).write(bytes(1 << 20))
            except OSError: break
        return count
    """
    assert reply_to(tmp_path, body).moves == megabytes


@pytest.mark.slow
@needs_sandbox
@needs_cpp
def test_the_compiler_is_in_the_sandbox_too(tmp_path):
    (tmp_path / "private").write_text("return 4;")
    code = f'int shortestPath2(vector<vector<bool>> g) {{\n#include "{tmp_path}/private"\n}}'
    assert replies(tmp_path, code, "a.cpp")[0].ending is Ending.UNREADABLE


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is only tried on Linux")
def test_a_bubblewrap_that_fails_is_not_used(tmp_path, monkeypatch):
    refusal, fake = "bwrap: setting up uid map: Permission denied", tmp_path / "bwrap"
    fake.write_text(f"#!/bin/sh\necho '{refusal}' >&2; exit 1")
    fake.chmod(0o755)
    monkeypatch.setattr(confine, "bubblewrap", lambda: str(fake))
    why = confine.why_no_sandbox()
    assert refusal in why and "AppArmor" in why
    assert replies(tmp_path, PYTHON)[0].moves == 4


def is_running(word):
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it has just ended
            if word.encode() in (process / "cmdline").read_bytes():
                return True
    return False


@pytest.mark.skipif(sys.platform != "linux", reason="looks for processes in /proc")
@pytest.mark.parametrize("sandbox", [False, pytest.param(True, marks=needs_sandbox)])
def test_closing_the_work_leaves_no_process_and_no_folder(tmp_path, monkeypatch, request, sandbox):
    if not sandbox:
        request.getfixturevalue("no_sandbox")
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    name = uuid.uuid4().hex
    body = f"import subprocess\nsubprocess.run(['sh', '-c', 'sleep 60; : {name}'])"
    with program_of(tmp_path, doing(body)) as program:
        work = program.run(CORNERS)
        while not is_running(name):
            next(work)
        work.close()
        deadline = time.monotonic() + 10
        while is_running(name):
            assert time.monotonic() < deadline
    assert list(scratch.iterdir()) == []


def test_a_program_goes_on_after_a_hang_or_an_abandoned_run(tmp_path):
    with program_of(tmp_path, doing("while len(grid) == 5: pass\nreturn len(grid)")) as program:
        other = CORNERS.empty(3, 3)
        assert finish(program.run(CORNERS, 0.1)).ending is Ending.OUT_OF_TIME
        assert finish(program.run(other)).moves == 3
        abandoned = program.run(CORNERS)
        next(abandoned)
        assert finish(program.run(other)).moves == 3
        abandoned.close()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
def test_time_in_which_the_child_gets_no_cpu_is_never_held_against_it(
    tmp_path, no_sandbox, monkeypatch
):
    pid = tmp_path / "pid"
    body = f"import os, signal\nopen({str(pid)!r}, 'w').write(str(os.getpid()))\n"
    body += "signal.raise_signal(signal.SIGSTOP)\nreturn 4"  # os.kill lets this thread run on
    with program_of(tmp_path, doing(body)) as program:
        program._calling_style = "tuples-bools"  # Then it is called only once.
        work = program.run(CORNERS, 0.2)
        while not (pid.exists() and pid.read_text()):
            next(work)
        until = time.monotonic() + 1
        while time.monotonic() < until:
            next(work)
        with pytest.raises(StopIteration) as stop:
            while True:  # it may not have stopped itself yet
                os.kill(int(pid.read_text()), signal.SIGCONT)
                next(work)
        assert stop.value.value.moves == 4
    monkeypatch.setattr(calls, "_TIMEOUT_SECONDS", 0.5)
    assert checked(tmp_path, doing(body)).verdict == "not-run"
