"""Right solutions in many styles. Tests plant bugs in them by changing a few words."""

from tests.judge.helpers import MOVES, PYTHON, TABLE, doing

START = f"""
n, m = len(grid), len(grid[0])
start, goal = (source.x, source.y), (destination.x, destination.y)
MOVES = {MOVES}
"""
FREE = "0 <= r < n and 0 <= c < m and not grid[r][c]"


def knight(body):
    return doing(START + body.strip("\n").replace("FREE", FREE))


def right_only(body):
    start = "n, m = len(grid), len(grid[0])\nMOVES = [(1, 2), (-1, 2), (2, 1), (-2, 1)]\n"
    code = doing(start + body.strip("\n").replace("FREE", FREE))
    return code.replace("shortestPath(grid, source, destination)", "shortestPath2(grid)")


SEARCHES = {
    "entries": PYTHON,
    "table": TABLE,
    "rounds": knight("""
queue, steps = deque([source]), 0
grid[source.x][source.y] = True
while queue:
    for _ in range(len(queue)):
        at = queue.popleft()
        if (at.x, at.y) == goal:
            return steps
        for down, over in MOVES:
            r, c = at.x + down, at.y + over
            if FREE:
                grid[r][c] = True
                queue.append(Point(r, c))
    steps += 1
return -1
"""),
    "layers": knight("""
layer, seen, steps = [start], {start}, 0
while layer:
    steps += 1
    following = []
    for row, col in layer:
        for down, over in MOVES:
            r, c = row + down, col + over
            if FREE and (r, c) not in seen:
                if (r, c) == goal:
                    return steps
                seen.add((r, c))
                following.append((r, c))
    layer = following
return -1
"""),
    "layers from the end": knight("""
layer, seen, steps = [start], {start}, -1
while layer:
    steps, following = steps + 1, []
    while layer:
        row, col = layer.pop()
        if (row, col) == goal:
            return steps
        for r, c in [(row + down, col + over) for down, over in MOVES]:
            if FREE and (r, c) not in seen:
                seen.add((r, c))
                following.append((r, c))
    layer = following[:]
return -1
"""),
    "dict and helper": knight("""
def is_free(r, c):
    if r < 0 or c < 0 or r >= n or c >= m:
        return False
    return not grid[r][c]
queue, far = deque([start]), {start: 0}
while queue:
    at = queue.popleft()
    for down, over in MOVES:
        near = at[0] + down, at[1] + over
        if near in far:
            continue
        if not is_free(*near):
            continue
        far[near] = far[at] + 1
        queue.append(near)
return far.get(goal, -1)
"""),
    "counts from 1": knight("""
far = [[0] * m for _ in range(n)]
far[source.x][source.y] = 1
queue = [[source.x, source.y]]
while queue:
    row, col = queue.pop(0)
    for down, over in MOVES:
        r = row + down
        c = col + over
        if FREE and not far[r][c]:
            queue.append([r, c])
            far[r][c] = far[row][col] + 1
return far[destination.x][destination.y] - 1
"""),
    "checks on dequeue": knight("""
queue, seen = deque([(*start, 0)]), set()
while queue:
    r, c, far = queue.popleft()
    if not (FREE) or (r, c) in seen:
        continue
    if (r, c) == goal:
        return far
    seen.add((r, c))
    queue.extend((r + down, c + over, far + 1) for down, over in MOVES)
return -1
"""),
    "backwards with paths": knight("""
queue, seen = deque([[goal]]), {goal}
while queue:
    path = queue.pop()
    if path[-1] == start:
        return len(path) - 1
    for down, over in MOVES:
        r, c = path[-1][0] + down, path[-1][1] + over
        if FREE and (r, c) not in seen:
            seen.add((r, c))
            queue.appendleft(path + [(r, c)])
return -1
"""),
    "col first, with parents": knight("""
queue, parent, head = [start[::-1]], {start[::-1]: None}, 0
while head < len(queue):
    x, y = queue[head]
    head += 1
    for down, over in MOVES:
        r, c = y + down, x + over
        if FREE and (c, r) not in parent:
            parent[c, r] = x, y
            queue.append((c, r))
at, steps = goal[::-1], -1
while at in parent:
    at, steps = parent[at], steps + 1
return steps
"""),
    "padded": knight("""
wall = [[True] * (m + 4) for _ in range(n + 4)]
for r in range(n):
    wall[r + 2][2:-2] = grid[r]
queue = deque([(source.x + 2, source.y + 2, 0)])
while queue:
    row, col, far = queue.popleft()
    if (row - 2, col - 2) == goal:
        return far
    for down, over in MOVES:
        if not wall[row + down][col + over]:
            wall[row + down][col + over] = True
            queue.append((row + down, col + over, far + 1))
return -1
"""),
    "packed": knight("""
far = [-1] * (n * m)
queue = [source.x * m + source.y]
far[queue[0]] = 0
for at in queue:
    for down, over in MOVES:
        r, c = at // m + down, at % m + over
        if FREE and far[r * m + c] < 0:
            far[r * m + c] = far[at] + 1
            queue.append(r * m + c)
return far[destination.x * m + destination.y]
"""),
    "both ends": knight("""
near, other, seen, steps = {start}, {goal}, {start, goal}, 0
while near:
    steps += 1
    following = set()
    for row, col in near:
        for down, over in MOVES:
            r, c = row + down, col + over
            if (r, c) in other:
                return steps
            if FREE and (r, c) not in seen:
                seen.add((r, c))
                following.add((r, c))
    near, other = other, following
return -1
"""),
    "A*": knight("""
best, heap, count = {start: 0}, [(0, 0, start)], itertools.count(1)
while heap:
    _, _, at = heapq.heappop(heap)
    if at == goal:
        return best[at]
    for down, over in MOVES:
        r, c = at[0] + down, at[1] + over
        if FREE and best[at] + 1 < best.get((r, c), math.inf):
            best[r, c] = best[at] + 1
            guess = (abs(r - goal[0]) + abs(c - goal[1])) // 3
            heapq.heappush(heap, (best[r, c] + guess, next(count), (r, c)))
return -1
"""),
    "relaxing stack": knight("""
best, stack = {start: 0}, [(start, 0)]
while stack:
    (row, col), far = stack.pop()
    for down, over in MOVES:
        r, c = row + down, col + over
        if FREE and far + 1 < best.get((r, c), 10**9):
            best[r, c] = far + 1
            stack.append(((r, c), far + 1))
return best.get(goal, -1)
"""),
    "relaxing recursion": knight("""
best = {}
def go(r, c, far):
    if not (FREE) or best.get((r, c), 10**9) <= far:
        return
    best[r, c] = far
    for down, over in MOVES:
        go(r + down, c + over, far + 1)
go(*start, 0)
return best.get(goal, -1)
"""),
    "twice": knight("""
def spread(first):
    queue, far = deque([first]), {first: 0}
    while queue:
        row, col = queue.popleft()
        for down, over in MOVES:
            r, c = row + down, col + over
            if FREE and (r, c) not in far:
                far[r, c] = far[row, col] + 1
                queue.append((r, c))
    return far
out, back = spread(start), spread(goal)
return min((out[at] + back[at] for at in out if at in back), default=-1)
"""),
    "forward table": right_only("""
best = [[10**9] * m for _ in range(n)]
best[0][0] = 0
for col in range(m):
    for row in range(n):
        if best[row][col] == 10**9:
            continue
        for down, over in MOVES:
            r, c = row + down, col + over
            if FREE:
                best[r][c] = min(best[r][c], best[row][col] + 1)
return best[-1][-1] if best[-1][-1] < 10**9 else -1
"""),
    "memo": right_only("""
memo = {}
def left(r, c):
    if not (FREE):
        return math.inf
    if (r, c) == (n - 1, m - 1):
        return 0
    if (r, c) not in memo:
        memo[r, c] = 1 + min(left(r + down, c + over) for down, over in MOVES)
    return memo[r, c]
moves = left(0, 0)
return -1 if moves == math.inf else moves
"""),
}
