import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from game.board import UserError
from game.storage import files, outputs
from game.storage.outputs import Outputs, is_ours, remember, was_written

OUT, KEY = Path("out.csv"), Path("key.csv")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


def command(content, path=OUT, marker=None, **options):
    its = Outputs(**options)
    its.check(path, marker)
    its.write({path: content})


def test_our_own_file_is_replaced_until_someone_changes_it():
    command(b"one")
    command(b"two", OUT.absolute())
    OUT.write_bytes(b"twO")
    assert (was_written(OUT), was_written(KEY), is_ours(OUT)) == (True, False, False)
    with pytest.raises(UserError, match="--force"):
        Outputs().check(OUT)
    command(b"three", force=True)
    command(b"four")
    assert OUT.read_bytes() == b"four"


def test_a_copy_of_our_file_belongs_to_the_user():
    command(b"one")
    KEY.write_bytes(b"one")
    with pytest.raises(UserError, match="--force"):
        command(b"two", KEY)


def test_a_file_that_may_be_what_is_about_to_be_written_is_compared_after_the_work():
    OUT.write_bytes(b"name,mark\nAda,1\n")
    with pytest.raises(UserError, match="--force"):
        Outputs().check(OUT, b"file,verdict")
    with pytest.raises(UserError, match="--force"):
        command(b"name,mark\nAda,2\n", marker=b"name,mark")
    command(b"name,mark\nAda,1\n", marker=b"name,mark")
    assert is_ours(OUT)


def test_a_file_that_appears_during_the_work_stops_every_write():
    its = Outputs()
    its.check(OUT)
    its.check(KEY)
    KEY.write_bytes(b"mine")
    with pytest.raises(UserError, match="--force"):
        its.write({OUT: b"sheets", KEY: b"key"})
    assert (list(Path().iterdir()), KEY.read_bytes()) == ([KEY], b"mine")


@pytest.mark.parametrize("link", [os.link] if sys.platform == "win32" else [os.symlink, os.link])
def test_an_input_is_never_replaced(link):
    command(b"ours", KEY)
    link(KEY, OUT)
    for path in (KEY, OUT):
        with pytest.raises(UserError, match="input files"):
            Outputs([KEY], force=True).check(path)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a symbolic link")
def test_two_outputs_are_not_one_file():
    KEY.symlink_to(OUT)
    its = Outputs(force=True)
    its.check(OUT)
    with pytest.raises(UserError, match="the same file"):
        its.check(KEY)


@pytest.mark.skipif(os.name != "posix", reason="needs a named pipe")
@pytest.mark.parametrize(
    ("name", "cause"),
    [(".", "a folder"), ("no/out", "no folder no"), ("pipe", "ordinary"), ("n" * 300, "too long")],
)
def test_a_place_that_cannot_be_written_is_refused_before_the_work(name, cause):
    os.mkfifo("pipe")
    with pytest.raises(UserError, match=cause):
        Outputs(force=True).check(Path(name))


@pytest.mark.parametrize("locked", [OUT, KEY])
@pytest.mark.parametrize("old", [{}, {OUT: b"old sheets", KEY: b"old key"}])
def test_files_are_written_together_or_not_at_all(monkeypatch, locked, old):
    Outputs().write(old)

    def rename(draft, target):
        if target.name == locked.name:
            raise PermissionError("it is open in a viewer")
        draft.replace(target)

    monkeypatch.setattr(files, "_rename_patiently", rename)
    with pytest.raises(UserError, match=locked.name):
        Outputs().write({OUT: b"sheets", KEY: b"key"})
    assert {path: path.read_bytes() for path in Path().iterdir()} == old
    assert all(map(is_ours, old))


def test_a_data_folder_that_cannot_be_written_fails_nothing_and_replaces_no_more(home):
    home.write_text("a file where the folder should be")
    command(b"one")
    command(b"one", marker=b"o")
    with pytest.raises(UserError, match="--force"):
        command(b"two", marker=b"o")


def test_runs_at_once_keep_each_others_notes():
    paths = [Path(f"{number}.csv") for number in range(24)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda path: command(path.name.encode(), path), paths))
    assert all(map(is_ours, paths))


def test_the_oldest_notes_make_room(monkeypatch, home):
    monkeypatch.setattr(outputs, "MAX_NOTES", 4)
    paths = [Path(f"{number}.csv") for number in range(5)]
    for path in paths:
        for note in home.glob("written/*"):
            os.utime(note, (0, note.stat().st_mtime - 10))
        command(b"", path)
    assert [*map(is_ours, paths)] == [False, False, True, True, True]


def test_a_command_may_replace_what_the_window_exported():
    OUT.write_bytes(b"exported")
    remember(OUT)
    command(b"again")
    assert OUT.read_bytes() == b"again"
