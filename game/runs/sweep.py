"""By square, one press sweeps through the step's lines. The code, board and queue keep this time.

Times are shares of the step's whole motion, from 0 to 1.
"""

FLIGHT_SHARE = 0.25  # a card's flight between the board and the queue
# The first line is the dequeue, so it lasts a whole flight. A flight is left after the last, too.
_OTHER_LINES_SHARE = 1 - 2 * FLIGHT_SHARE


def share_at_line(place: int, count: int) -> float:
    """Return when the sweep comes to this one of `count` lines."""
    if place == 0:
        return 0.0
    return FLIGHT_SHARE + _OTHER_LINES_SHARE * (place - 1) / (count - 1)


def line_reached(share: float, count: int) -> int:
    """Return the place, among `count` lines, that the sweep has come to."""
    if share < FLIGHT_SHARE:
        return 0
    place = 1 + int((share - FLIGHT_SHARE) / _OTHER_LINES_SHARE * (count - 1))
    return min(place, count - 1)
