"""The desktop's own file dialog, in a child process so that the window keeps painting."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from game.search.work import Work

# Names reach these scripts as arguments or variables, never as part of the script.
_APPLESCRIPT = """on run {action, heading, place, suggestion}
set place to POSIX file place
if action is "open" then
set chosen to choose file with prompt heading default location place
else
set chosen to choose file name with prompt heading default location place default name suggestion
end if
return POSIX path of chosen
end run"""
_POWERSHELL = """Add-Type -AssemblyName System.Windows.Forms
[Console]::OutputEncoding = New-Object Text.UTF8Encoding $false
if ($env:DIALOG_ACTION -eq 'open') { $d = New-Object Windows.Forms.OpenFileDialog }
else { $d = New-Object Windows.Forms.SaveFileDialog; $d.OverwritePrompt = $false }
$d.Title = $env:DIALOG_TITLE; $d.InitialDirectory = $env:DIALOG_FOLDER
$d.FileName = $env:DIALOG_NAME
if ($d.ShowDialog() -eq 'OK') { [Console]::Write($d.FileName) } else { exit 1 }"""


class NoDialogError(Exception):
    """This desktop has no dialog that works."""


def dialog_command(title: str, folder: Path, name: str | None) -> list[str]:
    """`name` is the name to suggest for saving, or None to open a file."""
    start = f"{folder.absolute()}{os.sep}{name or ''}"
    action = "save" if name else "open"
    commands = [
        [
            "zenity",
            "--file-selection",
            f"--title={title}",
            f"--filename={start}",
            *["--save"] * bool(name),
        ],
        ["kdialog", "--title", title, f"--get{action}filename", start],
    ]
    if "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", ""):
        commands.reverse()
    if sys.platform == "darwin":
        commands = [
            ["osascript", "-e", _APPLESCRIPT, action, title, str(folder.absolute()), name or ""]
        ]
    elif sys.platform == "win32":
        commands = [["powershell", "-NoProfile", "-STA", "-Command", _POWERSHELL]]
    for command in commands:
        if shutil.which(command[0]):
            return command
    raise NoDialogError


def ask_for_file(title: str, folder: Path, name: str | None = None) -> Work[Path | None]:
    """Returns None if the user cancels."""
    command = dialog_command(title, folder, name)
    variables = {
        "DIALOG_ACTION": "save" if name else "open",
        "DIALOG_TITLE": title,
        "DIALOG_FOLDER": str(folder),
        "DIALOG_NAME": name or "",
    }
    try:
        with tempfile.TemporaryFile() as output:
            child = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.DEVNULL,
                env=os.environ | variables,
            )
            try:
                while True:
                    try:
                        child.wait(0.005)
                        break
                    except subprocess.TimeoutExpired:
                        yield 0.0
            finally:
                child.kill()
                child.wait()
            output.seek(0)
            chosen = os.fsdecode(output.read().rstrip(b"\r\n"))
    except OSError as error:
        raise NoDialogError from error
    if child.returncode not in (0, 1):  # 1 is Cancel
        raise NoDialogError
    return Path(chosen) if chosen and child.returncode == 0 else None
