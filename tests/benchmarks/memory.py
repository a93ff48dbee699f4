"""This process's memory, as Linux reports it."""

import re
from pathlib import Path


def megabytes(kind):
    """VmRSS is the present figure, and VmHWM the peak."""
    return (
        int(re.search(rf"{kind}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6
    )
