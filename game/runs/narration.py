"""One sentence for each line of each method, on what that line has just done.

A test or a loop has two: the first for going on into its body, the second for passing it by.
"""

from collections.abc import Mapping

Sentences = Mapping[str, str | tuple[str, str]]

_MARKED = "{nxt} is now marked as visited."
_NEXT_MOVE = "Try the move from {square} to {nxt}.", "{square} has no more moves to try."
_GUESS = "The estimate from {nxt} to the flag is {estimate}."
_FIRST_GUESS = "The estimate from the source to the flag is {first_estimate}."
_NEXT_DISTANCE = "One move on from {square} makes {far}."

_BREADTH_FIRST: Sentences = {
    "queue = deque([source])": "A deque is a queue. The source, {source}, joins it.",
    "visited = {source}": "The source is marked as visited.",
    "layer = 0": "The source is layer 0: it takes no moves.",
    "while queue:": ("The queue is not empty, so the search goes on.", "The queue is empty."),
    "for _ in range(len(queue)):": (
        "Layer {next_layer} {layer_state}.",
        "All of layer {layer} has left the queue.",
    ),
    "square = queue.popleft()": "{square} leaves the front of the queue.",
    "if square == destination:": ("{square} is the flag!", "{square} is not the flag."),
    "return layer": "The answer is the flag's layer: {layer}.",
    "for nxt in grid.open_moves(square):": _NEXT_MOVE,
    "if nxt not in visited:": (
        "{nxt} is not marked as visited.",
        "{nxt} is marked already, so it is skipped.",
    ),
    "visited.add(nxt)": _MARKED,
    "queue.append(nxt)": "{nxt} joins the back of the queue.",
    "layer += 1": "On to layer {far}.",
    "return -1": "There is no path, so the answer is -1.",
}

_PARENTS: Sentences = {
    "distance = {source: 0}": "The source is 0 moves from itself.",
    "parent = {}": "No square has a parent yet.",
    "break": "The search can stop.",
    "if nxt not in distance:": (
        "{nxt} has no distance yet, so it is new.",
        "{nxt} has a distance already, so it is skipped.",
    ),
    "distance[nxt] = distance[square] + 1": "{nxt} is 1 further than {square}, at {far}.",
    "parent[nxt] = square": "{square} found {nxt}, so it is its parent.",
    "if destination not in distance:": ("The flag was never reached.", "The flag was reached."),
    "return []": "There is no path, so the list is empty.",
    "path = [destination]": "The walk back starts on the flag.",
    "while path[-1] != source:": ("{here} is not the source yet.", "{here} is the source."),
    "path.append(parent[path[-1]])": "The parent of {child} is {here}.",
    "return path[::-1]": "Reversed, the walk is a shortest path.",
}

_TWO_SIDED: Sentences = {
    "if source == destination:": ("The source is the flag.", "The source is not the flag."),
    "return 0": "No move is needed.",
    "if not grid.is_open(destination):": (
        "The flag is on a barrier.",
        "The flag's square is open.",
    ),
    "ends = source, destination": "One search starts from each end.",
    "queues = [deque([end]) for end in ends]": "Each end joins a queue of its own.",
    "visited = [{end: 0} for end in ends]": "Each side marks its own end, at 0.",
    "while all(queues):": ("Neither queue is empty.", "One side's queue is empty."),
    "back = len(queues[1]) < len(queues[0])": "{next_side} goes next: its queue is no longer.",
    "ours = visited[back]": "These are the squares that this side has marked.",
    "theirs = visited[not back]": "These are the squares that the other side has marked.",
    "for _ in range(len(queues[back])):": (
        "Its layer {next_layer} {layer_state}.",
        "All of this side's layer {layer} has left its queue.",
    ),
    "square = queues[back].popleft()": "{square} leaves the front of its queue.",
    "far = ours[square] + 1": _NEXT_DISTANCE,
    "for nxt in grid.open_moves(square, back):": _NEXT_MOVE,
    "if nxt in theirs:": (
        "The other side has been on {nxt}: they touch!",
        "The other side has not been on {nxt}.",
    ),
    "return far + theirs[nxt]": "The answer is the sum of the two distances.",
    "if nxt not in ours:": (
        "{nxt} is new to this side.",
        "This side has marked {nxt}, so it is skipped.",
    ),
    "ours[nxt] = far": "{nxt} is marked, at {far}.",
    "queues[back].append(nxt)": "{nxt} joins the back of this side's queue.",
}

