"""Calls a Python solution. The main thread only reports on the thread that does the work."""

import ast
import builtins
import importlib
import io
import json
import operator
import os
import reprlib
import sys
import threading
import time
import types
import warnings
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

if sys.platform != "win32":
    import resource

FILE = "<solution>"
TICK = 0.05
LOADING_SECONDS = 6
STACK = 128 << 20
DEPTH = 50_000
MAX_PATH = 5000
HELPERS = str(Path(__file__).with_name("helpers"))
PRINT = print

# A judge has already imported these.
MODULES = "bisect collections copy functools heapq itertools math operator queue re string sys"
NAMES = {
    "collections": "Counter OrderedDict defaultdict deque namedtuple",
    "functools": "cache lru_cache reduce",
    "heapq": "heapify heappop heappush",
    "itertools": "product",
    "math": "inf",
    "queue": "PriorityQueue",
    "sys": "exit",
    "typing": "Any Deque Dict Iterable Iterator List Optional Sequence Set Tuple Union",
}


class Point:
    """This is as LintCode defines it, so two Points on one square are not equal."""

    def __init__(self, a: int = 0, b: int = 0, *, x: int | None = None, y: int | None = None):
        self.x, self.y = a if x is None else x, b if y is None else y

    def __repr__(self) -> str:
        return f"Point({self.x}, {self.y})"


def supply_what_a_judge_does() -> None:
    supplied: dict[str, Any] = {name: importlib.import_module(name) for name in MODULES.split()}
    for module, names in NAMES.items():
        supplied |= {name: getattr(sys.modules[module], name) for name in names.split()}
    queue = sys.modules["Queue"] = supplied["queue"]
    queue.Queue.Queue = queue.Queue  # Both Queue() and Python 2's Queue.Queue() work.
    sys.modules["lintcode"] = types.ModuleType("lintcode")
    vars(sys.modules["lintcode"])["Point"] = Point
    vars(sys)["maxint"] = sys.maxsize
    vars(builtins).update(supplied, Point=Point, Queue=queue.Queue, xrange=range, long=int)
    vars(builtins).update(quit=sys.exit, print=lambda *_, **__: None)


