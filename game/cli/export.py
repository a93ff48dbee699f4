"""`knight-path export`: the search as a picture, or a course as a handout."""

import argparse
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from game.board import BoardError
from game.cli.arguments import board_parser, read_named_board, read_options, tell_notes, text_of
from game.formats import Document, Lesson, read_course
from game.methods import BFS, METHODS
from game.picture.figure import Figure, handout_page
from game.picture.run_figure import figure_of, prepared_run
from game.search.work import finish
from game.state.course import Course
from game.state.course_files import course_of, read_folder
from game.state.lessons import view_of
from game.state.open_board import OpenBoard
from game.state.runs.choice import why_not_by_layer, why_not_by_square
from game.state.runs.run import Run
from game.state.view_options import ViewOptions
from game.storage.files import folder_entries, is_folder
from game.storage.outputs import Outputs

# Every picture that we write has these bytes, so a file without them is refused before any drawing.
TELLTALES = {".png": b"PNG", ".gif": b"GIF89a", ".svg": b"<svg", ".pdf": b"(Knight Path)"}


def run(words: list[str]) -> None:
    args = _parse(words)
    source = Path("/dev/stdin" if args.file == "-" else args.file)
    lessons = [path for path in folder_entries(source) if path.suffix.lower() == ".knight"]
    outputs = Outputs([source, *lessons], args.force)
    outputs.check(args.out, TELLTALES[args.out.suffix.lower()])
    course = _read(args)
    with TemporaryDirectory() as folder:
        draft = Path(folder, f"draft{args.out.suffix}")
        notes = _draw(course, args, draft)
        outputs.write({args.out: draft.read_bytes()})
    tell_notes(*notes)


def _draw(course: Course, args: argparse.Namespace, path: Path) -> list[str]:
    """Write the picture to `path`, and return notes for the user."""
    from game.ui.export import write_figure, write_gif, write_handout

    if len(course) > 1:
        pages = []
        for number, document in enumerate(course.lessons, 1):
            try:
                figure = _figure(document, args)
            except BoardError as error:
                raise BoardError(f"In lesson {number}: {error}") from error
            pages.append(handout_page(figure, number, args.bare))
        writing = write_handout(pages, path, course.name)
    elif path.suffix.lower() == ".gif":
        search, last, lesson, tree = _moment(course.lessons[0], args)
        writing = write_gif(search, last, path, lesson, bare=args.bare, tree=tree)
    else:
        figure = _figure(course.lessons[0], args)
        writing = write_figure(figure, path, bare=args.bare)
    return finish(writing)


def _parse(words: list[str]) -> argparse.Namespace:
    parser = board_parser(
        "knight-path export", "Draw the answer or one step as a figure, or the search as a GIF."
    )
    parser.add_argument("file", metavar="FILE", help="a board, a course, or - for standard input")
    parser.add_argument("out", metavar="OUT", type=Path, help="a .png, .gif, .svg or .pdf")
    parser.add_argument("--method", choices=METHODS, metavar="NAME", help=", ".join(METHODS))
    stop = parser.add_mutually_exclusive_group()
    stop.add_argument("--layer", type=int, metavar="N", help="stop at this layer")
    stop.add_argument("--step", type=int, metavar="N", help="stop after N dequeues, with the queue")
    parser.add_argument("--bare", action="store_true", help="the board alone, cropped")
    parser.add_argument("--force", action="store_true", help="replace OUT, whoever wrote it")
    args = parser.parse_args(words)
    if args.out.suffix.lower() not in TELLTALES:
        raise BoardError(
            f"The picture's name must end in .svg, .pdf, .png or .gif, not {args.out.name!r}."
        )
    return args


def _read(args: argparse.Namespace) -> Course:
    """Read what is to be drawn. Only a PDF has room for more than the first lesson."""
    path, has_pages = Path(args.file), args.out.suffix.lower() == ".pdf"
    if args.file != "-" and is_folder(path):
        if not has_pages:
            raise BoardError(f"{path} is a folder. Export it as a .pdf, or name one of its files.")
        course, notes = read_folder(path, read_options(args))
    elif has_pages:
        readings = read_course(text_of(args.file), read_options(args))
        course, notes = course_of(readings, path)
        notes = notes if len(course) > 1 else [*readings[0].notes]
    else:
        course, notes = Course((read_named_board(args).document,), path.stem), []
    if len(course) == 1:
        notes += view_of(OpenBoard(course.lessons[0]))[1]
    if _changes_board(args) and any(document.lesson for document in course.lessons):
        notes.append("A lesson's words are left out, since they are for the board as it came.")
    tell_notes(*notes)
    return course


def _changes_board(args: argparse.Namespace) -> bool:
    return bool(args.source or args.destination or args.moves)


def _figure(document: Document, args: argparse.Namespace) -> Figure:
    search, position, lesson, tree = _moment(document, args)
    return figure_of(search, position, lesson, tree=tree)


def _moment(document: Document, args: argparse.Namespace) -> tuple[Run, int, Lesson | None, bool]:
    """Return the run that was asked for, the position in it, its words, and if it has a tree."""
    view = _view(document, args)
    search = finish(prepared_run(document.board, view))
    unit, wanted = ("layer", args.layer) if args.step is None else ("step", args.step)
    position = search.last if wanted is None else wanted
    if not 0 <= position <= search.last:
        raise BoardError(
            f"There is no {unit} {position}: this search has {unit}s 0 to {search.last}."
        )
    lesson = None if _changes_board(args) else document.lesson
    return search, position, lesson, view.tree and not args.bare


def _view(document: Document, args: argparse.Namespace) -> ViewOptions:
    """Choose a lesson's own methods, unless the flags say otherwise."""
    board, (view, _) = document.board, view_of(OpenBoard(document))
    if args.method:
        view = ViewOptions(METHODS[args.method])
    elif args.layer is not None:
        if view.methods != (BFS,):
            tell_notes(
                "--layer shows BFS unless --method names another, and not the lesson's method."
            )
        view = ViewOptions()
    if reason := view.method.why_not(board):
        raise BoardError(reason)
    if args.layer is not None and (reason := why_not_by_layer(view.method)):
        raise BoardError(f"{reason} Use --step.")
    if args.step is not None and (reason := why_not_by_square(board)):
        raise BoardError(f"{reason} Use --layer in place of --step.")
    return replace(view, by_square=args.step is not None)
