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
from game.judge import Entry, Replay
from game.judge.explaining.moments import Held, Moment, whole
from game.runs.queues import REPEAT_NOTE, Arrival, Card, Ends, Queue, Waiting
from game.runs.report import Tone, cut_short
from game.runs.scene import PIECES, Arrow, Ink, Legend, LegendItem, Mark, Numbers, Scene, Tag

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
    """A moment, or `at`, is the index of one line that ran. A step is those spent on one square."""

    def __init__(self, replay: Replay, board: Board) -> None:
        self.replay = replay
        self.board = board
        self.moments = replay.moments
        self.starts = [*(step.start for step in replay.steps), len(self.moments)]
        self._prints = [at for at, moment in enumerate(self.moments) if moment.printed]
        self._first_touched_at = self._first_touches()
        self._numberings = self._table_numbers() if replay.table else self._entry_numbers()
        self._blank = self._value_for_unreached()
        self.lanes = 0
        if replay.order:
            most_queues = max(len(moment.queues) for moment in self.moments)
            self.lanes = min(max(most_queues, 1), MOST_LANES)

    def _first_touches(self) -> IntArray:
        first_at = np.full(self.board.shape, NEVER, np.int32)
        for at in reversed(range(len(self.moments))):
            for square in filter(self.board.contains, self._touches(at)):
                first_at[square] = at
        return first_at

    def _touches(self, at: int) -> dict[Square, Tag]:
        moment = self.moments[at]
        written = [write.square for write in moment.writes if not write.is_initial]
        return dict.fromkeys(moment.reads, READ) | dict.fromkeys(written, WRITTEN)

    def _table_numbers(self) -> list[Numbering]:
        numberings = []
        for at, moment in enumerate(self.moments):
            for write in moment.writes:
                if write.table == self.replay.table and self.board.is_open(write.square):
                    numberings.append(Numbering(at, write.square, write.text))
        return numberings

    def _entry_numbers(self) -> list[Numbering]:
        """With no table, a distance travels in the entry. A square shows the least so far."""
        numberings = []
        least: dict[Square, int] = {}
        for at, moment in enumerate(self.moments):
            for entry in filter(None, [*moment.queued, *moment.gathered, moment.taken]):
                if not entry.square or len(entry.others) != 1:
                    continue
                (distance,) = entry.others
                if distance < least.get(entry.square, NEVER):
                    least[entry.square] = distance
                    numberings.append(Numbering(at, entry.square, str(distance)))
        return numberings

    def _value_for_unreached(self) -> str:
        """A table starts out full of one value, which means that a square is not reached yet."""
        initial = Counter[str]()
        for moment in self.moments:
            for write in moment.writes:
                is_on_show = write.table == self.replay.table and self.board.is_open(write.square)
                if write.is_initial and is_on_show:
                    initial[write.text] += 1
        for text, count in initial.most_common(1):
            if count > 2:
                return text
        return "-1"

    def step_of(self, at: int) -> int:
        return bisect_right(self.starts, at) - 1

    def square_at(self, at: int) -> Square | None:
        """Return the square that it is working on. A recursion goes back to earlier ones."""
        if self.replay.order != "recursion":
            return self.replay.steps[self.step_of(at)].taken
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
        meaning = "Its count"
        if self.replay.table:
            meaning = f"Value in {cut_short(self.replay.table, 16)}"
        elif self.replay.order == "heap":
            meaning = "Its priority"
        return numbered(self.board, texts, self._blank, meaning)

    def scene(self, moments: range) -> Scene:
        at = moments[-1]
        scene = self.marked_board(at)
        legend = scene.legend
        waiting = self._waiting(at)
        if waiting:
            legend += ((LegendItem.FRONTIER, "Queued"),)
        marks = {}
        if in_hand := self.square_at(moments[0]):
            marks[in_hand] = Mark.CURRENT
            legend += ((Mark.CURRENT, "In hand"),)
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

    def _waiting(self, at: int) -> list[Square]:
        squares = (entry.square for queue in self.moments[at].queues for entry in queue.entries)
        return [square for square in squares if square and self.board.contains(square)]

    def _step_so_far(self, at: int) -> range:
        """Where the code can't be followed there are no steps, so each line stands alone."""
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
        taken = self.replay.steps[self.step_of(at)].taken
        if not (taken and self.replay.has_queue):
            return []
        queued = _squares_queued([self.moments[each] for each in self._step_so_far(at)])
        arrows = []
        for target in self.board.moves.targets(taken):
            if target in queued:
                arrows.append(Arrow(taken, target, Ink.MOVE))
            elif target in touched:
                arrows.append(Arrow(taken, target, Ink.REFUSED))
        return arrows

    # The panel.

    def variables(self, moments: range) -> tuple[Variable, ...]:
        """Return the variables as these moments leave them. Its queues are shown elsewhere."""
        ran = [self.moments[at] for at in moments]
        changed = {name for moment in ran for name in moment.changed}
        source = self.replay.source.split("\n")
        code = " ".join(source[line - 1] for line in {moment.line for moment in ran})
        named = set(re.findall(r"(?:self\.)?\w+", code))
        left_out = {"_", *(queue.name for queue in self._held(moments[-1]))}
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
        return "".join(self.moments[each].printed for each in recent)

    def _held(self, at: int) -> list[Held]:
        """Return the queues that get a lane. Any more are left among the variables."""
        if self.replay.order == "recursion":
            calls = tuple(self._calls(at))
            return [Held("calls", len(calls), calls[:MOST_CALLS])]
        held = self.moments[at].queues
        if len(held) > MOST_LANES:
            held = tuple(each for each in held if each.size) or held
        return list(held[:MOST_LANES])

    def queues(self, moments: range) -> list[Queue]:
        """Return its queues, stack or calls after these moments, with what came and went."""
        if not self.replay.order:
            return []
        before = {}
        if moments.start > 0:
            before = {each.name: each for each in self._held(moments.start - 1)}
        held = self._held(moments.stop - 1) or [Held("queue", 0, ())]
        ends = ENDS.get(self.replay.order, Ends.UNNAMED)
        if len(held) > 1 and ends is not Ends.QUEUE:
            ends = Ends.UNNAMED  # One of them may never have given up an entry, to show its order.
        ran = self.moments[moments.start : moments.stop]
        return [_lane(each, before.get(each.name), ends, ran) for each in held]

    def _calls(self, at: int) -> Iterator[Entry]:
        """Yield the calls of its recursion that are under way, the innermost first."""
        depth = self.moments[at].depth
        for moment in self.moments[at::-1]:
            depth = min(depth, moment.depth)
            if moment.taken and moment.depth == depth:
                yield moment.taken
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
        number = whole(text)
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


