"""Whose files are whose, in folders and zips as teachers get them. No code is run."""

import io
import stat
import sys
import zipfile
from pathlib import Path

import pytest

from game.board import UserError
from game.judge.finding import unpack
from game.judge.finding.students import Collector
from tests.judge.helpers import JAVA, MOVES, PYTHON, changed

WITH_HELPER = "from moves import JUMPS\n" + changed(PYTHON, MOVES, "JUMPS")
HELPER = f"JUMPS = {MOVES}\n"
TEST = "from knight import Solution\n" + PYTHON.replace("Solution", "Reference")
README = f"My answer:\n```python\n{PYTHON}```\n"
TYPED = "".join(
    f"<p>{line.replace('<', '&lt;').replace('  ', '&nbsp; ')}</p>\n" for line in PYTHON.splitlines()
)


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def put(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.fixture
def collect(tmp_path, monkeypatch):
    (tmp_path / "a" / "scratch").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    collector = Collector(tmp_path / "a" / "scratch")
    return lambda *names, **options: collector.collect(list(map(Path, names)), **options)


@pytest.fixture(params=["zip", "folder", "zipped folder", "folder with the zip"])
def rows(request, collect):
    """Each way of giving a class must give the same students, files and helpers."""

    def of(files):
        inside = {f"class/{name}": content for name, content in files.items()}
        given = {
            "zip": {"class.zip": zipped(files)},
            "folder": inside,
            "zipped folder": {"class.zip": zipped(inside | {"__MACOSX/class/._a.py": "\0"})},
            "folder with the zip": {"class/all.zip": zipped(files)},
        }[request.param]
        put(given)
        return [
            (each.student, student.own_name(each), bool(each.refusal), *each.helpers)
            for student in collect(next(iter(given)).split("/")[0])
            for each in student.solutions
        ]

    return of


def test_canvas(rows):
    project = {"hw/knight.py": WITH_HELPER, "hw/moves.py": HELPER, "hw/test_knight.py": TEST}
    project |= {"hw/README.md": README, "__MACOSX/hw/._knight.py": "\0", "hw/venv/a.py": PYTHON}
    assert rows(
        {
            "abe_101_9001_knight-2.py": WITH_HELPER,
            "abe_101_9002_moves-1.py": HELPER,
            "abe_101_9003_report.pdf": "%PDF",
            "bo_LATE_102_9004_hw_3_1_Solution.java": JAVA,
            "cy_103_9005_hw.zip": zipped(project),
            "di_104_9006_answer.docx": zipped({"word/document.xml": PYTHON}),
            "ed_105_link.html": "<meta http-equiv=Refresh>",
            "flo_LATE_106_text.html": f"<title>HW: Flo</title><h1>HW: Flo</h1><div>{TYPED}</div>",
            "gus_107_9007_knight.js": "function shortestPath(grid, source, destination) {}",
            "gus_108_9008_knight.py": PYTHON,
            "test_student_109_9009_a.zip": "cut short",
        }
    ) == [
        ("abe", "knight.py", False, "moves.py"),
        ("bo", "hw_3_1_Solution.java", False),
        ("cy", "hw.zip/hw/knight.py", False, "moves.py"),
        ("di", "answer.docx", True),
        ("ed", "link.html", True),
        ("flo", "text.html", False),
        ("gus (107)", "knight.js", True),
        ("gus (108)", "knight.py", False),
        ("test_student", "a.zip", True),
    ]


@pytest.mark.parametrize("word", ["LATE", "late"])
def test_canvas_says_late_in_either_case(collect, word):
    put({"class.zip": zipped({f"ann_{word}_11_501_a.py": PYTHON, "bo_12_502_a.py": PYTHON})})
    owners = [(each.owner.name, each.owner.id, each.owner.is_late) for each in collect("class.zip")]
    assert owners == [("ann", "11", True), ("bo", "12", False)]


def test_canvas_with_anonymous_grading(rows):
    files = {"LATE_anon_a1B2c_7_a.py": PYTHON, "anon_Zz9yx_8_a.py": PYTHON}
    assert [row[0] for row in rows(files)] == ["anon_Zz9yx", "anon_a1B2c"]


def test_moodle(rows):
    assert rows(
        {
            "Ana Núñez_31_assignsubmission_file_/knight.py": WITH_HELPER,
            "Ana Núñez_31_assignsubmission_file_/moves.py": HELPER,
            "Ana Núñez_31_assignsubmission_onlinetext_/onlinetext.html": "<p>See my files.</p>",
            "Ben Oh_32_assignsubmission_onlinetext/onlinetext.html": TYPED,
            "Cat Li_33_assignsubmission_file_my_knight.py": PYTHON,
            "Dan Wu_34_assignsubmission_file/work.rar": "Rar!",
        }
    ) == [
        ("Ana Núñez", "knight.py", False, "moves.py"),
        ("Ben Oh", "onlinetext.html", False),
        ("Cat Li", "my_knight.py", False),
        ("Dan Wu", "work.rar", True),
    ]


@pytest.mark.parametrize(
    "names",
    [
        ["hw_3_20231001_ann.py", "hw_3_20231002_bo.py"],
        ["hw_3_20231001_ann.py", "hw_3_20231002_bo.docx"],
        ["cs_101_2026_ann/a.py", "cs_101_2026_bo/a.py"],
        [f"HW_3_2023100{n}_attempt_2023-10-01-12-00-00_a.py" for n in (1, 2)],
        ["ann_2026_10_a.py", "bo_2026_10_a.py"],
    ],
)
def test_names_that_only_look_like_canvas_keep_students_apart(rows, names):
    students = [row[0] for row in rows(dict.fromkeys(names, PYTHON))]
    assert students == [name.split("/")[0] for name in names]


MISNAMED = PYTHON.replace("shortestPath", "hops").replace("-2", "0 - two")


@pytest.mark.parametrize("second", [PYTHON, MISNAMED], ids=["a solution", "misnamed"])
@pytest.mark.parametrize(
    "names",
    [
        ["mon_1_555_ann.py", "mon_1_556_bo.py", "tue_2_557_cy.py"],
        ["mon/ann.py", "mon/bo.py", "tue/cy.py"],
    ],
)
def test_the_students_of_a_section_are_kept_apart(rows, names, second):
    files = dict(zip(names, [PYTHON, second, PYTHON], strict=True))
    assert [row[0] for row in rows(files)] == [*names[:2], "tue"]


def test_a_section_may_have_folders_helpers_and_essays(rows):
    files = {"mon/ann/knight.py": WITH_HELPER, "mon/ann/moves.py": HELPER, "mon/ann/a.pdf": "%"}
    files |= {"mon/bo.py": WITH_HELPER, "mon/moves.py": HELPER, "mon/README.md": README}
    files |= {"mon/cy.docx": "PK", "mon/di.py": "import ed\n" + PYTHON, "mon/ed.py": PYTHON}
    assert rows(files | {"tue/flo.py": PYTHON}) == [
        ("mon/ann", "ann/knight.py", False, "moves.py"),
        ("mon/bo.py", "bo.py", False, "moves.py"),
        ("mon/cy.docx", "cy.docx", True),
        ("mon/di.py", "di.py", False),
        ("mon/ed.py", "ed.py", False),
        ("tue", "flo.py", False),
    ]


def test_a_folder_with_one_solution_is_one_student_and_its_other_files_are_named(tmp_path):
    files = {"ann/knight.py": PYTHON, "ann/main.py": "import knight", "ann/report.pdf": "%PDF"}
    put({tmp_path / "c" / name: text for name, text in (files | {"bo.py": PYTHON}).items()})
    notes = []
    students = Collector(tmp_path, on_note=notes.append).collect([tmp_path / "c"])
    assert [each.name for each in students] == ["ann", "bo.py"]
    assert len(notes) == 1 and "no solution: main.py, report.pdf. Knight Path assumed" in notes[0]


def test_canvas_groups_with_numbers_in_their_names(collect):
    files = {"3_1_501_9001_knight.py": WITH_HELPER, "3_1_501_9002_moves.py": HELPER}
    files |= {"3_2_LATE_502_9003_a.py": PYTHON, "ann_503_9004_20231001_a.py": PYTHON}
    put({"class.zip": zipped(files)})
    owners = [(each.name, each.owner.id) for each in collect("class.zip")]
    assert owners == [("3_1", "501"), ("3_2", "502"), ("ann", "503")]


def test_a_moodle_name_may_start_with_a_dot(rows):
    names = [". Rao_31_assignsubmission_file/a.py", ".Li_32_assignsubmission_file/a.py"]
    names += ["._. Rao_31_assignsubmission_file", ".git/a.py"]
    assert [row[0] for row in rows(dict.fromkeys(names, PYTHON))] == [". Rao", ".Li"]


def test_code_typed_into_moodle_in_any_language(rows):
    lines = [line.replace("<", "&lt;").replace("  ", "\xa0 ") for line in PYTHON.splitlines()]
    page = "".join(f"<div>{line}</div>\n" for line in lines)
    files = {
        "Ana_31_assignsubmission_onlinetext/textoenlinea.html": page,
        "Bo_32_assignsubmission_onlinetext_在线文本.html": page.replace("\n", ""),
    }
    assert [(row[0], row[2]) for row in rows(files)] == [("Ana", False), ("Bo", False)]


def test_receipts_and_indexes_are_no_students(rows):
    files = {"HW_ann_attempt_2023-10-01-12-00-00.txt": "Name: Ann", "index.html": "<html>"}
    files |= {"HW_ann_attempt_2023-10-01-12-00-00_a.py": PYTHON, "bo.py": PYTHON}
    assert [row[0][:6] for row in rows(files)] == ["bo.py", "HW_ann"]


def test_a_java_helper_in_another_package_of_a_submission(rows):
    code = f"package a.search; import a.tools.Jump; {JAVA}"
    files = {"src/a/search/Solution.java": code, "src/a/tools/Jump.java": "class Jump {}"}
    assert rows({"ann_LATE_1_2_hw.zip": zipped(files)}) == [
        ("ann", "hw.zip/src/a/search/Solution.java", False, "../tools/Jump.java")
    ]


def test_a_file_or_a_folder_for_each_student(rows):
    assert rows(
        {
            **{"README.md": README, "test_all.py": TEST, "old.csv": "", "moves.py": HELPER},
            "s10.py": WITH_HELPER,
            "s2/lab_1_2_knight.py": PYTHON,
            "s3/lab_1_2_knight.py": PYTHON,
            "s4.docx": "PK",
            "s5.py": "from s10 import *\n" + PYTHON,
            "s6/README.md": README,
        }
    ) == [
        ("s2", "lab_1_2_knight.py", False),
        ("s3", "lab_1_2_knight.py", False),
        ("s4.docx", "s4.docx", True),
        ("s5.py", "s5.py", False),
        ("s6", "README.md", False),
        ("s10.py", "s10.py", False, "moves.py"),
    ]


def test_named_files_get_helpers_that_were_not_named(collect):
    put({"a.py": WITH_HELPER, "b.py": WITH_HELPER, "moves.py": HELPER})
    put({"cy_1_2_knight.py": WITH_HELPER, "cy_1_3_moves-1.py": "JUMPS = []"})
    students = collect("a.py", "b.py", "cy_1_2_knight.py")
    helpers = [each.helpers["moves.py"] for student in students for each in student.solutions]
    assert helpers == [HELPER, HELPER, "JUMPS = []"]


def test_a_folder_around_the_class_hides_no_student(rows):
    assert [row[0] for row in rows({"a.py": PYTHON, "b.docx": ""})] == ["a.py", "b.docx"]


def test_zips_of_one_student_each(collect):
    put(dict.fromkeys(("a.zip", "b.zip"), zipped({"hw/k.py": WITH_HELPER, "hw/moves.py": HELPER})))
    assert [each.name for each in collect("a.zip", "b.zip")] == ["a.zip", "b.zip"]


def test_namesakes_in_two_folders_stay_apart(collect):
    put({"x/knight.py": PYTHON, "y/knight.py": PYTHON})
    assert [Path(each.name).parent.name for each in collect("x", "y")] == ["x", "y"]


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs special rights")
def test_a_link_or_an_empty_folder_has_a_row_and_is_not_followed(collect):
    put({"private/key.py": PYTHON, "class/a.py": PYTHON})
    Path("class/b").symlink_to("../private")
    Path("class/c.py").symlink_to("../private/key.py")
    Path("class/d").mkdir()
    link = zipfile.ZipInfo("knight.py")
    link.external_attr = stat.S_IFLNK << 16
    put({"class/e.zip": zipped({link: "../private/key.py"})})
    reasons = [each.solutions[0].refusal.message for each in collect("class")[1:]]
    assert ["link" in reason for reason in reasons] == [True, True, False, True]


def test_no_name_in_a_zip_leads_out_of_its_folder(collect, tmp_path):
    names = ["../../a.py", f"{tmp_path}/b.py", "..\\..\\c.py", "C:d.py", f"{'e' * 300}.py"]
    put({"class.zip": zipped(dict.fromkeys(names, PYTHON))})
    students = collect("class.zip")
    assert len(students) == 5 and not any(".." in each.files[0].parts for each in students)
    assert {path.parent.name for path in tmp_path.rglob("*.py")} == {"scratch"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"a.py": " " * 9000}), "over"),
        (zipped({f"{n}.png": "" for n in range(11)}), "over"),
        (zipped({"a.zip": zipped({"b.zip": zipped({"c.py": PYTHON})})}), "other zips"),
        (zipped({"a.py": PYTHON}, zipfile.ZIP_BZIP2), "compression"),
        (zipped({"a.py": PYTHON}).replace(b"PK\3\4", b"PK\0\0"), "damaged"),
        (zipped({}), "empty"),
    ],
    ids=["large", "many", "deep", "bzip2", "damaged", "empty"],
)
def test_a_bad_zip_costs_only_its_own_student(collect, monkeypatch, tmp_path, content, cause):
    monkeypatch.setattr(unpack, "STUDENT_LIMITS", (10, 8000))
    put({"class.zip": zipped({"a_1_2_a.zip": content, "b_3_4_b.py": PYTHON})})
    (bad,), (good,) = (each.solutions for each in collect("class.zip"))
    assert cause in bad.refusal.message and not good.refusal
    assert sum(path.stat().st_size for path in tmp_path.rglob("*.py")) < 8000


