// Saves levels under every rule as a page, and a random game on each as JSON.

const STEPS = ["R", "D", "L", "U", "DR", "DL", "UL", "UR"];

fn random_position() {
    [random(0..3), random(0..4)]
}

fn random_case(cells) {
    #{
        cell: random(cells),
        has: random([(), "key", "red"]),
        beats: random([(), [0, 2]]),
        by: random([(), global::STEPS.extract(3)]),
    }
}

fn random_object(at, cells) {
    let object = #{at: at};
    let keys = [
        "gives", "gives", "needs", "takes", "to", "exits",
        "when", "when", "becomes", "toggles", "carries", "carries",
    ];
    for key in shuffled(keys).extract(0, random(1..=2)) {
        object[key] = switch key {
            "to" => random_position(),
            "exits" => shuffled(global::STEPS).extract(4),
            "when" => [random_case(cells), random_case(cells)],
            "becomes" => random(cells.extract(0, 5)),
            "toggles" => "red",
            "carries" => random(["onward", random(global::STEPS)]),
            _ => random(["key", "__proto__", #{key: 2}]),
        };
    }
    object
}

// A level that can be won, or ().
fn random_level() {
    let is_walk = random() < 0.3;
    let cells = if is_walk { [0, 0, 1, 2, "#"] } else { [0, 0, -1, -4, "#", 3, 6] };
    let places = shuffled(positions(grid(3, 4), 0)).extract(0, random(0..7));
    let rules = #{
        problem: if is_walk { "safe_walk" } else { "dungeon" },
        moves: shuffled(global::STEPS + ["W"]).extract(random(0..5)),
        objects: places.map(|at| random_object(at, cells)),
        start: random_position(),
        goal: random_position(),
        floor: random(0..=1),
        move_cost: random([0, 0, 1, 3]),
        period: 3,
        max_moves: random([(), (), 5]),
        max_health: random([(), 9]),
        health: random([(), 4, 9, 9, 999999999999999999]),
    };
    let level = ();
    try { level = puzzle(random_grid(3, 4, cells), rules); } catch { return; }
    if min_health(level) != () { level }
}

// The cell and the items that the page should show. A dead knight stays where he fell, with what he
// held before that cell.
fn place_and_items(rules, before, game) {
    if game.survived { return [game.at, game.items]; }
    let steps = game.steps;
    let fatal = if before == () { 0 } else { before.steps.len() };
    if before != () && before.health - (rules.move_cost ?? 0) >= rules.floor {
        while steps[fatal].health >= rules.floor { fatal += 1; }
    }
    let items = if fatal > 0 { steps[fatal - 1].items ?? #{} } else { #{} };
    [[steps[fatal].row, steps[fatal].col], items]
}

fn turn(level, move, before, game) {
    let shown = place_and_items(level.rules, before, game);
    #{
        move: move,
        at: shown[0][0] * 4 + shown[0][1],
        items: shown[1],
        health: `${game.health}`,
        change: if before != () { game.health - before.health },
        legal: game.legal_moves.order(),
    }
}

fn random_game(level) {
    let game = replay(level, "", #{health: level.rules.health ?? min_health(level)});
    let turns = [turn(level, "", (), game)];
    while turns.len() < 25 && !game.legal_moves.is_empty() {
        let move = random(game.legal_moves);
        let before = game;
        game = moved(before, move);
        turns.push(turn(level, move, before, game));
    }
    turns
}

let levels = [];
while levels.len() < 600 {
    let level = random_level();
    if level != () { levels.push(level); }
}
save(playable(levels, #{solutions: false, par: false}), "random.html");
save(levels.map(random_game), "games.json");
