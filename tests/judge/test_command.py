"""`knight-path check`, as a student and a teacher use it."""

import csv
import io
import json
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli import check as command
from game.cli import main, terminal
from game.formats import read_board
from game.judge import Ending, Reply, Result, Verdict, load_problem
from game.judge.grading import reports
from game.judge.grading.feedback import _with_teachers_folders_hidden
from game.judge.results import Failure, GroupScore
from game.judge.running import confine
from game.judge.starters.writing import starter
from tests.judge.helpers import (
    CORNERS,
    JAVA,
    PYTHON,
    TABLE,
    answers_take_no_time,  # noqa: F401
    changed,
    doing,
    few_boards,  # noqa: F401
    found,
    unexplained,  # noqa: F401
)
from tests.judge.test_students import HELPER, WITH_HELPER, put, zipped

ROOT = Path(__file__).parents[2]
WRONG = changed(PYTHON, "(2, -1), ", "")


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*words, files=(), trust=("--trust",)):
        put(dict(files))
        return main(["check", *words, *trust]), *capsys.readouterr()

    return run


@pytest.fixture
def instant(monkeypatch):
    """Every solution passes unrun, after the action that its file's stem has in this dict."""
    actions = {}

    def check(solution, with_score):
        yield 0.0
        actions.get(solution.path.stem, lambda: None)()
        return Result(solution, Verdict.PASSED, 1, groups=(GroupScore("Open boards", 3, 4),))

    monkeypatch.setattr(command, "check", check)
    return actions


def sheet(name="scores.csv"):
    return list(csv.DictReader(Path(name).read_text(encoding="utf-8-sig").splitlines()))


def test_the_example_in_the_readme_is_what_it_prints(check):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    shown = re.search(r"\$ knight-path check mine.py\n(.*?)```", readme, re.S)[1]
    assert check("mine.py", files={"mine.py": WRONG}) == (1, shown, "")


@pytest.mark.slow
@pytest.mark.usefixtures("answers_take_no_time")
def test_json(check):
    code, out, _ = check("a.py", "--json", files={"a.py": WRONG + TABLE})
    wrong, right = json.loads(out)
    assert code == 1
    assert right == {
        **{"file": "a.py", "name": "shortestPath2", "language": "python", "moves": "right"},
        **{"verdict": "passed", "boards": right["boards"], "failure": None, "hint": None},
        **{"notes": [], "student": "a.py", "problem": "lintcode-630", "score": 100},
        "first_wrong": None,
    }
    assert list(wrong["first_wrong"]) == ["line", "message"]
    assert wrong["failure"] == {
        **{"grid": [[0, 0]] * 3, "source": [0, 1], "destination": [2, 0], "printed": ""},
        **{
            "expected": 1,
            "got": -1,
            "message": "Your code returns -1, but the correct answer is 1.",
        },
    }


@pytest.mark.usefixtures("few_boards")
def test_moves_overrules_the_code_and_goes_into_the_command_to_watch_it(check):
    code, out, _ = check("a.py", "--moves", "right", files={"a.py": PYTHON})
    assert code == 1 and "moves left" in out and "--solution a.py --moves right" in out


@pytest.mark.skipif(sys.platform == "win32", reason="quoted for another shell")
def test_a_printed_command_is_safe_to_paste():
    name = "-it's $(mine); *.py"
    assert shlex.split(terminal.command_line(Path(name))) == ["knight-path", f"./{name}"]
    assert terminal.command_line("a\x1b[2J.py") is None


def test_a_printed_command_runs_when_the_program_was_started_as_main_py(monkeypatch):
    monkeypatch.setattr(sys, "argv", [str(ROOT / "main.py")])
    line = terminal.command_line("--version")
    assert subprocess.check_output(line, shell=True).startswith(b"knight-path ")


@pytest.mark.skipif(sys.platform == "win32", reason="makes a program without .exe")
def test_the_short_name_is_printed_only_if_it_will_still_be_on_path(tmp_path, monkeypatch):
    (script := tmp_path / "knight-path").touch(0o755)
    monkeypatch.setattr(sys, "argv", [str(script)])
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("UV", raising=False)
    assert terminal.command_line() == "knight-path"
    monkeypatch.setenv("UV", "uv")
    assert shlex.split(terminal.command_line()) == [str(script)]


