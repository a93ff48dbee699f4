"""Learns where a student's code keeps its queue and its tables, from a *history* of events.

The tracer reports anything that might be a dequeue: a removal from a list, a turn of a loop over a
list, or a function call. A *site* is a line that does one of these. We pick the sites that search.
A *key* is the numbers in an entry or an index, and an *encoding* reads a square from a key.
A *table* holds something for each square, like `dist` or `visited`. Code that uses dynamic
programming (DP) has no queue. It *loops over a table* instead, with `for row` and `for col`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from game.board import Board, Square
from game.judge.explaining.encoding import Encoding, EncodingChooser, in_one_row
from game.judge.explaining.replay import whole_number
from game.judge.harness import events
from game.judge.harness.events import Event
from game.judge.harness.tracer import GIVEN_GRID
from game.judge.results import printable

# How surely each is a real dequeue. A loop may only be going over the visited squares.
_CERTAINTY = {"removal": 2, "call": 1.5, "loop": 1}


class Site(NamedTuple):
    line: int
    taken_by: str  # How the line gets an entry: "removal", "loop" or "call".


def site_of(dequeue: events.Dequeued) -> Site:
    return Site(dequeue.line, dequeue.taken_by)


class SearchQueue:
    """The queue of the code's search, or the stack, heap or recursion that does a queue's job."""

    def __init__(self, history: list[Event], board: Board, chooser: EncodingChooser) -> None:
        self._history = history
        self._board = board
        self._chooser = chooser
        self._dequeues_by_site = _group_by_site(history)
        # Each of these says that a variable's name refers to the container with a given `id()`.
        self._namings = [event for event in history if isinstance(event, events.ContainerNamed)]

        best_site, self.encoding = self._best_site_and_encoding()
        # A search may dequeue at several sites, but all take entries as the best site does.
        self.sites = self._search_sites(best_site.taken_by) if best_site else set()
        dequeues = [dequeue for site in self.sites for dequeue in self._dequeues_by_site[site]]
        self.kind = _container_kind(dequeues) if best_site else None  # None if there is no search.
        queue_ids = {dequeue.container_id for dequeue in dequeues}
        self.names = {each.name for each in self._namings if each.container_id in queue_ids}

    def _best_site_and_encoding(self) -> tuple[Site | None, Encoding]:
        """Find the site whose entries look most like the squares of a search, if any do."""
        best_score = 0.0
        best: tuple[Site | None, Encoding] = None, self._chooser.default
        for site, dequeues in self._dequeues_by_site.items():
            fit, encoding = self._chooser.for_queue([dequeue.key for dequeue in dequeues])
            score = fit * _CERTAINTY.get(site.taken_by, 0)
            if score > best_score:
                best_score = score
                best = site, encoding
        return best

    def _search_sites(self, taken_by: str) -> set[Site]:
        """Return the sites that dequeue from the search's queue, among those of this kind.

        Code may keep a second queue, of paths or distances, beside its queue of squares. The real
        one starts with the source or the destination, and its neighbours are enqueued next.
        """
        sites = [site for site in self._dequeues_by_site if site.taken_by == taken_by]
        neighbours_enqueued = self._count_neighbours_enqueued(sites)
        chosen = set()
        for endpoint in self._chooser.endpoints:  # The code may search from both ends.
            if candidates := [site for site in sites if self._starts_with_square(site, endpoint)]:
                chosen.add(max(candidates, key=lambda site: neighbours_enqueued[site]))
        if taken_by == "removal":  # A line before the main loop may dequeue the source.
            chosen |= self._sites_sharing_a_queue(chosen, among=sites)
        return chosen

    def _sites_sharing_a_queue(self, chosen: set[Site], among: list[Site]) -> set[Site]:
        dequeues = self._dequeues_by_site
        queue_ids = {dequeue.container_id for site in chosen for dequeue in dequeues[site]}
        return {site for site in among if dequeues[site][0].container_id in queue_ids}

    def _starts_with_square(self, site: Site, square: Square) -> bool:
        """Say whether the site's first entry is this square, and is not just a distance."""
        keys = [dequeue.key for dequeue in self._dequeues_by_site[site]]
        squares = self._chooser.first_squares(self.encoding, keys)
        could_be_counting = self.encoding.is_one_number and len(squares) > 1 and in_one_row(squares)
        return squares[0] == square and not could_be_counting

    def _count_neighbours_enqueued(self, sites: list[Site]) -> Counter[Site]:
        """Count, for each site, the enqueues of a neighbour of the square that it just dequeued."""
        counts = Counter[Site]()
        latest_site = None
        neighbours: list[Square] = []
        for event in self._history:
            if isinstance(event, events.Dequeued) and site_of(event) in sites:
                latest_site = site_of(event)
                square = self.encoding.square(event.key, self._board)
                neighbours = self._chooser.neighbours(square) if square else []
            elif isinstance(event, events.Enqueued) and latest_site:
                square = self.encoding.square(event.key, self._board)
                if square in neighbours:
                    counts[latest_site] += 1
        return counts

    def next_layer_names(self) -> set[str]:
        """Return the names of lists that collect the next layer, to copy it to the queue later."""
        name_by_id: dict[int, str] = {}
        for name, container_id in self._namings:
            if container_id not in name_by_id or name in self.names:  # A queue's name wins.
                name_by_id[container_id] = name
        other_names = set(name_by_id.values()) - self.names
        return {name for name in other_names if self._collects_next_layer(name, name_by_id)}

    def _collects_next_layer(self, list_name: str, name_by_id: dict[int, str]) -> bool:
        """Say whether the code collects the next layer in this list, and later enqueues it all."""
        in_queue = set()
        in_list = set()
        was_emptied = False  # Such a list is emptied after each layer, unlike a `visited` set.
        for event in self._history:
            match event:
                case events.Enqueued() if name_by_id.get(event.container_id) in self.names:
                    in_queue.add(event.text)
                case events.Enqueued() if name_by_id.get(event.container_id) == list_name:
                    if event.text in in_queue:
                        return False  # Such a list would get each entry before the queue does.
                    in_list.add(event.text)
                case events.SizeChanged(size=0) if name_by_id.get(event.container_id) == list_name:
                    was_emptied = len(in_list) > 0  # A new list is empty too, but was not emptied.
        return was_emptied and not in_list.isdisjoint(in_queue)


