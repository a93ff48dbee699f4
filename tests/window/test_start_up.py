"""What few people use is not loaded before the first frame."""

import subprocess
import sys

ON_USE = ("game.judge", "game.formats.prose", "game.picture.figure", "game.picture.worksheets")
PROGRAM = f"""
import sys
from game.state.course import our_course
from tests.window.driver import Driver
print(Driver().headline, our_course.cache_info().misses, set({ON_USE}) & set(sys.modules))
"""


def test_the_first_frame_needs_no_lesson_judge_or_export():
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True
    )
    assert done.stdout == "Layer 0 0 set()\n"