@pytest.mark.slow
@pytest.mark.usefixtures("answers_take_no_time")
def test_an_assignment_goes_from_a_zip_to_scores_and_feedback(check, tmp_path):
    raising = doing(
        "import os, numpy\nprint(os.getcwd())\nprint(numpy.__file__)\nprint('\\x1b[2J')\n"
        "raise type('=SUM(A1)', (Exception,), {})(';@x')"
    )
    codes = {
        "=abe_1_5_a.py": raising,
        "bea_LATE_2_6_knight-1.py": WITH_HELPER,
        "bea_LATE_2_7_moves-1.py": HELPER,
        "cyd_3_8_a.py": WRONG,
        "dov_4_9_a.docx": "PK",
    }
    codes = {name: code.replace("shortestPath", "hops") for name, code in codes.items()}
    files = {"all.zip": zipped(codes), "hw.toml": 'call = "hops(grid, source, destination)"'}
    flags = ("--problem", "hw.toml", "--csv", "scores.csv", "--feedback", "back", "--save", "kept")
    code, out, _ = check(str(tmp_path / "all.zip"), *flags, files=files)
    verdicts, rows = ["crashed", "passed", "wrong", "unreadable"], sheet()
    assert code == 1 and [line.split()[0] for line in out.splitlines()[:-1]] == verdicts
    assert [row["verdict"] for row in rows] == verdicts
    assert list(rows[0])[14:20] == ["student", "score", "id", "late", "counted", "Open boards"]
    assert [(row["id"], row["late"]) for row in rows[:2]] == [("1", "no"), ("2", "yes")]
    shares = [int(share) for share in list(rows[2].values())[19:]]
    assert int(rows[2]["counted"]) == pytest.approx(sum(shares) / 6, abs=1)
    assert [row["student"] for row in rows] == ["'=abe", "bea", "cyd", "dov"]
    assert [rows[n]["score"] for n in (0, 1, 3)] == ["0", "100", "0"]
    assert ";'@x" in rows[0]["message"] and rows[2]["source"] == "row 0, col 1"
    assert sorted(path.stem for path in Path("back").iterdir()) == [
        "abe-1",
        "bea-2",
        "cyd-3",
        "dov-4",
    ]
    back = {path.stem[:3]: path.read_text(encoding="utf-8") for path in Path("back").iterdir()}
    for student, text in back.items():
        assert [name for name in back if name in text] == [student]
        assert not re.search(f"{re.escape(str(tmp_path))}|knight-path-|all.zip|\x1b", text)
    assert re.search(r"\n    \.\.\.[/\\]", back["abe"]) and sys.prefix not in back["abe"]
    assert (
        "Score: 100 of 100" in back["bea"] and "(+2,-1)" in back["cyd"] and ".docx" in back["dov"]
    )
    assert "Barriers: 20 of 20 points\n" in back["bea"]
    assert read_board(Path("kept/cyd-3.knight").read_bytes()).document.board.shape == (3, 2)


def on_gradescope(check, files):
    words = ("in", "--json", "--problem", "lintcode-611", "--gradescope", "results.json")
    code, out, _ = check(*words, files={f"in/{name}": text for name, text in files.items()})
    return code, json.loads(Path("results.json").read_bytes()), json.loads(out)


@pytest.mark.usefixtures("few_boards", "unexplained")
def test_gradescope(check):
    files = {"a.py": changed(PYTHON, "return -1", "pass"), "b.py": PYTHON, "report.pdf": "%PDF"}
    code, report, (low, high) = on_gradescope(check, files)
    assert code == 1 and 0 < report["score"] == low["score"] < high["score"]
    assert report["output"].startswith("You submitted 2 solutions") and "\na.py" in report["output"]
    assert round(sum(test["score"] for test in report["tests"])) == low["score"]
    assert round(sum(test["max_score"] for test in report["tests"])) == 100


@pytest.mark.usefixtures("few_boards", "unexplained")
def test_a_starter_earns_nothing_and_costs_nothing_and_nor_does_a_replaced_function(check):
    unstarted = starter(load_problem("lintcode-611"), Path("starter.py"))
    _, report, results = on_gradescope(check, {"mine.py": WRONG + PYTHON, "starter.py": unstarted})
    assert (report["score"], [each["score"] for each in results]) == (100, [100, 0])


@pytest.mark.usefixtures("few_boards", "unexplained")
def test_a_search_that_always_says_no_path_counts_as_the_lowest_score(check):
    never_finds = changed(PYTHON, "(row, col) ==", "[row, col] ==")
    _, report, results = on_gradescope(check, {"a.py": PYTHON, "b.py": never_finds})
    assert (report["score"], [each["score"] for each in results]) == (0, [100, 0])


def test_an_empty_submission_has_results_too(check):
    code, report, _ = on_gradescope(check, {".hidden": ""})
    assert (code, report["score"]) == (1, 0) and "is empty" in report["output"]


