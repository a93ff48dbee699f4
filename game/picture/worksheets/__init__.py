"""Worksheets on paper: the page, its grid, and the files that hold the sheets and their key."""
