"""Whatever Python a newcomer has, the program starts or says what to do."""

import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
REQUIREMENTS = (ROOT / "requirements.txt").read_text().splitlines()[1:]


def needed_on(python, platform="linux", machine="x86_64"):
    system = {"python_version": python, "sys_platform": platform, "platform_machine": machine}
    needs = map(Requirement, REQUIREMENTS)
    return {need.name for need in needs if need.marker.evaluate(system)}


def last_words(preparation):
    program = f"import runpy, sys; {preparation}; runpy.run_path('main.py', run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    return done.stderr


def test_the_two_lists_of_requirements_agree():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    plain = [re.sub('(;| and) python_version >= "3.11"$', "", line) for line in REQUIREMENTS]
    assert plain == project["dependencies"]


def test_an_old_python_installs_nothing_and_is_told_what_to_do():
    assert needed_on("3.9") == needed_on("3.10", "darwin", "arm64") == set()
    ast.parse((ROOT / "main.py").read_text(), feature_version=(3, 6))
    assert "needs Python 3.11 or newer" in last_words("sys.version_info = (3, 9)")


@pytest.mark.parametrize("package", ["numpy", "pygame"])
def test_a_missing_package_is_named(package):
    assert f"has no {package}. Start" in last_words(f"sys.modules['{package}'] = None")


@pytest.mark.parametrize(
    ("system", "package"),
    [
        (("3.11", "linux", "aarch64"), "pygame"),
        (("3.13", "win32", "AMD64"), "pygame"),
        (("3.12", "win32", "ARM64"), "pygame-ce"),
        (("3.11", "darwin", "arm64"), "pygame-ce"),
        (("3.14", "linux", "x86_64"), "pygame-ce"),
    ],
)
def test_each_system_gets_the_one_pygame_that_is_built_for_it(system, package):
    assert needed_on(*system) & {"pygame", "pygame-ce"} == {package}
