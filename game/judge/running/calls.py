"""One call of a solution: the request, and watching the child until it replies.

A request is one line of words:

    number seconds fresh mode style rows cols source-row source-col flag-row flag-col cells

The mode is `quiet`, `record` or `print`. Squares and cells have the values that the problem gives.

A harness sends back `kind number seconds line text`. Besides how the call ended, it sends a tick
twenty times a second with the CPU time used so far, so that load on the machine changes nothing.
"""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from game.board import Board, Square, counted, name_of
from game.judge.problems import Problem
from game.judge.results import Ending, Reply, printable
from game.judge.running.child import Child
from game.judge.running.confine import MEMORY
from game.search.work import Work

LOADING_SECONDS = 6.0  # its imports are not held against a board
_IDLE_TICKS = 60
_IDLE_SECONDS = 0.002  # even a starved process gets more than this in that many ticks
_DAWDLING_TICKS = 200
_DAWDLING_SECONDS = 0.2  # at this rate, reaching a board's limit would take minutes
_SILENT_SECONDS = 1.0  # beyond its limit, since Java's collector stops the ticks too
_PATIENCE = 60.0
_MAX_PATH = 5000  # squares; a harness sends no more than this
_OUT_OF_CPU = (-24, 128 + 24)  # SIGXCPU, seen directly and through bubblewrap

_MESSAGE = re.compile(rb"(\w{1,9}) (\d{1,12}) (\d{1,6}(?:\.\d{1,20})?) (\d{1,9}) ?(.*?)\r?")


@dataclass(frozen=True)
class Call:
    number: int
    problem: Problem
    board: Board
    seconds: float
    style: str
    fresh: bool = False  # load the code again first, so that it remembers nothing
    on_event: Callable[[str], None] | None = None  # given to have the call recorded
    may_print: bool = False

    def request(self) -> bytes:
        board = self.board
        mode = "record" if self.on_event else "print" if self.may_print else "quiet"
        how = (self.number, f"{self.seconds:.3f}", int(self.fresh), mode, self.style)
        ends = (at + self.problem.first for at in (*board.source, *board.destination))
        cells: bytes = ((board.barriers.view("u1") ^ self.problem.open) + ord("0")).tobytes()
        return f"{' '.join(map(str, (*how, *board.shape, *ends)))} ".encode() + cells + b"\n"


@dataclass(frozen=True)
class Message:
    kind: str
    seconds: float = 0.0
    line: int | None = None
    text: str = ""

    @property
    def child_survives(self) -> bool:
        """A child that ended a call in one of these ways is fit for another."""
        return self.kind in ("answer", "path", "raised")


def last_message(child: Child, call: Call, has_started: bool) -> Work[Message]:
    """Wait for the message that ends the call, or stand in for it if a limit is passed."""
    tick, count = Message("load"), 0
    clock = deque[float](maxlen=_DAWDLING_TICKS + 1)  # at each of the latest ticks
    while True:
        data = child.receive()
        count += 1
        if data is None or count % 50 == 0:
            yield 0.0
        if data is None:
            limit = call.seconds + (LOADING_SECONDS if tick.kind == "load" else _SILENT_SECONDS)
            if reason := _why_silent(child, has_started, limit):
                seconds = call.seconds if reason.kind == "slow" else tick.seconds
                return Message(reason.kind, seconds, tick.line, reason.text)
            continue
        found = _MESSAGE.fullmatch(data)
        has_started = True
        if not found or int(found[2]) != call.number:
            continue
        text = found[5].decode(errors="replace")
        message = Message(found[1].decode(), float(found[3]), int(found[4]) or None, text)
        if message.kind == "event":
            if call.on_event:
                call.on_event(text)
            continue
        if message.kind not in ("tick", "load"):
            return message
        if message.kind != tick.kind:  # its clock starts again after loading
            clock.clear()
        tick = message
        clock.append(tick.seconds)
        if tick.seconds > (LOADING_SECONDS if tick.kind == "load" else call.seconds):
            return Message("slow", tick.seconds, tick.line)
        if re.fullmatch(r"[0-9]{1,18}", text) and int(text) > MEMORY:  # macOS sets no limit
            return Message("memory", tick.seconds, tick.line)
        idle_ticks = _IDLE_TICKS * (3 if tick.kind == "load" else 1)  # a disk can be slow
        if _gained_under(_IDLE_SECONDS, idle_ticks, clock):
            return Message("waiting", call.seconds, tick.line)
        if _gained_under(_DAWDLING_SECONDS, _DAWDLING_TICKS, clock):
            text = "It hardly ran for ten seconds: it keeps waiting, or the machine is very busy."
            return Message("lost", line=tick.line, text=text)


