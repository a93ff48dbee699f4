"""However a class's files are named, no two students are merged and none is lost."""

import re
import unicodedata
from random import Random

import pytest

from game.judge import load_problem
from game.judge.finding.students import Collector
from game.judge.grading.saving import file_stems
from tests.judge.test_students import zipped

NAMES = [
    *("Ann", "ann", "Bo Li", "Bo  Li", "Bo-Li", "Zoë", "Zoe\u0308", "किरण", "करण", "李", "."),
    *(". Rao", "O'Neil", "a:b", "a_b", "3", "3_1", "3_2", "team_7", "LATE", "late", "anon", "=A1"),
    *("con", "J. R.", "x" * 210 + "a", "x" * 210 + "b"),
]
OWN_FILES = ["a.py", "knight-1.py", "hw_3_1.py", "20231001_hw.py", "3_a.py", "essay.docx"]
PREFIXES = ["", "hw_3_", "hw_3_{id}_", "cs_101_2026_", "HW_3_{id}_attempt_", "lab_{n}_{id}_"]


def as_canvas_writes(name):
    return re.sub(r"\W", "", re.sub(r"_(\d+)_", r"\1", name).lower()) or "x"


def canvas_class(rng, people):
    """Yield each file's name with its owner's id."""
    uploads = iter(rng.sample(range(10_000, 900_000), 100))
    is_anonymous = rng.random() < 0.15
    for name, id_ in people:
        late = "LATE_" if rng.random() < 0.2 else ""
        whose = f"{late}anon_a{id_}" if is_anonymous else f"{as_canvas_writes(name)}_{late}{id_}"
        for own in rng.sample(OWN_FILES, rng.choice([1, 1, 1, 2])):
            yield f"{whose}_{next(uploads)}_{own}", id_


def moodle_class(rng, people):
    joint = rng.choice(["/", "_/", "_"])
    for name, id_ in people:
        for own in rng.sample(OWN_FILES, rng.choice([1, 2])):
            yield f"{name.replace('_', ' ')}_{id_}_assignsubmission_file{joint}{own}", id_


def teachers_class(rng, people):
    """The teacher has told everyone one way to name their file or folder."""
    pattern = rng.choice(PREFIXES)
    endings = rng.choice([[".py"], [".py", ".docx"], ["/a.py"], [".py", "/hw_1_2_a.py"]])
    for name, id_ in dict(people).items():
        prefix = pattern.format(id=id_, n=rng.randint(1, 3))
        if prefix or not name.startswith("."):  # or else it is a hidden file
            yield f"{prefix}{name}{rng.choice(endings)}", id_


def mixed_class(rng, people):
    """Each student has gone their own way, and some of their names look just like Canvas's."""
    patterns = ["mon_1_{id}_", "mon_1_{id}_", "tue_2_{id}_", "wed_3_{id}_", *PREFIXES]
    for name, id_ in dict(people).items():
        prefix = rng.choice(patterns).format(id=id_, n=rng.randint(1, 3))
        if prefix or not name.startswith("."):
            yield f"{prefix}{name}{rng.choice(['.py', '.py', '.txt', '/a.py'])}", id_


def sections_class(rng, people):
    """A folder for each section, with a file or a folder for each student, or two versions."""
    for name, id_ in people:
        folder = rng.choice(["mon/", "mon/", "tue/", "tue/late/", "wed/mon_1_", ""])
        for ending in rng.choice([[".py"], [".py"], ["/a.py"], ["/v1.py", "/v2.py"]]):
            yield f"{folder}{id_}_{name}{ending}", id_


def collected(folder, files):
    """Each file's code holds its owner's id, and each zip has a folder of its own to go into."""
    code = "def f(grid):\n    return {}\n"
    folder.mkdir()
    (folder / "all.zip").write_bytes(zipped({name: code.format(files[name]) for name in files}))
    (folder / "f.toml").write_text('call = "f(grid)"')
    collector = Collector(folder, problem=load_problem(folder / "f.toml"))
    return collector.collect([folder / "all.zip"])


@pytest.mark.parametrize(
    "make_class", [canvas_class, moodle_class, teachers_class, mixed_class, sections_class]
)
@pytest.mark.parametrize("seeds", [range(60), pytest.param(range(60, 400), marks=pytest.mark.slow)])
def test_no_two_students_are_merged_and_none_is_lost(tmp_path, make_class, seeds):
    for seed in seeds:
        rng = Random(seed)
        ids = rng.sample(range(100, 9000), rng.randint(2, 8))
        files = dict(make_class(rng, [(rng.choice(NAMES), id_) for id_ in ids]))
        if not files:
            continue
        students = collected(tmp_path / str(seed), files)

        whose = {name.replace(":", "%3A"): id_ for name, id_ in files.items()}
        seen = []
        for student in students:
            names = [
                file.display_path.as_posix().partition("all.zip/")[2] for file in student.files
            ]
            seen += names
            (id_,) = {whose[name] for name in names}
            if make_class in (canvas_class, moodle_class):
                assert student.owner.importable_id in ("", str(id_)), (seed, names)
        assert sorted(seen) == sorted(whose), seed

        stems = file_stems(students).values()
        on_any_disk = {unicodedata.normalize("NFC", stem).casefold() for stem in stems}
        assert len(on_any_disk) == len({each.name for each in students}) == len(students), seed
        if make_class is moodle_class:
            assert len(students) == len(ids), seed
