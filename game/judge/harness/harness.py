"""Runs in a child process, and calls a student's Python code whenever the parent process asks.

The *job* is a dict from the parent, with the code and how to call it. *Helpers* are the student's
other files. Each request has a *mode*: "quiet" ignores printing, "print" sends it to the parent,
"record" follows the code with a *tracer*, and "count" stops it after too many steps.
A worker thread runs the code. Meanwhile the main thread sends *ticks*, which give the CPU time so
far, so that the parent can stop code that never ends. `running/calls.py` is the other side.
"""

import ast
import builtins
import importlib.machinery
import io
import json
import operator
import os
import queue
import reprlib
import sys
import threading
import time
import types
import warnings
from collections.abc import Callable
from contextlib import suppress
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any

if sys.platform != "win32":
    import resource

FILE = "<solution>"
TICK_SECONDS = 0.05
LOADING_SECONDS = 6
STACK_BYTES = 128 << 20
RECURSION_DEPTH = 50_000
MAX_PATH = 5000
OUR_THREADS = 2
BASE_STEP_LIMIT = 200_000  # in the mode "count"; a step is one turn of a loop, or one call
STEP_LIMIT_PER_SQUARE = 100  # a plain BFS takes about 9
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

Report = tuple[str, str, int]  # a kind, a text and a line


class Point:
    """As LintCode defines it, so two Points on one square are not equal."""

    def __init__(self, a: int = 0, b: int = 0, *, x: int | None = None, y: int | None = None):
        self.x = a if x is None else x
        self.y = b if y is None else y

    def __repr__(self) -> str:
        return f"Point({self.x}, {self.y})"


def do_nothing(*_: object, **__: object) -> None:
    pass


def supply_what_a_judge_does() -> None:
    supplied: dict[str, Any] = {name: importlib.import_module(name) for name in MODULES.split()}
    for module, names in NAMES.items():
        supplied |= {name: getattr(sys.modules[module], name) for name in names.split()}
    sys.modules["Queue"] = queue
    supplied["queue"].Queue.Queue = queue.Queue  # both Queue() and Python 2's Queue.Queue() work
    sys.modules["lintcode"] = types.ModuleType("lintcode")
    vars(sys.modules["lintcode"])["Point"] = Point
    vars(sys)["maxint"] = sys.maxsize
    vars(builtins).update(supplied, Point=Point, Queue=queue.Queue, xrange=range, long=int)
    vars(builtins).update(quit=sys.exit, print=do_nothing, _step_=do_nothing)


class EmptyQueue(BaseException):
    """The solution called `get` on an empty queue, and has no other thread that could fill it."""


def make_endless_get_raise() -> None:
    """Make a `get` that would wait for ever raise EmptyQueue, so that it is reported at once."""
    real_get = queue.Queue.get

    def get(self: queue.Queue[Any], block: bool = True, timeout: float | None = None) -> Any:
        if block and timeout is None and threading.active_count() == OUR_THREADS and self.empty():
            raise EmptyQueue
        return real_get(self, block, timeout)

    queue.Queue.get = get  # type: ignore[method-assign]
    vars(queue)["SimpleQueue"] = queue.Queue


def silence_pprint() -> None:
    """Make `pprint` cost as little as `print`, while nobody reads what is printed."""
    module = importlib.import_module("pprint")
    real = module.pprint

    def pprint(*values: Any, **options: Any) -> None:
        if builtins.print is not do_nothing:
            real(*values, **options)

    vars(module)["pprint"] = pprint


class OutOfSteps(BaseException):
    """Not an Exception, so that the solution's own `except` lets it through."""


