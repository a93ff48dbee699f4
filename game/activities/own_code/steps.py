"""Turns the trace of a Python solution into what is shown: its board, variables and queues.

The trace lists every line that ran, with the code's state after that line. The code's table is the
variable in which it keeps a number for each square, if it has one. The code accesses a square when
it reads or writes that square's entry in any variable. Each of its queues or stacks is shown as a
lane, which is a row of cards with one card for each entry.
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
QUEUE_KINDS = {
    "queue": QueueKind.QUEUE,
    "heap": QueueKind.SORTED,
    "stack": QueueKind.STACK,
    "recursion": QueueKind.STACK,
}


class Numbering(NamedTuple):
    """The code gave a square this number, or other value."""

    trace_index: int
    square: Square
    text: str


class Steps:
    """The trace, divided into steps. A step is the lines that were spent on one square.

    `index` is always an index into the trace, and `indices` is a range of them.
    """

    def __init__(self, replay: Replay, board: Board) -> None:
        self.replay = replay
        self.board = board
        self.trace = replay.trace
        # Step n is trace[starts[n] : starts[n + 1]].
        self.starts = [*(step.start for step in replay.steps), len(self.trace)]
        self._printing_indices = [
            index for index, traced in enumerate(self.trace) if traced.printed
        ]
        # For each square, the index of the first line that accesses it.
        self._first_access_index = self._find_first_accesses()
        # A `Numbering` records that a line gave a square a number, usually its distance.
        if replay.table_name:
            self._numberings = [
                Numbering(index, write.square, write.text) for index, write in self._table_writes()
            ]
        else:
            self._numberings = self._numberings_from_queue()
        self._unreached_text = self._find_unreached_text()  # Such as "-1" or "inf".
        self.lane_count = self._count_lanes()

    def _count_lanes(self) -> int:
        if not self.replay.container_kind:  # The code has no queue, stack or recursion.
            return 0
        max_queues = max(len(traced.queues) for traced in self.trace)
        return min(max(max_queues, 1), MAX_LANES)  # A recursion has no queue, but has a lane.

    def _find_first_accesses(self) -> IntArray:
        first_at = np.full(self.board.shape, NEVER, np.int32)
        for index in reversed(range(len(self.trace))):
            for square in filter(self.board.contains, self._access_tags(index)):
                first_at[square] = index
        return first_at

    def _access_tags(self, index: int) -> dict[Square, Tag]:
        traced = self.trace[index]
        written = [write.square for write in traced.writes if not write.is_initial]
        return dict.fromkeys(traced.reads, READ) | dict.fromkeys(written, WRITTEN)

    def _table_writes(self) -> Iterator[tuple[int, Write]]:
        for index, traced in enumerate(self.trace):
            for write in traced.writes:
                if write.table == self.replay.table_name and self.board.is_open(write.square):
                    yield index, write

    def _numberings_from_queue(self) -> list[Numbering]:
        """Find the squares' distances in queue entries such as (row, col, distance).

        This is for code that has no table. A square is renumbered only if its distance goes down.
        """
        numberings = []
        min_distance: dict[Square, int] = {}
        for index, traced in enumerate(self.trace):
            # `gathered` entries were put in a list that is later copied to the queue.
            for entry in [*traced.enqueued, *traced.gathered, traced.dequeued]:
                if entry is None or entry.square is None:
                    continue
                if len(entry.other_numbers) != 1:  # We need just one number besides row and col.
                    continue
                distance = entry.other_numbers[0]
                if distance < min_distance.get(entry.square, NEVER):
                    min_distance[entry.square] = distance
                    numberings.append(Numbering(index, entry.square, str(distance)))
        return numberings

    def _find_unreached_text(self) -> str:
        """Return the value that the table is filled with at first, which means "not visited"."""
        initial = Counter(write.text for _, write in self._table_writes() if write.is_initial)
        for text, count in initial.most_common(1):
            if count > 2:
                return text
        return "-1"

    def step_of(self, index: int) -> int:
        return bisect_right(self.starts, index) - 1

    def square_at(self, index: int) -> Square | None:
        """Return the square that it is working on. A recursion goes back to earlier ones."""
        if self.replay.container_kind != "recursion":
            return self.replay.steps[self.step_of(index)].square
        square = next((call.square for call in self._calls(index)), None)
        return square if square and self.board.contains(square) else None

    # The board.

    def numbered_board(self, index: int) -> Scene:
        """Return the board with the numbers that the code has given its squares, up to `index`.

        If the code never numbers a square, tint the squares that it has read or written instead.
        """
        if not self._numberings:
            accessed = self._first_access_index <= index
            legend = legend_of_pieces(self.board)
            if accessed.any():
                legend += ((LegendItem.TINTED, "Read or written"),)
            return Scene(self.board, tinted=accessed, legend=legend)
        count_so_far = bisect_right(self._numberings, index, key=lambda each: each.trace_index)
        texts = {}
        for _, square, text in self._numberings[:count_so_far]:
            if self.board.is_open(square):
                texts[square] = text  # A later number replaces an earlier one.
        legend_label = self._meaning_of_numbers()
        return scene_with_numbers(self.board, texts, self._unreached_text, legend_label)

    def _meaning_of_numbers(self) -> str:
        if self.replay.table_name:
            return f"Value in {cut_short(self.replay.table_name, 16)}"
        return "Your priority" if self.replay.container_kind == "heap" else "Your count"

    def scene(self, indices: range) -> Scene:
        """Return the board after these lines, with its queue, current square and tried moves."""
        index = indices[-1]
        scene = self.numbered_board(index)
        legend = scene.legend
        squares = [entry.square for queue in self.trace[index].queues for entry in queue.entries]
        in_queue = [square for square in squares if square and self.board.contains(square)]
        if in_queue:
            legend += ((LegendItem.FRONTIER, "In the queue"),)
        marks = {}
        if current := self.square_at(indices[0]):
            marks[current] = Mark.CURRENT
            legend += ((Mark.CURRENT, "Current square"),)
        tags = self._access_tags_in_step(index)  # "read" or "written", on each accessed square.
        arrows = self._moves_tried(index, accessed=tags)  # To try a move is to access its square.
        return replace(
            scene,
            frontier=np.array(in_queue, dtype=np.intp).reshape(-1, 2),
            marks=marks,
            tags=tags | dict(scene.tags),
            arrows_in=lambda region: arrows,  # They are few, so give them all for any region.
            legend=legend,
        )

    def _step_so_far(self, index: int) -> range:
        """Return the indices of the step up to `index`, or only `index` if there are no steps."""
        start = self.starts[self.step_of(index)] if self.replay.knows_current_square else index
        return range(start, index + 1)

    def _access_tags_in_step(self, index: int) -> dict[Square, Tag]:
        tags: dict[Square, Tag] = {}
        for each in self._step_so_far(index):
            for square, tag in self._access_tags(each).items():
                if tags.get(square) != WRITTEN:
                    tags[square] = tag
        return dict(list(tags.items())[-MAX_TAGS:])

    def _moves_tried(self, index: int, accessed: dict[Square, Tag]) -> list[Arrow]:
        current = self.replay.steps[self.step_of(index)].square
        if not (current and self.replay.has_queue):
            return []
        enqueued = _squares_enqueued([self.trace[each] for each in self._step_so_far(index)])
        arrows = []
        for target in self.board.moves.targets(current):
            if target in enqueued:
                arrows.append(Arrow(current, target, ArrowKind.MOVE))
            elif target in accessed:
                arrows.append(Arrow(current, target, ArrowKind.REFUSED))
        return arrows

    # The panel.

    def variables(self, indices: range) -> tuple[Variable, ...]:
        """Return the variables after these lines, and whether the lines change or mention each."""
        lines_run = [self.trace[index] for index in indices]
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

    def printed(self, index: int) -> str | None:
        """Return the end of what it has printed so far, or None if it never prints."""
        if not self._printing_indices:
            return None
        count_so_far = bisect_right(self._printing_indices, index)
        recent = self._printing_indices[:count_so_far][-LAST_PRINTS:]
        return "".join(self.trace[each].printed for each in recent)

    def _queue_states(self, index: int) -> list[QueueState]:
        """Return the queues that get a lane. Any more are left among the variables."""
        if self.replay.container_kind == "recursion":
            calls = tuple(self._calls(index))
            return [QueueState("calls", len(calls), calls[:MAX_CALLS])]
        queues = self.trace[index].queues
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
        # Only the main container's kind is known, and it decides how all the lanes are labelled.
        # Two queues are common, but a container beside a stack or a heap could be anything.
        kind = QUEUE_KINDS.get(self.replay.container_kind, QueueKind.UNLABELLED)
        if len(after) > 1 and kind is not QueueKind.QUEUE:
            kind = QueueKind.UNLABELLED
        lines_run = self.trace[indices.start : indices.stop]
        return [_lane(state, before.get(state.name), kind, lines_run) for state in after]

    def _calls(self, index: int) -> Iterator[QueueEntry]:
        """Yield the calls of its recursion that are under way, the innermost first."""
        depth = self.trace[index].depth
        for traced in self.trace[index::-1]:
            depth = min(depth, traced.depth)
            if traced.dequeued and traced.depth == depth:
                yield traced.dequeued
                depth -= 1


def legend_of_pieces(board: Board) -> Legend:
    has_barriers = board.barriers.any()
    return tuple(each for each in PIECES if has_barriers or each[0] is not LegendItem.BARRIER)


def scene_with_numbers(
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
            tags[square] = Tag(_short_label(text))
    legend = legend_of_pieces(board)
    if (values >= 0).any():
        legend += ((LegendItem.VISITED, legend_label),)
    # `Numbers` is made for animation: a square shows its value once `now` reaches the square's time
    # in `numbered_at`. This picture is still, so every written square gets time 0.
    numbered_at = np.where(is_written, 0, -1).astype(np.int32)  # A time of -1 means never.
    numbers = Numbers(
        values, numbered_at, now=0, step_duration=0, unreached_text=_short_label(unreached_text)
    )
    return Scene(board, numbers, tags=tags, legend=legend)


def _lane(
    state: QueueState, old_state: QueueState | None, kind: QueueKind, lines: Sequence[TracedLine]
) -> Queue:
    """Return a queue's lane. It has the cards that `lines` removed and added, to animate them."""
    after = _cards_of(state)
    before = _cards_of(old_state) if old_state else QueueCards()
    dequeued = {traced.dequeued.square for traced in lines if traced.dequeued}
    enqueued = _squares_enqueued(lines)
    # A square that is in the queue twice has two different cards. A dequeue removes only the first.
    first_cards = [card for card in before.cards if not card.is_repeat]
    removed = [card for card in first_cards if card.square in dequeued and card not in after.cards]
    added = [card for card in after.cards if card.square in enqueued and card not in before.cards]
    queue = Queue(cut_short(state.name, LONGEST_NAME), after, kind, contents_before=before)
    return replace(queue, removed=tuple(removed), arrivals=tuple(map(Arrival, added)))


def _squares_enqueued(lines: Sequence[TracedLine]) -> set[Square | None]:
    return {entry.square for traced in lines for entry in traced.enqueued + traced.gathered}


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
        # `number` makes two cards of the same square unequal.
        cards.append(Card(name, note, square, number=times_seen[square], is_repeat=is_repeat))
        times_seen[square] += 1
    # The trace keeps only the first entries of a long queue.
    return QueueCards(tuple(cards), state.size, is_back_known=False)


def _short_label(text: str) -> str:
    if text == "inf":
        return "∞"
    if text.isdecimal() and len(text) > MAX_DIGITS:
        return "huge"
    return cut_short(text, LONGEST_TAG)
