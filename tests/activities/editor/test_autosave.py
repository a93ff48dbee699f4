"""Changes that come late: words that an input method still holds, and a save that takes a while."""

from unittest import mock

import pygame

from game.window.actions import file_choice
from tests.activities.editor.test_editor import Teacher, titles_in
from tests.window.driver import mouse_down, mouse_up
from tests.window.typist import composing


def writing(title):
    teacher = Teacher()
    teacher.choose("teach_menu", "Add this board")
    teacher.frame(composing(title))
    return teacher


def tap(teacher, key):
    """A touchpad can send the press and the release in one frame."""
    pixel = teacher.pixel(key)
    teacher.settle(mouse_down(pixel), mouse_up(pixel))


def autosaved_titles(teacher):
    return [titles_in(path) for path in teacher.editor.store.folder.glob("*.knight")]


def test_a_composition_outlasts_quitting():
    teacher = writing("한")
    teacher.frame(pygame.event.Event(pygame.QUIT))
    assert teacher.loop.finish() == []
    assert autosaved_titles(teacher) == [["한"]]


def test_a_composition_is_autosaved_though_its_course_is_left_first():
    teacher = writing("한")
    teacher.editor.start()
    teacher.window.needs_redraw = True
    teacher.frame()
    teacher.wait_for_autosave()
    assert autosaved_titles(teacher) == [["한"]]


def test_done_shows_the_lesson_with_its_composition():
    teacher = writing("한")
    tap(teacher, "done")
    assert teacher.session.opened.lesson.title == "한"


def test_save_writes_the_composition(tmp_path):
    teacher = writing("")
    teacher.save(path := tmp_path / "mine.knight")
    teacher.click("lesson title")
    teacher.frame(composing("한"))
    tap(teacher, "save_course")
    assert (titles_in(path), teacher.editor.draft.is_saved) == (["한"], True)


def test_a_course_that_is_left_while_it_is_being_saved_remembers_its_file(tmp_path):
    teacher, chosen = Teacher().add("A"), []

    def dialog(*_):
        while not chosen:
            yield 0.0
        return chosen[0]

    with mock.patch.object(file_choice, "ask_for_file", dialog):
        pixel = teacher.pixel("save_course")
        teacher.frame(mouse_down(pixel), mouse_up(pixel))
        teacher.editor.start()
        chosen.append(path := tmp_path / "mine.knight")
        teacher.settle()
    teacher.wait_for_autosave()
    (note,) = Teacher().editor.kept_courses().values()
    assert (note.name, note.file, note.is_saved) == ("mine", str(path), True)