def add_step_counting(tree: ast.Module) -> None:
    """Start the body of every loop and function with a call of `_step_`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.While | ast.For | ast.FunctionDef):
            step = ast.Expr(ast.Call(ast.Name("_step_", ast.Load()), [], []))
            node.body.insert(0, ast.copy_location(step, node))
    ast.fix_missing_locations(tree)


class CountingLoader(importlib.machinery.SourceFileLoader):
    def source_to_code(self, data: Any, path: Any, *_: Any) -> Any:  # type: ignore[override]
        tree = ast.parse(data, path)
        add_step_counting(tree)
        return compile(tree, path, "exec")


def count_steps_in_imported_helpers() -> None:
    def finder_for(folder: str) -> Any:
        if not folder.startswith(HELPERS):
            raise ImportError
        return importlib.machinery.FileFinder(folder, (CountingLoader, [".py"]))

    sys.path_hooks.insert(0, finder_for)


def step_counter(steps: int) -> Callable[[], None]:
    """Return a quick function that does nothing so many times, and from then on raises."""

    def run_out() -> None:
        raise OutOfSteps

    return chain(repeat(None, steps), iter(run_out, "never")).__next__


def divide_as_python_2(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp | ast.AugAssign) and isinstance(node.op, ast.Div):
            node.op = ast.FloorDiv()


class LoadedSolution:
    """The user's code: loads it, makes its arguments, and puts its answers into words."""

    def __init__(self, job: dict[str, Any]) -> None:
        self.job = job
        self.compiled_mode = ""
        self.statements: list[types.CodeType] = []
        self.globals: dict[str, Any] = {}
        self.earlier_errors: list[tuple[int, str]] = []

    def load(self, mode: str, tracer: Any) -> None:
        """Run the file a statement at a time, so that the student's own tests can't stop it."""
        if mode != self.compiled_mode or tracer:  # Each mode or tracer changes the code in its way.
            self.statements = self.compile_statements(mode, tracer)
            self.compiled_mode = mode
        self.start_new_module()
        self.globals["_tracer_"] = tracer  # Code that is being recorded calls it by this name.
        needed_name = self.job["top"]  # The function to call, or the class that holds it.
        for statement in self.statements:
            try:
                exec(statement, self.globals)
            except (Exception, SystemExit) as error:
                if needed_name in statement.co_names:  # The statement defines it or uses it.
                    raise
                self.earlier_errors.append((line_of(error), summary(error)))
        sys.setrecursionlimit(RECURSION_DEPTH)
        if "random" in sys.modules:  # The same code must always get the same score.
            sys.modules["random"].seed(0)

    def compile_statements(self, mode: str, tracer: Any) -> list[types.CodeType]:
        """Change the code as the mode needs, and compile each top-level statement by itself."""
        tree = ast.parse(self.job["code"], FILE)
        if self.job["python2"]:
            divide_as_python_2(tree)
        if mode == "count":
            add_step_counting(tree)
        if tracer:
            rewriting = importlib.import_module(f"{__package__}.rewriting")
            rewriting.prepare(tree, tracer)
        # With this flag, a type annotation that names something undefined is not an error.
        lazy_annotations = importlib.import_module("__future__").annotations.compiler_flag
        return [
            compile(ast.Module([statement], []), FILE, "exec", flags=lazy_annotations)
            for statement in tree.body
        ]

    def start_new_module(self) -> None:
        for name, helper in list(sys.modules.items()):
            if str(getattr(helper, "__dict__", {}).get("__file__")).startswith(HELPERS):
                del sys.modules[name]
        module = sys.modules["_solution_"] = types.ModuleType("_solution_")
        # As a package, it can import its helpers by relative names.
        module.__package__ = "_solution_"
        module.__path__ = [HELPERS]
        self.globals = vars(module)
        self.earlier_errors = []

    def function(self) -> Any:
        name = self.job["function"]
        if owners := self.job["owners"]:
            return getattr(self.globals[owners[0]](), name)
        if self.job["wants_self"]:  # the methods were pasted without their class
            members = {key: value for key, value in self.globals.items() if key[:2] != "__"}
            return getattr(type("Solution", (), members)(), name)
        return self.globals[name]

    def arguments(self, style: str, numbers: list[int], cells: str) -> list[Any]:
        square_style, grid_style = style.split("-")
        rows, cols, *ends = numbers
        given = {"grid": self.grid(grid_style, cols, cells), "rows": rows, "cols": cols}
        given["size"] = rows
        for name, (row, col) in ("source", ends[:2]), ("destination", ends[2:]):
            given[name] = self.square(square_style, row, col)
            given[f"{name}_row"] = row
            given[f"{name}_col"] = col
        return [given[word] for word in self.job["arguments"]]

    def grid(self, style: str, cols: int, cells: str) -> Any:
        pair = (False, True) if style == "bools" else self.job["cells"]
        values = dict(zip("01", pair, strict=True))
        flat = [values[cell] for cell in cells]
        rows = [flat[start : start + cols] for start in range(0, len(flat), cols)]
        if style == "strings":
            return ["".join(map(str, row)) for row in rows]
        if style == "array":
            return importlib.import_module("numpy").array(rows)
        return rows

    def square(self, style: str, row: int, col: int) -> object:
        if style == "tuples":
            return row, col
        if style == "lists":
            return [row, col]
        with suppress(TypeError):  # their own class may want other arguments
            return self.globals.get(self.job["point"], Point)(row, col)
        return Point(row, col)

    def report_answer(self, answer: Any) -> Report:
        if self.job["wants_path"] and not isinstance(answer, str | set | dict):
            with suppress(TypeError, ValueError):
                squares = map(row_and_col, islice(answer, MAX_PATH))
                return "path", "".join(f"{row} {col} " for row, col in squares), 0
        return "answer", as_text(answer), 0

    def report_error(self, error: BaseException) -> Report:
        """Return the kind, the text and the line number of the message that reports an error."""
        if isinstance(error, OutOfSteps):
            return "spent", "", 0  # It spent all its steps. Line 0 means that no line is to blame.
        if isinstance(error, EmptyQueue):
            return "empty", "", line_of(error)
        if isinstance(error, MemoryError):
            return "memory", "", line_of(error)
        if isinstance(error, RecursionError):
            return "deep", "", line_of(error)
        if isinstance(error, SyntaxError) and error.filename == FILE:
            return "broken", f"SyntaxError: {error.msg}", error.lineno or 0
        text = summary(error)
        # A name may be missing because the statement that defines it failed during loading.
        if isinstance(error, NameError) and self.earlier_errors:
            line, earlier_error = self.earlier_errors[0]
            text += f". Before that, line {line} failed with {earlier_error}"
        return "raised", text, line_of(error)