def test_the_zips_inside_a_students_zip_share_one_size_limit(collect, monkeypatch, tmp_path):
    monkeypatch.setattr(unpack, "STUDENT_LIMITS", (10, 8000))
    inner = zipped({"a.py": " " * 5000})  # one fits in the limit, and two don't
    outer = zipped({"1.zip": inner, "2.zip": inner})
    put({"class.zip": zipped({"a_1_2_a.zip": outer, "b_3_4_b.py": PYTHON})})
    large, other = collect("class.zip")
    first, second = large.files
    assert first.content and not second.content
    assert "it holds over" in second.why_unreadable
    assert not other.solutions[0].refusal
    assert sum(path.stat().st_size for path in tmp_path.rglob("*.py")) < 8000


def test_a_class_past_the_limits_is_refused_before_any_of_it_is_unpacked(collect, monkeypatch):
    monkeypatch.setattr(unpack, "CLASS_LIMITS", (10, 1000))
    put({"class.zip": zipped({"a.py": PYTHON, "b.py": PYTHON})})
    with pytest.raises(UserError, match="over"):
        collect("class.zip")
    assert list(Path("a/scratch").iterdir()) == []


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_zip_may_repeat_a_name_and_also_use_it_for_a_folder(collect):
    with zipfile.ZipFile("class.zip", "w") as archive:
        for name in ("ann/a.py", "ann/a.py", "ann/a.py/b.py", "bo/a.py"):
            archive.writestr(name, PYTHON)
    assert [each.name for each in collect("class.zip")] == ["ann/a.py", "ann/a.py/b.py", "bo"]


def test_one_submission(collect):
    put({"in/knight.py": WITH_HELPER, "in/moves.py": HELPER, "in/report.pdf": "%PDF"})
    (student,) = collect("in", as_one=True)
    assert [(student.own_name(each), *each.helpers) for each in student.solutions] == [
        ("knight.py", "moves.py")
    ]
    put({"class/a_1_2_a.py": PYTHON, "class/b_3_4_a.py": PYTHON})
    with pytest.raises(UserError, match="one student's submission"):
        collect("class", as_one=True)
