"""Dijkstra's algorithm on 200×200 cells. `dijkstra.rhai` is the same code."""

import heapq


def main() -> None:
    n = 200
    g = [[(r * r * 7 + c * c * 13 + r * c) % 9 + 1 for c in range(n)] for r in range(n)]
    settled: set[tuple[int, int]] = set()
    frontier = [(g[0][0], 0, 0)]
    while frontier:
        total, r, c = heapq.heappop(frontier)
        if r == n - 1 and c == n - 1:
            print(total)
            break
        if (r, c) in settled:
            continue
        settled.add((r, c))
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            row = r + down
            col = c + right
            if 0 <= row < n and 0 <= col < n and (row, col) not in settled:
                heapq.heappush(frontier, (total + g[row][col], row, col))


main()
