import errno
import json
import os
import shutil
import time
from dataclasses import replace
from pathlib import Path

import pytest

from game.activities.lessons.catalogue import our_course
from game.board import KNIGHT, RIGHT, Board, UserError, edits, presets
from game.core.autosave import RETRY_SECONDS
from game.core.open_board import lesson_board
from game.formats import Document, Lesson, read_board
from game.storage.board_store import BoardStore
from game.storage.files import ABANDONED_AFTER_SECONDS, write_file
from game.storage.settings import Settings, settings_file
from tests.window.driver import started

FIXTURES = Path(__file__).parent.parent / "fixtures"


def edit_and_quit(window, board, settings=None):
    window.session.edit(board)
    window.autosave.notice(window.session.opened, settings or window.settings)
    return window.autosave.flush()


def with_barrier(board, square):
    return edits.painted(board, [(square, square)], True)


def click_and_quit(window, square):
    return edit_and_quit(window, with_barrier(window.session.board, square))


def recent_boards(home):
    return [read_board(r.path.read_bytes()).document.board for r in BoardStore(home).recent()]


def test_the_board_and_the_settings_come_back():
    settings = Settings(dark=True, motion=False, text_size=130, speed=8)
    edit_and_quit(started(), Board.empty(5, 9), settings)
    again = started()
    assert (again.session.board, again.settings, again.note) == (Board.empty(5, 9), settings, None)


def test_a_version_1_data_folder_opens_whole(home):
    home.mkdir()
    shutil.copy(FIXTURES / "version-1.knight", home / "autosave.knight")
    (home / "settings.json").write_text(
        '{"dark": true, "motion": false, "text_size": 115, "speed": 4}'
    )
    window = started()
    assert (
        window.session.opened.document
        == read_board((FIXTURES / "version-1.knight").read_bytes()).document
    )
    assert window.settings == Settings(True, False, 115, 4)


def test_two_windows_lose_nothing(home):
    first, second = started(), started()
    edit_and_quit(first, Board.empty(4, 4))
    edit_and_quit(second, Board.empty(6, 6))
    assert sorted(board.rows for board in recent_boards(home)) == [4, 6]


def test_the_last_ten_edited_boards_are_kept(home):
    for side in range(3, 16):
        window = started(size=(side, side))
        click_and_quit(window, (1, 1))
        for recent in BoardStore(home).recent():  # some file systems keep time in whole seconds
            os.utime(recent.path, (recent.rows, recent.rows))
    assert [board.rows for board in recent_boards(home)] == list(range(15, 5, -1))


def test_a_lesson_does_not_replace_the_users_board():
    edit_and_quit(started(), Board.empty(5, 9))
    in_lesson = started(lesson="near")
    assert in_lesson.session.own_board.board == Board.empty(5, 9)
    edit_and_quit(in_lesson, in_lesson.session.board)
    assert started().session.board == Board.empty(5, 9)


@pytest.mark.parametrize("is_undone", [False, True])
def test_clicks_in_every_lesson_neither_replace_nor_push_out_a_drawing(home, is_undone):
    window = started(size=(5, 9))
    click_and_quit(window, (2, 2))
    drawing, session = window.session.board, window.session
    for number in range(1, len(our_course()) + 1):
        session.open(lesson_board(number, our_course()))
        if not session.activity.has_board:
            continue
        edit_and_quit(window, last := edits.resized(session.board, 4, 20 + number))
        if is_undone:
            session.undo()
            edit_and_quit(window, session.board)
    assert recent_boards(home) == [drawing]
    assert started().session.board == drawing
    assert last in recent_boards(home / "edited-lessons")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"knight-path 1\nboard:\n..\n.", "can't be opened"),
        (b"knight-path 3\nboard:\n..\n", "newer"),
    ],
)
def test_an_autosave_that_cannot_be_read_is_set_aside(home, text, cause):
    home.mkdir()
    (home / "autosave.knight").write_bytes(text)
    window = started()
    assert window.session.board == presets.starter()
    assert cause in window.note.text
    edit_and_quit(window, Board.empty(4, 4))
    assert (home / "autosave-set-aside.knight").read_bytes() == text


@pytest.mark.parametrize("text", ["{", "[]", '{"text_size": 7}', '{"speed": "fast"}', "[" * 10**5])
def test_damaged_settings_are_set_aside(tmp_path, text):
    (tmp_path / "settings.json").write_text(text)
    settings, (note,) = settings_file(tmp_path).load()
    assert settings == Settings()
    assert "settings-set-aside.json" in note


