"""The keys that mean something else while the course editor is open."""

from game.state.editing.draft_lesson import DraftLesson
from game.ui.commands import course_editing as editing
from game.ui.window import Window

ANYWHERE = {
    key: action
    for action in (editing.SAVE, editing.SAVE_AS, editing.PREVIOUS, editing.NEXT)
    for key in action.keys
}


def press_in_editor(window: Window, name: str) -> bool | None:
    """Returns whether holding the key should repeat it, or None if it is not the editor's."""
    editor, lesson = window.editor, _focused_lesson(window)
    if action := ANYWHERE.get(name):
        action.perform(window)
        return False
    if name == "Ctrl+Z" and editor.undo_takes_back:
        editing.TAKE_BACK.perform(window)
        return False
    if lesson is None:
        return None
    lessons = editor.draft.lessons
    place, last = lessons.index(lesson), len(lessons) - 1
    places = {"Up": max(place - 1, 0), "Down": min(place + 1, last), "Home": 0, "End": last}
    if name in places:
        editing.point_to(window, lessons[places[name]])
        return True
    for action in editing.row_actions(lesson).values():
        if name in action.keys:
            action.perform(window)
            return action.repeats
    return None


def _focused_lesson(window: Window) -> DraftLesson | None:
    lessons = [] if window.editor.is_writing else window.editor.draft.lessons
    place = editing.place_of(window.controls.focus, len(lessons))
    return None if place is None else lessons[place]
