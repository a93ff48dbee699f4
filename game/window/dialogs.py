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
_EXIT_WITH_1_ON_CANCEL = ("zenity", "kdialog")  # The others exit with 0.

_WINDOWS_SCRIPT = Path(__file__).with_name("windows_dialog.py")


class NoDialogError(Exception):
    """This desktop has no dialog that works."""


def dialog_command(
    title: str, folder: Path, name: str | None, is_folder: bool = False
) -> list[str]:
    """Return the command that shows a dialog in `folder`, or raise NoDialogError.

    With a `name` to suggest, it is a dialog for saving. Without one, it opens a file, or a folder
    if `is_folder` is true.
    """
    if is_folder:
        action = "folder"
    elif name:
        action = "save"
    else:
        action = "open"
    arguments = [action, title, str(folder.absolute()), name or ""]
    if sys.platform == "win32":
        owner = str(desktop.window_handle())  # The dialog stays in front of this window.
        return [sys.executable, "-I", str(_WINDOWS_SCRIPT), *arguments, owner]
    if sys.platform == "darwin":
        commands = [["osascript", "-e", _APPLESCRIPT, *arguments]]
    else:
        commands = _linux_commands(*arguments)
    for command in commands:  # Use the first program that is installed.
        if shutil.which(command[0]):
            return command
    raise NoDialogError


def _linux_commands(action: str, title: str, folder: str, name: str) -> list[list[str]]:
    """Return the commands for zenity and kdialog, with this desktop's own program first."""
    start = f"{folder}{os.sep}{name}"
    zenity = ["zenity", "--file-selection", f"--title={title}", f"--filename={start}"]
    zenity += _ZENITY_FLAGS[action]
    kdialog = ["kdialog", "--title", title, _KDIALOG_FLAG[action], start]
    if "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", ""):
        return [kdialog, zenity]
    return [zenity, kdialog]


def ask_for_file(title: str, folder: Path, name: str | None = None) -> Work[Path | None]:
    """Ask for a file to open, or to save if a `name` is suggested. Return None on Cancel."""
    return (yield from _ask(dialog_command(title, folder, name)))


def ask_for_folder(title: str, folder: Path) -> Work[Path | None]:
    return (yield from _ask(dialog_command(title, folder, None, is_folder=True)))


def _ask(command: list[str]) -> Work[Path | None]:
    """Return the path chosen in a dialog, or None on Cancel. Raise NoDialogError if it fails."""
    began = time.monotonic()
    try:
        exit_code, chosen, stderr = yield from _run(command)
    except OSError as error:
        raise NoDialogError from error
    if exit_code == 0:
        return Path(os.fsdecode(chosen)) if chosen else None
    seconds_open = time.monotonic() - began
    # Some programs exit with 1 both on Cancel and on a failure, so look for other signs.
    may_be_cancel = exit_code == 1 and command[0] in _EXIT_WITH_1_ON_CANCEL
    if may_be_cancel and _was_cancelled(stderr, seconds_open):
        return None
    raise NoDialogError


def _was_cancelled(stderr: bytes, seconds_open: float) -> bool:
    """Tell Cancel from a failure. Zenity and kdialog exit with 1 on both, and may warn on both."""
    if b"open display" in stderr:
        return False
    return not stderr or seconds_open >= QUICKEST_CANCEL_SECONDS


def _run(command: list[str]) -> Work[tuple[int, bytes, bytes]]:
    """Run a command without blocking the window, and return its exit code, stdout and stderr."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        try:
            while child.poll() is None:
                time.sleep(0.005)
                yield 0.0  # Let the window draw a frame. There is no progress to report.
        finally:
            child.kill()  # The dialog is still open if the user pressed Cancel in our window.
            child.wait()
            if sys.platform == "win32":  # Killing a dialog leaves our window disabled.
                ctypes.windll.user32.EnableWindow(ctypes.c_void_p(desktop.window_handle()), True)
        output.seek(0)
        errors.seek(0)
        return child.returncode, output.read().rstrip(b"\r\n"), errors.read()
