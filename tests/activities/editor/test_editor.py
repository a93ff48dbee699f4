"""Building a course in the window."""

from unittest import mock

import pytest

from game.activities.editor.actions import editor_of
from game.activities.lessons.catalogue import our_course
from game.activities.practice.round import Round
from game.board import Board
from game.core.lesson_views import view_names, view_on_show
from game.formats import Lesson, read_course
from game.storage.files import data_folder, lesson_files
from game.window import desktop, dialogs
from game.window.actions import file_choice
from game.window.text.entry import SAVE_KEYS
from tests.activities.lessons.test_presenting import lines_drawn
from tests.window.driver import ALL_KEYS, Driver, motion, wheel
from tests.window.typist import composing, sent, stroke, typed

TWO_LESSONS = "knight-path 1\ntitle: A\nauthor: me\nboard:\n...\n"
TWO_LESSONS += "knight-path 1\ntitle: B\nboard:\n..\n"


class Teacher(Driver):
    @property
    def editor(self):
        return editor_of(self.window)

    @property
    def titles(self):
        return [lesson.title.text for lesson in self.editor.draft.lessons]

    def add(self, *titles):
        for title in titles:
            self.choose("teach_menu", "Add this board")
            self.frame(sent(title))
        self.click("list")
        return self

    def save(self, path=None):
        def dialog(*_):
            assert path, "no dialog was expected"
            yield 0.0
            return path

        with mock.patch.object(file_choice, "ask_for_file", dialog):
            self.click("save_course")

    def edit(self, path):
        self.drop_file(path)
        self.choose("teach_menu", "Edit these lessons")
        return self

    def tab_to(self, key):
        for _ in range(50):
            if self.window.controls.focus == key:
                return
            self.press("Tab")
        raise AssertionError(f"Tab never reaches {key}")

    def wait_for_autosave(self):
        """As time alone would, with no quitting."""
        self.frame(seconds=1)
        self.frame(seconds=1)
        self.wait_for_writes()


def lessons_in(path):
    return [reading.document for reading in read_course(path.read_bytes())]


def titles_in(path):
    return [document.lesson.title for document in lessons_in(path)]


@pytest.fixture
def course_file(tmp_path):
    (path := tmp_path / "week.knight").write_text(TWO_LESSONS)
    return path


def test_a_course_is_built_saved_and_given(tmp_path):
    teacher = Teacher(Board.empty(5, 5))
    teacher.choose("teach_menu", "Build a course")
    teacher.press("P")
    teacher.click("add_lesson")
    teacher.frame(*typed("Où"), *stroke("Enter"), *typed("Q?"), *stroke("Enter"), *typed("2"))
    teacher.frame(*stroke("Tab"), *typed("E"))
    teacher.click("predict", (2, 2))
    teacher.click("compare")
    teacher.pick("A*")
    teacher.click("add_lesson")
    teacher.save(path := tmp_path / "mine.knight")
    first, second = lessons_in(path)
    assert first.lesson == Lesson("Où", "Q?\n2", "E", view="predict")
    assert (first.board, second.board) == (Board.empty(5, 5), teacher.board)
    assert second.lesson == Lesson(compare="a-star")
    teacher.click("done")
    assert (teacher.session.opened.lesson_number, teacher.session.opened.course.name) == (2, "mine")
    assert teacher.window.controls.last_frame.named("save_course") is None


def test_lessons_with_mud_keep_their_costs_and_their_methods(tmp_path):
    teacher = Teacher(Board.empty(5, 5))
    teacher.choose("teach_menu", "Build a course")
    teacher.press("U")
    teacher.click((2, 2), "add_lesson")
    for label in ("DFS", "BFS"):
        teacher.choose("method_menu", label)
        teacher.click("add_lesson")
    teacher.save(path := tmp_path / "mud.knight")
    assert [document.board.cost_of((2, 2)) for document in lessons_in(path)] == [5, 5, 5]

    student = Driver()
    student.drop_file(path)
    methods = [student.session.method.name]
    for _ in range(2):
        student.press("End", "PageDown")
        methods.append(student.session.method.name)
    assert methods == ["dijkstra", "dfs", "bfs"]


