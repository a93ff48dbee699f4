import errno
import os
import shutil
from pathlib import Path

import pytest

from game.board import Board, BoardError, edits, presets
from game.formats import Document, read_board
from game.state.start import Request, start_session
from game.storage.board_store import BoardStore
from game.storage.files import write_file
from game.storage.settings import Settings, load_settings

FIXTURES = Path(__file__).parent.parent / "fixtures"


def edit_and_quit(start_up, board, settings=None):
    start_up.session.edit(board)
    start_up.autosave.notice(start_up.session.opened, settings or start_up.settings)
    return start_up.autosave.flush()


def recent_boards(home):
    return [read_board(r.path.read_bytes()).document.board for r in BoardStore(home).recent()]


def test_the_board_and_the_settings_come_back():
    settings = Settings(dark=True, motion=False, text_size=130, speed=8)
    edit_and_quit(start_session(Request()), Board.empty(5, 9), settings)
    again = start_session(Request())
    assert (again.session.board, again.settings, again.notes) == (Board.empty(5, 9), settings, [])


def test_a_version_1_data_folder_opens_whole(home):
    home.mkdir()
    shutil.copy(FIXTURES / "version-1.knight", home / "autosave.knight")
    (home / "settings.json").write_text(
        '{"dark": true, "motion": false, "text_size": 115, "speed": 4}'
    )
    start_up = start_session(Request())
    assert (
        start_up.session.opened.document
        == read_board((FIXTURES / "version-1.knight").read_bytes()).document
    )
    assert start_up.settings == Settings(True, False, 115, 4)


def test_two_windows_lose_nothing(home):
    first, second = start_session(Request()), start_session(Request())
    edit_and_quit(first, Board.empty(4, 4))
    edit_and_quit(second, Board.empty(6, 6))
    assert sorted(board.rows for board in recent_boards(home)) == [4, 6]


def test_the_last_ten_edited_boards_are_kept(home):
    for side in range(3, 16):
        start_up = start_session(Request(size=(side, side)))
        edit_and_quit(start_up, edits.painted(start_up.session.board, [((1, 1), (1, 1))], True))
        for recent in BoardStore(home).recent():  # some file systems keep time in whole seconds
            os.utime(recent.path, (recent.rows, recent.rows))
    assert [board.rows for board in recent_boards(home)] == list(range(15, 5, -1))


def test_a_lesson_does_not_replace_the_users_board():
    edit_and_quit(start_session(Request()), Board.empty(5, 9))
    in_lesson = start_session(Request(lesson="near"))
    assert in_lesson.session.own_board.board == Board.empty(5, 9)
    edit_and_quit(in_lesson, in_lesson.session.board)
    assert start_session(Request()).session.board == Board.empty(5, 9)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"knight-path 1\nboard:\n..\n.", "can't be opened"),
        (b"knight-path 2\nboard:\n..\n", "newer"),
    ],
)
def test_an_autosave_that_cannot_be_read_is_set_aside(home, text, cause):
    home.mkdir()
    (home / "autosave.knight").write_bytes(text)
    start_up = start_session(Request())
    assert start_up.session.board == presets.starter()
    assert cause in start_up.notes[0]
    edit_and_quit(start_up, Board.empty(4, 4))
    assert (home / "autosave-set-aside.knight").read_bytes() == text


@pytest.mark.parametrize("text", ["{", "[]", '{"text_size": 7}', '{"speed": "fast"}', "[" * 10**5])
def test_damaged_settings_are_set_aside(tmp_path, text):
    (tmp_path / "settings.json").write_text(text)
    settings, (note,) = load_settings(tmp_path)
    assert settings == Settings()
    assert "settings-set-aside.json" in note


def test_a_full_disk_harms_nothing(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (tmp_path / "mine.knight").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BoardError, match="no space"):
        write_file(tmp_path / "mine.knight", [b"new"])
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("mine.knight", "old")
    ]


def test_a_failed_autosave_says_so_once_and_recovers(home):
    home.write_text("a file where the folder should be")
    start_up = start_session(Request())
    assert "Autosave is not working" in edit_and_quit(start_up, Board.empty(4, 4))
    assert edit_and_quit(start_up, Board.empty(5, 5)) is None
    home.unlink()
    edit_and_quit(start_up, Board.empty(6, 6))
    assert BoardStore(home).load_current()[0] == Document(Board.empty(6, 6))