def _lane(held: Held, held_before: Held | None, ends: Ends, ran: Sequence[Moment]) -> Queue:
    """Only a card that was really taken or queued flies. Others may just have come into view."""
    waiting = _waiting_in(held)
    before = _waiting_in(held_before) if held_before else Waiting()
    taken = {moment.taken.square for moment in ran if moment.taken}
    joined = _squares_queued(ran)
    gone = [card for card in before.cards if card not in waiting.cards]
    new = [card for card in waiting.cards if card not in before.cards]
    return Queue(
        cut_short(held.name, LONGEST_NAME),
        waiting,
        ends,
        before=before,
        left=tuple(card for card in gone if card.square in taken and not card.is_repeat),
        arrivals=tuple(Arrival(card) for card in new if card.square in joined),
    )


def _squares_queued(ran: Sequence[Moment]) -> set[Square | None]:
    return {entry.square for moment in ran for entry in moment.queued + moment.gathered}


def _waiting_in(held: Held) -> Waiting:
    """A card has the square as the board names it, above the entry as the code holds it."""
    cards = []
    times_seen = Counter[Square | None]()
    for text, square, _ in held.entries:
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
    return Waiting(tuple(cards), held.size, has_back=False)


def _label(text: str) -> str:
    if text == "inf":
        return "∞"
    if text.isdecimal() and len(text) > MOST_DIGITS:
        return "huge"
    return cut_short(text, LONGEST_TAG)
