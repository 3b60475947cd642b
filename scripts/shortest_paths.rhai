// Breadth-first search with a queue and Dijkstra's algorithm with a heap, checked against the solvers.
// Arguments: trials=50 size=12

// The open cells beside a position.
fn beside(g, at) {
    let found = [];
    for step in [[0, 1], [1, 0], [0, -1], [-1, 0]] {
        let r = at[0] + step[0];
        let c = at[1] + step[1];
        if r in 0..g.rows && c in 0..g.cols && g[r][c] != "#" { found.push([r, c]); }
    }
    found
}

// The fewest moves from the top left corner to the bottom right, or () if there is no route.
fn fewest_moves(g) {
    let moves = dict([[[0, 0], 0]]);
    let frontier = queue([[0, 0]]);
    while !frontier.is_empty() {
        let at = frontier.shift();
        for next in beside(g, at) {
            if next !in moves {
                moves[next] = moves[at] + 1;
                frontier.push(next);
            }
        }
    }
    moves.get([g.rows - 1, g.cols - 1], ())
}

// The least total of the cells on such a route. The heap gives the cheapest arrival first.
fn least_total(g) {
    let settled = set();
    let frontier = heap([[g[0][0], [0, 0]]]);
    while !frontier.is_empty() {
        let arrival = frontier.pop();
        let total = arrival[0];
        let at = arrival[1];
        if at == [g.rows - 1, g.cols - 1] { return total; }
        if at in settled { continue; }
        settled.add(at);
        for next in beside(g, at) {
            if next !in settled { frontier.push([total + g[next], next]); }
        }
    }
}

let trials = arg("trials", 50);
let size = arg("size", 12);
for trial in 0..trials {
    // About one cell in five is a wall, but never the start.
    let g = replaced(random_grid(size, size, -2..=9), -2..=-1, "#");
    g[0][0] = 1;
    assert_eq(fewest_moves(g), distances(puzzle(g, #{moves: "four"}))[-1][-1]);
    assert_eq(least_total(g), min_path_sum(g, #{moves: "four"}));
}
print(`Breadth-first search agrees with distances on ${trials} random grids`);
print(`Dijkstra's algorithm agrees with min_path_sum on ${trials} random grids`);
