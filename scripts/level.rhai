// Builds a level of rooms and corridors, and tunes it to need the health asked for.
// Arguments: health=12 traps=0.35 path=level.json

let health = arg("health", 12);
let traps = arg("traps", 0.35);
let path = arg("path", "");
assert(health >= 1, "the health must be 1 or more");

// Carve the left half out of solid rock: two rooms, a corridor between them, and two doors.
let half = grid(7, 6, "#");
half = filled(half, 0..3, 0..4, 0);
half = filled(half, 4..7, 1..5, 0);
half = filled(half, 3, 2, 0);
half = filled(half, 1, 4.., 0);
half = filled(half, 5, 5, 0);

// The right half is its mirror image.
let level = pasted(grid(7, 12), half, 0, 0);
level = pasted(level, mirrored(half), 0, 6);

// Scatter traps over the floor.
level = map_cells(level, |cell| if random() < traps { random(-5..=-1) } else { 0 });
let rules = #{moves: "four", goal: [6, 10]};

// Tune it: soften or harden one cell of the best route at a time. With no potions,
// that moves the answer by 1 at most, so it cannot step over the target.
loop {
    let solution = solve(level, rules);
    let excess = solution.min_health - health;
    if excess == 0 { break; }
    let step = random(solution.steps.filter(|step| excess < 0 || step.cell < 0));
    level[step.row][step.col] += sign(excess);
}

print(solve(level, rules));
if path != "" {
    save(puzzle(level, rules + #{expected: health}), path);
    print("\nSaved " + path);
}
