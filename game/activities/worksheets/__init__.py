"""Worksheets: a different board for each student, on paper with a key, or as a course."""
