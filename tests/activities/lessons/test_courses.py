import pytest

from game.board import Board, UserError
from tests.window.driver import Driver, key_events, started
from tests.window.test_files import dialog  # noqa: F401 (a fixture)
from tests.window.typist import typed


def lesson(title, more="", rows="...\n...\n...\n"):
    keys = f"title: {title}\nquestion: Far?\nexplanation: No.\nsource: 2,0\ndestination: 2,2\n"
    return f"knight-path 1\n{keys}{more}board:\n{rows}"


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "week 3"
    folder.mkdir()
    (folder / "10 last.knight").write_text(lesson("D"))
    (folder / "2 pair.KNIGHT").write_text(lesson("B") + lesson("C", "view: predict\n"))
    (folder / "1.knight").write_text(lesson("A"))
    return folder


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "talk.knight"
    path.write_text("".join(map(lesson, "ABCD")))
    return path


def labels(driver):
    return [entry.label for entry in driver.window.popup.entries if not isinstance(entry, str)]


@pytest.mark.parametrize("way", ["command line", "drop", "open"])
@pytest.mark.parametrize("kind", ["file", "folder"])
def test_a_course_opens_and_the_clicker_walks_it(kind, way, request, dialog):  # noqa: F811
    path = request.getfixturevalue(kind)
    if way == "command line":
        driver = Driver(path=path, text=path.read_bytes() if kind == "file" else None)
    elif way == "drop":
        (driver := Driver()).drop_file(path)
    else:
        dialog(path)
        (driver := Driver()).choose("teach_menu", "Open a " + kind.replace("file", "course"))
    shown = []
    for _ in range(20):
        card = driver.session.report().blocks[0]
        shown.append((card.title, card.text))
        driver.press("PageDown")
    assert list(dict.fromkeys(shown)) == [(t, text) for t in "ABCD" for text in ("Far?", "No.")]
    driver.press(*["PageUp"] * 20)
    assert (driver.session.opened.lesson_number, driver.headline) == (1, "Layer 0")


def test_with_no_dialog_a_folder_is_typed(folder, dialog):  # noqa: F811
    dialog(None)
    driver = Driver()
    driver.window.folder = folder.parent
    driver.choose("teach_menu", "Open a folder")
    driver.settle(*typed("week 3"), *key_events("Enter"))
    assert driver.session.opened.course.name == "week 3"


def test_the_menu_pages_through_a_long_course_and_leads_to_ours_and_back(tmp_path):
    (path := tmp_path / "long.knight").write_text("".join(lesson(f"T{n}") for n in range(1, 86)))
    driver = Driver()
    driver.drop_file(path)
    driver.choose("lessons_menu", "45 more")
    driver.pick("5 more")
    driver.pick("85.")
    driver.click("lessons_menu")
    assert labels(driver)[:2] == ["Earlier lessons…", "81.  T81"]
    driver.pick("Knight Path's lessons")
    driver.pick("A close square")
    assert driver.session.opened.course.is_bundled
    driver.choose("lessons_menu", "long")
    driver.pick("2.")
    assert driver.session.opened.lesson.title == "T2"


def test_boards_with_no_words_make_a_course_too(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.knight").write_text("knight-path 1\nboard:\n...\n...\n")
    (tmp_path / "notes.txt").write_text("")
    driver = Driver(path=tmp_path)
    assert "1 file could not be included" in driver.window.note.text
    driver.click("next_lesson", "lessons_menu")
    assert labels(driver)[1] == "2.  A board of 2 × 3"
    assert driver.session.opened.lesson_number == 2


def test_a_fault_names_its_lesson_and_its_line(folder, file):
    driver, bad = Driver(), lesson("Bad", rows="...\n.?.\n...\n")
    before = driver.session.opened
    file.write_text(lesson("A") + bad)
    driver.drop_file(file)
    assert "lesson 2" in driver.notice
    assert "line 19" in driver.notice.lower()
    (folder / "3.knight").write_text(bad)
    driver.drop_file(folder)
    assert "3.knight, from lesson 4" in driver.notice
    assert "line 9" in driver.notice.lower()
    assert driver.session.opened is before
    file.write_text(lesson("A") + lesson("B", "method: dsf\n"))
    driver.drop_file(file)
    assert "In lesson 2, from line 11: The method 'dsf'" in driver.window.note.text


def test_a_folder_with_no_lessons_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"No \.knight file"):
        started(path=tmp_path)


@pytest.mark.parametrize("kind", ["file", "folder"])
def test_save_never_puts_one_board_in_place_of_a_course(kind, request, dialog):  # noqa: F811
    path = request.getfixturevalue(kind)
    target = path if kind == "file" else path / "2 pair.KNIGHT"
    before, driver = target.read_text(), Driver()
    driver.drop_file(path)
    dialog(target)
    driver.click((1, 1))
    driver.press("Ctrl+S")
    assert "contains the course" in driver.notice
    assert target.read_text() == before


def test_undo_stays_within_a_lesson_and_the_users_board_keeps_its_history():
    driver = Driver(Board.empty(6, 6))
    driver.click((3, 3))
    driver.choose("lessons_menu", "A close square")
    driver.click("next_lesson")
    driver.press("Ctrl+Z")
    assert driver.session.opened.lesson.title == "A knight jumps over barriers"
    driver.click("own_board")
    assert driver.board.barriers[3, 3]
    driver.press("Ctrl+Z")
    assert driver.board == Board.empty(6, 6)
