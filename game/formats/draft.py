"""What a form finds in the text, before the options and the defaults have their say."""

from dataclasses import dataclass, field

from game.board import BoardError, BoolGrid, MoveSet, Square, name_of
from game.formats.document import Lesson

SOURCE, DESTINATION = ROLES = ("source", "destination")


@dataclass
class Draft:
    barriers: BoolGrid  # with 1 as a barrier
    in_digits: bool = False  # only then can 1 mean open
    one_is_open: str = ""  # where the text says that it does, as "Line 2 has ..."
    marked: tuple[Square, ...] = ()  # under a letter, so open whatever 1 means
    endpoints: dict[str, Square] = field(default_factory=dict)  # by role
    doubts: dict[str, str] = field(default_factory=dict)  # the error if a role stays unfilled
    moves: MoveSet | None = None
    lesson: Lesson | None = None
    unknown_keys: tuple[tuple[str, str], ...] = ()
    whole: bool = False  # see Reading
    notes: list[str] = field(default_factory=list)

    def place(self, role: str, square: Square, line: int) -> None:
        """Set an endpoint. The text may repeat itself, but not contradict itself."""
        known = self.endpoints.setdefault(role, square)
        if known != square:
            raise BoardError(
                f"There are two {role}s: {name_of(known)} and, on line {line}, "
                f"{name_of(square)}. Keep one."
            )

    def note_another_board(self, line: int) -> None:
        self.notes.append(f"Another board seems to start on line {line}. Only the first was read.")
