"""The DP table, filled a row or column at a time, a cell at a time, or a line of code at a time."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.board import IntArray, Square, name_of
from game.methods import ROWS, TableMethod
from game.runs.answer import Answer
from game.runs.narration import narrate
from game.runs.report import Block, Code, News, Report, Sentence, Tone
from game.runs.run import LUCKY, MethodRun, StepSize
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
from game.search.lines import log_of_table
from game.search.paths import ShortestPaths
from game.search.work import Work

NOT_YET = "not filled"
LEGEND = (*PIECES, (LegendItem.VISITED, "Reachable"))
NEXT_PREDECESSOR = "for p in"  # the lines that the picture follows, by what they hold
WRITING = "table[r, c] ="


def _as_text(value: int) -> str:
    return "∞" if value == UNREACHED else f"{value:,}"


class Working(NamedTuple):
    """How far the lines of one cell have got."""

    predecessor: Square | None
    best: int


class TableRun(MethodRun):
    """A strip is a row or a column: what one pass of the outer loop fills.

    Position n has n strips or cells filled, or n lines run. The last position reads the answer.
    """

    shows_code = True

    def __init__(self, answer: Answer, method: TableMethod, step_size: StepSize) -> None:
        super().__init__(answer, method, step_size)
        self._axis = method.axis
        self._strip_name = "row" if method.axis == ROWS else "column"
        self._strips = self.board.shape[self._axis]
        self._strip_length = self.board.shape[1 - self._axis]
        units = {StepSize.LAYER: self._strip_name, StepSize.SQUARE: "cell"}
        self.unit = units.get(step_size, self.unit)
        self.typical_time = self._strips + 1

    def _prepare(self) -> Work[None]:
        board = self.board
        table = Table(board, self._axis)
        yield from table.fill()
        self._values = table.distances
        self._says = int(self._values[board.destination])
        self._path = NO_SQUARES
        if self.method.mistaken and self._says != UNREACHED:
            paths = ShortestPaths(table, board.source, board.destination)
            yield from paths.find_first()
            self._path = table.squares(np.array(paths.current))

        steps_a_strip = 1 if self.by_layer else self._strip_length
        count = self._strips * steps_a_strip
        steps = np.arange(1, count + 1, dtype=np.int32).reshape(-1, steps_a_strip)
        self._filled_on_step: IntArray = np.broadcast_to(
            steps if self._axis == ROWS else steps.T, board.shape
        )
        self.last = steps.size + 1
        if not self.by_layer:
            self._log = yield from log_of_table(board, self.method)
        if self.step_size is StepSize.LINE:
            self.last = len(self._log)

    @property
    def says(self) -> int:
        return self._says

    # Positions and time.

    def _step(self, position: int) -> int:
        """Count the strips or cells that have been started."""
        if self.step_size is StepSize.LINE:
            return self._log.locate(max(position - 1, 0))[0]
        return min(position, self.last - 1)

    def taken(self, position: int) -> int:
        step = self._step(position)
        return step * self._strip_length if self.by_layer else step

    def time(self, position: int) -> float:
        if position == self.last:
            return self._strips + 1
        step = self._step(position)
        if self.by_layer or step == 0:
            return step
        return 1 + (step - 1) / self._strip_length

    def ticks(self, until: int, step: int) -> dict[int, str]:
        return {strip + 1: f"{strip:,}" for strip in range(0, min(until, self._strips), step)}

    def _cell(self, step: int) -> Square:
        strip, place = divmod(step - 1, self._strip_length)
        return (strip, place) if self._axis == ROWS else (place, strip)

    # What a cell was worked out from.

    def _is_filled_later(self, square: Square, cell: Square) -> bool:
        is_later = self._filled_on_step[square] > self._filled_on_step[cell]
        return bool(is_later) and square != self.board.source

    def _predecessors(self, cell: Square) -> dict[Square, int]:
        """Return the open squares with a move to `cell`, and what each held when it was filled."""
        held = {}
        for square in filter(self.board.is_open, self.board.moves.reversed().targets(cell)):
            is_empty = self._is_filled_later(square, cell)
            held[square] = UNREACHED if is_empty else int(self._values[square])
        return held

    def _working(self, position: int) -> Working:
        """By line, follow the lines that have run for the present cell."""
        step, place = self._log.locate(position - 1)
        cell = self._cell(step)
        held = self._predecessors(cell)
        still_to_try = iter(held)
        working = Working(None, best=0 if cell == self.board.source else UNREACHED)
        for number in self._log.lines(step)[: place + 1]:
            line = self.method.listing.lines[number]
            if NEXT_PREDECESSOR in line:
                working = working._replace(predecessor=next(still_to_try, None))
            elif WRITING in line and working.predecessor:
                working = working._replace(best=held[working.predecessor] + 1)
        return working

    def _arrows_into(self, cell: Square) -> list[Arrow]:
        if self.board.barriers[cell]:
            return []
        arrows = []
        for square, held in self._predecessors(cell).items():
            is_missed = self._is_filled_later(square, cell)
            if held != UNREACHED and held + 1 == self._values[cell]:
                arrows.append(Arrow(square, cell))
            elif is_missed and (not self.by_layer or self._values[square] != UNREACHED):
                arrows.append(Arrow(square, cell, Ink.MISTAKE))
            elif not self.by_layer:
                arrows.append(Arrow(square, cell, Ink.REFUSED))
        return arrows

    def lineage(self, position: int, square: Square) -> list[Square]:
        filled = self._step(position)
        if self.step_size is StepSize.LINE and position < self.last:
            filled -= 1  # the current square's value may still change
        if self._filled_on_step[square] > filled or self._values[square] == UNREACHED:
            return []
        path = [square]
        while path[-1] != self.board.source:
            held = self._predecessors(path[-1])
            path.append(next(each for each in held if held[each] == self._values[path[-1]] - 1))
        return path[::-1]

    def _missed_move(self) -> tuple[Square, Square] | None:
        """Return the first move of the true path that the table was filled too early to see."""
        if self._says == self.answer.distance:
            return None
        moves = pairwise(map(tuple, self.answer.path.tolist()))
        return next((start, end) for start, end in moves if self._is_filled_later(start, end))

    # What is on the board.

    def scene(self, position: int) -> Scene:
        step = self._step(position)
        if position == self.last:
            numbers = Numbers(self._values, self._filled_on_step, step, new=0)
            return self._with_result(Scene(self.board, numbers, legend=LEGEND))
        scene = Scene(self.board, Numbers(self._values, self._filled_on_step, step), legend=LEGEND)
        if step == 0:
            return scene
        if self.by_layer:
            return self._with_strip(scene, step - 1)
        cell = self._cell(step)
        arrows = self._arrows_into(cell)
        if self.step_size is StepSize.LINE:
            working = self._working(position)
            arrows = [arrow for arrow in arrows if arrow.start == working.predecessor]
            values = self._values.copy()
            values[cell] = working.best
            scene = replace(scene, numbers=Numbers(values, self._filled_on_step, step, new=0))
        missed = [arrow.start for arrow in arrows if arrow.ink is Ink.MISTAKE]
        return replace(
            scene,
            arrows=lambda region: arrows,
            arrows_are_new=self.step_size is StepSize.SQUARE,
            marks={cell: Mark.CURRENT},
            tags=dict.fromkeys(missed, Tag(NOT_YET, Tone.MISTAKE)),
            legend=(*LEGEND, (Mark.CURRENT, "This cell")),
        )

    def _with_strip(self, scene: Scene, strip: int) -> Scene:
        places = np.flatnonzero(~self.board.barriers.take(strip, axis=self._axis))
        open_cells = np.insert(places[:, np.newaxis], self._axis, strip, axis=1)

        def arrows_in(region: Region) -> list[Arrow]:
            cells = open_cells[region.grown(2).holds(open_cells)].tolist()
            return [arrow for cell in cells for arrow in self._arrows_into(tuple(cell))]

        legend = (*LEGEND, (LegendItem.FRONTIER, "New"))
        return replace(scene, frontier=open_cells, arrows=arrows_in, legend=legend)

    def _with_result(self, scene: Scene) -> Scene:
        if not self.method.mistaken:
            return self.answer.added_to(scene)
        missed = self._missed_move()
        if missed is None:
            return replace(scene, path=self._path)
        late, early = missed
        # The true path's own numbers cover the table's, so the tag repeats the one that matters.
        holds = _as_text(int(self._values[early]))
        return replace(
            scene,
            mistaken_path=self._path,
            true_path=self.answer.path,
            legend=(*scene.legend, *TRUTH),
            arrows=lambda region: [Arrow(late, early, Ink.MISTAKE)],
            marks=dict.fromkeys(missed, Mark.DAMAGE),
            tags={
                late: Tag("filled too late", Tone.MISTAKE),
                early: Tag(f"needed it: holds {holds}", Tone.MISTAKE),
            },
        )

    # What the panel says.

    def report(self, position: int) -> Report:
        listing = self.method.listing
        if position == self.last:
            code = Code(listing, len(listing.lines) - 1, optional=True)
            return self._verdict(self._says, *self._result(), code)
        step = self._step(position)
        if step == 0:
            headline = "Empty table"
        elif self.by_layer:
            headline = f"{self._strip_name.title()} {step - 1:,}"
        else:
            headline = f"Cell {name_of(self._cell(step))}"
        reminder = self._warning()
        if position == 0 and not reminder:
            reminder = (Sentence(self.method.summary, Tone.QUIET, optional=True),)
        return Report(headline, (News(self._news(position)), *reminder, self._code(position)))

    def _code(self, position: int) -> Code:
        listing = self.method.listing
        if self.step_size is StepSize.LINE:
            return Code(listing, self._log.line(position - 1) if position else None)
        if position == 0:
            return Code(listing, 0)
        writing = min(listing.containing(WRITING))
        if self.by_layer:
            return Code(listing, writing)
        lines = self._log.lines(position)
        return Code(listing, writing if writing in lines else lines[0], lines)

    def _news(self, position: int) -> str:
        if self.step_size is StepSize.LINE:
            return self._narrate(position) if position else "No line has run yet."
        if position == 0:
            return "The source holds 0, and every other cell ∞."
        if self.by_layer:
            return "Each cell is 1 more than the least of its predecessors."
        cell = self._cell(position)
        if self.board.barriers[cell]:
            return "A barrier stays at ∞."
        if cell == self.board.source:
            return "The source stays at 0."
        terms = [_as_text(held) for held in self._predecessors(cell).values()]
        if not terms:
            return f"No open square has a move to {name_of(cell)}, so it stays at ∞."
        return f"min({', '.join(terms)}) + 1 = {_as_text(int(self._values[cell]))}"

    def _narrate(self, position: int) -> str:
        step = self._step(position)
        next_row, next_col = self._cell(step + 1)
        facts: dict[str, object] = {"next_row": next_row, "next_col": next_col}
        if step > 0:
            cell = self._cell(step)
            predecessor, best = self._working(position)
            facts["cell"] = name_of(cell)
            facts["best"] = _as_text(best)
            if predecessor:
                facts["before"] = name_of(predecessor)
                facts["held"] = _as_text(self._predecessors(cell)[predecessor])
        line = self.method.listing.lines[self._log.line(position - 1)]
        return narrate(line, self._log.enters_body(position - 1), facts)

    def _result(self) -> tuple[Block, ...]:
        if not self.method.mistaken:
            value = _as_text(self._says)
            return Sentence(f"The destination's cell holds {value}."), *self.answer.blocks()
        why = LUCKY
        if missed := self._missed_move():
            late, early = map(name_of, missed)
            why = f"{early} was filled before its predecessor {late}, so that move was missed."
        return self._comparison(str(self._says)), Sentence(why, optional=True)
