"""The course editor: which course and lesson it is at, and how those follow the board on show."""

from functools import partial
from itertools import count
from weakref import WeakKeyDictionary

from game.activities.editor.drafts import DraftCourse, DraftLesson, digest_of_lessons
from game.board import presets
from game.core.activity import Activity, Level
from game.core.autosave import Autosave
from game.core.course import Course
from game.core.open_board import lesson_board
from game.core.session import Session
from game.formats import SLIDE, SLIDE_BOARD, Document, Lesson
from game.storage.course_store import CourseNote, CourseStore
from game.storage.files import is_bundled, is_folder

NEW = CourseNote()


class CourseEditor(Activity):
    """A lesson changes its board only when asked to, so that one board can lead to the next."""

    level = Level.JOB
    has_own_panel = True
    panel_width = 580

    def __init__(self, session: Session, autosave: Autosave) -> None:
        super().__init__(session)
        self._autosave = autosave
        self.store = CourseStore(autosave.store.folder)
        self.draft = DraftCourse((), NEW)
        self.lesson: DraftLesson | None = None  # This one was last put on show.
        self.is_writing = False  # Its words are on show, and not the list.
        self._board_key = ""  # This is the key of the board that stands for it.
        self._drafts: dict[str, DraftCourse] = {}  # The latest of this run comes last.
        self._autosaved: dict[str, object] = {}
        # A Course is made of a draft whenever one of its lessons is put on show.
        self._made: WeakKeyDictionary[Course, tuple[DraftCourse, list[DraftLesson]]]
        self._made = WeakKeyDictionary()

    @property
    def is_open(self) -> bool:
        return self in self.session.activities

    def notes(self) -> dict[str, CourseNote]:
        """Return every course that can be taken up again, by key, the latest first."""
        notes = {key: draft.note() for key, draft in reversed(self._drafts.items())}
        notes |= {key: note for key, note in self.store.notes().items() if key not in notes}
        emptied = {key for key, d in self._drafts.items() if not d.lessons and d is not self.draft}
        return {key: note for key, note in notes.items() if key not in emptied}

    def open(self, key: str | None = None) -> None:
        """Open at the latest course, unless another is named."""
        notes = self.notes()
        if key := key or next(iter(notes), None):
            draft = self._drafts.get(key) or DraftCourse(self.store.load(key), notes[key], key)
            self._turn_to(draft)
        else:
            self.start()

    def start(self, course: Course | None = None) -> None:
        """Start empty, or from this course. Earlier work on the same course is taken up instead."""
        if course is None:
            self._turn_to(DraftCourse((), self._new_note()))
        elif draft := self.draft_of(course):
            self.open(draft.key)
        else:
            note = self._new_note() if course.is_bundled else _note_on(course)
            earlier = (
                key
                for key, other in self.notes().items()
                if note.file and (other.file, other.digest) == (note.file, note.digest)
            )
            if key := next(earlier, None):
                self.open(key)
            else:
                draft = DraftCourse(course.lessons, note)
                self._autosaved[draft.key] = draft.documents  # As yet it holds no work.
                self._turn_to(draft)

    def _new_note(self) -> CourseNote:
        taken = {note.name for key, note in self.notes().items() if key != self.draft.key}
        taken |= {self.draft.name} if self.draft.lessons else set()
        names = (f"{NEW.name} {number}" if number > 1 else NEW.name for number in count(1))
        return CourseNote(next(name for name in names if name not in taken))

    def _turn_to(self, draft: DraftCourse) -> None:
        if draft is not self.draft:
            self.draft, self.lesson, self.is_writing = draft, None, False
        self._drafts[draft.key] = self._drafts.pop(draft.key, draft)
        self.session.start(self)

    def finish(self) -> None:
        """Close the editor, and show the course as it will be given."""
        if self.draft.lessons:
            self.show(self.lesson or self.draft.lessons[0])
        self.session.stop(self)

    def discard(self) -> None:
        self.draft.lessons.clear()
        self.start()

    def draft_of(self, course: Course | None) -> DraftCourse | None:
        return self._made[course][0] if course and course in self._made else None

    def up_to_date(self, course: Course | None) -> Course | None:
        draft = self.draft_of(course)
        if not (course and draft and draft.lessons):
            return course
        is_same = (course.lessons, course.name) == (draft.documents, draft.name)
        return course if is_same else self.course_of(draft)

    def course_of(self, draft: DraftCourse) -> Course:
        course = Course(draft.documents, draft.name, draft.file)
        self._made[course] = draft, list(draft.lessons)
        return course

    def show(self, lesson: DraftLesson) -> None:
        self.session.open(lesson_board(self.draft.number_of(lesson), self.course_of(self.draft)))
        self._stand_at(lesson)

    def _stand_at(self, lesson: DraftLesson) -> None:
        self.lesson, self._board_key = lesson, self.session.opened.key

    def add(self) -> None:
        """Add the board on show. Words come along only with a lesson from elsewhere, unedited."""
        opened = self.session.opened
        is_foreign = (
            self.draft_of(opened.course) is not self.draft and opened.key != self._board_key
        )
        lesson = DraftLesson(
            opened.document if opened.lesson and is_foreign else Document(opened.board)
        )
        lesson.take_what_is_on_show(self.session)
        self.draft.lessons.append(lesson)
        self._stand_at(lesson)
        self.is_writing = True

    def add_slide(self) -> None:
        self._append(Document(SLIDE_BOARD, Lesson(view=SLIDE)))

    def add_board(self) -> None:
        """Add a lesson while a slide is on show. It starts from the course's last board."""
        boards = [lesson.document.board for lesson in self.draft.lessons if not lesson.is_slide]
        own = self.session.own_board
        self._append(Document(boards[-1] if boards else own.board if own else presets.starter()))

    def _append(self, document: Document) -> None:
        self.draft.lessons.append(lesson := DraftLesson(document))
        self.show(lesson)
        self.is_writing = True

    def update(self) -> None:
        if self.lesson:
            self.draft.update(self.lesson, self.session)
            self._stand_at(self.lesson)

    def remove(self, lesson: DraftLesson) -> None:
        self.draft.remove(lesson, self.session)
        if lesson is self.lesson:
            self.lesson, self.is_writing = None, False

    @property
    def undo_takes_back(self) -> bool:
        """Whether a removal or an update is more recent than any change to the board."""
        take_backs = self.draft.take_backs
        return bool(take_backs) and take_backs[-1].on_show is self.session.opened

    @property
    def differs(self) -> bool:
        """Whether the lesson could be updated. A slide and a board never replace each other."""
        lesson, has_board = self.lesson, self.session.activity.has_board
        return bool(
            lesson and has_board and not (lesson.is_slide or lesson.is_on_show(self.session))
        )

    @property
    def has_loose_changes(self) -> bool:
        """Whether the lesson's board or view was changed on show, and the lesson not updated."""
        return self.is_open and self.session.opened.key == self._board_key and self.differs

    def begin(self) -> None:
        """Go along when one of the course's lessons is put on show from outside the editor."""
        opened = self.session.opened
        course, number = opened.course, opened.lesson_number
        is_ours = self.draft_of(course) is self.draft
        if course and number and is_ours and opened.key != self._board_key:
            lesson = self._made[course][1][number - 1]
            if lesson in self.draft.lessons:
                self._stand_at(lesson)

    def keep(self) -> None:
        """Have autosave write each course that has changed.

        One that was left can change too, as when its Save finishes later.
        """
        for key, draft in self._drafts.items():
            documents, note = draft.documents, draft.note(self.is_open and draft is self.draft)
            if self._autosaved.get(key, ()) not in ((documents, note), documents):
                self._autosaved[key] = documents, note
                self._autosave.keep(
                    f"course {key}",
                    partial(self.store.save, key, documents, note),
                    () if note.is_saved else documents,
                )

    def reminder(self) -> str:
        """Return what to say at the start, if the program ended with unsaved work in the editor."""
        note = next(iter(self.store.notes().values()), NEW)
        if note.is_open and not note.is_saved:
            return f"The course that you were editing, “{note.name}”, is in the Teach menu."
        return ""


def _note_on(course: Course) -> CourseNote:
    """Return a first note. Our course, a folder and a pasted text have no file for Save."""
    origin = course.origin
    if origin is None or is_folder(origin) or is_bundled(origin):
        return CourseNote(course.name)
    digest = digest_of_lessons(course.lessons)
    return CourseNote(course.name, file=str(origin.absolute()), digest=digest)
