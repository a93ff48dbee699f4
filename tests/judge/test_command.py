"""`knight-path check`, as a student and a teacher use it."""

import csv
import json
import re
import shlex
import sys
from pathlib import Path

import pytest

from game.cli import main
from game.formats import read_board
from game.judge.running import confine
from tests.judge.helpers import (
    PYTHON,
    TABLE,
    answers_take_no_time,  # noqa: F401
    changed,
    doing,
)

WRONG = changed(PYTHON, "(2, -1), ", "")


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*words, files=()):
        for name, code in dict(files).items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(code, encoding="utf-8")
        return main(["check", *words]), *capsys.readouterr()

    return run


def test_the_example_in_the_readme_is_what_it_prints(check):
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    shown = re.search(r"\$ knight-path check mine.py\n(.*?)```", readme, re.S)[1]
    assert check("mine.py", files={"mine.py": WRONG}) == (1, shown, "")


@pytest.mark.usefixtures("answers_take_no_time")
def test_json(check):
    code, out, _ = check("a.py", "--json", files={"a.py": WRONG + TABLE})
    wrong, right = json.loads(out)
    assert code == 1
    assert right == {
        **{"file": "a.py", "name": "shortestPath2", "language": "python", "moves": "right"},
        **{"verdict": "passed", "boards": right["boards"], "failure": None, "hint": None},
        "notes": [],
    }
    assert wrong["failure"] == {
        **{"grid": [[0, 0]] * 3, "source": [0, 1], "destination": [2, 0]},
        **{"expected": 1, "got": -1, "message": "It says -1; the answer is 1."},
    }


def test_moves_overrules_the_code(check):
    code, out, _ = check("a.py", "--moves", "right", files={"a.py": PYTHON})
    assert code == 1 and "(LintCode 630): wrong" in out and "moves left" in out


@pytest.mark.skipif(sys.platform == "win32", reason="quoted for another shell")
def test_the_command_to_watch_it_is_safe_to_paste(check):
    name = "it's $(mine); *.py"
    last = check(name, files={name: WRONG})[1].splitlines()[-1]
    assert shlex.split(last.removeprefix("Watch it: ")) == ["knight-path", "--solution", name]


def test_a_class(check):
    raising = doing("raise type('=SUM(A1)', (Exception,), {})(';@x')")
    files = {"b/s10.py": TABLE, "b/s2.py": WRONG, "b/s3.py": "\0\1", "=1+1.py": raising}
    words = ("b", "=1+1.py", "--trust", "--csv", "marks.csv", "--save", "kept")
    code, out, err = check(*words, files=files)
    verdicts = ["wrong", "unreadable", "passed", "crashed"]
    assert code == 1 and "4 of 4" in err
    assert [line.split()[0] for line in out.splitlines()[:-1]] == verdicts
    text = Path("marks.csv").read_text(encoding="utf-8")
    rows = list(csv.DictReader(text.removeprefix("\ufeff").splitlines()))
    assert text[0] == "\ufeff" and [row["verdict"] for row in rows] == verdicts
    assert (rows[0]["got"], rows[3]["file"]) == ("-1", "'=1+1.py")
    assert ";'@x" in rows[3]["message"]
    lesson = read_board(Path("kept/s2.knight").read_bytes()).document
    assert lesson.board.shape == (3, 2) and "(2,-1)" in lesson.lesson.explanation


def test_with_no_sandbox_only_one_named_file_runs_without_trust(check, monkeypatch, tmp_path):
    monkeypatch.setattr(confine, "bubblewrap", lambda: None)
    leaves_a_mark = doing(f"open({str(tmp_path / 'ran')!r}, 'w')")
    files = {"b/a.py": leaves_a_mark, "c.py": leaves_a_mark}
    for words in (["b"], ["b/a.py", "c.py"]):
        code, out, err = check(*words, files=files)
        assert (code, out, "--trust" in err, Path("ran").exists()) == (2, "", True, False)
    assert check("c.py")[0] == 1 and Path("ran").exists()


@pytest.mark.parametrize(
    "words", [[], ["gone.py"], ["a.py", "--csv", "a.py"], ["a.py", "--csv", "no/such.csv"], ["e"]]
)
def test_bad_arguments(check, words):
    code, out, err = check(*words, files={"a.py": WRONG, "e/.hidden": ""})
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert Path("a.py").read_text() == WRONG


@pytest.mark.parametrize("sheet", [f"{'a' * 300}.csv", f"{'a' * 300}/b.csv"], ids=["own", "folder"])
def test_a_mark_sheet_whose_name_is_too_long(check, sheet):
    code, _, err = check("a.py", "--csv", sheet, files={"a.py": "no solution"})
    assert (code, "Can't write" in err) == (2, True)