class Harness:
    """Reads the parent's requests, and tells it how each call is going and how it ended."""

    def __init__(self, solution: LoadedSolution) -> None:
        self.solution = solution
        # Keep our own copies of stdin and stdout, which are the pipes to the parent. Then point
        # stdin, stdout and stderr at the null device, so that the student's code can't use them.
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb")
        null_device = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(null_device, descriptor)

        self.request_number = 0
        # While a request is under way: the kind of its ticks, its number and its start time.
        self.timing: tuple[str, int, float] | None = None
        self.tracer: Any = None
        self.has_just_loaded = False

        # The code's time is the CPU time, plus what it sleeps, minus what our ticks take.
        self.seconds_slept = 0.0
        self.seconds_on_ticks = 0.0
        self.real_sleep = time.sleep
        time.sleep = self.counted_sleep

    def counted_sleep(self, seconds: Any) -> None:
        """Sleep, and count it as CPU time, so that a loop that sleeps reaches its limit."""
        self.seconds_slept += seconds
        self.real_sleep(seconds)

    def clock(self) -> float:
        return time.process_time() - self.seconds_on_ticks + self.seconds_slept

    def send(self, kind: str, text: str = "", line: int = 0, timing: Any = None) -> None:
        _, number, start = timing or self.timing or ("", 0, self.clock())
        head = f"\n\x1eknight-path {kind} {number} {max(self.clock() - start, 0):.6f} {line}"
        body = text.replace("\n", " ").encode(errors="replace")
        try:
            self.replies.write(head.encode() + b" " + body + b"\n")
            self.replies.flush()
        except OSError:
            os._exit(1)  # nobody is listening any more

    def send_ticks(self, worker: threading.Thread) -> None:
        """Send a tick, with the worker's time and line, for as long as the worker lives."""
        before = time.thread_time()
        while worker.is_alive():
            self.real_sleep(TICK_SECONDS)
            self.seconds_on_ticks = time.thread_time() - before
            if timing := self.timing:
                with suppress(MemoryError):
                    if tracer := self.tracer:
                        tracer.send_events()
                    self.send(timing[0], str(peak_memory()), line_in(worker), timing)

    def start_timing(self, tick_kind: str, limit_seconds: float) -> None:
        self.timing = tick_kind, self.request_number, self.clock()
        if sys.platform != "win32":
            # One long operation, such as 9**9**9, stops the ticks too.
            hard = resource.getrlimit(resource.RLIMIT_CPU)[1]
            with suppress(ValueError):
                soft = int(time.process_time() + limit_seconds + 2)
                resource.setrlimit(resource.RLIMIT_CPU, (soft, hard))

    def serve(self) -> None:
        """For each request, call the student's function, and send back its answer or its error."""
        self.send("ready")
        for request in self.requests:
            # `style` says how to pass the board. `squares` has a 0 or a 1 for each square.
            # `fresh` is "1" if the code must be loaded again, so that it remembers nothing.
            words = request.decode().split()
            number, seconds, fresh, mode, style, *size_and_endpoints, squares = words
            self.request_number = int(number)
            try:
                self.start_timing(tick_kind="load", limit_seconds=LOADING_SECONDS)
                self.load(mode, is_fresh=fresh == "1")
                numbers = list(map(int, size_and_endpoints))
                arguments = self.solution.arguments(style, numbers, squares)
                answer = self.call(arguments, mode, float(seconds), square_count=len(squares))
                report = self.solution.report_answer(answer)
            except BaseException as error:
                report = self.solution.report_error(error)
            self.send(*report)
            self.timing = None  # This stops the ticks.

    def load(self, mode: str, is_fresh: bool) -> None:
        vars(builtins)["_step_"] = do_nothing
        self.tracer = None
        if mode == "record":
            module = importlib.import_module(f"{__package__}.tracer")
            self.tracer = module.SolutionTracer(self.send, FILE)
        self.has_just_loaded = is_fresh or mode != self.solution.compiled_mode
        if self.has_just_loaded:
            self.solution.load(mode, self.tracer)

    def call(self, arguments: list[Any], mode: str, limit_seconds: float, square_count: int) -> Any:
        """Call the student's function as the mode asks, and return its answer."""
        function = self.solution.function()
        self.start_timing(tick_kind="tick", limit_seconds=limit_seconds)
        if self.has_just_loaded:
            self.send("tick")  # Tell the parent at once that loading is over.
        if mode == "record":
            return self.tracer.record(function, arguments)
        if mode == "count":
            # We have put a call of `_step_` in every loop and function. Define it as a built-in,
            # so that all the student's files see it. It raises OutOfSteps after `max_steps` calls.
            max_steps = BASE_STEP_LIMIT + STEP_LIMIT_PER_SQUARE * square_count
            vars(builtins)["_step_"] = step_counter(max_steps)
        if mode == "print":  # Print straight to the parent, so that a hang loses nothing.
            pipe = open(self.replies.fileno(), "wb", buffering=0, closefd=False)  # noqa: SIM115
            sys.stdout = io.TextIOWrapper(pipe, "utf-8", "replace", write_through=True)
            builtins.print = PRINT  # The real one, which we had switched off.
        return function(*arguments)


