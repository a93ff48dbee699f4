import gc
import os

import pytest
from hypothesis import settings

from game.activities import plugins

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Each child would compile the program again.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
plugins()  # They register the views that a lesson may name.


def pytest_collection_finish():
    """The collector need not look through the tests themselves again and again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder, or waits for the disk."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    monkeypatch.setenv("KNIGHT_PATH_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
