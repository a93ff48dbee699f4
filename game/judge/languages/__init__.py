"""Each language has a file here that reads, builds and starts its solutions."""

from game.judge.languages.cpp import Cpp
from game.judge.languages.java import Java
from game.judge.languages.language import Language
from game.judge.languages.python import Python

LANGUAGES: dict[str, Language] = {each.name: each for each in (Python(), Java(), Cpp())}