def test_every_view_can_be_put_in_a_lesson():
    teacher, views = Teacher(), []
    teacher.choose("teach_menu", "Add this board")
    teacher.press("Esc")
    for control in ("lesson_paths", "P", "T", "G", "lesson_paths", "lesson_paths", "Q", "L"):
        (teacher.press if len(control) == 1 else teacher.click)(control)
        teacher.click("update")
        views.append(teacher.editor.lesson.document.lesson.view or "layer")
    assert views == ["all-paths", "predict", "try", "tree", "all-paths", "layer", "square", "line"]
    assert {*views, "proof", "slide"} == set(view_names())


def test_a_slide_is_typed_between_two_boards_with_a_preview(tmp_path):
    teacher = Teacher(Board.empty(4, 6)).add("A")
    teacher.click("add_slide")
    teacher.frame(*typed("B"), *stroke("Tab"), *typed("one"), *stroke("Enter"), *typed("two"))
    teacher.frame(*stroke("Tab"), *typed("if x:"), *stroke("Enter"), *stroke("Tab"))
    teacher.frame(*typed("y"), *stroke("Enter"), *typed("z"), *stroke("Enter"))
    teacher.frame(*stroke("Backspace"), *typed("end"), *stroke("Tab"))
    assert teacher.window.controls.focus == "explanation"
    preview = [text for text, _, at in lines_drawn(teacher) if at.x < teacher.window.layout.panel.x]
    assert preview == ["B", "one", "two", "if ", "x:", "    y", "    z", "end"]
    teacher.click("add_lesson", "lesson_plays")
    teacher.save(path := tmp_path / "mine.knight")
    _, slide, last = lessons_in(path)
    assert slide.lesson == Lesson("B", "one\ntwo", view="slide", code="if x:\n    y\n    z\nend")
    assert (last.board, last.lesson) == (Board.empty(4, 6), Lesson(play=True))


def test_the_teach_menu_exports_the_course_that_is_being_built():
    teacher = Teacher().add("A")
    teacher.click("teach_menu")
    assert "Slides of “My course”…" in [
        getattr(e, "label", "") for e in teacher.window.popup.entries
    ]


def test_the_graph_is_previewed_beside_the_words():
    teacher = Teacher(Board.empty(3, 3))
    teacher.choose("teach_menu", "Add this board")
    teacher.press("Esc", "G", "End")
    teacher.frame(seconds=2)
    drawn = teacher.window.controls.last_frame
    assert drawn.named("question").rect.right < drawn.named("node (1, 2)").rect.left


def test_a_puzzle_takes_the_panel_back():
    teacher = Teacher().add("A")
    teacher.choose("practice_menu", "R1")
    assert teacher.session.find(Round)
    assert teacher.window.controls.last_frame.named("save_course") is None


def test_our_lessons_open_in_the_editor_with_nothing_to_update():
    teacher = Teacher()
    teacher.choose("teach_menu", "Edit a copy")
    for lesson in teacher.editor.draft.lessons:
        teacher.editor.show(lesson)
        assert view_on_show(teacher.session) == lesson.view
    assert teacher.editor.draft.documents == our_course().lessons


def test_no_shortcut_but_save_fires_in_a_field():
    teacher = Teacher()
    teacher.choose("teach_menu", "Add this board")
    window, session = teacher.window, teacher.session

    def state():
        looks = window.settings, window.tool, window.popup, window.file_job, window.windowed_size
        return (
            session.opened,
            view_on_show(session),
            session.playback.position,
            session.playback.is_playing,
            looks,
        )

    before = state()
    teacher.press(*(key for key in ALL_KEYS if key not in ("Ctrl+C", "Ctrl+V", *SAVE_KEYS)))
    assert state() == before
    teacher.press("Esc", "Right")
    assert session.playback.position == 1


def test_a_composition_is_kept_when_its_field_is_left():
    teacher = Teacher()
    teacher.choose("teach_menu", "Add this board")
    teacher.frame(composing("한"))
    teacher.click("question")
    assert teacher.titles == ["한"]


def test_a_lessons_board_changes_only_when_asked_and_that_can_be_undone():
    teacher = Teacher(Board.empty(5, 5)).add("A", "B")
    teacher.click("lesson 1", (2, 2))
    first = teacher.editor.draft.lessons[0]
    assert first.document.board == Board.empty(5, 5)
    teacher.click("later")
    teacher.answer("Update it")
    assert first.document.board.barriers[2, 2]
    assert teacher.board == Board.empty(5, 5)
    teacher.click("earlier", "lesson title")
    teacher.frame(*stroke("End"), *typed("!"))
    teacher.click("take_back")
    assert (first.document.board, first.document.lesson.title) == (Board.empty(5, 5), "A!")


