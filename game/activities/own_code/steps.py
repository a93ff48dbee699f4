"""What a replay of Python shows after each line: its board, its variables and its queue."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

import numpy as np

from game.activities.own_code.blocks import Variable
from game.board import Board, Square
from game.judge import Entry, Replay
from game.judge.explaining.moments import whole
from game.runs.report import Queue, QueuePart, Tone, cut_short
from game.runs.scene import PIECES, Arrow, Ink, LegendItem, Mark, Numbers, Scene, Tag

NEVER = 2**31 - 1
MOST_TAGS, LONGEST_TAG = 40, 14
MOST_DIGITS = 6  # No more fit on a square.
LONGEST_ENTRY = 26  # This many characters of a queue's entry are shown.
LAST_PRINTS = 20
MOST_PLATES = 6  # A taller stack is drawn with a count of the rest.
CAPTIONS = {
    "queue": "Its queue, front first",
    "heap": "Its heap, smallest first",
    "stack": "Its stack",
    "recursion": "Its calls",
}


class Steps:
    """A moment is the index of one line that ran. A step is all the moments spent on a square."""

    def __init__(self, replay: Replay, board: Board) -> None:
        self.replay, self.board, self.moments = replay, board, replay.moments
        self.starts = [*(step.start for step in replay.steps), len(self.moments)]
        self.is_stack = replay.order in ("stack", "recursion")
        self._fullest = max(max([e.depth, *(q.size for q in e.queues)]) for e in self.moments)
        self._prints = [at for at, moment in enumerate(self.moments) if moment.printed]
        self._touched_at = np.full(board.shape, NEVER, np.int32)
        # Each of these is a moment, a square, and the number that the code then gave it.
        self._numbers: list[tuple[int, Square, str]] = []
        self._born: dict[str, int] = {}
        initial, least = Counter[str](), dict[Square, int]()
        for at, moment in enumerate(self.moments):
            self._born |= dict.fromkeys(moment.variables.keys() - self._born.keys(), at)
            for square in filter(board.contains, self._touches(at)):
                self._touched_at[square] = min(self._touched_at[square], at)
            for table, square, text, is_initial in moment.writes:
                if table == replay.table and board.is_open(square):
                    self._numbers.append((at, square, text))
                    initial[text] += is_initial
            # With no table, a distance travels in the entry. A square shows the least so far.
            for entry in () if replay.table else (*moment.queued, moment.taken):
                match entry:
                    case Entry(_, (row, col), [far]) if far < least.get((row, col), NEVER):
                        least[row, col] = far
                        self._numbers.append((at, (row, col), str(far)))
        # A table starts out full of one value, which means that a square is not reached yet.
        self._blank = next((text for text, count in initial.most_common(1) if count > 2), "-1")

    def step_of(self, moment: int) -> int:
        return bisect_right(self.starts, moment) - 1

    def square_at(self, at: int) -> Square | None:
        """Return the square that it is working on. A recursion goes back to earlier ones."""
        if self.replay.order != "recursion":
            return self.replay.steps[self.step_of(at)].taken
        square = next((call.square for call in self._calls(at)), None)
        return square if square and self.board.contains(square) else None

    def _touches(self, at: int) -> dict[Square, Tag]:
        moment = self.moments[at]
        written = (write.square for write in moment.writes if not write.is_initial)
        return dict.fromkeys(moment.reads, Tag("read")) | dict.fromkeys(
            written, Tag("written", Tone.GOOD)
        )

    def marked_board(self, at: int) -> Scene:
        """Return the board with the code's own numbers or, if it has none, what it has touched."""
        if not self._numbers:
            legend = *PIECES, (LegendItem.TINTED, "Read or written")
            return Scene(self.board, tinted=self._touched_at <= at, legend=legend)
        given = takewhile(lambda each: each[0] <= at, self._numbers)
        texts = {square: text for _, square, text in given if self.board.is_open(square)}
        name = f"Value in {cut_short(table, 16)}" if (table := self.replay.table) else "Its count"
        return numbered(self.board, texts, self._blank, name)

    def _work_in_hand(self, at: int) -> tuple[dict[Square, Tag], list[Arrow]]:
        """Return the squares that this step has touched so far, and the moves that it has tried."""
        step = self.replay.steps[self.step_of(at)]
        tags, inks = dict[Square, Tag](), dict[Square, Ink]()
        for each in range(step.start, at + 1):
            for square, tag in self._touches(each).items():
                tags[square] = tag if tag.tone is Tone.GOOD else tags.get(square, tag)
            inks |= {entry.square: Ink.MOVE for entry in self.moments[each].queued if entry.square}
        tags = dict(list(tags.items())[-MOST_TAGS:])
        if not (step.taken and self.replay.has_queue):
            return tags, []
        targets = self.board.moves.targets(step.taken)
        inks = {square: Ink.REFUSED for square in targets if square in tags} | inks
        return tags, [Arrow(step.taken, end, ink) for end, ink in inks.items() if end in targets]

    def scene(self, moments: range) -> Scene:
        at = moments[-1]
        board, taken = self.marked_board(at), self.square_at(moments[0])
        tags, arrows = self._work_in_hand(at)
        squares = (entry.square for queue in self.moments[at].queues for entry in queue.entries)
        waiting = [square for square in squares if square and self.board.contains(square)]
        return replace(
            board,
            frontier=np.array(waiting, dtype=np.intp).reshape(-1, 2),
            marks={taken: Mark.CURRENT} if taken else {},
            tags=tags | dict(board.tags),
            arrows=lambda region: arrows,
            legend=board.legend + ((LegendItem.FRONTIER, "Queued"),) * self.replay.has_queue,
        )

    def variables(self, moments: range) -> tuple[Variable, ...]:
        """Return the variables as these moments leave them. Its queues are shown elsewhere."""
        ran, source = [self.moments[at] for at in moments], self.replay.source.split("\n")
        changed = {name for moment in ran for name in moment.changed}
        code = " ".join(source[line - 1] for line in {moment.line for moment in ran})
        named = set(re.findall(r"(?:self\.)?\w+", code))
        queues = {queue.name for queue in ran[-1].queues}
        return tuple(
            Variable(name, value, self._born[name], name in changed, name in named)
            for name, value in ran[-1].variables.items()
            if name not in queues and name != "_"
        )

    def printed(self, at: int) -> str | None:
        """Return the end of what it has printed so far, or None if it never prints."""
        recent = self._prints[: bisect_right(self._prints, at)][-LAST_PRINTS:]
        return "".join(self.moments[each].printed for each in recent) if self._prints else None

    def queue(self, at: int) -> Queue | None:
        """Return its queue, stack or calls, with the next to leave first."""
        order = self.replay.order
        parts = [_part(*queue) for queue in self.moments[at].queues if queue.size]
        if order == "recursion" and (calls := list(self._calls(at))):
            parts = [_part("", len(calls), calls[:MOST_TAGS])]
        rows = min(self._fullest + 1, MOST_PLATES) if self.is_stack else 1
        return Queue(CAPTIONS.get(order, "Its list"), parts, rows=rows) if order else None

    def _calls(self, at: int) -> Iterator[Entry]:
        depth = self.moments[at].depth
        for moment in self.moments[at::-1]:
            depth = min(depth, moment.depth)
            if moment.taken and moment.depth == depth:
                yield moment.taken
                depth -= 1


