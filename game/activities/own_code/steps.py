"""Turns the trace of a Python solution into what is shown: its board, variables and queues.

The trace lists every line that ran, with the code's state after that line. `replay.table_name`
names the variable in which the code keeps a number for each square, or is None.
`replay.container_kind` is the kind of container that drives its search, such as "queue", "stack" or
"recursion", or is None. Each container is shown as a lane, which is a row of cards with one card
for each entry.
"""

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
from game.runs.queues import REPEAT_NOTE, Arrival, Card, Queue, QueueCards, QueueKind
from game.runs.report import Tone, cut_short
from game.runs.scene import PIECES, Arrow, ArrowKind, Legend, LegendItem, Mark, Numbers, Scene, Tag

NEVER = 2**31 - 1
MAX_TAGS = 40
LONGEST_TAG = 14
MAX_DIGITS = 6  # No more fit on a square.
LONGEST_ENTRY = 14
LONGEST_NAME = 20
MAX_LANES = 2
MAX_CALLS = 30
LAST_PRINTS = 20
READ = Tag("read")
WRITTEN = Tag("written", Tone.GOOD)
ENDS = {
    "queue": QueueKind.QUEUE,
    "heap": QueueKind.SORTED,
    "stack": QueueKind.STACK,
    "recursion": QueueKind.STACK,
}


class Numbering(NamedTuple):
    """The code gave a square this number, or other value."""

    at: int
    square: Square
    text: str


