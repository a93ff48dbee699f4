"""Fuzz the readers with atheris: python -m tests.formats.fuzz_readers -max_total_time=240

Other arguments go to libFuzzer. The examples in docs/formats.md are the first inputs.
"""

import sys
import tempfile
from pathlib import Path

import atheris

from tests.formats.manual import EXAMPLES

with atheris.instrument_imports(include=["game.formats"]):
    import game.formats.finder  # noqa: F401  (the reader imports it on use)
    from tests.formats.invariants import check_any_input


# Coverage says nothing about the inside of a regular expression, so the fuzzer is told the words.
WORDS = [
    *("knight-path 1", "board:", "title: ", "moves = right", "source", "goal = ", "Output:"),
    *("Example", "height 2", "width 2", "map", "[[", "]]", "],[", "{x:1,y:0}", "(0,1)", "..."),
    *("true", "vec!", "new int[]", "/*", "*/", "// ", "# ", "```", ";;", "\t", "\r", "，", "\xa0"),
    *('["010","000"]', "- [0,1,0]", "0u8", "row 1, col 2", "1 = open", "1-based", "expected: 2"),
    *("import x\n", "grid = ", "f(grid, ", "len(grid) - 1", "sx = 1, sy = 0", "grid[y][x]", '"""'),
    *("|", "+---+", "│", "0 1 2 3", "# #  #", "3 4\n", "np.int64(0)", "compare: ", "from", "to"),
    *("#if 0\n", "#endif\n", "maze.append(", "Start", "g[p[1]][p[0]]", "numbered 1 to 4", "r1"),
]


def main():
    with tempfile.TemporaryDirectory() as folder:
        corpus, dictionary = Path(folder, "corpus"), Path(folder, "words")
        corpus.mkdir()
        for number, example in enumerate(EXAMPLES):
            (corpus / str(number)).write_bytes(example.encode())
        escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
        dictionary.write_text("".join(f'"{word}"\n' for word in escaped))
        defaults = [f"-dict={dictionary}", "-max_len=600", "-timeout=5"]
        atheris.Setup([sys.argv[0], *defaults, *sys.argv[1:], str(corpus)], check_any_input)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
