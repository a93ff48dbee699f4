"""The DP table, filled a line or a cell at a time."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from game.board import IntArray, Square, name_of
from game.methods import ROWS, TableMethod
from game.runs.answer import Answer
from game.runs.report import Block, Code, Report, Row, Sentence, Tone
from game.runs.run import LUCKY, MethodRun
from game.runs.scene import (
    NO_SQUARES,
    PIECES,
    TRUTH,
    Arrow,
    Ink,
    LegendItem,
    Mark,
    Numbers,
    Region,
    Scene,
    Tag,
)
from game.search import UNREACHED, Table
from game.search.paths import ShortestPaths
from game.search.work import Work

NOT_YET = "not filled"
# The fast engine fills the table, so the lines to light are picked out by what they hold.
SETTING_UP = ("table =",)
BARRIER_TEST = "if grid"
READING = ("return",)


LEGEND = (*PIECES, (LegendItem.VISITED, "Reachable"))
FILLING = BARRIER_TEST, "predecessors", "best", "table[r, c]"


def _as_text(value: int) -> str:
    return "∞" if value == UNREACHED else f"{value:,}"


class TableRun(MethodRun):
    """Position n has n lines or cells filled, and one more step reads the answer."""

    def __init__(self, answer: Answer, method: TableMethod, by_square: bool) -> None:
        super().__init__(answer, method, by_square)
        self._axis = method.axis
        self._line_name = "row" if method.axis == ROWS else "column"
        self._lines, self._length = self.board.shape[self._axis], self.board.shape[1 - self._axis]
        self.unit = "cell" if by_square else self._line_name
        self.typical_time = self._lines + 1

    def _prepare(self) -> Work[None]:
        board, table = self.board, Table(self.board, self._axis)
        yield from table.fill()
        self._values = table.distances
        self._says = int(self._values[board.destination])
        self._path = NO_SQUARES
        if self.method.mistaken and self._says != UNREACHED:
            paths = ShortestPaths(table, board.source, board.destination)
            yield from paths.find_first()
            self._path = table.squares(np.array(paths.current))
        width = self._length if self.by_square else 1
        steps = np.arange(1, self._lines * width + 1, dtype=np.int32).reshape(-1, width)
        self._order: IntArray = np.broadcast_to(
            steps if self._axis == ROWS else steps.T, board.shape
        )
        self.last = steps.size + 1

    @property
    def says(self) -> int:
        return self._says

    def taken(self, position: int) -> int:
        return min(position, self.last - 1) * (1 if self.by_square else self._length)

    def time(self, position: int) -> float:
        if not self.by_square or position == 0:
            return position
        return 1 + (position - 1) / self._length

    def ticks(self, until: int, step: int) -> dict[int, str]:
        return {line + 1: f"{line:,}" for line in range(0, min(until, self._lines), step)}

    def _cell(self, position: int) -> Square:
        line, place = divmod(position - 1, self._length)
        return (line, place) if self._axis == ROWS else (place, line)

    def _predecessors(self, cell: Square) -> list[tuple[Square, int | str]]:
        """Return each with its value when `cell` was filled, or the reason that it had none."""

        def value(square: Square) -> int | str:
            if not self.board.contains(square):
                return "off board"
            if self.board.barriers[square]:
                return "barrier"
            if square != self.board.source and self._order[square] > self._order[cell]:
                return NOT_YET
            return "∞" if self._values[square] == UNREACHED else int(self._values[square])

        return [(square, value(square)) for square in self.board.moves.reversed().targets(cell)]

    def _arrows_into(self, cell: Square) -> list[Arrow]:
        if self.board.barriers[cell]:
            return []
        arrows = []
        for square, value in self._predecessors(cell):
            if value == int(self._values[cell]) - 1:
                arrows.append(Arrow(square, cell))
            elif value == NOT_YET and (self.by_square or self._values[square] != UNREACHED):
                arrows.append(Arrow(square, cell, Ink.MISTAKE))
            elif self.by_square and self.board.contains(square):
                arrows.append(Arrow(square, cell, Ink.REFUSED))
        return arrows

    def _missed_move(self) -> tuple[Square, Square] | None:
        """Return the first move of the true path that the table was filled too early to see."""
        if self._says == self.answer.distance:
            return None
        moves = pairwise(map(tuple, self.answer.path.tolist()))
        return next((a, b) for a, b in moves if (a, NOT_YET) in self._predecessors(b))

    def scene(self, position: int) -> Scene:
        scene = Scene(self.board, Numbers(self._values, self._order, position), legend=LEGEND)
        if position == self.last:
            return self._with_result(scene)
        if position == 0:
            return scene
        if self.by_square:
            cell = self._cell(position)
            arrows = self._arrows_into(cell)
            tags = {
                arrow.start: Tag(NOT_YET, Tone.MISTAKE)
                for arrow in arrows
                if arrow.ink is Ink.MISTAKE
            }
            return replace(scene, arrows=lambda _: arrows, marks={cell: Mark.CURRENT}, tags=tags)
        places = np.flatnonzero(~self.board.barriers.take(position - 1, axis=self._axis))
        line = np.insert(places[:, np.newaxis], self._axis, position - 1, axis=1)

        def arrows_in(region: Region) -> list[Arrow]:
            cells = line[region.grown(2).holds(line)].tolist()
            return [arrow for cell in cells for arrow in self._arrows_into(tuple(cell))]

        legend = (*LEGEND, (LegendItem.FRONTIER, "New"))
        return replace(scene, frontier=line, arrows=arrows_in, legend=legend)

    def _with_result(self, scene: Scene) -> Scene:
        if not self.method.mistaken:
            return self.answer.added_to(scene)
        if (missed := self._missed_move()) is None:
            return replace(scene, path=self._path)
        # The true path's own numbers cover the table's, so the tag repeats the one that matters.
        holds = _as_text(int(self._values[missed[1]]))
        return replace(
            scene,
            mistaken_path=self._path,
            true_path=self.answer.path,
            legend=(*scene.legend, *TRUTH),
            arrows=lambda region: [Arrow(*missed, Ink.MISTAKE)],
            marks=dict.fromkeys(missed, Mark.DAMAGE),
            tags={
                missed[0]: Tag("filled too late", Tone.MISTAKE),
                missed[1]: Tag(f"needed it: holds {holds}", Tone.MISTAKE),
            },
        )

    def report(self, position: int) -> Report:
        listing = self.method.listing
        if position == self.last:
            code = Code(listing, listing.containing(*READING), optional=True)
            return self._verdict(self._says, *self._result(), code)
        blocks = self._warning()
        if position == 0:
            blocks = blocks or (Sentence(self.method.summary),)
            return Report("Empty table", (*blocks, Code(listing, listing.containing(*SETTING_UP))))
        if not self.by_square:
            news = Sentence(
                "Each cell is 1 more than the least of its predecessors.", optional=True
            )
            code = Code(listing, listing.containing(*FILLING))
            return Report(f"{self._line_name.title()} {position - 1:,}", (*blocks, news, code))
        cell = self._cell(position)
        return Report(f"Cell {name_of(cell)}", (*blocks, *self._working(cell)))

    def _working(self, cell: Square) -> tuple[Block, ...]:
        listing, value = self.method.listing, int(self._values[cell])
        if self.board.barriers[cell]:
            code = Code(listing, listing.containing(BARRIER_TEST))
            return Sentence("A barrier stays at ∞."), code
        tones = {value - 1: Tone.GOOD, NOT_YET: Tone.MISTAKE}
        rows, terms = [], []
        for square, before in self._predecessors(cell):
            rows.append(Row(name_of(square), str(before), tones.get(before, Tone.QUIET)))
            terms.append(str(before) if isinstance(before, int) else "∞")
        total = f"min({', '.join(terms)}) + 1 = {'∞' if value == UNREACHED else value}"
        sentence = Sentence("The source stays at 0." if value == 0 else total)
        return sentence, Code(listing, listing.containing(*FILLING), "Predecessors", tuple(rows))

    def _result(self) -> tuple[Block, ...]:
        if not self.method.mistaken:
            value = _as_text(self._says)
            return Sentence(f"The destination's cell holds {value}."), *self.answer.blocks()
        why = LUCKY
        if missed := self._missed_move():
            late, early = map(name_of, missed)
            why = f"{early} was filled before its predecessor {late}, so that move was missed."
        return self._comparison(str(self._says)), Sentence(why, optional=True)
