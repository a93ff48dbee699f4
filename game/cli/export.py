"""`knight-path export`: the search as a picture, or a course as a handout or as slides.

A course is a list of lessons, and each is a `Document`: a board with any text about it. A plain
board is read as a course of one. `finish` runs a `Work` to its end, and returns its result.
"""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from game.activities import plugins, require_activity
from game.board import UserError
from game.cli.arguments import board_parser, read_named_board, read_options, tell_notes, text_of
from game.core.course import Course, course_of, read_folder
from game.core.lesson_views import faults_in, view_of
from game.core.open_board import OpenBoard
from game.core.session import Session
from game.formats import Document, read_course
from game.formats.knight import is_slide
from game.methods import METHODS, default_method
from game.methods.method import why_not_recorded
from game.picture.figure import picture_of
from game.picture.style import Style
from game.runs.run import StepSize
from game.search.work import Work, finish
from game.storage.files import folder_entries, is_folder
from game.storage.outputs import Outputs
from game.storage.settings import Settings

# Every picture that we write has these bytes, so a file without them is refused before any drawing.
MARKER_BYTES = {".png": b"PNG", ".gif": b"GIF89a", ".svg": b"<svg", ".pdf": b"(Knight Path)"}
TALLEST_PAGE = 2000  # In a PDF, a lesson whose figure is taller becomes a handout.


def run(words: list[str]) -> None:
    """Read the board or the course, draw it, and write the file that the arguments name."""
    require_activity("lessons", needed_by="The export command")
    args = _parse(words)

    # Before the slow drawing, make sure that writing would destroy no input and no unrelated file.
    input_path = Path("/dev/stdin" if args.file == "-" else args.file)
    lesson_paths = [path for path in folder_entries(input_path) if path.suffix.lower() == ".knight"]
    outputs = Outputs(inputs=[input_path, *lesson_paths], force=args.force)
    marker = MARKER_BYTES[args.out.suffix.lower()]  # An old file without them can't be ours.
    outputs.check(args.out, marker)

    plugins()  # A lesson may ask for an activity, such as the graph, so load them all first.
    course = _read(args)
    with TemporaryDirectory() as folder:  # A drawing that fails then leaves the old file whole.
        draft = Path(folder, f"draft{args.out.suffix}")
        notes = _draw(course, args, draft)
        outputs.write({args.out: draft.read_bytes()})
    tell_notes(*notes)


def _draw(course: Course, args: argparse.Namespace, path: Path) -> list[str]:
    """Write slides, a GIF, one picture or a handout to `path`, and return notes for the user."""
    # These are imported late, so that bad arguments are refused without loading pygame.
    from game.activities.lessons.handout import write_handout
    from game.activities.lessons.slide_export import write_slides
    from game.window.drawing.export import figure_on_show, write_figure, write_gif

    if args.slides:
        lessons = tuple(_for_slides(document, args) for document in course.lessons)
        return finish(write_slides(replace(course, lessons=lessons), plugins(), Settings(), path))

    suffix = path.suffix.lower()
    if len(course) == 1:
        session = finish(_session_at_step(args, course.lessons[0]))
        if suffix == ".gif":
            return finish(write_gif(session, plugins(), path, bare=args.bare))
        figure = figure_on_show(session, plugins())
        is_too_tall = suffix == ".pdf" and picture_of(figure, Style(), args.bare).h > TALLEST_PAGE
        if not is_too_tall:
            return finish(write_figure(figure, path, bare=args.bare))

    # Several lessons, or one that is too tall for a page, become a handout.
    session_for_lesson = partial(_session_at_step, args, in_handout=True)
    return finish(write_handout(course, path, session_for_lesson, args.bare))


def _parse(words: list[str]) -> argparse.Namespace:
    """Return the parsed arguments. Raise UserError if they don't suit the type of file to write."""
    parser = board_parser(
        "knight-path export",
        "Save a picture or a GIF of a search. For a course of lessons, save a handout or slides.",
    )
    parser.add_argument(
        "file", metavar="FILE", help="the board or course to draw; - reads standard input"
    )
    parser.add_argument(
        "out",
        metavar="OUT",
        type=Path,
        help="the file to write, ending in .png, .gif, .svg or .pdf",
    )
    parser.add_argument("--method", choices=METHODS, metavar="NAME", help=", ".join(METHODS))
    stop = parser.add_mutually_exclusive_group()
    stop.add_argument("--layer", type=int, metavar="N", help="draw the search at this layer")
    stop.add_argument("--step", type=int, metavar="N", help="draw the search after N dequeues")
    stop.add_argument(
        "--slides",
        action="store_true",
        help="write a 16:9 PDF, with a page for each step of the lessons",
    )
    parser.add_argument("--bare", action="store_true", help="draw only the board, with no text")
    parser.add_argument(
        "--force",
        action="store_true",
        help="replace OUT even if Knight Path did not write it, or it has been edited",
    )
    args = parser.parse_args(words)
    if args.out.suffix.lower() not in (".png", ".gif", ".svg", ".pdf"):
        raise UserError(
            f"The picture's name must end in .svg, .pdf, .png or .gif, but it is {args.out.name!r}."
        )
    if args.slides and (args.bare or args.out.suffix.lower() != ".pdf"):
        raise UserError("--slides needs a name that ends in .pdf, and can't be used with --bare.")
    return args