def _gained_under(seconds: float, ticks: int, clock: deque[float]) -> bool:
    """Only the two ends count. On Windows the clock of an idle child wobbles by 16 ms."""
    return len(clock) > ticks and clock[-1] - clock[-1 - ticks] < seconds


def _why_silent(child: Child, has_started: bool, limit: float) -> Message | None:
    if child.flooded:
        return Message("crash", text="It printed too much")
    code = child.exit_code()
    if code in _OUT_OF_CPU or child.seconds_used_in_silence() > limit:
        return Message("slow")
    if code is not None and not has_started:
        said = child.stray.decode(errors="replace")
        return Message("lost", text=f"It could not be started (exit code {code}). {said}")
    if code is not None:
        return Message("crash", text=f"It ended the program, with exit code {code}")
    if child.silence > _PATIENCE:
        # The clock on the wall can't tell slow code from a busy machine, so it gives no verdict.
        return Message("lost", text="It gave no sign of life for a minute. Try again.")
    return None


def reply_to(call: Call, message: Message) -> Reply:
    kind, text, problem = message.kind, printable(message.text), call.problem
    returned = Reply(Ending.RETURNED, seconds=message.seconds, problem=problem)
    wants_path = problem.returns == "path"
    if kind == "answer" and not wants_path and re.fullmatch(r"-?[0-9]{1,30}", text):
        return replace(returned, answer=_in_moves(int(text), call), number=int(text))
    if kind == "path" and wants_path and re.fullmatch(r"(-?\d{1,20} -?\d{1,20} )*", message.text):
        numbers = [int(word) - problem.first for word in message.text.split()]
        path = list(zip(numbers[::2], numbers[1::2], strict=True))
        if fault := _fault_in(path, call.board):
            return replace(returned, message=fault)
        has = f"a path of {counted(len(path) - 1, 'move')}" if path else "no path"
        return replace(returned, answer=len(path) - 1, message=f"It returns {has}.")
    wanted = "a list of squares" if wants_path else f"a number of {problem.returns}"
    ending, sentence = {
        "answer": (Ending.RETURNED, f"It returned {text}, which is not {wanted}."),
        "path": (Ending.RETURNED, f"It returned a list, which is not {wanted}."),
        "slow": (Ending.OUT_OF_TIME, f"It was still running after {call.seconds:.2g} s."),
        "memory": (Ending.OUT_OF_MEMORY, "It ran out of memory before it had an answer."),
        "deep": (Ending.TOO_DEEP, "Its recursion went too deep."),
        "waiting": (Ending.WAITING, "It is waiting for something that never comes."),
        "lost": (Ending.NOT_RUN, text),
    }.get(kind, (Ending.UNREADABLE if kind == "broken" else Ending.CRASHED, f"{text.rstrip('.')}."))
    return Reply(ending, None, sentence, message.line, message.seconds, problem=problem)


def _in_moves(number: int, call: Call) -> int | None:
    problem, board = call.problem, call.board
    if number == problem.answer(0) and board.source == board.destination:
        return 0  # even where the problem has the same number for no path
    if number == problem.unreachable:
        return -1
    moves = number - problem.answer(0)
    return None if moves == -1 else moves


def _fault_in(path: list[Square], board: Board) -> str | None:
    """Say why a path is not legal. An empty one is the claim that there is none."""
    if path and path[0] != board.source:
        return f"Its path starts at {name_of(path[0])}, not at the source."
    for here, there in pairwise(path):
        if there not in board.moves.targets(here):
            return f"Its path goes from {name_of(here)} to {name_of(there)}, which is not a move."
        if not board.is_open(there):
            where = "a barrier" if board.contains(there) else "off the board"
            return f"Its path goes to {name_of(there)}, which is {where}."
    if len(path) >= _MAX_PATH:
        return f"Its path has {_MAX_PATH:,} squares or more, which is too many to check."
    if path and path[-1] != board.destination:
        return f"Its path ends at {name_of(path[-1])}, not at the destination."
    return None
