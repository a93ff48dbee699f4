"""What can be open on top of the window: a menu, a prompt or the help."""

from collections.abc import Callable
from dataclasses import dataclass, field

from game.core.text_field import TextField
from game.window.action import Action
from game.window.window import Popup, Window

# The keys of a popup's controls.
CANCEL = "cancel"
TEXT_FIELD = "text field"


def entry_key(number: int) -> str:
    return f"entry {number}"


def field_key(number: int) -> str:
    return f"field {number}"


def choice_key(number: int) -> str:
    return f"choice {number}"


Entries = list[Action | str]  # A string is a heading, and an empty one is a rule.


@dataclass
class Menu(Popup):
    entries: Entries
    under: str  # This is the key of the button that it hangs from.


def menu_action(
    name: str, label: str, tip: str, entries: Callable[[Window], Entries] = lambda window: []
) -> dict[str, Action]:
    """Return a menu's button. The menu has the plugins' entries for it, and then its own."""

    def show(window: Window) -> None:
        sources = [plugin.menus[name] for plugin in window.plugins if name in plugin.menus]
        parts = filter(None, (source(window) for source in (*sources, entries)))
        window.show(Menu([entry for part in parts for entry in ("", *part)][1:], name))

    def is_open(window: Window) -> bool:
        return isinstance(window.popup, Menu) and window.popup.under == name

    return {name: Action(label, show, tip=tip, is_on=is_open, opens_menu=True)}


@dataclass
class NumberField:
    label: str
    value: int
    low: int
    high: int
    typing: bool = False  # The first digit replaces the value, and later ones add to it.

    def set(self, value: int) -> None:
        self.value, self.typing = min(max(value, self.low), self.high), False

    def step(self, by: int) -> None:
        self.set(self.value + by)

    def type(self, digit: int) -> None:
        """A typed value may be out of range, so that the prompt can say what the range is."""
        self.value, self.typing = (self.value * 10 * self.typing + digit) % 10**7, True

    def erase(self) -> None:
        self.value, self.typing = self.value // 10, True

    # The slider is cubic, so that a long range still gives small numbers room.
    @property
    def share(self) -> float:
        linear = min(max((self.value - self.low) / (self.high - self.low), 0), 1)
        return float(linear ** (1 / self._power))

    def slide(self, share: float) -> None:
        self.set(self.low + round(min(max(share, 0), 1) ** self._power * (self.high - self.low)))

    @property
    def _power(self) -> int:
        return 3 if self.high > 100 else 1


@dataclass
class Prompt(Popup):
    title: str
    text: str
    choices: list[Action]  # Enter in a field takes the first; Cancel is always added
    fields: list[NumberField] = field(default_factory=list)
    is_risky: bool = False  # Enter alone then cancels.
    problem: str = ""
    text_field: TextField | None = None  # It has one line.
    placeholder: str = ""
    why_not_text: Callable[[str], str] = lambda text: ""  # A reason keeps the prompt open.

    @property
    def first_focus(self) -> str:
        if self.text_field and not self.fields:
            return TEXT_FIELD
        return CANCEL if self.is_risky else field_key(0) if self.fields else choice_key(0)

    def lets_through(self, action: object) -> bool:
        if action not in self.choices:
            return True
        faults = (f for f in self.fields if not f.low <= f.value <= f.high)
        fault = next(faults, None)
        self.problem = f"{fault.label} must be from {fault.low} to {fault.high}." if fault else ""
        if self.text_field and not fault:
            self.problem = self.why_not_text(self.text_field.text)
        return not self.problem


class Help(Popup):
    pass
