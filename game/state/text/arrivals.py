"""Typed text can arrive out of order, or twice, while an input method is at work."""


class Arrivals:
    def __init__(self) -> None:
        self._early = ""  # text that may have overtaken the composition
        self._kept = ""  # a composition that was put in the field without waiting for it

    def take(self, text: str, is_composing: bool) -> str:
        """What to put in the field now that `text` has arrived."""
        kept, self._kept = self._kept, ""
        if text == kept:
            return ""
        # Fcitx passes on a space, digit or mark at once, and only then the syllable that it ends.
        if is_composing and len(text) == 1 and text.isascii() and not text.isalpha():
            self._early += text
            return ""
        return text + self.release()

    def release(self) -> str:
        """What still waits, once nothing more can come before it."""
        early, self._early = self._early, ""
        return early

    def ignore_next(self, text: str) -> None:
        """An input method that is cut short may still send its composition, or may not."""
        self._kept = text
