"""Settings for the window's process that keep Python and the system from dropping frames."""

import ctypes
import gc
import sys

PR_SET_THP_DISABLE = 41  # from linux/prctl.h


def prevent_long_pauses() -> None:
    """Call this once everything is imported."""
    gc.freeze()  # or each full collection would look through every module
    if sys.platform == "linux":
        # NumPy asks for 2 MB pages, and a virtual machine can take two frames to supply one.
        ctypes.CDLL(None).prctl(PR_SET_THP_DISABLE, *map(ctypes.c_ulong, (1, 0, 0, 0)))
