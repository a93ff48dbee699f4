import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    monkeypatch.setenv("KNIGHT_PATH_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
