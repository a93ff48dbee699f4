"""Editing text: the caret, the selection, undo and wrapping, with no screen or font."""
