"""`knight-path check` tries solutions, shows where each fails, and marks a class."""

import argparse
import glob
import json
import os
import re
import signal
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from game.board import MOVE_SETS, UserError, counted
from game.cli.arguments import Parser, tell, tell_notes
from game.cli.terminal import command_line, show, side_by_side
from game.formats import knight_parts
from game.judge import Result, Verdict, check, printable, why_no_sandbox
from game.judge.finding.find import SUFFIXES
from game.judge.finding.hand_ins import Collector, HandIn
from game.judge.marking import reports
from game.judge.problems import BUNDLED, load_problem
from game.search.work import Work
from game.storage.files import is_file, is_folder, is_missing, make_folder, unused_name
from game.storage.outputs import Outputs, was_written

MOST_AT_ONCE = 4  # Each may take 1 GiB.

Marked = tuple[HandIn, list[Result]]


def run(words: list[str]) -> int:
    args = _parser().parse_intermixed_args(words)
    # Being told to stop must clean up as Ctrl+C does.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with tempfile.TemporaryDirectory("", "knight-path-", ignore_cleanup_errors=True) as scratch:
            return _check(args, Path(scratch))
    finally:
        signal.signal(signal.SIGTERM, before)


def _parser() -> Parser:
    description = "Run shortest-path solutions, in Python, Java or C++, on many boards."
    parser = Parser("knight-path check", description)
    add = parser.add_argument
    add("solutions", nargs="+", metavar="SOLUTION|FOLDER|ZIP", help="code, or a class's hand-ins")
    add("--problem", metavar="NAME|FILE", help=f"a TOML file, or one of {', '.join(BUNDLED)}")
    add("--moves", choices=MOVE_SETS, help="judge by these moves, whatever the problem's are")
    add("--json", action="store_true", help="print a list, with an object for each solution")
    add("--csv", type=Path, metavar="FILE", help="write a mark sheet")
    add("--feedback", type=Path, metavar="FOLDER", help="write a file for each student")
    add("--gradescope", type=Path, metavar="FILE", help="write results.json for one hand-in")
    add("--save", type=Path, metavar="FOLDER", help="keep each failing board as a lesson")
    add("--force", action="store_true", help="replace files that were edited or are not ours")
    add("--trust", action="store_true", help="run the code even where there is no sandbox")
    return parser


def _check(args: argparse.Namespace, scratch: Path) -> int:
    paths = list(dict.fromkeys(path for word in args.solutions for path in _expanded(word)))
    problem = load_problem(args.problem) if args.problem is not None else None

    def is_output(path: Path) -> bool:
        return was_written(path) or path in (args.feedback, args.save)

    collector = Collector(scratch, MOVE_SETS.get(args.moves), problem, is_output, tell_notes)
    hand_ins = collector.collect(paths, as_one=bool(args.gradescope))
    is_trusted = args.trust or _ask_for_trust(hand_ins)
    writer = _Writer(args, hand_ins, paths)
    is_class = len(hand_ins) > 1 or is_folder(paths[0])
    marked: dict[int, Marked] = {}
    shown = 0
    try:
        works = [_mark(hand_in, is_trusted) for hand_in in hand_ins]
        with closing(side_by_side(works, min(os.cpu_count() or 1, MOST_AT_ONCE))) as finished:
            for number, results in finished:
                marked[number] = hand_ins[number], results
                if is_class and (args.json or not sys.stdout.isatty()):
                    tell(f"checked {len(marked)} of {len(hand_ins)}")
                while shown in marked:
                    _show(marked[shown][1], args, is_class)
                    shown += 1
    finally:  # Whatever stopped the run, what is finished is kept.
        in_order = [marked[number] for number in sorted(marked)]
        every = [result for _, results in in_order for result in results]
        if is_class and len(marked) < len(hand_ins):
            tell(f"stopped early: the results have {len(marked)} of {len(hand_ins)} students")
        if marked:
            is_written = writer.write(in_order)
            for _, results in in_order[shown:]:
                _show(results, args, is_class)
            if args.json:
                show(json.dumps(list(map(reports.as_json, every))))
    passed = sum(result.verdict is Verdict.PASSED for result in every)
    if is_class and not args.json:
        more = "" if args.feedback else " Add --feedback FOLDER to see each failing board."
        whose = f", from {counted(len(marked), 'student')}" if len(every) > len(marked) else ""
        show(f"{passed} of {len(every)} passed{whose}.{more if passed < len(every) else ''}")
    if problem and len(hand_ins) > 1 and not any(result.submission.name for result in every):
        tell(f"Nobody has {problem.call}. Is the call in the problem right?")
    return int(passed < len(every)) if is_written else 2


def _expanded(word: str) -> list[Path]:
    """Windows shells leave wildcards to the program."""
    matches = sorted(glob.glob(word)) if is_missing(Path(word)) else []  # noqa: PTH207
    return [Path(each) for each in matches or [word]]


