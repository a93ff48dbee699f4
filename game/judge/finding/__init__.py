"""Finds the solutions in files, folders and zips, and whose they are. Start with `find.py`."""