def test_a_full_disk_harms_nothing(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (tmp_path / "mine.knight").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="no space"):
        write_file(tmp_path / "mine.knight", [b"new"])
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("mine.knight", "old")
    ]


def messages_until_idle(autosave, rounds):
    """Lets `rounds` retries fall due, and waits for each."""
    messages = []
    for _ in range(rounds):
        messages.append(autosave.tick(RETRY_SECONDS))
        while autosave._writing:
            messages.append(autosave.tick(0))
    return [message for message in messages if message]


def test_a_failed_autosave_says_so_once_and_is_retried_with_no_further_change(home):
    home.write_text("a file where the folder should be")
    window = started()
    for text in (b"S.D", b"S..D"):
        window.session.open(started(text=text).session.opened)
        window.autosave.notice(window.session.opened, Settings(dark=True))
    (message,) = messages_until_idle(window.autosave, 3)
    assert "Autosave is not working" in message
    home.unlink()
    assert messages_until_idle(window.autosave, 1) == []
    again = started()
    assert (again.session.board, again.settings.dark) == (Board.empty(1, 4), True)
    assert sorted(board.cols for board in recent_boards(home)) == [3, 4]


def test_quitting_tries_again_and_says_if_that_fails_too(home):
    home.write_text("a file where the folder should be")
    window = started()
    assert "not saved" in edit_and_quit(window, Board.empty(4, 4))
    assert "not saved" in window.autosave.flush()
    home.unlink()
    assert window.autosave.flush() is None
    assert BoardStore(home).load_current()[0] == Document(Board.empty(4, 4))


def test_one_thing_that_cannot_be_saved_does_not_stop_the_others(home):
    window = started()
    window.autosave.keep("other", lambda: write_file(home / "no folder" / "other", [b""]))
    assert "no folder" in edit_and_quit(window, Board.empty(4, 4))
    assert started().session.board == Board.empty(4, 4)


def test_a_file_that_is_held_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    refusals, real = [PermissionError(errno.EACCES, "held")] * 2, Path.replace

    def held(path, target):
        if refusals:
            raise refusals.pop()
        return real(path, target)

    monkeypatch.setattr(Path, "replace", held)
    write_file(tmp_path / "mine.knight", [b"new"])
    assert ((tmp_path / "mine.knight").read_text(), refusals) == ("new", [])


def test_a_window_saves_only_the_settings_that_it_changed(home):
    home.mkdir()
    (home / "settings.json").write_text('{"from_a_later_release": 1}')
    first, second = started(), started()
    edit_and_quit(first, Board.empty(4, 4), Settings(dark=True))
    edit_and_quit(second, Board.empty(5, 5))
    edit_and_quit(second, Board.empty(6, 6), Settings(text_size=150))
    assert started().settings == Settings(dark=True, text_size=150)
    assert json.loads((home / "settings.json").read_text())["from_a_later_release"] == 1


@pytest.mark.parametrize("place", ["home", "home/recent", "the user's"])
def test_only_our_own_abandoned_files_are_removed(tmp_path, place):
    folder = tmp_path / place
    (folder / ".knight-path-00000000.tmp").mkdir(parents=True)
    ours = ".knight-path-0123abcd.tmp"
    for name in (ours, "notes.tmp", ".knight-path-notes.tmp", f"{ours}.bak", f"my{ours}"):
        (folder / name).write_text("left")
    for path in folder.iterdir():
        os.utime(path, (time.time() - ABANDONED_AFTER_SECONDS - 5,) * 2)
    (folder / ".knight-path-4567abcd.tmp").write_text("another window is writing this")
    (folder / "mine.knight").write_text("old")
    before = set(folder.iterdir())
    if place == "the user's":
        write_file(folder / "mine.knight", [b"new"])
    else:
        started()
    assert before - set(folder.iterdir()) == {folder / ours}


def test_one_text_pasted_twelve_times_is_one_recent_board(home):
    edit_and_quit(started(), Board.empty(4, 4))
    for _ in range(12):
        window = started(text=b"S.#\n..D")
        edit_and_quit(window, window.session.board)
    assert sorted(board.rows for board in recent_boards(home)) == [2, 4]


def test_one_board_edited_after_each_of_twelve_starts_is_one_recent_board(home):
    edit_and_quit(started(), Board.empty(4, 4))
    click_and_quit(started(size=(3, 20)), (1, 0))
    for col in range(1, 13):
        click_and_quit(window := started(), (1, col))
    assert sorted(recent_boards(home), key=lambda board: board.rows) == [
        window.session.board,
        Board.empty(4, 4),
    ]


