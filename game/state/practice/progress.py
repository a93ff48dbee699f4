"""What the student has done: lessons finished and levels passed, kept in the data folder."""

from functools import partial

from game.state.autosave import Autosave
from game.state.modes.challenge import Challenge
from game.state.practice.codes import LEVELS, Kind
from game.state.session import Session
from game.storage.assets import lesson_files
from game.storage.json_file import JsonFile, JsonObject


def _achievements(stored: JsonObject) -> set[str]:
    return {key for key, value in stored.items() if value is True}


def _level_key(kind: Kind, level: int) -> str:
    return f"{kind.name.lower()} level {level}"


class StudentProgress:
    """Each achievement is a key of its own, so one window can never lower another's best."""

    def __init__(self, autosave: Autosave) -> None:
        self._autosave = autosave
        path = autosave.store.folder / "progress.json"
        self._file = JsonFile(path, "The progress file", _achievements)
        self._earned, self.notes = self._file.load()
        self._lesson_keys = [f"lesson {name}" for name in lesson_files()]
        self._on_show: str | None = None  # so that what is on show doesn't undo a reset

    @property
    def is_empty(self) -> bool:
        return not self._earned

    def has_finished(self, lesson_number: int) -> bool:
        """Of our course. It is kept by the lesson's name, which outlasts its place."""
        return self._lesson_keys[lesson_number - 1] in self._earned

    def next_lesson(self) -> int:
        """The first that is not finished or, when all are, the very first."""
        numbers = range(1, len(self._lesson_keys) + 1)
        return next((number for number in numbers if not self.has_finished(number)), 1)

    def has_passed(self, kind: Kind, level: int) -> bool:
        return _level_key(kind, level) in self._earned

    def best_level(self, kind: Kind) -> int:
        return max((level for level in LEVELS if self.has_passed(kind, level)), default=0)

    @property
    def summary(self) -> str:
        passed = sum(self.has_passed(kind, level) for kind in Kind for level in LEVELS)
        return f"{passed} of {len(Kind) * len(LEVELS)} levels" if passed else ""

    def notice(self, session: Session) -> None:
        key = self._earned_now(session)
        if key and key != self._on_show and key not in self._earned:
            self._earned.add(key)
            self._autosave.keep_entry(self._file, key, True)
        self._on_show = key

    def _earned_now(self, session: Session) -> str | None:
        opened, mode = session.opened, session.mode
        if practice := session.practice:
            return _level_key(*practice.code[:2]) if practice.is_passed else None
        if not (opened.course and opened.course.is_ours and opened.lesson_number) or opened.edited:
            return None
        at_end = session.playback.ready and session.playback.at_end
        is_done = not mode.is_asking if isinstance(mode, Challenge) else at_end
        return self._lesson_keys[opened.lesson_number - 1] if is_done else None

    def reset(self) -> None:
        self._earned.clear()
        self._autosave.keep("progress reset", partial(self._file.write, {}))
