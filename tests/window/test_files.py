import os
import sys
import threading

import pytest
from PIL import Image

from game.board import RIGHT, Board, presets
from game.cli import main
from game.formats import read_board
from game.storage.files import lesson_files
from game.window import desktop, dialogs
from tests.window.driver import Driver, key_events, pygame
from tests.window.typist import typed

SHEET = "S,0,0\n0,1,0\n0,0,D\n"
PLAIN = "knight-path 1\nboard:\n...\n...\n"
ASSUMED = "....\n....\n....\n"  # no endpoints, so a note says that the corners were taken


@pytest.fixture
def dialog(monkeypatch):
    """Stands a small program in for the desktop's dialog. With no path, there is none."""

    def answer(path):
        def command(*_, **__):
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


def test_quitting_waits_for_a_save_that_replaces_a_file(tmp_path, dialog):
    path = tmp_path / "old.knight"
    path.write_text("someone else's")
    dialog(path)
    driver = Driver()
    driver.press("Ctrl+S")
    driver.window.popup.choices[-1].perform(driver.window)
    assert driver.loop.finish() == []
    assert saved(path).board == driver.board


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
    driver.settle(*typed("board-8x8.knight"), *key_events("Enter"))
    assert driver.board == presets.starter()


def test_a_typed_name_opens_without_the_suffix_that_saving_added(home, dialog):
    dialog(None)
    driver = Driver()
    driver.press("Ctrl+S", "R", "Ctrl+O")
    assert driver.board != presets.starter()
    driver.settle(*typed("board-8x8"), *key_events("Enter"))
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
    driver.click((0, 1))
    driver.window.autosave.flush()
    assert sorted(recent.rows for recent in driver.window.autosave.store.recent()) == [3, 8]


def test_recent_boards_of_one_size_and_count_look_different():
    driver = Driver()
    for text in ("S#.\n...\n..D", "S..\n#..\n..D", PLAIN.replace("board", "title: Mine\nboard")):
        driver.drop_text(text)
    driver.window.autosave.flush()
    driver.click("board_menu")
    places = {}
    for number, entry in enumerate(driver.window.popup.entries):
        if getattr(entry, "thumbnail", None):
            rect = driver.window.controls.last_frame.named(f"entry {number}").rect
            left = driver.picture().subsurface(rect.x, rect.y, 52, rect.h)
            places.setdefault(entry.label, set()).add(pygame.image.tobytes(left, "RGB"))
    assert {label: len(looks) for label, looks in places.items()} == {
        "3 × 3, 1 barrier": 2,
        "2 × 3, Mine": 1,
    }


def opened_and_edited(path, text):
    path.write_text(text)
    driver = Driver()
    driver.drop_file(path)
    driver.click((0, 1))
    return driver


@pytest.mark.parametrize(
    "text", [f"My notes\n```\n{PLAIN}```\nand more\n", f"# for 9b\n{PLAIN}", f"{PLAIN}\n{PLAIN}"]
)
def test_a_file_that_holds_more_than_the_board_is_never_saved_over(tmp_path, dialog, text):
    driver = opened_and_edited(path := tmp_path / "notes.knight", text)
    dialog(path)
    for keys in ("Ctrl+S", "Ctrl+Shift+S"):
        driver.press(keys)
        assert "came from" in driver.notice
    dialog(tmp_path / "copy.knight")
    driver.press("Ctrl+S")
    assert (path.read_text(), saved(tmp_path / "copy.knight").board) == (text, driver.board)


@pytest.mark.parametrize("keys", ["Ctrl+S", "Ctrl+Shift+S"])
def test_saving_asks_before_it_undoes_another_programs_change(tmp_path, dialog, keys):
    driver = opened_and_edited(path := tmp_path / "mine.knight", PLAIN)
    dialog(path)
    for _ in ("since it was opened", "since it was saved"):
        before = path.stat()
        path.write_bytes(theirs := path.read_bytes().replace(b"...", b"#..", 1))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        driver.press(keys)
        assert "has changed" in driver.window.popup.text
        assert path.read_bytes() == theirs
        driver.answer("Replace")
        assert saved(path).board == driver.board
    os.utime(path)
    driver.press(keys)
    assert (driver.window.popup, driver.notice[:5]) == (None, "Saved")


