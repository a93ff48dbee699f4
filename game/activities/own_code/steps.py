"""What a replay of Python shows after each line: its board, its variables and its queue."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.activities.own_code.blocks import Variable
from game.activities.own_code.listing import shortened
from game.board import Board, IntArray, Square, name_of
from game.judge import QueueEntry, Replay
from game.judge.explaining.replay import QueueState, TracedLine, Write, whole_number
from game.runs.queues import REPEAT_NOTE, Arrival, Card, Ends, Queue, QueueCards
from game.runs.report import Tone, cut_short
from game.runs.scene import PIECES, Arrow, ArrowKind, Legend, LegendItem, Mark, Numbers, Scene, Tag

NEVER = 2**31 - 1
MOST_TAGS = 40
LONGEST_TAG = 14
MOST_DIGITS = 6  # No more fit on a square.
LONGEST_ENTRY = 14
LONGEST_NAME = 20
MOST_LANES = 2
MOST_CALLS = 30
LAST_PRINTS = 20
READ = Tag("read")
WRITTEN = Tag("written", Tone.GOOD)
ENDS = {"queue": Ends.QUEUE, "heap": Ends.SORTED, "stack": Ends.STACK, "recursion": Ends.STACK}


class Numbering(NamedTuple):
    """The code gave a square this number, or other value."""

    at: int
    square: Square
    text: str


class Steps:
    """`at` is an index into the trace. A step is the lines that were spent on one square."""

    def __init__(self, replay: Replay, board: Board) -> None:
        self.replay = replay
        self.board = board
        self.trace = replay.trace
        self.starts = [*(step.start for step in replay.steps), len(self.trace)]
        self._prints = [at for at, traced in enumerate(self.trace) if traced.printed]
        self._first_touched_at = self._first_touches()
        self._numberings = [Numbering(at, new.square, new.text) for at, new in self._table_writes()]
        if not replay.table:
            self._numberings = self._entry_numbers()
        self._blank = self._value_for_unreached()
        self.lanes = 0
        if replay.order:
            most_queues = max(len(traced.queues) for traced in self.trace)
            self.lanes = min(max(most_queues, 1), MOST_LANES)

    def _first_touches(self) -> IntArray:
        first_at = np.full(self.board.shape, NEVER, np.int32)
        for at in reversed(range(len(self.trace))):
            for square in filter(self.board.contains, self._touches(at)):
                first_at[square] = at
        return first_at

    def _touches(self, at: int) -> dict[Square, Tag]:
        traced = self.trace[at]
        written = [write.square for write in traced.writes if not write.is_initial]
        return dict.fromkeys(traced.reads, READ) | dict.fromkeys(written, WRITTEN)

    def _table_writes(self) -> Iterator[tuple[int, Write]]:
        for at, traced in enumerate(self.trace):
            for write in traced.writes:
                if write.table == self.replay.table and self.board.is_open(write.square):
                    yield at, write

    def _entry_numbers(self) -> list[Numbering]:
        """Number each square with the least distance so far in any of its queue entries."""
        numberings = []
        least: dict[Square, int] = {}
        for at, traced in enumerate(self.trace):
            for entry in filter(None, [*traced.enqueued, *traced.gathered, traced.dequeued]):
                if not entry.square or len(entry.others) != 1:
                    continue
                (distance,) = entry.others
                if distance < least.get(entry.square, NEVER):
                    least[entry.square] = distance
                    numberings.append(Numbering(at, entry.square, str(distance)))
        return numberings

    def _value_for_unreached(self) -> str:
        """Return the value that the table is filled with at first, which means "not visited"."""
        initial = Counter(write.text for _, write in self._table_writes() if write.is_initial)
        for text, count in initial.most_common(1):
            if count > 2:
                return text
        return "-1"

    def step_of(self, at: int) -> int:
        return bisect_right(self.starts, at) - 1

    def square_at(self, at: int) -> Square | None:
        """Return the square that it is working on. A recursion goes back to earlier ones."""
        if self.replay.order != "recursion":
            return self.replay.steps[self.step_of(at)].square
        square = next((call.square for call in self._calls(at)), None)
        return square if square and self.board.contains(square) else None

    # The board.

    def marked_board(self, at: int) -> Scene:
        """Return the board with the code's own numbers or, if it has none, what it has touched."""
        if not self._numberings:
            touched = self._first_touched_at <= at
            legend = pieces_on(self.board)
            if touched.any():
                legend += ((LegendItem.TINTED, "Read or written"),)
            return Scene(self.board, tinted=touched, legend=legend)
        so_far = self._numberings[: bisect_right(self._numberings, at, key=lambda each: each.at)]
        texts = {each.square: each.text for each in so_far if self.board.is_open(each.square)}
        meaning = "Your count"
        if self.replay.table:
            meaning = f"Value in {cut_short(self.replay.table, 16)}"
        elif self.replay.order == "heap":
            meaning = "Your priority"
        return numbered(self.board, texts, self._blank, meaning)

    def scene(self, indices: range) -> Scene:
        at = indices[-1]
        scene = self.marked_board(at)
        legend = scene.legend
        squares = [entry.square for queue in self.trace[at].queues for entry in queue.entries]
        waiting = [square for square in squares if square and self.board.contains(square)]
        if waiting:
            legend += ((LegendItem.FRONTIER, "In the queue"),)
        marks = {}
        if current := self.square_at(indices[0]):
            marks[current] = Mark.CURRENT
            legend += ((Mark.CURRENT, "Current square"),)
        tags = self._touched_in_step(at)
        arrows = self._moves_tried(at, tags)
        return replace(
            scene,
            frontier=np.array(waiting, dtype=np.intp).reshape(-1, 2),
            marks=marks,
            tags=tags | dict(scene.tags),
            arrows=lambda region: arrows,
            legend=legend,
        )

    def _step_so_far(self, at: int) -> range:
        """Return the indices of the step up to `at`, or only `at` if there are no steps."""
        start = self.starts[self.step_of(at)] if self.replay.is_followed else at
        return range(start, at + 1)

    def _touched_in_step(self, at: int) -> dict[Square, Tag]:
        tags: dict[Square, Tag] = {}
        for each in self._step_so_far(at):
            for square, tag in self._touches(each).items():
                if tags.get(square) != WRITTEN:
                    tags[square] = tag
        return dict(list(tags.items())[-MOST_TAGS:])

    def _moves_tried(self, at: int, touched: dict[Square, Tag]) -> list[Arrow]:
        current = self.replay.steps[self.step_of(at)].square
        if not (current and self.replay.has_queue):
            return []
        enqueued = _squares_enqueued([self.trace[each] for each in self._step_so_far(at)])
        arrows = []
        for target in self.board.moves.targets(current):
            if target in enqueued:
                arrows.append(Arrow(current, target, ArrowKind.MOVE))
            elif target in touched:
                arrows.append(Arrow(current, target, ArrowKind.REFUSED))
        return arrows

    # The panel.

    def variables(self, indices: range) -> tuple[Variable, ...]:
        """Return the variables as these traced lines leave them. Its queues are shown elsewhere."""
        ran = [self.trace[at] for at in indices]
        changed = {name for traced in ran for name in traced.changed}
        source = self.replay.source.split("\n")
        code = " ".join(source[line - 1] for line in {traced.line for traced in ran})
        named = set(re.findall(r"(?:self\.)?\w+", code))
        left_out = {"_", *(queue.name for queue in self._queue_states(indices[-1]))}
        return tuple(
            Variable(name, value, name in changed, name in named)
            for name, value in ran[-1].variables.items()
            if name not in left_out
        )

    def printed(self, at: int) -> str | None:
        """Return the end of what it has printed so far, or None if it never prints."""
        if not self._prints:
            return None
        recent = self._prints[: bisect_right(self._prints, at)][-LAST_PRINTS:]
        return "".join(self.trace[each].printed for each in recent)

    def _queue_states(self, at: int) -> list[QueueState]:
        """Return the queues that get a lane. Any more are left among the variables."""
        if self.replay.order == "recursion":
            calls = tuple(self._calls(at))
            return [QueueState("calls", len(calls), calls[:MOST_CALLS])]
        queues = self.trace[at].queues
        if len(queues) > MOST_LANES:
            queues = tuple(each for each in queues if each.size) or queues
        return list(queues[:MOST_LANES])

    def queues(self, indices: range) -> list[Queue]:
        """Return its queues, stack or calls after these traced lines, with what came and went."""
        if not self.replay.order:
            return []
        before = {}
        if indices.start > 0:
            before = {each.name: each for each in self._queue_states(indices.start - 1)}
        after = self._queue_states(indices.stop - 1) or [QueueState("queue", 0, ())]
        ends = ENDS.get(self.replay.order, Ends.UNNAMED)
        if len(after) > 1 and ends is not Ends.QUEUE:
            ends = Ends.UNNAMED  # One of them may never have given up an entry, to show its order.
        ran = self.trace[indices.start : indices.stop]
        return [_lane(each, before.get(each.name), ends, ran) for each in after]

    def _calls(self, at: int) -> Iterator[QueueEntry]:
        """Yield the calls of its recursion that are under way, the innermost first."""
        depth = self.trace[at].depth
        for traced in self.trace[at::-1]:
            depth = min(depth, traced.depth)
            if traced.dequeued and traced.depth == depth:
                yield traced.dequeued
                depth -= 1


