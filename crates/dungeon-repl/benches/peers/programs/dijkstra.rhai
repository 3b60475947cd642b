// Dijkstra's algorithm on 200×200 cells. `dijkstra.py` is the same code.
let n = 200;
let g = to_array(grid(n, n, |r, c| (r * r * 7 + c * c * 13 + r * c) % 9 + 1));
let settled = set();
let frontier = heap([[g[0][0], 0, 0]]);
while !frontier.is_empty() {
    let arrival = frontier.pop();
    let total = arrival[0];
    let r = arrival[1];
    let c = arrival[2];
    if r == n - 1 && c == n - 1 { print(total); break; }
    if [r, c] in settled { continue; }
    settled.add([r, c]);
    for step in [[0, 1], [1, 0], [0, -1], [-1, 0]] {
        let row = r + step[0];
        let col = c + step[1];
        if row >= 0 && row < n && col >= 0 && col < n && [row, col] !in settled {
            frontier.push([total + g[row][col], row, col]);
        }
    }
}
