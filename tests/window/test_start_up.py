"""What few people use is not loaded before the first frame."""

import subprocess
import sys

ON_USE = (
    "game.judge",
    "game.formats.foreign",
    "chardet",
    "game.picture.figure",
    "pygments",
    "game.activities.worksheets.files",
)
PROGRAM = f"""
import sys
from game.activities.lessons.catalogue import our_course
from tests.window.driver import Driver
print(Driver().headline, our_course.cache_info().misses, set({ON_USE}) & set(sys.modules))
"""


def printed_by(program):
    return subprocess.check_output([sys.executable, "-c", program], text=True)


def test_the_first_frame_needs_no_lesson_judge_or_export():
    assert printed_by(PROGRAM) == "Layer 0 0 set()\n"


def test_only_the_command_line_changes_how_numpy_starts(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    program = (
        "import os, sys, game; print('numpy' in sys.modules, dir(game), hasattr(game, 'other')); "
        "from game import *; print(solve([[0]], (0, 0), (0, 0)).distance); "
        "print(os.getenv('OPENBLAS_NUM_THREADS')); "
        "import game.cli; print(os.getenv('OPENBLAS_NUM_THREADS'))"
    )
    assert printed_by(program) == "False ['distances', 'solve'] False\n0\nNone\n1\n"
