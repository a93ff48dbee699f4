"""Asks a child to call a solution, and watches the child until it replies.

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
from itertools import count, pairwise
from typing import NamedTuple

from game.board import Board, Square, counted, name_of
from game.judge.problems import Problem
from game.judge.results import Ending, Reply, printable
from game.judge.running.child import MAX_OUTPUT, Child
from game.judge.running.confine import MEMORY
from game.search.work import Work

_LOADING_SECONDS = 6.0  # Its imports are not held against a board.
_SECONDS_A_SQUARE = 20e-6
_IDLE_TICKS = 60
_IDLE_SECONDS = 0.002  # Even a starved process gets more than this in that many ticks.
_DAWDLING_TICKS = 200
_DAWDLING_SECONDS = 0.2  # At this rate, reaching a board's limit would take minutes.
_PATIENCE = 60.0
_MAX_PATH = 5000  # A harness sends no more squares than this.
_PRINTED_LINES = 10
_NOTHING = ("None", "null", "nullopt")
_OUT_OF_CPU = (-24, 128 + 24)  # This is SIGXCPU, seen directly and through bubblewrap.

_MESSAGE = re.compile(rb"(\w{1,9}) (\d{1,12}) (\d{1,6}(?:\.\d{1,20})?) (\d{1,9}) ?(.*?)\r?")


@dataclass(frozen=True)
class Call:
    """This says how a solution is to be called, on any board."""

    problem: Problem
    style: str
    seconds: float
    fresh: bool  # The code is loaded again first, so that it remembers nothing.
    mode: str = "quiet"
    on_event: Callable[[str], None] | None = None  # This is given what is recorded.

    def limit(self, board: Board) -> float:
        return self.seconds + _SECONDS_A_SQUARE * board.barriers.size

    def request(self, number: int, board: Board) -> bytes:
        how = (number, f"{self.limit(board):.3f}", int(self.fresh), self.mode, self.style)
        ends = (at + self.problem.first for at in (*board.source, *board.destination))
        cells: bytes = ((board.barriers.view("u1") ^ self.problem.open) + ord("0")).tobytes()
        return f"{' '.join(map(str, (*how, *board.shape, *ends)))} ".encode() + cells + b"\n"


class Message(NamedTuple):
    kind: str
    seconds: float = 0.0
    line: int | None = None
    text: str = ""
    stray: bytes = b""  # This is what the child had printed by then.

    @property
    def child_survives(self) -> bool:
        """A child that ended a call in one of these ways is fit for another."""
        return self.kind in ("answer", "path", "raised")


def last_message(child: Child, call: Call, number: int, board: Board) -> Work[Message]:
    """Wait for the message that ends a call, or stand in for it if a limit is passed."""
    tick, limit, child.bytes_read = Message("load"), call.limit(board), 0
    clock = deque[float](maxlen=_DAWDLING_TICKS + 1)  # It holds the time at the latest ticks.
    for heard in count(1):
        data = child.receive()
        if data is None or heard % 50 == 0:
            yield 0.0
        if data is None and (reason := _why_silent(child, limit)):
            return reason._replace(line=tick.line)
        found = _MESSAGE.fullmatch(data or b"")
        if not found or int(found[2]) != number:
            continue
        kind, text = found[1].decode(), found[5].decode(errors="replace")
        message = Message(kind, float(found[3]), int(found[4]) or None, text, child.stray)
        if kind == "event":
            if call.on_event:
                call.on_event(text)
            yield 0.0
            continue
        if kind not in ("tick", "load"):
            return message
        if kind != tick.kind:  # Its clock starts again after loading.
            clock.clear()
        tick = message
        clock.append(tick.seconds)
        if tick.seconds > (_LOADING_SECONDS if kind == "load" else limit):
            return Message("slow", tick.seconds, tick.line)
        if re.fullmatch(r"[0-9]{1,18}", text) and int(text) > MEMORY:  # macOS sets no limit.
            return Message("memory", tick.seconds, tick.line)
        if _gained_under(_IDLE_SECONDS, _IDLE_TICKS * (3 if kind == "load" else 1), clock):
            return Message("waiting", limit, tick.line)
        if _gained_under(_DAWDLING_SECONDS, _DAWDLING_TICKS, clock):
            break
    text = "It hardly ran for ten seconds: it keeps waiting, or the machine is very busy."
    return Message("lost", line=tick.line, text=text)


def _gained_under(seconds: float, ticks: int, clock: deque[float]) -> bool:
    """Only the two ends count. On Windows the clock of an idle child wobbles by 16 ms."""
    return len(clock) > ticks and clock[-1] - clock[-1 - ticks] < seconds


def _why_silent(child: Child, limit: float) -> Message | None:
    if child.bytes_read > MAX_OUTPUT:
        return Message("crash", text="It printed too much")
    code = child.exit_code()
    if code in _OUT_OF_CPU:
        return Message("slow", limit)
    if code is not None and not child.has_spoken:
        said = child.stray.decode(errors="replace")
        return Message("lost", text=f"It could not be started (exit code {code}). {said}")
    if code is not None:
        return Message("crash", text=f"It ended the program, with exit code {code}")
    if child.silence > _PATIENCE:
        # The clock on the wall can't tell slow code from a busy machine, so it gives no verdict.
        return Message("lost", text="It gave no sign of life for a minute. Try again.")
    return None


def reply_to(call: Call, board: Board, message: Message) -> Reply:
    kind, text, problem = message.kind, printable(message.text), call.problem
    lines = message.stray.decode(errors="replace").split("\n") if call.mode == "print" else []
    printed = "\n".join(printable(line, 100) for line in lines[:_PRINTED_LINES]).strip()
    returned = Reply(Ending.RETURNED, seconds=message.seconds, problem=problem, printed=printed)
    wants_path = problem.returns == "path"
    if kind == "answer" and text in _NOTHING and (wants_path or problem.unreachable is None):
        said = "It returns no path." if wants_path else f"It returned {text}, for no path."
        return replace(returned, answer=-1, message=said)
    if kind == "answer" and not wants_path and re.fullmatch(r"-?[0-9]{1,30}", text):
        return replace(returned, answer=_in_moves(int(text), problem, board), number=int(text))
    if kind == "path" and wants_path and re.fullmatch(r"(-?\d{1,20} -?\d{1,20} )*", message.text):
        numbers = [int(word) - problem.first for word in message.text.split()]
        path = list(zip(numbers[::2], numbers[1::2], strict=True))
        if fault := _fault_in(path, board):
            return replace(returned, message=fault)
        has = f"a path of {counted(len(path) - 1, 'move')}" if path else "no path"
        return replace(returned, answer=len(path) - 1, message=f"It returns {has}.")
    wanted = "a list of squares" if wants_path else f"a number of {problem.returns}"
    ending, sentence = {
        "answer": (Ending.RETURNED, f"It returned {text}, which is not {wanted}."),
        "path": (Ending.RETURNED, f"It returned a list, which is not {wanted}."),
        "slow": (Ending.OUT_OF_TIME, f"It was still running after {call.limit(board):.2g} s."),
        "memory": (Ending.OUT_OF_MEMORY, "It ran out of memory before it had an answer."),
        "deep": (Ending.TOO_DEEP, "Its recursion went too deep."),
        "waiting": (Ending.WAITING, "It is waiting for something that never comes."),
        "lost": (Ending.NOT_RUN, text),
    }.get(kind, (Ending.UNREADABLE if kind == "broken" else Ending.CRASHED, f"{text.rstrip('.')}."))
    return replace(returned, ending=ending, message=sentence, line=message.line)


def _in_moves(number: int, problem: Problem, board: Board) -> int | None:
    if number == problem.count(0) and board.source == board.destination:
        return 0  # The problem may have the same number for no path.
    if number == problem.unreachable:
        return -1
    moves = number - problem.count(0)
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
