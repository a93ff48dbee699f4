"""Learns where a solution keeps its queue and its tables, and how it encodes a square.

The tracer's events hold bare numbers, which on a tiny board could be read in many ways. So the
code is first watched on a sample board. What isn't clear even there is not read as a square at all.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from game.board import Board, Square
from game.judge.explaining.replay import whole_number
from game.judge.harness.tracer import GIVEN_GRID
from game.judge.results import printable

Event = list[Any]  # Its kind, and then its values.
Key = list[int]  # The numbers in an entry or an index.

_KEYS_SCORED = 80
_FEWEST_TO_BE_SURE = 4  # Fewer squares might fit an unusual encoding by chance.
_WEIGHTS = {"removal": 2, "call": 1.5, "walk": 1}  # It may walk over what it has seen, too.


class Encoding(NamedTuple):
    """Where a square is among the numbers of an entry or a key."""

    at: int = 0
    shift: int = 0  # Its number for row 0 and col 0.
    is_swapped: bool = False
    is_packed: bool = False  # A square is the one number row * cols + col.

    @property
    def end(self) -> int:
        return self.at + (1 if self.is_packed else 2)

    def square(self, numbers: Sequence[int], board: Board) -> Square | None:
        if len(numbers) < self.end:
            return None
        if self.is_packed:
            return divmod(numbers[self.at], board.cols)
        row = numbers[self.at] - self.shift
        col = numbers[self.at + 1] - self.shift
        return (col, row) if self.is_swapped else (row, col)


class DequeueSite(NamedTuple):
    """A line that dequeues, and how: by "removal", by a "call", or on a "walk" over entries."""

    line: int
    way: str

    @classmethod
    def of(cls, line: int, order: str) -> "DequeueSite":
        return cls(line, order if order in ("call", "walk") else "removal")


class Removal(NamedTuple):
    container: int
    order: str
    numbers: Key


class Structures:
    """A solution's queue and tables. `first` is the problem's number for row 0 and col 0."""

    def __init__(self, events: list[Event], board: Board, first: int) -> None:
        self._events = events
        self._board = board
        self._backwards = board.moves.reversed()
        self._ends = {board.source, board.destination}
        self._first = first
        self._shifts = list(dict.fromkeys((first, 0, 1, 2)))  # The last two are for padded grids.

        self.order: str | None = None
        self.encoding = Encoding(shift=first)  # Of its queue's entries.
        self.sites: set[DequeueSite] = set()
        self.queue_names: set[str] = set()
        self._find_queue()
        self.next_layer_names = self._next_layer_names()

        self.tables: dict[str, Encoding] = {}  # By name, for all that it writes square by square.
        self.table: str | None = None  # The one that holds numbers.
        self._find_tables()

        self.shift = self.encoding.shift
        if self.table and not self.order:
            self.shift = self.tables[self.table].shift
        self.cell_encoding = Encoding(shift=self.shift)
        self.goes_by_cells = not self.order and self._is_mostly_loops_over_cells()
        self.reads = self._encodings_of_reads()

    def _all(self, kind: str) -> Iterator[list[Any]]:
        return (event[1:] for event in self._events if event[0] == kind)

    # Its queue.

    def _find_queue(self) -> None:
        """Find the lines whose dequeues give an endpoint first, and then squares joined to it."""
        by_site = self._dequeues_by_site()
        encodings = {}
        scores = {}
        for site, dequeues in by_site.items():
            score, encodings[site] = self._best_queue_encoding([each.numbers for each in dequeues])
            scores[site] = score * _WEIGHTS[site.way]
        if not any(scores.values()):
            return
        best = max(scores, key=scores.__getitem__)
        self.encoding = encodings[best]
        like_best = {site: by_site[site] for site in by_site if site.way == best.way}
        self.sites = self._sites_that_search(like_best)

        own_dequeues = [dequeue for site in self.sites for dequeue in by_site[site]]
        containers = {dequeue.container for dequeue in own_dequeues}
        self.queue_names = {name for name, key in self._all("name") if key in containers}
        self.order = _order_of(own_dequeues)

    def _dequeues_by_site(self) -> dict[DequeueSite, list[Removal]]:
        """Group the dequeues by their line. A call is a dequeue only in a recursive function."""
        dequeues = defaultdict(list)
        recursive_lines = set()
        callers: list[int] = []
        line = depth = 0
        for event in self._events:
            match event:
                case "line", line, depth:
                    pass
                case "dequeue", container, order, _, numbers if line:
                    dequeues[DequeueSite.of(line, order)].append(Removal(container, order, numbers))
                    if order == "call":
                        del callers[depth - 1 :]
                        if line in callers:
                            recursive_lines.add(line)
                        callers.append(line)
        sites = [site for site in dequeues if site.way != "call" or site.line in recursive_lines]
        return {site: dequeues[site] for site in sites}

    def _sites_that_search(self, dequeues: dict[DequeueSite, list[Removal]]) -> set[DequeueSite]:
        """Keep one site for each endpoint, so that no square is counted as dequeued twice.

        Others may give the same squares: a queue of paths beside the real one, a list that is
        poured into it, or a loop that only looks for the goal.
        """
        moves_made = self._moves_made_after(set(dequeues))
        chosen = set()
        for end in self._ends:
            candidates = [site for site in dequeues if self._starts_at(end, dequeues[site])]
            if candidates:
                chosen.add(max(candidates, key=moves_made.__getitem__))
        queues = {dequeue.container for site in chosen for dequeue in dequeues[site]}
        for site, dequeued_here in dequeues.items():
            if site.way == "removal" and dequeued_here[0].container in queues:
                chosen.add(site)  # Such as a first `popleft` above the loop.
        return chosen

    def _starts_at(self, end: Square, dequeued_here: list[Removal]) -> bool:
        """Say whether these start at an endpoint, and are not just a queue of distances."""
        squares = self._squares(self.encoding, [dequeue.numbers for dequeue in dequeued_here])
        looks_like_counting = self.encoding.is_packed and len(squares) > 1 and _in_one_row(squares)
        return squares[0] == end and not looks_like_counting

    def _moves_made_after(self, sites: set[DequeueSite]) -> Counter[DequeueSite]:
        """Count for each site how many neighbours of its squares were enqueued straight after."""
        moves_made = Counter[DequeueSite]()
        site = DequeueSite(0, "")
        targets: list[Square] = []
        line = 0
        for event in self._events:
            match event:
                case "line", line, _:
                    pass
                case "dequeue", _, order, _, numbers if DequeueSite.of(line, order) in sites:
                    site = DequeueSite.of(line, order)
                    square = self.encoding.square(numbers, self._board)
                    targets = self._around(square) if square else []
                case "enqueue", _, _, numbers:
                    moves_made[site] += self.encoding.square(numbers, self._board) in targets
        return moves_made

    def _next_layer_names(self) -> set[str]:
        """Name the lists in which it gathers the next layer, to copy them to its queue later.

        Such a list gets each entry before the queue does, and unlike `visited` it is emptied.
        """
        name_of: dict[int, str] = {}
        for name, container in self._all("name"):
            if container not in name_of or name in self.queue_names:
                name_of[container] = name
        queued = set()
        gathered = defaultdict(set)
        came_late = set()
        emptied = set()
        for event in self._events:
            match event:
                case "enqueue", container, text, _ if name_of.get(container) in self.queue_names:
                    queued.add(text)
                case "enqueue", container, text, _ if container in name_of:
                    gathered[name_of[container]].add(text)
                    if text in queued:
                        came_late.add(name_of[container])
                case "size", container, 0 if name_of.get(container) in gathered:
                    emptied.add(name_of[container])
        return {name for name in emptied - came_late if gathered[name] & queued}

    # Its tables.

    def _find_tables(self) -> None:
        """Find all that it writes square by square. Its `table` has the most distinct numbers."""
        keys = defaultdict(list)
        numbers_held = defaultdict(set)
        for name, key, text, is_initial in self._cells_written():
            number = whole_number(text)
            is_distance = number is not None and 0 <= number < self._board.barriers.size
            is_mark = number is None and text != "inf"
            if is_distance:
                numbers_held[name].add(number)
            if not is_initial and (is_distance or is_mark):
                keys[name].append(key)
        for name, written in keys.items():
            score, encoding = self._best_table_encoding(written)
            if score or not encoding.is_packed:
                self.tables[name] = encoding
        fewest = 3 if self.order else 1  # Beside a queue, a table of 0 and 1 only marks squares.
        numeric = [name for name in self.tables if len(numbers_held[name]) >= fewest]
        self.table = max(numeric, key=lambda name: len(numbers_held[name]), default=None)

    def _cells_written(self) -> Iterator[list[Any]]:
        """Yield the writes whose keys could be squares."""
        writes = Counter(name for name, *_ in self._all("cell"))
        for name, key, text, is_initial in self._all("cell"):
            may_be_flat = self.encoding.is_packed or writes[name] >= self._board.barriers.size
            is_square = len(key) == 2 or (len(key) == 1 and may_be_flat)
            if is_square and name not in self.queue_names:
                yield [name, key, text, is_initial]

    def _is_mostly_loops_over_cells(self) -> bool:
        """Say whether it spends most lines in loops over a table, and doesn't only set one up."""
        lines = 0
        lines_at_cells = []
        for kind, *_ in self._events:
            if kind == "line":
                lines += 1
            elif kind == "at":
                lines_at_cells.append(lines)
        return bool(lines_at_cells) and lines_at_cells[-1] - lines_at_cells[0] > lines / 2

    # The squares that it reads.

    def _encodings_of_reads(self) -> dict[str, Encoding]:
        """Return an encoding for each table that is mostly read next to the current square.

        Each has its own, since code that counts from 1 often has `visited[row - 1][col - 1]`.
        """
        reads = defaultdict(list)
        for table, key, current in self._reads_with_current_square():
            reads[table].append((key, current))
        shifts = dict.fromkeys((self.shift, *self._shifts))
        encodings = [Encoding(0, shift, swap) for swap, shift in product((False, True), shifts)]
        found = {}
        for table, pairs in reads.items():
            pairs = pairs[:_KEYS_SCORED]
            hits = {encoding: self._count_near(encoding, pairs) for encoding in encodings}
            best = max(encodings, key=hits.__getitem__)
            if hits[best] > len(pairs) / 2:
                found[table] = best
        return found | {GIVEN_GRID: Encoding()}

    def _reads_with_current_square(self) -> Iterator[tuple[str, Key, Square]]:
        """Yield the table and the key of each read, with the square that was current then."""
        current: dict[int, Square | None] = {}  # By depth, as a recursion goes back to its callers.
        line = depth = 0
        for event in self._events:
            match event:
                case "line", line, depth:
                    if self.order == "recursion":
                        current = {at: square for at, square in current.items() if at <= depth}
                case "dequeue", _, order, _, numbers if DequeueSite.of(line, order) in self.sites:
                    level = depth if self.order == "recursion" else 0
                    current[level] = self.encoding.square(numbers, self._board)
                case "at", numbers if self.goes_by_cells:
                    current[0] = self.cell_encoding.square(numbers, self._board)
                case "read", table, key if current:
                    if square := current[max(current)]:
                        yield table, key, square

    def _count_near(self, encoding: Encoding, pairs: list[tuple[Key, Square]]) -> int:
        near = 0
        for key, current in pairs:
            square = encoding.square(key, self._board)
            if square == current or square in self._around(current):
                near += 1
        return near

    # Choosing an encoding.

    def _best_queue_encoding(self, keys: list[Key]) -> tuple[float, Encoding]:
        pairs = [Encoding(*each) for each in product(range(6), self._shifts, (False, True))]
        packed = [Encoding(at, is_packed=True) for at in range(4)]
        scored: list[tuple[float, Encoding]] = []
        for encoding in pairs + packed:
            if encoding.square(keys[0], self._board) in self._ends:
                scored.append((self._score(encoding, keys, joined_to=set()), encoding))
        return max(scored, key=lambda each: each[0], default=(0, Encoding()))

    def _best_table_encoding(self, keys: list[Key]) -> tuple[float, Encoding]:
        encodings = [Encoding(0, *each) for each in product(self._shifts, (False, True))]
        if len(keys[0]) == 1:
            encodings = [Encoding(is_packed=True)]
        scored = [(self._score(each, keys, joined_to=self._ends), each) for each in encodings]
        return max(scored, key=lambda each: each[0])

    def _score(self, encoding: Encoding, keys: list[Key], joined_to: set[Square]) -> float:
        """Count the keys that it reads as open squares which moves join to an endpoint."""
        squares = self._squares(encoding, keys)
        joined = set(joined_to)
        for square in filter(None, squares):
            is_joined = square in self._ends or not joined.isdisjoint(self._around(square))
            if is_joined and self._board.is_open(square):
                joined.add(square)
        if not (encoding.is_swapped or encoding.is_packed) and encoding.shift in (0, self._first):
            return len(joined)
        if encoding.is_packed and _in_one_row(squares):
            return 0  # Any small numbers would read so.
        # An unusual encoding must fit every key, and it loses a tie with a usual one.
        fits_without_fault = joined >= set(squares) and len(joined) >= _FEWEST_TO_BE_SURE
        return len(joined) - 0.5 if fits_without_fault else 0

    def _squares(self, encoding: Encoding, keys: list[Key]) -> list[Square | None]:
        """Return the first few squares, each once."""
        squares = (encoding.square(key, self._board) for key in keys[:_KEYS_SCORED])
        return list(dict.fromkeys(squares))

    def _around(self, square: Square) -> list[Square]:
        """Return the squares that are one move away, forwards or backwards."""
        return self._board.moves.targets(square) + self._backwards.targets(square)


def _in_one_row(squares: list[Square | None]) -> bool:
    return len({square[0] for square in squares if square}) == 1


def _order_of(dequeues: list[Removal]) -> str:
    orders = {dequeue.order for dequeue in dequeues} - {"", "walk"}  # Those two show no order.
    if not orders:
        return "queue"
    if len(orders) > 1:
        return "list"
    (order,) = orders
    return "recursion" if order == "call" else printable(order)
