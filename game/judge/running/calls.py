"""Asks a child process to call a student's code, and watches the child until it replies.

The *harness* is our own code in the child. We send it a request, which is one line of words:

    number seconds fresh mode style rows cols source-row source-col dest-row dest-col squares

The mode is `quiet`, `print`, `record` or `count`. In the last, Python is also limited in its steps,
and Java in the bytes that it allocates. Rows and cols are numbered as the problem numbers them.
`squares` has a 0 or a 1 for each square.

The harness sends back *messages*, as `kind number seconds line text`. Twenty times a second it
sends a *tick* with the CPU time so far: its kind is "load" while the code loads, and then "tick".
In the mode `record`, it also sends an "event" for each thing that the code does. The last message
of a call is an "answer" (a value as text), a "path" (a list of squares), or a kind of failure.
"""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from game.board import Board, Square, counted, name_of
from game.judge.problems import Problem
from game.judge.results import Ending, Reply, printable
from game.judge.running.child import MAX_OUTPUT_BYTES, Child
from game.judge.running.confine import MEMORY_BYTES
from game.search.work import Work

TIME_LIMIT_SECONDS = 2.0  # of CPU time, for one board
SHORT_LIMIT_SECONDS = 0.4  # for the many boards that only look closer at a known failure
SHORTEST_LIMIT_SECONDS = 0.1  # where a hang is expected, and being cut short changes no verdict

_LOADING_SECONDS = 6.0  # imports are not held against a board
_SECONDS_PER_SQUARE = 20e-6
_IDLE_TICKS = 60
_IDLE_LOADING_TICKS = 3 * _IDLE_TICKS  # loading may have to wait for the disk
_IDLE_SECONDS = 0.002  # even a starved process gets more than this in that many ticks
_STARVED_TICKS = 200
_STARVED_SECONDS = 0.2  # at this rate, reaching a board's limit would take minutes
_TIMEOUT_SECONDS = 60.0
_MESSAGES_PER_PAUSE = 50
_MAX_PATH_SQUARES = 5000  # a harness sends no more squares than this
_PRINTED_LINES = 10
_PRINTED_LINE_LENGTH = 100
_WORDS_FOR_NONE = ("None", "null", "nullopt")
_OUT_OF_CPU_EXIT_CODES = (-24, 128 + 24)  # SIGXCPU, seen directly and through bubblewrap

_MESSAGE = re.compile(
    rb"(?P<kind>\w{1,9}) (?P<number>\d{1,12}) (?P<seconds>\d{1,6}(?:\.\d{1,20})?) "
    rb"(?P<line>\d{1,9}) ?(?P<text>.*?)\r?"
)
_NUMBER = re.compile(r"-?[0-9]{1,30}")
_SQUARES = re.compile(r"(-?\d{1,20} -?\d{1,20} )*")


@dataclass(frozen=True)
class Call:
    """How a solution is to be called, on any board."""

    problem: Problem
    style: str
    seconds: float
    fresh: bool  # load the code again first, so that it remembers nothing
    mode: str = "quiet"
    on_event: Callable[[str], None] | None = None  # is given what is recorded

    def limit(self, board: Board) -> float:
        return self.seconds + _SECONDS_PER_SQUARE * board.barriers.size

    def request(self, number: int, board: Board) -> bytes:
        header = [number, f"{self.limit(board):.3f}", int(self.fresh), self.mode, self.style]
        ends = [index + self.problem.first_index for index in (*board.source, *board.destination)]
        words = " ".join(map(str, [*header, *board.shape, *ends]))
        ones = ~board.barriers if self.problem.open_value else board.barriers
        cells: bytes = (ones.view("u1") + ord("0")).tobytes()
        return words.encode() + b" " + cells + b"\n"


class Message(NamedTuple):
    kind: str
    seconds: float = 0.0
    line: int | None = None
    text: str = ""
    printed: bytes = b""  # what the child had printed by then

    @property
    def child_survives(self) -> bool:
        """Tell whether the child can take another call after this message."""
        return self.kind in ("answer", "path", "raised", "spent", "empty")


