"""Random input that stays in the course editor, and checks that no lesson is lost."""

import sys

from game.activities.editor.actions import editor_of
from game.activities.editor.menus import teach_menu
from game.activities.lessons.catalogue import our_course
from game.core.text_field import is_boundary
from game.formats import read_course
from game.window.text import keys
from tests.window.driver import mouse_down, mouse_up
from tests.window.monkey import Monkey, main
from tests.window.typist import composing, sent, stroke, typed

PAIRS = [row[1:] for row in (*keys.PC.moves, *keys.PC.erasures)]
FIELD_KEYS = [shift + name for pair in PAIRS for name in pair for shift in ("", "Shift+")]
FIELD_KEYS += [*keys.PC.commands, "Enter", "Tab", "AltGr+E"]
LIST_KEYS = ["Up", "Down", "Shift+Up", "Shift+Down", "Delete", "Ctrl+Z", "Ctrl+S", "Tab", "Enter"]
WORDS = [
    "a",
    " ",
    "é",
    "e\u0301",
    "你好",
    "👩\u200d👧",
    '"\\n"',
    "board:",
    "knight-path 1",
    "W" * 70,
]


class EditorMonkey(Monkey):
    def __init__(self, seed):
        super().__init__(seed)
        self.editor = editor_of(self.driver.window)
        self.seen = set()  # every lesson that there has been
        self._held_by = {}
        self._listed = [our_course().lessons]  # an unchanged copy of these need not be autosaved

    def run(self, events):
        super().run(events)
        self._check_autosave()

    def _burst(self):
        dice, window = self.dice, self.driver.window
        roll = dice.random()
        if not self.editor.is_open and roll < 0.3:
            dice.choice(teach_menu(window)).perform(window)
            window.needs_redraw = True
        elif window.controls.text_box and roll < 0.75:
            word = dice.choice(WORDS)
            text = sent(word)
            composed = [composing(word, dice.randint(-1, 9)), text][: dice.choice([1, 2, 2])]
            key = stroke(dice.choice(FIELD_KEYS))
            return dice.choice([key, key, key, typed(word[0]), [text], composed])
        elif roll < 0.1:
            return stroke(dice.choice(LIST_KEYS))
        elif roll < 0.5:
            panel = window.layout.panel
            rects = [t.rect for t in window.controls.last_frame.targets if panel.contains(t.rect)]
            pixel = dice.choice(rects).center if rects else self._pixel()
            return [mouse_down(pixel), mouse_up(pixel)] * dice.choice([1, 1, 1, 2])
        return super()._burst()

    def _check(self):
        super()._check()
        editor, draft = self.editor, self.editor.draft
        assert editor.lesson is None or editor.lesson in draft.lessons
        assert len(set(draft.lessons)) == len(draft.lessons)
        held = {*draft.lessons, *(take_back.lesson for take_back in draft.undo_steps)}
        assert self._held_by.get(draft, set()) <= held
        self._held_by[draft] = held
        self.seen |= held
        course = self.driver.session.opened.course
        if course and not editor.draft_of(course) and course.lessons is not self._listed[-1]:
            self._listed.append(course.lessons)
        if box := self.driver.window.controls.text_box:
            assert all(is_boundary(box.field.text, place) for place in box.field.selection)
            assert 0 <= box.field.shown_caret <= len(box.field.shown)

    def _check_autosave(self):
        """Every course that was changed reads back from the data folder as it stands."""
        files = self.editor.store.folder.glob("*.knight")
        on_disk = [tuple(r.document for r in read_course(path.read_bytes())) for path in files]
        for draft in self._held_by:
            if draft.lessons and draft.documents not in self._listed:
                assert draft.documents in on_disk, f"{draft.name} is not all autosaved"


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]), kind=EditorMonkey)