def test_a_name_that_nobody_uses_is_pointed_out(check):
    files = {"c/a.py": PYTHON, "c/b.py": PYTHON, "p.toml": 'call = "f(grid, source, destination)"'}
    _, out, err = check("c", "--problem", "p.toml", files=files)
    assert (
        "If shortestPath is your solution, rename it to f." in out
        and "No submission has the function f(" in err
    )


def test_a_pass_that_skipped_boards_says_so_on_its_line(tmp_path):
    (solution,) = found(tmp_path, PYTHON)
    assert "other test cases were skipped" in reports.as_line(
        Result(solution, Verdict.PASSED, skipped_count=7)
    )


def test_the_page_for_java_gives_the_failing_call(tmp_path):
    (solution,) = found(tmp_path, JAVA, "Solution.java")
    failure = Failure(CORNERS, 4, Reply(Ending.RETURNED, 5))
    page = list(reports.as_page(Result(solution, Verdict.WRONG, failure=failure)))
    assert "solution.shortestPath(grid, source, destination)" in page[-1]


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.usefixtures("few_boards", "unexplained")
@pytest.mark.parametrize(
    ("typed", "trust", "runs"),
    [
        (None, (), False),
        ("\n", (), False),
        ("", (), False),
        ("Y\n", (), True),
        (None, ["--trust"], True),
    ],
)
def test_with_no_sandbox_nothing_runs_without_a_yes(
    check, monkeypatch, tmp_path, typed, trust, runs
):
    monkeypatch.setattr(confine, "bubblewrap", lambda: None)
    monkeypatch.setattr(sys, "stdin", io.StringIO("y\n") if typed is None else Terminal(typed))
    monkeypatch.setattr(sys, "stderr", Terminal())
    leaves_a_file = f"open({str(tmp_path / 'ran')!r}, 'w')\nreturn -1"
    code, *_ = check("a.py", files={"a.py": doing(leaves_a_file)}, trust=trust)
    assert (code, Path("ran").exists()) == (1 if runs else 2, runs)


CLASS = {f"class/{name}.py": PYTHON for name in "abcdefgh"}


def test_ctrl_c_keeps_what_is_finished(check, instant):
    instant["f"] = lambda: signal.raise_signal(signal.SIGINT)
    code, out, err = check(
        "class", "--json", "--csv", "scores.csv", "--feedback", "back", files=CLASS
    )
    assert code == 130 and "5 of 8 students" in err
    assert len(json.loads(out)) == len(sheet()) == len(list(Path("back").iterdir())) == 5


def test_an_edited_sheet_is_refused_before_the_run(check, instant):
    words = ("class", "--csv", "class/scores.csv", "--feedback", "class/back")
    assert check(*words, files=CLASS)[0] == check(*words)[0] == 0
    assert len(sheet("class/scores.csv")) == 8
    for name in ("class/scores.csv", "class/back/c.txt"):
        with Path(name).open("a") as stream:
            stream.write("my own note")
    code, out, err = check(*words)
    assert (code, out) == (2, "") and all(
        each in err for each in ("--force", "scores.csv", "c.txt")
    )
    assert check(*words, "--force")[0] == 0


def test_results_are_kept_if_the_sheet_is_taken_during_the_run(check, instant):
    instant["a"] = lambda: Path("scores.csv").write_text("mine")
    code, _, err = check("class", "--csv", "scores.csv", files=CLASS)
    assert (code, Path("scores.csv").read_text(), len(sheet("scores-2.csv"))) == (2, "mine", 8)
    assert "scores-2.csv" in err


@pytest.mark.parametrize("flag", ["--csv", "--gradebook"])
@pytest.mark.parametrize(
    "names",
    [
        ["ann.py", "=bo.py"],
        ["ann_11_501_a.py", "bo_12_502_a.py"],
        ["Ann_11_assignsubmission_file_a.py", "Ann_12_assignsubmission_file_a.py"],
    ],
)
def test_one_late_submission_does_not_replace_the_class(check, instant, flag, names):
    check("c", flag, "scores.csv", files={f"c/{name}": PYTHON for name in names})
    before = Path("scores.csv").read_bytes()
    code, out, err = check(f"c/{names[0]}", flag, "scores.csv")
    assert (code, out, Path("scores.csv").read_bytes()) == (2, "", before) and "1 student" in err
    assert err.index("all the submissions") < err.index("another name") < err.index("--force")
    assert check("c", flag, "scores.csv", files={"c/cy_13_503_a.py": PYTHON})[0] == 0
    assert len(sheet()) == 3
    assert check(f"c/{names[0]}", flag, "scores.csv", "--force")[0] == 0 and len(sheet()) == 1


