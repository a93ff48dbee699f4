"""Learns where a student's code keeps its queue and its tables, and how it writes down a square.

It reads the *events* that the tracer recorded on a sample board. An event is a list, such as
["line", line, depth] or ["enqueue", container, text, key]. A *container* is a list, deque or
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
_BORDER_WIDTHS = (1, 2)  # Code may put a border around its grid.


class Encoding(NamedTuple):
    """Where a square is among the numbers of an entry or a key."""

    at: int = 0
    first_index: int = 0  # What the code calls row 0 and col 0.
    is_swapped: bool = False
    is_one_number: bool = False  # A square is the one number row * cols + col.

    @property
    def end(self) -> int:
        return self.at + (1 if self.is_one_number else 2)

    def square(self, numbers: Sequence[int], board: Board) -> Square | None:
        if len(numbers) < self.end:
            return None
        if self.is_one_number:
            return divmod(numbers[self.at], board.cols)
        row = numbers[self.at] - self.first_index
        col = numbers[self.at + 1] - self.first_index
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
    key: Key


class Structures:
    """What we learnt about the code's queue and tables."""

    def __init__(self, events: list[Event], board: Board, first_row: int) -> None:
        """Learn it all from the events. `first_row` is 0 or 1, as the problem numbers its rows."""
        self._events = events
        self._board = board
        self._backwards = board.moves.reversed()
        self._endpoints = {board.source, board.destination}
        self._first_row = first_row
        # The numbers that the code may give to its first row and col, the likeliest first.
        self._first_indices = list(dict.fromkeys((first_row, 0, *_BORDER_WIDTHS)))

        self.order: str | None = None  # Such as "queue" or "recursion". None for no search.
        self.entry_encoding = Encoding(first_index=first_row)
        self.sites: set[DequeueSite] = set()
        self.queue_names: set[str] = set()
        self._find_queue()  # This fills in those four.
        self.next_layer_names = self._next_layer_names()
        self.write_encodings = self._encodings_of_writes()
        self.distance_table = self._name_of_distance_table()
        self.first_index = self.entry_encoding.first_index
        if self.distance_table and self.order is None:  # With no search, only the table shows it.
            self.first_index = self.write_encodings[self.distance_table].first_index
        self.loops_over_table = self.order is None and self._is_mostly_loops_over_table()
        self.loop_encoding = Encoding(
            first_index=self.first_index
        )  # For the variables of those loops.
        self.read_encodings = self._encodings_of_reads()

    def _all(self, kind: str) -> Iterator[list[Any]]:
        return (event[1:] for event in self._events if event[0] == kind)

    def _events_with_lines(self) -> Iterator[tuple[int, int, Event]]:
        """Yield each event after the number of the line that was running, and its call depth."""
        line = depth = 0
        for event in self._events:
            if event[0] == "line":
                _, line, depth = event
            if line:
                yield line, depth, event

    # Its queue.

    def _find_queue(self) -> None:
        """Find the search's queue: its encoding, its sites, its names and its order."""
        # Score each site by how well its entries can be read as the squares of a search.
        by_site = self._dequeues_by_site()
        encodings = {}
        scores = {}
        for site, dequeues in by_site.items():
            score, encoding = self._best_queue_encoding([dequeue.key for dequeue in dequeues])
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
        """Group the dequeues by site. A call counts as one only if it is part of a recursion.

        A dequeue's `order` says how the entry was taken, such as "queue", "stack" or "call".
        """
        recursive_lines = self._recursive_lines()
        by_site = defaultdict(list)
        for line, _depth, event in self._events_with_lines():
            match event:
                case "dequeue", container, order, _, key:
                    if order != "call" or line in recursive_lines:
                        dequeue = SeenDequeue(container, order, key)
                        by_site[DequeueSite.of(line, order)].append(dequeue)
        return by_site

    def _recursive_lines(self) -> set[int]:
        """Return the first line of each function that was called while it was under way."""
        call_stack: list[int] = []
        recursive_lines = set()
        for line, depth, event in self._events_with_lines():
            match event:
                case "dequeue", _, "call", *_:  # The tracer reports each call as a dequeue.
                    call_stack = call_stack[: depth - 1]  # Drop the calls that have returned.
                    if line in call_stack:
                        recursive_lines.add(line)
                    call_stack.append(line)
        return recursive_lines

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
        squares = self._squares(self.entry_encoding, [dequeue.key for dequeue in dequeued_here])
        looks_like_counting = (
            self.entry_encoding.is_one_number and len(squares) > 1 and _in_one_row(squares)
        )
        return squares[0] == end and not looks_like_counting

    def _moves_made_after(self, sites: set[DequeueSite]) -> Counter[DequeueSite]:
        """Count, for each site, the enqueues of a neighbour of the square that it just dequeued."""
        moves_made = Counter[DequeueSite]()
        latest_site = None
        neighbours: list[Square] = []
        for line, _depth, event in self._events_with_lines():
            match event:
                case "dequeue", _, order, _, key if DequeueSite.of(line, order) in sites:
                    latest_site = DequeueSite.of(line, order)
                    square = self.entry_encoding.square(key, self._board)
                    neighbours = self._neighbours(square) if square else []
                case "enqueue", _, _, key if latest_site:
                    if self.entry_encoding.square(key, self._board) in neighbours:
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

        Being emptied tells it apart from a set of visited squares. An "enqueue" event says that a
        container gained an entry, and a "size" event gives its new length. `name_of` gives the
        variable name of each container.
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
                    was_emptied = True  # It has had entries, and now its length is 0.
        entries_passed_to_queue = in_list & in_queue
        return was_emptied and bool(entries_passed_to_queue)

    # Its tables.

    def _encodings_of_writes(self) -> dict[str, Encoding]:
        """Return, by name, the encoding of each table in which the code marks squares."""
        keys_written = defaultdict(list)
        for name, key, text, is_initial in self._writes_to_squares():
            is_visited_mark = whole_number(text) is None and text != "inf"  # Such as True.
            if not is_initial and (is_visited_mark or self._could_be_distance(text)):
                keys_written[name].append(key)
        encodings = {}
        for name, keys in keys_written.items():
            score, encoding = self._best_table_encoding(keys)
            # Two numbers are surely a square. One number is only if it fits the board's moves.
            if not encoding.is_one_number or score > 0:
                encodings[name] = encoding
        return encodings

    def _name_of_distance_table(self) -> str | None:
        """Return the name of the table that holds the most different distances, if any does."""
        distances_held = defaultdict(set)
        for name, _key, text, _is_initial in self._writes_to_squares():
            if self._could_be_distance(text):
                distances_held[name].add(whole_number(text))
        # In a search, a table of only 0 and 1 just marks the visited squares.
        fewest = 3 if self.order else 1
        names = [name for name in self.write_encodings if len(distances_held[name]) >= fewest]
        return max(names, key=lambda name: len(distances_held[name]), default=None)

    def _could_be_distance(self, text: str) -> bool:
        number = whole_number(text)
        return number is not None and 0 <= number < self._board.barriers.size

    def _writes_to_squares(self) -> Iterator[list[Any]]:
        """Yield the writes whose keys could be squares. Each write is a "cell" event."""
        writes = Counter(name for name, *_ in self._all("cell"))
        for name, key, text, is_initial in self._all("cell"):
            may_be_flat = (
                self.entry_encoding.is_one_number or writes[name] >= self._board.barriers.size
            )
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
            elif kind == "at":  # The loops came to a new square.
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
        # Try (row, col) and (col, row), with each number that the code may give to its first row.
        candidates = [
            Encoding(first_index=first_index, is_swapped=is_swapped)
            for is_swapped in (False, True)
            for first_index in (self.first_index, *self._first_indices)
        ]
        encodings = {}
        for table, all_reads in reads_by_table.items():
            reads = all_reads[:_KEYS_SCORED]
            near_reads = {encoding: self._count_near(encoding, reads) for encoding in candidates}
            best = max(near_reads, key=lambda encoding: near_reads[encoding])
            if near_reads[best] > len(reads) / 2:
                encodings[table] = best
        # We made the grid that the code was given, so we know that its rows start at 0.
        encodings[GIVEN_GRID] = Encoding(first_index=0)
        return encodings

    def _reads_with_current_square(self) -> Iterator[tuple[str, Key, Square]]:
        """Yield the table and the key of each read, with the square that was current then."""
        # In a recursion each call under way has a square, and the deepest is the current one.
        # Other code has a single current square, which we keep at depth 0.
        is_recursive = self.order == "recursion"
        square_at_depth: dict[int, Square | None] = {}
        for line, depth, event in self._events_with_lines():
            match event:
                case "line", *_ if is_recursive:
                    while square_at_depth and max(square_at_depth) > depth:
                        del square_at_depth[max(square_at_depth)]  # That call has returned.
                case "dequeue", _, order, _, key if DequeueSite.of(line, order) in self.sites:
                    square = self.entry_encoding.square(key, self._board)
                    square_at_depth[depth if is_recursive else 0] = square
                case "at", key if self.loops_over_table:  # The loops came to a new square.
                    square_at_depth[0] = self.loop_encoding.square(key, self._board)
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
        pairs = [Encoding(*each) for each in product(range(6), self._first_indices, (False, True))]
        packed = [Encoding(at, is_one_number=True) for at in range(4)]
        scored: list[tuple[float, Encoding]] = []
        for encoding in pairs + packed:
            if encoding.square(keys[0], self._board) in self._endpoints:
                scored.append((self._score(encoding, keys, starts=set()), encoding))
        return max(scored, key=lambda each: each[0], default=(0, Encoding()))

    def _best_table_encoding(self, keys: list[Key]) -> tuple[float, Encoding]:
        encodings = [Encoding(0, *each) for each in product(self._first_indices, (False, True))]
        if len(keys[0]) == 1:
            encodings = [Encoding(is_one_number=True)]
        scored = [(self._score(each, keys, starts=self._endpoints), each) for each in encodings]
        return max(scored, key=lambda each: each[0])

    def _score(self, encoding: Encoding, keys: list[Key], starts: set[Square]) -> float:
        """Rate how well an encoding reads the keys as a search from `starts`. Higher is better."""
        squares = self._squares(encoding, keys)
        if encoding.is_one_number and _in_one_row(squares):
            return 0  # Any small numbers, such as distances, would be read as squares of row 0.
        reached = self._reached_in_order(squares, starts)
        is_row_then_col = not (encoding.is_swapped or encoding.is_one_number)
        if is_row_then_col and encoding.first_index in (0, self._first_row):  # The usual encodings.
            return len(reached)
        if reached.issuperset(squares) and len(reached) >= _FEWEST_TO_BE_SURE:
            return len(reached) - 0.5  # An unusual one fits every key, but it loses a tie.
        return 0

    def _reached_in_order(self, squares: list[Square | None], starts: set[Square]) -> set[Square]:
        """Return `starts`, and each open square that is an endpoint or follows a reached one."""
        reached = set(starts)
        for square in filter(None, squares):
            follows_on = any(neighbour in reached for neighbour in self._neighbours(square))
            if (square in self._endpoints or follows_on) and self._board.is_open(square):
                reached.add(square)
        return reached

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
