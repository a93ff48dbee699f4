"""Learns where a student's code keeps its queue and its tables, and how it writes down a square.

It reads the *events* that the tracer recorded on a sample board. An event is a list, such as
["line", line, depth] or ["enqueue", container, text, numbers]. A *container* is a list, deque or
set, known by its id. A *key* is the numbers in a queue entry or in a table's index, and an
*encoding* says how to read a square from a key. A *site* is a line of the code that dequeues.
The *endpoints* are the source and the destination. Numbers that are unclear are not read at all.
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
# How surely each kind of site is a dequeue. A loop may only be walking over the visited squares.
_WEIGHTS = {"removal": 2, "call": 1.5, "walk": 1}
_PADDED_SHIFTS = (1, 2)  # Code may put a border of this width around its grid.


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
    """A line that dequeues.

    Its `kind` is "removal" for such as `popleft()`, "call" for a recursive call, or "walk" for a
    loop that goes through the entries without removing them.
    """

    line: int
    kind: str

    @classmethod
    def of(cls, line: int, order: str) -> "DequeueSite":
        return cls(line, order if order in ("call", "walk") else "removal")


class SeenDequeue(NamedTuple):
    container: int
    order: str
    numbers: Key


class Structures:
    """What we learnt about the code's queue and tables."""

    def __init__(self, events: list[Event], board: Board, first_row: int) -> None:
        """Learn it all from the events. `first_row` is 0 or 1, as the problem numbers its rows."""
        self._events = events
        self._board = board
        self._backwards = board.moves.reversed()
        self._endpoints = {board.source, board.destination}
        self._first_row = first_row
        # A shift is the code's own number for row 0 and col 0. These are possible, likeliest first.
        self._shifts = list(dict.fromkeys((first_row, 0, *_PADDED_SHIFTS)))

        self.order: str | None = (
            None  # Such as "queue", "stack" or "recursion". None for no search.
        )
        self.entry_encoding = Encoding(shift=first_row)
        self.sites: set[DequeueSite] = set()
        self.queue_names: set[str] = set()
        self._find_queue()  # This fills in those four.
        self.next_layer_names = self._next_layer_names()

        self.write_encodings: dict[str, Encoding] = {}  # By the name of the table.
        self.distance_table: str | None = None  # Its name.
        self._find_tables()  # This fills in those two.

        self.shift = self.entry_encoding.shift
        if self.distance_table and self.order is None:  # With no search, only the table shows it.
            self.shift = self.write_encodings[self.distance_table].shift
        self.loops_over_table = self.order is None and self._is_mostly_loops_over_table()
        self.loop_encoding = Encoding(shift=self.shift)  # For the variables of those loops.
        self.read_encodings = self._encodings_of_reads()

    def _all(self, kind: str) -> Iterator[list[Any]]:
        return (event[1:] for event in self._events if event[0] == kind)

    # Its queue.

    def _find_queue(self) -> None:
        """Find the search's queue: its encoding, its sites, its names and its order."""
        # Score each site by how well its entries can be read as the squares of a search.
        by_site = self._dequeues_by_site()
        encodings = {}
        scores = {}
        for site, dequeues in by_site.items():
            score, encoding = self._best_queue_encoding([dequeue.numbers for dequeue in dequeues])
            scores[site] = score * _WEIGHTS[site.kind]
            encodings[site] = encoding
        if not any(scores.values()):
            return  # The code has no search.

        best_site = max(scores, key=lambda site: scores[site])
        self.entry_encoding = encodings[best_site]
        same_kind = {site: by_site[site] for site in by_site if site.kind == best_site.kind}
        self.sites = self._sites_that_search(same_kind)

        dequeues = [dequeue for site in self.sites for dequeue in by_site[site]]
        queues = {dequeue.container for dequeue in dequeues}
        self.queue_names = {name for name, container in self._all("name") if container in queues}
        self.order = _order_of(dequeues)

    def _dequeues_by_site(self) -> dict[DequeueSite, list[SeenDequeue]]:
        """Group the dequeues by the site that made them.

        The tracer reports every function call as a dequeue. We keep only the recursive calls.
        """
        by_site = defaultdict(list)
        call_stack: list[int] = []  # The first line of each function that is under way.
        recursive_lines = set()
        line = depth = 0
        for event in self._events:
            match event:
                case "line", line, depth:
                    pass  # The pattern has set `line` and `depth`.
                case "dequeue", container, order, _, numbers if line:
                    by_site[DequeueSite.of(line, order)].append(
                        SeenDequeue(container, order, numbers)
                    )
                    if order == "call":
                        call_stack = call_stack[: depth - 1]  # Drop the calls that have returned.
                        if line in call_stack:
                            recursive_lines.add(line)
                        call_stack.append(line)
        return {
            site: dequeues
            for site, dequeues in by_site.items()
            if site.kind != "call" or site.line in recursive_lines
        }

    def _sites_that_search(self, by_site: dict[DequeueSite, list[SeenDequeue]]) -> set[DequeueSite]:
        """Return the sites that drive the search, and not those that only repeat its squares.

        For example, code may keep a second queue of paths. Its squares must not be counted twice.
        """
        # Of the sites that start at an endpoint, choose the one that is followed by most moves.
        moves_made = self._moves_made_after(set(by_site))
        chosen = set()
        for endpoint in self._endpoints:
            candidates = [site for site in by_site if self._starts_at(endpoint, by_site[site])]
            if candidates:
                chosen.add(max(candidates, key=lambda site: moves_made[site]))
        # Add any other site that removes from the same queue, such as a `popleft` above the loop.
        queues = {dequeue.container for site in chosen for dequeue in by_site[site]}
        for site, dequeues in by_site.items():
            if site.kind == "removal" and dequeues[0].container in queues:
                chosen.add(site)
        return chosen

    def _starts_at(self, end: Square, dequeued_here: list[SeenDequeue]) -> bool:
        """Say whether these start at an endpoint, and are not just a queue of distances."""
        squares = self._squares(self.entry_encoding, [dequeue.numbers for dequeue in dequeued_here])
        looks_like_counting = (
            self.entry_encoding.is_packed and len(squares) > 1 and _in_one_row(squares)
        )
        return squares[0] == end and not looks_like_counting

    def _moves_made_after(self, sites: set[DequeueSite]) -> Counter[DequeueSite]:
        """Count, for each site, the enqueues of a neighbour of the square that it just dequeued."""
        moves_made = Counter[DequeueSite]()
        latest_site = None
        neighbours: list[Square] = []
        line = 0
        for event in self._events:
            match event:
                case "line", line, _:
                    pass  # The pattern has set `line`.
                case "dequeue", _, order, _, numbers if DequeueSite.of(line, order) in sites:
                    latest_site = DequeueSite.of(line, order)
                    square = self.entry_encoding.square(numbers, self._board)
                    neighbours = self._neighbours(square) if square else []
                case "enqueue", _, _, numbers if latest_site:
                    if self.entry_encoding.square(numbers, self._board) in neighbours:
                        moves_made[latest_site] += 1
        return moves_made

    def _next_layer_names(self) -> set[str]:
        """Return the names of lists that collect the next layer, to copy it to the queue later."""
        name_of: dict[int, str] = {}
        for name, container in self._all("name"):
            if container not in name_of or name in self.queue_names:  # A queue's name wins.
                name_of[container] = name
        changes = [event for event in self._events if event[0] in ("enqueue", "size")]
        other_names = set(name_of.values()) - self.queue_names
        return {name for name in other_names if self._collects_next_layer(name, changes, name_of)}

    def _collects_next_layer(self, name: str, events: list[Event], name_of: dict[int, str]) -> bool:
        """Say whether the list `name` gets entries before the queue does, and is emptied too.

        A set of visited squares is never emptied. `name_of` gives the name of each container.
        """
        in_queue = set()
        in_list = set()
        was_emptied = False
        for event in events:
            match event:
                case "enqueue", container, entry, _ if name_of.get(container) in self.queue_names:
                    in_queue.add(entry)
                case "enqueue", container, entry, _ if name_of.get(container) == name:
                    if entry in in_queue:
                        return False  # The queue had it first.
                    in_list.add(entry)
                case "size", container, 0 if name_of.get(container) == name and in_list:
                    was_emptied = True
        return was_emptied and bool(in_list & in_queue)

    # Its tables.

    def _find_tables(self) -> None:
        """Find the encoding of each table that the code fills, and which one holds distances."""
        keys_written = defaultdict(list)
        distances_held = defaultdict(set)
        for name, key, text, is_initial in self._writes_to_squares():
            number = whole_number(text)
            is_distance = number is not None and 0 <= number < self._board.rows * self._board.cols
            is_visited_mark = number is None and text != "inf"  # Such as True, or a parent.
            if is_distance:
                distances_held[name].add(number)
            if not is_initial and (is_distance or is_visited_mark):
                keys_written[name].append(key)

        for name, keys in keys_written.items():
            score, encoding = self._best_table_encoding(keys)
            # Two numbers are surely a square. One number is only if it fits the board's moves.
            if not encoding.is_packed or score > 0:
                self.write_encodings[name] = encoding

        # The table of distances is the one with the most different numbers. Beside a search it
        # needs three, since a table of only 0 and 1 just marks the visited squares.
        fewest = 3 if self.order else 1
        names = [name for name in self.write_encodings if len(distances_held[name]) >= fewest]
        self.distance_table = max(names, key=lambda name: len(distances_held[name]), default=None)

    def _writes_to_squares(self) -> Iterator[list[Any]]:
        """Yield the writes whose keys could be squares."""
        writes = Counter(name for name, *_ in self._all("cell"))
        for name, key, text, is_initial in self._all("cell"):
            may_be_flat = self.entry_encoding.is_packed or writes[name] >= self._board.barriers.size
            is_square = len(key) == 2 or (len(key) == 1 and may_be_flat)
            if is_square and name not in self.queue_names:
                yield [name, key, text, is_initial]

    def _is_mostly_loops_over_table(self) -> bool:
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
        """Return, by name, the encoding in which the code looks up squares in each table.

        Tables can differ: code that counts from 1 often has `visited[row - 1][col - 1]`.
        A search looks near its current square, so the true encoding puts most reads there.
        """
        reads_by_table = defaultdict(list)
        for table, key, current_square in self._reads_with_current_square():
            reads_by_table[table].append((key, current_square))
        candidates = [
            Encoding(shift=shift, is_swapped=is_swapped)
            for is_swapped in (False, True)
            for shift in (self.shift, *self._shifts)
        ]
        encodings = {}
        for table, all_reads in reads_by_table.items():
            reads = all_reads[:_KEYS_SCORED]
            near_reads = {encoding: self._count_near(encoding, reads) for encoding in candidates}
            best = max(near_reads, key=lambda encoding: near_reads[encoding])
            if near_reads[best] > len(reads) / 2:
                encodings[table] = best
        encodings[GIVEN_GRID] = Encoding(shift=0)  # We made that grid, so we know its encoding.
        return encodings

    def _reads_with_current_square(self) -> Iterator[tuple[str, Key, Square]]:
        """Yield the table and the key of each read, with the square that was current then."""
        # In a recursion each call under way has a square, and the deepest is the current one.
        # Other code has a single current square, which we keep at depth 0.
        is_recursive = self.order == "recursion"
        square_at_depth: dict[int, Square | None] = {}
        line = depth = 0
        for event in self._events:
            match event:
                case "line", line, depth:
                    while is_recursive and square_at_depth and max(square_at_depth) > depth:
                        del square_at_depth[max(square_at_depth)]  # That call has returned.
                case "dequeue", _, order, _, numbers if DequeueSite.of(line, order) in self.sites:
                    square = self.entry_encoding.square(numbers, self._board)
                    square_at_depth[depth if is_recursive else 0] = square
                case "at", numbers if self.loops_over_table:  # The loops came to a new square.
                    square_at_depth[0] = self.loop_encoding.square(numbers, self._board)
                case "read", table, key if square_at_depth:
                    if current_square := square_at_depth[max(square_at_depth)]:
                        yield table, key, current_square

    def _count_near(self, encoding: Encoding, pairs: list[tuple[Key, Square]]) -> int:
        near = 0
        for key, current in pairs:
            square = encoding.square(key, self._board)
            if square == current or square in self._neighbours(current):
                near += 1
        return near

    # Choosing an encoding.

    def _best_queue_encoding(self, keys: list[Key]) -> tuple[float, Encoding]:
        pairs = [Encoding(*each) for each in product(range(6), self._shifts, (False, True))]
        packed = [Encoding(at, is_packed=True) for at in range(4)]
        scored: list[tuple[float, Encoding]] = []
        for encoding in pairs + packed:
            if encoding.square(keys[0], self._board) in self._endpoints:
                scored.append((self._score(encoding, keys, reached=set()), encoding))
        return max(scored, key=lambda each: each[0], default=(0, Encoding()))

    def _best_table_encoding(self, keys: list[Key]) -> tuple[float, Encoding]:
        encodings = [Encoding(0, *each) for each in product(self._shifts, (False, True))]
        if len(keys[0]) == 1:
            encodings = [Encoding(is_packed=True)]
        scored = [(self._score(each, keys, reached=self._endpoints), each) for each in encodings]
        return max(scored, key=lambda each: each[0])

    def _score(self, encoding: Encoding, keys: list[Key], reached: set[Square]) -> float:
        """Return how well an encoding reads the keys as the squares of a search. Higher is better.

        It is the number of open squares that are an endpoint, or one move from a square reached
        before. `reached` has the squares that count as reached from the beginning.
        """
        squares = self._squares(encoding, keys)
        reached = set(reached)
        for square in filter(None, squares):
            follows_on = any(neighbour in reached for neighbour in self._neighbours(square))
            if (square in self._endpoints or follows_on) and self._board.is_open(square):
                reached.add(square)

        is_row_and_col = not (encoding.is_swapped or encoding.is_packed)
        is_usual = is_row_and_col and encoding.shift in (0, self._first_row)
        if is_usual:
            return len(reached)
        if encoding.is_packed and _in_one_row(squares):
            return 0  # Any small numbers, such as distances, would be read as squares of row 0.
        # An unusual encoding must fit every key. It gets 0.5 less, so that a usual one wins ties.
        fits_every_key = reached.issuperset(squares)
        return len(reached) - 0.5 if fits_every_key and len(reached) >= _FEWEST_TO_BE_SURE else 0

    def _squares(self, encoding: Encoding, keys: list[Key]) -> list[Square | None]:
        """Return the first few squares, each once."""
        squares = (encoding.square(key, self._board) for key in keys[:_KEYS_SCORED])
        return list(dict.fromkeys(squares))

    def _neighbours(self, square: Square) -> list[Square]:
        """Return the squares that are one move away, forwards or backwards."""
        return self._board.moves.targets(square) + self._backwards.targets(square)


def _in_one_row(squares: list[Square | None]) -> bool:
    return len({square[0] for square in squares if square}) == 1


def _order_of(dequeues: list[SeenDequeue]) -> str:
    orders = {dequeue.order for dequeue in dequeues} - {"", "walk"}  # Those two show no order.
    if not orders:
        return "queue"
    if len(orders) > 1:
        return "list"
    (order,) = orders
    return "recursion" if order == "call" else printable(order)