class Steps:
    """The trace, divided into steps. A step is the lines that were spent on one square.

    `at` is always an index into the trace, and `indices` is a range of them. A `Numbering` records
    that the code gave a square a number at some index.
    """

    def __init__(self, replay: Replay, board: Board) -> None:
        self.replay = replay
        self.board = board
        self.trace = replay.trace
        # Step n is trace[starts[n] : starts[n + 1]].
        self.starts = [*(step.start for step in replay.steps), len(self.trace)]
        self._prints = [at for at, traced in enumerate(self.trace) if traced.printed]
        self._first_touched_at = self._first_touches()  # When each square was read or written.
        if replay.table_name:
            writes = self._table_writes()
            self._numberings = [Numbering(at, write.square, write.text) for at, write in writes]
        else:
            self._numberings = self._numberings_from_queue()
        self._unreached_text = self._value_for_unreached()
        self.lane_count = self._count_lanes() if replay.container_kind else 0

    def _count_lanes(self) -> int:
        max_queues = max(len(traced.queues) for traced in self.trace)
        return min(max(max_queues, 1), MAX_LANES)  # A recursion has no queue, but has a lane.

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
                if write.table == self.replay.table_name and self.board.is_open(write.square):
                    yield at, write

    def _numberings_from_queue(self) -> list[Numbering]:
        """Find the squares' distances in queue entries such as (row, col, distance).

        This is for code that has no table. A square is renumbered only if its distance goes down.
        """
        numberings = []
        min_distance: dict[Square, int] = {}
        for at, traced in enumerate(self.trace):
            # `gathered` entries were put in a list that is later copied to the queue.
            for entry in [*traced.enqueued, *traced.gathered, traced.dequeued]:
                if entry is None or entry.square is None:
                    continue
                other_numbers = entry.other_numbers  # Besides its row and col.
                if len(other_numbers) != 1:  # Then we can't tell which is the distance.
                    continue
                distance = other_numbers[0]
                if distance < min_distance.get(entry.square, NEVER):
                    min_distance[entry.square] = distance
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
        if self.replay.container_kind != "recursion":
            return self.replay.steps[self.step_of(at)].square
        square = next((call.square for call in self._calls(at)), None)
        return square if square and self.board.contains(square) else None

    # The board.

    def marked_board(self, at: int) -> Scene:
        """Return the board with the numbers that the code has given its squares, up to `at`.

        If the code never numbers a square, tint the squares that it has read or written instead.
        """
        if not self._numberings:
            touched = self._first_touched_at <= at
            legend = pieces_on(self.board)
            if touched.any():
                legend += ((LegendItem.TINTED, "Read or written"),)
            return Scene(self.board, tinted=touched, legend=legend)
        count_so_far = bisect_right(self._numberings, at, key=lambda numbering: numbering.at)
        texts = {}
        for _, square, text in self._numberings[:count_so_far]:
            if self.board.is_open(square):
                texts[square] = text  # A later number replaces an earlier one.
        return numbered(self.board, texts, self._unreached_text, self._meaning_of_numbers())

    def _meaning_of_numbers(self) -> str:
        if self.replay.table_name:
            return f"Value in {cut_short(self.replay.table_name, 16)}"
        return "Your priority" if self.replay.container_kind == "heap" else "Your count"

    def scene(self, indices: range) -> Scene:
        """Return the board after these lines, with its queue, current square and tried moves."""
        at = indices[-1]
        scene = self.marked_board(at)
        legend = scene.legend
        squares = [entry.square for queue in self.trace[at].queues for entry in queue.entries]
        in_queue = [square for square in squares if square and self.board.contains(square)]
        if in_queue:
            legend += ((LegendItem.FRONTIER, "In the queue"),)
        marks = {}
        if current := self.square_at(indices[0]):
            marks[current] = Mark.CURRENT
            legend += ((Mark.CURRENT, "Current square"),)
        tags = self._touched_in_step(at)  # Each says "read" or "written".
        arrows = self._moves_tried(at, tags)
        return replace(
            scene,
            frontier=np.array(in_queue, dtype=np.intp).reshape(-1, 2),
            marks=marks,
            tags=tags | dict(scene.tags),
            arrows_in=lambda region: arrows,
            legend=legend,
        )

    def _step_so_far(self, at: int) -> range:
        """Return the indices of the step up to `at`, or only `at` if there are no steps."""
        start = self.starts[self.step_of(at)] if self.replay.knows_current_square else at
        return range(start, at + 1)

    def _touched_in_step(self, at: int) -> dict[Square, Tag]:
        tags: dict[Square, Tag] = {}
        for each in self._step_so_far(at):
            for square, tag in self._touches(each).items():
                if tags.get(square) != WRITTEN:
                    tags[square] = tag
        return dict(list(tags.items())[-MAX_TAGS:])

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
        """Return the variables after these lines, and whether the lines change or mention each."""
        lines_run = [self.trace[at] for at in indices]
        changed = {name for traced in lines_run for name in traced.changed_variables}
        source_lines = self.replay.code.split("\n")
        line_numbers = {traced.line for traced in lines_run}
        code = " ".join(source_lines[number - 1] for number in line_numbers)
        mentioned = set(re.findall(r"(?:self\.)?\w+", code))  # Names such as `row` or `self.grid`.
        # "_" is a throwaway name, and the queues are shown as lanes instead.
        left_out = {"_", *(queue.name for queue in self._queue_states(indices[-1]))}
        return tuple(
            Variable(name, value, is_changed=name in changed, is_used=name in mentioned)
            for name, value in lines_run[-1].variables.items()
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
        if self.replay.container_kind == "recursion":
            calls = tuple(self._calls(at))
            return [QueueState("calls", len(calls), calls[:MAX_CALLS])]
        queues = self.trace[at].queues
        if len(queues) > MAX_LANES:
            queues = tuple(each for each in queues if each.size) or queues
        return list(queues[:MAX_LANES])

    def queues(self, indices: range) -> list[Queue]:
        """Return a lane for each of the code's queues or stacks, as they are after these lines."""
        if not self.replay.container_kind:  # No queue, stack or the like drives the search.
            return []
        before = {}  # The same queues before these lines, by name, so that changes can be animated.
        if indices.start > 0:
            before = {state.name: state for state in self._queue_states(indices.start - 1)}
        not_yet_made = QueueState("queue", size=0, entries=())
        after = self._queue_states(indices.stop - 1) or [not_yet_made]
        end_labels = ENDS.get(
            self.replay.container_kind, QueueKind.UNNAMED
        )  # Such as "front" and "back".
        if len(after) > 1 and end_labels is not QueueKind.QUEUE:
            end_labels = QueueKind.UNNAMED  # They may not all be stacks, or all be priority queues.
        lines_run = self.trace[indices.start : indices.stop]
        return [_lane(state, before.get(state.name), end_labels, lines_run) for state in after]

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


def numbered(
    board: Board, texts: dict[Square, str], unreached_text: str, legend_label: str
) -> Scene:
    """Return a scene that shows each of the `texts` on its square.

    A number is written on the square, and `unreached_text` (such as "-1") is written faintly. Any
    other text goes in a tag, which is a small label. `legend_label` says what the numbers mean.
    """
    values = np.full(board.shape, -1, np.int32)  # -1 is drawn as `unreached_text`.
    is_written = np.zeros(board.shape, bool)
    tags: dict[Square, Tag] = {}
    for square, text in texts.items():
        number = whole_number(text)
        if text == unreached_text:
            is_written[square] = True
        elif number is not None and 0 <= number < 10**MAX_DIGITS:
            values[square] = number
            is_written[square] = True
        elif len(tags) < MAX_TAGS:
            tags[square] = Tag(_label(text))
    legend = pieces_on(board)
    if (values >= 0).any():
        legend += ((LegendItem.VISITED, legend_label),)
    order = np.where(is_written, 0, -1).astype(np.int32)  # When each shows: now (0) or never (-1).
    # `new=0` means that no number is highlighted as new. `none` is the text for a value of -1.
    numbers = Numbers(values, order, now=0, step_duration=0, unreached_text=_label(unreached_text))
    return Scene(board, numbers, tags=tags, legend=legend)


def _lane(
    state: QueueState,
    old_state: QueueState | None,
    ends: QueueKind,
    lines_run: Sequence[TracedLine],
) -> Queue:
    """Return the lane for a queue that `lines_run` changed from `old_state` to `state`.

    A card is animated as it leaves or arrives only if those lines dequeued or enqueued its square.
    `old_state` is None if the queue is new. `ends` labels the lane's ends, such as front and back.
    """
    after = _cards_of(state)
    before = _cards_of(old_state) if old_state else QueueCards()
    dequeued = {traced.dequeued.square for traced in lines_run if traced.dequeued}
    enqueued = _squares_enqueued(lines_run)
    gone = [card for card in before.cards if card not in after.cards]
    new = [card for card in after.cards if card not in before.cards]
    # If a square is in the queue twice, its second card is a repeat. When the first is dequeued,
    # the repeat turns into an ordinary card. So it is among the `gone`, but it has not left.
    leaving = tuple(card for card in gone if card.square in dequeued and not card.is_repeat)
    arriving = tuple(Arrival(card) for card in new if card.square in enqueued)
    caption = cut_short(state.name, LONGEST_NAME)
    return Queue(caption, after, ends, contents_before=before, removed=leaving, arrivals=arriving)


def _squares_enqueued(ran: Sequence[TracedLine]) -> set[Square | None]:
    return {entry.square for traced in ran for entry in traced.enqueued + traced.gathered}


def _cards_of(state: QueueState) -> QueueCards:
    """Return a card for each entry of the queue. A card has a name, and may have a note under it.

    The name is the entry's square, if that is known. The note is the entry as the code holds it,
    or else a warning that the same square is already in the queue.
    """
    cards = []
    times_seen = Counter[Square | None]()
    for text, square, _ in state.entries:
        name = name_of(square) if square else cut_short(text, LONGEST_NAME)
        is_repeat = square is not None and times_seen[square] > 0
        if is_repeat:
            note = REPEAT_NOTE
        elif square and text.replace(" ", "") != name:  # The entry holds more than its square.
            note = shortened(text, LONGEST_ENTRY)
        else:
            note = ""
        # `number` tells apart the cards of one square.
        cards.append(Card(name, note, square, number=times_seen[square], is_repeat=is_repeat))
        times_seen[square] += 1
    return QueueCards(tuple(cards), state.size, is_back_known=False)  # Only the front was recorded.


def _label(text: str) -> str:
    if text == "inf":
        return "∞"
    if text.isdecimal() and len(text) > MAX_DIGITS:
        return "huge"
    return cut_short(text, LONGEST_TAG)
