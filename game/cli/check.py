"""`knight-path check`: try solutions, and show the smallest board on which each fails."""

import argparse
import json
import os
import re
import signal
from collections.abc import Iterator
from pathlib import Path

from game.board import MOVE_SETS, BoardError
from game.cli.arguments import Parser, tell, tell_notes
from game.formats import knight_parts
from game.judge import (
    SUFFIXES,
    Result,
    Verdict,
    check,
    find_solutions,
    has_sandbox,
    printable,
    reports,
)
from game.search.work import finish
from game.storage.files import (
    is_file,
    is_folder,
    is_same_file,
    make_folder,
    unused_name,
    write_file,
)

_NOT_WORK = ("__pycache__", "__MACOSX", "node_modules", "site-packages", "venv")


def run(words: list[str]) -> int:
    # Being told to stop must clean up as Ctrl+C does.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return _check(_parser().parse_intermixed_args(words))
    finally:
        signal.signal(signal.SIGTERM, before)


def _check(args: argparse.Namespace) -> int:
    files = list(dict.fromkeys(file for path in args.solutions for file in _files_at(path)))
    is_class = len(files) > 1 or any(map(is_folder, args.solutions))
    if is_class and not args.trust and not finish(has_sandbox()):
        raise BoardError(
            "These files would run with no sandbox, able to do whatever you can, since bubblewrap "
            "doesn't work here. Install it (Linux only), or add --trust if you trust them all."
        )
    _prepare_outputs(args, files)

    results: list[Result] = []
    for number, file in enumerate(files, 1):
        if is_class:
            tell(f"checking {number} of {len(files)}: {printable(str(file))}")
        for submission in find_solutions(file, MOVE_SETS.get(args.moves)):
            results.append(result := finish(check(submission)))
            if is_class and not args.json:
                print(reports.as_line(result), flush=True)
            elif not args.json:
                gap = [""] * (len(results) > 1)
                print(*gap, *reports.as_page(result, bool(args.moves)), sep="\n", flush=True)
    passed = sum(result.verdict is Verdict.PASSED for result in results)
    if args.json:
        print(json.dumps([reports.as_json(result) for result in results]))
    elif is_class:
        print(f"{passed} of {len(results)} passed. Check one file alone to see its board.")
    _write_outputs(args, results)
    return int(passed < len(results))


def _parser() -> Parser:
    description = "Run solutions of LintCode 611 or 630, in Python, Java or C++, on many boards."
    parser = Parser("knight-path check", description)
    add = parser.add_argument
    add("solutions", nargs="+", type=Path, metavar="SOLUTION|FOLDER", help="code, or notes with it")
    add("--json", action="store_true", help="print a list, with an object for each solution")
    add("--csv", type=Path, metavar="FILE", help="write a mark sheet")
    add("--save", type=Path, metavar="FOLDER", help="keep each failing board as a lesson")
    add("--trust", action="store_true", help="run several files even where there is no sandbox")
    add("--moves", choices=MOVE_SETS, help="LintCode 611 or 630, whatever the code suggests")
    return parser


def _files_at(path: Path) -> list[Path]:
    if is_folder(path):
        if files := sorted(_walk(path), key=_natural_order):
            return files
        raise BoardError(f"{printable(str(path))} has no Python, Java, C++ or Markdown file.")
    if not is_file(path):
        raise BoardError(f"Can't read {printable(str(path))}: there is no such file or folder.")
    return [path]


def _walk(top: Path) -> Iterator[Path]:
    for folder, inner, names in os.walk(top):
        inner[:] = [name for name in inner if name[0] != "." and name not in _NOT_WORK]
        for path in (Path(folder, name) for name in names if name[0] != "."):
            # A link could bring one of the teacher's own files into the sandbox.
            if path.suffix.lower() in SUFFIXES and is_file(path) and not path.is_symlink():
                yield path
            else:
                tell_notes(f"{printable(str(path))} is left out: it is a link, or not source code.")


def _natural_order(path: Path) -> list[tuple[str, int]]:
    parts = re.findall(r"(\D*)(\d{0,18})", str(path).lower())
    return [(text, int(number or -1)) for text, number in parts]


def _prepare_outputs(args: argparse.Namespace, files: list[Path]) -> None:
    """Refuse now what would otherwise fail only after the whole class has been run."""
    if args.save:
        make_folder(args.save)
    if sheet := args.csv:
        if sheet.suffix.lower() in SUFFIXES or any(is_same_file(sheet, file) for file in files):
            raise BoardError(f"--csv {sheet} could overwrite a solution. Give a name with .csv.")
        if is_folder(sheet) or not is_folder(sheet.parent):
            raise BoardError(f"Can't write {sheet}: it must be a file in a folder that exists.")


def _write_outputs(args: argparse.Namespace, results: list[Result]) -> None:
    if args.csv:
        write_file(args.csv, [reports.mark_sheet(results)])
    for result in results:
        if args.save and result.failure:
            file = result.submission.path
            is_shared = (
                len({r.submission.path for r in results if r.submission.path.stem == file.stem}) > 1
            )
            name = f"{file.parent.name}-{file.stem}" if is_shared else file.stem
            stem = re.sub(r"[^\w-]+", "-", name).strip("-")[:60] or "solution"
            path = unused_name(args.save / f"{stem}.knight")
            write_file(path, knight_parts(reports.as_lesson(result)))
            tell(f"saved {printable(str(path))}")
