"""The table of actions. An action's group decides where its button or menu entry appears."""

from game.state.session import Session
from game.ui.action import Action, Groups
from game.ui.commands import editing, files, own_code, playing, practising, teaching, viewing

# As the help lists them.
SECTIONS: dict[str, Groups] = {
    "Edit": editing.GROUPS,
    "Teach": teaching.GROUPS | practising.GROUPS | own_code.GROUPS,
    "Play": playing.GROUPS,
    "View": viewing.GROUPS,
    "Files": files.GROUPS,
}

GROUPS: Groups = {name: group for groups in SECTIONS.values() for name, group in groups.items()}
ACTIONS = {name: action for group in GROUPS.values() for name, action in group.items()}
BY_KEY = {key: action for action in ACTIONS.values() for key in action.keys}


def way_out(session: Session) -> dict[str, Action]:
    """The action that leaves a view other than the usual one. It is on Esc and in the panel."""
    view = session.view
    ways = {
        "own_board": session.practice,
        "stop_comparing": view.rival,
        "stop_code": view.own_code,
        "hide_tree": view.tree,
    }
    return next(({name: ACTIONS[name]} for name, applies in ways.items() if applies), {})
