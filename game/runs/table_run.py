"""Plays back how the DP table is filled: by row or column, by square, or by line of code.

A square's predecessors are the open squares with a move to it. It gets their least value plus 1.
`by_layer` means that each step fills a whole row or column. `_log` lists the code lines that ran.
"""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from game.board import IntArray, Square, name_of
from game.methods import ROWS, Role, TableMethod
from game.runs.answer import Answer
from game.runs.captions import Facts
from game.runs.report import Block, Code, News, Report, Sentence, Tone, aside
from game.runs.run import ALREADY_THERE, CORRECT_ONLY_HERE, MethodRun, StepSize
from game.runs.scene import (
    PIECES,
    Arrow,
    ArrowKind,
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


def _as_text(value: int) -> str:
    return "∞" if value == UNREACHED else f"{value:,}"


class TableRun(MethodRun):
    """A strip is a row or a column: what one pass of the outer loop fills.

    Position n has n strips or squares filled, or n lines run. The last position reads the answer.
    """

    shows_code = True

    def __init__(self, answer: Answer, method: TableMethod, step_size: StepSize) -> None:
        super().__init__(answer, method, step_size)
        self._axis = method.axis
        self._strip_name = "row" if method.axis == ROWS else "column"
        self._strip_count = self.board.shape[self._axis]
        self._strip_length = self.board.shape[1 - self._axis]
        if self.by_layer:
            self.step_unit = self._strip_name
        self.typical_time = self._strip_count + 1

    def _prepare(self) -> Work[None]:
        """Fill the whole table, find its path, and count the positions. It yields its progress."""
        board = self.board
        table = Table(board, self._axis)
        yield from table.fill()
        self._values = table.distances
        if self._is_sure_to_match_answer:  # the path has been found already
            self.path = self.answer.path
        elif self._values[board.destination] != UNREACHED:
            paths = ShortestPaths(table, board.source, board.destination)
            yield from paths.find_first()
            self.path = paths.current_squares()

        self._filled_on_step = self._order_of_filling()  # a step fills one strip or one square
        if self.by_layer:
            self.last_position = self._strip_count + 1  # one more position reads the answer
            return
        self._log = yield from log_of_table(board, self.method)
        by_line = self.step_size is StepSize.LINE
        self.last_position = len(self._log) if by_line else board.square_count + 1

    def _order_of_filling(self) -> IntArray:
        """Return a grid of the step that fills each square, counting from 1."""
        steps_a_strip = 1 if self.by_layer else self._strip_length
        count = self._strip_count * steps_a_strip
        steps = np.arange(1, count + 1, dtype=np.int32).reshape(-1, steps_a_strip)
        return np.broadcast_to(steps if self._axis == ROWS else steps.T, self.board.shape)

    @property
    def returned(self) -> int:
        return int(self._values[self.board.destination])

    # Positions and time.

    def _step(self, position: int) -> int:
        """Count the strips or squares that have been started."""
        if self.step_size is StepSize.LINE:
            return self._log.locate(max(position - 1, 0))[0]
        return min(position, self.last_position - 1)

    def dequeued(self, position: int) -> int:
        step = self._step(position)
        return step * self._strip_length if self.by_layer else step

    def time(self, position: int) -> float:
        if position == self.last_position:
            return self._strip_count + 1
        step = self._step(position)
        if self.by_layer or step == 0:
            return step
        return 1 + (step - 1) / self._strip_length

    def ticks(self, until: int, step: int) -> dict[int, str]:
        return {strip + 1: f"{strip:,}" for strip in range(0, min(until, self._strip_count), step)}

    def _square_of_step(self, step: int) -> Square:
        strip, place = divmod(step - 1, self._strip_length)
        return (strip, place) if self._axis == ROWS else (place, strip)

    # What a square was worked out from.

    def _is_filled_later(self, square: Square, current: Square) -> bool:
        is_later = self._filled_on_step[square] > self._filled_on_step[current]
        return bool(is_later) and square != self.board.source

    def _predecessor_values(self, current: Square) -> dict[Square, int]:
        """Return the open squares with a move to `current`, and what each held at its turn."""
        held = {}
        for square in filter(self.board.is_open, self.board.moves.reversed().targets(current)):
            is_empty = self._is_filled_later(square, current)
            held[square] = UNREACHED if is_empty else int(self._values[square])
        return held

    def _predecessor_and_best_so_far(self, position: int) -> tuple[Square | None, int]:
        """Return the predecessor that the code is at, and the current square's value so far.

        It replays the lines that have run for this square. Each line's roles say what it does.
        """
        step, line_index = self._log.locate(position - 1)  # of the line that has just run
        current = self._square_of_step(step)
        value_of: dict[Square, int] = self._predecessor_values(current)
        still_to_try = iter(value_of.keys())
        predecessor = None
        best_so_far = 0 if current == self.board.source else UNREACHED
        for line in self._log.lines(step)[: line_index + 1]:
            roles = self.method.listing.roles[line]
            if Role.NEIGHBOUR in roles:  # the loop goes on to the next predecessor
                predecessor = next(still_to_try, None)
            elif Role.DISTANCE in roles and predecessor:  # a smaller value is written
                best_so_far = value_of[predecessor] + 1
        return predecessor, best_so_far

    def _arrows_into(self, current: Square) -> list[Arrow]:
        """Return an arrow from each predecessor, of a kind that shows what the DP made of it.

        A whole strip would have too many arrows, so by layer only those that matter are drawn.
        """
        if self.board.barriers[current]:
            return []
        shows_all = not self.by_layer
        arrows = []
        for square, value in self._predecessor_values(current).items():
            if value != UNREACHED and value + 1 == self._values[current]:  # it gives the value
                arrows.append(Arrow(square, current, ArrowKind.MOVE))
            elif self._is_filled_later(square, current):  # the DP reads it too early
                gets_a_value_later = self._values[square] != UNREACHED
                if gets_a_value_later or shows_all:
                    arrows.append(Arrow(square, current, ArrowKind.MISTAKE))
            elif shows_all:  # its value is too high to be of use
                arrows.append(Arrow(square, current, ArrowKind.REFUSED))
        return arrows

    def path_to(self, position: int, square: Square) -> list[Square]:
        """Return the path from the source that gave a square its value, or [] if it shows none."""
        if position == self.last_position and self._ends_on_two_paths_without_table:
            return []
        started_steps = self._step(position)  # a step fills one strip or one square
        is_within_step = self.step_size is StepSize.LINE and position < self.last_position
        finished_steps = started_steps - 1 if is_within_step else started_steps
        if self._filled_on_step[square] > finished_steps or self._values[square] == UNREACHED:
            return []
        path = [square]
        while path[-1] != self.board.source:
            one_less = self._values[path[-1]] - 1
            predecessors = self._predecessor_values(path[-1]).items()
            path.append(next(each for each, value in predecessors if value == one_less))
        return path[::-1]

    @property
    def _ends_on_two_paths_without_table(self) -> bool:
        """A wrong result is shown as two paths alone, unless a move in the table explains it."""
        return self._shows_own_and_better_path and not self._missed_move()

    def _missed_move(self) -> tuple[Square, Square] | None:
        """Return the first move of the true path that the table was filled too early to see."""
        if self.is_correct or self.board.has_mud:  # on mud, the answer is not about moves
            return None
        moves = pairwise(map(tuple, self.answer.path.tolist()))
        return next((start, end) for start, end in moves if self._is_filled_later(start, end))

    # What is on the board.

    def scene(self, position: int) -> Scene:
        """Return the table as it is filled so far, with arrows into what is being filled."""
        step = self._step(position)  # how many strips or squares have been started
        is_last = position == self.last_position
        numbers = self._numbers(self._values, step, is_animated=not is_last)
        scene = Scene(self.board, numbers, legend=LEGEND)
        if is_last:
            return self._last_scene(scene)
        if step == 0:
            return scene
        if self.by_layer:
            return self._with_strip(scene, strip=step - 1)
        return self._with_current_square(scene, position)

    def _numbers(self, values: IntArray, step: int, is_animated: bool) -> Numbers:
        """Show the values of the squares that are filled by `step`."""
        return Numbers(values, self._filled_on_step, step, step_duration=1 if is_animated else 0)

    def _with_current_square(self, scene: Scene, position: int) -> Scene:
        """Ring the square being filled, add arrows from its predecessors, and tag unfilled ones."""
        step = self._step(position)  # step n fills the nth square
        current = self._square_of_step(step)
        arrows = self._arrows_into(current)
        if self.step_size is StepSize.LINE:  # show only the move being tried, and the value so far
            predecessor, best_so_far = self._predecessor_and_best_so_far(position)
            arrows = [arrow for arrow in arrows if arrow.start == predecessor]
            values = self._values.copy()
            values[current] = best_so_far
            scene = replace(scene, numbers=self._numbers(values, step, is_animated=False))
        unfilled = [arrow.start for arrow in arrows if self._is_filled_later(arrow.start, current)]
        return replace(
            scene,
            arrows_in=lambda region: arrows,
            arrows_are_new=self.step_size is StepSize.SQUARE,
            marks={current: Mark.CURRENT},
            tags=dict.fromkeys(unfilled, Tag(NOT_YET, Tone.MISTAKE)),
            legend=(*LEGEND, (Mark.CURRENT, "Current square")),
        )

    def _with_strip(self, scene: Scene, strip: int) -> Scene:
        places = np.flatnonzero(~self.board.barriers.take(strip, axis=self._axis))
        open_squares = np.insert(places[:, np.newaxis], self._axis, strip, axis=1)

        def arrows_in(region: Region) -> list[Arrow]:
            squares = open_squares[region.grown(2).contains_each(open_squares)].tolist()
            return [arrow for square in squares for arrow in self._arrows_into(tuple(square))]

        legend = (*LEGEND, (LegendItem.FRONTIER, "Just filled"))
        return replace(scene, frontier=open_squares, arrows_in=arrows_in, legend=legend)

    def _last_scene(self, scene: Scene) -> Scene:
        """Add the result to the full table. If it missed a move of the true path, show that."""
        missed = self._missed_move()
        if missed is None:
            return self._with_result(scene)
        start, end = missed  # the move's end was filled before its start had a value
        # The true path is drawn over the table's value at the end, so the tag repeats that value.
        value = _as_text(int(self._values[end]))
        return replace(
            scene,
            mistaken_path=self.path,
            true_path=self.answer.path,
            legend=(*scene.legend, (LegendItem.TRUE_PATH, "Shortest path")),
            arrows_in=lambda region: [Arrow(start, end, ArrowKind.MISTAKE)],
            marks=dict.fromkeys(missed, Mark.MISTAKE),
            tags={
                start: Tag("filled too late", Tone.MISTAKE),
                end: Tag(f"missed it, holds {value}", Tone.MISTAKE),
            },
        )

    # What the panel says.

    def report(self, position: int) -> Report:
        """Return the panel: a headline, what has just happened, any warning, and the code."""
        listing = self.method.listing
        if position == self.last_position:
            return_line = len(listing.lines) - 1
            code = Code(listing, return_line, is_optional=True)
            return self._with_result_headline(*self._result(), code)
        # Step n fills the nth strip or square. By line, one step takes several positions.
        step = self._step(position)
        if step == 0:
            headline = "Empty table"
        elif self.by_layer:
            headline = f"{self._strip_name.title()} {step - 1:,}"  # step 1 fills row or column 0
        else:
            headline = f"Square {name_of(self._square_of_step(step))}"
        about_method = self._warning_blocks()  # no blocks, unless the method can miss the answer
        if position == 0 and not about_method:  # introduce the method instead
            about_method = (aside(self.method.summary),)
        what_happened = News(self._what_happened(position))
        return Report(headline, (what_happened, *about_method, self._code(position)))

    def _code(self, position: int) -> Code:
        listing = self.method.listing
        if self.step_size is StepSize.LINE:
            return Code(listing, self._log.line(position - 1) if position else None)
        if position == 0:
            return Code(listing, 0)
        writing = min(listing.lines_with(Role.DISTANCE))
        if self.by_layer:
            return Code(listing, writing)
        lines = self._log.lines(position)
        return Code(listing, writing if writing in lines else lines[0], lines)

    def _what_happened(self, position: int) -> str:
        if self.step_size is StepSize.LINE:
            return self._caption(position) if position else "No line of code has run yet."
        if position == 0:
            return (
                "The table will hold the distance of each square. "
                "At first, the source has 0 and every other square has ∞."
            )
        if self.by_layer:
            return (
                "To find a square's distance, we look at every square from which the piece can "
                "move to it. We take the smallest of their distances, and add 1."
            )
        current = self._square_of_step(position)
        if self.board.barriers[current]:
            return "This square is a barrier, so its value stays ∞."
        if current == self.board.source:
            return "This square is the source, so its value stays 0."
        terms = [_as_text(value) for value in self._predecessor_values(current).values()]
        if not terms:
            return (
                f"No legal move lands on {name_of(current)}, so the value of this square stays ∞."
            )
        return f"min({', '.join(terms)}) + 1 = {_as_text(int(self._values[current]))}"

    def _caption(self, position: int) -> str:
        """Return the caption of the line that has just run, with its {facts} filled in."""
        step = self._step(position)  # step n fills the nth square, and runs several lines
        next_row, next_col = self._square_of_step(step + 1)
        facts: Facts = {"next_row": next_row, "next_col": next_col}
        if step > 0:  # step 0 sets up the table, and has no current square
            current = self._square_of_step(step)
            predecessor, best = self._predecessor_and_best_so_far(position)
            facts["current"] = name_of(current)
            facts["distance"] = _as_text(best)
            if predecessor:
                value = self._predecessor_values(current)[predecessor]
                facts["neighbour"] = name_of(predecessor)
                facts["neighbour_distance"] = _as_text(value)
        line = self._log.line(position - 1)
        enters_body = self._log.enters_body(position - 1)  # an `if` or a loop has two captions
        return self.method.listing.caption(line, enters_body, facts)

    def _result(self) -> tuple[Block, ...]:
        """Return the last panel's blocks: the table's result, and why it is wrong if it is."""
        outcome = f"The table's value for the destination is {_as_text(self.returned)}."
        if self._is_sure_to_match_answer:
            return Sentence(outcome), *self.answer.blocks()
        # Otherwise the result is wrong, or correct only by luck, so compare it with the answer.
        if missed := self._missed_move():
            start, end = map(name_of, missed)
            outcome = (
                f"There is a move from {start} to {end}. But the code filled in {end} before it "
                f"filled in {start}, so it missed that move."
            )
        elif warning := self._worse_result_warning():
            outcome = warning
        elif self.returned == 0:
            outcome = ALREADY_THERE
        elif self.returned != UNREACHED:  # with no path, any order of filling is correct
            outcome = CORRECT_ONLY_HERE
        return self._comparison(), Sentence(outcome, is_optional=True)