class _LimitMonitor:
    """Follows the ticks of one call, to see it pass a limit or stop working."""

    def __init__(self, limit_seconds: float) -> None:
        self.limit_seconds = limit_seconds
        self.latest_tick = Message("load")
        self._cpu_times = deque[float](maxlen=_STARVED_TICKS + 1)  # its time at the latest ticks

    def message_if_over_limit(self, tick: Message) -> Message | None:
        """Take note of a tick. If the code must be stopped, return a message that says why."""
        if tick.kind != self.latest_tick.kind:  # The CPU time starts from 0 again after loading.
            self._cpu_times.clear()
        self.latest_tick = tick
        self._cpu_times.append(tick.seconds)
        is_loading = tick.kind == "load"
        if tick.seconds > (_LOADING_SECONDS if is_loading else self.limit_seconds):
            return Message("slow", tick.seconds, tick.line)
        # macOS enforces no limit on memory, so there the text of a tick is the bytes in use.
        if _NUMBER.fullmatch(tick.text) and int(tick.text) > MEMORY_BYTES:
            return Message("memory", tick.seconds, tick.line)
        idle_ticks = _IDLE_LOADING_TICKS if is_loading else _IDLE_TICKS
        if self._used_less_cpu_than(_IDLE_SECONDS, idle_ticks):  # The code is blocked.
            return Message("waiting", self.limit_seconds, tick.line)
        if self._used_less_cpu_than(_STARVED_SECONDS, _STARVED_TICKS):  # It barely runs.
            text = (
                "Your code made almost no progress for ten seconds. "
                "Look for a line that makes it wait, such as a call of sleep(). "
                "If there is no such line, the computer may be too busy, so try again."
            )
            return Message("not_run", line=tick.line, text=text)
        return None

    def _used_less_cpu_than(self, seconds: float, ticks: int) -> bool:
        """Say whether its CPU time grew by less than `seconds` over the latest `ticks`."""
        times = self._cpu_times
        return len(times) > ticks and times[-1] - times[-1 - ticks] < seconds


def last_message(child: Child, call: Call, number: int, board: Board) -> Work[Message]:
    """Wait for the message that ends the call with this number, and return it.

    If the child dies or passes a limit, return a message of our own that says so.
    """
    monitor = _LimitMonitor(call.limit(board))
    child.bytes_read = 0  # The limit on output is for each call.
    received = 0
    while True:
        data = child.receive()
        if data is None:  # No message has arrived yet.
            yield 0.0  # Let the window draw a frame.
            if last := _message_if_dead(child, monitor.limit_seconds):
                return last._replace(line=monitor.latest_tick.line)
            continue
        received += 1
        if received % _MESSAGES_PER_PAUSE == 0:  # Even a flood of messages leaves time to draw.
            yield 0.0
        message = _parse_message(data, number, printed=child.printed)
        if message is None:  # It is malformed, or about another call.
            continue
        if message.kind == "event":
            if call.on_event:
                call.on_event(message.text)
            yield 0.0
        elif message.kind in ("tick", "load"):
            if last := monitor.message_if_over_limit(message):
                return last._replace(printed=child.printed)
        else:
            return message


def _parse_message(data: bytes, number: int, printed: bytes) -> Message | None:
    """Return None unless it is well formed, and about the call of that number."""
    found = _MESSAGE.fullmatch(data)
    if not found or int(found["number"]) != number:
        return None
    line = int(found["line"]) or None
    text = found["text"].decode(errors="replace")
    return Message(found["kind"].decode(), float(found["seconds"]), line, text, printed)


def _message_if_dead(child: Child, limit_seconds: float) -> Message | None:
    """Return a message that says why the child sends nothing, or None to keep waiting."""
    if child.bytes_read > MAX_OUTPUT_BYTES:
        return Message("crash", text="Your code printed too much")
    exit_code = child.exit_code()
    if exit_code is not None:
        return _why_it_exited(child, exit_code, limit_seconds)
    if child.silent_seconds > _TIMEOUT_SECONDS:
        # Without ticks we can't tell slow code from a busy machine, so we don't call it slow.
        text = "Your code did not respond for a minute. Try the check again."
        return Message("not_run", text=text)
    return None


def _why_it_exited(child: Child, exit_code: int, limit_seconds: float) -> Message:
    if exit_code in _OUT_OF_CPU_EXIT_CODES:
        return Message("slow", limit_seconds)
    if child.has_sent_a_message:
        text = "Your code ended the whole program instead of returning an answer"
        return Message("crash", text=f"{text}, with exit code {exit_code}")
    printed = child.printed.decode(errors="replace")
    text = f"Your code could not be started (exit code {exit_code}). {printed}"
    return Message("not_run", text=text)


def reply_to(call: Call, board: Board, message: Message) -> Reply:
    """Turn the message that ended a call into a `Reply`, with the answer or what went wrong."""
    reply = Reply(Ending.RETURNED, seconds=message.seconds, problem=call.problem)
    if call.mode == "print":
        printed = message.printed.decode(errors="replace")
        first_lines = printed.split("\n")[:_PRINTED_LINES]
        shown = "\n".join(printable(line, _PRINTED_LINE_LENGTH) for line in first_lines)
        reply = replace(reply, printed=shown.strip(), printed_characters=len(printed))
    if message.kind not in ("answer", "path"):  # The code did not return.
        ending, sentence = _ending_of(message, call.limit(board))
        return replace(reply, ending=ending, message=sentence, line=message.line)
    if call.problem.returns == "path":
        return _with_path(reply, message, call.problem, board)
    return _with_number(reply, message, call.problem, board)


