"""The code that the window shows. The tests run each listing exactly as it is shown."""

from dataclasses import dataclass
from textwrap import dedent


@dataclass(frozen=True)
class Listing:
    """Lines of Python, each with tags that say when it is lit.

    Tags: `i` before the first step, `t` on taking a square, `f` on finding the destination,
    `m` on trying the moves, `p` on a push, `e` on running empty; `!` marks a changed line.
    """

    lines: tuple[str, ...]
    tags: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Listing":
        rows = [row.split("|", 1) for row in dedent(text).strip("\n").splitlines()]
        return cls(tuple(code[1:] for _, code in rows), tuple(tags for tags, _ in rows))

    def tagged(self, wanted: str) -> frozenset[int]:
        return frozenset(line for line, tags in enumerate(self.tags) if set(tags) & set(wanted))


def _by_layers(start: str, visit: str, take: str = "") -> Listing:
    """The layer-counting form that students submit, around the lines that vary."""
    parts = [
        "i | queue, layer = deque([source]), 0",
        start,
        "  | while queue:",
        "  |   for _ in range(len(queue)):",
        "t |     square = queue.popleft()",
        take,
        "tf|     if square == destination:",
        "f |       return layer",
        visit,
        "  |   layer += 1",
        "e | return -1",
    ]
    return Listing.parse("\n".join(dedent(part).strip("\n") for part in parts if part))


BFS = _by_layers(
    start="i | seen = {source}",
    visit="""
    m |     for nxt in open_moves(square):
    m |       if nxt not in seen:
    p |         seen.add(nxt)
    p |         queue.append(nxt)
    """,
)

IN_PLACE = _by_layers(
    start="i!| grid[source[0]][source[1]] = 1",
    visit="""
    m |     for r, c in open_moves(square):
    p!|       grid[r][c] = 1
    p |       queue.append((r, c))
    """,
)

LATE_MARKING = _by_layers(
    start="i | seen = set()",
    take="t!|     seen.add(square)  # too late",
    visit="""
    m |     for nxt in open_moves(square):
    m |       if nxt not in seen:
    p |         queue.append(nxt)
    """,
)

NO_VISITED = _by_layers(
    start="",
    visit="""
    m |     for nxt in open_moves(square):
    p!|       queue.append(nxt)  # always
    """,
)

HASHED_KEY = _by_layers(
    start="""
    i!| def key(s): return 13*s[0] + 841*s[1]
    i | seen = {key(source)}
    """,
    visit="""
    m |     for nxt in open_moves(square):
    m!|       if key(nxt) not in seen:
    p |         seen.add(key(nxt))
    p |         queue.append(nxt)
    """,
)

STACK = Listing.parse("""
    i | queue = deque([(source, 0)])
    i | seen = {source}
    . | while queue:
    t!|   square, far = queue.pop()
    tf|   if square == destination:
    f |     return far
    m |   for nxt in open_moves(square):
    m |     if nxt not in seen:
    p |       seen.add(nxt)
    p |       queue.append((nxt, far + 1))
    e | return -1
""")


def _table(loops: str) -> Listing:
    before = """
    i | dp = defaultdict(lambda: inf)
    i | dp[source] = 0
    """
    after = """
    m |     if grid[r][c] == 0:
    p |       for p in predecessors(r, c):
    p |         dp[r, c] = min(dp[r, c],
    p |                        dp[p] + 1)
    f | best = dp[destination]
    f | return best if best < inf else -1
    """
    return Listing.parse("\n".join(dedent(part).strip("\n") for part in (before, loops, after)))


DP = _table("""
    t | for c in range(cols):
    t |   for r in range(rows):
""")

DP_BY_ROWS = _table("""
    t!| for r in range(rows):
    t!|   for c in range(cols):
""")