def test_two_windows_that_resume_one_board_keep_both_their_edits(home):
    click_and_quit(started(size=(5, 5)), (1, 1))
    windows = started(), started()
    for col, window in enumerate(windows):
        click_and_quit(window, (2, col))
    boards = recent_boards(home)
    assert len(boards) == 2
    assert all(window.session.board in boards for window in windows)


def test_clearing_a_resumed_board_does_not_cost_it(home):
    yesterdays = with_barrier(presets.starter(), (0, 0))
    edit_and_quit(started(), yesterdays)
    edit_and_quit(started(), Board.empty(8, 8))
    assert yesterdays in recent_boards(home)


def generate_and_quit(window, board):
    window.session.edit(board, generated=True)
    return edit_and_quit(window, board)


@pytest.mark.parametrize("percent", [0, 30, 90])
@pytest.mark.parametrize("was_written", [True, False])
def test_random_boards_share_one_entry_and_do_not_cost_the_drawing(home, percent, was_written):
    edit_and_quit(started(), Board.empty(4, 4))
    window = started(size=(9, 9))
    session = window.session
    session.edit(drawing := with_barrier(session.board, (2, 2)))
    window.autosave.notice(session.opened, window.settings)
    if was_written:
        window.autosave.flush()
    for seed in range(12):
        generate_and_quit(window, presets.scattered(session.board, seed, percent))
        edit_and_quit(window, replace(session.board, moves=(RIGHT, KNIGHT)[seed % 2]))
    boards = recent_boards(home)
    assert len(boards) == 3
    assert all(board in boards for board in (Board.empty(4, 4), drawing, session.board))


def test_a_drawing_on_a_cleared_board_is_kept_in_its_turn(home):
    window = started(text=b"S.#.\n.#.D")
    edit_and_quit(window, pasted := window.session.board)
    generate_and_quit(window, empty := edits.cleared(pasted))
    click_and_quit(window, (0, 1))
    generate_and_quit(window, empty)
    window.session.undo()
    edit_and_quit(window, drawing := window.session.board)
    assert recent_boards(home) in ([pasted, drawing], [drawing, pasted])


def test_shrinking_keeps_the_drawing_but_erasing_by_hand_is_one_board(home):
    window = started(text=b"S..###\n.D.###")
    edit_and_quit(window, window.session.board)
    edit_and_quit(
        window, erased := edits.painted(window.session.board, [((0, 4), (1, 4))], False, 2)
    )
    edit_and_quit(window, small := edits.resized(erased, 2, 3))
    assert recent_boards(home) in ([erased, small], [small, erased])


def test_undoing_back_to_a_resumed_board_lists_it_again(home):
    edit_and_quit(started(), Board.empty(5, 5))
    click_and_quit(window := started(), (1, 1))
    window.session.undo()
    edit_and_quit(window, window.session.board)
    assert recent_boards(home) == [Board.empty(5, 5)]


def test_recent_boards_of_the_first_release_are_listed_and_open(home):
    shutil.copytree(FIXTURES / "data-folder-1", home, copy_function=shutil.copyfile)
    recents = sorted(BoardStore(home).recent(), key=lambda recent: recent.rows)
    assert [recent.preview().title for recent in recents] == ["", "", "Détour", ""]
    for recent in recents:
        text = recent.path.read_bytes()
        opened = started(text=text, path=recent.path).session.opened
        assert opened.board == read_board(text).document.board
        assert (opened.board.barriers == recent.preview().thumbnail.barriers).all()
        assert opened.own_file is None
    kept = {recent.path.read_bytes() for recent in recents}
    window = started()
    assert window.settings == Settings(True, False, 115, 4)
    click_and_quit(window, (1, 1))
    texts = [recent.path.read_bytes() for recent in BoardStore(home).recent()]
    assert set(texts) == {*kept, (home / "autosave.knight").read_bytes()}


def test_a_preview_reads_only_a_few_rows_of_a_large_board(home):
    barriers = Board.empty(640, 320).barriers.copy()
    barriers[320:, 160:300] = True
    store = BoardStore(home)
    store.save_recent("key", Document(Board(barriers, (0, 319), (639, 0)), Lesson("A\nwall")))
    (recent,) = store.recent()
    with recent.path.open("r+b") as stream:  # a reader of the whole would refuse this last row
        stream.seek(-100, os.SEEK_END)
        stream.write(b"?\n?")
    preview = recent.preview()
    assert preview.title == "A wall"
    assert preview.thumbnail == Board(barriers[::20, ::20], (0, 15), (31, 0))
    recent.path.write_text("cut short")
    assert recent.preview().thumbnail is None