def test_ctrl_c_on_a_second_run_leaves_the_first_runs_scores(check, instant):
    words = ("class", "--csv", "scores.csv", "--gradebook", "book.csv")
    check(*words, files=CLASS)
    instant["f"] = lambda: signal.raise_signal(signal.SIGINT)
    code, _, err = check(*words)
    assert code == 130 and "scores-2.csv" in err
    names = ("scores.csv", "book.csv", "scores-2.csv", "book-2.csv")
    assert [len(sheet(name)) for name in names] == [8, 8, 5, 5]


@pytest.mark.parametrize(
    ("names", "lines"),
    [
        (
            ["ann_LATE_11_501_a.py", "ann_LATE_11_502_b.py", "bo_12_503_a.pdf"],
            ['Student,ID,Section,"Knights, week 3"', "ann,11,,75", "bo,12,,0"],
        ),
        (
            ["Zoë Li_31_assignsubmission_file/a.py", "=Bo_32_assignsubmission_file/a.py"],
            [
                "Identifier,Full name,Grade,Last modified (grade)",
                "Participant 32,'=Bo,75,",
                "Participant 31,Zoë Li,75,",
            ],
        ),
        (["ann.py", "bo/a.py"], ["\ufeffStudent,Score", "ann.py,75", "bo,75"]),
        (["anon_a1_5_a.py", "anon_b2_6_a.py"], ["\ufeffStudent,Score", "anon_a1,75", "anon_b2,75"]),
    ],
    ids=["Canvas", "Moodle", "plain", "anonymous"],
)
def test_the_gradebook_has_the_form_of_the_zips_own_system(check, instant, names, lines):
    def check_or_refuse(solution, with_score, passing=command.check):
        if solution.refusal:
            return Result(solution, Verdict.UNREADABLE, notes=("No.",))
        return (yield from passing(solution, with_score))

    command.check = check_or_refuse  # `instant` puts the real one back
    problem = 'call = "shortestPath(grid, source, destination)"\ntitle = "Knights, week 3"'
    files = {"all.zip": zipped(dict.fromkeys(names, PYTHON)), "hw.toml": problem}
    check("all.zip", "--problem", "hw.toml", "--gradebook", "book.csv", files=files)
    assert Path("book.csv").read_text(encoding="utf-8").splitlines() == lines


CANVAS = ["ann_11_501_v1.py", "ann_11_502_v2.py", "bo_12_503_a.py", "cy_13_504_a.py"]
OTHERS = ["bo,12,,75", "cy,13,,75"]


@pytest.mark.parametrize(
    ("given", "names", "lines"),
    [
        ("submissions.zip", CANVAS, ["ann,11,,75", *OTHERS]),
        ("submissions (1).zip", CANVAS, ["ann,11,,75", *OTHERS]),
        ("hw.zip", CANVAS, ["ann_11_501_v1.py,,,75", "ann_11_502_v2.py,,,75", *OTHERS]),
        (
            "submissions.zip",
            ["mon_1_555_ann.py", "mon_1_556_bo.py", "tue_2_557_cy.py"],
            ["mon_1_555_ann.py,,,75", "mon_1_556_bo.py,,,75", "tue,2,,75"],
        ),
        (
            "submissions.zip",
            ["ann/v1.py", "ann/v2.py", "bo/a.py"],
            ["ann/v1.py,75", "ann/v2.py,75", "bo,75"],
        ),
    ],
)
def test_two_solutions_share_a_score_only_if_surely_one_students(
    check, instant, given, names, lines
):
    files = {given: zipped(dict.fromkeys(names, PYTHON))}
    _, _, err = check(given, "--gradebook", "book.csv", "--feedback", "back", files=files)
    assert Path("book.csv").read_text(encoding="utf-8").splitlines()[1:] == lines
    assert len(list(Path("back").iterdir())) == len(lines)
    assert ("graded separately" in err) == (len(lines) == len(names))