def test_lessons_are_moved_removed_and_put_back_with_the_pointer():
    teacher = Teacher().add("A", "B", "C")
    teacher.click("lesson 3 up", "lesson 1 up", "lesson 1 down")
    assert teacher.titles == ["C", "A", "B"]
    teacher.click("lesson 2 remove", "lesson 1 remove", "lesson 1 remove", "take_back")
    teacher.press("Ctrl+Z", "Ctrl+Z")
    assert teacher.titles == ["C", "A", "B"]


def test_the_keyboard_alone_does_the_same():
    teacher = Teacher().add("A", "B", "C")
    teacher.tab_to("lesson 3")
    teacher.press("Shift+Up", "Shift+Up", "Down", "Backspace")
    assert teacher.titles == ["C", "B"]
    teacher.press("Ctrl+Z", "End", "Enter")
    teacher.frame(*typed("!"))
    teacher.press("Esc", "Esc")
    assert (teacher.titles, teacher.editor.shows_fields) == (["C", "A", "B!"], False)
    teacher.tab_to("done")
    teacher.press("Enter")
    assert teacher.session.opened.lesson.title == "B!"


def test_a_long_list_scrolls_by_the_wheel_and_after_the_focus():
    teacher = Teacher()
    teacher.choose("teach_menu", "Edit a copy")
    last, drawn = f"lesson {len(our_course())}", lambda: teacher.window.controls.last_frame
    assert drawn().named(last) is None
    teacher.tab_to("lesson 1")
    teacher.press("End")
    assert (
        drawn().named(last).rect.size == drawn().named(f"lesson {len(our_course()) - 1}").rect.size
    )
    teacher.frame(motion(teacher.pixel(last)), wheel(99))
    assert drawn().named("lesson 1").rect.h > 40


def test_the_lessons_menu_follows_the_edits():
    teacher = Teacher().add("A", "B")
    teacher.click("lesson 1", "list", "lesson 1 down")
    teacher.choose("lessons_menu", "1.  B")
    assert teacher.editor.lesson is teacher.editor.draft.lessons[0]


def test_a_course_outlasts_a_kill_and_the_start_of_another():
    teacher = Teacher().add("A")
    teacher.choose("courses_menu", "Start an empty")
    teacher.wait_for_autosave()
    teacher.add("B", "C").wait_for_autosave()
    again = Teacher()
    assert "My course 2" in again.notice
    again.choose("teach_menu", "Edit “My course 2”")
    assert again.titles == ["B", "C"]
    again.choose("courses_menu", "My course: 1 lesson, from “A”")
    assert again.titles == ["A"]


def test_only_discarding_removes_a_course():
    teacher = Teacher().add("A")
    teacher.wait_for_autosave()
    assert teacher.editor.store.notes()
    teacher.choose("courses_menu", "Discard")
    teacher.answer("Discard")
    teacher.loop.finish()
    assert list(teacher.editor.store.folder.iterdir()) == []


def test_two_windows_on_one_course_keep_both_versions():
    one = Teacher().add("A")
    one.wait_for_autosave()
    Teacher().add("B").wait_for_autosave()
    one.window.needs_redraw = True
    one.frame()
    one.add("C").wait_for_autosave()
    kept = sorted(map(titles_in, one.editor.store.folder.glob("*.knight")))
    assert kept == [["A", "B"], ["A", "C"]]


def test_a_damaged_autosave_is_set_aside_with_a_message():
    Teacher().add("A").loop.finish()
    (path,) = (data_folder() / "courses").glob("*.knight")
    path.write_text("knight-path 1\ntitle: A\n")
    teacher = Teacher()
    teacher.choose("teach_menu", "Edit “My course”")
    assert "has kept the file" in teacher.notice
    assert teacher.add("B").titles == ["B"]


def test_an_opened_file_is_saved_in_place_with_its_other_keys_even_after_a_restart(course_file):
    teacher = Teacher().edit(course_file)
    teacher.click("lesson 1 down")
    teacher.loop.finish()
    again = Teacher().edit(course_file)
    again.save()
    assert titles_in(course_file) == ["B", "A"]
    assert lessons_in(course_file)[1].unknown_keys == (("author", "me"),)
    assert again.editor.draft.is_saved


