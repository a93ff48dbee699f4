"""Every command, with stdout or stderr closed, full or no longer read."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli import COMMANDS

MAIN = Path(__file__).parents[2] / "main.py"
NOTED = b"...\n...\n...\n"  # the corners are assumed, with a note

needs_full_device = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and sh")


def run(*words, redirect="", text=NOTED, **streams):
    shell = ["sh", "-c", f'exec "$@" {redirect}', "sh"] if redirect else []
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run([*shell, sys.executable, MAIN, *words], input=text, timeout=60, **streams)


@pytest.fixture
def unread():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@needs_full_device
@pytest.mark.parametrize(
    ("words", "redirect", "cause"),
    [
        (["solve", "-"], ">/dev/full", b"no space"),
        (["solve", "-"], ">&-", b"closed"),
        (["--version"], ">/dev/full", b"no space"),
        (["solve", "-"], "0>/dev/null", b"standard input"),
        *(([command, "--help"], ">/dev/full", b"no space") for command in COMMANDS),
    ],
)
@pytest.mark.slow
def test_results_that_cannot_be_written_are_one_error(words, redirect, cause):
    result = run(*words, redirect=redirect)
    assert result.returncode == 2
    assert cause in result.stderr.splitlines()[-1]
    assert b"Traceback" not in result.stderr


@needs_full_device
@pytest.mark.parametrize("redirect", ["2>&-", "2>/dev/full"])
@pytest.mark.slow
def test_a_note_that_cannot_be_written_changes_nothing_else(redirect):
    usual, result = run("solve", "-"), run("solve", "-", redirect=redirect)
    assert b"note:" in usual.stderr
    assert (result.returncode, result.stdout) == (0, usual.stdout)
    refused = run("solve", "-", redirect=redirect, text=b"no board")
    assert (refused.returncode, refused.stdout) == (2, b"")


def test_a_reader_of_notes_that_has_left_does_not_cost_the_answer(unread):
    result = run("solve", "-", stderr=unread)
    assert (result.returncode, result.stdout.split()[0]) == (0, b"4")


def test_a_reader_of_results_that_has_left_is_no_error(unread):
    result = run("solve", "-", text=b"S..\n..D\n", stdout=unread)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_name_that_stdout_cannot_encode_is_escaped(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    result = run("worksheet", tmp_path / "周.knight", "--count", "1")
    assert (result.returncode, result.stdout.strip()[-13:]) == (0, rb"\u5468.knight")