class Harness:
    def __init__(self, job: dict[str, Any]) -> None:
        self.job = job
        self.requests, self.replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)
        self.state: tuple[str, int, float] | None = None  # It has a kind, a call and a start time.
        self.number, self.slept, self.watching = 0, 0.0, 0.0
        self.statements: list[types.CodeType] | None = None
        self.recorder: Any = None
        self.names: dict[str, Any] = {}
        self.earlier_errors: list[tuple[int, str]] = []
        self.sleep, time.sleep = time.sleep, self.charged_sleep

    def charged_sleep(self, seconds: Any) -> None:
        """Sleeping takes no CPU time, so a loop that sleeps would never reach its limit."""
        self.slept += seconds
        self.sleep(seconds)

    def clock(self) -> float:
        return time.process_time() - self.watching + self.slept

    def send(self, kind: str, text: str = "", line: int = 0, state: Any = None) -> None:
        _, number, start = state or self.state or ("", 0, self.clock())
        head = f"\n\x1eknight-path {kind} {number} {max(self.clock() - start, 0):.6f} {line}"
        body = text.replace("\n", " ").encode(errors="replace")
        try:
            self.replies.write(head.encode() + b" " + body + b"\n")
            self.replies.flush()
        except OSError:
            os._exit(1)  # Nobody is listening any more.

    def watch(self, worker: threading.Thread) -> None:
        before = time.thread_time()
        while worker.is_alive():
            self.sleep(TICK)
            self.watching = time.thread_time() - before
            if state := self.state:
                with suppress(MemoryError):
                    frame = sys._current_frames().get(worker.ident or 0)
                    while frame and frame.f_code.co_filename != FILE:
                        frame = frame.f_back
                    line = running_line(frame) if frame else 0
                    if recorder := self.recorder:
                        recorder.send_events()
                    self.send(state[0], str(peak_memory()), line, state)

    def begin(self, kind: str, seconds: float) -> None:
        self.state = kind, self.number, self.clock()
        if sys.platform != "win32":
            # One long operation, such as 9**9**9, stops the ticks too.
            hard = resource.getrlimit(resource.RLIMIT_CPU)[1]
            with suppress(ValueError):
                soft = int(time.process_time() + seconds + 2)
                resource.setrlimit(resource.RLIMIT_CPU, (soft, hard))

    def serve(self) -> None:
        self.send("ready")
        for request in self.requests:
            number, seconds, fresh, mode, style, *numbers, cells = request.decode().split()
            self.number = int(number)
            try:
                reply = self.call(float(seconds), fresh == "1", mode, style, numbers, cells)
            except BaseException as error:
                reply = self.describe(error)
            self.send(*reply)
            self.state = None

    def call(
        self, seconds: float, fresh: bool, mode: str, style: str, numbers: list[str], cells: str
    ) -> tuple[str, str, int]:
        rows, cols, *ends = map(int, numbers)
        self.begin("load", LOADING_SECONDS)
        module = importlib.import_module("recorder") if mode == "record" else None
        recorder = self.recorder = module and module.Recorder(self.send, FILE)
        must_load = fresh or recorder or self.statements is None
        if must_load:
            self.load(recorder)
        arguments = self.arguments(style, rows, cols, ends, cells)
        function = self.function()
        self.begin("tick", seconds)
        if must_load:
            self.send("tick")  # This ends the loading, even if no other tick comes.
        if recorder:
            self.statements = None  # The next call must not get the recorded version.
            return self.reply(recorder.record(function, arguments))
        if mode == "print":  # It goes straight to the parent, so that a hang loses nothing.
            pipe = open(self.replies.fileno(), "wb", buffering=0, closefd=False)  # noqa: SIM115
            sys.stdout = io.TextIOWrapper(pipe, "utf-8", "replace", write_through=True)
            builtins.print = PRINT
        return self.reply(function(*arguments))

    def reply(self, answer: Any) -> tuple[str, str, int]:
        if self.job["wants_path"] and not isinstance(answer, str | set | dict):
            with suppress(TypeError, ValueError):
                squares = map(row_and_col, islice(() if answer is None else answer, MAX_PATH))
                return "path", "".join(f"{row} {col} " for row, col in squares), 0
        return "answer", as_text(answer), 0

    def load(self, recorder: Any) -> None:
        """Run a statement at a time, since one that fails, such as input(), may not be needed."""
        if recorder or self.statements is None:
            tree = ast.parse(self.job["code"], FILE)
            for node in ast.walk(tree) if self.job["python2"] else ():
                if isinstance(node, ast.BinOp | ast.AugAssign) and isinstance(node.op, ast.Div):
                    node.op = ast.FloorDiv()  # In Python 2, / meant this between whole numbers.
            tree = recorder.instrument(tree) if recorder else tree
            lazy_annotations = importlib.import_module("__future__").annotations.compiler_flag
            self.statements = [
                compile(ast.Module([statement], []), FILE, "exec", lazy_annotations)
                for statement in tree.body
            ]
        for name, helper in list(sys.modules.items()):
            if str(getattr(helper, "__dict__", {}).get("__file__")).startswith(HELPERS):
                del sys.modules[name]  # It too starts afresh.
        module = sys.modules["_solution_"] = types.ModuleType("_solution_")
        module.__package__, module.__path__ = "_solution_", [HELPERS]  # Relative imports work.
        self.names, self.earlier_errors = vars(module), []
        self.names["_recorder_"] = recorder
        for statement in self.statements:
            try:
                exec(statement, self.names)
            except (Exception, SystemExit) as error:
                if self.job["top"] in statement.co_names:
                    raise
                self.earlier_errors.append((line_of(error), summary(error)))
        sys.setrecursionlimit(DEPTH)

    def function(self) -> Any:
        owners, name = self.job["owners"], self.job["function"]
        if owners:
            return getattr(self.names[owners[0]](), name)
        if self.job["wants_self"]:  # The methods were pasted without their class.
            members = {key: value for key, value in self.names.items() if key[:2] != "__"}
            return getattr(type("Solution", (), members)(), name)
        return self.names[name]

    def arguments(self, style: str, rows: int, cols: int, ends: list[int], cells: str) -> list[Any]:
        square_style, grid_style = style.split("-")
        zero, one = (False, True) if grid_style == "bools" else self.job["characters"] or (0, 1)
        values = {"0": zero, "1": one}
        flat = [values[cell] for cell in cells]
        grid: Any = [flat[start : start + cols] for start in range(0, len(flat), cols)]
        if grid_style == "strings":
            grid = ["".join(row) for row in grid]
        if grid_style == "array":
            grid = importlib.import_module("numpy").array(grid)
        given = {"grid": grid, "rows": rows, "cols": cols, "size": rows}
        for name, (row, col) in (("source", ends[:2]), ("destination", ends[2:])):
            pair = (row, col) if square_style == "tuples" else [row, col]
            square = self.point(row, col) if square_style == "points" else pair
            given |= {name: square, f"{name}_row": row, f"{name}_col": col}
        return [given[word] for word in self.job["arguments"]]

    def point(self, row: int, col: int) -> object:
        with suppress(TypeError):  # Their own class may want other arguments.
            return self.names.get(self.job["point"], Point)(row, col)
        return Point(row, col)

    def describe(self, error: BaseException) -> tuple[str, str, int]:
        if isinstance(error, MemoryError):
            return "memory", "", line_of(error)
        if isinstance(error, RecursionError):
            return "deep", "", line_of(error)
        if isinstance(error, SyntaxError) and error.filename == FILE:
            return "broken", f"SyntaxError: {error.msg}", error.lineno or 0
        text = summary(error)
        if isinstance(error, NameError) and self.earlier_errors:
            line, earlier = self.earlier_errors[0]
            text += f". Before that, line {line} failed with {earlier}"
        return "raised", text, line_of(error)


