"""Draws a scene. The window and the exported pictures share it."""