@pytest.mark.parametrize(
    ("opened", "on_disk"),
    [
        (TWO_LESSONS, TWO_LESSONS.replace("title: B", "title: By a colleague")),
        ("Notes for Monday\n" + TWO_LESSONS,) * 2,
    ],
)
def test_save_asks_before_it_loses_anything_in_the_file(course_file, opened, on_disk):
    course_file.write_text(opened)
    teacher = Teacher().edit(course_file)
    course_file.write_text(on_disk)
    teacher.click("lesson 1 remove")
    teacher.press("Ctrl+S")
    assert "be lost" in teacher.window.popup.text
    teacher.press("Enter")
    assert course_file.read_text() == on_disk
    teacher.press("Ctrl+S")
    teacher.answer("Replace")
    assert titles_in(course_file) == ["B"]


def test_ours_and_the_autosave_are_never_written_over(course_file):
    teacher = Teacher()
    teacher.choose("teach_menu", "Edit a copy")
    teacher.click("lesson 1 remove")
    teacher.wait_for_autosave()
    (autosaved,) = teacher.editor.store.folder.glob("*.knight")
    for path in (next(iter(lesson_files().values())), autosaved):
        teacher.save(path)
        assert (teacher.window.popup, teacher.window.notice.is_error) == (None, True)
    teacher.save(course_file)
    assert "already exists" in teacher.window.popup.text
    assert course_file.read_text() == TWO_LESSONS


def test_ctrl_s_saves_from_inside_a_field(course_file):
    course_file.write_text(TWO_LESSONS)
    teacher = Teacher().edit(course_file)
    teacher.choose("teach_menu", "Add this board")
    teacher.settle(*stroke("Ctrl+A"), *typed("C"), *stroke("Ctrl+S"))
    assert sorted(titles_in(course_file)) == ["A", "B", "C"]
    assert teacher.window.controls.text_box.field.text == "C"


def test_with_no_dialog_a_prompt_names_the_course_and_renames_it(monkeypatch):
    monkeypatch.setattr(dialogs, "dialog_command", mock.Mock(side_effect=dialogs.NoDialogError))
    teacher = Teacher().add("A")
    teacher.click("save_course")
    teacher.settle(*typed("a/b"), *stroke("Enter"))
    assert "no folder" in teacher.window.popup.error_message
    teacher.settle(*stroke("Ctrl+A"), *typed("Week 1.2"), *stroke("Enter"))
    assert titles_in(data_folder() / "Week 1.2.knight") == ["A"]
    (data_folder() / "taken.knight").write_text("mine")
    teacher.choose("courses_menu", "Save as")
    teacher.settle(*typed("taken"), *stroke("Enter"))
    assert (data_folder() / "taken.knight").read_text() == "mine"
    teacher.answer("Replace")
    assert teacher.editor.draft.name == "taken"


def test_the_lessons_menu_says_which_entry_edits_the_file_on_show(course_file, tmp_path):
    def edit_entries(path):
        again = Teacher()
        again.drop_file(path)
        again.choose("teach_menu")
        labels = [getattr(entry, "label", "") for entry in again.window.popup.entries]
        return [label for label in labels if label.startswith("Edit")]

    teacher = Teacher().add("A")
    teacher.save(mine := tmp_path / "mine.knight")
    teacher.add("B").save()
    teacher.loop.finish()
    assert edit_entries(mine) == ["Edit these lessons, “mine”"]
    assert edit_entries(course_file) == [
        "Edit these lessons, “week”",
        "Edit another course, “mine”",
    ]


def test_a_key_released_during_a_slow_frame_does_not_repeat(monkeypatch):
    monkeypatch.setattr(desktop, "pasted_text", lambda: "once")
    teacher = Teacher()
    teacher.choose("teach_menu", "Add this board")
    down, up = stroke("Ctrl+V")
    teacher.frame(down)
    teacher.frame(up, seconds=1)
    assert teacher.titles == ["once"]


def test_a_second_course_is_built_as_the_first_was():
    teacher = Teacher().add("A")
    teacher.choose("teach_menu", "Build a course")
    assert (teacher.editor.is_open, teacher.titles) == (True, [])
    assert "“My course”, is still in the editor" in teacher.notice
