"""Each activity's folder and line are really deleted, alone, from a copy of the program."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game.activities import ACTIVITIES
from game.formats import read_board
from game.storage.files import lesson_files

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
COMMANDS = {
    "lessons": [["export", "board.txt", "out.svg"], ["--lesson"]],
    "practice": [["--practice", "R1"]],
    "own_code": [["--solution", "main.py"]],
    "worksheets": [["worksheet", "out.pdf"]],
}


def copy_without(activity, folder):
    for name in ("game", "assets", "tests"):
        shutil.copytree(ROOT / name, folder / name, copy_function=shutil.copyfile)
    shutil.copy(ROOT / "main.py", folder)
    shutil.rmtree(folder / "game" / "activities" / activity)
    the_list = folder / "game" / "activities" / "__init__.py"
    text = the_list.read_text(encoding="utf-8")
    the_list.write_text(text.replace(f'    "{activity}",\n', ""), encoding="utf-8")


def python(folder, *words):
    return subprocess.run([sys.executable, *words], cwd=folder, text=True, capture_output=True)


def needs(path):
    lesson = read_board(path.read_bytes()).document.lesson
    if lesson.view in ("predict", "try"):
        return {"lessons", "practice"}
    if lesson.view in ("tree", "proof") or lesson.compare:
        return {"lessons", "compare"}
    return {"lessons"}


@pytest.mark.parametrize("activity", ACTIVITIES)
def test_the_rest_works_and_what_needs_it_says_so(activity, tmp_path):
    copy_without(activity, tmp_path)
    result = python(tmp_path, "-m", "tests.activities.without")
    assert result.returncode == 0, result.stderr
    seen = json.loads(result.stdout)
    assert seen["headline"] == "6 moves"
    assert seen["has_editor"] == (activity != "editor")
    for name, path in lesson_files().items():
        says_so = "missing from your installation" in seen["said"][name]
        assert says_so == (activity in needs(path)), name

    for words in COMMANDS.get(activity, []):
        result = python(tmp_path, "main.py", *words)
        assert result.returncode == 2
        assert result.stderr.count("\n") == 1
        assert f"needs the feature {activity!r}" in result.stderr
