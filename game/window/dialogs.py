"""The desktop's own file dialog, in a child process so that the window keeps painting."""

import ctypes
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from game.search.work import Work
from game.window import desktop

QUICKEST_CANCEL_SECONDS = 1.0  # A dialog that ends sooner was not cancelled by a person.
# Names reach this script as arguments, never as part of it. Error -128 is Cancel.
_APPLESCRIPT = """on run {action, heading, place, suggestion}
set place to POSIX file place
activate
try
if action is "open" then
set chosen to choose file with prompt heading default location place
else if action is "folder" then
set chosen to choose folder with prompt heading default location place
else
set chosen to choose file name with prompt heading default location place default name suggestion
end if
on error number -128
return ""
end try
return POSIX path of chosen
end run"""
_ZENITY_FLAGS = {"open": [], "save": ["--save"], "folder": ["--directory"]}
_KDIALOG_FLAG = {
    "open": "--getopenfilename",
    "save": "--getsavefilename",
    "folder": "--getexistingdirectory",
}
_CANCEL_WITH_1 = ("zenity", "kdialog")  # The others print nothing, and exit with 0.

_WINDOWS_SCRIPT = Path(__file__).with_name("windows_dialog.py")


class NoDialogError(Exception):
    """This desktop has no dialog that works."""


def dialog_command(title: str, folder: Path, name: str | None, whole: bool = False) -> list[str]:
    """`name` is the name to suggest for saving, or None to open a file or a `whole` folder."""
    if whole:
        action = "folder"
    elif name:
        action = "save"
    else:
        action = "open"
    words = [action, title, str(folder.absolute()), name or ""]
    if sys.platform == "win32":
        return [sys.executable, "-I", str(_WINDOWS_SCRIPT), *words, str(desktop.window_handle())]
    if sys.platform == "darwin":
        commands = [["osascript", "-e", _APPLESCRIPT, *words]]
    else:
        commands = _linux_commands(*words)
    for command in commands:
        if shutil.which(command[0]):
            return command
    raise NoDialogError


def _linux_commands(action: str, title: str, folder: str, name: str) -> list[list[str]]:
    """Return a command for each program that may be there, the desktop's own first."""
    start = f"{folder}{os.sep}{name}"
    zenity = ["zenity", "--file-selection", f"--title={title}", f"--filename={start}"]
    zenity += _ZENITY_FLAGS[action]
    kdialog = ["kdialog", "--title", title, _KDIALOG_FLAG[action], start]
    if "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", ""):
        return [kdialog, zenity]
    return [zenity, kdialog]


def ask_for_file(title: str, folder: Path, name: str | None = None) -> Work[Path | None]:
    """Return None if the user cancels."""
    return (yield from _ask(dialog_command(title, folder, name)))


def ask_for_folder(title: str, folder: Path) -> Work[Path | None]:
    return (yield from _ask(dialog_command(title, folder, None, True)))


def _ask(command: list[str]) -> Work[Path | None]:
    began = time.monotonic()
    try:
        code, chosen, complaint = yield from _run(command)
    except OSError as error:
        raise NoDialogError from error
    if code == 0:
        return Path(os.fsdecode(chosen)) if chosen else None
    # Zenity and kdialog exit with 1 on a failure too, and may complain of trifles on a Cancel.
    too_quick = time.monotonic() - began < QUICKEST_CANCEL_SECONDS
    failed = b"open display" in complaint or (complaint and too_quick)
    if code == 1 and command[0] in _CANCEL_WITH_1 and not failed:
        return None
    raise NoDialogError


def _run(command: list[str]) -> Work[tuple[int, bytes, bytes]]:
    """Return the exit code, stdout and stderr."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        try:
            while child.poll() is None:
                time.sleep(0.005)
                yield 0.0
        finally:
            child.kill()
            child.wait()
            if sys.platform == "win32":  # A dialog that dies leaves its owner deaf to input.
                ctypes.windll.user32.EnableWindow(ctypes.c_void_p(desktop.window_handle()), True)
        output.seek(0)
        errors.seek(0)
        return child.returncode, output.read().rstrip(b"\r\n"), errors.read()