def _group_by_site(history: list[Event]) -> dict[Site, list[events.Dequeued]]:
    dequeues = [event for event in history if isinstance(event, events.Dequeued)]
    recursive_lines = _recursive_lines([each for each in dequeues if each.taken_by == "call"])
    by_site = defaultdict(list)
    for dequeue in dequeues:
        is_plain_call = dequeue.taken_by == "call" and dequeue.line not in recursive_lines
        if not is_plain_call:
            by_site[site_of(dequeue)].append(dequeue)
    return by_site


def _recursive_lines(calls: list[events.Dequeued]) -> set[int]:
    """Return the first line of each function that was called while it was under way."""
    call_stack: list[int] = []
    recursive_lines = set()
    for call in calls:
        call_stack = call_stack[: call.depth - 1]  # Drop the calls that have returned.
        if call.line in call_stack:
            recursive_lines.add(call.line)
        call_stack.append(call.line)
    return recursive_lines


def _container_kind(dequeues: list[events.Dequeued]) -> str:
    kinds = {dequeue.container_kind for dequeue in dequeues if dequeue.container_kind}
    if len(kinds) > 1:
        return "list"
    return printable(kinds.pop()) if kinds else "queue"


class Structures:
    """The code's queue and tables, and how it writes down a square in each."""

    def __init__(self, history: list[Event], board: Board, problem_first_index: int) -> None:
        """A *first index* is the top row's number. The code's can differ from the problem's."""
        self._history = history
        self._board = board
        self._chooser = EncodingChooser(board, problem_first_index)
        self.queue = SearchQueue(history, board, self._chooser)
        self.next_layer_names = self.queue.next_layer_names()  # Lists that later refill the queue.
        self.has_search = self.queue.kind is not None
        self.loops_over_table = not self.has_search and self._is_mostly_loops_over_table()
        self.write_encodings = self._encodings_of_writes()  # By the table's name.
        self.distance_table = self._name_of_distance_table()
        self.first_index = self._first_index_in_code()
        self.loop_encoding = Encoding(first_index=self.first_index)  # For loops over a table.
        self.read_encodings = self._encodings_of_reads()  # By the table's name.

    def is_search_dequeue(self, dequeue: events.Dequeued) -> bool:
        return site_of(dequeue) in self.queue.sites

    def _first_index_in_code(self) -> int:
        if self.distance_table and not self.has_search:
            return self.write_encodings[self.distance_table].first_index
        return self.queue.encoding.first_index

    def _is_mostly_loops_over_table(self) -> bool:
        """Say whether most lines run in loops over a table, which is more than setting one up."""
        lines_run = 0
        lines_at_cells = []
        for event in self._history:
            if isinstance(event, events.LineStarted):
                lines_run += 1
            elif isinstance(event, events.LoopReachedCell):
                lines_at_cells.append(lines_run)
        return bool(lines_at_cells) and lines_at_cells[-1] - lines_at_cells[0] > lines_run / 2

    def _encodings_of_writes(self) -> dict[str, Encoding]:
        """Find the tables in which the code marks squares as visited, or stores their distances."""
        keys_by_table = defaultdict(list)
        for write in self._writes_to_squares():
            is_number = whole_number(write.value_text) is not None or write.value_text == "inf"
            is_mark_or_distance = not is_number or self._could_be_distance(write.value_text)
            if is_mark_or_distance and not write.is_initial:
                keys_by_table[write.table].append(write.key)
        encodings = {table: self._chooser.for_writes(keys) for table, keys in keys_by_table.items()}
        return {table: encoding for table, encoding in encodings.items() if encoding}

    def _name_of_distance_table(self) -> str | None:
        """Return the name of the table that holds the most different distances, if any does."""
        distances_held = defaultdict(set)
        for write in self._writes_to_squares():
            if self._could_be_distance(write.value_text):
                distances_held[write.table].add(whole_number(write.value_text))
        # In a search, a table of only 0 and 1 just marks the visited squares.
        fewest = 3 if self.has_search else 1
        names = [name for name in self.write_encodings if len(distances_held[name]) >= fewest]
        return max(names, key=lambda name: len(distances_held[name]), default=None)

    def _could_be_distance(self, text: str) -> bool:
        number = whole_number(text)
        return number is not None and 0 <= number < self._board.barriers.size

    def _writes_to_squares(self) -> Iterator[events.CellWritten]:
        writes = [event for event in self._history if isinstance(event, events.CellWritten)]
        write_counts = Counter(write.table for write in writes)
        for write in writes:
            covers_board = write_counts[write.table] >= self._board.barriers.size
            may_be_flat = covers_board or self.queue.encoding.is_one_number
            is_square = len(write.key) == 2 or (len(write.key) == 1 and may_be_flat)
            if is_square and write.table not in self.queue.names:
                yield write

    def _encodings_of_reads(self) -> dict[str, Encoding]:
        """Tables can differ: code that counts from 1 often has `visited[row - 1][col - 1]`."""
        reads_by_table = defaultdict(list)
        for event, current_square in self._events_with_current_square():
            if isinstance(event, events.CellRead) and current_square:
                reads_by_table[event.table].append((event.key, current_square))
        encodings = {GIVEN_GRID: Encoding(first_index=0)}  # We made that grid, so we know.
        for table, reads in reads_by_table.items():
            if encoding := self._chooser.for_reads(reads, likeliest_index=self.first_index):
                encodings.setdefault(table, encoding)
        return encodings

    def _events_with_current_square(self) -> Iterator[tuple[Event, Square | None]]:
        """Yield each event with the square last dequeued, or that a DP's loops last came to."""
        encoding = self.queue.encoding
        current = None
        calls: list[events.Dequeued] = []  # The recursive calls that are under way.
        for event in self._history:
            match event:
                case events.LoopReachedCell() if self.loops_over_table:
                    current = self.loop_encoding.square(event.key, self._board)
                case events.Dequeued() if self.is_search_dequeue(event):
                    current = encoding.square(event.key, self._board)
                    if self.queue.kind == "recursion":
                        calls.append(event)
                case events.LineStarted() if calls:
                    # Drop the calls that have returned, so that their caller's square is current.
                    while calls and calls[-1].depth > event.depth:
                        calls.pop()
                    current = encoding.square(calls[-1].key, self._board) if calls else None
            yield event, current