_BY_PRIORITY: Sentences = {
    "queue = PriorityQueue()": "This queue keeps itself sorted, least first.",
    "left = grid.estimate(source, destination)": _FIRST_GUESS,
    "left = manhattan(source, destination)": _FIRST_GUESS,
    "queue.put(source, left)": "The source, {source}, joins the empty queue.",
    "visited = set()": "No square is marked as visited yet.",
    "visited = {source: 0}": "The source is marked, at 0 moves.",
    "square = queue.pop()": "{square} leaves the queue: no card is less.",
    "return distance[square]": "The answer is the flag's distance: {layer}.",
    "return visited[square]": "It answers with the moves that it made: {layer}.",
    "visited.add(square)": "{square} is marked as visited.",
    "far = distance[square] + 1": _NEXT_DISTANCE,
    "best = distance.get(nxt, inf)": "The best distance known for {nxt} is {best}.",
    "if nxt not in visited and far < best:": (
        "{far} is less than {best}: a better way to {nxt}.",
        "{nxt} is taken or has as good a way, so it is skipped.",
    ),
    "distance[nxt] = far": "The distance of {nxt} is now {far}.",
    "visited[nxt] = visited[square] + 1": "{nxt} is marked, at {far}.",
    "left = grid.estimate(nxt, destination)": _GUESS,
    "left = manhattan(nxt, destination)": _GUESS,
    "queue.put(nxt, far + left, tie=left)": "{nxt} is sorted in, at {far} + {estimate}.",
    "queue.put(nxt, left)": "{nxt} is sorted in, at {estimate}.",
}

_VARIANTS: Sentences = {
    "grid[source[0]][source[1]] = 1": "A 1 on the source marks it as visited.",
    "for r, c in grid.open_moves(square):": _NEXT_MOVE,
    "grid[r][c] = 1": "A 1 on {nxt} marks it as visited.",
    "queue.append((r, c))": "{nxt} joins the back of the queue.",
    "visited = {key(source)}": "The source's key is marked as visited.",
    "if key(nxt) not in visited:": (
        "The key of {nxt} is not marked.",
        "The key of {nxt} is marked, so it is skipped.",
    ),
    "visited.add(key(nxt))": "The key of {nxt} is marked as visited.",
    "stack = deque([(source, 0)])": "The source, {source}, goes on the empty stack.",
    "while stack:": ("The stack is not empty, so the search goes on.", "The stack is empty."),
    "square, far = stack.pop()": "{square} comes off the top of the stack.",
    "return far": "It answers with the moves that it made: {layer}.",
    "stack.append((nxt, far + 1))": "{nxt} goes on top of the stack.",
}

_TABLE: Sentences = {
    "table = {source: 0}": "The source holds 0, and every other cell ∞.",
    "for c in range(grid.cols):": ("On to column {next_col}.", "That was the last column."),
    "for r in range(grid.rows):": ("On to row {next_row}.", "That was the last row."),
    "if grid[r][c] == 0:": ("{cell} is open.", "{cell} is a barrier, so it stays at ∞."),
    "for p in grid.predecessors(r, c):": (
        "{before} has a move to {cell}.",
        "No more squares have a move to {cell}.",
    ),
    "best = table.get((r, c), inf)": "So far, {cell} holds {best}.",
    "if table.get(p, inf) + 1 < best:": (
        "{before} holds {held}, and {held} + 1 is less than {best}.",
        "{before} holds {held}, and {held} + 1 is not less than {best}.",
    ),
    "table[r, c] = table[p] + 1": "{cell} now holds {best}.",
    "return table.get(destination, -1)": "The answer is in the flag's cell.",
}

SENTENCES: Sentences = {
    **_BREADTH_FIRST,
    **_PARENTS,
    **_TWO_SIDED,
    **_BY_PRIORITY,
    **_VARIANTS,
    **_TABLE,
}


def narrate(line: str, enters_body: bool, facts: Mapping[str, object]) -> str:
    """Say what this line of a listing did. A line of somebody's new method gets plain words."""
    sentence = SENTENCES.get(line.strip(), "The lit line runs.")
    if isinstance(sentence, tuple):
        sentence = sentence[0] if enters_body else sentence[1]
    return sentence.format_map(facts)