def test_code_that_we_could_not_run_has_no_score_anywhere(check, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    flags = ("--csv", "scores.csv", "--gradebook", "book.csv", "--gradescope", "results.json")
    _, out, err = check("A.java", "--json", *flags, files={"A.java": JAVA})
    assert json.loads(out)[0]["score"] is None
    assert sheet()[0]["score"] == sheet()[0]["counted"] == ""
    assert sheet("book.csv") == [] and "no row for A.java" in err
    report = json.loads(Path("results.json").read_bytes())
    assert "score" not in report and report["tests"] == []
    assert report["output"].startswith("There is no score")


@pytest.mark.parametrize("names", [("bo_12_502", "bo_LATE_12_509"), ("bo_LATE_12_5", "bo_12_9")])
def test_a_late_file_and_an_earlier_one_share_a_row(check, instant, names):
    files = {f"c/{name}_hw3.py": PYTHON for name in (*names, "cy_13_503")}
    _, _, err = check("c", "--gradebook", "book.csv", "--csv", "scores.csv", files=files)
    assert [row["ID"] for row in sheet("book.csv")] == ["12", "13"]
    assert [row["late"] for row in sheet()] == ["yes", "yes", "no"]
    assert "bo has 2 solutions" in err and all(name in err for name in names)


@pytest.mark.parametrize(
    "names",
    [
        ["a/bo_12_502_hw.py", "b/bo_LATE_12_509_hw.py"],
        ["a/bo_LATE_12_502_hw.py", "a/robert_LATE_12_509_hw.py", "b/cy_13_503_hw.py"],
        ["a/Bo_12_assignsubmission_file/hw.py", "b/Bo_12_assignsubmission_file/hw.py"],
    ],
)
def test_no_two_rows_of_a_gradebook_have_one_id(check, instant, names):
    _, _, err = check("a", "b", "--gradebook", "book.csv", files=dict.fromkeys(names, PYTHON))
    ids = [row.get("ID") or row.get("Identifier") for row in sheet("book.csv")]
    assert len(ids) == len(names) and not any(ids[:2])
    assert err.count("id that also appears") == 2


@pytest.mark.parametrize("group", ["Group A_7", "Team 3_8", "Standardgruppe"])
def test_a_gradebook_is_refused_for_moodles_groups(check, instant, group):
    files = {f"c/{name}_assignsubmission_file/a.py": PYTHON for name in (group, "Knights_9")}
    code, out, err = check("c", "--gradebook", "book.csv", files=files)
    assert (code, out, Path("book.csv").exists()) == (2, "", False) and "group assignment" in err
    assert check("c", "--csv", "scores.csv")[0] == 0


def test_moodles_teacher_is_told_who_scored_zero(check):
    files = {f"c/{name}_assignsubmission_file/a.docx": "PK" for name in ("Ann_1", "Bo Steam_2")}
    _, _, err = check("c", "--gradebook", "book.csv", files=files)
    assert [row["Grade"] for row in sheet("book.csv")] == ["0", "0"]
    assert "by hand for Ann, Bo Steam." in err


def test_feedback_hides_a_library_folder_outside_pythons_own(monkeypatch):
    libraries = Path(Path.cwd().anchor, "school", "libraries")
    monkeypatch.syspath_prepend(libraries)
    hidden = _with_teachers_folders_hidden(str(libraries / "numpy"))
    assert hidden == str(Path("...", "numpy"))


def test_feedback_files_keep_accents_and_ids(check, instant):
    students = ["किरण_1", "करण_2", "Li_3", "Li_4"]
    files = {f"c/{each}_assignsubmission_file/a.py": PYTHON for each in students}
    files["c/con!.py"] = PYTHON  # Without its "!", this name is a device on Windows.
    check("c", "--feedback", "back", files=files)
    stems = {path.stem for path in Path("back").iterdir()}
    assert stems == {"किरण-1", "करण-2", "Li-3", "Li-4", "con_"}


def test_wildcards_are_expanded_where_the_shell_does_not(check, instant):
    assert len(json.loads(check("class/[a-c].py", "class/h*", "--json", files=CLASS)[1])) == 4


@pytest.mark.parametrize(
    "words",
    [
        *([], ["gone.py"], ["*.java"], ["e"], ["bad.zip"], ["a.py", "--problem", "none"]),
        *(["a.py", "--csv", name] for name in ("a.py", "no/such.csv", f"{'a' * 300}.csv", "e")),
        ["a.py", "--feedback", "a.py"],
        [".", "--csv", "bad.zip", "--force"],
        [".", "--feedback", ".", "--force"],
        ["b.txt", "--feedback", ".", "--force"],
        ["a.py", "--csv", "same", "--gradescope", "same"],
    ],
)
def test_bad_arguments(check, words):
    files = {"a.py": WRONG, "b.txt": WRONG, "e/.hidden": "", "bad.zip": "PK"}
    code, out, err = check(*words, files=files)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert Path("a.py").read_text() == Path("b.txt").read_text() == WRONG
