"""Rules about the project itself."""

import ast
import doctest
import graphlib
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from game.activities import ACTIVITIES
from game.methods import METHODS
from game.storage.files import lesson_files

ROOT = Path(__file__).parent.parent
LAYERS = ["board", "methods", "search", "formats", "storage", "judge", "runs", "core", "picture"]
LAYERS += ["window", "activities", "cli"]


@cache
def imports(for_types_too=False):
    """What each module imports as it runs, and perhaps also what only a type checker sees."""
    found = {}
    for path in (ROOT / "game").rglob("*.py"):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        text = path.read_text(encoding="utf-8")
        if not for_types_too:
            text = re.sub(r"if TYPE_CHECKING:\n(    .*\n)+", "if 0: pass\n", text)
        found[name] = set()
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Import):
                found[name] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                found[name] |= {node.module, *(f"{node.module}.{a.name}" for a in node.names)}
    return found


def imports_in(package):
    return {
        n
        for module, names in imports(for_types_too=True).items()
        if re.match(rf"game\.(activities\.)?{package}\.", module)
        for n in names
    }


@pytest.mark.parametrize("package", LAYERS)
def test_a_package_imports_only_those_before_it(package):
    used = {name.split(".")[1] for name in imports_in(package) if name.startswith("game.")}
    assert used - {"_version"} <= set(LAYERS[: LAYERS.index(package) + 1])


def test_no_modules_import_each_other_in_a_circle():
    order = list(graphlib.TopologicalSorter(imports()).static_order())  # It raises on a circle.
    assert order.index("game.window.window") < order.index("game.window.action")


def test_rules_never_import_pygame():
    def draws(module):
        names = imports().get(module, ())
        return module.startswith(("pygame", "game.window")) or any(map(draws, names))

    draws = cache(draws)
    drawing_files = "plugin|actions|menus|panel|form|handout|slide_export|slide_view"
    drawing_files += "|presentation|presenter|pen"
    allowed = rf"game\.(window|cli)\..*|game\.activities\.\w+\.({drawing_files})"
    assert draws("game.activities.practice.plugin")
    assert [m for m in imports() if draws(m) and not re.fullmatch(allowed, m)] == []


def test_one_list_names_the_activities():
    folders = {path.parent.name for path in (ROOT / "game" / "activities").glob("*/plugin.py")}
    assert sorted(folders) == sorted(ACTIVITIES)
    for package in LAYERS[:-2]:
        for path in (ROOT / "game" / package).rglob("*.py"):
            assert "game.activities" not in path.read_text(encoding="utf-8"), path


@pytest.mark.parametrize("activity", ACTIVITIES)
def test_only_detour_imports_another_activity(activity):
    names = [name for name in imports_in(activity) if name.startswith("game.activities.")]
    others = {name.split(".")[2] for name in names} - {activity}
    assert others == ({"practice"} if activity == "detour" else set())


def test_no_pattern_repeats_a_group_possessively():
    """Python gets (x)*+ wrong before 3.11.5, and Debian 12 has 3.11.2. Write (?>(x)*) instead."""
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\w,{}]+\})\+")
    assert all(map(possessive.search, ["(?:ab)*+", "(a)++", "(a){1,9}+", "(a){{1,9}}+"]))
    sources = (ROOT / "game").rglob("*.py")
    assert [path for path in sources if possessive.search(path.read_text(encoding="utf-8"))] == []


def manual(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_in_the_manual_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", manual(page))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_each_stop_from_a_click_to_the_pixels_is_a_function_that_exists():
    stops = re.findall(r"\| \d+ \| \[`([\w.]+)`\]\(\.\./(.+?)\)", manual("docs/architecture.md"))
    assert len(stops) == 10
    for dotted_name, path in stops:
        node = ast.parse(manual(path))
        for name in dotted_name.split("."):
            (node,) = (each for each in node.body if getattr(each, "name", "") == name)
        assert isinstance(node, ast.FunctionDef), dotted_name


def test_no_two_classes_share_a_name():
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in (ROOT / "game").rglob("*.py"))
    names = Counter(n.name for t in trees for n in ast.walk(t) if isinstance(n, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_manual_names_every_method_and_lesson():
    assert [name for name in METHODS if f"`{name}`" not in manual("docs/commands.md")] == []
    assert [name for name in lesson_files() if f"`{name}`" not in manual("docs/teaching.md")] == []


def test_the_python_example_in_the_manual_runs_as_shown():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "commands.md"), False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)