def _ending_of(message: Message, limit_seconds: float) -> tuple[Ending, str]:
    """Return how a call ended without an answer, and a sentence that tells the student."""
    text = printable(message.text)
    match message.kind:
        case "slow":
            return Ending.OUT_OF_TIME, f"Your code was still running after {limit_seconds:.2g} s."
        case "spent":  # The code used up its steps, in the mode "count".
            sentence = (
                "Your code was stopped, because it took far more steps than a correct search needs."
            )
            return Ending.OUT_OF_TIME, sentence
        case "memory":
            return Ending.OUT_OF_MEMORY, "Your code ran out of memory before it had an answer."
        case "deep":
            return Ending.TOO_DEEP, "Your recursion went too deep."
        case "waiting":
            return (
                Ending.WAITING,
                "Your code is stuck, and will never return. Look for a line that makes it wait, "
                "for example for a lock or for another thread.",
            )
        case "empty":
            return Ending.WAITING, "Your code calls get() on an empty queue, so it waits for ever."
        case "not_run":
            return Ending.NOT_RUN, text
        case "broken":  # The code has a syntax error.
            return Ending.UNREADABLE, f"{text.rstrip('.')}."
    return Ending.CRASHED, f"{text.rstrip('.')}."


def _with_number(reply: Reply, message: Message, problem: Problem, board: Board) -> Reply:
    """Return `reply` with the number that the code returned, or with why that is no number."""
    is_list = message.kind == "path"
    text = "an array, a list or an object" if is_list else printable(message.text)
    if _NUMBER.fullmatch(text):
        return replace(reply, moves=_in_moves(int(text), problem, board), returned_number=int(text))
    none_means_no_path = problem.no_path_value is None
    if none_means_no_path and text in _WORDS_FOR_NONE:
        sentence = f'Your code returned {text}, so its answer is "no path".'
        return replace(reply, moves=-1, message=sentence)
    sentence = (
        f"Your code returned {text}, but it must return a whole number, which counts the "
        f"{problem.returns}."
    )
    if is_list or text.startswith(("(", "[")):
        sentence += " Return only the number, not a tuple or an array of results."
    return replace(reply, message=sentence)


def _in_moves(number: int, problem: Problem, board: Board) -> int | None:
    answer_for_no_moves = problem.count(0)  # 1 if the problem counts squares, and not moves
    if number == answer_for_no_moves and board.source == board.destination:
        return 0  # the problem may have the same number for no path
    if number == problem.no_path_value:
        return -1
    moves = number - answer_for_no_moves
    return None if moves == -1 else moves


def _with_path(reply: Reply, message: Message, problem: Problem, board: Board) -> Reply:
    """Return `reply` with the path that the code returned, and its length if it is legal."""
    if message.text == "" or message.text in _WORDS_FOR_NONE:
        return replace(reply, moves=-1, message="Your code's answer is that there is no path.")
    is_list = message.kind == "path"
    if not (is_list and _SQUARES.fullmatch(message.text)):
        what = "a list" if is_list else printable(message.text)
        return replace(reply, message=f"Your code returned {what}, which is not a list of squares.")
    # The text is "row col row col ...", counted from `problem.first_index`, which is 0 or 1.
    numbers = [int(word) - problem.first_index for word in message.text.split()]
    path = list(zip(numbers[::2], numbers[1::2], strict=True))
    reply = replace(reply, path=tuple(path))
    if fault := fault_in_path(path, board):
        return replace(reply, message=fault)
    moves = len(path) - 1
    sentence = f"Your code returns a path of {counted(moves, 'move')}."
    return replace(reply, moves=moves, message=sentence)


def fault_in_path(path: list[Square], board: Board) -> str | None:
    """Return a sentence that says why a path is not legal, or None if it is legal."""
    if path[0] != board.source:
        return f"Your path starts at {name_of(path[0])}, not at the source."
    for here, there in pairwise(path):
        if there not in board.moves.targets(here):
            move = f"from {name_of(here)} to {name_of(there)}"
            return f"Your path goes {move}, which is not a legal move."
        if not board.is_open(there):
            where = "a barrier" if board.contains(there) else "off the board"
            return f"Your path goes to {name_of(there)}, which is {where}."
    if len(path) >= _MAX_PATH_SQUARES:
        return f"Your path has {_MAX_PATH_SQUARES:,} squares or more, which is too many to check."
    if path[-1] != board.destination:
        return f"Your path ends at {name_of(path[-1])}, not at the destination."
    return None
