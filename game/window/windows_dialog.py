"""Windows' file and folder dialogs, as a script that prints the choice, or nothing on Cancel.

`ctypes` calls Windows' own C functions. The tests of `sys.platform` are there for mypy.
"""

import ctypes
import os
import sys
from ctypes import c_uint16, c_uint32, c_void_p, c_wchar_p

LONGEST_PATH = 32_768

# The file dialog's flags.
HIDE_READ_ONLY_BOX = 0x4
FOLDER_MUST_EXIST = 0x800
FILE_MUST_EXIST = 0x1000

# The folder dialog's flags.
REAL_FOLDERS_ONLY = 0x1
RESIZABLE = 0x40
NO_NEW_FOLDER_BUTTON = 0x200


class OpenFileName(ctypes.Structure):
    """OPENFILENAMEW, from commdlg.h."""

    _fields_ = (
        ("size", c_uint32),
        ("owner", c_void_p),
        ("instance", c_void_p),
        ("filter", c_wchar_p),
        ("custom_filter", c_wchar_p),
        ("custom_filter_length", c_uint32),
        ("filter_index", c_uint32),
        ("path", c_void_p),
        ("path_length", c_uint32),
        ("name", c_wchar_p),
        ("name_length", c_uint32),
        ("folder", c_wchar_p),
        ("title", c_wchar_p),
        ("flags", c_uint32),
        ("name_offset", c_uint16),
        ("suffix_offset", c_uint16),
        ("default_suffix", c_wchar_p),
        ("hook_data", c_void_p),
        ("hook", c_void_p),
        ("template", c_wchar_p),
        ("reserved_pointer", c_void_p),
        ("reserved_number", c_uint32),
        ("more_flags", c_uint32),
    )


class BrowseInfo(ctypes.Structure):
    """BROWSEINFOW, from shlobj_core.h."""

    _fields_ = (
        ("owner", c_void_p),
        ("root", c_void_p),
        ("name", c_void_p),
        ("title", c_wchar_p),
        ("flags", c_uint32),
        ("hook", c_void_p),
        ("hook_data", c_void_p),
        ("icon", c_uint32),
    )


def choose_folder(title: str, owner: str) -> None:
    """Print the folder that the user chooses. `owner` is the handle of our window."""
    if sys.platform == "win32":
        ctypes.windll.ole32.OleInitialize(None)  # The resizable dialog needs this.
        shell = ctypes.windll.shell32
        path = ctypes.create_unicode_buffer(LONGEST_PATH)
        request = BrowseInfo(
            owner=int(owner),
            name=ctypes.addressof(path),
            title=title,
            flags=REAL_FOLDERS_ONLY | RESIZABLE | NO_NEW_FOLDER_BUTTON,
        )
        # Show the dialog. It returns a pointer to the folder's ID, or None on Cancel.
        shell.SHBrowseForFolderW.restype = c_void_p  # ctypes would otherwise expect an int.
        folder_id = shell.SHBrowseForFolderW(ctypes.byref(request))
        if not folder_id:
            return
        has_path = shell.SHGetPathFromIDListW(c_void_p(folder_id), path)  # This fills in `path`.
        if not has_path:
            sys.exit(
                "Knight Path can't open a special place such as This PC. Choose an ordinary folder."
            )
        sys.stdout.buffer.write(os.fsencode(path.value))


def choose_file(action: str, title: str, folder: str, name: str, owner: str) -> None:
    """Print the file that the user chooses to "open" or "save". `owner` is our window's handle."""
    if sys.platform == "win32":
        dialogs = ctypes.windll.comdlg32  # Windows' library of common dialogs
        show = dialogs.GetSaveFileNameW
        flags = HIDE_READ_ONLY_BOX | FOLDER_MUST_EXIST
        if action == "open":
            show = dialogs.GetOpenFileNameW
            flags |= FILE_MUST_EXIST
        # Windows is given this buffer's address, and replaces `name` there with the chosen path.
        path = ctypes.create_unicode_buffer(name, LONGEST_PATH)
        request = OpenFileName(
            size=ctypes.sizeof(OpenFileName),
            owner=int(owner),
            path=ctypes.addressof(path),
            path_length=LONGEST_PATH,
            folder=folder,
            title=title,
            flags=flags,
        )
        if show(ctypes.byref(request)):  # `byref` passes a pointer.
            sys.stdout.buffer.write(os.fsencode(path.value))
        elif code := dialogs.CommDlgExtendedError():  # It is 0 if the user cancelled.
            sys.exit(
                f"Windows could not open its window for choosing a file (error {code:#x}). "
                "Try again."
            )


def main(action: str, title: str, folder: str, name: str, owner: str) -> None:
    if sys.platform == "win32":
        ctypes.windll.user32.SetProcessDPIAware()
    if action == "folder":
        choose_folder(title, owner)
    else:
        choose_file(action, title, folder, name, owner)


if __name__ == "__main__":
    main(*sys.argv[1:])
