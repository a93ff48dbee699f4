"""The colours for each tone that a report can take."""

from game.picture.theme import Colour, Theme
from game.state.report import Tone


def ink_of(theme: Theme, tone: Tone) -> Colour:
    return {
        Tone.PLAIN: theme.text,
        Tone.QUIET: theme.quiet,
        Tone.GOOD: theme.accent,
        Tone.ANSWER: theme.path,
        Tone.MISTAKE: theme.mistake,
    }[tone]


def wash_of(theme: Theme, tone: Tone) -> Colour | None:
    return {Tone.GOOD: theme.accent_wash, Tone.MISTAKE: theme.mistake_wash}.get(tone)
