"""Editing a course: its lessons, their words and their order."""
