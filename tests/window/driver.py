"""Drives the real event loop with posted events, on a display that shows nothing."""

import os

import game.window  # noqa: F401 (sets pygame's environment, so it has to come first)

# isort: split
from argparse import Namespace

import pygame

from game.activities import plugins
from game.core.open_board import OpenBoard
from game.formats import Document
from game.window import desktop
from game.window.actions.menus import sections_with
from game.window.actions.opening import Request
from game.window.input.key_names import NAMED
from game.window.loop import Loop

FRAME = 1 / 60
ALL_KEYS = [
    key
    for groups in sections_with(plugins()).values()
    for group in groups.values()
    for action in group.values()
    for key in action.keys
]
CODES = {name: code for code, name in reversed(NAMED.items())}


def open_hidden_display(size):
    if not pygame.display.get_init():
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
        del os.environ["SDL_VIDEODRIVER"]  # child processes choose for themselves
    pygame.display.set_mode(size)
    pygame.event.clear()
    desktop.repaint_all_next_frame()


def colour_so_far(recording, pixel):
    """Return the colour that a frame which is still being drawn has at this pixel."""
    surface = pygame.Surface(recording.size)
    recording.paint(surface)
    return surface.get_at(pixel)


def key_events(name):
    modifiers, key = name[:-1].rpartition("+")[0], name[:-1].rpartition("+")[2] + name[-1]
    mod = pygame.KMOD_LCTRL * ("Ctrl" in modifiers) | pygame.KMOD_LSHIFT * ("Shift" in modifiers)
    typed = key if len(key) == 1 and "Ctrl" not in modifiers else ""
    code = CODES.get(key) or ord(key.lower())
    fields = {"key": code, "mod": mod, "unicode": typed, "scancode": 0}
    return [pygame.event.Event(kind, fields) for kind in (pygame.KEYDOWN, pygame.KEYUP)]


def motion(pixel, held=0):
    buttons = tuple(int(held == button) for button in (1, 2, 3))
    return pygame.event.Event(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=buttons)


def mouse_down(pixel, button=1):
    return pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)


def mouse_up(pixel, button=1):
    return pygame.event.Event(pygame.MOUSEBUTTONUP, pos=pixel, button=button)


def wheel(notches):
    return pygame.event.Event(pygame.MOUSEWHEEL, x=0, y=notches)


def new_loop(lesson=None, solution=None, practice=None, problem=None, **request):
    """Start as the command line does. This needs no display."""
    flags = Namespace(lesson=lesson, solution=solution, practice=practice, problem=problem)
    flags.solution_moves = None
    flags.keeps_board = bool(lesson or request)
    return Loop(plugins(), Request(flags=flags, **request))


def started(**request):
    return new_loop(**request).window


class Driver:
    def __init__(self, board=None, size=(1280, 720), first_visit=False, **request):
        """Unless it is a `first_visit`, all the controls show from the start."""
        open_hidden_display(size)
        self.loop = new_loop(**request)
        self.loop.window.is_first_visit = first_visit
        self.loop.sync_with_session()
        self.window, self.session = self.loop.window, self.loop.window.session
        if board:
            self.session.open(OpenBoard(Document(board)))
        self.settle()

    @property
    def board(self):
        return self.session.board

    @property
    def headline(self):
        return pygame.display.get_caption()[0].removeprefix("Knight Path — ")

    @property
    def notice(self):
        message = self.window.notice or self.window.note
        return message.text if message else ""

    def picture(self):
        return desktop.screen().copy()

    def redraw(self):
        """Draw a frame in which every view makes all of its calls again."""
        desktop.repaint_all_next_frame()
        self.window.needs_redraw = True
        self.loop.refresh()

    def frame(self, *events, seconds=FRAME):
        for event in events:
            pygame.event.post(event)
        return self.loop.frame(seconds)

    def settle(self, *events):
        self.frame(*events)
        while self.session.task() or self.window.file_job:
            self.frame()

    def wait_for_writes(self):
        """Those that autosave has begun."""
        self.window.autosave._writer.submit(int).result()

    def resize(self, size):
        pygame.display.set_mode(size)
        self.settle(pygame.event.Event(pygame.VIDEORESIZE, size=size))

    def press(self, *names):
        for name in names:
            self.settle(*key_events(name))

    def pixel(self, place):
        """The middle of a square, or of the control with this key."""
        if isinstance(place, str):
            return self.window.controls.last_frame.named(place).rect.center
        return tuple(map(int, self.window.projection.centre(place)))

    def click(self, *places):
        for place in places:
            self.drag(place)

    def drag(self, *places, button=1):
        pixels = [self.pixel(place) for place in places]
        self.frame(motion(pixels[0]), mouse_down(pixels[0], button))
        for pixel in pixels[1:]:
            self.frame(motion(pixel, button))
        self.settle(mouse_up(pixels[-1], button))

    def answer(self, label):
        """Press one of the open prompt's buttons."""
        labels = [choice.label for choice in self.window.popup.choices]
        self.click(f"choice {labels.index(label)}" if label != "Cancel" else "cancel")

    def choose(self, menu, *labels):
        self.click(menu)
        for label in labels:
            self.pick(label)

    def pick(self, label):
        labels = [getattr(entry, "label", "") for entry in self.window.popup.entries]
        self.click(f"entry {next(n for n, text in enumerate(labels) if text.startswith(label))}")

    def drop_file(self, path):
        self.settle(pygame.event.Event(pygame.DROPFILE, file=str(path)))

    def drop_text(self, text):
        lines = [pygame.event.Event(pygame.DROPTEXT, text=line) for line in text.splitlines()]
        self.settle(*lines, pygame.event.Event(pygame.DROPCOMPLETE))