def _read(args: argparse.Namespace) -> Course:
    """Read what is to be drawn, and tell the user what was assumed or left out."""
    course, notes = _read_lessons(args)
    notes += _notes_on_unusable_settings(course)
    if _changes_board(args) and any(document.is_lesson for document in course.lessons):
        notes.append(
            "Your command changes the lesson's board, so the lesson's text may no longer be "
            "true. The picture does not include that text."
        )
    tell_notes(*notes)
    return course


def _notes_on_unusable_settings(course: Course) -> list[str]:
    """Return a note for each `method:`, `view:` or `compare:` that a lesson can't follow."""
    if len(course) > 1:
        return faults_in(course)  # Each of these notes says which lesson it is about.
    _, notes = view_of(course.lessons[0])
    return notes


def _read_lessons(args: argparse.Namespace) -> tuple[Course, list[str]]:
    """Return the course in the input file or folder, and the notes still to be shown about it.

    Only a PDF has room for several lessons. For any other output, just the first board is read.
    """
    path = Path(args.file)
    is_pdf = args.out.suffix.lower() == ".pdf"
    if args.file != "-" and is_folder(path):
        if not is_pdf:
            raise UserError(f"{path} is a folder. Export it as a .pdf, or name one of its files.")
        return read_folder(path, read_options(args))
    if not is_pdf:
        first_lesson = read_named_board(args).document  # This shows its own notes.
        return Course((first_lesson,), path.stem), []
    readings = read_course(text_of(args.file), read_options(args))  # one for each lesson
    course, numbered_notes = course_of(readings, path)
    if len(course) == 1:  # A note need not say which lesson it is about.
        return course, list(readings[0].notes)
    return course, numbered_notes


def _changes_board(args: argparse.Namespace) -> bool:
    return bool(args.source or args.destination or args.moves)


def _without_outdated_text(document: Document, args: argparse.Namespace) -> Document:
    """Leave out a lesson's words if the flags have changed the board that they are about."""
    if document.lesson and _changes_board(args) and not is_slide(document):
        no_words = replace(document.lesson, title="", question="", explanation="")
        return replace(document, lesson=no_words)
    return document


def _for_slides(document: Document, args: argparse.Namespace) -> Document:
    """Switch a lesson to the --method given, and drop its explanation of the old method."""
    document = _without_outdated_text(document, args)
    lesson = document.lesson_or_empty
    own_method = lesson.method or default_method(document.board).name
    if args.method in (None, own_method) or is_slide(document):
        return document
    if reason := METHODS[args.method].why_not(document.board):
        raise UserError(reason)
    view = lesson.view if lesson.view in ("square", "line") else ""  # The others may need BFS.
    lesson = replace(lesson, method=args.method, view=view, compare="", explanation="")
    return replace(document, lesson=lesson)


def _session_at_step(
    args: argparse.Namespace, document: Document, in_handout: bool = False
) -> Work[Session]:
    """Return a session of one lesson at the --step or --layer given, or else at its last step."""
    from game.activities.lessons.lesson import session_of

    session = session_of(OpenBoard(_without_outdated_text(document, args)))
    if is_slide(document):  # It has only text. Show its last step, or its first if 0 is asked for.
        yield from session.run_to_end()
        if args.step == 0 or args.layer == 0:
            session.playback.jump(0)
        return session
    _choose_method(session, args)
    if args.step is not None:
        session.step_by(StepSize.SQUARE)
        yield from session.run_to_end()
        _jump_or_refuse(session, "step", args.step)
        return session
    if not in_handout:  # A handout keeps the step size that the lesson chose.
        session.step_by(StepSize.LAYER)
    yield from session.run_to_end()
    if args.layer is not None:
        _jump_or_refuse(session, "layer", args.layer)
    return session


def _jump_or_refuse(session: Session, unit: str, wanted: int) -> None:
    last = session.run.last_position
    if not 0 <= wanted <= last:
        raise UserError(f"There is no {unit} {wanted}. This search has {unit}s 0 to {last}.")
    session.playback.jump(wanted)


def _choose_method(session: Session, args: argparse.Namespace) -> None:
    """Switch the session to the method to draw. Raise UserError if --layer or --step won't work.

    That method is the one that --method names. Without it, --layer uses the board's default method,
    which has layers. With neither flag, the session keeps the method that the lesson chose.
    """
    if session.activity.is_asking:  # The lesson is waiting for an answer, which nobody will give.
        session.stop_asking()
    if args.method:
        _show_method(session, args.method)
    elif args.layer is not None:
        usual = default_method(session.board)
        if session.methods != (usual,):  # The lesson shows another method, or compares two.
            tell_notes(
                f"--layer draws the layers of {usual.label}, so the lesson's own search method is "
                "not shown. To choose the method, add --method."
            )
        _show_method(session, usual.name)
    if args.layer is not None and (reason := session.run.why_not_step_by(StepSize.LAYER)):
        raise UserError(f"{reason} Use --step.")
    # --step needs a recording of each dequeue, which a very large board can't have.
    if args.step is not None and (reason := why_not_recorded(session.board)):
        raise UserError(f"{reason} Use --layer instead of --step.")


def _show_method(session: Session, name: str) -> None:
    method = METHODS[name]
    if reason := method.why_not(session.board):
        raise UserError(reason)
    session.set_view(method)
    session.answer.shows_details = False
