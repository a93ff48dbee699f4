"""Editing in a text field.

What a field holds is in `core/text_field.py`. Start with `entry.py`, which takes the keys, the
typed text and the pointer. `keys.py` says what each key does, and `lines.py` wraps and scrolls.
"""