def numbered(board: Board, texts: dict[Square, str], blank: str, name: str) -> Scene:
    """Write a value on each of these squares. `blank` is faint, and a non-number gets a tag."""
    values, order = np.full((2, *board.shape), -1, np.int32)
    tags: dict[Square, Tag] = {}
    for square, text in texts.items():
        if text == blank:
            order[square] = 0
        elif (number := whole(text)) is not None and 0 <= number < 10**MOST_DIGITS:
            values[square], order[square] = number, 0
        elif len(tags) < MOST_TAGS:
            tags[square] = Tag(_label(text))
    numbers = Numbers(values, order, now=0, new=0, none=_label(blank))
    return Scene(board, numbers, tags=tags, legend=(*PIECES, (LegendItem.VISITED, name)))


def _part(name: str, size: int, entries: Sequence[Entry]) -> QueuePart:
    squares = [entry.square for entry in entries]
    chips = [
        (cut_short(text, LONGEST_ENTRY), square is not None and square in squares[:place])
        for place, (text, square, _) in enumerate(entries)
    ]
    return QueuePart(cut_short(name, LONGEST_ENTRY), chips, size)


def _label(text: str) -> str:
    is_huge = text.isdecimal() and len(text) > MOST_DIGITS
    return "∞" if text == "inf" else "huge" if is_huge else cut_short(text, LONGEST_TAG)