def row_and_col(square: Any) -> list[int]:
    """Return the numbers of a square, which is a pair or an object with two such fields."""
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


def line_in(worker: threading.Thread) -> int:
    """Return the line of the solution that a thread is at, or 0."""
    frame = sys._current_frames().get(worker.ident or 0)
    while frame and frame.f_code.co_filename != FILE:
        frame = frame.f_back
    return running_line(frame) if frame else 0


def running_line(frame: Any) -> int:
    """Return a frame's line, or the line before for a loop's closing jump, which has none."""
    lines = [line for start, _, line in frame.f_code.co_lines() if line and start <= frame.f_lasti]
    return int(lines[-1]) if lines else 0


def line_of(error: BaseException) -> int:
    """Return the last line of the solution in the error's traceback, or 0."""
    line = 0
    entry = error.__traceback__
    while entry:
        if entry.tb_frame.f_code.co_filename == FILE:
            line = entry.tb_lineno or line
        entry = entry.tb_next
    return line


def peak_memory() -> int:
    """Return the bytes used on macOS, which ignores the limit on memory, and elsewhere 0."""
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return 0


def main() -> None:
    """Set Python up for the student's code, and answer requests until the parent sends no more."""
    job = json.loads(Path(__file__).with_name("job.json").read_bytes())
    sys.path += [HELPERS, *job["libraries"]]
    warnings.simplefilter("ignore")
    count_steps_in_imported_helpers()  # The mode "count" must stop an endless loop there too.
    supply_what_a_judge_does()  # Online judges import some names for you, such as `deque`.
    make_endless_get_raise()  # Otherwise `get` on an empty queue.Queue would wait for ever.
    if job["uses_pprint"]:
        silence_pprint()  # Debug printing must not make correct code too slow.
    harness = Harness(LoadedSolution(job))
    threading.stack_size(STACK_BYTES)  # The worker needs a large stack, for deep recursion.
    worker = threading.Thread(target=harness.serve, daemon=True)
    worker.start()
    threading.stack_size(0)  # Any later threads get the default size.
    harness.send_ticks(worker)
    os._exit(0)  # Don't wait for threads that the student's code started.