def _ask_for_trust(hand_ins: list[HandIn]) -> bool:
    """Return whether the user agrees to run the code unconfined. With a sandbox nobody is asked."""
    files = {each.path for hand_in in hand_ins for each in hand_in.solutions if not each.refusal}
    if not files or not (why := why_no_sandbox()):
        return False
    what = counted(len(files), "file") if len(files) > 1 else printable(str(min(files)))
    risk = f"{what} would run with no sandbox, able to read, change or send whatever you can."
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        raise UserError(f"{risk} Add --trust if you trust the code. {why}")
    print(f"{why}\n{risk}\nRun it anyway? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise UserError("Nothing was run.")
    return True


def _mark(hand_in: HandIn, is_trusted: bool) -> Work[list[Result]]:
    results = []
    for solution in hand_in.solutions:
        results.append((yield from check(replace(solution, is_trusted=is_trusted))))
    return results


def _show(results: list[Result], args: argparse.Namespace, is_class: bool) -> None:
    if args.json:
        return
    if is_class:
        show(*map(reports.as_line, results))
    else:
        pages = ([*reports.as_page(result), *_next_steps(result, args)] for result in results)
        show("\n\n".join(map("\n".join, pages)))


def _next_steps(result: Result, args: argparse.Namespace) -> Iterator[str]:
    """Yield commands to paste. The window can't open a file that is inside a zip."""
    path = result.submission.path
    given = {"--problem": args.problem, "--moves": args.moves}
    flags = [word for flag, value in given.items() if value for word in (flag, value)]
    if result.failure and is_file(path) and (command := command_line("--solution", path, *flags)):
        yield f"Watch it: {command}"
    if result.lesson and (command := command_line("--lesson", result.lesson)):
        yield f"The lesson on this mistake: {command}"


class _Writer:
    """This writes the files that the flags ask for. It first refuses any that it could not."""

    def __init__(self, args: argparse.Namespace, hand_ins: list[HandIn], paths: list[Path]) -> None:
        self._args, self._stems = args, _file_stems(hand_ins)
        read = [file.shown for hand_in in hand_ins for file in hand_in.files]
        self._outputs = Outputs([*paths, *read, Path(args.problem or "")], args.force)
        wanted = [(args.csv, reports.SHEET_START), (args.gradescope, b'{"score": ')]
        for path, _ in wanted:
            if path and path.suffix.lower() in (*SUFFIXES, ".zip"):
                raise UserError(f"{path} could be a solution. Give a name with .csv or .json.")
        if args.save:
            make_folder(args.save)
            self._outputs.check(unused_name(args.save / "solution.knight"))
        if args.feedback:
            make_folder(args.feedback)
            start = reports.FEEDBACK_START.encode()
            wanted += [(args.feedback / f"{stem}.txt", start) for stem in self._stems.values()]
        refused = {}
        for path, telltale in (each for each in wanted if each[0]):
            try:  # A file that we wrote and the user then edited is refused now, not after the run.
                self._outputs.check(path, None if was_written(path) else telltale)
            except UserError as error:
                refused[str(path)] = error
        if refused:
            first, *others = refused
            also = f" These are refused too: {', '.join(others)}." if others else ""
            raise UserError(f"{refused[first]}{also}")

    def write(self, marked: Sequence[Marked]) -> bool:
        """Return whether every file went where it was asked to."""
        is_written = True
        for path, content in self._files(marked):
            try:
                self._outputs.write({path: content})
            except UserError as error:
                is_written = False
                tell(f"error: {error} The results are in {self._rescue(path, content)} instead.")
        return is_written

    def _files(self, marked: Sequence[Marked]) -> Iterator[tuple[Path, bytes]]:
        args = self._args
        if args.csv:
            yield args.csv, reports.mark_sheet([results for _, results in marked])
        for hand_in, results in marked:
            stem = self._stems[hand_in]
            own = [_as_handed_in(each, hand_in) for each in results]
            if args.feedback:
                yield args.feedback / f"{stem}.txt", reports.feedback(hand_in.student, own)
            if args.gradescope:
                yield args.gradescope, reports.gradescope(own)
            for result in results:
                if args.save and result.failure:
                    path = unused_name(args.save / f"{stem}.knight")
                    yield path, b"".join(knight_parts(reports.as_lesson(result)))
                    tell(f"saved {printable(str(path))}")

    def _rescue(self, path: Path, content: bytes) -> Path:
        """A file can be opened in Excel or edited while the class runs."""
        try:
            self._outputs.write({(other := unused_name(path)): content})
        except UserError:
            other = Path(tempfile.mkdtemp(prefix="knight-path-results-"), path.name)
            self._outputs.write({other: content})
        return other


def _as_handed_in(result: Result, hand_in: HandIn) -> Result:
    """Return the result with its file named as the student named it."""
    path = Path(hand_in.own_name(result.submission))
    return replace(result, submission=replace(result.submission, path=path))


def _file_stems(hand_ins: list[HandIn]) -> dict[HandIn, str]:
    """Give each student a file name that is valid, and their own, on any system."""
    stems: dict[HandIn, str] = {}
    for hand_in in hand_ins:
        name = re.sub(r"\.[a-z+]+$", "", hand_in.student)
        stem = base = re.sub(r"[^\w-]+", "-", name).strip("-")[-60:] or "solution"
        number = 1
        while stem.casefold() in map(str.casefold, stems.values()):
            number += 1
            stem = f"{base}-{number}"
        stems[hand_in] = stem
    return stems
