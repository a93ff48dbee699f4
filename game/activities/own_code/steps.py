"""What a replay of Python shows after each line: its board, its variables and its queue."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.activities.own_code.blocks import Variable
from game.board import Board, IntArray, Square
from game.judge import Entry, Replay
from game.judge.explaining.moments import whole
from game.runs.queues import Card, Ends, Queue, Waiting
from game.runs.report import Tone, cut_short
from game.runs.scene import PIECES, Arrow, Ink, Legend, LegendItem, Mark, Numbers, Scene, Tag

NEVER = 2**31 - 1
MOST_TAGS = 40
LONGEST_TAG = 14
MOST_DIGITS = 6  # No more fit on a square.
LONGEST_ENTRY = 26
LAST_PRINTS = 20
READ = Tag("read")
WRITTEN = Tag("written", Tone.GOOD)
CAPTIONS = {
    "queue": "Its queue, front first",
    "heap": "Its heap, smallest first",
    "stack": "Its stack",
    "recursion": "Its calls",
}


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
        queued = set()
        for each in self._step_so_far(at):
            moment = self.moments[each]
            queued |= {entry.square for entry in moment.queued + moment.gathered}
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
        left_out = {"_", *(queue.name for queue in ran[-1].queues)}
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

    def queues(self, moments: range) -> list[Queue]:
        """Return its queue, stack or calls, with the next to leave first."""
        at = moments[-1]
        order = self.replay.order
        parts = [_part(*queue) for queue in self.moments[at].queues if queue.size]
        if order == "recursion" and (calls := list(self._calls(at))):
            parts = [_part("", len(calls), calls[:MOST_TAGS])]
        cards = [card for part in parts for card in part.cards]
        numbered = tuple(card._replace(number=number) for number, card in enumerate(cards))
        waiting = Waiting(numbered, sum(part.size for part in parts), has_back=False)
        return [Queue(CAPTIONS.get(order, "Its list"), waiting, Ends.UNNAMED)] if order else []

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


def _part(name: str, size: int, entries: Sequence[Entry]) -> Waiting:
    squares = [entry.square for entry in entries]
    note = cut_short(name, LONGEST_ENTRY)
    cards = [
        Card(
            cut_short(text, LONGEST_ENTRY),
            note,
            is_repeat=square is not None and square in squares[:place],
        )
        for place, (text, square, _) in enumerate(entries)
    ]
    return Waiting(tuple(cards), size)


def _label(text: str) -> str:
    if text == "inf":
        return "∞"
    if text.isdecimal() and len(text) > MOST_DIGITS:
        return "huge"
    return cut_short(text, LONGEST_TAG)
