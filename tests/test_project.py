"""Rules about the project itself."""

import ast
import doctest
import graphlib
import re
import tomllib
from pathlib import Path

import pytest

from game.methods import METHODS
from game.storage.assets import lesson_files

ROOT = Path(__file__).parent.parent
LAYERS = [
    "board",
    "methods",
    "search",
    "formats",
    "storage",
    "judge",
    "state",
    "picture",
    "activities",
    "ui",
]


def imports_in(package):
    for path in (ROOT / "game" / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("package", LAYERS)
def test_a_package_imports_only_those_before_it(package):
    names = [name.split(".") for name in imports_in(package)]
    used = {name[1] for name in names if name[0] == "game"}
    assert used <= set(LAYERS[: LAYERS.index(package) + 1])
    assert any(name[0] == "pygame" for name in names) == (package == "ui")


def test_no_modules_import_each_other_in_a_circle():
    modules = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): path
        for path in (ROOT / "game").rglob("*.py")
        if path.name != "__init__.py"
    }
    needs = {name: set() for name in modules}
    for name, path in modules.items():
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                needs[name] |= {node.module, *(f"{node.module}.{a.name}" for a in node.names)}
    order = list(graphlib.TopologicalSorter(needs).static_order())  # raises on a circle
    assert order.index("game.ui.window") < order.index("game.ui.action")


def test_no_pattern_repeats_a_group_possessively():
    """Python gets (x)*+ wrong before 3.11.5, and Debian 12 has 3.11.2. Write (?>(x)*) instead."""
    possessive = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\w,{}]+\})\+")
    assert all(map(possessive.search, ["(?:ab)*+", "(a)++", "(a){1,9}+", "(a){{1,9}}+"]))
    sources = (ROOT / "game").rglob("*.py")
    assert [path for path in sources if possessive.search(path.read_text(encoding="utf-8"))] == []


def test_requirements_agree_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert (ROOT / "requirements.txt").read_text().splitlines() == project["dependencies"]


def manual(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_in_the_manual_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", manual(page))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_manual_names_every_method_and_lesson():
    assert [name for name in METHODS if f"`{name}`" not in manual("docs/commands.md")] == []
    assert [name for name in lesson_files() if f"`{name}`" not in manual("docs/teaching.md")] == []


def test_the_python_example_in_the_manual_runs_as_shown():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "commands.md"), False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)
