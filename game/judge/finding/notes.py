"""Picks the code out of notes in Markdown or plain text, with its line numbers kept.

In Markdown, a block of code is between two fences, which are lines such as ```. The opening fence
may have a tag that names the language, as in ```python.
"""

import re
import textwrap
from collections.abc import Iterator

from game.judge.languages import LANGUAGES
from game.judge.languages.language import Language

_FENCE = re.compile(r"[ \t>]*(?:[-*] +)?(?P<symbols>`{3,}|~{3,})[ \t{.]*(?P<tag>[\w+#]*)[^`]*")
_PLAIN_TAGS = ("", "text", "txt", "code")


def language_of(code: str) -> Language | None:
    signs = {language: len(language.signs.findall(code)) for language in LANGUAGES.values()}
    likeliest = max(signs, key=lambda language: signs[language])
    return likeliest if signs[likeliest] else None


def fenced_code(text: str) -> dict[Language, str]:
    """Return each language's code: the text, with every line outside its blocks made empty."""
    lines = text.split("\n")
    code_lines: dict[Language, list[str]] = {}
    for tag, start, end in _blocks(lines):
        block = lines[start:end]
        opening_fence = lines[start - 1]
        if opening_fence.lstrip().startswith(">"):  # in a quotation, every line starts with >
            block = [re.sub(r"^\s*>", "", line) for line in block]
        code = textwrap.dedent("\n".join(block))
        if block and (language := _language_of_block(tag, code)):
            code_lines.setdefault(language, [""] * len(lines))
            code_lines[language][start:end] = code.split("\n")
    return {language: "\n".join(kept) for language, kept in code_lines.items()}


def _language_of_block(tag: str, code: str) -> Language | None:
    if tag in _PLAIN_TAGS:
        return language_of(code)
    return next((each for each in LANGUAGES.values() if tag in each.tags), None)


def _blocks(lines: list[str]) -> Iterator[tuple[str, int, int]]:
    """Yield (tag, start, end) for each block, where `lines[start:end]` is the code in it."""
    opening = None  # the fence that opened the block that we are in
    start = 0
    for index, line in enumerate(lines):
        fence = _FENCE.fullmatch(line[:200])  # the pattern is slow on a very long line
        if fence is None:
            continue
        if opening is None:
            opening = fence
            start = index + 1
        elif fence["symbols"].startswith(opening["symbols"]):  # ``` can't close ```` or ~~~
            yield opening["tag"].lower(), start, index
            opening = None
    if opening:  # the last block was never closed
        yield opening["tag"].lower(), start, len(lines)
