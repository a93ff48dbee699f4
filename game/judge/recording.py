"""A Python solution at work on one board, as steps. The child's events are checked, not trusted."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

from game.board import KNIGHT, Board, Square
from game.judge.program import SECONDS, Program
from game.judge.results import Reply
from game.search.work import Work

MAX_STEPS = 2_000
MAX_QUEUE = 100  # squares listed; `Step.waiting` counts them all
_SECONDS = 3 * SECONDS  # recording makes code many times slower
_MAX_EVENTS = 160_000
_MAX_LINES = 400  # in a step
_MAX_NUMBERS = 6  # in an entry
_EVENTS_A_YIELD = 300

Entry = tuple[int, ...]  # the numbers in a queue's entry, two of which may be a square
Touch = tuple[Square, int, bool]  # a square, the place in `Step.lines`, and whether it was written
Decoder = Callable[[Entry], Square | None]


@dataclass(frozen=True)
class Step:
    taken: Square | None  # None while it sets up, or where what it took is off the board
    lines: tuple[int, ...]  # of the user's file, in the order in which they ran
    queue: tuple[Square, ...] | None  # after the step, next out first; None where unknown
    waiting: int = 0
    touches: tuple[Touch, ...] = ()  # in the order in which they happened


@dataclass(frozen=True)
class Replay:
    source: str  # the whole file; line n is source.split("\n")[n - 1]
    steps: tuple[Step, ...]  # the first is the setting up
    has_queue: bool
    is_cut: bool  # the recording stopped before the code did
    reply: Reply  # from a run without recording


@dataclass(frozen=True)
class _Event:
    kind: str  # l: line, r: read, w: write, c: cell, t: take, q: queue
    numbers: Entry
    entries: tuple[Entry, ...] = ()


def replay(program: Program, board: Board) -> Work[Replay]:
    """There are no steps for another language, or for code that can't be run."""
    submission, texts = program.submission, list[str]()
    reply = yield from program.run(board)
    if submission.language != "python" or not reply.was_run:
        return Replay(submission.text, (), False, False, reply)

    def keep(text: str) -> None:
        if len(texts) < _MAX_EVENTS:
            texts.extend(text.split("\t"))

    recorded = yield from program.run(board, _SECONDS, keep)
    events, lines = [], submission.text.count("\n") + 1
    for index, text in enumerate(texts):
        if event := _checked(text, board, lines):
            events.append(event)
        if index % _EVENTS_A_YIELD == 0:
            yield index / len(texts)
    decode = _best_decoder([event.numbers for event in events if event.kind == "t"], board)
    steps = yield from _steps(events, decode)
    is_cut = len(steps) > MAX_STEPS or reply.ran_away or recorded.ending is not reply.ending
    is_cut = is_cut or recorded.message != reply.message
    return Replay(submission.text, tuple(steps[:MAX_STEPS]), bool(decode), is_cut, reply)


def _checked(text: str, board: Board, lines: int) -> _Event | None:
    def are_numbers(values: object) -> bool:
        is_short = isinstance(values, list) and len(values) <= _MAX_NUMBERS
        return is_short and all(type(value) is int for value in values)  # type: ignore[attr-defined]

    try:
        match json.loads(text):
            case ["l", int(line)] if 1 <= line <= lines:
                return _Event("l", (line,))
            case ["r" | "w" | "c" as kind, int(row), int(col)] if board.contains((row, col)):
                return _Event(kind, (row, col))
            case ["t", *numbers] if are_numbers(numbers):
                return _Event("t", tuple(numbers))
            case ["q", int(size), *entries] if size >= 0 and all(map(are_numbers, entries)):
                return _Event("q", (size,), tuple(map(tuple, entries[:MAX_QUEUE])))
    except (ValueError, RecursionError):
        pass
    return None


def _best_decoder(taken: list[Entry], board: Board) -> Decoder | None:
    """Is an entry (r, c, d), (d, r, c) or r * cols + c? The true squares are joined by moves."""

    def decoder(at: int, is_packed: bool) -> Decoder:
        def decode(entry: Entry) -> Square | None:
            if len(entry) < at + 2 - is_packed:
                return None
            square = divmod(entry[at], board.cols) if is_packed else (entry[at], entry[at + 1])
            return square if board.contains(square) else None

        return decode

    def score(decode: Decoder) -> int:
        seen: set[Square] = set()
        for square in filter(None, map(decode, taken[:60])):
            is_end = square in (board.source, board.destination)
            if is_end or not seen.isdisjoint(KNIGHT.targets(square)):
                seen.add(square)
        return len(seen)

    best = max((decoder(at, packed) for packed in (False, True) for at in range(5)), key=score)
    different = len(set(taken[:60]))
    return best if score(best) and score(best) >= min(different, 2) else None


@dataclass
class _Draft:
    taken: Square | None
    lines: list[int] = field(default_factory=list)
    touched: dict[tuple[Square, str], int] = field(default_factory=dict)  # the place in `lines`
    queue: tuple[Square, ...] | None = None
    waiting: int = 0

    def step(self) -> Step:
        lines = self.lines[: _MAX_LINES - 1] + self.lines[_MAX_LINES - 1 :][-1:]
        touches = tuple(
            (square, max(0, min(place, len(lines) - 1)), how == "w")
            for (square, how), place in self.touched.items()
        )
        return Step(self.taken, tuple(lines), self.queue, self.waiting, touches)


def _steps(events: list[_Event], decode: Decoder | None) -> Work[list[Step]]:
    """A step for each dequeue; or else for each cell of its loops; or else for each square."""
    starters = "t" if decode else "c" if any(event.kind == "c" for event in events) else "rw"
    steps, draft = list[Step](), _Draft(None)
    for index, event in enumerate(events):
        kind, numbers = event.kind, event.numbers
        if kind in starters:
            square = decode(numbers) if decode else (numbers[0], numbers[1])
            if decode or square != draft.taken:
                following = _Draft(square, draft.lines[-1:])  # the line that took it
                del draft.lines[-1:]
                steps.append(draft.step())
                draft = following
        if kind == "l" and draft.lines[-1:] != [numbers[0]]:
            draft.lines.append(numbers[0])
        elif kind in "rw":
            draft.touched.setdefault(((numbers[0], numbers[1]), kind), len(draft.lines) - 1)
        elif kind == "q" and decode:
            draft.queue, draft.waiting = tuple(filter(None, map(decode, event.entries))), numbers[0]
        if len(steps) > MAX_STEPS:
            break
        if index % _EVENTS_A_YIELD == 0:
            yield 1.0
    return [*steps, draft.step()]
