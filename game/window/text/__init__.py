"""Editing in a text field: its lines, its keys and the input method."""
