"""A file for each language, which reads, builds and starts its solutions.

Start with `language.py`, which lists what each must provide. Reading gives an `outline.py` of the
statements and functions: `python_outline.py` makes it for Python, and `braces.py` for the others.
"""

from game.judge.languages.cpp import Cpp
from game.judge.languages.java import Java
from game.judge.languages.language import Language
from game.judge.languages.python import Python

LANGUAGES: dict[str, Language] = {each.name: each for each in (Python(), Java(), Cpp())}