@pytest.fixture
def slow_save(tmp_path, monkeypatch):
    """A window whose save has all but finished. It goes on once the event is set."""
    driver = opened_and_edited(path := tmp_path / "mine.knight", PLAIN)
    driver.window.autosave.flush()
    stalled, go_on = threading.Event(), threading.Event()
    monkeypatch.setattr(os, "fsync", lambda descriptor: (stalled.set(), go_on.wait(30)))
    driver.frame(*key_events("Ctrl+S"))
    while not stalled.is_set():
        driver.frame()
    yield driver, path, go_on
    go_on.set()


def test_esc_during_a_save_really_cancels_it(slow_save):
    driver, path, go_on = slow_save
    driver.press("Esc")
    go_on.set()
    assert driver.loop.finish() == []
    assert (driver.notice, path.read_text()) == ("Cancelled.", PLAIN)
    assert list(path.parent.glob("*.tmp")) == []


def test_quitting_during_a_save_finishes_it(slow_save):
    driver, path, go_on = slow_save
    go_on.set()
    assert driver.loop.finish() == []
    assert saved(path).board == driver.board


def test_quitting_with_work_unsaved_is_an_error(home, monkeypatch, capsys):
    home.write_text("a file where the folder should be")
    Driver()
    monkeypatch.setattr(desktop, "open_display", lambda: None)
    monkeypatch.setattr(pygame, "quit", lambda: None)  # later tests go on with this display
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    assert main(["--size", "4x4"]) == 2
    assert "were not saved" in capsys.readouterr().err


@pytest.mark.parametrize("at_start", [False, True])
@pytest.mark.parametrize("ending", ["message", (1, 1), "Esc"])
def test_a_note_stays_until_it_is_dismissed_or_the_board_is_edited(at_start, ending):
    driver = Driver(text=ASSUMED.encode()) if at_start else Driver()
    if not at_start:
        driver.drop_text(ASSUMED)
    note = driver.notice
    driver.press("Right", "Space", "Q", "End", "Ctrl+Y")
    driver.frame(seconds=3600)
    assert driver.notice == note != ""
    assert driver.window.controls.last_frame.named("message")
    driver.press(ending) if ending == "Esc" else driver.click(ending)
    assert driver.window.controls.last_frame.named("message") is None


def test_a_reading_with_nothing_assumed_is_reported_only_for_a_while():
    driver = Driver(text=SHEET.encode())
    assert "3 × 3" in driver.notice
    driver.frame(seconds=3600)
    assert driver.notice == ""


def quitting_while_autosave_fails(home):
    home.write_text("a file where the folder should be")
    driver = Driver(Board.empty(4, 4))
    driver.click((1, 1))
    driver.settle(pygame.event.Event(pygame.QUIT))
    assert driver.window.is_running and "not saved" in driver.window.popup.title
    return driver


def test_quitting_while_autosave_fails_offers_to_save_elsewhere(home, dialog, tmp_path):
    driver = quitting_while_autosave_fails(home)
    dialog(tmp_path / "safe.knight")
    driver.answer("Save elsewhere…")
    assert read_board((tmp_path / "safe.knight").read_bytes()).document.board == driver.board
    assert (driver.window.is_running, driver.loop.finish()) == (False, [])


@pytest.mark.parametrize(("answer", "stays"), [("Cancel", True), ("Quit anyway", False)])
def test_quitting_while_autosave_fails_can_be_cancelled_or_forced(home, answer, stays):
    driver = quitting_while_autosave_fails(home)
    driver.answer(answer)
    assert driver.window.is_running == stays
