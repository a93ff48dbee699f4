"""Cancel and a dialog that fails are told apart."""

import sys

import pytest

from game.search.work import finish
from game.window import dialogs

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="stands sh in for the dialog")


@pytest.fixture
def ask(tmp_path, monkeypatch):
    def ask(program, script):
        (tmp_path / program).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / program).chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setattr(sys, "platform", "darwin" if program == "osascript" else "linux")
        return finish(dialogs.ask_for_file("Save", tmp_path, "a.knight"))

    return ask


@pytest.mark.parametrize(
    ("program", "script", "quickest"),
    [
        ("zenity", "exit 1", 60),
        ("kdialog", "echo 'a theme is missing' >&2; exit 1", 0),
        ("osascript", "echo", 60),
    ],
)
def test_cancel(ask, monkeypatch, program, script, quickest):
    monkeypatch.setattr(dialogs, "QUICKEST_CANCEL_SECONDS", quickest)
    assert ask(program, script) is None


@pytest.mark.parametrize(
    ("program", "script", "quickest"),
    [
        ("zenity", "echo 'Gtk-WARNING: cannot open display' >&2; exit 1", 0),
        ("zenity", "echo 'a library is missing' >&2; exit 1", 60),
        ("kdialog", "exit 134", 0),
        ("osascript", "echo 'not allowed (-1713)' >&2; exit 1", 0),
    ],
)
def test_failure(ask, monkeypatch, program, script, quickest):
    monkeypatch.setattr(dialogs, "QUICKEST_CANCEL_SECONDS", quickest)
    with pytest.raises(dialogs.NoDialogError):
        ask(program, script)
