"""Right solutions of the bundled problems, in the styles of each judge's users."""

STEPS = """\
class Solution:
    def minStepToReachTarget(self, KnightPos, TargetPos, N):
        dx = [2, 2, -2, -2, 1, 1, -1, -1]
        dy = [1, -1, 1, -1, 2, -2, 2, -2]
        visited = [[False] * (N + 1) for _ in range(N + 1)]
        q = [(KnightPos[0], KnightPos[1], 0)]
        while q:
            x, y, steps = q.pop(0)
            if [x, y] == TargetPos:
                return steps
            for i in range(8):
                a, b = x + dx[i], y + dy[i]
                if 1 <= a <= N and 1 <= b <= N and not visited[a][b]:
                    visited[a][b] = True
                    q.append((a, b, steps + 1))
        return -1
"""

MATRIX = """\
class Solution:
    def shortestPathBinaryMatrix(self, grid: List[List[int]]) -> int:
        n = len(grid)
        if grid[0][0] == 1 or grid[n - 1][n - 1] == 1:
            return -1
        q = deque([(0, 0)])
        grid[0][0] = 1
        while q:
            r, c = q.popleft()
            if r == n - 1 and c == n - 1:
                return grid[r][c]
            for dr, dc in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]:
                if 0 <= r + dr < n and 0 <= c + dc < n and grid[r + dr][c + dc] == 0:
                    grid[r + dr][c + dc] = grid[r][c] + 1
                    q.append((r + dr, c + dc))
        return -1
"""

MAZE = """\
from typing import List
class Solution:
    def shortestPath(self, grid: List[List[int]], source: List[int], destination: List[int]):
        n, m = len(grid), len(grid[0])
        dist = [[10**9] * m for _ in range(n)]
        dist[source[0]][source[1]] = 0
        heap = [(0, source[0], source[1])]
        while heap:
            d, r, c = heapq.heappop(heap)
            if r == destination[0] and c == destination[1]:
                return d
            for nr, nc in ((r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)):
                if 0 <= nr < n and 0 <= nc < m and grid[nr][nc] == 1 and d + 1 < dist[nr][nc]:
                    dist[nr][nc] = d + 1
                    heapq.heappush(heap, (d + 1, nr, nc))
        return -1
"""

BOTH_ENDS = """\
def shortestPath(grid, source, destination):
    near, far = {(source.x, source.y)}, {(destination.x, destination.y)}
    seen, steps = near | far, 0
    while near and far:
        if len(near) > len(far):
            near, far = far, near
        steps, layer = steps + 1, set()
        for r, c in near:
            for a, b in ((1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)):
                at = (r + a, c + b)
                if at in far:
                    return steps
                if 0 <= at[0] < len(grid) and 0 <= at[1] < len(grid[0]):
                    if at not in seen and not grid[at[0]][at[1]]:
                        seen.add(at)
                        layer.add(at)
        near = layer
    return -1
"""

A_STAR = """\
def shortestPath(grid, source, destination):
    rows, cols = len(grid), len(grid[0])
    best, heap = {source.x * cols + source.y: 0}, [(0, 0, source.x, source.y)]
    while heap:
        _, steps, r, c = heapq.heappop(heap)
        if r == destination.x and c == destination.y:
            return steps
        for a, b in ((1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)):
            x, y = r + a, c + b
            if x < 0 or y < 0 or x >= rows or y >= cols or grid[x][y]:
                continue
            if steps + 1 < best.get(x * cols + y, math.inf):
                best[x * cols + y] = steps + 1
                guess = (abs(x - destination.x) + abs(y - destination.y)) // 3
                heapq.heappush(heap, (steps + 1 + guess, steps + 1, x, y))
    return -1
"""

# One search in each compiled language. A test fills in the words in capitals.
JAVA_SEARCH = """\
class Solution {
    public HEADING {
        SET_UP
        Map<List<Integer>, List<List<Integer>>> paths = new HashMap<>();
        Queue<List<Integer>> queue = new ArrayDeque<>(List.of(List.of(sr, sc)));
        paths.put(queue.peek(), List.of(queue.peek()));
        while (!queue.isEmpty()) {
            List<Integer> at = queue.poll();
            List<List<Integer>> path = paths.get(at);
            if (at.equals(List.of(tr, tc))) return FOUND;
            for (int a = -2; a <= 2; a++) for (int b = -2; b <= 2; b++) {
                int r = at.get(0) + a, c = at.get(1) + b;
                if (!(IS_MOVE) || paths.containsKey(List.of(r, c))) continue;
                paths.put(List.of(r, c), new ArrayList<>(path));
                paths.get(List.of(r, c)).add(List.of(r, c));
                queue.add(List.of(r, c));
            }
        }
        return NO_PATH;
    }
}
"""

CPP_SEARCH = """\
class Solution {
public:
    HEADING {
        SET_UP
        set<pair<int, int>> seen{{sr, sc}};
        queue<vector<pair<int, int>>> paths;
        for (paths.push({{sr, sc}}); !paths.empty(); paths.pop()) {
            auto path = paths.front();
            if (path.back() == make_pair(tr, tc)) return FOUND;
            for (int a = -2; a <= 2; a++) for (int b = -2; b <= 2; b++) {
                int r = path.back().first + a, c = path.back().second + b;
                if (!(IS_MOVE) || !seen.insert({r, c}).second) continue;
                paths.push(path), paths.back().emplace_back(r, c);
            }
        }
        return NO_PATH;
    }
};
"""
