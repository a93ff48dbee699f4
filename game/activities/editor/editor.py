"""The state of the course editor: its courses, the selected lesson, and their autosave.

A draft is a course that is being edited, and its key is a string that identifies it. A note is a
short record of a draft: its name, its file, and whether it is saved there.
"""

from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from game.activities.editor.drafts import DraftCourse, DraftLesson, digest_of_lessons
from game.board import presets
from game.core.activity import Activity, Level
from game.core.autosave import Autosave
from game.core.course import Course
from game.core.lesson_views import open_as_asked
from game.core.open_board import lesson_board
from game.core.session import Session
from game.formats import SLIDE, SLIDE_BOARD, Document, Lesson
from game.storage.course_store import CourseNote, CourseStore
from game.storage.files import is_bundled, is_folder

NEW = CourseNote()


class MadeFrom(NamedTuple):
    draft: DraftCourse
    lessons: list[DraftLesson]  # In the order that they had then.


class Autosaved(NamedTuple):
    documents: tuple[Document, ...]
    note: CourseNote | None = None  # None for a draft that holds no work yet, and so is not kept.


class CourseEditor(Activity):
    """Edits a course. Drawing on the board does not change a lesson until the user updates it."""

    level = Level.TASK
    has_own_panel = True
    panel_width = 580

    def __init__(self, session: Session, autosave: Autosave) -> None:
        super().__init__(session)
        self._autosave = autosave
        self.store = CourseStore(autosave.store.folder)
        self.draft = DraftCourse((), NEW)
        self.lesson: DraftLesson | None = None  # The selected lesson.
        self.shows_fields = False  # The panel shows that lesson's text fields, or else the list.
        self._selected_board_key = ""  # Identifies the selected lesson's board while it is open.
        self._opened_drafts: dict[str, DraftCourse] = {}  # By key, with the latest last.
        self._autosaved: dict[str, Autosaved] = {}
        # A Course is made of a draft whenever one of its lessons is put on show.
        self._made_from: WeakKeyDictionary[Course, MadeFrom] = WeakKeyDictionary()

    @property
    def is_open(self) -> bool:
        return self in self.session.activities

    def kept_courses(self) -> dict[str, CourseNote]:
        """Return every course that can be opened again, by key, the latest first."""
        notes = {key: draft.note() for key, draft in reversed(self._opened_drafts.items())}
        for key, note in self.store.notes().items():
            notes.setdefault(key, note)
        for key, draft in self._opened_drafts.items():
            if not draft.lessons and draft is not self.draft:  # It was emptied and then left.
                del notes[key]
        return notes

    def last_edited_key(self) -> str | None:
        return next(iter(self.kept_courses()), None)

    def last_edited_course(self) -> CourseNote | None:
        return next(iter(self.kept_courses().values()), None)

    def open(self, key: str | None = None) -> None:
        """Open the editor with the course that has this key, or else with the latest course."""
        notes = self.kept_courses()
        key = key or next(iter(notes), None)
        if key is None:
            self.start()
        elif key in self._opened_drafts:
            self._switch_to(self._opened_drafts[key])
        else:
            self._switch_to(DraftCourse(self.store.load(key), notes[key], key))

    def start(self, course: Course | None = None) -> None:
        """Start editing this course, or an empty one. If it has a draft already, open that."""
        if course is None:
            self._switch_to(DraftCourse((), self._new_note()))
        elif draft := self.draft_of(course):
            self.open(draft.key)
        else:
            self._start_from(course)

    def _start_from(self, course: Course) -> None:
        # A bundled course is edited as a copy, under a new name.
        note = self._new_note() if course.is_bundled else _note_on(course)
        if key := self._key_of_draft_from_same_file(note):
            self.open(key)
            return
        draft = DraftCourse(course.lessons, note)
        self._autosaved[draft.key] = Autosaved(draft.documents)  # Autosave waits for a change.
        self._switch_to(draft)

    def _key_of_draft_from_same_file(self, note: CourseNote) -> str | None:
        """Return the key of a draft that began from the same file, as that file is now."""
        if not note.file:
            return None
        for key, other in self.kept_courses().items():
            if other.file == note.file and other.digest == note.digest:
                return key
        return None

    def _new_note(self) -> CourseNote:
        """Return a note with the usual name, numbered if another course has that."""
        taken = {note.name for key, note in self.kept_courses().items() if key != self.draft.key}
        if self.draft.lessons:
            taken.add(self.draft.name)
        name = NEW.name
        number = 1
        while name in taken:
            number += 1
            name = f"{NEW.name} {number}"
        return CourseNote(name)

    def _switch_to(self, draft: DraftCourse) -> None:
        if draft is not self.draft:
            self.draft = draft
            self._leave_lesson()
        self._opened_drafts.pop(draft.key, None)  # So that it comes last.
        self._opened_drafts[draft.key] = draft
        self.session.start(self)

    def _leave_lesson(self) -> None:
        self.lesson = None
        self.shows_fields = False

    def finish(self) -> None:
        """Close the editor, and show the course as it will be given."""
        if self.draft.lessons:
            self.show(self.lesson or self.draft.lessons[0])
        self.session.stop(self)

    def discard(self) -> None:
        self.draft.lessons.clear()
        self.start()

    def draft_of(self, course: Course | None) -> DraftCourse | None:
        if course and course in self._made_from:
            return self._made_from[course].draft
        return None

    def up_to_date(self, course: Course | None) -> Course | None:
        """Return the course, made afresh if it came from a draft that has changed since."""
        draft = self.draft_of(course)
        if not (course and draft and draft.lessons):
            return course
        is_same = course.lessons == draft.documents and course.name == draft.name
        return course if is_same else self.course_of(draft)

    def course_of(self, draft: DraftCourse) -> Course:
        course = Course(draft.documents, draft.name, draft.file)
        self._made_from[course] = MadeFrom(draft, list(draft.lessons))
        return course

    def show(self, lesson: DraftLesson) -> None:
        self.session.open(lesson_board(self.draft.number_of(lesson), self.course_of(self.draft)))
        if not lesson.is_on_show(self.session):  # No other activity has set its view.
            open_as_asked(self.session)
        self._select(lesson)

    def _select(self, lesson: DraftLesson) -> None:
        self.lesson = lesson
        self._selected_board_key = self.session.opened.key

    def add(self) -> None:
        """Add the open board as a new lesson, and show the fields for its text."""
        opened = self.session.opened
        is_from_this_course = self.draft_of(opened.course) is self.draft
        if opened.lesson and not is_from_this_course and not self._shows_selected_board:
            lesson = DraftLesson(opened.document)  # Another course's lesson brings its text.
        else:
            lesson = DraftLesson(Document(opened.board))  # The text starts empty.
        lesson.copy_board_and_view(self.session)
        self.draft.lessons.append(lesson)
        self._select(lesson)
        self.shows_fields = True

    def add_slide(self) -> None:
        self._append(Document(SLIDE_BOARD, Lesson(view=SLIDE)))

    def add_board(self) -> None:
        """Add a lesson while a slide is on show. It starts from the course's last board."""
        boards = [lesson.document.board for lesson in self.draft.lessons if not lesson.is_slide]
        if boards:
            board = boards[-1]
        elif self.session.own_board:
            board = self.session.own_board.board
        else:
            board = presets.starter()
        self._append(Document(board))

    def _append(self, document: Document) -> None:
        lesson = DraftLesson(document)
        self.draft.lessons.append(lesson)
        self.show(lesson)
        self.shows_fields = True

    def update(self) -> None:
        if self.lesson:
            self.draft.update(self.lesson, self.session)
            self._select(self.lesson)

    def remove(self, lesson: DraftLesson) -> None:
        self.draft.remove(lesson, self.session)
        if lesson is self.lesson:
            self._leave_lesson()

    @property
    def undo_applies_to_course(self) -> bool:
        """Whether a removal or an update is more recent than any change to the board."""
        undo_steps = self.draft.undo_steps
        return bool(undo_steps) and undo_steps[-1].on_show is self.session.opened

    @property
    def can_update(self) -> bool:
        """Whether the open board or view differs from the selected lesson's. A slide has none."""
        if self.lesson is None or self.lesson.is_slide or not self.session.activity.has_board:
            return False
        return not self.lesson.is_on_show(self.session)

    @property
    def has_unstored_board_changes(self) -> bool:
        """Whether the selected lesson's board is open, with changes that the lesson lacks."""
        return self.is_open and self._shows_selected_board and self.can_update

    @property
    def _shows_selected_board(self) -> bool:
        return self.session.opened.key == self._selected_board_key

    def begin(self) -> None:
        """Select the lesson, if one of this course's lessons was opened from outside the editor."""
        opened = self.session.opened
        if self._shows_selected_board or opened.course is None or not opened.lesson_number:
            return
        if self.draft_of(opened.course) is self.draft:
            lessons_as_numbered = self._made_from[opened.course].lessons
            lesson = lessons_as_numbered[opened.lesson_number - 1]
            if lesson in self.draft.lessons:  # It may have been removed since.
                self._select(lesson)

    def autosave_changes(self) -> None:
        """Have autosave write each draft that has changed. A slow Save may change a closed one."""
        for key, draft in self._opened_drafts.items():
            documents = draft.documents
            note = draft.note(is_open=self.is_open and draft is self.draft)
            before = self._autosaved.get(key, Autosaved(documents=()))
            was_written = before.note is not None  # Until then, a changed note doesn't count.
            if documents != before.documents or (was_written and note != before.note):
                self._autosaved[key] = Autosaved(documents, note)
                write = partial(self.store.save, key, documents, note)
                lost_if_write_fails = () if note.is_saved else documents
                self._autosave.keep(f"course {key}", write, lost_if_write_fails)

    def reminder(self) -> str:
        """Return what to say at the start, if the program ended with unsaved work in the editor."""
        note = next(iter(self.store.notes().values()), NEW)
        if note.is_open and not note.is_saved:
            return f"The course that you were editing, “{note.name}”, is in the Teach menu."
        return ""


def _note_on(course: Course) -> CourseNote:
    """Return a note on this course. Only a user's own file can be the target of Save."""
    origin = course.origin
    if origin is None or is_folder(origin) or is_bundled(origin):
        return CourseNote(course.name)
    digest = digest_of_lessons(course.lessons)
    return CourseNote(course.name, file=str(origin.absolute()), digest=digest)
