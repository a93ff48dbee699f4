"""Shows the moves that a search tries from its current square: an arrow and a tag for each."""

from game.board import Square
from game.methods import QueueMethod, Role
from game.runs.report import Tone
from game.runs.scene import Arrow, ArrowKind, Tag
from game.search.trace import MoveResult, SearchState, Side, Trace

TAGS = {
    MoveResult.ENQUEUED: Tag("", Tone.GOOD),  # its arrow and its colour say enough
    MoveResult.IMPROVED: Tag("", Tone.GOOD),  # its old distance is struck out
    MoveResult.MEETS: Tag("they meet", Tone.GOOD),
    MoveResult.DUPLICATE: Tag("again", Tone.MISTAKE),
    MoveResult.SKIPPED: Tag("skipped", Tone.MISTAKE),
    MoveResult.NOT_BETTER: Tag("not better"),
    MoveResult.VISITED: Tag("visited"),
}
ARROW_KINDS = {
    Tone.GOOD: ArrowKind.MOVE,
    Tone.MISTAKE: ArrowKind.MISTAKE,
    Tone.QUIET: ArrowKind.REFUSED,
}


def goes_against_moves(trace: Trace, entry: int) -> bool:
    """Tell whether this entry's side of the search makes one-way moves backwards."""
    return trace.sides[entry] == Side.DESTINATION and trace.board.moves.is_one_way


def arrow_from(trace: Trace, entry: int, neighbour: Square, kind: ArrowKind) -> Arrow:
    """Return the arrow for a move of the search. It always points the way of a legal move."""
    square = trace.entry(entry).square
    if goes_against_moves(trace, entry):
        return Arrow(neighbour, square, kind)
    return Arrow(square, neighbour, kind)


class TriedMoves:
    """The legal moves that the current step has tried by `now`, or `only_latest` of them."""

    def __init__(
        self, trace: Trace, method: QueueMethod, now: SearchState, only_latest: bool
    ) -> None:
        self._trace = trace
        self._method = method
        self._now = now
        results = {to: result for to, result in trace.moves(now.step) if result in TAGS}
        if now.line is not None:  # partway through the step
            shown = (now.neighbour,) if only_latest else now.neighbours_tried
            results = {to: result for to, result in results.items() if to in shown}
        self.tags = {to: self._tag_so_far(to, result) for to, result in results.items()}

    def arrows(self) -> list[Arrow]:
        current = self._trace.current(self._now.step).number
        return [
            arrow_from(self._trace, current, neighbour, ARROW_KINDS[tag.tone])
            for neighbour, tag in self.tags.items()
        ]

    @property
    def has_new_arrow(self) -> bool:
        """An arrow appears on the line that picks a neighbour, or that sets its parent."""
        line_adds_arrow = self._line_has(Role.NEIGHBOUR) or self._line_has(Role.PARENT)
        return line_adds_arrow and self._now.neighbour is not None

    def _line_has(self, role: Role) -> bool:
        """Tell whether a line of code has just run, and it has this role."""
        line = self._now.line
        return line is not None and role in self._trace.listing.roles[line]

    def _tag_so_far(self, neighbour: Square, result: MoveResult) -> Tag:
        """Return a move's tag as far as the code has got. With no text, it only gives a colour."""
        tag = self._final_tag(result)
        if neighbour == self._now.neighbour and self._line_has(Role.NEIGHBOUR):  # not tested yet
            return Tag("", Tone.GOOD)
        if neighbour == self._now.neighbour and self._line_has(Role.MARK):
            return Tag("marked", tag.tone)
        if tag.text and self._is_enqueued_later_in_step(neighbour):
            return Tag("", tag.tone)
        return tag

    def _final_tag(self, result: MoveResult) -> Tag:
        if result is MoveResult.SKIPPED and self._method.key:
            return Tag("same key", Tone.MISTAKE)
        if result is MoveResult.VISITED and self._method.uses_costs:
            return Tag("")  # its code has no visited set
        return TAGS[result]

    def _is_enqueued_later_in_step(self, square: Square) -> bool:
        later_entries = range(self._now.enqueued_count, self._trace.enqueued(self._now.step))
        return any(self._trace.entry(number).square == square for number in later_entries)
