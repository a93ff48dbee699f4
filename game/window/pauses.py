"""Settings for the window's process that keep Python and the system from dropping frames."""

import ctypes
import gc
import sys

PR_SET_THP_DISABLE = 41  # from linux/prctl.h
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h
KEPT_BYTES = 32 * 2**20


def prevent_long_pauses() -> None:
    """Call this once everything is imported."""
    gc.freeze()  # or each full collection would look through every module
    if sys.platform == "linux":
        # NumPy asks for 2 MB pages, and a virtual machine can take two frames to supply one.
        libc = ctypes.CDLL(None)
        libc.prctl(PR_SET_THP_DISABLE, *map(ctypes.c_ulong, (1, 0, 0, 0)))
        # Or a frame's scratch arrays go back to the system, to be claimed slowly in the next.
        if hasattr(libc, "mallopt"):
            libc.mallopt(M_MMAP_THRESHOLD, KEPT_BYTES // 4)
            libc.mallopt(M_TRIM_THRESHOLD, KEPT_BYTES)
