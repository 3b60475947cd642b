// How often a random, a greedy and a look-ahead player win a level, by the health that they have to spare.
// Arguments: path=level.json (by default, one is made) games=100 depth=3

let path = arg("path", "");
let level = if path != "" { load(path) } else { tune(random_grid(8, 8, -6..=4), #{min_health: 10}) };
let depth = arg("depth", 3);
let best = solve(level);
assert(best.min_health != (), "the level needs health, and a route");
print(best);

// The most health that he can have after so many more moves.
fn outlook(game, depth) {
    if !game.survived { return -1.0; }
    if game.reached_goal { return 1e30; }
    if depth == 0 { return game.health.to_float(); }
    max(map(game.legal_moves, |step| outlook(moved(game, step), depth - 1))) ?? -1.0
}

// Each takes the move that looks best, and among equals one to the cell that he has seen least.
// The random player does not look at all.
fn wins(game, depth, patience) {
    let visits = #{};
    for turn in 0..patience {
        let choices = shuffled(game.legal_moves).map(|step| moved(game, step));
        if choices.is_empty() { break; }
        let scores = choices.map(|next| if depth == 0 { [] } else { [outlook(next, depth - 1), -(visits[`${next.at}`] ?? 0)] });
        game = choices[scores.index_of(max(scores))];
        visits[`${game.at}`] = 1 + (visits[`${game.at}`] ?? 0);
    }
    game.reached_goal && game.survived
}

let cap = level.rules.max_health;
let spares = [0, 5, 10, 20].filter(|spare| cap == () || best.min_health + spare <= cap);
let games = sweep(#{spare: spares}, #{trials: arg("games", 100)}, |t| {
    let fresh = replay(level, "", #{health: best.min_health + t.spare, start: best.start});
    let patience = 10 * best.steps.len();
    #{random: wins(fresh, 0, patience), greedy: wins(fresh, 1, patience), look_ahead: wins(fresh, depth, patience)}
});

let rows = spares.map(|spare| #{health: best.min_health + spare});
for player in ["random", "greedy", "look_ahead"] {
    for (share, row) in summary(games, player).column("mean") { rows[row][player] = share; }
}
print("\nThe share of games won:");
print(table(rows, ["health", "random", "greedy", "look_ahead"]));
