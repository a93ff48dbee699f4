"""Picks the code out of notes in Markdown or plain text, with its line numbers kept."""

import re
import textwrap
from collections.abc import Iterator

from game.judge.languages import LANGUAGES
from game.judge.languages.language import Language

_FENCE = re.compile(r"[ \t>]*(?:[-*] +)?(?P<marks>`{3,}|~{3,})[ \t{.]*(?P<tag>[\w+#]*)[^`]*")
_PLAIN_TAGS = ("", "text", "txt", "code")


def language_of(code: str) -> Language | None:
    signs = {language: len(language.signs.findall(code)) for language in LANGUAGES.values()}
    likeliest = max(signs, key=lambda language: signs[language])
    return likeliest if signs[likeliest] else None


def fenced_code(text: str) -> dict[Language, str]:
    """For each language, return the text with nothing but its blocks left."""
    lines = text.split("\n")
    kept: dict[Language, list[str]] = {}
    for tag, start, end in _blocks(lines):
        block = lines[start:end]
        is_quoted = lines[start - 1].lstrip().startswith(">")
        if is_quoted:
            block = [re.sub(r"^\s*>", "", line) for line in block]
        code = textwrap.dedent("\n".join(block))
        if block and (language := _language_of_block(tag, code)):
            kept.setdefault(language, [""] * len(lines))
            kept[language][start:end] = code.split("\n")
    return {language: "\n".join(code) for language, code in kept.items()}


def _language_of_block(tag: str, code: str) -> Language | None:
    if tag in _PLAIN_TAGS:
        return language_of(code)
    return next((each for each in LANGUAGES.values() if tag in each.tags), None)


def _blocks(lines: list[str]) -> Iterator[tuple[str, int, int]]:
    """Yield each fenced block's tag, and the range of the lines inside it."""
    opening = None
    start = 0
    for index, line in enumerate(lines):
        fence = _FENCE.fullmatch(line[:200])
        if fence is None:
            continue
        if opening is None:
            opening = fence
            start = index + 1
        elif fence["marks"].startswith(opening["marks"]):
            yield opening["tag"].lower(), start, index
            opening = None
    if opening:
        yield opening["tag"].lower(), start, len(lines)