def pieces_on(board: Board) -> Legend:
    has_barriers = board.barriers.any()
    return tuple(each for each in PIECES if has_barriers or each[0] is not LegendItem.BARRIER)


def numbered(board: Board, texts: dict[Square, str], blank: str, meaning: str) -> Scene:
    """Write a value on each of these squares. `blank` is faint, and a non-number gets a tag."""
    values = np.full(board.shape, -1, np.int32)
    order = np.full(board.shape, -1, np.int32)  # A square's value shows where this is 0.
    tags: dict[Square, Tag] = {}
    for square, text in texts.items():
        number = whole_number(text)
        if text == blank:
            order[square] = 0
        elif number is not None and 0 <= number < 10**MOST_DIGITS:
            values[square] = number
            order[square] = 0
        elif len(tags) < MOST_TAGS:
            tags[square] = Tag(_label(text))
    legend = pieces_on(board)
    if (values >= 0).any():
        legend += ((LegendItem.VISITED, meaning),)
    numbers = Numbers(values, order, now=0, new=0, none=_label(blank))
    return Scene(board, numbers, tags=tags, legend=legend)


def _lane(now: QueueState, old: QueueState | None, ends: Ends, ran: Sequence[TracedLine]) -> Queue:
    """Return a queue's cards. Only those that the lines in `ran` dequeued or enqueued move."""
    waiting = _waiting_in(now)
    before = _waiting_in(old) if old else QueueCards()
    dequeued = {traced.dequeued.square for traced in ran if traced.dequeued}
    enqueued = _squares_enqueued(ran)
    gone = [card for card in before.cards if card not in waiting.cards]
    new = [card for card in waiting.cards if card not in before.cards]
    return Queue(
        cut_short(now.name, LONGEST_NAME),
        waiting,
        ends,
        before=before,
        left=tuple(card for card in gone if card.square in dequeued and not card.is_repeat),
        arrivals=tuple(Arrival(card) for card in new if card.square in enqueued),
    )


def _squares_enqueued(ran: Sequence[TracedLine]) -> set[Square | None]:
    return {entry.square for traced in ran for entry in traced.enqueued + traced.gathered}


def _waiting_in(state: QueueState) -> QueueCards:
    """Return a card for each entry, with its square above the entry as the code holds it."""
    cards = []
    times_seen = Counter[Square | None]()
    for text, square, _ in state.entries:
        name = cut_short(text, LONGEST_NAME)
        note = ""
        if square:
            name = name_of(square)
            if text.replace(" ", "") != name:
                note = shortened(text, LONGEST_ENTRY)
        is_repeat = square is not None and times_seen[square] > 0
        if is_repeat:
            note = REPEAT_NOTE
        cards.append(Card(name, note, square, number=times_seen[square], is_repeat=is_repeat))
        times_seen[square] += 1
    return QueueCards(tuple(cards), state.size, has_back=False)


def _label(text: str) -> str:
    if text == "inf":
        return "∞"
    if text.isdecimal() and len(text) > MOST_DIGITS:
        return "huge"
    return cut_short(text, LONGEST_TAG)
