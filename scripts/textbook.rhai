// The four usual ways to solve the Dungeon Game, checked against min_health.
// Arguments: trials=200 size=6

// Stands for "no way on": more than any real need, and safe to subtract from.
const INFINITY = 1_000_000_000_000;

// The health needed before a cell, given the health needed after it.
fn before(cell, after) {
    max(1, after - cell)
}

// 1. Recursion that remembers. A dict is shared, so every call fills the same memo.
fn need(memo, g, r, c) {
    if r == g.rows || c == g.cols { return global::INFINITY; }
    if r == g.rows - 1 && c == g.cols - 1 { return before(g[r][c], 1); }
    if [r, c] !in memo {
        let below = need(memo, g, r + 1, c);
        let right = need(memo, g, r, c + 1);
        memo[[r, c]] = before(g[r][c], min(below, right));
    }
    memo[[r, c]]
}

fn memoised(g) {
    need(dict(), g, 0, 0)
}

// 2. The full table: the goal, the last row, the last column, the interior.
fn full_table(g) {
    let last_r = g.rows - 1;
    let last_c = g.cols - 1;
    let dp = to_array(grid(g.rows, g.cols));
    dp[last_r][last_c] = before(g[last_r][last_c], 1);
    for c in range(last_c - 1, -1, -1) {
        dp[last_r][c] = before(g[last_r][c], dp[last_r][c + 1]);
    }
    for r in range(last_r - 1, -1, -1) {
        dp[r][last_c] = before(g[r][last_c], dp[r + 1][last_c]);
    }
    for r in range(last_r - 1, -1, -1) {
        for c in range(last_c - 1, -1, -1) {
            dp[r][c] = before(g[r][c], min(dp[r + 1][c], dp[r][c + 1]));
        }
    }
    dp[0][0]
}

fn repeated(value, count) {
    let items = [];
    items.pad(count, value);
    items
}

// 3. A border of infinities, with one way out, leaves no special cases.
fn bordered(g) {
    let dp = repeated(repeated(global::INFINITY, g.cols + 1), g.rows + 1);
    dp[g.rows][g.cols - 1] = 1;
    for r in range(g.rows - 1, -1, -1) {
        for c in range(g.cols - 1, -1, -1) {
            dp[r][c] = before(g[r][c], min(dp[r + 1][c], dp[r][c + 1]));
        }
    }
    dp[0][0]
}

// 4. One rolling row: until it is overwritten, dp[c] is the cell below.
fn rolling_row(g) {
    let dp = repeated(global::INFINITY, g.cols + 1);
    dp[g.cols - 1] = 1;
    for r in range(g.rows - 1, -1, -1) {
        for c in range(g.cols - 1, -1, -1) {
            dp[c] = before(g[r][c], min(dp[c], dp[c + 1]));
        }
    }
    dp[0]
}

let trials = arg("trials", 200);
let size = arg("size", 6);
for name in ["memoised", "full_table", "bordered", "rolling_row"] {
    for trial in 0..trials {
        let g = random_grid(random(1..=size), random(1..=size), -20..=10);
        assert(call(Fn(name), g) == min_health(g), `${name} is wrong on ${to_json(g)}`);
    }
    print(`${name} agrees with min_health on ${trials} random grids`);
}
