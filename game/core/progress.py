"""What the student has achieved, kept in the data folder."""

from functools import partial

from game.core.autosave import Autosave
from game.core.session import Session
from game.storage.json_file import JsonFile, JsonObject


def _achievements(stored: JsonObject) -> set[str]:
    return {key for key, value in stored.items() if value is True}


class StudentProgress:
    """Each achievement is a key of its own, so one window can never lower another's best."""

    def __init__(self, autosave: Autosave) -> None:
        self._autosave = autosave
        path = autosave.store.folder / "progress.json"
        self._file = JsonFile(path, "The progress file", _achievements)
        self.earned, self.notes = self._file.load()
        self._on_show: set[str] = set()  # What is still on show must not undo a reset.

    def notice(self, session: Session) -> None:
        keys = {activity.achievement for activity in session.activities} - {""}
        for key in keys - self._on_show - self.earned:
            self.earned.add(key)
            self._autosave.keep_entry(self._file, key, True)
        self._on_show = keys

    def reset(self) -> None:
        self.earned.clear()
        self._autosave.keep("progress reset", partial(self._file.write, {}))
