"""Starters: the file that a student begins with, which states the problem and solves none of it.

Start at `writing.starter`. `wording` has the problem in words and its worked example, and
`recognising` tells from a file which problem it was started for, and whether it has been begun.
"""
