"""Compare, the graph and the proof in the window: their actions, and the two boards' headings."""

from dataclasses import replace

from pygame import Rect

from game.activities.compare import panel
from game.activities.compare.buttons import CompareButton
from game.activities.compare.graph import GRAPH_METHODS, Graph
from game.activities.compare.graph_picture import GraphDiagram
from game.activities.compare.proof import Proof
from game.activities.compare.race import Compare, Race, compare_with
from game.core.lesson_views import register_comparison, register_view
from game.core.playback import END
from game.methods import BFS
from game.methods.method import why_not_recorded
from game.picture.fonts import Face
from game.picture.shapes import RIGHT
from game.picture.style import tone_colour
from game.runs.report import CommonButton
from game.window.action import Action
from game.window.actions.menus import method_entries
from game.window.drawing.text import shrunk_to_fit
from game.window.plugin import Plugin
from game.window.popups import SEPARATOR, Entries, menu_action
from game.window.views.widgets import BUTTON_HEIGHT, Widgets
from game.window.window import Window

HEADING_SIZE = 24
COMPARE_TIP = "Run another method on the same board, beside this one"


# Compare.


def _draw_heading(widgets: Widgets, rect: Rect, race: Race, side: int) -> None:
    """Draw the heading of one of Compare's two boards. `side` is 0 for the first, or else 1.

    At the left is the method's name, on a button that opens a menu of methods. At the right is its
    result, or how many squares it has explored so far.
    """
    canvas = widgets.canvas
    playback = widgets.window.session.playback
    run = race.sides[side]
    action_name = CommonButton.METHOD_MENU if side == 0 else CompareButton.RIVAL_MENU
    open_menu = replace(widgets.window.actions[action_name], label=run.label)
    buttons: dict[str, Action] = {action_name: open_menu}  # a row of one button
    name_width = widgets.row_width(buttons)
    middle = rect.y + canvas.px(BUTTON_HEIGHT) // 2
    font = canvas.font(HEADING_SIZE, Face.BOLD)
    if widgets.hides_buttons:  # Show the name as plain text.
        name_font = shrunk_to_fit(run.label, font, name_width)
        canvas.text(run.label, (rect.x, middle), name_font, canvas.theme.text)
    else:
        widgets.row(rect.x, middle, buttons)
    if playback.is_ready:
        explored, result, tone = run.status(playback.position)
        text = result or f"{explored:,} explored"
        font = shrunk_to_fit(text, font, rect.w - name_width - canvas.px(10))
        canvas.text(text, (rect.right, middle), font, tone_colour(canvas.theme, tone), RIGHT)


def _draw_over(widgets: Widgets) -> None:
    layout = widgets.window.layout
    run = widgets.window.session.run
    if isinstance(run, Race):
        for side, pane in enumerate(layout.panes):
            _draw_heading(widgets.scaled(layout.bar_scale), pane.heading, run, side)
    panel.draw_nodes_returning(widgets)


def _rival_menu(window: Window) -> Entries:
    compare = window.session.find(Compare)
    methods = method_entries(window, compare_with, compare.rival if compare else None)
    own = window.session.run.sides[0].label
    others = (entry for entry in methods if isinstance(entry, str) or entry.label != own)
    return [f"Compare {own} with", SEPARATOR, *others]


def why_not_compare(window: Window) -> str:
    session = window.session
    return session.why_locked or session.run.why_no_steps or why_not_recorded(session.board)


COMPARE = replace(
    menu_action("compare", "Compare", COMPARE_TIP, _rival_menu)["compare"],
    why_not=why_not_compare,
    is_shown=lambda window: not why_not_compare(window),
    opens_menu=False,
)
COMPARE_WITH_BFS = Action(
    "Compare with BFS", lambda window: compare_with(window.session, BFS), why_not=why_not_compare
)


# The graph.


def _why_no_graph(window: Window) -> str:
    return Graph(window.session).why_not(window.session.board)


GRAPH = Action(
    "Graph",
    lambda window: window.session.toggle(Graph),
    ("G",),
    "Draw the board as a graph, with a row for each layer",
    why_not=_why_no_graph,
    is_on=lambda window: window.session.find(Graph) is not None,
    is_shown=lambda window: not (why_not_compare(window) or _why_no_graph(window)),
    in_help="Show the board as a graph",
)


# The proof.


def _prove(window: Window) -> None:
    window.session.start(Proof(window.session))
    window.session.playback.go_to(1, animate=True)  # the button has just asked the question


def _proof_action(label: str, has_path: bool) -> Action:
    def why_not(window: Window) -> str:
        session = window.session
        if reason := Proof(session).why_not(session.board):
            return reason
        if not session.shows_answer or (session.answer.distance >= 0) != has_path:
            return "You can see the proof after the search has finished. First press Play."
        return session.why_locked

    tip = "See a proof that the answer is correct, and then try to find a better path"
    return Action(label, _prove, tip=tip, why_not=why_not, is_primary=True)


def _why_no_next_point(window: Window) -> str:
    return "That was the last step." if window.session.playback.at_end else ""


def _why_not_take_back(window: Window) -> str:
    proof = window.session.find(Proof)
    return "" if proof and proof.user_has_moved else "There is no move to undo."


PROOF_ACTIONS = {
    "next_point": Action(
        "Next",
        lambda window: window.session.activity.step_forward(),
        why_not=_why_no_next_point,
        is_primary=True,
    ),
    "take_move_back": Action(
        "Undo move", lambda window: window.session.activity.undo(), why_not=_why_not_take_back
    ),
    "new_path": Action(
        "Start again", lambda window: window.session.activity.begin(), why_not=_why_not_take_back
    ),
}


def _stop(label: str) -> Action:
    return Action(label, lambda window: window.session.stop(window.session.activity), icon="cross")


def _close_proof(window: Window) -> None:
    """Go back to the answer that the proof was about."""
    window.session.stop(window.session.activity)
    window.session.playback.go_to(END)


def _view_menu(window: Window) -> Entries:
    if window.session.why_locked:
        return []
    return [
        replace(COMPARE, label="Compare two methods…"),
        replace(GRAPH, label="The board as a graph"),
    ]


register_view("tree", Graph, GRAPH_METHODS)
register_view("proof", Proof)
register_comparison(Compare)

PLUGIN = Plugin(
    action_names=CompareButton,
    groups={
        "panel top": {"tree": GRAPH, "compare": COMPARE},
        "beside the answer": {
            "why_not_shorter": _proof_action("Why is no path shorter?", has_path=True),
            "why_no_path": _proof_action("Prove that there is no path", has_path=False),
        },
        "offered": {
            **menu_action("rival_menu", "Second method", COMPARE_TIP, _rival_menu),
            **PROOF_ACTIONS,
            "compare_with_bfs": COMPARE_WITH_BFS,
            "stop_comparing": _stop("Stop comparing"),
            "hide_tree": _stop("Close the graph"),
            "close_proof": Action("Close the proof", _close_proof, icon="cross"),
        },
    },
    menus={"view_menu": _view_menu},
    blocks={GraphDiagram: panel.room_in_panel},
    on_change=panel.update_flight,
    tick=panel.tick,
    draw_panel=panel.draw_with_legend_aside,
    draw_over=_draw_over,
)
