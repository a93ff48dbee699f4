"""The method that stands for a user's solution in a view."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NoReturn

from game.methods import Kind, Method

if TYPE_CHECKING:
    from game.state.own_code.code import OwnCode


def _never_here(*_: object) -> NoReturn:
    raise RuntimeError("A user's code runs only in a child process.")


@dataclass(frozen=True, kw_only=True)
class OwnMethod(Method):
    """It is in no catalogue, so no file, flag or lesson can name it."""

    code: "OwnCode"


def method_of(code: "OwnCode") -> OwnMethod:
    return OwnMethod(
        name="",
        label="My code",
        summary=f"{code.file_name}, as it was last saved.",
        function=_never_here,
        kind=Kind.APPROXIMATE,  # even a pass is no proof
        code=code,
    )
