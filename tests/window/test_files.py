import sys

import pytest
from PIL import Image

from game.board import RIGHT, Board, presets
from game.formats import read_board
from game.storage.assets import lesson_files
from game.ui import dialogs
from tests.window.driver import Driver, key_events

SHEET = "S,0,0\n0,1,0\n0,0,D\n"


@pytest.fixture
def dialog(monkeypatch):
    """Stands a small program in for the desktop's dialog. With no path, there is none."""

    def answer(path):
        def command(*_):
            if path is None:
                raise dialogs.NoDialogError
            return [sys.executable, "-c", "import sys; print(sys.argv[1])", str(path)]

        monkeypatch.setattr(dialogs, "dialog_command", command)

    return answer


def saved(path):
    return read_board(path.read_bytes()).document


def test_dropped_text_is_read_reported_and_can_be_undone():
    driver = Driver(Board.empty(5, 5, RIGHT))
    driver.press("End")
    driver.drop_text(SHEET)
    assert (driver.board.shape, driver.board.moves, driver.headline) == ((3, 3), RIGHT, "Layer 0")
    assert all(fact in driver.notice for fact in ("3 × 3", "(0,0)", "(2,2)"))
    driver.press("Ctrl+Z")
    assert driver.board == Board.empty(5, 5, RIGHT)


def test_a_failed_load_leaves_the_board(tmp_path):
    driver = Driver()
    driver.drop_text("[[0,0],[0]]")
    assert driver.window.notice.is_error
    driver.drop_file(tmp_path / "missing.txt")
    assert "missing.txt" in driver.notice
    assert driver.board == presets.starter()


def test_a_puzzle_where_1_is_open_is_asked_about():
    driver = Driver()
    driver.drop_text("[[1,0],[1,1]] source = [0,0] destination = [1,1]")
    driver.answer("Read 1 as open")
    assert driver.board.barriers.tolist() == [[False, True], [False, False]]


def test_save_asks_before_it_replaces_a_different_file(tmp_path, dialog):
    path = tmp_path / "a 'b' $c.knight"
    path.write_text("someone else's")
    dialog(path.with_suffix(""))
    driver = Driver()
    driver.press("Ctrl+S", "Enter")
    assert path.read_text() == "someone else's"
    driver.press("Ctrl+S")
    driver.answer("Replace")
    driver.click((0, 0))
    assert saved(path).board == presets.starter()
    driver.press("Ctrl+S")
    assert saved(path).board == driver.board != presets.starter()


def test_save_spares_the_text_that_a_board_came_from(tmp_path, dialog):
    path = tmp_path / "really-a-sheet.knight"
    path.write_text(SHEET)
    dialog(path)
    driver = Driver()
    driver.press("Ctrl+O", "Ctrl+S")
    assert "came from" in driver.notice
    assert path.read_text() == SHEET


def test_save_spares_a_bundled_lesson(dialog):
    path = lesson_files()["near"]
    dialog(path)
    driver = Driver()
    driver.drop_file(path)
    driver.press("Ctrl+S")
    assert "another folder" in driver.notice


def test_a_teachers_text_and_unknown_keys_survive_an_edit_and_a_save(tmp_path):
    path = tmp_path / "mine.knight"
    path.write_text("knight-path 1\ntitle: Mine\nclass: 9b\nboard:\n...\n...\n")
    driver = Driver()
    driver.drop_file(path)
    driver.click((0, 1))
    driver.press("Ctrl+S")
    document = saved(path)
    assert (document.board, document.lesson.title) == (driver.board, "Mine")
    assert document.unknown_keys == (("class", "9b"),)


def test_with_no_dialog_files_still_work_and_say_where_they_went(home, dialog):
    dialog(None)
    driver = Driver()
    for keys, name in (("Ctrl+S", "8.knight"), ("Ctrl+E", "8.png"), ("Ctrl+E", "8-2.png")):
        driver.press(keys)
        assert str(home / f"board-8x{name}") in driver.notice
        assert (home / f"board-8x{name}").stat().st_size > 0
    driver.press("R", "Ctrl+O")
    driver.pick("board-8x8.knight")
    assert driver.board == presets.starter()


def test_an_export_shows_progress_and_can_be_cancelled(tmp_path, dialog):
    folder = tmp_path / "slides"
    folder.mkdir()
    dialog(folder / "wave.gif")
    driver = Driver(Board.empty(40, 40))
    driver.frame(*key_events("Ctrl+Shift+E"))
    while driver.window.file_job.task.progress < 0.2:
        driver.frame()
    driver.click("message")
    assert list(folder.iterdir()) == []
    driver.press("Ctrl+Shift+E")
    with Image.open(folder / "wave.gif") as gif:
        assert gif.n_frames == 27


def test_the_board_menu_brings_back_an_edited_board():
    driver = Driver()
    driver.click((0, 0))
    edited = driver.board
    driver.drop_text(SHEET)
    driver.window.autosave.flush()
    driver.choose("board_menu", "8 × 8, 11 barriers")
    assert driver.board == edited