def row_and_col(square: Any) -> list[int]:
    """A square is a pair, or an object whose first two fields are the pair."""
    if hasattr(square, "__len__"):
        row, col = square
    elif hasattr(square, "x"):
        row, col = square.x, square.y
    else:
        row, col, *_ = vars(square).values()
    return [operator.index(row), operator.index(col)]


def as_text(answer: Any) -> str:
    if isinstance(answer, float) and answer.is_integer():
        answer = int(answer)
    if not isinstance(answer, bool):
        with suppress(TypeError, ValueError):
            return str(operator.index(answer))[:100]
    return reprlib.repr(answer)


def summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"[:300].removesuffix(": ")


def running_line(frame: Any) -> int:
    """The jump that closes a loop may have no line, and that is just where a thread pauses."""
    at = frame.f_lasti
    lines = [line for start, _, line in frame.f_code.co_lines() if line and start <= at]
    return int(lines[-1]) if lines else 0


def line_of(error: BaseException) -> int:
    line, entry = 0, error.__traceback__
    while entry:
        if entry.tb_frame.f_code.co_filename == FILE:
            line = entry.tb_lineno or line
        entry = entry.tb_next
    return line


def peak_memory() -> int:
    """Only macOS needs this watched, since it ignores the limit on memory."""
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return 0


def main() -> None:
    job = json.loads(Path(__file__).with_name("job.json").read_bytes())
    sys.path += [HELPERS, *job["libraries"]]
    warnings.simplefilter("ignore")
    supply_what_a_judge_does()
    harness = Harness(job)
    threading.stack_size(STACK)
    worker = threading.Thread(target=harness.serve, daemon=True)
    worker.start()
    threading.stack_size(0)
    harness.watch(worker)
    os._exit(0)


if __name__ == "__main__":
    main()
