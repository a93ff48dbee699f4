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


Entries = list[Action | str]  # A string is a heading.
SEPARATOR = ""  # An empty heading is drawn as a line.
MAX_DIGITS = 7


@dataclass
class Menu(Popup):
    entries: Entries
    button_key: str  # The key of the button that opened it.


def menu_action(
    name: str, label: str, tip: str, entries: Callable[[Window], Entries] = lambda window: []
) -> dict[str, Action]:
    """Return `{name: action}`, where the action opens the menu with this name.

    The menu lists the entries that each plugin has for it, and then those that `entries` returns.
    """

    def show(window: Window) -> None:
        groups = [plugin.menus[name](window) for plugin in window.plugins if name in plugin.menus]
        groups.append(entries(window))
        all_entries: Entries = []
        for group in groups:
            if group and all_entries:
                all_entries.append(SEPARATOR)  # a line between two groups
            all_entries += group
        window.show(Menu(all_entries, button_key=name))

    def is_open(window: Window) -> bool:
        return isinstance(window.popup, Menu) and window.popup.button_key == name

    return {name: Action(label, show, tip=tip, is_on=is_open, opens_menu=True)}


@dataclass
class NumberField:
    label: str
    value: int
    low: int
    high: int
    is_being_typed: bool = False  # The first digit replaces the value, and later ones add to it.

    @property
    def rule(self) -> str:
        return f"{self.label} must be from {self.low} to {self.high}."

    def set(self, value: int) -> None:
        self.value = min(max(value, self.low), self.high)
        self.is_being_typed = False

    def step(self, by: int) -> None:
        self.set(self.value + by)

    def type(self, digit: int) -> None:
        """Add a typed digit. The value may go out of range, and the prompt then says so."""
        if self.is_being_typed:
            self.value = (self.value * 10 + digit) % 10**MAX_DIGITS
        else:
            self.value = digit
        self.is_being_typed = True

    def erase(self) -> None:
        self.value //= 10
        self.is_being_typed = True

    @property
    def share(self) -> float:
        """How far along its track the slider's knob is, from 0 to 1."""
        linear = _clamped((self.value - self.low) / (self.high - self.low))
        return float(linear ** (1 / self._power))

    def slide(self, share: float) -> None:
        """Set the value from the position of the slider's knob, from 0 to 1."""
        linear = _clamped(share) ** self._power
        self.set(self.low + round(linear * (self.high - self.low)))

    @property
    def _power(self) -> int:
        """The slider's exponent. A long range is cubic, so that small values are easy to pick."""
        return 3 if self.high > 100 else 1


def _clamped(share: float) -> float:
    return min(max(share, 0), 1)


@dataclass
class Prompt(Popup):
    title: str
    text: str
    choices: list[Action]  # Enter in a field takes the first; Cancel is always added
    fields: list[NumberField] = field(default_factory=list)
    is_risky: bool = False  # Enter alone then cancels.
    error_message: str = ""
    text_field: TextField | None = None  # Of one line.
    placeholder: str = ""
    why_not_text: Callable[[str], str] = lambda text: ""  # A reason keeps the prompt open.

    @property
    def first_focus(self) -> str:
        if self.text_field and not self.fields:
            return TEXT_FIELD
        if self.is_risky:
            return CANCEL
        if self.fields:
            return field_key(0)
        return choice_key(0)

    def step(self, number: NumberField, by: int) -> None:
        """Add `by` to one of the fields. If it is at the end of its range, show the range."""
        before = number.value
        number.step(by)
        self.error_message = number.rule if number.value == before else ""

    def allows(self, action: object) -> bool:
        """Return whether an action may run. A choice may not while any field is invalid."""
        if action not in self.choices:
            return True
        self.error_message = self._first_problem()
        return not self.error_message

    def _first_problem(self) -> str:
        for number in self.fields:
            if not number.low <= number.value <= number.high:
                return number.rule
        if self.text_field:
            return self.why_not_text(self.text_field.text)
        return ""


class Help(Popup):
    pass
